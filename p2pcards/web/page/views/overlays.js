// What comes up over the table: a question, a notice, a menu, or a page to read.

import { memory } from "../memory.js";
import { footButtons } from "./buttons.js";
import { html } from "./dom.js";
import { leagueTable } from "./league.js";
import { scoreTable } from "./results.js";
import { reviewView } from "./review.js";
import { invitationView } from "./sidebar.js";

/** @import { Child } from "./dom.js" */
/** @import { Dialog, Labels, Menu, Page, Paragraph, Scene } from "../types.js" */

/** @param {Scene} scene */
export function overlayView(scene) {
  if (scene.dialog) return dialogView(scene.dialog);
  return scene.page && pageView(scene, scene.page);
}

/**
 * @param {Scene} scene
 * @param {Page} page
 */
function pageView(scene, page) {
  const scrolling = { tabindex: 0, "data-scrolls": page.content.kind !== "menu" };
  return overlay(
    { "data-kind": "page", "data-action": "close" },
    page.title,
    html("h2", {}, page.title),
    html("div.scroll", scrolling, contentView(page, scene.labels)),
    scene.awaits_you && html("p.prompt", { "data-due": true }, scene.awaits_you),
    html("div.pair", {}, footButtons(page)),
  );
}

/**
 * @param {Page} page
 * @param {Labels} labels
 */
function contentView(page, labels) {
  const { name, content } = page;
  switch (content.kind) {
    case "reading":
      return content.paragraphs.map(paragraphView);
    case "scores":
      return [scoreTable(content.rows, labels), html("p.point", {}, content.scoring)];
    case "league":
      return [leagueTable(content)];
    case "invitation":
      return [html("div.way-in", {}, invitationView(content, labels))];
    case "review":
      return reviewView(page, content);
    case "menu":
      return [html("div.menu", {}, entries(content), name === "menu" ? switches(labels) : [])];
  }
}

/** @param {Paragraph} paragraph */
function paragraphView({ role, lead, text }) {
  if (role === "heading") return html("h3", {}, text);
  return html("p.point", {}, lead && html("b", {}, `${lead} `), text);
}

/** @param {Menu} menu */
function entries(menu) {
  return menu.entries.map(({ id, target, label, is_pointed }) => {
    const attributes = { "data-action": id, "data-target": target, "data-pointed": is_pointed };
    return html("button", { type: "button", ...attributes }, label);
  });
}

/**
 * Make the buttons for what only this device can switch.
 * @param {Labels} labels
 */
function switches({ text }) {
  /** @type {(name: string, label: string) => HTMLElement} */
  const button = (name, label) => html("button", { type: "button", "data-switch": name }, label);
  return [
    button("sound", memory.hasSound ? text.sound_on : text.sound_off),
    "vibrate" in navigator &&
      button("vibration", memory.hasVibration ? text.vibration_on : text.vibration_off),
    document.fullscreenEnabled && button("full_screen", text.full_screen),
  ];
}

/** @param {Dialog} dialog */
function dialogView(dialog) {
  const box = {
    id: "answer",
    type: "text",
    maxlength: 200,
    enterkeyhint: "done",
    "aria-label": dialog.lines[0],
  };
  const isQuestion = dialog.kind === "confirm" || dialog.kind === "text";
  return overlay(
    { "data-kind": dialog.kind, "data-action": isQuestion && "no" },
    dialog.lines[0],
    ...dialog.lines.map((line) =>
      html("p.question", { "data-blocked": dialog.kind === "warning" }, line),
    ),
    dialog.kind === "text" && html("input", box),
    html("div.pair", {}, footButtons(dialog, "yes", "answer", "resume", "give_up", "dismiss")),
  );
}

/**
 * @param {import("./dom.js").Attributes} backdrop Its action is what a touch beside the box does.
 * @param {string} name
 * @param {...Child} content
 */
function overlay(backdrop, name, ...content) {
  const box = { role: "dialog", "aria-modal": true, "aria-label": name, tabindex: -1 };
  return html("div.overlay", { "data-key": name, ...backdrop }, html("div.box", box, content));
}
