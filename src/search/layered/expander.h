/* One thread's means of listing the packed states that lie one counted unit from a given one. */
#ifndef LF_SEARCH_LAYERED_EXPANDER_H
#define LF_SEARCH_LAYERED_EXPANDER_H

#include "search/layered/packed_rules.h"
#include "search/layered/pruner.h"
#include "search/units.h"

typedef struct Expander {
    const Space *space;
    const Codec *codec;
    const PackedRules *rules; /* NULL where the space is more than ground rules */
    const Pruner *pruner;
    unsigned worker;
    KeySet ends; /* the result */
    KeySet stops;
    Units units;
    Value *state;
    uint64_t *key, *next;
    const PackedAction **likely; /* the actions that passed their first test */
} Expander;

/* The caller sets the fields up to `worker`. False when memory is out; free it even then. */
bool expander_init(Expander *expander, Arena *arena);
/* False when the budget is out. */
bool expander_expand(Expander *expander, const uint64_t *key);
void expander_free(Expander *expander);

#endif
