#include "lang/movelist_scan.h"

#include "base/bits.h"
#include "lang/typography.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

bool move_word_is(MoveWord word, const char *name) {
    return strncmp(word.start, name, word.length) == 0 && name[word.length] == '\0';
}

static size_t prefix_among(const char *at, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(at, prefixes[i], strlen(prefixes[i])) == 0)
            return strlen(prefixes[i]);
    return 0;
}

static size_t dash_at(const char *at) {
    size_t arrow = typography_arrow(at);
    if (arrow > 0)
        return arrow;
    return *at == '-' ? 1U + (at[1] == '-') : typography_dash(at);
}

static size_t space_at(const char *at) {
    static const char *const spaces[] = {" ", "\t", "\n", "\r", "\u00a0", "\ufeff"};
    return prefix_among(at, spaces, LENGTH_OF(spaces));
}

static size_t separator_at(const char *at) {
    return *at != '\0' && strchr(",;()[]{}", *at) ? 1 : space_at(at);
}

static const char *skip(const char *at, size_t (*length_at)(const char *at)) {
    for (size_t length = length_at(at); length > 0; length = length_at(at))
        at += length;
    return at;
}

static size_t letter_at(const char *at) {
    char c = *at;
    if ((unsigned char)c >= 0x80)
        return dash_at(at) == 0 && space_at(at) == 0;
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/* Reads a coordinate and the sign after it, and returns what follows, or NULL. */
static const char *scan_coordinate(const char *at, char ending, int32_t *coordinate) {
    at += strspn(at, " ");
    const char *digits = at + (*at == '-' ? 1 : typography_dash(at));
    bool negative = digits > at;
    int32_t size = 0;
    for (at = digits; *at >= '0' && *at <= '9' && size <= MAX_COORDINATE; at++)
        size = size * 10 + (*at - '0');
    if (at == digits || size > MAX_COORDINATE)
        return NULL;
    *coordinate = negative ? -size : size;
    at += strspn(at, " ");
    return *at == ending ? at + 1 : NULL;
}

size_t scan_point(const char *text, Point *point) {
    const char *at = *text == '(' ? scan_coordinate(text + 1, ',', &point->x) : NULL;
    at = at ? scan_coordinate(at, ')', &point->y) : NULL;
    return at ? (size_t)(at - text) : 0;
}

static size_t point_at(const MoveScanner *scanner, const char *at) {
    Point point;
    return scanner->has_points ? scan_point(at, &point) : 0;
}

static const char *skip_separators(const MoveScanner *scanner, const char *at) {
    while (separator_at(at) > 0 && point_at(scanner, at) == 0)
        at += separator_at(at);
    return at;
}

/* ")" ("x" | "*" | a times sign) number; 0 if it is not there. */
static uint32_t scan_repeat(const char *at, const char **end) {
    static const char *const signs[] = {")x", ")*", ")\u00d7", ") \u00d7"};
    const char *digits = at + prefix_among(at, signs, LENGTH_OF(signs));
    *end = digits + strspn(digits, DIGITS);
    return digits > at && *end - digits <= 2 ? (uint32_t)strtoul(digits, NULL, 10) : 0;
}

static void skip_to_entry(MoveScanner *scanner) {
    while (separator_at(scanner->at) > 0 && point_at(scanner, scanner->at) == 0) {
        const char *end = NULL;
        uint32_t rounds = scanner->bracket ? scan_repeat(scanner->at, &end) : 0;
        if (rounds > 0 && ++scanner->rounds < rounds) {
            scanner->at = scanner->bracket;
            continue;
        }
        if (*scanner->at == '(' || *scanner->at == ')') {
            scanner->bracket = *scanner->at == '(' ? scanner->at + 1 : NULL;
            scanner->rounds = 0;
        }
        scanner->at = rounds > 0 ? end : scanner->at + separator_at(scanner->at);
    }
}

static bool fail(MoveScanner *scanner, const char *fault) {
    scanner->fault = fault;
    return false;
}

/* number "." — only where a move follows, since a list of pieces may end "3 2." */
static void skip_number(MoveScanner *scanner) {
    const char *stop = scanner->at + strspn(scanner->at, DIGITS);
    if (stop > scanner->at && *stop == '.' && space_at(stop + 1) > 0 &&
        *skip(stop + 1, separator_at) != '\0')
        scanner->at = skip_separators(scanner, stop + 1);
}

/* piece ": " */
static void scan_piece(MoveScanner *scanner) {
    const char *end = skip(scanner->at, letter_at);
    if (end > scanner->at && *end == ':' && space_at(end + 1) > 0) {
        scanner->entry.piece = (MoveWord){scanner->at, (size_t)(end - scanner->at)};
        scanner->at = skip_separators(scanner, end + 1);
    }
}

/* rule ["/" number] ":" */
static bool scan_rule(MoveScanner *scanner) {
    const char *end = scanner->at;
    while (letter_at(end) > 0 || *end == '-')
        end++;
    const char *colon = *end == '/' ? end + 1 + strspn(end + 1, DIGITS) : end;
    if (end == scanner->at || *colon != ':')
        return true;
    scanner->entry.rule = (MoveWord){scanner->at, (size_t)(end - scanner->at)};
    if (colon > end) {
        unsigned long variant = strtoul(end + 1, NULL, 10);
        scanner->entry.variant = (uint32_t)MIN(variant, UINT32_MAX);
        scanner->at = end;
        if (variant == 0)
            return fail(scanner, "a number from 1 up should follow this '/'");
    }
    scanner->at = skip(colon + 1, space_at);
    return true;
}

static bool skip_dash(MoveScanner *scanner) {
    if (*scanner->at == '+' && strspn(scanner->at + 1, DIGITS) > 0) {
        scanner->entry.has_plus = true;
        scanner->at++;
        return true;
    }
    const char *at = skip(scanner->at, space_at);
    bool is_to = at[0] == 't' && at[1] == 'o' && space_at(at + 2) > 0;
    size_t length = is_to ? 2 : dash_at(at);
    if (length > 0)
        scanner->at = skip(at + length, space_at);
    return length > 0;
}

/* word (dash word)* */
static bool scan_words(MoveScanner *scanner) {
    MoveEntry *entry = &scanner->entry;
    do {
        const char *end = scanner->has_points ? scanner->at + point_at(scanner, scanner->at)
                                              : skip(scanner->at, letter_at);
        if (end == scanner->at && scanner->has_points)
            return fail(scanner, "on a plane a move is written from-to, as in (0,-1)-(0,1)");
        if (end == scanner->at)
            return fail(scanner, entry->word_count > 0
                                     ? "a cell should follow the dash"
                                     : "expected a move, as from-to or the name of a piece");
        if (!arena_reserve(scanner->arena, &entry->words, &entry->word_capacity,
                           entry->word_count + 1, sizeof(MoveWord)))
            return false;
        entry->words[entry->word_count++] = (MoveWord){scanner->at, (size_t)(end - scanner->at)};
        scanner->at = end;
    } while (skip_dash(scanner));
    return !scanner->has_points || entry->word_count > 1 ||
           fail(scanner, "a dash and another cell should follow, as in (0,-1)-(0,1)");
}

bool scan_move(MoveScanner *scanner) {
    MoveEntry *entry = &scanner->entry;
    *entry = (MoveEntry){.words = entry->words, .word_capacity = entry->word_capacity};
    skip_to_entry(scanner);
    /* A book ends its list with a full stop. */
    if (*scanner->at == '\0' || (*scanner->at == '.' && *skip(scanner->at + 1, separator_at) == 0))
        return false;
    skip_number(scanner);
    scan_piece(scanner);
    const char *start = scanner->at;
    if (!scan_rule(scanner) || !scan_words(scanner))
        return false;
    entry->whole = (MoveWord){start, (size_t)(scanner->at - start)};
    return true;
}
