/* A puzzle with no moves to play: shows one solution, and how many there are. */
import { sentence } from './dom.js';
import { showNotice, showPlayControls, showScores } from './panel.js';
import { GLANCE_SECONDS, STUDY_SECONDS } from './searcher.js';

/**
 * @param {import('./game.js').Game} game
 * @param {import('./board.js').Board} board
 * @param {import('./searcher.js').Searcher} searcher
 */
export async function showcase(game, board, searcher, seconds = GLANCE_SECONDS) {
  const { engine, source } = game;
  showPlayControls(false);
  showScores([['solutions', 'solutions', '…']]);
  showNotice({ kind: 'busy', text: 'Searching…' });
  board.show({ svg: engine.draw(source, 'position').svg ?? '', choices: [] });

  const drawn = await searcher.ask(() => engine.drawSolved(source, 'default', { seconds }));
  if (!drawn) return;
  if (drawn.svg) board.show({ svg: drawn.svg, choices: [] });
  const counted = await searcher.ask(() => engine.count(source, { seconds }));
  if (!counted) return;

  const { solutions, reason, convention, message } = counted;
  const known = counted.status !== 'unknown' && solutions !== undefined;
  showScores([
    [
      'solutions',
      solutions === '1' ? 'solution' : 'solutions',
      known ? BigInt(solutions).toLocaleString('en') : '?',
    ],
  ]);
  if (counted.status === 'unknown') {
    const longer = {
      label: 'Think longer',
      act: () => void showcase(game, board, searcher, STUDY_SECONDS),
    };
    const text = 'Counting them all is too big a search for the browser.';
    showNotice({ kind: 'warning', text, action: seconds < STUDY_SECONDS ? longer : undefined });
  } else {
    showNotice({
      kind: 'info',
      text: sentence(reason ?? convention ?? message ?? 'This puzzle has no moves to play'),
    });
  }
}
