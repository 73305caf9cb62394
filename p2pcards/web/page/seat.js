// This browser's seat: takes it, and takes it again whenever the connection is lost.

import { askForSeat, Connection, Refusal } from "./connection.js";
import { memory, remember } from "./memory.js";

/** @import { Ending, Scene } from "./types.js" */

const TAB = String(Math.random());
const RETRY_MS = 300;
/** How long each try may take, in turn: most are quick, and a slow link still gets its chance. */
const PATIENCE_MS = [1000, 1000, 1500, 4000];

/**
 * @typedef {object} SeatListener
 * @property {(connection: Connection) => void} connected
 * @property {(parts: Partial<Scene>) => void} scene
 * @property {() => void} lost It is trying again.
 * @property {(why: string) => void} unseated It has stopped trying.
 */

export class Seat {
  /** @param {SeatListener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {Connection | null} */
    this.connection = null;
    /** @type {AbortController | null} */
    this.attempt = null;
    /** @type {{token: string, pin: string, returning: boolean} | null} */
    this.wanted = null;
    this.tries = 0;
    this.retry = 0;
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

  async connect() {
    if (!this.wanted) return;
    this.hangUp();
    const attempt = new AbortController();
    this.attempt = attempt;
    const timer = setTimeout(() => attempt.abort(), PATIENCE_MS[this.tries++ % PATIENCE_MS.length]);
    const { secret, name, language, isWatching } = memory;
    const request = { secret, name, language, tab: TAB, watching: isWatching, ...this.wanted };
    try {
      const { token, ticket, clock } = await askForSeat(request, attempt.signal);
      if (attempt !== this.attempt) return;
      remember({ token, isSeated: true });
      this.wanted = { token, pin: "", returning: true };
      this.connection = new Connection(ticket, clock, {
        scene: (parts) => {
          this.tries = 0;
          this.listener.scene(parts);
        },
        ended: (ending) => this.end(ending),
        lost: () => this.tryAgain(),
      });
      this.listener.connected(this.connection);
    } catch (error) {
      if (attempt !== this.attempt) return;
      if (error instanceof Refusal) this.end({ why: error.message, is_moved: false });
      else this.tryAgain();
    } finally {
      clearTimeout(timer);
    }
  }

  tryAgain() {
    this.hangUp();
    this.listener.lost();
    if (document.hidden) return; // until it is looked at, or it would take a newer tab's seat
    this.retry = setTimeout(() => this.connect(), this.tries ? RETRY_MS : RETRY_MS / 6);
  }

  /** @param {Ending} ending */
  end(ending) {
    this.hangUp();
    this.wanted = null;
    if (!ending.is_moved) remember({ isSeated: false });
    this.listener.unseated(ending.why);
  }

  hangUp() {
    clearTimeout(this.retry);
    this.attempt?.abort();
    this.connection?.close();
    this.attempt = null;
    this.connection = null;
  }
}
