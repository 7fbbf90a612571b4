// What engine.js takes and gives. A result is the JSON that the program prints, with a few additions.

export interface Source {
  text: string;
  settings?: Record<string, number> | null;
  /** A word list in place of the text's start. */
  start?: string | null;
  metric?: string | null;
  name?: string | null;
}

export interface Options {
  /** For a search: 10 by default, and 0 for no limit. */
  seconds?: number;
  /** For a picture: true by default, which leaves out the title, caption and background. */
  bare?: boolean;
}

export type View = 'default' | 'position' | 'goal' | 'strip' | 'animation' | 'string' | 'dot';
export type Status = 'solved' | 'impossible' | 'unknown' | 'illegal' | 'error';

export interface Diagnostic {
  message: string;
  warning: boolean;
  /** The text that it points into. */
  origin: 'puzzle' | 'start' | 'moves';
  /** From 1, in characters; null if the fault has no place. */
  line: number | null;
  column: number | null;
  width: number;
}

/** With the status "error" it has a message, and the rest of a diagnostic if the input is at fault. */
export interface Outcome extends Partial<Diagnostic> {
  status: Status;
  limit?: 'time' | 'memory' | 'interrupt' | null;
  /** The engine itself failed, and has been replaced. */
  trapped?: boolean;
}

export interface Entry {
  name: string;
  number: number | null;
  title: string | null;
  source: string | null;
}

export interface About extends Outcome {
  warnings?: Diagnostic[];
  title?: string | null;
  source?: string | null;
  note?: string | null;
  genre?: string;
  unit?: string;
  task?: string;
  parameters?: { name: string; value: number }[];
}

export interface Move {
  rule: string;
  piece: string;
  /** Null where a route begins. */
  from: string | null;
  to: string;
  counts?: boolean;
  /** As a move list has it; where it is missing, that is `from-to`. */
  text?: string;
}

export interface Choice extends Move {
  text: string;
  effect?: 'undecided' | 'keeps' | 'delays' | 'loses';
  length?: number;
}

export interface Result extends Outcome {
  reason?: string;
  metric?: string;
  length?: number;
  lower_bound?: number;
  optimal?: boolean;
  goal?: boolean;
  moves?: Move[];
  choices?: Choice[];
  /** In decimal. */
  solutions?: string;
  /** Which solutions were counted as one. */
  convention?: string;
  position?: string;
  tour?: string[];
  tours?: string[][];
  closed?: boolean;
  distance?: string;
  fen?: string;
  keys?: string[];
  /** On an unbounded board, the cells of the men at the start and now. */
  army?: string[];
  men?: string[];
  top_left?: string;
  /** The cells that may be put in or out of the army. */
  places?: string[];
  weight?: { decimal: string; exact: string | null; target: string; enough: boolean };
  /** A route meets its terms. */
  complete?: boolean;
  /** In chess, it is the defender's turn. */
  defends?: boolean;
  resting?: number;
  /** From `advise`: the length of the moves so far. */
  played?: number;
  /** The illegal move in a list, and its place from 1. */
  move?: string;
  move_number?: number;
  /** From `play` and `drawSolved`: the picture, or else why there is none. */
  svg?: string;
  no_picture?: string;
}

export interface Picture extends Outcome {
  svg?: string;
}

/** The calls that make no search. */
export interface Rules {
  library(): Entry[];
  libraryText(name: string): string | null;
  about(source: Source): About;
  /** `moves` is a move list: the texts of choices, with spaces between. */
  play(source: Source, moves?: string | null): Result;
  draw(source: Source, view?: View, options?: Options): Picture;
}

/** The module on the caller's own thread. */
export interface Instance extends Rules {
  solve(source: Source, options?: Options): Result;
  count(source: Source, options?: Options): Result;
  advise(source: Source, moves?: string | null, options?: Options): Result;
  drawSolved(source: Source, view?: View, options?: Options): Result;
}

/** Searches take turns in a worker, and their promises never reject. */
export interface Engine extends Rules {
  solve(source: Source, options?: Options): Promise<Result>;
  count(source: Source, options?: Options): Promise<Result>;
  advise(source: Source, moves?: string | null, options?: Options): Promise<Result>;
  drawSolved(source: Source, view?: View, options?: Options): Promise<Result>;
  /** Ends every search that is running or waiting, as "unknown" with the limit "interrupt". */
  cancel(): void;
}
