// The scene, as the server sends it. Every string is already in the player's language.

/**
 * @typedef {object} Scene
 * @property {number} number The server's name for it, by which draws, touches and keys refer to it.
 * @property {Labels} labels
 * @property {{title: string, status: string[]}} bar
 * @property {{name: string | null, is_watching: boolean}} you
 * @property {Body} body
 * @property {Action[]} actions
 * @property {string | null} guide A lesson's tip.
 * @property {Note[]} notes
 * @property {Page | null} page
 * @property {Dialog | null} dialog
 * @property {(Scores | Invitation)[] | null} sidebar Set for a watcher.
 * @property {number | null} seq Of the table's turn. A lesson's or a replay's has none.
 * @property {string | null} awaits_you
 * @property {boolean} can_go_back
 * @property {Poll | null} poll
 * @property {number} bells How often the bell has rung.
 */

/** @typedef {{text: Record<string, string>, cards: Record<string, string>, code: string, other_code: string, score_headings: string[]}} Labels */
/** @typedef {{id: string, target: string, label: string, is_refused: boolean, is_button: boolean, is_raced: boolean}} Action */
/** @typedef {{kind: string, words: string, advice: string | null}} Note */
/** @typedef {{seq: number, best_s: number}} Poll */
/** @typedef {{taps: {name: string, ms: number, time: string}[], verdict: string}} Race */
/** @typedef {{kind: "invitation", qr: string[], address: string, pin: string | null, advice: string}} Invitation */
/** @typedef {{role: string, lead: string, text: string}} Paragraph */
/** @typedef {{kind: "reading", paragraphs: Paragraph[]}} Reading */
/** @typedef {{title: string, points: [number, number][], in_words: string, marks: {seq: number, label: string}[]}} Chart */
/** @typedef {{kind: "review", chart: Chart | null, sections: {heading: string, lines: string[], retry_seq: number | null}[]}} Review */
/** @typedef {{kind: "menu", entries: {id: string, target: string, label: string, is_pointed: boolean}[]}} Menu */
/** @typedef {{name: string, title: string, content: Reading | Review | Scores | League | Invitation | Menu, actions: Action[]}} Page */
/** @typedef {{kind: "confirm" | "text" | "notice" | "warning", lines: string[], actions: Action[]}} Dialog */

/**
 * @template Table Each game's own file gives the shape of its table.
 * @typedef {object} Game
 * @property {"game"} kind
 * @property {string} game
 * @property {Table} table
 * @property {number} seq
 * @property {number | null} seat
 * @property {boolean} is_due
 * @property {[string, string][]} log The kind and the words of each of the last few lines.
 * @property {Motion | null} motion
 * @property {Race | null} race
 * @property {string | null} practice_call
 * @property {string} spoken What a screen reader is to say of the last change.
 * @property {boolean} is_quick
 * @property {Moment | null} moment
 * @property {{name: string, cards: string[]}[]} every_card In a replay.
 */

/**
 * Something that a room would shout about.
 * @typedef {object} Moment
 * @property {"burned" | "pickup" | "jump" | "race" | "comeback" | "turning" | "turned" | "ending"} kind
 * @property {number | null} player
 * @property {string} shout
 * @property {string} words
 * @property {(string | null)[]} cards
 * @property {{name: string, cards: string[]}[]} left What the others still had, at the end.
 * @property {number} since It is the same for as long as the moment is.
 */

/**
 * Where the last move sent cards.
 * @typedef {{player: number, cards: string[], pile: "taken" | "burned" | null, count: number, is_raced: boolean}} Motion
 */

/** @typedef {Lobby | Settings | Results | Finale | Game<unknown> | {kind: "message", words: string}} Body */

/** @typedef {{words: string, blocked: boolean, for_you: boolean, advice: string | null}} Waiting */
/** @typedef {{key: string, name: string, meaning: string, value: string}} Option */
/** @typedef {Option & {is_changed: boolean, is_pointed: boolean}} Setting */
/** @typedef {{kind: "settings", heading: string, groups: {title: string, rows: Setting[], is_by_rank: boolean}[]}} Settings */
/** @typedef {{name: string, gist: string, differences: {name: string, value: string}[]}} Summary */
/** @typedef {{id: string, target: string, name: string, meaning: string, is_current: boolean | null}} Choice */
/** @typedef {{name: string, label: string, status: string, aside: string, is_opener: boolean, is_ready: boolean, option: Option | null}} Player */
/** @typedef {{kind: "lobby", heading: string, players: Player[], plays: Summary, choices: Choice[], waiting: Waiting, opener: string | null, evening: string | null, league: League | null, pointed: number}} Lobby */

/** @typedef {{place: string, name: string, is_you: boolean, score: number[], status: string}} ScoreRow */
/** @typedef {{kind: "scores", rows: ScoreRow[], scoring: string}} Scores */
/** @typedef {{place: string, name: string, is_you: boolean, rating: string, change: string, figures: string[]}} LeagueRow */
/** @typedef {{kind: "league", title: string, rating_heading: string, change_heading: string, headings: string[], rows: LeagueRow[]}} League */
/**
 * @typedef {object} Finale
 * @property {"finale"} kind
 * @property {string} heading
 * @property {{rank: number, place: string, names: string[], points: string}[]} podium
 * @property {string | null} others
 * @property {{kind: string, title: string, name: string, detail: string}[]} awards
 * @property {string | null} last_game
 * @property {string} following
 * @property {Waiting | null} waiting
 * @property {League | null} league
 */
/**
 * @typedef {object} Results
 * @property {"results"} kind
 * @property {string} outcome
 * @property {string | null} doubt
 * @property {{place: string, name: string, is_you: boolean}[]} places
 * @property {ScoreRow[]} rows
 * @property {string | null} loser
 * @property {League | null} league
 * @property {Moment | null} ending
 * @property {string | null} following
 * @property {Waiting | null} waiting
 */

/** @typedef {{type: string} & Record<string, unknown>} Message */

export {};
