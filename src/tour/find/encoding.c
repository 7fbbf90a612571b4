#include "tour/find/encoding.h"

#define EACH_LINK(link, links, cell) \
    for (uint32_t link = (links)->first[cell]; (link) < (links)->first[(cell) + 1]; (link)++)

static Links both_ways(Arena *arena, const Links *links) {
    if (links->is_two_way)
        return *links;
    uint32_t count = links->cell_count;
    uint32_t *first = ARENA_NEW(arena, uint32_t, (size_t)count + 2);
    Cell *to = ARENA_NEW(arena, Cell, 2 * (size_t)links->first[count]);
    /* The first pass counts each cell's links, and the second places them. */
    for (unsigned pass = 0; pass < 2 && !arena->failed; pass++) {
        uint32_t *next = first + 2 - pass;
        for (Cell cell = 0; cell < count; cell++) {
            EACH_LINK(link, links, cell) {
                Cell other = links->to[link];
                to[next[cell]++] = other;
                if (link_between(links, other, cell) == NO_LINK)
                    to[next[other]++] = cell;
            }
        }
        for (Cell cell = 0; pass == 0 && cell < count; cell++)
            first[cell + 2] += first[cell + 1];
    }
    return (Links){count, first, to, NULL, true};
}

static void name_steps(Encoding *encoding) {
    Formula *formula = &encoding->formula;
    const Links *pairs = &encoding->pairs;
    const Links *links = &encoding->tour->links;
    for (Cell a = 0; a < pairs->cell_count; a++) {
        EACH_LINK(there, pairs, a) {
            Cell b = pairs->to[there];
            if (b < a)
                continue;
            uint32_t back = link_between(pairs, b, a);
            Literal used = encoding->used[there] = encoding->used[back] = formula_variable(formula);
            if (!encoding->is_directed)
                continue;
            Literal onward =
                link_between(links, a, b) == NO_LINK ? NEVER : formula_variable(formula);
            Literal backward =
                link_between(links, b, a) == NO_LINK ? NEVER : formula_variable(formula);
            encoding->forward[there] = onward;
            encoding->forward[back] = backward;
            CLAUSE(formula, -onward, used);
            CLAUSE(formula, -backward, used);
            CLAUSE(formula, -used, onward, backward);
            CLAUSE(formula, -onward, -backward);
        }
    }
}

static void encode_degrees(Encoding *encoding, Cell cell) {
    const Links *pairs = &encoding->pairs;
    Literal *list = encoding->scratch;
    size_t count = 0;
    EACH_LINK(link, pairs, cell) {
        list[count++] = encoding->used[link];
    }
    list[count] = encoding->begins[cell];
    list[count + 1] = encoding->ends[cell];
    formula_count(&encoding->formula, list, count + 2, 2, 2);
    for (unsigned inward = 0; encoding->is_directed && inward < 2; inward++) {
        EACH_LINK(link, pairs, cell) {
            list[link - pairs->first[cell]] =
                encoding->forward[inward ? link_between(pairs, pairs->to[link], cell) : link];
        }
        list[count] = inward ? encoding->begins[cell] : encoding->ends[cell];
        formula_count(&encoding->formula, list, count + 1, 1, 1);
    }
}

static void name_cell(Encoding *encoding, Cell cell) {
    Formula *formula = &encoding->formula;
    const Tour *tour = encoding->tour;
    bool may_end = false;
    for (uint32_t i = 0; i < tour->strand_count; i++) {
        const Strand *strand = &tour->strands[i];
        Literal member = strand->within && !bitset_has(strand->within->members, cell) ? NEVER
                         : tour->strand_count == 1                                    ? ALWAYS
                                                   : formula_variable(formula);
        encoding->scratch[i] = encoding->member[(size_t)i * tour->links.cell_count + cell] = member;
        if (strand->through && bitset_has(strand->through->members, cell))
            CLAUSE(formula, member);
        may_end |= !strand->closed;
    }
    formula_count(formula, encoding->scratch, tour->strand_count, 1, 1);
    encoding->begins[cell] = may_end ? formula_variable(formula) : NEVER;
    encoding->ends[cell] = may_end ? formula_variable(formula) : NEVER;
}

/* The strand has `wanted` of the cells for which `ends` holds. */
static void encode_ends(Encoding *encoding, uint32_t strand, const Literal *ends, uint32_t wanted) {
    Formula *formula = &encoding->formula;
    uint32_t count = encoding->pairs.cell_count;
    for (Cell cell = 0; cell < count; cell++) {
        Literal member = in_strand(encoding, strand, cell);
        Literal both =
            member == ALWAYS || ends[cell] == NEVER ? ends[cell] : formula_variable(formula);
        encoding->scratch[cell] = both;
        if (both == ends[cell])
            continue;
        CLAUSE(formula, -both, member);
        CLAUSE(formula, -both, ends[cell]);
        CLAUSE(formula, both, -member, -ends[cell]);
    }
    formula_count(formula, encoding->scratch, count, wanted, wanted);
}

static void encode_strand(Encoding *encoding, uint32_t index) {
    Formula *formula = &encoding->formula;
    const Links *pairs = &encoding->pairs;
    const Strand *strand = &encoding->tour->strands[index];
    uint32_t count = pairs->cell_count;
    encode_ends(encoding, index, encoding->begins, !strand->closed);
    encode_ends(encoding, index, encoding->ends, !strand->closed);
    if (encoding->tour->strand_count == 1) {
        CLAUSE(formula, strand->size == 0 || strand->size == count ? ALWAYS : NEVER);
        return;
    }
    const Literal *members = encoding->member + (size_t)index * count;
    formula_clause(formula, members, count);
    if (strand->size)
        formula_count(formula, members, count, strand->size, MIN(strand->size, count));
    for (Cell cell = 0; cell < count; cell++) {
        EACH_LINK(link, pairs, cell) {
            CLAUSE(formula, -encoding->used[link], -members[cell], members[pairs->to[link]]);
        }
    }
}

/* One stretch of the tour has two ends, each a step out of the region or an end of the tour. */
static void encode_compartment(Encoding *encoding, const Region *region) {
    const Links *pairs = &encoding->pairs;
    size_t count = 0;
    for (uint32_t i = 0; i < region->size; i++) {
        Cell cell = region->cells[i];
        encoding->scratch[count++] = encoding->begins[cell];
        encoding->scratch[count++] = encoding->ends[cell];
        EACH_LINK(link, pairs, cell) {
            if (!bitset_has(region->members, pairs->to[link]))
                encoding->scratch[count++] = encoding->used[link];
        }
    }
    if (region->size > 0 && region->size < pairs->cell_count)
        formula_count(&encoding->formula, encoding->scratch, count, 2, 2);
}

static void encode_motion(Encoding *encoding, const Cell *image) {
    const Links *pairs = &encoding->pairs;
    for (Cell cell = 0; cell < pairs->cell_count; cell++) {
        EACH_LINK(link, pairs, cell) {
            uint32_t carried = link_between(pairs, image[cell], image[pairs->to[link]]);
            if (cell < pairs->to[link])
                CLAUSE(&encoding->formula, -encoding->used[link],
                       carried == NO_LINK ? NEVER : encoding->used[carried]);
        }
    }
}

bool encode_tour(Encoding *encoding, Arena *arena, const TourTask *task) {
    const Tour *tour = task->tour;
    uint32_t count = tour->links.cell_count;
    *encoding = (Encoding){.puzzle = task->puzzle,
                           .tour = tour,
                           .pairs = both_ways(arena, &tour->links),
                           .is_directed = !tour->links.is_two_way || needs_numbers(tour)};
    if (arena->failed)
        return false;
    size_t link_count = encoding->pairs.first[count];
    encoding->used = ARENA_NEW(arena, Literal, link_count);
    encoding->forward = ARENA_NEW(arena, Literal, link_count);
    encoding->begins = ARENA_NEW(arena, Literal, count);
    encoding->ends = ARENA_NEW(arena, Literal, count);
    encoding->member = arena_alloc(arena, tour->strand_count, count * sizeof(Literal));
    encoding->scratch =
        ARENA_NEW(arena, Literal, link_count + 2 * (size_t)count + tour->strand_count);
    if (arena->failed)
        return false;
    encoding->formula = formula_open(task->budget);
    name_steps(encoding);
    for (Cell cell = 0; cell < count && !encoding->formula.stopped; cell++) {
        name_cell(encoding, cell);
        encode_degrees(encoding, cell);
    }
    for (uint32_t i = 0; i < tour->strand_count && !encoding->formula.stopped; i++)
        encode_strand(encoding, i);
    for (uint32_t i = 0; i < tour->compartment_count; i++)
        encode_compartment(encoding, &tour->compartments[i]);
    for (uint32_t i = 0; i < tour->motion_count; i++)
        encode_motion(encoding, tour->motions[i].image);
    if (tour->visit_count > 0)
        encode_visits(encoding, arena);
    if (tour->uncrossed)
        encode_uncrossed(encoding);
    return !encoding->formula.stopped && !arena->failed;
}
