// Buttons for the scene's actions.

import { html } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Action } from "../types.js" */

/**
 * Find the first action that has this id, and this target if one is given.
 * @param {{actions: Action[]}} owner The scene, or its page or dialog.
 * @param {string | null | undefined} id
 * @param {string} [target]
 */
export function findAction({ actions }, id, target) {
  return actions.find((one) => one.id === id && (target ?? one.target) === one.target);
}

/**
 * Make an action's button. One that is refused can still be pressed, and the player is told why.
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
    "data-instant": action.is_raced,
    "aria-disabled": action.is_refused,
  };
  return html(
    kind,
    { type: "button", ...own, ...attributes },
    ...(content.length ? content : [action.label]),
  );
}

/**
 * Make a small button that shows a sign in place of its action's label.
 * @param {Action | undefined} action
 * @param {string} sign
 * @param {string} [name] For a screen reader, if not that label.
 */
export function signButton(action, sign, name) {
  return actionButton(action, "button.small", { "aria-label": name ?? action?.label }, sign);
}

/**
 * Make the buttons for the foot of a scene, a page or a dialog. The one that leads on is last.
 * @param {{actions: Action[]}} owner
 * @param {string[]} leading The ids of the actions that lead on.
 */
export function footButtons({ actions }, ...leading) {
  const buttons = actions.filter((one) => one.is_button);
  const [others, main] = [false, true].map((leads) =>
    buttons.filter((one) => leading.includes(one.id) === leads),
  );
  return [
    ...others.map((one) => actionButton(one)),
    ...main.map((one) => actionButton(one, "button.primary")),
  ];
}
