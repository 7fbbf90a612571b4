#include "search/quick/route.h"

#include <string.h>

bool route_append(Route *route, Arena *arena, const Move *moves, uint32_t count) {
    if (count == 0)
        return true;
    if (!arena_reserve(arena, &route->moves, &route->capacity, (size_t)route->count + count,
                       sizeof *moves))
        return false;
    memcpy(route->moves + route->count, moves, count * sizeof *moves);
    route->count += count;
    return true;
}

uint32_t route_length(const Route *route, const Puzzle *puzzle) {
    uint32_t length = 0;
    for (uint32_t i = 0; i < route->count; i++)
        length += move_cost(puzzle->metric, i > 0 ? &route->moves[i - 1] : NULL, route->moves[i]);
    return length;
}

void route_turn_round(Route *route, const Puzzle *puzzle) {
    for (uint32_t low = 0, high = route->count; low < high; low++) {
        uint32_t id = route->moves[low].id;
        route->moves[low] = move_of_action(puzzle, route->moves[--high].id);
        route->moves[high] = move_of_action(puzzle, id);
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
