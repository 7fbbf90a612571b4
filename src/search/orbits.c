#include "search/orbits.h"

#include <string.h>

/* Replaces `least` by the position's image under the inverse of g, if that comes earlier. An
 * inverse can be read off a cell at a time, and the group has them all. */
static void lower_to_image(const Symmetries *symmetries, uint32_t g, const Puzzle *puzzle,
                           const Value *position, Value *least) {
    bool precedes = false;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value value = EMPTY;
        while (symmetries->value_maps[g][value] != position[symmetries->cell_maps[g][cell]])
            value++;
        if (!precedes && value > least[cell])
            return;
        precedes |= value < least[cell];
        least[cell] = value;
    }
}

bool answer_offer_orbit(const Task *task, Answer *answer, const Symmetries *symmetries,
                        const Value *position, Value *spare) {
    size_t cells = task->puzzle->cell_count;
    memcpy(spare, position, cells * sizeof *spare);
    for (uint32_t g = 1; symmetries && g < symmetries->count; g++)
        lower_to_image(symmetries, g, task->puzzle, position, spare);
    for (uint32_t i = 0; i < answer->farthest_count; i++)
        if (memcmp(answer->farthest + i * cells, spare, cells * sizeof *spare) == 0)
            return true;
    return answer_offer_farthest(task, answer, spare);
}
