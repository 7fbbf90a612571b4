/* The unknowns are a weight for each feature, a floor for each cell that lies below the weight of
 * all that the outline lets it hold, and a price for each piece that the outline counts. Each is
 * the difference of two columns. Making the weights least in size makes most of them zero. */
#include "analysis/pagoda.h"

#include "analysis/linear_program.h"

#include <string.h>

enum { MOST_FEATURES = 1200, MOST_CHANGES = 12000, SMALL_SCALES = 512 };
/* Negative weights are harder to follow. */
static const double COST_OF_NEGATIVE = 4;
static const double NEGLIGIBLE = 1e-7;
static const double LARGEST_WEIGHT = 1e12;

typedef struct {
    const Changes *changes;
    LinearProgram program;
    int entry_count;
    uint32_t first_floor, price;
} Builder;

static void add_pair(Builder *builder, uint32_t unknown, double positive, double negative) {
    const double entries[] = {positive, negative};
    for (int side = 0; unknown != NO_FEATURE && side < 2; side++) {
        if (entries[side] != 0) {
            builder->program.columns[builder->entry_count] = (int)unknown * 2 + side;
            builder->program.entries[builder->entry_count++] = entries[side];
        }
    }
}

static void add_term(Builder *builder, uint32_t unknown, double factor) {
    add_pair(builder, unknown, factor, -factor);
}

static void end_row(Builder *builder, double bound) {
    builder->program.bounds[builder->program.row_count++] = bound;
    builder->program.first[builder->program.row_count] = builder->entry_count;
}

static void add_goal_rows(Builder *builder, const Value *position, const Outline *outline) {
    const Changes *changes = builder->changes;
    const Puzzle *puzzle = changes->puzzle;
    const Condition *count = outline->count;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        for (uint32_t value = outline_next(puzzle, outline, cell, 0); value < puzzle->value_count;
             value = outline_next(puzzle, outline, cell, value + 1)) {
            add_term(builder, builder->first_floor + cell, 1);
            add_term(builder, feature_of(changes, cell, value), -1);
            add_term(builder, builder->price, count && bitset_has(count->sets[0], value));
            end_row(builder, 0);
        }
    }
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        add_term(builder, feature_of(changes, cell, position[cell]), 1);
        add_term(builder, builder->first_floor + cell, -1);
    }
    if (count)
        add_pair(builder, builder->price, -(double)count->least,
                 MIN(count->most, puzzle->cell_count));
    end_row(builder, -1);
}

static LinearProgram build(Arena *arena, const Changes *changes, const Value *position,
                           const Outline *outline) {
    uint32_t features = changes->feature_count;
    uint32_t cells = changes->puzzle->cell_count;
    size_t columns = ((size_t)features + cells + 1) * 2;
    size_t rows = (size_t)changes->count + features + cells + 1;
    size_t entries =
        (changes->first[changes->count] + (size_t)features * 3 + (size_t)cells * 5 + 1) * 2;
    Builder builder = {.changes = changes,
                       .program = {.column_count = (int)columns,
                                   .costs = ARENA_NEW(arena, double, columns),
                                   .bounds = ARENA_NEW(arena, double, rows),
                                   .entries = ARENA_NEW(arena, double, entries),
                                   .first = ARENA_NEW(arena, int, rows + 1),
                                   .columns = ARENA_NEW(arena, int, entries)},
                       .first_floor = features,
                       .price = features + cells};
    if (arena->failed)
        return builder.program;
    for (uint32_t column = 0; column < features * 2; column++)
        builder.program.costs[column] = column % 2 ? COST_OF_NEGATIVE : 1;
    for (uint32_t i = 0; i < changes->count; i++) {
        for (uint32_t t = changes->first[i]; t < changes->first[i + 1]; t++)
            add_term(&builder, changes->terms[t].feature, changes->terms[t].amount);
        end_row(&builder, 0);
    }
    add_goal_rows(&builder, position, outline);
    return builder.program;
}

typedef struct {
    const Changes *changes;
    const Value *position;
    const Outline *outline;
    double *solution;
    int64_t *weights, *spare;
} Rounder;

static double weight_found(const Rounder *rounder, size_t feature) {
    return rounder->solution[feature * 2] - rounder->solution[feature * 2 + 1];
}

/* Whether the weights still do their job once they have been scaled and rounded. */
static bool works_at_scale(const Rounder *rounder, double scale) {
    const Changes *changes = rounder->changes;
    const Puzzle *puzzle = changes->puzzle;
    for (uint32_t f = 0; f < changes->feature_count; f++) {
        double weight = weight_found(rounder, f) * scale;
        if (!(weight < LARGEST_WEIGHT && weight > -LARGEST_WEIGHT))
            return false;
        rounder->weights[changes->places[f]] = (int64_t)(weight + (weight < 0 ? -0.5 : 0.5));
    }
    return weights_never_rise(puzzle, changes->facts, rounder->weights, 1) &&
           outline_least(puzzle, rounder->outline, rounder->weights, 1, rounder->spare) >
               weights_total(puzzle, rounder->weights, rounder->position);
}

static double size_of(double number) {
    return number < 0 ? -number : number;
}

/* The denominator of a simple fraction that is very near the number, by continued fractions. */
static double denominator_of(double number) {
    double before = 0;
    double denominator = 1;
    for (double rest = number - (double)(int64_t)number; denominator < LARGEST_WEIGHT;) {
        if (rest < denominator * NEGLIGIBLE)
            break;
        double whole = (double)(int64_t)(1 / rest);
        double next = whole * denominator + before;
        rest = 1 / rest - whole;
        before = denominator;
        denominator = next;
    }
    return denominator;
}

/* The solution stands for fractions. Coarse roundings of it are tried first, as they are easier to
 * read, and last the scale that clears every denominator. */
static bool make_exact(const Rounder *rounder, Budget *budget) {
    uint32_t features = rounder->changes->feature_count;
    double smallest = LARGEST_WEIGHT;
    for (uint32_t f = 0; f < features; f++)
        if (size_of(weight_found(rounder, f)) > NEGLIGIBLE)
            smallest = MIN(smallest, size_of(weight_found(rounder, f)));
    for (int scale = 1; scale <= SMALL_SCALES && !budget_spent(budget); scale++)
        if (works_at_scale(rounder, scale / smallest))
            return true;
    double scale = 1;
    for (uint32_t f = 0; f < features; f++) {
        double weight = size_of(weight_found(rounder, f)) * scale;
        if (!(weight < LARGEST_WEIGHT))
            return false;
        scale *= denominator_of(weight);
    }
    return works_at_scale(rounder, scale);
}

bool pagoda_against(Budget *budget, const Changes *changes, const Value *position,
                    const Outline *outline, int64_t *weights) {
    const Puzzle *puzzle = changes->puzzle;
    if (!can_solve_linear_programs() || changes->feature_count > MOST_FEATURES ||
        changes->count + puzzle->cell_count > MOST_CHANGES)
        return false;
    Arena scratch = {.budget = budget};
    LinearProgram program = build(&scratch, changes, position, outline);
    Rounder rounder = {changes, position,
                       outline, ARENA_NEW(&scratch, double, (size_t)program.column_count),
                       weights, ARENA_NEW(&scratch, int64_t, puzzle->cell_count)};
    memset(weights, 0, weight_count(puzzle) * sizeof *weights);
    bool found = !scratch.failed && linear_program_solve(&program, budget, rounder.solution) &&
                 make_exact(&rounder, budget);
    arena_free(&scratch);
    return found;
}
