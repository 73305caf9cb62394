// A game's places, the evening's score, and the finale of an evening that is won.

import { html } from "./dom.js";
import { nameView } from "./game.js";
import { leaguePanel } from "./league.js";
import { waitingView } from "./lobby.js";
import { endingView } from "./moment.js";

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
      nameView(row.name),
    ),
  );
  const { doubt, loser, ending } = results;
  const headline = html(
    "div.headline",
    {},
    html("h2.outcome", { "data-blocked": !!doubt }, doubt ?? results.outcome),
    !doubt && loser && html("p.loser", {}, loser),
    ending && endingView(ending, scene.labels),
  );
  const game = html(
    "section.panel.places",
    {},
    html("h2", {}, text.this_game),
    html("ol.rows", {}, places),
  );
  // A screen that only watches has no place in its own score.
  const rows = results.rows.filter((row) => !(scene.sidebar && row.is_you && !row.score.length));
  const evening = html(
    "section.panel",
    {},
    html("h2", {}, text.the_evening),
    scoreTable(rows, scene.labels),
    html("p.faint", {}, results.following),
  );
  return [
    html(
      "div.scroll.columns",
      { "data-shrinks": true },
      html("div.stack", {}, headline, game),
      html("div.stack", {}, evening, !scene.sidebar && leaguePanel(results.league)),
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
      step.names.map(nameView),
      html("div.step", {}, html("b", {}, step.place), step.points),
    ),
  );
  const awards = finale.awards.map(({ title, name, detail }) =>
    html("li", {}, html("small", {}, title), nameView(name), html("small.faint", {}, detail)),
  );
  return [
    html(
      "div.scroll.columns.finale",
      { "data-shrinks": true },
      html("h2.outcome", {}, finale.heading),
      html("div.stack", {}, html("ol.podium", {}, steps), html("p", {}, finale.others)),
      html("ul.awards", {}, awards),
      html("p.faint", {}, [finale.last_game, finale.following].filter(Boolean).join(" ")),
      !scene.sidebar && leaguePanel(finale.league),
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
      html("th", { scope: "row" }, nameView(row.name), html("small.faint", {}, row.status)),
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
