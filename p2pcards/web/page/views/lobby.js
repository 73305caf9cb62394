// The table between games: who is here, what they will play, and what it waits for.

import { actionButton, findAction, footButtons, signButton } from "./buttons.js";
import { html } from "./dom.js";
import { nameView } from "./game.js";
import { leaguePanel } from "./league.js";
import { notesView } from "./notes.js";
import { playsView, stepper } from "./settings.js";

/** @import { Lobby, Player, Scene, Waiting } from "../types.js" */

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
      "ul.rows.players",
      {},
      lobby.players.map((one, at) =>
        playerRow(scene, one, lobby.choices.length + at === lobby.pointed),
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
    playsView(scene, lobby),
    html(
      "div.pair",
      {},
      scene.actions.filter((one) => one.id === "learn").map((one) => actionButton(one)),
    ),
  );
  return [
    html(
      "div.scroll.columns",
      { "data-shrinks": true, "data-key": lobby.players.length },
      players,
      html("div.stack", {}, options, leaguePanel(lobby.league)),
    ),
    waitingView(scene, lobby.waiting),
  ];
}

/**
 * @param {Scene} scene
 * @param {Waiting | null} waiting
 */
export function waitingView(scene, waiting) {
  return html(
    "footer.actions",
    {},
    notesView(scene),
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
    { "data-pointed": isPointed, "data-ready": player.is_ready },
    html(
      "span.grow",
      {},
      nameView(scene.sidebar ? player.name : player.label),
      html("small.faint", {}, player.aside),
    ),
    player.option ? stepper(scene, player.option) : html("span.value", {}, player.status),
    more ? signButton(more, "⋯", `${more.label}: ${player.name}`) : html("span.no-button"),
  );
}
