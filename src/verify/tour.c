/* Certificates that there is a tour, and that there is none. */
#include "verify/checker.h"

#include "model/tour_circuit.h"

#include <string.h>

enum { MOST_DEPTH = 500 };

static bool accept_absence(Checker *checker, const char *why) {
    checker->verdict.proved = PROVED_IMPOSSIBLE;
    checker->verdict.text = arena_format(checker->arena, "There is no tour. %s", why);
    return true;
}

bool check_tour(Checker *checker, const json_t *proof) {
    const Tour *tour = checker->puzzle->tour;
    const json_t *list = json_object_get(proof, "routes");
    if (!has_keys(checker, proof, "the proof", "routes") || !is_list(checker, list, "\"routes\""))
        return false;
    if (json_array_size(list) != tour->strand_count)
        return REJECT(checker, "\"routes\" should have one route for each tour");
    Route *routes = ARENA_NEW(checker->arena, Route, tour->strand_count);
    if (!routes)
        return REJECT_FOR_MEMORY(checker);
    uint32_t moves = 0;
    for (uint32_t i = 0; i < tour->strand_count; i++) {
        routes[i].cells = read_cells(checker, json_array_get(list, i), &routes[i].count);
        if (!routes[i].cells)
            return false;
        moves += route_moves(routes[i], tour->strands[i].closed);
    }
    const char *fault =
        judge_itinerary(checker->arena, checker->puzzle, (Itinerary){tour->strand_count, routes})
            .reason;
    if (fault)
        return REJECT(checker, "the tour breaks the rules (%s)", fault);
    checker->verdict.proved = PROVED_TOUR;
    checker->verdict.length = moves;
    checker->verdict.text = "There is a tour: the one given takes in each cell once, and meets all "
                            "the terms.";
    return true;
}

bool check_tour_room(Checker *checker, const json_t *proof) {
    if (!has_keys(checker, proof, "the proof", ""))
        return false;
    const char *why = tour_lacks_room(checker->arena, checker->puzzle);
    return why ? accept_absence(checker, why) : REJECT(checker, "the tours do not lack room");
}

bool check_tour_symmetry(Checker *checker, const json_t *proof) {
    if (!has_keys(checker, proof, "the proof", ""))
        return false;
    const char *why = tour_lacks_symmetry(checker->arena, checker->puzzle);
    return why ? accept_absence(checker, why) : REJECT(checker, "no symmetry rules out a tour");
}

static bool read_circuit(Checker *checker, const json_t *proof, Circuit *circuit) {
    const Tour *tour = checker->puzzle->tour;
    int64_t number = 0;
    if (!read_number(checker, json_object_get(proof, "tour"), "\"tour\"", 1, tour->strand_count,
                     &number))
        return false;
    if (circuit_of_strand(circuit, checker->arena, tour, (uint32_t)number - 1))
        return true;
    return checker->arena->failed ? REJECT_FOR_MEMORY(checker)
                                  : REJECT(checker, "that tour's cells are too few, or not known");
}

static bool read_node(Checker *checker, const Circuit *circuit, const json_t *name, Cell *node) {
    *node = circuit->outside;
    if (!json_is_null(name) && !find_cell(checker, json_string_value(name), node))
        return false;
    return circuit->nodes[*node].is_member ||
           REJECT(checker, "%s is no part of that tour",
                  *node == circuit->outside ? "the outside" : checker->puzzle->cells[*node].name);
}

/* Replaces the flags, of which there is one for each node. */
static bool read_nodes(Checker *checker, const Circuit *circuit, const json_t *list, bool *flags) {
    memset(flags, 0, circuit->links.cell_count * sizeof *flags);
    for (size_t i = 0; i < json_array_size(list); i++) {
        Cell node = 0;
        if (!read_node(checker, circuit, json_array_get(list, i), &node))
            return false;
        flags[node] = true;
    }
    return is_list(checker, list, "a list of cells");
}

/* Whether the odd numbers can fall on the cells whose flag is `odd`, and the even on the others. */
static bool can_alternate(const Tour *tour, const Circuit *circuit, const bool *flags, bool odd) {
    uint32_t counts[2] = {0, 0};
    for (Cell cell = 0; cell < circuit->outside; cell++)
        counts[flags[cell] == odd] += circuit->nodes[cell].is_member;
    for (uint32_t i = 0; i < tour->visit_count; i++)
        if ((flags[tour->visits[i].cell] == odd) != (tour->visits[i].number % 2 == 1))
            return false;
    return counts[1] == counts[0] ||
           (counts[1] == counts[0] + 1 && circuit->nodes[circuit->outside].is_member);
}

bool check_tour_colours(Checker *checker, const json_t *proof) {
    Circuit circuit;
    bool *flags = ARENA_NEW(checker->arena, bool, (size_t)checker->puzzle->cell_count + 1);
    if (!flags)
        return REJECT_FOR_MEMORY(checker);
    if (!has_keys(checker, proof, "the proof", "tour cells") ||
        !read_circuit(checker, proof, &circuit) ||
        !read_nodes(checker, &circuit, json_object_get(proof, "cells"), flags))
        return false;
    const Links *links = &circuit.links;
    for (Cell cell = 0; cell < circuit.outside; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            if (links->to[link] != circuit.outside && flags[cell] == flags[links->to[link]])
                return REJECT(checker, "the step between %s and %s does not change colour",
                              checker->puzzle->cells[cell].name,
                              checker->puzzle->cells[links->to[link]].name);
    if (can_alternate(checker->puzzle->tour, &circuit, flags, false) ||
        can_alternate(checker->puzzle->tour, &circuit, flags, true))
        return REJECT(checker, "a tour could alternate between the two colours");
    return accept_absence(checker, "Every step changes colour, and the cells cannot be numbered so "
                                   "that the colours alternate.");
}

typedef struct {
    Checker *checker;
    bool *in_cut;
    uint32_t *pieces;
    Cell *stack;
    uint64_t leaf_count;
} Cases;

static bool check_leaf(Cases *cases, const Circuit *circuit, const json_t *leaf) {
    Checker *checker = cases->checker;
    const json_t *cut = json_object_get(leaf, "cut");
    cases->leaf_count++;
    if (!has_keys(checker, leaf, "a case", cut ? "cut" : "fails"))
        return false;
    if (cut)
        return read_nodes(checker, circuit, cut, cases->in_cut) &&
               (circuit->clash ||
                cut_refutes(circuit_cut(circuit, cases->in_cut, cases->pieces, cases->stack)) ||
                REJECT(checker, "a cut leaves too few pieces"));
    const char *how = json_string_value(json_object_get(leaf, "fails"));
    if (!how || strcmp(how, "forced") != 0)
        return REJECT(checker, "\"fails\" should be \"forced\"");
    return circuit->clash || REJECT(checker, "the forced steps of a case do not clash");
}

static bool read_step(Checker *checker, const Circuit *circuit, const json_t *step, Cell *from,
                      uint32_t *link) {
    Cell to = 0;
    if (json_array_size(step) != 2)
        return REJECT(checker, "a step should be an array of two cells");
    if (!read_node(checker, circuit, json_array_get(step, 0), from) ||
        !read_node(checker, circuit, json_array_get(step, 1), &to))
        return false;
    *link = link_between(&circuit->links, *from, to);
    return (*link != NO_LINK && circuit->states[*link] == STEP_OPEN) ||
           REJECT(checker, "a case splits on a step that does not exist, or is already decided");
}

static bool check_case(Cases *cases, Circuit *circuit, const json_t *split, unsigned depth) {
    Checker *checker = cases->checker;
    const json_t *step = json_object_get(split, "step");
    circuit_settle(circuit);
    if (!step)
        return check_leaf(cases, circuit, split);
    if (depth == MOST_DEPTH)
        return REJECT(checker, "its cases lie more than %d deep", MOST_DEPTH);
    Cell from = 0;
    uint32_t link = 0;
    if (!has_keys(checker, split, "a case", "step taken barred") ||
        !read_step(checker, circuit, step, &from, &link))
        return false;
    Arena arena = {.budget = checker->arena->budget};
    Circuit taken;
    bool holds = circuit_copy(&taken, &arena, circuit) || REJECT_FOR_MEMORY(checker);
    if (holds)
        circuit_decide(&taken, from, link, STEP_TAKEN);
    holds = holds && check_case(cases, &taken, json_object_get(split, "taken"), depth + 1);
    arena_free(&arena);
    circuit_decide(circuit, from, link, STEP_BARRED);
    return holds && check_case(cases, circuit, json_object_get(split, "barred"), depth + 1);
}

bool check_tour_cases(Checker *checker, const json_t *proof) {
    size_t nodes = (size_t)checker->puzzle->cell_count + 1;
    Cases cases = {checker, ARENA_NEW(checker->arena, bool, nodes),
                   ARENA_NEW(checker->arena, uint32_t, nodes),
                   ARENA_NEW(checker->arena, Cell, nodes), 0};
    if (checker->arena->failed)
        return REJECT_FOR_MEMORY(checker);
    Circuit circuit;
    if (!has_keys(checker, proof, "the proof", "tour case") ||
        !read_circuit(checker, proof, &circuit) ||
        !check_case(&cases, &circuit, json_object_get(proof, "case"), 0))
        return false;
    const char *why = "The steps that are forced break the rules, or a cut leaves too many pieces.";
    if (cases.leaf_count > 1)
        why = arena_format(checker->arena,
                           "In each of %llu cases, the steps that are forced break the rules, or a "
                           "cut leaves too many pieces.",
                           (unsigned long long)cases.leaf_count);
    return why ? accept_absence(checker, why) : REJECT_FOR_MEMORY(checker);
}
