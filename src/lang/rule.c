/* The `rule` and `blocks` statements. */
#include "lang/statement.h"

#include "lang/condition.h"
#include "lang/shape.h"
#include "lang/slips.h"
#include "lang/symbols.h"

#include <string.h>

static const char RULE_FORM[] = "rule slide: any . -> . any";

/* blocks = "blocks" */
bool read_blocks(Reader *reader, Syntax *syntax, const Statement *statement) {
    if (statement->rest.length > 0)
        return FAIL(reader, statement->rest,
                    "'blocks' stands alone, and makes a block of every name in the start");
    if (!syntax->board.type->site_at)
        return FAIL(reader, statement->keyword,
                    "blocks cannot slide on a %s, which has no way to shift a shape; use a grid, a "
                    "line, a ring or a triangle",
                    syntax->board.type->name);
    syntax->puzzle.blocks = true;
    return true;
}

/* head = name directions laying* */
static bool read_head(Reader *reader, Syntax *syntax, Words head, RuleSyntax *rule,
                      RuleShape *shape) {
    if (head.count == 0)
        return FAIL(reader, head.span, "the rule needs a name, as in '%s'", RULE_FORM);
    const Word *name = &head.at[0];
    if (is_direction_word(name))
        return FAIL(reader, name->span,
                    "'%s' is a direction, so it cannot name a rule; put a name before it, as in "
                    "'rule move %s: ...'",
                    name->text, name->text);
    /* Unlike other names, a rule's may have hyphens. */
    size_t length = strlen(name->text);
    bool is_name = is_name_byte(name->text[0]) && length <= MAX_NAME_BYTES;
    for (size_t i = 0; i < length; i++)
        is_name = is_name && (is_name_byte(name->text[i]) || name->text[i] == '-');
    rule->name = *name;
    Words directions = words_from(head, 1);
    return (is_name || word_check_name(reader, name, "a rule")) &&
           shape_read_head(reader, syntax, &directions, rule, shape) &&
           directions_read(reader, &syntax->board, directions, &rule->directions);
}

/* side = list */
static bool read_side(Reader *reader, Syntax *syntax, Words words, Terms *side) {
    uint32_t arrow = words_find(words, "->");
    if (arrow < words.count)
        return FAIL(reader, words.at[arrow].span, "a rule has only one '->'");
    if (!words_expand(reader, words, &words))
        return false;
    if (words.count == 0)
        return FAIL(reader, words.span, "a rule needs cells on both sides of '->', as in '%s'",
                    RULE_FORM);
    if (words.count > MAX_RULE_LENGTH)
        return FAIL(reader, words.span, "the rule is too long: the limit is %d cells",
                    MAX_RULE_LENGTH);
    return symbols_resolve(reader, syntax, words, side);
}

/* The last place of `symbol` among the first `end` terms, or `end`. */
static uint32_t last_place(Terms side, uint32_t end, const Symbol *symbol) {
    for (uint32_t i = end; i-- > 0;)
        if (side.at[i].symbol == symbol)
            return i;
    return end;
}

bool rule_check_no_group_twice(Reader *reader, Terms side) {
    for (uint32_t i = 0; i < side.count; i++) {
        const Symbol *symbol = side.at[i].symbol;
        if (symbol->kind == SYMBOL_GROUP && last_place(side, i, symbol) < i)
            return FAIL(reader, side.at[i].span,
                        "the group '%s' stands twice on one side, so its pieces cannot be told "
                        "apart; give it two names, as in 'group x y = %s'",
                        symbol->name, symbol->name);
    }
    return true;
}

bool rule_check_right_side(Reader *reader, const RuleSyntax *rule) {
    uint32_t length = rule->before.count;
    for (uint32_t i = 0; i < length; i++) {
        const Term *term = &rule->after.at[i];
        if (term->symbol->kind == SYMBOL_GROUP &&
            last_place(rule->before, length, term->symbol) == length)
            return FAIL(reader, term->span,
                        "the group '%s' is on the right but not on the left, so it stands for no "
                        "piece",
                        term->symbol->name);
        if (!rule->shape && term->symbol->id == ID_ANYTHING &&
            rule->before.at[i].symbol != term->symbol)
            return FAIL(reader, term->span,
                        "'?' on the right leaves a cell as it is, and needs '?' in the same place "
                        "on the left; use a group for a piece that moves");
    }
    return true;
}

static void find_mover(RuleSyntax *rule) {
    uint32_t length = rule->before.count;
    rule->to = length - 1;
    for (uint32_t i = 0; i < length && !rule->has_mover; i++) {
        const Symbol *symbol = rule->before.at[i].symbol;
        uint32_t last = last_place(rule->after, length, symbol);
        if (symbol->id >= ID_ANY && last != length && last != i) {
            rule->has_mover = true;
            rule->from = i;
            rule->to = last;
        }
    }
}

static bool shifts_a_block(const RuleSyntax *rule) {
    return rule->before.count == 2 && rule->has_mover &&
           rule->before.at[rule->to].symbol->id == ID_EMPTY &&
           rule->after.at[rule->from].symbol->id == ID_EMPTY;
}

/* rewrite = side "->" side */
static bool read_rewrite(Reader *reader, Syntax *syntax, Words words, Span comment,
                         RuleSyntax *rule) {
    uint32_t arrow = words_find(words, "->");
    if (arrow == words.count && strstr(span_text(comment), "->"))
        return FAIL(reader, span_part(comment, 0, 1),
                    "'#' starts a comment here, and cuts the rule short");
    if (arrow == words.count)
        return FAIL(reader, words.span, "expected '->' between the rule's two sides, as in '%s'",
                    RULE_FORM);
    if (!read_side(reader, syntax, words_part(words, 0, arrow), &rule->before) ||
        !read_side(reader, syntax, words_from(words, arrow + 1), &rule->after))
        return false;
    if (rule->before.count != rule->after.count)
        return FAIL(reader, words_from(words, arrow + 1).span,
                    "the left side has %u cell%s and the right has %u, but they must be the same "
                    "length; an empty cell is written '.'",
                    rule->before.count, plural_s(rule->before.count), rule->after.count);
    if (!rule_check_no_group_twice(reader, rule->before) ||
        !rule_check_no_group_twice(reader, rule->after) || !rule_check_right_side(reader, rule))
        return false;
    find_mover(rule);
    if (syntax->puzzle.blocks && !shifts_a_block(rule) && !rule_changes_nothing(rule))
        return FAIL(reader, words.span,
                    "under 'blocks' a rule has the form 'X . -> . X', and shifts a block one cell");
    return true;
}

static bool is_clause_word(const Syntax *syntax, const Word *word) {
    return (word_is(word, "if") || word_is(word, "unless") || word_is(word, "until")) &&
           !symbols_find(syntax, word);
}

static uint32_t next_clause(const Syntax *syntax, Words words, uint32_t first) {
    while (first < words.count && !is_clause_word(syntax, &words.at[first]))
        first++;
    return first;
}

/* Where the right side ends. While the sides are of one length, `if` may be a piece. */
static uint32_t find_clauses(const Syntax *syntax, Words words) {
    uint32_t arrow = words_find(words, "->");
    bool is_even = words.count == 2 * arrow + 1;
    for (uint32_t i = 0; i < words.count; i++)
        is_even = is_even && !strchr(words.at[i].text, '*') && !strstr(words.at[i].text, "..");
    return is_even ? words.count : next_clause(syntax, words, arrow < words.count ? arrow + 2 : 0);
}

/* clause = ("if" | "unless") conditions | "until" "blocked" */
static bool read_clauses(Reader *reader, Syntax *syntax, Words words, RuleSyntax *rule,
                         RuleShape *shape) {
    static const char *const endings[] = {"blocked"};
    for (uint32_t first = 0, end = 0; first < words.count; first = end) {
        end = next_clause(syntax, words, first + 1);
        Words clause = words_part(words, first + 1, end);
        size_t choice = 0;
        bool is_until = word_is(&words.at[first], "until");
        shape->until_blocked |= is_until;
        if (!(is_until ? words_choose(reader, clause, 0, "the word after 'until'", endings, 1,
                                      &choice) &&
                             words_end_at(reader, clause, 1, "until blocked")
                       : conditions_read(reader, syntax, clause, word_is(&words.at[first], "if"),
                                         &rule->bans)))
            return false;
    }
    return true;
}

static bool read_body(Reader *reader, Syntax *syntax, const Statement *statement, Words words,
                      RuleSyntax *rule, RuleShape *shape) {
    uint32_t colon = words_find(words, ":");
    Words body = words_from(words, colon + 1);
    uint32_t end = MIN(find_clauses(syntax, body), body.count);
    Words rewrite = end < body.count ? words_part(body, 0, end) : body;
    Words clauses = words_from(body, end);
    if (statement->body_count > 0 && rewrite.count > 0)
        return FAIL(reader, rewrite.span,
                    "the rule has a picture below, so only 'if' or 'unless' may follow its ':'");
    if (statement->body_count > 0 && !shape_read_picture(reader, statement, &rewrite))
        return false;
    if (syntax->kind != KIND_PIECES &&
        (clauses.count > 0 || shape_is_needed(syntax, shape, rewrite)))
        return FAIL(reader, words.span,
                    "on a plane a rule is a plain run, with no shape and no conditions");
    if (!read_clauses(reader, syntax, clauses, rule, shape))
        return false;
    if (!(shape_is_needed(syntax, shape, rewrite)
              ? shape_read(reader, syntax, rewrite, rule, shape)
              : read_rewrite(reader, syntax, rewrite, statement->comment, rule)))
        return false;
    if (rule->shape || rule->side || clauses.count > 0) {
        const char *parts[] = {words_join(reader, words_part(words, 0, colon)),
                               words_join(reader, rewrite), words_join(reader, clauses)};
        if (!reader->arena->failed)
            rule->text = arena_format(reader->arena, "%s: %s%s%s", parts[0], parts[1],
                                      clauses.count > 0 ? " " : "", parts[2]);
    }
    return !reader->arena->failed;
}

/* rule = "rule" head ":" (rewrite clause* | clause* picture) */
bool read_rule(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (syntax->rules.count == MAX_RULES)
        return FAIL(reader, statement->keyword, "too many rules: the limit is %d", MAX_RULES);
    if (!words_split(reader, statement->rest, &words))
        return false;
    uint32_t colon = words_find(words, ":");
    if (colon == words.count)
        return FAIL(reader, words.span,
                    "expected ':' after the rule's name and directions, as in '%s'", RULE_FORM);
    RuleSyntax rule = {0};
    RuleShape shape = {0};
    return read_head(reader, syntax, words_part(words, 0, colon), &rule, &shape) &&
           read_body(reader, syntax, statement, words, &rule, &shape) &&
           LIST_ADD(reader->arena, syntax->rules, rule);
}
