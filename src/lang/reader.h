/* What every stage of reading shares: places in the text, parameters, errors and warnings.
 *
 * A function that takes a Reader and returns false (or NULL) has either recorded an error or run
 * out of memory, and its caller gives up in turn. */
#ifndef LF_LANG_READER_H
#define LF_LANG_READER_H

#include "lang/limits.h"
#include "lang/parse.h"
#include "lang/table.h"

typedef struct Line {
    const char *text; /* terminated, without its line end */
    uint32_t length, number;
    uint32_t margin; /* blanks just before `text`, by which the whole file is indented */
    bool is_start_option;
    bool begins_with_keyword; /* after any indent */
} Line;

/* Some bytes of one line. */
typedef struct Span {
    const Line *line; /* NULL for no place */
    uint32_t offset, length;
} Span;
#define NOWHERE ((Span){0})

typedef struct Parameter {
    const char *name;
    int64_t value;
    uint32_t line;
    bool is_plain; /* its `let` gives a number, and not a formula */
} Parameter;

typedef struct Reader {
    Arena *arena;
    const ParseInput *input;
    LIST_OF(Line) lines; /* those of the input that are not blank */
    Diagnostic error;
    LIST_OF(Diagnostic) warnings;
    LIST_OF(Parameter) parameters;
    KeyTable parameter_names;
    size_t words_made, cells_grounded; /* held against the limits */
} Reader;

void reader_error(Reader *reader, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void reader_warn(Reader *reader, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* Records an error, and is false. */
#define FAIL(...) (reader_error(__VA_ARGS__), false)

/* The end of a message: a question that offers `nearest`, or `otherwise` if that is NULL. */
const char *reader_suggest(Reader *reader, const char *nearest, const char *otherwise);
/* Counts work against MAX_GROUNDING. */
bool reader_charge(Reader *reader, Span span, uint64_t cells);

Place span_place(Span span);
/* Without blanks at either end. */
Span span_trim(Span span);
/* Takes the first run of non-blanks off the front of `rest`. It is empty if there is none. */
Span span_take_word(Span *rest);
/* Whether it spells `keyword`, which is in lower case, in any letter case. */
bool span_is(Span span, const char *keyword);

static inline const char *span_text(Span span) {
    return span.line->text + span.offset;
}

/* The arguments for "%.*s". */
#define SPAN_ARGUMENTS(span) (int)MIN((span).length, 4 * MAX_NAME_BYTES), span_text(span)

static inline Span span_of_line(const Line *line) {
    return (Span){line, 0, line->length};
}

static inline Span span_part(Span span, uint32_t skipped, uint32_t length) {
    return (Span){span.line, span.offset + skipped, length};
}

static inline Span span_from(Span span, uint32_t skipped) {
    return span_part(span, skipped, span.length - skipped);
}

/* From the start of `first` to the end of `last`, which is later on the same line. */
static inline Span span_join(Span first, Span last) {
    return span_part(first, 0, last.offset + last.length - first.offset);
}

/* Where something that is missing after it should have been. */
static inline Span span_end(Span span) {
    return span_part(span, span.length, 0);
}

static inline bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

static inline bool is_name_byte(char byte) {
    return is_letter(byte) || is_digit(byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static inline int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline const char *plural_s(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
