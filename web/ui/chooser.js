/* A small menu over the board, for when a gesture fits several moves. */
import { button, byId, element } from './dom.js';

/** @typedef {import('./types.js').Choice} Choice */

export function closeChooser() {
  const chooser = byId('chooser');
  if (chooser.contains(document.activeElement)) byId('board').focus({ preventScroll: true });
  chooser.hidden = true;
}

/**
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} take
 */
export function openChooser(choices, take) {
  const chooser = byId('chooser');
  const buttons = choices.map((choice) =>
    button(choice.text, () => {
      closeChooser();
      take(choice);
    }),
  );
  chooser.replaceChildren(
    element('strong', {}, 'Which move?'),
    ...buttons,
    button('Cancel', closeChooser, { class: 'plain' }),
  );
  chooser.onkeydown = (event) => {
    if (event.key === 'Escape') closeChooser();
  };
  chooser.hidden = false;
  buttons[0].focus({ preventScroll: true });
}
