// Draws the table, and moves its cards from one position to the next.

import { cardFace, cardName, SUIT_NAMES, suitSymbol } from "../../cards.js";
import { button, byId, fill, html, icon, svg, update } from "../../dom.js";
import { state, watch } from "../../state.js";
import { capital, count } from "../../words.js";
import { currentText } from "../game.js";
import { pileName, readPosition, targetPile } from "../position.js";
import { arrow } from "./arrow.js";
import { layOut } from "./layout.js";

// These two are as in board.css.
const NARROW = matchMedia("(max-width: 600px)");
const LOW = matchMedia("(max-height: 500px) and (orientation: landscape)");
const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE = { duration: 240, easing: "cubic-bezier(.2, .7, .2, 1)" };
const AIRBORNE = 100;

const arrows = svg("svg", { class: "arrows", "aria-hidden": true });
export const board = fill(byId("board"), arrows);
/** The element of each card, by its key. @type {Map<string, HTMLElement>} */
const cards = new Map();
/** @type {Record<string, {group: HTMLElement, slot: HTMLElement}>} */
const piles = {};

let blamedOnShow = state.advice?.blamed;

export function layout() {
  const screen = LOW.matches ? "low" : NARROW.matches ? "narrow" : "roomy";
  return layOut(readPosition(currentText()), state.line.rules, screen, state.advice?.blamed);
}

/** @param {string} card */
export const pileOf = (card) =>
  layout().piles.find((pile) => pile.cards.some((spot) => spot.card === card));

/** The elements of a card and of those that lie on it. @param {string} card */
export function runFrom(card) {
  const spots = pileOf(card)?.cards ?? [];
  const first = spots.findIndex((spot) => spot.card === card);
  return spots.slice(first).flatMap(({ key }) => cards.get(key) ?? []);
}

/** What the keyboard can reach in a pile, from the top of the screen down. @param {string} pile */
export const buttonsOf = (pile) =>
  [...piles[pile].group.querySelectorAll("button")].filter((control) => !control.inert);

/** @param {string} pile */
export const topOf = (pile) => buttonsOf(pile).at(-1);

/** @param {string} card */
export function shake(card) {
  if (STILL.matches) return;
  for (const element of runFrom(card)) {
    element.animate({ rotate: ["0deg", "-2deg", "2deg", "0deg"] }, 200);
  }
}

/** Returns dragged cards to their places. */
export const settle = () => glide(() => {});

function drawTable() {
  blamedOnShow = state.advice?.blamed;
  const focused = board.contains(document.activeElement) ? document.activeElement : null;
  const focusedPile = focused?.parentElement?.dataset.pile;
  const { piles: laid, width, height } = layout();
  update(board, { "--columns": width, "--rows": height });
  update(arrows, { viewBox: `0 0 ${width} ${height}` });
  glide(() => laid.forEach(drawPile));
  for (const [key, element] of cards) if (!element.isConnected) cards.delete(key);
  drawStock();
  if (focusedPile) topOf(focusedPile)?.focus({ preventScroll: true });
}

/** @param {LaidPile} pile */
function drawPile({ name, x, y, cards: spots }) {
  piles[name] ??= addPile(name);
  const { group, slot } = piles[name];
  const faceDown = spots.filter((spot) => !spot.isUp).length;
  const note = name === "stock" || !faceDown ? "" : `, ${faceDown} face down`;
  update(group, { "aria-label": capital(title(name)) + note });
  update(slot, { "--x": x, "--y": y, inert: spots.length > 0 && name !== "stock" });
  arrange(group, [slot, ...spots.map(drawCard)]);
}

/** @param {string} name */
function addPile(name) {
  const slot = button(
    { class: "slot", tabindex: name === "stock" ? 0 : -1, "aria-label": `Empty: ${title(name)}` },
    name in SUIT_NAMES && suitSymbol(name),
  );
  return { group: board.appendChild(html("div", { role: "group", "data-pile": name })), slot };
}

/** @param {Spot} spot @param {number} index */
function drawCard({ key, card, x, y, isUp, isFree, isFanned }, index) {
  const element = cards.get(key) ?? button({ class: "card", tabindex: -1 });
  cards.set(key, element);
  if (isUp !== element.hasChildNodes()) fill(element, isUp && cardFace(card));
  return update(element, {
    "--x": x,
    "--y": y,
    "--z": index + 1,
    "data-card": isUp && card,
    "data-fanned": isFanned,
    "aria-label": isUp ? cardName(card) : null,
    inert: !isFree,
  });
}

function drawStock() {
  const { stock, waste, current_pass: pass } = readPosition(currentText());
  const isLast = pass === state.line.rules.passes || !waste.length;
  const label = stock.length
    ? html("span", { class: "count" }, stock.length)
    : icon(isLast ? "close" : "recycle");
  fill(update(piles.stock.slot, { "aria-label": `Stock, ${count(stock.length, "card")}` }), label);
}

/** Points out the cards or moves of the advice or the guide, or else the next move of a solution. */
function drawMarks() {
  const { advice, instruction, solvedLine, line, at } = state;
  const next = solvedLine === line && line.moves[at];
  /** @type {Mark[]} */
  const marks = (advice ?? instruction)?.marks ?? (next ? [{ move: next, tone: "good" }] : []);
  flag("data-mark", []);
  fill(arrows);
  for (const [index, card] of (advice?.blamed ?? []).entries()) {
    cards.get(card)?.setAttribute("data-mark", index ? "good" : "bad");
  }
  for (const { move, tone } of marks) {
    const element = move.card ? cards.get(move.card) : piles.stock.slot;
    if (!element || element.inert) continue;
    element.dataset.mark = tone;
    const source = move.card && pileOf(move.card);
    const target = layout().piles.find(({ name }) => name === targetPile(move));
    if (move.card && source && target) arrows.append(arrow(source, move.card, target, tone));
  }
}

/** Shows the card that has been picked up, and where it can go. */
function drawHeld() {
  const card = state.held[0]?.card;
  flag("data-selected", card ? runFrom(card) : []);
  flag("data-target", state.held.map(targetPile).map(topOf));
}

/** Makes a change, and lets each card glide from where it was. @param {() => void} change */
function glide(change) {
  const elements = [...cards.values()];
  /** @param {HTMLElement} card */
  const place = (card) => !STILL.matches && getComputedStyle(card).translate;
  const before = elements.map((card) => ({
    translate: place(card),
    pile: card.matches(".held") ? null : card.parentElement,
  }));
  for (const animation of board.getAnimations({ subtree: true })) animation.cancel();
  for (const card of elements) card.classList.remove("held");
  change();
  const after = elements.map(place);
  for (const [index, card] of elements.entries()) {
    const { translate, pile } = before[index];
    if (!translate || !after[index] || translate === after[index]) continue;
    const lift = pile === card.parentElement ? 0 : AIRBORNE;
    const zIndex = lift + Number(card.style.getPropertyValue("--z"));
    const inFlight = { zIndex, pointerEvents: "none" };
    card.animate([{ translate, ...inFlight }, inFlight], GLIDE);
  }
}

/**
 * Gives an attribute to `elements` alone.
 * @param {string} name @param {(Element | undefined)[]} elements
 */
function flag(name, elements) {
  for (const old of board.querySelectorAll(`[${name}]`)) old.removeAttribute(name);
  for (const element of elements) element?.setAttribute(name, "");
}

/** @param {string} pile */
const title = (pile) => (pile in SUIT_NAMES ? `${SUIT_NAMES[pile]} foundation` : pileName(pile));

/**
 * Works like `fill`, but leaves alone the cards that stay, whose pictures are costly to put back.
 * @param {Element} group @param {Element[]} children
 */
function arrange(group, children) {
  for (const child of [...group.children]) if (!children.includes(child)) child.remove();
  for (const [index, child] of children.entries()) {
    if (group.children[index] !== child) group.insertBefore(child, group.children[index] ?? null);
  }
}

watch(["line", "at"], drawTable);
watch(["advice"], () => state.advice?.blamed === blamedOnShow || drawTable());
watch(["line", "at", "advice", "instruction", "solvedLine"], drawMarks);
watch(["held"], drawHeld);
for (const screen of [NARROW, LOW]) {
  screen.addEventListener("change", drawTable);
  screen.addEventListener("change", drawMarks);
}
