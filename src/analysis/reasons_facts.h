/* For reasons.c alone: the words for a refutation that needs no argument. */
#ifndef LF_ANALYSIS_REASONS_FACTS_H
#define LF_ANALYSIS_REASONS_FACTS_H

#include "analysis/reasons.h"
#include "base/text.h"

/* No goal position is within the start's facts and the supply of pieces. */
Explanation explain_by_facts(const Puzzle *puzzle, const Facts *facts, Arena *arena);

/* Adds a plural for what holds the values, such as "pieces named A or B". */
void name_values(Text *text, const Puzzle *puzzle, ValueSet values);

#endif
