// How each game is drawn, by the game's name.

import { burnParts } from "./burn.js";
import { egyptianParts } from "./egyptian.js";
import { listedGameParts } from "./listed_game.js";

/** @import { Game, Scene } from "../types.js" */
/** @import { GameParts } from "../views/game.js" */

/** @type {Record<string, (scene: Scene, game: Game<any>) => GameParts>} */
const DRAWINGS = { burn: burnParts, egyptian: egyptianParts };

/**
 * Draw a game's own parts. One that is not in the catalog has its facts and moves listed.
 * @param {Scene} scene
 * @param {Game<unknown>} game
 */
export function partsOf(scene, game) {
  return (DRAWINGS[game.game] ?? listedGameParts)(scene, game);
}
