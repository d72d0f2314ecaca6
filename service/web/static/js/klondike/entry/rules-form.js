// The form that sets the rules: the draw and a preset, or each option.

import { byId, controlsNamed, fill, html, onInput, range, showValues, update } from "../../dom.js";
import { InputError } from "../../errors.js";
import { set, state, watch } from "../../state.js";
import { cancelTask } from "../../tasks.js";
import { presetRules } from "../rules.js";

const CUSTOM = "custom";
const PASSES = range(10).map((index) => index + 1);

/**
 * The rules that the player has chosen, with `defaults` for whatever they have not.
 * @param {RulesChoice} choice @param {NamedRules} defaults @returns {NamedRules}
 */
export function chosenRules({ draw, preset, options }, defaults) {
  const name = options ? null : (preset ?? defaults.preset);
  const cards = draw ?? defaults.rules.draw;
  const rules = name ? presetRules(name, cards) : { ...(options ?? defaults.rules), draw: cards };
  return { rules, preset: name };
}

/** @param {RulesChoice} choice */
export function chosenPass({ pass }) {
  if (pass) return pass;
  throw new InputError("say which pass through the stock this table is on");
}

/**
 * Ties the form in the dialog `id` to the choice in the state's `field`.
 * @param {DialogName} id @param {"newRules" | "changedRules"} field
 * @param {(keyof State)[]} fields What else `describe` depends on.
 * @param {() => NamedRules & {isDrawKnown: boolean, needsPass: boolean}} describe
 */
export function setUpRulesForm(id, field, fields, describe) {
  const form = byId(`${id}-rules`);
  const [[passList], [limitList]] = ["pass", "passes"].map((name) => controlsNamed(form, name));

  onInput(form, (name, value) => {
    const choice = { ...state[field] };
    const { rules } = describe();
    if (name === "draw" || name === "any_draw") choice.draw = Number(value) || undefined;
    else if (name === "pass") choice.pass = Number(value) || undefined;
    else if (name === "passes") choice.options = { ...rules, passes: Number(value) || null };
    else if (name !== "preset") choice.options = { ...rules, [name]: value };
    else if (value === CUSTOM) choice.options = rules;
    else Object.assign(choice, { preset: value, options: undefined });
    cancelTask("dialogTask");
    set({ [field]: choice });
  });

  watch([field, ...fields], () => {
    const { rules, preset, isDrawKnown, needsPass } = describe();
    const draw = isDrawKnown ? rules.draw : null;
    // An address can give more passes than are usually offered.
    const limits = [...new Set([...PASSES, rules.passes ?? 1])];
    fillList(limitList, "Unlimited", limits);
    fillList(passList, "?", PASSES.slice(0, rules.passes ?? undefined));
    update(byId(`${id}-pass`), { hidden: !needsPass });
    showValues(form, {
      ...rules,
      draw,
      any_draw: draw,
      preset: preset ?? CUSTOM,
      pass: state[field].pass,
    });
    if (!preset || (draw && draw !== 1 && draw !== 3))
      update(byId(`${id}-options`), { open: true });
  });
}

/** @param {HTMLElement} list @param {string} none @param {number[]} numbers */
function fillList(list, none, numbers) {
  const options = numbers.map((number) => html("option", {}, number));
  fill(list, html("option", { value: "" }, none), options);
}
