#include "tour/longest/cover.h"

#include "analysis/tour_obstacle.h"
#include "tour/find/find.h"
#include "tour/frontier/frontier.h"

enum { FEWEST_CELLS = 20 };

typedef struct Cover {
    TourTask task;
    Puzzle puzzle;
    Tour tour;
    Strand strand;
} Cover;

const TourTask *cover_task(const Course *course, Arena *arena, uint64_t effort) {
    const Tour *tour = course->tour;
    uint32_t cells = course->links.cell_count;
    if (cells < FEWEST_CELLS || !course->counts_steps || tour->uncrossed || course->strand.within ||
        course->strand.size || course->least_stops > cells ||
        (course->last != NO_CELL && course->due[cells] != NO_CELL))
        return NULL;
    Cover *cover = ARENA_NEW(arena, Cover, 1);
    Visit *visits = ARENA_NEW(arena, Visit, tour->visit_count);
    if (arena->failed)
        return NULL;
    for (uint32_t i = 0; i < tour->visit_count; i++)
        visits[i] = (Visit){tour->visits[i].cell, MIN(tour->visits[i].number, cells)};
    *cover = (Cover){.task = {course->budget, arena, &cover->puzzle, &cover->tour, effort},
                     .puzzle = *course->puzzle,
                     .tour = *tour,
                     .strand = {.closed = course->strand.closed, .size = cells}};
    cover->puzzle.tour = &cover->tour;
    cover->tour.aim = AIM_COVER;
    cover->tour.strands = &cover->strand;
    cover->tour.visits = visits;
    return &cover->task;
}

Answer cover_find(const TourTask *task) {
    Answer answer = refute_tour(task->budget, task->results, task->puzzle, false);
    if (answer.status == LF_UNKNOWN && repair_suits(task->tour))
        answer = repair_find(task);
    if (answer.status == LF_UNKNOWN)
        answer = refute_tour(task->budget, task->results, task->puzzle, true);
    return answer;
}

Answer cover_count(const TourTask *task) {
    return frontier_suits(task->tour) ? frontier_count(task) : (Answer){0};
}
