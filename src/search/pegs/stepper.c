#include "search/pegs/stepper.h"

/* A chunk costs about as much as a layered search spends on this many positions. The first layers
 * of any search are sparse, so some chunks are granted on trust. */
enum { POSITIONS_PER_CHUNK = 24, CHUNKS_ON_TRUST = 30000 };

typedef struct {
    Stepper *stepper;
    PegKernel *kernel;
    Pass pass;
} Job;

bool stepper_begin(Stepper *stepper, Arena *arena, const PegRules *rules, bool thrifty) {
    *stepper = (Stepper){.budget = arena->budget,
                         .rules = rules,
                         .depot = {.budget = arena->budget},
                         .kernels = choose_peg_kernels(arena->budget),
                         .thrifty = thrifty};
    return block_rules_compile(&stepper->compiled, arena, rules);
}

void stepper_free(Stepper *stepper) {
    for (unsigned worker = 0; worker < MAX_THREADS; worker++)
        budget_free(stepper->budget, stepper->benches[worker]);
    depot_clear(&stepper->depot);
}

size_t stepper_bench_bytes(const Stepper *stepper) {
    size_t room = MAX(stepper->compiled.forward.count, stepper->compiled.backward.count) + 1;
    return sizeof(Bench) + room * PAGES * sizeof(Feed);
}

bool stepper_equip(Stepper *stepper, unsigned worker) {
    if (!stepper->benches[worker])
        stepper->benches[worker] = budget_alloc(stepper->budget, 1, stepper_bench_bytes(stepper));
    return stepper->benches[worker] != NULL;
}

static void run_kernel(void *argument, size_t entry, unsigned worker) {
    const Job *job = argument;
    if (stepper_equip(job->stepper, worker))
        job->kernel(&job->pass, job->stepper->benches[worker], (uint32_t)entry, worker);
}

static bool list_destinations(const Pass *pass) {
    const PegSet *from = pass->from;
    for (uint32_t entry = 0; entry < from->numbers.count; entry++) {
        if (!from->chunks[entry])
            continue;
        if (entry % 64 == 63 && budget_spent(from->heap.depot->budget))
            return false;
        uint64_t number = chunk_number(from, entry);
        Diff base = diff_of_index(from->rules, number << CHUNK_SHIFT);
        for (uint32_t i = 0; i < pass->moves->link_count; i++) {
            const ChunkLink *link = &pass->moves->links[i];
            if (link_leads_from(link, base) &&
                peg_set_list_chunk(pass->to, number ^ link->flip) == NO_KEY)
                return false;
        }
    }
    return true;
}

bool stepper_still_pays(Stepper *stepper, uint64_t chunks, uint64_t positions) {
    stepper->chunks_made += chunks;
    stepper->positions_made += positions;
    stepper->too_sparse =
        stepper->thrifty &&
        stepper->chunks_made > CHUNKS_ON_TRUST + stepper->positions_made / POSITIONS_PER_CHUNK;
    return !stepper->too_sparse;
}

bool stepper_is_on_trust(const Stepper *stepper) {
    return stepper->thrifty && stepper->chunks_made < (uint64_t)2 * CHUNKS_ON_TRUST &&
           stepper->chunks_made > stepper->positions_made / POSITIONS_PER_CHUNK;
}

bool stepper_fill(Stepper *stepper, const Pass *pass, bool parallel) {
    Job job = {stepper, stepper->kernels.reach, *pass};
    if (!budget_for_each(stepper->budget, parallel, pass->to->numbers.count, run_kernel, &job))
        return false;
    peg_set_measure(pass->to);
    return true;
}

PegSet *stepper_reach(Stepper *stepper, const BlockMoves *moves, const PegSet *from,
                      const PegSet *within, const PegSet *without) {
    /* A pass within a set retraces work that has been paid for. */
    if (!within && !stepper_still_pays(stepper, from->numbers.count, from->size))
        return NULL;
    PegSet *to = stepper_new_set(stepper);
    Pass pass = {.moves = moves, .from = from, .to = to, .within = within, .without = {without}};
    if (to && list_destinations(&pass) && stepper_fill(stepper, &pass, peg_set_is_large(from)))
        return to;
    peg_set_free(to);
    return NULL;
}

/* No sum has more terms than there are moves. */
static uint32_t limbs_for_sums(const Tally *terms) {
    uint64_t top = 0;
    for (uint32_t entry = 0; entry < terms->set->numbers.count; entry++)
        top |= terms->chunks[entry].top_limbs;
    return terms->limbs + (bit_length(top) + bit_length(terms->set->rules->move_count) > 64);
}

bool stepper_count(Stepper *stepper, const BlockMoves *moves, const Tally *from, const PegSet *set,
                   Tally *tally) {
    *tally = (Tally){.set = set, .limbs = from ? limbs_for_sums(from) : 1};
    if (!heap_open(&tally->heap, &stepper->depot))
        return false;
    tally->chunks = budget_alloc(stepper->budget, set->numbers.count, sizeof(ChunkTally));
    Job job = {
        stepper,
        stepper->kernels.count,
        {.moves = moves, .from = from ? from->set : NULL, .from_tally = from, .to_tally = tally}};
    return tally->chunks && budget_for_each(stepper->budget, peg_set_is_large(set),
                                            set->numbers.count, run_kernel, &job);
}

const uint64_t *tally_count(const Tally *tally, Diff diff) {
    uint64_t index = index_of_diff(tally->set->rules, diff);
    uint64_t number = index >> CHUNK_SHIFT;
    uint32_t entry = keyset_find(&tally->set->numbers, &number);
    Ledger ledger = ledger_of(tally, entry, (index >> PAGE_SHIFT) % PAGES);
    size_t block = bits_before(ledger.present, (index >> SLOT_SHIFT) % SLOTS);
    size_t word = block * BLOCK_WORDS + (index >> WORD_SHIFT) % BLOCK_WORDS;
    return ledger.counts + rank_in(&ledger, word, index % 64) * tally->limbs;
}

void tally_free(Tally *tally) {
    if (tally->chunks)
        budget_free(tally->heap.depot->budget, tally->chunks);
    heap_free(&tally->heap);
    *tally = (Tally){0};
}
