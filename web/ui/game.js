/* A game: a puzzle and a list of moves, with those that were undone. */

/** @typedef {import('./types.js').Answer} Answer */

/**
 * @param {Answer} answer
 * @returns {import('./types.js').Choice[]}
 */
export function choicesOf({ choices = [] }) {
  return choices.map((choice) => ({ ...choice, from: choice.from ?? choice.to }));
}

/**
 * How long a game or a solution is, in the puzzle's own measure.
 * @param {Answer} answer
 */
export function measureOf({ distance, length = 0 }) {
  return distance?.replaceAll(' sqrt ', '√') ?? String(length);
}

export class Game {
  /**
   * @param {import('./types.js').Engine} engine
   * @param {import('./types.js').Source} source
   * @param {import('./types.js').About} about
   * @param {string[]} moves any that follow an illegal one are left out, with it
   */
  constructor(engine, source, about, moves) {
    this.engine = engine;
    this.source = source;
    this.about = { genre: '', unit: 'moves', ...about };
    /** The moves played, and after them those that can be redone. */
    this.line = moves;
    this.played = this.legalCount();
    this.line = moves.slice(0, this.played);
    this.state = this.stateAfter(this.played);
    /** In a direct mate the page answers each move, so they are undone in pairs. */
    this.opposed = this.findOpposition();
    /** @type {Answer | undefined} a whole solution, once the solver has been asked for one */
    this.solution = undefined;
  }

  get moves() {
    return this.line.slice(0, this.played);
  }

  get playable() {
    return this.state.status === 'solved';
  }

  get won() {
    const { state } = this;
    if (this.about.genre !== 'route') return Boolean(state.goal);
    // A route that could go on may already be as long as any.
    return Boolean(state.goal || (state.complete && measureOf(state) === this.record));
  }

  /** The measure of the solution, if that is proved best. */
  get record() {
    const { solution } = this;
    return solution?.status === 'solved' && solution.optimal !== false
      ? measureOf(solution)
      : undefined;
  }

  get choices() {
    return this.won ? [] : choicesOf(this.state);
  }

  findOpposition() {
    const first = this.about.genre === 'chess' ? this.stateAfter(0).choices?.at(0) : undefined;
    return Boolean(first && this.engine.play(this.source, first.text).defends);
  }

  /** @param {number} count */
  stateAfter(count) {
    return this.engine.play(this.source, this.line.slice(0, count).join(' '));
  }

  legalCount() {
    let [legal, illegal] = [0, this.line.length + 1];
    for (let count = this.line.length; illegal - legal > 1; count = (legal + illegal) >> 1) {
      if (this.stateAfter(count).status === 'solved') legal = count;
      else illegal = count;
    }
    return legal;
  }

  /** @param {number} count */
  goTo(count) {
    this.played = Math.max(0, Math.min(count, this.line.length));
    this.state = this.stateAfter(this.played);
  }

  /** @param {string} text of one of the choices */
  play(text) {
    if (this.line[this.played] !== text) this.line = [...this.moves, text];
    this.goTo(this.played + 1);
  }

  /** The number of moves played when it was last the user's turn. */
  turnBefore(count = this.played) {
    return count - (this.opposed && count % 2 === 0 ? 2 : 1);
  }

  turnAfter() {
    return this.played + (this.opposed && this.played % 2 === 0 ? 2 : 1);
  }
}
