// Hints, fair or peeking, and the other plays that each weighs.

import { withCards } from "../../cards.js";
import {
  button,
  byId,
  controlsNamed,
  fill,
  html,
  onClick,
  onInput,
  showValues,
  update,
} from "../../dom.js";
import { runJob } from "../../server/api.js";
import { set, state, watch } from "../../state.js";
import { percent } from "../../words.js";
import {
  currentText,
  hasUnseenCards,
  isGameWon,
  positionAsSeen,
  positionRequest,
  recordVerdicts,
} from "../game.js";
import { notations, shortName, turnsBefore } from "../moves.js";
import { atDraw } from "../rules.js";
import { playSteps } from "../table/play.js";
import { runTool } from "./advice.js";
import { aim, isVegas, score } from "./vegas.js";

/** @typedef {Hint | HintOption} Rated */

const MOST_OPTIONS = 5;
const VERDICTS = { winnable: "wins", unwinnable: "loses", unknown: "unknown" };

const isFair = () => state.isFair || hasUnseenCards();

export function askForHint() {
  if (isGameWon()) return;
  runTool("Looking for a move", async (job) => {
    const fair = isFair() && { deal: positionAsSeen(), peek: false, remember: true, aim: aim() };
    const hint = await runJob("klondike/hint", { ...positionRequest(), ...fair }, job);
    if (hint.verdict) recordVerdicts([hint.verdict]);
    if (hint.steps.length) show(hint, hint);
    else set({ advice: { title: `No move helps ${atDraw()}`, text: hint.reason } });
  });
}

/** Shows the hint itself or one of its options. @param {Hint} hint @param {Rated} choice */
function show(hint, choice, steps = choice.steps) {
  const { title, text, isBad } =
    "options" in choice ? describeHint(hint) : describeOption(choice, hint);
  const turns = turnsBefore(steps);
  const measure = isForScore(hint) ? "The mean score" : "Your chance";
  set({
    shownHint: { hint, choice, steps, at: state.at, text: currentText() },
    advice: {
      title,
      text: turns ? `First, ${turns}. ${text}` : text,
      aside: hint.verdict
        ? null
        : `${measure} ${atDraw()} if you follow the hints, and never undo.`,
      action: { label: isBad ? "Play it anyway" : "Play it", run: () => playSteps(steps) },
      isBad,
      marks: [{ move: steps[0], tone: isBad ? "bad" : "good" }],
    },
  });
}

/** Keeps a hint on show while the player makes its first steps by hand. */
function followHint() {
  if (!state.shownHint) return;
  const { hint, choice, steps, at, text } = state.shownHint;
  const { texts, moves } = state.line;
  const isNext =
    state.at === at + 1 && texts[at] === text && moves[at].notation === steps[0].notation;
  if (isNext && steps.length > 1) show(hint, choice, steps.slice(1));
  else set({ shownHint: null });
}

/** @param {Rated} one @param {Rated} other */
const isSame = (one, other) => String(notations(one.steps)) === String(notations(other.steps));

/** @param {Rated} rated */
const isForScore = (rated) => rated.expected_cards !== undefined;

/** @param {Rated} rated */
function rating({ verdict, expected_cards: cards, win_chance: chance = 0 }) {
  if (cards !== undefined) return score(cards);
  return verdict ? VERDICTS[verdict] : percent(chance);
}

/** @param {Rated} rated */
const prospect = (rated) => `${rating(rated)} ${isForScore(rated) ? "in the end" : "to win"}`;

/** @param {Hint} hint @returns {Advice} */
function describeHint(hint) {
  const { verdict, reason, max_foundation_cards: home } = hint;
  if (!verdict) return { title: `About ${prospect(hint)}`, text: reason };
  const pay = home !== undefined && isVegas() ? ` That scores ${score(home)}.` : "";
  return {
    title: verdict === "unwinnable" ? `The game is lost ${atDraw()}` : `Hint ${atDraw()}`,
    text: reason + pay,
  };
}

/** @param {HintOption} option @param {Hint} hint @returns {Advice} */
function describeOption(option, hint) {
  /** @param {string} title @param {string} judgement */
  const say = (title, judgement, isBad = false) => {
    return { title, text: `${option.move.text} That ${option.reason}. ${judgement}`, isBad };
  };
  if (!option.verdict) {
    const interval = isForScore(hint) ? "cards_interval" : "interval";
    const isWorse = Number(option[interval]?.high) < Number(hint[interval]?.low);
    const title = `${isWorse ? "Worse" : "Also possible"}: ${prospect(option)}`;
    return say(title, `The advised move has ${prospect(hint)}.`, isWorse);
  }
  if (hint.verdict === "unwinnable") return say(`The game is lost ${atDraw()}`, "No move wins.");
  if (option.verdict === "winnable")
    return say("This move wins too", `It keeps the win ${atDraw()}.`);
  if (option.verdict === "unknown") return say("This move may lose", "No win was found in time.");
  return say("This move loses", `But after it, no play wins ${atDraw()}.`, true);
}

/** @param {ShownHint} shown */
function listOptions({ hint, choice, steps }) {
  if (steps !== choice.steps || hint.options.length < 2) return null;
  const items = hint.options.map((option, index) => {
    const turns = turnsBefore(option.steps);
    const onclick = () => show(hint, isSame(option, hint) ? hint : option);
    return button(
      { id: `option-${index}`, "aria-pressed": isSame(option, choice), onclick },
      html("b", {}, withCards(shortName(option.move))),
      html("small", {}, turns ? `after ${turns}` : option.reason),
      html("span", { class: "rating", "data-verdict": option.verdict }, rating(option)),
    );
  });
  const rest = items.splice(MOST_OPTIONS);
  const open = hint.options.slice(MOST_OPTIONS).some((option) => isSame(option, choice));
  return [
    items,
    rest.length > 0 && html("details", { open }, html("summary", {}, `${rest.length} more`), rest),
  ];
}

watch(["line", "at"], followHint);
watch(["shownHint"], () => fill(byId("options"), state.shownHint && listOptions(state.shownHint)));
watch(["line", "at", "isFair", "isForScore"], () => {
  const [peeking] = controlsNamed(byId("tools"), "peek");
  update(peeking, { disabled: hasUnseenCards() });
  update(byId("hint"), { disabled: isGameWon() });
  update(byId("for-score"), { hidden: !isVegas() });
  showValues(byId("tools"), { peek: isFair() ? "fair" : "peek", score: state.isForScore });
});
onClick("hint", askForHint);
onInput(byId("tools"), (name, value) => {
  if (name === "peek") set({ isFair: value === "fair" });
  if (name === "score") set({ isForScore: value === true });
});
