/* Parameters and integer arithmetic. */
#ifndef LF_LANG_FORMULA_H
#define LF_LANG_FORMULA_H

#include "lang/source.h"

/* Works out a formula from the parameters that are declared above its line. */
bool formula_value(Reader *reader, Span formula, int64_t *value);

/* Declares the parameter of a `let` statement, giving it any value that the input sets. */
bool formula_declare(Reader *reader, const Statement *statement);
/* Once all are declared: refuses a setting that no `let` matches. */
bool formula_check_settings(Reader *reader);

#endif
