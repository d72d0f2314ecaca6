// Where a game's length falls among those of all shuffles.

import { byId, fill, html, strong } from "../dom.js";
import { explain } from "../errors.js";
import { runJob } from "../server/api.js";
import { set, state, watch } from "../state.js";
import { number } from "../words.js";

const RARE_ONE_IN = 200;
// A figure from a survey is good for two digits at most.
const ROUGH = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});
const SURVEY = { games: 100_000, seed: 0 };
const LAST_BAR_CARDS = 1000;

/** The packs whose surveys are on their way. */
const surveying = new Set();

/** @param {Simulation} game */
function describe({ outcome, percentile, one_in: oneIn, record }) {
  if (percentile === null) return "Only one whole pack in equal halves can be compared.";
  if (outcome === "endless") return [strong("Longer than every game that ends"), "."];
  const share =
    oneIn === null
      ? "Fewer than one game in a billion"
      : `About one game in ${ROUGH.format(oneIn)}`;
  const rarity =
    oneIn !== null && oneIn < RARE_ONE_IN
      ? [strong(`Longer than ${Math.floor(percentile)}%`), " of games. "]
      : [strong(share), " lasts this long. "];
  if (!record) return rarity;
  if (record.beaten) return [rarity, `It beats the record of ${number(record.cards)} cards!`];
  if (record.share === 1) return [rarity, "No longer game is known to end."];
  return [rarity, `The record is ${number(record.cards)} cards.`];
}

/**
 * A seeded survey always comes out the same, so a browser asks for it once.
 * @param {Api["Pack"]} pack
 */
async function fetchLengths(pack) {
  if (surveying.has(pack)) return;
  surveying.add(pack);
  try {
    const { distribution } = await runJob("beggar/survey", { ...SURVEY, pack });
    set({ lengths: { ...state.lengths, [pack]: distribution } });
  } catch (error) {
    explain(error); // The words say it all, so the chart is left out until the next game.
  }
  surveying.delete(pack);
}

/** @param {Api["Bin"][]} bins @param {Simulation} game */
function histogram(bins, { outcome, cards }) {
  const bars = bins.filter((bin) => bin.min_cards < LAST_BAR_CARDS);
  const longer = bins.slice(bars.length).reduce((sum, bin) => sum + bin.games, 0);
  bars.push({ games: longer, min_cards: LAST_BAR_CARDS, max_cards: Infinity });
  const here = bars.find((bar) => bar.max_cards >= (outcome === "endless" ? Infinity : cards));
  const most = Math.max(...bars.map((bar) => bar.games));
  /** @param {Api["Bin"]} bar */
  const draw = (bar) =>
    html("span", { class: bar === here ? "here" : null, "--height": bar.games / most });
  const marks = ["0 cards", number(LAST_BAR_CARDS / 2), `${number(LAST_BAR_CARDS)}+`];
  return [
    html("div", { class: "bars", role: "img", "aria-label": "Shuffles by length" }, bars.map(draw)),
    html(
      "p",
      { class: "aside", "aria-hidden": true },
      marks.map((mark) => html("span", {}, mark)),
    ),
  ];
}

watch(["simulation", "lengths"], () => {
  const game = state.simulation;
  if (!game) return;
  const bins = game.percentile !== null && state.lengths[game.pack];
  fill(byId("rarity"), describe(game));
  fill(byId("lengths"), bins && histogram(bins, game));
  if (game.percentile !== null && !bins) fetchLengths(game.pack);
});
