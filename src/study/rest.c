/* The general method is a search that remembers which pieces have not moved yet. Where the tuned
 * engines apply, it is far better to choose the resting pieces first, and take away every move that
 * would disturb them: each choice is then an ordinary puzzle, and a tighter one. */
#include "study/rest.h"

#include "base/keyset.h"
#include "search/sequences.h"
#include "study/inquiry.h"

enum { MAX_CASES = 2000, GLANCE = 20000 };

typedef struct {
    Puzzle puzzle;
    uint32_t *original_id; /* of each action */
    Inquiry inquiry;
} Case;

typedef struct {
    Shelf *shelf;
    const Task *task;
    Arena arena;
    Survey survey;
    uint32_t still;     /* pieces that no move can disturb */
    uint32_t most;      /* no solution rests more pieces than this */
    uint64_t *may_rest; /* for each goal position, the sites that it leaves as they began */
    uint32_t may_rest_count;
} Rest;

/* The sites whose pieces are the same in `position` as at the start. */
static uint64_t sites_at_home(const Rest *rest, const Value *position) {
    const Slides *slides = rest->survey.slides;
    const Value *start = rest->task->puzzle->start;
    uint64_t sites = 0;
    for (uint32_t site = 0; site < slides->graph.site_count; site++) {
        Cell cell = slides->cell_of[site];
        sites |= (uint64_t)(start[cell] != EMPTY && position[cell] == start[cell]) << site;
    }
    return sites;
}

static void find_who_may_rest(Rest *rest) {
    const Puzzle *puzzle = rest->task->puzzle;
    const GoalList *goals = &rest->survey.goals;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        bool is_piece = value_is_piece(puzzle, puzzle->start[cell]);
        rest->most += is_piece;
        rest->still += is_piece && facts_cell_is_still(rest->survey.facts, cell);
    }
    if (!rest->survey.slides || !rest->survey.slides->steps_are_units)
        return;
    rest->may_rest_count = goals->complete ? goals->count : 1;
    rest->may_rest = ARENA_NEW(&rest->arena, uint64_t, rest->may_rest_count);
    rest->most = rest->still;
    for (uint32_t i = 0; rest->may_rest && i < rest->may_rest_count; i++) {
        rest->may_rest[i] =
            sites_at_home(rest, goals->complete ? goal_position(goals, puzzle, i) : puzzle->start);
        rest->most = MAX(rest->most, rest->still + count_bits(rest->may_rest[i]));
    }
}

/* False if there are too many. */
static bool add_choices(KeySet *choices, uint64_t chosen, uint64_t among, uint32_t wanted) {
    if (wanted == 0)
        return keyset_add(choices, &chosen) != NO_KEY && choices->count <= MAX_CASES;
    for (; count_bits(among) >= wanted; among &= among - 1)
        if (!add_choices(choices, chosen | (among & -among), among & (among - 1), wanted - 1))
            return false;
    return true;
}

static bool disturbs_any(const Action *action, const Slides *slides, uint64_t sites) {
    for (; sites; sites &= sites - 1)
        for (uint32_t slot = 0; slot < action->rewrite->length; slot++)
            if (action->cells[slot] == slides->cell_of[lowest_bit(sites)] &&
                action_disturbs(action, slot))
                return true;
    return false;
}

static bool open_case(Rest *rest, Case *frozen, uint64_t sites) {
    Task task = *rest->task;
    const Puzzle *puzzle = task.puzzle;
    Action *actions = ARENA_NEW(&rest->arena, Action, puzzle->action_count);
    frozen->original_id = ARENA_NEW(&rest->arena, uint32_t, puzzle->action_count);
    if (rest->arena.failed)
        return false;
    frozen->puzzle = *puzzle;
    frozen->puzzle.actions = actions;
    frozen->puzzle.action_count = frozen->puzzle.rest = 0;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        if (!disturbs_any(&puzzle->actions[id], rest->survey.slides, sites)) {
            frozen->original_id[frozen->puzzle.action_count] = id;
            actions[frozen->puzzle.action_count++] = puzzle->actions[id];
        }
    }
    task.puzzle = &frozen->puzzle;
    task.space = space_of_rules(&rest->arena, task.puzzle, 0);
    task.question = QUESTION_SOLVE;
    if (!task.space)
        return false;
    inquiry_open(&frozen->inquiry, rest->shelf, &task);
    frozen->inquiry.shares_effort = true;
    return true;
}

/* Gives every case its turn until each is solved or known to be no better than the best. Returns
 * the best so far. For a count, cases that tie with it must be found too. */
static Case *race(const Rest *rest, Case *cases, uint32_t count) {
    Case *best = NULL;
    for (bool open = true; open;) {
        open = false;
        for (uint32_t i = 0; i < count; i++) {
            Inquiry *inquiry = &cases[i].inquiry;
            uint32_t record = best ? best->inquiry.answer.length : ANY_LENGTH;
            inquiry->task.max_length =
                best && rest->task->question == QUESTION_SOLVE && record > 0 ? record - 1 : record;
            if (!inquiry_is_open(inquiry))
                continue;
            inquiry_run_round(inquiry);
            open |= inquiry_is_open(inquiry);
            if (inquiry->answer.status == LF_SOLVED && inquiry->answer.length < record)
                best = &cases[i];
        }
    }
    return best;
}

static Answer search_remembering(Rest *rest, uint32_t resting, uint32_t max_length,
                                 uint64_t max_positions) {
    Task task = *rest->task;
    task.space = space_of_rules(&rest->arena, task.puzzle, resting);
    task.max_length = max_length;
    task.max_positions = max_positions;
    if (!task.space)
        return (Answer){0};
    if (max_positions == ANY_EFFORT)
        return inquire(rest->shelf, &task);
    LayeredPlan plan = survey_plan(&rest->survey, &task, false);
    return layered_search(&task, &plan);
}

static Answer judge(Rest *rest, uint32_t resting, const Case *cases, uint32_t count,
                    const Case *best) {
    Answer answer = best ? best->inquiry.answer : (Answer){.lower_bound = ANY_LENGTH};
    uint32_t winners = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Answer *own = &cases[i].inquiry.answer;
        if (own->status == LF_ERROR)
            return *own;
        if (own->status != LF_IMPOSSIBLE)
            answer.lower_bound = MIN(answer.lower_bound, own->lower_bound);
        winners += own->status == LF_SOLVED && own->length == answer.length;
    }
    for (uint32_t i = 0; i < answer.move_count; i++)
        ((Move *)answer.moves)[i].id = best->original_id[answer.moves[i].id];
    if (budget_limit(rest->task->budget) != LF_LIMIT_NONE) {
        answer.status = LF_UNKNOWN;
        answer.optimal = false;
        answer.lower_bound = answer.lower_bound == ANY_LENGTH ? 0 : answer.lower_bound;
        return answer;
    }
    if (!best)
        return (Answer){.status = LF_IMPOSSIBLE};
    if (rest->task->question == QUESTION_SOLVE)
        return answer;
    /* One solution may belong to several cases, so their counts cannot be added. */
    if (winners > 1)
        return search_remembering(rest, resting, answer.length, ANY_EFFORT);
    Task task = best->inquiry.task;
    task.question = QUESTION_COUNT;
    task.max_length = answer.length;
    return inquire(rest->shelf, &task);
}

static Answer search_by_cases(Rest *rest, uint32_t resting, const KeySet *choices) {
    budget_explain(rest->task->budget, "Trying each of %u choices of %u resting pieces.",
                   (unsigned)choices->count, (unsigned)resting);
    Case *cases = ARENA_NEW(&rest->arena, Case, choices->count);
    uint32_t opened = 0;
    while (cases && opened < choices->count &&
           open_case(rest, &cases[opened], *keyset_key(choices, opened)))
        opened++;
    Answer answer = {0};
    if (cases && opened == choices->count)
        answer = judge(rest, resting, cases, opened, race(rest, cases, opened));
    for (uint32_t i = 0; i < opened; i++)
        inquiry_close(&cases[i].inquiry);
    return answer;
}

/* For puzzles in which the positions passed through do not show which pieces were disturbed. */
static Answer count_by_positions(Rest *rest, uint32_t resting) {
    Task task = *rest->task;
    task.space = space_of_rules(&rest->arena, task.puzzle, resting);
    task.question = QUESTION_SOLVE;
    Answer shortest = task.space ? inquire(rest->shelf, &task) : (Answer){0};
    if (shortest.status != LF_SOLVED)
        return shortest;
    task.max_length = shortest.length;
    return count_sequences(&task, &(Pruner){0});
}

static Answer search_resting(Rest *rest, uint32_t resting) {
    lf_engine engine = rest->task->budget->options.engine;
    if (resting <= rest->still)
        return inquire(rest->shelf, rest->task);
    if (!rest->may_rest && rest->task->question == QUESTION_COUNT)
        return count_by_positions(rest, resting);
    if (!rest->may_rest || engine == LF_ENGINE_PLAIN || engine == LF_ENGINE_LAYERED)
        return search_remembering(rest, resting, ANY_LENGTH, ANY_EFFORT);
    Answer answer = {0};
    if (engine == LF_ENGINE_AUTO)
        answer = search_remembering(rest, resting, ANY_LENGTH, GLANCE);
    if (answer.status != LF_UNKNOWN || budget_spent(rest->task->budget))
        return answer;
    KeySet choices = {.budget = rest->task->budget, .words = 1};
    bool few = true;
    for (uint32_t i = 0; i < rest->may_rest_count && few; i++)
        few = add_choices(&choices, 0, rest->may_rest[i], resting - rest->still);
    answer = few ? search_by_cases(rest, resting, &choices)
                 : search_remembering(rest, resting, ANY_LENGTH, ANY_EFFORT);
    keyset_free(&choices);
    return answer;
}

static Answer search_most_resting(Rest *rest) {
    for (uint32_t resting = rest->most;; resting--) {
        Answer answer = search_resting(rest, resting);
        answer.resting = resting;
        /* Fewer may have to rest, and then the solution may be shorter than this bound. */
        if (answer.status == LF_UNKNOWN && !answer.has_moves && resting > rest->still)
            return (Answer){0};
        if (answer.status != LF_IMPOSSIBLE || resting <= rest->still)
            return answer;
    }
}

static void explain_failure(Rest *rest, Answer *answer) {
    const Task *task = rest->task;
    unsigned wanted = task->puzzle->rest;
    answer->reason = task->budget->options.engine == LF_ENGINE_PLAIN
                         ? NULL
                         : survey_weigh_goals(&rest->survey, task->results);
    answer->marks = rest->survey.marks;
    if (!answer->reason)
        answer->reason = arena_format(
            task->results, "A complete search found no solution in which %u %s never move%s.",
            wanted, wanted == 1 ? "piece" : "pieces", wanted == 1 ? "s" : "");
}

Answer inquire_with_rest(Shelf *shelf, const Task *task) {
    Rest rest = {.shelf = shelf, .task = task, .arena = {.budget = task->budget}};
    uint32_t wanted = task->puzzle->rest;
    Answer answer = {0};
    /* The referee takes nothing on trust from analysis. */
    if (survey_begin(&rest.survey, &rest.arena, task->puzzle) &&
        task->budget->options.engine != LF_ENGINE_PLAIN)
        answer.reason = survey_goals(&rest.survey, true, task->results);
    if (budget_limit(task->budget) == LF_LIMIT_NONE && answer.reason) {
        answer.status = LF_IMPOSSIBLE;
        answer.marks = rest.survey.marks;
    } else if (budget_limit(task->budget) == LF_LIMIT_NONE) {
        find_who_may_rest(&rest);
        answer = wanted == REST_MOST ? search_most_resting(&rest) : search_resting(&rest, wanted);
        if (answer.status == LF_IMPOSSIBLE && wanted != REST_MOST && wanted > rest.still)
            explain_failure(&rest, &answer);
    }
    arena_free(&rest.arena);
    return answer;
}
