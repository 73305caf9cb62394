// What the games' tables have in common.

import { cardPicture } from "./cards.js";
import { html } from "./dom.js";

/** @import { Scene } from "./types.js" */

/** @param {string} phrase */
export function unbroken(phrase) {
  return phrase.replaceAll(" ", "\u00a0");
}

/** @param {HTMLElement[]} seats */
export function seatsView(seats) {
  return html("ul.seats", { "data-size": seats.length <= 4 ? "few" : "many" }, seats);
}

/**
 * A number of cards that lie face down.
 * @param {number} count
 * @param {string} label
 */
export function countOf(count, label) {
  return html(
    "span.count",
    { role: "img", "aria-label": `${label}: ${count}` },
    cardPicture(null),
    count,
  );
}

/**
 * @param {Scene} scene
 * @param {string} words
 */
export function promptView(scene, words) {
  return html("p.prompt", { "data-due": !!scene.turn?.is_due }, words);
}

/**
 * The last few lines, but for any that a note is showing.
 * @param {Scene} scene
 * @param {number} count
 */
export function logView(scene, count) {
  const lines = scene.log.filter((line) => !scene.notes.some((note) => note.words === line));
  const items = lines.slice(-count).map((line) => html("li", {}, line));
  return html("ol.log", {}, items);
}
