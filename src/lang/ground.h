/* Laying rules and goals on the board, once the values are assigned. */
#ifndef LF_LANG_GROUND_H
#define LF_LANG_GROUND_H

#include "lang/syntax.h"

bool ground_rules(Reader *reader, Syntax *syntax);
bool ground_goals(Reader *reader, Syntax *syntax);

#endif
