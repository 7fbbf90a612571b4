#include "study/fit/law.h"

#include "base/bits.h"

#include <stdlib.h>

enum { MOST_DEGREE = 9 }; /* 55 monomials in two parameters */

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

FitAxis fit_axis(FitTerms terms, unsigned axis) {
    FitAxis found = {.least = terms.at[0].at[axis]};
    int64_t seen[FIT_MOST_UNKNOWNS];
    for (size_t i = 0; i < terms.count; i++) {
        int64_t value = terms.at[i].at[axis];
        found.stride = common_divisor(found.stride, value - terms.at[0].at[axis]);
        found.least = MIN(found.least, value);
        size_t place = 0;
        while (place < found.count && seen[place] != value)
            place++;
        if (place == found.count && place < LENGTH_OF(seen))
            seen[found.count++] = value;
    }
    return found;
}

/* An equation is checked by adding its positive parts to one side, and the rest to the other. */
static void add_to_side(Fitter *fitter, int64_t factor, const BigCount *value) {
    uint64_t size = (uint64_t)llabs(factor);
    if (size > 0 && value->length > 0)
        big_add_product(fitter->scratch, &fitter->sides[factor < 0], value->limbs, value->length,
                        &size, 1);
}

static void add_monomial(Fitter *fitter, int64_t factor, const uint8_t *powers, const int64_t *at) {
    BigCount *product = &fitter->products[0];
    BigCount *next = &fitter->products[1];
    product->length = 0;
    big_add_small(fitter->scratch, product, 1);
    for (unsigned i = 0; i < (unsigned)powers[0] + powers[1]; i++) {
        int64_t value = at[i >= powers[0]];
        uint64_t size = (uint64_t)llabs(value);
        if (value == 0)
            return;
        factor = value < 0 ? -factor : factor;
        next->length = 0;
        big_add_product(fitter->scratch, next, product->limbs, product->length, &size, 1);
        BigCount *spare = product;
        product = next;
        next = spare;
    }
    add_to_side(fitter, factor, product);
}

static bool holds_at(Fitter *fitter, const FitLaw *law, FitTerms terms, size_t index) {
    BigCount *sides = fitter->sides;
    sides[0].length = sides[1].length = 0;
    add_to_side(fitter, -law->denominator, &terms.at[index].value);
    for (size_t i = 0; i < law->size; i++) {
        if (law->is_recurrence)
            add_to_side(fitter, law->numerators[i], &terms.at[index - 1 - i].value);
        else
            add_monomial(fitter, law->numerators[i], law->powers[i], terms.at[index].at);
    }
    bool same = !fitter->scratch->failed && sides[0].length == sides[1].length;
    for (size_t i = 0; same && i < sides[0].length; i++)
        same = sides[0].limbs[i] == sides[1].limbs[i];
    return same;
}

static void write_equation(const FitLaw *law, FitTerms terms, size_t index, uint64_t *row) {
    const FitTerm *term = &terms.at[index];
    for (size_t i = 0; i < law->size; i++) {
        row[i] = law->is_recurrence ? terms.at[index - 1 - i].residue : 1;
        for (unsigned axis = 0; axis < 2; axis++)
            for (unsigned power = 0; power < law->powers[i][axis]; power++)
                row[i] = fit_multiply(row[i], fit_residue(term->at[axis]));
    }
    row[law->size] = term->residue;
}

/* Finds the coefficients of a law whose form is given, and checks it on every term. */
static bool settle(Fitter *fitter, FitLaw *law, FitTerms terms) {
    FitEquations *equations = &fitter->equations;
    size_t first = law->is_recurrence ? law->size : 0;
    size_t fitted = law->size;
    fit_equations_begin(equations, law->size);
    for (size_t i = first; i < terms.count; i++) {
        uint64_t row[FIT_MOST_UNKNOWNS + 1];
        if (law->is_recurrence && equations->rank < law->size)
            fitted = i + 1;
        write_equation(law, terms, i, row);
        if (!fit_equations_add(equations, row))
            return false;
    }
    if (fitted >= terms.count ||
        !fit_equations_solve(equations, law->numerators, &law->denominator))
        return false;
    /* Whole numbers that follow a recurrence for ever follow one with whole coefficients. */
    if (law->is_recurrence && law->denominator != 1)
        return false;
    for (size_t i = first; i < terms.count; i++)
        if (!holds_at(fitter, law, terms, i))
            return false;
    law->fitted = fitted;
    law->checked = terms.count - fitted;
    return true;
}

/* A grid must have a line to spare in each direction, or any figures at all would fit that way. */
static bool has_room(FitAxis axis, unsigned power) {
    return axis.count == 1 ? power == 0 : power + 2 <= axis.count;
}

FitLaw fit_polynomial(Fitter *fitter, FitTerms terms) {
    FitLaw law = {.axes = {fit_axis(terms, 0), fit_axis(terms, 1)}};
    for (unsigned degree = 0; degree <= MOST_DEGREE; degree++) {
        size_t before = law.size;
        for (unsigned power = 0; power <= degree; power++) {
            if (!has_room(law.axes[0], power) || !has_room(law.axes[1], degree - power))
                continue;
            law.powers[law.size][0] = (uint8_t)power;
            law.powers[law.size++][1] = (uint8_t)(degree - power);
        }
        if (law.size == before || settle(fitter, &law, terms))
            break;
    }
    return law;
}

FitLaw fit_recurrence(Fitter *fitter, FitTerms terms) {
    FitLaw law = {.is_recurrence = true, .axes = {fit_axis(terms, 0), fit_axis(terms, 1)}};
    unsigned axis = law.axes[0].stride == 0;
    FitAxis *along = &law.axes[axis];
    int64_t span = terms.at[terms.count - 1].at[axis] - along->least;
    if (law.axes[!axis].stride != 0 || span != along->stride * (int64_t)(terms.count - 1))
        return law;
    for (law.size = 1; law.size <= FIT_MOST_UNKNOWNS && 2 * law.size < terms.count; law.size++) {
        if (settle(fitter, &law, terms)) {
            along->least += along->stride * (int64_t)law.size;
            break;
        }
    }
    return law;
}
