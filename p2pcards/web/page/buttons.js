// Buttons for the scene's actions, and for the page's own commands.

import { html } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Action, Scene } from "./types.js" */

/**
 * The first action on offer that has any of these ids, and this target if one is given.
 * @param {Scene} scene
 * @param {(string | null | undefined)[]} ids
 * @param {string} [target]
 */
export function findAction(scene, ids, target) {
  return scene.actions.find((one) => ids.includes(one.id) && (target ?? one.target) === one.target);
}

/**
 * One that is refused can still be pressed, and the player is then told why.
 * @param {Action | undefined} action
 * @param {string} kind
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} content In place of its label.
 */
export function actionButton(action, kind = "button", attributes = {}, ...content) {
  if (!action) return null;
  const own = {
    "data-action": action.id,
    "data-target": action.target,
    "aria-disabled": !!action.refusal,
  };
  return html(
    kind,
    { type: "button", ...own, ...attributes },
    ...(content.length ? content : [action.label]),
  );
}

/**
 * @param {string} command
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} kind
 */
export function commandButton(command, label, attributes = {}, kind = "button") {
  return html(kind, { type: "button", "data-command": command, ...attributes }, label);
}
