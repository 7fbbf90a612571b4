/* Reading the rules that are more than a straight run of fixed length. */
#ifndef LF_LANG_SHAPE_H
#define LF_LANG_SHAPE_H

#include "lang/syntax.h"

/* Reads the words that say how a rule is laid, and by whom. Leaves its directions in `head`. */
bool shape_read_head(Reader *reader, Syntax *syntax, Words *head, RuleSyntax *rule,
                     RuleShape *shape);
/* Gives the words that a rule's picture would have on one line. */
bool shape_read_picture(Reader *reader, const Statement *statement, Words *rewrite);
bool shape_is_needed(const Syntax *syntax, const RuleShape *shape, Words rewrite);
bool shape_read(Reader *reader, Syntax *syntax, Words rewrite, RuleSyntax *rule, RuleShape *shape);

/* rule.c */
bool rule_check_no_group_twice(Reader *reader, Terms side);
bool rule_check_right_side(Reader *reader, const RuleSyntax *rule);

#endif
