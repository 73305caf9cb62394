// The table between games: who is here, what they will play, and what it waits for.

import { actionButton, commandButton, findAction } from "./buttons.js";
import { html } from "./dom.js";

/** @import { Lobby, Option, Player, Scene, Waiting } from "./types.js" */

export const ON_A_PLAYER = new Set(["remove", "hand_on"]);
const ON_YOURSELF = new Set(["rename", "watch", "take_seat"]);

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
    html(
      "ul.rows",
      {},
      lobby.players.map((player) => playerRow(scene, player)),
    ),
    html(
      "div.pair",
      {},
      actionButton(findAction(scene, ["add_bot"], "")),
      scene.invitation && commandButton("invite", text.invite),
    ),
    lobby.opener && html("p.faint", {}, lobby.opener),
  );
  const options = html(
    "section.panel",
    {},
    html("h2", {}, text.what_we_play),
    actionButton(findAction(scene, ["learn"])),
    html(
      "ul.rows",
      {},
      lobby.options.map((option) => optionRow(scene, option)),
    ),
  );
  return [html("div.scroll.columns", {}, players, options), waitingView(scene, lobby.waiting)];
}

/**
 * @param {Scene} scene
 * @param {Waiting | null} waiting
 */
export function waitingView(scene, waiting) {
  const readiness = findAction(scene, ["ready", "unready"]);
  const advised = findAction(scene, [waiting?.advice]);
  // A rematch is held back from a thumb that is still playing, and so is what shares its place.
  const isHeld = !readiness && !scene.you.is_watching;
  const other = findAction(scene, ["close_result"]) ?? advised;
  return html(
    "footer.actions",
    {},
    waiting && html("p.prompt", { "data-blocked": waiting.blocked }, waiting.words),
    html(
      "div.pair.steady",
      {},
      !isHeld && other !== readiness && actionButton(other),
      actionButton(readiness, readiness?.id === "ready" ? "button.primary" : "button"),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {Player} player
 */
function playerRow(scene, player) {
  const more = {
    "data-target": player.name,
    "aria-label": `${scene.labels.text.more}: ${player.name}`,
  };
  return html(
    "li",
    {},
    html(
      "span.grow",
      {},
      html("bdi.name", {}, player.label),
      html("small.faint", {}, player.aside),
    ),
    player.level ? stepper(scene, player.level) : html("span.value", {}, player.status),
    actionsOnPlayer(scene, player.name).length
      ? commandButton("player", "⋯", more, "button.small")
      : html("span.no-button"),
  );
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
export function actionsOnPlayer(scene, name) {
  return scene.actions.filter((one) =>
    name === scene.you.name
      ? ON_YOURSELF.has(one.id)
      : ON_A_PLAYER.has(one.id) && one.target === name,
  );
}

/**
 * @param {Scene} scene
 * @param {Option} option
 */
function optionRow(scene, option) {
  return html(
    "li.option",
    {},
    html("span.grow", {}, option.label.name),
    stepper(scene, option),
    html("small.faint", {}, option.label.meaning),
  );
}

/**
 * @param {Scene} scene
 * @param {Option} option
 */
function stepper(scene, option) {
  /** @type {(id: string, sign: string) => HTMLElement | null} */
  const step = (id, sign) => {
    const label = `${option.label.name}: ${scene.labels.text[id]}`;
    return actionButton(
      findAction(scene, [id], option.key),
      "button.small",
      { "aria-label": label },
      sign,
    );
  };
  return html(
    "span.stepper",
    {},
    step("previous_value", "‹"),
    html("span.value", {}, option.value),
    step("next_value", "›"),
  );
}
