/* The statements that ask for tours and routes, and those that set terms for them. */
#include "lang/tour.h"

#include "base/spelling.h"

#include <string.h>

typedef enum { CLAUSE_OF, CLAUSE_IN, CLAUSE_THROUGH, CLAUSE_COUNT } Clause;
static const char *const clause_words[CLAUSE_COUNT] = {"of", "in", "through"};

static Clause clause_of(const Word *word) {
    Clause clause = 0;
    while (clause < CLAUSE_COUNT && !word_is(word, clause_words[clause]))
        clause++;
    return clause;
}

static uint32_t next_clause(Words words, uint32_t from) {
    while (from < words.count && clause_of(&words.at[from]) == CLAUSE_COUNT)
        from++;
    return from;
}

static bool read_steps(Reader *reader, Syntax *syntax, Words words) {
    TourSyntax *tour = &syntax->tour;
    Directions directions = {0};
    if (!directions_read(reader, &syntax->board, words, &directions)) {
        for (uint32_t i = 0; i < words.count; i++) {
            const char *meant = nearest_word(words.at[i].text, clause_words, CLAUSE_COUNT);
            if (meant && !is_direction_word(&words.at[i]))
                return FAIL(reader, words.at[i].span, "'%s' is not a direction; did you mean '%s'?",
                            words.at[i].text, meant);
        }
        return false;
    }
    if (tour->strands.count == 0)
        tour->directions = directions;
    return directions_are_equal(&directions, &tour->directions) ||
           FAIL(reader, words.span, "all the tours must have the directions of that on line %u",
                tour->span.line->number);
}

/* Equal sets of cells become one region, so that equal terms are plain to see. */
static bool read_cells(Reader *reader, Syntax *syntax, Words words, const Region **result) {
    const Region *region = *result = region_read(reader, syntax, words);
    size_t bytes = bitset_words(syntax->board.cell_count) * sizeof(uint64_t);
    for (uint32_t i = 0; region && i < 2 * syntax->tour.strands.count; i++) {
        const Strand *strand = &syntax->tour.strands.at[i / 2];
        const Region *other = i % 2 ? strand->through : strand->within;
        if (other && memcmp(other->members, region->members, bytes) == 0)
            *result = other;
    }
    return region != NULL;
}

/* clause = "of" number | "in" cells | "through" cells */
static bool read_clause(Reader *reader, Syntax *syntax, Words words, Strand *strand) {
    Clause clause = clause_of(&words.at[0]);
    const Region **region = clause == CLAUSE_IN ? &strand->within : &strand->through;
    if (clause == CLAUSE_OF ? strand->size > 0 : *region != NULL)
        return FAIL(reader, words.at[0].span, "'%s' is given twice", words.at[0].text);
    if (clause != CLAUSE_OF)
        return read_cells(reader, syntax, words_from(words, 1), region);
    if (syntax->tour.model.aim != AIM_COVER)
        return FAIL(reader, words.span, "a route is as long as it can be, so it takes no 'of'");
    return words_number(reader, words, 1, "the number of cells", strand->closed ? 3 : 1,
                        syntax->board.cell_count, &strand->size) &&
           words_end_at(reader, words, 2, "tour closed knight of 16");
}

static bool check_through(Reader *reader, const Board *board, const Strand *strand, Span span) {
    for (uint32_t i = 0; strand->within && strand->through && i < strand->through->size; i++)
        if (!bitset_has(strand->within->members, strand->through->cells[i]))
            return FAIL(reader, span, "it cannot go through %s, which is outside '%s'",
                        board->cells[strand->through->cells[i]].name, strand->within->name);
    return true;
}

/* strand = ("open" | "closed") directions clause* */
static bool read_strands(Reader *reader, Syntax *syntax, Words words, uint32_t copies) {
    static const char *const forms[] = {"open", "closed"};
    size_t form = 0;
    uint32_t end = next_clause(words, 1);
    if (!words_choose(reader, words, 0, "a kind of route", forms, LENGTH_OF(forms), &form) ||
        !read_steps(reader, syntax, words_part(words, 1, end)))
        return false;
    Strand strand = {.closed = form == 1};
    for (uint32_t first = end; first < words.count; first = end) {
        end = next_clause(words, first + 1);
        if (!read_clause(reader, syntax, words_part(words, first, end), &strand))
            return false;
    }
    if (strand.within && strand.within->size == syntax->board.cell_count)
        strand.within = NULL;
    if (strand.through && copies > 1)
        return FAIL(reader, words.span,
                    "%u tours cannot all go through the same cells; give each a line of its own",
                    copies);
    if (syntax->tour.strands.count + copies > MAX_STRANDS)
        return FAIL(reader, words.span, "too many tours: the limit is %d", MAX_STRANDS);
    for (uint32_t i = 0; i < copies; i++)
        if (!LIST_ADD(reader->arena, syntax->tour.strands, strand))
            return false;
    return check_through(reader, &syntax->board, &strand, words.span);
}

static bool begin_strand(Reader *reader, TourSyntax *tour, const Statement *statement,
                         TourAim aim) {
    if (tour->strands.count > 0 && tour->model.aim != aim)
        return FAIL(reader, statement->keyword,
                    "a puzzle has either tours, which take in every cell, or one longest route, "
                    "and line %u asks for the other",
                    tour->span.line->number);
    if (tour->strands.count == 0)
        tour->span = span_join(statement->keyword, statement->rest);
    tour->model.aim = aim;
    return true;
}

/* tour = "tour" [number] strand */
bool read_tour(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    uint32_t copies = 1;
    if (!begin_strand(reader, &syntax->tour, statement, AIM_COVER) ||
        !words_split(reader, statement->rest, &words))
        return false;
    bool is_counted =
        words.count > 0 && (is_digit(words.at[0].text[0]) || words.at[0].text[0] == '-');
    return (!is_counted ||
            words_number(reader, words, 0, "the number of tours", 1, MAX_STRANDS, &copies)) &&
           read_strands(reader, syntax, words_from(words, is_counted), copies);
}

/* route = "route" strand */
bool read_route(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    return begin_strand(reader, &syntax->tour, statement, AIM_MOST_MOVES) &&
           words_split(reader, statement->rest, &words) && read_strands(reader, syntax, words, 1);
}

static bool check_is_route(Reader *reader, const Syntax *syntax, const Statement *statement) {
    return syntax->tour.model.aim != AIM_COVER ||
           FAIL(reader, statement->keyword,
                "'%.*s' needs a 'route' in place of the 'tour', which takes in every cell",
                SPAN_ARGUMENTS(statement->keyword));
}

/* longest = "longest" ("moves" | "distance") */
bool read_longest(Reader *reader, Syntax *syntax, const Statement *statement) {
    static const char *const measures[] = {"moves", "distance"};
    const BoardType *type = syntax->board.type;
    Words words;
    size_t choice = 0;
    if (!check_is_route(reader, syntax, statement) ||
        !words_split(reader, statement->rest, &words) ||
        !words_choose(reader, words, 0, "a measure", measures, LENGTH_OF(measures), &choice))
        return false;
    if (choice == 1 && type != &grid_board && type != &line_board)
        return FAIL(reader, words.span, "distance is measured on a grid or a line, not on a %s",
                    type->name);
    syntax->tour.model.aim = choice == 1 ? AIM_MOST_DISTANCE : AIM_MOST_MOVES;
    return words_end_at(reader, words, 1, "longest distance");
}

/* straight = "straight" number
 * Its stops must tell which cells a move passes over, so there may be only one way between two. */
bool read_straight(Reader *reader, Syntax *syntax, const Statement *statement) {
    TourSyntax *tour = &syntax->tour;
    const BoardType *type = syntax->board.type;
    if (!check_is_route(reader, syntax, statement))
        return false;
    if (type != &grid_board && type != &line_board && type != &triangle_board)
        return FAIL(reader, statement->keyword,
                    "straight moves are made on a grid, a line or a triangle, not on a %s",
                    type->name);
    for (uint32_t i = 0; i < tour->directions.steps.count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (tour->directions.steps.at[i].direction == tour->directions.steps.at[j].direction)
                return FAIL(reader, statement->keyword,
                            "the route has steps of two lengths in one direction, so it is unclear "
                            "which cells a straight move would pass over");
    Words words;
    return words_split(reader, statement->rest, &words) &&
           words_number(reader, words, 0, "the number of straight moves",
                        tour->strands.at[0].closed ? 3 : 1, MAX_TOUR_CELLS,
                        &tour->model.straight_moves) &&
           words_end_at(reader, words, 1, "straight 5");
}

/* For a keyword that stands alone, and is about shapes on a grid. */
static bool read_grid_word(Reader *reader, const Syntax *syntax, const Statement *statement,
                           const char *keyword) {
    Words words;
    if (syntax->board.type != &grid_board)
        return FAIL(reader, statement->keyword, "'%s' needs a grid, and this board is a %s",
                    keyword, syntax->board.type->name);
    return words_split(reader, statement->rest, &words) && words_end_at(reader, words, 0, keyword);
}

/* uncrossed = "uncrossed" */
bool read_uncrossed(Reader *reader, Syntax *syntax, const Statement *statement) {
    syntax->tour.model.uncrossed = true;
    return read_grid_word(reader, syntax, statement, "uncrossed");
}

/* congruent = "congruent" */
bool read_congruent(Reader *reader, Syntax *syntax, const Statement *statement) {
    TourSyntax *tour = &syntax->tour;
    uint32_t cells = syntax->board.cell_count;
    uint32_t count = tour->strands.count;
    if (!read_grid_word(reader, syntax, statement, "congruent"))
        return false;
    if (count < 2)
        return FAIL(reader, statement->keyword,
                    "'congruent' needs several tours, as in 'tour 4 closed knight'");
    if (cells % count != 0)
        return FAIL(reader, statement->keyword,
                    "the board's %u cells cannot be shared equally among %u tours", cells, count);
    for (uint32_t i = 0; i < count; i++) {
        Strand *strand = &tour->strands.at[i];
        if (strand->within || strand->through || strand->closed != tour->strands.at[0].closed)
            return FAIL(reader, statement->keyword,
                        "congruent tours are all open or all closed, and have no 'in' or "
                        "'through'");
        if (strand->size > 0 && strand->size != cells / count)
            return FAIL(reader, statement->keyword,
                        "each of %u congruent tours has %u cells, not %u", count, cells / count,
                        strand->size);
        strand->size = cells / count;
    }
    tour->model.congruent = true;
    return true;
}

/* when = "first" | "last" | "at" number */
static bool read_when(Reader *reader, const Syntax *syntax, Words words, uint32_t *number) {
    static const char *const times[] = {"first", "last", "at"};
    const Tour *model = &syntax->tour.model;
    uint32_t most = syntax->board.cell_count;
    if (model->straight_moves > 0)
        most = model->straight_moves + !syntax->tour.strands.at[0].closed;
    size_t time = 0;
    if (words.count == 1 && is_digit(words.at[0].text[0]))
        return FAIL(reader, words.span, "did you mean 'at %s'?", words.at[0].text);
    if (!words_choose(reader, words, 0, "a place in the order", times, LENGTH_OF(times), &time))
        return false;
    if (time == 2)
        return words_number(reader, words, 1, "the cell's number", 1, most, number) &&
               words_end_at(reader, words, 2, "visit g1 at 13");
    uint32_t last = model->aim == AIM_COVER || model->straight_moves > 0 ? most : VISIT_LAST;
    *number = time == 0 ? 1 : last;
    return words_end_at(reader, words, 1, "visit a4 first");
}

/* visit = "visit" cell when */
bool read_visit(Reader *reader, Syntax *syntax, const Statement *statement) {
    TourSyntax *tour = &syntax->tour;
    const Region *within = tour->strands.at[0].within;
    Words words;
    VisitSyntax visit = {.span = statement->rest};
    if (tour->strands.count > 1)
        return FAIL(reader, statement->keyword,
                    "'visit' needs a single tour; to put a cell on one of several, use 'through'");
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (words.count == 0)
        return FAIL(reader, words.span, "expected a cell and when, as in 'visit a4 first'");
    if (!region_find_cell(reader, &syntax->board, &words.at[0], &visit.visit.cell))
        return false;
    if (within && !bitset_has(within->members, visit.visit.cell))
        return FAIL(reader, words.at[0].span, "%s is outside '%s', to which the route is kept",
                    words.at[0].text, within->name);
    return read_when(reader, syntax, words_from(words, 1), &visit.visit.number) &&
           LIST_ADD(reader->arena, tour->visits, visit);
}
