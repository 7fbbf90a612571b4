#include "model/surd.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

typedef struct Surd {
    uint64_t times, root;
} Surd;

void surd_add(SurdSum *sum, uint64_t times, uint64_t square) {
    if (times == 0 || square == 0 || sum->failed)
        return;
    for (uint64_t factor = 2; factor * factor <= square; factor++)
        for (; square % (factor * factor) == 0; square /= factor * factor)
            times *= factor;
    size_t at = 0;
    while (at < sum->count && sum->terms[at].root < square)
        at++;
    if (at == sum->count || sum->terms[at].root != square) {
        sum->failed = !arena_reserve(sum->arena, (void *)&sum->terms, &sum->capacity,
                                     sum->count + 1, sizeof(Surd));
        if (sum->failed)
            return;
        memmove(sum->terms + at + 1, sum->terms + at, (sum->count++ - at) * sizeof(Surd));
        sum->terms[at] = (Surd){0, square};
    }
    sum->terms[at].times += times;
}

const char *surd_text(const SurdSum *sum) {
    Text text = {.arena = sum->arena};
    for (size_t i = 0; i < sum->count; i++) {
        Surd term = sum->terms[i];
        text_add(&text, i > 0 ? " + " : "");
        if (term.root == 1 || term.times > 1)
            text_format(&text, "%" PRIu64 "%s", term.times, term.root > 1 ? " " : "");
        if (term.root > 1)
            text_format(&text, "sqrt %" PRIu64, term.root);
    }
    text_add(&text, sum->count == 0 ? "0" : "");
    return sum->failed ? NULL : text_string(&text);
}

/* Newton's method falls towards the root until rounding stops it, and needs no maths library. */
static double square_root(double square) {
    double root = square;
    while ((root + square / root) / 2 < root)
        root = (root + square / root) / 2;
    return root;
}

double surd_roughly(const SurdSum *sum) {
    double total = 0;
    for (size_t i = 0; i < sum->count; i++)
        total += (double)sum->terms[i].times * square_root((double)sum->terms[i].root);
    return total;
}
