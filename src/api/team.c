/* Leading and following. Each job comes with the puzzle's source, which a follower reads for
 * itself. */
#include "api/questions.h"
#include "study/follow.h"

typedef struct {
    uint64_t without, symmetry, metric, length, setting_count;
} Terms;

static void write_preamble(Packet *preamble, const lf_options *options, const lf_source *source) {
    Terms terms = {options->without, options->symmetry, source->metric, source->length,
                   source->setting_count};
    packet_clear(preamble);
    packet_add(preamble, &terms, 1, sizeof terms);
    packet_add(preamble, source->text, source->length, 1);
    packet_add_string(preamble, source->start);
    packet_add_string(preamble, source->from);
    for (size_t i = 0; i < source->setting_count; i++) {
        packet_add_string(preamble, source->settings[i].name);
        packet_add_word(preamble, (uint64_t)source->settings[i].value);
    }
}

/* NULL when memory is out. */
static lf_puzzle *read_preamble(Budget *budget, Packet *orders) {
    Terms terms = {0};
    packet_copy(orders, &terms, 1, sizeof terms);
    budget->options.without = (unsigned)terms.without;
    budget->options.symmetry = terms.symmetry;
    lf_setting *settings = budget_alloc(budget, (size_t)terms.setting_count, sizeof *settings);
    lf_source source = {.length = (size_t)terms.length,
                        .settings = settings,
                        .setting_count = (size_t)terms.setting_count,
                        .metric = (lf_metric)terms.metric};
    source.text = packet_take(orders, terms.length, 1);
    source.start = packet_string(orders);
    source.from = packet_string(orders);
    for (size_t i = 0; settings && i < source.setting_count; i++) {
        settings[i].name = packet_string(orders);
        settings[i].value = (int64_t)packet_word(orders);
    }
    lf_puzzle *puzzle =
        settings && !orders->failed ? lf_puzzle_parse(&budget->host, &source) : NULL;
    budget_free(budget, settings);
    return puzzle;
}

void begin_question(lf_solver *solver, const lf_puzzle *puzzle) {
    Team *team = solver->team;
    budget_restart(&solver->budget);
    if (!team)
        return;
    write_preamble(&team->preamble, &solver->budget.options, &puzzle->source);
    team->puzzle = puzzle->parsed.puzzle;
    solver->budget.team = team->preamble.failed ? NULL : team;
}

void end_question(lf_solver *solver) {
    folder_leave(&solver->folder);
    solver->budget.folder = NULL;
    solver->budget.when_long = NULL;
    solver->budget.team = NULL;
}

bool lf_solver_lead(lf_solver *solver, const lf_team *team) {
    if (!solver)
        return false;
    team_free(&solver->handle.budget, solver->team);
    solver->team = team_new(&solver->handle.budget, team);
    return solver->team != NULL;
}

static void do_job(lf_solver *solver, Crew *crew, Job job, Packet *orders) {
    bool has_folder = packet_word(orders);
    lf_puzzle *puzzle = read_preamble(&solver->budget, orders);
    if (!puzzle)
        budget_stop(&solver->budget, LF_LIMIT_MEMORY);
    else if (puzzle->parsed.puzzle && (!has_folder || join_work_folder(solver)))
        study_follow(solver->study, puzzle->parsed.puzzle, crew, job, orders);
    /* Before the leader is let go, which may claim the folder again at once. */
    end_question(solver);
    crew_dismiss(crew);
    lf_puzzle_free(puzzle);
}

bool lf_solver_follow(lf_solver *solver, const lf_team *team) {
    Team *own = solver ? team_new(&solver->handle.budget, team) : NULL;
    if (!own)
        return false;
    Budget *budget = &solver->budget;
    lf_options options = budget->options;
    Packet orders = {.budget = budget};
    Crew crew;
    for (Job job; (job = crew_await(budget, own, &crew, &orders)) != JOB_NONE;)
        do_job(solver, &crew, job, &orders);
    budget->options = options;
    packet_free(&orders);
    team_free(&solver->handle.budget, own);
    return true;
}

void lf_team_release(const lf_team *team) {
    team_release(team);
}
