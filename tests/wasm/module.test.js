// Run by tests/wasm_test.sh, which names the program in LEAPFROG and a page of its making in PAGE.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import test from 'node:test';
import { gunzipSync } from 'node:zlib';

import { instantiate } from '../../web/module.js';

const element = (page, id) => page.match(new RegExp(`id="${id}">(.*?)</script>`, 's'))[1];
const run = (...words) => spawnSync(process.env.LEAPFROG, words, { encoding: 'utf8' });
const native = (...words) => JSON.parse(run(...words, '--json').stdout);

const gallery = readFileSync(process.env.PAGE, 'utf8');
const bytes = gunzipSync(Buffer.from(element(gallery, 'wasm'), 'base64'));
const engine = await instantiate(await WebAssembly.compile(bytes));
const named = (name, settings) => ({ text: engine.libraryText(name), settings });
const STEP = 'board line 3\nstart A . .\ngoal . . A\nrule step: A . -> . A\n';

test('the library is the same', () => {
  assert.deepEqual(engine.library(), native('list').puzzles);
  assert.equal(engine.libraryText('no-such-puzzle'), null);
});

test('the quick library has the same answers', async (t) => {
  const isQuick = ({ name }) => /^expect (length|impossible)/m.test(engine.libraryText(name));
  const quick = engine.library().filter(isQuick);
  assert.ok(quick.length > 40);
  const gist = ({ status, length, optimal, distance }) => ({ status, length, optimal, distance });
  for (const { name } of quick) {
    await t.test(name, () => {
      const answer = engine.solve(named(name), { seconds: 0 });
      assert.deepEqual(gist(answer), gist(native('solve', name)));
    });
  }
});

test('settings and starts reach the puzzle', () => {
  assert.equal(engine.solve(named('toads-and-frogs', { n: 5, m: 2 })).length, 17);
  assert.equal(engine.count(named('toads-and-frogs')).solutions, '2');
  assert.equal(engine.solve({ text: STEP, start: '. A .' }).length, 1);
});

test('a game is played, drawn and advised on', () => {
  const [{ text }] = engine.play({ text: STEP }).choices;
  const game = engine.play({ text: STEP }, text);
  assert.equal(game.length, 1);
  assert.match(game.svg, /<svg/);
  assert.equal(engine.advise({ text: STEP }, text).length, 1);
  assert.equal(engine.play({ text: STEP }, '?!').origin, 'moves');
});

test('an error comes with its place', () => {
  const source = { text: STEP.replace('goal', 'gaol') };
  for (const { status, line, column, width } of [engine.about(source), engine.solve(source)])
    assert.deepEqual([status, line, column, width], ['error', 3, 1, 4]);
});

test('a search that is too long gives up, and the next has its own limit', () => {
  const { status, limit } = engine.count(named('english-solitaire'), { seconds: 0.01 });
  assert.deepEqual([status, limit], ['unknown', 'time']);
  assert.equal(engine.solve(named('four-frogs'), { seconds: 0 }).status, 'solved');
});

test('a page holds its puzzle as text', () => {
  const text = `title "</script><!--<script>"\nlet n = 1\n${STEP}`;
  writeFileSync('odd.leap', text);
  assert.equal(run('play', 'odd.leap', '--set', 'n=-4', '-o', 'odd.html').status, 0);
  const held = element(readFileSync('odd.html', 'utf8'), 'puzzle');
  assert.doesNotMatch(held, /</);
  assert.equal(JSON.parse(held).text, text);
  assert.deepEqual(JSON.parse(held).settings, { n: -4 });
  assert.equal(element(gallery, 'puzzle'), 'null');
});
