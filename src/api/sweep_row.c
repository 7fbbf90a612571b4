/* The questions behind one row of a sweep. Where no columns are named, a question that does not
 * suit the puzzle is passed over, so that every kind of puzzle gets those that it has. */
#include "api/sweep.h"

#include "base/bits.h"

#include <inttypes.h>
#include <string.h>

/* The effort for a census that nobody asked for. It is memory and not time, so that the same cells
 * are left blank on any machine. */
static const size_t GLANCE_BYTES = (size_t)16 << 20;

typedef struct Filling {
    Sweep *sweep;
    const lf_puzzle *puzzle;
    lf_row *row;
    unsigned wanted, suited; /* columns */
    const char *refusal;     /* the first */
} Filling;

static const char *copy(Filling *filling, const char *text) {
    return text ? arena_format(filling->sweep->arena, "%s", text) : NULL;
}

/* Notes what became of a question, and returns whether it was settled. */
static bool is_settled(Filling *filling, const lf_summary *summary, lf_column column) {
    if (summary->status == LF_ERROR) {
        if (!filling->refusal)
            filling->refusal = copy(filling, summary->error->message);
        return false;
    }
    filling->suited |= column;
    if (summary->status == LF_UNKNOWN)
        filling->row->limit = summary->limit != LF_LIMIT_NONE ? summary->limit : LF_LIMIT_MEMORY;
    return summary->status != LF_UNKNOWN;
}

static void take_length(Filling *filling, const lf_summary *summary) {
    filling->suited |= LF_COLUMN_LENGTH;
    filling->row->length = summary->distance
                               ? copy(filling, summary->distance)
                               : arena_format(filling->sweep->arena, "%" PRIu64, summary->length);
}

/* Whether its solutions have no length to compare. */
static bool is_cover(const Filling *filling) {
    const Tour *tour = filling->puzzle->parsed.puzzle->tour;
    return filling->puzzle->parsed.puzzle->setup || (tour && tour->aim == AIM_COVER);
}

static bool goes_on(const Filling *filling, lf_column column) {
    return (filling->wanted & column) && filling->row->limit != LF_LIMIT_INTERRUPT;
}

/* A count of the shortest solutions gives their length too. */
static void ask_count(Filling *filling) {
    Sweep *sweep = filling->sweep;
    lf_result *result = lf_count(sweep->solver, filling->puzzle);
    const lf_summary *summary = lf_result_summary(result);
    if (is_settled(filling, summary, LF_COLUMN_SOLUTIONS)) {
        filling->row->solutions = copy(filling, summary->solutions);
        if (!sweep->table->convention)
            sweep->table->convention = copy(filling, summary->convention);
        if (strcmp(summary->solutions, "0") == 0)
            filling->row->status = LF_IMPOSSIBLE;
        else if (goes_on(filling, LF_COLUMN_LENGTH) && summary->optimal && !is_cover(filling) &&
                 summary->length > 0 && !sweep->solver->budget.options.any_length)
            take_length(filling, summary);
    }
    lf_result_free(result);
}

static void ask_length(Filling *filling) {
    lf_options *options = &filling->sweep->solver->budget.options;
    lf_options before = *options;
    options->quick = options->symmetry = options->any_length = false;
    lf_result *result = lf_solve(filling->sweep->solver, filling->puzzle);
    *options = before;
    const lf_summary *summary = lf_result_summary(result);
    if (is_settled(filling, summary, LF_COLUMN_LENGTH)) {
        if (summary->status == LF_IMPOSSIBLE)
            filling->row->status = LF_IMPOSSIBLE;
        else if (summary->optimal || (is_cover(filling) && !summary->position))
            take_length(filling, summary);
    }
    lf_result_free(result);
}

static bool is_beyond(const lf_row *row, const lf_row *other) {
    return other && row->values[0] >= other->values[0] && row->values[1] >= other->values[1];
}

static void ask_census(Filling *filling, bool is_glance) {
    Sweep *sweep = filling->sweep;
    Budget *budget = &sweep->solver->budget;
    if (is_glance && is_beyond(filling->row, sweep->too_large))
        return;
    lf_options before = budget->options;
    if (is_glance) {
        size_t room = budget_room(budget);
        budget->options.memory -= room - MIN(room, GLANCE_BYTES);
        budget->options.engine = before.symmetry ? LF_ENGINE_LAYERED : LF_ENGINE_PLAIN;
        budget->options.threads = 1;
    }
    lf_result *result = lf_census(sweep->solver, filling->puzzle);
    budget->options = before;
    const lf_summary *summary = lf_result_summary(result);
    if (is_glance && summary->status == LF_UNKNOWN && summary->limit != LF_LIMIT_INTERRUPT)
        sweep->too_large = filling->row;
    else if (is_settled(filling, summary, LF_COLUMN_POSITIONS))
        filling->row->positions = arena_format(sweep->arena, "%" PRIu64, summary->positions);
    lf_result_free(result);
}

static void ask_all(Filling *filling) {
    const lf_row *row = filling->row;
    bool is_named = filling->sweep->family->columns != 0;
    if (goes_on(filling, LF_COLUMN_SOLUTIONS))
        ask_count(filling);
    if (goes_on(filling, LF_COLUMN_LENGTH) && !row->length && row->status != LF_IMPOSSIBLE)
        ask_length(filling);
    /* A puzzle with no goal has nothing else to show. */
    if (goes_on(filling, LF_COLUMN_POSITIONS))
        ask_census(filling, !is_named && filling->suited != 0);
}

static unsigned first_choice(const Filling *filling) {
    const lf_family *family = filling->sweep->family;
    if (family->columns != 0)
        return family->columns;
    if (is_cover(filling))
        return LF_COLUMN_SOLUTIONS;
    if (family->one_column)
        return LF_COLUMN_LENGTH;
    return LF_COLUMN_LENGTH | LF_COLUMN_SOLUTIONS |
           (filling->puzzle->parsed.puzzle->chess ? 0 : LF_COLUMN_POSITIONS);
}

void sweep_fill_row(Sweep *sweep, const lf_puzzle *puzzle, lf_row *row) {
    Filling filling = {.sweep = sweep, .puzzle = puzzle, .row = row};
    unsigned named = sweep->family->columns;
    filling.wanted = first_choice(&filling);
    row->status = LF_SOLVED;
    ask_all(&filling);
    if (!named && !filling.suited && filling.wanted == LF_COLUMN_LENGTH) {
        filling.wanted = LF_COLUMN_SOLUTIONS;
        ask_all(&filling);
    }
    sweep->table->columns |= named | filling.suited;
    if (filling.refusal && (named || !filling.suited)) {
        row->status = LF_ERROR;
        row->message = filling.refusal;
    } else if (row->limit != LF_LIMIT_NONE && row->status == LF_SOLVED) {
        row->status = LF_UNKNOWN;
    }
}
