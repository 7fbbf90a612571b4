/* The engine's types, by the names that this folder uses. */

/**
 * @typedef {import('../types.js').Engine} Engine
 * @typedef {import('../types.js').About} About
 * @typedef {import('../types.js').Result} Answer
 * @typedef {import('../types.js').Source & {settings: Record<string, number>}} Source
 * @typedef {Partial<import('../types.js').Diagnostic>} Fault
 */

/**
 * A move that begins a route goes from its cell to the same cell.
 * @typedef {import('../types.js').Choice & {from: string}} Choice
 */

export {};
