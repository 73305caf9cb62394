// For a screen that a room shares: the last race, the score, and the way in.

import { html, svg } from "./dom.js";
import { scoreTable } from "./results.js";

/** @import { Invitation, Race, Scene } from "./types.js" */

const MARGIN = 4;

/** @param {Scene} scene */
export function audienceView(scene) {
  const { labels, race, scores, invitation, body } = scene;
  const hasScores = scores?.rows.some((row) => row.score.length) && body.kind !== "results";
  return html(
    "aside.audience",
    {},
    race && html("section.panel", {}, html("h2", {}, labels.text.last_race), raceView(race)),
    scores && hasScores && html("section.panel.tally", {}, scoreTable(scores.rows, labels)),
    invitation && html("section.panel.way-in", {}, invitationView(invitation, labels.text.qr_code)),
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
 * @param {string} label
 */
export function invitationView({ qr, lines }, label) {
  const size = qr.length + 2 * MARGIN;
  const dark = qr.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  const picture = svg(
    "svg.qr",
    {
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": label,
      "shape-rendering": "crispEdges",
    },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: dark.join("") }),
  );
  return [picture, ...lines.map((line) => html("p", {}, line))];
}
