#include "study/placements.h"

#include <string.h>

enum { STEPS_PER_PLACEMENT = 400, STEPS_PER_POLL = 1 << 16 };

typedef struct {
    Value head; /* its cells hold head, head + 1, and so on */
    uint32_t size, spot_count;
    Cell *spots;          /* `size` cells for each place where it may stand */
    uint32_t twins_after; /* pieces that follow it, and have the same value and spots */
    uint32_t chosen;      /* the spot that it is on, or is to try next */
} Piece;

struct Placements {
    Arena *arena;
    const Puzzle *puzzle;
    Piece *pieces;
    uint32_t piece_count;
    bool *is_movable; /* by value */
    int64_t *tally;   /* by value; all zero between calls */
    Value *position;
    Cell *cell_at; /* for blocks: by row and column, one more than the cell */
    uint32_t columns, rows;
};

static void find_movable(Placements *placements) {
    const Puzzle *puzzle = placements->puzzle;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        if (id > 0 && action->rewrite == action[-1].rewrite)
            continue;
        for (uint32_t i = 0; i < action->rewrite->length; i++)
            for (uint32_t v = 0; action_disturbs(action, i) && v < puzzle->value_count; v++)
                placements->is_movable[v] |= bitset_has(action->rewrite->slots[i].accepts, v);
    }
}

static bool map_cells(Placements *placements) {
    const Puzzle *puzzle = placements->puzzle;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        placements->columns = MAX(placements->columns, puzzle->cells[cell].column + 1);
        placements->rows = MAX(placements->rows, puzzle->cells[cell].row + 1);
    }
    placements->cell_at =
        ARENA_NEW(placements->arena, Cell, (size_t)placements->columns * placements->rows);
    for (Cell cell = 0; placements->cell_at && cell < puzzle->cell_count; cell++)
        placements
            ->cell_at[puzzle->cells[cell].row * placements->columns + puzzle->cells[cell].column] =
            cell + 1;
    return placements->cell_at != NULL;
}

/* Where `part` comes to when its block's head goes from `home` to `head`; or NO_CELL. */
static Cell shifted(const Placements *placements, Cell part, Cell home, Cell head) {
    const CellInfo *cells = placements->puzzle->cells;
    if (part == home)
        return head;
    uint32_t column = cells[part].column + cells[head].column - cells[home].column;
    uint32_t row = cells[part].row + cells[head].row - cells[home].row;
    if (placements->puzzle->board == BOARD_RING)
        column = (column + placements->columns) % placements->columns;
    if (column >= placements->columns || row >= placements->rows)
        return NO_CELL;
    return placements->cell_at[row * placements->columns + column] - 1;
}

/* Adds the cells that moves of the value join to those in the lane, whichever way they go. */
static bool widen_lane(const Puzzle *puzzle, Value value, bool *lane) {
    bool grew = false;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        const Slot *slots = action->rewrite->slots;
        for (uint32_t i = 0; i < action->rewrite->length; i++) {
            uint32_t source = slots[i].source;
            if (source == NO_SOURCE || !bitset_has(slots[source].accepts, value) ||
                lane[action->cells[i]] == lane[action->cells[source]])
                continue;
            lane[action->cells[i]] = lane[action->cells[source]] = grew = true;
        }
    }
    return grew;
}

static void find_lane(const Placements *placements, Cell home, bool *lane) {
    const Puzzle *puzzle = placements->puzzle;
    Value value = puzzle->start[home];
    memset(lane, !puzzle->blocks && placements->is_movable[value], puzzle->cell_count);
    lane[home] = true;
    for (bool grew = puzzle->blocks; grew;)
        grew = widen_lane(puzzle, value, lane);
}

/* The cells of the piece whose head is on `home`, in the order of their values. */
static uint32_t find_parts(const Puzzle *puzzle, Cell home, Cell *parts) {
    uint32_t size = 0;
    parts[0] = home;
    for (Cell cell = 0; puzzle->blocks && cell < puzzle->cell_count; cell++)
        if (puzzle->start[cell] != EMPTY &&
            strcmp(puzzle->start_names[cell], puzzle->start_names[home]) == 0) {
            parts[puzzle->start[cell] - puzzle->start[home]] = cell;
            size++;
        }
    return MAX(size, 1U);
}

static Piece survey_piece(Placements *placements, Cell home, bool *lane, Cell *parts) {
    const Puzzle *puzzle = placements->puzzle;
    Piece piece = {.head = puzzle->start[home], .size = find_parts(puzzle, home, parts)};
    find_lane(placements, home, lane);
    piece.spots = ARENA_NEW(placements->arena, Cell, (size_t)piece.size * puzzle->cell_count);
    for (Cell head = 0; piece.spots && head < puzzle->cell_count; head++) {
        Cell *spot = piece.spots + (size_t)piece.spot_count * piece.size;
        bool fits = lane[head];
        for (uint32_t i = 0; fits && i < piece.size; i++) {
            spot[i] = shifted(placements, parts[i], home, head);
            fits = spot[i] != NO_CELL;
        }
        piece.spot_count += fits;
    }
    return piece;
}

/* Pieces with little choice go first, then large ones. Twins come out side by side, since two lanes
 * of one value are the same or have no spot in common. */
static int compare_pieces(const Piece *a, const Piece *b) {
    const int64_t differences[] = {(int64_t)(a->spot_count > 1) - (b->spot_count > 1),
                                   (int64_t)b->size - a->size, (int64_t)a->head - b->head,
                                   (int64_t)a->spots[0] - b->spots[0]};
    for (size_t i = 0; i < LENGTH_OF(differences); i++)
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

static void add_piece(Placements *placements, Piece piece) {
    Piece *pieces = placements->pieces;
    uint32_t at = placements->piece_count++;
    for (; at > 0 && compare_pieces(&piece, &pieces[at - 1]) < 0; at--)
        pieces[at] = pieces[at - 1];
    pieces[at] = piece;
    for (; at > 0 && compare_pieces(&piece, &pieces[at - 1]) == 0; at--)
        pieces[at - 1].twins_after++;
}

Placements *placements_new(Arena *arena, const Puzzle *puzzle) {
    Placements draft = {.arena = arena,
                        .puzzle = puzzle,
                        .pieces = ARENA_NEW(arena, Piece, puzzle->cell_count),
                        .is_movable = ARENA_NEW(arena, bool, puzzle->value_count),
                        .tally = ARENA_NEW(arena, int64_t, puzzle->value_count),
                        .position = ARENA_NEW(arena, Value, puzzle->cell_count)};
    bool *lane = ARENA_NEW(arena, bool, puzzle->cell_count);
    Cell *parts = ARENA_NEW(arena, Cell, puzzle->cell_count);
    if (arena->failed || (puzzle->blocks && !map_cells(&draft)))
        return NULL;
    find_movable(&draft);
    for (Cell home = 0; home < puzzle->cell_count; home++) {
        if (!value_is_piece(puzzle, puzzle->start[home]))
            continue;
        Piece piece = survey_piece(&draft, home, lane, parts);
        if (!piece.spots)
            return NULL;
        add_piece(&draft, piece);
    }
    return arena_copy(arena, &draft, 1, sizeof draft);
}

static void paint(Value *position, const Piece *piece, bool is_there) {
    const Cell *spot = piece->spots + (size_t)piece->chosen * piece->size;
    for (uint32_t i = 0; i < piece->size; i++)
        position[spot[i]] = (Value)(is_there ? piece->head + i : EMPTY);
}

/* Goes on to the first free spot that leaves some for the twins, and stands the piece there. */
static bool place(Value *position, Piece *piece) {
    for (; piece->chosen + piece->twins_after < piece->spot_count; piece->chosen++) {
        const Cell *spot = piece->spots + (size_t)piece->chosen * piece->size;
        uint32_t vacant = 0;
        while (vacant < piece->size && position[spot[vacant]] == EMPTY)
            vacant++;
        if (vacant == piece->size) {
            paint(position, piece, true);
            return true;
        }
    }
    return false;
}

bool placements_list(Placements *placements, uint64_t most,
                     bool (*each)(void *context, const Value *position), void *context) {
    Piece *pieces = placements->pieces;
    Value *position = placements->position;
    memset(position, 0, placements->puzzle->cell_count * sizeof *position);
    uint64_t found = 0;
    uint32_t placed = 0;
    pieces[0].chosen = 0;
    for (uint64_t steps = 1; steps <= most * STEPS_PER_PLACEMENT; steps++) {
        if (steps % STEPS_PER_POLL == 0 && budget_spent(placements->arena->budget))
            return false;
        if (placed == placements->piece_count) {
            if (++found > most || (each && !each(context, position)))
                return false;
        } else if (place(position, &pieces[placed])) {
            const Piece *last = &pieces[placed++];
            if (placed < placements->piece_count)
                pieces[placed].chosen = last->twins_after > 0 ? last->chosen + 1 : 0;
            continue;
        }
        if (placed == 0)
            return true;
        paint(position, &pieces[--placed], false);
        pieces[placed].chosen++;
    }
    return false;
}

bool placements_have_pieces(Placements *placements, const Value *position) {
    const Puzzle *puzzle = placements->puzzle;
    bool same = true;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        Value own = puzzle->start[cell];
        placements->tally[own]++;
        placements->tally[position[cell]]--;
        same &= own == EMPTY || placements->is_movable[own] || position[cell] == own;
    }
    for (uint32_t value = 0; value < puzzle->value_count; value++) {
        same &= placements->tally[value] == 0;
        placements->tally[value] = 0;
    }
    return same;
}
