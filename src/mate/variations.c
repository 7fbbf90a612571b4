#include "mate/variations.h"

#include "base/keyset.h"

typedef struct Brood {
    uint32_t count;
    Variation *children;
} Brood;

/* The tree grows by one half-move at a time, with one brood for each position of that depth. */
typedef struct Level {
    KeySet positions;
    Brood *broods;
    size_t capacity;
} Level;

/* The half-moves to the end, counting the attack that led here; 0 if `moves` more are too few. */
static uint32_t plies_of_attack(Forcer *forcer, const ChessPosition *after, uint32_t moves) {
    for (uint32_t more = 0; more <= moves; more++)
        if (forcer_dooms(forcer, after, more))
            return 2 * more + 1;
    return 0;
}

/* The moves that belong in the tree, where the stipulation has `plies` left. */
static uint32_t list_children(Forcer *forcer, const ChessPosition *board, uint32_t plies,
                              Variation *children) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t move_count = board_moves(board, moves);
    board_sort_moves(moves, move_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < move_count && !chess_pace_spent(&forcer->pace, 1); i++) {
        ChessPosition next;
        board_play(&next, board, moves[i]);
        uint32_t length = plies % 2 ? plies_of_attack(forcer, &next, plies / 2)
                                    : 2 * forcer_fewest(forcer, &next, plies / 2);
        if (length)
            children[count++] = (Variation){.move = moves[i], .plies = length};
    }
    return count;
}

typedef struct Growth {
    Forcer *forcer;
    Arena *results;
    Variation *spare; /* room for one brood */
    Level next;
} Growth;

/* Gives each of the brood its children, who have `plies` left. */
static bool grow_brood(Growth *growth, const ChessPosition *board, Brood brood, uint32_t plies) {
    Level *level = &growth->next;
    for (uint32_t i = 0; i < brood.count; i++) {
        Variation *parent = &brood.children[i];
        if (parent->plies == 1)
            continue;
        ChessPosition next;
        board_play(&next, board, parent->move);
        uint32_t known = level->positions.count;
        ChessKey key = board_key(&next);
        uint32_t number = keyset_add(&level->positions, key.words);
        if (number == NO_KEY ||
            !budget_reserve(level->positions.budget, &level->broods, &level->capacity,
                            (size_t)number + 1, sizeof(Brood)))
            return false;
        if (number == known) {
            uint32_t count = list_children(growth->forcer, &next, plies, growth->spare);
            level->broods[number] = (Brood){
                count, arena_copy(growth->results, growth->spare, count, sizeof(Variation))};
            if (!level->broods[number].children || growth->forcer->pace.stopped)
                return false;
        }
        parent->child_count = level->broods[number].count;
        parent->children = level->broods[number].children;
    }
    return true;
}

static void level_free(Level *level) {
    budget_free(level->positions.budget, level->broods);
    keyset_free(&level->positions);
}

bool variations_grow(Forcer *forcer, Arena *results, const ChessPosition *start, uint32_t moves,
                     uint32_t tree_plies, Variation *keys, uint32_t key_count) {
    if (tree_plies < 2)
        return true;
    Budget *budget = forcer->pace.budget;
    const Level empty = {.positions = {.budget = budget, .words = CHESS_KEY_WORDS}};
    Growth growth = {forcer, results, budget_alloc(budget, MAX_CHESS_MOVES, sizeof(Variation)),
                     empty};
    uint32_t plies = 2 * moves - 1;
    bool grown = growth.spare && grow_brood(&growth, start, (Brood){key_count, keys}, plies - 1);
    for (uint32_t depth = 2; grown && depth < MIN(tree_plies, plies); depth++) {
        Level level = growth.next;
        growth.next = empty;
        for (uint32_t i = 0; grown && i < level.positions.count; i++) {
            ChessKey key;
            key_copy(key.words, keyset_key(&level.positions, i), CHESS_KEY_WORDS);
            ChessPosition board = board_of_key(&key);
            grown = grow_brood(&growth, &board, level.broods[i], plies - depth);
        }
        level_free(&level);
    }
    level_free(&growth.next);
    budget_free(budget, growth.spare);
    return grown;
}

/* The first move after which best play takes the rest of `plies`, as some move does. */
static bool best_move(Forcer *forcer, const ChessPosition *board, uint32_t plies, ChessMove *best) {
    ChessMove moves[MAX_CHESS_MOVES];
    uint32_t count = board_moves(board, moves);
    board_sort_moves(moves, count);
    for (uint32_t i = 0; i < count; i++) {
        ChessPosition next;
        board_play(&next, board, moves[i]);
        *best = moves[i];
        if (plies % 2 ? forcer_dooms(forcer, &next, plies / 2)
                      : !forcer_fewest(forcer, &next, plies / 2 - 1))
            return !forcer->pace.stopped;
    }
    return false;
}

bool variations_best_line(Forcer *forcer, Arena *results, const ChessPosition *start,
                          const Variation *key, ChessLine *line) {
    ChessMove *moves = ARENA_NEW(results, ChessMove, key->plies);
    if (!moves)
        return false;
    moves[0] = key->move;
    ChessPosition board = *start;
    for (uint32_t i = 1; i < key->plies; i++) {
        ChessPosition before = board;
        board_play(&board, &before, moves[i - 1]);
        if (!best_move(forcer, &board, key->plies - i, &moves[i]))
            return false;
    }
    *line = (ChessLine){key->plies, moves};
    return true;
}
