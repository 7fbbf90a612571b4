/* The words of a position and where they stand, before they are matched with a board's cells. */
#ifndef LF_LANG_LAYOUT_H
#define LF_LANG_LAYOUT_H

#include "lang/source.h"
#include "lang/words.h"

typedef struct Mark {
    Word word;
    uint32_t column, row;
} Mark;

typedef struct Layout {
    LIST_OF(Mark) marks; /* in reading order */
    uint32_t columns, rows;
    bool is_picture;
    Span span;    /* the word list, or the keyword above the picture */
    Span comment; /* that follows a word list */
} Layout;

/* Reads a statement's picture. On a grid the columns matter, and must be plain to see; on another
 * board a word's column is only its place in its row. */
bool picture_read(Reader *reader, const Statement *statement, bool on_grid, Layout *layout);
/* Refuses a row that is really a comment or a statement. `spaced` is whether blanks part words. */
bool picture_check_rows(Reader *reader, const Line *rows, uint32_t count, bool spaced);

/* Whether what follows a `#` reads as more cells of a position, rather than as prose. */
bool comment_looks_like_cells(Span comment);

static inline bool mark_is_no_cell(const Mark *mark) {
    return (mark->word.text[0] == '-' || mark->word.text[0] == '#') && mark->word.text[1] == '\0';
}

#endif
