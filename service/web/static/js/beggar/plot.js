// The size of both hands, trick by trick.

import { byId, fill, html, range, showValues, svg, targetOf, update } from "../dom.js";
import { state, watch } from "../state.js";
import { count, duration, number } from "../words.js";
import { PLAYERS } from "./outcome.js";

const MARGIN = { left: 26, right: 14, top: 22, bottom: 24 };
const TICK_PIXELS = 90;
const LAPS = 3;

/** @typedef {{first: number, second: number, cards: number}} Score */
/** @typedef {ReturnType<typeof scaleFor>} Scale */

const plot = byId("plot");
const slider = byId("trick");
const cursor = svg("g", { class: "cursor" });

function draw() {
  const { simulation: game, untilTrain } = state;
  if (!game || !plot.clientWidth) return;
  const { clientWidth: width, clientHeight: height } = plot;
  const points = course(game);
  const scale = scaleFor(points);
  const { last } = scale;
  const trainTrick = untilTrain?.outcome === "stopped" ? untilTrain.tricks : null;
  const isTrainLate = trainTrick !== null && trainTrick > last;
  fill(
    plot,
    svg(
      "svg",
      {
        width,
        height,
        role: "img",
        "aria-label": `The size of each hand over ${count(last, "trick")}`,
      },
      axes(scale, width),
      PLAYERS.map((player) => curve(player, points, scale)),
      game.loop && laps(game.loop, scale),
      trainTrick !== null && !isTrainLate && train(trainTrick, scale),
      cursor,
    ),
  );
  const end = game.trace_truncated ? "the last that is shown" : `the ${LAPS} laps that are shown`;
  fill(
    byId("plot-limits"),
    game.trace_truncated && `Only the first ${number(last)} tricks are shown. `,
    isTrainLate && `The train comes in trick ${number(trainTrick)}, after ${end}.`,
  );
  update(slider, { max: last });
  showValues(byId("beggar-result"), { trick: 0 });
  clearCursor();
}

/** Shows the score after the trick that `find` picks. @param {(scale: Scale) => number} find */
function pointAt(find) {
  const game = state.simulation;
  if (!game) return;
  const points = course(game);
  const scale = scaleFor(points);
  const { x, y, total } = scale;
  const trick = find(scale);
  const { first, second, cards } = points[trick];
  const time = duration(cards * game.seconds_per_card);
  const when = trick ? `After trick ${number(trick)} (${time})` : "At the start";
  const pile = total - first - second;
  const rest = pile ? `, with ${pile} on the table` : "";
  const sizes = `the first player holds ${first} and the second ${second}${rest}.`;
  fill(
    cursor,
    upright(x(trick), y(0), y(total)),
    [first, second].map((size) => svg("circle", { cx: x(trick), cy: y(size), r: 4 })),
  );
  fill(byId("plot-note"), html("b", {}, when), ` ${sizes}`);
  update(slider, { "aria-valuetext": `${when} ${sizes}` });
}

function clearCursor() {
  fill(cursor);
  fill(byId("plot-note"), "Point at a trick, or tap it, to see the score.");
}

/**
 * The hands at the start and after each trick. A cycle is repeated, so that it can be seen.
 * @param {Simulation} game
 */
function course({ deck, trace, loop, trace_truncated: isCut }) {
  const [first, second] = deck.split("/").map((hand) => hand.length);
  /** @type {Score[]} */
  const points = [{ first, second, cards: 0 }, ...(trace ?? [])];
  if (loop && !isCut) {
    const { tricks, cards } = loop.period;
    for (const _ of range((LAPS - 1) * tricks)) {
      const earlier = points[points.length - tricks];
      points.push({ ...earlier, cards: earlier.cards + cards });
    }
  }
  return points;
}

/** @param {Score[]} points */
function scaleFor(points) {
  const { clientWidth: width, clientHeight: height } = plot;
  const last = points.length - 1;
  const total = points[0].first + points[0].second;
  const across = (width - MARGIN.left - MARGIN.right) / Math.max(last, 1);
  const up = (height - MARGIN.top - MARGIN.bottom) / total;
  return {
    last,
    total,
    x: (/** @type {number} */ trick) => MARGIN.left + trick * across,
    y: (/** @type {number} */ cards) => height - MARGIN.bottom - cards * up,
    trickAt: (/** @type {number} */ x) =>
      Math.max(0, Math.min(last, Math.round((x - MARGIN.left) / across))),
  };
}

/** @param {Api["Player"]} player @param {Score[]} points @param {Scale} scale */
function curve(player, points, { x, y, last }) {
  const line = points.map((point, trick) => `${x(trick)} ${y(point[player])}`).join("L");
  return svg(
    "g",
    { class: `curve ${player}`, "--weight": x(1) - x(0) < 2 ? 1 : 2 },
    svg("path", { class: "area", d: `M${x(0)} ${y(0)}L${line}L${x(last)} ${y(0)}Z` }),
    svg("path", { d: `M${line}` }),
  );
}

/** @param {Scale} scale @param {number} width */
function axes({ x, y, last, total }, width) {
  const step = roundStep((last * TICK_PIXELS) / width);
  const ticks = range(Math.floor(last / step) + 1).map((index) => index * step);
  const sizes = [0, Math.round(total / 2), total];
  return [
    sizes.map((size) => svg("path", { class: "level", d: `M${x(0)} ${y(size)}H${x(last)}` })),
    ticks.map((trick) => text(x(trick), y(0) + 17, "middle", trick ? number(trick) : "trick 0")),
    sizes.map((size) => text(x(0) - 6, y(size) + 4, "end", size)),
  ];
}

/** @param {Api["Loop"]} loop @param {Scale} scale */
function laps({ lead_in: leadIn, period }, { x, y, last, total }) {
  const starts = range(LAPS).map((lap) => leadIn.tricks + lap * period.tricks);
  return starts
    .filter((start) => start < last)
    .map((start, lap) => {
      const [left, right] = [x(start), x(Math.min(start + period.tricks, last))];
      const name = lap ? "and again" : `cycle: ${count(period.tricks, "trick")}`;
      return svg(
        "g",
        { class: "lap" },
        svg("path", { d: `M${left} ${y(0)}V${y(total) - 4}H${right}V${y(0)}` }),
        text((left + right) / 2, y(total) - 9, "middle", name),
      );
    });
}

/** @param {number} trick @param {Scale} scale */
function train(trick, { x, y, last, total }) {
  const [offset, anchor] = trick > last / 2 ? [-6, "end"] : [6, "start"];
  const label = text(x(trick) + offset, y(total / 2) - 6, anchor, "train");
  return svg("g", { class: "train" }, upright(x(trick), y(0), y(total)), label);
}

/** The least of 1, 2, 5, 10, 20 and so on that is at least `least`. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** @param {number} x @param {number} foot @param {number} top */
const upright = (x, foot, top) => svg("path", { d: `M${x} ${foot}V${top}` });

/** @param {number} x @param {number} y @param {string} anchor @param {Child} words */
const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);

/** @param {PointerEvent} event */
const followPointer = ({ offsetX }) => pointAt(({ trickAt }) => trickAt(offsetX));
/** @param {Event} event */
const followSlider = (event) => pointAt(() => targetOf(event).valueAsNumber);

watch(["simulation", "untilTrain"], draw);
new ResizeObserver(draw).observe(plot);
update(plot, { onpointermove: followPointer, onpointerdown: followPointer });
// A finger leaves as soon as it is lifted, which is when the figures can first be read.
plot.addEventListener(
  "pointerleave",
  ({ pointerType }) => pointerType === "touch" || clearCursor(),
);
update(slider, { oninput: followSlider, onfocus: followSlider, onblur: clearCursor });
