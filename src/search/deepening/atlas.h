/* The tables for one target, grown only when searches have cost more than bigger ones would. */
#ifndef LF_SEARCH_DEEPENING_ATLAS_H
#define LF_SEARCH_DEEPENING_ATLAS_H

#include "model/answer.h"
#include "search/deepening/automaton.h"
#include "search/deepening/estimator.h"

typedef struct Atlas Atlas;

/* Keeps atlases from one puzzle to the next. Begin with `Shelf shelf = {.budget = budget}`. */
typedef struct Shelf {
    Budget *budget;
    SiteOrderMemo memo;
    Atlas *atlases;
} Shelf;

/* The atlas for a target, old or new, with at least its smallest tables. It lasts until the shelf
 * is next trimmed. NULL when the budget is out. */
Atlas *shelf_atlas(Shelf *shelf, const Target *target, bool random_access);
/* Frees all but the `keep` atlases that were asked for last. */
void shelf_trim(Shelf *shelf, unsigned keep);

const Estimator *atlas_estimator(const Atlas *atlas);
/* Counts from 1, and changes whenever the estimator does. */
uint32_t atlas_generation(const Atlas *atlas);
const SiteMaps *atlas_symmetries(const Atlas *atlas);
/* NULL when memory is out. */
const Automaton *atlas_automaton(Atlas *atlas, bool keep_ties);

/* Records the work of a search, in positions. */
void atlas_charge(Atlas *atlas, double work);
/* Builds bigger tables if the work so far and `expected` more would pay for them, which makes the
 * old estimator invalid. Returns whether it did; running short of memory only means that it does
 * not. */
bool atlas_grow(Atlas *atlas, double expected);

/* The answer where the tables show that no root can reach the target. */
Answer answer_out_of_reach(void);

#endif
