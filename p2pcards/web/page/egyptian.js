// Egyptian World's table. The pile is one large target, and nothing moves its three cards.

import { actionButton, findAction } from "./buttons.js";
import { cardChip, cardPicture } from "./cards.js";
import { html } from "./dom.js";
import { countOf, logView, promptView, seatsView, unbroken } from "./parts.js";

/** @import { Game, Labels, Race, Scene } from "./types.js" */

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

const LOG_LINES = 2;

/**
 * @param {Scene} scene
 * @param {Game<EgyptianTable>} game
 */
export function egyptianView(scene, game) {
  const { table } = game;
  const { labels } = scene;
  const tap = findAction(scene, "tap");
  const shown = table.top.flatMap((card) => (card ? [labels.cards[card]] : []));
  const patterns = table.patterns.map((one) => unbroken(`${one.name} ${one.example}`));
  const content = [
    html(
      "span.cards",
      { id: "pile" },
      table.taken ? taken(table.taken, game.race) : table.top.map(slot),
    ),
    html("span.facts", {}, facts(table, labels)),
    html(
      "span.call",
      { "data-due": !!game.practice_call },
      game.practice_call ?? `${tap ? labels.text.tap_here : ""} ${patterns.join(" · ")}`,
    ),
  ];
  const target = { "data-instant": true, "aria-label": [tap?.label, ...shown].join(", ") };
  const flip = { "data-instant": true, "aria-disabled": !game.is_due };
  return [
    html(
      "div.felt.egyptian",
      {},
      seatsView(table.stacks.map((stack, player) => seat(stack, player, labels))),
      actionButton(tap, "button.target", target, content) ?? html("div.target", {}, content),
      logView(scene, game, LOG_LINES),
    ),
    html(
      "footer.actions",
      {},
      promptView(game, table.prompt),
      html("div.pair.flip", {}, actionButton(findAction(scene, "move"), "button.primary", flip)),
    ),
  ];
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
  const taps = pile.was_raced && race ? race.taps.slice(0, 4) : [];
  const times = taps.map((tap) =>
    html("span.time", {}, html("bdi.name", {}, tap.name), html("b", {}, tap.time)),
  );
  return html("span.taken", {}, html("strong", {}, pile.told), times);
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
  return html(
    "li.seat",
    { "aria-current": stack.due, "data-seat": player },
    html("bdi.name", {}, stack.name),
    stack.place ? html("span.state", {}, stack.place) : countOf(stack.count, labels.text.in_hand),
    stack.state && html("span.badge", {}, stack.state),
  );
}
