/* From rules with a shape to actions. Each choice of lengths for the stars gives a stencil of fixed
 * size, which is then laid along runs, on listed cells, or as a picture. */
#include "lang/ground.h"

#include "lang/fittings.h"
#include "lang/values.h"

/* One cell of a stencil. */
typedef struct {
    uint32_t before, after;           /* which of the rule's words it has */
    uint32_t before_copy, after_copy; /* and which repeat of them */
    Slot slot;
    bool is_needed; /* it may not be clipped */
} Spot;

typedef struct {
    Grounder *grounder;
    const RuleSyntax *rule;
    uint32_t columns, count;
    Spot spots[MAX_RULE_LENGTH];
    bool has_mover;
    uint32_t from, to;
    Cell cells[MAX_RULE_LENGTH + 1]; /* where the spots lie just now, or NO_CELL */
} Stencil;

/* What an action is made of, with room for the piece that blocks it. */
typedef struct {
    Slot slots[MAX_RULE_LENGTH + 1];
    Cell cells[MAX_RULE_LENGTH + 1];
    const CycleSyntax *cycles[MAX_RULE_LENGTH + 1];
    ValueSet allowed[MAX_RULE_LENGTH + 1];
    uint32_t choices[MAX_RULE_LENGTH + 1]; /* of a member of each cycle */
    uint32_t count;
} Draft;

static void spread_side(Stencil *stencil, const uint32_t *repeats, bool is_after) {
    const RuleShape *shape = stencil->rule->shape;
    const RulePart *parts = is_after ? shape->after : shape->before;
    Spot *spot = stencil->spots;
    for (uint32_t word = 0, star = 0; word < shape->rows * shape->columns; word++) {
        uint32_t copies = parts[word].is_starred ? repeats[star++ % MAX(shape->star_count, 1)] : 1;
        for (uint32_t copy = 0; copy < copies; copy++, spot++) {
            *(is_after ? &spot->after : &spot->before) = word;
            *(is_after ? &spot->after_copy : &spot->before_copy) = copy;
        }
    }
}

/* Whether what stands on spot `from` before is what the rule has on spot `to` after. */
static bool leads_to(const Stencil *stencil, uint32_t from, uint32_t to) {
    const RuleSyntax *rule = stencil->rule;
    const Spot *origin = &stencil->spots[from];
    const Spot *target = &stencil->spots[to];
    const Symbol *symbol = rule->before.at[origin->before].symbol;
    uint32_t tag = rule->shape->before[origin->before].tag;
    const RulePart *part = &rule->shape->after[target->after];
    if (symbol != rule->after.at[target->after].symbol || tag != part->tag || part->cycle)
        return false;
    if (symbol->kind == SYMBOL_GROUP || tag > 0)
        return origin->before_copy == target->after_copy;
    return symbol->kind != SYMBOL_ANYTHING || from == to;
}

static bool make_slot(Stencil *stencil, uint32_t at) {
    Reader *reader = stencil->grounder->reader;
    const RuleSyntax *rule = stencil->rule;
    Spot *spot = &stencil->spots[at];
    const Term *after = &rule->after.at[spot->after];
    const RulePart *part = &rule->shape->after[spot->after];
    bool stays = leads_to(stencil, at, at);
    if (part->is_left_out != rule->shape->before[spot->before].is_left_out)
        return FAIL(reader, after->span,
                    "'-' leaves a cell out, and must be in the same place on both sides");
    if (!stays && after->symbol->kind == SYMBOL_ANYTHING && !part->cycle && part->tag == 0)
        return FAIL(
            reader, after->span,
            "'?' on the right leaves a cell as it is, and needs '?' in the same place on the left; "
            "write '?1' on both sides for contents that move");
    spot->slot =
        (Slot){values_of(reader, stencil->grounder->syntax, rule->before.at[spot->before].symbol,
                         stays ? ALL_VALUES : MOVABLE_VALUES),
               stays ? at : NO_SOURCE, stays ? EMPTY : after->symbol->value};
    for (uint32_t i = 0;
         !stays && (after->symbol->kind == SYMBOL_GROUP || part->tag > 0) && i < stencil->count;
         i++) {
        if (leads_to(stencil, i, at)) {
            spot->slot.source = i;
            spot->is_needed = stencil->spots[i].is_needed = true;
        }
    }
    return spot->slot.accepts != NULL;
}

static bool is_left_out(const Stencil *stencil, uint32_t at) {
    return stencil->rule->shape->before[stencil->spots[at].before].is_left_out;
}

/* The mover is the first piece that leaves its cell and turns up on another. */
static void find_ends(Stencil *stencil) {
    const Spot *spots = stencil->spots;
    stencil->has_mover = false;
    stencil->from = 0;
    stencil->to = stencil->count - 1;
    for (uint32_t i = 0; i < stencil->count && !stencil->has_mover; i++) {
        if (spots[i].slot.source == i ||
            stencil->rule->before.at[spots[i].before].symbol->id < ID_ANY)
            continue;
        for (uint32_t j = 0; j < stencil->count; j++) {
            if (spots[j].slot.source != j && leads_to(stencil, i, j)) {
                stencil->has_mover = true;
                stencil->from = i;
                stencil->to = j;
            }
        }
    }
}

/* Without a mover, a picture is known by its middle cell, or else by the first that it has. */
static uint32_t find_middle(const Stencil *stencil, const Step *places) {
    Step least = places[0];
    Step most = places[0];
    for (uint32_t i = 0; i < stencil->count; i++) {
        least = (Step){MIN(least.across, places[i].across), MIN(least.down, places[i].down), 0};
        most = (Step){MAX(most.across, places[i].across), MAX(most.down, places[i].down), 0};
    }
    uint32_t first = stencil->count;
    for (uint32_t i = 0; i < stencil->count; i++) {
        if (is_left_out(stencil, i))
            continue;
        if (places[i].across == least.across + (most.across - least.across) / 2 &&
            places[i].down == least.down + (most.down - least.down) / 2)
            return i;
        if (first == stencil->count || places[i].down < places[first].down ||
            (places[i].down == places[first].down && places[i].across < places[first].across))
            first = i;
    }
    return first < stencil->count ? first : 0;
}

/* Gives each cycle's slot the member chosen for it. False if some slot can then hold nothing. */
static bool choose_members(const Stencil *stencil, Draft *draft) {
    const Syntax *syntax = stencil->grounder->syntax;
    for (uint32_t i = 0; i < draft->count; i++) {
        if (!draft->cycles[i])
            continue;
        Terms members = draft->cycles[i]->members;
        Value value = members.at[draft->choices[i]].symbol->value;
        if (!bitset_has(draft->allowed[i], value))
            return false;
        draft->slots[i] = (Slot){values_single(stencil->grounder->reader, syntax, value), NO_SOURCE,
                                 members.at[(draft->choices[i] + 1) % members.count].symbol->value};
    }
    return true;
}

static bool next_members(Draft *draft) {
    for (uint32_t i = 0; i < draft->count; i++) {
        if (draft->cycles[i] && ++draft->choices[i] < draft->cycles[i]->members.count)
            return true;
        draft->choices[i] = 0;
    }
    return false;
}

static bool add_cases(const Stencil *stencil, Draft *draft, bool is_blocked, uint32_t direction) {
    Reader *reader = stencil->grounder->reader;
    const RuleShape *shape = stencil->rule->shape;
    Rewrite rewrite = {.name = stencil->rule->name.text,
                       .length = draft->count,
                       .extra_count = is_blocked,
                       .is_named_by_cell =
                           !stencil->has_mover && (shape->is_picture || shape->places.count > 0)};
    do {
        /* Each slot is kept, so it costs more than one that is only looked at. */
        if (!reader_charge(reader, stencil->rule->name.span, 8 * (uint64_t)draft->count))
            return false;
        if (!choose_members(stencil, draft))
            continue;
        rewrite.slots = arena_copy(reader->arena, draft->slots, draft->count, sizeof(Slot));
        Action action = {arena_copy(reader->arena, &rewrite, 1, sizeof rewrite), draft->cells,
                         stencil->cells[stencil->from], stencil->cells[stencil->to], direction};
        if (reader->arena->failed || !ground_add_action(stencil->grounder, action))
            return false;
    } while (next_members(draft));
    return true;
}

/* Lists the spots that make slots, and returns how many; 0 if the stencil does not fit. A picture's
 * are put in cell order, so that its images are seen to be repeats. */
static uint32_t order_spots(const Stencil *stencil, uint32_t *order) {
    const RuleSyntax *rule = stencil->rule;
    const RuleShape *shape = rule->shape;
    uint32_t count = 0;
    for (uint32_t i = 0; i < stencil->count; i++) {
        const Spot *spot = &stencil->spots[i];
        const Region *floor = shape->before[spot->before].floor;
        Cell cell = stencil->cells[i];
        bool is_end = i == stencil->from || i == stencil->to;
        if (is_left_out(stencil, i) ||
            (cell == NO_CELL && shape->is_clipped && !is_end && !spot->is_needed))
            continue;
        if (cell == NO_CELL || (floor && !bitset_has(floor->members, cell)) ||
            bitset_count(spot->slot.accepts, stencil->grounder->syntax->puzzle.set_words) == 0)
            return 0;
        for (uint32_t j = 0; shape->is_picture && j < i; j++)
            if (stencil->cells[j] == cell && !is_left_out(stencil, j))
                return 0;
        if (!is_end && spot->slot.source == i &&
            rule->before.at[spot->before].symbol->id == ID_ANYTHING)
            continue;
        uint32_t place = count++;
        for (; shape->is_picture && place > 0 && stencil->cells[order[place - 1]] > cell; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return count;
}

/* Lays the stencil on its `cells`. `blocker` is a cell that must hold a piece, or NO_CELL. */
static bool lay_stencil(const Stencil *stencil, Cell blocker, uint32_t direction) {
    const Syntax *syntax = stencil->grounder->syntax;
    uint32_t order[MAX_RULE_LENGTH];
    uint32_t slot_of[MAX_RULE_LENGTH];
    Draft draft;
    draft.count = order_spots(stencil, order);
    bool changes = stencil->rule->side && draft.count > 0;
    for (uint32_t i = 0; i < draft.count; i++)
        slot_of[order[i]] = i;
    for (uint32_t i = 0; i < draft.count; i++) {
        const Spot *spot = &stencil->spots[order[i]];
        draft.slots[i] = spot->slot;
        if (spot->slot.source != NO_SOURCE)
            draft.slots[i].source = slot_of[spot->slot.source];
        draft.cells[i] = stencil->cells[order[i]];
        draft.cycles[i] = stencil->rule->shape->after[spot->after].cycle;
        draft.allowed[i] = spot->slot.accepts;
        draft.choices[i] = 0;
        changes = changes || draft.slots[i].source != i;
    }
    if (changes && blocker != NO_CELL) {
        uint32_t last = draft.count++;
        draft.slots[last] = (Slot){
            values_of(stencil->grounder->reader, syntax, syntax->symbols.at[ID_ANY], ALL_VALUES),
            last, EMPTY};
        draft.cells[last] = blocker;
        draft.cycles[last] = NULL;
    }
    return !changes || add_cases(stencil, &draft, blocker != NO_CELL, direction);
}

static bool lay_run(Stencil *stencil, uint32_t run, Step step) {
    const Syntax *syntax = stencil->grounder->syntax;
    const Board *board = &syntax->board;
    uint32_t length = stencil->count;
    uint32_t direction = 0;
    Cell blocker = NO_CELL;
    if (stencil->rule->shape->until_blocked &&
        board->type->run(board, run, step, length + 1, stencil->cells, &direction) &&
        !run_meets_wall(syntax, stencil->cells, length + 1))
        blocker = stencil->cells[length];
    if (!board->type->run(board, run, step, length, stencil->cells, &direction) ||
        run_meets_wall(syntax, stencil->cells, length))
        return true;
    return lay_stencil(stencil, blocker,
                       length == 1 ? stencil->grounder->in_place
                                   : direction ^ (stencil->to < stencil->from));
}

static bool lay_on_runs(Stencil *stencil) {
    const Board *board = &stencil->grounder->syntax->board;
    const Directions *directions = &stencil->rule->directions;
    /* A run of one cell needs no line through it. */
    bool is_single = stencil->count == 1 && !stencil->rule->shape->until_blocked;
    uint32_t run_count = is_single ? board->cell_count : board->type->run_count(board);
    if (!reader_charge(stencil->grounder->reader, stencil->rule->name.span,
                       (uint64_t)run_count * directions->steps.count * stencil->count))
        return false;
    for (uint32_t run = 0; run < run_count; run++) {
        stencil->cells[0] = run;
        if (is_single && !lay_stencil(stencil, NO_CELL, stencil->grounder->in_place))
            return false;
        for (uint32_t i = 0; !is_single && i < directions->steps.count; i++)
            if (!lay_run(stencil, run, directions->steps.at[i]))
                return false;
    }
    return true;
}

/* Listed cells need not be in line, so each pair of them has a direction of its own. */
static bool lay_on_list(Stencil *stencil, CellList list) {
    Arena *arena = stencil->grounder->reader->arena;
    Board *board = &stencil->grounder->syntax->board;
    for (uint32_t i = 0; i < list.count; i++)
        stencil->cells[i] = list.at[i];
    if (!stencil->has_mover) {
        stencil->to = 0;
        return lay_stencil(stencil, NO_CELL, stencil->grounder->in_place);
    }
    Cell from = list.at[stencil->from];
    Cell to = list.at[stencil->to];
    const Cell pair[] = {MIN(from, to), MAX(from, to), NO_CELL};
    const void *key = arena_copy(arena, pair, 1, sizeof pair);
    uint32_t number = key ? key_add(arena, &board->leaps, key, sizeof pair) : NOT_IN_TABLE;
    return number != NOT_IN_TABLE &&
           lay_stencil(stencil, NO_CELL,
                       NEIGHBOUR_STEPS + 2 * (board->tracks.count + number) + (to < from));
}

/* An image may be mirrored and flipped, and then turned by some quarters. */
static bool lay_image(Stencil *stencil, bool mirrored, bool flipped, unsigned quarters) {
    Reader *reader = stencil->grounder->reader;
    Board *board = &stencil->grounder->syntax->board;
    Step places[MAX_RULE_LENGTH] = {0};
    for (uint32_t i = 0; i < stencil->count; i++) {
        places[i] = (Step){(int32_t)(i % stencil->columns) * (mirrored ? -1 : 1),
                           (int32_t)(i / stencil->columns) * (flipped ? -1 : 1), 0};
        for (unsigned turn = 0; turn < quarters; turn++)
            places[i] = (Step){-places[i].down, places[i].across, 0};
    }
    if (!stencil->has_mover)
        stencil->from = stencil->to = find_middle(stencil, places);
    Step origin = places[stencil->from];
    Step way = {places[stencil->to].across - origin.across, places[stencil->to].down - origin.down,
                stencil->grounder->in_place};
    if ((stencil->has_mover && !direction_number_step(reader, board, &way)) ||
        !reader_charge(reader, stencil->rule->name.span,
                       (uint64_t)board->cell_count * stencil->count))
        return false;
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        for (uint32_t i = 0; i < stencil->count; i++)
            stencil->cells[i] = board_cell_beside(board, cell, places[i].across - origin.across,
                                                  places[i].down - origin.down);
        if (!lay_stencil(stencil, NO_CELL, way.direction))
            return false;
    }
    return true;
}

static bool lay_picture(Stencil *stencil) {
    const RuleShape *shape = stencil->rule->shape;
    for (unsigned quarters = 0; quarters < (shape->is_turned ? 4U : 1U); quarters++)
        for (int mirrored = 0; mirrored <= shape->is_mirrored; mirrored++)
            for (int flipped = 0; flipped <= shape->is_flipped; flipped++)
                if (!lay_image(stencil, mirrored, flipped, quarters))
                    return false;
    return true;
}

static bool lay_with_repeats(Stencil *stencil, const uint32_t *repeats, uint32_t columns) {
    Reader *reader = stencil->grounder->reader;
    const RuleShape *shape = stencil->rule->shape;
    stencil->columns = columns;
    stencil->count = columns * shape->rows;
    if (stencil->count > MAX_RULE_LENGTH)
        return FAIL(reader, stencil->rule->name.span,
                    "on this board the rule repeats too far: the limit is %d cells",
                    MAX_RULE_LENGTH);
    if (!reader_charge(reader, stencil->rule->name.span, stencil->count + 1))
        return false;
    if (columns == 0)
        return true;
    spread_side(stencil, repeats, false);
    spread_side(stencil, repeats, true);
    for (uint32_t i = 0; i < stencil->count; i++)
        stencil->spots[i].is_needed = false;
    for (uint32_t i = 0; i < stencil->count; i++)
        if (!make_slot(stencil, i))
            return false;
    find_ends(stencil);
    for (uint32_t i = 0; i < shape->places.count; i++)
        if (shape->places.at[i].count == columns && !lay_on_list(stencil, shape->places.at[i]))
            return false;
    return shape->places.count > 0 || (shape->is_picture ? lay_picture : lay_on_runs)(stencil);
}

/* The most columns that the rule could cover, or one more than is allowed. */
static uint32_t find_reach(Stencil *stencil) {
    const Board *board = &stencil->grounder->syntax->board;
    const RuleSyntax *rule = stencil->rule;
    uint32_t reach = 1;
    if (rule->shape->is_picture)
        return (rule->shape->is_turned ? MAX(board->columns, board->rows) : board->columns) +
               (rule->shape->is_clipped ? rule->shape->columns : 0);
    for (uint32_t i = 0; i < rule->shape->places.count; i++)
        reach = MAX(reach, rule->shape->places.at[i].count);
    for (uint32_t run = 0; rule->shape->places.count == 0 && run < board->type->run_count(board);
         run++) {
        uint32_t direction = 0;
        for (uint32_t i = 0; i < rule->directions.steps.count; i++)
            while (reach <= MAX_RULE_LENGTH &&
                   board->type->run(board, run, rule->directions.steps.at[i], reach + 1,
                                    stencil->cells, &direction))
                reach++;
    }
    return reach;
}

bool ground_shape(Grounder *grounder) {
    const RuleShape *shape = grounder->rule->shape;
    Stencil stencil = {.grounder = grounder, .rule = grounder->rule};
    uint32_t reach = shape->star_count > 0 ? find_reach(&stencil) : 0;
    uint32_t repeats[MAX_STARS] = {0};
    uint32_t columns = shape->columns - shape->star_count;
    for (;;) {
        uint32_t star = 0;
        if (!lay_with_repeats(&stencil, repeats, columns))
            return false;
        for (; star < shape->star_count && columns >= reach; star++) {
            columns -= repeats[star];
            repeats[star] = 0;
        }
        if (star == shape->star_count)
            break;
        repeats[star]++;
        columns++;
    }
    if (grounder->placings == 0)
        reader_warn(grounder->reader, grounder->rule->name.span,
                    "the rule '%s' fits nowhere on the board", grounder->rule->name.text);
    return true;
}
