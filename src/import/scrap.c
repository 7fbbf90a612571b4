#include "import/scrap.h"

#include "base/bits.h"
#include "base/utf8.h"

#include <string.h>

enum { MOST_SHOWN = 40 };

int scrap_shown_length(Scrap scrap) {
    return (int)utf8_offset(scrap.at, scrap.length, MOST_SHOWN);
}

Scrap scrap_from(Scrap scrap, size_t offset) {
    offset = MIN(offset, scrap.length);
    return (Scrap){scrap.at + offset, scrap.length - offset};
}

Scrap scrap_trim(Scrap scrap) {
    while (scrap.length > 0 && strchr(" \t\n", scrap.at[0]))
        scrap = scrap_from(scrap, 1);
    while (scrap.length > 0 && strchr(" \t\n", scrap.at[scrap.length - 1]))
        scrap.length--;
    return scrap;
}

Scrap scrap_line(Scrap *rest) {
    *rest = scrap_trim(*rest);
    return scrap_trim(scrap_word(rest, "\n"));
}

Scrap scrap_word(Scrap *rest, const char *gaps) {
    while (rest->length > 0 && strchr(gaps, rest->at[0]))
        *rest = scrap_from(*rest, 1);
    Scrap word = {rest->at, 0};
    while (word.length < rest->length && !strchr(gaps, word.at[word.length]))
        word.length++;
    *rest = scrap_from(*rest, word.length);
    return word;
}

bool scrap_begins(Scrap scrap, const char *word) {
    for (size_t i = 0; word[i] != '\0'; i++) {
        if (i == scrap.length)
            return false;
        bool is_capital = scrap.at[i] >= 'A' && scrap.at[i] <= 'Z';
        if (scrap.at[i] + (is_capital ? 'a' - 'A' : 0) != word[i])
            return false;
    }
    return true;
}

bool scrap_is(Scrap scrap, const char *word) {
    return scrap.length == strlen(word) && scrap_begins(scrap, word);
}

size_t scrap_count(Scrap scrap, const char *letters) {
    size_t count = 0;
    for (size_t i = 0; i < scrap.length; i++)
        count += strchr(letters, scrap.at[i]) != NULL;
    return count;
}

bool scrap_number(Scrap scrap, uint32_t *number) {
    uint64_t value = 0;
    for (size_t i = 0; i < scrap.length; i++) {
        if (scrap.at[i] < '0' || scrap.at[i] > '9')
            return false;
        value = MIN(value * 10 + (uint64_t)(scrap.at[i] - '0'), UINT32_MAX);
    }
    *number = (uint32_t)value;
    return scrap.length > 0;
}

void import_add_warning(Import *import, const char *warning) {
    if (warning && import->warning)
        warning = arena_format(import->arena, "%s; %s", import->warning, warning);
    if (warning)
        import->warning = warning;
}
