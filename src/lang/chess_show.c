/* Writing a chess problem back as .leap text. */
#include "lang/chess_problem.h"

typedef struct GoalWriter {
    Text *text;
    bool has_begun;
} GoalWriter;

static Text *next_condition(GoalWriter *writer) {
    text_add(writer->text, writer->has_begun ? "\nand " : "\ngoal ");
    writer->has_begun = true;
    return writer->text;
}

static void show_men(Text *text, uint16_t values) {
    if (count_bits(values) == 1)
        text_add_bytes(text, &FEN_LETTERS[lowest_bit(values)], 1);
    else
        text_add(text, values == SET_OF_MEN ? "any" : chess_side_word(values == SET_OF_BLACK));
}

static void show_placement(GoalWriter *writer, const ChessTarget *target, bool even_if_open) {
    Value values[SQUARES];
    bool is_open = true;
    for (unsigned square = 0; square < SQUARES; square++) {
        values[square] = chess_sole_value(target, square);
        is_open = is_open && values[square] == FEN_ANYTHING;
    }
    if (is_open && !even_if_open)
        return;
    text_add(next_condition(writer), "position ");
    fen_add_placement(writer->text, values);
}

static void show_squares_of(GoalWriter *writer, const ChessTarget *target, uint16_t values) {
    unsigned shown = 0;
    for (unsigned square = 0; square < SQUARES; square++) {
        if (target->accepts[square] != values)
            continue;
        if (shown++ == 0) {
            show_men(next_condition(writer), values);
            text_add(writer->text, " on all");
        }
        text_format(writer->text, " %c%u", (int)('a' + square % 8), 1 + square / 8);
    }
}

static void show_count(Text *text, MenCount count) {
    text_add(text, "count ");
    show_men(text, count.values);
    if (count.most == SQUARES)
        text_format(text, " >= %d", count.least);
    else
        text_format(text, " %s %d", count.least == count.most ? "=" : "<=", count.most);
}

static void show_target(Text *text, const ChessTarget *target, uint32_t plies) {
    GoalWriter writer = {.text = text};
    show_placement(&writer, target, false);
    show_squares_of(&writer, target, SET_OF_WHITE);
    show_squares_of(&writer, target, SET_OF_BLACK);
    show_squares_of(&writer, target, SET_OF_MEN);
    for (uint32_t i = 0; i < target->count_count; i++)
        show_count(next_condition(&writer), target->counts[i]);
    if (target->end != END_ANY) {
        text_add(next_condition(&writer), target->end == END_MATE ? "mated" : "stalemated");
        if (target->to_move != EITHER_SIDE)
            text_format(text, " %s", chess_side_word(target->to_move));
    } else if (target->to_move != EITHER_SIDE) {
        text_format(next_condition(&writer), "%s to move", chess_side_word(target->to_move));
    }
    /* After `goal`, "mate in" would be a direct problem. */
    if (!writer.has_begun)
        show_placement(&writer, target, true);
    if (target->mate_in > 0)
        text_format(next_condition(&writer), "mate in %u", target->mate_in);
    if (plies > 0)
        text_format(next_condition(&writer), "half-moves %u", plies);
}

void chess_problem_show(Text *text, const Syntax *syntax) {
    const Chess *chess = syntax->puzzle.chess;
    const char *fen = write_fen(text->arena, &chess->start);
    const char *end = chess->end == END_MATE ? "mate" : "stalemate";
    if (!fen) {
        text->failed = true;
        return;
    }
    text_format(text, "chess %s", fen);
    if (chess->play == PLAY_DIRECT)
        text_format(text, "\ngoal %s in %u", end, (chess->plies + 1) / 2);
    if (chess->play == PLAY_HELP)
        text_format(text, "\ngoal help%s in %u%s", end, chess->plies / 2,
                    chess->plies % 2 ? ".5" : "");
    for (uint32_t i = 0; i < chess->target_count; i++)
        show_target(text, &chess->targets[i], chess->plies);
    text_add(text, "\n");
}
