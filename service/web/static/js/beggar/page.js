// The Beggar-My-Neighbour page. Its address follows the form as it is typed.

import "./outcome.js";
import "./plot.js";
import "./rarity.js";
import {
  addressOf,
  checkFields,
  choiceField,
  flagField,
  numberField,
  writeAddress,
} from "../address.js";
import {
  button,
  byId,
  controlsNamed,
  fill,
  html,
  onClick,
  onInput,
  onSubmit,
  showValues,
  update,
} from "../dom.js";
import { readText } from "../files.js";
import { runJob } from "../server/api.js";
import { set, state, watch } from "../state.js";
import { cancelTask, focusError, runTask, showTask } from "../tasks.js";
import { pause } from "../waiting.js";
import { FAMOUS, PACKS, packOf, shuffled } from "./decks.js";

const TYPING_SECONDS = 0.3;
// What an address means by leaving these out.
const DEFAULT_PACE = 1;
const DEFAULT_TRAIN = 2;

const page = byId("beggar");
/** @param {string} name */
const input = (name) => controlsNamed(page, name)[0];

/** @param {URLSearchParams} fields */
export async function open(fields) {
  checkFields(fields, ["deck", "pack", "split", "as_written", "pace", "train"]);
  const pack = choiceField(fields, "pack", ["standard", "italian"]);
  const split = choiceField(fields, "split", ["cut", "alternate"]);
  const isAsWritten = flagField(fields, "as_written");
  const pace = String(numberField(fields, "pace") ?? DEFAULT_PACE);
  const train = String(numberField(fields, "train") ?? DEFAULT_TRAIN);
  const deck = fields.size ? (fields.get("deck") ?? "") : shuffled(pack);
  // On coming back to the same hands, they stay as the player wrote them.
  const isSame = deck === state.simulation?.deck && pack === state.simulation.pack;
  const cards = isSame ? state.deckForm : { deck, pack, split, isAsWritten };
  set({ deckForm: { ...cards, pace, train }, simulation: null, isOpening: false });
  document.title = "Beggar-My-Neighbour · dealwise";
  await play();
  if (fields.size && isAsWritten) showAnswer();
}

export function leave() {
  cancelTask("deckTask");
  cancelTask("trainTask");
}

/** @param {File} file */
export function openFile(file) {
  runTask("deckTask", "Reading", async ({ signal }) => {
    const deck = await readText(file);
    signal.throwIfAborted();
    choose({ deck });
  });
}

/** Once a deck has been read, its two hands stand for it. */
function currentAddress() {
  const { deckForm: form, simulation } = state;
  /** @param {string} text */
  const numberIn = (text) => (text !== "" && Number(text) >= 0 ? Number(text) : null);
  return addressOf("beggar", {
    deck: simulation?.deck ?? form.deck,
    pack: form.pack === "standard" ? null : form.pack,
    split: simulation || form.split === "cut" ? null : form.split,
    as_written: simulation || form.isAsWritten ? null : 0,
    pace: numberIn(form.pace),
    train: numberIn(form.train),
  });
}

/**
 * Drops the answer to the old form, to which the Back button returns.
 * @param {Partial<DeckForm>} changes
 */
function changeForm(changes) {
  const hadAnswer = state.simulation !== null;
  leave();
  set({ deckForm: { ...state.deckForm, ...changes }, simulation: null });
  writeAddress(currentAddress(), hadAnswer);
}

/**
 * Whether a text may be two hands: it has a divider, or is two lines or two words.
 * @param {string} deck
 */
const mayBeTwoHands = (deck) =>
  /[/{]/.test(deck) || [/\n\s*/, /\s+/].some((gap) => deck.trim().split(gap).length === 2);

/**
 * A choice of "dealt in turn" that was made for another text is not applied to two hands.
 * @param {string} deck
 */
const newDeck = (deck) => ({
  deck,
  isAsWritten: false,
  split: mayBeTwoHands(deck) ? "cut" : state.deckForm.split,
});

/**
 * A whole deck of the old pack means nothing with the new one, so it is shuffled anew.
 * @param {Api["Pack"]} pack
 */
function newPack(pack) {
  const { deck } = state.deckForm;
  return { pack, deck: (packOf(deck) ?? pack) === pack ? deck : shuffled(pack) };
}

/** @param {{deck: string, pack?: Api["Pack"]}} choice */
function choose({ deck, pack = state.deckForm.pack }) {
  changeForm({ ...newDeck(deck), pack });
  submit();
}

async function submit() {
  await play();
  if (state.deckTask?.failure) focusError("deck-form");
  else showAnswer();
}

/** On a phone the answer lies below the form. */
const showAnswer = () => state.simulation && byId("summary").scrollIntoView({ block: "nearest" });

/** With no pack given, a whole Italian pack is known by its digits. */
const chosenPack = () => (state.deckForm.pack === "standard" ? null : state.deckForm.pack);

function play() {
  const { deck, split, pace, isAsWritten } = state.deckForm;
  const request = {
    deck,
    pack: chosenPack(),
    split: split === "cut" || /[/{]/.test(deck) ? null : split,
    as_written: isAsWritten,
    seconds_per_card: Number(pace),
    trace: true,
  };
  return runTask("deckTask", "Playing", async (job) => {
    const simulation = await runJob("beggar/simulate", request, job);
    set({ simulation, deckForm: { ...state.deckForm, pack: simulation.pack } });
    playUntilTrain(0);
  });
}

/** @param {number} delay In seconds. */
function playUntilTrain(delay) {
  const { simulation, deckForm } = state;
  set({ untilTrain: null });
  writeAddress(currentAddress());
  if (!simulation || deckForm.train === "") return cancelTask("trainTask");
  const request = {
    deck: simulation.deck,
    pack: chosenPack(),
    as_written: true,
    seconds_per_card: simulation.seconds_per_card,
    stop_after_minutes: Number(deckForm.train),
  };
  runTask("trainTask", "Playing", async (job) => {
    await pause(delay, job.signal);
    set({ untilTrain: await runJob("beggar/simulate", request, job) });
  });
}

const famousButtons = FAMOUS.map(({ name, credit, deck, pack }) =>
  button(
    { onclick: () => choose({ deck, pack }) },
    html("strong", {}, name),
    " ",
    html("span", {}, credit),
  ),
);
fill(byId("famous"), famousButtons);

watch(["deckForm"], () => {
  showValues(page, state.deckForm);
  fill(byId("deck-help"), PACKS[state.deckForm.pack].help);
});
watch(["simulation", "deckTask", "isOpening"], () => {
  const { simulation, deckTask, isOpening } = state;
  // The last answer fades while the form is edited, and goes if the new deck is refused.
  const result = update(byId("beggar-result"), { inert: !simulation });
  if (simulation || deckTask?.failure || isOpening)
    update(result, { hidden: !simulation || isOpening });
  update(byId("as-written"), { hidden: deckTask?.failure?.code !== "nearly_a_pack" });
  for (const [index, { deck }] of FAMOUS.entries()) {
    update(famousButtons[index], { "aria-pressed": deck === simulation?.deck });
  }
});
showTask("deckTask", "deck-status", (field) => {
  const name = { deck: "deck", split: "split", seconds_per_card: "pace" }[field];
  return name ? input(name) : null;
});
showTask("trainTask", "train-status", (field) =>
  field === "stop_after_minutes" ? input("train") : null,
);

onInput(byId("deck-form"), (name, value) => {
  if (name === "deck") return changeForm(newDeck(String(value)));
  changeForm(name === "pack" ? newPack(/** @type {Api["Pack"]} */ (value)) : { [name]: value });
  if (input("deck").validity.valid && input("pace").validity.valid) play();
});
onInput(byId("train-form"), (_, train) => {
  set({ deckForm: { ...state.deckForm, train: String(train) } });
  playUntilTrain(TYPING_SECONDS);
});
onSubmit("deck-form", submit);
onSubmit("train-form", () => playUntilTrain(0));
onClick("shuffle", () => choose({ deck: shuffled(state.deckForm.pack) }));
onClick("as-written", () => {
  changeForm({ isAsWritten: true });
  submit();
});
