/* Carries the pieces of one picture to their places in the next. */
import { apart, cheapest } from './picture.js';

/** @typedef {import('./picture.js').Picture} Picture */
/** @typedef {import('./picture.js').Piece} Piece */

const GLIDE = { duration: 260, easing: 'ease-in-out' };

/**
 * @param {Picture} picture
 * @param {Picture} other
 */
function piecesOnlyIn(picture, other) {
  const shared = new Set(other.pieces.map(({ name, cell }) => `${name} ${cell}`));
  return picture.pieces.filter(({ name, cell }) => !shared.has(`${name} ${cell}`));
}

/**
 * @param {Picture} picture
 * @param {Piece} piece
 * @param {string} origin
 * @param {boolean} leaps
 */
function slideFrom(picture, piece, origin, leaps) {
  const [from, to] = [picture.centre(origin), picture.centre(piece.cell)];
  const [x, y] = [from.x - to.x, from.y - to.y];
  const lift = leaps && Math.abs(x) > 1.5 * picture.pitch ? 0.4 * picture.pitch : 0;
  const frames = [0, 0.25, 0.5, 0.75, 1].map((t) => ({
    translate: `${x * (1 - t)}px ${y * (1 - t) - 4 * lift * t * (1 - t)}px`,
  }));
  piece.node.parentNode?.append(piece.node);
  piece.node.animate(frames, GLIDE);
}

/**
 * @param {Picture} before
 * @param {Picture} after
 * @param {{from: string, to: string, rule: string}} [move] what happened, if it was one move
 */
export function glide(before, after, move) {
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const left = new Set(piecesOnlyIn(before, after).filter(({ cell }) => after.centres.has(cell)));
  const arrived = piecesOnlyIn(after, before);
  // Pieces of one name are alike, so the mover must have its pick first.
  arrived.sort((a, b) => Number(b.cell === move?.to) - Number(a.cell === move?.to));
  for (const piece of arrived) {
    const origin =
      move && move.from === move.to
        ? undefined
        : cheapest(left, (old) => {
            if (piece.cell === move?.to && old.cell === move.from) return -1;
            return old.name === piece.name
              ? apart(after.centre(old.cell), after.centre(piece.cell))
              : Infinity;
          });
    if (origin) {
      left.delete(origin);
      slideFrom(after, piece, origin.cell, /jump|hop|leap/.test(move?.rule ?? ''));
    } else {
      piece.node.animate({ opacity: [0, 1] }, GLIDE);
    }
  }
}
