/* Graphs in the DIMACS format: "p edge 4 4", and then "e 1 2" for each edge. */
#include "import/graph.h"

#define BLANKS " \t"

/* Takes the next line that is not a comment, and its first word. */
static Slice take_statement(Slice *rest, Slice *line) {
    for (;;) {
        *line = slice_full_line(rest);
        Slice kind = slice_field(line, BLANKS);
        if (!slice_is(kind, "c"))
            return kind;
    }
}

static bool names_graph(Slice word) {
    return slice_is(word, "edge") || slice_is(word, "edges") || slice_is(word, "col");
}

static ImportFit fit_dimacs(const char *text, size_t length) {
    Slice rest = {text, length};
    Slice line;
    bool fits = slice_is(take_statement(&rest, &line), "p") &&
                names_graph(slice_field(&line, BLANKS)) && line.length > 0;
    return fits ? FIT_CERTAIN : FIT_NO;
}

static bool check_line_ends(Import *import, Slice line) {
    line = slice_trim(line);
    return line.length == 0 ||
           IMPORT_FAIL(import, line, "unexpected '%.*s' at the end of the line", SLICE_SHOWN(line));
}

/* edge = "e" vertex vertex [weight] */
static bool read_edge(ImportedGraph *graph, Slice line, bool *has_weights) {
    Slice place = slice_trim(line);
    uint32_t from = 0;
    uint32_t to = 0;
    if (!imported_graph_read_vertex(graph, slice_field(&line, BLANKS), &from) ||
        !imported_graph_read_vertex(graph, slice_field(&line, BLANKS), &to))
        return false;
    *has_weights |= slice_field(&line, BLANKS).length > 0;
    return check_line_ends(graph->import, line) && imported_graph_join(graph, place, from, to);
}

static bool read_edges(ImportedGraph *graph, Slice rest, uint32_t *count) {
    bool has_weights = false;
    Slice line;
    for (Slice kind; (kind = take_statement(&rest, &line)).length > 0;) {
        if (slice_is(kind, "n")) {
            has_weights = true;
            continue;
        }
        if (!slice_is(kind, "e"))
            return IMPORT_FAIL(graph->import, kind,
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
    Slice rest = {import->text, import->length};
    Slice line;
    Slice kind = take_statement(&rest, &line);
    if (!slice_is(kind, "p") || !names_graph(slice_field(&line, BLANKS)))
        return IMPORT_FAIL(import, kind, "a DIMACS graph begins with 'p edge VERTICES EDGES'");
    if (!imported_graph_read_size(graph, slice_field(&line, BLANKS)))
        return false;
    Slice size = slice_field(&line, BLANKS);
    uint32_t declared = 0;
    uint32_t count = 0;
    if (!slice_number(size, &declared))
        return IMPORT_FAIL(import, size, "expected the number of edges");
    /* Each edge may be listed both ways. */
    if (!imported_graph_check_size(graph, size, graph->vertex_count, declared / 2) ||
        !check_line_ends(import, line) || !read_edges(graph, rest, &count))
        return false;
    return count == declared ||
           IMPORT_FAIL(import, size, "this declares %u edges, but the file has %u", declared,
                       count);
}

static bool convert_dimacs(Import *import) {
    ImportedGraph graph = imported_graph_begin(import, 1);
    return imported_graph_end(&graph, read_dimacs(&graph));
}

const Importer DIMACS_IMPORTER = {"dimacs", "a DIMACS graph", fit_dimacs, convert_dimacs};
