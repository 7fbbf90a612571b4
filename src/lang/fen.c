#include "lang/fen.h"

#include "model/chess_board.h"

void fen_add_placement(Text *text, const Value *values) {
    unsigned gap = 0;
    for (Cell cell = 0; cell < SQUARES; cell++) {
        Value value = values[cell_of_square((Square)cell)];
        bool ends_rank = cell % 8 == 7;
        gap += value == EMPTY;
        if (gap > 0 && (value != EMPTY || ends_rank)) {
            text_format(text, "%u", gap);
            gap = 0;
        }
        if (value != EMPTY)
            text_add_bytes(text, &FEN_LETTERS[value], 1);
        if (ends_rank && cell + 1 < SQUARES)
            text_add(text, "/");
    }
}

const char *write_fen(Arena *arena, const ChessPosition *position) {
    Value values[SQUARES];
    for (unsigned square = 0; square < SQUARES; square++)
        values[square] = chess_value_at(position, (Square)square);
    Text text = {.arena = arena};
    fen_add_placement(&text, values);
    text_add(&text, position->to_move == WHITE ? " w " : " b ");
    for (unsigned right = 0; right < 4; right++)
        if (position->castling & bit_at(right))
            text_add_bytes(&text, &FEN_CASTLING[right], 1);
    text_add(&text, position->castling ? " " : "- ");
    if (position->en_passant == NO_SQUARE)
        text_add(&text, "-");
    else
        text_format(&text, "%c%d", 'a' + position->en_passant % 8, 1 + position->en_passant / 8);
    text_format(&text, " %d %d", position->quiet_plies, position->move_number);
    return text_string(&text);
}
