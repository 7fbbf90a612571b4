#include "tour/walk/walk.h"

#include "tour/walk/errand.h"

static WalkEnd run_errand(Errand *errand) {
    const Tour *tour = errand->task->tour;
    return tour->congruent ? walk_dissections(errand) : walk_terms(errand, tour);
}

static Answer conclude(const TourTask *task, WalkEnd end, BigCount total) {
    if (end == WALK_TIRED)
        return (Answer){0};
    if (end == WALK_STOPPED)
        return (Answer){.limit = budget_limit(task->budget)};
    if (total.length > 0)
        return (Answer){.status = LF_SOLVED, .solutions = total};
    return (Answer){.status = LF_IMPOSSIBLE, .reason = "Every way was tried, and none is a tour."};
}

Answer walk_count(const TourTask *task) {
    Errand errand = {.task = task};
    WalkEnd end = run_errand(&errand);
    return conclude(task, end, errand.total);
}

typedef struct {
    TourListener listener;
    uint64_t count;
} Tally;

static bool hand_over(void *context, Itinerary itinerary) {
    Tally *tally = context;
    tally->count++;
    return tally->listener.each(tally->listener.context, itinerary);
}

Answer walk_list(const TourTask *task, TourListener listener) {
    Tally tally = {listener, 0};
    Errand errand = {.task = task, .listener = &(TourListener){hand_over, &tally}};
    WalkEnd end = run_errand(&errand);
    BigCount total = {0};
    return conclude(task, big_add_small(task->results, &total, tally.count) ? end : WALK_STOPPED,
                    total);
}

typedef struct {
    Arena *arena;
    Itinerary itinerary;
} Keeper;

static bool keep_first(void *context, Itinerary itinerary) {
    Keeper *keeper = context;
    Route *routes = arena_copy(keeper->arena, itinerary.routes, itinerary.count, sizeof(Route));
    for (uint32_t i = 0; routes && i < itinerary.count; i++) {
        routes[i].cells = arena_copy(keeper->arena, routes[i].cells, routes[i].count, sizeof(Cell));
        if (!routes[i].cells)
            return false;
    }
    keeper->itinerary = (Itinerary){itinerary.count, routes};
    return false;
}

Answer walk_find(const TourTask *task) {
    Keeper keeper = {.arena = task->results};
    Errand errand = {.task = task, .listener = &(TourListener){keep_first, &keeper}};
    WalkEnd end = run_errand(&errand);
    if (keeper.itinerary.routes)
        return (Answer){.status = LF_SOLVED, .itinerary = keeper.itinerary};
    return conclude(task, end == WALK_ENOUGH ? WALK_STOPPED : end, (BigCount){0});
}
