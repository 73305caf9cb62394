// The cards that a Burn player chooses from. However many there are, each is a finger wide.

import { cardPicture } from "../views/cards.js";
import { html } from "../views/dom.js";

/** @import { Labels } from "../types.js" */

/** @typedef {{card: string | null, chosen: boolean, playable: boolean | null, under_cursor: boolean, special: string | null}} FanCard */
/** @typedef {FanCard & {at: number}} Held */

const MOST_UNSTACKED = 12;

/**
 * @param {FanCard[]} fan In order of rank.
 * @param {boolean} playsOneRank
 * @param {Labels} labels
 */
export function handView(fan, playsOneRank, labels) {
  const held = fan.map((card, at) => ({ ...card, at }));
  if (playsOneRank && held.length > MOST_UNSTACKED) return stackedHand(held, labels);
  const size = held.length <= 4 ? "few" : held.length <= 6 ? "six" : "several";
  const buttons = held.map((one) => cardButton(one, labels));
  return [html("div.fan", { "data-size": size, role: "group" }, buttons)];
}

/**
 * Stack the cards by rank, and spread out the rank that is raised.
 * @param {Held[]} held
 * @param {Labels} labels
 */
function stackedHand(held, labels) {
  const ranks = [...new Set(held.map((one) => one.card?.[0]))];
  const stacks = ranks.map((rank) => held.filter((one) => one.card?.[0] === rank));
  const raised = stacks.find((stack) => stack.some((one) => one.chosen)) ?? [];
  const tops = stacks.map((stack) => {
    // A touch on the raised stack raises one more of it.
    const next = stack.find((one) => !one.chosen) ?? stack[stack.length - 1];
    return cardButton({ ...stack[0], at: next.at, chosen: stack === raised }, labels, stack.length);
  });
  const spread = raised.map((one) => cardButton(one, labels));
  return [
    html("div.fan", { "data-size": "stacks", role: "group" }, tops),
    held[0].playable !== null || raised.length
      ? html("div.fan", { "data-size": "spread", role: "group" }, spread)
      : null,
  ];
}

/**
 * @param {Held} held
 * @param {Labels} labels
 * @param {number} count How many of its rank are stacked under it, itself included.
 */
function cardButton(held, { cards, text }, count = 1) {
  const name = held.card ? cards[held.card] : `${text.face_down} ${held.at + 1}`;
  const times = count > 1 && `×${count}`;
  const attributes = {
    type: "button",
    "data-action": "point",
    "data-target": held.at,
    "data-cursor": held.under_cursor,
    "aria-label": [name, times, held.special].filter(Boolean).join(", "),
    "aria-pressed": String(held.chosen),
    "aria-disabled": held.playable === false,
    title: held.special,
  };
  return html(
    "button",
    attributes,
    cardPicture(held.card),
    times && html("span.times", {}, times),
    held.special && html("span.special", {}, held.special),
  );
}
