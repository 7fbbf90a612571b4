/* Filling the tables of an estimator, alone or as a crew. */
#ifndef LF_SEARCH_DEEPENING_TABLE_SHARE_H
#define LF_SEARCH_DEEPENING_TABLE_SHARE_H

#include "scale/crew.h"
#include "search/deepening/estimator.h"

/* A call of the crew, whose ranks have all laid out the same estimator; or pass NULL, if they have
 * no room for it. A table that some rank has, or finds saved, is copied. The others are divided
 * among the ranks that may build, of which the leader is one. False when the budget is out. */
bool tables_share(Crew *crew, Estimator *estimator, bool may_build);

#endif
