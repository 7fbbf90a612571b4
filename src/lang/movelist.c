/* Reading a move list: each entry is matched against the moves that are legal at that point. */
#include "lang/movelist.h"

#include "base/spelling.h"
#include "base/utf8.h"
#include "lang/limits.h"
#include "lang/movelist_letters.h"
#include "lang/movelist_plane.h"
#include "lang/movelist_scan.h"
#include "lang/movelist_steps.h"
#include "lang/table.h"
#include "model/taboo.h"

#include <string.h>

enum { MOST_MOVES_LISTED = 8 };

/* Two notations have the look of others: piece-destination that of from-to, and the directions of
 * the pieces that of the hole's. */
typedef enum { READ_USUALLY, READ_OTHERWISE } Reading;

typedef struct {
    Arena *arena;
    const Puzzle *puzzle;
    const char *text;
    Replay replay;
    Move *moves; /* room for every legal move */
    KeyTable cell_names;
    Reading reading;
    bool has_other_reading;
} Reader;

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
} Wanted;

typedef enum { KIND_CELL, KIND_PIECE, KIND_RULE } NameKind;

static const char *copy_word(Reader *reader, MoveWord word) {
    const char *copy = arena_string(reader->arena, word.start, word.length);
    return copy ? copy : "";
}

static bool reject(Reader *reader, MoveWord place, const char *cause) {
    uint32_t line = 1;
    const char *line_start = reader->text;
    for (const char *at = reader->text; at < place.start; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    size_t column = utf8_count(line_start, (size_t)(place.start - line_start)) + 1;
    reader->replay.status = LF_ERROR;
    reader->replay.error = (Diagnostic){
        .place = {line, (uint32_t)column},
        .width = (uint32_t)utf8_count(place.start, place.length),
        .message = arena_format(reader->arena, "move %u: %s", reader->replay.move_count + 1,
                                cause ? cause : ""),
        .line_text = arena_string(reader->arena, line_start, strcspn(line_start, "\r\n"))};
    return false;
}

/* Runs through the names of one kind, with repeats. NULL past the last. */
static const char *name_at(const Puzzle *puzzle, NameKind kind, uint32_t index) {
    if (kind == KIND_CELL)
        return index < puzzle_shown_cells(puzzle) ? puzzle->cells[index].name : NULL;
    if (kind == KIND_RULE)
        return index < puzzle->action_count ? puzzle->actions[index].rewrite->name : NULL;
    if (index < puzzle->value_count)
        return index == EMPTY ? "" : puzzle->values[index].name;
    Cell cell = index - puzzle->value_count;
    if (cell >= puzzle->cell_count)
        return NULL;
    return puzzle->start[cell] == EMPTY ? "" : puzzle->start_names[cell];
}

/* The puzzle's own copy of the name, or NULL. `index` may be NULL. */
static const char *find_name(const Reader *reader, NameKind kind, MoveWord word, uint32_t *index) {
    uint32_t first = kind == KIND_CELL ? key_find(&reader->cell_names, word.start, word.length) : 0;
    for (uint32_t i = first;; i++) {
        const char *name = name_at(reader->puzzle, kind, i);
        if (!name || move_word_is(word, name)) {
            if (index)
                *index = i;
            return name;
        }
    }
}

static const char *guess_name(Reader *reader, NameKind kind, MoveWord word) {
    /* Scanned books confuse these letters with digits. */
    char *digits = arena_string(reader->arena, word.start, word.length);
    if (!digits)
        return NULL;
    for (char *at = strpbrk(digits, "IlOo"); at; at = strpbrk(at, "IlOo"))
        *at = *at == 'I' || *at == 'l' ? '1' : '0';
    const char *lookalike = find_name(reader, kind, (MoveWord){digits, word.length}, NULL);
    if (lookalike)
        return lookalike;
    Guess guess = {.word = copy_word(reader, word)};
    for (uint32_t i = 0; name_at(reader->puzzle, kind, i); i++)
        if (*name_at(reader->puzzle, kind, i) != '\0')
            guess_offer(&guess, name_at(reader->puzzle, kind, i));
    return guess.nearest;
}

/* The window was cut to hold every point of the list that it could. */
static const char *need_point(Reader *reader, MoveWord word, Cell *cell) {
    Point point = {0};
    scan_point(word.start, &point);
    *cell = window_cell(reader->puzzle, point);
    if (*cell != NO_CELL)
        return reader->puzzle->cells[*cell].name;
    reject(reader, word, "this cell is too far from the others to be played");
    return NULL;
}

/* As find_name, but a name that is not found is rejected. */
static const char *need_name(Reader *reader, NameKind kind, MoveWord word, uint32_t *index) {
    static const char *const nouns[] = {"cell", "piece", "rule"};
    const Puzzle *puzzle = reader->puzzle;
    if (puzzle->plane && kind == KIND_CELL)
        return need_point(reader, word, index);
    const char *name = find_name(reader, kind, word, index);
    if (name)
        return name;
    Text cause = {.arena = reader->arena};
    text_format(&cause, "there is no %s named '%s'", nouns[kind], copy_word(reader, word));
    const char *guess = guess_name(reader, kind, word);
    if (kind == KIND_PIECE && find_name(reader, KIND_CELL, word, NULL))
        text_add(&cause, "; it is a cell, and a move between cells is written from-to");
    else if (guess)
        text_format(&cause, "; did you mean '%s'?", guess);
    else if (kind == KIND_CELL)
        text_format(&cause, "; the cells run from %s to %s", puzzle->cells[0].name,
                    puzzle->cells[puzzle_shown_cells(puzzle) - 1].name);
    reject(reader, word, text_string(&cause));
    return NULL;
}

static bool passes_vias(const Puzzle *puzzle, const Wanted *wanted, Move move) {
    for (uint32_t i = 0; i < wanted->via_count; i++) {
        Cell via = move_via(puzzle, move, i);
        if (via == NO_CELL || !move_word_is(wanted->vias[i], puzzle->cells[via].name))
            return false;
    }
    return wanted->via_count == 0 || move_via(puzzle, move, (uint32_t)wanted->via_count) == NO_CELL;
}

static bool fits(const Game *game, const Wanted *wanted, Move move) {
    const Puzzle *puzzle = game->puzzle;
    return (wanted->to == NO_CELL || move.to == wanted->to) &&
           (!wanted->heading || steps_heading(puzzle, move.from, move.to) == wanted->heading) &&
           (!wanted->piece || strcmp(game_piece(game, move), wanted->piece) == 0) &&
           (!wanted->rule || strcmp(move_rule(puzzle, move), wanted->rule) == 0) &&
           (wanted->variant == 0 || move_variant(puzzle, move) == wanted->variant) &&
           passes_vias(puzzle, wanted, move);
}

/* Leaves the legal moves that fit in reader->moves. */
static uint32_t find_moves(Reader *reader, const Wanted *wanted) {
    const Game *game = &reader->replay.game;
    uint32_t legal = game_list_moves(game, wanted->from, reader->moves);
    uint32_t count = 0;
    for (uint32_t i = 0; i < legal; i++)
        if (fits(game, wanted, reader->moves[i]))
            reader->moves[count++] = reader->moves[i];
    if (wanted->letters)
        return letters_choose(reader->arena, game, *wanted->letters, reader->moves, count);
    return count;
}

/* Lists the first `count` of reader->moves as "a, b or c". */
static void list_choices(Reader *reader, Text *text, uint32_t count) {
    const char *choices[MOST_MOVES_LISTED];
    uint32_t listed = 0;
    uint32_t seen = 0;
    for (; seen < count && listed < MOST_MOVES_LISTED; seen++) {
        const char *choice = write_move(reader->arena, &reader->replay.game, reader->moves[seen]);
        bool is_new = choice != NULL;
        for (uint32_t i = 0; is_new && i < listed; i++)
            is_new = strcmp(choices[i], choice) != 0;
        if (is_new)
            choices[listed++] = choice;
    }
    for (uint32_t i = 0; i < listed; i++) {
        if (i > 0)
            text_add(text, i + 1 == listed && seen == count ? " or " : ", ");
        text_add(text, choices[i]);
    }
    if (seen < count)
        text_add(text, " and so on");
}

/* Another way between the same cells is legal. */
static const char *why_not_that_way(Reader *reader, const Wanted *wanted) {
    const Taboos *taboos = reader->puzzle->taboos;
    Puzzle bare = *reader->puzzle;
    bare.actions = taboos ? taboos->bare : NULL;
    bare.action_count = taboos ? taboos->bare_count : 0;
    const char *cause = NULL;
    for (uint32_t id = 0; !cause && wanted->via_count > 0 && id < bare.action_count; id++) {
        const Action *action = &bare.actions[id];
        Move move = {.id = id, .from = action->from, .to = action->to};
        if (move.from == wanted->from && move.to == wanted->to &&
            (!wanted->rule || strcmp(move_rule(&bare, move), wanted->rule) == 0) &&
            passes_vias(&bare, wanted, move))
            cause = why_forbidden(reader->arena, &reader->replay.game, action);
    }
    return cause ? cause : "the rule joins these cells, but not by that way";
}

static const char *why_refused(Reader *reader, const Wanted *wanted) {
    const Game *game = &reader->replay.game;
    if (wanted->letters)
        return wanted->letters->notation == LF_NOTATION_HOLE ? "no move takes the hole there"
                                                             : "no rule with that initial applies";
    if (wanted->heading)
        return arena_format(reader->arena, "%s %s",
                            wanted->piece
                                ? arena_format(reader->arena, "%s cannot move", wanted->piece)
                                : "nothing can move",
                            steps_heading_name(wanted->heading));
    if (wanted->from == NO_CELL) {
        Wanted by_any_rule = {.piece = wanted->piece, .from = NO_CELL, .to = NO_CELL};
        if (find_moves(reader, &by_any_rule) == 0)
            return why_piece_is_stuck(reader->arena, game, wanted->piece);
        return arena_format(reader->arena, "%s cannot move %s", wanted->piece,
                            wanted->to == NO_CELL ? "by that rule" : "to that cell");
    }
    Wanted by_any_way = {.rule = wanted->rule, .from = wanted->from, .to = wanted->to};
    if (find_moves(reader, &by_any_way) == 0)
        return why_no_move(reader->arena, game, wanted->rule, wanted->from, wanted->to);
    const char *piece = game_piece(game, reader->moves[0]);
    if (wanted->piece && strcmp(piece, wanted->piece) != 0)
        return arena_format(reader->arena, "it would move %s, not %s", piece, wanted->piece);
    return why_not_that_way(reader, wanted);
}

static bool refuse(Reader *reader, const Wanted *wanted) {
    Replay *replay = &reader->replay;
    const char *cause = why_refused(reader, wanted);
    Text reason = {.arena = reader->arena};
    text_format(&reason, "Move %u, %s, is illegal: %s.", replay->move_count + 1, wanted->written,
                cause ? cause : "");
    /* An army that may be chosen has more men to call on than the window shows. */
    if (!reader->puzzle->plane || !reader->puzzle->plane->is_chosen) {
        uint32_t legal = game_list_moves(&replay->game, NO_CELL, reader->moves);
        text_add(&reason, legal > 0 ? " The rules allow " : " No move is possible there");
        list_choices(reader, &reason, legal);
        text_add(&reason, ".");
    }
    replay->status = LF_ILLEGAL;
    replay->reason = text_string(&reason);
    replay->illegal_move = wanted->written;
    return false;
}

static bool play_wanted(Reader *reader, const Wanted *wanted) {
    if (reader->arena->failed)
        return false;
    uint32_t count = find_moves(reader, wanted);
    if (count == 0)
        return refuse(reader, wanted);
    for (uint32_t i = 1; i < count; i++) {
        if (game_same_result(&reader->replay.game, reader->moves[0], reader->moves[i]))
            continue;
        Text cause = {.arena = reader->arena};
        text_format(&cause, "'%s' is ambiguous here; write ", wanted->written);
        list_choices(reader, &cause, count);
        return reject(reader, wanted->place, text_string(&cause));
    }
    return replay_add(reader->arena, &reader->replay, reader->moves, count);
}

static bool play_chain(Reader *reader, const MoveEntry *entry, Wanted wanted) {
    for (size_t i = 1; i < entry->word_count; i++) {
        MoveWord from = entry->words[i - 1];
        MoveWord to = entry->words[i];
        const char *from_name = need_name(reader, KIND_CELL, from, &wanted.from);
        const char *to_name = from_name ? need_name(reader, KIND_CELL, to, &wanted.to) : NULL;
        if (!to_name)
            return false;
        wanted.place = (MoveWord){from.start, (size_t)(to.start - from.start) + to.length};
        wanted.written = arena_format(reader->arena, "%s-%s", from_name, to_name);
        if (!play_wanted(reader, &wanted))
            return false;
        wanted.piece = NULL; /* a rule may have changed it on the way */
    }
    return true;
}

static bool play_longer_form(Reader *reader, const MoveEntry *entry, Wanted wanted) {
    for (size_t i = 0; i < entry->word_count; i++)
        if (!need_name(reader, KIND_CELL, entry->words[i], i == 0 ? &wanted.from : &wanted.to))
            return false;
    wanted.vias = entry->words + 1;
    wanted.via_count = entry->word_count - 2;
    wanted.written = copy_word(reader, entry->whole);
    return play_wanted(reader, &wanted);
}

/* A name comes first, so only a word that names nothing is read as letters. */
static lf_notation notation_of_entry(const Reader *reader, const MoveEntry *entry) {
    const Puzzle *puzzle = reader->puzzle;
    if (entry->word_count > 1 || entry->piece.start || entry->rule.start ||
        find_name(reader, KIND_PIECE, entry->words[0], NULL) ||
        find_name(reader, KIND_CELL, entry->words[0], NULL))
        return LF_NOTATION_CELLS;
    return notation_of_word(puzzle, entry->words[0]);
}

static bool play_letters(Reader *reader, MoveWord word, lf_notation notation) {
    const char *after = word.start + word.length;
    Letters letters = {word, notation,
                       reader->puzzle->goal_count > 0 &&
                           after[strspn(after, " \t\r\n,;)]")] == '\0'};
    for (; letters.word.length > 0; letters.word.start++, letters.word.length--) {
        MoveWord letter = {letters.word.start, 1};
        Wanted wanted = {.place = letter,
                         .written = copy_word(reader, letter),
                         .from = NO_CELL,
                         .to = NO_CELL,
                         .letters = &letters};
        if (!play_wanted(reader, &wanted))
            return false;
    }
    return true;
}

/* Whether the entry is `rule:cell`, or the cell alone, for a rule that has no mover. */
static bool names_a_cell(const Reader *reader, const MoveEntry *entry) {
    const Puzzle *puzzle = reader->puzzle;
    if (entry->word_count != 1 || entry->piece.start)
        return false;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        const Rewrite *rewrite = puzzle->actions[id].rewrite;
        if (rewrite->is_named_by_cell && !entry->rule.start)
            return !find_name(reader, KIND_PIECE, entry->words[0], NULL);
        if (rewrite->is_named_by_cell && move_word_is(entry->rule, rewrite->name))
            return find_name(reader, KIND_CELL, entry->words[0], NULL) ||
                   !find_name(reader, KIND_PIECE, entry->words[0], NULL);
    }
    return false;
}

static bool play_steps(Reader *reader, MoveWord place, const char *piece, char heading,
                       uint32_t count) {
    Wanted wanted = {.place = place,
                     .written = copy_word(reader, place),
                     .piece = piece,
                     .from = NO_CELL,
                     .to = NO_CELL,
                     .heading = heading};
    for (uint32_t i = 0; i < count; i++)
        if (!play_wanted(reader, &wanted))
            return false;
    return true;
}

/* With no piece, the letters follow the keeper if there is one, and otherwise the hole. */
static bool play_route(Reader *reader, MoveWord whole, const char *piece) {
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
static bool is_route(const Reader *reader, const MoveEntry *entry, const char **piece) {
    const Puzzle *puzzle = reader->puzzle;
    MoveWord word = entry->words[0];
    if (puzzle->board != BOARD_GRID || puzzle->plane || entry->word_count > 1 ||
        entry->piece.start || entry->rule.start || find_name(reader, KIND_PIECE, word, NULL) ||
        find_name(reader, KIND_CELL, word, NULL))
        return false;
    /* With a count, it would look like a cell that is off the board. */
    if (strspn(word.start, "lrudLRUD") == word.length &&
        (steps_has_keeper(puzzle) || !notation_fault(puzzle, LF_NOTATION_HOLE)))
        return true;
    for (size_t length = MIN(word.length - 1, MAX_NAME_BYTES); length > 0 && !*piece; length--)
        if (steps_is_route((MoveWord){word.start + length, word.length - length}))
            *piece = find_name(reader, KIND_PIECE, (MoveWord){word.start, length}, NULL);
    return *piece != NULL;
}

/* The piece, if the entry is one and then a distance or a destination. */
static const char *piece_of_pair(Reader *reader, const MoveEntry *entry) {
    const Puzzle *puzzle = reader->puzzle;
    if (puzzle->plane || entry->word_count != 2 || entry->piece.start || entry->rule.start)
        return NULL;
    const char *piece = find_name(reader, KIND_PIECE, entry->words[0], NULL);
    if (!piece || reader->reading == READ_OTHERWISE ||
        !find_name(reader, KIND_CELL, entry->words[0], NULL))
        return piece;
    reader->has_other_reading = true;
    return NULL;
}

static bool play_pair(Reader *reader, const MoveEntry *entry, const char *piece) {
    uint32_t count = reader->puzzle->board == BOARD_GRID ? steps_count(entry->words[1]) : 0;
    if (count > 0) {
        char heading = steps_forward(&reader->replay.game, piece);
        if (heading == '\0')
            return reject(reader, entry->whole,
                          "a signed distance is for a piece that keeps to a row or a column; "
                          "write its name and then U, D, L or R");
        if (!entry->has_plus)
            heading = steps_opposite(heading);
        return play_steps(reader, entry->whole, piece, heading, count);
    }
    Wanted wanted = {.place = entry->whole,
                     .written = copy_word(reader, entry->whole),
                     .piece = piece,
                     .from = NO_CELL};
    return need_name(reader, KIND_CELL, entry->words[1], &wanted.to) &&
           play_wanted(reader, &wanted);
}

static bool play_names(Reader *reader, MoveEntry entry) {
    /* "jump: 1-2-3" has the look of a piece's label, but names a rule. */
    if (entry.piece.start && !entry.rule.start &&
        !find_name(reader, KIND_PIECE, entry.piece, NULL) &&
        find_name(reader, KIND_RULE, entry.piece, NULL)) {
        entry.rule = entry.piece;
        entry.piece = (MoveWord){0};
    }
    bool by_cell = names_a_cell(reader, &entry);
    if (entry.word_count == 1 && !by_cell) {
        if (entry.piece.start)
            return reject(reader, entry.whole, "from-to should follow the name of the piece");
        entry.piece = entry.words[0];
    }
    Wanted wanted = {
        .place = entry.whole, .variant = entry.variant, .from = NO_CELL, .to = NO_CELL};
    if (entry.rule.start)
        wanted.rule = need_name(reader, KIND_RULE, entry.rule, NULL);
    if (entry.piece.start)
        wanted.piece = need_name(reader, KIND_PIECE, entry.piece, NULL);
    if (reader->replay.status == LF_ERROR)
        return false;
    if (entry.word_count > 1)
        return wanted.rule ? play_longer_form(reader, &entry, wanted)
                           : play_chain(reader, &entry, wanted);
    if (by_cell && !need_name(reader, KIND_CELL, entry.words[0], &wanted.from))
        return false;
    wanted.to = wanted.from;
    wanted.written = copy_word(reader, entry.whole);
    return play_wanted(reader, &wanted);
}

static bool play_entry(Reader *reader, MoveEntry entry) {
    const char *piece = piece_of_pair(reader, &entry);
    if (entry.has_plus && (!piece || reader->puzzle->board != BOARD_GRID))
        return reject(reader, entry.whole, "'+' goes between a piece on a grid and a distance");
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

static Reader read_list(Arena *arena, const Puzzle *puzzle, const char *text, Reading reading) {
    Reader reader = {.arena = arena, .puzzle = puzzle, .text = text, .reading = reading};
    if (!puzzle || !game_begin(&reader.replay.game, arena, puzzle))
        return (Reader){0};
    reader.moves = ARENA_NEW(arena, Move, reader.replay.game.space->max_moves);
    for (Cell cell = 0; cell < puzzle_shown_cells(puzzle); cell++)
        key_add(arena, &reader.cell_names, puzzle->cells[cell].name,
                strlen(puzzle->cells[cell].name));
    MoveScanner scanner = {.arena = arena, .at = text, .has_points = puzzle->plane != NULL};
    bool legal = true;
    while (legal && scan_move(&scanner))
        legal = play_entry(&reader, scanner.entry);
    if (scanner.fault)
        reject(&reader, (MoveWord){scanner.at, *scanner.at != '\0'}, scanner.fault);
    else if (legal)
        judge_ending(&reader.replay);
    return arena->failed ? (Reader){0} : reader;
}

Replay replay_in_place(Arena *arena, const Puzzle *puzzle, const char *text) {
    return read_list(arena, puzzle, text, READ_USUALLY).replay;
}

/* The other reading stands only where it is legal and ends in a goal, and the usual one does not.
 */
Replay replay_text(Arena *arena, const Puzzle *puzzle, const char *text) {
    if (puzzle->plane)
        return replay_in_place(arena, window_for_moves(arena, puzzle, text), text);
    Reader usual = read_list(arena, puzzle, text, READ_USUALLY);
    if (usual.replay.status == LF_SOLVED || !usual.has_other_reading)
        return usual.replay;
    Replay other = read_list(arena, puzzle, text, READ_OTHERWISE).replay;
    return other.goal || arena->failed ? other : usual.replay;
}
