// One connection to a seat: scenes come as server-sent events, and messages go by POST.

import { ServerClock } from "./clock.js";

/** @import { Ending, Message, Scene } from "./types.js" */

const SILENCE_MS = 1800;
const PRESENCE_MS = 1500;
const MOST_WAITING = 40;
const GONE = 410;
const BUSY = [429, 503];

/** The server said no, and `message` says why. */
export class Refusal extends Error {}

/**
 * @typedef {object} Listener
 * @property {(parts: Partial<Scene>) => void} scene
 * @property {(ending: Ending) => void} ended
 * @property {() => void} lost
 */

/**
 * Ask for a seat. Throws a Refusal, or any other error if it is worth asking again.
 * @param {{language: string, returning: boolean} & Record<string, unknown>} request
 * @param {AbortSignal} signal
 * @returns {Promise<{token: string, ticket: string, clock: ServerClock}>}
 */
export async function askForSeat(request, signal) {
  const sentMs = performance.now();
  const address = `sit?language=${encodeURIComponent(request.language)}`;
  const response = await fetch(address, { method: "POST", body: JSON.stringify(request), signal });
  if (request.returning && BUSY.includes(response.status)) throw new Error(response.statusText);
  if (!response.ok) throw new Refusal(await response.text());
  const { token, ticket, now } = await response.json();
  const clock = new ServerClock();
  clock.sample(sentMs, now);
  return { token, ticket, clock };
}

export class Connection {
  /**
   * @param {string} ticket
   * @param {ServerClock} clock
   * @param {Listener} listener
   */
  constructor(ticket, clock, listener) {
    this.ticket = ticket;
    this.clock = clock;
    this.listener = listener;
    /** @type {Message[]} Those not known to have arrived. */
    this.waiting = [];
    this.arrived = 0;
    this.postedMs = Number.NEGATIVE_INFINITY;
    this.requests = new AbortController();
    this.watchdog = setTimeout(() => this.lose(), 2 * SILENCE_MS);
    this.events = new EventSource(`events?ticket=${ticket}`);
    this.events.onerror = () => this.lose();
    this.events.onmessage = (event) => this.receive(JSON.parse(event.data));
  }

  /** @param {Partial<Scene> & {ended?: Ending}} parts */
  receive(parts) {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.lose(), SILENCE_MS);
    if (parts.ended) {
      this.close();
      this.listener.ended(parts.ended);
      return;
    }
    if (Object.keys(parts).length) this.listener.scene(parts);
    // Not on a timer, which a browser slows down in a tab that is out of sight.
    if (performance.now() - this.postedMs > PRESENCE_MS) this.post();
  }

  /**
   * Send it with whatever goes next.
   * @param {Message} message
   */
  queue(message) {
    if (this.waiting.push(message) % MOST_WAITING === 0) this.post();
  }

  /** @param {Message} message */
  send(message) {
    this.waiting.push(message);
    this.post();
  }

  /** Each request repeats what may not have arrived, so that none waits for the one before. */
  async post() {
    const sentMs = performance.now();
    const total = this.arrived + this.waiting.length;
    const body = JSON.stringify({
      ticket: this.ticket,
      first: this.arrived,
      messages: this.waiting,
    });
    this.postedMs = sentMs;
    try {
      const response = await fetch("say", { method: "POST", body, signal: this.requests.signal });
      if (response.status === GONE) return; // the stream will say why
      if (!response.ok) throw new Error(response.statusText);
      this.clock.sample(sentMs, (await response.json()).now);
      this.waiting.splice(0, total - this.arrived);
      this.arrived = Math.max(this.arrived, total);
    } catch {
      this.lose();
    }
  }

  lose() {
    if (this.requests.signal.aborted) return;
    this.close();
    this.listener.lost();
  }

  close() {
    clearTimeout(this.watchdog);
    this.events.close();
    this.requests.abort();
  }
}
