/* Golden-ratio weights, and the kind "army-weights", which needs nothing else. */
#include "verify/army.h"

#include <inttypes.h>
#include <stdlib.h>

static const Point NEIGHBOUR[NEIGHBOURS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                            {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

/* (a + b w) / over, where w^2 = 1 - w, w is between 0 and 1, and `over` is positive. */
typedef struct Exact {
    int64_t a, b, over;
} Exact;

static const Exact ZERO = {0, 0, 1};
static const Exact ONE = {1, 0, 1};

/* p q + r s. Far less than 64 bits is allowed, so that a result can be negated or added to. */
static int64_t cross(Scale *scale, int64_t p, int64_t q, int64_t r, int64_t s) {
    const int64_t most = (int64_t)1 << 60;
    int64_t left = 0;
    int64_t right = 0;
    int64_t sum = 0;
    if (__builtin_mul_overflow(p, q, &left) || __builtin_mul_overflow(r, s, &right) ||
        __builtin_add_overflow(left, right, &sum) || sum > most || sum < -most) {
        scale->overflowed = true;
        return 1;
    }
    return sum;
}

static Exact reduced(Exact x) {
    while (x.over % 2 == 0 && x.a % 2 == 0 && x.b % 2 == 0)
        x = (Exact){x.a / 2, x.b / 2, x.over / 2};
    return x;
}

static Exact plus(Scale *scale, Exact x, Exact y) {
    return reduced((Exact){cross(scale, x.a, y.over, y.a, x.over),
                           cross(scale, x.b, y.over, y.b, x.over),
                           cross(scale, x.over, y.over, 0, 0)});
}

static Exact minus(Scale *scale, Exact x, Exact y) {
    return plus(scale, x, (Exact){-y.a, -y.b, y.over});
}

static Exact times(Scale *scale, Exact x, Exact y) {
    return reduced((Exact){cross(scale, x.a, y.a, x.b, y.b), cross(scale, x.a - x.b, y.b, x.b, y.a),
                           cross(scale, x.over, y.over, 0, 0)});
}

/* 1 + x + x^2 + ..., for a whole x from 0 up to but not including 1, by the conjugate of 1 - x. */
static Exact series(Scale *scale, Exact x) {
    Exact y = minus(scale, ONE, x);
    int64_t norm = cross(scale, y.a, y.a - y.b, -y.b, y.b);
    int64_t sign = norm < 0 ? -1 : 1;
    return reduced((Exact){sign * (y.a - y.b), -sign * y.b, sign * norm});
}

/* Multiplying by 1 + w keeps the sign, and the parts come to agree in theirs. */
static int sign_of(Exact x) {
    while ((x.a < 0 && x.b > 0) || (x.a > 0 && x.b < 0))
        x = (Exact){x.a + x.b, x.a, x.over};
    return x.a > 0 || x.b > 0 ? 1 : -(x.a < 0 || x.b < 0);
}

static int64_t distance_of(const Scale *scale, int32_t x, int32_t y) {
    size_t index = 0;
    while (!points_equal(NEIGHBOUR[index], (Point){x, y}))
        index++;
    return scale->distances[index];
}

/* The power of w that the cell at (x,y) from the target weighs, or -1 if it weighs nothing. The
 * cell is so many steps along an axis and so many along a diagonal. */
static int64_t exponent_at(const Scale *scale, int32_t x, int32_t y) {
    int32_t across = x < 0 ? -1 : 1;
    int32_t up = y < 0 ? -1 : 1;
    int32_t slanting = MIN(abs(x), abs(y));
    int32_t straight = MAX(abs(x), abs(y)) - slanting;
    int64_t diagonal = distance_of(scale, across, up);
    int64_t axis = abs(x) > abs(y) ? distance_of(scale, across, 0) : distance_of(scale, 0, up);
    if ((slanting > 0 && diagonal == 0) || (straight > 0 && axis == 0) ||
        (scale->one_colour && straight % 2 != 0))
        return -1;
    return slanting * diagonal + straight * axis;
}

static Exact power(Scale *scale, int64_t exponent) {
    Exact x = exponent < 0 ? ZERO : ONE;
    for (; exponent > 0 && !scale->overflowed; exponent--)
        x = times(scale, x, (Exact){0, 1, 1});
    return x;
}

static Exact weight_at(Scale *scale, int32_t x, int32_t y) {
    return power(scale, exponent_at(scale, x, y));
}

static bool read_steps(Scale *scale) {
    const Plane *plane = scale->plane;
    bool used[NEIGHBOURS] = {0};
    for (uint32_t i = 0; i < plane->rule_count; i++) {
        const PlaneRule *rule = &plane->rules[i];
        bool forwards = rule->before == 3 && rule->after == 4;
        bool backwards = rule->before == 6 && rule->after == 1;
        Point step = point_along((Point){0}, rule->step, forwards ? 1 : -1);
        size_t index = 0;
        while (index < NEIGHBOURS && !points_equal(NEIGHBOUR[index], step))
            index++;
        if (rule->length != 3 || !(forwards || backwards) || index == NEIGHBOURS)
            return REJECT(scale->checker, "the rule \"%.60s\" is not a jump over a neighbour",
                          rule->name);
        used[index] = true;
    }
    for (size_t index = 0; index < NEIGHBOURS; index++)
        if (used[index])
            scale->steps[scale->step_count++] = NEIGHBOUR[index];
    return true;
}

/* A jump over a cell outside this square can be moved two cells nearer along an axis or a diagonal,
 * while its three cells stay within an eighth of a turn of that line. There the move divides all
 * three weights by one factor, or the farther ones are all zero. So these jumps stand for all. */
static bool no_jump_gains(Scale *scale) {
    enum { REACH = 6 };
    for (int32_t y = -REACH; y <= REACH; y++) {
        for (int32_t x = -REACH; x <= REACH; x++) {
            for (uint32_t i = 0; i < scale->step_count; i++) {
                Point step = scale->steps[i];
                Exact before =
                    plus(scale, weight_at(scale, x - step.x, y - step.y), weight_at(scale, x, y));
                if (sign_of(minus(scale, before, weight_at(scale, x + step.x, y + step.y))) < 0)
                    return REJECT(scale->checker,
                                  "a jump over the cell (%" PRId32 ",%" PRId32
                                  ") from the target raises the weight",
                                  x, y);
            }
        }
    }
    return true;
}

bool scale_read(Scale *scale, Checker *checker, const json_t *proof) {
    enum { GREATEST_DISTANCE = 3 };
    *scale = (Scale){.checker = checker, .plane = checker->puzzle->plane};
    const json_t *distances = json_object_get(proof, "distances");
    const json_t *one_colour = json_object_get(proof, "one_colour");
    if (json_array_size(distances) != NEIGHBOURS || !json_is_boolean(one_colour))
        return REJECT(checker, "it should have eight \"distances\", and \"one_colour\" should be "
                               "true or false");
    scale->one_colour = json_is_true(one_colour);
    for (size_t i = 0; i < NEIGHBOURS; i++)
        if (!json_is_null(json_array_get(distances, i)) &&
            !read_number(checker, json_array_get(distances, i), "a distance", 1, GREATEST_DISTANCE,
                         &scale->distances[i]))
            return false;
    return read_steps(scale) && no_jump_gains(scale) &&
           (!scale->overflowed || REJECT(checker, "its numbers are too large"));
}

static Exact weight_of_men(Scale *scale, Point cell) {
    int64_t men_at[HORIZON + 1] = {0};
    for (uint32_t i = 0; i < scale->plane->man_count; i++) {
        Point man = scale->plane->men[i];
        int64_t exponent = exponent_at(scale, man.x - cell.x, man.y - cell.y);
        if (exponent >= 0)
            men_at[MIN(exponent, HORIZON)]++;
    }
    Exact total = ZERO;
    for (int64_t exponent = 0; exponent <= HORIZON; exponent++)
        total = plus(scale, total,
                     times(scale, power(scale, exponent), (Exact){men_at[exponent], 0, 1}));
    return total;
}

bool men_are_too_light(Scale *scale, Point cell) {
    return sign_of(minus(scale, weight_of_men(scale, cell), ONE)) < 0 && !scale->overflowed;
}

/* Farther along a row every man weighs at most w^40, and it would take 200 million to make 1. */
Box cells_in_question(const Plane *plane, const Target *target) {
    _Static_assert(MAX_ARMY_SIDE * MAX_ARMY_SIDE < 200000000, "a given army is smaller than that");
    Box men = box_of(plane->men, plane->man_count);
    return target->is_row
               ? (Box){men.left - HORIZON, men.right + HORIZON, target->cell.y, target->cell.y}
               : box_of(&target->cell, 1);
}

/* The cells on one side of the target's column, in all rows from the target's own downwards, less
 * those in the first `level` of them. */
static Exact weight_of_side(Scale *scale, int32_t side, int32_t level, Exact column) {
    int32_t stride = scale->one_colour ? 2 : 1;
    Exact outwards = minus(scale, series(scale, weight_at(scale, side * stride, 0)), ONE);
    Exact diagonal = series(scale, weight_at(scale, side, -1));
    Exact total = minus(scale, times(scale, diagonal, plus(scale, column, outwards)), column);
    for (int32_t depth = 0; depth < level; depth++) {
        for (int32_t x = 1; x <= depth; x++)
            total = minus(scale, total, weight_at(scale, side * x, -depth));
        total = minus(scale, total, times(scale, weight_at(scale, side * depth, -depth), outwards));
    }
    return total;
}

static Exact weight_of_half_plane(Scale *scale, int32_t level) {
    Exact column = series(scale, weight_at(scale, 0, scale->one_colour ? -2 : -1));
    Exact total = plus(scale, column,
                       plus(scale, weight_of_side(scale, -1, level, column),
                            weight_of_side(scale, 1, level, column)));
    for (int32_t depth = 0; depth < level; depth++)
        total = minus(scale, total, weight_at(scale, 0, -depth));
    return total;
}

static bool is_as_stated(Scale *scale, const json_t *proof, Exact total) {
    const int64_t most = (int64_t)1 << 50;
    const json_t *pair = json_object_get(proof, "twice_total");
    Exact stated = {.over = 2};
    if (json_array_size(pair) != 2)
        return REJECT(scale->checker, "\"twice_total\" should be two numbers");
    if (!read_number(scale->checker, json_array_get(pair, 0), "a total", -most, most, &stated.a) ||
        !read_number(scale->checker, json_array_get(pair, 1), "a total", -most, most, &stated.b))
        return false;
    bool is_equal = sign_of(minus(scale, total, stated)) == 0;
    if (scale->overflowed)
        return REJECT(scale->checker, "its numbers are too large");
    return is_equal || REJECT(scale->checker, "the army does not weigh what it states");
}

/* A total of exactly 1 is enough. It is then made of infinitely many weights above zero, and the
 * men that a finite play uses leave some out. */
static bool check_half_plane(Scale *scale, const json_t *proof) {
    enum { HIGHEST_LEVEL = 16 };
    const Plane *plane = scale->plane;
    int32_t front = plane->is_chosen ? plane->front : box_of(plane->men, plane->man_count).top;
    int64_t level = 0;
    if (!read_number(scale->checker, json_object_get(proof, "level"), "\"level\"", 1, HIGHEST_LEVEL,
                     &level))
        return false;
    for (uint32_t i = 0; i < plane->target_count; i++)
        if (plane->targets[i].cell.y - front < level)
            return REJECT(scale->checker,
                          "it is about level %" PRId64 ", and the goal has a lower cell", level);
    Exact total = weight_of_half_plane(scale, (int32_t)level);
    if (sign_of(minus(scale, total, ONE)) > 0)
        return REJECT(scale->checker, "the army weighs more than a man on the target");
    return is_as_stated(scale, proof, total);
}

static bool check_men(Scale *scale, const json_t *proof) {
    Exact heaviest = ZERO;
    for (uint32_t i = 0; i < scale->plane->target_count; i++) {
        Box cells = cells_in_question(scale->plane, &scale->plane->targets[i]);
        for (Point cell = {cells.left, cells.top}; cell.x <= cells.right; cell.x++) {
            Exact total = weight_of_men(scale, cell);
            if (sign_of(minus(scale, total, heaviest)) > 0)
                heaviest = total;
        }
    }
    if (sign_of(minus(scale, heaviest, ONE)) >= 0)
        return REJECT(scale->checker, "the army weighs as much as a man on the target");
    return is_as_stated(scale, proof, heaviest);
}

bool check_army_weights(Checker *checker, const json_t *proof) {
    bool by_rows = checker->puzzle->plane->is_chosen || json_object_get(proof, "level");
    Scale scale;
    if (!has_keys(checker, proof, "the proof",
                  by_rows ? "distances one_colour level twice_total"
                          : "distances one_colour twice_total") ||
        !scale_read(&scale, checker, proof) ||
        !(by_rows ? check_half_plane : check_men)(&scale, proof))
        return false;
    checker->verdict.proved = PROVED_IMPOSSIBLE;
    checker->verdict.text =
        by_rows ? "The puzzle has no solution: no jump on the plane raises the weight, and for "
                  "each cell of the goal the whole army weighs at most as much as a man there, "
                  "so the men that a finite play uses weigh less."
                : "The puzzle has no solution: no jump on the plane raises the weight, and for "
                  "each cell of the goal the army weighs less than a man there.";
    return true;
}
