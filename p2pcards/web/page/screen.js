// The whole table as elements: the bar, the body for what is going on, and whatever lies over it.

import { audienceView } from "./audience.js";
import { burnView } from "./burn.js";
import { actionButton, commandButton, findAction } from "./buttons.js";
import { html } from "./dom.js";
import { egyptianView } from "./egyptian.js";
import { lobbyView } from "./lobby.js";
import { overlayView } from "./overlays.js";
import { plainView } from "./plain.js";
import { resultsView } from "./results.js";

/** @import { Panel } from "./overlays.js" */
/** @import { Scene } from "./types.js" */

const NOTES_SHOWN = 2;
const GUIDE_SIGNS = {
  leap_back: "«",
  step_back: "‹",
  step_on: "›",
  leap_on: "»",
  end_pastime: "×",
};

/**
 * @param {Scene} scene
 * @param {Panel | null} panel
 * @param {boolean} isCutOff
 */
export function screenView(scene, panel, isCutOff) {
  const { bar, labels, body } = scene;
  const overlay = overlayView(scene, panel);
  const header = html(
    "header",
    {},
    html("h1", {}, bar.title),
    html("p.status.grow", {}, bar.status.join(" · ")),
    commandButton(
      "open",
      "?",
      { "data-target": "rules", "aria-label": labels.text.rules },
      "button.small",
    ),
    commandButton("menu", "☰", { "aria-label": labels.text.menu }, "button.small"),
    scene.guide && guideView(scene, scene.guide),
  );
  const main = html(
    "main",
    { "data-kind": body.kind, "data-key": body.kind },
    notesView(scene),
    bodyView(scene),
  );
  const isShared = scene.you.is_spectator;
  return [
    html(
      "div.frame",
      { inert: !!overlay, "data-shared": isShared },
      header,
      main,
      isShared && audienceView(scene),
    ),
    html("p.cut-off", { role: "alert" }, isCutOff && labels.text.cut_off),
    ...(overlay ? [overlay] : []),
  ];
}

/**
 * @param {Scene} scene
 * @param {string} words
 */
function guideView(scene, words) {
  const buttons = Object.entries(GUIDE_SIGNS).map(([id, sign]) => {
    const action = findAction(scene, [id]);
    return actionButton(action, "button.small", { "aria-label": action?.label }, sign);
  });
  return html("div.guide", {}, html("p.grow", { role: "status" }, words), buttons);
}

/** @param {Scene} scene */
function bodyView(scene) {
  const { body } = scene;
  switch (body.kind) {
    case "lobby":
      return lobbyView(scene, body);
    case "results":
      return resultsView(scene, body);
    case "burn":
      return burnView(scene, body);
    case "egyptian":
      return egyptianView(scene, body);
    case "plain":
      return plainView(scene, body);
    default:
      return [html("p.waiting", {}, body.words)];
  }
}

/** @param {Scene} scene */
function notesView(scene) {
  const notes = scene.notes.slice(-NOTES_SHOWN).map(({ kind, words, advice }) => {
    const answer = findAction(scene, [advice]);
    return html(
      "p.note",
      { "data-kind": kind },
      html("span.grow", {}, words),
      !answer?.refusal && actionButton(answer),
    );
  });
  return html("div.notes", { role: "status" }, notes);
}
