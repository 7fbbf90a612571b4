/* Boards: their cells, their directions, and the straight runs on them.
 *
 * A board's full shape is made of sites. Those that a picture or the start marks as missing are
 * not cells, but the others keep their names. */
#ifndef LF_LANG_BOARD_H
#define LF_LANG_BOARD_H

#include "base/text.h"
#include "lang/layout.h"

/* One step in a direction. Along a line, a ring or a graph's line it is (1, 0) or (-1, 0). */
typedef struct Step {
    int32_t across, down;
    uint32_t direction; /* as in Action */
} Step;

/* The steps to a neighbour, as bits. The bit's number is its direction. */
enum {
    STEP_RIGHT = 1 << 0,
    STEP_LEFT = 1 << 1,
    STEP_DOWN = 1 << 2,
    STEP_UP = 1 << 3,
    STEP_DOWN_RIGHT = 1 << 4,
    STEP_UP_LEFT = 1 << 5,
    STEP_DOWN_LEFT = 1 << 6,
    STEP_UP_RIGHT = 1 << 7,
    NEIGHBOUR_STEPS = 8
};

typedef struct DirectionWord {
    const char *name;
    unsigned steps;
    bool is_default;
} DirectionWord;

typedef struct Board Board;

typedef struct BoardType {
    const char *name;
    BoardKind kind;
    const DirectionWord *directions; /* ends with a NULL name */
    bool has_leaps, has_rows;
    /* Reads the words after the board's name, and makes the sites if they are enough for that. */
    bool (*read_size)(Reader *reader, Board *board, Words size);
    /* The site at those coordinates, or NO_CELL. NULL where the board has no coordinates. */
    uint32_t (*site_at)(const Board *board, int64_t column, int64_t row);
    /* Runs are numbered from 0 to this, less one. Some of the numbers give no run. */
    uint32_t (*run_count)(const Board *board);
    /* Fills in a run of distinct cells and the direction it is read in, if there is such a run. */
    bool (*run)(const Board *board, uint32_t number, Step step, uint32_t length, Cell *cells,
                uint32_t *direction);
} BoardType;

/* A graph's `line` or `loop`: the stops from `first` on. */
typedef struct Track {
    uint32_t first, length;
    bool closed;
} Track;

typedef struct Stop {
    uint32_t site, track;
    uint32_t since_last; /* how far back along its track the same site is; 0 if it never is */
} Stop;

struct Board {
    const BoardType *type;
    Span span;      /* of its statement, if it has one */
    bool is_toured; /* so it may be larger */
    uint32_t columns, rows;
    LIST_OF(CellInfo) sites;
    KeyTable site_names; /* filled when a name is first looked up */

    /* Set by board_settle; until then `cells` is NULL. */
    const Cell *cell_of_site;
    const CellInfo *cells;
    uint32_t cell_count;

    KeyTable leaps; /* numbers the directions that are not steps to a neighbour */

    LIST_OF(Track) tracks;
    LIST_OF(Stop) stops;
    KeyTable track_keys;
    uint32_t *last_stop_of_site; /* plus one, so that 0 is none */
    bool revisits;               /* some track passes a site twice */

    /* What the `layout` statements say. Here a pin's cell is a site. */
    LIST_OF(Pin) pins;
    KeyTable pinned_names, pinned_places;
    double last_radius;
    Text layout; /* as `show` writes them */
};

extern const BoardType grid_board, line_board, ring_board, triangle_board, graph_board;
extern const BoardType cube_board;
/* The letters that begin the names of its cells: up, left, front, right, back and down. */
#define CUBE_FACES "ULFRBD"
extern const BoardType plane_board; /* it has a grid's directions, and no sites */
extern const BoardType *const board_types[];
extern const size_t board_type_count;

/* The `board`, `cells`, and `line` or `loop` statements. */
bool board_read(Reader *reader, Board *board, const Statement *statement);
bool graph_read_cells(Reader *reader, Board *board, const Statement *statement);
bool graph_read_track(Reader *reader, Board *board, const Statement *statement, bool closed);

static inline uint32_t board_cell_limit(const Board *board) {
    return board->is_toured ? MAX_TOUR_CELLS : MAX_CELLS;
}

/* As in chess, after the letter `face` unless that is 0. NULL when memory is out. */
const char *square_name(Arena *arena, char face, uint32_t column, uint32_t rank);
bool grid_make_sites(Reader *reader, Board *board, uint32_t columns, uint32_t rows, Span span);
/* Makes a cell of each site that is `present`, or of all if that is NULL. */
bool board_settle(Reader *reader, Board *board, const bool *present, Span span);

/* Fills in site_names. */
bool board_index_names(Reader *reader, Board *board);
/* The site of that name. It is an error if there is none. */
bool board_find_site(Reader *reader, Board *board, const Word *name, uint32_t *site);
/* The cell that lies so far from another, or NO_CELL. The board has coordinates. */
Cell board_cell_beside(const Board *board, Cell cell, int64_t across, int64_t down);

#endif
