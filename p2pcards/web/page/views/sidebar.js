// What a room sees beside the table: the way in, and everyone's points.

import { html, svg } from "./dom.js";
import { nameView } from "./game.js";

/** @import { Invitation, Labels, Scene, Scores } from "../types.js" */

const MARGIN = 4;

/**
 * @param {Scene} scene
 * @param {(Scores | Invitation)[]} parts
 */
export function sidebarView({ labels }, parts) {
  const sections = parts.map((part) =>
    part.kind === "scores"
      ? pointsView(part, labels)
      : html("section.way-in", {}, invitationView(part, labels)),
  );
  return html("aside.sidebar.scroll", {}, sections);
}

/**
 * @param {Scores} scores
 * @param {Labels} labels
 */
function pointsView({ rows }, { text }) {
  const scored = rows.filter((row) => row.score.length);
  const lines = scored.map((row) =>
    html(
      "li",
      { "data-leads": row.place === scored[0].place },
      nameView(row.name),
      html("b", {}, row.score[0]),
    ),
  );
  const attributes = { "data-shrinks": true, "data-key": lines.length };
  const heading = html("h2", {}, text.the_evening);
  return html("section.points", attributes, heading, html("ol", {}, lines));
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
