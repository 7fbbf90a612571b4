/* The words on a statement's own line. */
#ifndef LF_LANG_WORDS_H
#define LF_LANG_WORDS_H

#include "lang/reader.h"

typedef struct Word {
    const char *text; /* with its formulas worked out */
    Span span;        /* what was typed; the words of one repeat or range share it */
} Word;

typedef struct Words {
    const Word *at;
    uint32_t count;
    Span span; /* all of them; where there are none, the place for them */
} Words;

/* Splits at blanks, and round the signs : -> = < <= > >= and /, which are words of their own. */
bool words_split(Reader *reader, Span text, Words *words);
/* Writes out repeats and ranges: `F*3` and `1..4`. */
bool words_expand(Reader *reader, Words words, Words *expanded);
/* Makes a word of a span that has no blanks, except within brackets. */
bool word_make(Reader *reader, Span span, Word *word);

/* The words from `first` up to, but not including, `end`. */
Words words_part(Words words, uint32_t first, uint32_t end);
Words words_from(Words words, uint32_t first);
/* The index of the first word that is `sign`, or words.count. */
uint32_t words_find(Words words, const char *sign);
/* Refuses any word after the first `count`. `form` is a correct example of the statement. */
bool words_end_at(Reader *reader, Words words, uint32_t count, const char *form);

/* The words with a space between each and the next. NULL when memory is out. */
const char *words_join(Reader *reader, Words words);

/* Whether the word is `keyword`, which is in lower case, in any letter case. */
bool word_is(const Word *word, const char *keyword);
/* Which of the keywords the word at `index` is. `what` names one of them, as in "a metric". */
bool words_choose(Reader *reader, Words words, uint32_t index, const char *what,
                  const char *const *keywords, size_t count, size_t *choice);
/* Reads text[0..length) of the word as a number from `least` to `most`. `what` names it. */
bool word_part_number(Reader *reader, const Word *word, const char *text, size_t length,
                      const char *what, uint32_t least, uint32_t most, uint32_t *number);
/* The same for the whole word at `index`. */
bool words_number(Reader *reader, Words words, uint32_t index, const char *what, uint32_t least,
                  uint32_t most, uint32_t *number);
/* Refuses a word that cannot be a name. `what` says of what, as in "a piece". */
bool word_check_name(Reader *reader, const Word *word, const char *what);

#endif
