/* One of the engine's drawings, and where its cells and pieces are. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{node: SVGElement, name: string, cell: string, cells: string[]}} Piece */

/**
 * The only place where a string becomes markup; it must come from the engine.
 * @param {string} markup
 */
export function parseSvg(markup) {
  const root = new DOMParser().parseFromString(markup, 'image/svg+xml').documentElement;
  if (!(root instanceof SVGSVGElement)) throw new Error('the drawing is not SVG');
  const svg = document.importNode(root, true);
  const { width, height } = svg.viewBox.baseVal;
  svg.removeAttribute('width');
  svg.removeAttribute('height');
  // The style sheet uses these to fit the picture, and to keep a small board from growing huge.
  svg.style.setProperty('--ratio', String(width / height));
  svg.style.setProperty('--cells', String(width / Number(svg.dataset.pitch ?? 48)));
  return svg;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => number} cost
 * @param {number} limit
 * @returns {T | undefined} the cheapest that costs less than the limit
 */
export function cheapest(items, cost, limit = Infinity) {
  let best;
  for (const item of items) {
    const price = cost(item);
    if (price < limit) [best, limit] = [item, price];
  }
  return best;
}

export class Picture {
  /** @param {string} markup */
  constructor(markup) {
    this.svg = parseSvg(markup);
    this.pitch = Number(this.svg.dataset.pitch ?? 48);
    /** @type {Map<string, Point>} */
    this.centres = new Map(
      this.nodes('.lf-cell').map(({ dataset }) => [
        dataset.cell ?? '',
        { x: Number(dataset.x), y: Number(dataset.y) },
      ]),
    );
    /** @type {Piece[]} */
    this.pieces = this.nodes('.lf-piece').map((node) => {
      const { piece = '', cell = '', cells = cell } = node.dataset;
      return { node, name: piece, cell, cells: cells.split(' ') };
    });
  }

  /** @param {string} selector */
  nodes(selector) {
    return /** @type {SVGElement[]} */ ([...this.svg.querySelectorAll(selector)]);
  }

  /** @param {string} cell */
  centre(cell) {
    return this.centres.get(cell) ?? { x: 0, y: 0 };
  }

  /** @param {string} cell */
  pieceOn(cell) {
    return this.pieces.find((piece) => piece.cells.includes(cell));
  }

  /**
   * @param {Point} point
   * @param {number} reach in cells
   */
  cellAt(point, reach = 0.75) {
    return cheapest(this.centres, ([, centre]) => apart(centre, point), reach * this.pitch)?.[0];
  }

  /**
   * The next cell in a direction, or failing that the nearest that lies roughly that way.
   * @param {string} cell
   * @param {Point} way of length 1
   */
  cellTowards(cell, way) {
    const from = this.centre(cell);
    return cheapest(this.centres, ([, to]) => {
      const ahead = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
      const aside = Math.abs((to.x - from.x) * way.y - (to.y - from.y) * way.x);
      return ahead > this.pitch / 10 ? ahead + 2.5 * aside : Infinity;
    })?.[0];
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  pointOf(event) {
    const toScreen = this.svg.getScreenCTM();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
  }

  /**
   * Where a move would bring a point.
   * @param {Point} point
   * @param {{from: string, to: string}} move
   */
  shifted(point, move) {
    const [from, to] = [this.centre(move.from), this.centre(move.to)];
    return { x: point.x + to.x - from.x, y: point.y + to.y - from.y };
  }

  /**
   * The cells that stand for a move's end: for a block, those that it newly covers.
   * @param {{from: string, to: string}} move
   */
  landings(move) {
    const cells = this.pieceOn(move.from)?.cells ?? [];
    if (cells.length < 2) return [move.to];
    return cells
      .map((cell) => this.cellAt(this.shifted(this.centre(cell), move)) ?? cell)
      .filter((cell) => !cells.includes(cell));
  }
}
