/* Results for people. The numbered moves are in the notation that `replay` reads. */
#include "view/report.h"

#include "lang/movelist_letters.h"
#include "model/plane.h"
#include "view/board.h"
#include "view/chess.h"
#include "view/design.h"
#include "view/layout.h"
#include "view/phrases.h"
#include "view/setup.h"
#include "view/tour.h"
#include "view/train.h"

#include <string.h>

enum { INDENT = 2, COLUMN_GAP = 3, BAR_WIDTH = 40, FARTHEST_DRAWN = 4 };

/* "7 plays (16 moves)". */
static void add_length(Text *text, const lf_summary *summary) {
    add_quantity(text, summary->length, metric_name(summary->metric));
    if (summary->metric != LF_METRIC_MOVES && summary->move_count > 0) {
        text_add(text, " (");
        add_quantity(text, summary->move_count, "moves");
        text_add(text, ")");
    }
}

static void add_resting(Text *text, const Report *report) {
    if (report->puzzle->rest == 0)
        return;
    text_add(text, " with ");
    add_quantity(text, report->summary.resting, "pieces");
    text_add(text, " at rest");
}

static void add_symmetries(Text *text, const lf_summary *summary) {
    if (summary->symmetries == 1)
        text_add(text, "The puzzle has no symmetry, so nothing was merged.\n");
    else if (summary->symmetries > 1)
        text_format(text, "Mirror images count as one, under %s symmetries.\n",
                    grouped_number(text->arena, summary->symmetries));
}

static size_t digits_in(uint32_t number) {
    size_t digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

/* The counted units, numbered, in as many columns as fit. */
static void add_move_table(Text *text, const Replay *replay) {
    uint32_t count = replay->game.length;
    const char **units = ARENA_NEW(text->arena, const char *, count);
    size_t width = 0;
    for (uint32_t unit = 0, step = 0; unit < count && !text->arena->failed; unit++) {
        Text written = {.arena = text->arena};
        text_format(&written, "%*u. ", (int)digits_in(count), unit + 1);
        step = write_unit(&written, replay, step);
        units[unit] = written.failed ? "" : written.bytes;
        width = MAX(width, width_of(units[unit]));
    }
    size_t columns = MAX((PAGE_WIDTH - INDENT + COLUMN_GAP) / (width + COLUMN_GAP), 1);
    for (uint32_t unit = 0; unit < count && !text->arena->failed; unit++) {
        add_repeated(text, ' ', unit % columns == 0 ? INDENT : COLUMN_GAP);
        add_left(text, units[unit], width);
        if ((unit + 1) % columns == 0 || unit + 1 == count)
            end_line(text);
    }
}

static void add_moves_with_boards(Text *text, const Replay *replay) {
    const Puzzle *puzzle = replay->game.puzzle;
    Game game;
    if (!game_begin(&game, text->arena, puzzle))
        return;
    text_add(text, "\n  Start\n");
    draw_board(text, puzzle, game.names);
    for (uint32_t unit = 1, step = 0; step < replay->move_count; unit++) {
        text_format(text, "\n  %u. ", unit);
        for (uint32_t end = write_unit(text, replay, step); step < end; step++)
            game_play(&game, &replay->moves[step], 1);
        end_line(text);
        draw_board(text, puzzle, game.names);
    }
}

static uint32_t count_men(const Puzzle *window) {
    uint32_t men = 0;
    for (Cell cell = 0; cell < window->cell_count; cell++)
        men += window->start[cell] == MAN;
    return men;
}

/* On a plane the start may be the solver's choice, and the drawing shows the coordinates. */
static void add_army(Text *text, const Report *report, bool boards) {
    const Puzzle *window = report->puzzle;
    if (!window->plane)
        return;
    uint32_t men = count_men(window);
    text_format(
        text, "%s %u %s%s\n",
        report->kind == REPORT_REPLAY && window->plane->is_chosen ? "The moves call for an army of"
                                                                  : "The army has",
        men, men == 1 ? "man" : "men",
        window->plane->is_chosen && report->summary.optimal ? ", and no smaller one will do."
                                                            : ".");
    if (!boards) {
        end_line(text);
        draw_board(text, window, window->start_names);
    }
}

/* The moves on one line, however long. */
static void add_move_line(Text *text, const Report *report) {
    const Replay *replay = &report->replay;
    if (report->notation != LF_NOTATION_CELLS) {
        const char *written = write_in_notation(text->arena, replay, report->notation);
        text_add(text, written ? written : "");
    } else {
        for (uint32_t step = 0; step < replay->move_count;) {
            text_add(text, step > 0 ? ", " : "");
            step = write_unit(text, replay, step);
        }
    }
    text_add(text, "\n");
}

static void add_entry(Text *text, const Report *report, bool boards) {
    add_move_line(text, report);
    if (boards) {
        add_moves_with_boards(text, &report->replay);
        end_line(text);
    }
}

static void add_moves(Text *text, const Report *report, bool boards) {
    const Replay *replay = &report->replay;
    if (report->notation != LF_NOTATION_CELLS) {
        end_line(text);
        add_move_line(text, report);
    }
    if (boards) {
        add_moves_with_boards(text, replay);
        return;
    }
    if (replay->move_count == 0 || report->notation != LF_NOTATION_CELLS)
        return;
    end_line(text);
    add_move_table(text, replay);
    const char *pieces = write_pieces_moved(text->arena, replay);
    if (pieces) {
        text_add(text, "\nThe same, as the pieces moved:\n");
        add_wrapped(text, pieces, INDENT);
    }
}

static void add_lower_bound(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (summary->lower_bound > 0) {
        text_add(text, "Any solution takes at least ");
        add_quantity(text, summary->lower_bound, metric_name(summary->metric));
        if (report->puzzle->plane)
            text_format(text, ", and %s men",
                        grouped_number(text->arena, summary->lower_bound + 1));
        text_add(text, ".");
    }
    end_line(text);
}

static void add_unfinished_search(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    text_format(text, "%s. ", limit_phrase(summary->limit));
    add_lower_bound(text, report);
    if (!summary->goal)
        return;
    text_add(text, "The best found takes ");
    add_length(text, summary);
    add_resting(text, report);
    text_add(text, summary->optimal ? ", proved shortest.\n" : ", not proved shortest.\n");
    add_army(text, report, boards);
    add_moves(text, report, boards);
}

static void add_search(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    if (summary->status == LF_UNKNOWN) {
        add_unfinished_search(text, report, boards);
    } else if (report->kind == REPORT_SOLVE && summary->status == LF_SOLVED) {
        text_add(text, "Solved in ");
        add_length(text, summary);
        add_resting(text, report);
        text_add(text, summary->optimal ? ", proved shortest.\n" : ", not proved shortest.\n");
        if (!summary->optimal && summary->lower_bound > 0)
            add_lower_bound(text, report);
        add_army(text, report, boards);
        add_moves(text, report, boards);
    } else if (summary->optimal) {
        text_format(text, "%s %ssolution%s, of ", grouped_digits(text->arena, summary->solutions),
                    summary->any_length ? "" : "shortest ",
                    strcmp(summary->solutions, "1") == 0 ? "" : "s");
        if (summary->longest > summary->length)
            text_format(text, "%s to ", grouped_number(text->arena, summary->length));
        add_quantity(text, MAX(summary->length, summary->longest), metric_name(summary->metric));
        if (report->puzzle->rest == REST_MOST)
            add_resting(text, report);
        text_add(text, ".\n");
        add_symmetries(text, summary);
    } else {
        text_add(text, report->kind == REPORT_COUNT ? "0 solutions.\n" : "There is no solution.\n");
        add_reason(text, report);
    }
}

void add_depth_table(Text *text, const lf_summary *summary) {
    uint64_t most = 1;
    for (size_t depth = 0; depth < summary->depth_count; depth++)
        most = MAX(most, summary->depths[depth]);
    size_t width = MAX(width_of(grouped_number(text->arena, most)), strlen("positions"));
    text_format(text, "\n%7s  ", metric_name(summary->metric));
    add_right(text, "positions", width);
    end_line(text);
    for (size_t depth = 0; depth < summary->depth_count; depth++) {
        text_format(text, "%7zu  ", depth);
        add_right(text, grouped_number(text->arena, summary->depths[depth]), width);
        text_add(text, "  ");
        add_repeated(text, '#',
                     (size_t)((double)summary->depths[depth] / (double)most * BAR_WIDTH));
        end_line(text);
    }
}

static void add_farthest(Text *text, const Report *report, bool boards) {
    uint64_t total = report->summary.depths[report->summary.depth_count - 1];
    uint32_t drawn = boards ? report->farthest_count : MIN(report->farthest_count, FARTHEST_DRAWN);
    if (total == 1)
        text_add(text, "\nThe farthest position:\n");
    else if (drawn == total)
        text_format(text, "\nThe %u farthest positions:\n", drawn);
    else
        text_format(text, "\n%u of the %s farthest positions:\n", drawn,
                    grouped_number(text->arena, total));
    for (uint32_t i = 0; i < drawn; i++) {
        end_line(text);
        draw_board(text, report->puzzle, report->farthest[i]);
    }
}

static void add_census(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    bool finished = summary->status == LF_SOLVED;
    if (!finished)
        text_format(text, "%s.\n", limit_phrase(summary->limit));
    if (summary->depth_count == 0)
        return;
    text_add(text, finished ? "" : "So far, ");
    add_quantity(text, summary->positions, "positions");
    text_add(text, finished ? " can be reached, all within " : " can be reached within ");
    add_quantity(text, summary->depth_count - 1, metric_name(summary->metric));
    text_add(text, " of the start.\n");
    add_symmetries(text, summary);
    add_depth_table(text, summary);
    if (finished && report->farthest_count > 0)
        add_farthest(text, report, boards);
}

static void add_replay(Text *text, const Report *report, bool boards) {
    const Replay *replay = &report->replay;
    if (replay->illegal_move) {
        add_wrapped(text, replay->reason, 0);
    } else {
        text_add(text, replay->goal ? "Legal, and reaches a goal in " : "Legal, and takes ");
        add_length(text, &report->summary);
        add_resting(text, report);
        text_add(text, replay->status == LF_SOLVED ? ".\n" : ", but does not end in a goal.\n");
    }
    if (report->notation != LF_NOTATION_CELLS && replay->move_count > 0)
        add_move_line(text, report);
    if (replay->goal && report->puzzle->plane && report->puzzle->plane->is_chosen)
        add_army(text, report, boards);
    if (boards) {
        add_moves_with_boards(text, replay);
    } else if (!replay->goal) {
        text_add(text, replay->illegal_move ? "\nThe position before it:\n" : "\nIt ends here:\n");
        draw_board(text, report->puzzle, replay->game.names);
    }
}

static void add_checks(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    text_format(text, "%s: ", report->name ? report->name : "the puzzle");
    if (summary->status == LF_UNKNOWN)
        text_format(text, "undecided. %s.\n", limit_phrase(summary->limit));
    else if (report->check_count == 0)
        text_add(text, "nothing to check: it has no expect, claim or solution line\n");
    else
        text_add(text, summary->status == LF_SOLVED ? "passed\n" : "FAILED\n");
    for (uint32_t i = 0; i < report->check_count; i++) {
        const lf_check *check = &report->checks[i];
        text_format(text, "  %-9s  line %u, %s", verdict_name(check), check->line,
                    check->statement);
        /* A confirmed number would only be said twice. */
        if (check->verdict != LF_VERDICT_CONFIRMED || strcmp(check->statement, "solution") == 0)
            text_format(text, ": %s", check->found);
        end_line(text);
    }
}

static void add_arrangements(Text *text, const Report *report) {
    static const struct {
        lf_status status;
        const char *heading;
    } lists[] = {{LF_SOLVED, "can be reached"},
                 {LF_IMPOSSIBLE, "cannot be reached"},
                 {LF_UNKNOWN, "undecided"}};
    uint32_t total = report->arrangement_count;
    uint32_t counts[] = {report->reachable, report->unreachable,
                         total - report->reachable - report->unreachable};
    if (report->summary.status == LF_UNKNOWN)
        text_format(text, "%s.\n", limit_phrase(report->summary.limit));
    add_quantity(text, total, "arrangements");
    text_format(text, " meet%s the goal, and %s%s can be reached.\n", total == 1 ? "s" : "",
                counts[2] > 0 ? "at least " : "", grouped_number(text->arena, counts[0]));
    for (size_t list = 0; list < LENGTH_OF(lists); list++) {
        if (counts[list] > 0)
            text_format(text, "\n%s %s:\n", grouped_number(text->arena, counts[list]),
                        lists[list].heading);
        for (uint32_t i = 0; i < total; i++)
            if (report->arrangements[i].status == lists[list].status)
                text_format(text, "  %s\n", report->arrangements[i].position);
    }
}

static void add_end_of_list(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (summary->status == LF_IMPOSSIBLE) {
        text_add(text, "There is no solution.\n");
        add_reason(text, report);
        return;
    }
    if (summary->status == LF_UNKNOWN)
        text_format(text, "%s. ", limit_phrase(summary->limit));
    add_big_quantity(text, summary->solutions, "solutions");
    if (report->is_sample)
        text_add(text, " drawn at random.\n");
    else
        text_add(text, summary->complete ? " in all.\n" : " listed; there may be more.\n");
}

void report_as_text(Text *text, const Report *report, bool boards) {
    if (!report->puzzle) {
        text_format(text, "%s.\n", limit_phrase(report->summary.limit));
        return;
    }
    if (report->kind == REPORT_DESIGN) {
        design_as_text(text, report, boards);
        return;
    }
    bool is_general = report->kind == REPORT_TEST || report->kind == REPORT_LIST;
    if (report->puzzle->title && !is_general && report->kind != REPORT_ENTRY)
        text_format(text, "%s\n", report->puzzle->title);
    if (report->puzzle->train && !is_general) {
        train_as_text(text, report, boards);
        return;
    }
    if ((report->puzzle->tour || report->puzzle->chess) && !is_general) {
        (report->puzzle->tour ? tour_as_text : chess_as_text)(text, report, boards);
        return;
    }
    if (report->puzzle->setup && !is_general) {
        setup_as_text(text, report, boards);
        return;
    }
    switch (report->kind) {
    case REPORT_LIST:
        add_end_of_list(text, report);
        break;
    case REPORT_ENTRY:
        add_entry(text, report, boards);
        break;
    case REPORT_SOLVE:
    case REPORT_COUNT:
        add_search(text, report, boards);
        break;
    case REPORT_PERFT:
    case REPORT_CENSUS:
        add_census(text, report, boards);
        break;
    case REPORT_REPLAY:
        add_replay(text, report, boards);
        break;
    case REPORT_DESIGN:
        break;
    case REPORT_GOALS:
        add_arrangements(text, report);
        break;
    case REPORT_TEST:
        add_checks(text, report);
        break;
    }
}
