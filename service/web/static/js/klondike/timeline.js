// The line of moves: the review strip, the list, and the buttons that step through it.

import { cardName, withCards } from "../cards.js";
import {
  button,
  byId,
  fill,
  html,
  onClick,
  onInput,
  setIconButton,
  showValues,
  update,
} from "../dom.js";
import { set, state, watch } from "../state.js";
import { capital } from "../words.js";
import { goTo, hasUnseenCards, lineVerdicts } from "./game.js";
import { shortName } from "./moves.js";
import { pileName } from "./position.js";
import { undo } from "./table/play.js";

const AUTOPLAY_MILLISECONDS = { play: 480, draw: 260 };

const [list, strip] = [byId("moves"), byId("strip")];
/** The moves that have been drawn, so that only new ones need be. @type {Move[]} */
const listed = [];
let autoplayTimer = 0;

export const stepBack = () => goTo(state.at - 1);

export const stepForward = () => goTo(state.at + 1);

/** Plays on to the end of the line, until the table changes otherwise or a dialog opens. */
export const autoplay = () =>
  goTo(state.at + 1, { isAutoplaying: state.at + 1 < state.line.moves.length });

export const toggleAutoplay = () =>
  state.isAutoplaying ? set({ isAutoplaying: false }) : autoplay();

function drawList() {
  const { moves } = state.line;
  while (listed.length && listed.at(-1) !== moves[listed.length - 1]) {
    listed.pop();
    list.lastChild?.remove();
    strip.lastChild?.remove();
  }
  for (const move of moves.slice(listed.length)) {
    const place = listed.push(move);
    const label = [html("small", {}, place), " ", withCards(shortName(move))];
    list.append(html("li", {}, button({ tabindex: -1, onclick: () => goTo(place) }, label)));
    strip.append(html("span"));
  }
}

function drawPlace() {
  const { at } = state;
  const { length } = state.line.moves;
  for (const id of ["undo", "to-start", "back"]) update(byId(id), { disabled: at === 0 });
  for (const id of ["autoplay", "forward", "to-end"]) update(byId(id), { disabled: at === length });
  const place = `${at} of ${length}`;
  update(byId("scrubber"), { max: length, "aria-valuetext": place });
  showValues(update(byId("track"), { "--moves": Math.max(length, 1), "--at": at }), { at });
  fill(byId("move-count"), length > 0 && place);
  for (const [index, item] of itemsOf(list).entries()) {
    update(item, {
      "aria-current": index === at - 1 ? "step" : null,
      class: index >= at && "ahead",
    });
  }
  scrollList();
}

function scrollList() {
  list.scrollTop = (itemsOf(list)[state.at - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

/** A review shows its verdicts even if the badge is hidden, since the player asked for them. */
function drawVerdicts() {
  const isShown = !state.isVerdictHidden || state.reviewedLine === state.line;
  const verdicts = isShown ? lineVerdicts() : [];
  const lastWin = verdicts.indexOf("unwinnable") - 1;
  const losing = verdicts[lastWin] === "winnable" && !hasUnseenCards() ? lastWin : null;
  for (const parent of [list, strip]) {
    for (const [index, item] of itemsOf(parent).entries()) {
      const verdict = index === losing ? "losing" : verdicts[index + 1];
      update(item, { "data-verdict": verdict !== "unknown" && verdict });
    }
  }
  update(byId("blunder"), { hidden: losing === null, "--index": losing });
  fill(byId("blunder"), losing !== null && `Move ${losing + 1} lost it`);
}

/** What a screen reader is told: where a held card can go, or else the last move. */
function commentary() {
  const { held, line, at } = state;
  if (!held.length) return at ? withCards(line.moves[at - 1].text) : "The start of the game.";
  const places = held.map(({ to }) => pileName(String(to))).join(" or ");
  return `${capital(cardName(String(held[0].card)))} can go to ${places}.`;
}

/** @param {HTMLElement} parent */
const itemsOf = (parent) => /** @type {HTMLElement[]} */ ([...parent.children]);

watch(["line"], drawList);
watch(["line", "at"], drawPlace);
watch(["line", "verdicts", "isVerdictHidden", "reviewedLine"], drawVerdicts);
watch(["line", "at", "held"], () => fill(byId("commentary"), commentary()));
watch(["isAutoplaying", "at"], () => {
  clearTimeout(autoplayTimer);
  if (!state.isAutoplaying) return;
  const delay = AUTOPLAY_MILLISECONDS[state.line.moves[state.at].card ? "play" : "draw"];
  autoplayTimer = setTimeout(autoplay, delay);
});
watch(["isAutoplaying"], () => {
  if (state.isAutoplaying) setIconButton("autoplay", "pause", "Pause");
  else setIconButton("autoplay", "play", "Auto-play");
});
new ResizeObserver(scrollList).observe(list);

onClick("undo", undo);
onClick("to-start", () => goTo(0));
onClick("back", stepBack);
onClick("autoplay", toggleAutoplay);
onClick("forward", stepForward);
onClick("to-end", () => goTo(Infinity));
onInput(byId("track"), (_, place) => goTo(Number(place)));
