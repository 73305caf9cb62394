// Times a player by this page's own clock, from the frame that drew a card to their touch.

/** @import { Connection } from "./connection.js" */
/** @import { Poll, Scene } from "../types.js" */

const SCENES_KEPT = 64;

export class Stamps {
  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {{number: number, seq: number | null, atMs: number, offset: number}[]} The latest first. */
    this.draws = [];
    /** @type {Poll | null} */
    this.poll = null;
    this.timer = 0;
  }

  /**
   * Stamp a scene. Call it in each frame, once the scene is in the page.
   * @param {Scene} scene
   */
  drew({ number, seq }) {
    const [before] = this.draws;
    if (number === before?.number) return;
    const atMs = performance.now();
    // A card that is shown again was known from its first showing, so it keeps that offset.
    const offset =
      seq !== null && seq === before?.seq ? before.offset : this.connection.clock.offset();
    // The draws of an earlier game must not answer this one's polls.
    const earlier = this.draws.filter((one) => (one.seq ?? -1) <= (seq ?? -1));
    this.draws = [{ number, seq, atMs, offset }, ...earlier].slice(0, SCENES_KEPT);
    this.connection.queue({ type: "drew", scene: number, at: atMs / 1000 + offset });
    this.answerPoll();
  }

  /**
   * Find the scene that showed at that time, and the time on the server's clock. A draw and its
   * touch get one offset, so that an error in the clock cancels out of the reaction.
   * @param {number} atMs
   */
  stamp(atMs) {
    const draw = this.draws.find((one) => one.atMs <= atMs);
    return draw && { scene: draw.number, at: atMs / 1000 + draw.offset };
  }

  /** @param {Poll | null} poll */
  polled(poll) {
    this.poll = poll;
    this.answerPoll();
  }

  /** Pass, once this player has looked for as long as the best so far took. */
  answerPoll() {
    clearTimeout(this.timer);
    const poll = this.poll;
    if (!poll) return;
    const draw = this.draws.filter((one) => (one.seq ?? -1) >= poll.seq).pop();
    const lookedS = draw ? (performance.now() - draw.atMs) / 1000 : 0;
    if (lookedS >= poll.best_s || document.hidden) {
      this.poll = null;
      this.connection.send({
        type: "passed",
        seq: poll.seq,
        elapsed_s: Math.max(lookedS, poll.best_s),
      });
    } else if (draw) {
      this.timer = setTimeout(() => this.answerPoll(), 1000 * (poll.best_s - lookedS) + 1);
    }
  }
}
