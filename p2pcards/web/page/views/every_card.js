// In a replay: the cards that were hidden at the time, each lot under its name.

import { cardChip } from "./cards.js";
import { html } from "./dom.js";

/** @import { Labels } from "../types.js" */

/**
 * @param {{name: string, cards: string[]}[]} lots
 * @param {Labels} labels
 */
export function everyCardView(lots, labels) {
  const rows = lots.map(({ name, cards }) =>
    html(
      "li.chips",
      {},
      html("bdi", {}, name),
      cards.map((card) => cardChip(card, labels)),
    ),
  );
  return html("ul.every-card", {}, rows);
}
