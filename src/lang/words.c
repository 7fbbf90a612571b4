#include "lang/words.h"

#include "base/spelling.h"
#include "base/text.h"
#include "lang/formula.h"
#include "lang/typography.h"

#include <inttypes.h>
#include <string.h>

typedef LIST_OF(Word) WordList;

static bool count_words(Reader *reader, Span span, uint64_t count) {
    if (count > MAX_WORDS - reader->words_made)
        return FAIL(reader, span, "too many words: a puzzle may have %d in all", MAX_WORDS);
    reader->words_made += (size_t)count;
    return true;
}

/* word = (character | "{" formula "}")+ */
bool word_make(Reader *reader, Span span, Word *word) {
    if (!count_words(reader, span, 1))
        return false;
    const char *typed = span_text(span);
    Text text = {.arena = reader->arena};
    for (uint32_t at = 0; at < span.length; at++) {
        if (typed[at] != '{') {
            text_add_bytes(&text, typed + at, is_blank(typed[at]) ? 0 : 1);
            continue;
        }
        const char *closing = memchr(typed + at, '}', span.length - at);
        if (!closing)
            return FAIL(reader, span_part(span, at, 1), "this formula is not closed: expected '}'");
        uint32_t end = (uint32_t)(closing - typed);
        int64_t value = 0;
        if (!formula_value(reader, span_part(span, at + 1, end - at - 1), &value))
            return false;
        text_format(&text, "%" PRId64, value);
        at = end;
    }
    *word = (Word){text_string(&text), span};
    return word->text != NULL;
}

/* The length of the sign that `text` begins with, or 0. */
static uint32_t sign_length(Span text) {
    const char *at = span_text(text);
    if (at[0] == '-')
        return text.length > 1 && at[1] == '>' ? 2 : 0;
    if (at[0] == '<' || at[0] == '>')
        return text.length > 1 && at[1] == '=' ? 2 : 1;
    return at[0] == ':' || at[0] == '=' || at[0] == '/';
}

static uint32_t word_length(Span text) {
    bool in_formula = false;
    bool in_brackets = false;
    for (uint32_t at = 0; at < text.length; at++) {
        char next = span_text(text)[at];
        if (next == '{' || next == '}')
            in_formula = next == '{';
        else if (in_formula)
            continue;
        else if (next == '(' || next == ')')
            in_brackets = next == '(';
        else if (sign_length(span_from(text, at)) > 0 || (is_blank(next) && !in_brackets))
            return at;
    }
    return text.length;
}

bool words_split(Reader *reader, Span text, Words *words) {
    WordList list = {0};
    for (Span rest = span_trim(text); rest.length > 0;) {
        uint32_t length = sign_length(rest);
        if (length == 0)
            length = word_length(rest);
        Word word;
        if (!word_make(reader, span_part(rest, 0, length), &word) ||
            !LIST_ADD(reader->arena, list, word))
            return false;
        rest = span_trim(span_from(rest, length));
    }
    *words = (Words){list.at, list.count, text};
    return true;
}

/* repeat = word "*" number */
static bool expand_repeat(Reader *reader, const Word *word, const char *star, WordList *list) {
    if (star == word->text || star[1] == '\0')
        return FAIL(reader, word->span, "a repeat is written without spaces, as in 'F*3'");
    uint32_t times = 0;
    Word repeated = {arena_string(reader->arena, word->text, (size_t)(star - word->text)),
                     word->span};
    if (!repeated.text ||
        !word_part_number(reader, word, star + 1, strlen(star + 1), "the number of repeats", 0,
                          MAX_CELLS, &times) ||
        !count_words(reader, word->span, times))
        return false;
    for (uint32_t i = 0; i < times; i++)
        if (!LIST_ADD(reader->arena, *list, repeated))
            return false;
    return true;
}

/* The length of the letters that both ends of a range begin with, as in `u1..u8`. */
static size_t range_stem(const char *first, const char *last) {
    size_t stem = 0;
    while (is_name_byte(first[stem]) && !is_digit(first[stem]) && first[stem] == last[stem])
        stem++;
    return is_digit(first[stem]) && is_digit(last[stem]) ? stem : 0;
}

/* range = [stem] number ".." [stem] number */
static bool expand_range(Reader *reader, const Word *word, const char *dots, WordList *list) {
    uint32_t first = 0;
    uint32_t last = 0;
    size_t stem = range_stem(word->text, dots + 2);
    if (!word_part_number(reader, word, word->text + stem, (size_t)(dots - word->text) - stem,
                          "the start of a range", 0, INT32_MAX, &first) ||
        !word_part_number(reader, word, dots + 2 + stem, strlen(dots + 2 + stem),
                          "the end of a range", 0, INT32_MAX, &last))
        return false;
    uint32_t count = MAX(first, last) - MIN(first, last) + 1;
    if (!count_words(reader, word->span, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = first < last ? first + i : first - i;
        Word next = {arena_format(reader->arena, "%.*s%u", (int)stem, word->text, number),
                     word->span};
        if (!next.text || !LIST_ADD(reader->arena, *list, next))
            return false;
    }
    return true;
}

/* list = (repeat | range | word)* */
bool words_expand(Reader *reader, Words words, Words *expanded) {
    WordList list = {0};
    for (uint32_t i = 0; i < words.count; i++) {
        const Word *word = &words.at[i];
        const char *star = strchr(word->text, '*');
        const char *dots = strstr(word->text, "..");
        bool added = false;
        if (star)
            added = expand_repeat(reader, word, star, &list);
        else if (dots && dots != word->text && dots[2] != '\0' && dots[2] != '.')
            added = expand_range(reader, word, dots, &list);
        else
            added = LIST_ADD(reader->arena, list, *word);
        if (!added)
            return false;
    }
    *expanded = (Words){list.at, list.count, words.span};
    return true;
}

Words words_part(Words words, uint32_t first, uint32_t end) {
    if (first < end)
        return (Words){words.at + first, end - first,
                       span_join(words.at[first].span, words.at[end - 1].span)};
    return (Words){.span = first < words.count ? words.at[first].span : span_end(words.span)};
}

Words words_from(Words words, uint32_t first) {
    return words_part(words, first, words.count);
}

uint32_t words_find(Words words, const char *sign) {
    uint32_t index = 0;
    while (index < words.count && strcmp(words.at[index].text, sign) != 0)
        index++;
    return index;
}

bool words_end_at(Reader *reader, Words words, uint32_t count, const char *form) {
    if (words.count <= count)
        return true;
    return FAIL(reader, words_from(words, count).span, "unexpected '%s': the form is '%s'",
                words.at[count].text, form);
}

const char *words_join(Reader *reader, Words words) {
    Text text = {.arena = reader->arena};
    for (uint32_t i = 0; i < words.count; i++)
        text_format(&text, "%s%s", i == 0 || word_is(&words.at[i], ":") ? "" : " ",
                    words.at[i].text);
    return text_string(&text);
}

bool word_is(const Word *word, const char *keyword) {
    size_t at = 0;
    while (keyword[at] != '\0' && lower_case(word->text[at]) == keyword[at])
        at++;
    return keyword[at] == '\0' && word->text[at] == '\0';
}

bool words_choose(Reader *reader, Words words, uint32_t index, const char *what,
                  const char *const *keywords, size_t count, size_t *choice) {
    for (*choice = 0; index < words.count && *choice < count; ++*choice)
        if (word_is(&words.at[index], keywords[*choice]))
            return true;
    Text list = {.arena = reader->arena};
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            text_add(&list, i + 1 == count ? " or " : ", ");
        text_add(&list, keywords[i]);
    }
    if (!text_string(&list))
        return false;
    if (index >= words.count)
        return FAIL(reader, span_end(words.span), "expected %s: %s", what, list.bytes);
    const Word *word = &words.at[index];
    return FAIL(reader, word->span, "'%s' is not %s (%s)%s", word->text, what, list.bytes,
                reader_suggest(reader, nearest_word(word->text, keywords, count), ""));
}

bool word_part_number(Reader *reader, const Word *word, const char *text, size_t length,
                      const char *what, uint32_t least, uint32_t most, uint32_t *number) {
    bool negative = length > 1 && text[0] == '-';
    size_t end = negative;
    uint64_t value = 0;
    for (; end < length && is_digit(text[end]); end++)
        value = MIN(value * 10 + (uint64_t)(text[end] - '0'), (uint64_t)most + 1);
    if (key_find(&reader->parameter_names, text, length) != NOT_IN_TABLE)
        return FAIL(reader, word->span, "a parameter goes in braces; did you mean '{%.*s}'?",
                    (int)length, text);
    if (length == 0 || end < length)
        return FAIL(reader, word->span, "%s must be a whole number or a {formula}, not '%.*s'",
                    what, (int)length, text);
    if (negative || value < least)
        return FAIL(reader, word->span, "%s must be at least %u, not %.*s", what, least,
                    (int)length, text);
    if (value > most)
        return FAIL(reader, word->span, "%s is too large: %.*s, where the limit is %u", what,
                    (int)length, text, most);
    *number = (uint32_t)value;
    return true;
}

bool words_number(Reader *reader, Words words, uint32_t index, const char *what, uint32_t least,
                  uint32_t most, uint32_t *number) {
    if (index >= words.count)
        return FAIL(reader, span_end(words.span), "expected %s", what);
    const Word *word = &words.at[index];
    return word_part_number(reader, word, word->text, strlen(word->text), what, least, most,
                            number);
}

bool word_check_name(Reader *reader, const Word *word, const char *what) {
    size_t length = 0;
    while (is_name_byte(word->text[length]))
        length++;
    if (length > MAX_NAME_BYTES)
        return FAIL(reader, word->span, "the name is too long: the limit is %d bytes",
                    MAX_NAME_BYTES);
    char odd = word->text[length];
    if (odd == '\0') {
        typography_check_name(reader, word->text, word->span);
        return true;
    }
    const char *advice = "a name is made of letters, digits, '_' and non-ASCII symbols";
    if (odd == ',')
        advice = "words are separated by spaces, not commas";
    else if (odd == '.' && word->text[1] != '\0')
        advice = "put a space between each word and the next";
    return FAIL(reader, word->span, "'%s' cannot be the name of %s: %s", word->text, what, advice);
}
