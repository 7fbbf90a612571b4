#include "base/decode.h"

#include "base/accents.h"
#include "base/utf8.h"

#include <string.h>

enum { CONTROL_Z = 0x1a, NON_JOINER = 0x200c, JOINER = 0x200d };

typedef enum Encoding { UTF_8, WINDOWS_1252, UTF_16_LITTLE, UTF_16_BIG } Encoding;

typedef struct Cleaner {
    char *text;
    size_t length, line;
    uint32_t last; /* the character written last, which begins at `last_at` */
    size_t last_at;
    bool after_return;
} Cleaner;

static bool begins_with(const char *bytes, size_t length, const char *mark) {
    return length >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

/* Only a text with no character of UTF-8 beyond ASCII is taken for Windows-1252: in a mixture, one
 * name could be spelt in two ways. */
static Encoding narrow_encoding(const char *bytes, size_t length) {
    Encoding encoding = UTF_8;
    for (size_t at = 0; at < length; at++) {
        uint32_t character = 0;
        if ((unsigned char)bytes[at] < 0x80)
            continue;
        if (utf8_decode(bytes + at, length - at, &character) > 0)
            return UTF_8;
        encoding = WINDOWS_1252;
    }
    return encoding;
}

/* Without a mark, UTF-16 shows by the zero half of each space, digit and line end. */
static Encoding encoding_of(const char *bytes, size_t length) {
    if (begins_with(bytes, length, "\xff\xfe"))
        return UTF_16_LITTLE;
    if (begins_with(bytes, length, "\xfe\xff"))
        return UTF_16_BIG;
    size_t zeros[2] = {0};
    if (length > 0 && length % 2 == 0 && memchr(bytes, 0, length))
        for (size_t at = 0; at < length; at++)
            zeros[at % 2] += bytes[at] == 0;
    if (zeros[1] > length / 8 && zeros[1] > zeros[0])
        return UTF_16_LITTLE;
    return zeros[0] > length / 8 && zeros[0] > zeros[1] ? UTF_16_BIG
                                                        : narrow_encoding(bytes, length);
}

static uint32_t unit_at(const char *bytes, bool big) {
    return (uint32_t)(unsigned char)bytes[!big] << 8 | (unsigned char)bytes[big];
}

/* These three are like utf8_decode. */
static size_t read_utf16(const char *bytes, size_t length, bool big, uint32_t *character) {
    if (length < 2)
        return 0;
    *character = unit_at(bytes, big);
    if (*character < 0xd800 || *character > 0xdfff)
        return 2;
    uint32_t low = length < 4 ? 0 : unit_at(bytes + 2, big);
    if (*character >= 0xdc00 || low < 0xdc00 || low > 0xdfff)
        return 0;
    *character = 0x10000 + ((*character - 0xd800) << 10) + low - 0xdc00;
    return 4;
}

static size_t read_windows(unsigned char byte, uint32_t *character) {
    static const uint_least16_t unlike_latin_1[] = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    *character = byte >= 0x80 && byte < 0xa0 ? unlike_latin_1[byte - 0x80] : byte;
    return byte < 0x80 || *character != '?';
}

static size_t read_character(Encoding encoding, const char *bytes, size_t length,
                             uint32_t *character) {
    if (encoding == UTF_8)
        return utf8_decode(bytes, length, character);
    if (encoding == WINDOWS_1252)
        return read_windows((unsigned char)*bytes, character);
    return read_utf16(bytes, length, encoding == UTF_16_BIG, character);
}

static uint32_t plain_form(uint32_t character) {
    if (character == '\r' || character == 0x85 || character == 0x2028 || character == 0x2029)
        return '\n';
    bool is_space = character == '\f' || character == 0xa0 || character == 0x1680 ||
                    (character >= 0x2000 && character <= 0x200a) || character == 0x202f ||
                    character == 0x205f || character == 0x3000;
    return is_space ? ' ' : character;
}

/* Joiners belong in emoji and in Persian and Indian words, and mean nothing beside ASCII. */
static bool is_joiner(uint32_t character) {
    return character == JOINER || character == NON_JOINER;
}

/* The soft hyphen, spaces of no width, marks of writing direction and the byte order mark. */
static bool is_invisible(uint32_t character) {
    return character == 0xad || character == 0x61c || character == 0x200b || character == 0x200e ||
           character == 0x200f || (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2060 && character <= 0x2069) || character == 0xfeff;
}

static void drop_last_joiner(Cleaner *cleaner) {
    if (is_joiner(cleaner->last))
        cleaner->length = cleaner->last_at;
}

static void add_character(Cleaner *cleaner, uint32_t character) {
    bool ends_crlf = character == '\n' && cleaner->after_return;
    cleaner->after_return = character == '\r';
    if (ends_crlf || is_invisible(character) ||
        (is_joiner(character) && (cleaner->last < 0x80 || is_joiner(cleaner->last))))
        return;
    character = plain_form(character);
    uint32_t joined = character < 0x80 ? 0 : accent_join(cleaner->last, character);
    if (character < 0x80)
        drop_last_joiner(cleaner);
    if (!joined)
        cleaner->last_at = cleaner->length;
    cleaner->last = joined ? joined : character;
    cleaner->length =
        cleaner->last_at + utf8_encode(cleaner->last, cleaner->text + cleaner->last_at);
    cleaner->line += character == '\n';
}

static bool is_fence(const char *line) {
    line += strspn(line, " \t");
    return strncmp(line, "```", 3) == 0 || strncmp(line, "~~~", 3) == 0;
}

static void empty_line(Cleaner *cleaner, char *line) {
    size_t length = strcspn(line, "\n");
    memmove(line, line + length, strlen(line + length) + 1);
    cleaner->length -= length;
}

/* Text that is copied from Markdown may have a fence as its first line, and as its last. */
static void remove_fences(Cleaner *cleaner) {
    char *first = cleaner->text + strspn(cleaner->text, " \t\n");
    if (is_fence(first))
        empty_line(cleaner, first);
    char *last = cleaner->text + cleaner->length;
    while (last > cleaner->text && strchr(" \t\n", last[-1]))
        last--;
    while (last > cleaner->text && last[-1] != '\n')
        last--;
    if (is_fence(last))
        empty_line(cleaner, last);
}

static Decoded refuse(Arena *arena, size_t line, const char *what) {
    return (Decoded){
        .fault = arena_format(arena, "line %zu holds %s; save it as UTF-8 text", line, what)};
}

Decoded decode_text(Arena *arena, const char *bytes, size_t length) {
    static const char *const bad_bytes[] = {
        [UTF_8] = "invalid UTF-8, as if two encodings were mixed",
        [WINDOWS_1252] = "a byte that is neither UTF-8 nor Windows-1252",
        [UTF_16_LITTLE] = "half a character of UTF-16",
        [UTF_16_BIG] = "half a character of UTF-16"};
    Encoding encoding = encoding_of(bytes, length);
    /* A character never grows beyond three bytes, and in UTF-8 it does not grow. */
    Cleaner cleaner = {.text = arena_alloc(arena, length + 1, encoding == UTF_8 ? 1 : 3),
                       .line = 1};
    if (!cleaner.text)
        return (Decoded){0};
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t character = 0;
        size = read_character(encoding, bytes + at, length - at, &character);
        if (size == 0 || character == 0)
            return refuse(arena, cleaner.line,
                          size == 0 ? bad_bytes[encoding] : "a zero byte (NUL)");
        add_character(&cleaner, character);
    }
    drop_last_joiner(&cleaner);
    /* DOS marked the end of a file so, and some editors add a line end after that. */
    size_t end = cleaner.length;
    for (; end > 0 && (cleaner.text[end - 1] == '\n' || cleaner.text[end - 1] == CONTROL_Z); end--)
        if (cleaner.text[end - 1] == CONTROL_Z)
            cleaner.length = end - 1;
    cleaner.text[cleaner.length] = '\0';
    remove_fences(&cleaner);
    return (Decoded){
        .text = cleaner.text, .length = cleaner.length, .was_guessed = encoding == WINDOWS_1252};
}
