/* A growing string. */
#ifndef LF_BASE_TEXT_H
#define LF_BASE_TEXT_H

#include "base/arena.h"

/* Begin with `Text text = {.arena = arena}`. After a failed allocation, additions are ignored. */
typedef struct Text {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
    bool failed;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* The terminated string, which lives in the arena; NULL if memory ran out on the way. */
const char *text_string(const Text *text);

#endif
