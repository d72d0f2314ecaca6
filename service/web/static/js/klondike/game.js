// The game on the table: a line of moves, a place in it, and what is known of its positions.

import { ask } from "../api.js";
import { UNSEEN } from "../cards.js";
import { hasUnseen, hiddenPile, isWon, readPosition } from "./position.js";

const ROUTE = "klondike/position";

/**
 * A line is never changed, only replaced. It has the deal's `name` if it is numbered, the `rules`,
 * the `moves`, and `texts`: the position before any move and after each. If an unseen card was
 * named for it, `unnamed` is the `line` as it was until then, and the place `at` which that stood.
 */
export async function fetchLine(request, signal) {
  const answer = await ask(ROUTE, { ...request, trace: true }, signal);
  const { deal: name = null, format, rules, moves, trace: texts } = answer;
  return { name, format, rules, moves, texts };
}

export const notations = (moves) => moves.map((move) => move.notation);

/** Its events are `change`, of the line or the place in it, and `learn`, of a verdict. */
export class Game extends EventTarget {
  line = null;
  at = 0;
  #view = new AbortController();
  #choices = new Map();
  #verdicts = new Map();

  get text() {
    return this.line.texts[this.at];
  }

  get length() {
    return this.line.moves.length;
  }

  /** An unseen card must be named to be played, so every position of a line has the same ones. */
  get hasUnseen() {
    return hasUnseen(this.text);
  }

  get isReviewable() {
    return this.length > 0 && !this.hasUnseen;
  }

  /** Aborted as soon as the table changes, so that no late answer is shown. */
  get signal() {
    return this.#view.signal;
  }

  /** The present position, for a question that does not depend on how it came about. */
  get request() {
    return { deal: this.text, rules: this.line.rules };
  }

  /** The present position as its player knows it. Of a real table, that is all that was entered. */
  asSeen() {
    const position = readPosition(this.text);
    if (this.hasUnseen) return position;
    for (const { down } of position.tableau) down.fill(UNSEEN);
    // A player can look through the stock for free, unless passes are limited.
    if (this.line.rules.passes && position.current_pass === 1) position.stock.fill(UNSEEN);
    return position;
  }

  /** The deal with its first `count` moves. */
  history(count = this.at) {
    const { name, texts, rules, moves } = this.line;
    return { deal: name ?? texts[0], rules, moves: notations(moves.slice(0, count)) };
  }

  start(line, at = line.moves.length, isNew = true) {
    this.#choices.clear();
    this.#verdicts.clear();
    this.#show(line, at, isNew);
  }

  goTo(index) {
    const at = Math.max(0, Math.min(index, this.length));
    if (at !== this.at) this.#show(this.line, at);
  }

  /** A card that was named for the last move is unseen again, since it may have been a slip. */
  undo() {
    const { unnamed } = this.line;
    if (unnamed?.at === this.at - 1) this.#branch(unnamed.line, unnamed.at, unnamed.at);
    else this.goTo(this.at - 1);
  }

  /** Nobody is waiting for answers any more. */
  leave() {
    this.#view.abort();
    this.#view = new AbortController();
  }

  /** Resolves to `stuck` and the legal `moves`, each with the position `after` it. */
  choices() {
    const { text } = this;
    if (!this.#choices.has(text)) {
      const choices = ask(ROUTE, { ...this.request, previews: true }).then((answer) => ({
        stuck: answer.stuck,
        moves: answer.legal_moves.map((move, i) => ({ ...move, after: answer.previews[i].text })),
      }));
      choices.catch(() => this.#choices.delete(text));
      this.#choices.set(text, choices);
    }
    return this.#choices.get(text);
  }

  /** Plays one of `choices` that turns up no unseen card. */
  play(move) {
    if (move.notation === this.line.moves[this.at]?.notation) this.goTo(this.at + 1);
    else this.#continueWith([move], [move.after], 1);
  }

  /** Plays a move that turns up an unseen card, which `pick()` may resolve to. */
  async playAndName(move, pick) {
    const { line, at, signal } = this;
    const history = this.history();
    const { previews } = await ask(ROUTE, { ...history, previews: true }, signal);
    const { pile, index } = previews.find((preview) => preview.notation === move.notation).unseen;
    const card = await pick();
    if (!card) return;
    const deal = readPosition(line.texts[0]);
    hiddenPile(deal, pile)[index] = card;
    const moves = [...history.moves, move.notation];
    const named = await fetchLine({ ...history, deal, moves }, signal);
    this.#branch({ ...named, unnamed: { line, at } }, at + 1);
  }

  /** Lays `moves` ahead of the present position, to be stepped through. */
  async layAhead(moves, signal) {
    const ahead = await fetchLine({ ...this.request, moves: notations(moves) }, signal);
    this.#continueWith(ahead.moves, ahead.texts.slice(1), 0);
  }

  /** Records the `verdicts` on successive positions. */
  learn(verdicts, firstIndex = this.at) {
    for (const [offset, verdict] of verdicts.entries()) {
      if (verdict !== "unknown") this.#verdicts.set(this.line.texts[firstIndex + offset], verdict);
    }
    this.dispatchEvent(new Event("learn"));
  }

  /** One for each position, or null. What leads to a win is winnable, and a loss stays lost. */
  verdicts() {
    const { texts } = this.line;
    if (this.hasUnseen) return texts.map(() => null);
    const known = texts.map((text) => this.#verdicts.get(text));
    const lastWin = isWon(texts.at(-1)) ? this.length : known.lastIndexOf("winnable");
    const firstLoss = known.indexOf("unwinnable");
    return texts.map((_, index) => {
      if (index <= lastWin) return "winnable";
      return firstLoss >= 0 && index >= firstLoss ? "unwinnable" : null;
    });
  }

  /** The index of the move that is known to have lost the game, or null. */
  losingMove() {
    const verdicts = this.verdicts();
    const index = verdicts.indexOf("unwinnable") - 1;
    return verdicts[index] === "winnable" ? index : null;
  }

  #continueWith(moves, texts, steps) {
    const { line, at } = this;
    // What was inferred from the moves that are dropped is still true.
    for (const [index, verdict] of this.verdicts().entries()) {
      if (verdict) this.#verdicts.set(line.texts[index], verdict);
    }
    const continued = {
      ...line,
      moves: [...line.moves.slice(0, at), ...moves],
      texts: [...line.texts.slice(0, at + 1), ...texts],
      unnamed: line.unnamed?.at < at ? line.unnamed : null,
    };
    this.#branch(continued, at + steps);
  }

  /** Shows a line that parts from this one at `fork`. Back brings a series of lost moves back. */
  #branch(line, at, fork = this.at) {
    this.#show(line, at, this.length > fork + 1);
  }

  /** With `isNew`, what was on the table is worth keeping in the browser's history. */
  #show(line, at, isNew = false) {
    this.leave();
    Object.assign(this, { line, at });
    this.dispatchEvent(new CustomEvent("change", { detail: { isNew } }));
  }
}
