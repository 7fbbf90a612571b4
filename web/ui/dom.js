/* Building the page's elements. Words from a puzzle or a link only ever become text nodes. */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element '${id}'`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {Record<string, string>} attributes
 */
export function button(label, act, attributes = {}) {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', act);
  return made;
}

/**
 * Unlike `disabled`, this leaves a button the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export function enable(id, enabled) {
  byId(id).setAttribute('aria-disabled', String(!enabled));
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onPress(id, act) {
  byId(id).addEventListener('click', () => {
    if (byId(id).getAttribute('aria-disabled') !== 'true') act();
  });
}

/**
 * Shows an element with these words, or hides it if there are none.
 * @param {string} id
 * @param {string | null | undefined} words
 */
export function showText(id, words) {
  byId(id).textContent = words ?? '';
  byId(id).hidden = !words;
}

/**
 * Has a screen reader say something, after whatever it is saying.
 * @param {string} words
 */
export function announce(words) {
  const live = byId('live');
  live.append(element('p', {}, words));
  if (live.childElementCount > 4) live.firstElementChild?.remove();
}

/** @param {number} milliseconds */
export function delay(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {number} count
 * @param {string} unit in the plural
 */
export function amount(count, unit) {
  return `${count} ${count === 1 ? unit.replace(/s$/, '') : unit}`;
}

/**
 * The engine's messages begin in lower case and have no stop.
 * @param {string} words
 */
export function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?!]$/.test(words) ? '' : '.');
}
