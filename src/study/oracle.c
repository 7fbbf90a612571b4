#include "study/oracle.h"

#include <string.h>

enum { MOST_CHOICES = 5000, ATLASES_KEPT = 4 };

static const uint64_t *winner_key(Oracle *oracle, size_t index, const Value *position,
                                  uint32_t depth) {
    oracle->key[0] = (uint64_t)index << 32 | depth;
    memcpy(oracle->key + 1, position, oracle->web->space->puzzle->cell_count * sizeof *position);
    return oracle->key;
}

/* One solution answers for every position on it. */
static void remember(Oracle *oracle, size_t index, const Task *task, const Answer *answer,
                     uint32_t depth) {
    for (uint32_t i = 0; i < answer->move_count; i++) {
        const Move *move = &answer->moves[i];
        task->space->apply(task->space, oracle->position, *move, oracle->next);
        memcpy(oracle->position, oracle->next, task->space->width * sizeof(Value));
        if (i + 1 == answer->move_count || move_cost(task->puzzle->metric, move, move[1]) > 0)
            keyset_add(&oracle->winners, winner_key(oracle, index, oracle->position, ++depth));
    }
}

static Answer inquire_quietly(Shelf *shelf, const Task *task) {
    lf_options *options = &task->budget->options;
    lf_options given = *options;
    options->explain = NULL;
    options->engine = LF_ENGINE_AUTO;
    shelf_trim(shelf, ATLASES_KEPT);
    Answer answer = inquire(shelf, task);
    *options = given;
    return answer;
}

/* Whether the case can be won in time from web->state. Any `ways` are added to. */
static bool wins(Oracle *oracle, size_t index, uint32_t depth, BigCount *ways) {
    Web *web = oracle->web;
    if (!ways &&
        keyset_find(&oracle->winners, winner_key(oracle, index, web->state, depth)) != NO_KEY)
        return true;
    Arena arena = {.budget = web->arena.budget};
    Puzzle puzzle = oracle->cases[index].puzzle;
    puzzle.start = web->state;
    memcpy(oracle->position, web->state, puzzle.cell_count * sizeof(Value));
    Task task = {.budget = arena.budget,
                 .results = &arena,
                 .puzzle = &puzzle,
                 .space = space_of_rules(&arena, &puzzle, 0),
                 .question = ways ? QUESTION_COUNT : QUESTION_SOLVE,
                 .max_length = oracle->length - depth,
                 .max_positions = ANY_EFFORT};
    Answer answer = task.space ? inquire_quietly(oracle->shelf, &task) : (Answer){0};
    bool in_time = answer.status == LF_SOLVED && answer.length <= task.max_length;
    if (in_time && ways)
        big_add(&web->arena, ways, answer.solutions.limbs, answer.solutions.length);
    else if (in_time)
        remember(oracle, index, &task, &answer, depth);
    /* Only a proof may strike a position off. */
    if (!in_time && answer.status != LF_IMPOSSIBLE && answer.lower_bound <= task.max_length)
        budget_stop(arena.budget, LF_LIMIT_MEMORY);
    arena_free(&arena);
    return in_time;
}

static bool disturbs_cell(const Action *action, const Cell *cells, uint32_t count) {
    for (uint32_t slot = 0; slot < action->rewrite->length; slot++)
        for (uint32_t i = 0; i < count; i++)
            if (action->cells[slot] == cells[i] && action_disturbs(action, slot))
                return true;
    return false;
}

/* Keeps the choice if it allows a shortest solution. `actions` is working space. */
static bool try_choice(Oracle *oracle, const Cell *resting, Action *actions) {
    Arena *arena = &oracle->web->arena;
    const Puzzle *puzzle = oracle->web->space->puzzle;
    if (!arena_reserve(arena, &oracle->cases, &oracle->case_capacity, oracle->case_count + 1,
                       sizeof *oracle->cases))
        return false;
    OracleCase *choice = &oracle->cases[oracle->case_count];
    choice->puzzle = *puzzle;
    choice->puzzle.rest = choice->puzzle.action_count = 0;
    choice->puzzle.actions = actions;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (!disturbs_cell(&puzzle->actions[id], resting, oracle->resting))
            actions[choice->puzzle.action_count++] = puzzle->actions[id];
    web_take_state(oracle->web, 0);
    if (oracle->resting == 0 || wins(oracle, oracle->case_count, 0, NULL)) {
        choice->puzzle.actions =
            arena_copy(arena, actions, choice->puzzle.action_count, sizeof *actions);
        choice->resting = arena_copy(arena, resting, oracle->resting, sizeof *resting);
        oracle->case_count++;
    }
    return !budget_spent(arena->budget);
}

static bool choices_are_few(uint32_t among, uint32_t wanted) {
    uint64_t choices = 1;
    for (uint32_t i = 0; i < MIN(wanted, among - wanted) && choices <= MOST_CHOICES; i++)
        choices = choices * (among - i) / (i + 1);
    return choices <= MOST_CHOICES;
}

static bool find_cases(Oracle *oracle) {
    Arena *arena = &oracle->web->arena;
    const Puzzle *puzzle = oracle->web->space->puzzle;
    uint32_t wanted = oracle->resting;
    Cell *pieces = ARENA_NEW(arena, Cell, puzzle->cell_count);
    Cell *resting = ARENA_NEW(arena, Cell, wanted);
    uint32_t *chosen = ARENA_NEW(arena, uint32_t, wanted);
    Action *actions = ARENA_NEW(arena, Action, puzzle->action_count);
    uint32_t among = 0;
    for (Cell cell = 0; pieces && cell < puzzle->cell_count; cell++)
        if (value_is_piece(puzzle, puzzle->start[cell]))
            pieces[among++] = cell;
    if (arena->failed || !choices_are_few(among, wanted))
        return false;
    for (uint32_t kept = 0;; chosen[kept - 1]++) {
        for (uint32_t i = 0; i < wanted; i++) {
            if (i >= kept)
                chosen[i] = i == 0 ? 0 : chosen[i - 1] + 1;
            resting[i] = pieces[chosen[i]];
        }
        if (!try_choice(oracle, resting, actions))
            return false;
        for (kept = wanted; kept > 0 && chosen[kept - 1] == among - wanted + kept - 1;)
            kept--;
        if (kept == 0)
            return true;
    }
}

bool oracle_open(Oracle *oracle, Web *web, Shelf *shelf, uint32_t length, uint32_t resting) {
    Arena *arena = &web->arena;
    const Puzzle *puzzle = web->space->puzzle;
    size_t words = state_words(web->space) + 1;
    *oracle = (Oracle){.web = web,
                       .shelf = shelf,
                       .length = length,
                       .resting = resting,
                       .winners = {.budget = arena->budget, .words = words},
                       .key = ARENA_NEW(arena, uint64_t, words),
                       .position = ARENA_NEW(arena, Value, puzzle->cell_count),
                       .next = ARENA_NEW(arena, Value, puzzle->cell_count)};
    const Space *plain = space_of_rules(arena, puzzle, 0);
    return !arena->failed && plain->width == puzzle->cell_count && find_cases(oracle);
}

static bool allows_case(Oracle *oracle, uint32_t node, const OracleCase *choice) {
    Web *web = oracle->web;
    for (uint32_t bundle = node; bundle != NO_KEY;) {
        bundle = web_take_state(web, bundle);
        uint32_t i = 0;
        while (i < oracle->resting && space_piece_rests(web->space, web->state, choice->resting[i]))
            i++;
        if (i == oracle->resting)
            return true;
    }
    return false;
}

bool oracle_judge(Oracle *oracle, uint32_t node, bool counts) {
    Web *web = oracle->web;
    WebNode *judged = &web->nodes[node];
    bool won = judged->is_goal && big_add_small(&web->arena, &judged->ways, 1);
    for (size_t i = 0; !won && judged->depth < oracle->length && i < oracle->case_count; i++)
        won = allows_case(oracle, node, &oracle->cases[i]) &&
              wins(oracle, i, judged->depth, counts ? &judged->ways : NULL);
    judged->prospect = won ? PROSPECT_WINS : PROSPECT_LOSES;
    return !budget_spent(web->arena.budget);
}

void oracle_close(Oracle *oracle) {
    if (oracle->web)
        keyset_free(&oracle->winners);
}
