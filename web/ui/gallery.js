/* The library as shelves of cards. A card's picture is drawn when it first comes into view. */
import { byId, delay, element } from './dom.js';
import { writeLink } from './link.js';
import { parseSvg } from './picture.js';

/** @typedef {import('./types.js').Engine} Engine */

const SHELVES = new Map([
  ['moving', 'Hop, slide and jump'],
  ['army', 'Armies'],
  ['tour', 'Tours'],
  ['route', 'Routes'],
  ['chess', 'Chess'],
  ['trains', 'Trains'],
  ['counting', 'Counting'],
]);

/** These open the gallery, since they are the easiest way in. */
const OPENERS = ['toads-and-frogs', 'four-frogs', 'klotski', 'conways-soldiers', 'knights-tour'];

const BLANK_PUZZLE = `title My puzzle
note Change anything here, and the board follows.

start
  1 3 5
  4 . 2
goal
  1 2 3
  4 5 .

rule slide: any . -> . any
`;

/**
 * @param {string} fragment
 * @param {string} title
 * @param {string} credit
 */
function galleryCard(fragment, title, credit) {
  return element(
    'a',
    { class: 'card', href: fragment },
    element('div', { class: 'thumb', 'aria-hidden': 'true' }),
    element('strong', {}, title),
    element('small', {}, credit),
  );
}

/**
 * An army that is still to be placed is shown on every cell that it may have.
 * @param {Engine} engine
 * @param {string} text
 */
function thumbnail(engine, text) {
  if (engine.about({ text }).genre !== 'army') return engine.draw({ text }, 'position').svg;
  const { army = [], places = [], svg } = engine.play({ text });
  return army.length > 0 ? svg : engine.play({ text, start: places.join(' ') }).svg;
}

/** @param {Engine} engine */
function thumbnailPainter(engine) {
  let queue = Promise.resolve();
  const painter = new IntersectionObserver(
    (sightings) => {
      for (const { target } of sightings.filter(({ isIntersecting }) => isIntersecting)) {
        painter.unobserve(target);
        // One at a time, so that scrolling and typing come between them.
        queue = queue
          .then(() => delay(0))
          .then(() => {
            const text = engine.libraryText(target.getAttribute('data-name') ?? '') ?? '';
            const svg = thumbnail(engine, text);
            if (svg) target.querySelector('.thumb')?.append(parseSvg(svg));
          });
      }
    },
    { rootMargin: '200px' },
  );
  return painter;
}

/** @param {string} query */
function filterGallery(query) {
  const words = query.toLowerCase().split(/\s+/);
  let found = 0;
  for (const shelf of byId('shelves').querySelectorAll('section')) {
    const cards = [...shelf.querySelectorAll('a')];
    for (const card of cards)
      card.hidden = !words.every((word) => (card.dataset.words ?? '').includes(word));
    shelf.hidden = cards.every(({ hidden }) => hidden);
    if (!shelf.hidden) found++;
  }
  byId('no-match').hidden = found > 0;
}

/** @param {Engine} engine */
export function buildGallery(engine) {
  const painter = thumbnailPainter(engine);
  byId('write-own').setAttribute(
    'href',
    writeLink({ text: BLANK_PUZZLE, settings: {}, moves: [], editing: true }),
  );
  /** @type {Map<string, HTMLElement[]>} */
  const shelves = new Map([['Start here', []]]);
  for (const heading of SHELVES.values()) shelves.set(heading, []);

  const rank = (/** @type {string} */ name) =>
    OPENERS.includes(name) ? OPENERS.indexOf(name) : OPENERS.length;
  for (const { name, title, source } of [...engine.library()].sort(
    (a, b) => rank(a.name) - rank(b.name),
  )) {
    const { genre = '', note } = engine.about({ text: engine.libraryText(name) ?? '' });
    const card = galleryCard(
      writeLink({ name, settings: {}, moves: [], editing: false }),
      title ?? name,
      source ?? '',
    );
    card.dataset.name = name;
    card.dataset.words = [name, title, source, genre, note].join(' ').toLowerCase();
    painter.observe(card);
    shelves
      .get(OPENERS.includes(name) ? 'Start here' : (SHELVES.get(genre) ?? 'Counting'))
      ?.push(card);
  }

  byId('shelves').replaceChildren(
    ...[...shelves].map(([heading, cards]) =>
      element(
        'section',
        {},
        element('h2', {}, heading),
        element('div', { class: 'cards' }, ...cards),
      ),
    ),
    element('p', { id: 'no-match', role: 'status' }, 'No puzzle matches.'),
  );
  const search = /** @type {HTMLInputElement} */ (byId('search'));
  search.addEventListener('input', () => filterGallery(search.value));
  filterGallery(search.value);
}
