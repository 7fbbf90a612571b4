#include "tour/frontier/campaign.h"

#include "scale/journal.h"
#include "tour/frontier/forecast.h"

/* A few milliseconds' work. */
enum { BRIEF_STATES = 100000 };

static bool sweep_alone(Sweep *sweep) {
    Crew crew = crew_of_one(sweep->arena->budget);
    return sweep_run(sweep, &crew, false);
}

static bool is_over_soon(Sweep *sweep) {
    sweep->effort = BRIEF_STATES;
    bool is_over = sweep_alone(sweep);
    sweep->effort = 0;
    return is_over;
}

static bool sweep_with_crew(Sweep *sweep) {
    Budget *budget = sweep->arena->budget;
    Packet brief = {.budget = budget};
    packet_add_word(&brief, sweep->key);
    packet_add(&brief, &sweep->expected, 1, sizeof sweep->expected);
    graph_write(&brief, &sweep->graph);
    Crew crew = crew_summon(budget, NULL, JOB_SWEEP, &brief);
    packet_free(&brief);
    bool finished = sweep_run(sweep, &crew, journal_is_wanted(budget));
    crew_dismiss(&crew);
    return finished;
}

bool campaign_lead(Sweep *sweep) {
    Budget *budget = sweep->arena->budget;
    if (sweep->effort)
        return sweep_alone(sweep);
    if (!forecast_tell(sweep))
        return false;
    if (!journal_is_wanted(budget) && crew_available(budget, NULL) == 1)
        return sweep_alone(sweep);
    if (is_over_soon(sweep))
        return true;
    budget_forgive(budget, LF_LIMIT_MEMORY);
    return !budget_spent(budget) && sweep_with_crew(sweep);
}

void campaign_follow(Crew *crew, Packet *brief) {
    Arena arena = {.budget = crew->budget};
    Sweep sweep = {.arena = &arena, .key = packet_word(brief)};
    if (packet_copy(brief, &sweep.expected, 1, sizeof sweep.expected) &&
        graph_read(&arena, brief, &sweep.graph) && plan_steps(&arena, &sweep.graph, &sweep.plan))
        sweep_run(&sweep, crew, journal_is_wanted(crew->budget));
    arena_free(&arena);
}
