#include "search/layered/layered.h"

#include "model/goal.h"
#include "search/layered/advance.h"
#include "search/layered/brief.h"
#include "search/layered/forecast.h"
#include "search/layered/meeting.h"
#include "search/layered/progress.h"
#include "search/layered/tally.h"
#include "search/layered/trace.h"

/* A search that ends within so many positions is not worth a journal or a crew. */
enum { TRIAL_POSITIONS = 20000 };
/* With less memory left than this, to set some aside for the disk would only do harm. */
enum { LEAST_ROOM_TO_SPILL = 2 << 20 };

typedef enum { DISK_UNUSED, DISK_FOR_SCRATCH, DISK_FOR_RESUMING } DiskUse;

typedef struct {
    const Task *task;
    const LayeredPlan *plan;
    DiskUse disk_use;
    bool foretells;
    Arena arena;
    Codec codec;
    Mirrors mirrors;
    const Space *reversed;
    Progress progress;
    Forecast forecast;
} Layered;

/* The reversed rules, with the start as their goal, so that dead positions show on that side too.
 */
static const Space *reversed_space(Arena *arena, const Puzzle *reversed) {
    const Puzzle *puzzle = puzzle_with_goal(arena, reversed, reversed->start);
    return puzzle ? space_of_rules(arena, puzzle, 0) : NULL;
}

static bool add_front(Layered *layered, const Space *space, Pruner pruner) {
    const Task *task = layered->task;
    Ends *ends = &layered->progress.ends;
    Front *front = &ends->fronts[ends->count++];
    bool reversible = layered->plan->reversible;
    bool wants_path = task->question == QUESTION_SOLVE;
    *front = (Front){.task = task,
                     .space = space,
                     .codec = &layered->codec,
                     .mirrors = &layered->mirrors,
                     .cellar = &ends->cellar,
                     .pruner = pruner};
    front->drops_dead = task->question != QUESTION_CENSUS && !reversible &&
                        budget_allows(task->budget, LF_SHORTCUT_DEAD_POSITIONS);
    /* A state that was pruned can be met again at any depth, and a path must not go through it. */
    front->looks_back_one =
        reversible && space->is_plain_rules && (!wants_path || pruner_is_idle(&pruner));
    front->forgets = front->looks_back_one && !wants_path;
    return front_init(front);
}

static bool set_up_mirrors(Layered *layered) {
    const Space *space = layered->task->space;
    const Symmetries *symmetries = layered->plan->symmetries;
    return !symmetries || symmetries->count == 1 || !space->is_plain_rules ||
           mirrors_init(&layered->mirrors, &layered->arena, &layered->codec, space->puzzle,
                        symmetries);
}

static bool prepare(Layered *layered, Crew *crew) {
    const Space *space = layered->task->space;
    const LayeredPlan *plan = layered->plan;
    if (plan->reversed && space->is_plain_rules)
        layered->reversed = reversed_space(&layered->arena, plan->reversed);
    return codec_init(&layered->codec, &layered->arena, space) && !layered->arena.failed &&
           set_up_mirrors(layered) && add_front(layered, space, plan->forward) &&
           (!plan->goals || add_front(layered, layered->reversed, plan->backward)) &&
           cellar_init(&layered->progress.ends.cellar, crew, layered->codec.words,
                       layered->disk_use != DISK_UNUSED);
}

static bool make_first_layers(Layered *layered) {
    const GoalList *goals = layered->plan->goals;
    Front *fronts = layered->progress.ends.fronts;
    return advance_to_start(&fronts[0], layered->task->space->start, 1) &&
           (!goals || advance_to_start(&fronts[1], goals->positions, goals->count));
}

static bool begin_or_resume(Layered *layered) {
    Progress *progress = &layered->progress;
    Packet state = {.budget = layered->task->budget};
    bool begun = (layered->disk_use != DISK_FOR_RESUMING ||
                  cellar_open(&progress->ends.cellar, "layers",
                              brief_key(layered->task, layered->plan), &state)) &&
                 (state.size > 0 ? progress_resume(progress, &state) : make_first_layers(layered));
    packet_free(&state);
    return begun;
}

static bool advance(Layered *layered, Front *front) {
    Progress *progress = &layered->progress;
    return (!layered->foretells || layer_forecast_tell(&layered->forecast, &progress->ends)) &&
           spill_advance(&progress->ends, front) &&
           (layered->disk_use != DISK_FOR_RESUMING || progress_commit(progress));
}

static void list_depths(Layered *layered) {
    const Symmetries *up_to = layered->plan->up_to;
    Progress *progress = &layered->progress;
    Front *front = &progress->ends.fronts[0];
    uint64_t positions = 0;
    while (front->size > 0)
        if (!tally_layer(front, up_to, &positions) ||
            !answer_add_depth(layered->task, &progress->answer, &progress->depth_capacity,
                              positions) ||
            front->total > layered->task->max_positions || !advance(layered, front))
            return;
    if (tally_farthest(front, up_to, &progress->answer))
        progress->answer.status = LF_SOLVED;
}

static bool trace(Layered *layered, Front *backward, const uint64_t *middle) {
    Ends *ends = &layered->progress.ends;
    return spill_turn_back(ends) &&
           trace_solution(&ends->fronts[0], backward,
                          layered->plan->backward_is_wild ? NULL : layered->reversed, middle,
                          &layered->progress.answer);
}

/* If the last layers have no state in common, no solution is as short as their depths together,
 * so the first that do hold every shortest solution. */
static void find_shortest(Layered *layered) {
    const Task *task = layered->task;
    Answer *answer = &layered->progress.answer;
    Front *fronts = layered->progress.ends.fronts;
    Front *forward = &fronts[0];
    Front *backward = layered->plan->goals ? &fronts[1] : NULL;
    uint64_t *middle = ARENA_NEW(&layered->arena, uint64_t, layered->codec.words);
    answer->lower_bound = fronts[0].depth + fronts[1].depth;
    for (uint32_t length = answer->lower_bound; middle; length++) {
        uint64_t positions = layered->progress.searched = fronts[0].total + fronts[1].total;
        if (forward->size == 0 || (backward && backward->size == 0)) {
            answer_exhausted(task, answer, positions);
            return;
        }
        Meeting meeting = find_meeting(forward, backward, layered->plan->prunes_meetings, middle,
                                       &answer->solutions);
        if (meeting == MEETING_FOUND &&
            (task->question == QUESTION_COUNT || trace(layered, backward, middle)))
            answer_shortest(answer, length);
        if (meeting != MEETING_NONE)
            return;
        answer->lower_bound = length + 1;
        bool from_goals =
            backward && (layered->plan->only_from_goals || backward->size < forward->size);
        if (length >= task->max_length || positions > task->max_positions ||
            !advance(layered, from_goals ? backward : forward))
            return;
    }
}

static bool is_settled(const Task *task, const Answer *answer) {
    return answer->status != LF_UNKNOWN || answer->lower_bound > task->max_length;
}

static Answer run_search(const Task *task, const LayeredPlan *plan, Crew *crew, DiskUse disk_use) {
    Budget *budget = task->budget;
    Layered layered = {.task = task,
                       .plan = plan,
                       .disk_use = disk_use,
                       .foretells = crew->rank == 0 && task->max_positions == ANY_EFFORT &&
                                    brief_is_possible(task, plan),
                       .arena = {.budget = budget}};
    Progress *progress = &layered.progress;
    unsigned threads = budget->options.threads;
    if (disk_use != DISK_UNUSED)
        budget->options.threads = cellar_threads(budget);
    if (prepare(&layered, crew) && begin_or_resume(&layered) && !progress->is_over) {
        (task->question == QUESTION_CENSUS ? list_depths : find_shortest)(&layered);
        if (disk_use == DISK_FOR_RESUMING && is_settled(task, &progress->answer) &&
            budget_limit(budget) == LF_LIMIT_NONE)
            progress_finish(progress);
    }
    for (unsigned i = 0; i < progress->ends.count; i++)
        front_free(&progress->ends.fronts[i]);
    journal_close(progress->ends.cellar.journal);
    arena_free(&layered.arena);
    budget->options.threads = threads;
    return progress->answer;
}

static Answer run_alone(const Task *task, const LayeredPlan *plan, DiskUse disk_use) {
    Crew crew = crew_of_one(task->budget);
    return run_search(task, plan, &crew, disk_use);
}

static Answer run_together(const Task *task, const LayeredPlan *plan, Crew *crew) {
    return run_search(task, plan, crew,
                      journal_is_wanted(task->budget) ? DISK_FOR_RESUMING : DISK_UNUSED);
}

static Answer run_long(const Task *task, const LayeredPlan *plan) {
    Budget *budget = task->budget;
    Task trial = *task;
    trial.max_positions = TRIAL_POSITIONS;
    Answer answer = run_alone(&trial, plan, DISK_UNUSED);
    if (is_settled(task, &answer) || task->results->failed ||
        (!budget_forgive(budget, LF_LIMIT_MEMORY) && budget_spent(budget)))
        return answer;
    Packet brief = {.budget = budget};
    if (crew_available(budget, task->puzzle) > 1)
        brief_write(&brief, task, plan);
    Crew crew = crew_summon(budget, task->puzzle, JOB_LAYERS, &brief);
    packet_free(&brief);
    answer = run_together(task, plan, &crew);
    crew_dismiss(&crew);
    return answer;
}

Answer layered_search(const Task *task, const LayeredPlan *plan) {
    const Budget *budget = task->budget;
    LayeredPlan tamed = *plan;
    if (plan->backward_is_wild && !plan->backward.admits_key)
        tamed.goals = NULL;
    bool has_folder = journal_is_wanted(budget);
    if ((has_folder || crew_available(budget, task->puzzle) > 1) &&
        task->max_positions == ANY_EFFORT && brief_is_possible(task, &tamed))
        return run_long(task, &tamed);
    bool may_spill = has_folder && budget_room(budget) >= LEAST_ROOM_TO_SPILL;
    return run_alone(task, &tamed, may_spill ? DISK_FOR_SCRATCH : DISK_UNUSED);
}

void layered_follow(Crew *crew, Packet *brief, Task task, LayeredPlan plan) {
    if (brief_read(brief, task.results, &task, &plan))
        run_together(&task, &plan, crew);
}
