#include "search/army/retreat.h"

#include "search/army/drill.h"
#include "search/army/ledger.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_MEN = 1024, POLL_MASK = 15, MOST_REMEMBERED = 1 << 22 };

typedef enum { FAILED, FOUND, STOPPED } Outcome;

typedef struct Retreat {
    /* These are kept from one search to the next while they suit, since the ledger's prices take
     * far longer to find than to adjust. */
    Field field;
    Arena ledger_arena;
    Ledger *ledger;

    /* One search, for at most `most_men` men. */
    uint32_t most_men;
    size_t width;      /* of a position, which is its sites in rising order and then zeros */
    SiteId *positions; /* the one with n men is the nth */
    SiteJump *jumps;   /* the nth leads back from the position with n + 1 men */
    uint32_t *order;
    uint64_t *key;
    KeySet failures;
    uint32_t man_count; /* once found */
    bool is_unsure;     /* some set of jumps would do, but no order was found for it */
    uint64_t visits;
} Retreat;

static SiteId *position_of(const Retreat *retreat, uint32_t men) {
    return retreat->positions + (men - 1) * retreat->width;
}

static const uint64_t *key_of(const Retreat *retreat, uint32_t men) {
    return memcpy(retreat->key, position_of(retreat, men), retreat->width * sizeof(SiteId));
}

/* The heaviest site with more men than may start there, or NO_SITE. */
static SiteId most_pressing(const Retreat *retreat, uint32_t men) {
    const SiteId *position = position_of(retreat, men);
    SiteId pressing = NO_SITE;
    uint64_t weight = 0;
    for (uint32_t i = 0; i < men; i++) {
        const Site *site = &retreat->field.sites[position[i]];
        if (site->men > site->room && site->weight > weight) {
            pressing = position[i];
            weight = site->weight;
        }
    }
    return pressing;
}

static void insert_site(SiteId *position, uint32_t count, SiteId site) {
    for (; count > 0 && position[count - 1] > site; count--)
        position[count] = position[count - 1];
    position[count] = site;
}

static void write_earlier(const Retreat *retreat, uint32_t men, SiteJump jump) {
    const SiteId *later = position_of(retreat, men);
    SiteId *earlier = position_of(retreat, men + 1);
    uint32_t at = 0;
    for (; later[at] != jump.to; at++)
        earlier[at] = later[at];
    for (; at + 1 < men; at++)
        earlier[at] = later[at + 1];
    insert_site(earlier, men - 1, jump.over);
    insert_site(earlier, men, jump.from);
}

/* The table only saves time, so it begins again when it is full. */
static void remember_failure(Retreat *retreat, uint32_t men) {
    KeySet *failures = &retreat->failures;
    if (failures->count == MOST_REMEMBERED ||
        keyset_add(failures, key_of(retreat, men)) == NO_KEY) {
        budget_forgive(failures->budget, LF_LIMIT_MEMORY);
        keyset_clear(failures);
    }
}

static Outcome try_army(Retreat *retreat, uint32_t men) {
    retreat->man_count = men;
    if (drill_jumps(&retreat->field, retreat->jumps, men - 1, retreat->order))
        return FOUND;
    retreat->is_unsure = true;
    return budget_spent(retreat->field.budget) ? STOPPED : FAILED;
}

/* The steps that the fractional solution uses most come first. */
static void rank_steps(const Retreat *retreat, SiteId site, uint32_t *steps) {
    for (uint32_t step = 0; step < retreat->field.compass->step_count; step++) {
        double use = ledger_use(retreat->ledger, site, step);
        uint32_t at = step;
        for (; at > 0 && ledger_use(retreat->ledger, site, steps[at - 1]) < use; at--)
            steps[at] = steps[at - 1];
        steps[at] = step;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_MEN
static Outcome search_back(Retreat *retreat, uint32_t men, uint64_t weight) {
    Field *field = &retreat->field;
    if ((++retreat->visits & POLL_MASK) == 0) {
        budget_report(field->budget, "taking jumps back", retreat->most_men - 1, retreat->visits);
        if (budget_spent(field->budget))
            return STOPPED;
    }
    SiteJump jump = {.to = most_pressing(retreat, men)};
    if (jump.to == NO_SITE)
        return try_army(retreat, men);
    if (men == retreat->most_men || keyset_find(&retreat->failures, key_of(retreat, men)) != NO_KEY)
        return FAILED;
    if (ledger_rules_out(retreat->ledger, retreat->most_men - men)) {
        remember_failure(retreat, men);
        return FAILED;
    }
    uint32_t steps[RAYS] = {0};
    rank_steps(retreat, jump.to, steps);
    for (uint32_t i = 0; i < field->compass->step_count; i++) {
        if (!field_jump_to(field, jump.to, steps[i], &jump))
            return STOPPED;
        uint64_t earlier = weight + field->sites[jump.from].weight +
                           field->sites[jump.over].weight - field->sites[jump.to].weight;
        if (earlier > field->heaviest)
            continue;
        retreat->jumps[men - 1] = jump;
        write_earlier(retreat, men, jump);
        field_take_back(field, jump, 1);
        Outcome outcome = search_back(retreat, men + 1, earlier);
        field_take_back(field, jump, -1);
        if (outcome != FAILED)
            return outcome;
    }
    remember_failure(retreat, men);
    return FAILED;
}

static bool copy_play(const Retreat *retreat, Arena *results, Campaign *campaign) {
    const Site *sites = retreat->field.sites;
    uint32_t count = retreat->man_count;
    Point *men = ARENA_NEW(results, Point, count);
    Jump *jumps = ARENA_NEW(results, Jump, count - 1);
    if (!men || !jumps)
        return false;
    for (uint32_t i = 0; i < count; i++)
        men[i] = sites[position_of(retreat, count)[i]].at;
    for (uint32_t i = 0; i + 1 < count; i++) {
        SiteJump jump = retreat->jumps[retreat->order[i]];
        jumps[i] = (Jump){sites[jump.from].at, sites[jump.to].at};
    }
    campaign->man_count = count;
    campaign->men = men;
    campaign->jumps = jumps;
    return true;
}

/* The field has been begun. */
static Outcome search_field(Retreat *retreat, Arena *results, Campaign *campaign) {
    Budget *budget = retreat->field.budget;
    uint32_t most = retreat->most_men;
    uint64_t weight = retreat->field.sites[TARGET_SITE].weight;
    if (weight > retreat->field.heaviest)
        return FAILED;
    Arena scratch = {.budget = budget};
    retreat->failures = (KeySet){.budget = budget, .words = bitset_words(16 * (size_t)most)};
    retreat->width = retreat->failures.words * sizeof(uint64_t) / sizeof(SiteId);
    retreat->positions = ARENA_NEW(&scratch, SiteId, most * retreat->width);
    retreat->jumps = ARENA_NEW(&scratch, SiteJump, most);
    retreat->order = ARENA_NEW(&scratch, uint32_t, most);
    retreat->key = ARENA_NEW(&scratch, uint64_t, retreat->failures.words);
    Outcome outcome = STOPPED;
    if (!retreat->ledger)
        retreat->ledger = ledger_new(&retreat->ledger_arena, &retreat->field);
    if (retreat->ledger && !scratch.failed) {
        retreat->positions[0] = TARGET_SITE;
        outcome = search_back(retreat, 1, weight);
    }
    if (outcome == FOUND && !copy_play(retreat, results, campaign))
        outcome = STOPPED;
    keyset_free(&retreat->failures);
    arena_free(&scratch);
    return outcome;
}

typedef struct Planner {
    Budget *budget;
    Arena *results;
    const Plane *plane;
    const Compass *compass;
    Retreat retreat;
    Campaign campaign;
} Planner;

static void leave_field(Retreat *retreat) {
    field_free(&retreat->field);
    arena_free(&retreat->ledger_arena);
    retreat->field = (Field){0};
    retreat->ledger = NULL;
}

static bool take_field(Planner *planner, Point target, uint32_t most_men) {
    Retreat *retreat = &planner->retreat;
    Field *field = &retreat->field;
    retreat->most_men = most_men;
    if (field->sites && points_equal(field->target, target)) {
        uint32_t radius = field->radius;
        field_allow(field, most_men);
        if (field->radius == radius)
            return true;
    }
    leave_field(retreat);
    return field_begin(field, planner->budget, planner->plane, planner->compass, target, most_men);
}

static Outcome search_target(Planner *planner, Point target, uint32_t most_men) {
    planner->retreat.is_unsure = false;
    return !budget_spent(planner->budget) && take_field(planner, target, most_men)
               ? search_field(&planner->retreat, planner->results, &planner->campaign)
               : STOPPED;
}

/* The fewest men that are heavy enough for some target; 0 when the budget is out. */
static uint32_t men_by_weight(Planner *planner, const Point *targets, uint32_t count) {
    Field *field = &planner->retreat.field;
    uint32_t fewest = MOST_MEN + 1;
    for (uint32_t i = 0; i < count; i++) {
        if (budget_spent(planner->budget) || !take_field(planner, targets[i], 1))
            return 0;
        for (uint32_t men = 1; men < fewest; men++) {
            field_allow(field, men);
            fewest = field->heaviest >= field->sites[TARGET_SITE].weight ? men : fewest;
        }
    }
    leave_field(&planner->retreat);
    return fewest;
}

/* The most men that are still worth a search. */
static uint32_t men_to_beat(const Planner *planner) {
    if (planner->campaign.man_count > 0)
        return planner->campaign.man_count - 1;
    return planner->plane->is_chosen ? MOST_MEN
                                     : MIN(planner->plane->man_count, (uint32_t)MOST_MEN);
}

/* Looks for a better army than the campaign has, and returns a number of men below which none
 * reaches this target. The first target is the most promising, so for the others one search for
 * anything better is usually the end of it. */
static uint32_t settle_target(Planner *planner, Point target, bool is_first) {
    uint32_t least = planner->campaign.men_by_weight;
    if (!is_first && least <= men_to_beat(planner) &&
        search_target(planner, target, men_to_beat(planner)) == FAILED &&
        !planner->retreat.is_unsure)
        return men_to_beat(planner) + 1;
    for (uint32_t men = least; men <= men_to_beat(planner); men++) {
        if (search_target(planner, target, men) != FAILED)
            break;
        if (planner->retreat.is_unsure)
            continue;
        least = men + 1;
        budget_explain(planner->budget,
                       "%u men are too few for (%" PRId32 ",%" PRId32 "), after %" PRIu64
                       " positions",
                       men, target.x, target.y, planner->retreat.visits);
    }
    return least;
}

Campaign retreat_search(Budget *budget, Arena *results, const Plane *plane, const Compass *compass,
                        const Weighing *weighing) {
    Planner planner = {.budget = budget,
                       .results = results,
                       .plane = plane,
                       .compass = compass,
                       .retreat.ledger_arena.budget = budget};
    Campaign *campaign = &planner.campaign;
    uint32_t count = 0;
    const Point *targets = open_targets(results, compass, plane, weighing, &count);
    campaign->men_by_weight = targets ? men_by_weight(&planner, targets, count) : 0;
    campaign->least_men = campaign->men_by_weight > 0 ? UINT32_MAX : 1;
    if (campaign->men_by_weight > 0)
        budget_explain(budget, "weights alone ask for %u men", campaign->men_by_weight);
    for (uint32_t i = 0; campaign->men_by_weight > 0 && i < count; i++) {
        uint32_t least = settle_target(&planner, targets[i], i == 0);
        campaign->least_men = MIN(campaign->least_men, least);
    }
    if (campaign->man_count == campaign->least_men)
        campaign->status = LF_SOLVED;
    else if (!plane->is_chosen && campaign->least_men > plane->man_count)
        campaign->status = LF_IMPOSSIBLE;
    campaign->positions = planner.retreat.visits;
    leave_field(&planner.retreat);
    return *campaign;
}
