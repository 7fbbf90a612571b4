/* Conditions: the `goal`, `forbid` and `and` statements, and a rule's `if` and `unless`. */
#include "lang/condition.h"

#include "base/spelling.h"
#include "lang/fittings.h"
#include "lang/position.h"
#include "lang/symbols.h"
#include "lang/tour.h"
#include "model/goal.h"

#include <string.h>

/* Each is given all the words of the condition, its keyword included. */
typedef bool ConditionReader(Reader *reader, Syntax *syntax, Words words,
                             ConditionSyntax *condition);

static bool read_terms(Reader *reader, Syntax *syntax, Words words, Terms *terms) {
    if (!words_expand(reader, words, &words))
        return false;
    if (words.count == 0)
        return FAIL(reader, words.span, "expected a piece, a group or '.'");
    return symbols_resolve(reader, syntax, words, terms);
}

/* subject = piece | group | "." */
static bool read_subject(Reader *reader, Syntax *syntax, Words words, Terms *terms) {
    if (!read_terms(reader, syntax, words, terms))
        return false;
    if (terms->count > 1)
        return FAIL(reader, words.span,
                    "expected one piece, group or '.'; for several pieces, declare a group");
    return true;
}

/* Puts the names of their cells in place of regions and rectangles. */
static bool expand_regions(Reader *reader, Syntax *syntax, Words words, Words *expanded) {
    LIST_OF(Word) names = {0};
    for (uint32_t i = 0, end = 0; i < words.count; i = end) {
        const Word *word = &words.at[i];
        bool is_rectangle = i + 1 < words.count && word_is(word + 1, ":");
        bool may_be_region =
            syntax->tour.regions.count > 0 && !word_is(word, "/") &&
            key_find(&syntax->board.site_names, word->text, strlen(word->text)) == NOT_IN_TABLE;
        end = MIN(i + (is_rectangle ? 3 : 1), words.count);
        if (!is_rectangle && !may_be_region) {
            if (!LIST_ADD(reader->arena, names, *word))
                return false;
            continue;
        }
        const Region *region = region_read(reader, syntax, words_part(words, i, end));
        if (!region || !reader_charge(reader, word->span, (uint64_t)region->size * sizeof *word))
            return false;
        for (uint32_t j = 0; j < region->size; j++)
            if (!LIST_ADD(reader->arena, names,
                          (Word){syntax->board.cells[region->cells[j]].name, word->span}))
                return false;
    }
    *expanded = (Words){names.at, names.count, words.span};
    return true;
}

/* cell list = (list | rectangle | region)+ */
static bool read_cell_list(Reader *reader, Syntax *syntax, Words names,
                           ConditionSyntax *condition) {
    if (!words_expand(reader, names, &names) || !expand_regions(reader, syntax, names, &names))
        return false;
    if (names.count == 0)
        return FAIL(reader, names.span, "expected the name of a cell");
    Cell *cells = ARENA_NEW(reader->arena, Cell, names.count);
    KeyTable listed = {0};
    /* Listing a cell twice does no harm after `on`, but would make the other conditions false. */
    bool must_differ = condition->form == FORM_DISTINCT || condition->form == FORM_AROUND;
    for (uint32_t i = 0; cells && i < names.count; i++) {
        const Word *name = &names.at[i];
        uint32_t site = 0;
        if (!board_find_site(reader, &syntax->board, name, &site))
            return false;
        cells[i] = syntax->board.cell_of_site[site];
        if (cells[i] == NO_CELL)
            return FAIL(reader, name->span, "there is no cell at %s: it is a gap in the board",
                        name->text);
        uint32_t first =
            must_differ ? key_add(reader->arena, &listed, &cells[i], sizeof *cells) : i;
        if (first != i)
            return first != NOT_IN_TABLE &&
                   FAIL(reader, name->span, "the cell '%s' is listed twice", name->text);
    }
    condition->cells = cells;
    condition->cell_count = names.count;
    return cells != NULL;
}

bool cell_list_read(Reader *reader, Syntax *syntax, Words names, CellList *list) {
    ConditionSyntax distinct = {.form = FORM_DISTINCT};
    if (!read_cell_list(reader, syntax, names, &distinct))
        return false;
    *list = (CellList){distinct.cells, distinct.cell_count};
    return true;
}

/* on = subject "on" (cell | ("any" | "all") cell list) */
static bool read_on(Reader *reader, Syntax *syntax, Words words, ConditionSyntax *condition) {
    static const char *const quantifiers[] = {"any", "all"};
    Words cells = words_from(words, 2);
    bool is_any = cells.count > 1 && word_is(&cells.at[0], "any");
    bool quantified = is_any || (cells.count > 1 && word_is(&cells.at[0], "all"));
    condition->form = is_any ? FORM_ON_ANY : FORM_ON_ALL;
    if (!read_subject(reader, syntax, words_part(words, 0, 1), &condition->terms))
        return false;
    if (!read_cell_list(reader, syntax, words_from(cells, quantified), condition)) {
        bool at_first = cells.count > 1 && !quantified &&
                        reader->error.place.column == span_place(cells.at[0].span).column;
        const char *nearest = at_first ? nearest_word(cells.at[0].text, quantifiers, 2) : NULL;
        return nearest && FAIL(reader, cells.at[0].span, "'%s' is not a cell%s", cells.at[0].text,
                               reader_suggest(reader, nearest, ""));
    }
    if (!quantified && condition->cell_count > 1)
        return FAIL(reader, cells.span,
                    "several cells follow 'on'; write 'on any' if one of them is enough, or 'on "
                    "all' for every one");
    return true;
}

static uint32_t find_comparison(Words words) {
    uint32_t at = 0;
    while (at < words.count && !strchr("=<>", words.at[at].text[0]))
        at++;
    return at;
}

/* counted = "count" subject ["on" cell list] */
static bool read_counted(Reader *reader, Syntax *syntax, Words words, Term *term, CellList *cells) {
    static const char *const on[] = {"on"};
    Terms terms;
    size_t choice = 0;
    if (!read_subject(reader, syntax, words_part(words, 1, MIN(2, words.count)), &terms))
        return false;
    *term = terms.at[0];
    return words.count == 2 ||
           (words_choose(reader, words, 2, "the word before the cells", on, 1, &choice) &&
            cell_list_read(reader, syntax, words_from(words, 3), cells));
}

/* tally = counted ("=" | "<" | "<=" | ">" | ">=") (number | counted) */
static bool read_tally(Reader *reader, Syntax *syntax, Words words, ConditionSyntax *condition) {
    uint32_t sign = find_comparison(words);
    if (syntax->kind != KIND_PIECES && syntax->kind != KIND_ARRANGE)
        return FAIL(
            reader, words.span,
            "only a puzzle with rules or `arrange` can count on some cells, or compare two counts");
    if (sign == words.count)
        return FAIL(reader, span_end(words.span),
                    "expected a comparison, as in 'count o on a1 a2 >= 1'");
    Words other = words_from(words, sign + 1);
    bool has_other = other.count > 0 && word_is(other.at, "count");
    Term *terms = ARENA_NEW(reader->arena, Term, 2);
    CellList cells = {0};
    if (!terms || !read_counted(reader, syntax, words_part(words, 0, sign), terms, &cells))
        return false;
    condition->form = FORM_TALLY;
    condition->terms = (Terms){terms, has_other ? 2 : 1};
    condition->cells = cells.at;
    condition->cell_count = cells.count;
    condition->relation = words.at[sign].text;
    condition->text = words_join(reader, words);
    if (has_other)
        return read_counted(reader, syntax, other, terms + 1, &condition->other_cells);
    return words_number(reader, other, 0, "the count", 0, INT32_MAX, &condition->number) &&
           words_end_at(reader, other, 1, "count o on a1 a2 >= 1");
}

/* turn = "turn" side */
static bool read_turn(Reader *reader, Syntax *syntax, Words words, ConditionSyntax *condition) {
    condition->form = FORM_TURN;
    condition->text = words_join(reader, words);
    if (words.count < 2)
        return FAIL(reader, span_end(words.span), "expected whose turn it is, as in 'turn white'");
    return turns_find_side(reader, syntax, &words.at[1], &condition->number) &&
           words_end_at(reader, words, 2, "turn white");
}

/* count = "count" subject ("=" | "<=" | ">=") number */
static bool read_count(Reader *reader, Syntax *syntax, Words words, ConditionSyntax *condition) {
    static const char *const relations[] = {"=", "<=", ">="};
    size_t choice = 0;
    condition->form = FORM_COUNT;
    if (words.count < 2 || strchr("=<>", words.at[1].text[0]))
        return FAIL(reader, words_from(words, 1).span,
                    "expected what to count, as in 'count o = 1'");
    if ((words.count > 2 && word_is(&words.at[2], "on")) ||
        (words.count > 3 && word_is(&words.at[3], "count")))
        return read_tally(reader, syntax, words, condition);
    if (!read_subject(reader, syntax, words_part(words, 1, 2), &condition->terms) ||
        !words_choose(reader, words, 2, "a comparison", relations, LENGTH_OF(relations), &choice))
        return false;
    condition->relation = relations[choice];
    if (words.count > 3 && strchr("=<>", words.at[3].text[0]))
        return FAIL(reader, words_part(words, 2, 4).span, "a count is compared with =, <= or >=");
    return words_number(reader, words, 3, "the count", 0, INT32_MAX, &condition->number) &&
           words_end_at(reader, words, 4, "count o = 1");
}

/* distinct = "distinct" cell list */
static bool read_distinct(Reader *reader, Syntax *syntax, Words words, ConditionSyntax *condition) {
    condition->form = FORM_DISTINCT;
    return read_cell_list(reader, syntax, words_from(words, 1), condition);
}

/* around = "around" cell list ":" list */
static bool read_around(Reader *reader, Syntax *syntax, Words words, ConditionSyntax *condition) {
    uint32_t colon = words_find(words, ":");
    condition->form = FORM_AROUND;
    if (colon == words.count)
        return FAIL(reader, words.span, "expected ':' after the cells, as in 'around 1..3: A B C'");
    Words pieces = words_from(words, colon + 1);
    if (!read_cell_list(reader, syntax, words_part(words, 1, colon), condition) ||
        !read_terms(reader, syntax, pieces, &condition->terms))
        return false;
    if (condition->terms.count != condition->cell_count)
        return FAIL(reader, pieces.span, "'around' lists %u cell%s but %u word%s; each needs one",
                    condition->cell_count, plural_s(condition->cell_count), condition->terms.count,
                    plural_s(condition->terms.count));
    return true;
}

/* chain = "chain" directions ":" list */
static bool read_chain(Reader *reader, Syntax *syntax, Words words, ConditionSyntax *condition) {
    uint32_t colon = words_find(words, ":");
    condition->form = FORM_CHAIN;
    if (colon == words.count)
        return FAIL(reader, words.span,
                    "expected ':' after the directions, as in 'chain knight: 1..15'");
    Words pieces = words_from(words, colon + 1);
    if (!directions_read(reader, &syntax->board, words_part(words, 1, colon),
                         &condition->directions) ||
        !read_terms(reader, syntax, pieces, &condition->terms))
        return false;
    if (condition->terms.count > MAX_CHAIN)
        return FAIL(reader, pieces.span, "the chain is too long: the limit is %d", MAX_CHAIN);
    return true;
}

static bool read_position(Reader *reader, Syntax *syntax, const Statement *statement,
                          ConditionSyntax *condition) {
    Words words = {.at = position_read(reader, &syntax->board, statement),
                   .count = syntax->board.cell_count};
    condition->form = FORM_POSITION;
    return words.at && symbols_resolve(reader, syntax, words, &condition->terms);
}

typedef struct ConditionType {
    const char *keyword;
    uint32_t keyword_at;
    ConditionReader *read;
} ConditionType;

static const ConditionType condition_types[] = {
    {"count", 0, read_count},   {"distinct", 0, read_distinct},
    {"around", 0, read_around}, {"chain", 0, read_chain},
    {"on", 1, read_on},         {"turn", 0, read_turn},
};

/* A piece may be called `on` or `count`; a list of nothing but known names is then a position. */
static bool are_all_names(const Syntax *syntax, Words words) {
    for (uint32_t i = 0; i < words.count; i++)
        if (!symbols_find(syntax, &words.at[i]) && !strpbrk(words.at[i].text, "/*-"))
            return false;
    return true;
}

static const ConditionType *find_type(const Syntax *syntax, Words words) {
    for (size_t i = 0; i < LENGTH_OF(condition_types); i++) {
        const ConditionType *type = &condition_types[i];
        if (type->keyword_at < words.count && word_is(&words.at[type->keyword_at], type->keyword))
            return are_all_names(syntax, words) ? NULL : type;
    }
    return NULL;
}

/* Catches what would otherwise be refused as a position, for a reason that misses the point. */
static bool check_not_a_condition(Reader *reader, const Syntax *syntax, Words words) {
    if (words.count == 0)
        return true;
    Guess guess = {.word = words.at[0].text};
    bool is_unknown = !symbols_find(syntax, words.at) && !strchr(guess.word, '*');
    for (size_t i = 0; is_unknown && i < LENGTH_OF(condition_types); i++)
        if (condition_types[i].keyword_at == 0)
            guess_offer(&guess, condition_types[i].keyword);
    if (guess.nearest)
        return FAIL(reader, words.at[0].span, "unknown condition '%s'%s", guess.word,
                    reader_suggest(reader, guess.nearest, ""));
    for (uint32_t i = 1; i < words.count; i++) {
        const Word *word = &words.at[i];
        if (symbols_find(syntax, word))
            continue;
        if (i == 1 && (word_is(word, "at") || word_is(word, "in") || word_is(word, "no") ||
                       word_is(word, "onn")))
            return FAIL(reader, word->span, "unknown condition '%s'; did you mean 'on'?",
                        word->text);
        if (word_is(word, "on"))
            return FAIL(reader, words_part(words, 0, i).span,
                        "one piece, group or '.' goes before 'on'; put each on an 'and' line of "
                        "its own");
        if (strchr(":=<>", word->text[0]))
            return FAIL(reader, words.span,
                        "unknown condition; a goal is a position, or uses on, count, distinct, "
                        "around or chain");
    }
    return true;
}

static bool check_one_condition(Reader *reader, const Syntax *syntax, Words words) {
    for (uint32_t i = 1; i < words.count; i++) {
        const Word *word = &words.at[i];
        bool is_and = word_is(word, "and");
        if ((is_and || word_is(word, "or")) && !symbols_find(syntax, word) &&
            key_find(&syntax->board.site_names, word->text, strlen(word->text)) == NOT_IN_TABLE)
            return FAIL(reader, word->span,
                        "a line holds one condition; begin a new line with '%s'",
                        is_and ? "and" : "goal");
    }
    return true;
}

/* conditions = condition ("and" condition)* */
bool conditions_read(Reader *reader, Syntax *syntax, Words words, bool must_hold,
                     ConditionList *bans) {
    for (uint32_t first = 0, end = 0; first <= words.count; first = end + 1) {
        for (end = first; end < words.count && !word_is(&words.at[end], "and"); end++)
            if (word_is(&words.at[end], "or") && !symbols_find(syntax, &words.at[end]))
                return FAIL(reader, words.at[end].span,
                            "conditions are joined only by 'and'; for 'or', write the line twice");
        Words part = words_part(words, first, end);
        const ConditionType *type = find_type(syntax, part);
        ConditionSyntax condition = {
            .begins_goal = must_hold || first == 0, .is_negated = must_hold, .span = part.span};
        if (!type)
            return check_not_a_condition(reader, syntax, part) &&
                   FAIL(reader, part.span,
                        "expected a condition, such as 'X on d4' or 'count X on a1 a2 = 1'");
        if (!type->read(reader, syntax, part, &condition) ||
            !LIST_ADD(reader->arena, *bans, condition))
            return false;
    }
    return true;
}

/* condition = on | count | tally | distinct | around | chain | turn | position */
static bool read_condition(Reader *reader, Syntax *syntax, const Statement *statement,
                           bool begins_goal) {
    ConditionList *list = syntax->last_was_forbid ? &syntax->forbidden : &syntax->conditions;
    ConditionSyntax condition = {.begins_goal = begins_goal, .span = statement->keyword};
    Words words;
    if (!words_split(reader, statement->rest, &words) ||
        !check_one_condition(reader, syntax, words))
        return false;
    const ConditionType *type = find_type(syntax, words);
    bool read = type ? type->read(reader, syntax, words, &condition)
                     : check_not_a_condition(reader, syntax, words) &&
                           read_position(reader, syntax, statement, &condition);
    return read && LIST_ADD(reader->arena, *list, condition);
}

/* goal = "goal" condition */
bool read_goal(Reader *reader, Syntax *syntax, const Statement *statement) {
    syntax->last_was_forbid = false;
    return read_condition(reader, syntax, statement, true);
}

/* forbid = "forbid" (conditions | position) */
bool read_forbid(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    syntax->last_was_forbid = true;
    if (!words_split(reader, statement->rest, &words))
        return false;
    return find_type(syntax, words)
               ? conditions_read(reader, syntax, words, false, &syntax->forbidden)
               : read_condition(reader, syntax, statement, true);
}

/* and = "and" condition */
bool read_and(Reader *reader, Syntax *syntax, const Statement *statement) {
    if (syntax->conditions.count == 0 && !syntax->last_was_forbid)
        return FAIL(reader, statement->keyword,
                    "'and' adds to the goal above it, and there is none; did you mean 'goal'?");
    return read_condition(reader, syntax, statement, false);
}
