// The shapes that the page's modules share. The API's own are in full at /docs.

/**
 * @typedef {Record<string, any>} State A game's public state.
 * @typedef {{code: string, facts: Record<string, any>, names: Record<string, string>, text: string, line: number | null}} GameEvent
 * @typedef {{action: string, label: string, hints: string[]} & Record<string, any>} Choice
 * @typedef {{question: string, choices: Choice[]} & Record<string, any>} Decision
 */

/**
 * @typedef {object} Step
 * @property {State} state
 * @property {Record<string, string>} actions By seat, as are `labels` and `indices`.
 * @property {Record<string, string>} labels
 * @property {Record<string, number>} indices
 * @property {{commitment: string, salt: string, action: string} | null} reveal
 * @property {string[]} narration
 * @property {GameEvent[]} events
 * @property {State} result
 * @property {any} [position] In a game on a table.
 * @property {any} [scene] The result, ready to draw, in a game that is not on a table.
 */

/**
 * @typedef {{id: string, game: string, title: string, seats: string[], seat: string, opponent: string, notes: string[],
 *   flyers: any[], steps: Step[], state: State, over: boolean, decision: Decision | null, unplayed: string[],
 *   commitment: string | null, payoffs: number[]} & Record<string, any>} Match
 */

/**
 * How one kind of game is drawn. A view's module exports `mount(stage, match)`, which fills `stage` and returns this.
 * Several may be mounted at once, so a view uses no ids and touches only the elements that it is given.
 *
 * @typedef {object} View
 * @property {(state: State, past?: Step[]) => void} show
 *   Draws any position at once, with nothing on offer. `past` is the game's steps that led to it, where they are known.
 * @property {(step: Step, tell: (event: GameEvent) => void) => Promise<void>} animate
 *   Plays a step from its events, and ends on its result. `tell` brings the log up to an event.
 * @property {(match: Match, controls: HTMLElement, choose: (...actions: string[]) => void) => void} offer
 *   Lets the player answer `match.decision`. The offer stands until the next `show` or `animate`.
 * @property {(match: Match, steps: Step[]) => {headline: string, details?: Node}} [outcome]
 *   How a finished game ended, given all of its steps.
 */

export {};
