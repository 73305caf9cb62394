// Joins the parts of the page. It holds no rules and no words: the server sends all that it shows.

import { defineCards } from "./cards.js";
import { Entry } from "./entry.js";
import { allowFeedback } from "./feedback.js";
import { listenForInput } from "./input.js";
import { memory } from "./memory.js";
import { Seat } from "./seat.js";
import { Table } from "./table.js";

defineCards();

const scanned = () => new URLSearchParams(location.search).get("k");
const table = new Table();
const entry = new Entry(!!scanned(), (pin) => seat.take(scanned() ?? memory.token, pin));
const seat = new Seat({
  connected(connection) {
    if (scanned() !== memory.token) history.replaceState(null, "", `?k=${memory.token}`);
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
  unseated(why) {
    table.clear();
    entry.show(why);
  },
});

listenForInput(table.element, table);
for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowFeedback);
if (memory.isSeated && (scanned() ?? memory.token) === memory.token) {
  entry.hide();
  seat.takeBack();
}
