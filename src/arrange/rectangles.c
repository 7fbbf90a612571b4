/* The places for one rectangle, taken by their top left corners. */
#include "arrange/filler.h"

typedef struct Surveyor {
    const Puzzle *puzzle;
    const Cell *map;
    uint32_t *reach; /* for each place, how many cells run unbroken to the right from it */
    /* For each height and width, as a place: how many widths up to that one are allowed. */
    uint32_t *allowed;
    Value *position;
} Surveyor;

static void measure(Surveyor *surveyor) {
    const Puzzle *puzzle = surveyor->puzzle;
    uint32_t columns = puzzle->columns;
    for (uint32_t place = columns * puzzle->rows; place-- > 0;)
        if (surveyor->map[place] != NO_CELL)
            surveyor->reach[place] = 1 + ((place + 1) % columns ? surveyor->reach[place + 1] : 0);
    for (uint32_t place = 0; place < columns * puzzle->rows; place++)
        surveyor->allowed[place] = (place % columns ? surveyor->allowed[place - 1] : 0) +
                                   rectangles_allow(puzzle->setup->lone_rectangle,
                                                    place % columns + 1, place / columns + 1);
}

static void fill(const Surveyor *surveyor, uint32_t corner, Spot size, Value value) {
    for (uint32_t row = 0; row < size.row; row++)
        for (uint32_t column = 0; column < size.column; column++)
            surveyor->position[surveyor->map[corner + row * surveyor->puzzle->columns + column]] =
                value;
}

/* Those of one height, up to a width. Returns whether to go on. */
static bool announce(const Surveyor *surveyor, uint32_t corner, Spot most,
                     const SetupListener *listener) {
    for (Spot size = {1, most.row}; size.column <= most.column; size.column++) {
        if (!rectangles_allow(surveyor->puzzle->setup->lone_rectangle, size.column, size.row))
            continue;
        fill(surveyor, corner, size, 1);
        if (!listener->hear(listener->context, surveyor->position))
            return false;
        fill(surveyor, corner, size, EMPTY);
    }
    return true;
}

bool rectangles_survey(Arena *arena, const Puzzle *puzzle, const SetupListener *listener,
                       uint64_t *count) {
    uint32_t columns = puzzle->columns;
    uint32_t places = columns * puzzle->rows;
    Surveyor surveyor = {puzzle, setup_cell_map(arena, puzzle), ARENA_NEW(arena, uint32_t, places),
                         ARENA_NEW(arena, uint32_t, places),
                         ARENA_NEW(arena, Value, puzzle->cell_count)};
    if (arena->failed)
        return false;
    measure(&surveyor);
    for (uint32_t corner = 0; corner < places; corner++) {
        if (corner % 16 == 0 && budget_spent(arena->budget))
            return false;
        uint32_t width = columns;
        for (uint32_t down = 0; corner + down < places; down += columns) {
            width = MIN(width, surveyor.reach[corner + down]);
            if (width == 0)
                break;
            uint32_t here = surveyor.allowed[down + width - 1];
            *count += here;
            if (listener && here > 0 &&
                !announce(&surveyor, corner, (Spot){width, down / columns + 1}, listener))
                return true;
        }
    }
    return true;
}
