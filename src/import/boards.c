#include "import/boards.h"

#include "base/utf8.h"

#include <string.h>

static Slice take(Slice *rest, size_t length) {
    Slice front = {rest->start, length};
    if (length > 0) /* an empty slice may start at NULL */
        rest->start += length;
    rest->length -= length;
    return front;
}

bool slice_character(Slice *rest, Slice *character) {
    *character = take(rest, utf8_offset(rest->start, rest->length, 1));
    return character->length > 0;
}

bool slice_is_space(Slice character) {
    return slice_only(character, " \t\r\n") || slice_is(character, "\u00a0");
}

bool slice_word(Slice *rest, Slice *word) {
    *word = (Slice){rest->start, 0};
    for (Slice character; slice_character(rest, &character);) {
        if (!slice_is_space(character))
            word->length += character.length;
        else if (word->length > 0)
            break;
        else
            word->start = rest->start;
    }
    return word->length > 0;
}

Slice slice_trim(Slice slice) {
    Slice trimmed = {slice.start, 0};
    for (Slice word; slice_word(&slice, &word);) {
        if (trimmed.length == 0)
            trimmed.start = word.start;
        trimmed.length = (size_t)(word.start - trimmed.start) + word.length;
    }
    return trimmed;
}

bool slice_line(Slice *rest, Slice *line) {
    if (rest->length == 0)
        return false;
    const char *end = memchr(rest->start, '\n', rest->length);
    Slice trimmed =
        slice_trim(*line = take(rest, end ? (size_t)(end - rest->start) + 1 : rest->length));
    line->length = (size_t)(trimmed.start - line->start) + trimmed.length;
    return true;
}

bool slice_is(Slice slice, const char *word) {
    for (size_t i = 0; i < slice.length; i++) {
        char c = slice.start[i];
        if (word[i] == '\0' || (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != word[i])
            return false;
    }
    return word[slice.length] == '\0';
}

bool slice_equal(Slice a, Slice b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

bool slice_only(Slice slice, const char *characters) {
    for (size_t i = 0; i < slice.length; i++)
        if (!strchr(characters, slice.start[i]))
            return false;
    return slice.length > 0;
}

bool slice_has(Slice slice, const char *characters) {
    for (size_t i = 0; i < slice.length; i++)
        if (strchr(characters, slice.start[i]))
            return true;
    return false;
}

bool slice_is_number(Slice slice) {
    return slice_only(slice, "0123456789");
}

bool slice_is_remark(Slice line) {
    line = slice_trim(line);
    if (line.length == 0 || line.start[0] == ';' || strncmp(line.start, "//", 2) == 0 ||
        strncmp(line.start, "```", 3) == 0)
        return true;
    Slice word;
    if (!slice_word(&line, &word) || !slice_is(word, "#") || line.length == 0 ||
        line.start[line.length - 1] == '#')
        return false;
    while (slice_word(&line, &word))
        if (word.length > 2)
            return true;
    return false;
}

Import import_trial(const char *text, size_t length) {
    return (Import){.text = text, .length = length, .leap.failed = true, .message = ""};
}

void import_add_cell(Import *import, size_t column, size_t row, size_t rows) {
    text_add(&import->leap, " ");
    if (column >= 26)
        text_format(&import->leap, "%c", (int)('a' + column / 26 - 1));
    text_format(&import->leap, "%c%zu", (int)('a' + column % 26), rows - row);
}
