#include "draw/chessmen.h"

#include "draw/svg.h"

/* In a square of side 100 about the origin. The body is filled in the man's own colour, and the
 * detail is stroked in the other. */
typedef struct Figure {
    const char *body, *detail;
} Figure;

#define PLINTH "M-27 39v-4q0-6 7-6h40q7 0 7 6v4z"

static const Figure FIGURES[CHESS_KINDS] = {
    [PAWN] = {"M-22 39v-3Q-8 25-6 1h-7q-2-6 7-9a12.5 12.5 0 1 1 12 0q9 3 7 9h-7Q8 25 22 36v3z", ""},
    [KNIGHT] = {"M-18 29C-18 15-4 10-2-4Q-8 1-15 1L-23 9Q-32 9-34-1L-20-21Q-17-27-11-29L-10-39"
                "-1-31C21-30 29-4 23 29z" PLINTH,
                "M-13-17l2-2M5-22C16-16 19 0 16 21M-17 29h39"},
    [BISHOP] = {"M-15 29Q-8 23-8 15h-6q-3-4 3-7C-25-4-14-19-3-29a6 6 0 1 1 6 0C14-19 25-4 11 8"
                "q6 3 3 7h-6q0 8 7 14z" PLINTH,
                "M7-17-1-4M-8 8H8M-13 29h26"},
    [ROOK] = {"M-18 29-14-10-22-17v-18h10v8h7v-8h10v8h7v-8h10v18L14-10 18 29z" PLINTH,
              "M-12-10h24M-16 29h32"},
    [QUEEN] = {"M-20 29-21 17-33-15a4 4 0 1 1 2-1L-17 3-18-26a4 4 0 1 1 2 0L-6-1-1-32a4 4 0 1 1 2 0"
               "L6-1 16-26a4 4 0 1 1 2 0L17 3 31-16a4 4 0 1 1 2 1L21 17 20 29z" PLINTH,
               "M-18 17q18-5 36 0M-18 29h36"},
    [KING] = {"M-3-15v-11h-8v-7h8v-8h6v8h8v7h-8v11z"
              "M-20 29V18C-42-2-29-25-8-13Q0-22 8-13C29-25 42-2 20 18V29z" PLINTH,
              "M-18 18q18-5 36 0M-18 29h36M-8-10Q-2-2 0 12 2-2 8-10"}};

/* These do not follow a page's theme, since White must stay white. */
static const char *const BODY_COLOURS[] = {[WHITE] = "#fffdf6", [BLACK] = "#25282e"};
#define OUTLINE_COLOUR "#16181c"

void chessmen_draw(Text *text, Value value, double x, double y, double size) {
    Side side = value > CHESS_KINDS ? BLACK : WHITE;
    const Figure *figure = &FIGURES[(value - 1) % CHESS_KINDS];
    svg_add(text,
            "<g transform=\"translate(%g %g) scale(%g)\" stroke-width=\"3.5\" "
            "stroke-linejoin=\"round\" stroke-linecap=\"round\">",
            x, y, size / 100);
    /* A pale halo lets Black show on a dark ground. */
    if (side == BLACK)
        svg_add(text, "<path d=\"%s\" stroke=\"#fff\" stroke-opacity=\"0.6\" stroke-width=\"8\"/>",
                figure->body);
    svg_add(text, "<path d=\"%s\" fill=\"%s\" stroke=\"" OUTLINE_COLOUR "\"/>", figure->body,
            BODY_COLOURS[side]);
    if (*figure->detail)
        svg_add(text, "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"3\"/>",
                figure->detail, side == WHITE ? OUTLINE_COLOUR : BODY_COLOURS[WHITE]);
    text_add(text, "</g>");
}

const char *chessmen_name(Value value) {
    static const char *const names[CHESS_VALUES] = {
        "empty",       "white pawn",  "white knight", "white bishop", "white rook",
        "white queen", "white king",  "black pawn",   "black knight", "black bishop",
        "black rook",  "black queen", "black king"};
    return names[value];
}
