// The page as a user meets it. $LEAPFROG is the program that writes it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, before, describe, test } from 'node:test';
import { Session } from './session.js';

describe('the page', () => {
  const session = new Session();
  let user;
  let page;

  /** Follows a link within the playground, which is far quicker than loading it again. */
  async function open(fields) {
    await page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          history.replaceState(null, '', '#elsewhere');
          addEventListener('hashchange', () => resolve(), { once: true });
          location.hash = hash;
        }),
      new URLSearchParams(fields).toString(),
    );
  }

  before(async () => {
    await session.start();
    user = await session.visit(session.playground);
    page = user.page;
  });
  afterEach(() => assert.deepEqual(session.misdeeds.splice(0), []));
  after(() => session.stop());

  test('the gallery draws what is in view, searches, and opens a puzzle', async () => {
    await page.waitForSelector('[data-name=toads-and-frogs] svg');
    assert.equal(await page.locator('[data-name=inglenook] svg').count(), 0);
    await page.fill('#search', 'six frogs 214');
    assert.deepEqual(await page.locator('.card:visible strong').allTextContents(), [
      'The Six Frogs',
    ]);
    await page.click('[data-name=six-frogs]');
    await user.sees('#title', 'The Six Frogs');
    await user.sees('#left', '21');
  });

  test('Toads and Frogs is played to a win', async () => {
    await open({ puzzle: 'toads-and-frogs' });
    await user.sees('#left', '15');
    await user.click('3 5 6 4');
    await user.sees('#left', '11');
    await user.click('2 1 3 5 7 6 4 2 3 5 4');
    await user.sees('#notice[data-kind=win]', /Solved in 15 moves: the best possible/);
  });

  test('a dead end is announced, with a way back', async () => {
    await open({ puzzle: 'toads-and-frogs' });
    await user.click('3 2 1');
    await user.sees('#notice[data-kind=warning]', /can no longer be won/);
    await user.sees('#live', /can no longer be won/);
    await page.click('#notice-action');
    await user.sees('#left', '14');
    assert.deepEqual(await user.moves(), ['3-4']);
  });

  test('hints lead through Klotski in 81 plays', async () => {
    await open({ puzzle: 'klotski' });
    await user.sees('#left', '81');
    await page.click('#hint');
    await page.waitForSelector('.mark-arrow');
    // The buttons are pressed from within the page, since there are some 230 presses.
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          const notice = document.getElementById('notice');
          const follow = () => {
            if (notice.dataset.kind === 'win') return resolve(watcher.disconnect());
            if (notice.dataset.kind === 'hint') document.getElementById('notice-action').click();
            else if (notice.dataset.kind === 'info') document.getElementById('hint').click();
          };
          const watcher = new MutationObserver(follow);
          watcher.observe(notice, { attributes: true });
          follow();
        }),
    );
    await user.sees('#notice', /Solved in 81 plays: the best possible/);
  });

  test('a parameter changes the puzzle, and a bad value shows its error', async () => {
    await open({ puzzle: 'toads-and-frogs' });
    await page.click('[aria-label="Increase n"]');
    await user.sees('#left', '19');
    await page.fill('#parameter-m', '-2');
    await page.keyboard.press('Enter');
    await user.sees('#parameter-fault', /With m = -2: .*at least 0/);
    assert.equal(await user.pieces(), 7);
  });

  test("a link replays a game with its parameters, on a puzzle's own page and by touch", async () => {
    const phone = await session.visit(`${session.write('toads-and-frogs')}#set=m:2`, {
      viewport: { width: 360, height: 700 },
      hasTouch: true,
    });
    await phone.page.touchscreen.tap(...(await phone.centre('3')));
    await phone.swipe('5', '3');
    await phone.page.click('#share');
    assert.equal(await phone.page.inputValue('#link'), phone.page.url());
    await phone.page.reload();
    await phone.sees('#left', '9');
    assert.deepEqual(await phone.moves(), ['3-4', '5-3']);
    assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 360);
    await phone.page.close();
  });

  test('a damaged link keeps its legal moves', async () => {
    await open({ puzzle: 'toads-and-frogs', moves: '3-4~5-3~1-7~6-5' });
    assert.deepEqual(await user.moves(), ['3-4', '5-3']);
    await open({ puzzle: '<b>none</b>' });
    await user.sees('#gallery-notice', /no puzzle named “<b>none<\/b>”/);
  });

  test('an error in the editor is shown in place, and mended', async () => {
    const text = 'title Mine\nstrat A . B\ngoal . A B\nrule slide: any . -> . any\n';
    await open({ puzzle: 'four-frogs', view: 'edit' });
    await page.fill('#code', text);
    await user.sees('#faults', /error: .*start.*Line 2, column 1/);
    await user.sees('#code-lines div:nth-child(2) mark', 'strat');
    await page.click('#faults button');
    await page.keyboard.type('start');
    await user.sees('#title', 'Mine');
    await user.sees('#left', '1');
    const mended = text.replace('strat', 'start');
    assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get('text'), mended);
    for (const [button, content] of [
      ['#save-leap', /^title Mine\nstart/],
      ['#save-svg', /<svg[^]*data-piece="A"/],
    ]) {
      const [saved] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
      assert.match(readFileSync(await saved.path(), 'utf8'), content);
    }
  });

  test('a block is dragged round a corner, and a piece with two moves shows both', async () => {
    await open({ puzzle: 'klotski' });
    await user.drag('b2', 'c1');
    assert.deepEqual(await user.moves(), ['b2-b1', 'b1-c1']);
    await user.sees('#played', '1');
    await open({ puzzle: 'four-frogs' });
    await user.click('a3');
    assert.equal(await page.locator('.mark-target').count(), 2);
    await user.click('c2');
    assert.deepEqual(await user.moves(), ['a3-c2']);
  });

  test('a piece glides, unless motion is to be reduced', async () => {
    await open({ puzzle: 'toads-and-frogs' });
    const glidesAfterMove = () =>
      page.evaluate(() => {
        document.querySelector('#option-list button').click();
        return document.getElementById('board').getAnimations({ subtree: true }).length;
      });
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    assert.equal(await glidesAfterMove(), 1);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    assert.equal(await glidesAfterMove(), 0);
  });

  test('the keyboard moves, undoes, redoes and restarts', async () => {
    await open({ puzzle: 'toads-and-frogs' });
    await page.focus('#board');
    const press = async (keys) => {
      for (const key of keys.split(' ')) await page.keyboard.press(key);
      return user.moves();
    };
    assert.deepEqual(
      await press('ArrowLeft ArrowRight ArrowRight Enter ArrowRight ArrowRight Space'),
      ['3-4', '5-3'],
    );
    assert.deepEqual(await press('u'), ['3-4']);
    assert.deepEqual(await press('y'), ['3-4', '5-3']);
    assert.deepEqual(await press('r'), []);
  });

  test('a solution is watched from here, and can be paused', async () => {
    await open({ puzzle: 'toads-and-frogs', set: 'n:1', moves: '3-2' });
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          const watch = document.getElementById('watch');
          new MutationObserver((_, watcher) => {
            watcher.disconnect();
            resolve(watch.click());
          }).observe(document.getElementById('record-list'), { childList: true });
          watch.click();
        }),
    );
    await user.sees('#left', '5');
    await user.sees('#watch', 'Watch');
    assert.deepEqual(await user.moves(), ['3-2', '1-3']);
  });

  test('a tour is played cell by cell', async () => {
    await open({ text: 'board grid 4x3\ntour open knight' });
    await user.click('a3 c2 b2 a1 b3 d2 b1 c3 a2 c1 d3');
    assert.equal((await user.moves()).length, 10);
    await user.sees('#notice', /can still be finished/);
    await user.click('b2');
    await page.click('#watch');
    await user.sees('#notice[data-kind=win]', /every cell/);
  });

  test('in a mate the page defends, and a promotion is chosen', async () => {
    await open({ text: 'chess 8/1P6/8/8/8/8/8/k1K5 w\ngoal mate in 3' });
    await user.click('b7 b8');
    assert.equal(await page.locator('#chooser button').count(), 5);
    await page.click('#chooser button:has-text("Q")');
    await user.sees('#record-list', 'b8=QKa2');
    await page.click('#undo');
    assert.deepEqual(await user.moves(), []);
    await page.click('#redo');
    await user.drag('b8', 'b2');
    await user.sees('#notice[data-kind=win]', /Solved in 3 half-moves/);
  });

  test('soldiers are placed, and their weight falls', async () => {
    await open({ puzzle: 'conways-soldiers', set: 'level:1' });
    await user.click('(0,0) (0,1)');
    await user.sees('#notice', /behind the line/);
    await user.sees('#weight', '0.6180');
    await user.click('(0,-1)');
    await user.sees('#weight', '1.0000');
    await page.click('#army-mode');
    await user.click('(0,0)');
    await user.sees('#weight', '0.2360');
    await page.click('#undo');
    await user.click('(0,-1)');
    await user.sees('#notice[data-kind=win]', /Solved in 1 /);
  });

  test('an engine is driven, and gets a hint', async () => {
    await open({ puzzle: 'inglenook' });
    await user.click('h1 h2');
    await page.click('#hint');
    await user.sees('#notice[data-kind=hint]', /^\s*Hint: E /);
  });

  test('a puzzle with no moves shows a solution and the count', async () => {
    await open({ puzzle: 'eight-queens' });
    await user.sees('#solutions', '92');
    assert.equal(await user.pieces(), 8);
  });

  test('a long search neither holds up the page nor overwrites what comes after', async () => {
    await open({ puzzle: 'twenty-four-puzzle' });
    await page.click('#hint');
    await user.sees('#notice', /Searching/);
    await open({ puzzle: 'four-frogs' });
    await user.sees('#left', '7');
    await user.sees('#notice[data-kind=info]', /Click or drag/);
  });

  test('a hostile title, note and piece stay text', async () => {
    const title = '</script><img src=x onerror=alert(1)><!-- &amp; "';
    const text = `title ${title}\nnote ${title}\nboard line 3\nstart 蛙 . .\ngoal . . 蛙\nrule slide: any . -> . any\n`;
    const victim = await session.visit(session.writeOwn('hostile', text));
    await victim.click('1');
    await victim.sees('#left', '1');
    assert.equal(await victim.page.textContent('#title'), title);
    assert.equal(await victim.page.getAttribute('#board .lf-piece', 'data-piece'), '蛙');
    await victim.page.click('#to-edit');
    await victim.page.fill('#code', text.replace('蛙', '<i>&amp;'));
    await victim.sees('#faults [data-kind=error]', /</);
    assert.equal(await victim.page.locator('img, i').count(), 0);
    await victim.page.close();
  });
});
