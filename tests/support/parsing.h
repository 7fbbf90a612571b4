/* What the tests of the language share: an arena for each test, and ways to look at a puzzle. */
#ifndef LF_TESTS_PARSING_H
#define LF_TESTS_PARSING_H

#include "lang/parse.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A test whose state is an Arena, which is freed afterwards. */
#define ARENA_TEST(test) cmocka_unit_test_setup_teardown(test, arena_test_begin, arena_test_end)
int arena_test_begin(void **state);
int arena_test_end(void **state);

/* These take the length of the input from its terminated text. The last two fail the test, showing
 * the text and the message, if it does not parse. */
Parsed try_input(Arena *arena, ParseInput input);
Parsed accept_input(Arena *arena, ParseInput input);
const Puzzle *accept_text(Arena *arena, const char *text);

/* Such as "a1=A b1=.". */
const char *describe_start(Arena *arena, const Puzzle *puzzle);
/* The `from-to` of each action in turn, such as "1-2 2-1"; with a position, of the legal ones. */
const char *describe_moves(Arena *arena, const Puzzle *puzzle, const Value *position);
/* Every field, so that two puzzles are the same exactly if these are. Places are left out. */
const char *describe_puzzle(Arena *arena, const Puzzle *puzzle);

#endif
