/* Playing one game: moves, undoing, the solver's verdict after each, hints and watching. */
import { Coach, bestDefence } from './coach.js';
import { announce, byId, delay, enable, onPress, sentence } from './dom.js';
import { choicesOf } from './game.js';
import { showChoices, showNotice, showPlayControls, showRecord, showScores } from './panel.js';
import { GLANCE_SECONDS } from './searcher.js';
import { progressInWords, scoresOf, winInWords } from './verdicts.js';

/** @typedef {import('./types.js').Answer} Answer */
/** @typedef {import('./types.js').Choice} Choice */

const WATCH_PACE_MS = 550;
const REPLY_PACE_MS = 450;

export class Player {
  /**
   * @param {import('./game.js').Game} game
   * @param {import('./board.js').Board} board
   * @param {import('./searcher.js').Searcher} searcher
   * @param {() => void} onChange is told whenever the moves change
   */
  constructor(game, board, searcher, onChange) {
    this.game = game;
    this.board = board;
    this.searcher = searcher;
    this.onChange = onChange;
    this.coach = new Coach(game, searcher);
    /** Goes up whenever the user does something, so that whatever was waiting knows to stop. */
    this.epoch = 0;
    this.watching = false;
    /** @type {number | undefined} the proved least length from the start */
    this.least = undefined;
  }

  open() {
    showPlayControls(true);
    this.interrupt();
    this.draw();
    void this.judge();
  }

  /** Stops all that is under way, and returns a test of whether nothing has happened since. */
  interrupt() {
    const epoch = ++this.epoch;
    this.searcher.drop();
    this.setWatching(false);
    return () => epoch === this.epoch;
  }

  /** @param {boolean} watching */
  setWatching(watching) {
    this.watching = watching;
    byId('watch').textContent = watching ? 'Pause' : 'Watch';
  }

  /** @param {{move?: Choice}} [change] */
  draw(change) {
    const { game } = this;
    const { genre, unit } = game.about;
    const take = (/** @type {Choice} */ choice) => this.take(choice);
    const choices = game.state.defends ? [] : game.choices;
    const visiting = genre === 'tour' || genre === 'route';
    const { svg = '', places } = game.state;
    this.board.show({ svg, places, choices, take, visiting, exact: genre === 'chess' }, change);
    showChoices(choices, unit, take);
    showRecord(game.moves);
    this.score('…');
    enable('undo', game.played > 0);
    enable('restart', game.played > 0);
    enable('redo', game.played < game.line.length);
    enable('hint', !game.won);
    this.onChange();
  }

  /** @param {string} left */
  score(left) {
    showScores(scoresOf(this.game, left, this.coach.hopeless ? 'none' : this.least));
  }

  /** @param {Choice} choice */
  advance(choice) {
    this.game.play(choice.text);
    announce(`Played ${choice.text}.`);
    this.draw({ move: choice });
  }

  /** @param {Choice} choice */
  take(choice) {
    this.interrupt();
    this.advance(choice);
    void this.judge();
  }

  /** @param {number} count */
  goTo(count) {
    this.interrupt();
    this.game.goTo(count);
    announce(this.game.played === 0 ? 'At the start.' : `After ${this.game.moves.at(-1)}.`);
    this.draw({});
    void this.judge();
  }

  /** Asks the solver about the position, and says what it finds. */
  async judge() {
    const { game, coach, epoch } = this;
    if (game.won) this.showWin();
    else showNotice({ kind: 'busy', text: 'Thinking…' });
    /** @type {Answer | undefined} */
    const advice = game.won ? { status: 'solved', length: 0 } : await coach.advice();
    if (!advice || epoch !== this.epoch) return;
    this.showVerdict(advice);
    if (game.state.defends && !game.won) return this.defend(advice);
    if (game.about.genre === 'route' ? game.solution : this.least !== undefined) return;
    const first = await (game.about.genre === 'route'
      ? coach.solve(GLANCE_SECONDS)
      : coach.advice(GLANCE_SECONDS, 0));
    if (epoch !== this.epoch || first?.status !== 'solved' || first.optimal === false) return;
    this.least = first.length;
    this.showVerdict(advice);
  }

  /** @param {Answer} advice */
  async defend(advice) {
    const { epoch } = this;
    const reply = bestDefence(advice) ?? this.game.choices.at(0);
    if (!reply) return;
    await delay(REPLY_PACE_MS);
    if (epoch === this.epoch) this.take(reply);
  }

  /** @param {Answer} advice */
  showVerdict(advice) {
    const { game } = this;
    if (advice.status === 'solved' && game.played === 0) this.least = advice.length;
    this.score(
      advice.status === 'solved'
        ? String(advice.length)
        : advice.status === 'impossible'
          ? 'none'
          : '?',
    );
    if (game.won) this.showWin();
    else if (advice.status === 'impossible' || game.choices.length === 0) this.showLoss();
    else if (advice.status === 'unknown') this.showTooBig();
    else showNotice({ kind: 'info', text: progressInWords(game, advice, this.least) });
  }

  showWin() {
    const action = { label: 'Play again', act: () => this.goTo(0) };
    showNotice({ ...winInWords(this.game, this.least), action });
  }

  showLoss() {
    const { played, choices, about } = this.game;
    if (played === 0) return void this.explainImpossible();
    if (this.coach.hopeless)
      return showNotice({
        kind: 'warning',
        text: 'It cannot be won from this start, but see how far you get.',
      });
    const loss =
      about.genre === 'route'
        ? 'this can no longer be the longest route'
        : 'the puzzle can no longer be won';
    const text = `${choices.length === 0 ? 'No move is left' : 'Dead end'}: ${loss}.`;
    showNotice({
      kind: 'warning',
      text,
      action: { label: 'Take me back', act: () => void this.retreat() },
    });
  }

  async explainImpossible() {
    const { epoch } = this;
    const text = 'This puzzle cannot be won.';
    showNotice({ kind: 'warning', text });
    const reason = (await this.coach.solve(GLANCE_SECONDS))?.reason;
    if (reason && epoch === this.epoch)
      showNotice({ kind: 'warning', text: `${text} ${sentence(reason)}` });
  }

  showTooBig() {
    showNotice({
      kind: 'info',
      text: 'This search is too big for a quick answer in the browser. You can still play.',
      action: { label: 'Think longer', act: () => void this.hint() },
    });
  }

  async retreat() {
    const current = this.interrupt();
    showNotice({ kind: 'busy', text: 'Looking for where it went wrong…' });
    const count = await this.coach.lastHope();
    if (count !== undefined && current()) this.goTo(count);
  }

  /**
   * A move that leads to a win; if there is none, the notice says why.
   * @param {() => boolean} current
   */
  async findMove(current) {
    const stop = { label: 'Stop', act: () => this.goTo(this.game.played) };
    const slow = setTimeout(() => {
      if (current())
        showNotice({ kind: 'busy', text: 'Searching, for up to half a minute…', action: stop });
    }, 300);
    const found = await this.coach.suggest();
    clearTimeout(slow);
    if (!found || !current()) return undefined;
    if (found.advice.status === 'solved' || found.advice.status === 'impossible')
      this.showVerdict(found.advice);
    else this.score('?');
    if (found.choice || found.advice.status === 'impossible') return found;
    const action = this.game.played > 0 ? { label: 'Restart', act: () => this.goTo(0) } : undefined;
    const text =
      this.coach.refused && action
        ? 'No solution was found from here. There are hints from the start.'
        : 'This search is too big for the browser. Save the .leap file, and try the leapfrog program on it.';
    showNotice({ kind: 'warning', text, action });
    return found;
  }

  async hint() {
    const { advice, choice } = (await this.findMove(this.interrupt())) ?? {};
    if (!advice || !choice) return;
    if (advice.defends) return this.defend(advice);
    this.board.hold(undefined);
    this.board.mark({ hint: choice });
    if (advice.choices)
      showChoices(choicesOf(advice), this.game.about.unit, (taken) => this.take(taken));
    const doubt =
      choice.effect === 'keeps' ? '' : '. It leads to a solution, if perhaps not the best.';
    showNotice({
      kind: 'hint',
      text: `Hint: ${choice.text}${doubt}`,
      action: { label: 'Play it', act: () => this.take(choice) },
    });
  }

  async watch() {
    if (this.watching) return this.goTo(this.game.played);
    if (this.game.won) this.goTo(0);
    const current = this.interrupt();
    this.setWatching(true);
    for (let pace = delay(150); !this.game.won; pace = delay(WATCH_PACE_MS)) {
      const { choice } = (await this.findMove(current)) ?? {};
      if (!current()) return;
      if (!choice) return this.setWatching(false);
      showNotice({ kind: 'info', text: 'Watching a solution. Pause it to take over.' });
      await pace;
      if (!current()) return;
      this.advance(choice);
    }
    this.setWatching(false);
    await this.judge();
  }
}

/** @param {() => Player | undefined} current the game on the page */
export function listenToControls(current) {
  /** @type {Record<string, (player: Player) => unknown>} */
  const acts = {
    undo: (player) => player.goTo(player.game.turnBefore()),
    redo: (player) => player.goTo(player.game.turnAfter()),
    restart: (player) => player.goTo(0),
    hint: (player) => player.hint(),
    watch: (player) => player.watch(),
  };
  for (const [id, act] of Object.entries(acts)) {
    onPress(id, () => {
      const player = current();
      if (player) act(player);
    });
  }
}
