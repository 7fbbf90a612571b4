/* The board on the page: shows a position, and turns chosen cells into moves. */
import { closeChooser, openChooser } from './chooser.js';
import { announce, byId } from './dom.js';
import { glide } from './glide.js';
import { drawFront, drawMarks } from './marks.js';
import { Picture, apart, cheapest } from './picture.js';

/** @typedef {import('./types.js').Choice} Choice */
/** @typedef {import('./picture.js').Point} Point */

/**
 * @typedef {object} Scene
 * @property {string} svg
 * @property {Choice[]} choices
 * @property {string[]} [places] where an army may start
 * @property {(choice: Choice) => void} [take] is told of the user's move
 * @property {boolean} [visiting] a choice is a cell to go to, and there is no piece to pick up
 * @property {boolean} [exact] a piece is picked up before it moves, and must be dropped on its cell
 * @property {(cell: string) => void} [touch] is told of each chosen cell, in place of any move
 */

export class Board {
  constructor() {
    this.node = byId('board');
    /** @type {Scene} */
    this.scene = { svg: '', choices: [] };
    /** @type {Picture | undefined} */
    this.picture = undefined;
    /** @type {import('./marks.js').Marks} */
    this.marks = { targets: [] };
    /** A dropped piece is already where it belongs, and must not glide there again. */
    this.dropping = false;
  }

  /**
   * @param {Scene} scene
   * @param {{move?: Choice}} [change] given if the scene follows from the last, so that pieces glide
   */
  show(scene, change) {
    const before = this.picture;
    const picture = scene.svg ? new Picture(scene.svg) : undefined;
    [this.scene, this.picture] = [scene, picture];
    if (picture && scene.places?.length) drawFront(picture, scene.places);
    this.node.replaceChildren(...(picture ? [picture.svg] : []));
    if (before && picture && change && !this.dropping) glide(before, picture, change.move);
    const { cursor = '' } = this.marks;
    this.marks = { targets: [], cursor: picture?.centres.has(cursor) ? cursor : undefined };
    this.hold(undefined);
  }

  /** @param {Partial<import('./marks.js').Marks>} marks */
  mark(marks) {
    Object.assign(this.marks, marks);
    if (this.picture) drawMarks(this.picture, this.marks);
  }

  /** @param {string | undefined} cell */
  movesFrom(cell) {
    if (cell === undefined || this.scene.visiting) return [];
    const cells = this.picture?.pieceOn(cell)?.cells ?? [cell];
    return this.scene.choices.filter(({ from }) => cells.includes(from));
  }

  /**
   * @param {string} cell
   * @param {Choice[]} choices
   */
  movesTo(cell, choices = this.scene.choices) {
    return choices.filter((choice) => this.picture?.landings(choice).includes(cell));
  }

  /**
   * Picks up the piece on a cell, or lets go.
   * @param {string | undefined} held
   */
  hold(held) {
    closeChooser();
    const steps = this.scene.choices.filter(({ from, to }) => from !== to);
    const shown = this.scene.visiting ? steps : this.movesFrom(held);
    this.mark({ held, targets: shown.flatMap((choice) => this.picture?.landings(choice) ?? []) });
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    const take = this.scene.take ?? (() => {});
    if (choices.length === 1) take(choices[0]);
    else openChooser(choices, take);
  }

  /**
   * What a click, a tap or Enter does.
   * @param {string} cell
   */
  choose(cell) {
    if (this.scene.touch) return this.scene.touch(cell);
    const { held } = this.marks;
    const aimed = this.movesTo(cell, this.movesFrom(held));
    if (aimed.length > 0) return this.offer(aimed);
    const own = this.movesFrom(cell);
    if (own.length > 0 && own[0] === this.movesFrom(held)[0]) return this.hold(undefined);
    if (own.length > 0) return this.pickUp(cell, own);
    const arriving = this.movesTo(cell);
    const isClear = this.scene.visiting
      ? arriving.length > 0
      : arriving.length === 1 && !this.scene.exact;
    if (isClear) return this.offer(arriving);
    this.hold(undefined);
    if (this.scene.choices.length > 0) this.refuse(cell);
  }

  /**
   * @param {string} cell
   * @param {Choice[]} own
   */
  pickUp(cell, own) {
    if (!this.scene.exact && own.every(({ to }) => to === own[0].to)) return this.offer(own);
    this.hold(cell);
    announce(
      `Picked up ${own[0].piece}. It can go to ${[...new Set(this.marks.targets)].join(', ')}.`,
    );
  }

  /** @param {string} cell */
  refuse(cell) {
    const piece = this.picture?.pieceOn(cell);
    announce(piece ? `${piece.name} on ${cell} cannot move.` : `No single move goes to ${cell}.`);
    piece?.node.animate({ opacity: [1, 0.35, 1] }, 300);
  }

  /**
   * Plays what a drag meant: the move that ends nearest, and any more steps of the same play.
   * @param {string} cell where the drag began
   * @param {Point} shift
   * @returns {boolean} whether it meant anything
   */
  drop(cell, shift) {
    const { picture } = this;
    let own = this.movesFrom(cell);
    if (!picture || own.length === 0) return false;
    let from = own[0].from;
    const aim = { x: picture.centre(from).x + shift.x, y: picture.centre(from).y + shift.y };
    const miss = (/** @type {string} */ to) => apart(picture.centre(to), aim);
    const limit = () => (this.scene.exact ? 0.7 * picture.pitch : miss(from));
    const first = from;
    for (let best; (best = cheapest(own, ({ to }) => miss(to), limit()));) {
      const { to } = best;
      const fitting = own.filter((choice) => choice.to === to);
      this.dropping = true;
      this.offer(fitting);
      this.dropping = false;
      from = to;
      own =
        fitting.length > 1 || this.scene.exact
          ? []
          : this.movesFrom(to).filter(({ counts }) => !counts);
    }
    return from !== first;
  }
}
