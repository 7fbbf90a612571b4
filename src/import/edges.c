/* Lists of edges, each a pair of names. */
#include "import/edge_rows.h"
#include "import/graph.h"
#include "lang/reader.h"

#include <string.h>

typedef struct {
    ImportedGraph graph;
    KeySet hashes; /* of the cells' names, each with a serial number among those that collide */
    Slice *typed;  /* the names as the file has them */
    size_t typed_capacity, name_capacity;
    bool has_weights, has_renamed;
} EdgeReader;

static bool is_header(const EdgeRow *row) {
    static const char *const titles[][2] = {{"source", "target"},   {"from", "to"},
                                            {"src", "dst"},         {"node1", "node2"},
                                            {"vertex1", "vertex2"}, {"source", "destination"}};
    for (size_t i = 0; row->count > 1 && !edge_row_is_linked(row) && i < LENGTH_OF(titles); i++)
        for (size_t first = 0; first < 2; first++)
            if (slice_is(row->fields[0].text, titles[i][first]) &&
                slice_is(row->fields[1].text, titles[i][1 - first]))
                return true;
    return false;
}

/* Passes over a header, if there is one, and a spreadsheet's titles above it. Those are told from
 * edges by not being parted as the header is. */
static bool skip_header(EdgeScanner *scanner) {
    enum { MOST_TITLES = 3 };
    EdgeScanner after = *scanner;
    bool is_seen[EDGE_GAP_LINE + 1] = {false};
    EdgeRow row;
    for (int i = 0; i <= MOST_TITLES && edge_row_take(&after, &row); i++) {
        EdgeGap gap = row.fields[1].gap;
        if (is_header(&row) && (i == 0 || (gap != EDGE_GAP_SPACE && !is_seen[gap]))) {
            *scanner = after;
            scanner->is_table = gap != EDGE_GAP_SPACE;
            return true;
        }
        if (edge_row_is_linked(&row))
            break;
        is_seen[gap] = true;
    }
    return false;
}

static bool is_weight(Slice text) {
    size_t length = 0;
    bool has_digit = false;
    for (; length < text.length && strchr("0123456789+-.eE", text.at[length]); length++)
        has_digit |= text.at[length] >= '0' && text.at[length] <= '9';
    return (has_digit && length == text.length && !slice_begins(text, "e")) ||
           slice_begins(text, "{");
}

static bool is_edge(const EdgeRow *row) {
    return row->count == 2 || (row->count == 3 && is_weight(row->fields[2].text));
}

/* Hyphens join names if that makes an edge of everything. Two such words on every line are rather
 * a pair of hyphenated names. */
static bool hyphens_link(Slice text) {
    EdgeScanner scanner = {.rest = text, .hyphens_link = true};
    size_t lines = 0;
    size_t rows = 0;
    for (EdgeRow row; edge_row_take(&scanner, &row); rows++) {
        if (!edge_row_is_linked(&row) || row.goes_on)
            return false;
        lines += rows == 0 || row.fields[0].gap == EDGE_GAP_LINE;
    }
    return rows != 2 * lines;
}

static ImportFit fit_edges(const char *text, size_t length) {
    EdgeScanner scanner = {.rest = {text, length},
                           .hyphens_link = hyphens_link((Slice){text, length})};
    bool has_header = skip_header(&scanner);
    bool all_linked = true;
    size_t rows = has_header;
    for (EdgeRow row; edge_row_take(&scanner, &row); rows++) {
        if (!is_edge(&row))
            return FIT_NO;
        all_linked = all_linked && edge_row_is_linked(&row) && row.count == 2;
    }
    return rows < 2 ? FIT_NO : has_header || all_linked ? FIT_CERTAIN : FIT_MAYBE;
}

/* Some lists begin with the numbers of vertices and edges, which look like one more edge. */
static bool may_be_sizes(const EdgeRow *first, EdgeScanner scanner) {
    uint32_t vertices = 0;
    uint32_t edges = 0;
    if (first->count != 2 || edge_row_is_linked(first) ||
        !slice_number(first->fields[0].text, &vertices) ||
        !slice_number(first->fields[1].text, &edges))
        return false;
    uint32_t rows = 0;
    for (EdgeRow row; edge_row_take(&scanner, &row); rows++)
        for (uint32_t i = 0, number = 0; i < 2; i++)
            if (!slice_number(row.fields[i].text, &number) || number > vertices)
                return false;
    return rows == edges;
}

static void make_legal(Slice typed, char *name) {
    memset(name, '_', typed.length);
    for (size_t i = 0; i < typed.length; i++)
        if (is_name_byte(typed.at[i]))
            name[i] = typed.at[i];
    name[typed.length] = '\0';
}

static bool add_vertex(EdgeReader *reader, Slice typed, const char *name) {
    ImportedGraph *graph = &reader->graph;
    Arena *arena = graph->import->arena;
    size_t count = (size_t)graph->vertex_count + 1;
    if (!arena_reserve(arena, &reader->typed, &reader->typed_capacity, count, sizeof(Slice)) ||
        !arena_reserve(arena, (void *)&graph->names, &reader->name_capacity, count, sizeof name))
        return false;
    if (!reader->has_renamed && memcmp(name, typed.at, typed.length) != 0) {
        reader->has_renamed = true;
        import_add_warning(graph->import,
                           arena_format(arena, "spaces and signs in names became '_': '%.*s' is %s",
                                        SLICE_SHOWN(typed), name));
    }
    reader->typed[graph->vertex_count] = typed;
    graph->names[graph->vertex_count++] = arena_string(arena, name, typed.length);
    return !arena->failed && imported_graph_check_size(graph, typed, count, graph->edges.count);
}

static bool find_vertex(EdgeReader *reader, Slice typed, uint32_t *vertex) {
    Import *import = reader->graph.import;
    if (typed.length == 0 || typed.length > MAX_NAME_BYTES)
        return IMPORT_FAIL(import, typed, "a name has from 1 to %d bytes", MAX_NAME_BYTES);
    char name[MAX_NAME_BYTES + 1];
    make_legal(typed, name);
    uint64_t key[2] = {hash_bytes(name, typed.length), 0};
    for (;; key[1]++) {
        *vertex = keyset_add(&reader->hashes, key);
        if (*vertex >= reader->graph.vertex_count)
            return *vertex != NO_KEY && add_vertex(reader, typed, name);
        if (strcmp(reader->graph.names[*vertex], name) == 0)
            break;
    }
    Slice earlier = reader->typed[*vertex];
    return memcmp(earlier.at, typed.at, typed.length) == 0 ||
           IMPORT_FAIL(import, typed,
                       "'%.*s' and '%.*s' differ only in spaces and signs, which a cell's name "
                       "cannot have; rename one",
                       SLICE_SHOWN(typed), SLICE_SHOWN(earlier));
}

static bool check_row(Import *import, const EdgeRow *row) {
    const EdgeField *fields = row->fields;
    for (unsigned i = 0; i < row->count; i++) {
        if (fields[i].fault)
            return IMPORT_FAIL(import, fields[i].text, "%s", fields[i].fault);
        if (fields[i].gap == EDGE_GAP_ARROW)
            return IMPORT_FAIL(import, fields[i].text,
                               "an arrow gives a direction, but a tour's edges go both ways; "
                               "write 'a -- b'");
    }
    if (row->count == 1)
        return IMPORT_FAIL(import, fields[0].text,
                           "an edge needs two names, as in 'a b' or 'a -- b'");
    /* In "Room 1,2" the last field is no weight. */
    bool is_mixed = row->count == 3 && !edge_row_is_linked(row) && fields[1].gap != fields[2].gap;
    const EdgeField *last = &fields[row->count - 1];
    return (is_edge(row) && !is_mixed) ||
           IMPORT_FAIL(import, last->text,
                       "unexpected '%.*s': an edge is two names and perhaps a weight, parted in "
                       "one way; put a name with spaces in quotes",
                       SLICE_SHOWN(last->text));
}

static bool read_row(EdgeReader *reader, const EdgeRow *row) {
    uint32_t from = 0;
    uint32_t to = 0;
    reader->has_weights |= row->count == 3 && !slice_is(row->fields[2].text, "{");
    return check_row(reader->graph.import, row) &&
           find_vertex(reader, row->fields[0].text, &from) &&
           find_vertex(reader, row->fields[1].text, &to) &&
           imported_graph_join(&reader->graph, row->fields[0].text, from, to);
}

/* A header that is not known would pass for an edge, apart from all the others. */
static void warn_of_header(const ImportedGraph *graph) {
    for (uint32_t i = 1; i < graph->edges.count; i++)
        if (*keyset_key(&graph->edges, i) >> 32 < 2)
            return;
    if (graph->edges.count > 1)
        import_add_warning(graph->import,
                           "the first edge meets no other; if it is a header, remove it");
}

static bool read_rows(EdgeReader *reader) {
    Import *import = reader->graph.import;
    Slice text = {import->text, import->length};
    EdgeScanner scanner = {.rest = text, .hyphens_link = hyphens_link(text)};
    EdgeRow row;
    bool has_header = skip_header(&scanner);
    bool has_row = edge_row_take(&scanner, &row);
    if (has_row && !has_header && may_be_sizes(&row, scanner))
        return IMPORT_FAIL(import, row.fields[0].text,
                           "this may be an edge, or the numbers of vertices and edges; put '--' "
                           "between the two, or remove the line");
    if (!has_row)
        return import_fail(import, import->text, 0, "expected edges, such as 'a b', one to a line");
    for (; has_row; has_row = edge_row_take(&scanner, &row))
        if (!read_row(reader, &row))
            return false;
    warn_of_header(&reader->graph);
    import_add_warning(
        import, reader->has_weights ? "the third column was taken for weights, and ignored" : NULL);
    return true;
}

static bool convert_edges(Import *import) {
    EdgeReader reader = {.graph = imported_graph_begin(import, 0),
                         .hashes = {.budget = import->arena->budget, .words = 2}};
    bool is_read = read_rows(&reader);
    keyset_free(&reader.hashes);
    return imported_graph_end(&reader.graph, is_read);
}

const Importer EDGES_IMPORTER = {"edges", "a list of edges", fit_edges, convert_edges};
