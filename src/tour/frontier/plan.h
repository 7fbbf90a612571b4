/* The steps of a sweep over a graph whose vertices are taken in the order of their numbers.
 *
 * A step settles every remaining edge of one vertex. The frontier is then the later vertices that
 * have edges both settled and not; a vertex with none left needs no step. A pattern says how many
 * chosen edges each of those has, in two bits a vertex, with the next to be taken in the highest
 * bits. So a move adds a constant to a pattern, and keeps patterns in order. */
#ifndef LF_TOUR_FRONTIER_PLAN_H
#define LF_TOUR_FRONTIER_PLAN_H

#include "base/bits.h"
#include "tour/frontier/graph.h"

enum { MOST_SLOTS = 32, TOP_SHIFT = 62 };
/* The bits of a pattern that are set for the loose ends of paths. */
#define LOOSE_ENDS UINT64_C(0x5555555555555555)

/* A frame is a pattern with slots for the step's own vertex, first, and for all its neighbours.
 * Without its first slot and the finished ones, it is a pattern of the next layer. */
typedef struct Step {
    uint32_t slot_count;
    const uint32_t *vertices; /* by slot */
    /* Sets of slots. The fresh ones were not on the frontier before. The finished ones are the
     * neighbours that leave it. */
    uint32_t neighbours, fresh, finished;
    /* The low bits of the slots that would be stranded with no edge, and with fewer than two. */
    uint64_t need_one, need_two;
    bool sees_all; /* no vertex lies beyond the frame */
} Step;

typedef struct Plan {
    uint32_t count, most_slots;
    Step *steps;
} Plan;

/* False if a frame would have more than MOST_SLOTS, or if memory ran out. */
bool plan_steps(Arena *arena, const Graph *graph, Plan *plan);

/* One edge at this slot. */
ALWAYS_INLINE uint64_t slot_unit(unsigned slot) {
    return bit_at(TOP_SHIFT - 2 * slot);
}

ALWAYS_INLINE uint64_t step_frame(const Step *step, uint64_t pattern) {
    for (uint32_t fresh = step->fresh; fresh; fresh &= fresh - 1) {
        uint64_t later = pattern & UINT64_MAX >> 2 * lowest_bit(fresh);
        pattern = (pattern ^ later) | later >> 2;
    }
    return pattern;
}

ALWAYS_INLINE uint64_t step_pattern(const Step *step, uint64_t frame) {
    for (uint64_t units = step->need_two; units; units &= units - 1) {
        uint64_t later = bits_below(lowest_bit(units));
        frame = (frame & ~(4 * later + 3)) | (frame & later) << 2;
    }
    return frame << 2;
}

/* The least word whose frame is at least `frame`, which is at most 3 << TOP_SHIFT. */
uint64_t step_least_pattern(const Step *step, uint64_t frame);

#endif
