/* Memory that is freed all at once. */
#ifndef LF_BASE_ARENA_H
#define LF_BASE_ARENA_H

#include "base/budget.h"

/* Begin with `Arena arena = {.budget = budget}`. One thread at a time. */
typedef struct Arena {
    Budget *budget;
    struct ArenaBlock *blocks;
    char *spare;
    size_t spare_bytes;
    bool failed; /* some allocation failed, so a run of them can be checked once */
} Arena;

/* Zeroed memory, or NULL when the budget is out. A count of zero is allowed. Arrays of 64 bytes or
 * more are aligned to 64, so that those of two threads never begin in one cache line. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
/* As budget_reserve. The outgrown array stays in the arena. */
bool arena_reserve(Arena *arena, void *array_address, size_t *capacity, size_t needed, size_t size);
/* A terminated copy of `length` bytes. */
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* Frees everything. The arena can be used again. */
void arena_free(Arena *arena);

#endif
