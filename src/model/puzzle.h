/* A puzzle as data. Everything in it is read-only once built, and lives in one arena. */
#ifndef LF_MODEL_PUZZLE_H
#define LF_MODEL_PUZZLE_H

#include "base/arena.h"
#include "base/bits.h"

/* Cells are numbered from 0 in cell order. */
typedef uint32_t Cell;
#define NO_CELL UINT32_MAX

/* What one cell holds. A position is an array of these, one for each cell.
 *
 * Pieces of one name share a value. Under `blocks`, each cell of a block has a value of its own,
 * and interchangeable blocks share theirs, so a block's move is an ordinary ground rule. */
typedef uint16_t Value;
enum { EMPTY = 0 };

/* A bit set of values, Puzzle.set_words long. */
typedef const uint64_t *ValueSet;

typedef struct ValueInfo {
    const char *name; /* "." for EMPTY; for interchangeable blocks, the name of the first */
    Value head;       /* the value of the block's first cell; otherwise the value itself */
} ValueInfo;

typedef enum {
    BOARD_GRID,
    BOARD_LINE,
    BOARD_RING,
    BOARD_TRIANGLE,
    BOARD_GRAPH,
    BOARD_CUBE
} BoardKind;

typedef struct CellInfo {
    const char *name;
    /* On a grid, or in the net of a cube, from the top left. On a triangle, the place in the row,
     * and the row. Otherwise the cell's number, and 0. */
    uint32_t column, row;
} CellInfo;

/* One cell's part in a rule. */
typedef struct Slot {
    ValueSet accepts; /* what it must hold before; `fix` has been taken out where it changes */
    /* The slot whose old value it holds afterwards, or NO_SOURCE for `result`. No two slots share a
     * source, and one whose word is the same on both sides of the rule is its own source. The cells
     * of a block always travel by source, so that names can follow them. */
    uint32_t source;
    Value result;
} Slot;
#define NO_SOURCE UINT32_MAX

typedef struct Rewrite {
    const char *name; /* the rule's */
    uint32_t length;
    const Slot *slots;
    /* So many of the last slots are no part of the rule as it is written: they test its conditions,
     * and pass the turn. */
    uint32_t extra_count;
    bool is_named_by_cell; /* it has no mover, and is written `rule:cell`; `from` is `to` */
} Rewrite;

/* A ground rule: a rewrite laid on particular cells, which are distinct but need not be in line. */
typedef struct Action {
    const Rewrite *rewrite;
    const Cell *cells; /* one for each slot */
    Cell from, to;     /* how the move is written; both are among `cells` */
    /* The way from `from` to `to`. Equal numbers are one direction for the `runs` metric, and
     * direction ^ 1 is the opposite one. */
    uint32_t direction;
} Action;

typedef enum {
    CONDITION_ALL,      /* each cells[i] holds a member of sets[i]: a position, `on`, `on all` */
    CONDITION_ANY,      /* some cells[i] holds a member of sets[i] */
    CONDITION_COUNT,    /* between `least` and `most` cells hold a member of sets[0] */
    CONDITION_DISTINCT, /* the cells are filled, and their values' heads all differ */
    CONDITION_AROUND,   /* for some r, each cells[(i + r) % n] holds a member of sets[i] */
    CONDITION_CHAIN     /* distinct cells hold members of the sets, each a step from the last */
} ConditionKind;

typedef struct Condition {
    ConditionKind kind;
    uint32_t cell_count, set_count;
    const Cell *cells;
    const ValueSet *sets; /* for a count or a chain of blocks, these hold only heads */
    uint32_t least, most;
    /* For a chain: the cells one step from c are steps[first_step[c] .. first_step[c + 1]). */
    const uint32_t *first_step;
    const Cell *steps;
} Condition;

/* A goal holds when all its conditions do. */
typedef struct Goal {
    uint32_t condition_count;
    const Condition *conditions;
} Goal;

/* A place in the text, for messages. Lines and columns count from 1, columns in characters. */
typedef struct Place {
    uint32_t line, column;
} Place;

typedef enum {
    ASSERT_LENGTH,
    ASSERT_SOLUTIONS,
    ASSERT_POSITIONS,
    ASSERT_IMPOSSIBLE,
    ASSERT_SOLUTION,
    ASSERT_DISTANCE, /* its text is in the form that route_distance gives */
    ASSERT_CLASSES   /* the number of solutions, up to symmetry */
} AssertionKind;

/* An `expect`, `claim` or `solution` line. */
typedef struct Assertion {
    AssertionKind kind;
    bool is_claim;
    const char *text; /* plain decimal digits, or the moves of a `solution` */
    Place place;
    bool is_slow;
} Assertion;

/* No run passes from one of these cells straight to the other. */
typedef struct Wall {
    Cell sides[2];
} Wall;

/* A graph's `line` or `loop`, or what is left of one where the start takes cells out. */
typedef struct GraphLine {
    uint32_t length;
    const Cell *cells;
    bool closed;
} GraphLine;

/* Where `layout` puts a cell of a graph, with y growing downwards. */
typedef struct Pin {
    Cell cell;
    double x, y;
} Pin;

#define REST_MOST UINT32_MAX

typedef struct Puzzle {
    const char *title, *source, *note; /* each may be NULL */

    BoardKind board;
    uint32_t cell_count, columns, rows;
    const CellInfo *cells;
    /* NULL, unless the board is unbounded. The cells are then only a window on it, so that nothing
     * found by looking at all of them holds for the puzzle. */
    const struct Plane *plane;

    /* NULL, unless it is a tour or a route. It then has no pieces, no actions and no goals, and its
     * start is empty. */
    const struct Tour *tour;

    /* NULL, unless it is a chess problem. The board is then 8x8, the values are those of
     * chess_value, named by FEN's letters, and there are no actions and no goals. */
    const struct Chess *chess;

    /* NULL, unless pieces are to be arranged or shapes placed. There are then no actions, and the
     * start only says which pieces there are. */
    const struct Setup *setup;

    /* NULL, unless it is a train puzzle. It then has no actions and no goals, and its cells have
     * the columns and rows of a drawing of the track. */
    const struct Train *train;

    bool blocks;
    uint32_t value_count; /* EMPTY included */
    uint32_t set_words;
    const ValueInfo *values;

    const Value *start;
    const char *const *start_names; /* as typed, which tells interchangeable blocks apart */

    uint32_t action_count;
    const Action *actions;

    uint32_t goal_count; /* alternatives; a puzzle with none still has a census */
    const Goal *goals;

    lf_metric metric; /* never LF_METRIC_DEFAULT */
    uint32_t rest;    /* how many pieces must never move or be taken, or REST_MOST */

    uint32_t assertion_count;
    const Assertion *assertions;

    bool all_solutions; /* those of any length count, and not only the shortest */

    /* Under `turns`, the last cell is hidden: it is no part of the board, and holds whose turn it
     * is. The last `side_count` values are the sides, named ":white" and so on. Otherwise 0. */
    uint32_t side_count;
    /* For drawing only, since the actions and goals already allow for them. */
    uint32_t floor_count, wall_count;
    const struct Region *floors; /* the marks under the pieces; see model/tour.h */
    const Wall *walls;
    /* The rules' conditions were worked out only for what the start can lead to, so the actions say
     * nothing about any position that cannot be reached from it. */
    bool is_tied_to_start;

    /* For drawing only: those of a `board graph`, unless it is a train's track. */
    uint32_t line_count, pin_count;
    const GraphLine *lines;
    const Pin *pins;
    const struct Taboos *taboos; /* NULL without `forbid` */
} Puzzle;

/* The cells of the board, which come before any hidden one. */
static inline uint32_t puzzle_shown_cells(const Puzzle *puzzle) {
    return puzzle->cell_count - (puzzle->side_count > 0);
}

static inline bool action_applies(const Action *action, const Value *position) {
    const Rewrite *rewrite = action->rewrite;
    for (uint32_t i = 0; i < rewrite->length; i++)
        if (!bitset_has(rewrite->slots[i].accepts, position[action->cells[i]]))
            return false;
    return true;
}

/* Writes the action's own cells of `after`, which is another array than `before`. */
static inline void action_apply(const Action *action, const Value *before, Value *after) {
    const Rewrite *rewrite = action->rewrite;
    for (uint32_t i = 0; i < rewrite->length; i++) {
        const Slot *slot = &rewrite->slots[i];
        after[action->cells[i]] =
            slot->source == NO_SOURCE ? slot->result : before[action->cells[slot->source]];
    }
}

/* Whether the action moves, takes or replaces what stands in that slot. */
static inline bool action_disturbs(const Action *action, uint32_t slot) {
    return action->rewrite->slots[slot].source != slot;
}

/* Whether a cell with this value stands for a piece. A block is counted at its first cell. */
static inline bool value_is_piece(const Puzzle *puzzle, Value value) {
    return value != EMPTY && puzzle->values[value].head == value;
}

/* Whether the set has exactly one member, and which. */
static inline bool set_is_single(const Puzzle *puzzle, ValueSet set, Value *member) {
    *member = (Value)bitset_next(set, puzzle->set_words, 0);
    return bitset_count(set, puzzle->set_words) == 1;
}

static inline const char *metric_name(lf_metric metric) {
    if (metric == LF_METRIC_REVERSALS)
        return "reversals";
    return metric == LF_METRIC_PLAYS ? "plays" : metric == LF_METRIC_RUNS ? "runs" : "moves";
}

/* What a length counts, in the plural. */
static inline const char *length_unit(const Puzzle *puzzle) {
    return puzzle->chess ? "half-moves" : metric_name(puzzle->metric);
}

#endif
