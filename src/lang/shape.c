#include "lang/shape.h"

#include "base/spelling.h"
#include "lang/condition.h"
#include "lang/fittings.h"
#include "lang/symbols.h"
#include "lang/tour.h"

#include <string.h>

static const char *const LAYING_WORDS[] = {"turned", "mirrored", "flipped", "clipped", "by", "at"};
enum { LAYING_BY = 4, LAYING_AT };

typedef LIST_OF(Word) WordList;

/* One side of a rule, as it is read. */
typedef struct {
    WordList words; /* the symbols alone */
    LIST_OF(RulePart) parts;
    uint32_t columns, rows, star_count;
} Side;

static size_t find_laying(const Word *word) {
    size_t index = 0;
    while (index < LENGTH_OF(LAYING_WORDS) && !word_is(word, LAYING_WORDS[index]))
        index++;
    return index;
}

/* places = cell list ("/" cell list)* */
static bool read_places(Reader *reader, Syntax *syntax, Words words, RuleShape *shape) {
    for (uint32_t first = 0, end = 0; first <= words.count; first = end + 1) {
        end = first + words_find(words_from(words, first), "/");
        CellList list;
        if (!cell_list_read(reader, syntax, words_part(words, first, end), &list) ||
            !LIST_ADD(reader->arena, shape->places, list))
            return false;
    }
    return true;
}

static bool check_not_misspelt(Reader *reader, const Word *word) {
    const char *nearest =
        is_direction_word(word) ? NULL : nearest_word(word->text, LAYING_WORDS, LAYING_BY);
    return !nearest || FAIL(reader, word->span, "'%s' is not a direction%s", word->text,
                            reader_suggest(reader, nearest, ""));
}

/* laying = "turned" | "mirrored" | "flipped" | "clipped" | "by" side | "at" places */
bool shape_read_head(Reader *reader, Syntax *syntax, Words *head, RuleSyntax *rule,
                     RuleShape *shape) {
    bool *const flags[] = {&shape->is_turned, &shape->is_mirrored, &shape->is_flipped,
                           &shape->is_clipped};
    WordList directions = {0};
    for (uint32_t i = 0; head->at && i < head->count; i++) {
        const Word *word = &head->at[i];
        size_t laying = find_laying(word);
        if (laying < LENGTH_OF(LAYING_WORDS) && syntax->kind != KIND_PIECES)
            return FAIL(reader, word->span, "on a plane a rule is a plain run, and takes no '%s'",
                        word->text);
        uint32_t side = 0;
        if (laying < LAYING_BY) {
            *flags[laying] = shape->is_picture = true;
        } else if (laying == LAYING_BY) {
            if (++i == head->count || rule->side)
                return FAIL(reader, word->span,
                            "a rule has one 'by', with a side after it, as in 'by white'");
            rule->side = word + 1;
            if (!turns_find_side(reader, syntax, rule->side, &side))
                return false;
        } else if (laying == LAYING_AT) {
            uint32_t end = i + words_find(words_from(*head, i), "by");
            if (!read_places(reader, syntax, words_part(*head, i + 1, end), shape))
                return false;
            i = end - 1;
        } else if (!check_not_misspelt(reader, word) ||
                   !LIST_ADD(reader->arena, directions, *word)) {
            return false;
        }
    }
    shape->has_directions = directions.count > 0;
    *head = (Words){directions.at, directions.count, head->span};
    return true;
}

static bool add_words(Reader *reader, WordList *list, Words words) {
    for (uint32_t i = 0; i < words.count; i++)
        if (!LIST_ADD(reader->arena, *list, words.at[i]))
            return false;
    return true;
}

/* picture = (word+ ["->"] word+)+ */
bool shape_read_picture(Reader *reader, const Statement *statement, Words *rewrite) {
    WordList sides[2] = {0};
    for (uint32_t i = 0; i < statement->body_count; i++) {
        Words row;
        Span text = source_before_comment(span_of_line(&statement->body[i]));
        if (text.length == 0)
            continue;
        if (!words_split(reader, text, &row))
            return false;
        uint32_t half = row.count / 2;
        bool has_arrow = words_find(row, "->") < row.count;
        if (half == 0 ||
            (has_arrow ? words_find(row, "->") != half || row.count % 2 == 0 : row.count % 2 != 0))
            return FAIL(
                reader, text,
                "a row of a rule's picture has as many words after as before, with spaces between; "
                "write '-' for a cell that is left out");
        for (int side = 0; side < 2 && sides[1].count > 0; side++)
            if (!LIST_ADD(reader->arena, sides[side], (Word){"/", text}))
                return false;
        if (!add_words(reader, &sides[0], words_part(row, 0, half)) ||
            !add_words(reader, &sides[1], words_from(row, half + has_arrow)))
            return false;
    }
    if (!LIST_ADD(reader->arena, sides[0], (Word){"->", statement->rest}) ||
        !add_words(reader, &sides[0], (Words){.at = sides[1].at, .count = sides[1].count}))
        return false;
    *rewrite = (Words){sides[0].at, sides[0].count, statement->rest};
    return true;
}

static bool ends_in_star(const char *text, size_t length) {
    return length > 1 && text[length - 1] == '*';
}

static bool is_numbered(const char *text) {
    return text[0] == '?' && is_digit(text[1]);
}

bool shape_is_needed(const Syntax *syntax, const RuleShape *shape, Words rewrite) {
    bool needed = shape->is_picture || shape->until_blocked || shape->places.count > 0;
    for (uint32_t i = 0; i < rewrite.count; i++) {
        const char *text = rewrite.at[i].text;
        needed = needed || strpbrk(text, "/@") || ends_in_star(text, strlen(text)) ||
                 is_numbered(text) || cycle_find(syntax, text);
    }
    return needed;
}

static bool add_part(Reader *reader, const Syntax *syntax, Word word, RulePart part, Side *side) {
    if (side->words.count == MAX_RULE_LENGTH)
        return FAIL(reader, word.span, "the rule is too long: the limit is %d cells",
                    MAX_RULE_LENGTH);
    part.is_left_out = word_is(&word, "-");
    part.cycle = cycle_find(syntax, word.text);
    if (part.is_left_out || part.cycle || part.tag > 0)
        word.text = "?";
    return LIST_ADD(reader->arena, side->words, word) && LIST_ADD(reader->arena, side->parts, part);
}

/* part = (word | repeat | range | "?" (number | range)) ["*"] ["@" region] */
static bool read_part(Reader *reader, Syntax *syntax, const Word *word, Side *side) {
    RulePart part = {0};
    size_t length = strcspn(word->text, "@");
    if (word->text[length] == '@') {
        Word floor = {word->text + length + 1, word->span};
        if (length == 0 || *floor.text == '\0' || strchr(floor.text, '*'))
            return FAIL(reader, word->span,
                        "'@' joins a word to a region or a cell, as in 'B@ice' or '.*@ice'");
        part.floor = region_read(reader, syntax, (Words){&floor, 1, word->span});
        if (!part.floor)
            return false;
    }
    part.is_starred = ends_in_star(word->text, length);
    bool has_tag = is_numbered(word->text);
    Word bare = {
        arena_string(reader->arena, word->text + has_tag, length - has_tag - part.is_starred),
        word->span};
    Words words;
    if (!bare.text || !words_expand(reader, (Words){&bare, 1, word->span}, &words))
        return false;
    for (uint32_t i = 0; i < words.count; i++)
        if ((has_tag &&
             !words_number(reader, words, i, "the number after '?'", 1, MAX_CELLS, &part.tag)) ||
            !add_part(reader, syntax, words.at[i], part, side))
            return false;
    return true;
}

/* side = part+ ("/" part+)* */
static bool read_side(Reader *reader, Syntax *syntax, Words words, Side *side) {
    for (uint32_t i = 0; i <= words.count; i++) {
        if (i < words.count && word_is(&words.at[i], "->"))
            return FAIL(reader, words.at[i].span, "a rule has only one '->'");
        if (i < words.count && !word_is(&words.at[i], "/")) {
            if (!read_part(reader, syntax, &words.at[i], side))
                return false;
            continue;
        }
        if (side->rows++ == 0)
            side->columns = side->words.count;
        if (side->columns == 0 || side->words.count != side->rows * side->columns)
            return FAIL(
                reader, i > 0 ? words.at[i - 1].span : words.span,
                "a rule needs cells on both sides of '->', and the same number in every row; "
                "write '-' for a cell that is left out");
    }
    for (uint32_t i = 0; i < side->parts.count; i++) {
        const RulePart *part = &side->parts.at[i];
        side->star_count += i < side->columns && part->is_starred;
        if (part->is_starred != side->parts.at[i % side->columns].is_starred)
            return FAIL(reader, side->words.at[i].span,
                        "a column repeats as a whole, so all its words have '*' or none has");
    }
    return true;
}

/* Which of its side's stars the word has, counting from 1, or 0. */
static uint32_t star_number(const RuleShape *shape, const RulePart *side, uint32_t at) {
    uint32_t number = 0;
    for (uint32_t column = 0; side[at].is_starred && column <= at % shape->columns; column++)
        number += side[column].is_starred;
    return number;
}

/* A group or a `?3` on the right must have one origin on the left, which repeats as it does. */
static bool check_origin(Reader *reader, const RuleSyntax *rule, uint32_t at) {
    const RuleShape *shape = rule->shape;
    const Term *term = &rule->after.at[at];
    uint32_t tag = shape->after[at].tag;
    uint32_t origins = 0;
    uint32_t uses = 0;
    if (tag == 0 && term->symbol->kind != SYMBOL_GROUP)
        return true;
    for (uint32_t i = 0; i < rule->before.count; i++) {
        uses += rule->after.at[i].symbol == term->symbol && shape->after[i].tag == tag;
        if (rule->before.at[i].symbol != term->symbol || shape->before[i].tag != tag)
            continue;
        origins++;
        if (star_number(shape, shape->before, i) != star_number(shape, shape->after, at))
            return FAIL(reader, term->span,
                        "this word must repeat as it does on the left: the first '*' of one side "
                        "goes with the first of the other, and so on");
    }
    return (origins == 1 && uses == 1) ||
           FAIL(reader, term->span, "'?%u' must stand once on each side", tag);
}

static bool check_parts(Reader *reader, const RuleSyntax *rule) {
    const RuleShape *shape = rule->shape;
    for (uint32_t i = 0; i < rule->before.count; i++) {
        if (shape->before[i].cycle)
            return FAIL(reader, rule->before.at[i].span,
                        "a cycle stands only on the right of a rule; write '?' on the left");
        if (shape->after[i].floor)
            return FAIL(reader, rule->after.at[i].span,
                        "the floor never changes, so '@' belongs on the left only");
        if (shape->before[i].is_left_out && !shape->is_picture)
            return FAIL(reader, rule->before.at[i].span,
                        "only a picture can leave a cell out with '-'; write '?' to pass over one");
        if (!check_origin(reader, rule, i))
            return false;
    }
    return true;
}

static bool check_laying(Reader *reader, const Syntax *syntax, const RuleSyntax *rule) {
    const RuleShape *shape = rule->shape;
    const Board *board = &syntax->board;
    bool is_run = !shape->is_picture && shape->places.count == 0;
    const char *fault = NULL;
    if (syntax->puzzle.blocks)
        fault = "under 'blocks' a rule has the form 'X . -> . X', and shifts a block one cell";
    else if (shape->is_picture && shape->places.count > 0)
        fault = "after 'at', each side is one row, which is not turned, mirrored or clipped";
    else if (!is_run && shape->has_directions)
        fault = "only a straight run has directions; a picture may be turned, mirrored or flipped";
    else if (!is_run && shape->until_blocked)
        fault = "only a straight run can go on until blocked";
    else if (shape->is_picture &&
             (!board->type->site_at || (board->type->kind != BOARD_GRID && board->rows > 1)))
        fault = "a picture needs a grid, a line or a ring; list the cells with 'at' instead";
    if (fault)
        return FAIL(reader, rule->name.span, "%s", fault);
    uint32_t fixed = shape->columns - shape->star_count;
    for (uint32_t i = 0; i < shape->places.count; i++) {
        uint32_t count = shape->places.at[i].count;
        if (count < fixed || (count > fixed && shape->star_count == 0))
            return FAIL(reader, rule->name.span, "'at' lists %u cell%s, but the rule has %u", count,
                        plural_s(count), fixed);
    }
    return true;
}

bool shape_read(Reader *reader, Syntax *syntax, Words rewrite, RuleSyntax *rule, RuleShape *shape) {
    uint32_t arrow = words_find(rewrite, "->");
    if (arrow == rewrite.count)
        return FAIL(reader, rewrite.span, "expected '->' between the rule's two sides");
    /* The words of a picture come from several lines, so they have no span between them. */
    Side before = {0};
    Side after = {0};
    if (!read_side(reader, syntax, (Words){rewrite.at, arrow, rewrite.span}, &before) ||
        !read_side(reader, syntax,
                   (Words){rewrite.at + arrow + 1, rewrite.count - arrow - 1, rewrite.span},
                   &after))
        return false;
    if (before.columns != after.columns || before.rows != after.rows ||
        before.star_count != after.star_count)
        return FAIL(reader, rewrite.span,
                    "the two sides must match, but the left is %ux%u with %u '*' and the right is "
                    "%ux%u with %u",
                    before.columns, before.rows, before.star_count, after.columns, after.rows,
                    after.star_count);
    if (before.star_count > MAX_STARS)
        return FAIL(reader, rewrite.span, "too many '*': the limit is %d on a side", MAX_STARS);
    shape->columns = before.columns;
    shape->rows = before.rows;
    shape->star_count = before.star_count;
    shape->before = before.parts.at;
    shape->after = after.parts.at;
    shape->is_picture |= before.rows > 1;
    rule->shape = arena_copy(reader->arena, shape, 1, sizeof *shape);
    return rule->shape &&
           symbols_resolve(reader, syntax,
                           (Words){before.words.at, before.words.count, rewrite.span},
                           &rule->before) &&
           symbols_resolve(reader, syntax, (Words){after.words.at, after.words.count, rewrite.span},
                           &rule->after) &&
           rule_check_no_group_twice(reader, rule->before) &&
           rule_check_no_group_twice(reader, rule->after) && rule_check_right_side(reader, rule) &&
           check_parts(reader, rule) && check_laying(reader, syntax, rule);
}
