#include "lang/movelist_letters.h"

#include "base/keyset.h"

#include <string.h>

/* With more readings than this, a string is ambiguous as far as anyone can tell. */
enum { MOST_READINGS = 1000 };

static bool leaves_empty(const Rewrite *rewrite, uint32_t index) {
    const Slot *slot = &rewrite->slots[index];
    return slot->source == NO_SOURCE ? slot->result == EMPTY
                                     : bitset_has(rewrite->slots[slot->source].accepts, EMPTY);
}

/* '\0' unless the action takes one hole along a row or a column. */
static char hole_letter(const Puzzle *puzzle, const Action *action) {
    const CellInfo *before = NULL;
    const CellInfo *after = NULL;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        bool was_empty = bitset_has(action->rewrite->slots[i].accepts, EMPTY);
        bool is_empty = leaves_empty(action->rewrite, i);
        if ((was_empty && before) || (is_empty && after))
            return '\0';
        before = was_empty ? &puzzle->cells[action->cells[i]] : before;
        after = is_empty ? &puzzle->cells[action->cells[i]] : after;
    }
    if (!before || !after || (before->row == after->row) == (before->column == after->column))
        return '\0';
    bool upright = before->row != after->row;
    int64_t step =
        upright ? (int64_t)after->row - before->row : (int64_t)after->column - before->column;
    return (step == 1 || step == -1 ? "lrud" : "LRUD")[2 * upright + (step > 0)];
}

/* '\0' unless the name begins with a letter from A to Z. */
static char initial_of(const Action *action) {
    char first = action->rewrite->name[0];
    if (first >= 'a' && first <= 'z')
        return (char)(first - 'a' + 'A');
    return (char)(first >= 'A' && first <= 'Z' ? first : '\0');
}

static char letter_of(const Puzzle *puzzle, uint32_t id, lf_notation notation) {
    if (notation == LF_NOTATION_HOLE)
        return hole_letter(puzzle, &puzzle->actions[id]);
    return initial_of(&puzzle->actions[id]);
}

static const char *initials_fault(const Puzzle *puzzle) {
    const char *named['Z' + 1] = {0};
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        unsigned char initial = (unsigned char)initial_of(&puzzle->actions[id]);
        const char *name = puzzle->actions[id].rewrite->name;
        if (initial == '\0')
            return "moves cannot be written as initials unless each rule's name begins with a "
                   "letter from A to Z";
        if (named[initial] && strcmp(named[initial], name) != 0)
            return "moves cannot be written as initials, as the names of two rules begin with the "
                   "same letter";
        named[initial] = name;
    }
    return NULL;
}

static const char *hole_fault(const Puzzle *puzzle) {
    if (puzzle->board != BOARD_LINE && puzzle->board != BOARD_GRID)
        return "the hole's path can be written only on a line or a grid";
    uint32_t holes = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        holes += puzzle->start[cell] == EMPTY;
    if (holes != 1)
        return "the hole's path can be written only where exactly one cell is empty";
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (hole_letter(puzzle, &puzzle->actions[id]) == '\0')
            return "the hole's path can be written only where every move takes the hole along a "
                   "row or a column, and leaves no other";
    return NULL;
}

const char *notation_fault(const Puzzle *puzzle, lf_notation notation) {
    if (notation == LF_NOTATION_CELLS)
        return NULL;
    if (puzzle->tour || puzzle->chess || puzzle->setup || puzzle->plane)
        return "the moves of a tour, a chess problem or an unbounded board have only one notation";
    if (notation == LF_NOTATION_PIECES)
        return NULL;
    return notation == LF_NOTATION_HOLE ? hole_fault(puzzle) : initials_fault(puzzle);
}

const char *notation_name(lf_notation notation) {
    if (notation == LF_NOTATION_PIECES)
        return "pieces";
    return notation == LF_NOTATION_HOLE ? "hole" : "initials";
}

const char *write_in_notation(Arena *arena, const Replay *replay, lf_notation notation) {
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < replay->move_count; i++) {
        if (notation == LF_NOTATION_PIECES)
            text_format(&text, "%s%s", i > 0 ? " " : "", replay->steps[i].piece);
        else
            text_format(&text, "%c", letter_of(replay->game.puzzle, replay->moves[i].id, notation));
    }
    return text_string(&text);
}

static bool is_string_of(const Puzzle *puzzle, MoveWord word, lf_notation notation) {
    if (notation_fault(puzzle, notation))
        return false;
    bool used[UINT8_MAX + 1] = {0};
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        used[(unsigned char)letter_of(puzzle, id, notation)] = true;
    for (size_t i = 0; i < word.length; i++)
        if (!used[(unsigned char)word.start[i]])
            return false;
    return true;
}

lf_notation notation_of_word(const Puzzle *puzzle, MoveWord word) {
    bool is_hole = is_string_of(puzzle, word, LF_NOTATION_HOLE);
    if (is_hole == is_string_of(puzzle, word, LF_NOTATION_INITIALS))
        return LF_NOTATION_CELLS;
    return is_hole ? LF_NOTATION_HOLE : LF_NOTATION_INITIALS;
}

/* The states that a string may have led to, each after the number of letters that it took. */
typedef struct {
    const Game *game;
    Letters letters;
    KeySet readings;
    uint64_t *key;
    Value *state, *next;
    Move *moves;
} Lookahead;

static bool add_reading(Lookahead *ahead, const Value *state, Move move, uint64_t played) {
    const Space *space = ahead->game->space;
    space->apply(space, state, move, ahead->next);
    ahead->key[0] = played;
    memcpy(ahead->key + 1, ahead->next, space->width * sizeof(Value));
    return keyset_add(&ahead->readings, ahead->key) != NO_KEY;
}

/* When in doubt it says yes, which can only make the string ambiguous. */
static bool can_finish(Lookahead *ahead, Move first) {
    const Space *space = ahead->game->space;
    Letters letters = ahead->letters;
    keyset_clear(&ahead->readings);
    if (!add_reading(ahead, ahead->game->state, first, 1))
        return true;
    for (uint32_t i = 0; i < ahead->readings.count; i++) {
        const uint64_t *key = keyset_key(&ahead->readings, i);
        uint64_t played = key[0];
        memcpy(ahead->state, key + 1, space->width * sizeof(Value));
        if (played == letters.word.length) {
            if (!letters.end_the_list || space->is_goal(space, ahead->state))
                return true;
            continue;
        }
        if (ahead->readings.count - i > MOST_READINGS)
            return true;
        uint32_t count = space->list_moves(space, ahead->state, NO_CELL, ahead->moves);
        for (const Move *move = ahead->moves; move < ahead->moves + count; move++)
            if (letter_of(space->puzzle, move->id, letters.notation) ==
                    letters.word.start[played] &&
                !add_reading(ahead, ahead->state, *move, played + 1))
                return true;
    }
    return false;
}

uint32_t letters_choose(Arena *arena, const Game *game, Letters letters, Move *moves,
                        uint32_t count) {
    uint32_t fitting = 0;
    for (uint32_t i = 0; i < count; i++)
        if (letter_of(game->puzzle, moves[i].id, letters.notation) == letters.word.start[0])
            moves[fitting++] = moves[i];
    if (fitting < 2)
        return fitting;
    Arena scratch = {.budget = arena->budget};
    size_t words = game->space->width * sizeof(Value) / sizeof(uint64_t) + 2;
    Lookahead ahead = {.game = game,
                       .letters = letters,
                       .readings = {.budget = arena->budget, .words = words},
                       .key = ARENA_NEW(&scratch, uint64_t, words),
                       .state = ARENA_NEW(&scratch, Value, game->space->width),
                       .next = ARENA_NEW(&scratch, Value, game->space->width),
                       .moves = ARENA_NEW(&scratch, Move, game->space->max_moves)};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fitting && !scratch.failed; i++)
        if (can_finish(&ahead, moves[i]))
            moves[kept++] = moves[i];
    keyset_free(&ahead.readings);
    arena_free(&scratch);
    return kept > 0 ? kept : fitting;
}
