// Joins the parts of the page. It holds no rules and no words: the server sends all that it shows.

import { keepScreenOn } from "./awake.js";
import { defineCards } from "./cards.js";
import { byId } from "./dom.js";
import { Entry } from "./entry.js";
import { allowFeedback } from "./feedback.js";
import { listenForInput } from "./input.js";
import { memory } from "./memory.js";
import { Seat } from "./seat.js";
import { Table } from "./table.js";

defineCards();

// The link's token is in its fragment, which a browser never sends.
const scanned = () => new URLSearchParams(location.hash.slice(1) || location.search).get("k");
const table = new Table();
const entry = new Entry(!!scanned(), (pin) => seat.take(scanned() ?? memory.token, pin));
const seat = new Seat({
  connected(connection) {
    history.replaceState(history.state, "", `/#k=${memory.token}`);
    keepScreenOn(true);
    table.connected(connection);
  },
  scene(parts) {
    entry.hide();
    table.update(parts);
  },
  lost() {
    table.lost();
    if (!table.latest) entry.showCutOff();
  },
  closed() {
    keepScreenOn(false);
    table.lost();
  },
  unseated(why) {
    keepScreenOn(false);
    table.clear();
    entry.show(why);
  },
});

listenForInput(table.element, table);
// A new code that opens in this tab changes only the fragment, which loads nothing.
addEventListener("hashchange", () => scanned() === memory.token || location.reload());
for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowFeedback);
byId("starting").hidden = true;
if (memory.isSeated && (scanned() ?? memory.token) === memory.token) {
  entry.hide();
  seat.takeBack();
}
