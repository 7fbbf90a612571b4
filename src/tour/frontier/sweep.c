#include "tour/frontier/sweep.h"

#include "tour/frontier/checkpoint.h"
#include "tour/frontier/deal.h"
#include "tour/frontier/forecast.h"

#include <inttypes.h>

/* The more states turn up, the more it is worth spending to drop the hopeless ones. */
enum { OUTLOOK_WORDS_TO_A_STATE = 24 };
enum { LEAST_SPREAD_STATES = 1 << 14 };
/* The first layers say little about the rest. */
enum { LEAST_TELLING_STATES = 1 << 24 };

typedef struct {
    Strider strider;
    Sweep *sweep;
    Crew *crew;
    uint64_t layer_states; /* over all the ranks */
    bool is_scattered;     /* the layer may be other than one run, on the leader */
    uint32_t next_deal, deals;
    uint64_t sent;
    uint64_t forecast_at; /* the states that there were at the last forecast */
} Sweeper;

static bool begin(Sweeper *sweeper) {
    Strider *strider = &sweeper->strider;
    Part nothing_chosen = {sweeper->crew->rank == 0, 1, (uint64_t[]){0}, (uint32_t[]){0, 1},
                           (uint32_t[]){FIRST_PAIRING, 1}};
    if (!layer_open(&strider->next, &strider->depot, 1) ||
        !store_extend(&strider->next.runs->store, 1) ||
        !store_put(&strider->next.runs->store, 0, 0, &nothing_chosen))
        return false;
    strider_turn(strider);
    return true;
}

static bool count_states(Sweeper *sweeper) {
    sweeper->layer_states = layer_states(&sweeper->strider.layer);
    return crew_sum(sweeper->crew, &sweeper->layer_states, 1);
}

/* A small layer is left to the leader. */
static bool deal_if_due(Sweeper *sweeper) {
    const Sweep *sweep = sweeper->sweep;
    Crew *crew = sweeper->crew;
    bool spread = crew->size > 1 && sweeper->layer_states >= LEAST_SPREAD_STATES;
    if (sweep->steps < sweeper->next_deal || (!spread && !sweeper->is_scattered))
        return true;
    Shares shares;
    bool dealt = shares_choose(&shares, crew, &sweeper->strider, sweep->steps, spread) &&
                 deal_layer(&sweeper->strider, crew, &shares, &sweeper->sent);
    sweeper->is_scattered = spread;
    sweeper->next_deal = shares.until;
    sweeper->deals++;
    shares_free(&shares, crew->budget);
    return dealt;
}

static bool save_if_due(Sweeper *sweeper) {
    const Sweep *sweep = sweeper->sweep;
    Journal *journal = sweeper->strider.depot.journal;
    if (!journal || sweep->steps == sweep->plan.count || !journal_is_due(journal))
        return budget_limit(sweeper->crew->budget) == LF_LIMIT_NONE;
    return checkpoint_save(&sweeper->strider, sweeper->crew, sweep);
}

static bool forecast_if_due(Sweeper *sweeper) {
    const Sweep *sweep = sweeper->sweep;
    if (sweeper->crew->rank > 0 || sweep->effort ||
        sweep->states < MAX(LEAST_TELLING_STATES, 2 * sweeper->forecast_at))
        return true;
    sweeper->forecast_at = sweep->states;
    return forecast_tell(sweep);
}

static bool take_step(Sweeper *sweeper) {
    Sweep *sweep = sweeper->sweep;
    double effort = OUTLOOK_WORDS_TO_A_STATE * (double)sweep->states;
    if (!sweep->effort)
        effort += sweep->expected / 2;
    /* Every rank works out the outlooks for itself. */
    effort /= sweeper->crew->size;
    if (!deal_if_due(sweeper) ||
        !strider_take(&sweeper->strider, sweep->steps, effort, sweep->states) ||
        !count_states(sweeper))
        return false;
    sweep->steps++;
    sweep->states += sweeper->layer_states;
    sweep->peak = MAX(sweep->peak, sweeper->layer_states);
    return save_if_due(sweeper) && forecast_if_due(sweeper);
}

/* A rank's share of the last layer has one state, or none. */
static bool write_own_count(Layer *last, Packet *packet) {
    for (size_t i = 0; i < last->count; i++) {
        Store *store = &last->runs[i].store;
        if (store->count == 0)
            continue;
        if (!store->shelves->block && !store_load(store, 0, 0))
            return false;
        Part part = store_part(store, 0);
        size_t length = (part.limbs + 1) / 2;
        packet_add_word(packet, length);
        for (size_t limb = 0; limb < part.limbs; limb += 2) {
            uint64_t high = limb + 1 < part.limbs ? part.states[2 + limb] : 0;
            packet_add_word(packet, high << 32 | part.states[1 + limb]);
        }
    }
    return true;
}

static bool add_up_count(Sweeper *sweeper) {
    Sweep *sweep = sweeper->sweep;
    Packet own = {.budget = sweeper->crew->budget};
    Packet all = {.budget = sweeper->crew->budget};
    bool added =
        write_own_count(&sweeper->strider.layer, &own) && crew_share(sweeper->crew, &own, &all);
    while (added && all.read < all.size) {
        size_t length = (size_t)packet_word(&all);
        added = big_add(sweep->arena, &sweep->cycles, packet_take(&all, length, sizeof(uint64_t)),
                        length);
    }
    packet_free(&own);
    packet_free(&all);
    return added;
}

static bool take_steps(Sweeper *sweeper) {
    Sweep *sweep = sweeper->sweep;
    if (!count_states(sweeper))
        return false;
    while (sweep->steps < sweep->plan.count && sweeper->layer_states > 0)
        if ((sweep->effort && sweep->states > sweep->effort) || !take_step(sweeper))
            return false;
    if (!crew_sum(sweeper->crew, &sweeper->sent, 1))
        return false;
    if (sweeper->crew->size > 1)
        budget_explain(sweeper->crew->budget,
                       "%u ranks dealt out %u of the %u layers, and sent %" PRIu64 " bytes.",
                       sweeper->crew->size, sweeper->deals, sweep->steps, sweeper->sent);
    return add_up_count(sweeper);
}

/* `state` is that of the last commit, or is empty. */
static bool run_from(Sweep *sweep, Crew *crew, Journal *journal, Packet *state) {
    Arena arena = {.budget = crew->budget};
    Sweeper *sweeper = ARENA_NEW(&arena, Sweeper, 1);
    if (!sweeper)
        return false;
    sweeper->sweep = sweep;
    sweeper->crew = crew;
    Strider *strider = &sweeper->strider;
    bool ready = strider_init(strider, crew->budget, journal) &&
                 (state->size > 0 ? checkpoint_load(strider, crew, sweep, state) : begin(sweeper));
    sweeper->is_scattered = state->size > 0 && (crew->size > 1 || strider->layer.count > 1);
    packet_free(state);
    bool finished = ready && strider_ready(strider, &arena, &sweep->plan) && take_steps(sweeper);
    strider_free(strider);
    arena_free(&arena);
    return finished;
}

bool sweep_run(Sweep *sweep, Crew *crew, bool saves) {
    Packet state = {.budget = crew->budget};
    sweep->steps = 0;
    sweep->states = sweep->peak = 0;
    sweep->cycles = (BigCount){0};
    if (!saves)
        return run_from(sweep, crew, NULL, &state);
    Journal *journal = journal_open(crew, "sweep", sweep->key, USUAL_PART_BYTES, &state);
    bool finished = false;
    if (journal && checkpoint_is_answer(&state)) {
        finished = checkpoint_load_answer(journal, sweep, &state);
    } else if (journal && run_from(sweep, crew, journal, &state)) {
        checkpoint_save_answer(journal, sweep);
        finished = true;
    }
    journal_close(journal);
    packet_free(&state);
    return finished;
}
