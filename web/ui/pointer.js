/* Mouse, pen and touch on the board. */
import { apart } from './picture.js';

/** @typedef {import('./board.js').Board} Board */

/**
 * @typedef {object} Press
 * @property {import('./picture.js').Picture} picture
 * @property {string} cell
 * @property {import('./picture.js').Point} origin
 * @property {boolean} dragged
 */

/**
 * @param {Board} board
 * @param {Press} press
 * @param {PointerEvent} event
 */
function followPointer(board, press, event) {
  const { picture, cell, origin } = press;
  const point = picture.pointOf(event);
  const node = picture.pieceOn(cell)?.node;
  if (!node || board.movesFrom(cell).length === 0) return;
  if (!press.dragged && apart(point, origin) > picture.pitch / 4) {
    press.dragged = true;
    node.parentNode?.append(node);
    board.hold(cell);
  }
  if (press.dragged) node.style.translate = `${point.x - origin.x}px ${point.y - origin.y}px`;
}

/**
 * @param {Board} board
 * @param {Press} press
 * @param {PointerEvent} event
 */
function releasePointer(board, { picture, cell, origin, dragged }, event) {
  picture.pieceOn(cell)?.node.style.removeProperty('translate');
  if (event.type === 'pointercancel' || picture !== board.picture) return;
  const point = picture.pointOf(event);
  const end = picture.cellAt(point);
  if (dragged && board.drop(cell, { x: point.x - origin.x, y: point.y - origin.y })) return;
  if (dragged) board.hold(undefined);
  else if (end !== undefined && (end === cell || board.scene.visiting)) board.choose(end);
}

/** @param {Board} board */
export function listenToPointer(board) {
  const { node } = board;
  /** @type {Press | undefined} */
  let press;
  const cellUnder = (/** @type {{clientX: number, clientY: number}} */ event) =>
    board.picture?.cellAt(board.picture.pointOf(event));

  node.addEventListener('pointerdown', (event) => {
    const { picture } = board;
    const cell = cellUnder(event);
    if (!picture || event.button !== 0 || !event.isPrimary) return;
    if (cell === undefined) return board.hold(undefined);
    press = { picture, cell, origin: picture.pointOf(event), dragged: false };
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener('pointermove', (event) => {
    if (press) return event.isPrimary ? followPointer(board, press, event) : undefined;
    const cell = cellUnder(event);
    const live =
      cell !== undefined &&
      (board.scene.touch || board.movesFrom(cell).length + board.movesTo(cell).length > 0);
    node.style.cursor = live ? 'pointer' : '';
  });
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
    node.addEventListener(type, (event) => {
      if (!press || !event.isPrimary) return;
      const ended = press;
      press = undefined;
      releasePointer(board, ended, event);
    });
  }
  // A finger on a piece that can move drags it; anywhere else it scrolls the page.
  node.addEventListener(
    'touchmove',
    (event) => {
      if (press && board.movesFrom(press.cell).length > 0) event.preventDefault();
    },
    { passive: false },
  );
}
