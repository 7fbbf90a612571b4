/* One puzzle on the page, with its text, its parameters and whatever is being done with it. */
import { showArmyButtons, showMuster } from './army.js';
import { Board } from './board.js';
import { byId, onPress } from './dom.js';
import { Editor } from './editor.js';
import { Game } from './game.js';
import { download } from './keepsakes.js';
import { listenToKeyboard } from './keyboard.js';
import { showAbout } from './panel.js';
import { showParameters } from './parameters.js';
import { Player, listenToControls } from './player.js';
import { listenToPointer } from './pointer.js';
import { Searcher } from './searcher.js';
import { showcase } from './showcase.js';

/** @typedef {import('./types.js').Source} Source */

export class Table {
  /**
   * @param {import('./types.js').Engine} engine
   * @param {() => void} onChange is told whenever the source or the moves change
   */
  constructor(engine, onChange) {
    this.engine = engine;
    this.onChange = onChange;
    this.board = new Board();
    this.searcher = new Searcher(engine);
    this.editor = new Editor((text) => this.edit(text));
    /** @type {Source} */
    this.source = { text: '', settings: {} };
    /** @type {Game | undefined} nothing while the text has an error */
    this.game = undefined;
    /** @type {Player | undefined} */
    this.player = undefined;
    /** The user is placing an army, and has not begun to play. */
    this.placing = false;
    listenToPointer(this.board);
    listenToKeyboard(this.board);
    listenToControls(() => this.player);
    onPress('army-mode', () => {
      this.placing = !this.placing;
      this.begin(this.source);
    });
    onPress('save-leap', () => download(this.game?.about.title ?? '', 'leap', this.source.text));
    onPress('save-svg', () => download(this.game?.about.title ?? '', 'svg', this.board.scene.svg));
  }

  /** Stops all that is under way. */
  leave() {
    this.player?.interrupt();
    this.searcher.drop();
    this.engine.cancel();
    this.player = this.game = undefined;
  }

  /**
   * @param {Source} source
   * @param {string[]} moves
   */
  open(source, moves) {
    this.editor.setText(source.text);
    this.placing = !source.start;
    this.read(source, moves);
    byId('player').hidden = !this.game;
  }

  /** @param {string} text */
  edit(text) {
    this.placing = true;
    this.read({ ...this.source, text, settings: {}, start: null }, []);
  }

  /**
   * Takes up a source that may have errors, and shows them in the editor.
   * @param {Source} source
   * @param {string[]} moves
   */
  read(source, moves) {
    const about = this.begin(source, moves);
    const failed = about.status !== 'solved';
    const place = about.origin === 'start' ? { line: null } : {};
    /** @type {import('./editor.js').Finding[]} */
    const errors = failed ? [{ message: 'memory ran out', ...about, ...place, kind: 'error' }] : [];
    this.editor.showFindings([
      ...errors,
      ...(about.warnings ?? []).map((warning) => ({
        ...warning,
        kind: /** @type {const} */ ('warning'),
      })),
    ]);
    if (!failed)
      showParameters(about.parameters ?? [], (name, value) => this.setParameter(name, value));
  }

  /**
   * @param {string} name
   * @param {number} value
   * @returns {string | undefined} the fault, in which case the game goes on as it was
   */
  setParameter(name, value) {
    const source = { ...this.source, settings: { ...this.source.settings, [name]: value } };
    const about = this.engine.about(source);
    if (about.status !== 'solved') return about.message ?? 'memory ran out';
    this.begin(source);
    return undefined;
  }

  /**
   * If the source has an error, the last board stays, dimmed and out of reach.
   * @param {Source} source
   * @param {string[]} moves
   */
  begin(source, moves = []) {
    const about = this.engine.about(source);
    this.leave();
    this.source = source;
    byId('player').inert = about.status !== 'solved';
    if (about.status === 'solved') this.seat(new Game(this.engine, source, about, moves));
    this.onChange();
    return about;
  }

  /** @param {Game} game */
  seat(game) {
    const { board, searcher } = this;
    const { places = [], army = [] } = game.state;
    this.game = game;
    byId('player').hidden = false;
    this.placing = places.length > 0 && game.played === 0 && (this.placing || army.length === 0);
    showAbout(game);
    showArmyButtons(game, this.placing);
    if (this.placing) {
      showMuster({
        game,
        board,
        searcher,
        enlist: (men) => this.begin({ ...game.source, start: men.join(' ') }),
      });
    } else if (game.playable) {
      this.player = new Player(game, board, searcher, this.onChange);
      this.player.open();
    } else {
      void showcase(game, board, searcher);
    }
  }
}
