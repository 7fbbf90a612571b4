// The solver, for the page. types.d.ts describes its calls and their results.
//
// `./dev site` joins this folder into build/site/index.html. After the first time it compiles
// nothing but the page's own text, and takes a few seconds.

import { failure, instantiate } from './module.js';
import { Searcher } from './worker.js';

/** @import * as T from './types.js' */

/**
 * An instance for this thread, which is replaced if it traps. A browser makes a large instance only
 * asynchronously, so a spare stands ready.
 * @param {WebAssembly.Module} module
 */
async function resilientInstance(module) {
  /** @type {T.Instance[]} */
  const instances = [await instantiate(module), await instantiate(module)];
  return {
    current: () => instances[0],
    /** @param {(instance: T.Instance) => any} use */
    attempt(use) {
      if (instances.length === 0) return failure('it is starting again');
      try {
        return use(instances[0]);
      } catch (thrown) {
        instances.shift();
        instantiate(module).then((fresh) => instances.push(fresh));
        return failure(thrown);
      }
    },
  };
}

/**
 * @param {BufferSource} bytes The WebAssembly module.
 * @returns {Promise<T.Engine>}
 */
export async function openEngine(bytes) {
  const module = await WebAssembly.compile(bytes);
  const { current, attempt } = await resilientInstance(module);
  const searcher = new Searcher(module);
  return {
    library: () => current().library(),
    libraryText: (name) => current().libraryText(name),
    about: (source) => attempt((instance) => instance.about(source)),
    play: (source, moves) => attempt((instance) => instance.play(source, moves)),
    draw: (source, view, options) => attempt((instance) => instance.draw(source, view, options)),
    solve: (...values) => searcher.ask('solve', values),
    count: (...values) => searcher.ask('count', values),
    advise: (...values) => searcher.ask('advise', values),
    drawSolved: (...values) => searcher.ask('drawSolved', values),
    cancel: () => searcher.cancel(),
  };
}

/** Opens the module that lf_write_page put in this page, gzipped and in base 64. */
export async function loadEngine() {
  const text = atob(document.getElementById('wasm')?.textContent ?? '');
  const packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  return openEngine(await new Response(stream).arrayBuffer());
}
