// The notes that show for a while. They take room of their own, and so cover nothing.

import { actionButton, findAction } from "./buttons.js";
import { html } from "./dom.js";

/** @import { Scene } from "../types.js" */

const NOTES_SHOWN = 2;

/** @param {Scene} scene */
export function notesView(scene) {
  const shown = scene.notes.slice(-NOTES_SHOWN);
  const notes = shown.map(({ kind, words, advice }) => {
    const answer = findAction(scene, advice);
    return html(
      "p.note",
      { "data-kind": kind },
      html("span", {}, words),
      !answer?.is_refused && actionButton(answer),
    );
  });
  return html("div.notes.scroll", { role: "status", "data-follows": shown.length }, notes);
}
