/* The keyboard: a cursor on the board, and shortcuts for the buttons. */
import { announce, byId } from './dom.js';

/** @typedef {import('./board.js').Board} Board */

const ARROWS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);
const SHORTCUTS = new Map([
  ['u', 'undo'],
  ['y', 'redo'],
  ['r', 'restart'],
  ['h', 'hint'],
  ['w', 'watch'],
]);

/**
 * @param {Board} board
 * @param {string | undefined} cursor
 */
function moveCursor(board, cursor) {
  if (cursor === undefined) return;
  board.mark({ cursor });
  const piece = board.picture?.pieceOn(cursor)?.name ?? 'empty';
  const movable = board.movesFrom(cursor).length > 0 ? ', can move' : '';
  announce(
    `${cursor}: ${piece}${board.marks.targets.includes(cursor) ? ', a destination' : movable}`,
  );
}

/**
 * @param {Board} board
 * @param {KeyboardEvent} event
 */
function keyOnBoard(board, event) {
  const {
    picture,
    marks: { cursor },
  } = board;
  const way = ARROWS.get(event.key);
  if (event.key === 'Escape') board.hold(undefined);
  if (!picture || event.altKey || !(way || event.key === 'Enter' || event.key === ' ')) return;
  event.preventDefault();
  if (cursor === undefined) moveCursor(board, [...picture.centres.keys()][0]);
  else if (way) moveCursor(board, picture.cellTowards(cursor, way));
  else board.choose(cursor);
}

/** @param {KeyboardEvent} event */
function shortcutOf(event) {
  const key = event.key.toLowerCase();
  if (!event.ctrlKey && !event.metaKey) return event.altKey ? undefined : SHORTCUTS.get(key);
  if (key === 'z') return event.shiftKey ? 'redo' : 'undo';
  return undefined;
}

/** @param {Board} board */
export function listenToKeyboard(board) {
  board.node.addEventListener('keydown', (event) => keyOnBoard(board, event));
  board.node.addEventListener('pointerdown', () => board.mark({ cursor: undefined }));
  board.node.addEventListener('focus', () => {
    if (!board.node.matches(':focus-visible')) return;
    moveCursor(board, board.marks.cursor ?? [...(board.picture?.centres.keys() ?? [])][0]);
  });
  document.addEventListener('keydown', (event) => {
    const id = shortcutOf(event);
    const typing =
      event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (!id || typing || !byId(id).offsetParent) return;
    event.preventDefault();
    byId(id).click();
  });
}
