#include "import/graph.h"

#include "lang/limits.h"

/* The language's limits on words and on bytes, less room for the other statements. */
enum { MOST_WORDS = MAX_WORDS - 16, MOST_BYTES = MAX_TEXT_BYTES - 256 };

ImportedGraph imported_graph_begin(Import *import, uint32_t first_number) {
    return (ImportedGraph){.import = import,
                           .first_number = first_number,
                           .edges = {.budget = import->arena->budget, .words = 1}};
}

bool imported_graph_check_size(const ImportedGraph *graph, Slice place, uint64_t vertices,
                               uint64_t edges) {
    return vertices + 2 * edges <= MOST_WORDS ||
           IMPORT_FAIL(graph->import, place,
                       "the graph is too large: its vertices and twice its edges may come to %d",
                       MOST_WORDS);
}

bool imported_graph_read_size(ImportedGraph *graph, Slice word) {
    if (!slice_number(word, &graph->vertex_count) || graph->vertex_count == 0)
        return IMPORT_FAIL(graph->import, word, "expected the number of vertices, from 1 up");
    return imported_graph_check_size(graph, word, graph->vertex_count, 0);
}

bool imported_graph_read_vertex(const ImportedGraph *graph, Slice word, uint32_t *vertex) {
    uint32_t number = 0;
    if (!slice_number(word, &number))
        return IMPORT_FAIL(graph->import, word, "expected the number of a vertex, from 1 to %u",
                           graph->vertex_count);
    *vertex = number - 1;
    return *vertex < graph->vertex_count ||
           IMPORT_FAIL(graph->import, word,
                       "there is no vertex %.*s: they are numbered from 1 to %u", SLICE_SHOWN(word),
                       graph->vertex_count);
}

bool imported_graph_join(ImportedGraph *graph, Slice place, uint32_t from, uint32_t to) {
    if (from == to) {
        graph->loops++;
        return true;
    }
    uint64_t key = (uint64_t)MIN(from, to) << 32 | MAX(from, to);
    uint32_t count = graph->edges.count;
    uint32_t number = keyset_add(&graph->edges, &key);
    graph->repeats += number < count;
    return number != NO_KEY &&
           imported_graph_check_size(graph, place, graph->vertex_count, graph->edges.count);
}

static void write_vertex(const ImportedGraph *graph, uint32_t vertex) {
    Text *leap = &graph->import->leap;
    text_add(leap, " ");
    if (graph->names)
        text_add(leap, graph->names[vertex]);
    else
        text_format(leap, "%u", vertex + graph->first_number);
}

static bool write_board(const ImportedGraph *graph) {
    Text *leap = &graph->import->leap;
    text_add(leap, "board graph\ncells");
    for (uint32_t vertex = 0; graph->names && vertex < graph->vertex_count; vertex++)
        write_vertex(graph, vertex);
    if (!graph->names)
        text_format(leap, " %u..%u", graph->first_number,
                    graph->first_number + graph->vertex_count - 1);
    for (uint32_t i = 0; i < graph->edges.count && leap->length <= MOST_BYTES; i++) {
        uint64_t key = *keyset_key(&graph->edges, i);
        text_add(leap, "\nline");
        write_vertex(graph, (uint32_t)(key >> 32));
        write_vertex(graph, (uint32_t)key);
    }
    return leap->length <= MOST_BYTES ||
           import_fail(graph->import, graph->import->text, 0,
                       "the graph is too large: as .leap text it passes the limit of 4 MiB");
}

static void warn_of_dropped(Import *import, uint32_t count, const char *what) {
    if (count > 0)
        import_add_warning(import, arena_format(import->arena, "%u %s%s left out", count, what,
                                                count == 1 ? " was" : "s were"));
}

static bool write_puzzle(const ImportedGraph *graph) {
    Import *import = graph->import;
    int64_t closed = import_parameter(import, "closed", 1);
    if (closed != 0 && closed != 1)
        return import_fail(import, import->text, 0,
                           "--set closed takes 1 for a cycle, or 0 for a path");
    if (closed && graph->vertex_count < 3)
        return import_fail(import, import->text, 0,
                           "a cycle needs at least three vertices, and the graph has %u; "
                           "--set closed=0 asks for a path",
                           graph->vertex_count);
    if (closed)
        text_add(&import->leap, "note A cycle through every vertex. For a path, write 'tour open', "
                                "or import with --set closed=0.\n");
    if (!write_board(graph))
        return false;
    text_add(&import->leap, closed ? "\ntour closed\n" : "\ntour open\n");
    warn_of_dropped(import, graph->loops, "loop");
    warn_of_dropped(import, graph->repeats, "repeated edge");
    return !import->arena->failed;
}

bool imported_graph_end(ImportedGraph *graph, bool is_read) {
    bool is_written = is_read && write_puzzle(graph);
    keyset_free(&graph->edges);
    return is_written;
}
