// The rules of the game on the table: their name, the server's warnings, and changing them.

import { UNSEEN } from "../../cards.js";
import { setUpDialog, showDialog } from "../../dialogs.js";
import { byId, fill, link, onClick, onSubmit } from "../../dom.js";
import { set, state, watch } from "../../state.js";
import { runTask, showTask } from "../../tasks.js";
import { notations } from "../moves.js";
import { isFresh, readPosition, writePosition } from "../position.js";
import {
  DEFAULT_PRESET,
  describeRules,
  PRESETS,
  presetAmong,
  presetRules,
  programOf,
} from "../rules.js";
import { cancelRevision, revise } from "./revision.js";
import { chosenPass, chosenRules, setUpRulesForm } from "./rules-form.js";

const deal = () => readPosition(state.line.texts[0]);

function formRules() {
  const { rules, preset } = state.line;
  return chosenRules(state.changedRules, {
    rules,
    preset: presetAmong(rules, preset, DEFAULT_PRESET),
  });
}

/** A table that was entered in mid-game was not asked for its pass, unless several were allowed. */
const needsPass = () =>
  !isFresh(deal()) && Number(state.line.rules.passes) < 2 && Number(formRules().rules.passes) > 1;

/** @param {NamedRules} named @param {AbortSignal} signal @param {number} [pass] */
function changeRules(named, signal, pass) {
  const { line } = state;
  const position = { ...deal(), ...(pass && { current_pass: pass }) };
  /** @type {import("./revision.js").Change} */
  const change = { ...named, news: `The rules become ${describeRules(named)}.` };
  if (named.rules.draw !== line.rules.draw) {
    // A draw would still be legal, but would turn up other cards than it did at the real table.
    const firstDraw = line.moves.findIndex(({ action }) => action === "draw");
    change.attempts = notations(firstDraw < 0 ? line.moves : line.moves.slice(0, firstDraw));
    change.whyNoMore = "a draw now turns up other cards";
    // Likewise, the cards that were named as they were drawn may lie in other places.
    if (position.stock.includes(UNSEEN) && position.stock.some((card) => card !== UNSEEN)) {
      position.stock.fill(UNSEEN);
      change.alsoLost = "The cards of the stock will be asked for again.";
    }
  }
  return revise({ ...change, deal: line.name ?? writePosition(position) }, signal);
}

/** @param {Api["InputWarning"]} warning */
function describeWarning({ code, detail }) {
  if (code !== "looser_rules") return `${detail} `;
  const preset = programOf(state.line.name);
  const rules = presetRules(preset, state.line.rules.draw);
  const run = () =>
    runTask("toolTask", "Changing the rules", ({ signal }) =>
      changeRules({ rules, preset }, signal),
    );
  return [`${detail} `, link({ label: `Use ${PRESETS[preset].title}’s rules`, run })];
}

watch(["line"], () => {
  fill(byId("edit-rules"), describeRules(state.line));
  fill(byId("rule-warnings"), state.line.warnings.map(describeWarning));
});
setUpRulesForm("rules", "changedRules", ["line"], () => ({
  ...formRules(),
  isDrawKnown: true,
  needsPass: needsPass(),
}));
setUpDialog("rules", cancelRevision);
showTask("dialogTask", "rules-status");
onClick("edit-rules", () => {
  set({ changedRules: {} });
  showDialog("rules");
});
onSubmit("rules", () =>
  runTask("dialogTask", "Changing the rules", async ({ signal }) => {
    const pass = needsPass() ? chosenPass(state.changedRules) : undefined;
    await changeRules(formRules(), signal, pass);
  }),
);
