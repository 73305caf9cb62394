// The page's estimate of the serving machine's clock, made as NTP makes it.

const SAMPLES = 10;

export class ServerClock {
  constructor() {
    /** @type {{trip: number, offset: number}[]} */
    this.samples = [];
  }

  /**
   * @param {number} sentMs
   * @param {number} serverS What the server's clock read, between then and now.
   */
  sample(sentMs, serverS) {
    const nowMs = performance.now();
    this.samples.push({ trip: nowMs - sentMs, offset: serverS - (sentMs + nowMs) / 2000 });
    this.samples = this.samples.slice(-SAMPLES);
  }

  /** Add this to a time of the page's, in seconds, to get the server's. */
  offset() {
    return this.samples.reduce((best, one) => (one.trip < best.trip ? one : best)).offset;
  }
}
