/* Growing arrays and a hash table, both in an arena. */
#ifndef LF_LANG_TABLE_H
#define LF_LANG_TABLE_H

#include "base/arena.h"

/* All-zero is an empty list. */
#define LIST_OF(Type)                                      \
    struct {                                               \
        Type *at; /* NOLINT(bugprone-macro-parentheses) */ \
        uint32_t count;                                    \
        size_t capacity;                                   \
    }

/* Adds an item, and is false when memory is out. */
#define LIST_ADD(arena, list, ...)                                                          \
    (arena_reserve((arena), (void *)&(list).at, &(list).capacity, (size_t)(list).count + 1, \
                   sizeof(__typeof__(*(list).at))) &&                                       \
     ((list).at[(list).count++] = (__VA_ARGS__), true))

#define NOT_IN_TABLE UINT32_MAX

/* Numbers its keys 0, 1, 2... as they are added. All-zero is an empty table. */
typedef struct KeyTable {
    struct KeyEntry *entries;
    uint32_t count, capacity;
} KeyTable;

uint32_t key_find(const KeyTable *table, const void *key, size_t size);
/* The key's number, which is the old `count` if the key is new; NOT_IN_TABLE when memory is out.
 * The key is not copied. */
uint32_t key_add(Arena *arena, KeyTable *table, const void *key, size_t size);

#endif
