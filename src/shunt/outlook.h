/* Guesses about a state, for the beam. Nothing is proved by them. */
#ifndef LF_SHUNT_OUTLOOK_H
#define LF_SHUNT_OUTLOOK_H

#include "shunt/shunt.h"

/* Alike vehicles that follow one another in a section. */
typedef struct ShuntCut {
    Value value;
    uint32_t section, count;
} ShuntCut;

/* What the first goal suggests. */
typedef struct ShuntOutlook {
    const Shunt *shunt;
    uint32_t totals[TRAIN_MAX_VALUES];
    uint32_t columns[TRAIN_MAX_VALUES]; /* where each kind ends up, plus one; 0 if anywhere */
    bool *is_home;                      /* by section, and then value */
    Value *wanted;                      /* by cell, where some goal names that very cell */
    ShuntCut *cuts;                     /* scratch */
} ShuntOutlook;

typedef struct ShuntGlance {
    /* Equal for states with the same order in each section, and the same gaps that matter. */
    uint64_t likeness;
    uint32_t disorder;
} ShuntGlance;

bool shunt_outlook_begin(ShuntOutlook *outlook, const Shunt *shunt);
ShuntGlance shunt_glance(const ShuntOutlook *outlook, const Value *state);

#endif
