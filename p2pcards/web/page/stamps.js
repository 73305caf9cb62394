// Times a player by this page's own clock, from the frame that drew a card to their touch.

/** @import { Connection } from "./connection.js" */
/** @import { Poll, Turn } from "./types.js" */

const TURNS_KEPT = 64;

export class Stamps {
  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {{number: number, seq: number, atMs: number, offset: number}[]} The latest first. */
    this.draws = [];
    /** @type {Poll | null} */
    this.poll = null;
    this.timer = 0;
  }

  /**
   * Call it in each frame, once the turn is in the page.
   * @param {Turn | null} turn
   */
  drew(turn) {
    if (!turn?.number) this.draws = [];
    if (!turn?.number || turn.number === this.draws[0]?.number) return;
    const atMs = performance.now();
    const offset = this.connection.clock.offset();
    // A card that is shown again was known from its first showing.
    const first = this.draws[0]?.seq === turn.seq ? this.draws[0] : { atMs, offset };
    const draw = { ...first, number: turn.number, seq: turn.seq };
    this.draws = [draw, ...this.draws.filter((one) => one.seq <= turn.seq)].slice(0, TURNS_KEPT);
    this.connection.queue({ type: "drew", turn: turn.number, at: draw.atMs / 1000 + draw.offset });
    this.answerPoll();
  }

  /**
   * The turn that showed at that time, and the time on the server's clock. A draw and its touch
   * get one offset, so that an error in the clock cancels out of the reaction.
   * @param {number} atMs
   */
  stamp(atMs) {
    const draw = this.draws.find((one) => one.atMs <= atMs);
    const offset = draw?.offset ?? this.connection.clock.offset();
    return { turn: draw?.number ?? null, at: atMs / 1000 + offset };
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
    const draw = this.draws.filter((one) => one.seq >= poll.seq).pop();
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
