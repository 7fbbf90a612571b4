/* Regions: sets of cells, with or without a name. */
#include "base/spelling.h"
#include "lang/position.h"
#include "lang/tour.h"

#include <string.h>

static uint64_t *new_members(Reader *reader, const Board *board) {
    return ARENA_NEW(reader->arena, uint64_t, bitset_words(board->cell_count));
}

static Region *make_region(Reader *reader, const Board *board, const char *name,
                           const uint64_t *members) {
    size_t words = bitset_words(board->cell_count);
    uint32_t size = (uint32_t)bitset_count(members, words);
    Region *region = ARENA_NEW(reader->arena, Region, 1);
    Cell *cells = ARENA_NEW(reader->arena, Cell, size);
    if (!region || !cells || !name)
        return NULL;
    for (uint32_t i = 0; i < size; i++)
        cells[i] = (Cell)bitset_next(members, words, i == 0 ? 0 : cells[i - 1] + 1);
    *region = (Region){name, size, cells, members};
    return region;
}

static const Region *find_region(const TourSyntax *tour, const char *name) {
    uint32_t number = key_find(&tour->region_names, name, strlen(name));
    return number == NOT_IN_TABLE ? NULL : tour->regions.at[number];
}

static bool add_region(Reader *reader, TourSyntax *tour, const Region *region) {
    return region &&
           key_add(reader->arena, &tour->region_names, region->name, strlen(region->name)) !=
               NOT_IN_TABLE &&
           LIST_ADD(reader->arena, tour->regions, region);
}

static bool add_faces(Reader *reader, Syntax *syntax) {
    const Board *board = &syntax->board;
    for (const char *face = CUBE_FACES; *face != '\0'; face++) {
        uint64_t *members = new_members(reader, board);
        if (!members)
            return false;
        for (Cell cell = 0; cell < board->cell_count; cell++)
            if (board->cells[cell].name[0] == *face)
                bitset_add(members, cell);
        const char *name = arena_string(reader->arena, face, 1);
        if (!add_region(reader, &syntax->tour, make_region(reader, board, name, members)))
            return false;
    }
    syntax->tour.face_count = syntax->tour.regions.count;
    return true;
}

bool regions_begin(Reader *reader, Syntax *syntax, Span end) {
    Board *board = &syntax->board;
    if (board->sites.count == 0 && board->span.line)
        return FAIL(reader, board->span,
                    "the grid needs a size, as in 'board grid 8x8', or a picture of '.' and '#'");
    if (board->sites.count == 0)
        return FAIL(reader, end, "the tour has no board; add one, as in 'board grid 8x8'");
    if (!board->cells && !board_settle(reader, board, NULL, board->span))
        return false;
    return board->type != &cube_board || add_faces(reader, syntax);
}

bool region_find_cell(Reader *reader, Board *board, const Word *name, Cell *cell) {
    uint32_t site = 0;
    if (!board_find_site(reader, board, name, &site))
        return false;
    *cell = board->cell_of_site[site];
    return *cell != NO_CELL || FAIL(reader, name->span, "the board has a hole at %s", name->text);
}

static const char *nearest_region(const TourSyntax *tour, const Word *word) {
    Guess guess = {.word = word->text};
    for (uint32_t i = 0; i < tour->regions.count; i++)
        guess_offer(&guess, tour->regions.at[i]->name);
    if (tour->face_count > 0)
        guess_offer(&guess, "faces");
    return guess.nearest;
}

static bool refuse_region(Reader *reader, const TourSyntax *tour, const Word *word) {
    return FAIL(reader, word->span, "there is no region '%s'%s", word->text,
                reader_suggest(reader, nearest_region(tour, word),
                               "; name its cells first, as in 'region P = a1:c4'"));
}

/* rectangle = cell ":" cell
 * Its corners may be holes. */
static bool add_rectangle(Reader *reader, Board *board, Words words, uint64_t *members) {
    if (board->type != &grid_board && board->type != &cube_board)
        return FAIL(reader, words.span,
                    "a %s has no rectangles; a range of numbered cells is written '1..4'",
                    board->type->name);
    uint32_t corners[2];
    if (words.count < 3)
        return FAIL(reader, words.span, "a rectangle has two corners, as in 'a1:c4'");
    if (!board_find_site(reader, board, &words.at[0], &corners[0]) ||
        !board_find_site(reader, board, &words.at[2], &corners[1]))
        return false;
    CellInfo a = board->sites.at[corners[0]];
    CellInfo b = board->sites.at[corners[1]];
    if (board->type == &cube_board && a.name[0] != b.name[0])
        return FAIL(reader, words.span, "the corners of a rectangle must be on one face");
    for (uint32_t row = MIN(a.row, b.row); row <= MAX(a.row, b.row); row++) {
        for (uint32_t column = MIN(a.column, b.column); column <= MAX(a.column, b.column);
             column++) {
            Cell cell = board->cell_of_site[board->type->site_at(board, column, row)];
            if (cell != NO_CELL)
                bitset_add(members, cell);
        }
    }
    return true;
}

static bool add_named(Reader *reader, Syntax *syntax, const Word *word, uint64_t *members) {
    Board *board = &syntax->board;
    const Region *region = find_region(&syntax->tour, word->text);
    for (size_t i = 0; region && i < bitset_words(board->cell_count); i++)
        members[i] |= region->members[i];
    if (region)
        return true;
    Cell cell = 0;
    if (region_find_cell(reader, board, word, &cell)) {
        bitset_add(members, cell);
        return true;
    }
    /* Except on a graph, the name of every cell has a digit. */
    bool means_a_region = board->type == &graph_board ? nearest_region(&syntax->tour, word) != NULL
                                                      : !strpbrk(word->text, "0123456789");
    return means_a_region && refuse_region(reader, &syntax->tour, word);
}

/* cells = (cell | rectangle | range | region)+ */
static const uint64_t *read_members(Reader *reader, Syntax *syntax, Words words) {
    uint64_t *members = new_members(reader, &syntax->board);
    if (!members || !words_expand(reader, words, &words))
        return NULL;
    for (uint32_t i = 0, end = 0; i < words.count; i = end) {
        bool is_rectangle = i + 1 < words.count && word_is(&words.at[i + 1], ":");
        end = MIN(i + (is_rectangle ? 3 : 1), words.count);
        if (!(is_rectangle
                  ? add_rectangle(reader, &syntax->board, words_part(words, i, end), members)
                  : add_named(reader, syntax, &words.at[i], members)))
            return NULL;
    }
    if (bitset_count(members, bitset_words(syntax->board.cell_count)) > 0)
        return members;
    reader_error(reader, words.span,
                 words.count > 0 ? "the board has no cells there"
                                 : "expected cells or a region, as in 'd4', 'a1:c4' or 'P'");
    return NULL;
}

const Region *region_read(Reader *reader, Syntax *syntax, Words words) {
    const uint64_t *members = read_members(reader, syntax, words);
    if (!members)
        return NULL;
    Text name = {.arena = reader->arena};
    for (uint32_t i = 0; i < words.count; i++) {
        bool is_joined = i == 0 || word_is(&words.at[i], ":") || word_is(&words.at[i - 1], ":");
        text_format(&name, "%s%s", is_joined ? "" : " ", words.at[i].text);
    }
    return make_region(reader, &syntax->board, text_string(&name), members);
}

static bool check_new_name(Reader *reader, Syntax *syntax, const Word *name) {
    static const char *const kept[] = {"of", "in", "through", "faces"};
    if (!word_check_name(reader, name, "a region") || !board_index_names(reader, &syntax->board))
        return false;
    for (size_t i = 0; i < LENGTH_OF(kept); i++)
        if (word_is(name, kept[i]))
            return FAIL(reader, name->span, "'%s' is a keyword, so a region cannot have that name",
                        name->text);
    if (key_find(&syntax->board.site_names, name->text, strlen(name->text)) != NOT_IN_TABLE)
        return FAIL(reader, name->span, "'%s' is the name of a cell, so a region cannot have it",
                    name->text);
    if (find_region(&syntax->tour, name->text))
        return FAIL(reader, name->span, "there is already a region '%s'", name->text);
    return syntax->tour.regions.count < MAX_REGIONS ||
           FAIL(reader, name->span, "too many regions: the limit is %d", MAX_REGIONS);
}

/* region = "region" name "=" cells */
bool read_region(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (words.count < 3 || words_find(words, "=") != 1)
        return FAIL(reader, words.span,
                    "expected a name, '=' and the cells, as in 'region P = a1:c4 d4'");
    if (!check_new_name(reader, syntax, &words.at[0]))
        return false;
    const uint64_t *members = read_members(reader, syntax, words_from(words, 2));
    return members && add_region(reader, &syntax->tour,
                                 make_region(reader, &syntax->board, words.at[0].text, members));
}

/* regions = "regions" position
 * Each cell has the name of its region, or "." for none. */
bool read_regions(Reader *reader, Syntax *syntax, const Statement *statement) {
    Board *board = &syntax->board;
    const Word *words = position_read(reader, board, statement);
    bool *is_placed = ARENA_NEW(reader->arena, bool, board->cell_count);
    if (!words || !is_placed)
        return false;
    for (Cell first = 0; first < board->cell_count; first++) {
        const Word *name = &words[first];
        if (is_placed[first] || word_is(name, "."))
            continue;
        uint64_t *members = new_members(reader, board);
        if (!members || !check_new_name(reader, syntax, name))
            return false;
        for (Cell cell = first; cell < board->cell_count; cell++) {
            if (strcmp(words[cell].text, name->text) == 0) {
                bitset_add(members, cell);
                is_placed[cell] = true;
            }
        }
        if (!add_region(reader, &syntax->tour, make_region(reader, board, name->text, members)))
            return false;
    }
    return true;
}

static bool add_compartment(Reader *reader, TourSyntax *tour, const Region *region) {
    for (uint32_t i = 0; i < tour->compartments.count; i++)
        if (tour->compartments.at[i].members == region->members)
            return true;
    return LIST_ADD(reader->arena, tour->compartments, *region);
}

/* finish = "finish" (region | "faces")+ */
bool read_finish(Reader *reader, Syntax *syntax, const Statement *statement) {
    TourSyntax *tour = &syntax->tour;
    Words words;
    if (!words_split(reader, statement->rest, &words) || !words_expand(reader, words, &words))
        return false;
    if (words.count == 0)
        return FAIL(reader, words.span, "expected the regions to finish, as in 'finish P Q'");
    if (tour->model.aim != AIM_COVER || tour->strands.count > 1)
        return FAIL(reader, statement->keyword, "'finish' needs a single tour of the whole board");
    for (uint32_t i = 0; i < words.count; i++) {
        const Word *word = &words.at[i];
        const Region *region = find_region(tour, word->text);
        if (word_is(word, "faces") && tour->face_count == 0)
            return FAIL(reader, word->span, "only a cube has faces");
        if (!region && !word_is(word, "faces"))
            return refuse_region(reader, tour, word);
        for (uint32_t face = 0; !region && face < tour->face_count; face++)
            if (!add_compartment(reader, tour, tour->regions.at[face]))
                return false;
        if (region && !add_compartment(reader, tour, region))
            return false;
    }
    return true;
}
