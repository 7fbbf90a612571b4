/* Rush Hour: a square of letters on one line or several, a database's row, or a link. */
#include "import/boards.h"

#include <string.h>

enum { LEAST_SIDE = 3, USUAL_SIDE = 6, MOST_SIDE = 16, LONGEST_USUAL_CAR = 3 };

static const char CARS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz123456789";
static const char EMPTIES[] = "o._-0";

typedef struct {
    size_t first, length; /* length 0: there is no such car */
    bool is_upright;
} Car;

typedef struct {
    const char *cells[MOST_SIDE * MOST_SIDE];
    size_t count, side;
    Slice moves, positions; /* what the source claims; may be empty */
    Car cars[UINT8_MAX + 1];
    unsigned char target;
} Lot;

/* The board within a database's row or a link; any other line is all board. */
static Slice strip_figures(Lot *lot, Slice line) {
    Slice rest = line;
    Slice words[4];
    size_t count = 0;
    while (count < LENGTH_OF(words) && slice_word(&rest, &words[count]))
        count++;
    if ((count == 2 || count == 3) && slice_is_number(words[0]) &&
        words[1].length > MOST_SIDE / 2 && (count == 2 || slice_is_number(words[2]))) {
        lot->moves = words[0];
        lot->positions = count == 3 ? words[2] : (Slice){0};
        return words[1];
    }
    const char *hash = count == 1 ? memchr(line.at, '#', line.length) : NULL;
    if (!hash)
        return line;
    Slice board = {hash + 1, strcspn(hash + 1, "/ \t\n")};
    const char *after = board.at + board.length;
    if (*after == '/')
        lot->moves = (Slice){after + 1, strspn(after + 1, "0123456789")};
    return board.length > MOST_SIDE / 2 ? board : line;
}

static bool read_row(Import *import, Lot *lot, Slice row) {
    for (Slice mark; slice_character(&row, &mark);) {
        if (slice_is_space(mark) || slice_only(mark, "\"',/|[]"))
            continue;
        if (!slice_only(mark, CARS) && !slice_only(mark, EMPTIES) && *mark.at != 'x')
            return IMPORT_FAIL(import, mark,
                               "'%.*s' is not a car's letter, 'o' or '.' for an empty cell, or 'x' "
                               "for a wall",
                               SLICE_SHOWN(mark));
        if (lot->count == LENGTH_OF(lot->cells))
            return IMPORT_FAIL(import, mark, "a board may be at most %d by %d", MOST_SIDE,
                               MOST_SIDE);
        lot->cells[lot->count++] = mark.at;
    }
    return true;
}

static bool read_cells(Import *import, Lot *lot) {
    Slice rest = import_whole(import);
    Slice last = {rest.at, 0};
    size_t rows = 0;
    size_t width = 0;
    for (Slice line; slice_line(&rest, &line);) {
        if (slice_is_remark(line))
            continue;
        if (width > MOST_SIDE)
            return IMPORT_FAIL(import, line,
                               "a second board begins here; to solve one on each line, write "
                               "'leapfrog solve --batch FILE --from rush'");
        last = strip_figures(lot, slice_trim(line));
        size_t before = lot->count;
        if (!read_row(import, lot, last))
            return false;
        if (rows++ == 0)
            width = lot->count;
        if (lot->count - before != width)
            return IMPORT_FAIL(import, last, "this row has %zu cells, but the first has %zu",
                               lot->count - before, width);
    }
    for (lot->side = LEAST_SIDE; lot->side * lot->side < lot->count;)
        lot->side++;
    if (rows > 1 && rows != width)
        return IMPORT_FAIL(import, last, "the board must be square, but has %zu rows of %zu", rows,
                           width);
    return lot->side * lot->side == lot->count ||
           IMPORT_FAIL(import, last,
                       "there are %zu cells, which make no square board; six by six takes 36",
                       lot->count);
}

static bool read_cars(Import *import, Lot *lot) {
    for (size_t cell = 0; cell < lot->count; cell++) {
        const char *at = lot->cells[cell];
        Car *car = &lot->cars[(unsigned char)*at];
        if (!strchr(CARS, *at))
            continue;
        if (car->length == 0)
            car->first = cell;
        if (car->length == 1)
            car->is_upright = cell == car->first + lot->side;
        if (cell != car->first + car->length * (car->is_upright ? lot->side : 1) ||
            (!car->is_upright && cell / lot->side != car->first / lot->side))
            return import_fail(import, at, 1, "the cells of car %c are not one straight run", *at);
        car->length++;
    }
    for (size_t cell = 0; cell < lot->count; cell++)
        if (lot->cars[(unsigned char)*lot->cells[cell]].length == 1)
            return import_fail(import, lot->cells[cell], 1,
                               "car %c has one cell, so it has no direction; an empty cell is 'o' "
                               "or '.', and a wall is 'x'",
                               *lot->cells[cell]);
    return true;
}

static bool faces_usual_exit(const Lot *lot, unsigned char letter) {
    const Car *car = &lot->cars[letter];
    return car->length > 0 && !car->is_upright && car->first / lot->side == (lot->side - 1) / 2;
}

static bool choose_target(Import *import, Lot *lot) {
    lot->target = 'A';
    /* The toy's cards call the red car X, and have an A as well. */
    if (faces_usual_exit(lot, 'X') && !faces_usual_exit(lot, 'A')) {
        lot->target = 'X';
        import->warning = "X was taken for the target car, as it faces the exit and no A does";
    }
    const Car *car = &lot->cars[lot->target];
    if (car->length == 0)
        return import_fail(import, lot->cells[0], 1, "there is no target car, which is A");
    return !car->is_upright ||
           import_fail(import, lot->cells[car->first], 1,
                       "the target car A is upright, so it cannot drive to the right edge");
}

static bool read_lot(Import *import, Lot *lot) {
    return read_cells(import, lot) && read_cars(import, lot) && choose_target(import, lot);
}

static void write_cars(Text *leap, const Lot *lot, bool upright) {
    const char *group = upright ? "upright" : "level";
    size_t count = 0;
    for (const char *letter = CARS; *letter; letter++) {
        const Car *car = &lot->cars[(unsigned char)*letter];
        if (car->length == 0 || car->is_upright != upright)
            continue;
        if (count++ == 0)
            text_format(leap, "group %s =", group);
        text_format(leap, " %c", *letter);
    }
    if (count > 0)
        text_format(leap, "\nrule drive %s: %s . -> . %s\n", upright ? "vertical" : "horizontal",
                    group, group);
}

static void write_claim(Text *leap, const char *what, Slice figure) {
    for (; figure.length > 1 && *figure.at == '0'; figure.length--)
        figure.at++;
    if (figure.length > 0)
        text_format(leap, "claim %s %.*s\n", what, (int)figure.length, figure.at);
}

static bool convert_rush(Import *import) {
    Lot lot = {0};
    if (!read_lot(import, &lot))
        return false;
    Text *leap = &import->leap;
    text_format(leap, "title Rush Hour\nnote Drive %c to the right edge.\nblocks\nstart",
                lot.target);
    for (size_t cell = 0; cell < lot.count; cell++) {
        char mark = *lot.cells[cell];
        text_add(leap, cell % lot.side == 0 ? "\n  " : " ");
        if (strchr(CARS, mark))
            text_format(leap, "%c", mark);
        else
            text_add(leap, mark == 'x' ? "-" : ".");
    }
    size_t row = lot.cars[lot.target].first / lot.side;
    const char *edge = lot.cells[row * lot.side + lot.side - 1];
    if (*edge == 'x')
        return import_fail(import, edge, 1, "this wall stands where the target car must end");
    text_format(leap, "\ngoal %c on", lot.target);
    import_add_cell(import, lot.side - 1, row, lot.side);
    text_add(leap, "\nmetric runs\n");
    write_cars(leap, &lot, false);
    write_cars(leap, &lot, true);
    write_claim(leap, "length", lot.moves);
    write_claim(leap, "positions", lot.positions);
    return true;
}

static ImportFit fit_rush(const char *text, size_t length) {
    Import trial = import_trial(text, length);
    Lot lot = {0};
    bool is_sound = read_lot(&trial, &lot);
    size_t rings = 0;
    size_t dots = 0;
    bool is_usual = is_sound && lot.side == USUAL_SIDE && faces_usual_exit(&lot, lot.target);
    for (size_t cell = 0; cell < lot.count; cell++) {
        rings += *lot.cells[cell] == 'o';
        dots += *lot.cells[cell] == '.';
        is_usual &= lot.cars[(unsigned char)*lot.cells[cell]].length <= LONGEST_USUAL_CAR;
    }
    if (is_usual || (is_sound && rings > LONGEST_USUAL_CAR && dots == 0))
        return FIT_CERTAIN;
    bool is_near = lot.count >= (size_t)USUAL_SIDE * (USUAL_SIDE - 1) && rings + dots > 3 &&
                   strstr(text, "AA");
    return is_sound || is_near ? FIT_MAYBE : FIT_NO;
}

const Importer RUSH_IMPORTER = {"rush", "a Rush Hour board", fit_rush, convert_rush};
