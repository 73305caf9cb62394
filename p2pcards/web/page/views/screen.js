// The whole scene as elements: the bar, the body for what is going on, and whatever lies over it.

import { partsOf } from "../games/catalog.js";
import { actionButton, findAction, signButton } from "./buttons.js";
import { html } from "./dom.js";
import { gameView } from "./game.js";
import { lobbyView } from "./lobby.js";
import { notesView } from "./notes.js";
import { overlayView } from "./overlays.js";
import { finaleView, resultsView } from "./results.js";
import { settingsView } from "./settings.js";
import { sidebarView } from "./sidebar.js";

/** @import { Scene } from "../types.js" */

/** The controls of a lesson or a replay. */
const GUIDE_SIGNS = {
  next_seat: "⇄",
  leap_back: "«",
  step_back: "‹",
  step_on: "›",
  leap_on: "»",
  next_turn: "›|",
  review: "✎",
  end: "×",
};

/**
 * @param {Scene} scene
 * @param {{isCutOff: boolean, closedWords: string}} link What there is to say of the connection.
 */
export function screenView(scene, { isCutOff, closedWords }) {
  const { bar, labels, body, sidebar } = scene;
  const overlay = closedWords ? null : overlayView(scene);
  const header = html(
    "header",
    {},
    html("div.bar", {}, html("h1", {}, bar.title), html("p.status", {}, bar.status.join(" · "))),
    signButton(findAction(scene, "help"), "?"),
    signButton(findAction(scene, "menu"), "☰", labels.text.menu),
    guideView(scene),
    closedWords && html("p.guide.closed", { role: "status" }, closedWords),
  );
  const kind = body.kind === "game" ? body.game : body.kind;
  const main = html(
    "main",
    { "data-kind": kind, "data-key": kind, "data-playing": body.kind === "game" },
    bodyView(scene),
  );
  return [
    html("p.cut-off", { role: "alert" }, isCutOff && labels.text.cut_off),
    html(
      "div.frame",
      { inert: !!overlay, "data-shared": !!sidebar, "data-closed": !!closedWords },
      header,
      main,
      sidebar && sidebarView(scene, sidebar),
    ),
    ...(overlay ? [overlay] : []),
  ];
}

/** @param {Scene} scene */
function guideView(scene) {
  if (!findAction(scene, "end")) return null;
  const signs = Object.entries(GUIDE_SIGNS).flatMap(
    ([id, sign]) => signButton(findAction(scene, id), sign) ?? [],
  );
  if (!scene.guide && signs.length === 1) return signs[0];
  const finish = actionButton(findAction(scene, "finish"), "button.primary");
  const words = html("p.scroll", { role: "status" }, scene.guide);
  return html("div.guide", {}, scene.guide && words, finish ?? signs);
}

/** @param {Scene} scene */
function bodyView(scene) {
  const { body } = scene;
  switch (body.kind) {
    case "lobby":
      return lobbyView(scene, body);
    case "settings":
      return settingsView(scene, body);
    case "results":
      return resultsView(scene, body);
    case "finale":
      return finaleView(scene, body);
    case "game":
      return gameView(scene, body, partsOf(scene, body));
    default:
      return [html("p.waiting", {}, body.words), notesView(scene)];
  }
}
