/* What a certificate calls the contents of a cell. */
#ifndef LF_VERIFY_LOGIC_WORDS_H
#define LF_VERIFY_LOGIC_WORDS_H

#include "model/puzzle.h"

/* The piece's name; for the cells of a block after its first, "A+1", "A+2" and so on. NULL when
 * memory is out. */
static inline const char *value_word(Arena *arena, const Puzzle *puzzle, Value value) {
    const ValueInfo *info = &puzzle->values[value];
    return info->head == value
               ? info->name
               : arena_format(arena, "%s+%u", info->name, (unsigned)(value - info->head));
}

#endif
