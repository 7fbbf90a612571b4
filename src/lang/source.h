/* From bytes to lines, and from lines to statements. */
#ifndef LF_LANG_SOURCE_H
#define LF_LANG_SOURCE_H

#include "lang/reader.h"

typedef struct Statement {
    Span keyword;
    Span rest;    /* what follows the keyword on its line, up to any comment */
    Span comment; /* from the `#`; empty if there is none */
    /* The lines below it as far as the last indented one. Blank lines are left out, but comments
     * are not, since only the statement knows whether it has a picture. */
    Line *body;
    uint32_t body_count;
} Statement;

typedef LIST_OF(Statement) Statements;

/* Decodes the input, and splits it. */
bool source_statements(Reader *reader, Statements *statements);
/* ParseInput.start, as if it were a `start` statement. */
bool source_start_option(Reader *reader, Statement *statement);

/* Trimmed, and without any comment. */
Span source_before_comment(Span span);

#endif
