/* Hamiltonian cycle problems in the format of TSPLIB. */
#include "import/graph.h"

#define BLANKS " \t\n"
#define HEADER_GAPS " \t:"

static bool is_remark(Scrap key) {
    return scrap_is(key, "name") || scrap_is(key, "comment");
}

static ImportFit fit_hcp(const char *text, size_t length) {
    Scrap rest = {text, length};
    for (;;) {
        Scrap line = scrap_line(&rest);
        Scrap key = scrap_word(&line, HEADER_GAPS);
        if (scrap_is(key, "edge_data_section") || scrap_is(key, "edge_data_format") ||
            (scrap_is(key, "type") && scrap_is(scrap_word(&line, HEADER_GAPS), "hcp")))
            return FIT_CERTAIN;
        if (!is_remark(key) && !scrap_is(key, "dimension"))
            return FIT_NO;
    }
}

/* Reads the edges from one vertex: a single one, or in an adjacency list all up to a -1. */
static bool read_neighbours(ImportedGraph *graph, Scrap *rest, uint32_t from, bool is_list) {
    do {
        Scrap word = scrap_word(rest, BLANKS);
        uint32_t to = 0;
        if (is_list && scrap_is(word, "-1"))
            break;
        if (!imported_graph_read_vertex(graph, word, &to) ||
            !imported_graph_join(graph, word, from, to))
            return false;
    } while (is_list);
    return true;
}

static bool read_edge_data(ImportedGraph *graph, Scrap key, Scrap *rest, bool is_list) {
    if (graph->vertex_count == 0)
        return SCRAP_FAIL(graph->import, key, "a line such as 'DIMENSION : 20' must come first");
    for (Scrap word; !scrap_is(word = scrap_word(rest, BLANKS), "-1");) {
        uint32_t from = 0;
        if (scrap_is(word, "eof"))
            break;
        if (word.length == 0)
            return SCRAP_FAIL(graph->import, key,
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

static bool read_header(ImportedGraph *graph, Scrap key, Scrap value, bool *is_list) {
    Import *import = graph->import;
    if (scrap_is(key, "type"))
        return scrap_is(value, "hcp") ||
               SCRAP_FAIL(import, value, "only the type HCP can be read, not '%.*s'",
                          SCRAP_SHOWN(value));
    if (scrap_is(key, "dimension"))
        return graph->vertex_count > 0 ? SCRAP_FAIL(import, key, "the dimension is given twice")
                                       : imported_graph_read_size(graph, value);
    if (scrap_is(key, "edge_data_format")) {
        *is_list = scrap_is(value, "adj_list");
        return *is_list || scrap_is(value, "edge_list") ||
               SCRAP_FAIL(import, value, "the format of the edges is EDGE_LIST or ADJ_LIST");
    }
    if (scrap_begins(key, "fixed_edges"))
        return SCRAP_FAIL(import, key,
                          "a tour cannot be made to use given edges; put a vertex of its own in "
                          "the middle of each, and remove this section");
    return is_remark(key) ||
           SCRAP_FAIL(import, key,
                      "expected NAME, COMMENT, TYPE, DIMENSION, EDGE_DATA_FORMAT, "
                      "EDGE_DATA_SECTION or EOF, not '%.*s'",
                      SCRAP_SHOWN(key));
}

static bool read_hcp(ImportedGraph *graph) {
    Scrap rest = {graph->import->text, graph->import->length};
    bool is_list = false;
    bool has_edges = false;
    for (Scrap line; (line = scrap_line(&rest)).length > 0;) {
        Scrap key = scrap_word(&line, HEADER_GAPS);
        Scrap value = scrap_word(&line, HEADER_GAPS);
        if (scrap_is(key, "edge_data_section")) {
            rest = (Scrap){value.at, (size_t)(rest.at + rest.length - value.at)};
            has_edges = true;
            if (!read_edge_data(graph, key, &rest, is_list))
                return false;
        } else if (!scrap_is(key, "eof") && !read_header(graph, key, value, &is_list)) {
            return false;
        }
    }
    return has_edges || SCRAP_FAIL(graph->import, rest, "expected an EDGE_DATA_SECTION");
}

static bool convert_hcp(Import *import) {
    ImportedGraph graph = imported_graph_begin(import, 1);
    return imported_graph_end(&graph, read_hcp(&graph));
}

const Importer HCP_IMPORTER = {"hcp", "a graph in the HCP format", fit_hcp, convert_hcp};
