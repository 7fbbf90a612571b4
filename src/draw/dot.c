#include "draw/dot.h"

#include "draw/string_graph.h"

/* In a label, Graphviz gives a meaning to backslashes and to entities such as &amp;. */
static void add_escaped(Text *text, const char *words) {
    for (const char *at = words; *at; at++) {
        if (*at == '"' || *at == '\\')
            text_add(text, "\\");
        if (*at == '&')
            text_add(text, "&amp;");
        else
            text_add_bytes(text, (unsigned char)*at < ' ' ? " " : at, 1);
    }
}

static void add_quoted(Text *text, const char *before, const char *words) {
    text_format(text, "%s\"", before);
    add_escaped(text, words);
    text_add(text, "\"");
}

static void add_cell(Text *text, const Puzzle *puzzle, Cell cell) {
    const char *piece = move_graph_piece(puzzle, cell);
    add_quoted(text, "    ", puzzle->cells[cell].name);
    if (piece) {
        text_add(text, " [style=filled, label=\"");
        add_escaped(text, piece);
        text_add(text, "\\n\\N\"]");
    }
    text_add(text, ";\n");
}

const char *dot_write(Text *text, const Puzzle *puzzle, bool bare) {
    MoveGraph graph;
    const char *refusal = move_graph_make(text->arena, puzzle, &graph);
    if (refusal)
        return refusal;
    bool is_directed = false;
    for (uint32_t i = 0; i < graph.tie_count; i++)
        is_directed = is_directed || graph.is_one_way[i];
    text_format(text, "%s moves {\n    layout=neato;\n    overlap=scale;\n",
                is_directed ? "digraph" : "graph");
    if (puzzle->title && !bare) {
        add_quoted(text, "    label=", puzzle->title);
        text_add(text, ";\n    labelloc=t;\n");
    }
    text_add(text, "    node [shape=circle, margin=0.02];\n");
    for (Cell cell = 0; cell < graph.cell_count; cell++)
        add_cell(text, puzzle, cell);
    for (uint32_t i = 0; i < graph.tie_count; i++) {
        add_quoted(text, "    ", puzzle->cells[graph.ties[i].from].name);
        add_quoted(text, is_directed ? " -> " : " -- ", puzzle->cells[graph.ties[i].to].name);
        text_add(text, is_directed && !graph.is_one_way[i] ? " [dir=none];\n" : ";\n");
    }
    text_add(text, "}\n");
    return NULL;
}
