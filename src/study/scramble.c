/* Random starts at a given distance: drawn from all there are where those can be held, and
 * otherwise found by walking back from a goal, with the solver to say how far the walk has come. */
#include "analysis/reverse.h"
#include "study/starts.h"

#include <string.h>

enum {
    MOST_FLOODED = 2000000,
    MOST_CONNECTED = 1000000,
    MOST_DISTANCE = 1 << 24,
    SOLVES_PER_WALK = 100,
    FRUITLESS_WALKS = 200
};

typedef struct {
    Starts starts;
    lf_scrambling wanted;
    uint64_t seed;
    Design design;
    Value *found;
    size_t capacity;
} Scrambler;

static bool wants_more(const Scrambler *scrambler) {
    return scrambler->design.answer.farthest_count < scrambler->wanted.count &&
           scrambler->design.answer.status != LF_ERROR &&
           !scrambler->starts.bench->results->failed &&
           !budget_spent(scrambler->starts.bench->budget);
}

static Answer ask(Scrambler *scrambler, const Value *position, Question question, Arena *arena) {
    const Bench *bench = scrambler->starts.bench;
    Answer answer =
        ask_from_position(bench->study, scrambler->starts.puzzle, position, question, arena);
    if (answer.status == LF_ERROR)
        scrambler->design.answer = (Answer){
            .status = LF_ERROR, .reason = prospect_of_answer(&answer, bench->results).reason};
    if (answer.status == LF_UNKNOWN)
        budget_stop(bench->budget, answer.limit);
    return answer;
}

static bool has_one_solution(Scrambler *scrambler, const Value *position) {
    Arena arena = {.budget = scrambler->starts.bench->results->budget};
    Answer counted = ask(scrambler, position, QUESTION_COUNT, &arena);
    const char *digits = counted.status == LF_SOLVED ? big_decimal(&arena, &counted.solutions) : "";
    bool is_one = digits && strcmp(digits, "1") == 0;
    scrambler->starts.bench->results->failed |= arena.failed;
    arena_free(&arena);
    return is_one;
}

/* Takes a start that is at the right distance, if it is otherwise fit. */
static bool offer(Scrambler *scrambler, const Value *position) {
    Answer *answer = &scrambler->design.answer;
    size_t bytes = scrambler->starts.puzzle->cell_count * sizeof *position;
    if ((scrambler->wanted.unique && !has_one_solution(scrambler, position)) ||
        !arena_reserve(scrambler->starts.bench->results, &scrambler->found, &scrambler->capacity,
                       (size_t)answer->farthest_count + 1, bytes))
        return false;
    memcpy((char *)scrambler->found + answer->farthest_count++ * bytes, position, bytes);
    answer->farthest = scrambler->found;
    return true;
}

static void conclude(Scrambler *scrambler, lf_status status, const char *reason) {
    Answer *answer = &scrambler->design.answer;
    if (answer->status == LF_ERROR)
        return;
    if (answer->farthest_count == scrambler->wanted.count) {
        answer->status = LF_SOLVED;
    } else if (budget_limit(scrambler->starts.bench->budget) == LF_LIMIT_NONE) {
        answer->status = status;
        answer->reason = reason;
    }
}

/* Offers the charted states `first` .. `end` - 1 in a random order: those at the right distance, if
 * the chart has been measured. */
static void draw_from_chart(Scrambler *scrambler, uint32_t first, uint32_t end, bool is_complete) {
    Starts *starts = &scrambler->starts;
    uint32_t *pool = ARENA_NEW(&starts->arena, uint32_t, end - first);
    uint32_t count = 0;
    if (!pool)
        return;
    for (uint32_t number = first; number < end; number++)
        if (!starts->chart.distances ||
            starts_distance(starts, number) == scrambler->wanted.distance)
            pool[count++] = number;
    while (count > 0 && wants_more(scrambler)) {
        uint32_t drawn = random_below(&scrambler->seed, count);
        chart_state(&starts->chart, pool[drawn], starts->state);
        pool[drawn] = pool[--count];
        offer(scrambler, starts->state);
    }
    scrambler->design.complete = is_complete;
    bool has_some = scrambler->design.answer.farthest_count > 0;
    if (!is_complete)
        conclude(scrambler, LF_UNKNOWN, STARTS_ONLY_CONNECTED);
    else if (has_some)
        conclude(scrambler, LF_SOLVED, "There are no more.");
    else
        conclude(scrambler, LF_IMPOSSIBLE,
                 scrambler->wanted.unique
                     ? "No start at that distance has a single shortest solution."
                     : "No start is at that distance.");
}

/* Layer by layer from the one goal. False if the layers grow too large. */
static bool draw_from_layer(Scrambler *scrambler) {
    Starts *starts = &scrambler->starts;
    Chart *chart = &starts->chart;
    const Space *space = space_of_rules(&starts->arena, starts->backwards, 0);
    if (!space || !chart_open(chart, starts->arena.budget, space, LF_METRIC_MOVES) ||
        chart_add(chart, space->start) == NO_KEY)
        return false;
    uint32_t first = 0;
    for (uint64_t depth = 0; depth < scrambler->wanted.distance && first < chart->states.count;
         depth++) {
        uint32_t end = chart->states.count;
        if (!chart_spread(chart, space, first, end, MOST_FLOODED))
            return false;
        first = end;
    }
    budget_explain(starts->arena.budget, "Drawing from all %u starts at that distance.",
                   chart->states.count - first);
    draw_from_chart(scrambler, first, chart->states.count, true);
    return true;
}

/* ---- Walks ---- */

typedef struct {
    const Space *space; /* of the rules reversed */
    const Value *goal;
    Value *state, *previous, *next;
    Move *moves;
} Walker;

/* One move back, which undoes the last only where there is no other. */
static bool step_back(Scrambler *scrambler, Walker *walker) {
    const Space *space = walker->space;
    size_t bytes = space->width * sizeof(Value);
    uint32_t count = space->list_moves(space, walker->state, NO_CELL, walker->moves);
    if (count == 0)
        return false;
    do {
        uint32_t drawn = random_below(&scrambler->seed, count);
        space->apply(space, walker->state, walker->moves[drawn], walker->next);
        walker->moves[drawn] = walker->moves[--count];
    } while (count > 0 && memcmp(walker->next, walker->previous, bytes) == 0);
    memcpy(walker->previous, walker->state, bytes);
    memcpy(walker->state, walker->next, bytes);
    return true;
}

/* A move adds at most one to the distance, so a walk that makes up the shortfall never overshoots.
 */
static bool walk_to_distance(Scrambler *scrambler, Walker *walker) {
    memcpy(walker->state, walker->goal, walker->space->width * sizeof(Value));
    uint64_t distance = 0;
    for (int round = 0; round < SOLVES_PER_WALK && distance < scrambler->wanted.distance; round++) {
        for (; distance < scrambler->wanted.distance; distance++)
            if (!step_back(scrambler, walker))
                return false;
        Arena arena = {.budget = scrambler->starts.bench->results->budget};
        Answer solved = ask(scrambler, walker->state, QUESTION_SOLVE, &arena);
        arena_free(&arena);
        if (solved.status != LF_SOLVED || !solved.optimal)
            return false;
        distance = solved.length;
    }
    return distance == scrambler->wanted.distance;
}

/* The one goal position, or else the one that the puzzle's own solution ends in; or NULL. */
static const Value *find_goal(Scrambler *scrambler) {
    Starts *starts = &scrambler->starts;
    if (starts->backwards)
        return starts->backwards->start;
    Answer solved = ask(scrambler, starts->puzzle->start, QUESTION_SOLVE, &starts->arena);
    Game game;
    if (solved.status != LF_SOLVED || !game_begin(&game, &starts->arena, starts->puzzle))
        return NULL;
    for (uint32_t i = 0; i < solved.move_count; i++)
        game_play(&game, &solved.moves[i], 1);
    return game.state;
}

static void draw_by_walking(Scrambler *scrambler) {
    Starts *starts = &scrambler->starts;
    Arena *arena = &starts->arena;
    const Puzzle *reversed =
        starts->space->is_plain_rules && scrambler->wanted.distance < MOST_DISTANCE
            ? reverse_rules(arena, starts->puzzle)
            : NULL;
    budget_explain(arena->budget, "Random walks from a goal, as the starts are too many to hold.");
    Walker walker = {.space = reversed ? space_of_rules(arena, reversed, 0) : NULL,
                     .goal = reversed ? find_goal(scrambler) : NULL,
                     .state = starts->state,
                     .previous = ARENA_NEW(arena, Value, starts->space->width),
                     .next = ARENA_NEW(arena, Value, starts->space->width),
                     .moves = ARENA_NEW(arena, Move, starts->space->max_moves)};
    bool can_walk = walker.space && walker.goal && !arena->failed &&
                    chart_open(&starts->chart, arena->budget, walker.space, LF_METRIC_MOVES);
    for (int failures = 0; can_walk && failures < FRUITLESS_WALKS && wants_more(scrambler);) {
        uint32_t seen = starts->chart.states.count;
        bool is_taken = walk_to_distance(scrambler, &walker) &&
                        placements_have_pieces(starts->placements, walker.state) &&
                        chart_add(&starts->chart, walker.state) == seen &&
                        offer(scrambler, walker.state);
        failures = is_taken ? 0 : failures + 1;
    }
    conclude(scrambler, LF_UNKNOWN,
             "The starts are too many to try them all, and random walks found no more.");
}

static bool may_go_on(Starts *starts) {
    chart_close(&starts->chart);
    if (!starts->arena.failed)
        budget_forgive(starts->arena.budget, LF_LIMIT_MEMORY);
    return !budget_spent(starts->arena.budget);
}

static void draw_starts(Scrambler *scrambler) {
    Starts *starts = &scrambler->starts;
    if (starts->backwards && starts->puzzle->metric == LF_METRIC_MOVES) {
        if (draw_from_layer(scrambler))
            return;
    } else if (starts_chart_all(starts) || starts_chart_connected(starts, MOST_CONNECTED)) {
        draw_from_chart(scrambler, 0, starts->count, starts->is_complete);
        return;
    }
    if (may_go_on(starts))
        draw_by_walking(scrambler);
}

Design design_scramble(const Bench *bench, const Puzzle *puzzle, const lf_scrambling *wanted) {
    const char *obstacle = starts_obstacle_to_comparing(puzzle);
    if (!obstacle && wanted->distance >= CHART_LOST)
        obstacle = "the distance is too large";
    if (obstacle)
        return (Design){.answer = {.status = LF_ERROR, .reason = obstacle}};
    Scrambler scrambler = {.wanted = *wanted, .seed = hash_step(1, bench->budget->options.seed)};
    scrambler.wanted.count = MAX(wanted->count, (size_t)1);
    if (starts_open(&scrambler.starts, bench, puzzle))
        draw_starts(&scrambler);
    starts_close(&scrambler.starts);
    scrambler.design.answer.length = (uint32_t)wanted->distance;
    return scrambler.design;
}
