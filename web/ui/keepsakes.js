/* What can be taken away from the page: a link, the puzzle's text and its picture. */
import { announce, byId, element } from './dom.js';

/**
 * @param {string} title
 * @param {'leap' | 'svg'} extension
 * @param {string} content
 */
export function download(title, extension, content) {
  const name =
    title
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 60) ?? 'puzzle';
  const href = URL.createObjectURL(
    new Blob([content], { type: extension === 'svg' ? 'image/svg+xml' : 'text/plain' }),
  );
  element('a', { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} url */
export async function shareLink(url) {
  const field = /** @type {HTMLInputElement} */ (byId('link'));
  field.hidden = false;
  field.value = url;
  field.select();
  try {
    await navigator.clipboard.writeText(url);
    byId('share').textContent = 'Copied ✓';
    announce('The link is copied.');
    setTimeout(() => byId('share').replaceChildren('Copy link'), 2000);
  } catch {
    announce('The link is selected, ready to copy.');
  }
}
