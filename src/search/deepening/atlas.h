/* The tables for one target, grown only when searches have cost more than bigger ones would. */
#ifndef LF_SEARCH_DEEPENING_ATLAS_H
#define LF_SEARCH_DEEPENING_ATLAS_H

#include "model/answer.h"
#include "scale/crew.h"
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
/* The size of the groups, from 1. It changes whenever the estimator does. */
uint32_t atlas_level(const Atlas *atlas);
EstimatorCost atlas_cost(const Atlas *atlas, uint32_t level);
/* The most memory that would be in use, with that level's tables. */
double atlas_peak_bytes(const Atlas *atlas, uint32_t level);
const SiteMaps *atlas_symmetries(const Atlas *atlas);
/* The effort that an automaton is worth by now. */
uint32_t atlas_automaton_effort(const Atlas *atlas, bool keep_ties);
/* NULL when memory is out. */
const Automaton *atlas_automaton(Atlas *atlas, bool keep_ties, uint32_t effort);

/* Records the work of a search, in positions. */
void atlas_charge(Atlas *atlas, double work);
/* The level that the work so far and `expected` more would pay for, or else the present one. */
uint32_t atlas_level_worth(Atlas *atlas, double expected);
/* Builds that level's tables, which makes the old estimator invalid. Returns whether it did;
 * running short of memory only means that it does not. */
bool atlas_raise(Atlas *atlas, uint32_t level);
/* Both of those. */
bool atlas_grow(Atlas *atlas, double expected);
/* A call of the crew, which brings each rank's atlas to the level, but for followers that have no
 * room. False when the budget is out. */
bool atlas_share(Atlas *atlas, uint32_t level, Crew *crew);

/* The answer where the tables show that no root can reach the target. */
Answer answer_out_of_reach(void);

#endif
