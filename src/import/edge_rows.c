#include "import/edge_rows.h"

#include "lang/reader.h"

#include <string.h>

#define EN_DASH "\xe2\x80\x93"
#define EM_DASH "\xe2\x80\x94"
#define BOTH_WAYS_ARROW "\xe2\x86\x94"
#define RIGHT_ARROW "\xe2\x86\x92"

/* The length of the gap that `rest` begins with, or 0. A hyphen before a name is a minus sign. */
static size_t gap_length(Slice rest, bool hyphen_links, EdgeGap *gap) {
    static const struct {
        const char *sign;
        EdgeGap gap;
    } signs[] = {{" ", EDGE_GAP_SPACE},         {"\n", EDGE_GAP_LINE},
                 {",", EDGE_GAP_COMMA},         {"\t", EDGE_GAP_COMMA},
                 {";", EDGE_GAP_SEMICOLON},     {"<->", EDGE_GAP_LINK},
                 {"-->", EDGE_GAP_ARROW},       {"->", EDGE_GAP_ARROW},
                 {"<-", EDGE_GAP_ARROW},        {RIGHT_ARROW, EDGE_GAP_ARROW},
                 {"---", EDGE_GAP_LINK},        {"--", EDGE_GAP_LINK},
                 {"- ", EDGE_GAP_LINK},         {EN_DASH ">", EDGE_GAP_ARROW},
                 {EM_DASH ">", EDGE_GAP_ARROW}, {"⟶", EDGE_GAP_ARROW},
                 {"⇒", EDGE_GAP_ARROW},         {EN_DASH, EDGE_GAP_LINK},
                 {EM_DASH, EDGE_GAP_LINK},      {BOTH_WAYS_ARROW, EDGE_GAP_LINK},
                 {"-", EDGE_GAP_LINK}};
    if (rest.length == 0 || is_letter(rest.at[0]) || is_digit(rest.at[0]))
        return 0;
    for (size_t i = 0; i < LENGTH_OF(signs) - !hyphen_links; i++) {
        if (rest.at[0] == signs[i].sign[0] && slice_begins(rest, signs[i].sign)) {
            *gap = signs[i].gap;
            return strlen(signs[i].sign);
        }
    }
    return 0;
}

static EdgeGap take_gap(EdgeScanner *scanner) {
    Slice *rest = &scanner->rest;
    EdgeGap widest = EDGE_GAP_SPACE;
    for (bool is_first = true; rest->length > 0; is_first = false) {
        EdgeGap gap = EDGE_GAP_SPACE;
        size_t length = gap_length(*rest, scanner->hyphens_link && is_first, &gap);
        if (rest->at[0] == '#' || rest->at[0] == '%')
            slice_field(rest, "\n");
        else if (length == 0)
            return widest;
        *rest = slice_from(*rest, length);
        widest = MAX(widest, gap);
    }
    return EDGE_GAP_LINE;
}

/* False at the end. Braces hold an edge's attributes, which are taken whole like a weight. */
static bool take_field(EdgeScanner *scanner, EdgeField *field) {
    Slice *rest = &scanner->rest;
    const char *gap_start = rest->at;
    *field = (EdgeField){.gap = take_gap(scanner)};
    if (field->gap != EDGE_GAP_LINE &&
        slice_count((Slice){gap_start, (size_t)(rest->at - gap_start)}, ",") > 1)
        field->fault = "the column before this is empty";
    if (rest->length == 0)
        return false;
    char first = rest->at[0];
    bool is_quoted = first == '"' || first == '\'';
    size_t end = 1;
    if (is_quoted || first == '{') {
        while (end < rest->length && rest->at[end] != '\n' &&
               rest->at[end] != (is_quoted ? first : '}'))
            end++;
        bool is_closed = end < rest->length && rest->at[end] != '\n';
        if (!is_closed)
            field->fault = "this quote or brace is not closed";
        field->text = (Slice){rest->at + is_quoted, end - is_quoted};
        end += is_closed;
    } else {
        EdgeGap gap = EDGE_GAP_SPACE;
        while (end < rest->length &&
               ((scanner->is_table && rest->at[end] == ' ') ||
                !gap_length(slice_from(*rest, end), scanner->hyphens_link, &gap)))
            end++;
        while (rest->at[end - 1] == ' ')
            end--;
        field->text = (Slice){rest->at, end};
        if (slice_count(field->text, "()[]") > 0)
            field->fault = "brackets may mark an edge or a name; remove them, or quote the name";
    }
    *rest = slice_from(*rest, end);
    return true;
}

/* Whether a field after the two names belongs to another edge on the same line. */
static bool begins_edge(const EdgeRow *row, const EdgeField *field, EdgeScanner after) {
    if (field->gap == EDGE_GAP_SEMICOLON && row->fields[1].gap != EDGE_GAP_SEMICOLON)
        return true;
    return edge_row_is_linked(row) && take_gap(&after) == EDGE_GAP_LINK;
}

bool edge_row_take(EdgeScanner *scanner, EdgeRow *row) {
    *row = (EdgeRow){0};
    EdgeScanner before_second = *scanner;
    EdgeScanner after = *scanner;
    for (EdgeField field; take_field(&after, &field); *scanner = after) {
        if (row->count > 0 && field.gap == EDGE_GAP_LINE)
            break;
        if (row->count == 2 && field.gap == EDGE_GAP_LINK && edge_row_is_linked(row)) {
            row->goes_on = true;
            *scanner = before_second;
            break;
        }
        if (row->count >= 2 && begins_edge(row, &field, after))
            break;
        if (row->count == 1)
            before_second = *scanner;
        if (row->count < LENGTH_OF(row->fields))
            row->fields[row->count++] = field;
    }
    return row->count > 0;
}
