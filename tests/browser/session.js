// One headless Chromium for all the tests, and what a user can do with a page in it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const PATIENCE_MS = 30_000;

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  assert.ok(found, 'there is no chromium on PATH');
  return found;
}

export class Visitor {
  constructor(page) {
    this.page = page;
  }

  async centre(cell) {
    const { x, y, width, height } = await this.page.evaluate((name) => {
      const cells = [...document.querySelectorAll('#board .lf-cell')];
      return cells
        .find(({ dataset }) => dataset.cell === name)
        .getBoundingClientRect()
        .toJSON();
    }, cell);
    return [x + width / 2, y + height / 2];
  }

  /** Clicks each of these cells in turn. */
  async click(cells) {
    for (const cell of cells.split(' ')) await this.page.mouse.click(...(await this.centre(cell)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centre(from)));
    await mouse.down();
    await mouse.move(...(await this.centre(to)), { steps: 2 });
    await mouse.up();
  }

  /** Drags with a finger, for which Playwright has no call of its own. */
  async swipe(from, to) {
    const screen = await this.page.context().newCDPSession(this.page);
    for (const [type, cell] of [
      ['touchStart', from],
      ['touchMove', to],
    ]) {
      const [x, y] = await this.centre(cell);
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  /** Waits until an element's text matches. */
  async sees(selector, pattern) {
    const wanted = pattern instanceof RegExp ? pattern.source : `^${pattern}$`;
    const matches = ([where, what]) =>
      new RegExp(what).test(document.querySelector(where)?.textContent);
    try {
      await this.page.waitForFunction(matches, [selector, wanted], { polling: 5 });
    } catch {
      assert.match(
        await this.page.textContent(selector),
        new RegExp(wanted),
        `${selector} never matched ${wanted}`,
      );
    }
  }

  moves() {
    return this.page.locator('#record-list li').allTextContents();
  }

  pieces() {
    return this.page.locator('#board .lf-piece').count();
  }
}

export class Session {
  async start() {
    this.folder = mkdtempSync(join(tmpdir(), 'leapfrog-page-'));
    this.browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
    /** Requests for anything but the page itself, errors in its script, and dialogs. */
    this.misdeeds = [];
    this.playground = this.write('index', '--gallery');
  }

  async stop() {
    await this.browser?.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Has the program write a page, and returns its address. */
  write(name, puzzle = name) {
    const file = join(this.folder, `${name}.html`);
    execFileSync(process.env.LEAPFROG ?? 'build/leapfrog', ['play', puzzle, '-o', file], {
      stdio: 'pipe',
    });
    return pathToFileURL(file).href;
  }

  writeOwn(name, text) {
    const file = join(this.folder, `${name}.leap`);
    writeFileSync(file, text);
    return this.write(name, file);
  }

  async visit(url, options = {}) {
    const page = await this.browser.newPage({
      viewport: { width: 1100, height: 800 },
      reducedMotion: 'reduce',
      ...options,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('request', (request) => {
      const isOwn =
        /^(data|blob):/.test(request.url()) ||
        (request.isNavigationRequest() && request.url().startsWith('file:'));
      if (!isOwn) this.misdeeds.push(`a request for ${request.url()}`);
    });
    // A request that the page's own policy blocks is reported on the console.
    page.on(
      'console',
      (message) => message.type() === 'error' && this.misdeeds.push(message.text()),
    );
    page.on('pageerror', (error) => this.misdeeds.push(error.stack));
    page.on('dialog', (dialog) => {
      this.misdeeds.push(`a dialog: ${dialog.message()}`);
      dialog.dismiss();
    });
    await page.goto(url);
    await page.waitForSelector('body:not([data-view=loading])');
    return new Visitor(page);
  }
}
