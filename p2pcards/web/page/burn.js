// Burn's table: the others above, the stock and the pile between, and your cards under your thumb.

import { footButtons } from "./buttons.js";
import { cardChip, cardPicture } from "./cards.js";
import { html } from "./dom.js";
import { countOf, logView, promptView, seatsView, unbroken } from "./parts.js";

/** @import { Game, Labels, Scene } from "./types.js" */

/** @typedef {{player: number, name: string, due: boolean, held: number, up: string[], blind: number, finish: string | null}} PublicHand */
/** @typedef {{card: string | null, chosen: boolean, playable: boolean | null, under_cursor: boolean, special: string | null}} FanCard */
/**
 * @typedef {object} OwnCards
 * @property {string} label
 * @property {FanCard[]} fan
 * @property {[string[], number] | null} on_table
 * @property {{name: string, held: string[], public: PublicHand} | null} idle
 */
/**
 * @typedef {object} BurnTable
 * @property {PublicHand[]} hands
 * @property {number[]} others
 * @property {number} stock
 * @property {string[]} pile
 * @property {string} prompt
 * @property {string | null} effect
 * @property {string[]} specials
 * @property {OwnCards | null} own
 */

const PILE_SHOWN = 4;
const LOG_LINES = 3;

/**
 * @param {Scene} scene
 * @param {Game<BurnTable>} game
 */
export function burnView(scene, game) {
  const { table } = game;
  const { labels } = scene;
  const pile = table.pile.slice(-PILE_SHOWN).map((card) => cardPicture(card, labels.cards[card]));
  return [
    html(
      "div.felt.burn",
      {},
      seatsView(table.others.map((at) => otherHand(table.hands[at], labels))),
      html(
        "div.middle",
        {},
        heap("stock", labels.text.stock, table.stock, table.stock ? [cardPicture(null)] : []),
        heap("pile", labels.text.pile, table.pile.length, pile),
      ),
      logView(scene, game, LOG_LINES),
    ),
    html(
      "footer.actions.own",
      { "data-seat": game.seat },
      promptView(game, table.prompt),
      table.own ? ownCards(scene, table, table.own) : [],
    ),
  ];
}

/**
 * @param {string} id
 * @param {string} name
 * @param {number} count
 * @param {Element[]} cards
 */
function heap(id, name, count, cards) {
  return html(
    "figure.heap",
    {},
    html("div.cards", { id }, cards),
    html("figcaption", {}, `${name} `, html("b", {}, count)),
  );
}

/**
 * @param {PublicHand} hand
 * @param {Labels} labels
 */
function otherHand(hand, labels) {
  return html(
    "li.seat",
    { "aria-current": hand.due, "data-seat": hand.player },
    html("bdi.name", {}, hand.name),
    hand.finish ? html("span.state", {}, hand.finish) : countOf(hand.held, labels.text.in_hand),
    !hand.finish && tableCards(hand.up, hand.blind, labels),
  );
}

/**
 * @param {string[]} up
 * @param {number} blind
 * @param {Labels} labels
 */
function tableCards(up, blind, labels) {
  const down = { role: "img", "aria-label": `${labels.text.face_down}: ${blind}` };
  return html(
    "span.chips",
    {},
    up.map((card) => cardChip(card, labels)),
    blind > 0 && html("span.chip.down", down, blind),
  );
}

/**
 * @param {Scene} scene
 * @param {BurnTable} table
 * @param {OwnCards} own
 */
function ownCards(scene, table, own) {
  const { labels } = scene;
  const { idle, fan } = own;
  const size =
    fan.length <= 5 ? "few" : fan.length <= 14 ? "several" : fan.length <= 24 ? "some" : "many";
  return [
    html(
      "div.caption",
      {},
      html("span.grow", {}, own.label),
      own.on_table && tableCards(own.on_table[0], own.on_table[1], labels),
    ),
    idle &&
      html(
        "div.caption.faint",
        {},
        html("span", {}, idle.name),
        html(
          "span.chips.grow",
          {},
          idle.held.map((card) => cardChip(card, labels)),
        ),
        tableCards(idle.public.up, idle.public.blind, labels),
      ),
    html(
      "div.fan",
      { "data-size": size, role: "group", "aria-label": own.label },
      fan.map((card, at) => fanCard(scene, card, at)),
    ),
    html("p.effect", {}, table.effect ?? table.specials.map(unbroken).join(" · ")),
    html("div.pair.steady.moves", {}, footButtons(scene, "move")),
  ];
}

/**
 * @param {Scene} scene
 * @param {FanCard} held
 * @param {number} at
 */
function fanCard(scene, held, at) {
  const { cards, text } = scene.labels;
  const name = held.card ? cards[held.card] : `${text.face_down} ${at + 1}`;
  const attributes = {
    type: "button",
    "data-action": "point",
    "data-target": at,
    "data-cursor": held.under_cursor,
    "aria-label": [name, held.special].filter(Boolean).join(", "),
    "aria-pressed": String(held.chosen),
    "aria-disabled": held.playable === false,
    title: held.special,
  };
  return html(
    "button",
    attributes,
    cardPicture(held.card),
    held.special && html("span.special", {}, held.special),
  );
}
