/* From the state where a layered search ended to a list of moves. */
#ifndef LF_SEARCH_LAYERED_TRACE_H
#define LF_SEARCH_LAYERED_TRACE_H

#include "search/layered/front.h"

/* Crew. `meeting` is in the last layer of `forward`, and of `backward` unless that is NULL.
 * `reversed` is the space run backwards, or NULL if it cannot be. False when the budget is out. */
bool trace_solution(Front *forward, Front *backward, const Space *reversed, const uint64_t *meeting,
                    Answer *answer);

#endif
