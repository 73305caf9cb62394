// Egyptian World's table. The pile is one large target, and nothing moves its three cards.

import { actionButton, findAction } from "../views/buttons.js";
import { cardChip, cardPicture } from "../views/cards.js";
import { html } from "../views/dom.js";
import { countOf, nameView, seatView } from "../views/game.js";

/** @import { Game, Labels, Race, Scene } from "../types.js" */
/** @import { GameParts } from "../views/game.js" */

/** @typedef {{name: string, due: boolean, count: number, place: string | null, state: string | null}} Stack */
/**
 * @typedef {object} EgyptianTable
 * @property {Stack[]} stacks
 * @property {(string | null)[]} top
 * @property {boolean} shows_first
 * @property {string | null} first
 * @property {{name: string, example: string}[]} patterns
 * @property {number} pile
 * @property {number} buried
 * @property {{told: string, was_raced: boolean} | null} taken
 * @property {string} prompt
 */

const LOG_LINES = 3;
const TAPS_SHOWN = 4;

/**
 * @param {Scene} scene
 * @param {Game<EgyptianTable>} game
 * @returns {GameParts}
 */
export function egyptianParts(scene, game) {
  const { table } = game;
  const seats = table.stacks.map((stack, player) => seat(stack, player, scene.labels));
  const first = scene.sidebar ? 0 : (game.seat ?? -1) + 1;
  const patterns = table.patterns.map((one) =>
    html("li", {}, `${one.name} `, html("b", {}, one.example)),
  );
  const flip = { "aria-disabled": !game.is_due };
  return {
    seats: [...seats.slice(first), ...seats.slice(0, first)],
    middle: [target(scene, game), html("ul.patterns", {}, patterns)],
    prompt: table.prompt,
    news: news(game),
    own: [],
    buttons: [actionButton(findAction(scene, "move"), "button.primary", flip)],
  };
}

/**
 * List the last few lines, but for an old race's times and what the empty pile says already.
 * @param {Game<EgyptianTable>} game
 */
function news({ log, race, table: { taken } }) {
  const verdict = !taken && race?.verdict;
  const fresh = log.filter(([kind, line]) =>
    kind === "verdict" ? line === verdict : line !== taken?.told,
  );
  return fresh.slice(-LOG_LINES).map(([, line]) => line);
}

/**
 * @param {Scene} scene
 * @param {Game<EgyptianTable>} game
 */
function target(scene, { table, race, practice_call }) {
  const { labels } = scene;
  const tap = findAction(scene, "tap");
  const pile = table.taken ? taken(table.taken, race) : table.top.map(slot);
  const call = practice_call && html("span.call", { "data-due": true }, practice_call);
  const content = [
    html("span.cards", { id: "pile" }, pile),
    html("span.facts", {}, call || [...facts(table, labels), tap && labels.text.tap_here]),
  ];
  const shown = table.top.flatMap((card) => (card ? [labels.cards[card]] : []));
  const state = { "data-taken": !!table.taken };
  const button = { ...state, "aria-label": [tap?.label, ...shown].join(", ") };
  return actionButton(tap, "button.target", button, content) ?? html("div.target", state, content);
}

/** @param {string | null} card */
function slot(card) {
  return html("span.slot", {}, card && cardPicture(card));
}

/**
 * @param {NonNullable<EgyptianTable["taken"]>} pile
 * @param {Race | null} race
 */
function taken(pile, race) {
  const taps = pile.was_raced && race ? race.taps : [];
  const times = taps
    .slice(0, TAPS_SHOWN)
    .map((tap) => html("span.time", {}, nameView(tap.name), html("b", {}, tap.time)));
  const attributes = { "data-shrinks": true, "data-key": pile.told };
  return html("span.taken", attributes, html("strong", {}, pile.told), times);
}

/**
 * @param {EgyptianTable} table
 * @param {Labels} labels
 */
function facts(table, labels) {
  const { text } = labels;
  return [
    html("span", {}, `${text.pile} `, html("b", {}, table.pile)),
    table.buried > 0 && html("span", {}, `${text.buried} `, html("b", {}, table.buried)),
    table.first && html("span", {}, `${text.first_card} `, cardChip(table.first, labels)),
  ];
}

/**
 * @param {Stack} stack
 * @param {number} player
 * @param {Labels} labels
 */
function seat(stack, player, labels) {
  const hasCount = !stack.place && (stack.count > 0 || !stack.state);
  return seatView(
    { ...stack, player, isOut: !!stack.place },
    html(
      "span.holding",
      {},
      hasCount && countOf(stack.count, labels.text.in_hand),
      stack.place && html("b.finish", {}, stack.place),
      stack.state && html("b.state", {}, stack.state),
    ),
  );
}
