/* Hamiltonian cycle problems in the format of TSPLIB. */
#include "import/graph.h"

#define BLANKS " \t\n"
#define HEADER_GAPS " \t:"

static bool is_remark(Slice key) {
    return slice_is(key, "name") || slice_is(key, "comment");
}

static ImportFit fit_hcp(const char *text, size_t length) {
    Slice rest = {text, length};
    for (;;) {
        Slice line = slice_full_line(&rest);
        Slice key = slice_field(&line, HEADER_GAPS);
        if (slice_is(key, "edge_data_section") || slice_is(key, "edge_data_format") ||
            (slice_is(key, "type") && slice_is(slice_field(&line, HEADER_GAPS), "hcp")))
            return FIT_CERTAIN;
        if (!is_remark(key) && !slice_is(key, "dimension"))
            return FIT_NO;
    }
}

/* Reads the edges from one vertex: a single one, or in an adjacency list all up to a -1. */
static bool read_neighbours(ImportedGraph *graph, Slice *rest, uint32_t from, bool is_list) {
    do {
        Slice word = slice_field(rest, BLANKS);
        uint32_t to = 0;
        if (is_list && slice_is(word, "-1"))
            break;
        if (!imported_graph_read_vertex(graph, word, &to) ||
            !imported_graph_join(graph, word, from, to))
            return false;
    } while (is_list);
    return true;
}

static bool read_edge_data(ImportedGraph *graph, Slice key, Slice *rest, bool is_list) {
    if (graph->vertex_count == 0)
        return IMPORT_FAIL(graph->import, key, "a line such as 'DIMENSION : 20' must come first");
    for (Slice word; !slice_is(word = slice_field(rest, BLANKS), "-1");) {
        uint32_t from = 0;
        if (slice_is(word, "eof"))
            break;
        if (word.length == 0)
            return IMPORT_FAIL(graph->import, key,
                               "this section does not end with -1; is the file cut short?");
        if (!imported_graph_read_vertex(graph, word, &from) ||
            !read_neighbours(graph, rest, from, is_list))
            return false;
    }
    /* An adjacency list may well give each edge from both ends. */
    if (is_list)
        graph->repeats = 0;
    return true;
}

static bool read_header(ImportedGraph *graph, Slice key, Slice value, bool *is_list) {
    Import *import = graph->import;
    if (slice_is(key, "type"))
        return slice_is(value, "hcp") ||
               IMPORT_FAIL(import, value, "only the type HCP can be read, not '%.*s'",
                           SLICE_SHOWN(value));
    if (slice_is(key, "dimension"))
        return graph->vertex_count > 0 ? IMPORT_FAIL(import, key, "the dimension is given twice")
                                       : imported_graph_read_size(graph, value);
    if (slice_is(key, "edge_data_format")) {
        *is_list = slice_is(value, "adj_list");
        return *is_list || slice_is(value, "edge_list") ||
               IMPORT_FAIL(import, value, "the format of the edges is EDGE_LIST or ADJ_LIST");
    }
    if (slice_begins(key, "fixed_edges"))
        return IMPORT_FAIL(import, key,
                           "a tour cannot be made to use given edges; put a vertex of its own in "
                           "the middle of each, and remove this section");
    return is_remark(key) ||
           IMPORT_FAIL(import, key,
                       "expected NAME, COMMENT, TYPE, DIMENSION, EDGE_DATA_FORMAT, "
                       "EDGE_DATA_SECTION or EOF, not '%.*s'",
                       SLICE_SHOWN(key));
}

static bool read_hcp(ImportedGraph *graph) {
    Slice rest = {graph->import->text, graph->import->length};
    bool is_list = false;
    bool has_edges = false;
    for (Slice line; (line = slice_full_line(&rest)).length > 0;) {
        Slice key = slice_field(&line, HEADER_GAPS);
        Slice value = slice_field(&line, HEADER_GAPS);
        if (slice_is(key, "edge_data_section")) {
            rest = (Slice){value.at, (size_t)(rest.at + rest.length - value.at)};
            has_edges = true;
            if (!read_edge_data(graph, key, &rest, is_list))
                return false;
        } else if (!slice_is(key, "eof") && !read_header(graph, key, value, &is_list)) {
            return false;
        }
    }
    return has_edges || IMPORT_FAIL(graph->import, rest, "expected an EDGE_DATA_SECTION");
}

static bool convert_hcp(Import *import) {
    ImportedGraph graph = imported_graph_begin(import, 1);
    return imported_graph_end(&graph, read_hcp(&graph));
}

const Importer HCP_IMPORTER = {"hcp", "a graph in the HCP format", fit_hcp, convert_hcp};
