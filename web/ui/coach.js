/* What the solver knows of one game. Each question gives nothing if the page has since moved on. */
import {choicesOf} from './game.js';
import {GLANCE_SECONDS, STUDY_SECONDS} from './searcher.js';

/** @typedef {import('./types.js').Answer} Answer */
/** @typedef {import('./types.js').Choice} Choice */

export class Coach {
  /**
   * @param {import('./game.js').Game} game
   * @param {import('./searcher.js').Searcher} searcher
   */
  constructor(game, searcher) {
    this.game = game;
    this.searcher = searcher;
    /** @type {Map<string, {seconds: number, answer: Answer}>} by move list */
    this.known = new Map();
    /** The engine has said that it gives no advice on this kind of puzzle. */
    this.refused = false;
  }

  /**
   * @param {number} seconds
   * @param {number} count of the game's moves
   * @returns {Promise<Answer | undefined>}
   */
  async advice(seconds = GLANCE_SECONDS, count = this.game.played) {
    const {engine, source, line} = this.game;
    const moves = line.slice(0, count).join(' ');
    const known = this.known.get(moves);
    if (known && (known.answer.status !== 'unknown' || known.seconds >= seconds)) return known.answer;
    const answer = await this.searcher.ask(() => engine.advise(source, moves, {seconds}));
    if (answer) this.known.set(moves, {seconds, answer});
    if (answer?.status === 'error') this.refused = true;
    return answer;
  }

  /** @param {number} seconds */
  async solve(seconds) {
    const {game} = this;
    if (game.solution) return game.solution;
    const answer = await this.searcher.ask(() => game.engine.solve(game.source, {seconds}));
    if (answer?.moves || answer?.tour || answer?.tours) game.solution = answer;
    return answer;
  }

  /**
   * The solution's next move, if the game has kept to it so far.
   * @returns {Choice | undefined}
   */
  alongSolution() {
    const {solution, state, moves, choices} = this.game;
    const cells = solution?.tour ?? solution?.tours?.flat();
    if (cells) {
      const kept = state.moves?.every(({to}, i) => to === cells[i]);
      return kept ? choices.find(({to}) => to === cells[moves.length]) : undefined;
    }
    const steps = solution?.moves?.map((move) =>
      ({text: `${move.from}-${move.to}`, ...move, from: move.from ?? move.to}));
    return moves.every((move, i) => move === steps?.[i]?.text) ? steps?.[moves.length] : undefined;
  }

  /**
   * @returns {Promise<{advice: Answer, choice?: Choice} | undefined>} `choice` leads to a win
   */
  async suggest() {
    const planned = this.alongSolution();
    if (planned) return {advice: {status: 'unknown'}, choice: planned};
    let advice = await this.advice();
    if (advice && this.game.played === 0 && !winningChoice(advice) && advice.status !== 'impossible') {
      if (!await this.solve(this.refused ? STUDY_SECONDS : 2 * GLANCE_SECONDS)) return undefined;
      if (this.alongSolution()) return {advice, choice: this.alongSolution()};
    }
    if (advice && !winningChoice(advice)) advice = await this.advice(STUDY_SECONDS);
    return advice && {advice, choice: winningChoice(advice)};
  }

  /** The puzzle was lost before any move was made. */
  get hopeless() {
    return this.known.get('')?.answer.status === 'impossible';
  }

  /** How many moves to keep, so that the game is not known to be lost. */
  async lastHope() {
    let count = this.game.turnBefore();
    for (; count > 0; count = this.game.turnBefore(count)) {
      const advice = await this.advice(GLANCE_SECONDS, count);
      if (!advice) return undefined;
      if (advice.status !== 'impossible') break;
    }
    return count;
  }
}

/** @param {Answer} advice */
function winningChoice(advice) {
  return choicesOf(advice).find(({effect}) => effect === 'keeps' || effect === 'delays');
}

/**
 * The defender escapes if it can, and otherwise holds out longest.
 * @param {Answer} advice
 */
export function bestDefence(advice) {
  const choices = choicesOf(advice);
  return choices.find(({effect}) => effect === 'loses') ??
    choices.find(({effect}) => effect === 'undecided') ?? choices.at(0);
}
