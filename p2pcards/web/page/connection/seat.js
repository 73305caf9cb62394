// This browser's seat: takes it, and takes it again whenever the connection is lost.

import { memory, remember } from "../memory.js";
import { Connection } from "./connection.js";

/** @import { Ending, Reason } from "./connection.js" */
/** @import { Scene } from "../types.js" */

const TAB = String(Math.random());
const RETRY_MS = 300;
/** A laptop that has closed the table is often started again, so the page looks for it a while. */
const CLOSED_RETRY_MS = 1000;
const CLOSED_WAIT_MS = 600_000;
/** How long each try may take, in turn: most are quick, and a slow link still gets its chance. */
const PATIENCE_MS = [1000, 1000, 1500, 4000];

/**
 * @typedef {object} SeatListener
 * @property {(connection: Connection) => void} connected
 * @property {(parts: Partial<Scene>) => void} scene
 * @property {() => void} lost It is trying again.
 * @property {(why: Reason) => void} closed The laptop has said that it stops serving.
 * @property {(why: Reason) => void} unseated It has stopped trying.
 */

export class Seat {
  /** @param {SeatListener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {Connection | null} */
    this.connection = null;
    /** @type {{token: string, pin: string, returning: boolean} | null} */
    this.wanted = null;
    this.tries = 0;
    this.retry = 0;
    /** @type {number | null} */
    this.closedAtMs = null;
    // A phone that wakes may hold a connection that is dead, and a clock that has stood still.
    const wake = () => document.hidden || this.connect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /**
   * @param {string} token
   * @param {string} pin
   */
  take(token, pin) {
    this.wanted = { token, pin, returning: false };
    this.connect();
  }

  takeBack() {
    this.wanted = { token: memory.token, pin: "", returning: true };
    this.connect();
  }

  connect() {
    if (!this.wanted) return;
    this.hangUp();
    const { secret, name, language, isWatching } = memory;
    const request = { secret, name, language, tab: TAB, watching: isWatching, ...this.wanted };
    const connection = new Connection(request, PATIENCE_MS[this.tries++ % PATIENCE_MS.length], {
      seated: (token) => {
        remember({ token, isSeated: true });
        this.wanted = { token, pin: "", returning: true };
        this.closedAtMs = null;
        this.listener.connected(connection);
      },
      scene: (parts) => {
        this.tries = 0;
        this.listener.scene(parts);
      },
      ended: (ending) => this.end(ending),
      lost: () => this.tryAgain(),
    });
    this.connection = connection;
  }

  tryAgain() {
    this.hangUp();
    if (this.closedAtMs === null) {
      this.listener.lost();
      this.connectIn(this.tries ? RETRY_MS : RETRY_MS / 6);
    } else if (Date.now() - this.closedAtMs < CLOSED_WAIT_MS) {
      this.connectIn(CLOSED_RETRY_MS);
    }
  }

  /** @param {number} ms */
  connectIn(ms) {
    // A tab that is out of sight waits until it is looked at, or it would take a newer tab's seat.
    if (!document.hidden) this.retry = setTimeout(() => this.connect(), ms);
  }

  /** @param {Ending} ending */
  end({ kind, why }) {
    if (kind === "closed") {
      this.closedAtMs = Date.now();
      this.listener.closed(why);
    }
    if ((kind === "closed" || kind === "busy") && this.wanted?.returning) return this.tryAgain();
    this.hangUp();
    this.wanted = this.closedAtMs = null;
    if (kind !== "moved") remember({ isSeated: false });
    this.listener.unseated(why);
  }

  hangUp() {
    clearTimeout(this.retry);
    this.connection?.close();
    this.connection = null;
  }
}
