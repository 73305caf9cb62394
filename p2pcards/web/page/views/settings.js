// What a table plays: the opener's short choice, a guest's summary, and the settings behind both.

import { actionButton, findAction, footButtons, signButton } from "./buttons.js";
import { html } from "./dom.js";
import { notesView } from "./notes.js";

/** @import { Choice, Lobby, Option, Scene, Setting, Settings } from "../types.js" */

/**
 * @param {Scene} scene
 * @param {Lobby} lobby
 */
export function playsView(scene, { choices, plays, pointed }) {
  const toPlay = choices.filter((one) => one.is_current !== null);
  const toOpen = choices.filter((one) => one.is_current === null);
  /** @param {Choice} choice */
  const button = (choice) => choiceButton(scene, choice, choice === choices[pointed]);
  const differences = plays.differences.map(({ name, value }) =>
    html("li", {}, `${name} `, html("b", {}, value)),
  );
  return [
    toPlay.length ? html("div.choices", {}, toPlay.map(button)) : html("h3", {}, plays.name),
    html("p.faint", {}, toPlay.find((one) => one.is_current)?.meaning ?? plays.gist),
    html("ul.differences", {}, differences),
    html("div.pair", {}, toOpen.map(button)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Choice} choice
 * @param {boolean} isPointed
 */
function choiceButton(scene, { id, target, name, is_current }, isPointed) {
  const marks = {
    "aria-pressed": is_current === null ? null : String(is_current),
    "data-pointed": isPointed,
  };
  return actionButton(findAction(scene, id, target), "button", marks, html("bdi", {}, name));
}

/**
 * @param {Scene} scene
 * @param {Settings} settings
 */
export function settingsView(scene, { heading, groups }) {
  const panels = groups.map(({ title, rows, is_by_rank }) =>
    html(
      "section.panel",
      {},
      html("h2", {}, title),
      is_by_rank
        ? html(
            "div.ranks",
            {},
            rows.map((one) => rankButton(scene, one)),
          )
        : html(
            "ul.rows",
            {},
            rows.map((one) => settingRow(scene, one)),
          ),
    ),
  );
  return [
    html("div.scroll.columns", {}, panels),
    html(
      "footer.actions",
      {},
      notesView(scene),
      html("p.prompt", {}, heading),
      html("div.pair", {}, footButtons(scene, "close")),
    ),
  ];
}

/**
 * @param {Scene} scene
 * @param {Setting} rank
 */
function rankButton(scene, { key, name, value, is_changed, is_pointed }) {
  const marks = { "data-changed": is_changed, "data-pointed": is_pointed };
  const action = findAction(scene, "choose_power", key);
  return actionButton(action, "button.rank", marks, html("b", {}, name), html("small", {}, value));
}

/**
 * @param {Scene} scene
 * @param {Setting} setting
 */
function settingRow(scene, setting) {
  return html(
    "li.option",
    { "data-pointed": setting.is_pointed, "data-changed": setting.is_changed },
    html("span.grow", {}, setting.name),
    stepper(scene, setting),
    html("small.faint", {}, setting.meaning),
  );
}

/**
 * Show an option's value, between the buttons that step it.
 * @param {Scene} scene
 * @param {Option} option
 */
export function stepper(scene, option) {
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
