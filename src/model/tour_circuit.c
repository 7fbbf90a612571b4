#include "model/tour_circuit.h"

#include <string.h>

static bool may_use(const Strand *strand, Cell cell) {
    return !strand->within || bitset_has(strand->within->members, cell);
}

/* Whether the strand must take in every cell that it may use. */
static bool fills_its_region(const Tour *tour, const Strand *strand) {
    uint32_t count = tour->links.cell_count;
    if (strand->size == (strand->within ? strand->within->size : count))
        return true;
    for (const Strand *other = tour->strands; other < tour->strands + tour->strand_count; other++)
        if (other != strand &&
            (!other->within || !strand->within ||
             bitsets_meet(other->within->members, strand->within->members, bitset_words(count))))
            return false;
    return true;
}

typedef struct {
    Circuit *circuit;
    uint32_t *next; /* the place for each node's next link; NULL while they are only counted */
    Cell *to;
    uint32_t *reverse;
} Builder;

static void add_step(const Builder *builder, Cell a, Cell b) {
    CircuitNode *nodes = builder->circuit->nodes;
    if (!nodes[a].is_member || !nodes[b].is_member)
        return;
    if (!builder->next) {
        nodes[a].live++;
        nodes[b].live++;
        return;
    }
    uint32_t there = builder->next[a]++;
    uint32_t back = builder->next[b]++;
    builder->to[there] = b;
    builder->to[back] = a;
    builder->reverse[there] = back;
    builder->reverse[back] = there;
}

static void add_steps(const Builder *builder, const Links *links) {
    for (Cell a = 0; a < links->cell_count; a++) {
        for (uint32_t link = links->first[a]; link < links->first[a + 1]; link++) {
            Cell b = links->to[link];
            if (a < b || (!links->is_two_way && link_between(links, b, a) == NO_LINK))
                add_step(builder, a, b);
        }
        add_step(builder, a, builder->circuit->outside);
    }
}

static bool link_members(Circuit *circuit, Arena *arena, const Links *links) {
    uint32_t count = links->cell_count + 1;
    uint32_t *first = ARENA_NEW(arena, uint32_t, (size_t)count + 1);
    if (!first)
        return false;
    add_steps(&(Builder){.circuit = circuit}, links);
    for (Cell node = 0; node < count; node++)
        first[node + 1] = first[node] + circuit->nodes[node].live;
    Builder builder = {circuit, arena_copy(arena, first, count, sizeof *first),
                       ARENA_NEW(arena, Cell, first[count]),
                       ARENA_NEW(arena, uint32_t, first[count])};
    circuit->states = ARENA_NEW(arena, uint8_t, first[count]);
    if (arena->failed)
        return false;
    add_steps(&builder, links);
    circuit->links = (Links){count, first, builder.to, NULL, true};
    circuit->reverse = builder.reverse;
    return true;
}

static void fix_ends(Circuit *circuit, const Tour *tour) {
    for (uint32_t i = 0; i < tour->visit_count; i++) {
        Visit visit = tour->visits[i];
        if (visit.number != 1 && visit.number != tour->links.cell_count)
            continue;
        uint32_t link = link_between(&circuit->links, visit.cell, circuit->outside);
        if (link != NO_LINK && circuit->states[link] == STEP_OPEN)
            circuit_decide(circuit, visit.cell, link, STEP_TAKEN);
    }
}

bool circuit_of_strand(Circuit *circuit, Arena *arena, const Tour *tour, uint32_t strand) {
    if (tour->aim != AIM_COVER || strand >= tour->strand_count ||
        !fills_its_region(tour, &tour->strands[strand]))
        return false;
    const Strand *terms = &tour->strands[strand];
    uint32_t count = tour->links.cell_count;
    *circuit = (Circuit){.outside = count,
                         .nodes = ARENA_NEW(arena, CircuitNode, (size_t)count + 1),
                         .waiting = ARENA_NEW(arena, Cell, (size_t)count + 1)};
    if (arena->failed)
        return false;
    for (Cell node = 0; node <= count; node++) {
        bool is_member = node < count ? may_use(terms, node) : !terms->closed;
        circuit->nodes[node] =
            (CircuitNode){.far_end = node, .chain_size = 1, .is_member = is_member};
        circuit->size += is_member;
    }
    if (circuit->size < 3 || !link_members(circuit, arena, &tour->links))
        return false;
    fix_ends(circuit, tour);
    return true;
}

bool circuit_copy(Circuit *copy, Arena *arena, const Circuit *circuit) {
    uint32_t count = circuit->links.cell_count;
    *copy = *circuit;
    copy->nodes = arena_copy(arena, circuit->nodes, count, sizeof *copy->nodes);
    copy->states = arena_copy(arena, circuit->states, circuit->links.first[count], 1);
    copy->waiting = arena_copy(arena, circuit->waiting, count, sizeof *copy->waiting);
    return !arena->failed;
}

static void look_again(Circuit *circuit, Cell node) {
    if (!circuit->nodes[node].is_waiting)
        circuit->waiting[circuit->waiting_count++] = node;
    circuit->nodes[node].is_waiting = true;
}

static void record_clash(Circuit *circuit, Clash clash, Cell node) {
    circuit->clash = clash;
    circuit->clash_at = node;
}

static void join_chains(Circuit *circuit, Cell a, Cell b) {
    CircuitNode *nodes = circuit->nodes;
    if (++nodes[a].taken > 2 || ++nodes[b].taken > 2) {
        record_clash(circuit, CLASH_OVERLOADED, nodes[a].taken > 2 ? a : b);
    } else if (nodes[a].far_end != b) {
        Cell left = nodes[a].far_end;
        Cell right = nodes[b].far_end;
        uint32_t size = nodes[a].chain_size + nodes[b].chain_size;
        nodes[left].far_end = right;
        nodes[right].far_end = left;
        nodes[left].chain_size = nodes[right].chain_size = size;
        look_again(circuit, MIN(left, right));
    } else if (nodes[a].chain_size < circuit->size) {
        record_clash(circuit, CLASH_SHORT, MIN(a, b));
    }
}

void circuit_decide(Circuit *circuit, Cell node, uint32_t link, StepState state) {
    if (circuit->clash)
        return;
    Cell other = circuit->links.to[link];
    circuit->states[link] = circuit->states[circuit->reverse[link]] = (uint8_t)state;
    look_again(circuit, node);
    look_again(circuit, other);
    if (state == STEP_TAKEN) {
        join_chains(circuit, node, other);
    } else {
        circuit->nodes[node].live--;
        circuit->nodes[other].live--;
    }
}

static void decide_the_rest(Circuit *circuit, Cell node, StepState state) {
    for (uint32_t link = circuit->links.first[node]; link < circuit->links.first[node + 1]; link++)
        if (circuit->states[link] == STEP_OPEN)
            circuit_decide(circuit, node, link, state);
}

static void settle_node(Circuit *circuit, Cell node) {
    const CircuitNode *at = &circuit->nodes[node];
    if (at->live < 2) {
        record_clash(circuit, CLASH_STARVED, node);
    } else if (at->live > at->taken && (at->live == 2 || at->taken == 2)) {
        decide_the_rest(circuit, node, at->live == 2 ? STEP_TAKEN : STEP_BARRED);
    } else if (at->taken == 1 && at->chain_size < circuit->size && node < at->far_end) {
        uint32_t link = link_between(&circuit->links, node, at->far_end);
        if (link != NO_LINK && circuit->states[link] == STEP_OPEN)
            circuit_decide(circuit, node, link, STEP_BARRED);
    }
}

bool circuit_settle(Circuit *circuit) {
    /* Steps are taken before any is barred, which finds the plainest clash first. */
    for (Cell node = 0; node <= circuit->outside && !circuit->clash; node++)
        if (circuit->nodes[node].is_member && circuit->nodes[node].live <= 2)
            settle_node(circuit, node);
    while (circuit->waiting_count > 0 && !circuit->clash) {
        Cell node = circuit->waiting[--circuit->waiting_count];
        circuit->nodes[node].is_waiting = false;
        settle_node(circuit, node);
    }
    return !circuit->clash;
}

static void fill_piece(const Circuit *circuit, const bool *in_cut, uint32_t *pieces, Cell *stack) {
    const Links *links = &circuit->links;
    for (uint32_t count = 1; count > 0;) {
        Cell node = stack[--count];
        for (uint32_t link = links->first[node]; link < links->first[node + 1]; link++) {
            Cell next = links->to[link];
            if (circuit->states[link] != STEP_BARRED && !in_cut[next] && !pieces[next]) {
                pieces[next] = pieces[node];
                stack[count++] = next;
            }
        }
    }
}

CutCount circuit_cut(const Circuit *circuit, const bool *in_cut, uint32_t *pieces, Cell *stack) {
    const Links *links = &circuit->links;
    CutCount cut = {0};
    memset(pieces, 0, links->cell_count * sizeof *pieces);
    for (Cell node = 0; node < links->cell_count; node++) {
        if (!circuit->nodes[node].is_member || pieces[node])
            continue;
        if (!in_cut[node]) {
            pieces[node] = ++cut.pieces;
            stack[0] = node;
            fill_piece(circuit, in_cut, pieces, stack);
            continue;
        }
        cut.size++;
        for (uint32_t link = links->first[node]; link < links->first[node + 1]; link++)
            cut.inner += circuit->states[link] == STEP_TAKEN && links->to[link] > node &&
                         in_cut[links->to[link]];
    }
    return cut;
}
