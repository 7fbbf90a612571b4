#include "analysis/golden.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

Golden golden_product(Golden x, Golden y) {
    return (Golden){x.a * y.a + x.b * y.b, x.a * y.b + x.b * y.a - x.b * y.b};
}

static Golden over_w(Golden x) {
    return (Golden){x.a + x.b, x.a};
}

Golden golden_power(int32_t exponent) {
    Golden power = {1, 0};
    for (; exponent > 0; exponent--)
        power = (Golden){power.b, power.a - power.b};
    for (; exponent < 0; exponent++)
        power = over_w(power);
    return power;
}

int golden_compare(Golden x, Golden y) {
    Golden difference = {x.a - y.a, x.b - y.b};
    /* Dividing by w keeps the sign, and shrinks the parts for as long as they pull opposite ways.
     */
    while ((difference.a < 0 && difference.b > 0) || (difference.a > 0 && difference.b < 0))
        difference = over_w(difference);
    return (difference.a > 0 || difference.b > 0) - (difference.a < 0 || difference.b < 0);
}

/* For a number from 0 up to 1: its first four decimals, cut short so that they never round to 1. */
static int64_t decimals_of_half(Golden twice) {
    enum { SCALE = 10000 };
    Golden scaled = golden_product(twice, (Golden){SCALE, 0});
    int64_t decimals = 0;
    for (int64_t step = 1 << 13; step > 0; step /= 2)
        if (golden_compare(scaled, (Golden){2 * (decimals + step), 0}) >= 0)
            decimals += step;
    return decimals;
}

const char *golden_write_half(Arena *arena, Golden twice) {
    bool is_whole = twice.a % 2 == 0 && twice.b % 2 == 0;
    Golden x = is_whole ? (Golden){twice.a / 2, twice.b / 2} : twice;
    Text text = {.arena = arena};
    text_format(&text, "%s%" PRId64, is_whole ? "" : "(", x.a);
    if (x.b != 0)
        text_format(&text, " %c %" PRId64 "w", x.b < 0 ? '-' : '+', (int64_t)llabs(x.b));
    text_add(&text, is_whole ? "" : ")/2");
    if (x.b != 0 && golden_compare(twice, (Golden){2, 0}) < 0)
        text_format(&text, " = 0.%04" PRId64 "...", decimals_of_half(twice));
    return text_string(&text);
}
