#include "lang/itinerary.h"

#include "base/spelling.h"
#include "base/utf8.h"
#include "lang/itinerary_order.h"
#include "lang/reader.h"
#include "lang/typography.h"

#include <string.h>

enum { LETTERS = 26 };

typedef struct {
    const char *start;
    size_t length; /* 0 at the end of the text */
} Token;

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    const char *text, *at;
    KeyTable names;
    LIST_OF(Cell) cells; /* of all the routes */
    LIST_OF(Route) routes;
    Diagnostic error;
} Scanner;

static bool refuse(Scanner *scanner, Token token, const char *message) {
    const char *line = scanner->text;
    uint32_t number = 1;
    for (const char *at = line; at < token.start; at++) {
        number += *at == '\n';
        line = *at == '\n' ? at + 1 : line;
    }
    size_t length = strcspn(line, "\r\n");
    char *copy = arena_string(scanner->arena, line, length);
    for (size_t at = 0, size = 0; copy && at < length; at += MAX(size, 1)) {
        uint32_t character = 0;
        size = utf8_decode(copy + at, length - at, &character);
        if (size == 0)
            copy[at] = '?';
    }
    if (copy && message)
        scanner->error = (Diagnostic){
            .place = {number, (uint32_t)utf8_count(line, (size_t)(token.start - line)) + 1},
            .width = (uint32_t)MAX(utf8_count(token.start, token.length), 1),
            .message = message,
            .line_text = copy};
    return false;
}

static bool is_space(char byte) {
    return is_blank(byte) || byte == '\n' || byte == '\r';
}

/* The length of what parts two names here: a space, a comma, a bracket, a dash or an arrow. */
static size_t gap_length(const char *at) {
    if (is_letter(*at) || is_digit(*at) || *at == '\0')
        return 0;
    if (is_space(*at))
        return 1;
    size_t sign = MAX(typography_arrow(at), typography_dash(at));
    return sign > 0 ? sign : strchr(",;-()[]", *at) != NULL;
}

/* A name, or one other character. */
static Token next_token(Scanner *scanner) {
    for (size_t gap = 1; gap > 0; scanner->at += gap)
        gap = gap_length(scanner->at);
    Token token = {scanner->at, 0};
    while (is_name_byte(token.start[token.length]) && gap_length(token.start + token.length) == 0)
        token.length++;
    token.length = MAX(token.length, (size_t)(*token.start != '\0'));
    scanner->at += token.length;
    return token;
}

/* A square's name says where it is. Without holes that is its number, and with them a bound. */
static Cell find_square(const Puzzle *puzzle, Token token) {
    uint64_t file = 0;
    uint64_t rank = 0;
    size_t at = 0;
    for (; at < token.length && token.start[at] >= 'a' && token.start[at] <= 'z'; at++)
        file = MIN(file * LETTERS + (uint64_t)(token.start[at] - 'a' + 1), UINT32_MAX);
    for (; at < token.length && is_digit(token.start[at]); at++)
        rank = MIN(rank * 10 + (uint64_t)(token.start[at] - '0'), UINT32_MAX);
    if (file < 1 || file > puzzle->columns || rank < 1 || rank > puzzle->rows)
        return NO_CELL;
    uint32_t site = (uint32_t)((puzzle->rows - rank) * puzzle->columns + file - 1);
    Cell low = site - MIN(site, puzzle->rows * puzzle->columns - puzzle->cell_count);
    for (Cell high = MIN(site, puzzle->cell_count - 1); low < high;) {
        Cell middle = (low + high) / 2;
        if (puzzle->cells[middle].row * puzzle->columns + puzzle->cells[middle].column < site)
            low = middle + 1;
        else
            high = middle;
    }
    const char *name = puzzle->cells[low].name;
    return strncmp(name, token.start, token.length) == 0 && name[token.length] == '\0' ? low
                                                                                       : NO_CELL;
}

static bool refuse_name(Scanner *scanner, Token token) {
    size_t valid = 0;
    for (size_t size = 1; size > 0 && valid < MIN(token.length, MAX_NAME_BYTES); valid += size) {
        uint32_t character = 0;
        size = utf8_decode(token.start + valid, token.length - valid, &character);
    }
    Guess guess = {.word = arena_string(scanner->arena, token.start, valid)};
    if (!guess.word)
        return false;
    if (valid == 0 || !is_name_byte(*token.start))
        return refuse(scanner, token, "expected the name of a cell, or '/' between two routes");
    for (Cell cell = 0; cell < scanner->puzzle->cell_count; cell++)
        guess_offer(&guess, scanner->puzzle->cells[cell].name);
    return refuse(scanner, token,
                  arena_format(scanner->arena, "there is no cell '%s' on this board%s%s%s",
                               guess.word, guess.nearest ? "; did you mean '" : "",
                               guess.nearest ? guess.nearest : "", guess.nearest ? "'?" : ""));
}

static bool add_cell(Scanner *scanner, Token token) {
    const Puzzle *puzzle = scanner->puzzle;
    while (puzzle->board != BOARD_GRID && scanner->names.count < puzzle->cell_count) {
        const char *name = puzzle->cells[scanner->names.count].name;
        if (key_add(scanner->arena, &scanner->names, name, strlen(name)) == NOT_IN_TABLE)
            return false;
    }
    Cell cell = puzzle->board == BOARD_GRID ? find_square(puzzle, token)
                                            : key_find(&scanner->names, token.start, token.length);
    if (cell >= puzzle->cell_count)
        return refuse_name(scanner, token);
    return LIST_ADD(scanner->arena, scanner->cells, cell);
}

/* names = name+ ("/" name+)* */
static bool read_names(Scanner *scanner) {
    for (uint32_t first = 0;;) {
        Token token = next_token(scanner);
        if (token.length > 0 && *token.start != '/') {
            if (!add_cell(scanner, token))
                return false;
            continue;
        }
        if (scanner->cells.count == first)
            return refuse(scanner, token, "expected the names of the cells, in order");
        /* If the list grows later, this part of it stays where it is in the arena. */
        Route route = {scanner->cells.count - first, scanner->cells.at + first};
        first = scanner->cells.count;
        if (!LIST_ADD(scanner->arena, scanner->routes, route))
            return false;
        if (token.length == 0)
            return true;
    }
}

/* The next number or "." of a drawn board. Where it has a frame, as when the program draws it, only
 * what follows the "|" on each line counts. */
static Token next_mark(Scanner *scanner, bool is_framed) {
    for (;;) {
        const char *before = scanner->at;
        Token token = next_token(scanner);
        bool begins_line =
            before == scanner->text || memchr(before, '\n', (size_t)(token.start - before));
        if (token.length > 0 && is_framed && begins_line)
            scanner->at = token.start + strcspn(token.start, "|\n");
        else if (token.length == 0 || !strchr("|/#", *token.start))
            return token;
        if (*scanner->at == '|')
            scanner->at++;
    }
}

static bool place_mark(Scanner *scanner, Token token, Cell cell, Cell *order) {
    uint32_t most = scanner->puzzle->cell_count;
    uint32_t number = 0;
    size_t at = 0;
    for (; at < token.length && is_digit(token.start[at]); at++)
        number = MIN(number * 10 + (uint32_t)(token.start[at] - '0'), most + 1);
    if (at < token.length || number < 1 || number > most)
        return refuse(scanner, token,
                      arena_format(scanner->arena,
                                   "a numbered board has a number from 1 to %u, or '.', for each "
                                   "cell",
                                   most));
    if (order[number - 1] != NO_CELL)
        return refuse(scanner, token,
                      arena_format(scanner->arena, "the number %u is given twice", number));
    order[number - 1] = cell;
    return true;
}

/* drawing = (number | ".")+, one for each cell in reading order */
static bool read_drawing(Scanner *scanner) {
    uint32_t cell_count = scanner->puzzle->cell_count;
    bool is_framed = strchr(scanner->text, '|') != NULL;
    Cell *order = ARENA_NEW(scanner->arena, Cell, cell_count);
    if (!order)
        return false;
    memset(order, 0xff, cell_count * sizeof *order);
    Route route = {0, order};
    Token token = next_mark(scanner, is_framed);
    Cell cell = 0;
    for (; cell < cell_count && token.length > 0; token = next_mark(scanner, is_framed), cell++) {
        if (*token.start != '.' && !place_mark(scanner, token, cell, order))
            return false;
        route.count += *token.start != '.';
    }
    if (cell < cell_count || token.length > 0)
        return refuse(scanner, token,
                      arena_format(scanner->arena,
                                   "a numbered board needs a number or '.' for each of its %u "
                                   "cells, and this has too %s",
                                   cell_count, token.length > 0 ? "many" : "few"));
    for (uint32_t i = 0; i < MAX(route.count, 1); i++)
        if (order[i] == NO_CELL)
            return refuse(scanner, token,
                          arena_format(scanner->arena, "no cell has the number %u", i + 1));
    return LIST_ADD(scanner->arena, scanner->routes, route);
}

ItineraryRead read_itinerary(Arena *arena, const Puzzle *puzzle, const char *text) {
    Scanner scanner = {.arena = arena, .puzzle = puzzle, .text = text, .at = text};
    char first = *next_token(&scanner).start;
    bool is_drawn =
        puzzle->board == BOARD_GRID && (is_digit(first) || first == '.' || first == '#');
    scanner.at = text;
    if (!(is_drawn ? read_drawing : read_names)(&scanner))
        return (ItineraryRead){.error = scanner.error};
    if (!order_routes(arena, puzzle->tour, scanner.routes.at, scanner.routes.count))
        return (ItineraryRead){0};
    return (ItineraryRead){.is_read = true, .itinerary = {scanner.routes.count, scanner.routes.at}};
}
