#include "analysis/scales.h"

#include "analysis/linear_program.h"
#include "analysis/pagoda.h"

#include <string.h>

enum {
    SAMPLES = 256,
    LEAST_CONDEMNED = SAMPLES / 32,
    MOST_CHANGES = 2000, /* beyond which the programs take longer than they are likely to save */
    MOST_PROGRAMS = 24,
    FAILURES_AT_FIRST = 4, /* and each useful function earns two more */
    MOST_GOAL_CELLS = 1 << 20
};

typedef struct {
    const Findings *findings;
    Value *samples; /* those that nothing has condemned yet */
    uint32_t sample_count;
    int64_t *weights;
    Scales scales;
} Learner;

static Value *sample_at(const Learner *learner, uint32_t index) {
    return learner->samples + (size_t)index * learner->findings->puzzle->cell_count;
}

/* NULL if no move can be made. */
static const Action *random_move(const Puzzle *puzzle, const Value *position, uint64_t *seed) {
    const Action *chosen = NULL;
    for (uint32_t id = 0, legal = 0; id < puzzle->action_count; id++)
        if (action_applies(&puzzle->actions[id], position) && random_below(seed, ++legal) == 0)
            chosen = &puzzle->actions[id];
    return chosen;
}

/* The search finds for itself the positions whose facts miss the goal, so those are left out. */
static void play_at_random(Learner *learner, Facts *facts, Value *position) {
    const Puzzle *puzzle = learner->findings->puzzle;
    size_t bytes = puzzle->cell_count * sizeof(Value);
    uint64_t seed = 0;
    for (uint32_t i = 0, played = 0; i < SAMPLES; i++) {
        if (played++ == 0)
            memcpy(position, puzzle->start, bytes);
        const Action *action = random_move(puzzle, position, &seed);
        Value *next = memcpy(sample_at(learner, learner->sample_count), position, bytes);
        if (action) {
            action_apply(action, position, next);
            memcpy(position, next, bytes);
            facts_derive(facts, position);
        }
        bool may_win = action && facts_allow_goal(facts);
        learner->sample_count += may_win;
        if (!may_win || played == SAMPLES / 4)
            played = 0;
    }
}

/* One outline that holds all the cases that are left. */
static Outline hull_of_cases(const Findings *findings, uint64_t *domains) {
    const Puzzle *puzzle = findings->puzzle;
    Outline hull = {.domains = domains};
    for (uint32_t i = 0; i < findings->cases_left; i++) {
        Outline outline = findings_case(findings, i);
        for (Cell cell = 0; cell < puzzle->cell_count; cell++)
            for (uint32_t value = outline_next(puzzle, &outline, cell, 0);
                 value < puzzle->value_count;
                 value = outline_next(puzzle, &outline, cell, value + 1))
                bitset_add(domains + (size_t)cell * puzzle->set_words, value);
    }
    for (uint32_t c = 0; puzzle->goal_count == 1 && c < puzzle->goals->condition_count; c++)
        if (puzzle->goals->conditions[c].kind == CONDITION_COUNT && !hull.count)
            hull.count = &puzzle->goals->conditions[c];
    return hull;
}

static bool totals_fit(const Puzzle *puzzle, const int64_t *weights) {
    int64_t largest = INT32_MAX / puzzle->cell_count;
    for (size_t place = 0; place < weight_count(puzzle); place++)
        if (weights[place] > largest || weights[place] < -largest)
            return false;
    return true;
}

/* Keeps the weights in hand if they condemn enough samples, and drops those. */
static bool keep_if_useful(Learner *learner) {
    const Findings *findings = learner->findings;
    const Puzzle *puzzle = findings->puzzle;
    int64_t needed = INT64_MAX;
    for (uint32_t i = 0; i < findings->cases_left; i++) {
        Outline outline = findings_case(findings, i);
        int64_t least = outline_least(puzzle, &outline, learner->weights, 1, findings->spare);
        needed = MIN(needed, least);
    }
    uint32_t condemned = 0;
    for (uint32_t i = 0; i < learner->sample_count; i++)
        condemned += weights_total(puzzle, learner->weights, sample_at(learner, i)) < needed;
    if (condemned < LEAST_CONDEMNED || !totals_fit(puzzle, learner->weights))
        return false;
    Scales *scales = &learner->scales;
    for (size_t place = 0; place < weight_count(puzzle); place++)
        scales->weights[place][scales->count] = (int32_t)learner->weights[place];
    scales->needed[scales->count++] = (int32_t)needed;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < learner->sample_count; i++)
        if (scales_allow(scales, sample_at(learner, i)))
            memmove(sample_at(learner, kept++), sample_at(learner, i),
                    puzzle->cell_count * sizeof(Value));
    learner->sample_count = kept;
    return true;
}

static void learn(Learner *learner, const Outline *hull) {
    const Findings *findings = learner->findings;
    uint64_t seed = 0;
    for (uint32_t tried = 0, failed = 0;
         tried < MOST_PROGRAMS && failed < FAILURES_AT_FIRST + 2 * learner->scales.count &&
         learner->scales.count < MOST_SCALES && learner->sample_count >= LEAST_CONDEMNED;
         tried++) {
        const Value *sample = sample_at(learner, random_below(&seed, learner->sample_count));
        failed += !(pagoda_against(findings->arena->budget, findings->changes, sample, hull,
                                   learner->weights) &&
                    keep_if_useful(learner));
    }
}

Scales scales_find(const Findings *findings) {
    const Puzzle *puzzle = findings->puzzle;
    if (!can_solve_linear_programs() || !findings->changes ||
        findings->changes->count > MOST_CHANGES || findings->cases_left == 0 ||
        findings->cases_left > MOST_GOAL_CELLS / puzzle->cell_count)
        return (Scales){0};
    Arena scratch = {.budget = findings->arena->budget};
    Learner learner = {.findings = findings,
                       .samples = ARENA_NEW(&scratch, Value, (size_t)SAMPLES * puzzle->cell_count),
                       .weights = ARENA_NEW(&scratch, int64_t, weight_count(puzzle)),
                       .scales = {.puzzle = puzzle}};
    learner.scales.weights =
        arena_alloc(findings->arena, weight_count(puzzle), sizeof *learner.scales.weights);
    Facts *facts = facts_new(&scratch, puzzle);
    Value *position = ARENA_NEW(&scratch, Value, puzzle->cell_count);
    uint64_t *domains =
        ARENA_NEW(&scratch, uint64_t, (size_t)puzzle->cell_count * puzzle->set_words);
    if (!scratch.failed && learner.scales.weights) {
        play_at_random(&learner, facts, position);
        Outline hull = hull_of_cases(findings, domains);
        learn(&learner, &hull);
    }
    arena_free(&scratch);
    return learner.scales;
}

bool scales_allow(const Scales *scales, const Value *position) {
    const Puzzle *puzzle = scales->puzzle;
    int32_t totals[MOST_SCALES] = {0};
    for (size_t cell = 0; cell < puzzle->cell_count; cell++)
        for (size_t i = 0; i < MOST_SCALES; i++)
            totals[i] += scales->weights[cell * puzzle->value_count + position[cell]][i];
    bool heavy_enough = true;
    for (size_t i = 0; i < MOST_SCALES; i++)
        heavy_enough &= totals[i] >= scales->needed[i];
    return heavy_enough;
}
