// The table between games: who is here, what they will play, and what it waits for.

import { actionButton, findAction, footButtons, signButton } from "./buttons.js";
import { html } from "./dom.js";

/** @import { Lobby, Option, Player, Scene, Waiting } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Lobby} lobby
 */
export function lobbyView(scene, lobby) {
  const text = scene.labels.text;
  const players = html(
    "section.panel",
    {},
    html("h2", {}, lobby.heading),
    lobby.evening && html("p", {}, lobby.evening),
    html(
      "ul.rows",
      {},
      lobby.players.map((one, at) =>
        playerRow(scene, one, lobby.options.length + at === lobby.pointed),
      ),
    ),
    html(
      "div.pair",
      {},
      actionButton(findAction(scene, "add_bot", "")),
      actionButton(findAction(scene, "invitation")),
    ),
    lobby.opener && html("p.faint", {}, lobby.opener),
  );
  const options = html(
    "section.panel",
    {},
    html("h2", {}, text.what_we_play),
    html(
      "div.pair",
      {},
      scene.actions.filter((one) => one.id === "learn").map((one) => actionButton(one)),
    ),
    html(
      "ul.rows",
      {},
      lobby.options.map((one, at) => optionRow(scene, one, at === lobby.pointed)),
    ),
  );
  return [html("div.scroll.columns", {}, players, options), waitingView(scene, lobby.waiting)];
}

/**
 * @param {Scene} scene
 * @param {Waiting | null} waiting
 */
export function waitingView(scene, waiting) {
  return html(
    "footer.actions",
    {},
    waiting && html("p.prompt", { "data-blocked": waiting.blocked }, waiting.words),
    html("div.pair.steady", {}, footButtons(scene, "ready")),
  );
}

/**
 * @param {Scene} scene
 * @param {Player} player
 * @param {boolean} isPointed
 */
function playerRow(scene, player, isPointed) {
  const more = findAction(scene, "player", player.name);
  return html(
    "li",
    { "data-pointed": isPointed },
    html(
      "span.grow",
      {},
      html("bdi.name", {}, player.label),
      html("small.faint", {}, player.aside),
    ),
    player.option ? stepper(scene, player.option) : html("span.value", {}, player.status),
    more ? signButton(more, "⋯", `${more.label}: ${player.name}`) : html("span.no-button"),
  );
}

/**
 * @param {Scene} scene
 * @param {Option} option
 * @param {boolean} isPointed
 */
function optionRow(scene, option, isPointed) {
  return html(
    "li.option",
    { "data-pointed": isPointed },
    html("span.grow", {}, option.name),
    stepper(scene, option),
    html("small.faint", {}, option.meaning),
  );
}

/**
 * @param {Scene} scene
 * @param {Option} option
 */
function stepper(scene, option) {
  /** @type {(id: string, sign: string) => HTMLElement | null} */
  const step = (id, sign) =>
    signButton(findAction(scene, id, option.key), sign, `${option.name}: ${scene.labels.text[id]}`);
  return html(
    "span.stepper",
    {},
    step("previous_value", "‹"),
    html("span.value", {}, option.value),
    step("next_value", "›"),
  );
}
