/* The editor: a text area over a copy of its lines, which carries the numbers and the faults. */
import { button, byId, element } from './dom.js';

/** @typedef {import('./types.js').Fault & {kind: 'error' | 'warning'}} Finding */

const TYPING_PAUSE_MS = 150;

/**
 * @param {string} line
 * @param {Finding | undefined} finding
 */
function editorLine(line, finding) {
  if (!finding) return element('div', {}, line);
  const letters = [...line];
  const first = (finding.column ?? 1) - 1;
  const end = first + Math.max(finding.width ?? 1, 1);
  return element(
    'div',
    { 'data-kind': finding.kind },
    letters.slice(0, first).join(''),
    element('mark', {}, letters.slice(first, end).join('') || ' '),
    letters.slice(end).join(''),
    element('em', {}, finding.message ?? ''),
  );
}

export class Editor {
  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.area = /** @type {HTMLTextAreaElement} */ (byId('code'));
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    this.area.addEventListener('input', () => {
      this.drawLines([]);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => onEdit(this.area.value), TYPING_PAUSE_MS);
    });
    this.area.addEventListener('scroll', () => this.followScroll());
  }

  /** @param {string} text */
  setText(text) {
    clearTimeout(this.timer);
    this.area.value = text;
  }

  followScroll() {
    byId('code-lines').style.translate = `${-this.area.scrollLeft}px ${-this.area.scrollTop}px`;
  }

  /** @param {Finding[]} findings */
  drawLines(findings) {
    byId('code-lines').replaceChildren(
      ...this.area.value.split('\n').map((line, i) =>
        editorLine(
          line,
          findings.find((finding) => finding.line === i + 1),
        ),
      ),
    );
    this.followScroll();
  }

  /** @param {Finding} finding */
  select({ line, column, width }) {
    const lines = this.area.value.split('\n');
    const before = lines.slice(0, (line ?? 1) - 1).reduce((sum, { length }) => sum + length + 1, 0);
    const at =
      before + [...(lines[(line ?? 1) - 1] ?? '')].slice(0, (column ?? 1) - 1).join('').length;
    this.area.setSelectionRange(at, at + (width ?? 0));
    this.area.focus();
  }

  /** @param {Finding[]} findings */
  showFindings(findings) {
    this.drawLines(findings);
    this.area.setAttribute('aria-invalid', String(findings.some(({ kind }) => kind === 'error')));
    const items = findings.map((finding) => {
      const { kind, line, column, message } = finding;
      const place = line
        ? [button(`Line ${line}, column ${column ?? 1}`, () => this.select(finding))]
        : [];
      return element(
        'li',
        { class: 'notice', 'data-kind': kind },
        element('span', {}, `${kind}: ${message}`),
        ...place,
      );
    });
    if (items.length === 0)
      items.push(element('li', { class: 'quiet' }, 'No errors. The board is redrawn as you type.'));
    byId('faults').replaceChildren(...items);
  }
}
