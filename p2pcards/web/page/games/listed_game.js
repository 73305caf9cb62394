// The table of a game that brings only rules: its facts, and its legal moves to step through.

import { actionButton, findAction } from "../views/buttons.js";
import { html } from "../views/dom.js";
import { linesOf } from "../views/game.js";

/** @import { Game, Scene } from "../types.js" */
/** @import { GameParts } from "../views/game.js" */

/** @typedef {{facts: string[], prompt: string}} ListedTable */

/**
 * @param {Scene} scene
 * @param {Game<ListedTable>} game
 * @returns {GameParts}
 */
export function listedGameParts(scene, game) {
  const { text } = scene.labels;
  const facts = game.table.facts.map((line) => html("li", {}, line));
  /** @type {(id: string, label: string, sign: string) => HTMLElement | null} */
  const step = (id, label, sign) =>
    actionButton(findAction(scene, id), "button", { "aria-label": label }, sign);
  return {
    seats: [],
    middle: [html("ul.rows.panel", {}, facts)],
    prompt: game.table.prompt,
    news: linesOf(game),
    own: [],
    buttons: [
      step("previous", text.previous_value, "‹"),
      actionButton(findAction(scene, "move"), "button.primary"),
      step("next", text.next_value, "›"),
      actionButton(findAction(scene, "tap")),
    ],
  };
}
