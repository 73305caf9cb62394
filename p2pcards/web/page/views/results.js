// A game's places, the evening's score, and the finale of an evening that is won.

import { html } from "./dom.js";
import { leaguePanel } from "./league.js";
import { waitingView } from "./lobby.js";

/** @import { Finale, Labels, Results, Scene, ScoreRow } from "../types.js" */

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
      !results.doubt && results.loser && html("p.loser", {}, results.loser),
      html(
        "div.stack",
        {},
        html("section.panel", {}, html("h2", {}, text.this_game), html("ol.rows", {}, places)),
        leaguePanel(results.league),
      ),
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
 * @param {Scene} scene
 * @param {Finale} finale
 */
export function finaleView(scene, finale) {
  const steps = finale.podium.map((step) =>
    html(
      "li",
      { "data-rank": step.rank },
      step.names.map((name) => html("bdi", {}, name)),
      html("div.step", {}, html("b", {}, step.place), step.points),
    ),
  );
  const awards = finale.awards.map((award) =>
    html(
      "li",
      {},
      html("span.grow", {}, html("b", {}, award.title), html("small.faint", {}, award.detail)),
      html("bdi.value", {}, award.name),
    ),
  );
  return [
    html(
      "div.scroll.columns",
      { "data-shrinks": true },
      html("h2.outcome", {}, finale.heading),
      html(
        "section.panel",
        {},
        html("ol.podium", {}, steps),
        finale.others && html("p", {}, finale.others),
        finale.last_game && html("p.faint", {}, finale.last_game),
        html("p.faint", {}, finale.following),
      ),
      html(
        "div.stack",
        {},
        awards.length > 0 && html("section.panel", {}, html("ul.rows", {}, awards)),
        leaguePanel(finale.league),
      ),
    ),
    waitingView(scene, finale.waiting),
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
