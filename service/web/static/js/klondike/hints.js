// Hints, fair or peeking.

import { run } from "../api.js";
import { UNSEEN } from "../cards.js";
import { button, byId, html } from "../dom.js";
import { recall, remember } from "../memory.js";
import { count, percent } from "../words.js";
import { notations } from "./game.js";
import { hasUnseen, readPosition } from "./position.js";
import { moveLabel } from "./timeline.js";

const MOST_OPTIONS = 5;
const VERDICTS = { winnable: "wins", unwinnable: "loses", unknown: "unknown" };

export function setUpHints({ game, hand, advice, tool }) {
  const [peeking, fair] = document.getElementsByName("peek");
  // What is on show, so that drawing by hand does not dismiss a hint that says to draw.
  let shown = null;

  async function ask(job) {
    const request = peeking.checked ? game.request : fairRequest(game);
    const hint = await run("klondike/hint", request, job);
    if (hint.verdict) game.learn([hint.verdict]);
    show(hint, { steps: hint.steps, text: hint.reason, options: hint.options });
  }

  function show(hint, { steps, text = steps.at(-1).text, options = [] }) {
    const choose = (option) => show(option, { steps: option.steps, options });
    shown = { hint, steps, at: game.at, text: game.text };
    advice.show({
      title: hint.verdict ? "Hint" : `About ${percent(hint.win_chance)} to win`,
      text: drawsFirst(steps) + text,
      action: steps.length > 0 && ["Play it", () => hand.playAll(steps)],
      marks: steps.slice(0, 1).map((move) => ({ move, tone: "good" })),
      more: options.length > 1 && listOptions(options, steps, choose),
    });
  }

  function follow({ hint, steps: [step, ...rest], at, text }) {
    const { texts, moves } = game.line;
    const isNext = game.at === at + 1 && texts[at] === text;
    if (isNext && rest.length && moves[at].notation === step.notation) show(hint, { steps: rest });
  }

  byId("hint").addEventListener("click", () => tool("Looking for a move", ask));
  for (const radio of [peeking, fair]) {
    radio.addEventListener("change", () => remember("fair", fair.checked));
  }
  game.addEventListener("change", () => {
    peeking.disabled = hasUnseen(game.text);
    (peeking.disabled || recall("fair") ? fair : peeking).checked = true;
    const earlier = shown;
    shown = null;
    if (earlier) follow(earlier);
  });
}

/** A player can look through the stock for free, unless passes are limited. */
function fairRequest({ text, line }) {
  const deal = readPosition(text);
  const isOwnTable = hasUnseen(line.texts[0]);
  if (line.rules.passes && deal.current_pass === 1 && !isOwnTable) deal.stock.fill(UNSEEN);
  return { deal, rules: line.rules, peek: false };
}

function drawsFirst(steps) {
  const turns = steps.length - 1;
  return turns > 0 ? `First turn the stock ${turns === 1 ? "once" : `${turns} times`}. ` : "";
}

function listOptions(options, chosenSteps, choose) {
  const item = (option) => {
    const { move, steps, reason, verdict = null } = option;
    const isChosen = String(notations(steps)) === String(notations(chosenSteps));
    const draws = steps.slice(0, -1).filter((step) => step.action === "draw").length;
    const rating = verdict ? VERDICTS[verdict] : percent(option.win_chance);
    return button(
      { title: reason, "aria-pressed": isChosen, onclick: () => choose(option) },
      html("b", {}, moveLabel(move)),
      html("small", {}, draws ? `after ${count(draws, "draw")}` : reason),
      html("span", { class: "rating", "data-verdict": verdict }, rating),
    );
  };
  const items = options.slice(0, MOST_OPTIONS).map(item);
  return html("div", { class: "options", role: "group", "aria-label": "Options" }, items);
}
