// The same game with other rules or cards. The moves that are still legal stand, and the player is
// asked first if anything would be lost.

import { withCards } from "../../cards.js";
import { setUpDialog, showDialog } from "../../dialogs.js";
import { byId, fill, onClick } from "../../dom.js";
import { set, state, watch } from "../../state.js";
import { count } from "../../words.js";
import { gameAddress } from "../address.js";
import { fetchLine, startGame } from "../game.js";
import { notations } from "../moves.js";
import { playPendingMove } from "../table/play.js";

/**
 * @typedef {object} Change What differs from the game on the table.
 * @property {string} news A sentence that says what changes.
 * @property {string} [deal]
 * @property {Rules} [rules]
 * @property {string | null} [preset]
 * @property {string[]} [attempts] The moves to keep, as far as they are legal.
 * @property {string} [whyNoMore] Why `attempts` stops short of the line's end.
 * @property {string} [alsoLost] A sentence on anything else that is lost.
 * @property {string | null} [pendingMove]
 */

/** @param {Change} change @param {AbortSignal} signal */
export async function revise(change, signal) {
  const { line: old, at } = state;
  const { deal = old.name ?? old.texts[0], rules = old.rules, preset = old.preset } = change;
  const { news, attempts = notations(old.moves), pendingMove = state.pendingMove } = change;
  const { line, answer } = await fetchLine({ deal, rules, attempts }, signal, preset);
  const kept = line.moves.length;
  const isStillLegal = answer.legal_moves.some(({ notation }) => notation === attempts[kept]);
  const cause = isStillLegal
    ? `move ${kept + 1} turns up an unseen card`
    : (answer.stopped_by ?? change.whyNoMore);
  const dropped = old.moves.length - kept;
  // A numbered deal is more likely played on this page than beside it.
  const toTakeBack = line.name || at <= kept ? 0 : at - kept + (pendingMove ? 1 : 0);
  const sentences = [
    dropped > 0 &&
      `That drops ${count(dropped, "move")}, from move ${kept + 1} on, because ${cause}.`,
    change.alsoLost,
    toTakeBack > 0 && `Take back ${count(toTakeBack, "move")} at your table.`,
  ];
  const cost = sentences.filter(Boolean).join(" ");
  set({ proposal: { line, news, cost, pendingMove: at <= kept ? pendingMove : null } });
  if (cost) showDialog("confirmation");
  else acceptRevision();
}

function acceptRevision() {
  if (!state.proposal) return;
  const { line, news, cost, pendingMove } = state.proposal;
  const [at, played] = [state.at, state.played].map((place) => Math.min(place, line.moves.length));
  const outcome = cost || (line.moves.length ? "Every move stands." : "");
  const revision = { news: `${news} ${outcome}`.trim(), before: gameAddress(state.line, state.at) };
  showDialog(null);
  startGame(line, { at, played, pendingMove, revision, isGuided: state.isGuided, proposal: null });
  playPendingMove();
}

/** Leaves the game as it is, and returns to any card that was being asked for. */
export function cancelRevision() {
  showDialog(null);
  set({ proposal: null });
  playPendingMove();
}

watch(["proposal"], () => {
  const { news, cost, line } = state.proposal ?? { line: state.line };
  const dropped = state.line.moves.length - line.moves.length;
  fill(byId("proposal"), news && withCards(`${news} ${cost}`));
  fill(byId("accept-revision"), dropped ? `Drop ${count(dropped, "move")}` : "Change it");
});
setUpDialog("confirmation", cancelRevision);
onClick("accept-revision", acceptRevision);
onClick("cancel-revision", cancelRevision);
