/* Graphs in the formats graph6 and sparse6, which pack six bits into each character. */
#include "import/graph.h"

#include <inttypes.h>

enum { ZERO = '?', LONGER = '~', RUSH_HOUR_LENGTH = 36 };

static Slice without_header(Slice line) {
    if (slice_begins(line, ">>graph6<<"))
        return slice_trim(slice_from(line, sizeof ">>graph6<<" - 1));
    if (slice_begins(line, ">>sparse6<<"))
        return slice_trim(slice_from(line, sizeof ">>sparse6<<" - 1));
    return line;
}

/* How many characters at the start stand for six bits. */
static size_t packed_length(Slice code) {
    size_t length = 0;
    while (length < code.length && code.at[length] >= ZERO && code.at[length] <= LONGER)
        length++;
    return length;
}

static uint64_t take_bits(Slice code, uint64_t *position, unsigned count) {
    uint64_t bits = 0;
    for (; count > 0; count--, ++*position)
        bits = bits << 1 | ((unsigned)(code.at[*position / 6] - ZERO) >> (5 - *position % 6) & 1);
    return bits;
}

/* Takes the number of vertices, which has one, three or six characters. 0 if it is cut short. */
static uint64_t take_size(Slice *code) {
    unsigned marks = 0;
    while (marks < 2 && marks < code->length && code->at[marks] == LONGER)
        marks++;
    unsigned length = MAX(3 * marks, 1);
    if (code->length < marks + length)
        return 0;
    uint64_t position = 0;
    uint64_t size = take_bits(slice_from(*code, marks), &position, 6 * length);
    *code = slice_from(*code, marks + length);
    return MIN(size, UINT32_MAX);
}

static uint64_t matrix_length(uint64_t size) {
    return (size * (size - 1) / 2 + 5) / 6;
}

static ImportFit fit_graph6(const char *text, size_t length) {
    Slice rest = {text, length};
    Slice line = slice_full_line(&rest);
    if (without_header(line).length < line.length)
        return FIT_CERTAIN;
    ImportFit fit = line.length > 0 ? FIT_CERTAIN : FIT_NO;
    for (; line.length > 0; line = slice_full_line(&rest)) {
        bool is_sparse = line.at[0] == ':';
        Slice code = slice_from(line, is_sparse);
        uint64_t size = packed_length(code) == code.length ? take_size(&code) : 0;
        if (size < 2 || (!is_sparse && code.length != matrix_length(size)))
            return FIT_NO;
        /* Boards of letters can have these lengths too. */
        if (!is_sparse && (line.length == RUSH_HOUR_LENGTH || rest.length > 0))
            fit = FIT_MAYBE;
    }
    return fit;
}

/* The upper triangle of the adjacency matrix, column by column. */
static bool read_matrix(ImportedGraph *graph, Slice line, Slice code) {
    uint64_t needed = matrix_length(graph->vertex_count);
    if (code.length != needed)
        return IMPORT_FAIL(graph->import, line,
                           "a graph of %u vertices has %" PRIu64
                           " characters after its size, but this has %zu",
                           graph->vertex_count, needed, code.length);
    uint64_t position = 0;
    for (uint32_t to = 1; to < graph->vertex_count; to++)
        for (uint32_t from = 0; from < to; from++)
            if (take_bits(code, &position, 1) && !imported_graph_join(graph, line, from, to))
                return false;
    return take_bits(code, &position, (unsigned)(6 * needed - position)) == 0 ||
           IMPORT_FAIL(graph->import, slice_from(code, code.length - 1),
                       "the last character has bits set beyond the last pair of vertices");
}

/* Each entry may step to the next vertex, and then either leaps to a later one or joins an earlier
 * one to it. */
static bool read_sparse(ImportedGraph *graph, Slice line, Slice code) {
    unsigned width = graph->vertex_count > 1 ? bit_length(graph->vertex_count - 1) : 1;
    uint64_t current = 0;
    for (uint64_t position = 0; position + 1 + width <= 6 * (uint64_t)code.length;) {
        current += take_bits(code, &position, 1);
        uint64_t other = take_bits(code, &position, width);
        if (other > current)
            current = other;
        else if (current < graph->vertex_count &&
                 !imported_graph_join(graph, line, (uint32_t)other, (uint32_t)current))
            return false;
    }
    return true;
}

static bool choose_line(Import *import, Slice *chosen) {
    int64_t setting = import_parameter(import, "graph", 0);
    int64_t wanted = setting == 0 ? 1 : setting;
    Slice rest = without_header(slice_trim((Slice){import->text, import->length}));
    Slice last = rest;
    uint32_t count = 0;
    for (Slice line; (line = slice_full_line(&rest)).length > 0; last = line)
        if (++count == wanted)
            *chosen = without_header(line);
    if (count == 0)
        return IMPORT_FAIL(import, last, "expected a graph, such as 'Cl'");
    if (wanted < 1 || wanted > count || (count > 1 && setting == 0))
        return IMPORT_FAIL(import, last,
                           "the file has %u graph%s; choose with --set graph=N, from 1", count,
                           count == 1 ? "" : "s");
    return true;
}

static bool read_graph6(ImportedGraph *graph) {
    Import *import = graph->import;
    Slice line = {import->text, 0};
    if (!choose_line(import, &line))
        return false;
    if (slice_begins(line, "&") || slice_begins(line, ">>digraph6"))
        return IMPORT_FAIL(import, line, "this is digraph6, but a tour's edges go both ways");
    bool is_sparse = slice_begins(line, ":");
    Slice code = slice_from(line, is_sparse);
    if (packed_length(code) < code.length)
        return import_fail(import, code.at + packed_length(code), 1,
                           "graph6 has only the characters from '?' to '~'");
    graph->vertex_count = (uint32_t)take_size(&code);
    if (graph->vertex_count == 0)
        return IMPORT_FAIL(import, line, "the number of vertices is zero, or is cut short");
    return imported_graph_check_size(graph, line, graph->vertex_count, 0) &&
           (is_sparse ? read_sparse : read_matrix)(graph, line, code);
}

static bool convert_graph6(Import *import) {
    ImportedGraph graph = imported_graph_begin(import, 0);
    return imported_graph_end(&graph, read_graph6(&graph));
}

const Importer GRAPH6_IMPORTER = {"graph6", "a graph in graph6", fit_graph6, convert_graph6};
