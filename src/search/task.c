#include "search/task.h"

#include <inttypes.h>
#include <string.h>

void answer_exhausted(const Task *task, Answer *answer, uint64_t positions) {
    answer->status = LF_IMPOSSIBLE;
    answer->reason = positions <= 1
                         ? "No move from the start can lead to a goal."
                         : arena_format(task->results,
                                        "A complete search, of %" PRIu64
                                        " positions, found no way from the start to a goal.",
                                        positions);
}

void answer_shortest(Answer *answer, uint32_t length) {
    answer->status = LF_SOLVED;
    answer->length = answer->lower_bound = length;
    answer->optimal = true;
}

bool answer_add_depth(const Task *task, Answer *answer, size_t *capacity, uint64_t positions) {
    if (!arena_reserve(task->results, &answer->depths, capacity, (size_t)answer->depth_count + 1,
                       sizeof positions))
        return false;
    ((uint64_t *)answer->depths)[answer->depth_count++] = positions;
    answer->positions += positions;
    return true;
}

static bool position_precedes(const Value *a, const Value *b, size_t cells) {
    size_t cell = 0;
    while (cell < cells && a[cell] == b[cell])
        cell++;
    return cell < cells && a[cell] < b[cell];
}

bool answer_offer_farthest(const Task *task, Answer *answer, const Value *position) {
    size_t cells = task->puzzle->cell_count;
    if (!answer->farthest)
        answer->farthest = ARENA_NEW(task->results, Value, (MAX_FARTHEST + 1) * cells);
    Value *kept = (Value *)answer->farthest;
    if (!kept)
        return false;
    size_t at = answer->farthest_count;
    for (; at > 0 && position_precedes(position, kept + (at - 1) * cells, cells); at--)
        memcpy(kept + at * cells, kept + (at - 1) * cells, cells * sizeof *kept);
    memcpy(kept + at * cells, position, cells * sizeof *kept);
    answer->farthest_count += answer->farthest_count < MAX_FARTHEST;
    return true;
}
