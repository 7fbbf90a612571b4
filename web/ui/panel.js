/* The words round the board: what the puzzle is, the scores, the notice and the lists of moves. */
import { amount, announce, button, byId, element, showText } from './dom.js';
import { parseSvg } from './picture.js';

/** @typedef {import('./types.js').Choice} Choice */
/** @typedef {import('./game.js').Game} Game */

/**
 * @typedef {object} Notice
 * @property {'info' | 'busy' | 'hint' | 'warning' | 'win'} kind
 * @property {string} text
 * @property {{label: string, act: () => void}} [action]
 */

/** @param {Notice} notice */
export function showNotice({ kind, text, action }) {
  const press = byId('notice-action');
  if (document.activeElement === press && !action) byId('board').focus({ preventScroll: true });
  if (kind !== 'busy' && text && text !== byId('notice-text').textContent) announce(text);
  byId('notice').dataset.kind = kind;
  byId('notice-text').textContent = text;
  showText('notice-action', action?.label);
  press.onclick = action?.act ?? null;
}

/** @param {[id: string, label: string, value: string][]} scores */
export function showScores(scores) {
  byId('scores').replaceChildren(
    ...scores.map(([id, label, value]) =>
      element('div', {}, element('dt', {}, label), element('dd', { id }, value)),
    ),
  );
}

/** @param {Game} game */
export function showAbout({ engine, source, about }) {
  const goal = ['moving', 'chess'].includes(about.genre)
    ? engine.draw(source, 'goal').svg
    : undefined;
  document.title = `${about.title ?? 'A puzzle'} · Leapfrog`;
  showText('title', about.title ?? 'A puzzle');
  showText('credit', about.source);
  showText('note', about.note);
  // A position in brackets is for those who cannot see the picture of it.
  const [before, position, after, ...more] = (about.task ?? '').split(/(as in \[[^\]]*\])/);
  const pictured = [
    before,
    element('span', { 'aria-hidden': 'true' }, 'as shown'),
    element('span', { class: 'unseen' }, position),
    after,
  ];
  byId('task').replaceChildren(
    ...(goal && position && more.length === 0 ? pictured : [about.task ?? '']),
  );
  byId('goal').replaceChildren(...(goal ? [parseSvg(goal)] : []));
}

/**
 * @param {Choice} choice
 * @param {string} unit
 */
function effectInWords({ effect, length = 0 }, unit) {
  if (effect === 'keeps') return ' ✓ best';
  if (effect === 'delays') return ` + needs ${amount(length, unit)}`;
  return effect === 'loses' ? ' ✕ loses' : '';
}

/**
 * @param {Choice[]} choices with their effects, once a hint has been asked for
 * @param {string} unit
 * @param {(choice: Choice) => void} take
 */
export function showChoices(choices, unit, take) {
  const list = byId('option-list');
  const focused = list.contains(document.activeElement);
  list.replaceChildren(
    ...choices.map((choice) =>
      button(choice.text + effectInWords(choice, unit), () => take(choice), {
        'data-effect': choice.effect ?? '',
      }),
    ),
  );
  if (choices.length === 0) list.append('None.');
  if (focused) (list.querySelector('button') ?? byId('board')).focus({ preventScroll: true });
}

/** @param {string[]} moves */
export function showRecord(moves) {
  byId('record-list').replaceChildren(...moves.map((move) => element('li', {}, move)));
}

/** @param {boolean} playable */
export function showPlayControls(playable) {
  for (const id of ['controls', 'options', 'record', 'help']) byId(id).hidden = !playable;
}
