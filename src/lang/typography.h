/* The signs that word processors and web pages put in place of -> - x and the dots of a range. Each
 * is also a legal name, so it is replaced only where the statement shows it to be a sign. */
#ifndef LF_LANG_TYPOGRAPHY_H
#define LF_LANG_TYPOGRAPHY_H

#include "lang/source.h"

/* The size of the typographic dash, or of the arrow in any spelling, that terminated text begins
 * with; or 0. */
size_t typography_dash(const char *text);
size_t typography_arrow(const char *text);

/* Respells a statement's own line and its body, which follows it in memory. */
bool typography_mend(Reader *reader, Line *line, uint32_t body_count);
/* Respells the line of ParseInput.start. */
bool typography_mend_start(Reader *reader, Line *line);
/* Warns of a name that may have been meant as '-' or as a row of dots. */
void typography_check_name(Reader *reader, const char *name, Span span);

#endif
