/* Guesses and a branch-and-bound search take turns, with more effort each time, until a route
 * meets the ceiling or the search has been everywhere. */
#include "tour/longest/longest.h"

#include "tour/longest/cover.h"
#include "tour/longest/hunt.h"

enum {
    FIRST_EFFORT = 1 << 13,
    EFFORT_GROWTH = 16,
    SMALL_EFFORT = 1 << 21, /* the most that is spent on guesses where the masks suit */
    QUICK_EFFORT = 1 << 25,
    LAST_EFFORT = 1 << 29,
    WORK_PER_NODE = 32,
    PARTS_PER_THREAD = 32, /* between exchanges of the best length */
    FEW_MEMOS = 1 << 9,
    MANY_MEMOS = 1 << 14 /* more would leave the cache, and cost more than they save */
};

typedef struct Search {
    const TourTask *task;
    Arena arena;
    Course course;
    Quarry quarry;
    uint32_t most_moves;
    int64_t *ceiling;
    const TourTask *cover; /* NULL unless the longest routes may be tours */
    Hunt *hunts;
    unsigned hunt_count;
    Record best;
    uint64_t next_part; /* those before it have been searched, and are in `best` */
    bool is_proved;
} Search;

static void set_ceiling(Search *search, uint32_t moves) {
    Stride longest = search->course.longest_move;
    search->most_moves = moves;
    search->ceiling[longest.root] = (int64_t)moves * longest.times;
}

static bool search_open(Search *search, const TourTask *task, bool fold) {
    *search = (Search){.task = task, .arena = {.budget = task->budget}, .next_part = 1};
    Arena *arena = &search->arena;
    Course *course = &search->course;
    if (!course_prepare(course, arena, task, fold))
        return false;
    search->ceiling = ARENA_NEW(arena, int64_t, course->surds.count);
    search->quarry.course = course;
    search->quarry.masks = masks_for(course, arena);
    search->quarry.ceiling = search->ceiling;
    atomic_init(&search->quarry.settled, UINT64_MAX);
    search->hunts = ARENA_NEW(arena, Hunt, task->budget->options.threads);
    if (!record_init(&search->best, course, arena) ||
        !hunt_init(search->hunts, &search->quarry, arena))
        return false;
    search->hunt_count = 1;
    search->hunts[0].reports = true;
    set_ceiling(search, most_moves_possible(&search->hunts[0].trail, arena));
    if (search->most_moves + !course->strand.closed == course->links.cell_count)
        search->cover = cover_task(course, arena, task->effort);
    search->is_proved = course->start_count == 0;
    budget_explain(task->budget, "Branch and bound%s: no route has more than %u moves.",
                   search->quarry.masks ? ", with a bit for each cell" : "", search->most_moves);
    return !arena->failed;
}

static void give_memos(Search *search, Hunt *hunt, size_t count) {
    if (!search->quarry.masks)
        return;
    Budget *budget = search->task->budget;
    size_t size = masks_memo_words(search->quarry.masks) * sizeof *hunt->memos;
    count = MIN(count, budget_room(budget) / 4 / budget->options.threads / size);
    if (count <= hunt->memo_count)
        return;
    hunt->memos = arena_alloc(&search->arena, count, size);
    hunt->memo_count = count;
}

static void send_out(const Search *search, Hunt *hunt, uint64_t work_limit) {
    record_copy(&hunt->record, &search->best, &search->course);
    hunt->record.tally = 0;
    hunt->has_stopped = false;
    hunt->work_limit = work_limit;
    hunt->next_poll = 0;
}

/* Of equal routes the one from the earliest part is kept, whichever thread found it. */
static void bring_in(Search *search, const Hunt *hunt) {
    const Record *found = &hunt->record;
    Record *best = &search->best;
    if (found->count == 0)
        return;
    int order = best->count ? surds_compare(&search->course.surds, found->length, best->length) : 1;
    uint64_t tally = (order <= 0 ? best->tally : 0) + (order >= 0 ? found->tally : 0);
    if (order > 0 || (order == 0 && found->part < best->part))
        record_copy(best, found, &search->course);
    best->tally = tally;
}

static bool is_over(const Search *search) {
    return search->is_proved || atomic_load(&search->quarry.settled) != UINT64_MAX ||
           budget_limit(search->task->budget) != LF_LIMIT_NONE;
}

static uint64_t work_allowed(const Search *search, uint64_t effort) {
    uint64_t nodes = search->task->effort, done = search->hunts[0].trail.work;
    uint64_t limit =
        nodes && nodes < UINT64_MAX / WORK_PER_NODE ? nodes * WORK_PER_NODE : UINT64_MAX;
    return effort ? MIN(limit, done + effort) : limit;
}

static void guess(Search *search, void (*method)(Hunt *, uint64_t), uint64_t effort) {
    if (is_over(search))
        return;
    Hunt *hunt = &search->hunts[0];
    send_out(search, hunt, work_allowed(search, effort));
    hunt->part = 0;
    method(hunt, effort);
    bring_in(search, hunt);
}

static uint64_t last_part(const Search *search) {
    return (uint64_t)search->course.start_count * PARTS_PER_START;
}

/* With an effort of 0 it goes on to the end. */
static void search_alone(Search *search, uint64_t effort) {
    if (is_over(search))
        return;
    Hunt *hunt = &search->hunts[0];
    give_memos(search, hunt, effort && effort < SMALL_EFFORT ? FEW_MEMOS : MANY_MEMOS);
    send_out(search, hunt, work_allowed(search, effort));
    for (; search->next_part <= last_part(search); search->next_part++) {
        hunt_search_part(hunt, search->next_part);
        if (hunt->has_stopped)
            break;
    }
    bring_in(search, hunt);
    search->is_proved = search->next_part > last_part(search);
}

static void search_part(void *argument, size_t index, unsigned worker) {
    Search *search = argument;
    hunt_search_part(&search->hunts[worker], search->next_part + index);
}

static void search_side_by_side(Search *search) {
    Budget *budget = search->task->budget;
    for (; !is_over(search) && search->hunt_count < budget->options.threads; search->hunt_count++)
        hunt_init(&search->hunts[search->hunt_count], &search->quarry, &search->arena);
    while (!is_over(search)) {
        size_t count = (size_t)MIN(last_part(search) + 1 - search->next_part,
                                   (uint64_t)PARTS_PER_THREAD * search->hunt_count);
        for (unsigned i = 0; i < search->hunt_count; i++) {
            give_memos(search, &search->hunts[i], MANY_MEMOS);
            send_out(search, &search->hunts[i], UINT64_MAX);
        }
        bool finished = budget_for_each(budget, true, count, search_part, search);
        for (unsigned i = 0; i < search->hunt_count; i++)
            bring_in(search, &search->hunts[i]);
        search->next_part += count;
        search->is_proved = finished && search->next_part > last_part(search) &&
                            atomic_load(&search->quarry.settled) == UINT64_MAX;
    }
}

static void search_to_the_end(Search *search) {
    if (search->task->effort || search->quarry.listener)
        search_alone(search, 0);
    else
        search_side_by_side(search);
}

static void take_turns(Search *search, uint64_t last_effort) {
    for (uint64_t effort = FIRST_EFFORT; effort <= last_effort; effort *= EFFORT_GROWTH) {
        if (rotation_suits(&search->course))
            guess(search, guess_by_rotation, effort);
        guess(search, guess_by_beam, effort);
        search_alone(search, MIN(effort, QUICK_EFFORT));
    }
}

static bool meets_ceiling(const Search *search) {
    return search->best.count &&
           surds_compare(&search->course.surds, search->best.length, search->quarry.ceiling) == 0;
}

static void look_for_tour(Search *search) {
    const Course *course = &search->course;
    Answer answer = cover_find(search->cover);
    if (answer.status == LF_IMPOSSIBLE) {
        set_ceiling(search,
                    search->most_moves - (course->strand.closed && course->colours ? 2 : 1));
    } else if (answer.status == LF_SOLVED) {
        Hunt *hunt = &search->hunts[0];
        send_out(search, hunt, UINT64_MAX);
        hunt_offer(hunt, answer.itinerary.routes[0], search->ceiling);
        bring_in(search, hunt);
    }
}

static void find_good_route(Search *search, bool quick) {
    if (search->cover)
        look_for_tour(search);
    take_turns(search, search->quarry.masks ? SMALL_EFFORT : quick ? QUICK_EFFORT : LAST_EFFORT);
}

/* Searches afresh for every route that is at least as long as the best so far. */
static void gather_ties(Search *search) {
    search->quarry.wants_ties = true;
    search->is_proved =
        search->course.start_count == 0 || (search->is_proved && !search->best.count);
    search->next_part = 1;
    atomic_store(&search->quarry.settled, UINT64_MAX);
    search_to_the_end(search);
}

static void find_longest(Search *search, bool quick) {
    find_good_route(search, quick);
    search->quarry.wants_any = quick;
    if (!quick || !search->best.count)
        search_to_the_end(search);
    search->is_proved |= meets_ceiling(search);
}

/* `is_enough` says that what was asked for is there, even if the search was not finished. */
static Answer search_close(Search *search, bool is_enough) {
    const TourTask *task = search->task;
    const Record *best = &search->best;
    Answer answer = {.upper_bound = search->most_moves};
    Route route = {best->count, NULL};
    if (best->count)
        route.cells = arena_copy(task->results, best->cells, best->count, sizeof *best->cells);
    const Route *kept = route.cells ? arena_copy(task->results, &route, 1, sizeof route) : NULL;
    if (kept) {
        answer.itinerary = (Itinerary){1, kept};
        answer.length = route_moves(route, search->course.strand.closed);
    }
    /* Once memory has run out, no comparison of lengths is to be trusted. */
    answer.limit = budget_limit(task->budget);
    if (answer.limit == LF_LIMIT_NONE && (search->is_proved || (is_enough && kept))) {
        answer.status = kept ? LF_SOLVED : LF_IMPOSSIBLE;
        answer.optimal = kept && search->is_proved;
    }
    if (answer.status == LF_IMPOSSIBLE)
        answer.reason = search->course.strand.closed
                            ? "No closed route meets the terms: every way was tried."
                            : "No route meets the terms: every way was tried.";
    if (answer.status == LF_IMPOSSIBLE || (answer.optimal && task->tour->aim == AIM_MOST_MOVES))
        answer.upper_bound = answer.length;
    arena_free(&search->arena);
    return answer;
}

/* Adds the search's own tally to `count`. */
static Answer close_with_count(Search *search, BigCount count) {
    if (search->is_proved && search->best.tally)
        big_add_small(search->task->results, &count, search->best.tally / TALLY_UNIT);
    Answer answer = search_close(search, false);
    answer.solutions = count;
    return answer;
}

Answer longest_find(const TourTask *task) {
    Search search;
    bool quick = task->budget->options.quick;
    if (search_open(&search, task, true))
        find_longest(&search, quick);
    return search_close(&search, quick);
}

/* False if the longest routes are not known to be tours, or those could not be counted. */
static bool count_tours(Search *search, BigCount *count) {
    if (!search->cover || search->best.count < search->course.links.cell_count)
        return false;
    TourTask task = *search->cover;
    task.results = search->task->results;
    Answer answer = cover_count(&task);
    if (answer.status != LF_SOLVED)
        return false;
    *count = answer.solutions;
    search->is_proved = true;
    return true;
}

Answer longest_count(const TourTask *task) {
    Search search;
    BigCount count = {0};
    if (search_open(&search, task, true)) {
        find_good_route(&search, false);
        if (!count_tours(&search, &count))
            gather_ties(&search);
    }
    return close_with_count(&search, count);
}

/* A search that is folded by symmetry finds the length, and one that is not finds the routes. */
Answer longest_list(const TourTask *task, TourListener listener) {
    Search folded, whole;
    if (search_open(&folded, task, true))
        find_longest(&folded, false);
    if (!folded.is_proved || !folded.best.count || budget_limit(task->budget) != LF_LIMIT_NONE)
        return search_close(&folded, false);
    if (search_open(&whole, task, false)) {
        record_copy(&whole.best, &folded.best, &whole.course);
        whole.best.part = 0;
        whole.quarry.listener = &listener;
        gather_ties(&whole);
        whole.is_proved |= atomic_load(&whole.quarry.settled) != UINT64_MAX;
    }
    arena_free(&folded.arena);
    return close_with_count(&whole, (BigCount){0});
}
