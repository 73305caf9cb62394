// What a room sees beside the table: the way in, and everyone's points or ratings.

import { html, svg } from "./dom.js";
import { nameView } from "./game.js";

/** @import { Invitation, Labels, League, Scene, Scores } from "../types.js" */

const MARGIN = 4;

/**
 * @param {Scene} scene
 * @param {(Scores | Invitation)[]} parts
 */
export function sidebarView({ body, labels }, parts) {
  const scores = parts.find((part) => part.kind === "scores");
  const invitation = parts.find((part) => part.kind === "invitation");
  const league = "league" in body && body.league;
  return html(
    "aside.sidebar.scroll",
    {},
    scores ? pointsView(scores, labels) : body.kind !== "lobby" && league && ratingsView(league),
    invitation && html("section.way-in", {}, invitationView(invitation, labels)),
  );
}

/**
 * @param {Scores} scores
 * @param {Labels} labels
 */
function pointsView({ rows }, { text }) {
  const scored = rows.filter((row) => row.score.length);
  return ranking("section.points", text.the_evening, scored, (row) => [
    html("b", {}, row.score[0]),
  ]);
}

/** @param {League} league */
function ratingsView({ title, rows }) {
  return ranking("section.points.ratings", title, rows, (row) => [
    html("small.faint", {}, row.change),
    html("b", {}, row.rating),
  ]);
}

/**
 * @template {{place: string, name: string}} Row
 * @param {string} kind
 * @param {string} title
 * @param {Row[]} rows The best first.
 * @param {(row: Row) => HTMLElement[]} figures
 */
function ranking(kind, title, rows, figures) {
  const lines = rows.map((row) =>
    html("li", { "data-leads": row.place === rows[0].place }, nameView(row.name), figures(row)),
  );
  const attributes = { "data-shrinks": true, "data-key": `${title} ${lines.length}` };
  return html(kind, attributes, html("h2", {}, title), html("ol", {}, lines));
}

/**
 * @param {Invitation} invitation
 * @param {Labels} labels
 */
export function invitationView({ qr, address, pin, advice }, { text }) {
  const size = qr.length + 2 * MARGIN;
  const dark = qr.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  const picture = svg(
    "svg.qr",
    {
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": text.qr_code,
      "shape-rendering": "crispEdges",
    },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: dark.join("") }),
  );
  const [host, port] = address.replace("http://", "").split(":");
  return [
    picture,
    html("p", {}, text.scan_or_open),
    html("p.address", {}, host, html("wbr"), `:${port}`),
    pin && html("p.address", {}, pin),
    html("p.advice", {}, advice),
  ];
}
