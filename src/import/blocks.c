/* Sliding blocks: a grid of labels, with a second grid or `g` cells as the goal. */
#include "import/block_grid.h"

#include <string.h>

enum { GRID_CELLS = MOST_GRID_SIDE * MOST_GRID_SIDE };

typedef struct {
    BlockLabels labels;
    BlockGrid start, goal;
    size_t top, bottom, left, right; /* of what is not wall */
    /* Which of its label's separate blocks a cell is in, from 1, and how many each label has. */
    uint16_t parts[MOST_GRID_SIDE][MOST_GRID_SIDE];
    uint16_t part_counts[MOST_LABELS];
} Box;

/* Beyond the grid there is wall. */
static uint8_t label_at(const BlockGrid *grid, size_t row, size_t column) {
    return row < MOST_GRID_SIDE && column < MOST_GRID_SIDE ? grid->cells[row][column] : GRID_WALL;
}

static void fill_part(Box *box, size_t row, size_t column) {
    uint8_t label = box->start.cells[row][column];
    uint16_t queue[GRID_CELLS] = {(uint16_t)(row * MOST_GRID_SIDE + column)};
    size_t count = 1;
    box->parts[row][column] = ++box->part_counts[label];
    for (size_t i = 0; i < count; i++) {
        size_t r = queue[i] / MOST_GRID_SIDE;
        size_t c = queue[i] % MOST_GRID_SIDE;
        const size_t next[][2] = {{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}};
        for (size_t n = 0; n < LENGTH_OF(next); n++) {
            if (label_at(&box->start, next[n][0], next[n][1]) != label ||
                box->parts[next[n][0]][next[n][1]] > 0)
                continue;
            box->parts[next[n][0]][next[n][1]] = box->part_counts[label];
            queue[count++] = (uint16_t)(next[n][0] * MOST_GRID_SIDE + next[n][1]);
        }
    }
}

static void survey(Box *box) {
    box->top = box->left = MOST_GRID_SIDE;
    for (size_t row = 0; row < box->start.rows; row++) {
        for (size_t column = 0; column < box->start.columns; column++) {
            if (box->start.cells[row][column] == GRID_WALL)
                continue;
            box->top = MIN(box->top, row);
            box->bottom = MAX(box->bottom, row);
            box->left = MIN(box->left, column);
            box->right = MAX(box->right, column);
            if (box->start.cells[row][column] >= FIRST_LABEL && box->parts[row][column] == 0)
                fill_part(box, row, column);
        }
    }
}

/* The label's cells, relative to the first of them. Returns their number. */
static size_t shape_of(const BlockGrid *grid, size_t label, uint16_t *offsets) {
    size_t count = 0;
    size_t first = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++) {
            size_t place = row * 2 * MOST_GRID_SIDE + column;
            if (grid->cells[row][column] != label)
                continue;
            first = count == 0 ? place : first;
            offsets[count++] = (uint16_t)(place - first);
        }
    }
    return count;
}

static bool same_shape(const BlockGrid *grid, size_t label, const BlockGrid *other_grid,
                       size_t other_label) {
    uint16_t offsets[2][GRID_CELLS];
    size_t count = shape_of(grid, label, offsets[0]);
    return count == shape_of(other_grid, other_label, offsets[1]) &&
           memcmp(offsets[0], offsets[1], count * sizeof(uint16_t)) == 0;
}

static size_t count_cells(const BlockGrid *grid, size_t label) {
    uint16_t offsets[GRID_CELLS];
    return shape_of(grid, label, offsets);
}

static bool check_goal(Import *import, const Box *box) {
    const BlockGrid *goal = &box->goal;
    if (goal->rows != box->start.rows || goal->columns != box->start.columns)
        return IMPORT_FAIL(import, goal->first_row,
                           "the goal is %zu by %zu, but the start is %zu by %zu", goal->columns,
                           goal->rows, box->start.columns, box->start.rows);
    for (size_t row = 0; row < goal->rows; row++)
        for (size_t column = 0; column < goal->columns; column++)
            if (goal->cells[row][column] >= FIRST_LABEL &&
                box->start.cells[row][column] == GRID_WALL)
                return IMPORT_FAIL(import, goal->first_row,
                                   "row %zu of this goal has a block where the start has a wall",
                                   row + 1);
    for (size_t label = FIRST_LABEL; label < box->labels.count; label++) {
        Slice name = box->labels.names[label];
        if (box->part_counts[label] == 0)
            return IMPORT_FAIL(import, name, "the start has no block '%.*s'", SLICE_SHOWN(name));
        if (box->part_counts[label] == 1 && count_cells(goal, label) > 0 &&
            !same_shape(goal, label, &box->start, label))
            return IMPORT_FAIL(import, name, "this block, '%.*s', has another shape in the goal",
                               SLICE_SHOWN(name));
    }
    return count_cells(goal, GRID_WALL) + count_cells(goal, GRID_EMPTY) <
               goal->rows * goal->columns ||
           IMPORT_FAIL(import, goal->first_row, "this goal shows no block");
}

static bool read_box(Import *import, Box *box) {
    Slice rest = import_whole(import);
    box->labels.count = FIRST_LABEL;
    if (!block_grid_read(import, &rest, &box->labels, &box->start))
        return false;
    if (box->labels.count == FIRST_LABEL)
        return import_fail(import, import->text, 0, "there are no blocks; write them as letters");
    if (!block_grid_read(import, &rest, &box->labels, &box->goal))
        return false;
    for (Slice line; slice_line(&rest, &line);)
        if (!slice_is_remark(line))
            return IMPORT_FAIL(import, line, "a third grid begins here; give a start and a goal");
    survey(box);
    return box->goal.rows == 0 || check_goal(import, box);
}

static bool fits_marks(const Box *box, size_t label, size_t marks) {
    return label != marks && box->part_counts[label] == 1 &&
           same_shape(&box->start, label, &box->start, marks);
}

/* The label `g`, if it marks where a block should end; otherwise 0. Beside `f` it is a block. */
static size_t find_goal_marks(const Box *box) {
    size_t marks = 0;
    for (size_t label = FIRST_LABEL; label < box->labels.count; label++) {
        if (slice_equal(box->labels.names[label], (Slice){"f", 1}) || box->goal.rows > 0)
            return 0;
        marks = slice_equal(box->labels.names[label], (Slice){"g", 1}) ? label : marks;
    }
    for (size_t label = FIRST_LABEL; marks && label < box->labels.count; label++)
        if (fits_marks(box, label, marks))
            return marks;
    return 0;
}

static void write_name(Text *leap, const Box *box, size_t label, size_t part) {
    text_add(leap, " ");
    text_add_bytes(leap, box->labels.names[label].at, box->labels.names[label].length);
    if (part > 0 && box->part_counts[label] > 1)
        text_format(leap, "_%zu", part);
}

static void write_start(Text *leap, const Box *box, size_t marks) {
    text_add(leap, "start");
    for (size_t row = box->top; row <= box->bottom; row++) {
        text_add(leap, "\n ");
        for (size_t column = box->left; column <= box->right; column++) {
            size_t label = box->start.cells[row][column];
            if (label == GRID_WALL)
                text_add(leap, " -");
            else if (label == GRID_EMPTY || label == marks)
                text_add(leap, " .");
            else
                write_name(leap, box, label, box->parts[row][column]);
        }
    }
    text_add(leap, "\n");
}

/* A label that several blocks share becomes a group of them. */
static void write_groups(Import *import, const Box *box, size_t marks) {
    for (size_t label = FIRST_LABEL; label < box->labels.count; label++) {
        if (box->part_counts[label] < 2 || label == marks)
            continue;
        import->warning = "a label stands on cells that do not touch; each part was taken for a "
                          "block of its own";
        if (count_cells(&box->goal, label) == 0)
            continue;
        text_add(&import->leap, "group");
        write_name(&import->leap, box, label, 0);
        text_add(&import->leap, " =");
        for (size_t part = 1; part <= box->part_counts[label]; part++)
            write_name(&import->leap, box, label, part);
        text_add(&import->leap, "\n");
    }
}

/* Asks for the block `label` on the cells that hold `marks` in `grid`. */
static void write_condition(Import *import, const Box *box, size_t label, const BlockGrid *grid,
                            size_t marks) {
    write_name(&import->leap, box, label, 0);
    text_add(&import->leap, " on all");
    for (size_t row = box->top; row <= box->bottom; row++)
        for (size_t column = box->left; column <= box->right; column++)
            if (grid->cells[row][column] == marks)
                import_add_cell(import, column - box->left, row - box->top,
                                box->bottom - box->top + 1);
    text_add(&import->leap, "\n");
}

static void write_goal(Import *import, const Box *box, size_t marks) {
    size_t count = 0;
    for (size_t label = FIRST_LABEL; label < box->labels.count; label++) {
        if (marks ? !fits_marks(box, label, marks) : count_cells(&box->goal, label) == 0)
            continue;
        text_add(&import->leap, marks || count == 0 ? "goal" : "and");
        write_condition(import, box, label, marks ? &box->start : &box->goal,
                        marks ? marks : label);
        count++;
    }
    if (marks && count > 1)
        import->warning = "several blocks have the shape of the g cells, and any may end there; to "
                          "choose, give a second grid as the goal";
}

static bool convert_blocks(Import *import) {
    Box box = {0};
    if (!read_box(import, &box))
        return false;
    size_t marks = find_goal_marks(&box);
    text_format(&import->leap, "title Sliding Blocks\nboard grid %zux%zu\nblocks\n",
                box.right - box.left + 1, box.bottom - box.top + 1);
    write_start(&import->leap, &box, marks);
    write_groups(import, &box, marks);
    write_goal(import, &box, marks);
    text_add(&import->leap, "rule slide: any . -> . any\nmetric plays\n");
    return true;
}

/* Never certain, as a grid of letters does not say how they move. */
static ImportFit fit_blocks(const char *text, size_t length) {
    Import trial = import_trial(text, length);
    Box box = {0};
    (void)read_box(&trial, &box);
    bool has_wide_block = false;
    for (size_t label = FIRST_LABEL; label < box.labels.count; label++)
        has_wide_block |= box.part_counts[label] == 1 && box.labels.count > FIRST_LABEL + 1 &&
                          count_cells(&box.start, label) > 1;
    bool has_room = count_cells(&box.start, GRID_EMPTY) > 0;
    bool is_walled = slice_only(slice_trim(box.start.first_row), "# ");
    return box.start.rows > 1 && has_room && (is_walled || has_wide_block) &&
                   box.labels.count > FIRST_LABEL
               ? FIT_MAYBE
               : FIT_NO;
}

const Importer BLOCKS_IMPORTER = {"blocks", "a grid of sliding blocks", fit_blocks, convert_blocks};
