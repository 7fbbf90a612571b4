#include "view/chess.h"

#include "view/json.h"
#include "view/json_parts.h"

static void add_variations(Text *text, const char *key, const lf_variation *nodes, size_t count) {
    json_open(text, key, '[');
    for (size_t i = 0; i < count; i++) {
        json_open(text, NULL, '{');
        json_string(text, "move", nodes[i].move);
        json_number(text, "length", nodes[i].length);
        if (nodes[i].child_count > 0)
            add_variations(text, "then", nodes[i].children, nodes[i].child_count);
        text_add(text, "}");
    }
    text_add(text, "]");
}

static void add_line(Text *text, const Report *report) {
    ChessPosition position = report->puzzle->chess->start;
    ChessMove choices[MAX_CHESS_MOVES];
    json_open(text, "moves", '[');
    for (uint32_t i = 0; i < report->line.count; i++) {
        const lf_move *move = &report->replay.steps[i];
        json_open_move(text, move);
        json_string(text, "text", move->text);
        if (report->kind == REPORT_REPLAY && chess_legal_moves(&position, choices) == 1)
            json_bool(text, "forced", true);
        text_add(text, "}");
        position = chess_after(&position, report->line.moves[i]);
    }
    text_add(text, "]");
    json_string(text, "fen", report->summary.fen);
}

static void add_perft(Text *text, const lf_summary *summary) {
    json_open(text, "games", '[');
    for (size_t depth = 0; depth < summary->depth_count; depth++)
        json_count(text, NULL, summary->depths[depth]);
    text_add(text, "]");
}

void chess_as_json(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (report->kind == REPORT_PERFT)
        add_perft(text, summary);
    if (summary->fen || (summary->solutions && !summary->reason))
        json_number(text, "length", summary->length);
    if (summary->solutions)
        json_string(text, "solutions", summary->solutions);
    if (report->kind == REPORT_SOLVE && summary->goal) {
        const Chess *chess = report->puzzle->chess;
        json_bool(text, "optimal", summary->optimal);
        if (chess->play != PLAY_DIRECT && chess->plies > 0)
            json_bool(text, "exact_length", true);
    }
    if (report->kind == REPORT_REPLAY)
        json_bool(text, "goal", summary->goal);
    if (report->replay.illegal_move) {
        json_number(text, "move_number", summary->length + 1);
        json_string(text, "move", report->replay.illegal_move);
    }
    if (report->key_count > 0) {
        json_open(text, "keys", '[');
        for (uint32_t i = 0; i < report->key_count; i++)
            json_string(text, NULL, report->keys[i].move);
        text_add(text, "]");
    }
    if (report->key_count > 0 && report->kind == REPORT_SOLVE)
        add_variations(text, "tree", report->keys, report->key_count);
    if (summary->fen && report->kind != REPORT_COUNT)
        add_line(text, report);
}
