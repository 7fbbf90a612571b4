#include "analysis/army_weights.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

const Point army_rays[RAYS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                               {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
enum { RIGHT = 0, LEFT = 4, DOWN_LEFT = 5, DOWN = 6, DOWN_RIGHT = 7 };

static const Golden TWO = {2, 0};

/* Whether the rule, run at the target from its last cell's side or its first's, keeps the total
 * when the base is the golden w. */
static bool balances(const PlaneRule *rule, bool forwards) {
    Golden change = {0};
    for (uint32_t i = 0; i < rule->length; i++) {
        int64_t gain = (int64_t)(rule->after >> i & 1) - (int64_t)(rule->before >> i & 1);
        Golden weight = golden_power((int32_t)(forwards ? rule->length - 1 - i : i));
        change = golden_sum(change, golden_product(weight, (Golden){gain, 0}));
    }
    return change.a == 0 && change.b == 0;
}

/* One side of the equation that the rule's base would have to meet. */
static void write_side(Text *text, const PlaneRule *rule, uint32_t men) {
    text_add(text, men == 0 ? "0" : "");
    for (uint32_t i = 0; i < rule->length; i++) {
        uint32_t exponent = rule->to >= rule->from ? rule->length - 1 - i : i;
        if (!(men >> i & 1))
            continue;
        text_add(text, men & bits_below(i) ? " + " : "");
        if (exponent > 1)
            text_format(text, "w^%u", exponent);
        else
            text_add(text, exponent == 1 ? "w" : "1");
    }
}

static const char *refuse_shape(Arena *arena, const Plane *plane, const PlaneRule *rule) {
    Text text = {.arena = arena};
    text_format(&text, "the rule '%s' is beyond what Leapfrog solves on a plane: its weights need ",
                rule->name);
    write_side(&text, rule, rule->before);
    text_add(&text, " = ");
    write_side(&text, rule, rule->after);
    text_format(&text,
                ", and only w^2 + w = 1 is supported, as for '%s %s . -> . . %s'; use a grid of a "
                "fixed size",
                plane->piece, plane->piece, plane->piece);
    return text_string(&text);
}

/* Twice a ray's cell is reached by two kinds of step, and by few of each, if it is reached at all.
 * The least number is even, since two steps span either all cells or one colour. */
static uint32_t ray_distance(const Compass *compass, Point ray) {
    enum { MOST_STEPS = 4 };
    uint32_t least = NO_WAY;
    for (uint32_t s = 0; s < compass->step_count; s++)
        for (uint32_t t = s; t < compass->step_count; t++)
            for (int32_t i = 0; i <= MOST_STEPS; i++)
                for (int32_t j = 0; j <= MOST_STEPS; j++) {
                    Point end = point_along(point_along(ray, ray, 1), compass->steps[s], i);
                    if (points_equal(point_along(end, compass->steps[t], j), (Point){0}))
                        least = MIN(least, (uint32_t)(i + j) / 2);
                }
    return least;
}

static void add_step(Compass *compass, Point step) {
    for (uint32_t i = 0; i < compass->step_count; i++)
        if (points_equal(compass->steps[i], step))
            return;
    compass->steps[compass->step_count++] = step;
    compass->keeps_colour = compass->keeps_colour && (step.x + step.y) % 2 == 0;
}

bool compass_derive(Arena *arena, const Plane *plane, Compass *compass, const char **refusal) {
    *compass = (Compass){.keeps_colour = true};
    for (uint32_t i = 0; i < plane->rule_count; i++) {
        const PlaneRule *rule = &plane->rules[i];
        bool forwards = rule->to > rule->from;
        /* Three cells balance only as a jump: two men make one. */
        if (rule->length != 3 || count_bits(rule->before) != 2 || !balances(rule, forwards)) {
            *refusal = refuse_shape(arena, plane, rule);
            return false;
        }
        if (abs(rule->step.x) > 1 || abs(rule->step.y) > 1) {
            *refusal = arena_format(arena,
                                    "the rule '%s' is beyond what Leapfrog solves on a plane: "
                                    "weights are supported for steps to the eight neighbours, and "
                                    "not for leaps; use a grid of a fixed size",
                                    rule->name);
            return false;
        }
        add_step(compass, point_along((Point){0}, rule->step, forwards ? 1 : -1));
    }
    for (uint32_t ray = 0; ray < RAYS; ray++)
        compass->distances[ray] = ray_distance(compass, army_rays[ray]);
    return true;
}

static uint32_t distance_along(const Compass *compass, Point ray, int32_t cells) {
    if (cells == 0)
        return 0;
    uint32_t index = 0;
    while (!points_equal(army_rays[index], ray))
        index++;
    uint32_t each = compass->distances[index];
    return each == NO_WAY ? NO_WAY : each * (uint32_t)cells;
}

uint32_t compass_distance(const Compass *compass, Point cell, Point target) {
    int32_t x = cell.x - target.x;
    int32_t y = cell.y - target.y;
    if (compass->keeps_colour && (x + y) % 2 != 0)
        return NO_WAY;
    Point diagonal = {x < 0 ? -1 : 1, y < 0 ? -1 : 1};
    Point axis = abs(x) > abs(y) ? (Point){diagonal.x, 0} : (Point){0, diagonal.y};
    uint32_t slanting = distance_along(compass, diagonal, MIN(abs(x), abs(y)));
    uint32_t straight = distance_along(compass, axis, abs(abs(x) - abs(y)));
    return slanting == NO_WAY || straight == NO_WAY ? NO_WAY : slanting + straight;
}

static Golden weight_along(const Compass *compass, uint32_t ray, uint32_t cells) {
    uint32_t distance = distance_along(compass, army_rays[ray], (int32_t)cells);
    return distance == NO_WAY ? (Golden){0} : golden_power((int32_t)distance);
}

/* Twice the weight of a ray's cells from the `first` on, which is at least 1. */
static Golden ray_weight(const Compass *compass, uint32_t ray, uint32_t first) {
    if (compass->distances[ray] == NO_WAY)
        return (Golden){0};
    uint32_t stride = compass->keeps_colour && ray % 2 == 0 ? 2 : 1;
    /* 2 / (1 - w^n), since 1 - w = w^2, 1 - w^2 = w and 1 - w^3 = 2 w^2. No ray has a greater n. */
    const Golden series[] = {golden_product(TWO, golden_power(-2)),
                             golden_product(TWO, golden_power(-1)), golden_power(-2)};
    return golden_product(weight_along(compass, ray, first + first % stride),
                          series[compass->distances[ray] * stride - 1]);
}

/* Along an axis n is at most 2, so there is no half. */
static Golden axis_weight(const Compass *compass, uint32_t ray, uint32_t first) {
    Golden twice = ray_weight(compass, ray, first);
    return (Golden){twice.a / 2, twice.b / 2};
}

/* Twice the weight of the cells on one side of the target's column. Each is some way along the
 * diagonal, and from there either straight down or straight out. */
static Golden flank_weight(const Compass *compass, uint32_t diagonal, uint32_t outwards,
                           uint32_t level) {
    Golden spread = golden_sum((Golden){1, 0}, golden_sum(axis_weight(compass, DOWN, 1),
                                                          axis_weight(compass, outwards, 1)));
    Golden twice = golden_product(ray_weight(compass, diagonal, level), spread);
    for (uint32_t along = 1; along < level; along++)
        twice = golden_sum(twice, golden_product(weight_along(compass, diagonal, along),
                                                 ray_weight(compass, DOWN, level - along)));
    return twice;
}

Golden half_plane_weight(const Compass *compass, uint32_t level) {
    return golden_sum(ray_weight(compass, DOWN, level),
                      golden_sum(flank_weight(compass, DOWN_LEFT, LEFT, level),
                                 flank_weight(compass, DOWN_RIGHT, RIGHT, level)));
}

uint32_t first_level_ruled_out(const Compass *compass) {
    uint32_t level = 1;
    while (golden_compare(half_plane_weight(compass, level), TWO) > 0)
        level++;
    return level;
}

/* Twice the weight of the plane's given men. */
static Golden army_weight(const Compass *compass, const Plane *plane, Point target) {
    int64_t men_at[FARTHEST_WEIGHED + 1] = {0};
    for (uint32_t i = 0; i < plane->man_count; i++) {
        uint32_t distance = compass_distance(compass, plane->men[i], target);
        if (distance != NO_WAY)
            men_at[MIN(distance, (uint32_t)FARTHEST_WEIGHED)]++;
    }
    Golden twice = {0};
    for (uint32_t distance = FARTHEST_WEIGHED + 1; distance-- > 0;)
        twice =
            golden_sum(golden_product(twice, (Golden){0, 1}), (Golden){2 * men_at[distance], 0});
    return twice;
}

/* Farther along a row, given men weigh next to nothing. */
static Box target_cells(const Plane *plane, const Target *target) {
    Box cells = box_of(&target->cell, 1);
    if (target->is_row) {
        Box men = box_of(plane->men, plane->man_count);
        cells.left = men.left - FARTHEST_WEIGHED;
        cells.right = men.right + FARTHEST_WEIGHED;
    }
    return cells;
}

/* A play can be shifted sideways or down, so only the lowest target matters. */
static Weighing weigh_half_plane(const Compass *compass, const Plane *plane, int32_t front) {
    Weighing weighing = {.is_of_half_plane = true,
                         .front = front,
                         .target = plane->targets[0].cell,
                         .first_level = first_level_ruled_out(compass)};
    for (uint32_t i = 1; i < plane->target_count; i++)
        if (plane->targets[i].cell.y < weighing.target.y)
            weighing.target = plane->targets[i].cell;
    weighing.refutes = weighing.target.y - front >= (int32_t)weighing.first_level;
    weighing.twice = half_plane_weight(compass, weighing.first_level);
    return weighing;
}

Weighing weigh_army(const Compass *compass, const Plane *plane) {
    if (plane->is_chosen)
        return weigh_half_plane(compass, plane, plane->front);
    Weighing weighing = {.twice = {-1, 0}};
    for (uint32_t i = 0; i < plane->target_count; i++) {
        Box cells = target_cells(plane, &plane->targets[i]);
        for (Point cell = {cells.left, cells.top}; cell.x <= cells.right; cell.x++) {
            Golden twice = army_weight(compass, plane, cell);
            if (golden_compare(twice, weighing.twice) > 0)
                weighing = (Weighing){.target = cell, .twice = twice};
        }
    }
    weighing.refutes = golden_compare(weighing.twice, TWO) < 0;
    /* Far men were overweighed, which can tip a very large army. */
    Weighing whole = weigh_half_plane(compass, plane, box_of(plane->men, plane->man_count).top);
    return !weighing.refutes && whole.refutes ? whole : weighing;
}

const Point *open_targets(Arena *arena, const Compass *compass, const Plane *plane,
                          const Weighing *weighing, uint32_t *count) {
    enum { MOST_IN_A_ROW = MAX_ARMY_SIDE + 2 * FARTHEST_WEIGHED };
    Point *open = ARENA_NEW(arena, Point, 1 + plane->target_count * MOST_IN_A_ROW);
    if (!open)
        return NULL;
    open[0] = weighing->target;
    *count = 1;
    for (uint32_t i = 0; !plane->is_chosen && i < plane->target_count; i++) {
        Box cells = target_cells(plane, &plane->targets[i]);
        for (Point cell = {cells.left, cells.top}; cell.x <= cells.right; cell.x++)
            if (!points_equal(cell, open[0]) &&
                golden_compare(army_weight(compass, plane, cell), TWO) >= 0)
                open[(*count)++] = cell;
    }
    return open;
}

static void explain_half_plane(Text *text, const Weighing *weighing, const char *total) {
    int32_t row = weighing->front + (int32_t)weighing->first_level;
    text_format(text, "For any cell of row %" PRId32 " the whole infinite army weighs exactly %s, ",
                row, total);
    text_add(text, golden_compare(weighing->twice, TWO) == 0
                       ? "and a finite play leaves some men unused, so those that it uses weigh "
                         "too little"
                       : "which is too little");
    if (weighing->target.y > row)
        text_format(text, "; and a play that reached row %" PRId32 " could be shifted down to it",
                    weighing->target.y);
    text_add(text, ".");
}

static void explain_men(Text *text, const Compass *compass, const Plane *plane,
                        const Weighing *weighing, const char *total) {
    bool is_exact = true;
    for (uint32_t i = 0; i < plane->man_count; i++) {
        uint32_t distance = compass_distance(compass, plane->men[i], weighing->target);
        is_exact = is_exact && (distance <= FARTHEST_WEIGHED || distance == NO_WAY);
    }
    bool has_others = plane->target_count > 1 || plane->targets[0].is_row;
    text_format(text,
                "For the cell (%" PRId32 ",%" PRId32 ") this army weighs %s %s, which is too "
                "little%s.",
                weighing->target.x, weighing->target.y, is_exact ? "exactly" : "at most", total,
                has_others ? ", and for no other cell of the goal does it weigh more" : "");
}

const char *weighing_reason(Arena *arena, const Compass *compass, const Plane *plane,
                            const Weighing *weighing) {
    const char *total = golden_write_half(arena, weighing->twice);
    if (!total)
        return NULL;
    Text text = {.arena = arena};
    text_add(&text, "Let a man d steps from the target weigh w^d, where w = 0.618...: since "
                    "w^2 + w = 1, no jump raises the total, and a man on the target weighs 1. ");
    if (weighing->is_of_half_plane)
        explain_half_plane(&text, weighing, total);
    else
        explain_men(&text, compass, plane, weighing, total);
    return text_string(&text);
}
