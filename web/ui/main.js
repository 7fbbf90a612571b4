/* The page's entry: its three views, kept in step with the address. */
import { loadEngine } from '../engine.js';
import { byId, onPress, showText } from './dom.js';
import { buildGallery } from './gallery.js';
import { shareLink } from './keepsakes.js';
import { readLink, writeLink } from './link.js';
import { Table } from './table.js';

/** @typedef {import('./types.js').Source} Source */

class Page {
  /**
   * @param {import('./types.js').Engine} engine
   * @param {Source | null} own the puzzle that the page was written for; none in the playground
   */
  constructor(engine, own) {
    this.engine = engine;
    this.own = own;
    /** @type {{name?: string, text?: string}} the text that a link need not spell out */
    this.known = {};
    this.table = new Table(engine, () => this.writeAddress());
    byId('to-gallery').hidden = own !== null;
    onPress('to-play', () => this.switchTo('play'));
    onPress('to-edit', () => this.switchTo('edit'));
    onPress('share', () => void shareLink(location.href.split('#')[0] + this.fragment()));
    addEventListener('hashchange', () => this.followAddress());
  }

  /** @param {'gallery' | 'play' | 'edit'} view */
  showView(view) {
    document.body.dataset.view = view;
    for (const name of ['gallery', 'play', 'edit'])
      byId(`to-${name}`).setAttribute('aria-current', String(name === view));
  }

  /** @param {'play' | 'edit'} view */
  switchTo(view) {
    this.showView(view);
    this.writeAddress();
  }

  fragment() {
    const {
      source: { text, settings, start },
      game,
    } = this.table;
    return writeLink({
      ...(text === this.known.text ? { name: this.known.name } : { text }),
      settings,
      start: start ?? undefined,
      moves: game?.moves ?? [],
      editing: document.body.dataset.view === 'edit',
    });
  }

  writeAddress() {
    if (!this.table.game) this.showView('edit');
    byId('link').hidden = true;
    try {
      history.replaceState(null, '', this.fragment());
    } catch {
      // Some browsers ration these. "Copy link" does not depend on the address.
    }
  }

  /** @param {string | undefined} missing a name that the library does not have */
  showGallery(missing) {
    this.table.leave();
    this.showView('gallery');
    document.title = 'Leapfrog';
    showText('gallery-notice', missing && `The library has no puzzle named “${missing}”.`);
    if (!byId('shelves').hasChildNodes()) buildGallery(this.engine);
  }

  followAddress() {
    const { name, settings, start, moves, editing, ...link } = readLink(location.hash);
    const named = name === undefined ? null : this.engine.libraryText(name);
    const base = named === null && link.text === undefined ? this.own : null;
    this.known = named === null ? { text: this.own?.text } : { name, text: named };
    const text = link.text ?? this.known.text;
    if (text === undefined) return this.showGallery(name);
    this.showView(editing ? 'edit' : 'play');
    const metric = this.own?.metric;
    this.table.open(
      { text, metric, settings: { ...base?.settings, ...settings }, start: start ?? base?.start },
      moves,
    );
    scrollTo(0, 0);
  }
}

try {
  new Page(await loadEngine(), JSON.parse(byId('puzzle').textContent ?? 'null')).followAddress();
} catch (error) {
  document.body.dataset.view = 'loading';
  showText('loading', `The page could not start in this browser: ${error}`);
}
