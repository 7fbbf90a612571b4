#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 64, SHARED_BLOCK_BYTES = 8192 };

/* AddressSanitizer sees an overrun only where each array has a block to itself. */
#if defined(__SANITIZE_ADDRESS__) || defined(LEAPFROG_EXACT_BLOCKS)
enum { LARGEST_SHARED = 0 };
#else
enum { LARGEST_SHARED = SHARED_BLOCK_BYTES / 4 };
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *next;
} ArenaBlock;

static char *add_block(Arena *arena, size_t bytes) {
    ArenaBlock *block = budget_alloc(arena->budget, 1, LINE_BYTES + bytes);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return (char *)block + LINE_BYTES;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        bytes = SIZE_MAX / 2;
    if (bytes >= LARGEST_SHARED + (size_t)1)
        return add_block(arena, bytes);
    size_t alignment = bytes >= LINE_BYTES ? LINE_BYTES : 16;
    bytes = (bytes + alignment - 1) & ~(alignment - 1);
    size_t padding = arena->spare_bytes & (alignment - 1);
    if (!arena->spare || padding + bytes > arena->spare_bytes) {
        char *block = add_block(arena, SHARED_BLOCK_BYTES);
        if (!block)
            return NULL;
        arena->spare = block;
        arena->spare_bytes = SHARED_BLOCK_BYTES;
        padding = 0;
    }
    char *memory = arena->spare + padding;
    arena->spare = memory + bytes;
    arena->spare_bytes -= padding + bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    if (copy && count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

bool arena_reserve(Arena *arena, void *array_address, size_t *capacity, size_t needed,
                   size_t size) {
    if (needed <= *capacity)
        return true;
    size_t grown = needed > *capacity * 2 + 4 ? needed : *capacity * 2 + 4;
    void *fresh = arena_alloc(arena, grown, size);
    if (!fresh)
        return false;
    void *old = NULL;
    memcpy(&old, array_address, sizeof old);
    if (old)
        memcpy(fresh, old, *capacity * size);
    memcpy(array_address, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, text, length);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : arena_alloc(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *next = NULL; block; block = next) {
        next = block->next;
        budget_free(arena->budget, block);
    }
    *arena = (Arena){.budget = arena->budget};
}
