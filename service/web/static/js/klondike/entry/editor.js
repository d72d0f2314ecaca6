// Entering the cards of a real table.

import {
  cardLabel,
  cardName,
  RANKS,
  rankLabel,
  SUIT_NAMES,
  SUITS,
  suitSymbol,
  UNSEEN,
} from "../../cards.js";
import {
  button,
  byId,
  fill,
  html,
  onClick,
  onInput,
  range,
  showValues,
  targetOf,
  update,
} from "../../dom.js";
import { set, state, watch } from "../../state.js";
import { cancelTask } from "../../tasks.js";
import { capital, count } from "../../words.js";
import { COLUMNS, pileName, STOCK_SIZE } from "../position.js";
import * as drafts from "./draft.js";
import { createPicker } from "./picker.js";

const MOST_UNDOS = 60;
const FACE_DOWN_COUNTS = range(drafts.MOST_FACE_DOWN + 1);

const picker = createPicker("editor-picker", ["draft"], {
  pick: (card) => edit((draft) => drafts.put(draft, card)),
  allowed: () => drafts.freeCards(state.draft),
  likely: () => drafts.runCards(state.draft) ?? [],
});

/**
 * Puts another draft in the editor. Any change to the table can be taken back.
 * @param {Draft} draft
 */
export function replaceDraft(draft) {
  const before = state.draft;
  const isAltered = JSON.stringify({ ...draft, cursor: before.cursor }) !== JSON.stringify(before);
  if (isAltered) set({ earlierDrafts: [...state.earlierDrafts, before].slice(-MOST_UNDOS) });
  cancelTask("dialogTask");
  set({ draft, picking: {} });
}

/** @param {(draft: Draft) => unknown} change */
function edit(change) {
  const draft = structuredClone(state.draft);
  change(draft);
  replaceDraft(draft);
}

function undoEdit() {
  const draft = state.earlierDrafts.at(-1);
  if (draft) set({ draft, earlierDrafts: state.earlierDrafts.slice(0, -1) });
}

const putUnseen = () => edit((draft) => drafts.takesUnseen(draft) && drafts.put(draft, UNSEEN));

/** Sets the face-down cards of the column that comes next, and goes there. @param {number} size */
function beginColumn(size) {
  edit((draft) => {
    const column = drafts.nextColumn(draft);
    if (!column) return;
    drafts.setFaceDown(draft, column, size);
    drafts.moveToEnd(draft, column);
  });
}

function draw() {
  const { draft } = state;
  const { isMidGame, piles, cursor } = draft;
  showValues(update(byId("source-table"), { "data-mid-game": isMidGame }), {
    stage: isMidGame ? "mid" : "fresh",
  });
  fill(
    byId("draft"),
    html("div", { class: "columns" }, COLUMNS.map(column)),
    html("div", { class: "rows" }, isMidGame && row("waste"), row("stock")),
    isMidGame && html("div", { class: "homes" }, SUITS.map(foundation)),
  );
  const isInRun = drafts.runCards(draft) !== null;
  const isEmptyColumn = COLUMNS.includes(cursor.pile) && !piles[cursor.pile].length;
  const place = isInRun
    ? `the next card of ${pileName(cursor.pile)}`
    : placeName(cursor.pile, cursor.index);
  fill(byId("draft-prompt"), "Pick ", html("b", {}, place));
  fill(update(byId("draft-skip"), { hidden: !isMidGame }), isEmptyColumn ? "Empty" : "Next");
  update(byId("draft-unseen"), { hidden: !drafts.takesUnseen(draft) });
  update(byId("draft-undo"), { disabled: !state.earlierDrafts.length });
  drawNextColumn(drafts.nextColumn(draft));
}

/** @param {string} [column] */
function drawNextColumn(column) {
  const current = column && state.draft.piles[drafts.downPile(column)].length;
  const choices = FACE_DOWN_COUNTS.map((size) => {
    const attributes = {
      id: `face-down-${size}`,
      "aria-label": `${size} face down`,
      "aria-pressed": size === current,
    };
    return button({ ...attributes, onclick: () => beginColumn(size) }, size);
  });
  fill(
    byId("next-column"),
    column && [html("span", {}, `Face down in ${pileName(column)}`), choices],
  );
}

/** @param {string} name */
function column(name) {
  const down = drafts.downPile(name);
  const counts = FACE_DOWN_COUNTS.map((size) => `${size} down`);
  const list = select(
    `Face-down cards in ${pileName(name)}`,
    counts,
    state.draft.piles[down].length,
    (draft, size) => drafts.setFaceDown(draft, name, size),
  );
  return html(
    "div",
    { class: "column" },
    state.draft.isMidGame && list,
    html("div", { class: "down" }, cells(down)),
    cells(name),
  );
}

/** The stock or the waste: its size, and its known cards from the top. @param {string} pile */
function row(pile) {
  const { draft } = state;
  const sizes = range(Math.min(Math.max(drafts.cardsLeft(draft), 0), STOCK_SIZE) + 1);
  const chosen = (drafts.sizeOf(draft, pile) ?? -1) + 1;
  const list = select(
    `Cards in the ${pile}`,
    ["? cards", ...sizes.map((size) => count(size, "card"))],
    chosen,
    (edited, index) => {
      edited.counted = index ? { pile, size: index - 1 } : null;
    },
  );
  const size = draft.isMidGame ? list : "from the top, if you know it";
  return html("div", { class: "row" }, html("b", {}, capital(pile)), size, cells(pile));
}

/** @param {string} suit */
function foundation(suit) {
  const label = `Top of the ${SUIT_NAMES[suit]} foundation`;
  const list = select(
    label,
    ["–", ...RANKS.map(rankLabel)],
    state.draft.foundations[suit],
    (draft, height) => {
      draft.foundations[suit] = height;
    },
  );
  return html("label", { "data-suit": suit }, suitSymbol(suit), list);
}

/** @param {string} pile */
function cells(pile) {
  const { piles, cursor } = state.draft;
  return range(drafts.placesIn(state.draft, pile)).map((index) => {
    const card = piles[pile][index];
    const attributes = {
      id: `draft-${pile}-${index}`,
      class: "cell",
      "data-kind": card ? (card === UNSEEN ? "unseen" : "seen") : "spare",
      "aria-label": `${capital(placeName(pile, index))}: ${card ? cardName(card) : "add"}`,
      "aria-current": pile === cursor.pile && index === cursor.index,
      onclick: () => replaceDraft({ ...state.draft, cursor: { pile, index } }),
    };
    return button(attributes, card ? card !== UNSEEN && cardLabel(card) : "+");
  });
}

/** @param {string} pile @param {number} index */
function placeName(pile, index) {
  if (pile === "stock" || pile === "waste")
    return index ? `${pile} card ${index + 1}` : `the ${pile}’s top card`;
  return `column ${pile[1]}, face-${COLUMNS.includes(pile) ? "up" : "down"} card ${index + 1}`;
}

/**
 * A list whose id stays the same when it is drawn again, so that it keeps the focus.
 * @param {string} label @param {string[]} texts @param {number} chosen
 * @param {(draft: Draft, index: number) => void} choose
 */
function select(label, texts, chosen, choose) {
  const options = texts.map((text, value) =>
    html("option", { value, selected: value === chosen }, text),
  );
  /** @param {Event} event */
  const onchange = (event) => edit((draft) => choose(draft, Number(targetOf(event).value)));
  return html("select", { id: label.replace(/\W+/g, "-"), "aria-label": label, onchange }, options);
}

watch(["draft", "earlierDrafts"], draw);
onClick("draft-skip", () => edit(drafts.skip));
onClick("draft-unseen", putUnseen);
onClick("draft-erase", () => edit(drafts.erase));
onClick("draft-undo", undoEdit);
onClick("clear-table", () => replaceDraft(drafts.freshDraft()));
onInput(byId("source-table"), (name, value) => {
  if (name === "stage") edit((draft) => drafts.setMidGame(draft, value === "mid"));
});
// Keys enter cards wherever the focus is, so no control here takes typed text.
byId("dealer").addEventListener("keydown", (event) => {
  if (state.newGame.source !== "table") return;
  if (event.key === "Backspace") edit(drafts.erase);
  else if (event.key === "?") putUnseen();
  else if (event.key === "/" && state.draft.isMidGame) edit(drafts.skip);
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undoEdit();
  else return picker.type(event);
  event.preventDefault();
  picker.focus();
});
