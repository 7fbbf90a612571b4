#include "tour/frontier/plan.h"

typedef struct {
    const Graph *graph;
    uint32_t *settled; /* how many edges of each vertex are behind the sweep */
    uint32_t frame[MOST_SLOTS];
    uint32_t size, seen;
} Planner;

static bool admit(Planner *planner, uint32_t vertex) {
    if (planner->settled[vertex] > 0)
        return true;
    if (planner->size == MOST_SLOTS)
        return false;
    uint32_t slot = planner->size++;
    for (; slot > 0 && planner->frame[slot - 1] > vertex; slot--)
        planner->frame[slot] = planner->frame[slot - 1];
    planner->frame[slot] = vertex;
    planner->seen++;
    return true;
}

static void describe_slots(Planner *planner, Step *step) {
    const Graph *graph = planner->graph;
    uint32_t own = planner->frame[0];
    uint32_t edge = graph->first[own] + planner->settled[own];
    step->fresh = planner->settled[own] == 0;
    for (unsigned slot = 1; slot < planner->size; slot++) {
        uint32_t vertex = planner->frame[slot];
        if (edge < graph->first[own + 1] && graph->to[edge] == vertex) {
            edge++;
            step->neighbours |= 1U << slot;
            if (planner->settled[vertex]++ == 0)
                step->fresh |= 1U << slot;
        }
        uint32_t left = graph_degree(graph, vertex) - planner->settled[vertex];
        step->need_one |= left == 1 ? slot_unit(slot) : 0;
        step->need_two |= left == 0 ? slot_unit(slot) : 0;
        step->finished |= left == 0 ? 1U << slot : 0;
    }
}

static void dismiss_finished(Planner *planner, const Step *step) {
    planner->size = 0;
    for (unsigned slot = 1; slot < step->slot_count; slot++)
        if (!(step->finished >> slot & 1))
            planner->frame[planner->size++] = planner->frame[slot];
}

bool plan_steps(Arena *arena, const Graph *graph, Plan *plan) {
    Planner planner = {.graph = graph, .settled = ARENA_NEW(arena, uint32_t, graph->count)};
    *plan = (Plan){.steps = ARENA_NEW(arena, Step, graph->count)};
    for (uint32_t vertex = 0; vertex < graph->count && !arena->failed; vertex++) {
        if (planner.settled[vertex] == graph_degree(graph, vertex))
            continue;
        if (!admit(&planner, vertex))
            return false;
        for (uint32_t edge = graph->first[vertex]; edge < graph->first[vertex + 1]; edge++)
            if (graph->to[edge] > vertex && !admit(&planner, graph->to[edge]))
                return false;
        Step *step = &plan->steps[plan->count++];
        step->slot_count = planner.size;
        step->vertices = arena_copy(arena, planner.frame, planner.size, sizeof *planner.frame);
        step->sees_all = planner.seen == graph->count;
        describe_slots(&planner, step);
        plan->most_slots = MAX(plan->most_slots, planner.size);
        dismiss_finished(&planner, step);
    }
    return !arena->failed;
}

uint64_t step_least_pattern(const Step *step, uint64_t frame) {
    for (unsigned slot = bit_length(step->fresh); slot-- > 0;) {
        if (!(step->fresh >> slot & 1))
            continue;
        uint64_t later = frame & UINT64_MAX >> 2 * slot;
        if (later < slot_unit(slot))
            frame = (frame ^ later) | later << 2;
        else if (slot == 0)
            return UINT64_MAX;
        else
            frame = (frame ^ later) + slot_unit(slot - 1);
    }
    return frame;
}
