/* A path is a circuit through three more cells: one next to each cell where it may begin, one next
 * to each where it may end, and one that joins those two. */
#include "tour/find/weave.h"

#include "model/tour_circuit.h"

enum { MANY_ENDS = 10000, SAMPLE_OF_ENDS = 32 };

/* Where each step changes colour, the colours of the ends are settled beforehand, since the trails
 * that mend a cover seldom find their way round an odd circuit. */
static void narrow_ends(Loom *loom, const Links *links, const uint8_t *colours, uint8_t *ends) {
    uint32_t count = links->cell_count;
    uint32_t dark = 0;
    uint8_t offered[2] = {0, 0};
    for (Cell cell = 0; cell < count; cell++) {
        dark += colours[cell];
        offered[colours[cell]] |= ends[cell];
    }
    unsigned first = count % 2 ? dark > count / 2 : random_below(&loom->seed, 2);
    if (count % 2 == 0 && !(offered[first] & MAY_BEGIN && offered[!first] & MAY_END))
        first = !first;
    unsigned last = count % 2 ? first : !first;
    for (Cell cell = 0; cell < count; cell++)
        ends[cell] &= (uint8_t)((colours[cell] == first ? MAY_BEGIN : 0) |
                                (colours[cell] == last ? MAY_END : 0));
}

/* A search that comes to an added cell spreads to all its neighbours, which is slow on a large
 * board. So only a sample of them is kept, and all those that have little choice but to be ends. */
static void thin_ends(Loom *loom, const Links *links, uint8_t *ends) {
    for (unsigned flag = MAY_BEGIN; flag <= MAY_END; flag++) {
        uint32_t offered = 0;
        for (Cell cell = 0; cell < links->cell_count; cell++)
            offered += (ends[cell] & flag) != 0;
        for (Cell cell = 0; offered > MANY_ENDS && cell < links->cell_count; cell++)
            if (links->first[cell + 1] - links->first[cell] > 2 &&
                random_below(&loom->seed, offered) >= SAMPLE_OF_ENDS)
                ends[cell] &= (uint8_t)~flag;
    }
}

/* The added cells are numbered count (the beginning), count + 1 (the end) and count + 2. */
static Links add_ends(Arena *arena, const Links *links, const uint8_t *ends) {
    uint32_t count = links->cell_count;
    uint32_t *first = ARENA_NEW(arena, uint32_t, (size_t)count + 4);
    Cell *to = ARENA_NEW(arena, Cell, links->first[count] + 4 * ((size_t)count + 1));
    if (arena->failed)
        return (Links){0};
    uint32_t size = 0;
    for (Cell cell = 0; cell < count; cell++) {
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            to[size++] = links->to[link];
        for (unsigned end = 0; end < 2; end++)
            if (ends[cell] >> end & 1)
                to[size++] = count + end;
        first[cell + 1] = size;
    }
    for (unsigned end = 0; end < 2; end++) {
        for (Cell cell = 0; cell < count; cell++)
            if (ends[cell] >> end & 1)
                to[size++] = cell;
        to[size++] = count + 2;
        first[count + end + 1] = size;
    }
    to[size++] = count;
    to[size++] = count + 1;
    first[count + 3] = size;
    return (Links){count + 3, first, to, NULL, true};
}

static bool weave_in(Loom *loom, Arena *arena, const Links *links, const uint8_t *given,
                     Cell *order) {
    uint32_t count = links->cell_count;
    uint8_t *ends = arena_copy(arena, given, count, 1);
    Cell *round = ARENA_NEW(arena, Cell, (size_t)count + 3);
    const uint8_t *colours = colour_in_two(arena, links);
    if (arena->failed)
        return false;
    if (colours)
        narrow_ends(loom, links, colours, ends);
    if (loom->thins_ends)
        thin_ends(loom, links, ends);
    Links wider = add_ends(arena, links, ends);
    if (!wider.first || !weave_circuit(loom, &wider, round))
        return false;
    uint32_t size = wider.cell_count;
    uint32_t at = 0;
    while (round[at] != count)
        at++;
    uint32_t stride = round[(at + 1) % size] == count + 2 ? size - 1 : 1;
    for (uint32_t i = 0; i < count; i++) {
        at = (at + stride) % size;
        order[i] = round[at];
    }
    return true;
}

bool weave_path(Loom *loom, const Links *links, const uint8_t *ends, Cell *order) {
    loom->work += links->cell_count;
    if (links->cell_count == 1) {
        order[0] = 0;
        return ends[0] == (MAY_BEGIN | MAY_END);
    }
    Arena arena = {.budget = loom->budget};
    bool found = weave_in(loom, &arena, links, ends, order);
    arena_free(&arena);
    return found;
}
