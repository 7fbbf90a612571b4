/* Matching what a move list says of one move against the moves that are legal at that point. */
#ifndef LF_LANG_MOVELIST_MATCH_H
#define LF_LANG_MOVELIST_MATCH_H

#include "lang/movelist_letters.h"
#include "lang/table.h"

typedef enum { KIND_CELL, KIND_PIECE, KIND_RULE } NameKind;

typedef struct NameIndex {
    KeyTable names;
    LIST_OF(uint32_t) first; /* the first place of each among the puzzle's names of its kind */
} NameIndex;

/* Two notations have the look of others: piece-destination that of from-to, and the directions of
 * the pieces that of the hole's. */
typedef enum { READ_USUALLY, READ_OTHERWISE } ListReading;

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    const char *text;
    Replay replay;
    Move *moves;                  /* room for every legal move */
    NameIndex indexes[KIND_RULE]; /* of cells and of pieces, which every move asks about */
    ListReading reading;
    bool has_other_reading;
} ListReader;

/* What the text says of one move. A field that is NULL, NO_CELL or 0 allows anything. */
typedef struct {
    MoveWord place;
    const char *written;
    const char *piece, *rule;
    uint32_t variant;
    Cell from, to;
    const MoveWord *vias;
    size_t via_count;
    const Letters *letters; /* the move is the first of these */
    char heading;
} WantedMove;

void movelist_index_names(ListReader *reader, NameKind kind);
const char *movelist_copy_word(ListReader *reader, MoveWord word);
/* Records that the list cannot be read, and is false. */
bool movelist_reject(ListReader *reader, MoveWord place, const char *cause);
/* The puzzle's own copy of the name, or NULL. `index` may be NULL. */
const char *movelist_find_name(const ListReader *reader, NameKind kind, MoveWord word,
                               uint32_t *index);
/* As movelist_find_name, but a name that is not found is rejected. */
const char *movelist_need_name(ListReader *reader, NameKind kind, MoveWord word, uint32_t *index);
/* Plays the one legal move that fits. False, with the cause in the replay, if there is not one. */
bool movelist_play_wanted(ListReader *reader, const WantedMove *wanted);

#endif
