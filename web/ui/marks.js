/* What the page draws over a board. Each kind of mark has a shape of its own. */
import { shape } from './dom.js';
import { apart } from './picture.js';

/** @typedef {import('./picture.js').Picture} Picture */
/** @typedef {import('./picture.js').Point} Point */

/**
 * @typedef {object} Marks
 * @property {string} [held] a cell of the piece that is picked up
 * @property {string[]} targets
 * @property {string} [cursor] the keyboard's cell
 * @property {{from: string, to: string}} [hint]
 */

/**
 * @param {Picture} picture
 * @param {string[]} cells
 * @param {string} kind
 */
function frameMark(picture, cells, kind) {
  const xs = cells.map((cell) => picture.centre(cell).x);
  const ys = cells.map((cell) => picture.centre(cell).y);
  const half = 0.47 * picture.pitch;
  const [x, y] = [Math.min(...xs) - half, Math.min(...ys) - half];
  const [width, height] = [Math.max(...xs) + half - x, Math.max(...ys) + half - y];
  return shape('rect', { class: kind, x, y, width, height, rx: half / 3 });
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} pitch
 */
function arrowMark(from, to, pitch) {
  const length = apart(from, to) / pitch;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const neck = length - 0.3;
  return shape('path', {
    class: 'mark-arrow',
    d: `M.3 -.06H${neck}v-.15l.36 .21l-.36 .21v-.15H.3z`,
    transform: `translate(${from.x} ${from.y}) rotate(${angle}) scale(${pitch})`,
  });
}

/**
 * @param {Picture} picture
 * @param {{from: string, to: string}} move
 */
function hintMarks(picture, move) {
  const piece = picture.pieceOn(move.from);
  if (move.from === move.to) return [frameMark(picture, [move.to], 'mark-hint')];
  const cells = piece?.cells ?? [move.from];
  const middle = { x: 0, y: 0 };
  for (const cell of cells) {
    middle.x += picture.centre(cell).x / cells.length;
    middle.y += picture.centre(cell).y / cells.length;
  }
  return [
    frameMark(picture, cells, 'mark-hint'),
    arrowMark(middle, picture.shifted(middle, move), picture.pitch),
  ];
}

/**
 * @param {Picture} picture
 * @param {Marks} marks
 */
export function drawMarks(picture, { held, targets, cursor, hint }) {
  const layer = shape('g', { class: 'marks', 'stroke-width': picture.pitch / 16 });
  if (held) layer.append(frameMark(picture, picture.pieceOn(held)?.cells ?? [held], 'mark-held'));
  for (const cell of new Set(targets)) {
    const { x, y } = picture.centre(cell);
    const r = picture.pitch * (picture.pieceOn(cell) ? 0.42 : 0.17);
    layer.append(shape('circle', { class: 'mark-target', cx: x, cy: y, r, 'data-target': cell }));
  }
  if (hint) layer.append(...hintMarks(picture, hint));
  if (cursor) layer.append(frameMark(picture, [cursor], 'mark-cursor'));
  picture.svg.querySelector('.marks')?.remove();
  picture.svg.append(layer);
}

/**
 * The line that an army starts behind.
 * @param {Picture} picture
 * @param {string[]} places in reading order
 */
export function drawFront(picture, places) {
  const half = picture.pitch / 2;
  const [first, last] = [picture.centre(places[0]), picture.centre(places[places.length - 1])];
  const d = `M${first.x - half} ${first.y - half}H${last.x + half}`;
  picture.svg.append(shape('path', { class: 'mark-front', d, 'stroke-width': picture.pitch / 10 }));
}
