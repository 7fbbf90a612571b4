#include "view/chess.h"

#include "lang/chess_notation.h"
#include "view/board.h"
#include "view/layout.h"
#include "view/phrases.h"

#include <string.h>

enum { INDENT = 2 };

Names name_chess_position(Arena *arena, const Puzzle *puzzle, const ChessPosition *position) {
    const char **names = ARENA_NEW(arena, const char *, SQUARES);
    for (Square square = 0; names && square < SQUARES; square++) {
        ChessKind kind = chess_kind_at(position, square);
        Side side = position->sides[BLACK] >> square & 1 ? BLACK : WHITE;
        names[cell_of_square(square)] =
            puzzle->values[kind == CHESS_KINDS ? EMPTY : chess_value(side, kind)].name;
    }
    return names;
}

static void add_diagram(Text *text, const Puzzle *puzzle, const ChessPosition *position) {
    Names names = name_chess_position(text->arena, puzzle, position);
    if (names)
        draw_board(text, puzzle, names);
}

static ChessPosition last_position(const Report *report) {
    ChessPosition position = report->puzzle->chess->start;
    for (uint32_t i = 0; i < report->line.count; i++)
        position = chess_after(&position, report->line.moves[i]);
    return position;
}

/* "3." or "3...", for the half-move that comes `ply` after the start. */
static void add_move_number(Text *text, const Chess *chess, uint32_t ply) {
    uint32_t from_white = ply + chess->start.to_move;
    text_format(text, "%u%s", MAX(chess->start.move_number, 1U) + from_white / 2,
                from_white % 2 ? "..." : ".");
}

static void add_game(Text *text, const Report *report, bool boards) {
    const Chess *chess = report->puzzle->chess;
    ChessPosition position = chess->start;
    if (boards) {
        text_add(text, "\n  Start\n");
        add_diagram(text, report->puzzle, &position);
    }
    for (uint32_t i = 0; boards && i < report->line.count; i++) {
        text_add(text, "\n  ");
        add_move_number(text, chess, i);
        text_format(text, " %s\n", report->replay.steps[i].text);
        position = chess_after(&position, report->line.moves[i]);
        add_diagram(text, report->puzzle, &position);
    }
    Text moves = {.arena = text->arena};
    add_numbered_moves(&moves, &chess->start, report->line);
    if (!boards && moves.length > 0 && text_string(&moves)) {
        end_line(text);
        add_wrapped(text, text_string(&moves), INDENT);
    }
}

static bool same_variations(const lf_variation *a, size_t a_count, const lf_variation *b,
                            size_t b_count) {
    for (size_t i = 0; a_count == b_count && i < a_count; i++)
        if (strcmp(a[i].move, b[i].move) != 0 || a[i].length != b[i].length ||
            !same_variations(a[i].children, a[i].child_count, b[i].children, b[i].child_count))
            return false;
    return a_count == b_count;
}

static bool same_sequel(const lf_variation *a, const lf_variation *b) {
    return a->length == b->length &&
           same_variations(a->children, a->child_count, b->children, b->child_count);
}

/* Moves with the same sequel share a line. */
static void add_tree(Text *text, const Chess *chess, const lf_variation *nodes, size_t count,
                     uint32_t ply) {
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (!same_sequel(&nodes[first], &nodes[i]))
            first++;
        if (first < i)
            continue;
        Text line = {.arena = text->arena};
        add_move_number(&line, chess, ply);
        for (size_t j = i; j < count; j++)
            if (same_sequel(&nodes[i], &nodes[j]))
                text_format(&line, "%s %s", j > i ? "," : "", nodes[j].move);
        if (nodes[i].length > 1 && (nodes[i].child_count == 0 || (ply == 0 && count > 1)))
            text_format(&line, " (and %s in %u more)",
                        chess->end == END_MATE ? "mate" : "stalemate",
                        (unsigned)nodes[i].length / 2);
        if (text_string(&line))
            add_wrapped(text, text_string(&line), INDENT * (size_t)(ply + 1));
        add_tree(text, chess, nodes[i].children, nodes[i].child_count, ply + 1);
    }
}

/* "Mate in 6", "Helpmate in 2.5". */
static void add_stipulation(Text *text, const Chess *chess, uint64_t plies) {
    bool is_mate = chess->end == END_MATE;
    if (chess->play == PLAY_DIRECT)
        text_format(text, "%s in %u", is_mate ? "Mate" : "Stalemate", (unsigned)(plies + 1) / 2);
    else
        text_format(text, "Help%s in %u%s", is_mate ? "mate" : "stalemate", (unsigned)plies / 2,
                    plies % 2 ? ".5" : "");
}

static void add_keys(Text *text, const Report *report) {
    add_quantity(text, report->key_count, "keys");
    if (report->summary.length < report->puzzle->chess->plies)
        text_format(text, " within %u moves", (report->puzzle->chess->plies + 1) / 2);
    for (uint32_t i = 0; i < report->key_count; i++)
        text_format(text, "%s %s", i > 0 ? "," : ":", report->keys[i].move);
    text_add(text, ".");
}

static void add_direct(Text *text, const Report *report, bool boards) {
    const Chess *chess = report->puzzle->chess;
    Text line = {.arena = text->arena};
    add_stipulation(&line, chess, report->summary.length);
    text_add(&line, report->summary.optimal ? ", and no fewer. " : ". ");
    add_keys(&line, report);
    if (text_string(&line))
        add_wrapped(text, text_string(&line), 0);
    if (report->kind == REPORT_COUNT)
        return;
    end_line(text);
    add_tree(text, chess, report->keys, report->key_count, 0);
    text_add(text, "\nWith best play on both sides:\n");
    add_game(text, report, boards);
}

static void add_solution(Text *text, const Report *report, bool boards) {
    const Chess *chess = report->puzzle->chess;
    if (chess->play == PLAY_HELP) {
        add_stipulation(text, chess, chess->plies);
    } else {
        text_add(text, "Solved in ");
        add_quantity(text, report->summary.length, "half-moves");
        if (chess->plies == 0)
            text_add(text, report->summary.optimal ? ", proved shortest" : ", not proved shortest");
    }
    text_add(text, ".\n");
    add_game(text, report, boards);
}

static void add_count(Text *text, const Report *report) {
    bool is_shortest = report->puzzle->chess->plies == 0;
    add_big_quantity(text, report->summary.solutions, is_shortest ? "shortest games" : "games");
    text_add(text, ", of ");
    add_quantity(text, report->summary.length, "half-moves");
    text_add(text, ".\n");
}

static void add_search(Text *text, const Report *report, bool boards) {
    const lf_summary *summary = &report->summary;
    if (summary->status == LF_UNKNOWN) {
        text_format(text, "%s.", limit_phrase(summary->limit));
        if (summary->lower_bound > 0) {
            text_add(text, " Any solution takes at least ");
            add_quantity(text, summary->lower_bound, "half-moves");
            text_add(text, ".");
        }
        end_line(text);
        if (summary->goal)
            add_solution(text, report, boards);
    } else if (summary->status == LF_IMPOSSIBLE ||
               (summary->solutions && strcmp(summary->solutions, "0") == 0)) {
        text_add(text, summary->solutions ? "0 solutions.\n" : "There is no solution.\n");
        add_reason(text, report);
    } else if (report->puzzle->chess->play == PLAY_DIRECT) {
        add_direct(text, report, boards);
    } else if (summary->solutions) {
        add_count(text, report);
    } else {
        add_solution(text, report, boards);
    }
}

static void add_replay(Text *text, const Report *report, bool boards) {
    static const char *const endings[] = {[END_ANY] = "",
                                          [END_MATE] = " It ends in mate.",
                                          [END_STALEMATE] = " It ends in stalemate."};
    const lf_summary *summary = &report->summary;
    ChessPosition end = last_position(report);
    if (summary->status == LF_SOLVED) {
        text_add(text, summary->goal ? "Legal, and reaches a goal in " : "Legal, and takes ");
        add_quantity(text, summary->length, "half-moves");
        text_format(text, ".%s\n", endings[chess_ending(&end)]);
        if (report->puzzle->chess->play == PLAY_DIRECT && summary->length > 1)
            text_add(text, "That is one variation; 'solve' says whether it can be forced.\n");
    } else {
        add_wrapped(text,
                    summary->reason ? summary->reason
                                    : "The moves are legal, but the search for the mate that "
                                      "should follow was not finished.",
                    0);
    }
    add_game(text, report, boards);
    if (!boards) {
        text_add(text, report->replay.illegal_move ? "\nThe position before it:\n" : "\n");
        add_diagram(text, report->puzzle, &end);
    }
    text_format(text, "\n  %s\n", summary->fen);
}

static void add_perft(Text *text, const lf_summary *summary) {
    enum { WIDTH = 27 };
    if (summary->status == LF_UNKNOWN)
        text_format(text, "%s.\n", limit_phrase(summary->limit));
    text_format(text, "half-moves%*s\n", WIDTH, "games");
    for (size_t depth = 0; depth < summary->depth_count; depth++)
        text_format(text, "%10zu%*s\n", depth, WIDTH,
                    grouped_number(text->arena, summary->depths[depth]));
}

void chess_as_text(Text *text, const Report *report, bool boards) {
    if (report->kind == REPORT_PERFT) {
        add_perft(text, &report->summary);
    } else if (report->kind == REPORT_REPLAY) {
        add_replay(text, report, boards);
    } else if (report->kind != REPORT_ENTRY) {
        add_search(text, report, boards);
    } else if (boards) {
        add_game(text, report, true);
    } else {
        add_numbered_moves(text, &report->puzzle->chess->start, report->line);
        end_line(text);
    }
}

static bool tree_reaches_end(const lf_variation *node) {
    while (node->child_count > 0)
        node = node->children;
    return node->length == 1;
}

bool chess_as_pgn(Text *text, const Report *report) {
    if (!report->summary.fen || report->replay.illegal_move || report->kind == REPORT_COUNT)
        return false;
    /* A tree that is cut short would lose the mate itself. */
    bool is_whole = report->tree && tree_reaches_end(report->keys);
    add_pgn(text, report->puzzle, report->line, is_whole ? report->tree : NULL,
            is_whole ? report->key_count : 0);
    return true;
}
