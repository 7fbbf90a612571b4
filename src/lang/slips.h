/* The slips that show only when the statements are taken together. */
#ifndef LF_LANG_SLIPS_H
#define LF_LANG_SLIPS_H

#include "lang/syntax.h"

/* Works out which symbols appear and which rules are live, and refuses or warns of what is amiss.
 */
bool slips_check(Reader *reader, Syntax *syntax);

bool rule_changes_nothing(const RuleSyntax *rule);
/* Whether its left side has an empty cell. */
bool rule_needs_a_gap(const RuleSyntax *rule);

#endif
