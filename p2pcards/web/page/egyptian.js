// Egyptian World's table. The pile is one large target, and nothing moves its three cards.

import { actionButton, findAction } from "./buttons.js";
import { cardChip, cardPicture } from "./cards.js";
import { html } from "./dom.js";
import { countOf, logView, promptView, seatsView, unbroken } from "./parts.js";

/** @import { EgyptianTable, Labels, Scene, Stack } from "./types.js" */

const LOG_LINES = 2;

/**
 * @param {Scene} scene
 * @param {EgyptianTable} table
 */
export function egyptianView(scene, table) {
  const { labels } = scene;
  const tap = findAction(scene, ["tap"]);
  const shown = table.top.flatMap((card) => (card ? [labels.cards[card]] : []));
  const patterns = table.patterns.map((one) => unbroken(`${one.name} ${one.example}`));
  const content = [
    html(
      "span.cards",
      { id: "pile" },
      table.taken ? taken(scene, table.taken) : table.top.map(slot),
    ),
    html("span.facts", {}, facts(table, labels)),
    html(
      "span.call",
      { "data-due": !!table.practice_call },
      table.practice_call ?? `${tap ? labels.text.tap_here : ""} ${patterns.join(" · ")}`,
    ),
  ];
  const target = { "data-instant": true, "aria-label": [tap?.label, ...shown].join(", ") };
  const flip = { "data-instant": true, "aria-disabled": !scene.turn?.is_due };
  return [
    html(
      "div.felt.egyptian",
      {},
      seatsView(table.stacks.map((stack, player) => seat(stack, player, labels))),
      actionButton(tap, "button.target", target, content) ?? html("div.target", {}, content),
      logView(scene, LOG_LINES),
    ),
    html(
      "footer.actions",
      {},
      promptView(scene, table.prompt),
      html("div.pair.flip", {}, actionButton(findAction(scene, ["move"]), "button.primary", flip)),
    ),
  ];
}

/** @param {string | null} card */
function slot(card) {
  return html("span.slot", {}, card && cardPicture(card));
}

/**
 * @param {Scene} scene
 * @param {NonNullable<EgyptianTable["taken"]>} pile
 */
function taken(scene, pile) {
  const taps = pile.taps.length && scene.race ? scene.race.taps.slice(0, 4) : [];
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
