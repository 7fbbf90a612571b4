#include "view/layout.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

size_t width_of(const char *string) {
    return utf8_width(string, strlen(string));
}

void add_repeated(Text *text, char character, size_t count) {
    for (size_t i = 0; i < count; i++)
        text_add_bytes(text, &character, 1);
}

static void add_padding(Text *text, const char *string, size_t width) {
    size_t used = width_of(string);
    add_repeated(text, ' ', width > used ? width - used : 0);
}

void add_left(Text *text, const char *string, size_t width) {
    text_add(text, string);
    add_padding(text, string, width);
}

void add_right(Text *text, const char *string, size_t width) {
    add_padding(text, string, width);
    text_add(text, string);
}

void end_line(Text *text) {
    while (text->length > 0 && text->bytes[text->length - 1] == ' ')
        text->length--;
    text_add(text, "\n");
}

void add_wrapped(Text *text, const char *words, size_t indent) {
    size_t column = 0;
    for (words += strspn(words, " "); *words != '\0'; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        size_t width = utf8_width(words, length);
        if (column > 0 && column + 1 + width > PAGE_WIDTH) {
            end_line(text);
            column = 0;
        }
        size_t gap = column == 0 ? indent : 1;
        add_repeated(text, ' ', gap);
        text_add_bytes(text, words, length);
        column += gap + width;
        words += length;
    }
    end_line(text);
}

const char *grouped_digits(Arena *arena, const char *digits) {
    size_t length = strlen(digits);
    char *grouped = ARENA_NEW(arena, char, length + length / 3 + 1);
    if (!grouped)
        return "";
    for (size_t i = 0, at = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            grouped[at++] = ',';
        grouped[at++] = digits[i];
    }
    return grouped;
}

const char *grouped_number(Arena *arena, uint64_t number) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, number);
    return grouped_digits(arena, digits);
}
