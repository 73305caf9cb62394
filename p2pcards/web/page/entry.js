// The first screen: a name, and at a locked table perhaps a PIN.

import { isShared, memory, remember } from "./memory.js";
import { cardPicture } from "./views/cards.js";
import { byId, html } from "./views/dom.js";

/** @import { Reason } from "./connection/connection.js" */
/** @import { Labels } from "./types.js" */

const RETRY_MS = 1000;

export class Entry {
  /**
   * @param {boolean} hasToken
   * @param {(pin: string) => void} sit The name is in `memory` by then.
   */
  constructor(hasToken, sit) {
    this.hasToken = hasToken;
    this.sit = sit;
    this.form = byId("entry");
    this.name = /** @type {HTMLInputElement} */ (byId("name"));
    this.pin = /** @type {HTMLInputElement} */ (
      html("input", { id: "pin", inputmode: "numeric", autocomplete: "off" })
    );
    /** @type {Labels | null} */
    this.labels = null;
    /** @type {(labels: Labels) => string} */
    this.why = () => "";
    this.name.value ||= memory.name;
    byId("entry-cards").append(...["AS", "QH", "TC", "7D"].map((card) => cardPicture(card)));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(false);
    });
    byId("entry-watch").addEventListener("click", () => this.submit(true));
    byId("entry-language").addEventListener("click", () => {
      remember({ language: this.labels?.other_code ?? memory.language });
      this.translate();
    });
    this.form.hidden = false;
    this.name.focus();
    this.translate();
  }

  /** @param {boolean} isWatching */
  submit(isWatching) {
    // A television has no name of its own.
    const name = this.name.value.trim() || (isWatching && this.labels?.text.screen) || "";
    remember({ name, isWatching });
    this.say(() => "");
    this.sit(this.pin.value);
  }

  async translate() {
    try {
      const response = await fetch(`labels?language=${encodeURIComponent(memory.language)}`);
      const { labels, locked } = await response.json();
      const pinLabel = html("label", { for: "pin", "data-label": "pin" });
      byId("entry-pin").replaceChildren(...(locked && !this.hasToken ? [pinLabel, this.pin] : []));
      this.useLabels(labels);
    } catch {
      setTimeout(() => this.translate(), RETRY_MS);
    }
  }

  /** @param {Labels} labels */
  useLabels(labels) {
    this.labels = labels;
    document.documentElement.lang = labels.code;
    for (const element of document.querySelectorAll(":is(#entry, #move) [data-label]")) {
      element.textContent = labels.text[element.getAttribute("data-label") ?? ""];
    }
    byId("entry-warning").textContent = isShared ? "" : labels.text.no_site_data;
    this.say(this.why);
  }

  /**
   * Come back with a reason. The token may be the trouble, so a locked table now offers its PIN box.
   * @param {Reason} why
   */
  async show(why) {
    this.hasToken = false;
    this.name.value = memory.name;
    this.form.hidden = false;
    this.say(({ code }) => why[code]);
    await this.translate();
    (this.name.value && this.pin.isConnected ? this.pin : this.name).focus();
  }

  hide() {
    this.name.blur();
    this.form.hidden = true;
  }

  showCutOff() {
    this.form.hidden = false;
    this.say(({ text }) => text.cut_off);
  }

  /** @param {(labels: Labels) => string} why It is asked again when the language changes. */
  say(why) {
    this.why = why;
    byId("entry-why").textContent = this.labels ? why(this.labels) : "";
  }
}
