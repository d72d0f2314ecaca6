// Rules by their familiar names, and the form that sets them.

import { fill, html } from "../dom.js";

export const DEFAULT_RULES = {
  draw: 1,
  passes: null,
  partial_runs: true,
  foundation_to_tableau: true,
};

const TRADITIONAL = { partial_runs: false, foundation_to_tableau: false };
const PRESETS = [
  ["Windows, draw 1", {}],
  ["Windows, draw 3", { draw: 3 }],
  ["Traditional, draw 1", TRADITIONAL],
  ["Traditional, draw 3", { ...TRADITIONAL, draw: 3 }],
  ["Draw 1, one pass", { passes: 1 }],
  ["Draw 1, three passes", { passes: 3 }],
  ["Draw 3, three passes", { draw: 3, passes: 3 }],
].map(([name, rules]) => ({ name, rules: { ...DEFAULT_RULES, ...rules } }));
const CUSTOM = "Custom";

const presetOf = (rules) =>
  PRESETS.find((preset) => Object.entries(preset.rules).every(([rule, is]) => rules[rule] === is));

export function describeRules(rules) {
  const parts = [
    `Draw ${rules.draw}`,
    rules.passes && `${rules.passes} ${rules.passes === 1 ? "pass" : "passes"}`,
    !rules.partial_runs && "whole runs",
    !rules.foundation_to_tableau && "no taking back",
  ];
  return presetOf(rules)?.name ?? parts.filter(Boolean).join(", ");
}

export class RulesForm {
  #inputs;
  #details;
  /** Whether the player has changed anything since `show`. */
  isTouched = false;

  constructor(fieldset) {
    this.#inputs = fieldset.elements;
    this.#details = fieldset.querySelector("details");
    const { preset } = this.#inputs;
    fill(
      preset,
      [...PRESETS.map(({ name }) => name), CUSTOM].map((name) => html("option", {}, name)),
    );
    fieldset.addEventListener("input", ({ target }) => {
      if (target !== preset) preset.value = presetOf(this.rules)?.name ?? CUSTOM;
      else if (preset.value === CUSTOM) this.#details.open = true;
      else this.show(PRESETS[preset.selectedIndex].rules);
      this.isTouched = true;
    });
    // A browser cannot point at a bad value that is folded away.
    fieldset.addEventListener("invalid", () => this.#details.toggleAttribute("open", true), true);
  }

  get rules() {
    const { draw, passes, partial_runs, foundation_to_tableau } = this.#inputs;
    return {
      draw: Number(draw.value),
      passes: passes.value ? Number(passes.value) : null,
      partial_runs: partial_runs.checked,
      foundation_to_tableau: foundation_to_tableau.checked,
    };
  }

  show(rules) {
    for (const [rule, value] of Object.entries(rules)) {
      this.#inputs[rule][typeof value === "boolean" ? "checked" : "value"] = value;
    }
    this.#inputs.preset.value = presetOf(rules)?.name ?? CUSTOM;
    this.#details.open ||= !presetOf(rules);
    this.isTouched = false;
  }
}
