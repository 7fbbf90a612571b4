/* Advice on moving puzzles: from a table where all the positions fit one, else from the engines. */
#include "study/advice.h"

#include "model/plane.h"
#include "search/chart.h"
#include "search/plain.h"

#include <string.h>

/* A table of this size takes a fraction of a second, which a player will wait once. */
enum { MOST_CHARTED = 500000, MOST_CHARTED_VALUES = 32000000 };

struct Adviser {
    Budget *budget;
    char *identity; /* of the puzzle that the rest is about; NULL for none */
    uint32_t rest;
    Chart chart; /* zeroed if the puzzle is too large for one */
};

typedef struct {
    const Bench *bench;
    Arena scratch;
    const Game *game;
    const Space *space; /* as the game's, but with a number in place of `rest most` */
    Value *state;
    Chart *table; /* or NULL */
    /* Without a table, the states that the engines have been asked about. */
    Chart asked;
    Prospect *answers;
    size_t answer_capacity;
    const char *error;
} Counsel;

Adviser *adviser_new(Budget *budget) {
    Adviser *adviser = budget_alloc(budget, 1, sizeof *adviser);
    if (adviser)
        adviser->budget = budget;
    return adviser;
}

static void forget(Adviser *adviser) {
    chart_close(&adviser->chart);
    budget_free(adviser->budget, adviser->identity);
    adviser->identity = NULL;
}

void adviser_free(Adviser *adviser) {
    if (!adviser)
        return;
    forget(adviser);
    budget_free(adviser->budget, adviser);
}

static const Plane *plane_with_men(Arena *arena, const Puzzle *window, const Value *position) {
    Plane *plane = arena_copy(arena, window->plane, 1, sizeof *plane);
    Point *men = ARENA_NEW(arena, Point, window->cell_count);
    if (!plane || !men)
        return NULL;
    plane->men = men;
    plane->man_count = 0;
    for (Cell cell = 0; cell < window->cell_count; cell++)
        if (position[cell] == MAN)
            men[plane->man_count++] = window_point(window, cell);
    return plane;
}

Answer ask_from_position(Study *study, const Puzzle *puzzle, const Value *position,
                         Question question, Arena *arena) {
    Puzzle *moved = arena_copy(arena, puzzle, 1, sizeof *puzzle);
    const char **names = ARENA_NEW(arena, const char *, puzzle->cell_count);
    const Plane *plane = puzzle->plane ? plane_with_men(arena, puzzle, position) : NULL;
    if (arena->failed)
        return (Answer){0};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        names[cell] = puzzle->values[position[cell]].name;
    moved->start = position;
    moved->start_names = names;
    moved->plane = plane;
    return study_ask(study, moved, question, arena);
}

Prospect prospect_of_answer(const Answer *answer, Arena *results) {
    return (Prospect){
        .status = answer->status,
        .length = answer->length,
        .reason = answer->status == LF_ERROR ? arena_format(results, "%s", answer->reason) : NULL};
}

/* Under `rest most`, to win is to leave as many at rest as the best solution does. */
static Prospect settle_rest(const Bench *bench, const Puzzle *puzzle, uint32_t *rest) {
    *rest = puzzle->rest;
    if (puzzle->rest != REST_MOST)
        return (Prospect){.status = LF_SOLVED};
    Answer best = study_ask(bench->study, puzzle, QUESTION_SOLVE, bench->results);
    *rest = best.status == LF_SOLVED ? best.resting : 0;
    return best.status == LF_IMPOSSIBLE ? (Prospect){.status = LF_SOLVED}
                                        : prospect_of_answer(&best, bench->results);
}

static void draw_table(Adviser *adviser, const Space *space) {
    Chart *chart = &adviser->chart;
    if (chart_open(chart, adviser->budget, space, space->puzzle->metric) &&
        chart_add(chart, space->start) != NO_KEY &&
        chart_measure(chart, space, false, MIN(MOST_CHARTED, MOST_CHARTED_VALUES / space->width)))
        return;
    chart_close(chart);
    budget_forgive(adviser->budget, LF_LIMIT_MEMORY);
}

/* LF_SOLVED when the counsel has its space, and a table if there is one to be had. */
static Prospect prepare(Counsel *counsel, Adviser *adviser, const char *identity) {
    const Puzzle *puzzle = counsel->game->puzzle;
    bool is_known = adviser->identity && strcmp(adviser->identity, identity) == 0;
    if (!is_known) {
        forget(adviser);
        Prospect settled = settle_rest(counsel->bench, puzzle, &adviser->rest);
        if (settled.status != LF_SOLVED)
            return settled;
    }
    counsel->space = puzzle->rest == REST_MOST
                         ? space_of_rules(&counsel->scratch, puzzle, adviser->rest)
                         : counsel->game->space;
    if (!counsel->space)
        return (Prospect){0};
    if (!is_known && !puzzle->plane)
        draw_table(adviser, counsel->space);
    if (!is_known && budget_limit(adviser->budget) == LF_LIMIT_NONE) {
        adviser->identity = budget_alloc(adviser->budget, strlen(identity) + 1, 1);
        if (adviser->identity)
            memcpy(adviser->identity, identity, strlen(identity) + 1);
    }
    counsel->table = adviser->chart.distances ? &adviser->chart : NULL;
    budget_explain(adviser->budget, "%s.",
                   !counsel->table ? "A search for each move, as no table would hold the positions"
                   : is_known      ? "The table of distances is still at hand"
                                   : "A table of distances, as all the positions fit one");
    return (Prospect){.status = LF_SOLVED};
}

static Value *state_after(Counsel *counsel, const Value *state, Move move) {
    Value *next = ARENA_NEW(&counsel->scratch, Value, counsel->space->width);
    if (next)
        counsel->space->apply(counsel->space, state, move, next);
    return next;
}

static bool follow_game(Counsel *counsel, const Replay *replay) {
    const Space *space = counsel->space;
    bool same = space == replay->game.space;
    counsel->state = arena_copy(&counsel->scratch, same ? replay->game.state : space->start,
                                space->width, sizeof(Value));
    for (uint32_t i = 0; !same && counsel->state && i < replay->move_count; i++)
        counsel->state = state_after(counsel, counsel->state, replay->moves[i]);
    return counsel->state != NULL;
}

static Prospect charted(uint32_t length, uint64_t rank) {
    return length == CHART_LOST ? (Prospect){.status = LF_IMPOSSIBLE}
                                : (Prospect){LF_SOLVED, length, rank, NULL};
}

/* The better of two ways on, which is unknown if either is. */
static Prospect better_of(Prospect a, Prospect b) {
    if (a.status == LF_UNKNOWN || b.status == LF_UNKNOWN)
        return (Prospect){0};
    if (a.status == LF_IMPOSSIBLE || b.status == LF_IMPOSSIBLE)
        return a.status == LF_IMPOSSIBLE ? b : a;
    return b.length < a.length || (b.length == a.length && b.rank < a.rank) ? b : a;
}

/* NULL when memory is out. */
static Prospect *answer_slot(Counsel *counsel, const Value *state) {
    uint32_t known = counsel->asked.states.count;
    if (!arena_reserve(&counsel->scratch, &counsel->answers, &counsel->answer_capacity,
                       (size_t)known + 1, sizeof(Prospect)))
        return NULL;
    counsel->answers[known] = (Prospect){0};
    uint32_t number = chart_add(&counsel->asked, state);
    return number == NO_KEY ? NULL : &counsel->answers[number];
}

static Answer run_engines(Counsel *counsel, const Value *state, Arena *arena) {
    Space space = *counsel->space;
    Puzzle puzzle = *space.puzzle;
    puzzle.rest = 0;
    if (space.is_plain_rules)
        return ask_from_position(counsel->bench->study, &puzzle, state, QUESTION_SOLVE, arena);
    /* The tuned engines begin from a position, and know nothing of what a state remembers. */
    space.start = state;
    return plain_search(&(Task){counsel->bench->budget, arena, space.puzzle, &space, QUESTION_SOLVE,
                                ANY_LENGTH, ANY_EFFORT});
}

/* With no play or run under way. */
static Prospect search_from(Counsel *counsel, const Value *state) {
    const Space *space = counsel->space;
    Prospect *slot = answer_slot(counsel, state);
    if (space->is_goal(space, state))
        return (Prospect){.status = LF_SOLVED};
    if (!slot || slot->status != LF_UNKNOWN || counsel->error ||
        budget_spent(counsel->bench->budget))
        return slot ? *slot : (Prospect){0};
    Arena arena = {.budget = counsel->bench->results->budget};
    Answer answer = run_engines(counsel, state, &arena);
    Prospect found = prospect_of_answer(&answer, counsel->bench->results);
    counsel->error = found.reason;
    *slot = found = found.status == LF_ERROR ? (Prospect){0} : found;
    /* The solution's first move needs no search of its own. */
    if (found.status == LF_SOLVED && space->puzzle->metric == LF_METRIC_MOVES && !answer.window &&
        answer.move_count == answer.length && answer.length > 0) {
        const Value *next = state_after(counsel, state, answer.moves[0]);
        slot = next ? answer_slot(counsel, next) : NULL;
        if (slot)
            *slot = (Prospect){.status = LF_SOLVED, .length = found.length - 1};
    }
    arena_free(&arena);
    return found;
}

typedef struct {
    const Value *state;
    Move last;
    uint32_t steps;
} Stop;

static bool has_stop(const Space *space, const Stop *stops, size_t count, Stop stop) {
    for (size_t i = 0; i < count; i++)
        if (stops[i].last.id == stop.last.id &&
            memcmp(stops[i].state, stop.state, space->width * sizeof(Value)) == 0)
            return true;
    return false;
}

/* What is left after a move: the least from anywhere that its play or run can stop. */
static Prospect search_after(Counsel *counsel, Move move) {
    const Space *space = counsel->space;
    Arena *scratch = &counsel->scratch;
    Stop first = {state_after(counsel, counsel->state, move), move, 0};
    Stop *stops = arena_copy(scratch, &first, 1, sizeof first);
    Move *moves = ARENA_NEW(scratch, Move, space->max_moves);
    Prospect best = {.status = LF_IMPOSSIBLE};
    size_t capacity = 1;
    for (size_t at = 0, count = 1; at < count && best.status != LF_UNKNOWN; at++) {
        if (scratch->failed)
            return (Prospect){0};
        Stop stop = stops[at];
        Prospect found = search_from(counsel, stop.state);
        found.rank = (uint64_t)found.length << 32 | stop.steps;
        best = better_of(best, found);
        uint32_t legal =
            found.status == LF_SOLVED ? space->list_moves(space, stop.state, NO_CELL, moves) : 0;
        for (uint32_t i = 0; i < legal; i++) {
            if (move_cost(space->puzzle->metric, &stop.last, moves[i]) != 0)
                continue;
            Stop next = {state_after(counsel, stop.state, moves[i]), moves[i], stop.steps + 1};
            if (!next.state || !arena_reserve(scratch, &stops, &capacity, count + 1, sizeof next))
                return (Prospect){0};
            if (!has_stop(space, stops, count, next))
                stops[count++] = next;
        }
    }
    return best;
}

static Prospect prospect_after(Counsel *counsel, Move move) {
    const Space *space = counsel->space;
    Move *moves = counsel->game->spare_moves;
    uint32_t count = space->list_moves(space, counsel->state, NO_CELL, moves);
    uint32_t index = 0;
    while (index < count && moves[index].id != move.id)
        index++;
    uint32_t number = counsel->table ? chart_find(counsel->table, counsel->state) : NO_KEY;
    /* The game allows a move that leaves too few at rest only under `rest most`. */
    if (index == count || (counsel->table && number == NO_KEY))
        return (Prospect){.status = LF_IMPOSSIBLE};
    if (!counsel->table)
        return search_after(counsel, move);
    uint32_t link = counsel->table->first_link[number] + index;
    return charted(counsel->table->left[link], counsel->table->ranks[link]);
}

static Prospect fresh_prospect(Counsel *counsel) {
    if (!counsel->table)
        return search_from(counsel, counsel->state);
    uint32_t number = chart_find(counsel->table, counsel->state);
    return charted(number == NO_KEY ? CHART_LOST : counsel->table->distances[number], 0);
}

static bool goes_on(const Game *game, Move move) {
    for (uint32_t i = 0; i < game->last_way_count; i++)
        if (move_cost(game->puzzle->metric, &game->last_ways[i], move) == 0)
            return true;
    return false;
}

/* Two rules that do the same thing between the same cells are one choice. */
static Candidate *candidate_for(Advice *advice, Arena *results, const Game *game, Move move) {
    const Puzzle *puzzle = game->puzzle;
    const char *text = write_move(results, game, move);
    for (uint32_t i = 0; text && i < advice->count; i++)
        if (strcmp(advice->candidates[i].move.text, text) == 0)
            return &advice->candidates[i];
    if (!text)
        return NULL;
    advice->candidates[advice->count] =
        (Candidate){{move_rule(puzzle, move), game_piece(game, move), puzzle->cells[move.from].name,
                     puzzle->cells[move.to].name, text, true},
                    {.status = LF_IMPOSSIBLE}};
    return &advice->candidates[advice->count++];
}

static Advice weigh_moves(Counsel *counsel, bool is_ready) {
    const Game *game = counsel->game;
    Arena *results = counsel->bench->results;
    Move *moves = ARENA_NEW(results, Move, game->space->max_moves);
    uint32_t count = moves ? game_list_moves(game, NO_CELL, moves) : 0;
    Prospect fresh = is_ready ? fresh_prospect(counsel) : (Prospect){0};
    Advice advice = {.here = fresh, .candidates = ARENA_NEW(results, Candidate, count)};
    for (uint32_t i = 0; advice.candidates && i < count; i++) {
        Candidate *candidate = candidate_for(&advice, results, game, moves[i]);
        if (!candidate)
            return (Advice){0};
        Prospect after = fresh.status == LF_SOLVED ? prospect_after(counsel, moves[i]) : fresh;
        if (goes_on(game, moves[i])) {
            candidate->move.counts = false;
            advice.here = better_of(advice.here, after);
        } else {
            after.length++;
        }
        candidate->prospect = better_of(candidate->prospect, after);
    }
    return advice;
}

Advice advise_on_moves(const Bench *bench, Adviser *adviser, const char *identity,
                       const Replay *replay) {
    const Puzzle *puzzle = replay->game.puzzle;
    if (puzzle->plane && puzzle->plane->is_chosen)
        return advice_refused("a hint needs an army whose men are given, not left to be chosen");
    if (puzzle->plane ? puzzle->plane->target_count == 0 : puzzle->goal_count == 0)
        return advice_refused("the puzzle has no `goal`, so no move is better than another");
    Counsel counsel = {.bench = bench, .scratch = {.budget = bench->budget}, .game = &replay->game};
    Prospect prepared = prepare(&counsel, adviser, identity);
    counsel.error = prepared.reason;
    bool is_ready = prepared.status == LF_SOLVED && follow_game(&counsel, replay) &&
                    chart_open(&counsel.asked, bench->budget, counsel.space, LF_METRIC_MOVES);
    Advice advice = weigh_moves(&counsel, is_ready);
    if (advice.here.status == LF_IMPOSSIBLE && puzzle->rest == REST_MOST && adviser->rest > 0)
        advice.here.reason = arena_format(
            bench->results, "No goal can be reached with %u at rest, as in the best solution.",
            adviser->rest);
    chart_close(&counsel.asked);
    arena_free(&counsel.scratch);
    return counsel.error ? advice_refused(counsel.error) : advice;
}
