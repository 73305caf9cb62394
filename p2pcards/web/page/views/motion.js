// Shows where cards went. Copies do the travelling, so a card that can be raced on is never late.

import { cardPicture } from "./cards.js";
import { byId, html } from "./dom.js";

/** @import { Moment, Motion } from "../types.js" */

const FLIGHT_MS = 320;
const GAP_MS = 50;
const MOST_CARDS = 8;
const SPARKS = 28;
const SPARK_MS = 1100;
/** The podium fills from third place up. */
const WINNER_AFTER_MS = 1500;
const CONFETTI = [0, 45, 130, 200, 300];
/** @type {Record<string, number[] | undefined>} */
const SPARK_HUES = {
  burned: [10, 25, 45],
  jump: [190, 210],
  comeback: CONFETTI,
  ending: CONFETTI,
  finale: CONFETTI,
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Call it once the page shows what came of the move.
 * @param {Motion} motion
 */
export function showMotion({ player, cards, pile, count, is_raced }) {
  const heap = document.getElementById("pile");
  const seat = document.querySelector(`[data-seat="${player}"]`);
  if (stillness.matches || !heap || !seat) return;
  const width = heap.clientHeight / 1.4;
  const onPile = centreOf(heap.querySelector(":scope > :last-child") ?? heap);
  const atSeat = `${centreOf(seat)} scale(0.4)`;
  if (pile === "taken") {
    for (let n = 0; n < Math.min(count, MOST_CARDS); n++) {
      fly(null, width, n, { transform: [`${onPile} rotate(${7 * n - 20}deg)`, atSeat] });
    }
  } else if (pile === "burned") {
    for (const [n, card] of cards.slice(0, MOST_CARDS).entries()) {
      const flaring = `${onPile} scale(1.7) rotate(${20 * n - 20}deg)`;
      const path = { transform: [atSeat, onPile, onPile, flaring], opacity: [1, 1, 1, 0] };
      fly(card, width, n, path).classList.add("burning");
    }
  } else {
    const laid = is_raced ? [] : [...heap.querySelectorAll(".card")].slice(-cards.length);
    for (const [n, card] of cards.slice(-MOST_CARDS).entries()) {
      const place = laid[n - cards.length + laid.length];
      fly(card, width, n, { transform: [atSeat, place ? centreOf(place) : onPile] });
      place?.animate({ opacity: [0, 0] }, FLIGHT_MS + GAP_MS * n);
    }
  }
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `translate(${x + width / 2}px, ${y + height / 2}px) translate(-50%, -50%)`;
}

/**
 * @param {string | null} card
 * @param {number} width In pixels.
 * @param {number} place In the line of those that fly together.
 * @param {{transform: string[], opacity?: number[]}} path
 */
function fly(card, width, place, path) {
  const copy = cardPicture(card);
  copy.style.width = `${width}px`;
  byId("flights").append(copy);
  const duration = FLIGHT_MS * (path.transform.length - 1);
  const timing = { duration, delay: GAP_MS * place, easing: "ease-out" };
  copy.animate({ opacity: [1, 1], ...path }, timing).onfinish = () => copy.remove();
  return copy;
}

/**
 * Throw sparks from the pile, or confetti over an ending.
 * @param {Moment["kind"] | "finale"} kind
 */
export function showSparks(kind) {
  const from = document.querySelector("#pile, .ending, .podium");
  const hues = SPARK_HUES[kind];
  if (stillness.matches || !from || !hues) return;
  const [start, reach] = [centreOf(from), Math.max(innerWidth, innerHeight) / 3];
  for (let n = 0; n < SPARKS; n++) {
    const spark = byId("flights").appendChild(html("i.spark"));
    spark.style.background = `hsl(${hues[n % hues.length]} 100% 60%)`;
    const [turn, distance] = [n / SPARKS, reach * (0.4 + 0.6 * Math.random())];
    const transform = [0, distance].map(
      (out) => `${start} rotate(${turn}turn) translate(${out}px)`,
    );
    const timing = {
      duration: SPARK_MS,
      delay: kind === "finale" ? WINNER_AFTER_MS : 0,
      easing: "cubic-bezier(0.1, 0.7, 0.3, 1)",
    };
    spark.animate({ transform, opacity: [1, 1, 0] }, timing).onfinish = () => spark.remove();
  }
}
