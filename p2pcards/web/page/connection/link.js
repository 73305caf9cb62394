// The page's address, which holds the table's token and can carry a seat to another address.
// Both go in the fragment, which a browser never sends.

import { memory, remember } from "../memory.js";
import { byId } from "../views/dom.js";

const OFFER_AFTER_MS = 8000;

/** Give the token that the page was opened with, if any. */
export function tokenInLink() {
  return new URLSearchParams(location.hash.slice(1) || location.search).get("k");
}

/** @param {string | null} token It is all that the address is to hold from now on. */
export function showInLink(token) {
  history.replaceState(history.state, "", token ? `/#k=${token}` : "/");
}

/** Take the seat that the link has brought from another address, if it has. */
export function takeSeatFromLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const secret = fields.get("seat") ?? "";
  if (!/^[0-9a-f]{32}$/.test(secret)) return;
  remember({ secret, name: fields.get("name") ?? "", isSeated: false });
  showInLink(tokenInLink());
}

/**
 * The offer to follow the table to another address. A browser keeps its data by address, so a guest
 * who scanned the new code would be a new player.
 */
export class MoveOffer {
  constructor() {
    this.element = byId("move");
    this.timer = 0;
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.follow(/** @type {HTMLInputElement} */ (byId("move-address")).value);
    });
    this.element.addEventListener("keydown", (event) => event.stopPropagation());
  }

  /** Show it unless the connection is soon back. */
  showSoon() {
    this.timer ||= setTimeout(() => {
      this.element.hidden = false;
    }, OFFER_AFTER_MS);
  }

  hide() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.element.hidden = true;
  }

  /** @param {string} typed It must be numeric, so that a seat is never sent to a web site. */
  follow(typed) {
    const plain = typed.normalize("NFKC").replaceAll("。", ".").trim();
    const [, host, port] = plain.match(/^(?:http:\/\/)?(\d+(?:\.\d+){3})(?::(\d+))?\/?$/i) ?? [];
    const fields = new URLSearchParams({ k: memory.token, seat: memory.secret, name: memory.name });
    byId("move-why").hidden = !!host;
    // In a new tab, so that this one still has the seat if the address was mistyped.
    if (host) open(`http://${host}:${port ?? location.port}/#${fields}`, "_blank", "noopener");
  }
}
