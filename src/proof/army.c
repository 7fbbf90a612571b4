#include "proof/army.h"

#include "proof/certificate.h"
#include "search/army/ledger.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_BYTES = 64 << 20, SITES_TO_A_WORD = 4 };

static void write_pair(Text *text, const char *key, int64_t first, int64_t second) {
    json_open(text, key, '[');
    text_format(text, "%" PRId64 ", %" PRId64 "]", first, second);
}

static void write_weights(Text *text, const Compass *compass) {
    json_open(text, "distances", '[');
    for (uint32_t ray = 0; ray < RAYS; ray++)
        json_ordinal(text, NULL, compass->distances[ray] == NO_WAY ? 0 : compass->distances[ray]);
    text_add(text, "]");
    json_bool(text, "one_colour", compass->keeps_colour);
}

static lf_certificate certify_weights(Text *text, const Compass *compass,
                                      const Weighing *weighing) {
    write_weights(text, compass);
    if (weighing->is_of_half_plane)
        json_number(text, "level", weighing->first_level);
    write_pair(text, "twice_total", weighing->twice.a, weighing->twice.b);
    return certificate_end(text, "army-weights",
                           weighing->is_of_half_plane
                               ? "golden-ratio weights, their exact sum, and translations"
                               : "golden-ratio weights, for each cell of the goal");
}

/* The search of search/army/retreat.h, written out. Only prices close a case, since they are what
 * the checker reads. */
typedef struct Scribe {
    Text *text;
    Field field;
    Ledger *ledger;
    int64_t *last_prices;
    KeySet split; /* the positions that have been split, as their men's sites in order */
    uint64_t *key;
    uint64_t cases;
} Scribe;

static void write_prices(Scribe *scribe) {
    uint32_t count = 0;
    const int64_t *prices = ledger_prices(scribe->ledger, &count);
    if (memcmp(prices, scribe->last_prices, count * sizeof *prices) == 0) {
        json_string(scribe->text, NULL, "same");
        return;
    }
    memcpy(scribe->last_prices, prices, count * sizeof *prices);
    certificate_break(scribe->text);
    json_open(scribe->text, NULL, '{');
    json_open(scribe->text, "prices", '[');
    const char *comma = "";
    for (uint32_t i = 0; i < count; i++) {
        Point at = scribe->field.sites[TARGET_SITE + i].at;
        if (prices[i] == 0)
            continue;
        text_format(scribe->text, "%s[%" PRId32 ",%" PRId32 ",%" PRId64 "]", comma, at.x, at.y,
                    prices[i]);
        comma = ",";
    }
    text_add(scribe->text, "]}");
}

static SiteId most_pressing(const Field *field) {
    SiteId pressing = NO_SITE;
    for (uint32_t id = TARGET_SITE; id < field->site_count; id++) {
        const Site *site = &field->sites[id];
        if (site->men > site->room &&
            (pressing == NO_SITE || site->weight > field->sites[pressing].weight))
            pressing = (SiteId)id;
    }
    return pressing;
}

static const uint64_t *key_of_field(const Scribe *scribe) {
    memset(scribe->key, 0, scribe->split.words * sizeof *scribe->key);
    for (uint32_t id = TARGET_SITE, count = 0; id < scribe->field.site_count; id++)
        for (uint32_t man = 0; man < scribe->field.sites[id].men; man++, count++)
            scribe->key[count / SITES_TO_A_WORD] |= (uint64_t)id << 16 * (count % SITES_TO_A_WORD);
    return scribe->key;
}

/* The compass's number for the step along a ray, or NO_WAY. */
static uint32_t step_along(const Compass *compass, uint32_t ray) {
    for (uint32_t step = 0; step < compass->step_count; step++)
        if (points_equal(compass->steps[step], army_rays[ray]))
            return step;
    return NO_WAY;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the search that it repeats
static bool write_case(Scribe *scribe, uint32_t jumps) {
    Field *field = &scribe->field;
    SiteId pressing = most_pressing(field);
    budget_report(field->budget, "writing out the cases", 0, ++scribe->cases);
    if (pressing == NO_SITE || scribe->text->length > MOST_BYTES || scribe->text->failed ||
        budget_spent(field->budget))
        return false;
    if (keyset_find(&scribe->split, key_of_field(scribe)) != NO_KEY) {
        json_string(scribe->text, NULL, "seen");
        return true;
    }
    if (jumps > 0 && ledger_rules_out(scribe->ledger, jumps)) {
        write_prices(scribe);
        return true;
    }
    write_pair(scribe->text, NULL, field->sites[pressing].at.x, field->sites[pressing].at.y);
    for (uint32_t ray = 0; jumps > 0 && ray < RAYS; ray++) {
        uint32_t step = step_along(field->compass, ray);
        SiteJump jump;
        if (step == NO_WAY)
            continue;
        if (!field_jump_to(field, pressing, step, &jump))
            return false;
        field_take_back(field, jump, 1);
        bool written = write_case(scribe, jumps - 1);
        field_take_back(field, jump, -1);
        if (!written)
            return false;
    }
    return keyset_add(&scribe->split, key_of_field(scribe)) != NO_KEY;
}

/* Shows that `men` men, who make one jump fewer, cannot reach the cell. */
static bool write_target(Text *text, Budget *budget, const Plane *plane, const Compass *compass,
                         Point cell, uint32_t men) {
    Arena scratch = {.budget = budget};
    Scribe scribe = {.text = text, .split = {.budget = budget, .words = men / SITES_TO_A_WORD + 1}};
    scribe.key = ARENA_NEW(&scratch, uint64_t, scribe.split.words);
    certificate_break(text);
    json_open(text, NULL, '{');
    write_pair(text, "cell", cell.x, cell.y);
    json_open(text, "cases", '[');
    if (field_begin(&scribe.field, budget, plane, compass, cell, men))
        scribe.ledger = ledger_new(&scratch, &scribe.field);
    scribe.last_prices = ARENA_NEW(&scratch, int64_t, scribe.field.site_count);
    bool written = scribe.ledger && !scratch.failed && write_case(&scribe, men - 1);
    text_add(text, "]}");
    keyset_free(&scribe.split);
    field_free(&scribe.field);
    arena_free(&scratch);
    return written;
}

static bool write_solution(Text *text, const Answer *answer) {
    Text moves = {.arena = text->arena};
    for (uint32_t i = 0; i < answer->move_count; i++)
        text_format(&moves, "%s%s-%s", i > 0 ? " " : "",
                    answer->window->cells[answer->moves[i].from].name,
                    answer->window->cells[answer->moves[i].to].name);
    json_number(text, "length", answer->length);
    json_string(text, "solution", text_string(&moves));
    certificate_break(text);
    return !moves.failed;
}

static lf_certificate certify_cases(Text *text, Budget *budget, const Plane *plane,
                                    const Compass *compass, const Weighing *weighing,
                                    const Answer *answer) {
    uint32_t men = answer->has_moves ? answer->length : plane->man_count;
    uint32_t count = 0;
    const Point *cells = open_targets(text->arena, compass, plane, weighing, &count);
    if (!cells || (answer->has_moves && !write_solution(text, answer)))
        return (lf_certificate){0};
    write_weights(text, compass);
    json_open(text, "targets", '[');
    for (uint32_t i = 0; men > 0 && i < count; i++)
        if (!write_target(text, budget, plane, compass, cells[i], men))
            return (lf_certificate){0};
    text_add(text, "]");
    return certificate_end(text, "army-cases",
                           answer->has_moves
                               ? "the moves, and a split of all shorter plays by their last jumps"
                               : "a split of all plays by their last jumps");
}

lf_certificate certify_army(Budget *budget, Arena *results, const Puzzle *puzzle,
                            const char *puzzle_text, const Answer *answer) {
    const Plane *plane = puzzle->plane;
    Compass compass;
    const char *refusal = NULL;
    if (!compass_derive(results, plane, &compass, &refusal))
        return (lf_certificate){0};
    Weighing weighing = weigh_army(&compass, plane);
    Text text = {.arena = results};
    certificate_begin(&text, weighing.refutes ? "army-weights" : "army-cases", puzzle_text);
    return weighing.refutes ? certify_weights(&text, &compass, &weighing)
                            : certify_cases(&text, budget, plane, &compass, &weighing, answer);
}
