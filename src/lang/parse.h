/* From .leap text to a puzzle, and back. */
#ifndef LF_LANG_PARSE_H
#define LF_LANG_PARSE_H

#include "model/puzzle.h"

/* A value for a parameter, in place of the one that its `let` gives. */
typedef struct Setting {
    const char *name;
    int64_t value;
} Setting;

typedef struct ParseInput {
    const char *text; /* need not be terminated */
    size_t length;
    const Setting *settings; /* where two share a name, the last counts */
    size_t setting_count;
    lf_metric metric;  /* LF_METRIC_DEFAULT keeps the file's */
    const char *start; /* a word list in place of the file's start, or NULL */
} ParseInput;

typedef struct Diagnostic {
    Place place;           /* line 0 when there is none */
    uint32_t width;        /* characters under the caret */
    const char *message;   /* begins in lower case, and has no final full stop */
    const char *line_text; /* the offending line as valid UTF-8; NULL when there is no place */
    bool in_start_option;  /* the place is within ParseInput.start, which is line 1 */
} Diagnostic;

/* Everything here lives in the arena, and nothing points into the input. */
typedef struct Parsed {
    const Puzzle *puzzle; /* NULL on error */
    Diagnostic error;     /* the first one met */
    bool out_of_memory;   /* the error is no fault of the text */
    size_t warning_count;
    const Diagnostic *warnings;
    const struct Syntax *syntax; /* for show_puzzle */
    size_t parameter_count;
    const struct Parameter *parameters;
} Parsed;

Parsed parse_puzzle(Arena *arena, const ParseInput *input);

/* The puzzle as it was understood, as .leap text that parses back to the same puzzle: parameters
 * are worked out, overrides applied, and the board and default directions spelt out. `parsed` has a
 * puzzle. NULL when memory is out. */
const char *show_puzzle(Arena *arena, const Parsed *parsed);
/* The same without its title, notes and assertions, which change no answer. */
const char *show_bare_puzzle(Arena *arena, const Parsed *parsed);

#endif
