#include "view/train.h"

#include "model/train.h"
#include "view/layout.h"
#include "view/phrases.h"

#include <string.h>

enum { INDENT = 2 };

/* The part of the track that is drawn: the listed cells, and wherever a vehicle comes to stand. */
typedef struct Frame {
    const Puzzle *puzzle;
    uint32_t first, last; /* columns */
    size_t width;         /* of a cell */
    Cell *row;            /* scratch: the cell in each column */
} Frame;

static void widen(Frame *frame, const Value *state) {
    const Puzzle *puzzle = frame->puzzle;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        if (cell >= puzzle->train->listed_count && state[cell] == EMPTY)
            continue;
        size_t width = width_of(puzzle->values[state[cell]].name);
        frame->first = MIN(frame->first, puzzle->cells[cell].column);
        frame->last = MAX(frame->last, puzzle->cells[cell].column);
        frame->width = MAX(frame->width, width + (width > 1));
    }
}

/* Whether some line goes on from the cell. */
static bool is_joined(const Train *train, Cell cell, bool west) {
    for (const TrainLine *line = train->lines; line < train->lines + train->line_count; line++)
        if (line->places[cell] != NO_CELL &&
            train_next_place(line, line->places[cell], west) != NO_CELL)
            return true;
    return false;
}

/* A buffer stop, points to a row above, or more of the same track. */
static const char *end_mark(const Frame *frame, Cell cell, bool west) {
    const Train *train = frame->puzzle->train;
    if (train->is_horizon[cell])
        return "~";
    if (!is_joined(train, cell, west))
        return "|";
    uint32_t column = frame->puzzle->cells[cell].column;
    Cell next = west ? (column > 0 ? frame->row[column - 1] : NO_CELL) : frame->row[column + 1];
    return next != NO_CELL || frame->puzzle->cells[cell].row == 0 ? "~" : west ? "\\" : "/";
}

static void draw_row(Text *text, const Frame *frame, const Value *state, uint32_t row) {
    const Puzzle *puzzle = frame->puzzle;
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    memset(frame->row, 0xff, (puzzle->columns + 1) * sizeof(Cell));
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        uint32_t column = puzzle->cells[cell].column;
        if (puzzle->cells[cell].row != row)
            continue;
        frame->row[column] = cell;
        if (column >= frame->first && column <= frame->last) {
            first = MIN(first, column);
            last = MAX(last, column);
        }
    }
    if (first > last)
        return;
    add_repeated(text, ' ', INDENT + (first - frame->first) * frame->width);
    text_add(text, end_mark(frame, frame->row[first], true));
    for (uint32_t column = first; column <= last; column++)
        add_left(text, puzzle->values[state[frame->row[column]]].name, frame->width);
    text_add(text, end_mark(frame, frame->row[last], false));
    add_repeated(text, ' ', INDENT + (frame->last - last) * frame->width);
    text_add(text, puzzle->cells[frame->row[first]].name);
    if (first < last)
        text_format(text, " to %s", puzzle->cells[frame->row[last]].name);
    end_line(text);
}

static void draw_track(Text *text, const Frame *frame, const Value *state) {
    for (uint32_t row = 0; row < frame->puzzle->rows; row++)
        draw_row(text, frame, state, row);
}

static void add_run(Text *text, const Report *report, uint32_t index, uint32_t *reversals) {
    const lf_move *step = &report->replay.steps[index];
    text_format(text, "%*u. %s", report->replay.move_count < 10 ? 3 : 4, index + 1, step->text);
    if (step->counts && report->summary.metric == LF_METRIC_REVERSALS)
        text_format(text, "   # reversal %u", ++*reversals);
    end_line(text);
}

static void add_runs_with_track(Text *text, const Report *report) {
    const Puzzle *puzzle = report->puzzle;
    const Train *train = puzzle->train;
    Value *state = arena_copy(text->arena, train->start, train_state_size(train), sizeof(Value));
    Frame frame = {puzzle, UINT32_MAX, 0, 1, ARENA_NEW(text->arena, Cell, puzzle->columns + 1)};
    if (!state || !frame.row)
        return;
    widen(&frame, state);
    for (uint32_t i = 0; i < report->replay.move_count; i++) {
        train_play(train, state, report->train_runs[i], NULL);
        widen(&frame, state);
    }
    memcpy(state, train->start, train_state_size(train) * sizeof(Value));
    text_add(text, "\n  Start\n");
    draw_track(text, &frame, state);
    for (uint32_t i = 0, reversals = 0; i < report->replay.move_count; i++) {
        end_line(text);
        add_run(text, report, i, &reversals);
        train_play(train, state, report->train_runs[i], NULL);
        draw_track(text, &frame, state);
    }
}

void train_draw_state(Text *text, const Puzzle *puzzle, const Value *state) {
    Frame frame = {puzzle, UINT32_MAX, 0, 1, ARENA_NEW(text->arena, Cell, puzzle->columns + 1)};
    if (!frame.row)
        return;
    widen(&frame, state);
    draw_track(text, &frame, state);
}

/* "6 reversals (9 moves)". */
static void add_length(Text *text, const lf_summary *summary) {
    add_quantity(text, summary->length, metric_name(summary->metric));
    if (summary->metric == LF_METRIC_MOVES)
        return;
    text_add(text, " (");
    add_quantity(text, summary->move_count, "moves");
    text_add(text, ")");
}

static void add_search(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    if (summary->status == LF_UNKNOWN)
        add_stop(text, report);
    if (summary->goal) {
        text_add(text, summary->status == LF_SOLVED ? "Solved in " : "The best found takes ");
        add_length(text, summary);
        text_add(text, summary->optimal ? ", proved least.\n" : ", not proved least.\n");
    }
    if (!summary->optimal && summary->lower_bound > 0) {
        text_add(text, "Any solution takes at least ");
        add_quantity(text, summary->lower_bound, metric_name(summary->metric));
        text_add(text, ".\n");
    }
    if (boards && summary->goal)
        add_runs_with_track(text, report);
    for (uint32_t i = 0, reversals = 0; !boards && i < report->replay.move_count; i++) {
        text_add(text, i == 0 ? "\n" : "");
        add_run(text, report, i, &reversals);
    }
}

static void add_replay(Text *text, const Report *report, bool boards) {
    if (report->summary.status == LF_SOLVED) {
        text_add(text, report->summary.goal ? "Legal, and reaches a goal in " : "Legal: ");
        add_length(text, &report->summary);
        text_add(text, ".\n");
    } else {
        add_wrapped(text, report->summary.reason, 0);
    }
    if (boards)
        add_runs_with_track(text, report);
}

void train_as_text(Text *text, const Report *report, bool boards) {
    if (report->kind == REPORT_REPLAY) {
        add_replay(text, report, boards);
    } else if (report->summary.status == LF_IMPOSSIBLE) {
        text_add(text, "There is no solution.\n");
        add_reason(text, report);
    } else {
        add_search(text, report, boards);
    }
}
