// What the games' tables have in common.

import { cardPicture } from "./cards.js";
import { html } from "./dom.js";

/** @import { Game, Scene } from "./types.js" */

/** @param {string} phrase */
export function unbroken(phrase) {
  return phrase.replaceAll(" ", "\u00a0");
}

/** @param {HTMLElement[]} seats */
export function seatsView(seats) {
  return html("ul.seats", { "data-size": seats.length <= 4 ? "few" : "many" }, seats);
}

/**
 * Show a number of cards that lie face down.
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
 * @param {Game<unknown>} game
 * @param {string} words
 */
export function promptView(game, words) {
  return html("p.prompt", { "data-due": game.is_due }, words);
}

/**
 * Show the last few lines, but for any that a note is showing.
 * @param {Scene} scene
 * @param {Game<unknown>} game
 * @param {number} count
 */
export function logView(scene, game, count) {
  const lines = game.log
    .map(([, line]) => line)
    .filter((line) => !scene.notes.some((note) => note.words === line));
  const items = lines.slice(-count).map((line) => html("li", {}, line));
  return html("ol.log", {}, items);
}
