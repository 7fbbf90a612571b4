// Searches, run one after another in a worker, so that the page stays responsive.

import { failure, instantiate } from './module.js';

/** @import * as T from './types.js' */
/** @typedef {'solve' | 'count' | 'advise' | 'drawSolved'} Question */

/**
 * The worker's whole program. It is sent as text, since a page on file:// can load no other.
 * The first message is the module; each of the rest is a question, and gets one answer.
 * @param {typeof instantiate} makeInstance
 * @param {typeof failure} describe
 */
function serve(makeInstance, describe) {
  /** @type {WebAssembly.Module} */
  let module;
  /** @type {any} */
  let instance = null;
  self.onmessageerror = () => {
    throw new Error('a message could not be read');
  };
  self.onmessage = async ({ data }) => {
    if (data instanceof WebAssembly.Module) {
      module = data;
      return;
    }
    try {
      instance ??= await makeInstance(module);
      self.postMessage(instance[data.question](...data.values));
    } catch (thrown) {
      instance = null;
      self.postMessage(describe(thrown));
    }
  };
}

export class Searcher {
  #module;
  /** @type {string | null} */
  #address = null;
  /** @type {Worker | null} */
  #worker = null;
  /**
   * Only the first has been sent.
   * @type {{question: Question, values: unknown[], resolve: (result: T.Result) => void}[]}
   */
  #waiting = [];

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * Never rejects.
   * @param {Question} question
   * @param {unknown[]} values
   * @returns {Promise<T.Result>}
   */
  ask(question, values) {
    return new Promise((resolve) => {
      // Copied now, as the caller may change them while the question waits.
      const entry = { question, values: structuredClone(values), resolve };
      if (this.#waiting.push(entry) === 1) this.#send();
    });
  }

  /** An idle worker is left alone, and keeps its tables. */
  cancel() {
    if (this.#waiting.length > 0) this.#abandon({ status: 'unknown', limit: 'interrupt' });
  }

  #send() {
    const { question, values } = this.#waiting[0];
    try {
      this.#worker ??= this.#start();
      this.#worker.postMessage({ question, values });
    } catch (thrown) {
      this.#abandon(failure(thrown));
    }
  }

  #start() {
    const program = `'use strict'; (${serve})(${instantiate}, ${failure});`;
    this.#address ??= URL.createObjectURL(new Blob([program], { type: 'text/javascript' }));
    const worker = new Worker(this.#address);
    worker.onmessage = ({ data }) => {
      this.#waiting.shift()?.resolve(data);
      if (this.#waiting.length > 0) this.#send();
    };
    worker.onerror = worker.onmessageerror = () => this.#abandon(failure('its worker stopped'));
    worker.postMessage(this.#module);
    return worker;
  }

  /** @param {T.Result} result What every waiting question gets. */
  #abandon(result) {
    if (this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = this.#worker.onmessageerror = null;
      this.#worker.terminate();
    }
    this.#worker = null;
    for (const { resolve } of this.#waiting.splice(0)) resolve({ ...result });
  }
}
