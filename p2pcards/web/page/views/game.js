// Lays out any game: the players, the middle of the table, the news, and your own place.
//
// A phone lists the players, and a wide screen seats them round the table. Both are this one tree.

import { html } from "./dom.js";
import { everyCardView } from "./every_card.js";
import { endingView, shoutView } from "./moment.js";
import { notesView } from "./notes.js";

/** @import { Child } from "./dom.js" */
/** @import { Game, Scene } from "../types.js" */

/**
 * What a game draws for itself.
 * @typedef {object} GameParts
 * @property {HTMLElement[]} seats Clockwise, from your left.
 * @property {Child[]} middle
 * @property {string} [stage] A wide table is fitted afresh when it changes.
 * @property {string} prompt
 * @property {string[]} news The latest last.
 * @property {Child[]} own Your cards.
 * @property {Child[]} buttons Your moves. They are always in sight.
 */

/**
 * @param {Scene} scene
 * @param {Game<unknown>} game
 * @param {GameParts} parts
 */
export function gameView(scene, game, { seats, middle, stage, prompt, news, own, buttons }) {
  const isWatching = !!scene.sidebar;
  const asking = html("p.prompt", { "data-due": game.is_due }, prompt);
  const { moment } = game;
  const told = [
    isWatching && html("div.whose-turn.scroll", {}, asking),
    logView(scene, news),
    shoutView(moment),
  ];
  const centre =
    moment?.kind === "ending"
      ? [shoutView(moment), endingView(moment, scene.labels)]
      : [...middle, html("div.news", {}, told)];
  const felt = html(
    "div.felt.scroll",
    {
      "data-key": `${seats.length} ${stage ?? ""}`,
      "data-size": sizeOf(seats.length),
      "data-moment": moment?.kind,
      "data-shrinks": true,
    },
    html("div.seats.scroll", { role: "list", "data-follows": game.seq }, sides(seats, isWatching)),
    html("div.middle", {}, centre),
  );
  if (isWatching) return [felt, notesView(scene)];
  const cards = game.every_card.length ? everyCardView(game.every_card, scene.labels) : own;
  const yours = html(
    "div.yours.scroll",
    { "data-follows": game.is_due, "data-every-card": cards !== own },
    asking,
    cards,
  );
  const moves = html("div.pair.moves", {}, buttons);
  return [felt, html("footer.actions", { "data-seat": game.seat }, notesView(scene), yours, moves)];
}

/** @param {number} seats */
function sizeOf(seats) {
  if (seats === 0) return "none";
  return seats <= 3 ? "few" : seats <= 6 ? "some" : "many";
}

/**
 * Share the seats among the table's sides. The near side is yours, unless you only watch.
 * @param {HTMLElement[]} seats
 * @param {boolean} isWatching
 */
function sides(seats, isWatching) {
  const count = seats.length;
  const [fewest, perEnd] = isWatching ? [2, 6] : [3, 4];
  const end = count < fewest ? 0 : Math.max(1, Math.floor((count + 1) / perEnd));
  const near = isWatching ? Math.floor((count - 2 * end) / 2) : 0;
  const sizes = { left: end, far: count - 2 * end - near, right: end, near };
  const unseated = [...seats];
  return Object.entries(sizes).map(([side, size]) =>
    html(`div.side.${side}`, {}, unseated.splice(0, size)),
  );
}

/**
 * @param {Scene} scene
 * @param {string[]} lines Any that a note is showing is left out.
 */
function logView(scene, lines) {
  const unsaid = lines.filter((line) => !scene.notes.some((note) => note.words === line));
  const items = unsaid.map((line) => html("li", {}, line));
  return html("ol.log.scroll", { "data-follows": unsaid.join() }, items);
}

/**
 * @param {{player: number, name: string, due: boolean, isOut: boolean}} who
 * @param {...(Child | Child[])} content
 */
export function seatView({ player, name, due, isOut }, ...content) {
  const attributes = { "aria-current": due, "data-seat": player, "data-out": isOut };
  return html("div.seat", { role: "listitem", ...attributes }, nameView(name), ...content);
}

const LONG_NAME = 12;

/**
 * Show a name whole, since two may differ only at the end. A long one is set smaller, and wraps.
 * @param {string} name
 */
export function nameView(name) {
  const width = name.length + (name.match(/[\u2e80-\ud7af]/g)?.length ?? 0);
  return html("span.name", { "data-long": width > LONG_NAME }, html("span", {}, name));
}

/**
 * Show how many cards somebody holds.
 * @param {number} count
 * @param {string} label
 */
export function countOf(count, label) {
  const attributes = { role: "img", "aria-label": `${label}: ${count}` };
  return html("span.count", attributes, html("i.backs"), count);
}

/** @param {Game<unknown>} game */
export function linesOf(game) {
  return game.log.map(([, line]) => line);
}
