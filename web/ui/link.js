/* A game as the fragment of a URL. */

/**
 * @typedef {object} Link
 * @property {string} [name] of a puzzle in the library
 * @property {string} [text] a puzzle of the user's own
 * @property {Record<string, number>} settings
 * @property {string} [start]
 * @property {string[]} moves
 * @property {boolean} editing
 */

/** No move's text has this in it, and a URL need not escape it. */
const MOVE_GAP = '~';

/** @param {string} words */
function escapeForLink(words) {
  return new URLSearchParams({ v: words })
    .toString()
    .slice(2)
    .replace(/%(7E|28|29|2C|2F|3A)/g, (code) => decodeURIComponent(code));
}

/** @param {Link} link */
export function writeLink(link) {
  const fields = [
    ['puzzle', link.name],
    ['view', link.editing ? 'edit' : ''],
    ...Object.entries(link.settings).map(([name, value]) => ['set', `${name}:${value}`]),
    ['start', link.start],
    ['moves', link.moves.join(MOVE_GAP)],
  ].filter(([, value]) => value);
  if (link.text !== undefined) fields.push(['text', link.text]);
  return '#' + fields.map(([key, value]) => `${key}=${escapeForLink(value ?? '')}`).join('&');
}

/**
 * @param {string} fragment
 * @returns {Link}
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const settings = fields.getAll('set').flatMap((setting) => {
    const parts = /^(\w+):(-?\d{1,15})$/.exec(setting);
    return parts ? [[parts[1], Number(parts[2])]] : [];
  });
  return {
    name: fields.get('puzzle') ?? undefined,
    text: fields.get('text') ?? undefined,
    settings: Object.fromEntries(settings),
    start: fields.get('start') ?? undefined,
    moves: (fields.get('moves') ?? '').split(MOVE_GAP).filter(Boolean),
    editing: fields.get('view') === 'edit',
  };
}
