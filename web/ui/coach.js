/* What the solver knows of one game. Each question gives nothing if the page has since moved on. */
import { choicesOf } from './game.js';
import { GLANCE_SECONDS, STUDY_SECONDS } from './searcher.js';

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
    /** @type {{line: string[], steps: Choice[]}} a whole winning game, and the last of its moves */
    this.plan = { line: [], steps: [] };
    /** The engine has said that it gives no advice on this kind of puzzle. */
    this.refused = false;
  }

  /**
   * @param {number} seconds
   * @param {number} count of the game's moves
   * @returns {Promise<Answer | undefined>}
   */
  async advice(seconds = GLANCE_SECONDS, count = this.game.played) {
    const { engine, source, line } = this.game;
    const moves = line.slice(0, count).join(' ');
    const known = this.known.get(moves);
    if (known && (known.answer.status !== 'unknown' || known.seconds >= seconds))
      return known.answer;
    const answer = await this.searcher.ask(() => engine.advise(source, moves, { seconds }));
    if (answer && !answer.trapped) this.known.set(moves, { seconds, answer });
    if (answer?.status === 'error' && !answer.trapped) this.refused = true;
    return answer;
  }

  /** @param {number} seconds */
  async solve(seconds) {
    const { game } = this;
    if (game.solution) return game.solution;
    const answer = await this.searcher.ask(() => game.engine.solve(game.source, { seconds }));
    if (answer?.moves || answer?.tour || answer?.tours) game.solution = answer;
    return answer;
  }

  /**
   * Where advice is not to be had, any solution from here will do. It is sought as if the position
   * were a start, which forgets some of the game, so it counts only if it replays to a goal.
   * @param {number} seconds
   * @returns {Promise<boolean>} false if the question was dropped
   */
  async makePlan(seconds) {
    const {
      engine,
      source,
      state: { position: start },
      moves,
      about,
    } = this.game;
    const fromHere = moves.length > 0 && start && about.genre !== 'army';
    const found = await (fromHere
      ? this.searcher.ask(() => engine.solve({ ...source, start }, { seconds }))
      : this.solve(seconds));
    const before = fromHere ? moves : [];
    const steps = found?.moves?.map((move) => ({
      text: `${move.from}-${move.to}`,
      ...move,
      from: move.from ?? move.to,
    }));
    const line = [...before, ...(steps?.map(({ text }) => text) ?? [])];
    if (steps && engine.play(source, line.join(' ')).goal) this.plan = { line, steps };
    return found !== undefined;
  }

  /**
   * The next move of a solution in hand, if the game has kept to it so far.
   * @returns {Choice | undefined}
   */
  plannedMove() {
    const { solution, state, moves, choices } = this.game;
    const cells = solution?.tour ?? solution?.tours?.flat();
    if (cells) {
      const kept = state.moves?.every(({ to }, i) => to === cells[i]);
      return kept ? choices.find(({ to }) => to === cells[moves.length]) : undefined;
    }
    const { line, steps } = this.plan;
    return moves.every((move, i) => move === line[i])
      ? steps[moves.length - line.length + steps.length]
      : undefined;
  }

  /** @returns {Promise<{advice: Answer, choice?: Choice} | undefined>} `choice` leads to a win */
  async suggest() {
    const settled = this.known.get(this.game.moves.join(' '))?.answer.status === 'solved';
    const planned = settled ? undefined : this.plannedMove();
    if (planned) return { advice: { status: 'unknown' }, choice: planned };
    let advice = await this.advice();
    if (advice && !winningChoice(advice) && advice.status !== 'impossible') {
      if (!(await this.makePlan(this.refused ? STUDY_SECONDS : GLANCE_SECONDS))) return undefined;
      if (this.plannedMove()) return { advice, choice: this.plannedMove() };
      advice = await this.advice(STUDY_SECONDS);
    }
    return advice && { advice, choice: winningChoice(advice) };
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
  return choicesOf(advice).find(({ effect }) => effect === 'keeps' || effect === 'delays');
}

/**
 * The defender escapes if it can, and otherwise holds out longest.
 * @param {Answer} advice
 */
export function bestDefence(advice) {
  const choices = choicesOf(advice);
  return (
    choices.find(({ effect }) => effect === 'loses') ??
    choices.find(({ effect }) => effect === 'undecided') ??
    choices.at(0)
  );
}
