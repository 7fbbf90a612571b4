#include "draw/string_graph.h"

#include "model/tour.h"

#include <stdlib.h>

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

/* Every move from one cell to another, some of them many times over. */
static Tie *list_moves(Arena *arena, const Puzzle *puzzle, uint32_t *count) {
    const Links *links = puzzle->tour ? &puzzle->tour->links : NULL;
    Tie *moves =
        ARENA_NEW(arena, Tie, links ? links->first[links->cell_count] : puzzle->action_count);
    if (!moves)
        return NULL;
    for (Cell cell = 0; links && cell < links->cell_count; cell++)
        for (uint32_t link = links->first[cell]; link < links->first[cell + 1]; link++)
            moves[(*count)++] = (Tie){cell, links->to[link]};
    for (uint32_t i = 0; !links && i < puzzle->action_count; i++)
        if (puzzle->actions[i].from != puzzle->actions[i].to)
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
