/* Writing JSON on one line. */
#ifndef LF_VIEW_JSON_H
#define LF_VIEW_JSON_H

#include "base/text.h"

/* Each of these adds a member to the open object or, with a NULL key, an element to the open array
 * or the outermost value. `bracket` is '{' or '['. */
void json_open(Text *text, const char *key, char bracket);
/* NULL is written as null, and a byte that is not valid UTF-8 as U+FFFD. */
void json_string(Text *text, const char *key, const char *value);
void json_number(Text *text, const char *key, uint64_t value);
/* As json_number, but 0 stands for "none" and is written as null. */
void json_ordinal(Text *text, const char *key, uint64_t value);
/* A number as a string, since many readers lose the digits past 2^53. */
void json_count(Text *text, const char *key, uint64_t value);
void json_bool(Text *text, const char *key, bool value);

#endif
