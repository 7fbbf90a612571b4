/* Writing moves so that the reader takes them for exactly the same ones. */
#include "lang/movelist.h"

#include <string.h>

Cell move_via(const Puzzle *puzzle, Move move, uint32_t index) {
    const Action *action = &puzzle->actions[move.id];
    uint32_t length = puzzle->blocks ? 0 : action->rewrite->length - action->rewrite->extra_count;
    bool backwards = slot_on(action, move.from) > slot_on(action, move.to);
    for (uint32_t i = 0; i < length; i++) {
        Cell cell = action->cells[backwards ? length - 1 - i : i];
        if (cell != move.from && cell != move.to && index-- == 0)
            return cell;
    }
    return NO_CELL;
}

uint32_t move_variant(const Puzzle *puzzle, Move move) {
    uint32_t variant = 1;
    for (uint32_t id = 0; id < move.id; id++) {
        const Action *action = &puzzle->actions[id];
        variant += action->from == move.from && action->to == move.to &&
                   strcmp(action->rewrite->name, move_rule(puzzle, move)) == 0;
    }
    return variant;
}

/* Whether `rule:from-via-to`, written for `move`, also fits `rival`, which has the same ends. */
static bool longer_form_fits(const Puzzle *puzzle, Move move, Move rival) {
    if (strcmp(move_rule(puzzle, move), move_rule(puzzle, rival)) != 0)
        return false;
    for (uint32_t i = 0;; i++) {
        Cell via = move_via(puzzle, move, i);
        if (via == NO_CELL)
            return i == 0 || move_via(puzzle, rival, i) == NO_CELL;
        if (via != move_via(puzzle, rival, i))
            return false;
    }
}

const char *write_move(Arena *arena, const Game *game, Move move) {
    const Puzzle *puzzle = game->puzzle;
    bool by_cell = puzzle->actions[move.id].rewrite->is_named_by_cell;
    bool needs_rule = by_cell;
    bool needs_variant = false;
    uint32_t count = game_list_moves(game, move.from, game->spare_moves);
    for (uint32_t i = 0; i < count; i++) {
        Move rival = game->spare_moves[i];
        if (rival.to == move.to && !game_same_result(game, move, rival)) {
            needs_rule = true;
            needs_variant =
                needs_variant || longer_form_fits(puzzle, move, rival) ||
                (by_cell && strcmp(move_rule(puzzle, move), move_rule(puzzle, rival)) == 0);
        }
    }
    const char *from = puzzle->cells[move.from].name;
    const char *to = puzzle->cells[move.to].name;
    if (!needs_rule)
        return arena_format(arena, "%s-%s", from, to);
    Text text = {.arena = arena};
    text_add(&text, move_rule(puzzle, move));
    if (needs_variant)
        text_format(&text, "/%u", move_variant(puzzle, move));
    text_format(&text, ":%s", from);
    if (by_cell)
        return text_string(&text);
    for (uint32_t i = 0; move_via(puzzle, move, i) != NO_CELL; i++)
        text_format(&text, "-%s", puzzle->cells[move_via(puzzle, move, i)].name);
    text_format(&text, "-%s", to);
    return text_string(&text);
}

bool replay_add(Arena *arena, Replay *replay, const Move *ways, uint32_t way_count) {
    size_t needed = (size_t)replay->move_count + 1;
    if (!arena_reserve(arena, &replay->moves, &replay->move_capacity, needed, sizeof(Move)) ||
        !arena_reserve(arena, &replay->steps, &replay->step_capacity, needed, sizeof(lf_move)))
        return false;
    const Puzzle *puzzle = replay->game.puzzle;
    Move move = ways[0];
    lf_move step = {.rule = move_rule(puzzle, move),
                    .piece = game_piece(&replay->game, move),
                    .from = puzzle->cells[move.from].name,
                    .to = puzzle->cells[move.to].name,
                    .text = write_move(arena, &replay->game, move)};
    step.counts = game_play(&replay->game, ways, way_count);
    replay->moves[replay->move_count] = move;
    replay->steps[replay->move_count++] = step;
    return step.text != NULL;
}

bool is_longer_form(const lf_move *step) {
    return strchr(step->text, ':') != NULL;
}

static bool has_piece(const lf_move *step) {
    return strcmp(step->piece, ".") != 0;
}

uint32_t write_unit(Text *text, const Replay *replay, uint32_t first) {
    const lf_move *steps = replay->steps;
    if (has_piece(&steps[first]))
        text_format(text, "%s: ", steps[first].piece);
    text_add(text, steps[first].text);
    uint32_t i = first + 1;
    for (; i < replay->move_count && !steps[i].counts; i++) {
        if (is_longer_form(&steps[i - 1]) || is_longer_form(&steps[i]) ||
            replay->moves[i].from != replay->moves[i - 1].to)
            text_format(text, " %s", steps[i].text);
        else
            text_format(text, "-%s", steps[i].to);
    }
    return i;
}

const char *write_pieces_moved(Arena *arena, const Replay *replay) {
    if (replay->game.puzzle->plane)
        return NULL;
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < replay->move_count; i++)
        text_format(&text, "%s%s", i > 0 ? " " : "", replay->steps[i].piece);
    const char *names = text_string(&text);
    if (!names)
        return NULL;
    Replay again = replay_text(arena, replay->game.puzzle, names);
    return again.status == LF_SOLVED && again.move_count == replay->move_count ? names : NULL;
}

static bool bears_out(const Replay *replay, const Answer *answer) {
    const Game *game = &replay->game;
    return replay->goal && replay->move_count == answer->move_count &&
           (answer->optimal ? game->length == answer->length : game->length <= answer->length) &&
           (game->puzzle->rest != REST_MOST || game->resting >= answer->resting);
}

Replay replay_answer(Arena *arena, const Puzzle *puzzle, const Answer *answer) {
    Replay draft = {0};
    if (!game_begin(&draft.game, arena, puzzle))
        return (Replay){0};
    for (uint32_t i = 0; i < answer->move_count; i++)
        if (!replay_add(arena, &draft, &answer->moves[i], 1))
            return (Replay){0};
    Text text = {.arena = arena};
    for (uint32_t i = 0; i < draft.move_count; text_add(&text, "\n"))
        i = write_unit(&text, &draft, i);
    if (text.failed)
        return (Replay){0};
    Replay replay = replay_text(arena, puzzle, text_string(&text));
    if (replay.status == LF_UNKNOWN || bears_out(&replay, answer))
        return replay;
    return (Replay){.status = LF_ERROR,
                    .error.message = "the solution that was found does not replay from its written "
                                     "form; this is a fault in Leapfrog, so please report it"};
}
