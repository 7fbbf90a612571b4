#include "tour/walk/tiling.h"

#include <stdlib.h>
#include <string.h>

enum { POSES = 8, POLL_NODES = 1 << 10 };

bool tiler_init(Arena *arena, Errand *errand, Tiler *tiler) {
    const Puzzle *puzzle = errand->task->puzzle;
    const Tour *tour = errand->task->tour;
    uint32_t parts = tour->strand_count;
    uint32_t size = puzzle->cell_count / parts;
    size_t words = bitset_words(puzzle->cell_count);
    *tiler = (Tiler){.errand = errand,
                     .part_count = parts,
                     .part_size = size,
                     .cell_at = arena_alloc(arena, puzzle->rows, puzzle->columns * sizeof(Cell)),
                     .poses = arena_alloc(arena, size, POSES * sizeof(Spot)),
                     .next_pose = ARENA_NEW(arena, uint32_t, parts + 1),
                     .cells = ARENA_NEW(arena, Cell, puzzle->cell_count),
                     .members = arena_alloc(arena, parts, words * sizeof(uint64_t)),
                     .covered = ARENA_NEW(arena, uint64_t, words),
                     .parts = ARENA_NEW(arena, Region, parts),
                     .strands = ARENA_NEW(arena, Strand, parts)};
    if (arena->failed)
        return false;
    for (size_t i = 0; i < (size_t)puzzle->rows * puzzle->columns; i++)
        tiler->cell_at[i] = NO_CELL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        CellInfo info = puzzle->cells[cell];
        tiler->cell_at[(size_t)info.row * puzzle->columns + info.column] = cell;
    }
    for (size_t p = 0; p < parts; p++) {
        tiler->parts[p] =
            (Region){"part", size, tiler->cells + p * size, tiler->members + p * words};
        tiler->strands[p] = (Strand){tour->strands[0].closed, size, &tiler->parts[p], NULL};
    }
    return true;
}

Cell tiler_cell(const Tiler *tiler, int64_t row, int64_t column) {
    const Puzzle *puzzle = tiler->errand->task->puzzle;
    if (row < 0 || column < 0 || row >= puzzle->rows || column >= puzzle->columns)
        return NO_CELL;
    return tiler->cell_at[row * puzzle->columns + column];
}

WalkEnd tiler_tick(Tiler *tiler) {
    Errand *errand = tiler->errand;
    const TourTask *task = errand->task;
    if (++errand->nodes > task->effort && task->effort)
        return WALK_TIRED;
    if (errand->nodes % POLL_NODES)
        return WALK_DONE;
    budget_report(task->budget, "cutting the board", 0, errand->nodes);
    return budget_spent(task->budget) ? WALK_STOPPED : WALK_DONE;
}

static int compare_spots(const void *left, const void *right) {
    const Spot *a = left;
    const Spot *b = right;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row)
                            : (a->column > b->column) - (a->column < b->column);
}

/* The first pose is the part as it lies. */
static void find_poses(Tiler *tiler, const Cell *part) {
    const CellInfo *cells = tiler->errand->task->puzzle->cells;
    size_t size = tiler->part_size;
    tiler->pose_count = 0;
    for (unsigned turn = 0; turn < POSES; turn++) {
        Spot *pose = tiler->poses + tiler->pose_count * size;
        for (size_t i = 0; i < size; i++) {
            int32_t row = (int32_t)cells[part[i]].row * (turn & 1 ? -1 : 1);
            int32_t column = (int32_t)cells[part[i]].column * (turn & 2 ? -1 : 1);
            pose[i] = turn & 4 ? (Spot){column, row} : (Spot){row, column};
        }
        qsort(pose, size, sizeof *pose, compare_spots);
        for (size_t i = size; i-- > 0;)
            pose[i] = (Spot){pose[i].row - pose[0].row, pose[i].column - pose[0].column};
        const Spot *same = tiler->poses;
        while (memcmp(same, pose, size * sizeof *pose) != 0)
            same += size;
        tiler->pose_count += same == pose;
    }
}

static void toggle_part(Tiler *tiler, uint32_t part) {
    size_t words = bitset_words(tiler->errand->task->puzzle->cell_count);
    for (uint32_t i = 0; i < tiler->part_size; i++) {
        Cell cell = tiler->parts[part].cells[i];
        tiler->covered[cell / 64] ^= bit_at(cell % 64);
        tiler->members[part * words + cell / 64] ^= bit_at(cell % 64);
    }
}

/* Lays the part over the first bare cell, if it fits. */
static bool lay_part(Tiler *tiler, uint32_t part, uint32_t pose) {
    const Puzzle *puzzle = tiler->errand->task->puzzle;
    Cell bare = part ? tiler->parts[part - 1].cells[0] : 0;
    while (bitset_has(tiler->covered, bare))
        bare++;
    CellInfo corner = puzzle->cells[bare];
    const Spot *spots = tiler->poses + (size_t)pose * tiler->part_size;
    Cell *cells = tiler->cells + (size_t)part * tiler->part_size;
    for (uint32_t i = 0; i < tiler->part_size; i++) {
        cells[i] = tiler_cell(tiler, (int64_t)corner.row + spots[i].row,
                              (int64_t)corner.column + spots[i].column);
        if (cells[i] == NO_CELL || bitset_has(tiler->covered, cells[i]))
            return false;
    }
    toggle_part(tiler, part);
    return true;
}

static WalkEnd walk_parts(Tiler *tiler) {
    Tour tour = *tiler->errand->task->tour;
    tour.strands = tiler->strands;
    return walk_terms(tiler->errand, &tour);
}

WalkEnd walk_tilings(Tiler *tiler, const Cell *part) {
    find_poses(tiler, part);
    lay_part(tiler, 0, 0);
    uint32_t laid = 1;
    tiler->next_pose[laid] = 0;
    WalkEnd end = WALK_DONE;
    while (laid > 0) {
        if (end != WALK_DONE || tiler->next_pose[laid] == tiler->pose_count) {
            toggle_part(tiler, --laid);
        } else if (laid == tiler->part_count) {
            end = walk_parts(tiler);
            tiler->next_pose[laid] = tiler->pose_count;
        } else {
            end = tiler_tick(tiler);
            if (lay_part(tiler, laid, tiler->next_pose[laid]++))
                tiler->next_pose[++laid] = 0;
        }
    }
    return end;
}
