// Playing cards, drawn once as SVG symbols and then only referred to.

import { html, svg } from "./dom.js";

/** @import { Labels } from "../types.js" */

/** @type {Record<string, string>} */
const SUITS = {
  S: "M0-10C3-5 9.5-2.5 9.5 2.2A4.6 4.6 0 0 1 1.2 5Q1.7 8 3.7 10h-7.4Q-1.7 8-1.2 5A4.6 4.6 0 0 1-9.5 2.2C-9.5-2.5-3-5 0-10z",
  H: "M0 10C-3 5-9.5 1-9.5-4.3A4.8 4.8 0 0 1 0-5.3 4.8 4.8 0 0 1 9.5-4.3C9.5 1 3 5 0 10z",
  D: "M0-10.5Q3.5-4.5 8.2 0 3.5 4.5 0 10.5-3.5 4.5-8.2 0-3.5-4.5 0-10.5z",
  C: "M-3.2-2.3A4.6 4.6 0 1 1 3.2-2.3 4.6 4.6 0 1 1 1.1 4Q1.5 8 3.7 10h-7.4Q-1.5 8-1.1 4A4.6 4.6 0 1 1-3.2-2.3z",
};

/** Each row of pips: how far down it is, from -1 to 1, and how many it has. */
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [
    [-1, 1],
    [1, 1],
  ],
  3: [
    [-1, 1],
    [0, 1],
    [1, 1],
  ],
  4: [
    [-1, 2],
    [1, 2],
  ],
  5: [
    [-1, 2],
    [0, 1],
    [1, 2],
  ],
  6: [
    [-1, 2],
    [0, 2],
    [1, 2],
  ],
  7: [
    [-1, 2],
    [-0.5, 1],
    [0, 2],
    [1, 2],
  ],
  8: [
    [-1, 2],
    [-0.5, 1],
    [0, 2],
    [0.5, 1],
    [1, 2],
  ],
  9: [
    [-1, 2],
    [-0.36, 2],
    [0, 1],
    [0.36, 2],
    [1, 2],
  ],
  T: [
    [-1, 2],
    [-0.68, 1],
    [-0.33, 2],
    [0.33, 2],
    [0.68, 1],
    [1, 2],
  ],
};

/** @type {Record<string, string>} */
const HEADWEAR = {
  K: "M40 40l-2-15 7 7 5-10 5 10 7-7-2 15z",
  Q: "M41 40l-1-10 5 4 5-8 5 8 5-4-1 10z",
  J: "M39 41q0-12 13-11l11-5-4 8 3 8z",
};
const TURNED = "rotate(180 50 70)";

/** @param {string} card */
function rankOf(card) {
  return card[0] === "T" ? "10" : card[0];
}

/** @param {string} card */
function colourOf(card) {
  return "HD".includes(card[1]) ? "#c4122f" : "#16181d";
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(suit, x, y, scale) {
  const turn = y > 71 ? 180 : 0;
  return svg("path", {
    d: SUITS[suit],
    transform: `translate(${x} ${y}) scale(${scale}) rotate(${turn})`,
  });
}

/** @param {string} rank */
function halfFigure(rank) {
  return svg(
    "g",
    {},
    svg("path", { d: "M31 70q1-13 13-15h12q12 2 13 15z" }),
    svg("path", { d: "M44 55l6 15 6-15z", fill: "#e0a820" }),
    svg("path", { d: `M40 39h20l${rank === "Q" ? "4 19h-28" : "2 12h-24"}z`, fill: "#27508f" }),
    svg("ellipse", { cx: 50, cy: 46, rx: 7.5, ry: 9, fill: "#f8dfc0" }),
    rank === "K" && svg("path", { d: "M43 50q7 3 14 0-2 11-7 12-5-1-7-12z", fill: "#d9dde4" }),
    svg("path", { d: "M46 44h2v2h-2zM52 44h2v2h-2zM48 50h4v1h-4z", fill: "#16181d" }),
    svg("path", { d: HEADWEAR[rank], fill: rank === "J" ? null : "#e0a820" }),
  );
}

/** @param {string} card */
function middle([rank, suit]) {
  if (rank === "A") return [pip(suit, 50, 70, 2.3)];
  if (rank in HEADWEAR) {
    const frame = {
      x: 30,
      y: 19,
      width: 40,
      height: 102,
      rx: 3,
      fill: "#fdf3d7",
      stroke: "#27508f",
    };
    return [
      svg("rect", frame),
      halfFigure(rank),
      svg("g", { transform: TURNED }, halfFigure(rank)),
    ];
  }
  return PIPS[rank].flatMap(([down, count]) =>
    (count === 1 ? [50] : [39, 61]).map((x) => pip(suit, x, 70 + 40 * down, 0.9)),
  );
}

/** @param {string} card */
function face(card) {
  const squeezed = card[0] === "T" ? { textLength: 26, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = () => [
    svg("text", { x: 16, y: 29, ...squeezed }, rankOf(card)),
    pip(card[1], 16, 45, 1.05),
  ];
  return svg(
    "g",
    {
      id: `card-${card}`,
      fill: colourOf(card),
      "font-size": 29,
      "font-weight": 700,
      "text-anchor": "middle",
    },
    blank(),
    index(),
    svg("g", { transform: TURNED }, index()),
    middle(card),
  );
}

function blank() {
  return svg("rect", {
    x: 0.5,
    y: 0.5,
    width: 99,
    height: 139,
    rx: 8,
    fill: "#fffefa",
    stroke: "#8b8f96",
  });
}

function back() {
  const lattice = [];
  for (let y = 22; y < 130; y += 16) {
    for (let x = 20; x < 90; x += 15) lattice.push(`M${x} ${y - 7}l6 7-6 7-6-7z`);
  }
  return svg(
    "g",
    { id: "card-back" },
    blank(),
    svg("rect", { x: 7, y: 7, width: 86, height: 126, rx: 4, fill: "#27508f" }),
    svg("path", { d: lattice.join(""), fill: "#6f97d6" }),
  );
}

/** Call it once, before any card is shown. */
export function defineCards() {
  const ranks = ["A", ...Object.keys(PIPS), ...Object.keys(HEADWEAR)];
  const faces = ranks.flatMap((rank) => Object.keys(SUITS).map((suit) => face(rank + suit)));
  document.body.append(
    svg("svg.unseen", { "aria-hidden": "true" }, svg("defs", {}, faces, back())),
  );
}

/**
 * @param {string | null} card Null for one that lies face down.
 * @param {string} [label] Without one, a screen reader passes over it.
 */
export function cardPicture(card, label) {
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const picture = svg("use", { href: `#card-${card ?? "back"}` });
  return svg("svg.card", { viewBox: "0 0 100 140", "data-card": card, ...spoken }, picture);
}

/**
 * A card as small as a word.
 * @param {string} card
 * @param {Labels} labels
 */
export function cardChip(card, labels) {
  const suit = svg("svg", { viewBox: "-11 -11 22 22" }, svg("path", { d: SUITS[card[1]] }));
  const attributes = { role: "img", "aria-label": labels.cards[card], "data-suit": card[1] };
  return html("span.chip", attributes, rankOf(card), suit);
}

/**
 * Sum cards up as one chip for each rank, with how many there are of it.
 * @param {string[]} cards
 * @param {Labels} labels
 */
export function rankChips(cards, labels) {
  return [...new Set(cards.map(rankOf))].map((rank) => {
    const alike = cards.filter((card) => rankOf(card) === rank);
    if (alike.length === 1) return cardChip(alike[0], labels);
    const spoken = alike.map((card) => labels.cards[card]).join(", ");
    const times = html("small", {}, `×${alike.length}`);
    return html("span.chip", { role: "img", "aria-label": spoken }, rank, times);
  });
}
