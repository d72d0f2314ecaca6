// The pack, from which a card is picked. A small screen shows the ranks, and then the suits.

import { cardLabel, PACK, RANKS, rankLabel, rankName, SUITS, withCards } from "../../cards.js";
import { button, byId, fill, html, targetOf, update } from "../../dom.js";
import { set, state, watch } from "../../state.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/**
 * Fills the element `id` with a picker, whose choice of cards depends on `fields` of the state.
 * @param {string} id @param {(keyof State)[]} fields @param {object} use
 * @param {(card: string) => void} use.pick
 * @param {() => string[]} use.allowed
 * @param {() => string[]} [use.likely] The cards to offer before a rank is picked.
 * @param {() => string} [use.whyNot] What is said of a typed card that is not allowed.
 */
export function createPicker(
  id,
  fields,
  { pick, allowed, likely = () => [], whyNot = () => "has been named already" },
) {
  const element = byId(id);
  const focus = () => element.focus({ preventScroll: true });
  /** @param {string} card */
  const choose = (card) => {
    const isAllowed = allowed().includes(card);
    focus();
    set({ picking: isAllowed ? {} : { objection: `${card} ${whyNot()}.` } });
    if (isAllowed) pick(card);
  };
  const key = { class: "pick", tabindex: -1 };
  const cards = PACK.map((card) =>
    button({ ...key, onclick: () => choose(card) }, cardLabel(card)),
  );
  const ranks = RANKS.map((rank) => {
    const onclick = () => set({ picking: rank === state.picking.rank ? {} : { rank } });
    return button({ ...key, "aria-label": rankName(rank), onclick }, rankLabel(rank));
  });
  const objection = html("p", { class: "objection", role: "status" });
  fill(
    element,
    html("div", { class: "ranks" }, ranks),
    html("div", { class: "pack" }, cards),
    objection,
  );
  element.addEventListener("keydown", (event) => moveFocus([...ranks, ...cards], event));

  watch([...fields, "picking"], () => {
    const [{ rank }, free, offered] = [state.picking, allowed(), likely()];
    for (const [index, card] of PACK.entries()) {
      const isOffered = rank ? card[0] === rank : offered.includes(card);
      update(cards[index], { disabled: !free.includes(card), "data-offered": isOffered });
    }
    for (const [index, other] of RANKS.entries()) {
      const isUsedUp = !free.some((card) => card[0] === other);
      update(ranks[index], { disabled: isUsedUp, "aria-pressed": other === rank });
    }
    fill(objection, withCards(state.picking.objection));
  });

  /**
   * Typing a rank and then a suit picks that card. Both T and the 0 of 10 mean a ten. The focus
   * comes here, so that a space between two cards presses no control.
   * @param {KeyboardEvent} event
   */
  function type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !/^\w$/.test(event.key)) return;
    event.preventDefault(); // A list that has the focus would take the key as a choice.
    focus();
    const letter = event.key === "0" ? "T" : event.key.toUpperCase();
    if (RANKS.includes(letter)) set({ picking: { rank: letter } });
    else if (SUITS.includes(letter) && state.picking.rank) choose(state.picking.rank + letter);
  }
  return { element, focus, type };
}

/**
 * Follows an arrow key from one of `picks` to the next.
 * @param {HTMLElement[]} picks @param {KeyboardEvent} event
 */
function moveFocus(picks, event) {
  const wouldScroll = event.key === " " && event.target === event.currentTarget;
  if (wouldScroll) event.preventDefault();
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const shown = picks.filter((pick) => pick.checkVisibility());
  const from = shown.indexOf(targetOf(event));
  let index = from < 0 ? 0 : from + step;
  while (shown[index]?.matches(":disabled")) index += from < 0 ? 1 : step;
  shown[index]?.focus();
}
