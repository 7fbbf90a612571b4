/* The names of pieces and groups. A word that is not known yet is taken for a piece; whether it
 * can ever appear is found out later, from the start and the rules. */
#ifndef LF_LANG_SYMBOLS_H
#define LF_LANG_SYMBOLS_H

#include "lang/syntax.h"

/* Before the first statement, and after the last. */
bool symbols_begin(Reader *reader, Syntax *syntax);
bool symbols_finish(Reader *reader, Syntax *syntax);

/* NULL if the word has not been met. */
Symbol *symbols_find(const Syntax *syntax, const Word *word);
/* Resolves the words of a rule, a goal or `fix`, which thereby names their pieces. */
bool symbols_resolve(Reader *reader, Syntax *syntax, Words words, Terms *terms);

static inline size_t symbol_set_words(const Syntax *syntax) {
    return bitset_words(syntax->symbols.count);
}

#endif
