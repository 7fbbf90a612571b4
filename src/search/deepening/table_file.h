/* Pattern tables saved from one run to the next.
 *
 * A file is a TableHeader and then the table's entries, and is named after a hash of its key. It is
 * used only if the whole key matches and the checksum holds; otherwise the table is built again. */
#ifndef LF_SEARCH_DEEPENING_TABLE_FILE_H
#define LF_SEARCH_DEEPENING_TABLE_FILE_H

#include "search/deepening/table.h"

/* Whether there is a file that may hold this table. */
bool table_file_exists(const Budget *budget, const SiteGraph *graph, const Pattern *pattern,
                       bool compact);
/* Fills an empty table from its file, or leaves it empty and returns false. */
bool table_file_load(const Budget *budget, const SiteGraph *graph, PatternTable *table);
/* A table that cannot be saved is simply built again next time. */
void table_file_save(const Budget *budget, const SiteGraph *graph, PatternTable *table);

#endif
