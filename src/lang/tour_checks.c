/* What can be told of a tour only when its statements are taken together. */
#include "lang/tour.h"

#include <stdlib.h>

static int compare_visits(const void *first, const void *second) {
    const VisitSyntax *a = first;
    const VisitSyntax *b = second;
    if (a->visit.number != b->visit.number)
        return a->visit.number < b->visit.number ? -1 : 1;
    return (int)a->span.line->number - (int)b->span.line->number;
}

static bool order_visits(Reader *reader, Syntax *syntax) {
    TourSyntax *tour = &syntax->tour;
    if (tour->visits.count == 0)
        return true;
    Visit *visits = ARENA_NEW(reader->arena, Visit, tour->visits.count);
    uint32_t *line_of = ARENA_NEW(reader->arena, uint32_t, syntax->board.cell_count);
    if (!visits || !line_of)
        return false;
    qsort(tour->visits.at, tour->visits.count, sizeof(VisitSyntax), compare_visits);
    for (uint32_t i = 0; i < tour->visits.count; i++) {
        const VisitSyntax *given = &tour->visits.at[i];
        Visit visit = visits[i] = given->visit;
        if (line_of[visit.cell] > 0)
            return FAIL(reader, given->span,
                        "no cell is visited twice, and line %u also has a visit to %s",
                        line_of[visit.cell], syntax->board.cells[visit.cell].name);
        if (i > 0 && visits[i - 1].number == visit.number)
            return FAIL(reader, given->span, "line %u already gives that place in the order to %s",
                        given[-1].span.line->number, syntax->board.cells[visits[i - 1].cell].name);
        line_of[visit.cell] = given->span.line->number;
    }
    tour->model.visits = visits;
    tour->model.visit_count = tour->visits.count;
    return true;
}

static bool check_sizes(Reader *reader, const Syntax *syntax) {
    const TourSyntax *tour = &syntax->tour;
    uint32_t total = 0;
    bool all_given = true;
    for (uint32_t i = 0; i < tour->strands.count; i++) {
        total += tour->strands.at[i].size;
        all_given = all_given && tour->strands.at[i].size > 0;
    }
    if (total > syntax->board.cell_count || (all_given && total < syntax->board.cell_count))
        return FAIL(reader, tour->span,
                    "the tours must take in all %u cells of the board, but their sizes come to %u",
                    syntax->board.cell_count, total);
    return true;
}

static bool check_reach(Reader *reader, const Syntax *syntax) {
    const TourSyntax *tour = &syntax->tour;
    for (Cell cell = 0; cell < syntax->board.cell_count; cell++) {
        bool is_reached = false;
        for (uint32_t i = 0; i < tour->strands.count && !is_reached; i++) {
            const Region *within = tour->strands.at[i].within;
            is_reached = !within || bitset_has(within->members, cell);
        }
        if (!is_reached)
            return FAIL(reader, tour->span,
                        "the tours must take in every cell, but none may enter %s; to leave cells "
                        "out, draw the board with holes or ask for a 'route'",
                        syntax->board.cells[cell].name);
    }
    return true;
}

static bool make_empty_start(Reader *reader, Puzzle *puzzle) {
    static const ValueInfo empty = {".", EMPTY};
    const char **names = ARENA_NEW(reader->arena, const char *, puzzle->cell_count);
    for (Cell cell = 0; names && cell < puzzle->cell_count; cell++)
        names[cell] = empty.name;
    puzzle->values = &empty;
    puzzle->value_count = puzzle->set_words = 1;
    puzzle->start = ARENA_NEW(reader->arena, Value, puzzle->cell_count);
    puzzle->start_names = names;
    return names && puzzle->start;
}

bool tour_finish(Reader *reader, Syntax *syntax) {
    TourSyntax *tour = &syntax->tour;
    Tour *model = &tour->model;
    if (reader->input->start)
        return FAIL(reader, tour->span,
                    "a tour has no start position to replace; 'visit a1 first' says where it "
                    "begins");
    if (syntax->puzzle.metric != LF_METRIC_MOVES)
        return FAIL(reader, tour->span, "a tour is counted in moves, and takes no other metric");
    if (model->aim == AIM_COVER && !(check_sizes(reader, syntax) && check_reach(reader, syntax)))
        return false;
    /* A single tour has every cell, so these terms add nothing. */
    if (model->aim == AIM_COVER && tour->strands.count == 1)
        tour->strands.at[0] = (Strand){.closed = tour->strands.at[0].closed};
    model->strands = tour->strands.at;
    model->strand_count = tour->strands.count;
    model->compartments = tour->compartments.at;
    model->compartment_count = tour->compartments.count;
    model->motions = tour->motions.at;
    model->motion_count = tour->motions.count;
    syntax->puzzle.tour = model;
    return order_visits(reader, syntax) && make_empty_start(reader, &syntax->puzzle);
}
