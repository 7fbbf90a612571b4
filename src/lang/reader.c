#include "lang/reader.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

Place span_place(Span span) {
    if (!span.line)
        return (Place){0};
    return (Place){span.line->number,
                   span.line->margin + (uint32_t)utf8_count(span.line->text, span.offset) + 1};
}

Span span_trim(Span span) {
    while (span.length > 0 && is_blank(span_text(span)[span.length - 1]))
        span.length--;
    while (span.length > 0 && is_blank(*span_text(span)))
        span = span_from(span, 1);
    return span;
}

Span span_take_word(Span *rest) {
    Span text = span_trim(*rest);
    uint32_t length = 0;
    while (length < text.length && !is_blank(span_text(text)[length]))
        length++;
    *rest = span_from(text, length);
    return span_part(text, 0, length);
}

bool span_is(Span span, const char *keyword) {
    for (uint32_t i = 0; i < span.length; i++)
        if (lower_case(span_text(span)[i]) != keyword[i])
            return false;
    return keyword[span.length] == '\0';
}

/* The message is NULL when memory is out. */
PRINTF_LIKE(3, 0)
static Diagnostic diagnose(Arena *arena, Span span, const char *format, va_list arguments) {
    Diagnostic diagnostic = {.place = span_place(span)};
    if (span.line) {
        diagnostic.width = (uint32_t)MAX(utf8_count(span_text(span), span.length), 1);
        diagnostic.line_text = span.line->text - span.line->margin;
        diagnostic.in_start_option = span.line->is_start_option;
    }
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *message = length < 0 ? NULL : arena_alloc(arena, (size_t)length + 1, 1);
    if (message)
        (void)vsnprintf(message, (size_t)length + 1, format, arguments);
    diagnostic.message = message;
    return diagnostic;
}

void reader_error(Reader *reader, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reader->error = diagnose(reader->arena, span, format, arguments);
    va_end(arguments);
}

void reader_warn(Reader *reader, Span span, const char *format, ...) {
    if (reader->warnings.count == MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic warning = diagnose(reader->arena, span, format, arguments);
    va_end(arguments);
    /* The arena remembers a failure, and parse_puzzle looks there last of all. */
    (void)LIST_ADD(reader->arena, reader->warnings, warning);
}

const char *reader_suggest(Reader *reader, const char *nearest, const char *otherwise) {
    const char *question =
        nearest ? arena_format(reader->arena, "; did you mean '%s'?", nearest) : NULL;
    return question ? question : otherwise;
}

bool reader_charge(Reader *reader, Span span, uint64_t cells) {
    if (cells > MAX_GROUNDING - reader->cells_grounded)
        return FAIL(reader, span,
                    "the puzzle is too large: laid on the board in every way, its rules and chains "
                    "cover more than %d cells",
                    MAX_GROUNDING);
    reader->cells_grounded += (size_t)cells;
    return true;
}
