/* Each rewrite becomes an action, and static facts list the cells that it can be laid on. Under
 * `runs` and `plays` a piece is taken up, which is all that costs, and then moved while in hand. */
#include "base/keyset.h"
#include "view/pddl_goal.h"

#include <string.h>

typedef struct {
    PddlTask task;
    Arena *arena;
    Text predicates, actions, key;
    KeySet rewrites, sets, ways;
    bool has_hand, has_ways, has_costs;
} Planner;

static const char *kind_fault(const Puzzle *puzzle) {
    if (puzzle->tour || puzzle->chess || puzzle->setup || puzzle->train)
        return "only a puzzle of moving pieces, with a start and rules, can be written as PDDL";
    if (puzzle->plane)
        return "PDDL has finitely many objects, so it cannot hold an unbounded board";
    if (puzzle->rest > 0)
        return "'rest' cannot be written as PDDL; choose the resting pieces with 'fix'";
    return puzzle->goal_count == 0 ? "the puzzle has no goal, which PDDL needs" : NULL;
}

/* PDDL ignores case and has few characters, so a name that must change is kept apart by a number.
 */
static const char *legal_name(Arena *arena, char kind, uint32_t number, const char *name,
                              bool is_unique) {
    static const char legal[] = "abcdefghijklmnopqrstuvwxyz0123456789_";
    if (is_unique && name[strspn(name, legal)] == '\0')
        return arena_format(arena, "%c-%s", kind, name);
    char *numbered = arena_format(arena, "%c%u-%s", kind, number, name);
    for (char *at = numbered ? strchr(numbered, '-') + 1 : NULL; at && *at; at++) {
        if (*at >= 'A' && *at <= 'Z')
            *at = legal[*at - 'A'];
        else if (!strchr(legal, *at))
            *at = '_';
    }
    return numbered;
}

static bool name_objects(Planner *planner) {
    PddlTask *task = &planner->task;
    const Puzzle *puzzle = task->puzzle;
    Arena *arena = planner->arena;
    task->cells = ARENA_NEW(arena, const char *, puzzle->cell_count);
    task->values = ARENA_NEW(arena, const char *, puzzle->value_count);
    for (Cell cell = 0; cell < puzzle->cell_count && !arena->failed; cell++) {
        const char *name = cell < puzzle_shown_cells(puzzle) ? puzzle->cells[cell].name : NULL;
        task->cells[cell] = name ? legal_name(arena, 'c', cell, name, true) : "turn";
        if (name && task->cells[cell] && task->cells[cell][1] != '-')
            text_format(&planner->key, "; %s is the cell %s\n", task->cells[cell], name);
    }
    for (uint32_t value = 0; value < puzzle->value_count && !arena->failed; value++) {
        const char *name = puzzle->values[value].name;
        task->values[value] =
            value == EMPTY ? "empty" : legal_name(arena, 'p', value, name, !puzzle->blocks);
        if (value != EMPTY && task->values[value] && task->values[value][1] != '-')
            text_format(&planner->key, "; %s is %s%s\n", task->values[value],
                        puzzle->blocks ? "a cell of a block like " : "", name);
    }
    return !arena->failed;
}

static uint32_t number_of(Planner *planner, KeySet *set, const uint64_t *key) {
    uint32_t number = keyset_add(set, key);
    planner->arena->failed |= number == NO_KEY;
    return number;
}

/* The number of the predicate that is true of the set's members. */
static uint32_t declare_set(Planner *planner, ValueSet set) {
    PddlTask *task = &planner->task;
    uint32_t count = planner->sets.count;
    uint32_t number = number_of(planner, &planner->sets, set);
    if (number != count)
        return number;
    text_format(&planner->predicates, "\n    (group-%u ?p - piece)", number);
    for (uint32_t value = 0; value < task->puzzle->value_count && pddl_goes_on(task); value++)
        if (bitset_has(set, value))
            text_format(&task->facts, "\n    (group-%u %s)", number, task->values[value]);
    return number;
}

/* Adds the atom that says that a slot's cell holds what `source` held, or else `result`. */
static void add_holding(Planner *planner, const Rewrite *rewrite, uint32_t slot, uint32_t source) {
    Value value = rewrite->slots[slot].result;
    if (source == NO_SOURCE ||
        set_is_single(planner->task.puzzle, rewrite->slots[source].accepts, &value))
        text_format(&planner->actions, "(at ?c%u %s)", slot, planner->task.values[value]);
    else
        text_format(&planner->actions, "(at ?c%u ?p%u)", slot, source);
}

static void add_places(const Planner *planner, Text *text, const Rewrite *rewrite, bool is_typed) {
    for (uint32_t i = 0; i < rewrite->length; i++)
        text_format(text, " ?c%u", i);
    text_add(text, planner->has_hand ? " ?from ?to" : "");
    text_add(text, is_typed ? " - cell" : "");
    if (planner->has_ways)
        text_add(text, is_typed ? " ?way - way" : " ?way");
}

static void add_effect(Planner *planner, const Rewrite *rewrite) {
    Text *text = &planner->actions;
    const char *way = planner->has_ways ? " ?way" : "";
    text_add(text, "\n    :effect (and");
    for (uint32_t i = 0; i < rewrite->length; i++) {
        if (rewrite->slots[i].source == i)
            continue;
        text_add(text, "\n      (not ");
        add_holding(planner, rewrite, i, i);
        text_add(text, ") ");
        add_holding(planner, rewrite, i, rewrite->slots[i].source);
    }
    if (planner->has_hand)
        text_format(text, "\n      (not (in-hand ?from%s)) (in-hand ?to%s)", way, way);
    else if (planner->has_costs)
        text_add(text, "\n      (increase (total-cost) 1)");
    text_add(text, "))");
}

static void declare_action(Planner *planner, const Rewrite *rewrite, uint32_t number) {
    const Puzzle *puzzle = planner->task.puzzle;
    Text *text = &planner->actions;
    const char *name = legal_name(planner->arena, 'r', number, rewrite->name, false);
    Value value = EMPTY;
    text_format(&planner->predicates, "\n    (fits-%u", number);
    add_places(planner, &planner->predicates, rewrite, true);
    text_add(&planner->predicates, ")");
    text_format(text, "\n  (:action %s\n    :parameters (", name ? name : "");
    add_places(planner, text, rewrite, true);
    for (uint32_t i = 0; i < rewrite->length; i++)
        if (!set_is_single(puzzle, rewrite->slots[i].accepts, &value))
            text_format(text, " ?p%u - piece", i);
    text_format(text, " )\n    :precondition (and (fits-%u", number);
    add_places(planner, text, rewrite, false);
    text_add(text, planner->task.stage_count > 0 ? ") (stage s0)" : ")");
    if (planner->has_hand)
        text_add(text, planner->has_ways ? " (in-hand ?from ?way)" : " (in-hand ?from)");
    for (uint32_t i = 0; i < rewrite->length; i++) {
        text_add(text, "\n      ");
        add_holding(planner, rewrite, i, i);
        if (!set_is_single(puzzle, rewrite->slots[i].accepts, &value))
            text_format(text, " (group-%u ?p%u)", declare_set(planner, rewrite->slots[i].accepts),
                        i);
    }
    text_add(text, ")");
    add_effect(planner, rewrite);
    if (text->length > PDDL_MOST_BYTES)
        planner->task.fault = PDDL_TOO_LARGE;
}

static void add_ground_rule(Planner *planner, const Action *action) {
    PddlTask *task = &planner->task;
    uint32_t count = planner->rewrites.count;
    uint32_t number =
        number_of(planner, &planner->rewrites, &(uint64_t){(uintptr_t)action->rewrite});
    if (number == count)
        declare_action(planner, action->rewrite, number);
    text_format(&task->facts, "\n    (fits-%u", number);
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        text_format(&task->facts, " %s", task->cells[action->cells[i]]);
    if (planner->has_hand)
        text_format(&task->facts, " %s %s", task->cells[action->from], task->cells[action->to]);
    if (planner->has_ways)
        text_format(&task->facts, " w%u",
                    number_of(planner, &planner->ways, &(uint64_t){action->direction}));
    text_add(&task->facts, ")");
}

static void declare_hand(Planner *planner) {
    const char *typed = planner->has_ways ? "?c - cell ?way - way" : "?c - cell";
    const char *held = planner->has_ways ? "(in-hand ?c ?way)" : "(in-hand ?c)";
    text_add(&planner->task.facts, "\n    (hand-free)");
    text_format(&planner->predicates, "\n    (hand-free)\n    (in-hand %s)", typed);
    text_format(&planner->actions,
                "\n  (:action take-up\n    :parameters (%s)\n    :precondition (and (hand-free))"
                "\n    :effect (and (not (hand-free)) %s (increase (total-cost) 1)))"
                "\n  (:action put-down\n    :parameters (%s)\n    :precondition (and %s)"
                "\n    :effect (and (not %s) (hand-free)))",
                typed, held, typed, held, held);
}

static void declare_stages(Planner *planner) {
    text_add(&planner->predicates, "\n    (stage ?s - phase)"
                                   "\n    (leads ?s - phase ?c - cell ?p - piece ?t - phase)");
    text_add(&planner->actions,
             "\n  (:action check-goal\n    :parameters (?s - phase ?c - cell ?p - piece ?t - phase)"
             "\n    :precondition (and (stage ?s) (leads ?s ?c ?p ?t) (at ?c ?p))"
             "\n    :effect (and (not (stage ?s)) (stage ?t)))");
}

/* Without names, they are the letter and a number from `first` on. */
static void add_objects(Text *text, const char *const *names, char letter, uint32_t first,
                        uint32_t end, const char *type) {
    for (uint32_t i = first; i < end; i++) {
        text_add(text, (i - first) % 10 == 0 ? "\n    " : " ");
        if (names)
            text_add(text, names[i]);
        else
            text_format(text, "%c%u", letter, i);
    }
    if (first < end)
        text_format(text, " - %s", type);
}

static void write_domain(const Planner *planner, Text *text) {
    const PddlTask *task = &planner->task;
    text_format(text, "; The %s of an optimal plan is the least number of %s.\n%s",
                planner->has_costs ? "cost" : "length", metric_name(task->puzzle->metric),
                text_string(&planner->key));
    text_format(text,
                "(define (domain leapfrog)\n  (:requirements :strips :typing%s)"
                "\n  (:types cell piece%s%s)\n  (:constants",
                planner->has_costs ? " :action-costs" : "", planner->has_ways ? " way" : "",
                task->stage_count > 0 ? " phase" : "");
    add_objects(text, task->values, 0, 0, task->puzzle->value_count, "piece");
    add_objects(text, NULL, 's', 0, MIN(task->stage_count, 1), "phase");
    text_add(text, ")\n  (:predicates\n    (at ?c - cell ?p - piece)");
    text_add(text, text_string(&planner->predicates));
    text_add(text, planner->has_costs ? ")\n  (:functions (total-cost) - number)" : ")");
    text_add(text, text_string(&planner->actions));
    text_add(text, ")\n");
}

static void write_problem(const Planner *planner, Text *text, const char *goal) {
    const PddlTask *task = &planner->task;
    text_add(text, "(define (problem puzzle)\n  (:domain leapfrog)\n  (:objects");
    add_objects(text, task->cells, 0, 0, task->puzzle->cell_count, "cell");
    add_objects(text, NULL, 'w', 0, planner->ways.count, "way");
    add_objects(text, NULL, 's', 1, task->stage_count, "phase");
    text_add(text, planner->has_costs ? ")\n  (:init\n    (= (total-cost) 0)" : ")\n  (:init");
    text_add(text, text_string(&task->facts));
    text_format(text, ")\n  (:goal (and%s))%s)\n", goal,
                planner->has_costs ? "\n  (:metric minimize (total-cost))" : "");
}

static void write_task(Planner *planner, Text *domain, Text *problem) {
    PddlTask *task = &planner->task;
    const Puzzle *puzzle = task->puzzle;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        text_format(&task->facts, "\n    (at %s %s)", task->cells[cell],
                    task->values[puzzle->start[cell]]);
    Text goal = {.arena = planner->arena};
    pddl_write_goal(task, &goal);
    planner->has_costs = planner->has_hand || task->stage_count > 0;
    for (uint32_t i = 0; i < puzzle->action_count && pddl_goes_on(task); i++)
        add_ground_rule(planner, &puzzle->actions[i]);
    if (planner->has_hand)
        declare_hand(planner);
    if (task->stage_count > 0)
        declare_stages(planner);
    if (!pddl_goes_on(task))
        return;
    write_domain(planner, domain);
    write_problem(planner, problem, text_string(&goal));
}

const char *pddl_write(Text *domain, Text *problem, const Puzzle *puzzle) {
    if (kind_fault(puzzle))
        return kind_fault(puzzle);
    Arena *arena = domain->arena;
    Text blank = {.arena = arena};
    Planner planner = {.task = {.puzzle = puzzle, .facts = blank},
                       .arena = arena,
                       .predicates = blank,
                       .actions = blank,
                       .key = blank,
                       .rewrites = {.budget = arena->budget, .words = 1},
                       .sets = {.budget = arena->budget, .words = puzzle->set_words},
                       .ways = {.budget = arena->budget, .words = 1},
                       .has_hand = puzzle->metric != LF_METRIC_MOVES,
                       .has_ways = puzzle->metric == LF_METRIC_RUNS};
    if (name_objects(&planner))
        write_task(&planner, domain, problem);
    keyset_free(&planner.rewrites);
    keyset_free(&planner.sets);
    keyset_free(&planner.ways);
    return planner.task.fault;
}
