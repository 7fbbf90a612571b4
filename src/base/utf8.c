#include "base/utf8.h"

#include "base/bits.h"

typedef struct Range {
    uint32_t first, last;
} Range;

/* The main blocks only: a rare character that is missed shifts a drawing by one column. */
static const Range combining[] = {
    {0x0300, 0x036f},   {0x0483, 0x0489},   {0x0591, 0x05bd}, {0x064b, 0x065f}, {0x0e31, 0x0e31},
    {0x0e34, 0x0e3a},   {0x0e47, 0x0e4e},   {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200b, 0x200f},
    {0x20d0, 0x20ff},   {0x3099, 0x309a},   {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0xfeff, 0xfeff},
    {0x1f3fb, 0x1f3ff}, {0xe0020, 0xe01ef},
};

static const Range wide[] = {
    {0x1100, 0x115f},   {0x231a, 0x231b},   {0x2614, 0x2615},   {0x2648, 0x2653},
    {0x26aa, 0x26ab},   {0x26bd, 0x26be},   {0x2705, 0x2705},   {0x274c, 0x274c},
    {0x2b1b, 0x2b1c},   {0x2b50, 0x2b50},   {0x2b55, 0x2b55},   {0x2e80, 0xa4cf},
    {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xfe30, 0xfe6f},   {0xff00, 0xff60},
    {0xffe0, 0xffe6},   {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f7e0, 0x1f7f0},
    {0x1f90c, 0x1f9ff}, {0x1fa70, 0x1faff}, {0x20000, 0x3fffd},
};

static bool in_ranges(const Range *ranges, size_t count, uint32_t character) {
    for (size_t i = 0; i < count && ranges[i].first <= character; i++)
        if (character <= ranges[i].last)
            return true;
    return false;
}

size_t utf8_decode(const char *bytes, size_t length, uint32_t *character) {
    static const uint32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length == 0)
        return 0;
    uint32_t lead = (unsigned char)bytes[0];
    *character = lead;
    if (lead < 0x80)
        return 1;
    size_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc0 || lead >= 0xf8 || size > length)
        return 0;
    uint32_t code = lead & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        uint32_t byte = (unsigned char)bytes[i];
        if ((byte & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (byte & 0x3f);
    }
    if (code < least_of_size[size] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    *character = code;
    return size;
}

size_t utf8_encode(uint32_t character, char *bytes) {
    static const uint32_t lead_of_size[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(lead_of_size[size] | character);
    return size;
}

unsigned character_width(uint32_t character) {
    if (in_ranges(combining, LENGTH_OF(combining), character))
        return 0;
    return in_ranges(wide, LENGTH_OF(wide), character) ? 2 : 1;
}

static size_t step(const char *bytes, size_t length, uint32_t *character) {
    size_t size = utf8_decode(bytes, length, character);
    return size ? size : 1;
}

size_t utf8_count(const char *bytes, size_t length) {
    size_t count = 0;
    uint32_t character = 0;
    for (size_t at = 0; at < length; count++)
        at += step(bytes + at, length - at, &character);
    return count;
}

size_t utf8_width(const char *bytes, size_t length) {
    size_t width = 0;
    uint32_t character = 0;
    for (size_t at = 0; at < length; width += character_width(character))
        at += step(bytes + at, length - at, &character);
    return width;
}

size_t utf8_offset(const char *bytes, size_t length, size_t characters) {
    size_t at = 0;
    uint32_t character = 0;
    for (; at < length && characters > 0; characters--)
        at += step(bytes + at, length - at, &character);
    return at;
}
