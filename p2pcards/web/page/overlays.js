// What comes up over the table: a question, a notice, the menu, or a page to read.

import { invitationView } from "./audience.js";
import { actionButton, commandButton, findAction } from "./buttons.js";
import { html } from "./dom.js";
import { actionsOnPlayer, ON_A_PLAYER } from "./lobby.js";
import { memory } from "./memory.js";
import { scoreTable } from "./results.js";

/** @import { Child } from "./dom.js" */
/** @import { Dialog, Scene } from "./types.js" */

/** @typedef {{name: "menu" | "invite" | "player", target: string}} Panel One that the page opens by itself. */

/** Actions with a place of their own on the table. The menu has every other, whatever it is. */
const ON_THE_TABLE = new Set([
  ...[
    "move",
    "tap",
    "point",
    "rank",
    "previous",
    "next",
    "more",
    "fewer",
    "suits",
    "raise",
    "lower",
  ],
  ...["leap_back", "step_back", "step_on", "leap_on", "end_pastime"],
  ...["take_pile", "ready", "unready", "close_result", "previous_value", "next_value", "add_bot"],
]);

/**
 * @param {Scene} scene
 * @param {Panel | null} panel
 */
export function overlayView(scene, panel) {
  const { dialog, sheet, labels } = scene;
  if (dialog && (dialog.kind !== "notice" || !(panel || sheet))) return dialogView(scene, dialog);
  if (sheet) {
    const sections = sheet.sections.flatMap(({ title, points }) => [
      title && html("h3", {}, title),
      html(
        "ul.points",
        {},
        points.map((point) => html("li", {}, point)),
      ),
    ]);
    const scores = sheet.name === "scores" && scene.scores && scoreTable(scene.scores.rows, labels);
    return page(scene, sheet.title, [scores, ...sections]);
  }
  if (panel?.name === "invite" && scene.invitation) {
    return page(scene, labels.text.invite, [
      html("div.way-in", {}, invitationView(scene.invitation, labels.text.qr_code)),
    ]);
  }
  if (panel?.name === "player") {
    const buttons = actionsOnPlayer(scene, panel.target).map((one) => actionButton(one));
    return page(scene, panel.target, [html("div.menu", {}, buttons)]);
  }
  return panel && page(scene, labels.text.menu, [menu(scene)]);
}

/** @param {Scene} scene */
function menu(scene) {
  const { text } = scene.labels;
  const rest = scene.actions.filter((one) => !ON_THE_TABLE.has(one.id) && !ON_A_PLAYER.has(one.id));
  /** @type {(name: string, isOn: boolean) => HTMLElement} */
  const toggle = (name, isOn) => commandButton(name, text[`${name}_${isOn ? "on" : "off"}`]);
  return html(
    "div.menu",
    {},
    ["rules", "history", "scores"].map((name) =>
      commandButton("open", text[name], { "data-target": name }),
    ),
    scene.invitation && commandButton("invite", text.invite),
    toggle("sound", memory.hasSound),
    "vibrate" in navigator && toggle("vibration", memory.hasVibration),
    document.fullscreenEnabled && commandButton("full_screen", text.full_screen),
    rest.reverse().map((one) => actionButton(one)),
  );
}

/**
 * @param {Scene} scene
 * @param {string} title
 * @param {Child[]} content
 */
function page(scene, title, content) {
  const { text } = scene.labels;
  return overlay(
    "page",
    title,
    html("h2", {}, title),
    html("div.scroll", { tabindex: 0 }, content),
    scene.turn?.is_due && html("p.prompt", { "data-due": true }, text.waiting_for_you),
    commandButton("close", text.close),
  );
}

/**
 * @param {Scene} scene
 * @param {Dialog} dialog
 */
function dialogView(scene, dialog) {
  const { text } = scene.labels;
  const isQuestion = dialog.kind === "confirm" || dialog.kind === "text";
  const buttons = isQuestion
    ? [
        commandButton("close", text.cancel),
        commandButton("answer", dialog.yes, {}, "button.primary"),
      ]
    : [
        commandButton("menu", text.menu),
        ...dialog.choices.map((id) => actionButton(findAction(scene, [id]), "button.primary")),
      ];
  const box = {
    id: "answer",
    type: "text",
    maxlength: 200,
    enterkeyhint: "done",
    "aria-label": dialog.lines[0],
  };
  return overlay(
    dialog.kind,
    dialog.lines[0],
    ...dialog.lines.map((line) =>
      html("p.question", { "data-blocked": dialog.kind === "warning" }, line),
    ),
    dialog.kind === "text" && html("input", box),
    html("div.pair", {}, buttons),
  );
}

/**
 * @param {Dialog["kind"] | "page"} kind
 * @param {string} name
 * @param {...Child} content
 */
function overlay(kind, name, ...content) {
  const box = { role: "dialog", "aria-modal": true, "aria-label": name, tabindex: -1 };
  return html(
    "div.overlay",
    { "data-key": name, "data-kind": kind, "data-command": "close" },
    html("div.box", box, content),
  );
}
