/* Lining up text in a terminal's columns. */
#ifndef LF_VIEW_LAYOUT_H
#define LF_VIEW_LAYOUT_H

#include "base/text.h"

/* Output is wrapped to this many columns where it can be. */
enum { PAGE_WIDTH = 80 };

size_t width_of(const char *string);
void add_repeated(Text *text, char character, size_t count);
/* These pad the string with spaces to `width` columns. */
void add_left(Text *text, const char *string, size_t width);
void add_right(Text *text, const char *string, size_t width);
/* Drops the line's trailing spaces, and ends it. */
void end_line(Text *text);
/* Whole lines, broken at spaces, each after `indent` spaces. */
void add_wrapped(Text *text, const char *words, size_t indent);

/* Decimal digits with a comma between thousands. These two give "" when memory is out. */
const char *grouped_digits(Arena *arena, const char *digits);
const char *grouped_number(Arena *arena, uint64_t number);

#endif
