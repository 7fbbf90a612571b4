/* Whether a certificate was made for this puzzle.
 *
 * The two models are compared by fingerprints of their names, so neither the numbering of values
 * nor the order of rules matters. Nothing that is proved rests on this: the proof itself is always
 * checked against the puzzle that the user named. */
#include "verify/checker.h"

#include "lang/parse.h"
#include "model/plane.h"
#include "verify/logic/region.h"

#include <string.h>

enum { SETS_REMEMBERED = 256 };

typedef struct {
    const Puzzle *puzzle;
    struct {
        ValueSet set;
        uint64_t print;
    } known[SETS_REMEMBERED]; /* many ground rules share each set */
} Printer;

static uint64_t print_name(const char *name) {
    return hash_bytes(name, strlen(name));
}

static uint64_t print_value(const Puzzle *puzzle, size_t value) {
    return hash_step(print_name(puzzle->values[value].name), value - puzzle->values[value].head);
}

static uint64_t print_set(Printer *printer, ValueSet set) {
    size_t at = (size_t)(hash_step(0, (uintptr_t)set) % SETS_REMEMBERED);
    if (printer->known[at].set != set) {
        printer->known[at].set = set;
        printer->known[at].print = 0;
        EACH_VALUE(value, set, printer->puzzle->set_words) {
            printer->known[at].print += print_value(printer->puzzle, value);
        }
    }
    return printer->known[at].print;
}

static uint64_t print_board(Printer *printer) {
    const Puzzle *puzzle = printer->puzzle;
    uint64_t print = hash_step(puzzle->board, puzzle->plane != NULL);
    for (Cell cell = 0; !puzzle->plane && cell < puzzle->cell_count; cell++)
        print = hash_step(print, print_name(puzzle->cells[cell].name));
    return print;
}

static uint64_t print_point(uint64_t print, Point point) {
    return hash_step(hash_step(print, (uint32_t)point.x), (uint32_t)point.y);
}

/* A plane is compared as a whole, and not by the window that stands for it. */
static uint64_t print_army(const Plane *plane) {
    uint64_t print = print_point(print_name(plane->piece),
                                 (Point){plane->is_chosen, plane->is_chosen ? plane->front : 0});
    for (uint32_t i = 0; i < plane->man_count; i++)
        print = print_point(print, plane->men[i]);
    return print;
}

static uint64_t print_plane_rules(const Plane *plane) {
    uint64_t print = 0;
    for (uint32_t i = 0; i < plane->rule_count; i++) {
        const PlaneRule *rule = &plane->rules[i];
        uint64_t parts[] = {print_name(rule->name), rule->length, rule->before, rule->after};
        print += print_point(hash_words(parts, LENGTH_OF(parts)), rule->step);
    }
    return print;
}

static uint64_t print_targets(const Plane *plane) {
    uint64_t print = 0;
    for (uint32_t i = 0; i < plane->target_count; i++)
        print += print_point(hash_step(1, plane->targets[i].is_row), plane->targets[i].cell);
    return print;
}

static uint64_t print_start(Printer *printer) {
    const Puzzle *puzzle = printer->puzzle;
    if (puzzle->plane)
        return print_army(puzzle->plane);
    uint64_t print = puzzle->blocks;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        print = hash_step(print, print_value(puzzle, puzzle->start[cell]));
    return print;
}

static uint64_t print_action(Printer *printer, const Action *action) {
    uint64_t slots = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        const Slot *slot = &action->rewrite->slots[i];
        uint64_t after = slot->source == NO_SOURCE ? print_value(printer->puzzle, slot->result)
                                                   : action->cells[slot->source];
        slots +=
            hash_words((uint64_t[]){action->cells[i], print_set(printer, slot->accepts), after}, 3);
    }
    uint64_t parts[] = {print_name(action->rewrite->name), action->from, action->to,
                        action->direction, slots};
    return hash_words(parts, LENGTH_OF(parts));
}

static uint64_t print_rules(Printer *printer) {
    if (printer->puzzle->plane)
        return print_plane_rules(printer->puzzle->plane);
    uint64_t print = printer->puzzle->rest;
    for (uint32_t id = 0; id < printer->puzzle->action_count; id++)
        print += print_action(printer, &printer->puzzle->actions[id]);
    return print;
}

static uint64_t print_condition(Printer *printer, const Condition *condition) {
    uint64_t print =
        hash_words((uint64_t[]){condition->kind, condition->least, condition->most}, 3);
    for (uint32_t i = 0; i < condition->cell_count; i++)
        print = hash_step(print, condition->cells[i]);
    for (uint32_t i = 0; i < condition->set_count; i++)
        print = hash_step(print, print_set(printer, condition->sets[i]));
    for (Cell cell = 0; condition->first_step && cell < printer->puzzle->cell_count; cell++)
        for (uint32_t i = condition->first_step[cell]; i < condition->first_step[cell + 1]; i++)
            print += hash_words((uint64_t[]){cell, condition->steps[i]}, 2);
    return print;
}

static uint64_t print_goals(Printer *printer) {
    if (printer->puzzle->plane)
        return print_targets(printer->puzzle->plane);
    uint64_t print = 0;
    for (uint32_t i = 0; i < printer->puzzle->goal_count; i++) {
        const Goal *goal = &printer->puzzle->goals[i];
        print = hash_step(print, goal->condition_count);
        for (uint32_t j = 0; j < goal->condition_count; j++)
            print = hash_step(print, print_condition(printer, &goal->conditions[j]));
    }
    return print;
}

static uint64_t print_metric(Printer *printer) {
    return printer->puzzle->metric;
}

static uint64_t print_steps(Printer *printer) {
    return print_tour_steps(printer->puzzle);
}

static uint64_t print_terms(Printer *printer) {
    return print_tour_terms(printer->puzzle);
}

static const struct Aspect {
    const char *difference;
    uint64_t (*print)(Printer *printer);
} ASPECTS[] = {
    {"another board", print_board}, {"another start", print_start},   {"other rules", print_rules},
    {"another goal", print_goals},  {"another metric", print_metric}, {"other steps", print_steps},
    {"other terms", print_terms},
};

bool check_binding(Checker *checker, const char *text) {
    Parsed parsed =
        parse_puzzle(checker->arena, &(ParseInput){.text = text, .length = strlen(text)});
    if (parsed.out_of_memory)
        return REJECT_FOR_MEMORY(checker);
    if (!parsed.puzzle)
        return REJECT(checker, "its copy of the puzzle cannot be read: line %u: %s",
                      (unsigned)parsed.error.place.line, parsed.error.message);
    Printer named = {.puzzle = checker->puzzle};
    Printer copy = {.puzzle = parsed.puzzle};
    for (size_t i = 0; i < LENGTH_OF(ASPECTS); i++)
        if (ASPECTS[i].print(&named) != ASPECTS[i].print(&copy))
            return REJECT(checker, "it was made for a puzzle with %s", ASPECTS[i].difference);
    return true;
}
