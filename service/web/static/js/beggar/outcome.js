// How a game ends, in words and figures.

import { byId, fill, html, strong } from "../dom.js";
import { state, watch } from "../state.js";
import { capital, count, duration, number } from "../words.js";

export const PLAYERS = /** @type {const} */ (["first", "second"]);
const PLAIN = /[-0]/; // in the standard pack, and in the Italian

/** @param {Simulation} game */
function drawOutcome(game) {
  fill(byId("deck-warnings"), game.warnings.map(({ detail }) => detail).join(" "));
  const [title, note] = summary(game);
  fill(byId("outcome"), title);
  fill(byId("outcome-note"), note);
  const { cards, tricks } = game.loop?.period ?? game;
  /** @param {string} term @param {number} value */
  const total = (term, value) =>
    html(
      "div",
      {},
      html("dt", {}, game.loop ? `${term} a lap` : term),
      html("dd", {}, number(value)),
    );
  fill(byId("totals"), total("cards", cards), total("tricks", tricks));
  fill(
    byId("hands"),
    game.deck.split("/").map((cards, index) => hand(PLAYERS[index], cards)),
  );
}

/** @param {Simulation} game One that was asked to stop when the train comes. */
function drawTrain(game) {
  const { first, second, pile } = game.final_sizes;
  /** @param {string} kind @param {number} size */
  const share = (kind, size) => size > 0 && html("span", { class: kind, "--share": size }, size);
  fill(
    byId("train"),
    html("p", {}, standing(game)),
    html("div", { class: "shares", "aria-hidden": true }, [
      share("first", first),
      share("pile", pile),
      share("second", second),
    ]),
  );
}

/** @param {Simulation} game */
function standing({ outcome, winner, duration_seconds: seconds, final_sizes: sizes }) {
  const { first, second, pile } = sizes;
  if (outcome === "unknown") return "The server ran out of time before the train came.";
  if (outcome === "finished") {
    return [strong(`The ${winner} player has won`), ` by then, after ${duration(seconds ?? 0)}.`];
  }
  const rest = pile ? `, with ${pile} on the table.` : ".";
  if (!winner) return [strong("Nobody is ahead"), `: each holds ${count(first, "card")}${rest}`];
  const score = `${count(Math.max(first, second), "card")} to ${Math.min(first, second)}`;
  return [strong(`The ${winner} player is ahead`), `, by ${score}${rest}`];
}

/** @param {Simulation} game */
function summary({ outcome, winner, loop, cards, seconds_per_card: pace }) {
  /** @param {number} laid */
  const time = (laid) => duration(laid * pace);
  if (outcome === "finished") {
    return [
      `The ${winner} player wins`,
      `It takes ${time(cards)}, at ${count(pace, "second")} a card.`,
    ];
  }
  if (loop) {
    const start = loop.lead_in.tricks
      ? `After ${count(loop.lead_in.tricks, "trick")}`
      : "From the start";
    return [
      "This game never ends",
      `${start} it goes round in a circle, once every ${time(loop.period.cards)}.`,
    ];
  }
  return ["No end in sight", `It was still going after ${time(cards)} of play.`];
}

/** @param {string} player @param {string} cards */
function hand(player, cards) {
  /** @param {string} rank */
  const card = (rank) =>
    PLAIN.test(rank) ? html("span", { class: "plain" }) : html("span", {}, rank);
  const label = `Top card first: ${[...cards].map((rank) => rank.replace(PLAIN, "plain")).join(" ")}`;
  return [
    html("b", { class: player }, capital(player)),
    html("div", { role: "img", "aria-label": label }, [...cards].map(card)),
  ];
}

watch(["simulation"], () => state.simulation && drawOutcome(state.simulation));
watch(["untilTrain"], () => (state.untilTrain ? drawTrain(state.untilTrain) : fill(byId("train"))));
