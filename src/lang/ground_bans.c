/* Conditions, forbidden positions and turns become more slots of ordinary actions, so that no
 * engine, invariant or certificate needs to know of them. */
#include "lang/ground.h"

#include "lang/cases.h"
#include "lang/fittings.h"
#include "lang/symbols.h"
#include "lang/values.h"

#include <string.h>

/* How far the cases are worked out for every position, before settling for the start's. */
enum { FEW_CASES = 1 << 13, LITTLE_WORK = 1 << 23, MOST_WORK = 1 << 28 };

typedef struct {
    Reader *reader;
    Syntax *syntax;
    Splitter splitter;
    Bans forbidden;
    Bans *rule_bans;
    LIST_OF(Action) actions;
    uint32_t most_actions;
    KeyTable set_numbers;
    LIST_OF(ValueSet) sets;
    uint64_t *saved;
    size_t saved_capacity;
} Refiner;

static ValueSet keep_set(Refiner *refiner, const uint64_t *set) {
    Arena *arena = refiner->reader->arena;
    size_t size = refiner->syntax->puzzle.set_words * sizeof *set;
    uint32_t number = key_find(&refiner->set_numbers, set, size);
    if (number != NOT_IN_TABLE)
        return refiner->sets.at[number];
    ValueSet copy = arena_copy(arena, set, 1, size);
    return copy && LIST_ADD(arena, refiner->sets, copy) &&
                   key_add(arena, &refiner->set_numbers, copy, size) != NOT_IN_TABLE
               ? copy
               : NULL;
}

/* Whether the cell asked about at that depth is outside the action, and was not asked before. */
static bool is_fresh_question(const Splitter *splitter, uint32_t depth) {
    for (uint32_t i = 0; i < depth; i++)
        if (splitter->asked[i] == splitter->asked[depth])
            return false;
    return splitter->slot_at[splitter->asked[depth]] == NO_SOURCE;
}

static bool take_action(Splitter *splitter) {
    Refiner *refiner = splitter->context;
    Arena *arena = refiner->reader->arena;
    Action action = *splitter->action;
    if (refiner->actions.count == refiner->most_actions)
        return false;
    uint32_t length = action.rewrite->length;
    Rewrite *rewrite = arena_copy(arena, action.rewrite, 1, sizeof *rewrite);
    Slot *slots = ARENA_NEW(arena, Slot, length + splitter->depth);
    Cell *cells = ARENA_NEW(arena, Cell, length + splitter->depth);
    if (!rewrite || !slots || !cells)
        return false;
    memcpy(slots, rewrite->slots, length * sizeof *slots);
    memcpy(cells, action.cells, length * sizeof *cells);
    for (uint32_t depth = 0; depth < splitter->depth; depth++) {
        if (is_fresh_question(splitter, depth)) {
            slots[rewrite->length].source = rewrite->length;
            cells[rewrite->length++] = splitter->asked[depth];
            rewrite->extra_count++;
        }
    }
    for (uint32_t i = 0; i < rewrite->length; i++)
        slots[i].accepts = keep_set(refiner, splitter_known(splitter, cells[i]));
    splitter->work_left -= MIN(splitter->work_left, (uint64_t)rewrite->length * sizeof *slots);
    rewrite->slots = slots;
    action.rewrite = rewrite;
    action.cells = cells;
    return !arena->failed && LIST_ADD(arena, refiner->actions, action);
}

static bool action_touches(const Splitter *splitter, const Ban *ban) {
    for (uint32_t i = 0; i < ban->test_count; i++) {
        for (uint32_t j = 0; j < ban->tests[i].terms.count; j++) {
            uint32_t slot = splitter->slot_at[ban->tests[i].terms.at[j].cell];
            if (slot != NO_SOURCE && action_disturbs(splitter->action, slot))
                return true;
        }
    }
    return false;
}

/* No move enters a forbidden position. Nor does one leave it, for the sake of backward searches. */
static bool gather_bans(Refiner *refiner, const Bans *own) {
    Arena *arena = refiner->reader->arena;
    Splitter *splitter = &refiner->splitter;
    splitter->bans.count = 0;
    for (uint32_t i = 0; i < own->count; i++)
        if (!LIST_ADD(arena, splitter->bans, own->at[i]))
            return false;
    for (uint32_t i = 0; i < refiner->forbidden.count; i++) {
        Ban ban = refiner->forbidden.at[i];
        if (!action_touches(splitter, &ban))
            continue;
        if (!refiner->syntax->puzzle.is_tied_to_start && !LIST_ADD(arena, splitter->bans, ban))
            return false;
        ban.is_after = true;
        if (!LIST_ADD(arena, splitter->bans, ban))
            return false;
    }
    return true;
}

/* `movers`, unless it is NULL, narrows what may stand on the action's `from`. */
static bool split_action(Refiner *refiner, const Action *action, const Bans *own, ValueSet movers) {
    Splitter *splitter = &refiner->splitter;
    size_t words = refiner->syntax->puzzle.set_words;
    uint32_t length = action->rewrite->length;
    if (!arena_reserve(refiner->reader->arena, &refiner->saved, &refiner->saved_capacity,
                       length * words, sizeof(uint64_t)))
        return false;
    bool is_possible = true;
    for (uint32_t i = 0; i < length; i++) {
        Cell cell = action->cells[i];
        uint64_t *known = splitter_known(splitter, cell);
        memcpy(refiner->saved + i * words, known, words * sizeof *known);
        for (size_t word = 0; word < words; word++)
            known[word] &= action->rewrite->slots[i].accepts[word] &
                           (movers && cell == action->from ? movers[word] : UINT64_MAX);
        is_possible = is_possible && bitset_count(known, words) > 0;
        splitter->slot_at[cell] = i;
    }
    splitter->action = action;
    bool done = !is_possible || (gather_bans(refiner, own) && splitter_run(splitter));
    for (uint32_t i = 0; i < length; i++) {
        memcpy(splitter_known(splitter, action->cells[i]), refiner->saved + i * words,
               words * sizeof(uint64_t));
        splitter->slot_at[action->cells[i]] = NO_SOURCE;
    }
    return done;
}

/* A rule with no `by` belongs to the side whose piece stands on `from`. */
static bool split_by_side(Refiner *refiner, uint32_t rule_number, const Action *action) {
    Syntax *syntax = refiner->syntax;
    const RuleSyntax *rule = &syntax->rules.at[rule_number];
    const Bans *own = &refiner->rule_bans[rule_number];
    if (syntax->sides.count == 0)
        return split_action(refiner, action, own, NULL);
    Slot slots[MAX_RULE_LENGTH + 2];
    Cell cells[MAX_RULE_LENGTH + 2];
    Rewrite rewrite = *action->rewrite;
    memcpy(slots, rewrite.slots, rewrite.length * sizeof *slots);
    memcpy(cells, action->cells, rewrite.length * sizeof *cells);
    uint32_t last = rewrite.length++;
    rewrite.extra_count++;
    rewrite.slots = slots;
    cells[last] = syntax->board.cell_count;
    Action timed = {&rewrite, cells, action->from, action->to, action->direction};
    for (uint32_t side = 0; side < syntax->sides.count; side++) {
        const Word *name = &syntax->sides.at[side];
        Symbol *pieces = symbols_find(syntax, name);
        if (rule->side ? strcmp(rule->side->text, name->text) != 0 : !pieces)
            continue;
        slots[last] = (Slot){values_single(refiner->reader, syntax, side_value(syntax, side)),
                             NO_SOURCE, side_value(syntax, (side + 1) % syntax->sides.count)};
        ValueSet movers =
            rule->side ? NULL : values_of(refiner->reader, syntax, pieces, ALL_VALUES);
        if (refiner->reader->arena->failed || !split_action(refiner, &timed, own, movers))
            return false;
    }
    return true;
}

static bool split_all(Refiner *refiner, uint32_t most_cases, uint64_t work) {
    const Syntax *syntax = refiner->syntax;
    uint64_t plain = (uint64_t)syntax->puzzle.action_count * MAX(syntax->sides.count, 1);
    refiner->actions.count = 0;
    refiner->most_actions = (uint32_t)MIN(plain + most_cases, MAX_ACTIONS);
    refiner->splitter.work_left = work;
    refiner->splitter.take_case = take_action;
    for (uint32_t rule = 0, id = 0; rule < syntax->rules.count; rule++)
        for (; id < syntax->rules.at[rule].action_end; id++)
            if (!split_by_side(refiner, rule, &syntax->puzzle.actions[id]))
                return false;
    return true;
}

/* Lets the action add to what its cells may hold, and returns whether it did. */
static bool widen_by(Splitter *splitter, const Action *action) {
    const Slot *slots = action->rewrite->slots;
    uint32_t words = splitter->puzzle->set_words;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        uint64_t common = 0;
        for (uint32_t word = 0; word < words; word++)
            common |= splitter_known(splitter, action->cells[i])[word] & slots[i].accepts[word];
        if (!common)
            return false;
    }
    bool widened = false;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        uint64_t *known = splitter_known(splitter, action->cells[i]);
        size_t before = bitset_count(known, words);
        uint32_t source = slots[i].source;
        if (source == NO_SOURCE)
            bitset_add(known, slots[i].result);
        for (uint32_t word = 0; source != NO_SOURCE && word < words; word++)
            known[word] |=
                splitter_known(splitter, action->cells[source])[word] & slots[source].accepts[word];
        widened = widened || bitset_count(known, words) > before;
    }
    return widened;
}

static void know_only_start(Splitter *splitter) {
    const Puzzle *puzzle = splitter->puzzle;
    memset(splitter->known, 0, (size_t)puzzle->cell_count * puzzle->set_words * sizeof(uint64_t));
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        bitset_add(splitter_known(splitter, cell), puzzle->start[cell]);
}

/* Leaves each cell only what the rules could bring to it if they had no conditions. */
static void know_what_start_allows(Splitter *splitter) {
    const Puzzle *puzzle = splitter->puzzle;
    know_only_start(splitter);
    for (uint32_t side = 1; side <= puzzle->side_count; side++)
        bitset_add(splitter_known(splitter, puzzle->cell_count - 1), puzzle->value_count - side);
    for (bool widened = true; widened;) {
        widened = false;
        for (uint32_t id = 0; id < puzzle->action_count; id++)
            widened = widen_by(splitter, &puzzle->actions[id]) || widened;
    }
}

/* Hands the forbidden positions to the model, and refuses a start that is one. */
static bool keep_taboos(Refiner *refiner) {
    Puzzle *puzzle = &refiner->syntax->puzzle;
    const Bans *bans = &refiner->forbidden;
    if (bans->count == 0)
        return true;
    Taboo *list = ARENA_NEW(refiner->reader->arena, Taboo, bans->count);
    Taboos *taboos = ARENA_NEW(refiner->reader->arena, Taboos, 1);
    if (!list || !taboos)
        return false;
    for (uint32_t i = 0; i < bans->count; i++)
        list[i] =
            (Taboo){bans->at[i].tests, bans->at[i].test_count, span_place(bans->at[i].span).line};
    *taboos = (Taboos){bans->count, list, puzzle->action_count, puzzle->actions};
    puzzle->taboos = taboos;
    const Taboo *broken = taboo_broken(puzzle, puzzle->start);
    return !broken ||
           FAIL(refiner->reader, bans->at[broken - list].span, "this forbids the start itself");
}

static bool symbols_overlap(const Syntax *syntax, const Symbol *a, const Symbol *b) {
    for (uint32_t id = ID_ANY; id < syntax->symbols.count; id++)
        if ((a->members ? bitset_has(a->members, id) : a->id == id) &&
            (b->members ? bitset_has(b->members, id) : b->id == id))
            return true;
    return false;
}

static bool side_may_use(const Syntax *syntax, const Word *side, const RuleSyntax *rule) {
    if (rule->side)
        return strcmp(rule->side->text, side->text) == 0;
    const Symbol *pieces = symbols_find(syntax, side);
    for (uint32_t i = 0; pieces && i < rule->before.count; i++)
        if (rule->shape
                ? rule->before.at[i].symbol->id == ID_ANYTHING ||
                      symbols_overlap(syntax, pieces, rule->before.at[i].symbol)
                : i == rule->from && symbols_overlap(syntax, pieces, rule->before.at[i].symbol))
            return true;
    return false;
}

static bool check_sides(Reader *reader, const Syntax *syntax) {
    uint64_t have_rules = 0;
    for (uint32_t i = 0; syntax->sides.count > 0 && i < syntax->rules.count; i++) {
        const RuleSyntax *rule = &syntax->rules.at[i];
        uint64_t users = 0;
        for (uint32_t side = 0; side < syntax->sides.count; side++)
            users |= side_may_use(syntax, &syntax->sides.at[side], rule) ? bit_at(side) : 0;
        if (!users)
            return FAIL(reader, rule->name.span,
                        "the rule '%s' moves no side's piece, so say whose it is, as in 'rule %s "
                        "by %s: ...'",
                        rule->name.text, rule->name.text, syntax->sides.at[0].text);
        have_rules |= users;
    }
    for (uint32_t side = 0; side < syntax->sides.count; side++)
        if (!(have_rules & bit_at(side)))
            return FAIL(reader, syntax->sides.at[side].span,
                        "the side '%s' can never move: no rule is 'by' it, or moves a piece or a "
                        "group of that name",
                        syntax->sides.at[side].text);
    return true;
}

static bool refuse_cases(Reader *reader, Span span) {
    return !reader->arena->failed && FAIL(reader, span,
                                          "this condition splits into too many cases: the limit is "
                                          "%d; make it look at fewer cells",
                                          MAX_CASES);
}

bool ground_bans(Reader *reader, Syntax *syntax) {
    Puzzle *puzzle = &syntax->puzzle;
    Refiner refiner = {.reader = reader,
                       .syntax = syntax,
                       .rule_bans = ARENA_NEW(reader->arena, Bans, syntax->rules.count)};
    bool is_needed = syntax->forbidden.count > 0 || syntax->sides.count > 0;
    for (uint32_t i = 0; refiner.rule_bans && i < syntax->rules.count; i++) {
        const ConditionList *bans = &syntax->rules.at[i].bans;
        is_needed = is_needed || bans->count > 0;
        if (bans->count > 0 &&
            !bans_compile(reader, syntax, bans->at, bans->count, &refiner.rule_bans[i]))
            return false;
    }
    if (!is_needed || !refiner.rule_bans)
        return refiner.rule_bans != NULL;
    if (!check_sides(reader, syntax) ||
        !bans_compile(reader, syntax, syntax->forbidden.at, syntax->forbidden.count,
                      &refiner.forbidden) ||
        !keep_taboos(&refiner) || !splitter_begin(&refiner.splitter, reader->arena, puzzle))
        return false;
    refiner.splitter.context = &refiner;
    if (!split_all(&refiner, FEW_CASES, LITTLE_WORK)) {
        puzzle->is_tied_to_start = true;
        know_what_start_allows(&refiner.splitter);
        if (reader->arena->failed || !split_all(&refiner, MAX_CASES, MOST_WORK))
            return refuse_cases(reader, refiner.splitter.blame);
    }
    puzzle->actions = refiner.actions.at;
    puzzle->action_count = refiner.actions.count;
    return true;
}
