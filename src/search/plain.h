/* The referee: a breadth-first search with no tricks, against which the others are tested. */
#ifndef LF_SEARCH_PLAIN_H
#define LF_SEARCH_PLAIN_H

#include "search/task.h"

Answer plain_search(const Task *task);

#endif
