// A game of Klondike as the fields of an address.

import { checkFields, flagField, numberField } from "../address.js";
import { Refusal } from "../refusal.js";

const FIELDS = ["deal", "draw", "passes", "partial_runs", "foundation_to_tableau", "moves", "at"];

export function toFields(game) {
  const { deal, rules, moves } = game.history(game.length);
  return {
    deal,
    draw: rules.draw,
    passes: rules.passes,
    partial_runs: rules.partial_runs ? null : 0,
    foundation_to_tableau: rules.foundation_to_tableau ? null : 0,
    moves: moves.join(".") || null,
    at: game.at < game.length ? game.at : null,
  };
}

/** The game's `request` and the place `at` in it. The defaults are the format's, and never change. */
export function fromFields(fields) {
  checkFields(fields, FIELDS);
  const moves = fields.get("moves")?.split(".").filter(Boolean) ?? [];
  const at = numberField(fields, "at", moves.length);
  if (!Number.isInteger(at) || at > moves.length) throw new Refusal(`it has no move ${at}`);
  const rules = {
    draw: numberField(fields, "draw", 1),
    passes: numberField(fields, "passes", null),
    partial_runs: flagField(fields, "partial_runs", true),
    foundation_to_tableau: flagField(fields, "foundation_to_tableau", true),
  };
  return { request: { deal: fields.get("deal") ?? "", rules, moves }, at };
}
