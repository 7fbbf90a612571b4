/* Iterative deepening: one length after another, from the lower bound up. */
#include "mate/game/game.h"

#include "mate/game/search.h"

/* Well short of GAME_NEVER, so that the bounds have room above it. */
enum { LONGEST_GAME = 20000 };

static const char OUT_OF_REACH[] =
    "No game leads to the goal: the men cannot all reach their squares in turn, with the pawn "
    "moves, captures and promotions that are left to them.";

static Answer impossible(const char *reason, int lower_bound) {
    return (Answer){
        .status = LF_IMPOSSIBLE, .reason = reason, .lower_bound = (uint32_t)lower_bound};
}

static Answer gave_up(const Budget *budget, int lower_bound) {
    lf_limit limit = budget_limit(budget);
    return (Answer){.limit = limit ? limit : LF_LIMIT_MEMORY, .lower_bound = (uint32_t)lower_bound};
}

static Answer solved(const GameSearch *search, int plies) {
    return (Answer){.status = LF_SOLVED,
                    .length = (uint32_t)plies,
                    .lower_bound = (uint32_t)plies,
                    .optimal = !search->chess->plies};
}

static int next_length(GameSearch *search, int at_least) {
    return game_outlook(&search->bounds, &search->chess->start, at_least).plies;
}

static Answer search_exactly(GameSearch *search, int plies) {
    if (next_length(search, plies) == plies)
        game_search_run(search, plies);
    if (search->found)
        return solved(search, plies);
    return search->stopped
               ? gave_up(search->budget, plies)
               : impossible("No game of exactly that many half-moves leads to the goal.", plies);
}

static Answer search_shortest(GameSearch *search) {
    int plies = next_length(search, 0);
    budget_explain(search->budget, "iterative deepening, from a lower bound of %d half-moves",
                   plies);
    while (plies <= LONGEST_GAME) {
        uint32_t known = search->seen.count;
        game_search_run(search, plies);
        if (search->found)
            return solved(search, plies);
        if (search->stopped)
            break;
        budget_explain(search->budget, "no game of %d half-moves; %llu positions so far", plies,
                       (unsigned long long)search->visits);
        if (search->seen.count == known && game_search_is_exhausted(search))
            return impossible("No game leads to the goal: every position from which it might be "
                              "reached has been tried.",
                              plies + 1);
        int next = next_length(search, plies + 1);
        if (next == GAME_NEVER)
            return impossible(OUT_OF_REACH, plies + 1);
        plies = next;
        if (search->stopped || budget_spent(search->budget))
            break;
    }
    return gave_up(search->budget, plies);
}

static Answer search_games(GameSearch *search) {
    uint32_t plies = search->chess->plies;
    if (plies > LONGEST_GAME)
        return (Answer){.status = LF_ERROR, .reason = "A game may have at most 20000 half-moves."};
    if (next_length(search, 0) == GAME_NEVER)
        return impossible(OUT_OF_REACH, 0);
    return plies ? search_exactly(search, (int)plies) : search_shortest(search);
}

/* A game in hand is no answer where all were asked for and a limit came first. */
static Answer cut_short(Answer answer, const Budget *budget) {
    Answer partial = gave_up(budget, (int)answer.lower_bound);
    partial.length = answer.length;
    partial.optimal = answer.optimal;
    return partial;
}

Answer game_find(const ChessTask *task) {
    FirstGame first = {.results = task->results};
    Answer answer = game_list(task, (GameListener){keep_first_game, &first});
    if (answer.status != LF_SOLVED)
        return answer;
    if (!first.line.moves)
        return cut_short(answer, task->budget);
    answer.has_line = true;
    answer.line = first.line;
    answer.solutions = (BigCount){0};
    return answer;
}

Answer game_count(const ChessTask *task) {
    GameSearch search;
    bool ready = game_search_init(&search, task);
    search.counting = true;
    Answer answer = ready ? search_games(&search) : gave_up(task->budget, 0);
    if (answer.status == LF_SOLVED &&
        (search.stopped ||
         !big_add(task->results, &answer.solutions, search.games.limbs, search.games.length)))
        answer = cut_short(answer, task->budget);
    game_search_free(&search);
    return answer;
}

typedef struct Relay {
    GameListener listener;
    uint64_t games;
    bool satisfied;
} Relay;

static bool relay_game(void *context, ChessLine line) {
    Relay *relay = context;
    relay->games++;
    relay->satisfied = !relay->listener.each(relay->listener.context, line);
    return !relay->satisfied;
}

Answer game_list(const ChessTask *task, GameListener listener) {
    GameSearch search;
    Relay relay = {.listener = listener};
    bool ready = game_search_init(&search, task);
    search.listener = (GameListener){relay_game, &relay};
    Answer answer = ready ? search_games(&search) : gave_up(task->budget, 0);
    if (answer.status == LF_SOLVED &&
        ((search.stopped && !relay.satisfied) ||
         !big_add_small(task->results, &answer.solutions, relay.games)))
        answer = cut_short(answer, task->budget);
    game_search_free(&search);
    return answer;
}
