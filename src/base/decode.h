/* Text as people save it, made clean. */
#ifndef LF_BASE_DECODE_H
#define LF_BASE_DECODE_H

#include "base/arena.h"

typedef struct Decoded {
    const char *text; /* terminated; NULL after a fault, or when memory is out */
    size_t length;
    const char *fault; /* why the bytes are not text */
    bool was_guessed;  /* they were not UTF-8, and were read as Windows-1252 */
} Decoded;

/* Gives valid UTF-8 with no byte order mark and no zero byte, whose lines end in \n. Every kind
 * of space but the tab becomes an ordinary one, invisible characters and Markdown fences are
 * dropped, and accents are joined to their letters. What can be seen keeps its line and its place
 * on it. Clean text comes back unchanged. */
Decoded decode_text(Arena *arena, const char *bytes, size_t length);

#endif
