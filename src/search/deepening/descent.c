/* Every rank plants the same tree, and keeps the same queue of the tasks that nobody has begun. The
 * ranks work in stints, and meet after each. For a stint the queue is dealt round like cards, and
 * what a rank does not get to goes back. So the faster ranks take more, and all stay near the
 * front, where the first solution is. With no crew there is one stint. */
#include "search/deepening/descent.h"

#include "search/deepening/tree.h"

/* In seconds, and as shares of the time so far: the iteration's, and the question's. */
static const double SHORTEST_STINT = 0.004;
static const double LONGEST_STINT = 0.05;
static const double STINT_SHARE = 0.05;
static const double LONGEST_BETWEEN_BOOKMARKS = 10;
static const double BOOKMARK_SHARE = 0.03;

/* What a rank tells the others at a meeting. */
typedef struct {
    uint64_t positions;
    uint32_t first_dealt, taken; /* of the queue */
    uint32_t first_open, first_solved;
    uint64_t wants_bookmark;
} Report;

typedef struct {
    Tree tree;
    Descent *descent;
    Crew *crew;
    Packet own, all;
    bool takes_part;
    uint32_t players, seat; /* the ranks that take part, and this one's place among them */
    uint32_t *queue;
    uint32_t head; /* of the queue, which ends at the tree's task_count */
    double began, bookmarked_at;
    Report outcome; /* of the last meeting */
} Relay;

/* Gives every rank's item, or NULL. The size is a multiple of 8. */
static const void *hear_all(Relay *relay, const void *item, size_t size) {
    packet_clear(&relay->own);
    packet_add(&relay->own, item, 1, size);
    return crew_share(relay->crew, &relay->own, &relay->all)
               ? packet_take(&relay->all, relay->crew->size, size)
               : NULL;
}

static bool set_out(Relay *relay) {
    typedef struct {
        uint64_t threads, room;
    } Means;
    Budget *budget = relay->descent->budget;
    Means total = {0, UINT64_MAX};
    const Means *means = hear_all(
        relay, &(Means){relay->takes_part ? budget->options.threads : 0, budget_room(budget)},
        sizeof *means);
    if (!means || !relay->takes_part)
        return means != NULL;
    for (unsigned rank = 0; rank < relay->crew->size; rank++) {
        if (means[rank].threads == 0)
            continue;
        relay->players++;
        relay->seat += rank < relay->crew->rank;
        total = (Means){total.threads + means[rank].threads, MIN(total.room, means[rank].room)};
    }
    Tree *tree = &relay->tree;
    if (tree_plant(tree, relay->descent, total.threads, total.room))
        relay->queue = ARENA_NEW(&tree->arena, uint32_t, tree->task_count);
    for (uint32_t task = 0; relay->queue && task < tree->task_count; task++)
        relay->queue[task] = task;
    return relay->queue != NULL;
}

static double end_of_stint(const Relay *relay) {
    double now = budget_elapsed(relay->descent->budget);
    return now + MAX(SHORTEST_STINT, MIN((now - relay->began) * STINT_SHARE, LONGEST_STINT));
}

static Report work_stint(Relay *relay, double pause_at) {
    Tree *tree = &relay->tree;
    uint32_t first = MIN(relay->head + relay->seat, tree->task_count);
    Hand hand = {relay->queue + first,
                 (tree->task_count - first + relay->players - 1) / relay->players, relay->players};
    tree_walk(tree, hand, pause_at);
    /* Or the front of the queue could wait for a rank that is busy with one large task. */
    relay->seat = (relay->seat + 1) % relay->players;
    Report report = {.positions = relay->crew->rank == 0 ? tree->top_positions : 0,
                     .first_dealt = first,
                     .taken = MIN(atomic_load(&tree->taken), hand.count),
                     .first_solved = atomic_load(&tree->first_solved_task)};
    report.first_open =
        report.taken < hand.count ? hand.tasks[report.taken * hand.stride] : NO_TASK;
    for (unsigned i = 0; i < relay->descent->budget->options.threads; i++) {
        report.positions += tree->walkers[i].positions;
        report.first_open = MIN(report.first_open, tree->walkers[i].task);
    }
    return report;
}

static void strike_off_taken(Relay *relay, const Report *reports) {
    uint32_t end = relay->head;
    for (const Report *report = reports; report < reports + relay->crew->size; report++) {
        for (uint32_t i = 0, at = report->first_dealt; i < report->taken;
             i++, at += relay->players) {
            relay->queue[at] = NO_TASK;
            end = MAX(end, at + 1);
        }
    }
    uint32_t head = end;
    for (; end > relay->head; end--)
        if (relay->queue[end - 1] != NO_TASK)
            relay->queue[--head] = relay->queue[end - 1];
    relay->head = head;
}

static bool bookmark_is_due(const Relay *relay) {
    double now = budget_elapsed(relay->descent->budget);
    return now - relay->bookmarked_at >= MIN(now * BOOKMARK_SHARE, LONGEST_BETWEEN_BOOKMARKS);
}

static bool meet(Relay *relay, Report own) {
    Tree *tree = &relay->tree;
    own.wants_bookmark = relay->crew->rank == 0 && bookmark_is_due(relay);
    const Report *reports = hear_all(relay, &own, sizeof own);
    Report *outcome = &relay->outcome;
    if (!reports) {
        outcome->positions = MAX(outcome->positions, own.positions);
        return false;
    }
    *outcome = reports[0];
    for (unsigned rank = 1; rank < relay->crew->size; rank++) {
        outcome->positions += reports[rank].positions;
        outcome->first_open = MIN(outcome->first_open, reports[rank].first_open);
        outcome->first_solved = MIN(outcome->first_solved, reports[rank].first_solved);
    }
    if (relay->takes_part) {
        strike_off_taken(relay, reports);
        atomic_store(&tree->first_solved_task, outcome->first_solved);
        atomic_store(&tree->positions, outcome->positions);
    }
    return true;
}

/* This rank's part of what lies before the place where the task stands. The path has no length
 * unless one of its walkers is there. */
static Bookmark own_part_before(const Relay *relay, uint32_t task) {
    const Tree *tree = &relay->tree;
    Bookmark part = {0};
    for (uint32_t i = 0; i < tree->task_count && i <= task; i++) {
        part.solutions += tree->tallies[i].solutions;
        part.positions += tree->tallies[i].positions;
    }
    for (unsigned i = 0; task != NO_TASK && i < relay->descent->budget->options.threads; i++) {
        const Walker *walker = &tree->walkers[i];
        if (walker->solved_task == task)
            part.path = walker->solution;
        else if (walker->task == task)
            tree_trace(tree, walker, task, &part.path);
    }
    return part;
}

/* For a task before which all are done; NO_TASK is the end. Only the leader's result is whole. */
static bool locate(Relay *relay, uint32_t task, Bookmark *place) {
    const Tree *tree = &relay->tree;
    Bookmark own = relay->takes_part ? own_part_before(relay, task) : (Bookmark){0};
    const Bookmark *parts = hear_all(relay, &own, sizeof own);
    if (!parts || !relay->takes_part)
        return parts != NULL;
    *place = tree->origin;
    if (task != NO_TASK)
        tree_trace(tree, NULL, task, &place->path);
    for (const Bookmark *part = parts; part < parts + relay->crew->size; part++) {
        place->solutions += part->solutions;
        place->positions += part->positions;
        /* With no moves to make, only the finder knows which of a task's roots is the solution. */
        if (part->path.length > 0 || part->path.root > place->path.root)
            place->path = part->path;
    }
    return true;
}

static bool move_bookmark(Relay *relay) {
    Descent *descent = relay->descent;
    if (!locate(relay, relay->outcome.first_open, &descent->bookmark))
        return false;
    if (descent->on_bookmark)
        descent->on_bookmark(descent->context, &descent->bookmark);
    relay->bookmarked_at = budget_elapsed(descent->budget);
    return true;
}

static void finish(Relay *relay) {
    Descent *descent = relay->descent;
    Bookmark end = {0};
    descent->finished = locate(relay, relay->outcome.first_solved, &end);
    descent->solutions = end.solutions;
    descent->solution = end.path;
}

static void run_stints(Relay *relay) {
    const Report idle = {.first_open = NO_TASK, .first_solved = NO_TASK};
    const Report *outcome = &relay->outcome;
    double pause_at = end_of_stint(relay);
    while (meet(relay, relay->takes_part ? work_stint(relay, pause_at) : idle)) {
        if (outcome->first_open >= outcome->first_solved) {
            finish(relay);
            return;
        }
        /* Now, as the leader alone may be kept by the disk. */
        pause_at = end_of_stint(relay);
        bool is_spent = outcome->positions > relay->descent->max_positions;
        bool marks = relay->descent->crew && (outcome->wants_bookmark || is_spent);
        if ((marks && !move_bookmark(relay)) || is_spent)
            return;
    }
}

void descent_run(Descent *descent) {
    Budget *budget = descent->budget;
    Crew alone = crew_of_one(budget);
    uint64_t positions_before = descent->bookmark.positions;
    Relay relay = {.tree.arena.budget = budget,
                   .descent = descent,
                   .crew = descent->crew ? descent->crew : &alone,
                   .own.budget = budget,
                   .all.budget = budget,
                   .takes_part = descent->automaton != NULL};
    relay.began = relay.bookmarked_at = budget_elapsed(budget);
    if (set_out(&relay))
        run_stints(&relay);
    descent->positions = positions_before + relay.outcome.positions;
    tree_free(&relay.tree);
    packet_free(&relay.own);
    packet_free(&relay.all);
}
