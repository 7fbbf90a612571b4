/* Puts one question at a time to the engine's worker. Only the newest is ever answered. */

/** @typedef {import('./types.js').Answer} Answer */

/** A search that nobody asked for gets this long; one that the user asked for gets the other. */
export const GLANCE_SECONDS = 3;
export const STUDY_SECONDS = 20;

/** To cancel loses the worker's tables, so a search that is nearly done is better waited for. */
const PATIENCE_MS = 700;

export class Searcher {
  /** @param {import('./types.js').Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.ticket = 0;
    /** @type {Promise<Answer> | undefined} */
    this.running = undefined;
  }

  /** Gives up on every question so far. */
  drop() {
    const { running } = this;
    this.ticket++;
    if (!running) return;
    setTimeout(() => {
      if (this.running === running) this.engine.cancel();
    }, PATIENCE_MS);
  }

  /**
   * @param {() => Promise<Answer>} question
   * @returns {Promise<Answer | undefined>} nothing, if it was dropped or another came after it
   */
  async ask(question) {
    this.drop();
    const { ticket } = this;
    await this.running;
    if (ticket !== this.ticket) return undefined;
    this.running = question().finally(() => {
      this.running = undefined;
    });
    const answer = await this.running;
    return ticket === this.ticket ? answer : undefined;
  }
}
