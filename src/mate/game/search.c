#include "mate/game/search.h"

#include "mate/direct.h"

enum { POLL_VISITS = 256, PATIENCE = 1 << 12, SPARE_BYTES = 1 << 18 };

/* Where the length is fixed, the half-moves left are part of a position's key. Otherwise a position
 * that fails with so many left fails with fewer, and one that succeeds is never met with more. */
typedef struct Verdict {
    uint16_t refuted; /* fails with this many half-moves left */
    bool succeeds;    /* with one more than that */
} Verdict;

typedef struct GameChoice {
    ChessMove move;
    int work;
} GameChoice;

typedef struct GameFrame {
    ChessPosition board;
    size_t next, end; /* in `choices` */
    uint32_t number;  /* in `seen`, or NO_KEY */
    bool succeeds;
    BigCount games;
} GameFrame;

bool game_search_init(GameSearch *search, const ChessTask *task) {
    *search = (GameSearch){.budget = task->budget,
                           .chess = task->chess,
                           .seen = {.budget = task->budget, .words = CHESS_KEY_WORDS},
                           .arena = {.budget = task->budget}};
    return game_bounds_init(&search->bounds, task->budget, task->chess);
}

void game_search_free(GameSearch *search) {
    game_bounds_free(&search->bounds);
    keyset_free(&search->seen);
    arena_free(&search->arena);
    budget_free(search->budget, search->verdicts);
    budget_free(search->budget, search->counts);
    budget_free(search->budget, search->frames);
    budget_free(search->budget, search->choices);
    budget_free(search->budget, search->line);
}

static bool is_target(GameSearch *search, const ChessPosition *board) {
    for (uint32_t i = 0; i < search->chess->target_count; i++) {
        const ChessTarget *target = &search->chess->targets[i];
        if (!board_has_ended(board, target->end) || !chess_meets(board, target))
            continue;
        lf_status status =
            target->mate_in ? can_force_mate(search->budget, board, target->mate_in) : LF_SOLVED;
        search->stopped |= status == LF_UNKNOWN;
        if (status != LF_IMPOSSIBLE)
            return status == LF_SOLVED;
    }
    return false;
}

/* Arrays double when they grow. Some memory is always left for the rest of the search. */
static bool has_room(GameSearch *search) {
    size_t count = search->seen.count;
    size_t each = sizeof(ChessKey) + sizeof(Verdict) + 2 * sizeof(uint32_t) +
                  (search->counting ? 2 * sizeof(BigCount) : 0);
    if (!several_squares(count) &&
        budget_room(search->budget) / 2 < (uint64_t)count * each + SPARE_BYTES)
        return false;
    return budget_reserve(search->budget, &search->verdicts, &search->verdict_capacity, count + 1,
                          sizeof(Verdict)) &&
           (!search->counting ||
            budget_reserve(search->budget, &search->counts, &search->count_capacity, count + 1,
                           sizeof(BigCount)));
}

static ChessKey key_of(const GameSearch *search, const ChessPosition *board, int left) {
    ChessKey key = board_key(board);
    if (search->chess->plies)
        key.words[CHESS_KEY_WORDS - 1] |= (uint64_t)left << 16;
    return key;
}

/* Sends for the memory that `remember` will want. */
static void foresee(const GameSearch *search, const ChessPosition *board, int left) {
    const KeySet *seen = &search->seen;
    ChessKey key = key_of(search, board, left);
    if (seen->slot_count > 0 && left > 0)
        __builtin_prefetch(
            &seen->slots[hash_words(key.words, CHESS_KEY_WORDS) & (seen->slot_count - 1)]);
}

static uint32_t remember(GameSearch *search, const ChessPosition *board, int left) {
    ChessKey key = key_of(search, board, left);
    if (!search->full) {
        uint32_t number = has_room(search) ? keyset_add(&search->seen, key.words) : NO_KEY;
        if (number != NO_KEY)
            return number;
        search->full = true;
        budget_forgive(search->budget, LF_LIMIT_MEMORY);
    }
    return keyset_find(&search->seen, key.words);
}

static void credit(GameSearch *search, GameFrame *frame, const uint64_t *limbs, size_t length) {
    frame->succeeds = true;
    if (search->counting && !big_add(&search->arena, &frame->games, limbs, length))
        search->stopped = true;
}

static void end_game(GameSearch *search, GameFrame *frame, int plies) {
    const uint64_t one = 1;
    credit(search, frame, &one, 1);
    search->found = true;
    if (!search->counting && !search->listener.each(search->listener.context,
                                                    (ChessLine){(uint32_t)plies, search->line}))
        search->stopped = true;
}

static void keep_house(GameSearch *search, int plies) {
    search->visits++;
    if (search->visits == PATIENCE)
        game_bounds_strengthen(&search->bounds);
    if (search->visits % POLL_VISITS == 0) {
        search->stopped |= budget_spent(search->budget);
        budget_report(search->budget, "searching", (uint64_t)plies, search->visits);
    }
}

/* Lists the moves that the bounds allow, the likeliest first, from `frame->next` on. */
static void choose_moves(GameSearch *search, GameFrame *frame, int left) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = board_moves(&frame->board, moves);
    if (!budget_reserve(search->budget, &search->choices, &search->choice_capacity,
                        frame->next + count, sizeof(GameChoice))) {
        search->stopped = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next;
        board_play(&next, &frame->board, moves[i]);
        Outlook outlook = game_outlook(&search->bounds, &next, left - 1);
        if (outlook.plies >= left)
            continue;
        foresee(search, &next, left - 1);
        size_t at = frame->end++;
        for (; at > frame->next && search->choices[at - 1].work > outlook.work; at--)
            search->choices[at] = search->choices[at - 1];
        search->choices[at] = (GameChoice){moves[i], outlook.work};
    }
}

/* Readies the frame after `parent`, whose board is set. False if its outcome is known already. */
static bool enter(GameSearch *search, GameFrame *parent, int left, int plies) {
    GameFrame *frame = parent + 1;
    if (left == 0) {
        if (is_target(search, &frame->board))
            end_game(search, parent, plies);
        return false;
    }
    frame->number = remember(search, &frame->board, left);
    if (frame->number != NO_KEY) {
        Verdict verdict = search->verdicts[frame->number];
        if (verdict.refuted >= left)
            return false;
        if (verdict.succeeds && search->counting) {
            const BigCount *games = &search->counts[frame->number];
            credit(search, parent, games->limbs, games->length);
            return false;
        }
    }
    frame->next = frame->end = parent->end;
    frame->succeeds = false;
    frame->games.length = 0;
    keep_house(search, plies);
    if (game_may_last(&search->bounds, &frame->board, left))
        choose_moves(search, frame, left);
    return true;
}

static void leave(GameSearch *search, GameFrame *frame, int left) {
    if (frame->succeeds)
        credit(search, frame - 1, frame->games.limbs, frame->games.length);
    if (frame->number != NO_KEY) {
        search->verdicts[frame->number] =
            (Verdict){(uint16_t)(left - frame->succeeds), frame->succeeds};
        if (frame->succeeds && search->counting) {
            search->counts[frame->number] = frame->games;
            frame->games = (BigCount){0};
        }
    }
    for (size_t i = 0; i < frame->games.length; i++)
        frame->games.limbs[i] = 0;
}

void game_search_run(GameSearch *search, int plies) {
    if (!budget_reserve(search->budget, &search->frames, &search->frame_capacity, (size_t)plies + 2,
                        sizeof(GameFrame)) ||
        !budget_reserve(search->budget, &search->line, &search->line_capacity, (size_t)plies + 1,
                        sizeof(ChessMove))) {
        search->stopped = true;
        return;
    }
    /* The first frame only gathers the total; the start is in the second. */
    GameFrame *frames = search->frames;
    frames[1].board = search->chess->start;
    int depth = enter(search, frames, plies, plies) ? 0 : -1;
    while (depth >= 0 && !search->stopped) {
        GameFrame *frame = &frames[depth + 1];
        if (frame->next == frame->end) {
            leave(search, frame, plies - depth--);
            continue;
        }
        search->line[depth] = search->choices[frame->next++].move;
        board_play(&frame[1].board, &frame->board, search->line[depth]);
        depth += enter(search, frame, plies - depth - 1, plies);
    }
    search->games = frames[0].games;
}

static bool leads_outside(GameSearch *search, const ChessPosition *board) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = board_moves(board, moves);
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next;
        board_play(&next, board, moves[i]);
        ChessKey key = board_key(&next);
        if (keyset_find(&search->seen, key.words) == NO_KEY &&
            game_outlook(&search->bounds, &next, 0).plies != GAME_NEVER)
            return true;
    }
    return false;
}

bool game_search_is_exhausted(GameSearch *search) {
    for (uint32_t number = search->seen.count; number-- > 0;) {
        ChessKey key;
        key_copy(key.words, keyset_key(&search->seen, number), CHESS_KEY_WORDS);
        ChessPosition board = board_of_key(&key);
        if (number % POLL_VISITS == 0)
            search->stopped |= budget_spent(search->budget);
        if (leads_outside(search, &board) || is_target(search, &board) || search->stopped)
            return false;
    }
    return search->seen.count > 0;
}
