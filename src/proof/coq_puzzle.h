/* Stating a puzzle in Coq, in the terms of proofs/Puzzle.v. */
#ifndef LF_PROOF_COQ_PUZZLE_H
#define LF_PROOF_COQ_PUZZLE_H

#include "base/text.h"
#include "model/puzzle.h"

/* Defines `the_puzzle`. */
void coq_add_puzzle(Text *text, const Puzzle *puzzle);

/* Adds any words to a comment that is open, so that they can neither end it nor begin a string. */
void coq_add_words(Text *text, const char *words);
/* A whole comment, after a space. */
void coq_add_comment(Text *text, const char *words);
void coq_add_set(Text *text, const Puzzle *puzzle, ValueSet set);
/* A comment such as "jump a1-a3". */
void coq_add_move_name(Text *text, const Puzzle *puzzle, uint32_t action);
/* What goes before an item of a list that has one on each line. */
void coq_begin_line(Text *text, size_t item);

#endif
