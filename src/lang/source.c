#include "lang/source.h"

#include "base/decode.h"
#include "lang/typography.h"

#include <string.h>

/* A clean copy of the bytes, or NULL. `what` names them. */
static char *clean_copy(Reader *reader, const char *bytes, size_t length, const char *what) {
    /* UTF-16 takes up to twice the room, after its mark. */
    Decoded decoded = {.length = length};
    if (length / 2 <= MAX_TEXT_BYTES + 1)
        decoded = decode_text(reader->arena, bytes, length);
    if (decoded.length > MAX_TEXT_BYTES)
        reader_error(reader, NOWHERE, "%s is too long: the limit is %d bytes", what,
                     MAX_TEXT_BYTES);
    else if (decoded.fault)
        reader_error(reader, NOWHERE, "%s cannot be read: %s", what, decoded.fault);
    else if (decoded.text)
        return arena_string(reader->arena, decoded.text, decoded.length);
    return NULL;
}

/* `text` is the line's own, in which control characters are masked so that it can be shown. */
static bool check_controls(Reader *reader, char *text, const Line *line) {
    Span first = NOWHERE;
    unsigned code = 0;
    for (uint32_t at = line->length; at-- > 0;) {
        unsigned byte = (unsigned char)text[at];
        bool is_high = at > 0 && (unsigned char)text[at - 1] == 0xc2 && byte < 0xa0;
        if (!is_high && (byte >= ' ' || byte == '\t') && byte != 0x7f)
            continue;
        text[at] = '?';
        at -= is_high;
        text[at] = '?';
        first = (Span){line, at, 1};
        code = byte;
    }
    return !first.line ||
           FAIL(reader, first, "a control character (0x%02X): a puzzle is plain text", code);
}

/* Keeps the lines that are not blank. */
static bool split_lines(Reader *reader, char *text) {
    for (uint32_t number = 1; *text != '\0'; number++) {
        Line line = {.text = text, .length = (uint32_t)strcspn(text, "\n"), .number = number};
        char *next = text + line.length + (text[line.length] != '\0');
        text[line.length] = '\0';
        if (!check_controls(reader, text, &line))
            return false;
        if (span_trim(span_of_line(&line)).length > 0 &&
            !LIST_ADD(reader->arena, reader->lines, line))
            return false;
        text = next;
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

/* Where no line is indented less than the first statement, its indent is the left margin. */
static void take_off_margin(Line *lines, uint32_t count) {
    const char *first = NULL;
    size_t margin = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (source_before_comment(span_of_line(&lines[i])).length == 0)
            continue;
        if (!first) {
            first = lines[i].text;
            margin = strspn(first, " \t");
        }
        if (strncmp(lines[i].text, first, margin) != 0)
            return;
    }
    for (uint32_t i = 0; margin > 0 && i < count; i++) {
        lines[i].margin = (uint32_t)MIN(margin, strspn(lines[i].text, " \t"));
        lines[i].text += lines[i].margin;
        lines[i].length -= lines[i].margin;
    }
}

static bool group_lines(Reader *reader, Statements *statements) {
    for (uint32_t i = 0; i < reader->lines.count; i++) {
        Line *line = &reader->lines.at[i];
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
    char *text = clean_copy(reader, reader->input->text, reader->input->length, "the text");
    if (!text || !split_lines(reader, text))
        return false;
    take_off_margin(reader->lines.at, reader->lines.count);
    if (!group_lines(reader, statements))
        return false;
    for (uint32_t i = 0; i < statements->count; i++) {
        Statement *statement = &statements->at[i];
        Line *line = statement->body - 1;
        uint32_t body_count = statement->body_count;
        if (!typography_mend(reader, line, body_count))
            return false;
        *statement = statement_of(line);
        statement->body_count = body_count;
    }
    return true;
}

bool source_start_option(Reader *reader, Statement *statement) {
    const char *start = reader->input->start;
    char *text = clean_copy(reader, start, strlen(start), "the start");
    Line *line = ARENA_NEW(reader->arena, Line, 1);
    if (!text || !line) {
        reader->error.in_start_option = true;
        return false;
    }
    for (char *at = strchr(text, '\n'); at; at = strchr(at, '\n'))
        *at = ' ';
    *line = (Line){
        .text = text, .length = (uint32_t)strlen(text), .number = 1, .is_start_option = true};
    if (!check_controls(reader, text, line) || !typography_mend_start(reader, line))
        return false;
    *statement = (Statement){.keyword = {line, 0, 0},
                             .rest = source_before_comment(span_of_line(line)),
                             .comment = comment_of(span_of_line(line))};
    return true;
}
