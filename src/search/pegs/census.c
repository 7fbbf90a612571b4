#include "search/pegs/census.h"

#include "search/pegs/orbits.h"
#include "search/pegs/sweep.h"

typedef struct {
    const Task *task;
    const Symmetries *symmetries;
    Orbits *orbits;
    Sweep sweep;
    Value *position, *image;
    Answer answer;
} Census;

static bool is_first_of_its_images(const Census *census) {
    const Puzzle *puzzle = census->task->puzzle;
    for (uint32_t g = 1; census->symmetries && g < census->symmetries->count; g++) {
        symmetry_apply(census->symmetries, g, puzzle, census->position, census->image);
        Cell cell = 0;
        while (cell < puzzle->cell_count && census->image[cell] == census->position[cell])
            cell++;
        if (cell < puzzle->cell_count && census->image[cell] < census->position[cell])
            return false;
    }
    return true;
}

static bool offer_farthest(void *context, Diff diff) {
    Census *census = context;
    position_of_diff(census->sweep.stepper->rules, diff, census->position);
    return !is_first_of_its_images(census) ||
           (answer_offer_farthest(census->task, &census->answer, census->position) &&
            census->answer.farthest_count < MAX_FARTHEST);
}

static bool list_depths(Census *census) {
    Sweep *sweep = &census->sweep;
    size_t capacity = 0;
    while (!sweep->exhausted) {
        uint64_t size = sweep->front->size;
        if ((census->orbits && !orbits_count(census->orbits, sweep->front, sweep->depth, &size)) ||
            !answer_add_depth(census->task, &census->answer, &capacity, size) ||
            sweep->total > census->task->max_positions || !sweep_advance(sweep))
            return false;
    }
    return peg_set_visit(sweep->front, offer_farthest, census) && !census->task->results->failed;
}

Answer peg_census(const Task *task, Stepper *stepper, const Symmetries *symmetries) {
    Arena arena = {.budget = task->budget};
    Census census = {.task = task,
                     .symmetries = symmetries,
                     .orbits = symmetries ? orbits_new(&arena, stepper->rules, symmetries) : NULL,
                     .sweep = {.stepper = stepper},
                     .position = ARENA_NEW(&arena, Value, task->puzzle->cell_count),
                     .image = ARENA_NEW(&arena, Value, task->puzzle->cell_count),
                     .answer = {.symmetry_count = symmetries ? symmetries->count : 0}};
    if (!arena.failed && sweep_begin_at_start(&census.sweep) && list_depths(&census))
        census.answer.status = LF_SOLVED;
    sweep_free(&census.sweep);
    arena_free(&arena);
    return census.answer;
}
