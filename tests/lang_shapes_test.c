/* Seeded random puzzles that use the further words of rules, against a direct reading of each. */
#include "model/space.h"
#include "support/parsing.h"

#include <string.h>

enum { SIDE = 3, CELLS = SIDE * SIDE, PUZZLES = 120, POSITIONS = 40, MOST_MOVES = 256 };
enum { SKATE, SHOVE, TWIST, PRESS, RULE_KINDS };

static const char *const RULES[] = {"any .* . -> . .* any until blocked", "A any* . -> . A any*",
                                    "?1 ?2 / ?3 ?4 -> ?3 ?1 / ?4 ?2", "A ? -> A x"};

/* A position is a letter for each cell, and then for the side to move. */
typedef struct {
    char at[CELLS + 2];
} State;

typedef struct {
    unsigned kinds[2]; /* with turns, each side has one */
    bool has_turns, has_forbid;
    unsigned guard; /* the first rule needs no B on this cell */
    unsigned wall;  /* stands to the right of this cell */
    State moves[MOST_MOVES];
    unsigned move_count;
} Referee;

static unsigned draw(uint64_t *seed, unsigned bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*seed >> 33) % bound;
}

static bool is_forbidden(const Referee *referee, const char *at) {
    return referee->has_forbid && at[4] != '.' &&
           (at[0] == 'B') + (at[1] == 'B') + (at[2] == 'B') > (at[6] == 'A') + (at[7] == 'A');
}

static void offer(Referee *referee, State next) {
    if (referee->has_turns)
        next.at[CELLS] = next.at[CELLS] == 'p' ? 'q' : 'p';
    if (!is_forbidden(referee, next.at))
        referee->moves[referee->move_count++] = next;
}

/* The next cell in one of the four ways, or CELLS. */
static unsigned beyond(const Referee *referee, unsigned cell, unsigned way) {
    if (way == 0)
        return cell % SIDE == SIDE - 1 || cell == referee->wall ? CELLS : cell + 1;
    if (way == 1)
        return cell % SIDE == 0 || cell - 1 == referee->wall ? CELLS : cell - 1;
    if (way == 2)
        return cell + SIDE < CELLS ? cell + SIDE : CELLS;
    return cell >= SIDE ? cell - SIDE : CELLS;
}

static void try_run(Referee *referee, unsigned kind, State state, unsigned cell, unsigned way) {
    char carried = state.at[cell];
    unsigned at = cell;
    if (carried == '.' || (kind == SHOVE && carried != 'A'))
        return;
    state.at[cell] = '.';
    for (unsigned next = beyond(referee, at, way); next < CELLS; next = beyond(referee, at, way)) {
        char held = state.at[next];
        if (kind == SKATE && held != '.')
            break;
        at = next;
        if (kind == SKATE)
            continue;
        state.at[at] = carried;
        carried = held;
        if (held == '.') {
            offer(referee, state);
            return;
        }
    }
    state.at[at] = carried;
    if (kind == SKATE && at != cell)
        offer(referee, state);
}

static void try_rule(Referee *referee, unsigned kind, State state, unsigned cell) {
    State next = state;
    bool has_right = cell % SIDE < SIDE - 1;
    for (unsigned way = 0; kind <= SHOVE && way < 4; way++)
        try_run(referee, kind, state, cell, way);
    if (kind == TWIST && has_right && cell + SIDE < CELLS) {
        next.at[cell] = state.at[cell + SIDE];
        next.at[cell + 1] = state.at[cell];
        next.at[cell + SIDE] = state.at[cell + SIDE + 1];
        next.at[cell + SIDE + 1] = state.at[cell + 1];
        offer(referee, next);
    }
    for (unsigned other = 0; kind == PRESS && state.at[cell] == 'A' && other < CELLS; other++) {
        if (other / SIDE != cell / SIDE || (other != cell + 1 && other + 1 != cell) ||
            state.at[other] == 'A')
            continue;
        next = state;
        next.at[other] = state.at[other] == 'B' ? '.' : 'B';
        offer(referee, next);
    }
}

static void list_moves(Referee *referee, State state) {
    referee->move_count = 0;
    for (unsigned rule = 0; rule < 2; rule++) {
        if ((referee->has_turns && state.at[CELLS] != "pq"[rule]) ||
            (rule == 0 && state.at[referee->guard] == 'B'))
            continue;
        for (unsigned cell = 0; cell < CELLS; cell++)
            try_rule(referee, referee->kinds[rule], state, cell);
    }
}

static const char *name_of(Arena *arena, unsigned cell) {
    return arena_format(arena, "%c%u", 'a' + cell % SIDE, SIDE - cell / SIDE);
}

static const char *write_puzzle(Arena *arena, const Referee *referee) {
    const char *text = arena_format(
        arena, "start A . B / B . . / A . .\ncycle x = B .\nregion top = a3:c3\nwall %s-%s\n%s%s",
        name_of(arena, referee->wall), name_of(arena, referee->wall + 1),
        referee->has_turns ? "turns p q\n" : "",
        referee->has_forbid ? "forbid any on b2 and count B on top > count A on a1 b1\n" : "");
    for (unsigned rule = 0; rule < 2; rule++)
        text = arena_format(arena, "%srule r%s%s%s: %s%s%s\n", text,
                            referee->kinds[rule] == PRESS ? " mirrored" : "",
                            referee->has_turns && rule == 0 ? " by p" : "",
                            referee->has_turns && rule == 1 ? " by q" : "",
                            RULES[referee->kinds[rule]], rule == 0 ? " unless B on " : "",
                            rule == 0 ? name_of(arena, referee->guard) : "");
    return text;
}

static State state_of(const Puzzle *puzzle, const Value *position) {
    State state = {{0}};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        state.at[cell] = puzzle->values[position[cell]].name[cell == CELLS];
    return state;
}

/* Checks the moves from a position, and then makes one of them. */
static void check_and_move(Referee *referee, const Puzzle *puzzle, Value *position,
                           uint64_t *seed) {
    bool seen[MOST_MOVES] = {false};
    Value chosen[CELLS + 1];
    size_t size = puzzle->cell_count * sizeof *position;
    unsigned count = 0;
    memcpy(chosen, position, size);
    list_moves(referee, state_of(puzzle, position));
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        Value next[CELLS + 1];
        if (!action_applies(&puzzle->actions[id], position))
            continue;
        memcpy(next, position, size);
        action_apply(&puzzle->actions[id], position, next);
        State reached = state_of(puzzle, next);
        bool is_listed = false;
        for (unsigned i = 0; i < referee->move_count; i++)
            if (strcmp(referee->moves[i].at, reached.at) == 0)
                is_listed = seen[i] = true;
        assert_true(is_listed);
        if (draw(seed, ++count) == 0)
            memcpy(chosen, next, size);
    }
    for (unsigned i = 0; i < referee->move_count; i++)
        assert_true(seen[i]);
    memcpy(position, chosen, size);
}

static void moves_match_a_direct_reading(void **state) {
    for (uint64_t number = 0; number < PUZZLES; number++) {
        uint64_t seed = number;
        Referee referee = {.kinds = {number % RULE_KINDS, number / RULE_KINDS % RULE_KINDS}};
        referee.has_turns = draw(&seed, 2);
        referee.has_forbid = draw(&seed, 2);
        referee.guard = draw(&seed, CELLS);
        referee.wall = draw(&seed, SIDE) * SIDE;
        referee.wall += draw(&seed, SIDE - 1);
        const Puzzle *puzzle = accept_text(*state, write_puzzle(*state, &referee));
        Value position[CELLS + 1];
        memcpy(position, puzzle->start, puzzle->cell_count * sizeof *position);
        for (unsigned i = 0; i < POSITIONS; i++)
            check_and_move(&referee, puzzle, position, &seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(moves_match_a_direct_reading)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
