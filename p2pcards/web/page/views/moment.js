// A game's big moments: what the room shouts, and how it all ended.

import { cardPicture, rankChips } from "./cards.js";
import { html } from "./dom.js";

/** @import { Labels, Moment } from "../types.js" */

const MOST_PICTURES = 16;

/**
 * Shout beside the news, where no card, hand or button is.
 * @param {Moment | null} moment
 */
export function shoutView(moment) {
  return html(
    "p.shout",
    { "data-key": moment && `${moment.kind} ${moment.since}`, "data-moment": moment?.kind },
    moment && [html("strong", {}, moment.shout), html("span", {}, moment.words)],
  );
}

/**
 * Show the deciding cards, and turn up those that were left.
 * @param {Moment} ending
 * @param {Labels} labels
 */
export function endingView({ cards, words, left }, labels) {
  const isFew = left.flatMap((one) => one.cards).length <= MOST_PICTURES;
  /** @param {(string | null)[]} shown */
  const pictures = (shown) => shown.map((card) => cardPicture(card, labels.cards[card ?? ""]));
  const hands = left.map((one) =>
    html(
      "li",
      {},
      left.length > 1 && html("span.name", {}, one.name),
      html("span.chips", {}, isFew ? pictures(one.cards) : rankChips(one.cards, labels)),
    ),
  );
  return html(
    "div.ending",
    {},
    html("div.deciding", {}, pictures(cards)),
    html("p", {}, words),
    html("ul.left-over", {}, hands),
  );
}
