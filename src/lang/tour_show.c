/* Writing a tour back as .leap text. */
#include "lang/tour.h"

static void show_region(Text *text, const Board *board, const Region *region) {
    text_format(text, "region %s =", region->name);
    for (uint32_t first = 0, last = 0; first < region->size; first = ++last) {
        const CellInfo *begin = &board->cells[region->cells[first]];
        while (board->type == &grid_board && last + 1 < region->size &&
               region->cells[last + 1] == region->cells[last] + 1 &&
               board->cells[region->cells[last + 1]].row == begin->row)
            last++;
        text_format(text, " %s", begin->name);
        if (last > first)
            text_format(text, ":%s", board->cells[region->cells[last]].name);
    }
    text_add(text, "\n");
}

static bool strands_are_alike(const Strand *a, const Strand *b) {
    return a->closed == b->closed && a->size == b->size && a->within == b->within && !a->through &&
           !b->through;
}

/* A region's name is the words that gave it, so it can stand for its cells. */
static void show_strand(Text *text, const TourSyntax *tour, const Strand *strand, uint32_t copies) {
    text_add(text, tour->model.aim == AIM_COVER ? "tour" : "route");
    if (copies > 1)
        text_format(text, " %u", copies);
    text_add(text, strand->closed ? " closed" : " open");
    for (uint32_t i = 0; i < tour->directions.words.count; i++)
        text_format(text, " %s", tour->directions.words.at[i]);
    if (strand->size > 0 && !tour->model.congruent)
        text_format(text, " of %u", strand->size);
    if (strand->within)
        text_format(text, " in %s", strand->within->name);
    if (strand->through)
        text_format(text, " through %s", strand->through->name);
    text_add(text, "\n");
}

static void show_visit(Text *text, const Board *board, Visit visit) {
    text_format(text, "visit %s ", board->cells[visit.cell].name);
    if (visit.number == 1 || visit.number == VISIT_LAST)
        text_add(text, visit.number == 1 ? "first\n" : "last\n");
    else
        text_format(text, "at %u\n", visit.number);
}

static void show_terms(Text *text, const Tour *tour) {
    for (uint32_t i = 0; i < tour->compartment_count; i++)
        text_format(text, "%s %s%s", i == 0 ? "finish" : "", tour->compartments[i].name,
                    i + 1 == tour->compartment_count ? "\n" : "");
    for (uint32_t i = 0; i < tour->motion_count; i++)
        text_format(text, "%s %s%s", i == 0 ? "symmetric" : "", tour->motions[i].name,
                    i + 1 == tour->motion_count ? "\n" : "");
    if (tour->congruent)
        text_add(text, "congruent\n");
    if (tour->straight_moves > 0)
        text_format(text, "straight %u\n", tour->straight_moves);
    if (tour->uncrossed)
        text_add(text, "uncrossed\n");
    if (tour->aim != AIM_COVER)
        text_format(text, "longest %s\n", tour->aim == AIM_MOST_MOVES ? "moves" : "distance");
}

void tour_show(Text *text, const Syntax *syntax) {
    const TourSyntax *tour = &syntax->tour;
    const Strand *strands = tour->strands.at;
    for (uint32_t i = tour->face_count; i < tour->regions.count; i++)
        show_region(text, &syntax->board, tour->regions.at[i]);
    for (uint32_t first = 0, end = 1; first < tour->strands.count; first = end++) {
        while (end < tour->strands.count && strands_are_alike(&strands[first], &strands[end]))
            end++;
        show_strand(text, tour, &strands[first], end - first);
    }
    for (uint32_t i = 0; i < tour->model.visit_count; i++)
        show_visit(text, &syntax->board, tour->model.visits[i]);
    show_terms(text, &tour->model);
}
