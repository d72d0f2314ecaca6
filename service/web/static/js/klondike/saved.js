// The recent games, kept in the browser with what their addresses leave out.

import { byId } from "../dom.js";
import { set, state, watch } from "../state.js";
import { recall, remember } from "../storage.js";
import { count } from "../words.js";
import { gameAddress } from "./address.js";
import { hasUnseenCards, isOnTable } from "./game.js";
import { describeRules, programOf } from "./rules.js";

const MOST_GAMES = 10;

/** The newest comes first. Tabs share the list, so it is read each time. @returns {SavedGame[]} */
export const savedGames = () => recall("games") ?? [];

export function dealTitle() {
  const { name } = state.line;
  if (!name) return hasUnseenCards() ? "Your table" : "Your deal";
  const option = byId("dealer").querySelector(`[name=program] [value=${programOf(name)}]`);
  return `${option?.textContent ?? programOf(name)} #${name.split(":")[1]}`;
}

watch(["line", "at", "played", "isGuided", "pendingMove", "revision"], () => {
  if (!isOnTable()) return;
  const { line, at, played, isGuided, pendingMove, revision, savedAs } = state;
  const address = gameAddress(line, at);
  const title = [dealTitle(), describeRules(line), count(at, "move")].join(" · ");
  const isUntouched = line.name !== null && !played;
  /** @type {SavedGame} */
  const game = {
    address,
    title,
    preset: line.preset,
    isUntouched,
    played,
    isGuided,
    pendingMove,
    revision,
  };
  const others = savedGames().filter(
    (other) => !other.isUntouched && other.address !== address && other.address !== savedAs,
  );
  remember("games", [game, ...others].slice(0, MOST_GAMES));
  set({ savedAs: address });
});
