#include "support/parsing.h"

#include "base/text.h"
#include "model/tour.h"

#include <stdlib.h>
#include <string.h>

typedef struct OwnedArena {
    Arena arena;
    Budget budget;
} OwnedArena;

int arena_test_begin(void **state) {
    OwnedArena *owned = calloc(1, sizeof *owned);
    if (!owned)
        return -1;
    budget_init(&owned->budget, NULL, NULL);
    owned->arena.budget = &owned->budget;
    *state = owned;
    return 0;
}

int arena_test_end(void **state) {
    arena_free(*state);
    free(*state);
    return 0;
}

Parsed try_input(Arena *arena, ParseInput input) {
    input.length = strlen(input.text);
    return parse_puzzle(arena, &input);
}

Parsed accept_input(Arena *arena, ParseInput input) {
    Parsed parsed = try_input(arena, input);
    if (!parsed.puzzle) {
        fail_msg("%u:%u: %s\n%s", parsed.error.place.line, parsed.error.place.column,
                 parsed.error.message, input.text);
        abort();
    }
    return parsed;
}

const Puzzle *accept_text(Arena *arena, const char *text) {
    return accept_input(arena, (ParseInput){.text = text}).puzzle;
}

const char *describe_start(Arena *arena, const Puzzle *puzzle) {
    Text text = {.arena = arena};
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        text_format(&text, "%s%s=%s", cell > 0 ? " " : "", puzzle->cells[cell].name,
                    puzzle->start_names[cell]);
    return text_string(&text);
}

const char *describe_moves(Arena *arena, const Puzzle *puzzle, const Value *position) {
    Text text = {.arena = arena};
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        if (!position || action_applies(action, position))
            text_format(&text, "%s%s-%s", text.length > 0 ? " " : "",
                        puzzle->cells[action->from].name, puzzle->cells[action->to].name);
    }
    return text_string(&text);
}

static void describe_set(Text *text, const Puzzle *puzzle, ValueSet set) {
    for (uint32_t i = 0; i < puzzle->set_words; i++)
        text_format(text, " {%llx}", (unsigned long long)set[i]);
}

static void describe_action(Text *text, const Puzzle *puzzle, const Action *action) {
    text_format(text, "\naction %s %u %u %u:", action->rewrite->name, action->from, action->to,
                action->direction);
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        const Slot *slot = &action->rewrite->slots[i];
        text_format(text, " %u %u %u", action->cells[i], slot->source, slot->result);
        describe_set(text, puzzle, slot->accepts);
    }
}

static void describe_condition(Text *text, const Puzzle *puzzle, const Condition *condition) {
    text_format(text, "\n condition %d %u %u:", (int)condition->kind, condition->least,
                condition->most);
    for (uint32_t i = 0; i < condition->cell_count; i++)
        text_format(text, " %u", condition->cells[i]);
    for (uint32_t i = 0; i < condition->set_count; i++)
        describe_set(text, puzzle, condition->sets[i]);
    for (Cell cell = 0; condition->kind == CONDITION_CHAIN && cell < puzzle->cell_count; cell++)
        for (uint32_t i = condition->first_step[cell]; i < condition->first_step[cell + 1]; i++)
            text_format(text, " %u>%u", cell, condition->steps[i]);
}

static const char *or_none(const char *remark) {
    return remark ? remark : "(none)";
}

static void describe_region(Text *text, const char *role, const Region *region) {
    text_format(text, " %s", role);
    for (uint32_t i = 0; region && i < region->size; i++)
        text_format(text, " %u", region->cells[i]);
}

static void describe_tour(Text *text, const Tour *tour) {
    const Links *links = &tour->links;
    text_format(text, "\naim %d congruent %d uncrossed %d straight %u\n", (int)tour->aim,
                tour->congruent, tour->uncrossed, tour->straight_moves);
    for (Cell cell = 0; cell < links->cell_count; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            text_format(text, " %u-%u", cell, links->to[link]);
    for (uint32_t i = 0; i < tour->strand_count; i++) {
        text_format(text, "\nclosed %d of %u", tour->strands[i].closed, tour->strands[i].size);
        describe_region(text, "in", tour->strands[i].within);
        describe_region(text, "through", tour->strands[i].through);
    }
    for (uint32_t i = 0; i < tour->visit_count; i++)
        text_format(text, " visit %u at %u", tour->visits[i].cell, tour->visits[i].number);
    for (uint32_t i = 0; i < tour->compartment_count; i++)
        describe_region(text, "finish", &tour->compartments[i]);
    for (uint32_t i = 0; i < tour->motion_count; i++)
        text_format(text, " %s", tour->motions[i].name);
}

const char *describe_puzzle(Arena *arena, const Puzzle *puzzle) {
    Text text = {.arena = arena};
    text_format(&text, "%s|%s|%s\nboard %d %ux%u blocks %d metric %d rest %u\n%s\n",
                or_none(puzzle->title), or_none(puzzle->source), or_none(puzzle->note),
                (int)puzzle->board, puzzle->columns, puzzle->rows, puzzle->blocks,
                (int)puzzle->metric, puzzle->rest, describe_start(arena, puzzle));
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        text_format(&text, " %u,%u=%u", puzzle->cells[cell].column, puzzle->cells[cell].row,
                    puzzle->start[cell]);
    for (uint32_t value = 0; value < puzzle->value_count; value++)
        text_format(&text, " %s^%u", puzzle->values[value].name, puzzle->values[value].head);
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        describe_action(&text, puzzle, &puzzle->actions[id]);
    for (uint32_t i = 0; i < puzzle->goal_count; i++) {
        text_add(&text, "\ngoal");
        for (uint32_t j = 0; j < puzzle->goals[i].condition_count; j++)
            describe_condition(&text, puzzle, &puzzle->goals[i].conditions[j]);
    }
    if (puzzle->tour)
        describe_tour(&text, puzzle->tour);
    for (uint32_t i = 0; i < puzzle->assertion_count; i++)
        text_format(&text, "\nassert %d %d %s", (int)puzzle->assertions[i].kind,
                    puzzle->assertions[i].is_claim, puzzle->assertions[i].text);
    return text_string(&text);
}
