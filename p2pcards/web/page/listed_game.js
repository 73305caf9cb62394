// The table of a game that brings only rules: its facts, and its legal moves to step through.

import { actionButton, findAction } from "./buttons.js";
import { html } from "./dom.js";
import { promptView } from "./parts.js";

/** @import { Game, Scene } from "./types.js" */

/** @typedef {{facts: string[], prompt: string}} ListedTable */

/**
 * @param {Scene} scene
 * @param {Game<ListedTable>} game
 */
export function listedGameView(scene, game) {
  const { table } = game;
  const { text } = scene.labels;
  const lines = [...table.facts, ...game.log.map(([, line]) => line)].map((line) =>
    html("li", {}, line),
  );
  return [
    html("div.scroll", {}, html("ul.rows.panel", {}, lines)),
    html(
      "footer.actions",
      {},
      promptView(game, table.prompt),
      html(
        "div.pair",
        {},
        actionButton(
          findAction(scene, "previous"),
          "button",
          { "aria-label": text.previous_value },
          "‹",
        ),
        actionButton(findAction(scene, "move"), "button.primary"),
        actionButton(findAction(scene, "next"), "button", { "aria-label": text.next_value }, "›"),
        actionButton(findAction(scene, "tap")),
      ),
    ),
  ];
}
