#include "lang/movelist_match.h"

#include "base/spelling.h"
#include "base/utf8.h"
#include "lang/movelist_steps.h"
#include "model/taboo.h"

#include <string.h>

enum { MOST_MOVES_LISTED = 8 };

const char *movelist_copy_word(ListReader *reader, MoveWord word) {
    const char *copy = arena_string(reader->arena, word.start, word.length);
    return copy ? copy : "";
}

bool movelist_reject(ListReader *reader, MoveWord place, const char *cause) {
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

void movelist_index_names(ListReader *reader, NameKind kind) {
    NameIndex *index = &reader->indexes[kind];
    for (uint32_t i = 0; name_at(reader->puzzle, kind, i); i++) {
        const char *name = name_at(reader->puzzle, kind, i);
        if (key_add(reader->arena, &index->names, name, strlen(name)) == index->first.count &&
            !LIST_ADD(reader->arena, index->first, i))
            return;
    }
}

const char *movelist_find_name(const ListReader *reader, NameKind kind, MoveWord word,
                               uint32_t *index) {
    uint32_t first = 0;
    if (kind != KIND_RULE) {
        const NameIndex *known = &reader->indexes[kind];
        uint32_t number = key_find(&known->names, word.start, word.length);
        if (number >= known->first.count)
            return NULL;
        first = known->first.at[number];
    }
    for (uint32_t i = first;; i++) {
        const char *name = name_at(reader->puzzle, kind, i);
        if (!name || move_word_is(word, name)) {
            if (index)
                *index = i;
            return name;
        }
    }
}

static const char *guess_name(ListReader *reader, NameKind kind, MoveWord word) {
    /* Scanned books confuse these letters with digits. */
    char *digits = arena_string(reader->arena, word.start, word.length);
    if (!digits)
        return NULL;
    for (char *at = strpbrk(digits, "IlOo"); at; at = strpbrk(at, "IlOo"))
        *at = *at == 'I' || *at == 'l' ? '1' : '0';
    const char *lookalike = movelist_find_name(reader, kind, (MoveWord){digits, word.length}, NULL);
    if (lookalike)
        return lookalike;
    Guess guess = {.word = movelist_copy_word(reader, word)};
    for (uint32_t i = 0; name_at(reader->puzzle, kind, i); i++)
        if (*name_at(reader->puzzle, kind, i) != '\0')
            guess_offer(&guess, name_at(reader->puzzle, kind, i));
    return guess.nearest;
}

/* The window was cut to hold every point of the list that it could. */
static const char *need_point(ListReader *reader, MoveWord word, Cell *cell) {
    Point point = {0};
    scan_point(word.start, &point);
    *cell = window_cell(reader->puzzle, point);
    if (*cell != NO_CELL)
        return reader->puzzle->cells[*cell].name;
    movelist_reject(reader, word, "this cell is too far from the others to be played");
    return NULL;
}

const char *movelist_need_name(ListReader *reader, NameKind kind, MoveWord word, uint32_t *index) {
    static const char *const nouns[] = {"cell", "piece", "rule"};
    const Puzzle *puzzle = reader->puzzle;
    if (puzzle->plane && kind == KIND_CELL)
        return need_point(reader, word, index);
    const char *name = movelist_find_name(reader, kind, word, index);
    if (name)
        return name;
    Text cause = {.arena = reader->arena};
    text_format(&cause, "there is no %s named '%s'", nouns[kind], movelist_copy_word(reader, word));
    const char *guess = guess_name(reader, kind, word);
    if (kind == KIND_PIECE && movelist_find_name(reader, KIND_CELL, word, NULL))
        text_add(&cause, "; it is a cell, and a move between cells is written from-to");
    else if (guess)
        text_format(&cause, "; did you mean '%s'?", guess);
    else if (kind == KIND_CELL)
        text_format(&cause, "; the cells run from %s to %s", puzzle->cells[0].name,
                    puzzle->cells[puzzle_shown_cells(puzzle) - 1].name);
    movelist_reject(reader, word, text_string(&cause));
    return NULL;
}

static bool passes_vias(const Puzzle *puzzle, const WantedMove *wanted, Move move) {
    for (uint32_t i = 0; i < wanted->via_count; i++) {
        Cell via = move_via(puzzle, move, i);
        if (via == NO_CELL || !move_word_is(wanted->vias[i], puzzle->cells[via].name))
            return false;
    }
    return wanted->via_count == 0 || move_via(puzzle, move, (uint32_t)wanted->via_count) == NO_CELL;
}

static bool fits(const Game *game, const WantedMove *wanted, Move move) {
    const Puzzle *puzzle = game->puzzle;
    return (wanted->to == NO_CELL || move.to == wanted->to) &&
           (!wanted->heading || steps_heading(puzzle, move.from, move.to) == wanted->heading) &&
           (!wanted->piece || strcmp(game_piece(game, move), wanted->piece) == 0) &&
           (!wanted->rule || strcmp(move_rule(puzzle, move), wanted->rule) == 0) &&
           (wanted->variant == 0 || move_variant(puzzle, move) == wanted->variant) &&
           passes_vias(puzzle, wanted, move);
}

/* Leaves the legal moves that fit in reader->moves. */
static uint32_t find_moves(ListReader *reader, const WantedMove *wanted) {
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
static void list_choices(ListReader *reader, Text *text, uint32_t count) {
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
static const char *why_not_that_way(ListReader *reader, const WantedMove *wanted) {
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

static const char *why_refused(ListReader *reader, const WantedMove *wanted) {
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
        WantedMove by_any_rule = {.piece = wanted->piece, .from = NO_CELL, .to = NO_CELL};
        if (find_moves(reader, &by_any_rule) == 0)
            return why_piece_is_stuck(reader->arena, game, wanted->piece);
        return arena_format(reader->arena, "%s cannot move %s", wanted->piece,
                            wanted->to == NO_CELL ? "by that rule" : "to that cell");
    }
    WantedMove by_any_way = {.rule = wanted->rule, .from = wanted->from, .to = wanted->to};
    if (find_moves(reader, &by_any_way) == 0)
        return why_no_move(reader->arena, game, wanted->rule, wanted->from, wanted->to);
    const char *piece = game_piece(game, reader->moves[0]);
    if (wanted->piece && strcmp(piece, wanted->piece) != 0)
        return arena_format(reader->arena, "it would move %s, not %s", piece, wanted->piece);
    return why_not_that_way(reader, wanted);
}

static bool refuse(ListReader *reader, const WantedMove *wanted) {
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

bool movelist_play_wanted(ListReader *reader, const WantedMove *wanted) {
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
        return movelist_reject(reader, wanted->place, text_string(&cause));
    }
    return replay_add(reader->arena, &reader->replay, reader->moves, count);
}
