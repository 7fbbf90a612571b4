#include "search/pegs/census.h"

#include "search/pegs/forecast.h"
#include "search/pegs/sweep.h"
#include "search/pegs/voyage.h"

/* A census that has made this many blocks, in a millisecond or two, is not a small one. */
enum { BLOCKS_OF_TRIAL = 4096 };

typedef struct {
    const Task *task;
    Stepper *stepper;
    const Symmetries *symmetries;
    PegVoyage voyage;
    Value *position, *image;
    bool outgrew_trial;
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

static bool choose_farthest(void *context, Diff diff) {
    Census *census = context;
    PegProgress *progress = &census->voyage.progress;
    position_of_diff(census->stepper->rules, diff, census->position);
    if (is_first_of_its_images(census))
        progress->farthest[progress->farthest_count++] = diff;
    return progress->farthest_count < MAX_FARTHEST;
}

static bool may_go_abroad(const Task *task) {
    return task->max_positions == ANY_EFFORT &&
           (journal_is_wanted(task->budget) || crew_available(task->budget, task->puzzle) > 1);
}

static bool end_trial(Census *census) {
    const Task *task = census->task;
    census->outgrew_trial = true;
    return task->max_positions != ANY_EFFORT ||
           peg_foretell(census->stepper, census->voyage.maps.count);
}

/* To the end; or, if there is a folder or a team, until the census proves worth their while. */
static bool list_depths(Census *census, Sweep *sweep) {
    PegProgress *progress = &census->voyage.progress;
    Orbits *orbits = census->voyage.orbits;
    for (uint64_t blocks = 0; !sweep->exhausted;) {
        uint64_t fixed = 0;
        if (!orbits_add_fixed(orbits, sweep->front, sweep->depth, &fixed) ||
            !peg_progress_add_depth(progress, orbits_count(orbits, fixed)) ||
            sweep->total > census->task->max_positions)
            return false;
        blocks += sweep->front->block_count;
        bool is_large = blocks >= BLOCKS_OF_TRIAL && !stepper_is_on_trust(census->stepper);
        if (is_large && !census->outgrew_trial &&
            (!end_trial(census) || may_go_abroad(census->task)))
            return false;
        if (!sweep_advance(sweep))
            return false;
    }
    return peg_set_visit(sweep->front, choose_farthest, census);
}

static void search(Census *census) {
    Budget *budget = census->task->budget;
    Sweep sweep = {.stepper = census->stepper};
    bool finished = sweep_begin_at_start(&sweep) && list_depths(census, &sweep);
    sweep_free(&sweep);
    if (finished) {
        census->voyage.progress.stage = PEGS_FINISHED;
        return;
    }
    bool goes_on = may_go_abroad(census->task) && !census->task->results->failed &&
                   (budget_forgive(budget, LF_LIMIT_MEMORY) || census->outgrew_trial);
    if (goes_on && !budget_spent(budget))
        peg_voyage_lead(&census->voyage);
}

static Answer answer_of(const Census *census) {
    const PegProgress *progress = &census->voyage.progress;
    Answer answer = progress->answer;
    answer.symmetry_count = census->symmetries ? census->symmetries->count : 0;
    if (progress->stage != PEGS_FINISHED)
        return answer;
    for (uint32_t i = 0; i < progress->farthest_count; i++) {
        position_of_diff(census->stepper->rules, progress->farthest[i], census->position);
        if (!answer_offer_farthest(census->task, &answer, census->position))
            return answer;
    }
    answer.status = LF_SOLVED;
    return answer;
}

Answer peg_census(const Task *task, Stepper *stepper, const Symmetries *symmetries) {
    Arena arena = {.budget = task->budget};
    SiteMaps maps =
        symmetries ? orbits_site_maps(&arena, stepper->rules, symmetries) : (SiteMaps){0};
    Census census = {.task = task,
                     .stepper = stepper,
                     .symmetries = symmetries,
                     .voyage = {.progress = {.task = task, .stepper = stepper},
                                .maps = maps,
                                .orbits = orbits_new(&arena, stepper->rules, maps),
                                .choose_farthest = choose_farthest,
                                .context = &census},
                     .position = ARENA_NEW(&arena, Value, task->puzzle->cell_count),
                     .image = ARENA_NEW(&arena, Value, task->puzzle->cell_count)};
    if (!arena.failed)
        search(&census);
    Answer answer = answer_of(&census);
    arena_free(&arena);
    return answer;
}
