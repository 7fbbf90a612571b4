/* Gaussian elimination over a prime field. Each feature begins as a colouring of its own, and each
 * change that a move can make spoils at most one.
 *
 * Exact totals are sought modulo a larger prime, read as small signed numbers, and then checked. */
#include "analysis/colouring.h"

#include <string.h>

enum { LARGE_PRIME = 251, MOST_WORK = 1 << 26, MOST_RANK_FOR_PAIRS = 6, MOST_PAIRS = 8 };

/* Each row has a weight for each feature. */
typedef struct {
    uint32_t count;
    uint8_t **rows;
} Basis;

struct Colourings {
    const Changes *changes;
    uint32_t modulus, prime;
    size_t width, work;
    Basis basis, narrowed;
    uint8_t *chosen;
    uint32_t *support;
    Term *terms;
    int64_t *spare;
    uint32_t pair_count;
    uint32_t pairs[MOST_PAIRS][2]; /* each is a bit set of rows to add up */
};

static uint32_t effect(const Colourings *all, const uint8_t *row, const Term *terms, size_t count) {
    int32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += terms[i].amount * row[terms[i].feature];
    return sum == 0 ? 0 : remainder_of(sum, all->prime);
}

/* Leaves the colourings whose totals the terms do not change. */
static void eliminate(Colourings *all, Basis *basis, const Term *terms, size_t count) {
    const uint8_t *spoilt = NULL;
    uint32_t cancel = 1;
    uint32_t support = 0;
    uint32_t kept = 0;
    all->work += basis->count * count;
    for (uint32_t i = 0; i < basis->count; i++) {
        uint8_t *row = basis->rows[i];
        uint32_t change = effect(all, row, terms, count);
        if (change != 0 && !spoilt) {
            spoilt = row;
            while ((cancel * change + 1) % all->prime != 0)
                cancel++;
            for (uint32_t f = 0; f < all->width; f++)
                if (row[f] != 0)
                    all->support[support++] = f;
            continue;
        }
        for (uint32_t s = 0; change != 0 && s < support; s++, all->work++) {
            uint32_t f = all->support[s];
            row[f] = (uint8_t)((row[f] + cancel * change * spoilt[f]) % all->prime);
        }
        basis->rows[i] = basis->rows[kept];
        basis->rows[kept++] = row;
    }
    basis->count = kept;
}

static Basis new_basis(Arena *arena, uint32_t count, size_t width) {
    Basis basis = {count, ARENA_NEW(arena, uint8_t *, count)};
    uint8_t *entries = ARENA_NEW(arena, uint8_t, count * width);
    for (uint32_t i = 0; !arena->failed && i < count; i++)
        basis.rows[i] = entries + i * width;
    return basis;
}

static void copy_basis(Colourings *all, Basis *to, const Basis *from) {
    to->count = from->count;
    for (uint32_t i = 0; i < from->count; i++)
        memcpy(to->rows[i], from->rows[i], all->width);
    all->work += from->count * all->width / sizeof(uint64_t);
}

static bool find_basis(Colourings *all, Arena *arena) {
    const Changes *changes = all->changes;
    Arena scratch = {.budget = arena->budget};
    Basis basis = new_basis(&scratch, changes->feature_count, all->width);
    bool found = !scratch.failed;
    for (uint32_t f = 0; found && f < all->width; f++)
        basis.rows[f][f] = 1;
    for (uint32_t i = 0; found && i < changes->count; i++) {
        eliminate(all, &basis, changes->terms + changes->first[i],
                  changes->first[i + 1] - changes->first[i]);
        found = all->work < MOST_WORK && (i % 256 != 255 || !budget_spent(arena->budget));
    }
    if (found) {
        all->basis = new_basis(arena, basis.count, all->width);
        all->narrowed = new_basis(arena, basis.count, all->width);
        found = !arena->failed;
    }
    if (found)
        copy_basis(all, &all->basis, &basis);
    arena_free(&scratch);
    return found;
}

static uint8_t sum_of_rows(const Colourings *all, uint32_t rows, size_t feature) {
    uint8_t sum = 0;
    for (; rows; rows &= rows - 1)
        sum ^= all->basis.rows[lowest_bit(rows)][feature];
    return sum;
}

static void find_pairs(Colourings *all) {
    uint32_t end = 1U << all->basis.count;
    for (uint32_t a = 1; a < end; a++) {
        for (uint32_t b = a + 1; b < end && all->pair_count < MOST_PAIRS; b++) {
            unsigned colours = b > (a ^ b); /* the same three colours in another order */
            for (size_t f = 0; f < all->width && !(colours & 1); f++)
                colours |= 1U << (sum_of_rows(all, a, f) + 2 * sum_of_rows(all, b, f));
            if (colours == 0xe) {
                all->pairs[all->pair_count][0] = a;
                all->pairs[all->pair_count++][1] = b;
            }
        }
    }
}

Colourings *colourings_find(Arena *arena, const Changes *changes, uint32_t modulus) {
    size_t width = changes->feature_count;
    if (width * width > budget_room(arena->budget) / 16)
        return NULL;
    uint32_t cells = changes->puzzle->cell_count;
    Colourings all = {.changes = changes,
                      .modulus = modulus,
                      .prime = modulus ? modulus : LARGE_PRIME,
                      .width = width,
                      .chosen = ARENA_NEW(arena, uint8_t, width),
                      .support = ARENA_NEW(arena, uint32_t, width),
                      .terms = ARENA_NEW(arena, Term, (size_t)cells * 2),
                      .spare = ARENA_NEW(arena, int64_t, cells)};
    if (arena->failed || !find_basis(&all, arena))
        return NULL;
    if (modulus == 2 && changes->puzzle->value_count == 2 && all.basis.count <= MOST_RANK_FOR_PAIRS)
        find_pairs(&all);
    all.work = 0;
    return arena_copy(arena, &all, 1, sizeof all);
}

uint32_t colourings_rank(const Colourings *colourings) {
    return colourings->basis.count;
}

/* Adds the terms for a cell that comes to hold another value, and returns the new count. */
static size_t add_terms(Colourings *all, size_t count, Cell cell, uint32_t from, uint32_t to) {
    uint32_t lost = feature_of(all->changes, cell, from);
    uint32_t gained = feature_of(all->changes, cell, to);
    if (from != to && lost != NO_FEATURE)
        all->terms[count++] = (Term){lost, -1};
    if (from != to && gained != NO_FEATURE)
        all->terms[count++] = (Term){gained, 1};
    return count;
}

/* The colourings that give all of the outline's positions one total. */
static const Basis *narrow_to(Colourings *all, const Outline *outline) {
    const Puzzle *puzzle = all->changes->puzzle;
    if (outline->position)
        return &all->basis;
    copy_basis(all, &all->narrowed, &all->basis);
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        uint32_t first = outline_next(puzzle, outline, cell, 0);
        for (uint32_t value = outline_next(puzzle, outline, cell, first + 1);
             value < puzzle->value_count; value = outline_next(puzzle, outline, cell, value + 1))
            eliminate(all, &all->narrowed, all->terms, add_terms(all, 0, cell, first, value));
    }
    return &all->narrowed;
}

/* Adds `factor` times the row to the chosen colouring, if that leaves fewer features in it. */
static bool shrink_by(Colourings *all, const uint8_t *row, uint32_t factor) {
    int saved = 0;
    for (size_t f = 0; f < all->width; f++)
        if (row[f] != 0)
            saved += ((all->chosen[f] + factor * row[f]) % all->prime == 0) - (all->chosen[f] == 0);
    for (size_t f = 0; saved > 0 && f < all->width; f++)
        all->chosen[f] = (uint8_t)((all->chosen[f] + factor * row[f]) % all->prime);
    all->work += all->width;
    return saved > 0;
}

static size_t size_of(const Colourings *all, const uint8_t *row) {
    size_t size = 0;
    for (size_t f = 0; f < all->width; f++)
        size += row[f] != 0;
    return size;
}

/* Chooses a small colouring whose total the first `count` terms change. */
static bool choose(Colourings *all, const Basis *basis, size_t count) {
    const uint8_t *smallest = NULL;
    all->work += basis->count * count;
    for (uint32_t i = 0; i < basis->count; i++)
        if (effect(all, basis->rows[i], all->terms, count) != 0 &&
            (!smallest || size_of(all, basis->rows[i]) < size_of(all, smallest)))
            smallest = basis->rows[i];
    if (!smallest)
        return false;
    memcpy(all->chosen, smallest, all->width);
    for (bool shrunk = true; shrunk && all->work < MOST_WORK;) {
        shrunk = false;
        for (uint32_t i = 0; i < 2 * basis->count; i++) {
            const uint8_t *row = basis->rows[i / 2];
            uint32_t factor = i % 2 ? all->prime - 1 : 1;
            uint32_t change = effect(all, all->chosen, all->terms, count) +
                              factor * effect(all, row, all->terms, count);
            shrunk |= change % all->prime != 0 && shrink_by(all, row, factor);
        }
    }
    return true;
}

static void write_weights(Colourings *all, const uint8_t *row, int64_t *weights) {
    memset(weights, 0, weight_count(all->changes->puzzle) * sizeof *weights);
    for (size_t f = 0; f < all->width; f++)
        weights[all->changes->places[f]] = row[f] > LARGE_PRIME / 2 ? row[f] - LARGE_PRIME : row[f];
    all->work += weight_count(all->changes->puzzle);
}

static bool objects_exactly(Colourings *all, const Outline *outline, const int64_t *weights) {
    const Puzzle *puzzle = all->changes->puzzle;
    int64_t start = weights_total(puzzle, weights, puzzle->start);
    if (outline_least(puzzle, outline, weights, 1, all->spare) <= start &&
        outline_least(puzzle, outline, weights, -1, all->spare) <= -start)
        return false;
    all->work += (size_t)puzzle->action_count * puzzle->value_count;
    return weights_never_rise(puzzle, all->changes->facts, weights, 1) &&
           weights_never_rise(puzzle, all->changes->facts, weights, -1);
}

bool colouring_against(Colourings *colourings, const Outline *outline, int64_t *weights) {
    const Puzzle *puzzle = colourings->changes->puzzle;
    if (colourings->work >= MOST_WORK || colourings->basis.count == 0)
        return false;
    const Basis *basis = narrow_to(colourings, outline);
    size_t count = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        count = add_terms(colourings, count, cell, puzzle->start[cell],
                          outline_next(puzzle, outline, cell, 0));
    if (choose(colourings, basis, count)) {
        write_weights(colourings, colourings->chosen, weights);
        if (colourings->modulus != 0 || objects_exactly(colourings, outline, weights))
            return true;
    }
    /* An exact total may also lie outside the whole range of the outline's. */
    for (uint32_t i = 0; colourings->modulus == 0 && !outline->position &&
                         i < colourings->basis.count && colourings->work < MOST_WORK;
         i++) {
        write_weights(colourings, colourings->basis.rows[i], weights);
        if (objects_exactly(colourings, outline, weights))
            return true;
    }
    return false;
}

bool three_colours_against(Colourings *colourings, const Outline *outline, int64_t *first,
                           int64_t *second) {
    const Puzzle *puzzle = colourings->changes->puzzle;
    int64_t *weights[] = {first, second};
    for (uint32_t i = 0; outline->position && i < colourings->pair_count; i++) {
        bool objects = false;
        for (size_t side = 0; side < 2 && colourings->work < MOST_WORK; side++) {
            for (size_t f = 0; f < colourings->width; f++)
                colourings->chosen[f] = sum_of_rows(colourings, colourings->pairs[i][side], f);
            write_weights(colourings, colourings->chosen, weights[side]);
            objects |= (weights_total(puzzle, weights[side], outline->position) +
                        weights_total(puzzle, weights[side], puzzle->start)) %
                           2 !=
                       0;
        }
        if (objects && colourings->work < MOST_WORK)
            return true;
    }
    return false;
}
