#include "import/slice.h"

#include "base/bits.h"
#include "base/utf8.h"

#include <string.h>

enum { MOST_SHOWN = 40 };

int slice_shown_length(Slice slice) {
    return (int)utf8_offset(slice.at, slice.length, MOST_SHOWN);
}

Slice slice_from(Slice slice, size_t offset) {
    offset = MIN(offset, slice.length);
    return (Slice){slice.at + offset, slice.length - offset};
}

static Slice take(Slice *rest, size_t length) {
    Slice front = {rest->at, length};
    if (length > 0) /* an empty slice may start at NULL */
        rest->at += length;
    rest->length -= length;
    return front;
}

bool slice_character(Slice *rest, Slice *character) {
    *character = take(rest, utf8_offset(rest->at, rest->length, 1));
    return character->length > 0;
}

bool slice_is_space(Slice character) {
    return slice_only(character, " \t\r\n") || slice_is(character, "\u00a0");
}

bool slice_word(Slice *rest, Slice *word) {
    *word = (Slice){rest->at, 0};
    for (Slice character; slice_character(rest, &character);) {
        if (!slice_is_space(character))
            word->length += character.length;
        else if (word->length > 0)
            break;
        else
            word->at = rest->at;
    }
    return word->length > 0;
}

Slice slice_trim(Slice slice) {
    Slice trimmed = {slice.at, 0};
    for (Slice word; slice_word(&slice, &word);) {
        if (trimmed.length == 0)
            trimmed.at = word.at;
        trimmed.length = (size_t)(word.at - trimmed.at) + word.length;
    }
    return trimmed;
}

bool slice_line(Slice *rest, Slice *line) {
    if (rest->length == 0)
        return false;
    const char *end = memchr(rest->at, '\n', rest->length);
    Slice trimmed =
        slice_trim(*line = take(rest, end ? (size_t)(end - rest->at) + 1 : rest->length));
    line->length = (size_t)(trimmed.at - line->at) + trimmed.length;
    return true;
}

bool slice_equal(Slice a, Slice b) {
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

bool slice_only(Slice slice, const char *characters) {
    for (size_t i = 0; i < slice.length; i++)
        if (!strchr(characters, slice.at[i]))
            return false;
    return slice.length > 0;
}

bool slice_has(Slice slice, const char *characters) {
    for (size_t i = 0; i < slice.length; i++)
        if (strchr(characters, slice.at[i]))
            return true;
    return false;
}

bool slice_is_number(Slice slice) {
    return slice_only(slice, "0123456789");
}

Slice slice_full_line(Slice *rest) {
    *rest = slice_trim(*rest);
    return slice_trim(slice_field(rest, "\n"));
}

Slice slice_field(Slice *rest, const char *gaps) {
    while (rest->length > 0 && strchr(gaps, rest->at[0]))
        *rest = slice_from(*rest, 1);
    Slice word = {rest->at, 0};
    while (word.length < rest->length && !strchr(gaps, word.at[word.length]))
        word.length++;
    *rest = slice_from(*rest, word.length);
    return word;
}

bool slice_begins(Slice slice, const char *word) {
    for (size_t i = 0; word[i] != '\0'; i++) {
        if (i == slice.length)
            return false;
        bool is_capital = slice.at[i] >= 'A' && slice.at[i] <= 'Z';
        if (slice.at[i] + (is_capital ? 'a' - 'A' : 0) != word[i])
            return false;
    }
    return true;
}

bool slice_is(Slice slice, const char *word) {
    return slice.length == strlen(word) && slice_begins(slice, word);
}

size_t slice_count(Slice slice, const char *letters) {
    size_t count = 0;
    for (size_t i = 0; i < slice.length; i++)
        count += strchr(letters, slice.at[i]) != NULL;
    return count;
}

bool slice_number(Slice slice, uint32_t *number) {
    uint64_t value = 0;
    for (size_t i = 0; i < slice.length; i++) {
        if (slice.at[i] < '0' || slice.at[i] > '9')
            return false;
        value = MIN(value * 10 + (uint64_t)(slice.at[i] - '0'), UINT32_MAX);
    }
    *number = (uint32_t)value;
    return slice.length > 0;
}

void import_add_warning(Import *import, const char *warning) {
    if (warning && import->warning)
        warning = arena_format(import->arena, "%s; %s", import->warning, warning);
    if (warning)
        import->warning = warning;
}
