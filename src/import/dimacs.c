/* Graphs in the DIMACS format: "p edge 4 4", and then "e 1 2" for each edge. */
#include "import/graph.h"

#define BLANKS " \t"

/* Takes the next line that is not a comment, and its first word. */
static Scrap take_statement(Scrap *rest, Scrap *line) {
    for (;;) {
        *line = scrap_line(rest);
        Scrap kind = scrap_word(line, BLANKS);
        if (!scrap_is(kind, "c"))
            return kind;
    }
}

static bool names_graph(Scrap word) {
    return scrap_is(word, "edge") || scrap_is(word, "edges") || scrap_is(word, "col");
}

static ImportFit fit_dimacs(const char *text, size_t length) {
    Scrap rest = {text, length};
    Scrap line;
    bool fits = scrap_is(take_statement(&rest, &line), "p") &&
                names_graph(scrap_word(&line, BLANKS)) && line.length > 0;
    return fits ? FIT_CERTAIN : FIT_NO;
}

static bool check_line_ends(Import *import, Scrap line) {
    line = scrap_trim(line);
    return line.length == 0 ||
           SCRAP_FAIL(import, line, "unexpected '%.*s' at the end of the line", SCRAP_SHOWN(line));
}

/* edge = "e" vertex vertex [weight] */
static bool read_edge(ImportedGraph *graph, Scrap line, bool *has_weights) {
    Scrap place = scrap_trim(line);
    uint32_t from = 0;
    uint32_t to = 0;
    if (!imported_graph_read_vertex(graph, scrap_word(&line, BLANKS), &from) ||
        !imported_graph_read_vertex(graph, scrap_word(&line, BLANKS), &to))
        return false;
    *has_weights |= scrap_word(&line, BLANKS).length > 0;
    return check_line_ends(graph->import, line) && imported_graph_join(graph, place, from, to);
}

static bool read_edges(ImportedGraph *graph, Scrap rest, uint32_t *count) {
    bool has_weights = false;
    Scrap line;
    for (Scrap kind; (kind = take_statement(&rest, &line)).length > 0;) {
        if (scrap_is(kind, "n")) {
            has_weights = true;
            continue;
        }
        if (!scrap_is(kind, "e"))
            return SCRAP_FAIL(graph->import, kind,
                              "expected an edge such as 'e 1 2', or 'c' and a comment");
        if (!read_edge(graph, line, &has_weights))
            return false;
        ++*count;
    }
    import_add_warning(graph->import, has_weights ? "the weights were ignored" : NULL);
    return true;
}

static bool read_dimacs(ImportedGraph *graph) {
    Import *import = graph->import;
    Scrap rest = {import->text, import->length};
    Scrap line;
    Scrap kind = take_statement(&rest, &line);
    if (!scrap_is(kind, "p") || !names_graph(scrap_word(&line, BLANKS)))
        return SCRAP_FAIL(import, kind, "a DIMACS graph begins with 'p edge VERTICES EDGES'");
    if (!imported_graph_read_size(graph, scrap_word(&line, BLANKS)))
        return false;
    Scrap size = scrap_word(&line, BLANKS);
    uint32_t declared = 0;
    uint32_t count = 0;
    if (!scrap_number(size, &declared))
        return SCRAP_FAIL(import, size, "expected the number of edges");
    /* Each edge may be listed both ways. */
    if (!imported_graph_check_size(graph, size, graph->vertex_count, declared / 2) ||
        !check_line_ends(import, line) || !read_edges(graph, rest, &count))
        return false;
    return count == declared ||
           SCRAP_FAIL(import, size, "this declares %u edges, but the file has %u", declared, count);
}

static bool convert_dimacs(Import *import) {
    ImportedGraph graph = imported_graph_begin(import, 1);
    return imported_graph_end(&graph, read_dimacs(&graph));
}

const Importer DIMACS_IMPORTER = {"dimacs", "a DIMACS graph", fit_dimacs, convert_dimacs};
