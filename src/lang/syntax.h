/* A puzzle as its statements give it: names are resolved, but nothing is laid on the board yet.
 *
 * The statement readers fill it in. Then, in turn, slips.c works out which pieces can appear,
 * values.c numbers them, and ground.c and ground_goals.c finish the Puzzle. */
#ifndef LF_LANG_SYNTAX_H
#define LF_LANG_SYNTAX_H

#include "base/text.h"
#include "lang/direction.h"
#include "model/plane.h"
#include "model/tour.h"

typedef enum { SYMBOL_EMPTY, SYMBOL_ANYTHING, SYMBOL_PIECE, SYMBOL_GROUP } SymbolKind;

/* The symbols that every puzzle has: `.`, `?` and `any`. */
enum { ID_EMPTY, ID_ANYTHING, ID_ANY };

/* The shape that interchangeable blocks share. Its values are head, head + 1, and so on. */
typedef struct BlockKind {
    Value head;
    uint32_t size;
    const Step *parts; /* from the head to each cell */
} BlockKind;

/* Which of a symbol's values are meant. */
typedef enum { ALL_VALUES, MOVABLE_VALUES, HEAD_VALUES, VALUE_FILTERS } ValueFilter;

typedef struct Symbol {
    const char *name;
    SymbolKind kind;
    uint32_t id;
    Span first_use; /* of a group, its declaration */
    uint32_t uses;
    bool in_a_start;
    bool is_named;           /* by a goal, a rule or `fix` */
    const uint64_t *members; /* a group's pieces, as a set of ids */

    bool appears; /* working forward from the start; of a group, some member does */
    Value value;  /* of a piece that appears; under `blocks`, of its head */
    const BlockKind *block;
    ValueSet sets[VALUE_FILTERS]; /* each made when it is first wanted */
} Symbol;

/* One use of a symbol. */
typedef struct Term {
    Symbol *symbol;
    Span span;
} Term;

typedef struct Terms {
    const Term *at;
    uint32_t count;
} Terms;

typedef struct GroupSyntax {
    Terms names, members;
} GroupSyntax;

typedef struct CycleSyntax {
    Word name;
    Terms members;
} CycleSyntax;

/* What a word of a rule says, beyond its symbol. */
typedef struct RulePart {
    uint32_t tag;             /* the 3 of `?3`; otherwise 0 */
    bool is_starred;          /* `B*` */
    bool is_left_out;         /* `-` in a picture; the symbol is then `?` */
    const Region *floor;      /* `B@ice` */
    const CycleSyntax *cycle; /* the symbol is then `?` */
} RulePart;

typedef struct CellList {
    const Cell *at;
    uint32_t count;
} CellList;

/* A rule that is more than a straight run of fixed length. Its words are in reading order. */
typedef struct RuleShape {
    uint32_t columns, rows, star_count;
    const RulePart *before, *after;
    bool is_picture, is_turned, is_mirrored, is_flipped, is_clipped;
    bool has_directions, until_blocked;
    LIST_OF(CellList) places; /* after `at` */
} RuleShape;

typedef LIST_OF(struct ConditionSyntax) ConditionList;

typedef struct RuleSyntax {
    Word name;
    Directions directions;
    Terms before, after;
    bool has_mover;
    uint32_t from, to; /* the slots by which a move is written */
    bool is_live;      /* every piece on its left can appear */

    const RuleShape *shape; /* NULL for a plain run */
    ConditionList bans;     /* from `if` and `unless` */
    const Word *side;       /* after `by`, or NULL */
    const char *text;       /* all its words, if it has any of the last three */
    uint32_t action_end;    /* its actions end here, and begin where the last rule's end */
} RuleSyntax;

typedef enum {
    FORM_POSITION,
    FORM_ON_ALL,
    FORM_ON_ANY,
    FORM_COUNT,
    FORM_DISTINCT,
    FORM_AROUND,
    FORM_CHAIN,
    FORM_TALLY, /* a count on some cells only, or against another count */
    FORM_TURN
} ConditionForm;

typedef struct ConditionSyntax {
    ConditionForm form;
    bool begins_goal; /* it follows `goal`, not `and` */
    Span span;
    Terms terms;
    const Cell *cells;
    uint32_t cell_count;
    const char *relation; /* of a count: "=", "<=" or ">=" */
    uint32_t number;
    Directions directions; /* of a chain */
    CellList other_cells;  /* of a tally's second term; no cells mean the whole board */
    const char *text;      /* of a tally or a turn; a turn's `number` is its side */
    bool is_negated;
} ConditionSyntax;

typedef struct VisitSyntax {
    Visit visit;
    Span span;
} VisitSyntax;

typedef struct TourSyntax {
    Tour model; /* as far as it is known */
    Span span;  /* of the first `tour` or `route` */
    Directions directions;
    LIST_OF(Strand) strands;
    LIST_OF(VisitSyntax) visits;
    LIST_OF(Region) compartments;
    LIST_OF(Motion) motions;
    LIST_OF(const Region *) regions; /* those with names; a cube's faces come first */
    KeyTable region_names;
    uint32_t face_count;
} TourSyntax;

/* Each is a bit, so that a statement can suit several. */
typedef enum {
    KIND_PIECES = 1 << 0,
    KIND_PLANE = 1 << 1,
    KIND_TOUR = 1 << 2,
    KIND_TRAIN = 1 << 4,
    KIND_ARRANGE = 1 << 6,
    KIND_PLACE = 1 << 7,
    KIND_CHESS = 1 << 3
} PuzzleKind;

typedef struct Syntax {
    PuzzleKind kind;
    Puzzle puzzle; /* as far as it is known */
    Text notes;
    Board board;

    LIST_OF(Symbol *) symbols; /* by id */
    KeyTable symbol_names;
    LIST_OF(Symbol *) group_names; /* `any` is the first */
    LIST_OF(GroupSyntax) groups;

    Terms file_start; /* may be absent where the input gives another */
    Terms start;
    LIST_OF(Term) fixed;
    LIST_OF(RuleSyntax) rules;
    ConditionList conditions;
    ConditionList forbidden; /* here `begins_goal` begins a forbidden position */
    bool last_was_forbid;
    LIST_OF(const CycleSyntax *) cycles;
    Words sides;            /* of `turns` */
    const Word *first_side; /* as the start gives it, or NULL */
    LIST_OF(Wall) walls;
    KeyTable wall_keys;
    LIST_OF(Assertion) assertions;

    Plane plane; /* under `board plane`, in place of the start and the conditions */
    LIST_OF(Target) targets;
    bool has_army, has_corner;
    Point corner;

    TourSyntax tour;
    struct SetupSyntax *setup;
    struct ChessSyntax *chess;
    struct TrainSyntax *train;

    LIST_OF(const BlockKind *) block_kinds;
    ValueSet fixed_values;
    ValueSet *single_values; /* by value; each made when it is first wanted */
} Syntax;

/* The word after `expect` or `claim`; NULL for a `solution`. */
const char *assertion_word(AssertionKind kind);

/* Reads and checks every statement. */
bool syntax_read(Reader *reader, Syntax *syntax);

#endif
