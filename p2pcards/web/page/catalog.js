// How each game is drawn, by the game's name.

import { burnView } from "./burn.js";
import { egyptianView } from "./egyptian.js";
import { listedGameView } from "./listed_game.js";

/** @import { Game, Scene } from "./types.js" */

/** @type {Record<string, (scene: Scene, game: Game<any>) => HTMLElement[]>} */
const VIEWS = { burn: burnView, egyptian: egyptianView };

/**
 * Find a game's view. One that is not in the catalog has its facts and moves listed.
 * @param {string} game
 */
export function viewOf(game) {
  return VIEWS[game] ?? listedGameView;
}
