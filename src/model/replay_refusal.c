/* Putting into words why the rules refuse a move. */
#include "model/replay.h"

#include "model/taboo.h"

#include <string.h>

static const char *cell_name(const Game *game, Cell cell) {
    return game->puzzle->cells[cell].name;
}

static bool slot_accepts(const Action *action, uint32_t slot, Value value) {
    return bitset_has(action->rewrite->slots[slot].accepts, value);
}

static bool can_start_with(const Action *action, Value value) {
    return slot_accepts(action, slot_on(action, action->from), value);
}

static bool joins(const Action *action, const char *rule, Cell from, Cell to) {
    return action->from == from && action->to == to &&
           (!rule || strcmp(action->rewrite->name, rule) == 0);
}

static bool any_joins(const Puzzle *puzzle, const char *rule, Cell from, Cell to) {
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (joins(&puzzle->actions[id], rule, from, to))
            return true;
    return false;
}

static bool any_starts_with(const Puzzle *puzzle, Value value) {
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (can_start_with(&puzzle->actions[id], value))
            return true;
    return false;
}

static bool is_fixed(const Puzzle *puzzle, Value value) {
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        for (uint32_t i = 0; i < action->rewrite->length; i++)
            if (action_disturbs(action, i) && slot_accepts(action, i, value))
                return false;
    }
    return value != EMPTY;
}

static uint32_t count_misfits(const Game *game, const Action *action) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        count += !slot_accepts(action, i, game->state[action->cells[i]]);
    return count;
}

/* Of the actions that could take this piece between these cells, the one that most nearly fits. */
static const Action *nearest_action(const Game *game, const char *rule, Cell from, Cell to) {
    const Action *nearest = NULL;
    for (uint32_t id = 0; id < game->puzzle->action_count; id++) {
        const Action *action = &game->puzzle->actions[id];
        if (joins(action, rule, from, to) && can_start_with(action, game->state[from]) &&
            (!nearest || count_misfits(game, action) < count_misfits(game, nearest)))
            nearest = action;
    }
    return nearest;
}

static const char *too_few_would_rest(Arena *arena, const Game *game) {
    if (game->puzzle->rest == 1)
        return "it would leave no piece unmoved, and one must rest";
    return arena_format(arena, "it would leave fewer than %u pieces unmoved", game->puzzle->rest);
}

/* The action does not fit the position. */
static const char *describe_misfit(Arena *arena, const Game *game, const Action *action) {
    const Puzzle *puzzle = game->puzzle;
    uint32_t slot = slot_on(action, action->to);
    for (uint32_t i = 0; slot_accepts(action, slot, game->state[action->cells[slot]]); i++)
        slot = i;
    Cell cell = action->cells[slot];
    const char *rule = action->rewrite->name;
    const char *where = cell_name(game, cell);
    const char *held = game->names[cell];
    if (cell >= puzzle_shown_cells(puzzle))
        return arena_format(arena, "it is the turn of %s", held + 1);
    if (slot >= action->rewrite->length - action->rewrite->extra_count)
        return arena_format(arena, "the conditions on rule %s are not met while cell %s %s%s", rule,
                            where, game->state[cell] == EMPTY ? "is empty" : "holds ",
                            game->state[cell] == EMPTY ? "" : held);
    Value wanted = EMPTY;
    bool wants_one = set_is_single(puzzle, action->rewrite->slots[slot].accepts, &wanted);
    if (wants_one && wanted == EMPTY)
        return arena_format(arena, "cell %s is occupied by %s", where, held);
    if (game->state[cell] == EMPTY)
        return arena_format(arena, "rule %s needs %s on cell %s, which is empty", rule,
                            wants_one ? puzzle->values[wanted].name : "a piece", where);
    if (action_disturbs(action, slot) && is_fixed(puzzle, game->state[cell]))
        return arena_format(arena, "it would disturb %s on cell %s, which is fixed", held, where);
    if (wants_one)
        return arena_format(arena, "rule %s needs %s on cell %s, which holds %s", rule,
                            puzzle->values[wanted].name, where, held);
    return arena_format(arena, "rule %s does not allow %s on cell %s", rule, held, where);
}

static Cell first_cell_of_block(const Game *game, Cell member) {
    Value head = game->puzzle->values[game->state[member]].head;
    for (Cell cell = 0; cell < game->puzzle->cell_count; cell++)
        if (game->state[cell] == head && strcmp(game->names[cell], game->names[member]) == 0)
            return cell;
    return member;
}

const char *why_forbidden(Arena *arena, const Game *game, const Action *bare) {
    const Puzzle *puzzle = game->puzzle;
    if (!action_applies(bare, game->state))
        return NULL;
    Value *after = arena_copy(arena, game->state, puzzle->cell_count, sizeof *after);
    if (!after)
        return NULL;
    action_apply(bare, game->state, after);
    if (puzzle->side_count > 0 && ++after[puzzle->cell_count - 1] == puzzle->value_count)
        after[puzzle->cell_count - 1] = (Value)(puzzle->value_count - puzzle->side_count);
    const Taboo *taboo = taboo_broken(puzzle, after);
    return taboo ? arena_format(arena, "it would lead to a position that line %u forbids",
                                taboo->line)
                 : NULL;
}

static const char *why_all_forbidden(Arena *arena, const Game *game, const char *rule, Cell from,
                                     Cell to) {
    const Taboos *taboos = game->puzzle->taboos;
    const char *cause = NULL;
    for (uint32_t id = 0; taboos && !cause && id < taboos->bare_count; id++)
        if (joins(&taboos->bare[id], rule, from, to))
            cause = why_forbidden(arena, game, &taboos->bare[id]);
    return cause;
}

const char *why_no_move(Arena *arena, const Game *game, const char *rule, Cell from, Cell to) {
    const Puzzle *puzzle = game->puzzle;
    const Action *nearest = nearest_action(game, rule, from, to);
    if (nearest && action_applies(nearest, game->state))
        return too_few_would_rest(arena, game);
    const char *forbidden = why_all_forbidden(arena, game, rule, from, to);
    if (forbidden)
        return forbidden;
    if (nearest)
        return describe_misfit(arena, game, nearest);
    Value value = game->state[from];
    const char *piece = game->names[from];
    const char *here = cell_name(game, from);
    const char *there = cell_name(game, to);
    bool joined = any_joins(puzzle, rule, from, to);
    if (value == EMPTY && (joined || !any_starts_with(puzzle, EMPTY)))
        return arena_format(arena, "cell %s is empty", here);
    if (is_fixed(puzzle, value))
        return arena_format(arena, "%s on cell %s is fixed", piece, here);
    if (value != EMPTY && !value_is_piece(puzzle, value))
        return arena_format(arena, "a move of block %s is written from its first cell, %s", piece,
                            cell_name(game, first_cell_of_block(game, from)));
    const char *named = rule ? " named " : "";
    if (joined || any_joins(puzzle, rule, to, from) || puzzle->blocks)
        return arena_format(arena, "no rule%s%s takes %s from cell %s to cell %s", named,
                            rule ? rule : "", value == EMPTY ? "a piece" : piece, here, there);
    return arena_format(arena, "no rule%s%s joins cells %s and %s", named, rule ? rule : "", here,
                        there);
}

const char *why_piece_is_stuck(Arena *arena, const Game *game, const char *piece) {
    const Puzzle *puzzle = game->puzzle;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        if (action_applies(action, game->state) && strcmp(game->names[action->from], piece) == 0)
            return too_few_would_rest(arena, game);
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        if (strcmp(game->names[cell], piece) == 0)
            return arena_format(
                arena, is_fixed(puzzle, game->state[cell]) ? "%s is fixed" : "%s has no legal move",
                piece);
    return arena_format(arena, "%s is not on the board", piece);
}
