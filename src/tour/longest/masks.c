/* The search on a board that fits a word. Steps that move a cell's bit by the same distance are a
 * lane, held as one word with a bit at the lower end of each, so that a flood is a few shifts. */
#include "tour/longest/hunt.h"

#include "base/cpu.h"

#include <string.h>

enum { MAX_LANES = 16, FEW_LANES = 4 };

typedef struct Masks {
    unsigned lane_count;
    unsigned shifts[MAX_LANES];
    uint64_t lanes[MAX_LANES];
    unsigned tiled_width; /* the columns, where the lanes are as most_by_tiles needs them; or 0 */
    uint64_t allowed, demanded, dark;
    uint8_t places[64];     /* for each cell, its bit */
    Cell cells[64];         /* for each bit */
    uint16_t links[64][64]; /* between two bits */
    uint64_t *spoilt;       /* for each link, lane by lane, itself and the steps that it crosses */
} Masks;

typedef struct Bit {
    unsigned lane;
    uint64_t mask;
} Bit;

static bool place_cells(Masks *masks, const Course *course) {
    const Puzzle *puzzle = course->puzzle;
    bool by_rows = puzzle->board == BOARD_GRID && (uint64_t)puzzle->columns * puzzle->rows <= 64;
    if (course->links.cell_count > 64)
        return false;
    if (by_rows && course->tile_count && puzzle->columns > 3) {
        unsigned width = masks->tiled_width = puzzle->columns;
        const unsigned shifts[] = {width + 2, 2 * width + 1, width - 2, 2 * width - 1};
        for (; masks->lane_count < LENGTH_OF(shifts); masks->lane_count++)
            masks->shifts[masks->lane_count] = MIN(shifts[masks->lane_count], 63);
    }
    for (Cell cell = 0; cell < course->links.cell_count; cell++) {
        const CellInfo *info = &puzzle->cells[cell];
        unsigned place = by_rows ? info->row * puzzle->columns + info->column : cell;
        masks->places[cell] = (uint8_t)place;
        masks->cells[place] = cell;
        masks->allowed |= course_allows(course, cell) ? bit_at(place) : 0;
        masks->demanded |= course_demands(course, cell) ? bit_at(place) : 0;
        masks->dark |= course->colours && course->colours[cell] ? bit_at(place) : 0;
    }
    return true;
}

static bool sort_into_lanes(Masks *masks, const Links *links, Bit *bits) {
    for (Cell from = 0; from < links->cell_count; from++) {
        for (uint32_t link = links->first[from]; link < links->first[from + 1]; link++) {
            unsigned a = masks->places[from], b = masks->places[links->to[link]];
            unsigned shift = MAX(a, b) - MIN(a, b), lane = 0;
            while (lane < masks->lane_count && masks->shifts[lane] != shift)
                lane++;
            if (lane == MAX_LANES)
                return false;
            masks->lane_count = MAX(masks->lane_count, lane + 1);
            masks->shifts[lane] = shift;
            masks->lanes[lane] |= bit_at(MIN(a, b));
            masks->links[a][b] = (uint16_t)link;
            bits[link] = (Bit){lane, bit_at(MIN(a, b))};
        }
    }
    masks->lane_count = MAX(masks->lane_count, FEW_LANES);
    return true;
}

const Masks *masks_for(const Course *course, Arena *arena) {
    const Tour *tour = course->tour;
    if (!course->counts_steps || !course->links.is_two_way || tour->motion_count ||
        tour->visit_count > (course->due[1] != NO_CELL) || course->strand.size ||
        !budget_allows(course->budget, LF_SHORTCUT_DEAD_POSITIONS))
        return NULL;
    Masks *masks = ARENA_NEW(arena, Masks, 1);
    if (!masks || !place_cells(masks, course))
        return NULL;
    uint32_t link_count = course->links.first[course->links.cell_count];
    Bit *bits = ARENA_NEW(arena, Bit, link_count);
    masks->spoilt = ARENA_NEW(arena, uint64_t, (size_t)link_count * MAX_LANES);
    if (arena->failed || !sort_into_lanes(masks, &course->links, bits))
        return NULL;
    for (uint32_t link = 0; link < link_count; link++) {
        uint64_t *spoilt = &masks->spoilt[link * masks->lane_count];
        spoilt[bits[link].lane] = bits[link].mask;
        if (course->crossed)
            for (size_t i = course->first_crossed[link]; i < course->first_crossed[link + 1]; i++)
                spoilt[bits[course->crossed[i]].lane] |= bits[course->crossed[i]].mask;
    }
    return masks;
}

size_t masks_memo_words(const Masks *masks) {
    return masks->lane_count + 1;
}

/* ---- The search ---- */

/* As a number of further moves: there is no way to finish. */
enum { HOPELESS = -100 };

typedef struct Frame {
    uint64_t steps[MAX_LANES]; /* those that the rest of the route could take */
    uint64_t room;             /* the cells that it could take in */
    uint64_t untried;
    uint64_t tails; /* cells that could still be put before the start */
    uint64_t *memo; /* where to note `most`, or NULL */
    unsigned head;
    int most; /* further moves, by the ways tried so far */
} Frame;

typedef struct Run {
    Hunt *hunt;
    const Course *course;
    const Masks *masks;
    uint64_t home; /* the start, if the route is closed */
    int wanted;    /* the fewest moves that are of use */
    Frame frames[65];
    uint64_t cuts[64 * 2 * MAX_LANES]; /* for each link, the tails whose steps it crosses */
} Run;

ALWAYS_INLINE uint64_t beside(const Masks *masks, unsigned lanes, const uint64_t *steps,
                              uint64_t cells) {
    uint64_t next = 0;
    for (unsigned i = 0; i < lanes; i++)
        next |= (cells & steps[i]) << masks->shifts[i] | (cells >> masks->shifts[i] & steps[i]);
    return next;
}

/* Half of a step runs from a corner of a tile to the middle of a far side. Two halves fit in one
 * tile only if they share the corner or are parallel. A tile has the bit of its top left cell. */
ALWAYS_INLINE int most_by_tiles(const Masks *masks, const uint64_t *open, uint64_t cells) {
    unsigned width = masks->tiled_width;
    uint64_t steps[FEW_LANES];
    for (unsigned i = 0; i < FEW_LANES; i++)
        steps[i] = open[i] & cells & cells >> masks->shifts[i];
    uint64_t falling[] = {steps[0] | steps[1] << width, steps[1] | steps[0] << 1};
    uint64_t rising[] = {steps[2] >> 1 | steps[3] << (width - 1), steps[3] >> 1 | steps[2] >> 2};
    uint64_t one = falling[0] | falling[1] | rising[0] | rising[1];
    uint64_t two = (falling[0] & falling[1]) | (rising[0] & rising[1]);
    return (int)(count_bits(one) + count_bits(two)) / 2;
}

/* Cuts the frame down to what the head can reach, and returns the most further moves. */
ALWAYS_INLINE int narrow(const Run *run, unsigned lanes, Frame *frame, int depth) {
    const Masks *masks = run->masks;
    uint64_t head = bit_at(frame->head), room = frame->room;
    uint64_t reach = frame->untried, known = 0;
    while (reach != known) {
        known = reach;
        reach |= beside(masks, lanes, frame->steps, reach) & room;
    }
    uint64_t live = reach | head | run->home, once = 0, twice = 0;
    for (unsigned i = 0; i < lanes; i++) {
        uint64_t lower = frame->steps[i] & live & live >> masks->shifts[i];
        uint64_t upper = lower << masks->shifts[i];
        frame->steps[i] = lower;
        twice |= (once & (lower | upper)) | (lower & upper);
        once |= lower | upper;
    }
    frame->room = reach;
    if (room & ~reach & masks->demanded || run->home & ~once)
        return HOPELESS;
    uint64_t other = masks->dark & head ? ~masks->dark : masks->dark;
    uint64_t inner = reach & twice, ends = reach & ~twice;
    Supply supply = {{count_bits(inner & ~other), count_bits(inner & other)},
                     {(ends & ~other) != 0, (ends & other) != 0}};
    int moves = (int)supply_most_cells(run->course, supply) + (run->home != 0);
    if (masks->tiled_width) {
        /* Only the first step, and the last of an open route, can have an end that is not inner. */
        int most = most_by_tiles(masks, frame->steps, inner | run->home) + 1 + (ends && !run->home);
        moves = MIN(moves, most);
    }
    return run->home && run->course->colours ? moves - ((depth + moves) & 1) : moves;
}

/* A route that could be lengthened at its start is not a longest. So each tail must yet be taken
 * in, or have its step crossed. */
ALWAYS_INLINE bool leaves_a_tail(const Run *run, unsigned lanes, const Frame *frame) {
    const Masks *masks = run->masks;
    for (uint64_t tails = frame->tails & ~frame->room; tails; tails &= tails - 1) {
        unsigned link = masks->links[run->frames[0].head][lowest_bit(tails)];
        uint64_t crossing = 0;
        for (unsigned i = 0; i < lanes; i++)
            crossing |= frame->steps[i] & masks->spoilt[link * lanes + i];
        if (!crossing)
            return true;
    }
    return false;
}

static void note_what_is_wanted(Run *run) {
    const Record *record = &run->hunt->record;
    run->wanted = record->count ? (int)record->length[0] + !run->hunt->quarry->wants_ties : 0;
}

static void offer(Run *run, int depth) {
    Cell cells[64];
    int64_t moves = depth + (run->home != 0);
    for (int i = 0; i <= depth; i++)
        cells[i] = run->masks->cells[run->frames[i].head];
    if (hunt_owns_depth(run->hunt, (uint32_t)depth))
        hunt_offer(run->hunt, (Route){(uint32_t)depth + 1, cells}, &moves);
    note_what_is_wanted(run);
}

static uint64_t fork_at(const Run *run, int depth) {
    const Links *links = &run->course->links;
    Cell from = run->masks->cells[run->frames[depth].head];
    uint64_t cells = 0;
    for (uint32_t link = links->first[from] + run->hunt->forks[depth];
         link < links->first[from + 1]; link += FORK_WAYS)
        cells |= bit_at(run->masks->places[links->to[link]]);
    return cells;
}

/* A memo is the steps, and then this above a byte for the most further moves. */
ALWAYS_INLINE uint64_t memo_label(const Run *run, const Frame *frame) {
    uint64_t start = run->home || frame->tails ? run->frames[0].head + 2 : 1;
    uint64_t tails = 0;
    for (uint64_t rest = frame->tails; rest; rest &= rest - 1)
        tails |= bit_at(run->masks->links[run->frames[0].head][lowest_bit(rest)] % (2 * MAX_LANES));
    return (tails << 7 | start) << 6 | frame->head;
}

/* Many beginnings leave the same steps open, so what one of them came to bounds the rest. */
ALWAYS_INLINE int recall(const Run *run, unsigned lanes, Frame *frame, int most) {
    uint64_t label = memo_label(run, frame), hash = label;
    for (unsigned i = 0; i < lanes; i++)
        hash = (hash ^ hash >> 29 ^ frame->steps[i]) * 0x9e3779b97f4a7c15U;
    uint64_t *memo = &run->hunt->memos[((hash >> 32) * run->hunt->memo_count >> 32) * (lanes + 1)];
    uint64_t differences = memo[lanes] >> 8 ^ label;
    for (unsigned i = 0; i < lanes; i++)
        differences |= memo[i] ^ frame->steps[i];
    frame->memo = memo;
    return differences ? most : (int)(memo[lanes] & 0xff) + HOPELESS;
}

/* Takes note of the frame at this depth, and says whether to look beyond it. */
ALWAYS_INLINE bool enter(Run *run, unsigned lanes, int depth) {
    Frame *frame = &run->frames[depth];
    uint64_t next = beside(run->masks, lanes, frame->steps, bit_at(frame->head));
    frame->untried = next & frame->room;
    frame->memo = NULL;
    frame->most = HOPELESS;
    if (!frame->tails && !(frame->room & run->masks->demanded) &&
        (!run->home || next & run->home)) {
        frame->most = run->home != 0;
        if (depth + frame->most >= run->wanted)
            offer(run, depth);
    }
    if (!frame->untried)
        return false;
    int most = narrow(run, lanes, frame, depth);
    if (leaves_a_tail(run, lanes, frame))
        return false;
    if (depth < FORK_DEPTH)
        frame->untried &= fork_at(run, depth);
    else if (depth + most >= run->wanted && run->hunt->memos)
        most = recall(run, lanes, frame, most);
    if (depth + most >= run->wanted)
        return true;
    frame->most = MAX(frame->most, most);
    return false;
}

ALWAYS_INLINE void step_on(Run *run, unsigned lanes, int depth) {
    const Masks *masks = run->masks;
    Frame *frame = &run->frames[depth], *next = frame + 1;
    next->head = lowest_bit(frame->untried);
    next->room = frame->room & ~bit_at(next->head);
    frame->untried &= frame->untried - 1;
    const uint64_t *spoilt = &masks->spoilt[masks->links[frame->head][next->head] * lanes];
    for (unsigned i = 0; i < lanes; i++)
        next->steps[i] = frame->steps[i] & ~spoilt[i];
    next->tails =
        frame->tails & ~run->cuts[masks->links[frame->head][next->head]] & ~bit_at(next->head);
}

/* A loop is run in one direction only: it comes home from a later cell than it set out for. */
static void bar_earlier_ways_home(Run *run) {
    const Masks *masks = run->masks;
    const Links *links = &run->course->links;
    Frame *second = &run->frames[1];
    unsigned home = run->frames[0].head;
    for (uint32_t link = links->first[masks->cells[home]];
         links->to[link] != masks->cells[second->head]; link++) {
        unsigned place = masks->places[links->to[link]], lower = MIN(place, home);
        for (unsigned i = 0; i < masks->lane_count; i++)
            if (lower + masks->shifts[i] == MAX(place, home))
                second->steps[i] &= ~bit_at(lower);
    }
}

ALWAYS_INLINE void search(Run *run, unsigned lanes) {
    if (!enter(run, lanes, 0))
        return;
    for (int depth = 0; hunt_goes_on(run->hunt);) {
        Frame *frame = &run->frames[depth];
        if (frame->untried) {
            run->hunt->trail.work += 4 * lanes;
            step_on(run, lanes, depth);
            if (depth == 0 && run->course->is_loop)
                bar_earlier_ways_home(run);
            if (enter(run, lanes, depth + 1))
                depth++;
            else
                frame->most = MAX(frame->most, frame[1].most + 1);
            continue;
        }
        if (frame->memo) {
            memcpy(frame->memo, frame->steps, lanes * sizeof *frame->steps);
            frame->memo[lanes] = memo_label(run, frame) << 8 | (uint64_t)(frame->most - HOPELESS);
        }
        if (depth-- == 0)
            return;
        frame[-1].most = MAX(frame[-1].most, frame->most + 1);
    }
}

#ifdef HAS_X86_PATHS
WITH_AVX2 static void search_few_lanes_by_vectors(Run *run) {
    search(run, FEW_LANES);
}
#endif

static void find_tails(Run *run, Cell start) {
    const Course *course = run->course;
    Frame *first = &run->frames[0];
    if (course->strand.closed || course->tour->visit_count)
        return;
    for (uint32_t link = course->links.first[start]; link < course->links.first[start + 1];
         link++) {
        uint64_t tail = first->room & bit_at(run->masks->places[course->links.to[link]]);
        first->tails |= tail;
        if (course->crossed)
            for (size_t i = course->first_crossed[link]; i < course->first_crossed[link + 1]; i++)
                run->cuts[course->crossed[i]] |= tail;
    }
}

void masks_search(Hunt *hunt, Cell start) {
    const Course *course = hunt->quarry->course;
    const Masks *masks = hunt->quarry->masks;
    Run run = {.hunt = hunt, .course = course, .masks = masks};
    Frame *first = &run.frames[0];
    first->head = masks->places[start];
    first->room = masks->allowed & ~bit_at(first->head);
    memcpy(first->steps, masks->lanes, sizeof masks->lanes);
    run.home = course->strand.closed ? bit_at(first->head) : 0;
    for (Cell cell = 0; course->is_loop && cell < course->links.cell_count; cell++)
        if (course->orbits[cell] < start)
            first->room &= ~bit_at(masks->places[cell]);
    if (masks->demanded & ~first->room & ~bit_at(first->head))
        return;
    find_tails(&run, start);
    note_what_is_wanted(&run);
#ifdef HAS_X86_PATHS
    if (masks->lane_count == FEW_LANES && may_use_avx2(course->budget)) {
        search_few_lanes_by_vectors(&run);
        return;
    }
#endif
    search(&run, masks->lane_count);
}
