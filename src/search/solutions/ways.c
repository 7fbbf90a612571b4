#include "search/solutions/ways.h"

enum { NODES_PER_CHECK = 4096 };

typedef struct {
    Web *web;
    /* The parents of node n are parents[first_parent[n] .. first_parent[n + 1]). */
    uint32_t *first_parent, *parents;
    uint32_t *waiting; /* for each node, its winning children that have not been settled */
    uint32_t *longest, *queue;
} Tracer;

static void find_parents(Tracer *tracer) {
    const Web *web = tracer->web;
    for (int filling = 0; filling < 2; filling++) {
        for (size_t i = 0; i < web->queue_count; i++) {
            uint32_t node = web->queue[i];
            for (uint32_t edge = 0; edge < web->nodes[node].edge_count; edge++) {
                uint32_t child = web_child(web, node, edge);
                if (!web_edge_counts(web, node, child))
                    continue;
                if (filling)
                    tracer->parents[--tracer->first_parent[child]] = node;
                else
                    tracer->first_parent[child]++;
            }
        }
        for (uint32_t node = 0; !filling && node < web->links.count; node++)
            tracer->first_parent[node + 1] += tracer->first_parent[node];
    }
}

static size_t queue_goals(Tracer *tracer) {
    const Web *web = tracer->web;
    size_t count = 0;
    for (size_t i = 0; i < web->queue_count; i++)
        if (web->nodes[web->queue[i]].is_goal)
            tracer->queue[count++] = web->queue[i];
    return count;
}

static void find_winners(Tracer *tracer) {
    for (size_t i = 0, count = queue_goals(tracer); i < count; i++) {
        uint32_t node = tracer->queue[i];
        for (uint32_t at = tracer->first_parent[node]; at < tracer->first_parent[node + 1]; at++)
            if (tracer->waiting[tracer->parents[at]]++ == 0)
                tracer->queue[count++] = tracer->parents[at];
    }
}

/* Puts the winners in the queue, each after its children, but for those that lead to a cycle. */
static size_t settle_winners(Tracer *tracer) {
    size_t count = queue_goals(tracer);
    for (size_t i = 0; i < count; i++) {
        uint32_t node = tracer->queue[i];
        for (uint32_t at = tracer->first_parent[node]; at < tracer->first_parent[node + 1]; at++) {
            uint32_t parent = tracer->parents[at];
            tracer->longest[parent] = MAX(tracer->longest[parent], tracer->longest[node] + 1);
            if (--tracer->waiting[parent] == 0)
                tracer->queue[count++] = parent;
        }
    }
    return count;
}

/* Every unsettled node has an unsettled child, so a walk among them must come back on itself. */
static uint32_t find_recurring(Tracer *tracer) {
    uint32_t node = 0;
    while (tracer->longest[node] != NO_KEY) {
        tracer->longest[node] = NO_KEY;
        uint32_t edge = 0;
        while (tracer->waiting[web_child(tracer->web, node, edge)] == 0)
            edge++;
        node = web_child(tracer->web, node, edge);
    }
    return node;
}

static bool add_up(Tracer *tracer, size_t settled) {
    Web *web = tracer->web;
    for (size_t i = 0; i < web->queue_count; i++) {
        web->nodes[web->queue[i]].prospect = PROSPECT_LOSES;
        web->nodes[web->queue[i]].ways = (BigCount){0};
    }
    for (size_t i = 0; i < settled && !web->arena.failed; i++) {
        if (i % NODES_PER_CHECK == 0 && budget_spent(web->arena.budget))
            return false;
        uint32_t number = tracer->queue[i];
        WebNode *node = &web->nodes[number];
        node->prospect = PROSPECT_WINS;
        if (node->is_goal)
            big_add_small(&web->arena, &node->ways, 1);
        for (uint32_t at = tracer->first_parent[number]; at < tracer->first_parent[number + 1];
             at++)
            big_add(&web->arena, &web->nodes[tracer->parents[at]].ways, node->ways.limbs,
                    node->ways.length);
    }
    return !web->arena.failed;
}

WebCount web_count(Web *web) {
    Arena arena = {.budget = web->arena.budget};
    size_t nodes = web->links.count;
    Tracer tracer = {.web = web,
                     .first_parent = ARENA_NEW(&arena, uint32_t, nodes + 1),
                     .parents = ARENA_NEW(&arena, uint32_t, web->edge_count),
                     .waiting = ARENA_NEW(&arena, uint32_t, nodes),
                     .longest = ARENA_NEW(&arena, uint32_t, nodes),
                     .queue = ARENA_NEW(&arena, uint32_t, nodes)};
    WebCount count = {.is_done = !arena.failed, .recurring = NO_KEY};
    if (count.is_done) {
        find_parents(&tracer);
        find_winners(&tracer);
        size_t settled = settle_winners(&tracer);
        count.longest = tracer.longest[0];
        if (tracer.waiting[0] > 0)
            count.recurring = find_recurring(&tracer);
        else if (web_is_flooded(web))
            count.is_done = add_up(&tracer, settled);
    }
    arena_free(&arena);
    return count;
}

static bool is_below(const BigCount *a, const BigCount *b) {
    if (a->length != b->length)
        return a->length < b->length;
    for (size_t i = a->length; i-- > 0;)
        if (a->limbs[i] != b->limbs[i])
            return a->limbs[i] < b->limbs[i];
    return false;
}

static void trim(BigCount *count) {
    while (count->length > 0 && count->limbs[count->length - 1] == 0)
        count->length--;
}

/* SplitMix64, whose bits are all good enough to be the digits of one large number. */
static uint64_t random_word(uint64_t *seed) {
    uint64_t word = *seed += 0x9e3779b97f4a7c15U;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

bool rank_draw(Arena *arena, uint64_t *seed, const BigCount *total, BigCount *rank) {
    size_t length = total->length;
    if (!arena_reserve(arena, &rank->limbs, &rank->capacity, length, sizeof *rank->limbs))
        return false;
    do {
        for (size_t i = 0; i < length; i++)
            rank->limbs[i] = random_word(seed);
        rank->limbs[length - 1] >>= length * 64 - big_bit_length(total);
        rank->length = length;
        trim(rank);
    } while (!is_below(rank, total));
    return true;
}

bool rank_passes(BigCount *rank, const BigCount *ways) {
    if (is_below(rank, ways))
        return false;
    bool borrow = false;
    for (size_t i = 0; i < rank->length; i++) {
        uint64_t *limb = &rank->limbs[i];
        bool first = __builtin_sub_overflow(*limb, i < ways->length ? ways->limbs[i] : 0, limb);
        borrow = __builtin_sub_overflow(*limb, (uint64_t)borrow, limb) || first;
    }
    trim(rank);
    return true;
}
