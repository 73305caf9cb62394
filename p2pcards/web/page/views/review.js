// A review: its chart, and what was found.

import { actionButton, findAction } from "./buttons.js";
import { html, svg } from "./dom.js";

/** @import { Chart, Page, Review } from "../types.js" */

const [WIDTH, HEIGHT, MARK] = [320, 110, 9];

/**
 * @param {Page} page
 * @param {Review} review
 */
export function reviewView(page, { chart, sections }) {
  const parts = sections.map(({ heading, lines, retry_seq }) =>
    html(
      "section",
      {},
      html("h3", {}, heading),
      lines.map((line) => html("p.point", {}, line)),
      retry_seq !== null && actionButton(findAction(page, "retry", String(retry_seq))),
    ),
  );
  return [
    html("div.review", {}, chart && html("h3", {}, chart.title), chart && chartView(chart), parts),
  ];
}

/** @param {Chart} chart */
function chartView({ points, marks, in_words }) {
  const span = Math.max(points[points.length - 1][0], 1);
  /** @type {(seq: number) => number} */
  const x = (seq) => (seq / span) * WIDTH;
  /** @type {(share: number) => number} */
  const y = (share) => (1 - share) * HEIGHT;
  const line = points.map(([seq, share]) => `${x(seq)},${y(share)}`).join(" ");
  let lastX = Number.NEGATIVE_INFINITY;
  const inOrder = [...marks].sort((one, other) => one.seq - other.seq);
  const marked = inOrder.map(({ seq, label }, before) => {
    const share = (points.find(([at]) => at >= seq) ?? points[0])[1];
    // Marks of moves that were close together stand side by side, within the chart.
    const mostX = WIDTH - 2 * MARK * (marks.length - 1 - before);
    lastX = Math.min(Math.max(x(seq), lastX + 2 * MARK), mostX);
    const number = svg("text", { x: lastX, y: y(share) }, label);
    return svg("g", {}, svg("circle", { cx: lastX, cy: y(share), r: MARK }), number);
  });
  const labels = [1, 0.5, 0].map((share) =>
    svg("text.axis", { x: -MARK, y: y(share) }, `${100 * share}%`),
  );
  const viewBox = `${-5 * MARK} ${-MARK} ${WIDTH + 6 * MARK} ${HEIGHT + 2 * MARK}`;
  return svg(
    "svg.chart",
    { viewBox, role: "img", "aria-label": in_words },
    svg("rect", { width: WIDTH, height: HEIGHT }),
    svg("polygon", { points: `${x(points[0][0])},${HEIGHT} ${line} ${WIDTH},${HEIGHT}` }),
    svg("line", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    svg("polyline", { points: line }),
    labels,
    marked,
  );
}
