/* Splitting positions into disjoint cases, each a set of values for some cells, until it is plain
 * in each case whether a ban applies. */
#ifndef LF_LANG_CASES_H
#define LF_LANG_CASES_H

#include "lang/syntax.h"
#include "model/taboo.h"

/* It applies when all its tests hold. */
typedef struct Ban {
    const CaseTest *tests;
    uint32_t test_count;
    Span span;
    bool is_after; /* it looks at the position after the action */
} Ban;

typedef LIST_OF(Ban) Bans;

typedef struct Splitter Splitter;
struct Splitter {
    const Puzzle *puzzle;
    Bans bans;
    const Action *action; /* for the bans that look after it */
    /* Called for each case in which no ban applies. False stops the splitting. */
    bool (*take_case)(Splitter *splitter);
    void *context;
    uint64_t work_left;
    Span blame; /* of the ban that was last looked into */

    uint64_t *known;   /* for each cell, what it may hold in the case at hand */
    uint32_t *slot_at; /* for each cell, its slot in the action, or NO_SOURCE */
    Cell *asked;       /* the cells that the case has narrowed, with repeats */
    uint32_t depth;
    uint64_t *saved;
    Value *position;
};

/* Adds the bans that some conditions make. */
bool bans_compile(Reader *reader, const Syntax *syntax, const ConditionSyntax *conditions,
                  uint32_t count, Bans *bans);
/* Every cell may at first hold anything that suits it. False when memory is out. */
bool splitter_begin(Splitter *splitter, Arena *arena, const Puzzle *puzzle);
/* False if it was stopped, or ran out of work or depth. */
bool splitter_run(Splitter *splitter);

static inline uint64_t *splitter_known(const Splitter *splitter, Cell cell) {
    return splitter->known + (size_t)cell * splitter->puzzle->set_words;
}

#endif
