/* Laws as people write them, and polynomials also as a .leap file reads them. */
#include "base/text.h"
#include "study/fit/law.h"

#include <inttypes.h>
#include <stdlib.h>

/* `factors` is empty for the constant. */
static void add_term(Text *text, int64_t coefficient, const char *factors) {
    if (coefficient == 0 || !factors)
        return;
    if (text->length > 0)
        text_add(text, coefficient < 0 ? " - " : " + ");
    else if (coefficient < 0)
        text_add(text, "-");
    if (llabs(coefficient) != 1 || !*factors)
        text_format(text, "%lld%s", llabs(coefficient), *factors ? "*" : "");
    text_add(text, factors);
}

static const char *monomial(Arena *arena, const uint8_t *powers, const char *const names[2]) {
    Text text = {.arena = arena};
    for (unsigned i = 0; i < (unsigned)powers[0] + powers[1]; i++)
        text_format(&text, "%s%s", i > 0 ? "*" : "", names[i >= powers[0]]);
    return text.length > 0 ? text_string(&text) : "";
}

static const char *write_formula(Arena *arena, const FitLaw *law, const char *const names[2]) {
    Text text = {.arena = arena};
    unsigned axis = law->axes[0].stride == 0;
    size_t terms = 0;
    for (size_t i = 0; i < law->size; i++) {
        size_t at = law->is_recurrence ? i : law->size - 1 - i;
        terms += law->numerators[at] != 0;
        add_term(&text, law->numerators[at],
                 law->is_recurrence ? arena_format(arena, "a(%s-%" PRId64 ")", names[axis],
                                                   law->axes[axis].stride * (int64_t)(i + 1))
                                    : monomial(arena, law->powers[at], names));
    }
    const char *sum = terms > 0 ? text_string(&text) : "0";
    if (!sum || law->denominator == 1)
        return sum;
    return arena_format(arena, terms > 1 ? "(%s)/%" PRId64 : "%s/%" PRId64, sum, law->denominator);
}

static const char *comma(const Text *text) {
    return text->length > 0 ? ", " : "";
}

static void add_condition(Text *text, FitAxis axis, const char *name, int64_t least) {
    if (axis.stride == 0) {
        text_format(text, "%s%s = %" PRId64, comma(text), name, axis.least);
        return;
    }
    int64_t residue = (axis.least % axis.stride + axis.stride) % axis.stride;
    if (axis.stride == 2)
        text_format(text, "%s%s %s", comma(text), name, residue ? "odd" : "even");
    else if (axis.stride > 2)
        text_format(text, "%s%s %% %" PRId64 " = %" PRId64, comma(text), name, axis.stride,
                    residue);
    if (axis.least - axis.stride >= least)
        text_format(text, "%s%s >= %" PRId64, comma(text), name, axis.least);
}

lf_conjecture fit_wording(Arena *arena, const FitLaw *law, const char *const names[2],
                          const int64_t least[2]) {
    Text condition = {.arena = arena};
    for (unsigned axis = 0; axis < 2 && names[axis]; axis++)
        add_condition(&condition, law->axes[axis], names[axis], least[axis]);
    return (lf_conjecture){.formula = write_formula(arena, law, names),
                           .condition = condition.length > 0 ? text_string(&condition) : NULL,
                           .fitted = law->fitted,
                           .checked = law->checked,
                           .recurs_in =
                               law->is_recurrence ? names[law->axes[0].stride == 0] : NULL};
}
