/* Reading a move list: which notation each entry is in, and what moves it asks for. */
#include "lang/movelist.h"

#include "lang/limits.h"
#include "lang/movelist_match.h"
#include "lang/movelist_plane.h"
#include "lang/movelist_steps.h"

#include <string.h>

static bool play_chain(ListReader *reader, const MoveEntry *entry, WantedMove wanted) {
    for (size_t i = 1; i < entry->word_count; i++) {
        MoveWord from = entry->words[i - 1];
        MoveWord to = entry->words[i];
        const char *from_name = movelist_need_name(reader, KIND_CELL, from, &wanted.from);
        const char *to_name =
            from_name ? movelist_need_name(reader, KIND_CELL, to, &wanted.to) : NULL;
        if (!to_name)
            return false;
        wanted.place = (MoveWord){from.start, (size_t)(to.start - from.start) + to.length};
        wanted.written = arena_format(reader->arena, "%s-%s", from_name, to_name);
        if (!movelist_play_wanted(reader, &wanted))
            return false;
        wanted.piece = NULL; /* a rule may have changed it on the way */
    }
    return true;
}

static bool play_longer_form(ListReader *reader, const MoveEntry *entry, WantedMove wanted) {
    for (size_t i = 0; i < entry->word_count; i++)
        if (!movelist_need_name(reader, KIND_CELL, entry->words[i],
                                i == 0 ? &wanted.from : &wanted.to))
            return false;
    wanted.vias = entry->words + 1;
    wanted.via_count = entry->word_count - 2;
    wanted.written = movelist_copy_word(reader, entry->whole);
    return movelist_play_wanted(reader, &wanted);
}

/* A name comes first, so only a word that names nothing is read as letters. */
static lf_notation notation_of_entry(const ListReader *reader, const MoveEntry *entry) {
    const Puzzle *puzzle = reader->puzzle;
    if (entry->word_count > 1 || entry->piece.start || entry->rule.start ||
        movelist_find_name(reader, KIND_PIECE, entry->words[0], NULL) ||
        movelist_find_name(reader, KIND_CELL, entry->words[0], NULL))
        return LF_NOTATION_CELLS;
    return notation_of_word(puzzle, entry->words[0]);
}

static bool play_letters(ListReader *reader, MoveWord word, lf_notation notation) {
    const char *after = word.start + word.length;
    Letters letters = {word, notation,
                       reader->puzzle->goal_count > 0 &&
                           after[strspn(after, " \t\r\n,;)]")] == '\0'};
    for (; letters.word.length > 0; letters.word.start++, letters.word.length--) {
        MoveWord letter = {letters.word.start, 1};
        WantedMove wanted = {.place = letter,
                             .written = movelist_copy_word(reader, letter),
                             .from = NO_CELL,
                             .to = NO_CELL,
                             .letters = &letters};
        if (!movelist_play_wanted(reader, &wanted))
            return false;
    }
    return true;
}

/* Whether the entry is `rule:cell`, or the cell alone, for a rule that has no mover. */
static bool names_a_cell(const ListReader *reader, const MoveEntry *entry) {
    const Puzzle *puzzle = reader->puzzle;
    if (entry->word_count != 1 || entry->piece.start)
        return false;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Rewrite *rewrite = puzzle->actions[id].rewrite;
        if (rewrite->is_named_by_cell && !entry->rule.start)
            return !movelist_find_name(reader, KIND_PIECE, entry->words[0], NULL);
        if (rewrite->is_named_by_cell && move_word_is(entry->rule, rewrite->name))
            return movelist_find_name(reader, KIND_CELL, entry->words[0], NULL) ||
                   !movelist_find_name(reader, KIND_PIECE, entry->words[0], NULL);
    }
    return false;
}

static bool play_steps(ListReader *reader, MoveWord place, const char *piece, char heading,
                       uint32_t count) {
    WantedMove wanted = {.place = place,
                         .written = movelist_copy_word(reader, place),
                         .piece = piece,
                         .from = NO_CELL,
                         .to = NO_CELL,
                         .heading = heading};
    for (uint32_t i = 0; i < count; i++)
        if (!movelist_play_wanted(reader, &wanted))
            return false;
    return true;
}

/* With no piece, the letters follow the keeper if there is one, and otherwise the hole. */
static bool play_route(ListReader *reader, MoveWord whole, const char *piece) {
    size_t skipped = piece ? strlen(piece) : 0;
    MoveWord route = {whole.start + skipped, whole.length - skipped};
    bool follows_hole =
        !piece && reader->reading == READ_USUALLY && !steps_has_keeper(reader->puzzle);
    reader->has_other_reading |= follows_hole;
    while (route.length > 0) {
        const char *letter = route.start;
        uint32_t count = 0;
        char heading = steps_take(&route, &count);
        MoveWord place = piece ? whole : (MoveWord){letter, (size_t)(route.start - letter)};
        if (follows_hole)
            heading = steps_opposite(heading);
        if (!play_steps(reader, place, piece, heading, count))
            return false;
    }
    return true;
}

/* Whether the entry is a route, after the name of a piece or of none. */
static bool is_route(const ListReader *reader, const MoveEntry *entry, const char **piece) {
    const Puzzle *puzzle = reader->puzzle;
    MoveWord word = entry->words[0];
    if (puzzle->board != BOARD_GRID || puzzle->plane || entry->word_count > 1 ||
        entry->piece.start || entry->rule.start ||
        movelist_find_name(reader, KIND_PIECE, word, NULL) ||
        movelist_find_name(reader, KIND_CELL, word, NULL))
        return false;
    /* With a count, it would look like a cell that is off the board. */
    if (strspn(word.start, "lrudLRUD") == word.length &&
        (steps_has_keeper(puzzle) || !notation_fault(puzzle, LF_NOTATION_HOLE)))
        return true;
    for (size_t length = MIN(word.length - 1, MAX_NAME_BYTES); length > 0 && !*piece; length--)
        if (steps_is_route((MoveWord){word.start + length, word.length - length}))
            *piece = movelist_find_name(reader, KIND_PIECE, (MoveWord){word.start, length}, NULL);
    return *piece != NULL;
}

/* The piece, if the entry is one and then a distance or a destination. */
static const char *piece_of_pair(ListReader *reader, const MoveEntry *entry) {
    const Puzzle *puzzle = reader->puzzle;
    if (puzzle->plane || entry->word_count != 2 || entry->piece.start || entry->rule.start)
        return NULL;
    const char *piece = movelist_find_name(reader, KIND_PIECE, entry->words[0], NULL);
    if (!piece || reader->reading == READ_OTHERWISE ||
        !movelist_find_name(reader, KIND_CELL, entry->words[0], NULL))
        return piece;
    reader->has_other_reading = true;
    return NULL;
}

static bool play_pair(ListReader *reader, const MoveEntry *entry, const char *piece) {
    uint32_t count = reader->puzzle->board == BOARD_GRID ? steps_count(entry->words[1]) : 0;
    if (count > 0) {
        char heading = steps_forward(&reader->replay.game, piece);
        if (heading == '\0')
            return movelist_reject(
                reader, entry->whole,
                "a signed distance is for a piece that keeps to a row or a column; "
                "write its name and then U, D, L or R");
        if (!entry->has_plus)
            heading = steps_opposite(heading);
        return play_steps(reader, entry->whole, piece, heading, count);
    }
    WantedMove wanted = {.place = entry->whole,
                         .written = movelist_copy_word(reader, entry->whole),
                         .piece = piece,
                         .from = NO_CELL};
    return movelist_need_name(reader, KIND_CELL, entry->words[1], &wanted.to) &&
           movelist_play_wanted(reader, &wanted);
}

static bool play_names(ListReader *reader, MoveEntry entry) {
    /* "jump: 1-2-3" has the look of a piece's label, but names a rule. */
    if (entry.piece.start && !entry.rule.start &&
        !movelist_find_name(reader, KIND_PIECE, entry.piece, NULL) &&
        movelist_find_name(reader, KIND_RULE, entry.piece, NULL)) {
        entry.rule = entry.piece;
        entry.piece = (MoveWord){0};
    }
    bool by_cell = names_a_cell(reader, &entry);
    if (entry.word_count == 1 && !by_cell) {
        if (entry.piece.start)
            return movelist_reject(reader, entry.whole,
                                   "from-to should follow the name of the piece");
        entry.piece = entry.words[0];
    }
    WantedMove wanted = {
        .place = entry.whole, .variant = entry.variant, .from = NO_CELL, .to = NO_CELL};
    if (entry.rule.start)
        wanted.rule = movelist_need_name(reader, KIND_RULE, entry.rule, NULL);
    if (entry.piece.start)
        wanted.piece = movelist_need_name(reader, KIND_PIECE, entry.piece, NULL);
    if (reader->replay.status == LF_ERROR)
        return false;
    if (entry.word_count > 1)
        return wanted.rule ? play_longer_form(reader, &entry, wanted)
                           : play_chain(reader, &entry, wanted);
    if (by_cell && !movelist_need_name(reader, KIND_CELL, entry.words[0], &wanted.from))
        return false;
    wanted.to = wanted.from;
    wanted.written = movelist_copy_word(reader, entry.whole);
    return movelist_play_wanted(reader, &wanted);
}

static bool play_entry(ListReader *reader, MoveEntry entry) {
    const char *piece = piece_of_pair(reader, &entry);
    if (entry.has_plus && (!piece || reader->puzzle->board != BOARD_GRID))
        return movelist_reject(reader, entry.whole,
                               "'+' goes between a piece on a grid and a distance");
    if (piece)
        return play_pair(reader, &entry, piece);
    lf_notation notation = notation_of_entry(reader, &entry);
    reader->has_other_reading |= notation == LF_NOTATION_HOLE;
    if (notation == LF_NOTATION_INITIALS ||
        (notation == LF_NOTATION_HOLE && reader->reading == READ_USUALLY))
        return play_letters(reader, entry.words[0], notation);
    if (is_route(reader, &entry, &piece))
        return play_route(reader, entry.words[0], piece);
    return play_names(reader, entry);
}

static void judge_ending(Replay *replay) {
    replay->goal = game_is_won(&replay->game);
    replay->status = replay->goal || replay->game.puzzle->goal_count == 0 ? LF_SOLVED : LF_ILLEGAL;
    if (replay->status == LF_ILLEGAL)
        replay->reason = "Every move is legal, but the list does not end in a goal.";
}

static ListReader read_list(Arena *arena, const Puzzle *puzzle, const char *text,
                            ListReading reading) {
    ListReader reader = {.arena = arena, .puzzle = puzzle, .text = text, .reading = reading};
    if (!puzzle || !game_begin(&reader.replay.game, arena, puzzle))
        return (ListReader){0};
    reader.moves = ARENA_NEW(arena, Move, reader.replay.game.space->max_moves);
    movelist_index_names(&reader, KIND_CELL);
    movelist_index_names(&reader, KIND_PIECE);
    MoveScanner scanner = {.arena = arena, .at = text, .has_points = puzzle->plane != NULL};
    bool legal = true;
    while (legal && scan_move(&scanner))
        legal = play_entry(&reader, scanner.entry);
    if (scanner.fault)
        movelist_reject(&reader, (MoveWord){scanner.at, *scanner.at != '\0'}, scanner.fault);
    else if (legal)
        judge_ending(&reader.replay);
    return arena->failed ? (ListReader){0} : reader;
}

Replay replay_in_place(Arena *arena, const Puzzle *puzzle, const char *text) {
    return read_list(arena, puzzle, text, READ_USUALLY).replay;
}

/* The other reading stands only where it is legal and ends in a goal, and the usual one does not.
 */
Replay replay_text(Arena *arena, const Puzzle *puzzle, const char *text) {
    if (puzzle->plane)
        return replay_in_place(arena, window_for_moves(arena, puzzle, text), text);
    ListReader usual = read_list(arena, puzzle, text, READ_USUALLY);
    if (usual.replay.status == LF_SOLVED || !usual.has_other_reading)
        return usual.replay;
    Replay other = read_list(arena, puzzle, text, READ_OTHERWISE).replay;
    return other.goal || arena->failed ? other : usual.replay;
}
