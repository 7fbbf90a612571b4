/* Placing an army of one's own on an unbounded board. */
import { amount, byId, enable, sentence } from './dom.js';
import { showNotice, showPlayControls, showScores } from './panel.js';
import { STUDY_SECONDS } from './searcher.js';

/**
 * @typedef {object} Muster
 * @property {import('./game.js').Game} game with no moves played
 * @property {import('./board.js').Board} board
 * @property {import('./searcher.js').Searcher} searcher
 * @property {(men: string[]) => void} enlist makes these the start
 */

/** @param {Muster} muster */
async function enlistLeast({ game: { engine, source }, searcher, enlist }) {
  showNotice({ kind: 'busy', text: 'Searching for the least army…' });
  const found = await searcher.ask(() =>
    engine.solve({ ...source, start: null }, { seconds: STUDY_SECONDS }),
  );
  if (found?.army) return enlist(found.army);
  if (!found) return;
  const text =
    found.status === 'impossible'
      ? `No army can do it. ${found.reason}`
      : sentence(found.message ?? 'this search is too big for the browser');
  showNotice({ kind: 'warning', text });
}

/** @param {import('./types.js').Answer} state */
function musterAdvice({ army = [], weight }) {
  if (army.length === 0)
    return 'Click cells behind the line to place your men. Nearer men weigh more.';
  if (!weight) return `${amount(army.length, 'soldiers')} placed.`;
  return weight.enough
    ? 'Heavy enough to stand a chance. Now start jumping.'
    : 'Too light so far: no jump adds weight, and a man on the target weighs 1.';
}

/** @param {Muster} muster */
export function showMuster(muster) {
  const {
    game: { state },
    board,
    enlist,
  } = muster;
  const { army = [], places = [], weight } = state;
  const touch = (/** @type {string} */ cell) => {
    if (army.includes(cell)) enlist(army.filter((man) => man !== cell));
    else if (places.includes(cell)) enlist([...army, cell]);
    else showNotice({ kind: 'warning', text: 'Men must start behind the line.' });
  };
  showPlayControls(false);
  board.show({ svg: state.svg ?? '', places, choices: [], touch });
  showScores([
    ['men', 'men', String(army.length)],
    ['weight', 'army’s weight', weight?.decimal ?? '?'],
    ['needed', 'weight needed', '1'],
  ]);
  showNotice({ kind: 'info', text: musterAdvice(state) });
  byId('army-clear').onclick = () => enlist([]);
  byId('army-least').onclick = () => void enlistLeast(muster);
}

/**
 * @param {import('./game.js').Game} game
 * @param {boolean} placing
 */
export function showArmyButtons({ state: { places = [], army = [] } }, placing) {
  byId('army').hidden = places.length === 0;
  byId('army-mode').textContent = placing ? 'Start jumping' : 'Place men';
  byId('army-mode').classList.toggle('main', placing);
  byId('army-clear').hidden = byId('army-least').hidden = !placing;
  enable('army-mode', army.length > 0);
}
