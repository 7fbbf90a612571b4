/* The depth-first search through a trek's choices, on one thread or several. */
#include "tour/walk/errand.h"
#include "tour/walk/memo.h"
#include "tour/walk/trek.h"

#include <string.h>

enum {
    POLL_WORK = 1 << 18,      /* nodes times cells between looks at the budget */
    NODES_ALONE = 1 << 18,    /* a count that ends sooner is not worth threads */
    SHARED_BREADTH = 1 << 10, /* about how many pieces the threads share */
    WORTH_KEEPING = 12,       /* nodes; fewer are quicker to walk again than to look up */
    MOST_MEMO_BYTES = 1 << 30
};

/* What all the threads of one search are told. */
typedef struct {
    Budget *budget;
    const WalkPlan *plan;
    const TourListener *listener;
    size_t width; /* of a count, in words */
    uint64_t most_nodes;
    unsigned threads;
    atomic_uint tickets;
    struct Searcher *searchers;
} Search;

typedef struct {
    Fork fork;
    uint64_t nodes_before;
    /* Every thread walks the top of the tree, where this is the product of the numbers of choices
     * so far, and takes tickets for the pieces below. Within a piece it is 0. */
    uint32_t breadth;
    bool is_keyed, was_flooded;
} Level;

typedef struct Searcher {
    _Alignas(64) Search *search;
    Trek trek;
    Memo memo;
    Level *levels;
    uint64_t *sums; /* a count for each level */
    uint64_t nodes;
    unsigned pieces_seen, ticket;
    bool overflowed;
    WalkEnd end;
} Searcher;

static bool is_zero(const uint64_t *count, size_t width) {
    for (size_t i = 0; i < width; i++)
        if (count[i])
            return false;
    return true;
}

/* The top bit of a count is kept clear, so that a sum always fits. */
static void add_count(Searcher *searcher, uint64_t *sum, const uint64_t *count) {
    size_t width = searcher->search->width;
    if (width == 1)
        sum[0] += count[0];
    else
        limbs_add(sum, width, count, width);
    searcher->overflowed |= sum[width - 1] >> 63;
}

static bool is_whole(const Searcher *searcher, const Fork *fork) {
    return fork->leg == searcher->search->plan->leg_count;
}

/* False if the level begins a piece that another thread has. */
static bool claim(Searcher *searcher, Level *level, uint32_t breadth_before) {
    uint64_t breadth = (uint64_t)breadth_before * (level->fork.end - level->fork.next);
    if (breadth < SHARED_BREADTH && !is_whole(searcher, &level->fork)) {
        level->breadth = (uint32_t)breadth;
        return true;
    }
    if (searcher->ticket == searcher->pieces_seen++)
        searcher->ticket = atomic_fetch_add(&searcher->search->tickets, 1) + 1;
    return searcher->ticket == searcher->pieces_seen;
}

/* Readies a level that has just been reached, and closes it if its count is known. */
static WalkEnd enter(Searcher *searcher, Level *level, uint64_t *sum) {
    const Search *search = searcher->search;
    Fork *fork = &level->fork;
    sum[0] = 0;
    for (size_t i = 1; i < search->width; i++)
        sum[i] = 0;
    level->nodes_before = searcher->nodes;
    level->breadth = 0;
    level->is_keyed = level->was_flooded = false;
    if (level[-1].breadth && !claim(searcher, level, level[-1].breadth)) {
        fork->next = fork->end;
    } else if (is_whole(searcher, fork)) {
        const TourListener *listener = search->listener;
        sum[0] = 1;
        if (listener && !listener->each(listener->context, trek_itinerary(&searcher->trek)))
            return WALK_ENOUGH;
    } else if ((fork->end - fork->next > 1 || fork->stage == CHOOSING_START) && !level->breadth &&
               trek_has_key(&searcher->trek, fork)) {
        const uint64_t *known = memo_find(&searcher->memo, trek_key(&searcher->trek, fork));
        level->is_keyed = !known;
        if (known) {
            memcpy(sum, known, search->width * sizeof *sum);
            fork->next = fork->end;
        }
    }
    return WALK_DONE;
}

/* A list can skip only what came to nothing. */
static void leave(Searcher *searcher, Level *level, uint64_t *sum) {
    const Search *search = searcher->search;
    if (level->is_keyed && searcher->nodes - level->nodes_before >= WORTH_KEEPING &&
        (!search->listener || is_zero(sum, search->width)))
        memo_store(&searcher->memo, trek_key(&searcher->trek, &level->fork), sum);
    trek_retreat(&searcher->trek, &level->fork);
    add_count(searcher, sum - search->width, sum);
}

/* A flood looks at every cell, so it waits until as much has been spent here in vain. */
static bool proves_cut_off(Searcher *searcher, Level *level, const uint64_t *sum) {
    const Search *search = searcher->search;
    if (searcher->nodes - level->nodes_before < search->plan->cell_count || level->was_flooded ||
        level->breadth || !is_zero(sum, search->width))
        return false;
    level->was_flooded = true;
    return trek_is_cut_off(&searcher->trek, &level->fork);
}

static WalkEnd explore(Searcher *searcher, unsigned worker) {
    const Search *search = searcher->search;
    Level *level = searcher->levels;
    uint64_t *sum = searcher->sums;
    uint64_t poll_nodes = POLL_WORK / search->plan->cell_count + 16;
    uint64_t next_poll = poll_nodes;
    *level = (Level){.fork = trek_begin(&searcher->trek), .breadth = search->threads > 1};
    while (!searcher->overflowed) {
        if (level->fork.next >= level->fork.end || proves_cut_off(searcher, level, sum)) {
            if (level == searcher->levels)
                return WALK_DONE;
            leave(searcher, level--, sum);
            sum -= search->width;
            continue;
        }
        if (++searcher->nodes > search->most_nodes)
            return WALK_TIRED;
        if (searcher->nodes == next_poll) {
            next_poll += poll_nodes;
            if (worker == 0)
                budget_report(search->budget, "walking", level->fork.taken, searcher->nodes);
            if (budget_spent(search->budget))
                return WALK_STOPPED;
        }
        if (!trek_advance(&searcher->trek, &level->fork, &level[1].fork))
            continue;
        sum += search->width;
        if (enter(searcher, ++level, sum) == WALK_ENOUGH)
            return WALK_ENOUGH;
    }
    return WALK_OVERFLOWED;
}

static void run_searcher(void *argument, size_t index, unsigned worker) {
    Searcher *searcher = &((Search *)argument)->searchers[index];
    searcher->end = explore(searcher, worker);
    memo_free(&searcher->memo);
}

static bool hire_searchers(Arena *arena, Search *search) {
    const WalkPlan *plan = search->plan;
    size_t depth = plan->cell_count + (size_t)2 * plan->leg_count + 2;
    search->searchers = ARENA_NEW(arena, Searcher, search->threads);
    for (unsigned i = 0; i < search->threads && !arena->failed; i++) {
        Searcher *searcher = &search->searchers[i];
        searcher->search = search;
        searcher->end = WALK_STOPPED;
        searcher->levels = ARENA_NEW(arena, Level, depth);
        searcher->sums = arena_alloc(arena, depth, search->width * sizeof(uint64_t));
        trek_init(arena, plan, &searcher->trek);
    }
    size_t bytes = MIN(budget_room(search->budget) / 2 / search->threads, MOST_MEMO_BYTES);
    for (unsigned i = 0; i < search->threads && !arena->failed; i++)
        search->searchers[i].memo = (Memo){.budget = search->budget,
                                           .key_words = bitset_words(plan->cell_count) + 1,
                                           .count_words = search->width,
                                           .most_bytes = bytes};
    return !arena->failed;
}

static WalkEnd run_search(Errand *errand, Search *search) {
    Arena arena = {.budget = search->budget};
    WalkEnd end = hire_searchers(&arena, search) ? WALK_DONE : WALK_STOPPED;
    atomic_store(&search->tickets, 0);
    if (end == WALK_DONE) {
        budget_for_each(search->budget, search->threads > 1, search->threads, run_searcher, search);
        for (unsigned i = 0; i < search->threads; i++) {
            errand->nodes += search->searchers[i].nodes;
            if (end == WALK_DONE)
                end = search->searchers[i].end;
        }
    }
    for (unsigned i = 0; i < search->threads && end == WALK_DONE; i++)
        if (!big_add(errand->task->results, &errand->total, search->searchers[i].sums,
                     search->width))
            end = WALK_STOPPED;
    arena_free(&arena);
    return end;
}

static WalkEnd walk_plan(Errand *errand, const WalkPlan *plan) {
    const TourTask *task = errand->task;
    unsigned threads = errand->listener || task->effort ? 1 : task->budget->options.threads;
    Search search = {.budget = task->budget,
                     .plan = plan,
                     .listener = errand->listener,
                     .width = 1,
                     .threads = 1};
    for (;;) {
        search.most_nodes = search.threads < threads ? NODES_ALONE : UINT64_MAX;
        if (task->effort)
            search.most_nodes = task->effort - MIN(task->effort, errand->nodes);
        WalkEnd end = run_search(errand, &search);
        if (end == WALK_OVERFLOWED)
            search.width *= 2;
        else if (end == WALK_TIRED && search.threads < threads)
            search.threads = threads;
        else
            return end;
    }
}

WalkEnd walk_terms(Errand *errand, const Tour *tour) {
    Arena arena = {.budget = errand->task->budget};
    WalkPlan plan;
    WalkEnd end = WALK_STOPPED;
    if (plan_walk(&arena, errand->task->puzzle, tour, &plan))
        end = plan.is_hopeless ? WALK_DONE : walk_plan(errand, &plan);
    arena_free(&arena);
    return end;
}
