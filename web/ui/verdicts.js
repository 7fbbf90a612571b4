/* How a game stands, in figures and in words. `least` is the proved best length, if it is known. */
import { amount } from './dom.js';
import { measureOf } from './game.js';

/** @typedef {import('./game.js').Game} Game */

/**
 * @param {Game} game
 * @param {string} left what to show as the minimum from here
 * @param {number | 'none' | undefined} least
 * @returns {[id: string, label: string, value: string][]}
 */
export function scoresOf(game, left, least) {
  const {
    state,
    about: { genre, unit },
    played,
  } = game;
  const unknown = left === '…' ? left : '?';
  if (genre === 'tour') {
    const cells = state.svg?.match(/class="lf-cell"/g)?.length;
    return [
      ['played', 'cells visited', String(played)],
      ['left', 'still to visit', cells ? String(cells - played) : left],
    ];
  }
  if (genre === 'route') {
    return [
      ['played', `${state.distance ? 'distance' : unit} so far`, measureOf(state)],
      ['least', 'longest possible', game.record ?? unknown],
    ];
  }
  return [
    ['played', `${unit} so far`, measureOf(state)],
    ['left', 'minimum from here', game.won ? '0' : left],
    state.weight
      ? ['weight', 'army’s weight', state.weight.decimal]
      : ['least', 'best possible', String(least ?? game.record ?? unknown)],
  ];
}

/**
 * @param {Game} game
 * @param {import('./types.js').Answer} advice
 * @param {number | undefined} least
 */
export function progressInWords(
  { played, state, about: { genre, unit } },
  { status, length = 0 },
  least,
) {
  if (state.defends) return 'The defence replies…';
  if (played === 0 && (genre === 'tour' || genre === 'route')) return 'Click a cell to begin.';
  if (played === 0 && genre === 'trains') return 'Click an engine, then where it should go.';
  if (played === 0) return 'Click or drag a piece to move it.';
  if (status !== 'solved' || least === undefined) return 'Your move.';
  if (genre === 'tour') return 'The tour can still be finished.';
  if (genre === 'route') return 'This can still be a longest route.';
  const over = (state.length ?? 0) + length - least;
  return over > 0
    ? `It can still be won, in ${amount(over, unit)} over the best.`
    : 'On course for the best possible.';
}

/**
 * @param {Game} game
 * @param {number | undefined} least
 * @returns {import('./panel.js').Notice}
 */
export function winInWords(game, least) {
  const {
    state,
    about: { genre, unit },
  } = game;
  if (genre === 'tour') return { kind: 'win', text: 'Solved: every cell is visited!' };
  if (genre === 'route') {
    const longest = game.record;
    if (longest === measureOf(state)) return { kind: 'win', text: 'Solved: no route is longer!' };
    return {
      kind: 'info',
      text: `The route can go no further.${longest ? ' There is a longer one.' : ''}`,
    };
  }
  const { length = 0 } = state;
  const solved = `Solved in ${amount(length, unit)}`;
  if (least === undefined || length < least) return { kind: 'win', text: `${solved}!` };
  return {
    kind: 'win',
    text:
      length === least ? `${solved}: the best possible!` : `${solved}! It can be done in ${least}.`,
  };
}
