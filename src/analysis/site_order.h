/* A good order for the sites, which does not depend on the order they were typed in. */
#ifndef LF_ANALYSIS_SITE_ORDER_H
#define LF_ANALYSIS_SITE_ORDER_H

#include "analysis/slides.h"

/* Lists the sites so that edges join near neighbours in the list: a move between adjacent sites
 * leaves the order of the pieces alone, which is the cheapest thing a bitmap can do. Sites in
 * `marked` are told apart from the rest. */
void order_sites(const SiteGraph *graph, uint64_t marked, uint8_t *order);

#endif
