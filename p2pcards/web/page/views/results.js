// A game's places, and the evening's score.

import { html } from "./dom.js";
import { waitingView } from "./lobby.js";

/** @import { Labels, Results, Scene, ScoreRow } from "../types.js" */

/**
 * @param {Scene} scene
 * @param {Results} results
 */
export function resultsView(scene, results) {
  const text = scene.labels.text;
  const places = results.places.map((row) =>
    html(
      "li",
      { "aria-current": row.is_you, "data-leads": row.place === results.places[0].place },
      html("span.place", {}, row.place),
      html("span.name", {}, row.name),
    ),
  );
  return [
    html(
      "div.scroll.columns",
      { "data-shrinks": true },
      html("h2.outcome", { "data-blocked": !!results.doubt }, results.doubt ?? results.outcome),
      html("section.panel", {}, html("h2", {}, text.this_game), html("ol.rows", {}, places)),
      html(
        "section.panel",
        {},
        html("h2", {}, text.the_evening),
        scoreTable(results.rows, scene.labels),
        html("p.faint", {}, results.following),
      ),
    ),
    waitingView(scene, results.waiting),
  ];
}

/**
 * @param {ScoreRow[]} rows
 * @param {Labels} labels
 */
export function scoreTable(rows, labels) {
  const headings = labels.score_headings;
  const lines = rows.map((row) =>
    html(
      "tr",
      { "aria-current": row.is_you, "data-leads": !!row.place && row.place === rows[0].place },
      html("td.place", {}, row.place),
      html(
        "th",
        { scope: "row" },
        html("span.name", {}, row.name),
        html("small.faint", {}, row.status),
      ),
      headings.map((_, column) => html("td", {}, row.score[column])),
    ),
  );
  const head = html(
    "tr",
    {},
    html("td"),
    html("td"),
    headings.map((one) => html("th", { scope: "col" }, one)),
  );
  return html("table.scores", {}, html("thead", {}, head), html("tbody", {}, lines));
}
