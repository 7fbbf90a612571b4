/* The kind "army-cases": no play of at most so many jumps reaches the goal.
 *
 * Put one man on the target, and take back all the jumps of such a play, in any order, letting men
 * share cells. Then no cell has more men than may start there. So while some cell does, one of the
 * jumps that are left lands on it, and the certificate splits by the direction of that jump. */
#include "verify/army.h"

#include "base/keyset.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_JUMPS = MAX_ARMY_SIDE * MAX_ARMY_SIDE,
    MOST_PRICES = 1 << 16,
    FARTHEST_CELL = 2 * MAX_COORDINATE
};
static const int64_t HIGHEST_PRICE = (int64_t)1 << 42;

typedef struct Referee {
    Checker *checker;
    Scale scale;
    KeySet army; /* the given men */
    const json_t *cases;
    size_t next;
    Point *men;
    uint32_t man_count;
    KeySet split; /* the positions whose split has been checked to its end */
    uint64_t *key;
    /* The last prices that were read: of which cells, of those where men may start, and the most
     * that taking back a jump lowers the price of the men. */
    KeySet priced;
    int64_t *prices;
    int64_t price_of_room, most_paid;
    uint64_t case_count;
} Referee;

static uint64_t key_of(Point point) {
    return (uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y;
}

static uint32_t find(const KeySet *set, Point point) {
    uint64_t key = key_of(point);
    return keyset_find(set, &key);
}

static bool may_start_on(const Referee *referee, Point cell) {
    const Plane *plane = referee->scale.plane;
    return plane->is_chosen ? cell.y <= plane->front : find(&referee->army, cell) != NO_KEY;
}

static int64_t price_at(const Referee *referee, Point cell) {
    uint32_t number = find(&referee->priced, cell);
    return number == NO_KEY ? 0 : referee->prices[number];
}

/* The first two of an array of `size` numbers. */
static bool read_point(Checker *checker, const json_t *list, size_t size, Point *point) {
    int64_t parts[2] = {0};
    if (json_array_size(list) != size)
        return REJECT(checker, "a cell or a price should be an array of %zu numbers", size);
    for (size_t i = 0; i < 2; i++)
        if (!read_number(checker, json_array_get(list, i), "a coordinate", -FARTHEST_CELL,
                         FARTHEST_CELL, &parts[i]))
            return false;
    *point = (Point){(int32_t)parts[0], (int32_t)parts[1]};
    return true;
}

static bool read_prices(Referee *referee, const json_t *entry) {
    Checker *checker = referee->checker;
    const json_t *list = json_object_get(entry, "prices");
    if (!has_keys(checker, entry, "a case", "prices") || !is_list(checker, list, "\"prices\""))
        return false;
    if (json_array_size(list) > MOST_PRICES)
        return REJECT(checker, "a case has too many prices");
    keyset_clear(&referee->priced);
    referee->price_of_room = referee->most_paid = 0;
    Point cell;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *triple = json_array_get(list, i);
        if (!read_point(checker, triple, 3, &cell) ||
            !read_number(checker, json_array_get(triple, 2), "a price", 0, HIGHEST_PRICE,
                         &referee->prices[i]))
            return false;
        uint64_t key = key_of(cell);
        uint32_t number = keyset_add(&referee->priced, &key);
        if (number != i)
            return number == NO_KEY ? REJECT_FOR_MEMORY(checker)
                                    : REJECT(checker, "a cell has two prices");
        referee->price_of_room += may_start_on(referee, cell) ? referee->prices[i] : 0;
    }
    /* All other cells of the plane have the price 0, so a jump that lands on one pays nothing. */
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read_point(checker, json_array_get(list, i), 3, &cell))
            return false;
        for (uint32_t s = 0; s < referee->scale.step_count; s++) {
            Point step = referee->scale.steps[s];
            int64_t paid = referee->prices[i] - price_at(referee, point_along(cell, step, -1)) -
                           price_at(referee, point_along(cell, step, -2));
            referee->most_paid = MAX(referee->most_paid, paid);
        }
    }
    return true;
}

static bool prices_close_case(const Referee *referee, uint32_t jumps) {
    int64_t debt = -referee->price_of_room;
    for (uint32_t i = 0; i < referee->man_count; i++)
        debt += price_at(referee, referee->men[i]);
    return debt > referee->most_paid * jumps ||
           REJECT(referee->checker, "the prices of case %zu do not close it", referee->next);
}

/* One of the men on a cell that has more of them than may start there, or NO_KEY. */
static uint32_t man_too_many(const Referee *referee, Point cell) {
    uint32_t room = may_start_on(referee, cell);
    for (uint32_t i = 0; i < referee->man_count; i++)
        if (points_equal(referee->men[i], cell) && room-- == 0)
            return i;
    return NO_KEY;
}

/* How many men there are, which fixes the jumps that are left, and their cells in order. */
static const uint64_t *key_of_men(const Referee *referee) {
    uint64_t *key = memset(referee->key, 0, referee->split.words * sizeof *key);
    key[0] = referee->man_count;
    for (uint32_t i = 0; i < referee->man_count; i++) {
        uint32_t at = i + 1;
        for (; at > 1 && key[at - 1] > key_of(referee->men[i]); at--)
            key[at] = key[at - 1];
        key[at] = key_of(referee->men[i]);
    }
    return key;
}

static bool says(const json_t *entry, const char *word) {
    return json_is_string(entry) && strcmp(json_string_value(entry), word) == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_JUMPS
static bool check_case(Referee *referee, uint32_t jumps) {
    const json_t *entry = json_array_get(referee->cases, referee->next++);
    if (!entry)
        return REJECT(referee->checker, "its cases end too soon");
    if (json_is_object(entry))
        return read_prices(referee, entry) && prices_close_case(referee, jumps);
    if (says(entry, "seen"))
        return keyset_find(&referee->split, key_of_men(referee)) != NO_KEY ||
               REJECT(referee->checker, "case %zu has not been seen before", referee->next);
    if (says(entry, "same"))
        return prices_close_case(referee, jumps);
    Point cell;
    if (!read_point(referee->checker, entry, 2, &cell))
        return false;
    uint32_t man = man_too_many(referee, cell);
    if (man == NO_KEY)
        return REJECT(referee->checker, "case %zu splits on a cell that needs no jump",
                      referee->next);
    for (uint32_t s = 0; jumps > 0 && s < referee->scale.step_count; s++) {
        referee->men[man] = point_along(cell, referee->scale.steps[s], -1);
        referee->men[referee->man_count++] = point_along(cell, referee->scale.steps[s], -2);
        if (!check_case(referee, jumps - 1))
            return false;
        referee->man_count--;
    }
    referee->men[man] = cell;
    return keyset_add(&referee->split, key_of_men(referee)) != NO_KEY ||
           REJECT_FOR_MEMORY(referee->checker);
}

/* Adds the cell to `closed`. */
static bool check_target(Referee *referee, const json_t *target, uint32_t jumps, KeySet *closed) {
    Checker *checker = referee->checker;
    referee->cases = json_object_get(target, "cases");
    referee->next = 0;
    referee->man_count = 1;
    if (!has_keys(checker, target, "a target", "cell cases") ||
        !read_point(checker, json_object_get(target, "cell"), 2, &referee->men[0]) ||
        !is_list(checker, referee->cases, "\"cases\""))
        return false;
    /* A chosen army can be shifted sideways. */
    uint64_t key =
        key_of((Point){referee->scale.plane->is_chosen ? 0 : referee->men[0].x, referee->men[0].y});
    if (!check_case(referee, jumps))
        return false;
    referee->case_count += referee->next;
    if (referee->next != json_array_size(referee->cases))
        return REJECT(checker, "it has cases left over");
    return keyset_add(closed, &key) != NO_KEY || REJECT_FOR_MEMORY(checker);
}

static bool covers_goal(Referee *referee, const KeySet *closed) {
    const Plane *plane = referee->scale.plane;
    int32_t lowest = INT32_MAX;
    for (uint32_t i = 0; i < plane->target_count; i++)
        lowest = MIN(lowest, plane->targets[i].cell.y);
    /* A chosen army can be shifted down as well. */
    if (plane->is_chosen)
        return find(closed, (Point){0, lowest}) != NO_KEY ||
               REJECT(referee->checker, "it has no cases for the lowest row of the goal");
    for (uint32_t i = 0; i < plane->target_count; i++) {
        Box cells = cells_in_question(plane, &plane->targets[i]);
        for (Point cell = {cells.left, cells.top}; cell.x <= cells.right; cell.x++)
            if (find(closed, cell) == NO_KEY && !men_are_too_light(&referee->scale, cell))
                return REJECT(referee->checker,
                              "it has no cases for the cell (%" PRId32 ",%" PRId32 ")", cell.x,
                              cell.y);
    }
    return true;
}

/* No play of at most `jumps` jumps reaches the goal. */
static bool check_targets(Referee *referee, const json_t *targets, uint32_t jumps) {
    Checker *checker = referee->checker;
    const Plane *plane = referee->scale.plane;
    KeySet closed = {.budget = checker->arena->budget, .words = 1};
    referee->army = referee->priced = closed;
    referee->split = (KeySet){.budget = closed.budget, .words = jumps + 2};
    referee->key = ARENA_NEW(checker->arena, uint64_t, referee->split.words);
    referee->men = ARENA_NEW(checker->arena, Point, jumps + 1);
    referee->prices = ARENA_NEW(checker->arena, int64_t, MOST_PRICES);
    bool holds = (referee->key && referee->men && referee->prices) || REJECT_FOR_MEMORY(checker);
    for (uint32_t i = 0; holds && i < plane->man_count; i++) {
        uint64_t key = key_of(plane->men[i]);
        holds = keyset_add(&referee->army, &key) != NO_KEY || REJECT_FOR_MEMORY(checker);
    }
    for (size_t i = 0; holds && i < json_array_size(targets); i++)
        holds = check_target(referee, json_array_get(targets, i), jumps, &closed);
    holds = holds && covers_goal(referee, &closed);
    keyset_free(&closed);
    keyset_free(&referee->split);
    keyset_free(&referee->army);
    keyset_free(&referee->priced);
    return holds;
}

static const char *describe(const Referee *referee, bool is_solved, uint32_t length) {
    Text text = {.arena = referee->checker->arena};
    if (!is_solved) {
        text_add(&text, "The puzzle has no solution: the army is too light for a cell of the goal, "
                        "or else every play that reaches it");
    } else {
        text_format(&text, "A shortest solution takes exactly %u move%s", (unsigned)length,
                    plural(length));
        if (referee->scale.plane->is_chosen)
            text_format(&text, ", so a least army has %u %s", (unsigned)length + 1,
                        length == 0 ? "man" : "men");
        text_add(&text, length == 0 ? ": the start is a goal."
                                    : ": the one given is legal, and every shorter play");
    }
    if (!is_solved || length > 0)
        text_format(&text, " is ruled out, in %" PRIu64 " case%s.", referee->case_count,
                    plural(referee->case_count));
    return text_string(&text);
}

bool check_army_cases(Checker *checker, const json_t *proof) {
    const Plane *plane = checker->puzzle->plane;
    const json_t *targets = json_object_get(proof, "targets");
    /* Each jump takes a man, so given men make fewer jumps than they are. A chosen army has no such
     * limit, and cases can only bound its length. */
    bool is_solved = plane->is_chosen || json_object_get(proof, "solution");
    int64_t length = plane->man_count;
    Referee referee = {.checker = checker};
    if (!has_keys(checker, proof, "the proof",
                  is_solved ? "length solution distances one_colour targets"
                            : "distances one_colour targets") ||
        !scale_read(&referee.scale, checker, proof) || !is_list(checker, targets, "\"targets\""))
        return false;
    if (is_solved &&
        (!read_number(checker, json_object_get(proof, "length"), "\"length\"", 0, MOST_JUMPS,
                      &length) ||
         !check_solution(checker, json_object_get(proof, "solution"), (uint32_t)length, 0)))
        return false;
    if (length > 0 && !check_targets(&referee, targets, (uint32_t)length - 1))
        return false;
    checker->verdict = (Verdict){.proved = is_solved ? PROVED_SHORTEST : PROVED_IMPOSSIBLE,
                                 .length = is_solved ? (uint32_t)length : 0,
                                 .text = describe(&referee, is_solved, (uint32_t)length)};
    return true;
}
