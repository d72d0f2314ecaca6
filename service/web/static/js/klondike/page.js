// The Klondike page: opening a game, and what surrounds the table.

import "./analysis/badge.js";
import "./entry/naming.js";
import "./entry/rule-change.js";
import "./table/keyboard.js";
import "./table/pointer.js";
import { withCards } from "../cards.js";
import { byId, fill, html, link, update } from "../dom.js";
import { InputError } from "../errors.js";
import { set, state, watch } from "../state.js";
import { gameAddress, readGame } from "./address.js";
import { stopTools } from "./analysis/advice.js";
import { isVegas, score } from "./analysis/vegas.js";
import { findWinnableDeal } from "./entry/dealer.js";
import {
  abandonRequests,
  currentText,
  fetchLegalMoves,
  fetchLine,
  hasUnseenCards,
  isGameWon,
  isOnTable,
  startGame,
  tableSignal,
} from "./game.js";
import { cardsHome, readPosition } from "./position.js";
import { presetAmong, usualRules } from "./rules.js";
import { dealTitle, savedGames } from "./saved.js";
import { playPendingMove } from "./table/play.js";

export { openFile } from "./entry/dealer.js";

// The legal moves are fetched before they are needed, but not for a position that is hurried past.
const PREFETCH_MILLISECONDS = 220;
let prefetch = 0;

/**
 * Opens the game of an address as the player left it. With no fields, it deals one that can be won.
 * @param {URLSearchParams} fields @param {AbortSignal} opening
 */
export async function open(fields, opening) {
  const signal = AbortSignal.any([opening, tableSignal()]); // The player may start another game.
  if (!fields.size) {
    const { rules, preset } = usualRules();
    const deal = await findWinnableDeal(rules, null, { signal });
    return startGame((await fetchLine({ deal, rules }, signal, preset)).line, {}, false);
  }
  const { request, at } = readGame(fields);
  const { line } = await fetchLine(request, signal).catch((error) => {
    if (!(error instanceof InputError && error.details.code === "pass_needed")) throw error;
    return fetchLine({ ...request, current_pass: 1 }, signal); // In an address, no pass means 1.
  });
  const saved = savedGames().find(({ address }) => address === gameAddress(line, at));
  if (!saved) return startGame(line, { at }, false);
  const { played, isGuided, pendingMove, revision } = saved;
  const preset = presetAmong(line.rules, saved.preset, line.preset);
  startGame({ ...line, preset }, { at, played, isGuided, pendingMove, revision }, false);
  playPendingMove();
}

export function leave() {
  stopTools();
  abandonRequests();
  set({ pendingMove: null, naming: null });
}

watch(["line", "at", "isOpening"], () => {
  clearTimeout(prefetch);
  if (!isOnTable()) return;
  prefetch = setTimeout(() => state.isAutoplaying || fetchLegalMoves(), PREFETCH_MILLISECONDS);
  const { name, moves, rules } = state.line;
  const position = readPosition(currentText());
  document.title = `${dealTitle()} · dealwise`;
  fill(byId("deal-name"), dealTitle());
  update(byId("klondike"), { "data-has-unseen": hasUnseenCards() });
  update(byId("victory"), { hidden: !isGameWon() });
  update(byId("invitation"), { hidden: name === null || moves.length > 0 });
  fill(byId("pass"), `Pass ${position.current_pass}`, rules.passes && ` of ${rules.passes}`);
  fill(byId("score"), isVegas() && ["Score ", html("b", {}, score(cardsHome(position).length))]);
});

watch(["remark", "revision"], () => {
  const { remark, revision } = state;
  const undo = revision && {
    label: "Undo this change",
    run: () => location.assign(revision.before),
  };
  const { text, action, isError } = remark ?? { text: revision?.news, action: undo };
  const words = text && [withCards(text), action && [" ", link(action)]];
  fill(byId("remark"), !isError && words);
  fill(byId("board-error"), isError && words);
});
