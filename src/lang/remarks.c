/* The statements that say something about a puzzle without naming its cells or pieces. */
#include "lang/statement.h"

#include "base/text.h"
#include "model/surd.h"

#include <stdlib.h>
#include <string.h>

static const char *const assertion_words[] = {"length",     "solutions", "positions",
                                              "impossible", "distance",  "classes"};
static const AssertionKind assertion_kinds[LENGTH_OF(assertion_words)] = {
    ASSERT_LENGTH,     ASSERT_SOLUTIONS, ASSERT_POSITIONS,
    ASSERT_IMPOSSIBLE, ASSERT_DISTANCE,  ASSERT_CLASSES};

const char *assertion_word(AssertionKind kind) {
    for (size_t i = 0; i < LENGTH_OF(assertion_kinds); i++)
        if (assertion_kinds[i] == kind)
            return assertion_words[i];
    return NULL;
}

/* Adds the statement's words and its indented lines to `text`, as one line. */
static void add_free_text(Text *text, const Statement *statement) {
    for (uint32_t i = 0; i <= statement->body_count; i++) {
        Span part =
            i == 0 ? statement->rest : source_before_comment(span_of_line(&statement->body[i - 1]));
        if (part.length > 0 && text->length > 0)
            text_add(text, " ");
        text_add_bytes(text, span_text(part), part.length);
    }
}

static bool read_free_text(Reader *reader, const Statement *statement, const char **result) {
    Text text = {.arena = reader->arena};
    add_free_text(&text, statement);
    *result = text.bytes;
    return !text.failed;
}

/* title = "title" text */
bool read_title(Reader *reader, Syntax *syntax, const Statement *statement) {
    return read_free_text(reader, statement, &syntax->puzzle.title);
}

/* source = "source" text */
bool read_source(Reader *reader, Syntax *syntax, const Statement *statement) {
    return read_free_text(reader, statement, &syntax->puzzle.source);
}

/* note = "note" text */
bool read_note(Reader *reader, Syntax *syntax, const Statement *statement) {
    syntax->notes.arena = reader->arena;
    add_free_text(&syntax->notes, statement);
    syntax->puzzle.note = syntax->notes.bytes;
    return !syntax->notes.failed;
}

/* metric = "metric" ("moves" | "runs" | "plays" | "reversals") */
bool read_metric(Reader *reader, Syntax *syntax, const Statement *statement) {
    static const char *const names[] = {"moves", "runs", "plays", "reversals"};
    static const lf_metric metrics[] = {LF_METRIC_MOVES, LF_METRIC_RUNS, LF_METRIC_PLAYS,
                                        LF_METRIC_REVERSALS};
    Words words;
    size_t choice = 0;
    if (!words_split(reader, statement->rest, &words) ||
        !words_choose(reader, words, 0, "a metric", names, LENGTH_OF(names), &choice))
        return false;
    if (metrics[choice] == LF_METRIC_REVERSALS && syntax->kind != KIND_TRAIN)
        return FAIL(reader, words.span, "only a train puzzle, with an 'engine', has reversals");
    syntax->puzzle.metric = metrics[choice];
    return words_end_at(reader, words, 1, "metric plays");
}

/* solutions = "solutions" ("shortest" | "all") */
bool read_solutions(Reader *reader, Syntax *syntax, const Statement *statement) {
    static const char *const names[] = {"shortest", "all"};
    Words words;
    size_t choice = 0;
    if (!words_split(reader, statement->rest, &words) ||
        !words_choose(reader, words, 0, "a kind of solution", names, LENGTH_OF(names), &choice))
        return false;
    syntax->puzzle.all_solutions = choice == 1;
    return words_end_at(reader, words, 1, "solutions all");
}

/* rest = "rest" (number | "most") */
bool read_rest(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words))
        return false;
    if (words.count > 1)
        return FAIL(reader, words.span,
                    "'rest' takes one number, or 'most'; to name the pieces that stay, use 'fix'");
    if (words.count == 1 && word_is(&words.at[0], "most")) {
        syntax->puzzle.rest = REST_MOST;
        return true;
    }
    if (words.count == 1 && is_letter(words.at[0].text[0]) && strlen(words.at[0].text) > 2)
        return FAIL(reader, words.span, "'rest' takes a number, not '%s'; did you mean 'most'?",
                    words.at[0].text);
    return words_number(reader, words, 0, "the number of resting pieces", 0, MAX_CELLS,
                        &syntax->puzzle.rest);
}

/* figure = digit+ | digit{1,3} ("," digit{3})+ */
static bool is_figure(const char *text) {
    size_t lead = strspn(text, "0123456789");
    if (lead == 0 || (lead > 3 && text[lead] != '\0'))
        return false;
    for (text += lead; *text == ',' && strspn(text + 1, "0123456789") == 3;)
        text += 4;
    return *text == '\0';
}

static bool read_figure(Reader *reader, Words words, const char **digits) {
    if (words.count == 0)
        return FAIL(reader, words.span, "expected a number");
    const Word *word = &words.at[0];
    /* A formula that fails for small parameters is a wrong claim, not a fault in the text. */
    bool is_negative = *span_text(word->span) == '{' && word->text[0] == '-';
    if (!is_figure(word->text + is_negative)) {
        /* It is no plain number either, and this says why. */
        uint32_t unused = 0;
        return words_number(reader, words, 0, "the figure", 0, UINT32_MAX, &unused);
    }
    Text text = {.arena = reader->arena};
    for (const char *at = word->text; *at != '\0'; at++)
        if (*at != ',' && (*at != '0' || text.length > 0 || at[1] == '\0'))
            text_add_bytes(&text, at, 1);
    *digits = text_string(&text);
    return *digits != NULL;
}

/* Takes a number of up to nine digits, and any space after it, off the front of the text. */
static bool take_number(const char **text, uint64_t *number) {
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > 9)
        return false;
    *number = strtoull(*text, NULL, 10);
    *text += digits + ((*text)[digits] == ' ');
    return true;
}

static bool take_sign(const char **text, const char *sign) {
    size_t length = 0;
    for (; sign[length] != '\0'; length++)
        if (lower_case((*text)[length]) != sign[length])
            return false;
    *text += length + ((*text)[length] == ' ');
    return true;
}

/* distance = term ("+" term)*
 * term     = number | [number] "sqrt" number */
static bool read_distance(Reader *reader, Words words, const char **canonical) {
    Text text = {.arena = reader->arena};
    for (uint32_t i = 0; i < words.count; i++)
        text_format(&text, "%s ", words.at[i].text);
    const char *at = text_string(&text);
    SurdSum sum = {.arena = reader->arena};
    for (bool is_sound = at != NULL; is_sound; is_sound = take_sign(&at, "+")) {
        uint64_t times = 1;
        uint64_t square = 1;
        bool has_times = take_number(&at, &times);
        if (take_sign(&at, "sqrt") ? !take_number(&at, &square) : !has_times)
            break;
        surd_add(&sum, times, square);
        if (*at == '\0') {
            *canonical = surd_text(&sum);
            return *canonical != NULL;
        }
    }
    return FAIL(reader, words.span,
                "a distance is written exactly, in whole numbers, as in '17 + 12 sqrt 2'");
}

/* assertion = ("length" | "solutions" | "classes" | "positions") figure
 *           | "distance" distance | "impossible" */
static bool read_assertion(Reader *reader, Syntax *syntax, Words words, Assertion assertion) {
    size_t choice = 0;
    if (!words_choose(reader, words, 0,
                      assertion.is_claim ? "something to claim" : "something to expect",
                      assertion_words, LENGTH_OF(assertion_words), &choice))
        return false;
    assertion.kind = assertion_kinds[choice];
    assertion.text = "";
    if (assertion.kind == ASSERT_POSITIONS && syntax->kind == KIND_TOUR)
        return FAIL(reader, words.at[0].span,
                    "a tour has no positions to count; did you mean 'solutions'?");
    if (syntax->kind == KIND_CHESS && assertion.kind != ASSERT_LENGTH &&
        assertion.kind != ASSERT_SOLUTIONS && assertion.kind != ASSERT_IMPOSSIBLE)
        return FAIL(reader, words.at[0].span,
                    "'%s' does not suit a chess problem, which has 'length', 'solutions' and "
                    "'impossible'",
                    assertion_words[choice]);
    if (syntax->setup && assertion.kind != ASSERT_SOLUTIONS && assertion.kind != ASSERT_CLASSES &&
        assertion.kind != ASSERT_IMPOSSIBLE)
        return FAIL(reader, words.at[0].span,
                    "'%s' does not suit a puzzle without moves, which has 'solutions', 'classes' "
                    "and 'impossible'",
                    assertion_words[choice]);
    if (assertion.kind == ASSERT_DISTANCE && syntax->tour.model.aim != AIM_MOST_DISTANCE)
        return FAIL(
            reader, words.at[0].span,
            "'distance' needs a 'route' with 'longest distance'; a number of moves is a 'length'");
    if (assertion.kind == ASSERT_DISTANCE)
        return read_distance(reader, words_from(words, 1), &assertion.text) &&
               LIST_ADD(reader->arena, syntax->assertions, assertion);
    bool has_figure = assertion.kind != ASSERT_IMPOSSIBLE;
    return (!has_figure || read_figure(reader, words_from(words, 1), &assertion.text)) &&
           words_end_at(reader, words, 1U + has_figure,
                        has_figure ? "expect length 23" : "expect impossible") &&
           LIST_ADD(reader->arena, syntax->assertions, assertion);
}

/* expect = "expect" assertion */
bool read_expect(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    return words_split(reader, statement->rest, &words) &&
           read_assertion(reader, syntax, words,
                          (Assertion){.place = span_place(statement->keyword)});
}

/* claim = "claim" assertion */
bool read_claim(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    return words_split(reader, statement->rest, &words) &&
           read_assertion(reader, syntax, words,
                          (Assertion){.is_claim = true, .place = span_place(statement->keyword)});
}

/* slow = "slow" ("expect" | "claim") assertion */
bool read_slow(Reader *reader, Syntax *syntax, const Statement *statement) {
    static const char *const keywords[] = {"expect", "claim"};
    Words words;
    size_t choice = 0;
    return words_split(reader, statement->rest, &words) &&
           words_choose(reader, words, 0, "the kind of line", keywords, LENGTH_OF(keywords),
                        &choice) &&
           read_assertion(reader, syntax, words_from(words, 1),
                          (Assertion){.is_claim = choice == 1,
                                      .place = span_place(statement->keyword),
                                      .is_slow = true});
}

/* solution = "solution" text */
bool read_solution(Reader *reader, Syntax *syntax, const Statement *statement) {
    Assertion assertion = {.kind = ASSERT_SOLUTION, .place = span_place(statement->keyword)};
    if (!read_free_text(reader, statement, &assertion.text))
        return false;
    if (!assertion.text)
        return FAIL(reader, span_end(statement->rest),
                    syntax->setup ? "expected a word for each cell, as in 'solution A . / . A'"
                    : syntax->kind == KIND_TOUR
                        ? "expected the cells in order, as in 'solution a1 b3 c1'"
                        : "expected moves, as in 'solution 3-4 5-3'");
    return LIST_ADD(reader->arena, syntax->assertions, assertion);
}
