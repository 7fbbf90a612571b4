#include "search/quick/trail.h"

#include <string.h>

bool trail_append(Trail *trail, Arena *arena, const Move *moves, uint32_t count) {
    if (count == 0)
        return true;
    if (!arena_reserve(arena, &trail->moves, &trail->capacity, (size_t)trail->count + count,
                       sizeof *moves))
        return false;
    memcpy(trail->moves + trail->count, moves, count * sizeof *moves);
    trail->count += count;
    return true;
}

uint32_t trail_length(const Trail *trail, const Puzzle *puzzle) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < trail->count; i++)
        length += move_cost(puzzle->metric, i > 0 ? &trail->moves[i - 1] : NULL, trail->moves[i]);
    return length;
}

void trail_turn_round(Trail *trail, const Puzzle *puzzle) {
    for (uint32_t low = 0, high = trail->count; low < high; low++) {
        uint32_t id = trail->moves[low].id;
        trail->moves[low] = move_of_action(puzzle, trail->moves[--high].id);
        trail->moves[high] = move_of_action(puzzle, id);
    }
}

void play_moves(const Puzzle *puzzle, const Move *moves, uint32_t count, Value *position,
                Value *spare) {
    for (uint32_t i = 0; i < count; i++) {
        const Action *action = &puzzle->actions[moves[i].id];
        action_apply(action, position, spare);
        for (uint32_t slot = 0; slot < action->rewrite->length; slot++)
            position[action->cells[slot]] = spare[action->cells[slot]];
    }
}
