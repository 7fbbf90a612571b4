/* Solves the clauses, and as long as a strand comes out in pieces, adds that each must be left. */
#include "tour/find/find.h"

#include "tour/find/encoding.h"

#include <limits.h>

/* An effort is shared out as so many rounds, each of a number of conflicts. */
enum { EFFORT_PER_ROUND = 256, EFFORT_PER_CONFLICT = 64 };

typedef struct {
    uint32_t first, count; /* in `order` */
    uint32_t strand;
} Piece;

typedef struct {
    const Encoding *encoding;
    Cell *order;
    uint32_t placed;
    uint32_t *piece_of; /* from 1 */
    Piece *pieces;
    uint32_t piece_count;
    uint32_t *latest; /* by strand: its last piece */
} Reading;

bool clauses_suit(const Tour *tour) {
    return sat_solver() && tour->aim == AIM_COVER && !tour->congruent && !tour->straight_moves;
}

static Cell follow(const Reading *reading, Cell cell) {
    const Encoding *encoding = reading->encoding;
    const Links *pairs = &encoding->pairs;
    const Literal *steps = encoding->is_directed ? encoding->forward : encoding->used;
    for (uint32_t link = pairs->first[cell]; link < pairs->first[cell + 1]; link++)
        if (!reading->piece_of[pairs->to[link]] && formula_holds(&encoding->formula, steps[link]))
            return pairs->to[link];
    return NO_CELL;
}

static void read_piece(Reading *reading, Cell head) {
    const Encoding *encoding = reading->encoding;
    Piece piece = {.first = reading->placed};
    while (!formula_holds(&encoding->formula, in_strand(encoding, piece.strand, head)))
        piece.strand++;
    for (Cell cell = head; cell != NO_CELL; cell = follow(reading, cell), piece.count++) {
        reading->order[reading->placed++] = cell;
        reading->piece_of[cell] = reading->piece_count + 1;
    }
    reading->latest[piece.strand] = reading->piece_count;
    reading->pieces[reading->piece_count++] = piece;
}

static void read_pieces(Reading *reading) {
    const Encoding *encoding = reading->encoding;
    uint32_t count = encoding->pairs.cell_count;
    reading->placed = reading->piece_count = 0;
    for (Cell cell = 0; cell < count; cell++)
        reading->piece_of[cell] = 0;
    for (Cell cell = 0; cell < count; cell++)
        if (formula_holds(&encoding->formula, encoding->begins[cell]))
            read_piece(reading, cell);
    for (Cell cell = 0; cell < count; cell++)
        if (!reading->piece_of[cell])
            read_piece(reading, cell);
}

/* A strand with a cell in the piece and a cell in `other` takes some step out of the piece. That
 * goes for every strand, and not only for the one that they were found in. */
static void demand_exit(Encoding *encoding, const Reading *reading, uint32_t index,
                        uint32_t other) {
    Formula *formula = &encoding->formula;
    const Links *pairs = &encoding->pairs;
    const Cell *cells = reading->order + reading->pieces[index].first;
    Literal *clause = encoding->scratch;
    size_t size = 2;
    for (uint32_t i = 0; i < reading->pieces[index].count; i++)
        for (uint32_t link = pairs->first[cells[i]]; link < pairs->first[cells[i] + 1]; link++)
            if (reading->piece_of[pairs->to[link]] != index + 1)
                clause[size++] = encoding->used[link];
    for (uint32_t strand = 0; strand < encoding->tour->strand_count; strand++) {
        clause[0] = -in_strand(encoding, strand, cells[0]);
        clause[1] = -in_strand(encoding, strand, reading->order[reading->pieces[other].first]);
        /* A strand that is larger than the piece must leave it in any case. */
        const Strand *terms = &encoding->tour->strands[strand];
        if (terms->size > reading->pieces[index].count)
            clause[1] = NEVER;
        formula_clause(formula, clause, size);
    }
}

static void cut_pieces(Encoding *encoding, Reading *reading) {
    for (uint32_t i = 0; i < reading->piece_count; i++) {
        uint32_t *other = &reading->latest[reading->pieces[i].strand];
        if (*other != i)
            demand_exit(encoding, reading, i, *other);
        *other = i;
    }
}

static Answer answer_of(const TourTask *task, Arena *arena, const Reading *reading) {
    const Tour *tour = task->tour;
    uint32_t count = tour->links.cell_count;
    Route *routes = ARENA_NEW(task->results, Route, tour->strand_count);
    Cell *cells = ARENA_NEW(task->results, Cell, count);
    if (!routes || !cells)
        return (Answer){0};
    uint32_t turn = 0;
    for (uint32_t i = 0; tour->visit_count && i < count; i++)
        if (reading->order[i] == tour->visits[0].cell)
            turn = i + count + 1 - MIN(tour->visits[0].number, count);
    for (uint32_t i = 0; i < count; i++)
        cells[i] = reading->order[(i + turn) % count];
    Answer answer = {.status = LF_SOLVED, .itinerary = {tour->strand_count, routes}};
    for (uint32_t i = 0; i < tour->strand_count; i++) {
        Piece piece = reading->pieces[reading->latest[i]];
        routes[i] = (Route){piece.count, cells + piece.first};
        answer.length += route_moves(routes[i], tour->strands[i].closed);
    }
    Puzzle puzzle = *task->puzzle;
    puzzle.tour = tour;
    bool is_sound = !judge_itinerary(arena, &puzzle, answer.itinerary).reason && !arena->failed;
    return is_sound ? answer : (Answer){0};
}

static Answer solve_in_rounds(const TourTask *task, Arena *arena, Encoding *encoding) {
    uint32_t count = task->tour->links.cell_count;
    Reading reading = {.encoding = encoding,
                       .order = ARENA_NEW(arena, Cell, count),
                       .piece_of = ARENA_NEW(arena, uint32_t, count),
                       .pieces = ARENA_NEW(arena, Piece, count),
                       .latest = ARENA_NEW(arena, uint32_t, task->tour->strand_count)};
    uint64_t rounds = task->effort ? task->effort / EFFORT_PER_ROUND + 1 : UINT64_MAX;
    int conflicts = task->effort ? (int)MIN(task->effort / EFFORT_PER_CONFLICT + 1, INT_MAX) : -1;
    for (uint64_t round = 0; round < rounds && !arena->failed; round++) {
        lf_status status = formula_solve(&encoding->formula, conflicts);
        if (status == LF_IMPOSSIBLE)
            return (Answer){.status = status,
                            .reason = "A complete search, by a SAT solver, finds no tour."};
        if (status != LF_SOLVED)
            break;
        read_pieces(&reading);
        if (reading.piece_count == task->tour->strand_count)
            return answer_of(task, arena, &reading);
        cut_pieces(encoding, &reading);
        budget_report(task->budget, "joining circuits", 0, round + 1);
    }
    return (Answer){0};
}

Answer clauses_find(const TourTask *task) {
    budget_explain(task->budget, "Asking a SAT solver for two steps at each cell, and ruling out "
                                 "short circuits as they appear.");
    Arena arena = {.budget = task->budget};
    Encoding encoding;
    Answer answer = {0};
    if (encode_tour(&encoding, &arena, task))
        answer = solve_in_rounds(task, &arena, &encoding);
    formula_close(&encoding.formula);
    arena_free(&arena);
    if (answer.status == LF_UNKNOWN)
        answer.limit = budget_limit(task->budget);
    return answer;
}
