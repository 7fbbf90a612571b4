/* From bytes in any format that can be read to a puzzle. */
#ifndef LF_IMPORT_IMPORT_H
#define LF_IMPORT_IMPORT_H

#include "lang/parse.h"

typedef struct Imported {
    Parsed parsed;      /* its places are in the text as it was given */
    const char *text;   /* the terminated .leap text that was parsed, if it came to that */
    const char *caveat; /* NULL, or sentences that belong beside a verdict of impossible */
} Imported;

/* `from` is the name of a format. NULL is .leap, unless the text is certainly in another. */
Imported import_puzzle(Arena *arena, const ParseInput *input, const char *from);

/* NULL past the last. */
const char *import_format_name(size_t index);

#endif
