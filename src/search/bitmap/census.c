#include "search/bitmap/census.h"

#include "analysis/site_order.h"
#include "search/bitmap/paged.h"
#include "search/bitmap/row.h"
#include "search/orbits.h"

typedef struct {
    const Task *task;
    const Slides *slides;
    const Symmetries *up_to;
    Row start;
    Flood flood;
    PagedFlood paged;
    Answer answer;
    size_t depth_capacity;
    FloodYield last; /* of the last depth that had anything in it */
    bool is_over;
} Census;

BitmapSize bitmap_census_size(const Puzzle *puzzle, const Slides *slides) {
    if (!slides || !slides->exact || !slides->steps_are_units)
        return (BitmapSize){0};
    Row row = row_of_start(puzzle, slides);
    Orders orders;
    LatticeSize size;
    uint64_t dark = 0;
    if (!row_measure(&row, slides, &orders) || !lattice_estimate(&slides->graph, &orders, &size))
        return (BitmapSize){0};
    bool bipartite = graph_is_bipartite(&slides->graph, &dark);
    return (BitmapSize){.positions = size.nodes * multiset_order_count(row.labels, row.length) /
                                     (bipartite && orders.parity == PARITY_OUTSIDE ? 2 : 1),
                        .bitmap = size.words * sizeof(uint64_t) * (bipartite ? 1 : 2),
                        .tables = size.edges * sizeof(LatticeEdge) +
                                  size.nodes * 2 * sizeof(uint64_t) + orders_table_bytes(&orders)};
}

bool bitmap_census_pays(const Puzzle *puzzle, const Slides *slides) {
    enum { FEWEST_ORDERS = 100 };
    Row row = row_of_start(puzzle, slides);
    return multiset_order_count(row.labels, row.length) >= FEWEST_ORDERS;
}

/* The moves and the start as the flood has them, from which its whole layout follows. */
static uint64_t key_of(const Census *census) {
    const Slides *slides = census->slides;
    uint64_t key = hash_step(census->up_to ? census->up_to->count : 0, census->start.filled);
    for (uint32_t site = 0; site < slides->graph.site_count; site++)
        key = hash_step(hash_step(hash_step(key, slides->cell_of[site]), slides->graph.exits[site]),
                        slides->free_exits[site]);
    for (uint32_t i = 0; i < slides->jump_count; i++)
        key = hash_step(hash_step(hash_step(key, slides->jumps[i].from), slides->jumps[i].to),
                        slides->jumps[i].over);
    for (uint32_t i = 0; i < census->start.length; i++)
        key = hash_step(key, census->start.labels[i]);
    return key;
}

/* A state is the number of depths, the positions at each, the FloodYield of the last, and a word
 * that says whether the census is over. If it is not, there follows what paged_save writes. */
static bool commit(Census *census) {
    const Answer *answer = &census->answer;
    Packet state = {.budget = census->task->budget};
    packet_add_word(&state, answer->depth_count);
    packet_add(&state, answer->depths, answer->depth_count, sizeof *answer->depths);
    packet_add(&state, &census->last, 1, sizeof census->last);
    packet_add_word(&state, census->is_over);
    bool done = (census->is_over || paged_save(&census->paged, &state)) &&
                journal_commit(census->paged.journal,
                               census->is_over ? LAST_LAYER : census->flood.depth, &state);
    packet_free(&state);
    return done;
}

static bool take_up(Census *census, Packet *state) {
    const Flood *flood = &census->flood;
    uint64_t words = flood_block_count(flood) * flood->lattice->orders.words;
    uint64_t count = packet_word(state);
    const uint64_t *depths = packet_take(state, count, sizeof *depths);
    packet_copy(state, &census->last, 1, sizeof census->last);
    census->is_over = packet_word(state);
    bool sound = !state->failed && count > 0 && census->last.sample_count <= FLOOD_SAMPLES;
    for (size_t i = 0; sound && i < census->last.sample_count; i++)
        sound = census->last.samples[i].word < words;
    if (!sound)
        return journal_reject(census->paged.journal);
    for (size_t i = 0; i < count; i++)
        if (!answer_add_depth(census->task, &census->answer, &census->depth_capacity, depths[i]))
            return false;
    census->flood.depth = (uint32_t)count - 1;
    return true;
}

/* By Burnside's lemma, the orbits are the symmetries that fix each position, added up and divided
 * by the size of the group. */
static bool take_yield(Census *census) {
    const FloodYield *yield = &census->flood.yield;
    Journal *journal = census->paged.journal;
    census->is_over = yield->reached == 0;
    if (census->is_over) {
        /* The answer stands even if there is no room to save it. */
        if (journal)
            commit(census);
        return true;
    }
    census->last = *yield;
    uint64_t orbits =
        (yield->reached + yield->watched) / (census->up_to ? census->up_to->count : 1);
    return answer_add_depth(census->task, &census->answer, &census->depth_capacity, orbits) &&
           (!journal || !journal_is_due(journal) || commit(census));
}

static bool seed(Census *census) {
    Flood *flood = &census->flood;
    uint32_t node = lattice_node(flood->lattice, census->start.filled, 0);
    Order order = orders_encode(&flood->lattice->orders, census->start.labels);
    if (flood->is_paged)
        return paged_begin(&census->paged, NULL) && paged_seed(&census->paged, node, order) &&
               take_yield(census);
    flood_seed(flood, node, order);
    return take_yield(census);
}

static bool seed_or_resume(Census *census) {
    PagedFlood *paged = &census->paged;
    if (!journal_is_wanted(census->task->budget))
        return seed(census);
    Packet state = {.budget = census->task->budget};
    paged->journal = journal_open(paged->crew, "bitmap", key_of(census),
                                  paged_largest_piece(&census->flood), &state);
    bool ready = paged->journal &&
                 (state.size == 0
                      ? seed(census)
                      : take_up(census, &state) && (census->is_over || paged_begin(paged, &state)));
    packet_free(&state);
    return ready;
}

static bool flood_to_the_end(Census *census) {
    Flood *flood = &census->flood;
    while (!census->is_over) {
        budget_report(flood->budget, "searching", flood->depth, census->answer.positions);
        census->paged.earlier_positions = census->answer.positions;
        if (!(flood->is_paged ? paged_advance(&census->paged) : flood_advance(flood)) ||
            !take_yield(census))
            return false;
    }
    return true;
}

static bool list_farthest(Census *census) {
    const Task *task = census->task;
    Answer *answer = &census->answer;
    Arena arena = {.budget = task->results->budget};
    Value *position =
        arena_copy(&arena, task->puzzle->start, task->puzzle->cell_count, sizeof(Value));
    Value *spare = ARENA_NEW(&arena, Value, task->puzzle->cell_count);
    bool kept = !arena.failed &&
                (census->last.sample_count > 0 || answer_offer_farthest(task, answer, position));
    for (uint32_t i = 0; i < census->last.sample_count; i++) {
        const FloodSample *sample = &census->last.samples[i];
        for (uint64_t bits = sample->bits; bits && kept; bits &= bits - 1) {
            row_decode(&census->start, census->slides, &census->flood, sample->word,
                       lowest_bit(bits), answer->depth_count - 1, position);
            kept = answer_offer_orbit(task, answer, census->up_to, position, spare);
        }
    }
    arena_free(&arena);
    return kept;
}

static bool lay_out(Census *census, Arena *arena, const Slides *as_typed) {
    Flood *flood = &census->flood;
    uint8_t order[MAX_SITES];
    order_sites(&as_typed->graph, 0, order);
    /* A flood finds distances to its seed, so the moves are turned round. */
    const Slides *slides = census->slides = slides_renumber(arena, as_typed, order, true);
    if (!slides)
        return false;
    census->start = row_of_start(census->task->puzzle, slides);
    Orders orders;
    if (!row_measure(&census->start, slides, &orders))
        return false;
    orders.is_only_swept = true;
    flood->lattice = lattice_build(arena, &slides->graph, slides, &orders);
    if (!flood->lattice)
        return false;
    flood->doubled = !flood->lattice->bipartite;
    flood->parities_differ = orders.parity == PARITY_OUTSIDE;
    flood->seed_colour =
        flood->lattice->colours[lattice_node(flood->lattice, census->start.filled, 0)];
    return flood_begin(flood);
}

Answer bitmap_census(const Task *task, const Slides *slides, const Symmetries *up_to, Crew *crew) {
    Budget *budget = task->budget;
    Arena arena = {.budget = budget};
    uint64_t *watched = NULL;
    Census census = {
        .task = task,
        .up_to = up_to,
        .flood = {.budget = budget, .is_paged = crew->size > 1 || journal_is_wanted(budget)},
        .paged = {.flood = &census.flood, .crew = crew}};
    if (lay_out(&census, &arena, slides) &&
        (!up_to || row_watch_symmetric(&census.start, task->puzzle, census.slides, up_to,
                                       &census.flood, &watched)) &&
        seed_or_resume(&census) && flood_to_the_end(&census) && list_farthest(&census))
        census.answer.status = LF_SOLVED;
    journal_close(census.paged.journal);
    paged_free(&census.paged);
    budget_free(budget, watched);
    flood_free(&census.flood);
    arena_free(&arena);
    return census.answer;
}
