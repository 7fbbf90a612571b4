// One instance of the WebAssembly module (bridge.c), behind calls that take and give plain values.

/** @import * as T from './types.js' */

/**
 * Instantiates the module. A trap is thrown, and leaves the instance unfit for use.
 *
 * The worker is made from this function's text, so it must use nothing else of this file.
 * @param {WebAssembly.Module} module
 * @returns {Promise<T.Instance>}
 */
export async function instantiate(module) {
  // In the order of the enumerations in leapfrog.h.
  const METRICS = ['default', 'moves', 'runs', 'plays', 'reversals'];
  const VIEWS = ['default', 'position', 'goal', 'strip', 'animation', 'string', 'dot'];
  const ORIGINS = /** @type {const} */ (['puzzle', 'start', 'moves']);
  const DEFAULT_SECONDS = 10;

  const decoder = new TextDecoder();
  const encoder = new TextEncoder();
  let written = '';
  /** @type {T.Diagnostic[]} */
  let diagnostics = [];
  /** @type {{key: string, error?: T.Diagnostic, warnings: T.Diagnostic[]} | null} */
  let opened = null;

  // A view goes stale when memory grows, so none is kept.
  const memoryAt = (/** @type {number} */ address) => new Uint8Array(memory.buffer, address >>> 0);

  /** @param {number} address */
  function stringAt(address) {
    const bytes = memoryAt(address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    now: () => performance.now() / 1000,
    write(_context, address, length) {
      written += decoder.decode(memoryAt(address).subarray(0, length), { stream: true });
    },
    diagnostic(address, warning, origin, line, column, width) {
      const place = { origin: ORIGINS[origin], line: line || null, column: column || null, width };
      diagnostics.push({ message: stringAt(address), warning: warning !== 0, ...place });
    },
  };
  // The C library's formatting code mentions files, though none is ever used.
  const BAD_FILE = 8;
  const files = new Proxy({}, { get: () => () => BAD_FILE });
  const { exports } = await WebAssembly.instantiate(module, { host, wasi_snapshot_preview1: files });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const wasm = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
  wasm._initialize();

  /**
   * Calls an export, with each string copied into its memory.
   * @param {string} name
   * @param {...(number | string)} values
   */
  function call(name, ...values) {
    written = '';
    diagnostics = [];
    const numbers = values.map((value) => (typeof value === 'string' ? copyIn(value) : value));
    const returned = wasm[name](...numbers);
    numbers.filter((_, i) => typeof values[i] === 'string').forEach((at) => wasm.release(at));
    return returned;
  }

  /** @param {string} text */
  function copyIn(text) {
    const bytes = encoder.encode(text + '\0');
    const address = wasm.allocate(bytes.length);
    if (!address) throw new RangeError('out of memory');
    memoryAt(address).set(bytes);
    return address;
  }

  /**
   * Calls an export that writes JSON.
   * @param {string} name
   * @param {...(number | string)} values
   */
  function ask(name, ...values) {
    if (!call(name, ...values)) return { status: 'unknown', limit: 'memory' };
    return { ...JSON.parse(written), ...diagnostics[0] };
  }

  /** @param {T.Source} source */
  function open({ text, settings, start, metric }) {
    const key = JSON.stringify([text, settings, start, metric]);
    if (opened?.key === key) return opened;
    const pairs = Object.entries(settings ?? {});
    const packed = pairs.map(([name, value]) => `${name.replaceAll('\0', '?')}\0${value}\0`);
    const length = encoder.encode(text).length;
    const unit = Math.max(METRICS.indexOf(metric ?? 'default'), 0);
    if (!call('open', text, length, packed.join(''), pairs.length, unit, start ?? 0))
      throw new RangeError('out of memory');
    const warnings = diagnostics.filter(({ warning }) => warning);
    return (opened = { key, warnings, error: diagnostics.find(({ warning }) => !warning) });
  }

  /**
   * Puts a question about a puzzle, unless its text has an error.
   * @param {T.Source} source
   * @param {() => any} question
   */
  function concerning(source, question) {
    const { error, warnings } = open(source);
    return error ? { status: 'error', ...error, warnings } : question();
  }

  /**
   * @param {boolean} ofResult
   * @param {T.View} view
   * @param {T.Options} options
   * @returns {T.Picture}
   */
  function picture(ofResult, view, { bare = true } = {}) {
    if (!VIEWS.includes(view)) return { status: 'error', message: `there is no view "${view}"` };
    const fault = call('draw', Number(ofResult), VIEWS.indexOf(view), Number(bare));
    if (fault) return { status: 'error', message: stringAt(fault) };
    return { status: 'solved', svg: written };
  }

  /**
   * Adds a picture to the result that was just given, or else why there is none.
   * @param {T.Result} result
   * @param {T.View} view
   * @param {T.Options} [options]
   */
  function illustrated(result, view, options = {}) {
    if (result.status === 'error') return result;
    const { svg, message } = picture(true, view, options);
    return { ...result, svg, no_picture: message };
  }

  const seconds = (/** @type {T.Options=} */ options) => options?.seconds ?? DEFAULT_SECONDS;

  return {
    library: () => ask('library').puzzles ?? [],
    libraryText(name) {
      const address = call('libraryText', name);
      return address ? stringAt(address) : null;
    },
    about: (source) =>
      concerning(source, () => ({ ...ask('about'), warnings: open(source).warnings })),
    play: (source, moves) =>
      concerning(source, () => illustrated(ask('play', moves || 0), 'position')),
    draw: (source, view = 'position', options = {}) =>
      concerning(source, () => picture(false, view, options)),
    solve: (source, options) => concerning(source, () => ask('solve', seconds(options))),
    count: (source, options) => concerning(source, () => ask('count', seconds(options))),
    advise: (source, moves, options) =>
      concerning(source, () => ask('advise', seconds(options), moves || 0)),
    drawSolved: (source, view = 'default', options) =>
      concerning(source, () => illustrated(ask('solve', seconds(options)), view, options)),
  };
}

/**
 * The result that stands for a trap, or for anything else that a call threw.
 * @param {unknown} thrown
 * @returns {T.Result}
 */
export function failure(thrown) {
  const cause = thrown instanceof Error ? thrown.message : String(thrown);
  return { status: 'error', message: `the engine failed: ${cause}`, trapped: true };
}
