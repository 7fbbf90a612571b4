#include "lang/source.h"

#include "base/utf8.h"

#include <string.h>

typedef LIST_OF(Line) Lines;

/* The size of the character at `text`, or 0 if it has no place in a text file. */
static size_t legal_character(const char *text, size_t length) {
    uint32_t character = (unsigned char)*text;
    if (character >= 0x80)
        return utf8_decode(text, length, &character);
    return (character >= ' ' && character != 0x7f) || character == '\t';
}

/* `text` is the line's own, in which bad bytes are masked so that the line can be shown. */
static bool check_encoding(Reader *reader, char *text, const Line *line) {
    Span first_bad = NOWHERE;
    unsigned byte = 0;
    for (uint32_t at = 0; at < line->length;) {
        size_t size = legal_character(text + at, line->length - at);
        if (size == 0 && !first_bad.line) {
            first_bad = (Span){line, at, 1};
            byte = (unsigned char)text[at];
        }
        if (size == 0)
            text[at] = '?';
        at += (uint32_t)MAX(size, 1);
    }
    if (!first_bad.line)
        return true;
    if (byte == 0)
        return FAIL(reader, first_bad, "a NUL byte: a puzzle is plain text, in UTF-8");
    if (byte < 0x80)
        return FAIL(reader, first_bad, "a control character (0x%02X): a puzzle is plain text",
                    byte);
    return FAIL(reader, first_bad, "invalid UTF-8 (byte 0x%02X): save the text as UTF-8", byte);
}

/* Keeps the lines that are not blank. A line may end in LF, CRLF or CR. */
static bool split_lines(Reader *reader, char *text, uint32_t length, Lines *lines) {
    for (uint32_t at = 0, number = 1; at < length; number++) {
        uint32_t end = at;
        while (end < length && text[end] != '\n' && text[end] != '\r')
            end++;
        uint32_t next = end + 1 + (text[end] == '\r' && text[end + 1] == '\n');
        text[end] = '\0';
        Line line = {.text = text + at, .length = end - at, .number = number};
        if (!check_encoding(reader, text + at, &line))
            return false;
        if (span_trim(span_of_line(&line)).length > 0 && !LIST_ADD(reader->arena, *lines, line))
            return false;
        at = next;
    }
    return true;
}

static Span comment_of(Span span) {
    const char *hash = memchr(span_text(span), '#', span.length);
    return hash ? span_from(span, (uint32_t)(hash - span_text(span))) : span_end(span);
}

Span source_before_comment(Span span) {
    return span_trim(span_part(span, 0, span.length - comment_of(span).length));
}

/* statement = keyword rest ["#" comment] */
static Statement statement_of(Line *line) {
    Span text = source_before_comment(span_of_line(line));
    /* As in `goal:` or `title"Frogs"`, punctuation stays with the keyword, which is then refused.
     */
    Span keyword = span_take_word(&text);
    return (Statement){.keyword = keyword,
                       .rest = span_trim(text),
                       .comment = comment_of(span_of_line(line)),
                       .body = line + 1};
}

static bool group_lines(Reader *reader, const Lines *lines, Statements *statements) {
    for (uint32_t i = 0; i < lines->count; i++) {
        Line *line = &lines->at[i];
        Span text = source_before_comment(span_of_line(line));
        if (!is_blank(line->text[0])) {
            if (text.length > 0 && !LIST_ADD(reader->arena, *statements, statement_of(line)))
                return false;
        } else if (statements->count > 0) {
            Statement *owner = &statements->at[statements->count - 1];
            owner->body_count = (uint32_t)(line - owner->body) + 1;
        } else if (text.length > 0) {
            return FAIL(reader, text,
                        "this line is indented, but no statement stands above it; a statement "
                        "begins at the left margin");
        }
    }
    return true;
}

bool source_statements(Reader *reader, Statements *statements) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const size_t mark_size = sizeof byte_order_mark - 1;
    const char *bytes = reader->input->text;
    size_t length = reader->input->length;
    if (length > MAX_TEXT_BYTES)
        return FAIL(reader, NOWHERE, "the text is too long: the limit is %d bytes", MAX_TEXT_BYTES);
    if (length >= mark_size && memcmp(bytes, byte_order_mark, mark_size) == 0) {
        bytes += mark_size;
        length -= mark_size;
    }
    char *text = arena_string(reader->arena, bytes, length);
    Lines lines = {0};
    return text && split_lines(reader, text, (uint32_t)length, &lines) &&
           group_lines(reader, &lines, statements);
}

bool source_start_option(Reader *reader, Statement *statement) {
    size_t length = strlen(reader->input->start);
    if (length > MAX_TEXT_BYTES)
        return FAIL(reader, NOWHERE, "the start is too long: the limit is %d bytes",
                    MAX_TEXT_BYTES);
    char *text = arena_string(reader->arena, reader->input->start, length);
    Line *line = ARENA_NEW(reader->arena, Line, 1);
    if (!text || !line)
        return false;
    for (char *at = strpbrk(text, "\r\n"); at; at = strpbrk(at, "\r\n"))
        *at = ' ';
    *line = (Line){.text = text, .length = (uint32_t)length, .number = 1, .is_start_option = true};
    if (!check_encoding(reader, text, line))
        return false;
    *statement = (Statement){.keyword = {line, 0, 0},
                             .rest = source_before_comment(span_of_line(line)),
                             .comment = comment_of(span_of_line(line))};
    return true;
}
