/* From rules to actions. Groups stay sets, so a rule gives one action for each run it fits. */
#include "lang/ground.h"

#include "lang/blocks.h"
#include "lang/fittings.h"
#include "lang/slips.h"
#include "lang/values.h"

#include <string.h>

/* Everything that tells an action from another, whichever end its rule was written from. */
static bool is_repeat(Grounder *grounder, const Action *action, bool *repeat) {
    enum { HEAD_WORDS = 4, SLOT_WORDS = 4 };
    Arena *arena = grounder->reader->arena;
    uint32_t length = action->rewrite->length;
    size_t set_size = grounder->syntax->puzzle.set_words * sizeof(uint64_t);
    size_t key_words = HEAD_WORDS + (size_t)SLOT_WORDS * length;
    uint32_t *key = ARENA_NEW(arena, uint32_t, key_words);
    if (!key)
        return false;
    memcpy(key, (uint32_t[]){grounder->name_number, action->from, action->to, action->direction},
           HEAD_WORDS * sizeof *key);
    bool reversed = action->cells[0] > action->cells[length - 1];
    for (uint32_t i = 0; i < length; i++) {
        uint32_t index = reversed ? length - 1 - i : i;
        const Slot *slot = &action->rewrite->slots[index];
        uint32_t *words = key + HEAD_WORDS + (size_t)SLOT_WORDS * i;
        words[0] = action->cells[index];
        words[1] = key_add(arena, &grounder->sets, slot->accepts, set_size);
        words[2] = slot->source == NO_SOURCE ? NO_CELL : action->cells[slot->source];
        words[3] = slot->result;
    }
    uint32_t fresh = grounder->seen.count;
    *repeat = key_add(arena, &grounder->seen, key, key_words * sizeof *key) != fresh;
    return !arena->failed;
}

bool ground_add_action(Grounder *grounder, Action action) {
    Reader *reader = grounder->reader;
    bool repeat = false;
    grounder->placings++;
    if (grounder->may_repeat && !is_repeat(grounder, &action, &repeat))
        return false;
    if (repeat)
        return true;
    if (grounder->actions.count == MAX_ACTIONS)
        return FAIL(reader, grounder->rule->name.span,
                    "the puzzle is too large: its rules fit the board in more than %d ways",
                    MAX_ACTIONS);
    action.cells = arena_copy(reader->arena, action.cells, action.rewrite->length, sizeof(Cell));
    return action.cells && LIST_ADD(reader->arena, grounder->actions, action);
}

static Slot make_slot(Reader *reader, const Syntax *syntax, const RuleSyntax *rule, uint32_t at) {
    Symbol *before = rule->before.at[at].symbol;
    const Symbol *after = rule->after.at[at].symbol;
    if (before == after)
        return (Slot){values_of(reader, syntax, before, ALL_VALUES), at, EMPTY};
    Slot slot = {values_of(reader, syntax, before, MOVABLE_VALUES), NO_SOURCE, after->value};
    for (uint32_t i = 0; after->kind == SYMBOL_GROUP && i < rule->before.count; i++)
        if (rule->before.at[i].symbol == after)
            slot.source = i;
    return slot;
}

/* Sets `rewrite` to NULL if `fix` leaves some slot nothing to accept. */
static bool make_rewrite(const Grounder *grounder, const Rewrite **rewrite) {
    Reader *reader = grounder->reader;
    const RuleSyntax *rule = grounder->rule;
    Slot *slots = ARENA_NEW(reader->arena, Slot, rule->before.count);
    *rewrite = NULL;
    for (uint32_t i = 0; slots && i < rule->before.count; i++) {
        slots[i] = make_slot(reader, grounder->syntax, rule, i);
        if (!slots[i].accepts)
            return false;
        if (bitset_count(slots[i].accepts, grounder->syntax->puzzle.set_words) == 0)
            return true;
    }
    Rewrite made = {.name = rule->name.text, .length = rule->before.count, .slots = slots};
    *rewrite = slots ? arena_copy(reader->arena, &made, 1, sizeof made) : NULL;
    return *rewrite != NULL;
}

/* A run of one cell is the same in every direction, and needs no line through it. */
static bool lay_on_each_cell(Grounder *grounder, const Rewrite *rewrite) {
    const Board *board = &grounder->syntax->board;
    if (!reader_charge(grounder->reader, grounder->rule->name.span, board->cell_count))
        return false;
    for (Cell cell = 0; cell < board->cell_count; cell++)
        if (!ground_add_action(grounder, (Action){rewrite, &cell, cell, cell, grounder->in_place}))
            return false;
    return true;
}

static bool lay_on_runs(Grounder *grounder, const Rewrite *rewrite) {
    const Board *board = &grounder->syntax->board;
    const RuleSyntax *rule = grounder->rule;
    uint32_t run_count = board->type->run_count(board);
    if (!reader_charge(grounder->reader, rule->name.span,
                       (uint64_t)run_count * rule->directions.steps.count * rewrite->length))
        return false;
    for (uint32_t run = 0; run < run_count; run++) {
        for (uint32_t i = 0; i < rule->directions.steps.count; i++) {
            Cell cells[MAX_RULE_LENGTH];
            uint32_t direction = 0;
            if (board->type->run(board, run, rule->directions.steps.at[i], rewrite->length, cells,
                                 &direction) &&
                !run_meets_wall(grounder->syntax, cells, rewrite->length) &&
                !ground_add_action(grounder,
                                   (Action){rewrite, cells, cells[rule->from], cells[rule->to],
                                            direction ^ (rule->to < rule->from)}))
                return false;
        }
    }
    if (grounder->placings == 0)
        reader_warn(
            grounder->reader, rule->name.span,
            "the rule '%s' fits nowhere: the board has no run of %u cells in its directions",
            rule->name.text, rewrite->length);
    return true;
}

static bool lay_pieces(Grounder *grounder) {
    const Rewrite *rewrite = NULL;
    if (grounder->rule->shape)
        return ground_shape(grounder);
    if (!make_rewrite(grounder, &rewrite))
        return false;
    return !rewrite || (rewrite->length == 1 ? lay_on_each_cell : lay_on_runs)(grounder, rewrite);
}

static bool lay_shift(Grounder *grounder, const BlockKind *kind, Step step) {
    Reader *reader = grounder->reader;
    const Board *board = &grounder->syntax->board;
    Shift shift;
    /* Making the shift costs about as much as trying it on this many cells. */
    enum { SHIFT_COST = 16 };
    if (!reader_charge(reader, grounder->rule->name.span,
                       ((uint64_t)board->cell_count + SHIFT_COST) * kind->size) ||
        !blocks_shift(reader, grounder->syntax, kind, step, &shift))
        return false;
    uint32_t length = shift.rewrite->length;
    shift.rewrite->name = grounder->rule->name.text;
    Cell *cells = ARENA_NEW(reader->arena, Cell, length);
    /* On a ring of one cell, a step leads back to where it began. */
    for (Cell head = 0; cells && shift.head_to != 0 && head < board->cell_count; head++) {
        uint32_t placed = 0;
        for (; placed < length; placed++) {
            const Step *place = &shift.places[placed];
            cells[placed] = board_cell_beside(board, head, place->across, place->down);
            if (cells[placed] == NO_CELL)
                break;
        }
        if (placed == length &&
            !ground_add_action(grounder, (Action){shift.rewrite, cells, head, cells[shift.head_to],
                                                  step.direction}))
            return false;
    }
    return cells != NULL;
}

static bool lay_blocks(Grounder *grounder) {
    const Syntax *syntax = grounder->syntax;
    const RuleSyntax *rule = grounder->rule;
    ValueSet movers =
        values_of(grounder->reader, syntax, rule->before.at[rule->from].symbol, MOVABLE_VALUES);
    for (uint32_t k = 0; movers && k < syntax->block_kinds.count; k++) {
        const BlockKind *kind = syntax->block_kinds.at[k];
        for (uint32_t i = 0; bitset_has(movers, kind->head) && i < rule->directions.steps.count;
             i++) {
            Step step = rule->directions.steps.at[i];
            if (rule->to < rule->from)
                step = (Step){-step.across, -step.down, step.direction ^ 1};
            if (!lay_shift(grounder, kind, step))
                return false;
        }
    }
    return movers != NULL;
}

static uint32_t number_name(Grounder *grounder, const RuleSyntax *rule) {
    return key_add(grounder->reader->arena, &grounder->rule_names, rule->name.text,
                   strlen(rule->name.text));
}

bool ground_rules(Reader *reader, Syntax *syntax) {
    Grounder grounder = {
        .reader = reader, .syntax = syntax, .in_place = direction_in_place(&syntax->board)};
    /* Shapes number more directions as they go, and must not be given that one. */
    if (key_add(reader->arena, &syntax->board.leaps, "", 1) == NOT_IN_TABLE)
        return false;
    uint32_t *rules_of_name = ARENA_NEW(reader->arena, uint32_t, syntax->rules.count);
    for (uint32_t i = 0; i < syntax->rules.count; i++) {
        uint32_t number = number_name(&grounder, &syntax->rules.at[i]);
        if (!rules_of_name || number == NOT_IN_TABLE)
            return false;
        rules_of_name[number]++;
    }
    for (uint32_t i = 0; i < syntax->rules.count; i++) {
        RuleSyntax *rule = &syntax->rules.at[i];
        grounder.rule = rule;
        rule->action_end = grounder.actions.count;
        if (!rule->is_live || rule_changes_nothing(rule) ||
            (rule_needs_a_gap(rule) && !syntax->symbols.at[ID_EMPTY]->appears))
            continue;
        grounder.placings = 0;
        grounder.name_number =
            key_find(&grounder.rule_names, rule->name.text, strlen(rule->name.text));
        grounder.may_repeat =
            rules_of_name[grounder.name_number] > 1 || syntax->board.revisits || rule->shape;
        /* Under other conditions, the same action is no repeat. */
        if (rule->bans.count > 0 || rule->side)
            grounder.name_number = MAX_RULES + i;
        if (!(syntax->puzzle.blocks ? lay_blocks : lay_pieces)(&grounder))
            return false;
        rule->action_end = grounder.actions.count;
    }
    syntax->puzzle.actions = grounder.actions.at;
    syntax->puzzle.action_count = grounder.actions.count;
    return true;
}
