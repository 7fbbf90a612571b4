/* lf_advise: reading the moves so far, and marking the choices. */
#include "api/bench.h"
#include "api/play.h"
#include "lang/chess_notation.h"
#include "lang/fen.h"
#include "lang/itinerary.h"

#include <string.h>

/* A list that is refused turns the result into that of a replay. */
typedef Advice Consult(lf_result *result, lf_solver *solver, const lf_puzzle *puzzle,
                       const char *moves);

static Advice refer_to_replay(lf_result *result, const lf_puzzle *puzzle, const char *moves) {
    result->report.kind = REPORT_REPLAY;
    genre_of(result->report.puzzle)->replay(result, puzzle, moves);
    return (Advice){0};
}

static Advice consult_on_moves(lf_result *result, lf_solver *solver, const lf_puzzle *puzzle,
                               const char *moves) {
    Arena *arena = &result->handle.arena;
    Report *report = &result->report;
    Replay replay = replay_text(arena, report->puzzle, moves);
    if (replay.status == LF_ERROR || replay.illegal_move)
        return refer_to_replay(result, puzzle, moves);
    const char *shown = show_puzzle(arena, &puzzle->parsed);
    const char *identity =
        shown ? arena_format(arena, "%d %s", (int)report->puzzle->metric, shown) : NULL;
    if (!solver->adviser)
        solver->adviser = adviser_new(&solver->budget);
    if (!identity || !solver->adviser || replay.status == LF_UNKNOWN)
        return (Advice){0};
    report->replay = replay;
    report->puzzle = replay.game.puzzle;
    report->summary.move_count = replay.move_count;
    report->summary.resting = replay.game.resting;
    report->design.played = replay.game.length;
    Bench bench = bench_of(solver, result);
    return advise_on_moves(&bench, solver->adviser, identity, &replay);
}

static Advice consult_on_tour(lf_result *result, lf_solver *solver, const lf_puzzle *puzzle,
                              const char *moves) {
    Arena *arena = &result->handle.arena;
    const Puzzle *model = result->report.puzzle;
    if (model->tour->strand_count != 1)
        return advice_refused("hints are for one tour or route, not for several at once");
    Route route = {0};
    if (moves[strspn(moves, " \t\r\n")] != '\0') {
        ItineraryRead read = read_itinerary(arena, model, moves);
        if (!read.is_read || read.itinerary.count != 1)
            return refer_to_replay(result, puzzle, moves);
        route = read.itinerary.routes[0];
        TourFault fault = judge_itinerary(arena, model, read.itinerary);
        if (fault.reason && fault.place < route.count)
            return refer_to_replay(result, puzzle, moves);
    }
    result->report.design.played = route.count;
    Bench bench = bench_of(solver, result);
    return advise_on_tour(&bench, model, route);
}

static Advice consult_on_chess(lf_result *result, lf_solver *solver, const lf_puzzle *puzzle,
                               const char *moves) {
    Arena *arena = &result->handle.arena;
    const Puzzle *model = result->report.puzzle;
    GameRead read = {.status = LF_SOLVED, .end = model->chess->start};
    if (moves[strspn(moves, " \t\r\n")] != '\0')
        read = read_game(arena, &model->chess->start, moves);
    if (read.status != LF_SOLVED)
        return refer_to_replay(result, puzzle, moves);
    result->report.design.played = read.line.count;
    result->report.summary.fen = write_fen(arena, &read.end);
    Bench bench = bench_of(solver, result);
    Advice advice = advise_on_chess(&bench, model->chess, read.line, &read.end);
    ChessMove legal[MAX_CHESS_MOVES];
    chess_legal_moves(&read.end, legal);
    for (uint32_t i = 0; i < advice.count; i++)
        advice.candidates[i].move = describe_chess_move(arena, model, &read.end, legal[i]);
    return advice;
}

static Advice consult_on_trains(lf_result *result, lf_solver *solver, const lf_puzzle *puzzle,
                                const char *moves) {
    Report *report = &result->report;
    Playing playing = {
        .result = result, .arena = &result->handle.arena, .report = report, .puzzle = puzzle};
    playing_trains(&playing, moves);
    if (report->summary.status != LF_SOLVED) {
        report->kind = REPORT_REPLAY;
        return (Advice){0};
    }
    report->design.played = report->replay.game.length;
    Bench bench = bench_of(solver, result);
    return advise_on_trains(&bench, report->puzzle, report->replay.game.state, playing.choices.at,
                            playing.choices.count);
}

/* From the mover's point of view, with what is undecided between the won and the lost. */
static bool is_better(const Advice *advice, Prospect a, Prospect b) {
    static const int places[] = {[LF_SOLVED] = 0, [LF_UNKNOWN] = 1, [LF_IMPOSSIBLE] = 2};
    if (a.status != b.status)
        return (places[a.status] < places[b.status]) != advice->defends;
    if (a.status != LF_SOLVED)
        return false;
    return a.length != b.length ? (a.length < b.length) != advice->defends : a.rank < b.rank;
}

static void sort_candidates(const Advice *advice) {
    Candidate *candidates = advice->candidates;
    for (uint32_t i = 1; i < advice->count; i++) {
        Candidate moved = candidates[i];
        uint32_t at = i;
        for (; at > 0 && is_better(advice, moved.prospect, candidates[at - 1].prospect); at--)
            candidates[at] = candidates[at - 1];
        candidates[at] = moved;
    }
}

static lf_choice mark(const Advice *advice, const Candidate *candidate) {
    Prospect after = candidate->prospect;
    if (after.status == LF_IMPOSSIBLE)
        return (lf_choice){candidate->move, LF_EFFECT_LOSES, 0};
    if (after.status != LF_SOLVED || advice->here.status == LF_UNKNOWN)
        return (lf_choice){candidate->move, LF_EFFECT_UNDECIDED, 0};
    bool keeps = advice->here.status == LF_SOLVED && after.length == advice->here.length;
    return (lf_choice){candidate->move, keeps ? LF_EFFECT_KEEPS : LF_EFFECT_DELAYS, after.length};
}

static void take_advice(lf_result *result, const lf_solver *solver, const Advice *advice) {
    lf_summary *summary = &result->report.summary;
    lf_choice *choices = ARENA_NEW(&result->handle.arena, lf_choice, advice->count);
    if (!choices)
        return;
    sort_candidates(advice);
    bool is_whole = advice->here.status != LF_UNKNOWN;
    for (uint32_t i = 0; i < advice->count; i++) {
        choices[i] = mark(advice, &advice->candidates[i]);
        is_whole &= choices[i].effect != LF_EFFECT_UNDECIDED;
    }
    summary->status = advice->here.status;
    summary->reason = advice->here.reason;
    summary->limit = is_whole || advice->stopped_by_choice ? LF_LIMIT_NONE : bench_limit(solver);
    summary->optimal = summary->status == LF_SOLVED;
    summary->length = summary->lower_bound = summary->optimal ? advice->here.length : 0;
    summary->goal = summary->optimal && summary->length == 0 &&
                    (!result->report.replay.game.state || result->report.replay.goal);
    result->report.design.choices = choices;
    result->report.design.choice_count = advice->count;
    summary->defends = result->report.design.defends = advice->defends;
}

lf_result *lf_advise(lf_solver *solver, const lf_puzzle *puzzle, const char *moves) {
    lf_result *result = solver ? begin_result(puzzle, REPORT_DESIGN) : NULL;
    if (!result || !result->report.puzzle)
        return result;
    const Puzzle *model = result->report.puzzle;
    if (model->setup) {
        set_error(result, (lf_diagnostic){.message = "this puzzle has no moves to advise on",
                                          .name = puzzle->name});
        return result;
    }
    moves = decode_moves(result, puzzle, moves);
    if (!moves)
        return end_result(result);
    Consult *consult = model->tour    ? consult_on_tour
                       : model->chess ? consult_on_chess
                       : model->train ? consult_on_trains
                                      : consult_on_moves;
    lf_options options = bench_begin(solver);
    Advice advice = consult(result, solver, puzzle, moves);
    solver->budget.options = options;
    if (advice.here.status == LF_ERROR)
        set_error(result, (lf_diagnostic){.message = advice.here.reason, .name = puzzle->name});
    else if (result->report.kind == REPORT_DESIGN)
        take_advice(result, solver, &advice);
    return end_result(result);
}

const lf_choice *lf_result_choice(const lf_result *result, size_t index) {
    const DesignReport *design = &result_report(result)->design;
    return index < design->choice_count ? &design->choices[index] : NULL;
}
