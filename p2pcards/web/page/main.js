// Joins the parts of the page. It holds no rules and no words: the server sends all that it shows.

import { keepScreenOn } from "./awake.js";
import { MoveOffer, showInLink, takeSeatFromLink, tokenInLink } from "./connection/link.js";
import { Seat } from "./connection/seat.js";
import { Entry } from "./entry.js";
import { allowFeedback } from "./feedback.js";
import { listenForInput } from "./input.js";
import { memory } from "./memory.js";
import { Table } from "./table.js";
import { defineCards } from "./views/cards.js";
import { byId } from "./views/dom.js";

defineCards();
takeSeatFromLink();

const table = new Table();
const moveOffer = new MoveOffer();
const entry = new Entry(!!tokenInLink(), (pin) => seat.take(tokenInLink() ?? memory.token, pin));
const seat = new Seat({
  connected(connection) {
    showInLink(memory.token);
    keepScreenOn(true);
    moveOffer.hide();
    table.connected(connection);
  },
  scene(parts) {
    if (parts.labels) entry.useLabels(parts.labels);
    entry.hide();
    table.update(parts);
  },
  lost() {
    table.lost();
    if (memory.isSeated) moveOffer.showSoon();
    if (!table.latest) entry.showCutOff();
  },
  closed(why) {
    keepScreenOn(false);
    moveOffer.showSoon();
    table.closed(why[document.documentElement.lang]);
  },
  unseated(why) {
    keepScreenOn(false);
    moveOffer.hide();
    table.clear();
    entry.show(why);
  },
});

listenForInput(table.element, table);
// A new code that opens in this tab changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.hash === `#k=${memory.token}` || location.reload());
for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowFeedback);
byId("starting").hidden = true;
if (memory.isSeated && (tokenInLink() ?? memory.token) === memory.token) {
  entry.hide();
  seat.takeBack();
}
