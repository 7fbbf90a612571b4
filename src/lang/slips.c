#include "lang/slips.h"

#include "base/spelling.h"
#include "lang/symbols.h"

#include <string.h>

bool rule_changes_nothing(const RuleSyntax *rule) {
    const RuleShape *shape = rule->shape;
    for (uint32_t i = 0; i < rule->before.count; i++) {
        if (rule->before.at[i].symbol != rule->after.at[i].symbol)
            return false;
        if (shape && (shape->after[i].cycle || shape->before[i].tag != shape->after[i].tag ||
                      shape->before[i].is_starred != shape->after[i].is_starred))
            return false;
    }
    /* Under `turns`, it passes. */
    return !rule->side;
}

bool rule_needs_a_gap(const RuleSyntax *rule) {
    for (uint32_t i = 0; !rule->shape && i < rule->before.count; i++)
        if (rule->before.at[i].symbol->id == ID_EMPTY)
            return true;
    return false;
}

/* The first piece or group that cannot appear, or NULL. */
static const Term *first_absent(Terms terms) {
    for (uint32_t i = 0; i < terms.count; i++)
        if (terms.at[i].symbol->id >= ID_ANY && !terms.at[i].symbol->appears)
            return &terms.at[i];
    return NULL;
}

static void bring_in(const Syntax *syntax, Symbol *symbol) {
    if (symbol->appears)
        return;
    symbol->appears = true;
    for (uint32_t i = 0; i < syntax->group_names.count; i++)
        if (bitset_has(syntax->group_names.at[i]->members, symbol->id))
            syntax->group_names.at[i]->appears = true;
}

static void bring_in_cycles(const Syntax *syntax, const RuleSyntax *rule) {
    for (uint32_t i = 0; rule->shape && i < rule->after.count; i++) {
        const CycleSyntax *cycle = rule->shape->after[i].cycle;
        for (uint32_t j = 0; cycle && j < cycle->members.count; j++)
            bring_in(syntax, cycle->members.at[j].symbol);
    }
}

/* A piece appears if it is in the start, or on the right of a rule whose left pieces all appear. A
 * shape may do without some of its pieces, so once slips are ruled out it is taken to be live. */
static void work_forward(const Syntax *syntax, Terms start, bool shapes_are_live) {
    for (uint32_t id = 0; id < syntax->symbols.count; id++)
        syntax->symbols.at[id]->appears = id == ID_ANYTHING;
    for (uint32_t i = 0; i < syntax->rules.count; i++)
        syntax->rules.at[i].is_live = false;
    for (Cell cell = 0; cell < start.count; cell++)
        bring_in(syntax, start.at[cell].symbol);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < syntax->rules.count; i++) {
            RuleSyntax *rule = &syntax->rules.at[i];
            if (rule->is_live || (first_absent(rule->before) && !(shapes_are_live && rule->shape)))
                continue;
            rule->is_live = changed = true;
            bring_in_cycles(syntax, rule);
            bool needs_a_gap = rule_needs_a_gap(rule);
            for (uint32_t j = 0; j < rule->after.count; j++)
                if (rule->after.at[j].symbol->id != ID_EMPTY || !needs_a_gap)
                    bring_in(syntax, rule->after.at[j].symbol);
        }
    }
}

static bool stands_for_empty(const Symbol *symbol) {
    return strcmp(symbol->name, "0") == 0 || strcmp(symbol->name, "_") == 0;
}

/* The end of a message about a name that is probably misspelt. */
static const char *suggest_symbol(Reader *reader, const Syntax *syntax, const Symbol *wrong) {
    enum { MOST_LISTED = 12 };
    if (reader->warnings.count == MAX_WARNINGS)
        return "";
    if (stands_for_empty(wrong))
        return "; an empty cell is written '.'";
    Guess guess = {.word = wrong->name};
    Text pieces = {.arena = reader->arena};
    uint32_t piece_count = 0;
    for (uint32_t id = ID_ANY; id < syntax->symbols.count; id++) {
        const Symbol *symbol = syntax->symbols.at[id];
        if (!symbol->appears || symbol == wrong)
            continue;
        guess_offer(&guess, symbol->name);
        if (symbol->kind == SYMBOL_PIECE && ++piece_count <= MOST_LISTED)
            text_format(&pieces, "%s %s", piece_count == 1 ? "; the pieces are" : "", symbol->name);
    }
    if (piece_count > MOST_LISTED)
        text_add(&pieces, " and more");
    return reader_suggest(reader, guess.nearest, text_string(&pieces) ? text_string(&pieces) : "");
}

/* `use` is the start of the message, as in "the goal can never hold". */
static bool refuse_absent(Reader *reader, const Syntax *syntax, const Term *term, const char *use) {
    const Symbol *symbol = term->symbol;
    if (symbol->id == ID_ANY)
        return FAIL(reader, term->span, "%s: there is never a piece on the board", use);
    if (symbol->kind == SYMBOL_GROUP)
        return FAIL(reader, term->span, "%s: no member of the group '%s' can ever appear", use,
                    symbol->name);
    return FAIL(reader, term->span, "%s: the piece '%s' can never appear%s", use, symbol->name,
                suggest_symbol(reader, syntax, symbol));
}

static bool check_rules_can_apply(Reader *reader, const Syntax *syntax) {
    for (uint32_t i = 0; i < syntax->rules.count; i++) {
        const RuleSyntax *rule = &syntax->rules.at[i];
        const Term *absent = first_absent(rule->before);
        if (!absent)
            continue;
        const char *use =
            arena_format(reader->arena, "the rule '%s' can never apply", rule->name.text);
        return use && refuse_absent(reader, syntax, absent, use);
    }
    return true;
}

static bool check_fixed(Reader *reader, const Syntax *syntax) {
    const Term *absent = first_absent((Terms){syntax->fixed.at, syntax->fixed.count});
    return !absent || refuse_absent(reader, syntax, absent, "there is nothing to fix");
}

static bool check_ban_list(Reader *reader, const Syntax *syntax, const ConditionList *bans) {
    for (uint32_t i = 0; i < bans->count; i++) {
        const Term *absent = first_absent(bans->at[i].terms);
        if (absent)
            return refuse_absent(reader, syntax, absent, "the condition does not fit the start");
    }
    return true;
}

static bool check_bans(Reader *reader, const Syntax *syntax) {
    for (uint32_t i = 0; i < syntax->rules.count; i++)
        if (!check_ban_list(reader, syntax, &syntax->rules.at[i].bans))
            return false;
    return check_ban_list(reader, syntax, &syntax->forbidden);
}

static bool check_goals(Reader *reader, const Syntax *syntax) {
    for (uint32_t i = 0; i < syntax->conditions.count; i++) {
        const Term *absent = first_absent(syntax->conditions.at[i].terms);
        if (absent)
            return refuse_absent(reader, syntax, absent,
                                 syntax->setup          ? "the goal does not fit the pieces"
                                 : reader->input->start ? "the goal does not fit the given start"
                                                        : "the goal does not fit the start");
    }
    return true;
}

/* Other programs write the gap as 0 or _. With no gap at all, and no move without one, that is
 * surely what has happened. */
static bool check_gap(Reader *reader, const Syntax *syntax, Terms start) {
    if (syntax->symbols.at[ID_EMPTY]->appears || syntax->setup)
        return true;
    for (uint32_t i = 0; i < syntax->rules.count; i++)
        if (syntax->rules.at[i].is_live && !rule_needs_a_gap(&syntax->rules.at[i]))
            return true;
    for (Cell cell = 0; cell < start.count; cell++)
        if (stands_for_empty(start.at[cell].symbol))
            return FAIL(reader, start.at[cell].span,
                        "'%s' is read as a piece, which leaves no empty cell to move into; did "
                        "you mean '.'?",
                        start.at[cell].symbol->name);
    return true;
}

/* Where the file's start has gaps and no such piece, a given start that has one means a gap. */
static bool check_given_start(Reader *reader, const Syntax *syntax) {
    if (!syntax->symbols.at[ID_EMPTY]->appears)
        return true;
    for (Cell cell = 0; cell < syntax->start.count; cell++) {
        const Term *term = &syntax->start.at[cell];
        if (!term->symbol->appears && term->symbol->uses == 0 && stands_for_empty(term->symbol))
            return FAIL(reader, term->span,
                        "the puzzle has no piece '%s'; did you mean '.', an "
                        "empty cell?",
                        term->symbol->name);
    }
    return true;
}

static void warn_of_stray_pieces(Reader *reader, const Syntax *syntax, const RuleSyntax *rule) {
    for (uint32_t i = 0; i < rule->after.count; i++) {
        const Term *term = &rule->after.at[i];
        const Symbol *symbol = term->symbol;
        if (symbol->kind != SYMBOL_PIECE || symbol->in_a_start)
            continue;
        uint32_t earlier = 0;
        uint32_t here = 0;
        for (uint32_t j = 0; j < rule->after.count; j++) {
            earlier += j < i && rule->after.at[j].symbol == symbol;
            here += rule->after.at[j].symbol == symbol;
        }
        if (earlier == 0 && here == symbol->uses)
            reader_warn(reader, term->span,
                        "the piece '%s' is mentioned only on the right side of this rule%s",
                        symbol->name, suggest_symbol(reader, syntax, symbol));
    }
}

static void warn_of_rule(Reader *reader, const Syntax *syntax, const RuleSyntax *rule) {
    warn_of_stray_pieces(reader, syntax, rule);
    if (rule_changes_nothing(rule))
        reader_warn(reader, rule->name.span, "the rule '%s' changes nothing, and is left out",
                    rule->name.text);
    else if (rule->to < rule->from && !directions_are_two_way(&rule->directions))
        reader_warn(reader, rule->before.at[rule->from].span,
                    "'%s' travels against the rule's direction, because the cells are read in "
                    "that direction; reverse both sides to move with it",
                    rule->before.at[rule->from].symbol->name);
    if (rule_needs_a_gap(rule) && !syntax->symbols.at[ID_EMPTY]->appears)
        reader_warn(reader, rule->name.span,
                    "the rule '%s' needs an empty cell, and there never is one", rule->name.text);
}

static void warn_of_absent_members(Reader *reader, const Syntax *syntax) {
    for (uint32_t i = 0; i < syntax->groups.count; i++) {
        const Term *absent = first_absent(syntax->groups.at[i].members);
        if (absent && absent->symbol->kind == SYMBOL_PIECE)
            reader_warn(reader, absent->span, "the group's member '%s' can never appear%s",
                        absent->symbol->name, suggest_symbol(reader, syntax, absent->symbol));
    }
}

/* The rules are judged by the file's own start: one that is given in its place may well be a late
 * position, in which some of them have no more use. */
bool slips_check(Reader *reader, Syntax *syntax) {
    Terms written = syntax->file_start.count > 0 ? syntax->file_start : syntax->start;
    work_forward(syntax, written, false);
    if (!check_rules_can_apply(reader, syntax) || !check_fixed(reader, syntax) ||
        !check_gap(reader, syntax, written) || !check_bans(reader, syntax))
        return false;
    for (uint32_t i = 0; i < syntax->rules.count; i++)
        warn_of_rule(reader, syntax, &syntax->rules.at[i]);
    warn_of_absent_members(reader, syntax);
    if (written.at != syntax->start.at) {
        if (!check_given_start(reader, syntax))
            return false;
        work_forward(syntax, syntax->start, true);
    }
    return check_goals(reader, syntax);
}
