// The league's rows for those who are at the table.

import { html } from "./dom.js";
import { nameView } from "./game.js";

/** @import { League } from "../types.js" */

/**
 * Show only the ratings. The league's own page has the other figures.
 * @param {League | null} league
 */
export function leaguePanel(league) {
  return (
    league &&
    html(
      "section.panel",
      {},
      html("h2", {}, league.title),
      leagueTable({ ...league, headings: [] }),
    )
  );
}

/** @param {League} league */
export function leagueTable({ rows, headings, rating_heading, change_heading }) {
  const lines = rows.map((row) =>
    html(
      "li",
      { "aria-current": row.is_you },
      html("span.place", {}, row.place),
      nameView(row.name),
      html("span.faint", { title: change_heading }, row.change),
      html("b", { title: rating_heading }, row.rating),
      headings.length > 0 &&
        html(
          "small.faint",
          {},
          headings.map((one, at) => `${one}\u00a0${row.figures[at]}`).join(" · "),
        ),
    ),
  );
  return html("ol.rows.league", {}, lines);
}
