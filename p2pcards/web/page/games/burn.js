// Burn's table. Each hand shows what it last did, how many cards it holds, and its table cards.

import { actionButton, findAction, footButtons } from "../views/buttons.js";
import { cardChip, cardPicture, rankChips } from "../views/cards.js";
import { html } from "../views/dom.js";
import { countOf, linesOf, seatView } from "../views/game.js";
import { handView } from "./burn_hand.js";

/** @import { Game, Labels, Moment, Scene } from "../types.js" */
/** @import { GameParts } from "../views/game.js" */
/** @import { FanCard } from "./burn_hand.js" */

/** @typedef {{cards: string[], words: string | null}} LastMove */
/** @typedef {{player: number, name: string, due: boolean, held: number, up: string[], blind: number, finish: string | null, last: LastMove | null}} PublicHand */
/**
 * @typedef {object} OwnCards
 * @property {string} label
 * @property {FanCard[]} fan
 * @property {boolean} plays_one_rank
 * @property {[string[], number] | null} on_table
 * @property {{name: string, held: string[], public: PublicHand} | null} idle
 */
/**
 * @typedef {object} BurnTable
 * @property {PublicHand[]} hands
 * @property {number[]} others
 * @property {number | null} due
 * @property {number} stock
 * @property {string[]} pile
 * @property {string} prompt
 * @property {number | null} direction Null if it never changes.
 * @property {boolean} can_jump
 * @property {string | null} effect
 * @property {string[]} specials
 * @property {string | null} must_fit
 * @property {OwnCards | null} own
 */

const PILE_SHOWN = 4;
const CARDS_LISTED = 2;

/**
 * @param {Scene} scene
 * @param {Game<BurnTable>} game
 * @returns {GameParts}
 */
export function burnParts(scene, game) {
  const { table } = game;
  const { labels } = scene;
  const own = scene.sidebar ? null : table.own;
  const hands = own ? table.others.map((at) => table.hands[at]) : table.hands;
  const pile = table.pile.slice(-PILE_SHOWN).map((card) => cardPicture(card, labels.cards[card]));
  const heaps = html(
    "div.heaps",
    {},
    table.stock > 0 && heap("stock", labels.text.stock, table.stock, [cardPicture(null)]),
    turning(game.moment, labels),
    heap("pile", labels.text.pile, table.pile.length, pile),
    table.direction && direction(table.direction, labels),
  );
  return {
    seats: hands.map((hand) => handAtTable(hand, labels)),
    middle: [heaps],
    stage: table.due === null ? "between turns" : "playing",
    prompt: table.prompt,
    news: linesOf(game),
    own: own ? ownCards(table, own, labels) : [],
    buttons: moveButtons(scene, table),
  };
}

/**
 * @param {Scene} scene
 * @param {BurnTable} table
 */
function moveButtons(scene, table) {
  const jump = findAction(scene, "jump");
  const others = { actions: scene.actions.filter((one) => one !== jump) };
  // The jump has a place of its own, so that it never comes up where Play was.
  const jumping = actionButton(jump, "button.jump", { "data-due": table.can_jump });
  return [jumping, ...footButtons(others, "move")];
}

/**
 * @param {number} way 1 is the way that the seats are listed in.
 * @param {Labels} labels
 */
function direction(way, { text }) {
  const label = way > 0 ? text.clockwise : text.anticlockwise;
  return html("i.direction", { role: "img", "aria-label": label, "data-way": way });
}

/**
 * Show a last face-down card as it is turned over, in the place that the stock has left.
 * @param {Moment | null} moment
 * @param {Labels} labels
 */
function turning(moment, labels) {
  if (moment?.kind !== "turning" && moment?.kind !== "turned") return null;
  const [card] = moment.cards;
  return html("div.turning", { "data-key": card }, cardPicture(card, labels.cards[card ?? ""]));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {number} count
 * @param {Element[]} cards
 */
function heap(id, name, count, cards) {
  return html(
    `figure.heap.${id}`,
    {},
    html("div.cards", { id }, cards),
    html("figcaption", {}, `${name} `, html("b", {}, count)),
  );
}

/**
 * @param {PublicHand} hand
 * @param {Labels} labels
 */
function handAtTable(hand, labels) {
  const holding = hand.finish
    ? [html("b.finish", {}, hand.finish)]
    : [countOf(hand.held, labels.text.in_hand), tableCards(hand.up, hand.blind, labels)];
  return seatView(
    { ...hand, isOut: !!hand.finish },
    lastMove(hand.last, labels),
    html("span.holding", {}, holding),
  );
}

/**
 * @param {LastMove | null} last
 * @param {Labels} labels
 */
function lastMove(last, labels) {
  if (!last) return html("span.last");
  const { cards, words } = last;
  const chips =
    cards.length > CARDS_LISTED
      ? rankChips(cards, labels)
      : cards.map((card) => cardChip(card, labels));
  const played = !words && html("small", {}, labels.text.played);
  return html("span.last", {}, played, chips, html("b", {}, words));
}

/**
 * Lay the face-up cards on the face-down ones, as on a real table.
 * @param {string[]} up
 * @param {number} blind
 * @param {Labels} labels
 */
function tableCards(up, blind, labels) {
  const places = Array.from({ length: Math.max(blind, up.length) }, (_, at) =>
    html("span.spot", {}, up[at] && cardChip(up[at], labels)),
  );
  const spoken = [...up.map((card) => labels.cards[card]), `${labels.text.face_down}: ${blind}`];
  return html("span.laid", { role: "img", "aria-label": spoken.join(", ") }, places);
}

/**
 * @param {BurnTable} table
 * @param {OwnCards} own
 * @param {Labels} labels
 */
function ownCards(table, own, labels) {
  const { idle, on_table: laid } = own;
  const specials = [...table.specials, table.must_fit]
    .filter(Boolean)
    .map((one) => html("span", {}, one));
  return [
    idle &&
      html(
        "div.idle",
        {},
        html("span", {}, idle.name),
        tableCards(idle.public.up, idle.public.blind, labels),
        html("span.chips", {}, rankChips(idle.held, labels)),
      ),
    html(
      "div.own",
      {},
      html("div.caption", {}, html("b", {}, own.label), laid && tableCards(...laid, labels)),
      handView(own.fan, own.plays_one_rank, labels),
    ),
    html("p.effect", {}, table.effect ?? specials),
  ];
}
