/* Advice on a chess problem. To win is to meet the stipulation in the moves that it has left. */
#include "study/advice.h"
#include "study/chess.h"

static const Prospect LOST = {.status = LF_IMPOSSIBLE};

/* The problem that is left at a position, with `plies` to play. */
static Answer ask_at(const Bench *bench, const Chess *chess, const ChessPosition *position,
                     uint32_t plies, Arena *arena) {
    Chess rest = *chess;
    rest.start = *position;
    rest.plies = plies;
    if (chess_ending(position) != END_ANY)
        return (Answer){.status = LF_IMPOSSIBLE};
    if (budget_spent(bench->budget))
        return (Answer){0};
    /* A count of keys is their list without the variations. */
    Question question = chess->play == PLAY_DIRECT ? QUESTION_COUNT : QUESTION_SOLVE;
    return ask_of_chess(&(ChessTask){bench->budget, arena, &rest}, question);
}

static Prospect prospect_at_end(const Bench *bench, const Chess *chess,
                                const ChessPosition *position) {
    Chess rest = *chess;
    rest.start = *position;
    rest.plies = 0;
    lf_status status = judge_game(bench->budget, &rest, (ChessLine){0}).status;
    return status == LF_ILLEGAL ? LOST : (Prospect){.status = status};
}

/* After `played` half-moves, where no defender is to move. */
static Prospect prospect_at(const Bench *bench, const Chess *chess, const ChessPosition *position,
                            uint32_t played) {
    if (chess->plies > 0 && played > chess->plies)
        return LOST;
    if (chess->plies == 0 || played == chess->plies) {
        Prospect ended = prospect_at_end(bench, chess, position);
        if (chess->plies > 0 || ended.status != LF_IMPOSSIBLE)
            return ended;
    }
    Arena arena = {.budget = bench->results->budget};
    Answer answer =
        ask_at(bench, chess, position, chess->plies ? chess->plies - played : 0, &arena);
    Prospect found = prospect_of_answer(&answer, bench->results);
    found.length = answer.has_line ? answer.line.count : answer.length;
    arena_free(&arena);
    return found;
}

static void weigh_attacks(const Bench *bench, const Chess *chess, const ChessPosition *position,
                          uint32_t played, const ChessMove *moves, Advice *advice) {
    Answer answer = played < chess->plies
                        ? ask_at(bench, chess, position, chess->plies - played, bench->results)
                        : (Answer){.status = LF_IMPOSSIBLE};
    advice->here = prospect_of_answer(&answer, bench->results);
    for (uint32_t i = 0; i < advice->count && answer.status != LF_UNKNOWN; i++) {
        advice->candidates[i].prospect = LOST;
        for (uint32_t k = 0; k < answer.key_count; k++) {
            ChessMove key = answer.keys[k].move;
            if (key.from == moves[i].from && key.to == moves[i].to &&
                key.promotion == moves[i].promotion)
                advice->candidates[i].prospect =
                    (Prospect){.status = LF_SOLVED, .length = answer.keys[k].plies};
        }
    }
}

/* One escape is enough for the defender, who otherwise holds out for as long as he can. */
static Prospect best_defence(const Advice *advice) {
    Prospect best = {.status = LF_SOLVED};
    for (uint32_t i = 0; i < advice->count; i++) {
        Prospect defence = advice->candidates[i].prospect;
        if (defence.status == LF_IMPOSSIBLE)
            return LOST;
        best.status = defence.status == LF_SOLVED ? best.status : LF_UNKNOWN;
        best.length = MAX(best.length, defence.length);
    }
    return best;
}

Advice advise_on_chess(const Bench *bench, const Chess *chess, ChessLine line,
                       const ChessPosition *position) {
    if (chess->play == PLAY_NONE)
        return advice_refused("the problem has no `goal`; add one, as in 'goal mate in 2'");
    ChessMove moves[MAX_CHESS_MOVES];
    Advice advice = {.defends = chess->play == PLAY_DIRECT && line.count % 2 == 1,
                     .count = chess_legal_moves(position, moves)};
    advice.candidates = ARENA_NEW(bench->results, Candidate, advice.count);
    if (!advice.candidates)
        return (Advice){0};
    if (chess->play == PLAY_DIRECT && !advice.defends) {
        weigh_attacks(bench, chess, position, line.count, moves, &advice);
        return advice;
    }
    if (!advice.defends)
        advice.here = prospect_at(bench, chess, position, line.count);
    for (uint32_t i = 0; i < advice.count; i++) {
        ChessPosition next = chess_after(position, moves[i]);
        Prospect after = advice.defends || advice.here.status == LF_SOLVED
                             ? prospect_at(bench, chess, &next, line.count + 1)
                             : advice.here;
        if (after.status == LF_ERROR)
            return advice_refused(after.reason);
        after.length++;
        advice.candidates[i].prospect = after;
    }
    bool is_missed =
        line.count > chess->plies || (advice.count == 0 && chess_ending(position) != chess->end);
    if (advice.defends)
        advice.here = is_missed ? LOST : best_defence(&advice);
    return advice;
}
