#include "draw/string_graph.h"

#include "model/tour.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORK = 20000000 };

static const char *const NO_MEMORY = "there is not enough memory for the graph of moves";

static const char *why_none(const Puzzle *puzzle) {
    if (puzzle->chess)
        return "a chess problem has no graph of moves, since each man moves in its own way";
    if (puzzle->setup)
        return "nothing moves in this puzzle, so it has no graph of moves";
    if (puzzle->train)
        return "a train puzzle has no graph of moves beyond its track";
    if (puzzle->plane)
        return "the graph of moves on a plane has no end; use a grid of a fixed size";
    if (puzzle->blocks)
        return "blocks cover several cells at once, so their moves make no graph of cells";
    return NULL;
}

/* `held` has a set for each cell, of what may come to stand there. */
static bool may_apply(const Puzzle *puzzle, const Action *action, const uint64_t *held) {
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        const uint64_t *set = held + (size_t)action->cells[i] * puzzle->set_words;
        uint64_t common = 0;
        for (uint32_t word = 0; word < puzzle->set_words; word++)
            common |= set[word] & action->rewrite->slots[i].accepts[word];
        if (common == 0)
            return false;
    }
    return true;
}

/* Whether the action brings some cell anything that it was not known to hold. */
static bool pass_on(const Puzzle *puzzle, const Action *action, uint64_t *held) {
    const Slot *slots = action->rewrite->slots;
    size_t words = puzzle->set_words;
    uint64_t fresh = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++)
        for (uint32_t word = 0, source = slots[i].source; word < words; word++) {
            uint64_t brought =
                source == NO_SOURCE
                    ? (uint64_t)(slots[i].result / 64U == word) << slots[i].result % 64
                    : held[action->cells[source] * words + word] & slots[source].accepts[word];
            fresh |= brought & ~held[action->cells[i] * words + word];
            held[action->cells[i] * words + word] |= brought;
        }
    return fresh != 0;
}

/* What each cell may come to hold, erring towards too much. A rule for a piece that can never get
 * to some cell makes no move there. */
static const uint64_t *find_held(Arena *arena, const Puzzle *puzzle) {
    size_t words = puzzle->set_words;
    uint64_t *held = arena_alloc(arena, puzzle->cell_count, words * sizeof *held);
    if (!held)
        return NULL;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        held[cell * words + puzzle->start[cell] / 64] |= (uint64_t)1 << puzzle->start[cell] % 64;
    bool grew = true;
    for (uint64_t round = 0; grew && round * puzzle->action_count * words < MOST_WORK; round++) {
        grew = false;
        for (uint32_t i = 0; i < puzzle->action_count; i++) {
            const Action *action = &puzzle->actions[round % 2 ? puzzle->action_count - 1 - i : i];
            grew |= may_apply(puzzle, action, held) && pass_on(puzzle, action, held);
        }
    }
    return grew ? memset(held, 0xff, puzzle->cell_count * words * sizeof *held) : held;
}

/* Every move from one cell to another, some of them many times over. */
static Tie *list_moves(Arena *arena, const Puzzle *puzzle, uint32_t *count) {
    const Links *links = puzzle->tour ? &puzzle->tour->links : NULL;
    Tie *moves =
        ARENA_NEW(arena, Tie, links ? links->first[links->cell_count] : puzzle->action_count);
    const uint64_t *held = links ? NULL : find_held(arena, puzzle);
    if (!moves || (!links && !held))
        return NULL;
    for (Cell cell = 0; links && cell < links->cell_count; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            moves[(*count)++] = (Tie){cell, links->to[link]};
    for (uint32_t i = 0; !links && i < puzzle->action_count; i++)
        if (puzzle->actions[i].from != puzzle->actions[i].to &&
            may_apply(puzzle, &puzzle->actions[i], held))
            moves[(*count)++] = (Tie){puzzle->actions[i].from, puzzle->actions[i].to};
    return moves;
}

const char *move_graph_make(Arena *arena, const Puzzle *puzzle, MoveGraph *graph) {
    if (why_none(puzzle))
        return why_none(puzzle);
    uint32_t count = 0;
    Tie *moves = list_moves(arena, puzzle, &count);
    if (!moves)
        return NO_MEMORY;
    count = ties_sort(moves, count);
    if (count == 0)
        return "no move of this puzzle goes from one cell to another, so it has no graph of moves";
    Tie *ties = ARENA_NEW(arena, Tie, count);
    bool *is_one_way = ARENA_NEW(arena, bool, count);
    if (!ties || !is_one_way)
        return NO_MEMORY;
    *graph = (MoveGraph){puzzle_shown_cells(puzzle), 0, ties, is_one_way};
    for (const Tie *move = moves; move < moves + count; move++) {
        Tie back = {move->to, move->from};
        bool goes_back = bsearch(&back, moves, count, sizeof back, ties_compare) != NULL;
        if (goes_back && move->to < move->from)
            continue;
        is_one_way[graph->tie_count] = !goes_back;
        ties[graph->tie_count++] = *move;
    }
    return NULL;
}

const char *move_graph_piece(const Puzzle *puzzle, Cell cell) {
    if (puzzle->tour || puzzle->start[cell] == EMPTY)
        return NULL;
    return puzzle->values[puzzle->start[cell]].name;
}
