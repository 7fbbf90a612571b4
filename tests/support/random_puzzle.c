#include "support/random_puzzle.h"

#include "base/text.h"
#include "lang/parse.h"
#include "model/goal.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SITES = 16, MOST_POSITIONS = 30000, MOST_POSITIONS_AT_REST = 2000, SHORTEST_WALK = 3 };

typedef struct Draft {
    uint64_t seed;
    Text text;
    BoardKind board;
    unsigned columns, sites;
    bool blocks;
    bool conserves; /* no rule adds, takes or changes a piece */
    unsigned kinds; /* the pieces are the first so many capital letters */
    char start[MOST_SITES + 1];
    /* Once the rules are written: the puzzle so far, and each cell's piece after a walk. */
    const Puzzle *puzzle;
    char end[MOST_SITES + 1];
} Draft;

static unsigned between(Draft *draft, unsigned least, unsigned most) {
    return least + random_below(&draft->seed, most - least + 1);
}

static bool one_in(Draft *draft, unsigned odds) {
    return random_below(&draft->seed, odds) == 0;
}

#define PICK(draft, array) ((array)[between(draft, 0, (unsigned)LENGTH_OF(array) - 1)])

static void shuffle(Draft *draft, char *items, unsigned count) {
    for (unsigned i = count; i > 1; i--) {
        unsigned other = between(draft, 0, i - 1);
        char item = items[other];
        items[other] = items[i - 1];
        items[i - 1] = item;
    }
}

/* The numbers below `count`, in a random order. */
static void permute(Draft *draft, char *order, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        order[i] = (char)i;
    shuffle(draft, order, count);
}

static void write_graph(Draft *draft) {
    text_add(&draft->text, "board graph\ncells");
    for (unsigned site = 0; site < draft->sites; site++)
        text_format(&draft->text, " n%u", site);
    for (unsigned lines = between(draft, 2, 4), line = 0; line < lines; line++) {
        char order[MOST_SITES] = {0};
        permute(draft, order, draft->sites);
        unsigned length = between(draft, line == 0 ? draft->sites - 1 : 2, draft->sites);
        text_add(&draft->text, one_in(draft, 3) ? "\nloop" : "\nline");
        for (unsigned i = 0; i < length; i++)
            text_format(&draft->text, " n%d", order[i]);
        if (length > 3 && one_in(draft, 8))
            text_format(&draft->text, " n%d", order[1]);
    }
    text_add(&draft->text, "\n");
}

static void write_board(Draft *draft) {
    static const BoardKind boards[] = {BOARD_GRID, BOARD_GRID,     BOARD_GRID, BOARD_LINE,
                                       BOARD_RING, BOARD_TRIANGLE, BOARD_GRAPH};
    draft->board = PICK(draft, boards);
    draft->blocks = draft->board != BOARD_GRAPH && one_in(draft, 5);
    draft->sites = draft->columns = between(draft, 4, 9);
    if (draft->board == BOARD_GRID) {
        unsigned rows = between(draft, 2, 3);
        draft->columns = between(draft, 2, 4);
        draft->sites = draft->columns * rows;
        text_format(&draft->text, "board grid %ux%u\n", draft->columns, rows);
    } else if (draft->board == BOARD_TRIANGLE) {
        unsigned rows = between(draft, 3, 4);
        draft->sites = rows * (rows + 1) / 2;
        text_format(&draft->text, "board triangle %u\n", rows);
    } else if (draft->board == BOARD_GRAPH) {
        write_graph(draft);
    } else {
        if (!draft->blocks && one_in(draft, 8))
            draft->sites = between(draft, 2, 3);
        text_format(&draft->text, "board %s %u\n", draft->board == BOARD_LINE ? "line" : "ring",
                    draft->sites);
    }
}

static void scatter_pieces(Draft *draft) {
    unsigned gaps = one_in(draft, 2) ? 1 : between(draft, 1, draft->sites / 2);
    unsigned missing = draft->board == BOARD_GRID && draft->sites > 4 && one_in(draft, 3);
    unsigned pieces = draft->sites - gaps - missing;
    draft->kinds = one_in(draft, 3) ? pieces : between(draft, 1, MIN(pieces, 3));
    for (unsigned i = 0; i < pieces; i++)
        draft->start[i] =
            (char)('A' + (i < draft->kinds ? i : between(draft, 0, draft->kinds - 1)));
    if (missing)
        draft->start[pieces] = '-';
    shuffle(draft, draft->start, draft->sites);
}

/* Each block is a cell, with perhaps the next in cell order and, on a grid, the one below. */
static void scatter_blocks(Draft *draft) {
    for (unsigned tries = between(draft, 2, 4); tries > 0; tries--) {
        unsigned site = between(draft, 0, draft->sites - 1);
        unsigned next = draft->board == BOARD_RING ? (site + 1) % draft->sites : site + 1;
        unsigned below = site + draft->columns;
        if (draft->start[site] != '.')
            continue;
        char name = draft->start[site] = (char)('A' + draft->kinds++);
        if (draft->start[next] == '.' && one_in(draft, 2))
            draft->start[next] = name;
        if (draft->board == BOARD_GRID && below < draft->sites && draft->start[below] == '.' &&
            one_in(draft, 3))
            draft->start[below] = name;
    }
    char *gap = strchr(draft->start, '.');
    if (draft->board == BOARD_GRID && gap && one_in(draft, 4))
        *gap = '-';
}

static void write_start(Draft *draft) {
    memset(draft->start, '.', draft->sites);
    (draft->blocks ? scatter_blocks : scatter_pieces)(draft);
    text_add(&draft->text, draft->blocks ? "blocks\nstart" : "start");
    for (unsigned site = 0; site < draft->sites; site++) {
        bool new_row = draft->board == BOARD_GRID && site > 0 && site % draft->columns == 0;
        text_format(&draft->text, "%s %c", new_row ? " /" : "", draft->start[site]);
    }
    text_add(&draft->text, "\n");
}

static char some_piece(Draft *draft) {
    return (char)('A' + between(draft, 0, draft->kinds - 1));
}

/* Rules use x, y and z for any piece, and g for some of them. */
static void write_groups(Draft *draft) {
    text_format(&draft->text, "group x y z = any\ngroup g = %c", some_piece(draft));
    for (unsigned kind = 0; kind < draft->kinds; kind++)
        if (one_in(draft, 3))
            text_format(&draft->text, " %c", 'A' + kind);
    text_add(&draft->text, "\n");
}

static const char *some_directions(Draft *draft) {
    static const char *const on_grid[] = {" orthogonal diagonal",
                                          " horizontal",
                                          " vertical left",
                                          " right down",
                                          " left up",
                                          " diagonal",
                                          " knight",
                                          " knight orthogonal",
                                          " leap(0,2) right",
                                          " leap(1,3) leap(1,1)",
                                          " up-left down-right",
                                          " up-right down-left up"};
    static const char *const on_line[] = {" right", " left", " left right"};
    static const char *const on_ring[] = {" clockwise", " anticlockwise"};
    static const char *const on_triangle[] = {" diagonal", " horizontal up-left",
                                              " left down-left down-right", " right up-right"};
    static const char *const on_graph[] = {" forward", " backward"};
    if (!one_in(draft, draft->board == BOARD_GRID ? 2 : 3))
        return "";
    switch (draft->board) {
    case BOARD_GRID:
        return PICK(draft, on_grid);
    case BOARD_LINE:
        return PICK(draft, on_line);
    case BOARD_RING:
        return PICK(draft, on_ring);
    case BOARD_TRIANGLE:
        return PICK(draft, on_triangle);
    default:
        return PICK(draft, on_graph);
    }
}

typedef struct RuleShape {
    const char *name, *rewrite; /* P and Q stand for pieces of the start */
    bool conserves;
} RuleShape;

static void write_rule(Draft *draft, bool is_first) {
    enum { SLIDES = 5 };
    static const RuleShape shapes[] = {
        {"slide", "x . -> . x", true},
        {"slide", "any . -> . any", true},
        {"slide", ". x -> x .", true},
        {"slide", "g . -> . g", true},
        {"step", "P . -> . P", true},
        {"jump", "x y . -> . y x", true},
        {"jump", "P Q . -> . Q P", true},
        {"jump", "g x . -> . x g", true},
        {"vault", "x y z . -> . y z x", true},
        {"fly", "x ? . -> . ? x", true},
        {"glide", "x . . -> . . x", true},
        {"push", "x y . -> . x y", true},
        {"push", "P g . -> . P g", true},
        {"swap", "x y -> y x", true},
        {"swap", "P x -> x P", true},
        {"turn", "x y z -> z x y", true},
        {"take", "x y . -> . . x", false},
        {"take", "P P . -> . . P", false},
        {"take", "g x -> . g", false},
        {"place", ". . -> . P", false},
        {"place", ". -> P", false},
        {"grow", "P . -> P P", false},
        {"crown", "P . -> . Q", false},
        {"flip", "P -> Q", false},
    };
    unsigned last = draft->blocks ? SLIDES - 1 : (unsigned)LENGTH_OF(shapes) - 1;
    const RuleShape *shape = &shapes[between(draft, 0, is_first && !one_in(draft, 3) ? 2 : last)];
    const char pieces[] = {some_piece(draft), some_piece(draft)};
    draft->conserves = draft->conserves && shape->conserves;
    text_format(&draft->text, "rule %s%s: ", shape->name, some_directions(draft));
    for (const char *at = shape->rewrite; *at != '\0'; at++)
        text_add_bytes(&draft->text, *at == 'P' || *at == 'Q' ? &pieces[*at - 'P'] : at, 1);
    text_add(&draft->text, "\n");
}

/* No fewer than the positions that can be reached. */
static double bound_positions(const Draft *draft) {
    unsigned seen[UINT8_MAX + 1] = {0};
    unsigned cells = 0;
    double bound = 1;
    for (const char *at = draft->start; *at != '\0'; at++) {
        if (*at == '-')
            continue;
        cells++;
        unsigned alike = ++seen[(unsigned char)*at];
        if (draft->blocks)
            bound *= *at != '.' && alike == 1 ? draft->sites : 1;
        else
            bound *= draft->conserves ? (double)cells / alike : draft->kinds + 1;
    }
    return bound;
}

static void write_restrictions(Draft *draft) {
    static const char *const metrics[] = {"", "metric moves\n", "metric runs\n", "metric plays\n"};
    static const char *const rests[] = {"rest 1\n", "rest 2\n", "rest most\n"};
    if (one_in(draft, 6))
        text_format(&draft->text, "fix %c\n", one_in(draft, 4) ? 'g' : some_piece(draft));
    if (one_in(draft, 6) && bound_positions(draft) <= MOST_POSITIONS_AT_REST)
        text_add(&draft->text, PICK(draft, rests));
    text_add(&draft->text, PICK(draft, metrics));
}

/* Fills in `end`, and returns how many moves were made. */
static unsigned walk(Draft *draft) {
    const Puzzle *puzzle = draft->puzzle;
    Value position[MOST_SITES];
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        position[cell] = puzzle->start[cell];
        draft->end[cell] = puzzle->start_names[cell][0];
    }
    unsigned moves = 0;
    for (unsigned wanted = between(draft, 4, 60); moves < wanted; moves++) {
        const Action *action = NULL;
        for (uint32_t id = 0, legal = 0; id < puzzle->action_count; id++)
            if (action_applies(&puzzle->actions[id], position) && one_in(draft, ++legal))
                action = &puzzle->actions[id];
        if (!action)
            break;
        Value before[MOST_SITES];
        char names[MOST_SITES];
        memcpy(before, position, sizeof before);
        memcpy(names, draft->end, sizeof names);
        action_apply(action, before, position);
        for (uint32_t i = 0; i < action->rewrite->length; i++) {
            const Slot *slot = &action->rewrite->slots[i];
            draft->end[action->cells[i]] =
                *(slot->source == NO_SOURCE ? puzzle->values[slot->result].name
                                            : &names[action->cells[slot->source]]);
        }
    }
    return moves;
}

static void write_position(Draft *draft) {
    bool is_partial = one_in(draft, 3);
    for (Cell cell = 0; cell < draft->puzzle->cell_count; cell++) {
        char word = draft->end[cell];
        if (is_partial && one_in(draft, 3))
            word = word != '.' && one_in(draft, 3) ? 'x' : '?';
        text_format(&draft->text, " %c", word);
    }
}

static void write_cells(Draft *draft, const char *order, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        text_format(&draft->text, " %s", draft->puzzle->cells[(unsigned char)order[i]].name);
}

static void write_count(Draft *draft, char piece) {
    static const char *const relations[] = {"=", "<=", ">="};
    unsigned count = 0;
    for (const char *at = draft->end; *at != '\0'; at++)
        count += *at == piece;
    text_format(&draft->text, " count %c %s %u", piece, PICK(draft, relations),
                draft->blocks && isalpha((unsigned char)piece) ? 1 : count);
}

/* Mostly, but not always, one that holds at the end of the walk. */
static void write_condition(Draft *draft) {
    unsigned cells = draft->puzzle->cell_count;
    char order[MOST_SITES] = {0};
    permute(draft, order, cells);
    unsigned count = between(draft, 2, MIN(cells, 5));
    char piece = draft->end[(unsigned char)order[0]];
    switch (between(draft, 0, 11)) {
    case 0:
        text_format(&draft->text, " %c on", one_in(draft, 4) ? 'g' : piece);
        write_cells(draft, order, 1);
        break;
    case 1:
        text_format(&draft->text, " %c on %s", piece, one_in(draft, 2) ? "any" : "all");
        write_cells(draft, order, 2);
        break;
    case 2:
        write_count(draft, one_in(draft, 4) ? 'g' : piece);
        break;
    case 3:
        text_add(&draft->text, " distinct");
        write_cells(draft, order, MIN(count, 3));
        break;
    case 4:
        text_add(&draft->text, " around");
        write_cells(draft, order, count);
        text_add(&draft->text, ":");
        for (unsigned i = 0; i < count; i++)
            text_format(&draft->text, " %c", draft->end[(unsigned char)order[(i + 1) % count]]);
        break;
    case 5:
        text_format(&draft->text, " chain%s:", some_directions(draft));
        for (unsigned i = 0; i < count; i++)
            text_format(&draft->text, " %c", one_in(draft, 6) ? 'g' : some_piece(draft));
        break;
    default:
        write_position(draft);
    }
    text_add(&draft->text, "\n");
}

static const Puzzle *parse_draft(const Draft *draft) {
    ParseInput input = {.text = draft->text.bytes, .length = draft->text.length};
    return parse_puzzle(draft->text.arena, &input).puzzle;
}

/* Returns whether the draft will do. One that does not parse is kept, for its test to fail on. */
static bool write_puzzle(Draft *draft) {
    write_board(draft);
    write_start(draft);
    write_groups(draft);
    for (unsigned rules = between(draft, 1, 3), i = 0; i < rules; i++)
        write_rule(draft, i == 0);
    if (bound_positions(draft) > MOST_POSITIONS)
        return false;
    write_restrictions(draft);
    draft->puzzle = parse_draft(draft);
    if (!draft->puzzle)
        return true;
    bool is_dull = false;
    for (unsigned goals = one_in(draft, 5) ? 2 : 1; goals > 0; goals--) {
        is_dull = walk(draft) < SHORTEST_WALK || is_dull;
        if (one_in(draft, 10))
            shuffle(draft, draft->end, draft->puzzle->cell_count);
        text_add(&draft->text, "goal");
        write_condition(draft);
        while (one_in(draft, 4) && draft->text.length < RANDOM_PUZZLE_BYTES / 2) {
            text_add(&draft->text, "and");
            write_condition(draft);
        }
    }
    const Puzzle *puzzle = parse_draft(draft);
    return !puzzle || !(is_dull || puzzle_is_goal(puzzle, puzzle->start)) || one_in(draft, 20);
}

void random_puzzle_text(uint64_t seed, char *text, size_t size) {
    Budget budget;
    budget_init(&budget, NULL, NULL);
    Arena arena = {.budget = &budget};
    seed = hash_step(1, seed);
    for (bool done = false; !done; arena_free(&arena)) {
        Draft draft = {.seed = seed, .text = {.arena = &arena}, .conserves = true};
        done = write_puzzle(&draft);
        seed = draft.seed;
        (void)snprintf(text, size, "%s", draft.text.bytes ? draft.text.bytes : "");
    }
}
