/* Placing shapes together. The grid is scanned along its shorter side, and a copy is laid when the
 * scan meets its first cell. A state holds the places ahead that are already covered, as bits from
 * the place in hand onwards, and then the copies laid of each shape. Choice 0 lays nothing. */
#include "arrange/filler.h"

#include <string.h>

/* A figure as the scan meets it. */
typedef struct Tile {
    uint32_t shape, size;
    uint32_t before, after; /* how far it reaches to each side of its first cell, along a line */
    uint32_t last;          /* its greatest offset */
    uint32_t *offsets;      /* in steps from its first cell */
} Tile;

typedef struct Tiler {
    const Puzzle *puzzle;
    uint32_t line, places;
    Cell *cell_at; /* for each step */
    uint32_t tile_count;
    Tile *tiles;
    size_t window_words, words;
    StateField *laid; /* for each shape */
    Value *renamed;
} Tiler;

static bool lay(const Tiler *tiler, const Tile *tile, uint32_t step, uint64_t *state) {
    uint32_t copies = tiler->puzzle->setup->copies[tile->shape];
    uint32_t along = step % tiler->line;
    if (along < tile->before || along + tile->after >= tiler->line ||
        step + tile->last >= tiler->places ||
        state_field_get(tiler->laid[tile->shape], state) == copies)
        return false;
    for (uint32_t i = 0; i < tile->size; i++) {
        if (bitset_has(state, tile->offsets[i]) ||
            tiler->cell_at[step + tile->offsets[i]] == NO_CELL)
            return false;
        bitset_add(state, tile->offsets[i]);
    }
    state_field_add(tiler->laid[tile->shape], state, copies != ANY_COPIES);
    return true;
}

/* Whether each shape has been laid as often as it must be. */
static bool all_are_laid(const Tiler *tiler, const uint64_t *state) {
    const Setup *setup = tiler->puzzle->setup;
    for (uint32_t shape = 0; shape < setup->shape_count; shape++)
        if (setup->copies[shape] != ANY_COPIES &&
            state_field_get(tiler->laid[shape], state) != setup->copies[shape])
            return false;
    return true;
}

static bool take_step(void *context, uint32_t step, uint32_t choice, const uint64_t *state,
                      uint64_t *next) {
    const Tiler *tiler = context;
    bool is_open = !(state[0] & 1) && tiler->cell_at[step] != NO_CELL;
    if (choice == 0 ? is_open && tiler->puzzle->setup->covers : !is_open)
        return false;
    memcpy(next, state, tiler->words * sizeof *next);
    if (choice > 0 && !lay(tiler, &tiler->tiles[choice - 1], step, next))
        return false;
    for (size_t i = 0; i < tiler->window_words; i++)
        next[i] = next[i] >> 1 | (i + 1 < tiler->window_words ? next[i + 1] << 63 : 0);
    return step + 1 < tiler->places || all_are_laid(tiler, next);
}

static void paint(void *context, const uint32_t *options, Value *position) {
    const Tiler *tiler = context;
    memset(position, 0, tiler->puzzle->cell_count * sizeof *position);
    Value copies = 0;
    for (uint32_t step = 0; step < tiler->places; step++) {
        if (options[step] == 0)
            continue;
        const Tile *tile = &tiler->tiles[options[step] - 1];
        tiler->renamed[++copies] = EMPTY;
        for (uint32_t i = 0; i < tile->size; i++)
            position[tiler->cell_at[step + tile->offsets[i]]] = copies;
    }
    copies = 0;
    for (Cell cell = 0; cell < tiler->puzzle->cell_count; cell++) {
        if (position[cell] != EMPTY && tiler->renamed[position[cell]] == EMPTY)
            tiler->renamed[position[cell]] = ++copies;
        position[cell] = tiler->renamed[position[cell]];
    }
}

/* As the scan sees it: the place along a line, and the line. */
static Spot scanned(const Tiler *tiler, Spot spot) {
    return tiler->line == tiler->puzzle->columns ? spot : (Spot){spot.row, spot.column};
}

/* A figure that is larger than the grid is left out. */
static bool add_tile(Arena *arena, Tiler *tiler, const Figure *figure) {
    Tile tile = {.shape = figure->shape, .size = figure->size, .before = UINT32_MAX};
    uint32_t widest = 0;
    for (uint32_t i = 0; i < figure->size; i++) {
        Spot spot = scanned(tiler, figure->spots[i]);
        if (spot.column >= tiler->line || spot.row >= tiler->places / tiler->line)
            return true;
        widest = MAX(widest, spot.column);
        tile.before = spot.row == 0 ? MIN(tile.before, spot.column) : tile.before;
    }
    tile.after = widest - tile.before;
    tile.offsets = ARENA_NEW(arena, uint32_t, figure->size);
    for (uint32_t i = 0; tile.offsets && i < figure->size; i++) {
        Spot spot = scanned(tiler, figure->spots[i]);
        tile.offsets[i] = spot.row * tiler->line + spot.column - tile.before;
        tile.last = MAX(tile.last, tile.offsets[i]);
    }
    tiler->window_words = MAX(tiler->window_words, bitset_words(tile.last + 1));
    tiler->tiles[tiler->tile_count++] = tile;
    return tile.offsets != NULL;
}

bool filler_of_tiles(Arena *arena, const Puzzle *puzzle, Filler *filler) {
    const Setup *setup = puzzle->setup;
    uint32_t places = puzzle->columns * puzzle->rows;
    Tiler made = {.puzzle = puzzle,
                  .line = MIN(puzzle->columns, puzzle->rows),
                  .places = places,
                  .cell_at = ARENA_NEW(arena, Cell, places),
                  .tiles = ARENA_NEW(arena, Tile, setup->figure_count),
                  .window_words = 1,
                  .laid = ARENA_NEW(arena, StateField, setup->shape_count),
                  .renamed = ARENA_NEW(arena, Value, puzzle->value_count)};
    Tiler *tiler = arena_copy(arena, &made, 1, sizeof made);
    const Cell *map = setup_cell_map(arena, puzzle);
    if (!tiler || !map || arena->failed)
        return false;
    for (uint32_t place = 0; place < places; place++) {
        Spot spot = scanned(tiler, (Spot){place % puzzle->columns, place / puzzle->columns});
        tiler->cell_at[spot.row * tiler->line + spot.column] = map[place];
    }
    for (uint32_t i = 0; i < setup->figure_count; i++)
        if (!add_tile(arena, tiler, &setup->figures[i]))
            return false;
    size_t bits = 64 * tiler->window_words;
    for (uint32_t shape = 0; shape < setup->shape_count; shape++)
        tiler->laid[shape] =
            state_field_new(&bits, setup->copies[shape] == ANY_COPIES ? 0 : setup->copies[shape]);
    tiler->words = bitset_words(bits);
    *filler = (Filler){.context = tiler,
                       .step_count = places,
                       .choice_count = tiler->tile_count + 1,
                       .words = tiler->words,
                       .step = take_step,
                       .option_count = tiler->tile_count + 1,
                       .paint = paint};
    return true;
}
