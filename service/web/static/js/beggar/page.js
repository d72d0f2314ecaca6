// The Beggar-My-Neighbour page, put together.

import { Activity } from "../activity.js";
import { checkFields, numberField, writeAddress } from "../address.js";
import { run } from "../api.js";
import { button, byId, fill, html, onSubmit } from "../dom.js";
import { pause } from "../waiting.js";
import { FAMOUS, shuffled } from "./decks.js";
import { showOutcome, showTrain } from "./outcome.js";
import { Plot } from "./plot.js";
import { showRarity } from "./rarity.js";

const ROUTE = "beggar/simulate";
const TYPING_SECONDS = 0.3;
// What an address means by leaving these out.
const DEFAULT_PACE = 1;
const DEFAULT_TRAIN = 2;

const form = byId("deck-form");
const { deck, split, pace } = form.elements;
const { minutes } = byId("train-form").elements;
const playing = new Activity(byId("deck-status"));
const waiting = new Activity(byId("train-status"));
const plot = new Plot();
let game = null;

export function open(fields) {
  checkFields(fields, ["deck", "pace", "train"]);
  deck.value = fields.size ? (fields.get("deck") ?? "") : shuffled();
  split.value = "cut";
  pace.value = numberField(fields, "pace", DEFAULT_PACE);
  minutes.value = numberField(fields, "train", DEFAULT_TRAIN);
  byId("beggar-result").hidden = true;
  document.title = "Beggar-My-Neighbour · dealwise";
  play(false);
}

export function leave() {
  playing.cancel();
  waiting.cancel();
}

export function addressFields() {
  if (!game) return {};
  const train = minutes.validity.valid ? minutes.valueAsNumber : null;
  return { deck: game.deck, pace: game.seconds_per_card, train };
}

function play(isNew = true) {
  const request = { deck: deck.value, seconds_per_card: pace.valueAsNumber, trace: true };
  const isTwoHands = /[/{]/.test(deck.value);
  if (split.value !== "cut" && !isTwoHands) request.split = split.value;
  waiting.cancel();
  byId("beggar-result").inert = true; // It is about another deck until the answer comes.
  const work = async (job) => {
    game = await run(ROUTE, request, job);
    Object.assign(byId("beggar-result"), { hidden: false, inert: false });
    showOutcome(game);
    showRarity(game);
    plot.show(game);
    for (const [index, choice] of [...byId("famous").children].entries()) {
      choice.ariaPressed = FAMOUS[index].deck === game.deck;
    }
    writeAddress("beggar", addressFields(), isNew);
    askAboutTrain(0);
    // On a phone the answer lies below the form.
    if (isNew) byId("outcome").parentElement.scrollIntoView({ block: "nearest" });
  };
  playing.run("Playing", work, { deck, seconds_per_card: pace });
}

function askAboutTrain(delay) {
  fill(byId("train"));
  plot.markTrain(null);
  const work = async (job) => {
    await pause(delay, job.signal);
    if (minutes.value === "") return;
    const request = {
      deck: game.deck,
      seconds_per_card: game.seconds_per_card,
      stop_after_minutes: minutes.valueAsNumber,
    };
    const stopped = await run(ROUTE, request, job);
    showTrain(stopped);
    plot.markTrain(stopped.outcome === "stopped" ? stopped.tricks : null);
    writeAddress("beggar", addressFields());
  };
  waiting.run("Playing", work, { stop_after_minutes: minutes });
}

function choose(cards) {
  deck.value = cards;
  form.requestSubmit();
}

fill(
  byId("famous"),
  FAMOUS.map(({ name, credit, deck: cards }) =>
    button(
      { onclick: () => choose(cards) },
      html("strong", {}, name),
      " ",
      html("span", {}, credit),
    ),
  ),
);
byId("shuffle").addEventListener("click", () => choose(shuffled()));
onSubmit(form, play);
for (const input of [split, pace]) input.addEventListener("change", () => form.requestSubmit());
onSubmit(byId("train-form"), () => askAboutTrain(0));
minutes.addEventListener("input", () => askAboutTrain(TYPING_SECONDS));
