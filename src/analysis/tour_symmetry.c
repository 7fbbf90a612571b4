#include "analysis/tour_symmetry.h"

#include "analysis/automorphisms.h"

#include <string.h>

enum { MOST_SYMMETRIES = 10000, MOST_ENTRIES = 1 << 26, GRID_MOTIONS = 8 };

static uint32_t most_members(uint32_t cell_count) {
    return MAX(MIN((uint32_t)MOST_SYMMETRIES, MOST_ENTRIES / cell_count), GRID_MOTIONS);
}

/* Cells are in reading order. */
static Cell cell_at(const Puzzle *puzzle, uint32_t column, uint32_t row) {
    Cell low = 0;
    for (Cell high = puzzle->cell_count; low < high;) {
        Cell middle = low + (high - low) / 2;
        CellInfo cell = puzzle->cells[middle];
        if (cell.row == row && cell.column == column)
            return middle;
        if (cell.row < row || (cell.row == row && cell.column < column))
            low = middle + 1;
        else
            high = middle;
    }
    return NO_CELL;
}

/* The bits of `motion` mirror the columns, mirror the rows, and exchange the two. */
static const Cell *grid_image(Arena *arena, const Puzzle *puzzle, unsigned motion) {
    uint32_t left = UINT32_MAX;
    uint32_t right = 0;
    uint32_t top = puzzle->cells[0].row;
    uint32_t bottom = puzzle->cells[puzzle->cell_count - 1].row;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        left = MIN(left, puzzle->cells[cell].column);
        right = MAX(right, puzzle->cells[cell].column);
    }
    Cell *image = ARENA_NEW(arena, Cell, puzzle->cell_count);
    for (Cell cell = 0; image && cell < puzzle->cell_count; cell++) {
        CellInfo at = puzzle->cells[cell];
        uint32_t x = motion & 1 ? right - at.column : at.column - left;
        uint32_t y = motion & 2 ? bottom - at.row : at.row - top;
        image[cell] =
            motion & 4 ? cell_at(puzzle, left + y, top + x) : cell_at(puzzle, left + x, top + y);
        if (image[cell] == NO_CELL)
            return NULL;
    }
    return image;
}

static Generators grid_generators(Arena *arena, const Puzzle *puzzle) {
    Generators generators = {.points = puzzle->cell_count, .complete = true};
    for (unsigned motion = 1; motion < GRID_MOTIONS; motion++) {
        const Cell *image = grid_image(arena, puzzle, motion);
        if (image)
            generators.maps[generators.count++] = image;
    }
    return generators;
}

static Generators step_generators(Arena *arena, const Tour *tour) {
    const Links *links = &tour->links;
    Diagram diagram = {.arena = arena};
    bool *is_visited = ARENA_NEW(arena, bool, links->cell_count);
    if (!is_visited)
        return (Generators){0};
    for (uint32_t i = 0; i < tour->visit_count; i++)
        is_visited[tour->visits[i].cell] = true;
    for (Cell cell = 0; cell < links->cell_count; cell++)
        diagram_add_vertex(&diagram, is_visited[cell]);
    for (Cell cell = 0; cell < links->cell_count; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            if (cell < links->to[link] || link_between(links, links->to[link], cell) == NO_LINK)
                diagram_add_edge(&diagram, cell, links->to[link]);
    return arena->failed ? (Generators){0} : diagram_generators(&diagram, links->cell_count);
}

/* In all that follows, a NULL image is the identity. */
static Cell moved(const Cell *image, Cell cell) {
    return image ? image[cell] : cell;
}

static bool keeps_links(const Links *links, const Cell *image, bool backwards) {
    for (Cell cell = 0; cell < links->cell_count; cell++) {
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++) {
            Cell from = moved(image, cell);
            Cell to = moved(image, links->to[link]);
            if (link_between(links, backwards ? to : from, backwards ? from : to) == NO_LINK)
                return false;
        }
    }
    return true;
}

/* 0 if the cell has no visit. */
static uint32_t number_of(const Tour *tour, Cell cell) {
    for (uint32_t i = 0; i < tour->visit_count; i++)
        if (tour->visits[i].cell == cell)
            return tour->visits[i].number;
    return 0;
}

/* The number that a visit has from the other end of an open route, or 0 if that is not known. */
static uint32_t number_backwards(uint32_t number, uint32_t size) {
    if (size > 0)
        return number == VISIT_LAST ? 1 : size + 1 - number;
    return number == 1 ? VISIT_LAST : number == VISIT_LAST;
}

/* On a circuit, only the gaps between the visits shape the tour. */
static bool keeps_gaps(const Tour *tour, const Cell *image, bool backwards, uint32_t size) {
    uint32_t first = number_of(tour, moved(image, tour->visits[0].cell));
    for (uint32_t i = 0; i < tour->visit_count; i++) {
        uint32_t number = number_of(tour, moved(image, tour->visits[i].cell));
        uint32_t gap = tour->visits[i].number - tour->visits[0].number;
        if (number == 0 || (size + (backwards ? first - number : number - first)) % size != gap)
            return false;
    }
    return true;
}

static bool keeps_visits(const Tour *tour, const Cell *image, bool backwards) {
    const Strand *strand = &tour->strands[0];
    uint32_t size = tour->aim == AIM_COVER ? tour->links.cell_count : 0;
    if (strand->closed && tour->visit_count > 0 && size > 0)
        return keeps_gaps(tour, image, backwards, size);
    if (strand->closed && backwards && tour->visit_count > 1)
        return false;
    for (uint32_t i = 0; i < tour->visit_count; i++) {
        Visit visit = tour->visits[i];
        uint32_t wanted =
            backwards && !strand->closed ? number_backwards(visit.number, size) : visit.number;
        if (wanted == 0 || number_of(tour, moved(image, visit.cell)) != wanted)
            return false;
    }
    return true;
}

static bool carries_region(const Cell *image, const Region *from, const Region *to) {
    if (!from || !to || from->size != to->size)
        return !from && !to;
    for (uint32_t i = 0; i < from->size; i++)
        if (!bitset_has(to->members, moved(image, from->cells[i])))
            return false;
    return true;
}

static uint32_t count_images(const Tour *tour, const Cell *image, const Strand *strand) {
    uint32_t count = 0;
    for (const Strand *other = tour->strands; other < tour->strands + tour->strand_count; other++)
        count += strand->closed == other->closed && strand->size == other->size &&
                 carries_region(image, strand->within, other->within) &&
                 carries_region(image, strand->through, other->through);
    return count;
}

static bool keeps_regions(const Tour *tour, const Cell *image) {
    for (const Strand *strand = tour->strands; strand < tour->strands + tour->strand_count;
         strand++)
        if (count_images(tour, image, strand) != count_images(tour, NULL, strand))
            return false;
    for (uint32_t i = 0; i < tour->compartment_count; i++) {
        bool is_kept = false;
        for (uint32_t j = 0; j < tour->compartment_count && !is_kept; j++)
            is_kept = carries_region(image, &tour->compartments[i], &tour->compartments[j]);
        if (!is_kept)
            return false;
    }
    return true;
}

uint32_t place_in_group(const Group *group, const Cell *image, uint32_t cell_count) {
    uint32_t place = 0;
    while (place < group->count &&
           memcmp(group->members[place], image, cell_count * sizeof(Cell)) != 0)
        place++;
    return place;
}

/* The image of a symmetric tour must have the symmetries that were asked for. */
static bool keeps_motions(const Tour *tour, const Cell *image, const Group *asked, Cell *spare) {
    uint32_t cell_count = tour->links.cell_count;
    for (uint32_t i = 0; i < tour->motion_count; i++) {
        for (Cell cell = 0; cell < cell_count; cell++)
            spare[image[cell]] = image[tour->motions[i].image[cell]];
        if (place_in_group(asked, spare, cell_count) == asked->count)
            return false;
    }
    return true;
}

static bool keeps_course(const Tour *tour, const Cell *image, bool backwards) {
    return keeps_visits(tour, image, backwards) && keeps_links(&tour->links, image, backwards);
}

bool tour_is_reversible(const Tour *tour) {
    return keeps_course(tour, NULL, true);
}

static Group asked_symmetries(Arena *arena, const Tour *tour) {
    const Cell **images = ARENA_NEW(arena, const Cell *, tour->motion_count);
    for (uint32_t i = 0; images && i < tour->motion_count; i++)
        images[i] = tour->motions[i].image;
    return images ? group_generated(arena, images, tour->motion_count, tour->links.cell_count,
                                    MOST_SYMMETRIES)
                  : (Group){0};
}

Group tour_symmetries(Arena *arena, const Puzzle *puzzle) {
    const Tour *tour = puzzle->tour;
    uint32_t cell_count = puzzle->cell_count;
    Generators generators = puzzle->board == BOARD_GRID || puzzle->board == BOARD_LINE
                                ? grid_generators(arena, puzzle)
                                : step_generators(arena, tour);
    Group board = group_generated(arena, generators.maps, generators.count, cell_count,
                                  most_members(cell_count));
    Group asked = asked_symmetries(arena, tour);
    const Cell **members = ARENA_NEW(arena, const Cell *, board.count);
    Cell *spare = ARENA_NEW(arena, Cell, cell_count);
    if (arena->failed)
        return (Group){0};
    Group kept = {.complete = board.complete && generators.complete, .members = members};
    for (uint32_t i = 0; i < board.count; i++) {
        const Cell *image = board.members[i];
        if ((keeps_course(tour, image, false) || keeps_course(tour, image, true)) &&
            keeps_regions(tour, image) && keeps_motions(tour, image, &asked, spare))
            members[kept.count++] = image;
    }
    return kept;
}
