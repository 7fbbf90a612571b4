/* Reading the puzzles that have no moves: `arrange` and `place`. */
#ifndef LF_LANG_ARRANGE_H
#define LF_LANG_ARRANGE_H

#include "lang/statement.h"
#include "model/setup.h"

typedef struct ApartSyntax {
    bool along;
    Directions directions;
    Terms terms;
    Span span;
} ApartSyntax;

typedef struct ShapeSyntax {
    Words words;
    Span span;
    uint32_t copies;
    bool turned, flipped;
    Rectangles rectangles;
    Figure picture; /* its size is 0 for rectangles */
} ShapeSyntax;

typedef struct SetupSyntax {
    Setup model; /* as far as it is known */
    Span span;   /* of the first `arrange` or `place` */
    Terms pieces;
    LIST_OF(ApartSyntax) aparts;
    LIST_OF(ShapeSyntax) shapes;
} SetupSyntax;

/* arrange.c */
StatementReader read_arrange, read_apart;
/* Makes the board's cells and syntax->setup, if this is the first statement to need them. */
bool setup_begin(Reader *reader, Syntax *syntax, const Statement *statement);
/* After the last statement, finishes syntax->puzzle. */
bool setup_finish(Reader *reader, Syntax *syntax);

/* arrange_shapes.c */
StatementReader read_place, read_cover;
bool setup_finish_shapes(Reader *reader, Syntax *syntax);

/* arrange_text.c */

/* The statements that follow the board, but for groups and goals; and those that follow groups. */
void setup_show(Text *text, const Syntax *syntax);
void setup_show_aparts(Text *text, const Syntax *syntax);
/* A word list with a word for each cell. NULL with an error, or when memory is out. */
const Value *setup_read_position(Arena *arena, const Puzzle *puzzle, const char *text,
                                 Diagnostic *error);

#endif
