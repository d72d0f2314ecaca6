// The arrow that shows a move on the table, in card widths.

import { svg } from "../../dom.js";
import { CARD_HEIGHT } from "./layout.js";

const HEAD = 0.3;
const BEND = 0.18;
const COVERED_MIDDLE = 0.17;

/**
 * An arrow from `card` in one pile to the top of another.
 * @param {LaidPile} source @param {string} card @param {LaidPile} target @param {Mark["tone"]} tone
 */
export function arrow(source, card, target, tone) {
  const spot = source.cards.find((other) => other.card === card) ?? source;
  const from = middle(spot, spot === source.cards.at(-1) ? CARD_HEIGHT / 2 : COVERED_MIDDLE);
  const to = middle(target.cards.at(-1) ?? target, CARD_HEIGHT / 2);
  const [across, down] = [to.x - from.x, to.y - from.y];
  // A good move and a bad one often end alike, so one passes under and the other over.
  const sag = across < 0 === (tone === "good") ? BEND : -BEND;
  const bend = { x: from.x + across / 2 + down * sag, y: from.y + down / 2 - across * sag };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  /** @param {number} length */
  const back = (length, turn = 0) =>
    `${to.x - length * Math.cos(angle + turn)} ${to.y - length * Math.sin(angle + turn)}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${back(HEAD * 0.8)}`;
  const head = `M${back(0)}L${back(HEAD, 0.55)}L${back(HEAD, -0.55)}Z`;
  return svg(
    "g",
    { class: "arrow", "data-tone": tone },
    svg("path", { class: "shaft", d: shaft }),
    svg("path", { class: "head", d: head }),
  );
}

/** @param {Point} corner @param {number} depth */
const middle = ({ x, y }, depth) => ({ x: x + 0.5, y: y + depth });
