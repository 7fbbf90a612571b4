/* A chess position as it was typed: in FEN, or as a picture. */
#ifndef LF_LANG_DIAGRAM_H
#define LF_LANG_DIAGRAM_H

#include "lang/fen.h"
#include "lang/source.h"

typedef struct Diagram {
    Value values[SQUARES];     /* FEN_ANYTHING among them */
    Span places[SQUARES];      /* where each was typed */
    Span span;                 /* of the placement, or of a picture's first row */
    bool is_opening;           /* it is the word `start` */
    uint8_t to_move;           /* EITHER_SIDE where none is given */
    Span castling, en_passant; /* well-formed fields, or NOWHERE */
    uint16_t quiet_plies, move_number;
} Diagram;

static inline const char *chess_side_name(unsigned side) {
    return side == WHITE ? "White" : "Black";
}

static inline const char *chess_side_word(unsigned side) {
    return side == WHITE ? "white" : "black";
}

/* diagram.c */
/* The value that a letter of FEN stands for. */
bool diagram_letter(char letter, Value *value);
/* Reads `text` as FEN or, where the statement has a picture, as the fields after the placement. */
bool diagram_read(Reader *reader, const Statement *statement, Span text, Diagram *diagram);

/* diagram_laws.c */
/* Refuses what no game could lead to, whatever the open squares hold. */
bool diagram_check(Reader *reader, const Diagram *diagram);
/* Checks a diagram that has a side to move, and makes it a position to play from. */
bool diagram_settle(Reader *reader, const Diagram *diagram, ChessPosition *position);

#endif
