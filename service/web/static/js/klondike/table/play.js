// Turns clicks, drops and keys into moves that the server has called legal.

import { SUITS } from "../../cards.js";
import { showDialog } from "../../dialogs.js";
import { explain } from "../../errors.js";
import { set, state } from "../../state.js";
import { pause } from "../../waiting.js";
import { fetchLegalMoves, goTo, layAhead, play, tableSignal } from "../game.js";
import { targetPile } from "../position.js";
import { pileOf, settle, shake } from "./board.js";
import { sayWhyNoDraw, sayWhyNotThere, sayWhyNowhere } from "./objections.js";

const STEP_SECONDS = 0.2;
const SERIES_SECONDS = 0.9;
const UNDO_PATIENCE_SECONDS = 1;
const STALL_MILLISECONDS = 3000;

/** @typedef {(moves: LegalMove[]) => LegalMove | void} Choose Picks the move to play, if any. */

/** The player's inputs, each waiting for the last. @type {Promise<unknown>} */
let queue = Promise.resolve();
let interruptions = 0;

/**
 * Plays a card that has one place to go. One with several is picked up, and then put down.
 * @param {string} pile @param {string} [card]
 */
export function touch(pile, card) {
  if (pile === "stock") return draw();
  return enqueueMove((moves) => {
    const { held } = state;
    release();
    if (held.length)
      return card === held[0].card ? held[0] : moveTo([pile], held, String(held[0].card));
    if (!card) return;
    const own = movesOf(card, moves);
    if (own.length === 1) return own[0];
    if (own.length) return set({ held: own });
    shake(card);
    sayWhyNowhere(card);
  });
}

/** Shows where a card that is being dragged may go. @param {string} card */
export const lift = (card) => enqueueMove((moves) => set({ held: movesOf(card, moves) }));

/** @param {string} card @param {string[]} piles Those under the card, the nearest first. */
export async function drop(card, piles) {
  const signal = tableSignal();
  await enqueueMove((moves) => {
    release();
    return moveTo(piles, movesOf(card, moves), card);
  });
  if (!signal.aborted) settle();
}

export const draw = () =>
  enqueueMove((moves) => moves.find((move) => !move.card) ?? sayWhyNoDraw());

export const release = () => set({ held: [], remark: null, revision: null });

/**
 * Plays `steps` slowly enough to follow, until anything else changes the table.
 * @param {Move[]} steps
 */
export function playSteps(steps) {
  const signal = tableSignal();
  const interval = Math.min(STEP_SECONDS, SERIES_SECONDS / steps.length);
  return enqueue(async () => {
    signal.throwIfAborted();
    // One request lays out a whole series, except for a move that turns up an unseen card.
    const laidOut = steps.length > 1 ? await layAhead(steps, signal) : 0;
    for (const [index, { notation }] of steps.entries()) {
      if (index) await pause(interval, tableSignal());
      if (index < laidOut) goTo(state.at + 1);
      else await makeMove((moves) => moves.find((move) => move.notation === notation));
      if (state.line.moves[state.at - 1]?.notation !== notation) return;
    }
  });
}

/** Goes on with the move that turned up an unseen card: plays it, or asks for that card again. */
export function playPendingMove() {
  if (!state.pendingMove) return;
  enqueueMove((moves) => {
    const { pendingMove } = state;
    const move = moves.find(({ notation }) => notation === pendingMove);
    if (move || !pendingMove) return move;
    const text = `${pendingMove} is no longer legal. Take it back at your table.`;
    set({ pendingMove: null, remark: { text } });
  });
}

/** Takes back a move, even one that is on its way, but does not wait for a server that is away. */
export function undo() {
  queue = Promise.race([queue, pause(UNDO_PATIENCE_SECONDS)]).then(() => goTo(state.at - 1));
}

/** @param {Choose} choose */
const enqueueMove = (choose) => enqueue(() => makeMove(choose));

/**
 * Handles inputs in order, so that quick clicks all count. Those that waited behind a stalled one,
 * or behind a question about a card, were made blind, and are dropped.
 * @param {() => unknown} handle
 */
function enqueue(handle) {
  const before = interruptions;
  queue = queue.then(() => before === interruptions && handle()).catch(reportUnplayed);
  return queue;
}

/** @param {Choose} choose */
async function makeMove(choose) {
  const signal = tableSignal();
  const asked = Date.now();
  const { moves } = await fetchLegalMoves().finally(() => {
    if (Date.now() - asked > STALL_MILLISECONDS) interruptions++;
  });
  signal.throwIfAborted();
  const move = choose(moves);
  if (!move) return;
  if (move.after) return play(move, move.after);
  interruptions++;
  set({ pendingMove: move.notation, naming: move });
  showDialog("naming");
}

/** @param {unknown} error */
function reportUnplayed(error) {
  const failure = explain(error);
  if (!failure) return;
  const text = `${failure.message} That move was not played, and your game is safe.`;
  const action = state.pendingMove ? { label: "Try again", run: playPendingMove } : null;
  set({ remark: { text, action, isError: true } });
}

/**
 * The one of a card's `moves` that goes to one of `piles`. Any foundation stands for its own.
 * @param {string[]} piles @param {LegalMove[]} moves @param {string} card
 */
function moveTo(piles, moves, card) {
  const targets = piles.map((pile) => (SUITS.includes(pile) ? card[1] : pile));
  const [move] = targets.flatMap((pile) => moves.filter((move) => targetPile(move) === pile));
  const isBack = !targets.length || targets[0] === pileOf(card)?.name;
  if (!move && !isBack) sayWhyNotThere(card, targets[0]);
  return move;
}

/** @param {string} card @param {LegalMove[]} moves */
const movesOf = (card, moves) => moves.filter((move) => move.card === card);
