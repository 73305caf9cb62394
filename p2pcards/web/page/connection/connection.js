// One encrypted connection to a seat: scenes come as server-sent events, and messages go by POST.

import { Cipher, hexOf, KEY_BYTES, newKeyPair } from "./encryption.js";

/** @import { Message, Scene } from "../types.js" */

const SILENCE_MS = 1800;
const PRESENCE_MS = 1500;
const MOST_WAITING = 40;
const CLOCK_SAMPLES = 10;
const GONE = 410;
// What is sent is padded, since its length could tell a name or a card.
const SEAT_REQUEST_BYTES = 512;
const BYTES_PER_MESSAGE = 128;

/** @typedef {Record<string, string>} Reason A sentence in each language. */
/** @typedef {{kind: "unseated" | "moved" | "busy" | "closed", why: Reason}} Ending */

/**
 * @typedef {object} Listener
 * @property {(token: string) => void} seated
 * @property {(parts: Partial<Scene>) => void} scene
 * @property {(ending: Ending) => void} ended
 * @property {() => void} lost
 */

export class Connection {
  /**
   * Connect, and ask for a seat.
   * @param {object} request
   * @param {number} patienceMs How long the laptop may take to answer at first.
   * @param {Listener} listener
   */
  constructor(request, patienceMs, listener) {
    this.listener = listener;
    this.clock = new ServerClock();
    /** @type {Message[]} Those not known to have arrived. */
    this.waiting = [];
    this.arrived = 0;
    this.postedMs = Number.NEGATIVE_INFINITY;
    this.requests = new AbortController();
    /** @type {Cipher | null} */
    this.cipher = null;
    /** @type {EventSource | null} */
    this.events = null;
    this.watchdog = 0;
    this.open(request, patienceMs).catch(() => this.lose());
  }

  /**
   * @param {object} request
   * @param {number} patienceMs
   */
  async open(request, patienceMs) {
    const { privateKey, publicKey } = newKeyPair();
    this.expectAnswerWithin(patienceMs);
    const { status, answer } = await this.exchange("hello", publicKey);
    if (status !== 200) return this.lose();
    const cipher = new Cipher(privateKey, answer.slice(0, KEY_BYTES));
    this.cipher = cipher;
    this.expectAnswerWithin(2 * SILENCE_MS);
    const asking = hexOf(cipher.encrypt(request, SEAT_REQUEST_BYTES));
    this.events = new EventSource(`events?request=${asking}`);
    this.events.onerror = () => this.lose();
    this.events.onmessage = (event) => this.receive(cipher, event.data);
  }

  /**
   * @param {Cipher} cipher
   * @param {string} base64
   */
  receive(cipher, base64) {
    let event;
    try {
      event = cipher.decrypt(fromBase64(base64));
    } catch {
      return this.lose();
    }
    this.expectAnswerWithin(SILENCE_MS);
    if (event.ended) {
      this.close();
      return this.listener.ended(event.ended);
    }
    if (event.seated) this.listener.seated(event.seated.token);
    if (event.scene && Object.keys(event.scene).length) this.listener.scene(event.scene);
    // Not on a timer, which a browser slows down in a tab that is out of sight.
    if (performance.now() - this.postedMs > PRESENCE_MS) this.post();
  }

  /**
   * Send a message with whatever goes next.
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

  /** Send all that may not have arrived, so that no request waits for the one before. */
  async post() {
    if (!this.cipher) return;
    const total = this.arrived + this.waiting.length;
    const batch = { first: this.arrived, messages: this.waiting };
    const body = this.cipher.encrypt(batch, BYTES_PER_MESSAGE * (1 + this.waiting.length));
    this.postedMs = performance.now();
    try {
      const { status } = await this.exchange("say", body);
      if (status === GONE) return; // the stream will say why
      if (status !== 200) return this.lose();
      this.waiting.splice(0, total - this.arrived);
      this.arrived = Math.max(this.arrived, total);
    } catch {
      this.lose();
    }
  }

  /**
   * Post some bytes. A good answer ends with the laptop's time, which sets the clock.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  async exchange(path, bytes) {
    const sentMs = performance.now();
    const body = /** @type {BodyInit} */ (bytes);
    const response = await fetch(path, { method: "POST", body, signal: this.requests.signal });
    const answer = await response.arrayBuffer();
    if (response.ok) this.clock.sample(sentMs, new DataView(answer.slice(-8)).getFloat64(0, true));
    return { status: response.status, answer: new Uint8Array(answer) };
  }

  /** @param {number} ms */
  expectAnswerWithin(ms) {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.lose(), ms);
  }

  lose() {
    if (this.requests.signal.aborted) return;
    this.close();
    this.listener.lost();
  }

  close() {
    clearTimeout(this.watchdog);
    this.events?.close();
    this.requests.abort();
  }
}

/** The page's estimate of the laptop's clock, made as NTP makes it. */
class ServerClock {
  constructor() {
    /** @type {{trip: number, offset: number}[]} */
    this.samples = [];
  }

  /**
   * @param {number} sentMs
   * @param {number} serverS What the laptop's clock read, between then and now.
   */
  sample(sentMs, serverS) {
    const nowMs = performance.now();
    this.samples.push({ trip: nowMs - sentMs, offset: serverS - (sentMs + nowMs) / 2000 });
    this.samples = this.samples.slice(-CLOCK_SAMPLES);
  }

  /** Give what to add to a time of the page's, in seconds, to get the laptop's. */
  offset() {
    return this.samples.reduce((best, one) => (one.trip < best.trip ? one : best)).offset;
  }
}

/** @param {string} base64 */
function fromBase64(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
