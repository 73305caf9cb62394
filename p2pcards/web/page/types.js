// The scene, as the server sends it. Every string is already in the player's language.

/**
 * @typedef {object} Scene
 * @property {Labels} labels
 * @property {{title: string, status: string[]}} bar
 * @property {{name: string | null, is_watching: boolean, is_spectator: boolean}} you
 * @property {Turn | null} turn
 * @property {Body} body
 * @property {Action[]} actions
 * @property {Note[]} notes
 * @property {string[]} log The last few moves.
 * @property {string} spoken What a screen reader is to say of the last change.
 * @property {string | null} guide A lesson's tip, or the place in a replay.
 * @property {Race | null} race
 * @property {Scores | null} scores
 * @property {Invitation | null} invitation
 * @property {Dialog | null} dialog
 * @property {Sheet | null} sheet
 * @property {Poll | null} poll
 * @property {number} bells How often the bell has rung.
 */

/** @typedef {{text: Record<string, string>, cards: Record<string, string>, code: string, other_code: string, score_headings: string[]}} Labels */
/** @typedef {{id: string, target: string, label: string, refusal: string | null}} Action */
/** @typedef {{kind: string, words: string, advice: string | null}} Note */
/** @typedef {{seq: number, best_s: number}} Poll */
/** @typedef {{taps: {name: string, ms: number, time: string}[], verdict: string}} Race */
/** @typedef {{qr: string[], lines: string[]}} Invitation */
/** @typedef {{title: string, sections: {title: string, points: string[]}[], name: string}} Sheet */

/**
 * @typedef {object} Dialog
 * @property {string[]} lines
 * @property {"confirm" | "text" | "notice" | "warning"} kind
 * @property {string[]} choices The ids of the actions that lead on from a notice or a warning.
 * @property {string} yes
 */

/**
 * @typedef {object} Turn
 * @property {number | null} number The server's name for it. A lesson's or a replay's has none.
 * @property {number} seq
 * @property {boolean} is_due
 * @property {number | null} seat
 * @property {Motion | null} motion
 */

/**
 * Where the last move sent cards.
 * @typedef {{player: number, cards: string[], pile: "taken" | "burned" | null}} Motion
 */

/** @typedef {Lobby | Results | BurnTable | EgyptianTable | PlainTable | {kind: "waiting", words: string}} Body */

/** @typedef {{words: string, blocked: boolean, for_you: boolean, advice: string | null}} Waiting */
/** @typedef {{key: string, label: {name: string, meaning: string}, value: string}} Option */
/** @typedef {{name: string, label: string, status: string, aside: string, is_opener: boolean, level: Option | null}} Player */
/** @typedef {{kind: "lobby", heading: string, players: Player[], options: Option[], waiting: Waiting, opener: string | null}} Lobby */

/** @typedef {{place: string, name: string, is_you: boolean, score: number[], status: string}} ScoreRow */
/** @typedef {{rows: ScoreRow[], scoring: string}} Scores */
/**
 * @typedef {object} Results
 * @property {"results"} kind
 * @property {string} outcome
 * @property {string | null} doubt
 * @property {{place: string, name: string, is_you: boolean}[]} places
 * @property {ScoreRow[]} rows
 * @property {string | null} following
 * @property {Waiting | null} waiting
 */

/** @typedef {{player: number, name: string, due: boolean, held: number, up: string[], blind: number, finish: string | null}} PublicHand */
/** @typedef {{card: string | null, chosen: boolean, playable: boolean | null, under_cursor: boolean, special: string | null}} FanCard */
/**
 * @typedef {object} OwnCards
 * @property {string} label
 * @property {FanCard[]} fan
 * @property {[string[], number] | null} on_table
 * @property {{name: string, held: string[], public: PublicHand} | null} idle
 */
/**
 * @typedef {object} BurnTable
 * @property {"burn"} kind
 * @property {PublicHand[]} others
 * @property {number} stock
 * @property {string[]} pile
 * @property {string} prompt
 * @property {string | null} effect
 * @property {string[]} specials
 * @property {OwnCards | null} own
 */

/** @typedef {{name: string, due: boolean, count: number, place: string | null, state: string | null}} Stack */
/**
 * @typedef {object} EgyptianTable
 * @property {"egyptian"} kind
 * @property {Stack[]} stacks
 * @property {(string | null)[]} top
 * @property {boolean} shows_first
 * @property {string | null} first
 * @property {{name: string, example: string}[]} patterns
 * @property {number} pile
 * @property {number} buried
 * @property {{told: string, taps: [string, number][]} | null} taken
 * @property {string} prompt
 * @property {string | null} practice_call
 * @property {string | null} verdict
 */

/** @typedef {{kind: "plain", facts: string[], prompt: string, moves: string[], chosen: number | null}} PlainTable */

/** @typedef {{type: string} & Record<string, unknown>} Message */

export {};
