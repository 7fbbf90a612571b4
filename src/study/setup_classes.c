/* Counting up to symmetry, from a list. A solution stands for its class if no image of it that is
 * also a solution comes before it, so the conditions need not be symmetric themselves. */
#include "study/setup.h"

#include <string.h>

enum { MOST_LISTED = 2000000, MOTIONS = 8 };

typedef struct Classifier {
    Budget *budget;
    const Puzzle *puzzle;
    uint32_t motion_count;
    Cell *motions[MOTIONS]; /* all different, with the identity first */
    Value *image, *renamed;
    uint64_t classes;
} Classifier;

static bool moves_board_onto_itself(const Puzzle *puzzle, const Cell *map, unsigned motion,
                                    Cell *to) {
    Spot low = {UINT32_MAX, UINT32_MAX};
    Spot high = {0, 0};
    for (const CellInfo *at = puzzle->cells; at < puzzle->cells + puzzle->cell_count; at++) {
        low = (Spot){MIN(low.column, at->column), MIN(low.row, at->row)};
        high = (Spot){MAX(high.column, at->column), MAX(high.row, at->row)};
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        const CellInfo *at = &puzzle->cells[cell];
        uint32_t across = motion & 1 ? high.column - at->column : at->column - low.column;
        uint32_t down = motion & 2 ? high.row - at->row : at->row - low.row;
        uint32_t column = low.column + (motion & 4 ? down : across);
        uint32_t row = low.row + (motion & 4 ? across : down);
        to[cell] =
            column > high.column || row > high.row ? NO_CELL : map[row * puzzle->columns + column];
        if (to[cell] == NO_CELL)
            return false;
    }
    return true;
}

static bool find_motions(Arena *arena, Classifier *classifier) {
    const Puzzle *puzzle = classifier->puzzle;
    const Cell *map = setup_cell_map(arena, puzzle);
    for (unsigned motion = 0; motion < MOTIONS; motion++) {
        Cell *to = ARENA_NEW(arena, Cell, puzzle->cell_count);
        if (!map || !to)
            return false;
        bool is_wanted = moves_board_onto_itself(puzzle, map, motion, to);
        for (uint32_t i = 0; is_wanted && i < classifier->motion_count; i++)
            is_wanted = memcmp(classifier->motions[i], to, puzzle->cell_count * sizeof *to) != 0;
        if (is_wanted)
            classifier->motions[classifier->motion_count++] = to;
    }
    return true;
}

static bool image_comes_first(const Classifier *classifier, const Cell *motion,
                              const Value *position) {
    const Puzzle *puzzle = classifier->puzzle;
    memset(classifier->renamed, 0, puzzle->value_count * sizeof(Value));
    Value copies = 0;
    int order = 0;
    for (Cell cell = 0; cell < puzzle->cell_count && order <= 0; cell++) {
        Value value = position[motion[cell]];
        if (puzzle->setup->shape_count > 0 && value != EMPTY) {
            if (classifier->renamed[value] == EMPTY)
                classifier->renamed[value] = ++copies;
            value = classifier->renamed[value];
        }
        classifier->image[cell] = value;
        order = order != 0 ? order : value - position[cell];
    }
    return order < 0;
}

static bool classify(void *context, const Value *position) {
    Classifier *classifier = context;
    Arena scratch = {.budget = classifier->budget};
    bool is_first = true;
    for (uint32_t i = 1; is_first && i < classifier->motion_count; i++)
        is_first = !image_comes_first(classifier, classifier->motions[i], position) ||
                   setup_judge(&scratch, classifier->puzzle, classifier->image);
    classifier->classes += is_first;
    arena_free(&scratch);
    return true;
}

Answer count_setup_classes(Budget *budget, Arena *results, const Puzzle *puzzle, BigCount all) {
    if (puzzle->board != BOARD_GRID && puzzle->board != BOARD_LINE)
        return (Answer){.status = LF_ERROR,
                        .reason =
                            "arrangements are counted up to symmetry only on a grid or a line"};
    if (all.length > 1 || all.limbs[0] > MOST_LISTED)
        return (Answer){.status = LF_ERROR,
                        .reason = "a count up to symmetry goes through every solution, and there "
                                  "are more than 2,000,000; count without symmetry"};
    Arena scratch = {.budget = budget};
    Classifier classifier = {.budget = budget,
                             .puzzle = puzzle,
                             .image = ARENA_NEW(&scratch, Value, puzzle->cell_count),
                             .renamed = ARENA_NEW(&scratch, Value, puzzle->value_count)};
    Answer answer = !scratch.failed && find_motions(&scratch, &classifier)
                        ? list_setups(budget, puzzle, (SetupListener){classify, &classifier})
                        : (Answer){0};
    arena_free(&scratch);
    answer.symmetry_count = classifier.motion_count;
    return answer.status == LF_SOLVED &&
                   big_add_small(results, &answer.solutions, classifier.classes)
               ? answer
               : (Answer){0};
}
