/* The hardest starts, and dead ends. */
#include "search/task.h"
#include "study/starts.h"

static Answer tally_starts(Starts *starts) {
    Arena *results = starts->bench->results;
    Answer answer = {.status = LF_SOLVED};
    for (uint32_t number = 0; number < starts->count; number++) {
        uint32_t distance = starts_distance(starts, number);
        if (distance != CHART_LOST)
            answer.depth_count = MAX(answer.depth_count, distance + 1);
    }
    if (answer.depth_count == 0)
        return (Answer){.status = LF_IMPOSSIBLE,
                        .reason = "No goal can be reached from any arrangement of the pieces."};
    uint64_t *depths = ARENA_NEW(results, uint64_t, answer.depth_count);
    Task task = {.budget = starts->bench->budget,
                 .results = results,
                 .puzzle = starts->puzzle,
                 .space = starts->space};
    for (uint32_t number = 0; depths && number < starts->count; number++) {
        uint32_t distance = starts_distance(starts, number);
        if (distance == CHART_LOST)
            continue;
        depths[distance]++;
        answer.positions++;
        if (distance + 1 == answer.depth_count &&
            !answer_offer_farthest(&task, &answer, starts->state))
            return (Answer){0};
    }
    answer.depths = depths;
    return depths ? answer : (Answer){0};
}

static Design find_hardest(Starts *starts) {
    const Bench *bench = starts->bench;
    if (starts->backwards) {
        budget_explain(bench->budget, "A census backwards, as the goal is one position.");
        Answer census = ask_from_position(bench->study, starts->backwards, starts->backwards->start,
                                          QUESTION_CENSUS, bench->results);
        return (Design){.answer = census, .complete = census.status == LF_SOLVED};
    }
    if (starts_chart_all(starts))
        return (Design){.answer = tally_starts(starts), .complete = true};
    Answer answer = starts_chart_connected(starts, NO_KEY) ? tally_starts(starts) : (Answer){0};
    /* That this start is hopeless says nothing of the others. */
    if (answer.status != LF_SOLVED)
        return (Design){0};
    answer.reason = STARTS_ONLY_CONNECTED;
    return (Design){.answer = answer};
}

Design design_hardest(const Bench *bench, const Puzzle *puzzle) {
    const char *obstacle = starts_obstacle_to_comparing(puzzle);
    if (obstacle)
        return (Design){.answer = {.status = LF_ERROR, .reason = obstacle}};
    Starts starts;
    Design design = starts_open(&starts, bench, puzzle) ? find_hardest(&starts) : (Design){0};
    starts_close(&starts);
    if (design.answer.status == LF_SOLVED)
        design.answer.length = design.answer.depth_count - 1;
    return design;
}

Design design_dead_ends(const Bench *bench, const Puzzle *puzzle) {
    if (starts_obstacle(puzzle))
        return (Design){.answer = {.status = LF_ERROR, .reason = starts_obstacle(puzzle)}};
    Arena arena = {.budget = bench->budget};
    const Space *space =
        space_of_rules(&arena, puzzle, puzzle->rest == REST_MOST ? 0 : puzzle->rest);
    Chart chart = {0};
    Design design = {0};
    if (space && chart_open(&chart, bench->budget, space, LF_METRIC_MOVES) &&
        chart_add(&chart, space->start) != NO_KEY && chart_measure(&chart, space, true, NO_KEY)) {
        design.answer = (Answer){.status = LF_SOLVED, .positions = chart.states.count};
        for (uint32_t number = 0; number < chart.states.count; number++) {
            bool is_lost = chart.distances[number] == CHART_LOST;
            design.lost += is_lost;
            design.stuck += is_lost && chart.first_link[number] == chart.first_link[number + 1];
        }
    }
    chart_close(&chart);
    arena_free(&arena);
    return design;
}
