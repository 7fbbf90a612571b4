/* The readers of single statements. The table in statement.c says when each is called. */
#ifndef LF_LANG_STATEMENT_H
#define LF_LANG_STATEMENT_H

#include "lang/syntax.h"

typedef bool StatementReader(Reader *reader, Syntax *syntax, const Statement *statement);

/* Whether a statement can begin with the word. */
bool statement_is_keyword(const char *word);

/* remarks.c */
StatementReader read_title, read_source, read_note, read_metric, read_solutions, read_rest;
StatementReader read_expect, read_claim, read_slow, read_solution;
/* symbols.c */
StatementReader read_start, read_group, read_fix;
/* rule.c */
StatementReader read_blocks, read_rule;
/* condition.c */
StatementReader read_goal, read_and, read_forbid;
/* fittings.c */
StatementReader read_turns, read_cycle, read_wall;
/* sketch.c */
StatementReader read_layout;
/* tour.c */
StatementReader read_tour, read_route, read_visit;
StatementReader read_longest, read_straight, read_uncrossed, read_congruent;
/* region.c */
StatementReader read_region, read_regions, read_finish;
/* tour_motions.c */
StatementReader read_symmetric;

#endif
