/* Results as JSON. The keys are part of the program's interface: add to them, and rename none. */
#include "view/report.h"

#include "lang/movelist_letters.h"
#include "model/plane.h"
#include "view/board.h"
#include "view/chess.h"
#include "view/design.h"
#include "view/json.h"
#include "view/json_parts.h"
#include "view/phrases.h"
#include "view/play.h"
#include "view/setup.h"
#include "view/tour.h"

static void begin_object(Text *text, lf_status status) {
    static const char *const names[] = {
        [LF_UNKNOWN] = "unknown", [LF_SOLVED] = "solved", [LF_IMPOSSIBLE] = "impossible",
        [LF_ILLEGAL] = "illegal", [LF_FAILED] = "failed", [LF_ERROR] = "error"};
    json_open(text, NULL, '{');
    json_string(text, "status", names[status]);
}

static void add_limit(Text *text, const lf_summary *summary) {
    json_string(text, "limit", limit_name(summary->limit));
    json_number(text, "lower_bound", summary->lower_bound);
}

static void add_moves(Text *text, const Report *report) {
    if (report->puzzle->plane)
        json_men(text, "army", report->puzzle, report->puzzle->start);
    if (report->puzzle->rest > 0)
        json_number(text, "resting", report->summary.resting);
    if (report->notation != LF_NOTATION_CELLS)
        json_string(text, notation_name(report->notation),
                    write_in_notation(text->arena, &report->replay, report->notation));
    json_open(text, "moves", '[');
    for (uint32_t i = 0; i < report->replay.move_count; i++) {
        const lf_move *move = &report->replay.steps[i];
        json_open_move(text, move);
        if (is_longer_form(move) || report->puzzle->train)
            json_string(text, "text", move->text);
        text_add(text, "}");
    }
    text_add(text, "]");
}

static void add_solution(Text *text, const Report *report) {
    if (!report->summary.goal)
        return;
    json_number(text, "length", report->summary.length);
    json_bool(text, "optimal", report->summary.optimal);
    if (!report->summary.optimal && report->summary.status == LF_SOLVED)
        json_number(text, "lower_bound", report->summary.lower_bound);
    add_moves(text, report);
}

static void add_count(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (summary->status != LF_SOLVED) {
        add_solution(text, report);
        return;
    }
    if (summary->optimal)
        json_number(text, "length", summary->length);
    if (summary->optimal && report->puzzle->rest == REST_MOST)
        json_number(text, "resting", summary->resting);
    if (summary->any_length) {
        json_bool(text, "any_length", true);
        json_number(text, "longest", summary->longest);
    }
    json_string(text, "solutions", summary->solutions);
}

static void add_census(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    json_count(text, "positions", summary->positions);
    json_open(text, "depths", '[');
    for (size_t depth = 0; depth < summary->depth_count; depth++)
        json_count(text, NULL, summary->depths[depth]);
    text_add(text, "]");
    if (summary->status != LF_SOLVED)
        return;
    json_open(text, "farthest", '[');
    for (uint32_t i = 0; i < report->farthest_count; i++)
        json_string(text, NULL, write_position(text->arena, report->puzzle, report->farthest[i]));
    text_add(text, "]");
}

static void add_replay(Text *text, const Report *report) {
    const Replay *replay = &report->replay;
    json_number(text, "length", report->summary.length);
    json_bool(text, "goal", replay->goal);
    if (replay->illegal_move) {
        json_number(text, "move_number", (uint64_t)replay->move_count + 1);
        json_string(text, "move", replay->illegal_move);
    }
    json_string(text, "position", write_position(text->arena, report->puzzle, replay->game.names));
    if (report->puzzle->plane) {
        json_string(text, "top_left", report->puzzle->cells[0].name);
        json_men(text, "men", report->puzzle, replay->game.state);
    }
    add_moves(text, report);
}

static void add_checks(Text *text, const Report *report) {
    json_string(text, "name", report->name);
    json_open(text, "checks", '[');
    for (uint32_t i = 0; i < report->check_count; i++) {
        const lf_check *check = &report->checks[i];
        json_open(text, NULL, '{');
        json_number(text, "line", check->line);
        json_string(text, "statement", check->statement);
        json_string(text, "verdict", verdict_name(check));
        json_string(text, "found", check->found);
        text_add(text, "}");
    }
    text_add(text, "]");
}

static void add_arrangements(Text *text, const Report *report) {
    json_count(text, "arrangements", report->arrangement_count);
    json_count(text, "reachable", report->reachable);
    json_count(text, "unreachable", report->unreachable);
    json_open(text, "goals", '[');
    for (uint32_t i = 0; i < report->arrangement_count; i++) {
        const lf_arrangement *arrangement = &report->arrangements[i];
        json_open(text, NULL, '{');
        json_string(text, "position", arrangement->position);
        if (arrangement->status != LF_UNKNOWN)
            json_bool(text, "reachable", arrangement->status == LF_SOLVED);
        text_add(text, "}");
    }
    text_add(text, "]");
}

static void add_marks(Text *text, const Report *report) {
    json_open(text, "marks", '{');
    for (Cell cell = 0; cell < report->puzzle->cell_count; cell++)
        json_string(text, report->puzzle->cells[cell].name, report->marks[cell]);
    text_add(text, "}");
}

static void add_end_of_list(Text *text, const Report *report) {
    json_string(text, "listed", report->summary.solutions);
    json_bool(text, "complete", report->summary.complete);
}

void report_as_json(Text *text, const Report *report) {
    static void (*const add_body[])(Text *, const Report *) = {
        [REPORT_SOLVE] = add_solution, [REPORT_COUNT] = add_count,
        [REPORT_CENSUS] = add_census,  [REPORT_REPLAY] = add_replay,
        [REPORT_TEST] = add_checks,    [REPORT_GOALS] = add_arrangements,
        [REPORT_ENTRY] = add_solution, [REPORT_LIST] = add_end_of_list};
    const lf_summary *summary = &report->summary;
    begin_object(text, summary->status);
    if (report->play.is_play)
        json_string(text, "metric", play_unit(report->puzzle));
    else if (report->puzzle && !report->puzzle->tour && !report->puzzle->setup &&
             summary->status != LF_IMPOSSIBLE)
        json_string(text, "metric", length_unit(report->puzzle));
    if (summary->status == LF_UNKNOWN)
        add_limit(text, summary);
    if (summary->reason)
        json_string(text, "reason", summary->reason);
    if (report->puzzle && report->marks)
        add_marks(text, report);
    if (summary->symmetries > 0)
        json_number(text, "symmetries", summary->symmetries);
    bool is_general = report->kind == REPORT_TEST || report->kind == REPORT_LIST;
    if (report->play.is_play)
        play_as_json(text, report);
    else if (report->puzzle && report->kind == REPORT_DESIGN)
        design_as_json(text, report);
    else if (report->puzzle && report->puzzle->tour && !is_general)
        tour_as_json(text, report);
    else if (report->puzzle && report->puzzle->setup && !is_general)
        setup_as_json(text, report);
    else if (report->puzzle && report->puzzle->chess && !is_general)
        chess_as_json(text, report);
    else if (report->puzzle)
        add_body[report->kind](text, report);
    text_add(text, "}\n");
}

void diagnostic_as_json(Text *text, const lf_diagnostic *diagnostic) {
    begin_object(text, LF_ERROR);
    json_string(text, "message", diagnostic->message);
    json_ordinal(text, "line", diagnostic->line);
    json_ordinal(text, "column", diagnostic->column);
    if (diagnostic->name)
        json_string(text, "file", diagnostic->name);
    text_add(text, "}\n");
}

void source_as_json(Text *text, const char *source) {
    begin_object(text, LF_SOLVED);
    json_string(text, "text", source);
    text_add(text, "}\n");
}
