// The dialog that puts a new game on the table.

import { setUpDialog, showDialog } from "../../dialogs.js";
import {
  byId,
  controlsNamed,
  fill,
  html,
  onClick,
  onInput,
  onSubmit,
  showValues,
  targetOf,
  update,
} from "../../dom.js";
import { InputError, TemporaryError } from "../../errors.js";
import { readText } from "../../files.js";
import { askPosition, runJob } from "../../server/api.js";
import { set, state, watch } from "../../state.js";
import { cancelTask, focusError, runTask, showTask } from "../../tasks.js";
import { fetchLine, isOnTable, positionAsSeen, startGame } from "../game.js";
import { readPosition } from "../position.js";
import {
  DEFAULT_PRESET,
  describeRules,
  PRESETS,
  presetRules,
  programOf,
  sameRules,
  usualRules,
} from "../rules.js";
import { savedGames } from "../saved.js";
import { draftOf, freshDraft, positionOf } from "./draft.js";
import { replaceDraft } from "./editor.js";
import { chosenPass, chosenRules, setUpRulesForm } from "./rules-form.js";

const dialog = byId("dealer");

export const openDealer = () => showDialog("dealer");

/** Opens the editor with the table as it was entered, and every card that has been named since. */
export function enterEarlierTable() {
  editTable(readPosition(state.line.texts[0]));
  enterOwnGame();
}

/** Puts a position of this game in the editor, with the game's rules. @param {Position} position */
function editTable(position) {
  const { rules, preset } = state.line;
  const pass = Number(rules.passes) > 1 ? position.current_pass : undefined;
  replaceDraft(draftOf(position));
  set({ newRules: { draw: rules.draw, pass, ...(preset ? { preset } : { options: rules }) } });
}

/**
 * Deals a file as if its text were pasted, so that any fault is shown beside it.
 * @param {File} file
 */
export function openFile(file) {
  changeForm({ source: "text" });
  openDealer();
  runTask("dialogTask", "Reading", async ({ signal }) => {
    const pasted = await readText(file);
    signal.throwIfAborted();
    changeForm({ pasted, moves: "", needsPass: false });
    submit();
  });
}

/**
 * Resolves to the name of a deal that can be won.
 * @param {Rules} rules @param {Api["Difficulty"] | null} difficulty @param {JobOptions} job
 */
export async function findWinnableDeal(rules, difficulty, job) {
  const { deals } = await runJob("klondike/deals", { count: 1, difficulty, rules }, job);
  if (deals?.length) return deals[0].deal;
  throw new TemporaryError(`no ${difficulty ?? "winnable"} deal turned up in time`);
}

function enterOwnGame() {
  changeForm({ source: "table" });
  openDealer();
}

/** @param {Partial<NewGame>} changes */
function changeForm(changes) {
  cancelTask("dialogTask");
  set({ newGame: { ...state.newGame, ...changes } });
}

/** A game number brings its program's rules. @param {string} program @returns {NamedRules} */
function defaultRules(program) {
  if (!program) return usualRules();
  const preset = program in PRESETS ? program : DEFAULT_PRESET;
  return { rules: presetRules(preset, 1), preset };
}

function formRules() {
  const { source, program } = state.newGame;
  return chosenRules(state.newRules, defaultRules(source === "number" ? program : ""));
}

/** The draw of a game that is played elsewhere is never assumed. */
const isDrawKnown = () => state.newGame.source === "deal" || state.newRules.draw !== undefined;

function checkDraw() {
  if (isDrawKnown()) return;
  throw new InputError("choose the draw: does your game turn one card at a time, or three?");
}

function needsPass() {
  const { source, needsPass } = state.newGame;
  if (source === "text") return needsPass;
  return source === "table" && state.draft.isMidGame && Number(formRules().rules.passes) > 1;
}

/**
 * For each part of the form, the request for the game that it describes.
 * @type {Record<NewGame["source"], (job: Required<JobOptions>) => Promise<PositionRequest>>}
 */
const REQUESTS = {
  async deal(job) {
    const { difficulty } = state.newGame;
    const { rules } = formRules();
    return { deal: difficulty ? await findWinnableDeal(rules, difficulty, job) : "random", rules };
  },

  async number() {
    checkDraw();
    return { deal: state.newGame.number, format: state.newGame.program, rules: formRules().rules };
  },

  /** The rules that the text gives win over the form's. */
  async text({ signal }) {
    const { pasted, moves } = state.newGame;
    const game = { deal: pasted, ...(needsPass() && { current_pass: chosenPass(state.newRules) }) };
    const { deal: name, deal_rules: given } = await askPosition(game, signal);
    const { preset, ...own } = given;
    if (!own.draw) checkDraw();
    const choice = { ...state.newRules, draw: own.draw ?? state.newRules.draw };
    const { rules } = chosenRules(choice, defaultRules(preset ?? programOf(name)));
    return { ...game, moves: moves.trim() || null, rules: { ...rules, ...own } };
  },

  async table() {
    const position = positionOf(state.draft);
    checkDraw();
    const pass = needsPass() ? chosenPass(state.newRules) : 1;
    return { deal: { ...position, current_pass: pass }, rules: formRules().rules };
  },
};

async function submit() {
  await runTask("dialogTask", "Dealing", async (job) => {
    const request = await REQUESTS[state.newGame.source](job);
    const chosen = formRules();
    const { line } = await fetchLine(request, job.signal, chosen.preset);
    const text = `This deal brings its own rules: ${describeRules(line)}.`;
    showDialog(null);
    startGame(line, {
      page: "klondike",
      addressError: null,
      remark: sameRules(line.rules, chosen.rules) ? null : { text },
    });
    set({ usualRules: line.rules, usualPreset: line.preset, newRules: {} });
    changeForm({ needsPass: false });
    if (state.newGame.source === "table") replaceDraft(freshDraft());
  });
  const failure = state.dialogTask?.failure;
  if (failure?.code === "pass_needed") set({ newGame: { ...state.newGame, needsPass: true } });
  if (failure) focusError("dealer");
}

/** The input that a field of the request came from. @param {string} field */
function inputFor(field) {
  const { source } = state.newGame;
  if (source === "number" && field === "deal") return controlsNamed(dialog, "number")[0];
  const name = source === "text" && { deal: "pasted", moves: "moves" }[field];
  return name ? controlsNamed(dialog, name)[0] : null;
}

watch(["newGame"], () => {
  showValues(dialog, state.newGame);
  for (const source of Object.keys(REQUESTS)) {
    const isOff = source !== state.newGame.source;
    update(byId(`source-${source}`), { hidden: isOff, disabled: isOff });
  }
});
watch(["dialog", "isOpening"], () => {
  const others = savedGames().filter(({ address }) => address !== state.savedAs);
  const items = others.map(({ address, title }) =>
    html("li", {}, html("a", { href: address }, title)),
  );
  fill(byId("recent-games"), items);
  update(byId("copy-table"), { disabled: !isOnTable() });
});
setUpRulesForm("dealer", "newRules", ["newGame", "draft", "usualRules"], () => {
  return { ...formRules(), isDrawKnown: isDrawKnown(), needsPass: needsPass() };
});
setUpDialog("dealer", () => showDialog(null));
showTask("dialogTask", "dealer-status", inputFor);

onSubmit("dealer", submit);
onInput(dialog, (name, value) => {
  if (name in state.newGame) changeForm({ [name]: value });
  if (name === "pasted") changeForm({ needsPass: false });
});
onClick("new-game", openDealer);
onClick("play-again", openDealer);
onClick("own-game", enterOwnGame);
onClick("copy-table", () => editTable(positionAsSeen()));
byId("editor-picker").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === event.currentTarget) submit();
});
byId("file").addEventListener("change", (event) => {
  const input = targetOf(event);
  if (input.files?.length) openFile(input.files[0]);
  input.value = ""; // Or the same file, saved again, could not be picked again.
});
