/* The solutions are the paths of a web. A small web is mapped whole and counted backwards. In a
 * large one only the nodes beside the path in hand are made, and an oracle says which of them win.
 */
#include "study/solutions.h"

#include "analysis/facts.h"
#include "model/replay.h"
#include "search/solutions/ways.h"
#include "study/oracle.h"
#include "view/board.h"

#include <string.h>

enum { MAPPED_FOR_LIST = 50000, MAPPED_FOR_SAMPLES = 500000, FIRST_FLOOD = 256, FLOOD_GROWTH = 8 };
/* Looking for dead positions goes on while at least one in DEAD_SHARE is dead, after a trial. */
enum { DEAD_TRIAL = 20000, DEAD_SHARE = 50 };

typedef struct {
    Budget *budget;
    SolutionsWanted wanted;
    Answer shortest;
    uint32_t resting, longest;
    Web web;
    Oracle oracle;
    Facts *facts;
    uint64_t examined, dead;
    uint32_t *path, *next_edge;
} Gatherer;

static bool may_be_alive(void *context, uint32_t node) {
    Gatherer *gatherer = context;
    if (!gatherer->facts || gatherer->examined > DEAD_TRIAL + gatherer->dead * DEAD_SHARE)
        return true;
    web_take_state(&gatherer->web, node);
    facts_derive(gatherer->facts, gatherer->web.state);
    bool alive = facts_allow_goal(gatherer->facts);
    gatherer->examined++;
    gatherer->dead += !alive;
    return alive;
}

static bool oracle_admits(void *context, uint32_t node) {
    Gatherer *gatherer = context;
    return budget_limit(gatherer->budget) == LF_LIMIT_NONE &&
           oracle_judge(&gatherer->oracle, node, false) &&
           gatherer->web.nodes[node].prospect == PROSPECT_WINS;
}

static bool map_shortest(Gatherer *gatherer, Shelf *shelf) {
    Web *web = &gatherer->web;
    uint32_t length = gatherer->longest = gatherer->shortest.length;
    bool at_random = gatherer->wanted.at_random;
    size_t most = at_random ? MAPPED_FOR_SAMPLES : MAPPED_FOR_LIST;
    if (gatherer->wanted.most_mapped > 0)
        most = gatherer->wanted.most_mapped;
    if (!web_flood(web, length, most, (WebFilter){0}))
        return false;
    bool asks = !web_is_flooded(web) && gatherer->budget->options.engine != LF_ENGINE_PLAIN &&
                oracle_open(&gatherer->oracle, web, shelf, length, gatherer->resting);
    /* One solution may belong to several cases, so their counts cannot be added. */
    if (asks && (!at_random || gatherer->oracle.case_count == 1)) {
        budget_explain(gatherer->budget, "The positions are too many to map, so the engines are "
                                         "asked about each step of a solution.");
        return !at_random || oracle_judge(&gatherer->oracle, 0, true);
    }
    budget_explain(gatherer->budget, "Mapping the positions within the shortest length.");
    return web_flood(web, length, SIZE_MAX, (WebFilter){asks ? oracle_admits : NULL, gatherer}) &&
           web_count(web).is_done;
}

/* The child that has this position, which a list then takes first. */
static uint32_t favour_child(Gatherer *gatherer, uint32_t node, const Value *position) {
    Web *web = &gatherer->web;
    for (uint32_t edge = 0; edge < web->nodes[node].edge_count; edge++) {
        uint32_t child = web_child(web, node, edge);
        web_take_state(web, child);
        if (memcmp(web->state, position, web->space->puzzle->cell_count * sizeof(Value)) != 0)
            continue;
        if (!gatherer->wanted.at_random) {
            uint32_t *edges = web->edges + web->nodes[node].first_edge;
            memmove(edges + 1, edges, edge * sizeof *edges);
            edges[0] = child;
            web->nodes[child].prospect = PROSPECT_WINS;
        }
        return child;
    }
    return node;
}

/* A list that begins with the known solution has only easy questions for the oracle at first. And
 * with a way to a goal on the map, a cycle beside it shows up long before the map is whole. */
static bool map_one_solution(Gatherer *gatherer) {
    Web *web = &gatherer->web;
    const Answer *answer = &gatherer->shortest;
    const Puzzle *puzzle = web->space->puzzle;
    Game game;
    if (!game_begin(&game, &web->arena, puzzle))
        return false;
    for (uint32_t i = 0, node = 0; i < answer->move_count; i++) {
        const Move *move = &answer->moves[i];
        game_play(&game, move, 1);
        if (i + 1 < answer->move_count && move_cost(puzzle->metric, move, move[1]) == 0)
            continue;
        if (!web_expand(web, node))
            return false;
        node = favour_child(gatherer, node, game.state);
    }
    return true;
}

static Answer answer_endless(Web *web, uint32_t recurring, Arena *results) {
    const Puzzle *puzzle = web->space->puzzle;
    web_take_state(web, recurring);
    Names names = name_position(results, puzzle, web->state);
    const char *position = names ? write_position(results, puzzle, names) : NULL;
    const char *reason =
        position ? arena_format(results,
                                "there are infinitely many solutions of any length, as play can "
                                "return to the position '%s' as often as it likes and still reach "
                                "a goal; ask for the shortest ones",
                                position)
                 : NULL;
    return (Answer){.status = reason ? LF_ERROR : LF_UNKNOWN, .reason = reason};
}

static Answer map_all(Gatherer *gatherer, Arena *results) {
    Web *web = &gatherer->web;
    budget_explain(gatherer->budget, "Mapping every position, to count solutions of any length.");
    if (budget_allows(gatherer->budget, LF_SHORTCUT_DEAD_POSITIONS))
        gatherer->facts = facts_new(&web->arena, web->space->puzzle);
    bool going = map_one_solution(gatherer);
    for (size_t most = FIRST_FLOOD; going;
         most = MIN(most, SIZE_MAX / FLOOD_GROWTH) * FLOOD_GROWTH) {
        going = web_flood(web, ANY_LENGTH, web->states.count + most,
                          (WebFilter){may_be_alive, gatherer});
        WebCount count = going ? web_count(web) : (WebCount){0};
        going = count.is_done;
        gatherer->longest = count.longest;
        if (going && count.recurring != NO_KEY)
            return answer_endless(web, count.recurring, results);
        if (going && web_is_flooded(web))
            return (Answer){.status = LF_SOLVED};
    }
    return (Answer){0};
}

/* Whether a solution goes on to `child` from the node at `depth` on the path. */
static bool leads_on(Gatherer *gatherer, uint32_t depth, uint32_t child) {
    WebNode *node = &gatherer->web.nodes[child];
    if (gatherer->web.any_length)
        return node->prospect == PROSPECT_WINS;
    if (node->depth <= depth)
        return false;
    /* It was first met by a longer way, and any verdict was for less time than there is now. */
    if (node->depth > depth + 1) {
        node->depth = depth + 1;
        node->prospect = PROSPECT_UNKNOWN;
    }
    if (node->prospect == PROSPECT_UNKNOWN && budget_limit(gatherer->budget) == LF_LIMIT_NONE)
        oracle_judge(&gatherer->oracle, child, gatherer->wanted.at_random);
    return node->prospect == PROSPECT_WINS;
}

static bool hand_over(Gatherer *gatherer, uint32_t length) {
    Arena arena = {.budget = gatherer->budget};
    Move *moves = NULL;
    Answer solution = {.status = LF_SOLVED,
                       .length = length,
                       .lower_bound = gatherer->shortest.length,
                       .optimal = length == gatherer->shortest.length,
                       .resting = gatherer->shortest.resting,
                       .has_moves = true};
    bool going =
        web_trace(&gatherer->web, gatherer->path, length, &arena, &moves, &solution.move_count) &&
        !budget_spent(gatherer->budget);
    solution.moves = moves;
    going = going && gatherer->wanted.each(gatherer->wanted.context, &solution);
    arena_free(&arena);
    return going;
}

static void list_paths(Gatherer *gatherer) {
    Web *web = &gatherer->web;
    for (uint32_t depth = 0; budget_limit(gatherer->budget) == LF_LIMIT_NONE;) {
        uint32_t node = gatherer->path[depth];
        if (web->nodes[node].is_goal ? !hand_over(gatherer, depth) : !web_expand(web, node))
            return;
        if (gatherer->next_edge[depth] < web->nodes[node].edge_count) {
            uint32_t child = web_child(web, node, gatherer->next_edge[depth]++);
            if (leads_on(gatherer, depth, child)) {
                gatherer->path[++depth] = child;
                gatherer->next_edge[depth] = 0;
            }
        } else if (depth-- == 0) {
            return;
        }
    }
}

/* Hands over the solution that has this place in the list. */
static bool follow_rank(Gatherer *gatherer, BigCount *rank) {
    Web *web = &gatherer->web;
    uint32_t depth = 0;
    for (uint32_t node = 0; !web->nodes[node].is_goal; gatherer->path[++depth] = node) {
        if (!web_expand(web, node))
            return false;
        uint32_t parent = node;
        uint32_t edge = 0;
        do {
            if (edge == web->nodes[parent].edge_count)
                return false;
            node = web_child(web, parent, edge++);
        } while (!leads_on(gatherer, depth, node) || rank_passes(rank, &web->nodes[node].ways));
    }
    return hand_over(gatherer, depth);
}

static void sample_paths(Gatherer *gatherer) {
    Web *web = &gatherer->web;
    uint64_t seed = gatherer->budget->options.seed;
    BigCount rank = {0};
    for (bool going = web->nodes[0].ways.length > 0; going;)
        going = rank_draw(&web->arena, &seed, &web->nodes[0].ways, &rank) &&
                follow_rank(gatherer, &rank);
}

static Answer gather(Gatherer *gatherer, Shelf *shelf, Arena *results) {
    Web *web = &gatherer->web;
    Answer answer = {0};
    if (web->any_length)
        answer = map_all(gatherer, results);
    else if (map_shortest(gatherer, shelf) && map_one_solution(gatherer))
        answer.status = LF_SOLVED;
    if (answer.status != LF_SOLVED)
        return answer;
    if (!gatherer->wanted.each) {
        answer_shortest(&answer, gatherer->shortest.length);
        answer.resting = gatherer->shortest.resting;
        answer.any_length = web->any_length;
        answer.longest = gatherer->longest;
        big_add(results, &answer.solutions, web->nodes[0].ways.limbs, web->nodes[0].ways.length);
        return answer;
    }
    gatherer->path = ARENA_NEW(&web->arena, uint32_t, (size_t)gatherer->longest + 1);
    gatherer->next_edge = ARENA_NEW(&web->arena, uint32_t, (size_t)gatherer->longest + 1);
    if (web->arena.failed)
        return (Answer){0};
    (gatherer->wanted.at_random ? sample_paths : list_paths)(gatherer);
    return answer;
}

const char *any_length_fault(const Budget *budget, const Puzzle *puzzle) {
    if (budget->options.any_length &&
        (puzzle->chess || (puzzle->tour && puzzle->tour->aim != AIM_COVER)))
        return "solutions of any length are for puzzles of moving pieces, and not for chess or "
               "longest routes";
    return NULL;
}

Answer study_solutions(Study *study, const Puzzle *puzzle, SolutionsWanted wanted, Arena *results) {
    Budget *budget = study_budget(study);
    if (puzzle->plane)
        return (Answer){.status = LF_ERROR,
                        .reason =
                            "the solutions on an unbounded board cannot be listed or counted"};
    if (budget->options.symmetry)
        return (Answer){.status = LF_ERROR,
                        .reason = "only the shortest solutions can be counted up to symmetry"};
    Gatherer gatherer = {
        .budget = budget, .wanted = wanted, .shortest = study_shortest(study, puzzle, results)};
    if (gatherer.shortest.status != LF_SOLVED) {
        gatherer.shortest.has_moves = false;
        return gatherer.shortest;
    }
    gatherer.resting = puzzle->rest == REST_MOST ? gatherer.shortest.resting : puzzle->rest;
    Arena arena = {.budget = budget};
    const Space *space = space_of_rules(&arena, puzzle, gatherer.resting);
    Answer answer = {0};
    if (space && web_init(&gatherer.web, budget, space, wants_any_length(budget, puzzle)))
        answer = gather(&gatherer, study_shelf(study), results);
    answer.lower_bound = gatherer.shortest.length;
    oracle_close(&gatherer.oracle);
    if (space)
        web_free(&gatherer.web);
    arena_free(&arena);
    return answer;
}
