#include "view/design.h"

#include "view/board.h"
#include "view/layout.h"
#include "view/phrases.h"
#include "view/train.h"

#include <string.h>

enum { HARDEST_DRAWN = 4 };

static const char *unit_of(const Puzzle *puzzle) {
    return puzzle->tour ? "cells" : length_unit(puzzle);
}

static bool is_route(const Puzzle *puzzle) {
    return puzzle->tour && puzzle->tour->aim != AIM_COVER;
}

static void add_effect(Text *text, const Report *report, const lf_choice *choice) {
    uint64_t best = report->summary.length;
    if (choice->effect == LF_EFFECT_UNDECIDED) {
        text_add(text, "undecided");
    } else if (report->design.defends) {
        text_add(text, choice->effect == LF_EFFECT_LOSES   ? "escapes"
                       : choice->effect == LF_EFFECT_KEEPS ? "holds out longest: "
                                                           : "holds out for ");
        if (choice->effect != LF_EFFECT_LOSES)
            add_quantity(text, choice->length, unit_of(report->puzzle));
    } else if (choice->effect == LF_EFFECT_DELAYS) {
        text_add(text, "wastes ");
        add_quantity(text, choice->length - best, unit_of(report->puzzle));
    } else {
        text_add(text, choice->effect == LF_EFFECT_LOSES ? "loses"
                       : is_route(report->puzzle)        ? "keeps a longest route open"
                       : report->puzzle->tour            ? "keeps a tour open"
                                                         : "keeps the minimum");
    }
    if (!choice->move.counts && !report->puzzle->train)
        text_add(text, report->puzzle->metric == LF_METRIC_RUNS ? " (goes on with the run)"
                                                                : " (goes on with the play)");
}

static void add_choices(Text *text, const Report *report) {
    const DesignReport *design = &report->design;
    const char **labels = ARENA_NEW(text->arena, const char *, design->choice_count);
    size_t width = 0;
    for (uint32_t i = 0; i < design->choice_count && !text->arena->failed; i++) {
        const lf_move *move = &design->choices[i].move;
        bool names_piece =
            !report->puzzle->chess && !report->puzzle->train && strcmp(move->piece, ".") != 0;
        labels[i] =
            names_piece ? arena_format(text->arena, "%s: %s", move->piece, move->text) : move->text;
        width = labels[i] ? MAX(width, width_of(labels[i])) : 0;
    }
    if (design->choice_count > 0)
        end_line(text);
    else if (!report->summary.goal)
        text_add(text, "No move is possible.\n");
    for (uint32_t i = 0; i < design->choice_count && !text->arena->failed; i++) {
        text_add(text, "  ");
        add_left(text, labels[i], width + 3);
        add_effect(text, report, &design->choices[i]);
        end_line(text);
    }
}

static void add_advice(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (report->design.played > 0) {
        text_add(text, "After ");
        add_quantity(text, report->design.played, unit_of(report->puzzle));
        text_add(text, ": ");
    } else {
        text_add(text, "At the start: ");
    }
    if (summary->goal) {
        text_add(text, "the goal is reached.\n");
    } else if (summary->status == LF_SOLVED) {
        add_quantity(text, summary->length, unit_of(report->puzzle));
        text_add(text, is_route(report->puzzle) ? " to go, on a longest route.\n"
                       : report->puzzle->tour   ? " to go, and the tour can be finished.\n"
                                                : " to go, with best play.\n");
    } else {
        text_add(text, summary->status == LF_UNKNOWN ? "undecided.\n" : "it cannot be won.\n");
    }
    if (summary->reason)
        add_wrapped(text, summary->reason, 0);
    if (summary->limit != LF_LIMIT_NONE)
        text_format(text, "%s.\n", limit_phrase(summary->limit));
    if (report->replay.game.puzzle) {
        end_line(text);
        draw_board(text, report->puzzle, report->replay.game.names);
    }
    if (report->puzzle->train) {
        end_line(text);
        train_draw_state(text, report->puzzle, report->replay.game.state);
    }
    add_choices(text, report);
}

static void add_hardest(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    uint64_t total = summary->depths[summary->depth_count - 1];
    uint32_t drawn = boards ? report->farthest_count : MIN(report->farthest_count, HARDEST_DRAWN);
    if (total == 1)
        text_add(text, "The hardest start takes ");
    else
        text_format(text, "The %s hardest starts take ", grouped_number(text->arena, total));
    add_quantity(text, summary->length, unit_of(report->puzzle));
    text_add(text, ". A goal can be reached from ");
    add_quantity(text, summary->positions, "starts");
    text_add(text, ".\n");
    if (summary->reason)
        add_wrapped(text, summary->reason, 0);
    for (uint32_t i = 0; i < drawn; i++) {
        end_line(text);
        draw_board(text, report->puzzle, report->farthest[i]);
    }
    if (report->farthest_count < total)
        text_format(text, "\n%u of them, for --start:\n", report->farthest_count);
    else
        text_add(text, "\nFor --start:\n");
    for (uint32_t i = 0; i < report->farthest_count; i++)
        text_format(text, "  %s\n", report->design.starts[i]);
    add_depth_table(text, summary);
}

/* A file for --batch: all but the starts is a comment. */
static void add_scrambles(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    text_add(text, "# ");
    add_quantity(text, report->farthest_count, "starts");
    text_add(text, " at exactly ");
    add_quantity(text, summary->length, unit_of(report->puzzle));
    text_add(text, " from the goal.\n");
    if (summary->limit != LF_LIMIT_NONE)
        text_format(text, "# %s.\n", limit_phrase(summary->limit));
    if (summary->reason)
        text_format(text, "# %s\n", summary->reason);
    for (uint32_t i = 0; i < report->farthest_count; i++)
        text_format(text, "%s\n", report->design.starts[i]);
}

static void add_dead_ends(Text *text, const lf_summary *summary) {
    add_quantity(text, summary->positions, "positions");
    text_format(text,
                " can be reached.\nNo goal can be reached from %s of them.\nOf those, %s %s no "
                "move at all.\n",
                grouped_number(text->arena, summary->lost),
                grouped_number(text->arena, summary->stuck), summary->stuck == 1 ? "has" : "have");
}

void design_as_text(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    if (report->design.question == DESIGN_SCRAMBLE) {
        add_scrambles(text, report);
        return;
    }
    if (report->puzzle->title)
        text_format(text, "%s\n", report->puzzle->title);
    if (report->design.question == DESIGN_ADVICE)
        add_advice(text, report);
    else if (summary->status == LF_UNKNOWN)
        text_format(text, "%s.\n", limit_phrase(summary->limit));
    else if (summary->status == LF_IMPOSSIBLE)
        add_wrapped(text, summary->reason, 0);
    else if (report->design.question == DESIGN_HARDEST)
        add_hardest(text, report, boards);
    else
        add_dead_ends(text, summary);
}
