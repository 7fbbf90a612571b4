#include "model/replay.h"

#include <string.h>

bool game_begin(Game *game, Arena *arena, const Puzzle *puzzle) {
    const Space *space =
        space_of_rules(arena, puzzle, puzzle->rest == REST_MOST ? 0 : puzzle->rest);
    if (!space)
        return false;
    uint32_t cells = puzzle->cell_count;
    *game = (Game){
        .puzzle = puzzle,
        .space = space,
        .state = arena_copy(arena, space->start, space->width, sizeof(Value)),
        .names = ARENA_NEW(arena, const char *, cells),
        .rests = ARENA_NEW(arena, bool, cells),
        .last_ways = ARENA_NEW(arena, Move, space->max_moves),
        .spare_moves = ARENA_NEW(arena, Move, space->max_moves),
        .spare_states = {ARENA_NEW(arena, Value, space->width),
                         ARENA_NEW(arena, Value, space->width)},
        .spare_names = ARENA_NEW(arena, const char *, cells),
    };
    if (arena->failed)
        return false;
    for (Cell cell = 0; cell < cells; cell++) {
        Value value = puzzle->start[cell];
        game->names[cell] = value == EMPTY ? puzzle->values[EMPTY].name : puzzle->start_names[cell];
        game->rests[cell] = value_is_piece(puzzle, value);
        game->resting += game->rests[cell];
    }
    return true;
}

uint32_t game_list_moves(const Game *game, Cell from, Move *moves) {
    return game->space->list_moves(game->space, game->state, from, moves);
}

static uint32_t count_woken(const Game *game, Move move) {
    const Action *action = &game->puzzle->actions[move.id];
    uint32_t count = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        count += action_disturbs(action, i) && game->rests[action->cells[i]];
    return count;
}

bool game_same_result(const Game *game, Move a, Move b) {
    if (a.id == b.id)
        return true;
    /* Under `rest most` the state does not say who rests, and yet it matters. */
    if (game->puzzle->rest == REST_MOST && count_woken(game, a) != count_woken(game, b))
        return false;
    const Space *space = game->space;
    space->apply(space, game->state, a, game->spare_states[0]);
    space->apply(space, game->state, b, game->spare_states[1]);
    return memcmp(game->spare_states[0], game->spare_states[1], space->width * sizeof(Value)) == 0;
}

static const char *name_after(const Game *game, const Action *action, uint32_t index) {
    const Slot *slot = &action->rewrite->slots[index];
    return slot->source == NO_SOURCE ? game->puzzle->values[slot->result].name
                                     : game->names[action->cells[slot->source]];
}

const char *game_piece(const Game *game, Move move) {
    const Action *action = &game->puzzle->actions[move.id];
    if (action->rewrite->is_named_by_cell)
        return game->puzzle->values[EMPTY].name;
    if (game->state[move.from] != EMPTY)
        return game->names[move.from];
    for (uint32_t i = 0; i < action->rewrite->length - action->rewrite->extra_count; i++) {
        const Slot *slot = &action->rewrite->slots[i];
        if (slot->source == NO_SOURCE && slot->result != EMPTY)
            return name_after(game, action, i);
    }
    return game->names[move.from];
}

static bool goes_on_from_last(const Game *game, Move move) {
    for (uint32_t i = 0; i < game->last_way_count; i++)
        if (move_cost(game->puzzle->metric, &game->last_ways[i], move) == 0)
            return true;
    return false;
}

/* Keeps the ways that go on with the last unit if there are any, and otherwise begins another. */
static bool count_move(Game *game, const Move *ways, uint32_t way_count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < way_count; i++)
        if (goes_on_from_last(game, ways[i]))
            game->spare_moves[kept++] = ways[i];
    bool counts = kept == 0;
    game->last_way_count = counts ? way_count : kept;
    memcpy(game->last_ways, counts ? ways : game->spare_moves, game->last_way_count * sizeof(Move));
    game->length += counts;
    return counts;
}

bool game_play(Game *game, const Move *ways, uint32_t way_count) {
    const Action *action = &game->puzzle->actions[ways[0].id];
    game->resting -= count_woken(game, ways[0]);
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        game->spare_names[i] = name_after(game, action, i);
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        game->names[action->cells[i]] = game->spare_names[i];
        if (action_disturbs(action, i))
            game->rests[action->cells[i]] = false;
    }
    Value *next = game->spare_states[0];
    game->space->apply(game->space, game->state, ways[0], next);
    game->spare_states[0] = game->state;
    game->state = next;
    return count_move(game, ways, way_count);
}

bool game_is_won(const Game *game) {
    return game->space->is_goal(game->space, game->state);
}
