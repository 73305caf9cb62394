// For a screen that a room shares: the last race, the score, and the way in.

import { html, svg } from "./dom.js";
import { scoreTable } from "./results.js";

/** @import { Invitation, Labels, Race, Scene, Scores } from "./types.js" */

const MARGIN = 4;

/**
 * @param {Scene} scene
 * @param {(Scores | Invitation)[]} parts
 */
export function sidebarView({ labels, body }, parts) {
  const race = body.kind === "game" && body.race;
  return html(
    "aside.sidebar",
    {},
    race && html("section.panel", {}, html("h2", {}, labels.text.last_race), raceView(race)),
    parts.map((part) =>
      part.kind === "scores"
        ? html("section.panel.tally", {}, scoreTable(part.rows, labels))
        : html("section.panel.way-in", {}, invitationView(part, labels)),
    ),
  );
}

/** @param {Race} race */
function raceView(race) {
  const slowest = Math.max(1, ...race.taps.map((tap) => tap.ms));
  const rows = race.taps.map((tap) =>
    html(
      "li",
      {},
      html("bdi.name", {}, tap.name),
      html("meter", { value: tap.ms, max: slowest }),
      html("b", {}, tap.time),
    ),
  );
  return html("ol.race", { "aria-label": race.verdict }, rows);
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
  return [
    picture,
    html("p", {}, `${text.scan_or_open} `, html("b", {}, address)),
    pin && html("p", {}, html("b", {}, pin)),
    html("p", {}, advice),
  ];
}
