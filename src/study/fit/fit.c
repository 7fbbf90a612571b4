/* Choosing among the ways to split a table and to set its first terms aside. The way that leaves
 * the most terms as checks wins, and each liberty taken calls for more of them. */
#include "study/fit/fit.h"

#include "base/bits.h"
#include "study/fit/law.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CLASSES = 4, MOST_EXCEPTIONS = 8, CHECKS_OF_A_PART = 3, MOST_LINES = 12 };

/* The modulus of each parameter, the simplest first. */
static const int64_t SPLITS[][2] = {{1, 1}, {2, 1}, {1, 2}, {3, 1}, {1, 3}, {4, 1}, {1, 4}, {2, 2}};

typedef struct Guesser {
    Fitter fitter;
    Arena *arena;
    const FitTable *table;
    FitConjectures *found;
    int64_t least[2];
    FitTerm *line, *class, *tail; /* each with room for all the terms */
} Guesser;

/* A law for each class of residues that has one. */
typedef struct Theory {
    FitLaw laws[MOST_CLASSES];
    size_t count, checked;
    bool is_whole; /* no class is without its law */
} Theory;

/* The terms from `least` on whose distances from it are multiples of `stride`, which may be 0. */
static FitTerms select_terms(FitTerms terms, const FitAxis axes[2], FitTerm *room) {
    FitTerms chosen = {.at = room};
    for (size_t i = 0; i < terms.count; i++) {
        bool belongs = true;
        for (unsigned axis = 0; axis < 2; axis++) {
            int64_t offset = terms.at[i].at[axis] - axes[axis].least;
            belongs &= offset == 0 ||
                       (offset > 0 && axes[axis].stride > 0 && offset % axes[axis].stride == 0);
        }
        if (belongs)
            room[chosen.count++] = terms.at[i];
    }
    return chosen;
}

/* Equal neighbours and short recurrences come about by chance too easily for one check to do. */
static void keep_better(FitLaw *best, FitLaw law, size_t least_checks) {
    if (law.is_recurrence || law.size == 1)
        least_checks = MAX(least_checks, 2);
    if (law.checked >= least_checks && law.checked > best->checked)
        *best = law;
}

static FitLaw best_law(Guesser *guesser, FitTerms terms, bool is_split) {
    FitAxis axes[2] = {fit_axis(terms, 0), fit_axis(terms, 1)};
    bool is_grid = axes[0].count > 1 && axes[1].count > 1;
    size_t allowed = is_grid ? 2 : MIN((is_split ? 2 : 4) + terms.count / 8, MOST_EXCEPTIONS);
    FitLaw best = {0};
    for (size_t first = 0; first <= MIN(allowed, axes[0].count / 2); first++) {
        for (size_t second = 0; second <= MIN(allowed, axes[1].count / 2); second++) {
            FitAxis from[2] = {axes[0], axes[1]};
            from[0].least += (int64_t)first * axes[0].stride;
            from[1].least += (int64_t)second * axes[1].stride;
            FitTerms tail = select_terms(terms, from, guesser->tail);
            if (tail.count <= best.checked + 1 ||
                (is_grid && (fit_axis(tail, 0).count == 1 || fit_axis(tail, 1).count == 1)))
                continue;
            size_t least_checks = first + second > 0 && !is_split ? 2 : 1;
            keep_better(&best, fit_polynomial(&guesser->fitter, tail), least_checks);
            keep_better(&best, fit_recurrence(&guesser->fitter, tail), least_checks);
        }
    }
    return best;
}

static void drop_weak_laws(Theory *theory) {
    size_t kept = 0;
    for (size_t i = 0; i < theory->count; i++) {
        if (theory->laws[i].checked >= CHECKS_OF_A_PART)
            theory->laws[kept++] = theory->laws[i];
        else
            theory->checked -= theory->laws[i].checked;
    }
    theory->count = kept;
}

static Theory split_theory(Guesser *guesser, FitTerms terms, const int64_t moduli[2]) {
    FitAxis axes[2] = {fit_axis(terms, 0), fit_axis(terms, 1)};
    int64_t classes = moduli[0] * moduli[1];
    Theory theory = {0};
    /* A class of one line would be no split by residue at all. */
    for (unsigned axis = 0; axis < 2; axis++)
        if (moduli[axis] > 1 && (int64_t)axes[axis].count < 2 * moduli[axis])
            return theory;
    theory.is_whole = true;
    for (int64_t i = 0; i < classes; i++) {
        FitAxis of[2] = {{.least = axes[0].least + i / moduli[1] * axes[0].stride,
                          .stride = axes[0].stride * moduli[0]},
                         {.least = axes[1].least + i % moduli[1] * axes[1].stride,
                          .stride = axes[1].stride * moduli[1]}};
        FitTerms class = select_terms(terms, of, guesser->class);
        if (class.count == 0)
            continue;
        FitLaw law = best_law(guesser, class, classes > 1);
        theory.is_whole &= law.checked > 0;
        theory.checked += law.checked;
        theory.laws[theory.count++] = law;
    }
    if (!theory.is_whole)
        drop_weak_laws(&theory);
    return theory;
}

static Theory best_theory(Guesser *guesser, FitTerms terms) {
    Theory best = {0};
    for (size_t i = 0; i < LENGTH_OF(SPLITS) && terms.count > 0; i++) {
        Theory theory = split_theory(guesser, terms, SPLITS[i]);
        if (theory.is_whole != best.is_whole ? theory.is_whole : theory.checked > best.checked)
            best = theory;
    }
    return best;
}

static void offer(Guesser *guesser, const Theory *theory) {
    FitConjectures *found = guesser->found;
    for (size_t i = 0; i < theory->count; i++)
        if (arena_reserve(guesser->arena, &found->at, &found->capacity, found->count + 1,
                          sizeof *found->at))
            found->at[found->count++] = fit_wording(guesser->arena, &theory->laws[i],
                                                    guesser->table->names, guesser->least);
}

/* Fits, each by itself, the first lines on which one parameter is fixed and less than `end`. */
static void offer_lines(Guesser *guesser, FitTerms terms, unsigned fixed, int64_t end) {
    FitAxis axes[2] = {fit_axis(terms, 0), fit_axis(terms, 1)};
    int64_t stride = axes[fixed].stride;
    axes[fixed].stride = 0;
    for (unsigned i = 0; i < MOST_LINES && axes[fixed].least < end; i++) {
        Theory theory = best_theory(guesser, select_terms(terms, axes, guesser->line));
        if (theory.checked >= 2)
            offer(guesser, &theory);
        axes[fixed].least += stride;
    }
}

static void guess(Guesser *guesser, FitTerms terms) {
    Theory theory = best_theory(guesser, terms);
    offer(guesser, &theory);
    size_t counts[2] = {fit_axis(terms, 0).count, fit_axis(terms, 1).count};
    if (counts[0] == 1 || counts[1] == 1)
        return;
    if (theory.count == 0)
        offer_lines(guesser, terms, counts[1] < counts[0], INT64_MAX);
    for (unsigned axis = 0; axis < 2 && theory.is_whole && theory.count == 1; axis++)
        offer_lines(guesser, terms, axis, theory.laws[0].axes[axis].least);
}

static BigCount read_decimal(Arena *arena, const char *digits) {
    /* Each limb takes at least 19 digits. */
    size_t room = strlen(digits) / 19 + 1;
    BigCount value = {.limbs = ARENA_NEW(arena, uint64_t, room), .capacity = room};
    for (; *digits && value.limbs; digits++) {
        uint64_t carry = (uint64_t)(*digits - '0');
        for (size_t i = 0; i < value.length; i++) {
            uint64_t low = (value.limbs[i] & UINT32_MAX) * 10 + carry;
            uint64_t high = (value.limbs[i] >> 32) * 10 + (low >> 32);
            value.limbs[i] = high << 32 | (low & UINT32_MAX);
            carry = high >> 32;
        }
        if (carry > 0)
            value.limbs[value.length++] = carry;
    }
    return value;
}

static int compare_terms(const void *left, const void *right) {
    const int64_t *a = ((const FitTerm *)left)->at;
    const int64_t *b = ((const FitTerm *)right)->at;
    unsigned axis = a[0] == b[0];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

/* None at all if some figure is not a whole number. */
static FitTerms read_terms(Guesser *guesser, FitTerm *room) {
    FitTerms terms = {.at = room};
    guesser->least[0] = guesser->least[1] = INT64_MAX;
    for (size_t i = 0; i < guesser->table->count; i++) {
        const FitFigure *figure = &guesser->table->figures[i];
        for (unsigned axis = 0; axis < 2; axis++)
            guesser->least[axis] = MIN(guesser->least[axis], figure->at[axis]);
        if (!figure->digits)
            continue;
        if (figure->digits[strspn(figure->digits, "0123456789")] != '\0')
            return (FitTerms){0};
        BigCount value = read_decimal(guesser->fitter.scratch, figure->digits);
        room[terms.count++] =
            (FitTerm){{figure->at[0], figure->at[1]}, value, fit_big_residue(&value)};
    }
    qsort(room, terms.count, sizeof *room, compare_terms);
    return terms;
}

void fit_table(Arena *arena, const FitTable *table, FitConjectures *found) {
    Arena scratch = {.budget = arena->budget};
    Guesser *guesser = ARENA_NEW(&scratch, Guesser, 1);
    FitTerm *room = ARENA_NEW(&scratch, FitTerm, 4 * table->count);
    if (guesser && room) {
        guesser->fitter.scratch = &scratch;
        guesser->arena = arena;
        guesser->table = table;
        guesser->found = found;
        guesser->line = room + table->count;
        guesser->class = room + 2 * table->count;
        guesser->tail = room + 3 * table->count;
        FitTerms terms = read_terms(guesser, room);
        if (terms.count > 0)
            guess(guesser, terms);
    }
    arena->failed |= scratch.failed;
    arena_free(&scratch);
}
