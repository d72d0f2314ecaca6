// The game on the table: what can be read from its line of moves, and the actions that change it.
// The server says which moves are legal and where they lead.

import { writeAddress } from "../address.js";
import { UNSEEN } from "../cards.js";
import { askPosition } from "../server/api.js";
import { set, state } from "../state.js";
import { cancelTask } from "../tasks.js";
import { gameAddress } from "./address.js";
import { notations } from "./moves.js";
import { hasUnseen, isWon, nameCard, readPosition } from "./position.js";
import { presetAmong, programOf } from "./rules.js";

/** @type {Map<string, Promise<{stuck: boolean | null, moves: LegalMove[]}>>} */
const legalMovesByText = new Map();
let table = new AbortController();

export const isOnTable = () => state.page === "klondike" && !state.isOpening;

export const currentText = () => state.line.texts[state.at];

/** An unseen card must be named to be played, so every position of a line has the same ones. */
export const hasUnseenCards = () => hasUnseen(currentText());

export const isGameWon = () => isWon(currentText());

export const isReviewable = () => state.line.moves.length > 0 && !hasUnseenCards();

/** A signal that is aborted as soon as the table changes, so that no late answer is shown. */
export const tableSignal = () => table.signal;

/** A request about the present position, however it came about. */
export const positionRequest = () => ({ deal: currentText(), rules: state.line.rules });

/**
 * A request with the deal and its first `count` moves. The deal's name, or else its preset, lets
 * the answer say what to set in the player's own program.
 */
export function historyRequest(count = state.at) {
  const { name, texts, rules, moves } = state.line;
  const preset = /** @type {Api["Preset"] | null} */ (name ? null : state.line.preset);
  const played = notations(moves.slice(0, count));
  return { deal: name ?? texts[0], rules: { ...rules, preset }, moves: played };
}

/** The present position as its player knows it. Of a real table, that is all that was entered. */
export function positionAsSeen() {
  const position = readPosition(currentText());
  if (hasUnseenCards()) return position;
  for (const { down } of position.tableau) down.fill(UNSEEN);
  // A player can look through the stock for free, unless passes are limited.
  if (state.line.rules.passes && position.current_pass === 1) position.stock.fill(UNSEEN);
  return position;
}

/**
 * Resolves to the `line` that a request describes, and the server's whole `answer`.
 * @param {PositionRequest} request @param {AbortSignal} signal @param {string | null} [preset]
 */
export async function fetchLine(request, signal, preset) {
  const answer = await askPosition({ ...request, trace: true }, signal);
  const { deal: name = null, rules, moves, trace: texts = [], warnings = [] } = answer;
  /** @type {Line} */
  const line = {
    name,
    rules,
    moves,
    texts,
    warnings,
    preset: presetAmong(rules, preset, answer.deal_rules.preset, programOf(name)),
  };
  return { line, answer };
}

/** Resolves to the legal `moves` of the present position, and whether the player is `stuck`. */
export function fetchLegalMoves() {
  const text = currentText();
  const known = legalMovesByText.get(text);
  if (known) return known;
  const fetched = askPosition({ ...positionRequest(), previews: true }).then((answer) => ({
    stuck: answer.stuck,
    moves: (answer.previews ?? []).map(({ text: after, unseen }, index) => {
      return { ...answer.legal_moves[index], after, unseen };
    }),
  }));
  fetched.catch(() => legalMovesByText.delete(text));
  legalMovesByText.set(text, fetched);
  return fetched;
}

/**
 * Puts a line on the table in place of the last, at its end unless `details` say otherwise.
 * @param {Line} line @param {Partial<State>} details
 */
export function startGame(line, details = {}, isNew = true) {
  legalMovesByText.clear();
  const { length } = line.moves;
  const unknown = { verdicts: new Map(), odds: new Map(), plan: null, shownHint: null };
  const game = { line, at: length, played: length, savedAs: null, isGuided: false };
  changeTable({ ...unknown, ...game, isOpening: false, ...details }, isNew);
}

/** @param {number} index @param {Partial<State>} details */
export function goTo(index, details = {}) {
  const at = Math.max(0, Math.min(index, state.line.moves.length));
  if (at !== state.at) changeTable({ at, played: Math.max(at, state.played), ...details });
}

/**
 * Plays a legal move that leads to the position `after`.
 * @param {Move} move @param {string} after
 */
export function play(move, after) {
  if (move.notation === state.line.moves[state.at]?.notation) goTo(state.at + 1);
  else continueWith([move], [after], 1);
}

/**
 * Lays `moves` ahead, as far as one that turns up an unseen card. Resolves to how many it laid.
 * @param {Move[]} moves @param {AbortSignal} signal
 */
export async function layAhead(moves, signal) {
  const { line } = await fetchLine({ ...positionRequest(), attempts: notations(moves) }, signal);
  continueWith(line.moves, line.texts.slice(1), 0);
  return line.moves.length;
}

/** Names an unseen card throughout the line. @param {Api["Place"]} place @param {string} card */
export function giveName(place, card) {
  const { line, pendingMove, naming } = state;
  const texts = nameCard(line.texts, currentText(), place, card);
  changeTable({ line: { ...line, texts }, pendingMove, naming });
}

/** Records the verdicts on successive positions. @param {Verdict[]} verdicts */
export function recordVerdicts(verdicts, firstIndex = state.at) {
  const known = new Map(state.verdicts);
  for (const [offset, verdict] of verdicts.entries()) {
    if (verdict !== "unknown") known.set(state.line.texts[firstIndex + offset], verdict);
  }
  set({ verdicts: known });
}

/**
 * The verdict on each position of the line. What leads to a win is winnable, and a loss stays lost.
 * @returns {Verdict[]}
 */
export function lineVerdicts() {
  const { texts, moves } = state.line;
  const known = texts.map((text) => state.verdicts.get(text));
  const lastWin = isWon(texts[moves.length]) ? moves.length : known.lastIndexOf("winnable");
  const firstLoss = known.indexOf("unwinnable");
  return texts.map((_, index) => {
    if (index <= lastWin) return "winnable";
    return firstLoss >= 0 && index >= firstLoss ? "unwinnable" : "unknown";
  });
}

/** Drops every answer that is still awaited about the table. */
export function abandonRequests() {
  table.abort();
  table = new AbortController();
  cancelTask("toolTask");
}

/**
 * Replaces the rest of the line with `moves`, and makes the first `steps` of them.
 * @param {Move[]} moves @param {string[]} texts @param {number} steps
 */
function continueWith(moves, texts, steps) {
  const { line, at } = state;
  recordVerdicts(lineVerdicts(), 0); // What was inferred from the dropped moves is still true.
  const continued = {
    ...line,
    moves: [...line.moves.slice(0, at), ...moves],
    texts: [...line.texts.slice(0, at + 1), ...texts],
  };
  const dropsSeveral = line.moves.length > at + 1;
  changeTable({ line: continued, at: at + steps, played: at + steps }, dropsSeveral);
}

/**
 * Changes the table, and clears all that was said about the last one. With `isNew`, the Back
 * button returns to that one.
 * @param {Partial<State>} changes
 */
function changeTable(changes, isNew = false) {
  abandonRequests();
  const cleared = { advice: null, remark: null, revision: null, pendingMove: null, naming: null };
  set({ ...cleared, held: [], isAutoplaying: false, ...changes });
  writeAddress(gameAddress(state.line, state.at), isNew);
}
