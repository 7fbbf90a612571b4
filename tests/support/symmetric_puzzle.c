#include "support/symmetric_puzzle.h"

#include "base/bits.h"

#include <stdio.h>
#include <string.h>

#define PICK(seed, array) ((array)[random_below(seed, LENGTH_OF(array))])

typedef struct {
    const char *text;
    const char *mirror; /* where each cell goes, from '0' */
    const char *names[3];
} Board;

static const Board BOARDS[] = {
    {"board line 7", "6543210", {"1", "4", "7"}},
    {"board ring 6", "054321", {"2", "1", "6"}},
    {"board ring 6", "345012", {"1", "2", "4"}},
    {"board ring 7", "0654321", {"2", "1", "7"}},
    {"board grid 3x2", "210543", {"a1", "b1", "c1"}},
    {"board grid 3x2", "543210", {"a1", "b1", "c2"}},
    {"board triangle 3", "021543", {"4", "1", "6"}},
    {"board graph\ncells 1..7\nline 2 1 3\nline 4 1 5\nline 6 1 7", "0214365", {"2", "1", "3"}},
    {"board graph\ncells 1..5\nloop 1..5\nloop 1 3 5 2 4", "04321", {"2", "1", "5"}},
};

static const char *const RULES[] = {
    "rule slide: any . -> . any",
    "rule slide: any . -> . any",
    "group x y = any\nrule slide: any . -> . any\nrule jump: x y . -> . y x",
    "group x y = any\nrule slide: any . -> . any\nrule take: x y . -> . . x",
    "group x y = any\nrule slide: any . -> . any\nrule swap: x y -> y x",
    "group x y = any\nrule take: x y -> . x\nrule slide: any . -> . any",
    "rule slide: any . -> . any\nrule breed: A . -> A B\nrule breed: B . -> B A",
};

/* A mirror takes each letter of "ABCDo." to the one in the same place here. */
static const char *const RELABELLINGS[] = {"ABCDo.", "BADCo.", "BACDo."};

static void write_position(uint64_t *seed, const Board *board, const char *relabelling,
                           char *cells) {
    static const char LETTERS[] = "ABCDo.";
    static const unsigned CHOICES[] = {0, 0, 1, 1, 2, 3, 4, 5, 5};
    size_t count = strlen(board->mirror);
    for (size_t cell = 0; cell < count; cell++) {
        size_t image = (size_t)(board->mirror[cell] - '0');
        unsigned letter = PICK(seed, CHOICES);
        if (image == cell && relabelling[letter] != LETTERS[letter])
            letter = 5;
        if (image >= cell) {
            cells[2 * cell] = LETTERS[letter];
            cells[2 * image] = relabelling[letter];
        }
        cells[2 * cell + 1] = cell + 1 < count ? ' ' : '\0';
    }
}

/* Exchanging cells along with their images keeps the symmetry. */
static void shuffle(uint64_t *seed, const Board *board, char *cells) {
    uint32_t count = (uint32_t)strlen(board->mirror);
    for (unsigned round = 0; round < 4; round++) {
        size_t pair[2] = {random_below(seed, count), random_below(seed, count)};
        size_t images[2] = {(size_t)(board->mirror[pair[0]] - '0'),
                            (size_t)(board->mirror[pair[1]] - '0')};
        if ((images[0] == pair[0]) != (images[1] == pair[1]))
            continue;
        for (unsigned side = 0; side < (images[0] == pair[0] || images[0] == pair[1] ? 1 : 2);
             side++) {
            const size_t *ends = side == 0 ? pair : images;
            char held = cells[2 * ends[0]];
            cells[2 * ends[0]] = cells[2 * ends[1]];
            cells[2 * ends[1]] = held;
        }
    }
}

static void write_goal(uint64_t *seed, const Board *board, const char *cells, char *goal,
                       size_t size) {
    const char *const *name = board->names;
    switch (random_below(seed, 11)) {
    case 0:
        (void)snprintf(goal, size, "A on any %s %s", name[0], name[2]);
        break;
    case 1:
        (void)snprintf(goal, size, "A on %s\ngoal B on %s", name[0], name[2]);
        break;
    case 2:
        (void)snprintf(goal, size, "distinct %s %s %s", name[0], name[1], name[2]);
        break;
    case 3:
        (void)snprintf(goal, size, "around %s %s %s: A B .", name[0], name[1], name[2]);
        break;
    case 4:
        (void)snprintf(goal, size, "chain: A o B");
        break;
    case 5:
        (void)snprintf(goal, size, "count any <= 2\nand . on %s", name[1]);
        break;
    default:
        (void)snprintf(goal, size, "%s", cells);
    }
}

void symmetric_puzzle_text(uint64_t seed, char *text, size_t size) {
    static const char *const EXTRAS[] = {
        "", "", "", "metric plays", "metric runs", "rest 1", "rest most", "fix o"};
    seed = hash_step(11, seed);
    const Board *board = &PICK(&seed, BOARDS);
    const char *rules = PICK(&seed, RULES);
    const char *extra = PICK(&seed, EXTRAS);
    char start[16];
    char cells[16];
    char goal[64];
    write_position(&seed, board, PICK(&seed, RELABELLINGS), start);
    memcpy(cells, start, sizeof cells);
    shuffle(&seed, board, cells);
    write_goal(&seed, board, cells, goal, sizeof goal);
    (void)snprintf(text, size, "%s\n%s\nstart %s\ngoal %s\n%s\n", board->text, rules, start, goal,
                   extra);
}
