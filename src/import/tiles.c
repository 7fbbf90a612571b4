/* Sliding tiles: which words are the start and the goal, and what shape the board has. */
#include "import/tile_list.h"

#include <string.h>

enum { LEAST_BENCHMARK_SIDE = 3, MOST_FIGURES = 3 };

typedef struct {
    const TileWord *start, *goal; /* goal is NULL unless the text has one */
    size_t cells, columns;
    const TileWord *figures; /* those after the start */
    size_t figure_count;
} Tray;

static size_t square_side(size_t cells) {
    size_t side = 0;
    while (side * side < cells)
        side++;
    return side * side == cells ? side : 0;
}

/* The blank comes first; numbers are in order, and before letters. */
static int compare_tiles(const TileWord *a, const TileWord *b) {
    size_t first = tile_number(a);
    size_t second = tile_number(b);
    if (first != second || first != SIZE_MAX)
        return (first > second) - (first < second);
    if (a->text.length != b->text.length)
        return a->text.length < b->text.length ? -1 : 1;
    return memcmp(a->text.at, b->text.at, a->text.length);
}

static size_t count_before(const TileWord *words, size_t count, const TileWord *word) {
    size_t before = 0;
    for (size_t i = 0; i < count; i++)
        before += compare_tiles(&words[i], word) < 0;
    return before;
}

/* Whether they are the blank and the numbers from 1 up, each once. */
static bool is_numbered(const TileWord *words, size_t count) {
    bool seen[MOST_TILE_CELLS] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t number = tile_number(&words[i]);
        if (count > MOST_TILE_CELLS || number >= count || seen[number])
            return false;
        seen[number] = true;
    }
    return true;
}

static bool check_tiles(Import *import, const TileWord *words, size_t count) {
    size_t blanks = 0;
    size_t numbers = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++)
            if (compare_tiles(&words[i], &words[j]) == 0)
                return IMPORT_FAIL(import, words[i].text, "%s '%.*s' comes twice",
                                   words[i].is_blank ? "the blank" : "the tile",
                                   SLICE_SHOWN(words[i].text));
        if (slice_has(words[i].text, ","))
            return IMPORT_FAIL(import, words[i].text,
                               "this figure is no tile, and the tiles before it make no board");
        blanks += words[i].is_blank;
        numbers += words[i].is_blank || slice_is_number(words[i].text);
    }
    if (blanks == 0)
        return IMPORT_FAIL(import, words->text, "there is no blank; write it as 0, _, ., - or *");
    for (size_t i = 0; numbers == count && i < count; i++)
        if (tile_number(&words[i]) >= count)
            return IMPORT_FAIL(import, words[i].text,
                               "with %zu cells the tiles run from 1 to %zu, so there is no %.*s",
                               count, count - 1, SLICE_SHOWN(words[i].text));
    return true;
}

static size_t first_line_length(const TileList *list) {
    size_t length = 1;
    while (length < list->count && !list->words[length].begins_line)
        length++;
    return MIN(length, list->count);
}

/* How many ways there are to read the line as an index, a square board and some figures. */
static size_t find_benchmark_row(const TileWord *words, size_t count, Tray *tray) {
    size_t ways = 0;
    for (size_t index = 0; index <= 1; index++) {
        for (size_t side = LEAST_BENCHMARK_SIDE; index + side * side <= count; side++) {
            size_t end = index + side * side;
            if (count - end > MOST_FIGURES || !is_numbered(words + index, side * side))
                continue;
            *tray = (Tray){words + index, NULL, side * side, side, words + end, count - end};
            ways++;
        }
    }
    return ways;
}

/* Where the second list begins, or the count if there is only one. */
static size_t find_goal(const TileList *list) {
    size_t half = list->count / 2;
    size_t blanks[2] = {0};
    for (size_t i = 0; i < list->count; i++)
        blanks[i >= half] += list->words[i].is_blank;
    if (list->goal > 0)
        return list->goal;
    bool is_pair = list->count % 2 == 0 && blanks[0] == 1 && blanks[1] == 1 &&
                   list->words[half].begins_row &&
                   count_before(list->words, half, list->words) ==
                       count_before(list->words + half, half, list->words);
    Import trial = import_trial(list->words->text.at, 0);
    return is_pair && (square_side(half) || check_tiles(&trial, list->words, half)) ? half
                                                                                    : list->count;
}

/* The second line, if the first is a whole instance and the rest is no goal for it. */
static const TileWord *second_instance(const TileList *list) {
    size_t length = first_line_length(list);
    Tray tray;
    if (length == list->count || list->goal > 0 || !find_benchmark_row(list->words, length, &tray))
        return NULL;
    bool is_goal = list->count == 2 * length && tray.cells == length;
    return is_goal || is_numbered(list->words, list->count) ? NULL : &list->words[length];
}

static bool find_columns(Import *import, Tray *tray) {
    size_t row_start = 0;
    tray->columns = 0;
    for (size_t i = 1; i <= tray->cells; i++) {
        if (i < tray->cells && !tray->start[i].begins_row)
            continue;
        if (tray->columns == 0)
            tray->columns = i;
        if (i - row_start != tray->columns)
            return IMPORT_FAIL(import, tray->start[row_start].text,
                               "this row has %zu cells, but the first has %zu", i - row_start,
                               tray->columns);
        row_start = i;
    }
    if (tray->columns == 1 || tray->columns == tray->cells)
        tray->columns = square_side(tray->cells);
    return tray->columns > 1 ||
           IMPORT_FAIL(import, tray->start->text,
                       "there are %zu cells, which make no square board; write an oblong one with "
                       "a row on each line, or with / between the rows",
                       tray->cells);
}

static bool check_goal(Import *import, const Tray *tray, size_t count) {
    if (count != tray->cells)
        return IMPORT_FAIL(import, tray->goal[count > 0 ? 0 : -1].text,
                           "the goal has %zu cells, but the start has %zu", count, tray->cells);
    for (size_t i = 0; i < count; i++) {
        size_t j = 0;
        while (j < count && compare_tiles(&tray->goal[i], &tray->start[j]) != 0)
            j++;
        if (j == count)
            return IMPORT_FAIL(import, tray->goal[i].text, "the start has no tile '%.*s'",
                               SLICE_SHOWN(tray->goal[i].text));
    }
    return check_tiles(import, tray->goal, count);
}

static bool read_tray(Import *import, TileList *list, Tray *tray) {
    Import trial = import_trial(import->text, import->length);
    bool is_read = tile_list_read(&trial, list);
    const TileWord *second = second_instance(list);
    if (second)
        return IMPORT_FAIL(import, second->text,
                           "a second instance begins here; to solve one on each line, write "
                           "'leapfrog solve --batch FILE --from tiles', or tiles-blank-first");
    if (!is_read && !tile_list_read(import, list))
        return false;
    if (list->count == 0)
        return import_fail(import, import->text, 0, "there are no tiles");
    if (first_line_length(list) == list->count && !is_numbered(list->words, list->count)) {
        size_t ways = find_benchmark_row(list->words, list->count, tray);
        if (ways > 0)
            return ways == 1 || IMPORT_FAIL(import, list->words->text,
                                            "this may be an index or the first tile; leave out "
                                            "the figures before and after the tiles");
    }
    *tray = (Tray){.start = list->words, .cells = find_goal(list)};
    if (tray->cells > MOST_TILE_CELLS)
        return IMPORT_FAIL(import, list->words[MOST_TILE_CELLS].text,
                           "a board may have at most %d cells", MOST_TILE_CELLS);
    if (list->goal > 0 || tray->cells < list->count)
        tray->goal = list->words + tray->cells;
    return check_tiles(import, tray->start, tray->cells) && find_columns(import, tray) &&
           (!tray->goal || check_goal(import, tray, list->count - tray->cells));
}

/* Whether the tiles can be put in order. Each move is one exchange, and one step of the blank. */
static bool can_be_ordered(const Tray *tray, bool blank_first) {
    size_t parity = blank_first ? 0 : tray->cells / tray->columns + tray->columns + tray->cells - 1;
    for (size_t i = 0; i < tray->cells; i++) {
        parity += count_before(tray->start + i, tray->cells - i, &tray->start[i]);
        if (tray->start[i].is_blank)
            parity += i / tray->columns + i % tray->columns;
    }
    return parity % 2 == 0;
}

static void warn_of_goal(Import *import, const Tray *tray, bool blank_first) {
    if (!can_be_ordered(tray, blank_first) && can_be_ordered(tray, !blank_first)) {
        import->warning = blank_first ? "these tiles can be put in order only with the blank last; "
                                        "for that goal, give --from tiles"
                                      : "these tiles can be put in order only with the blank "
                                        "first; for that goal, give --from tiles-blank-first";
        import->caveat = blank_first ? "The goal was taken to have the blank first. With the blank "
                                       "last it is solvable: give --from tiles."
                                     : "The goal was taken to have the blank last. With the blank "
                                       "first it is solvable: give --from tiles-blank-first.";
    } else if (!blank_first && (tray->figure_count > 0 || !tray->start->begins_line)) {
        import->warning = "the goal was taken to have the blank last; benchmark sets, whose rows "
                          "look like this, need --from tiles-blank-first";
    }
}

static void write_position(Text *leap, const Tray *tray, const TileWord *words,
                           const uint16_t *order) {
    for (size_t i = 0; i < tray->cells; i++) {
        const TileWord *word = &words[order ? order[i] : i];
        Slice name = word->is_blank ? (Slice){".", 1} : word->text;
        text_add(leap, i % tray->columns == 0 ? "\n  " : " ");
        text_add_bytes(leap, name.at, name.length);
    }
    text_add(leap, "\n");
}

/* The start's cell for each of the goal's. */
static void order_goal(const Tray *tray, bool blank_first, uint16_t *order) {
    uint16_t sorted[MOST_TILE_CELLS] = {0};
    for (size_t i = 0; i < tray->cells; i++)
        sorted[count_before(tray->start, tray->cells, &tray->start[i])] = (uint16_t)i;
    for (size_t i = 0; i < tray->cells; i++)
        order[i] = sorted[tray->goal ? count_before(tray->start, tray->cells, &tray->goal[i])
                                     : (i + !blank_first) % tray->cells];
}

static bool convert_tray(Import *import, bool blank_first) {
    TileList list;
    Tray tray = {0};
    uint16_t order[MOST_TILE_CELLS] = {0};
    if (!read_tray(import, &list, &tray) || tray.columns == 0)
        return false;
    order_goal(&tray, blank_first, order);
    Text *leap = &import->leap;
    text_add(leap, "title Sliding Tiles\nstart");
    write_position(leap, &tray, tray.start, NULL);
    text_add(leap, "goal");
    write_position(leap, &tray, tray.start, order);
    text_add(leap, "rule slide: any . -> . any\n");
    if (tray.figure_count == 1 && tile_number(tray.figures) != SIZE_MAX)
        text_format(leap, "claim length %zu\n", tile_number(tray.figures));
    if (!tray.goal)
        warn_of_goal(import, &tray, blank_first);
    else if (list.goal == 0)
        import->warning = "the second list was taken for the goal; write 'goal:' before it to say "
                          "so, or give --batch if it is another start";
    return true;
}

static bool convert_tiles(Import *import) {
    return convert_tray(import, false);
}

static bool convert_blank_first(Import *import) {
    return convert_tray(import, true);
}

/* Whether the tiles are the first few letters, or the digits and then the first few letters. */
static bool is_lettered(const Tray *tray) {
    static const char *const alphabets[] = {
        "123456789abcdefghijklmnopqrstuvwxyz", "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"};
    for (size_t a = 0; a < LENGTH_OF(alphabets); a++) {
        size_t known = 0;
        for (const TileWord *word = tray->start; word < tray->start + tray->cells; word++)
            known += word->text.length == 1 && memchr(alphabets[a], *word->text.at,
                                                      MIN(strlen(alphabets[a]), tray->cells - 1));
        if (known == tray->cells - 1)
            return true;
    }
    return false;
}

static ImportFit fit_tiles(const char *text, size_t length) {
    Import trial = import_trial(text, length);
    TileList list;
    Tray tray = {0};
    if (read_tray(&trial, &list, &tray)) {
        /* Two words to a line may as well be edges. */
        bool is_plain = first_line_length(&list) != 2 &&
                        (is_numbered(tray.start, tray.cells) || is_lettered(&tray));
        return is_plain ? FIT_CERTAIN : FIT_MAYBE;
    }
    if (second_instance(&list))
        return FIT_CERTAIN;
    for (size_t i = 0; i < list.count; i++)
        if (tile_number(&list.words[i]) == SIZE_MAX)
            return FIT_NO;
    size_t highest = 0;
    for (size_t i = 0; i < list.count; i++)
        highest = MAX(highest, tile_number(&list.words[i]));
    bool is_near = highest > 4 && 3 * highest > list.count && first_line_length(&list) != 2;
    return is_near && list.count > 5 ? FIT_MAYBE : FIT_NO;
}

static ImportFit fit_never(const char *text, size_t length) {
    (void)text;
    (void)length;
    return FIT_NO;
}

const Importer TILES_IMPORTER = {"tiles", "a list of sliding tiles", fit_tiles, convert_tiles};
const Importer TILES_BLANK_FIRST_IMPORTER = {
    "tiles-blank-first", "a list of sliding tiles whose goal has the blank first", fit_never,
    convert_blank_first};
