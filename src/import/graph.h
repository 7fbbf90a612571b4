/* What the readers of graphs share: gathering edges, and writing them as a tour. */
#ifndef LF_IMPORT_GRAPH_H
#define LF_IMPORT_GRAPH_H

#include "base/keyset.h"
#include "import/slice.h"

/* Begin with imported_graph_begin, and always end with imported_graph_end. */
typedef struct ImportedGraph {
    Import *import;
    uint32_t vertex_count;
    uint32_t first_number; /* the name of vertex 0, where there are no names */
    const char **names;
    KeySet edges;
    uint32_t loops, repeats;
} ImportedGraph;

ImportedGraph imported_graph_begin(Import *import, uint32_t first_number);
/* Refuses sizes that the language cannot hold. `place` is where they come from. */
bool imported_graph_check_size(const ImportedGraph *graph, Slice place, uint64_t vertices,
                               uint64_t edges);
/* Sets the number of vertices from a word that declares it. */
bool imported_graph_read_size(ImportedGraph *graph, Slice word);
/* Reads the number of a vertex. */
bool imported_graph_read_vertex(const ImportedGraph *graph, Slice word, uint32_t *vertex);
/* Loops and repeats, which no tour can use, are only counted. */
bool imported_graph_join(ImportedGraph *graph, Slice place, uint32_t from, uint32_t to);
/* Writes the puzzle if the graph `is_read`, and frees it. */
bool imported_graph_end(ImportedGraph *graph, bool is_read);

extern const Importer EDGES_IMPORTER, DIMACS_IMPORTER, HCP_IMPORTER, GRAPH6_IMPORTER;

#endif
