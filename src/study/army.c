#include "study/army.h"

#include "search/army/retreat.h"

#include <inttypes.h>

/* How much of the plane is drawn beside the target, and of a chosen army's rows. */
enum { COLUMNS_BESIDE = 5, ARMY_ROWS_DRAWN = 4, MOST_CELLS_MARKED = 1 << 13 };

static Answer refusal(const char *reason) {
    return reason ? (Answer){.status = LF_ERROR, .reason = reason} : (Answer){0};
}

static const char *weight_mark(Arena *arena, uint32_t distance) {
    if (distance == NO_WAY || distance <= 1)
        return distance == NO_WAY ? "0" : distance == 0 ? "1" : "w";
    return arena_format(arena, "w^%u", distance);
}

/* The weights of the target and of the cells where men may start. */
static void mark_weights(const Task *task, const Compass *compass, const Weighing *weighing,
                         Answer *answer) {
    const Plane *plane = task->puzzle->plane;
    Point target = weighing->target;
    Box box = box_with(box_of(plane->men, plane->man_count), target);
    if (weighing->is_of_half_plane) {
        target.y = weighing->front + (int32_t)weighing->first_level;
        box = (Box){target.x - COLUMNS_BESIDE, target.x + COLUMNS_BESIDE,
                    weighing->front + 1 - ARMY_ROWS_DRAWN, target.y};
    }
    if (box_area(box) > MOST_CELLS_MARKED)
        return;
    const Puzzle *window = plane_window(task->results, task->puzzle, box, plane->men,
                                        weighing->is_of_half_plane ? 0 : plane->man_count);
    const char **marks = window ? ARENA_NEW(task->results, const char *, window->cell_count) : NULL;
    for (Cell cell = 0; marks && cell < window->cell_count; cell++) {
        Point point = window_point(window, cell);
        bool has_man =
            weighing->is_of_half_plane ? point.y <= weighing->front : window->start[cell] == MAN;
        marks[cell] = has_man || points_equal(point, target)
                          ? weight_mark(task->results, compass_distance(compass, point, target))
                          : ".";
    }
    answer->window = window;
    answer->marks = marks;
}

/* A rule may be written from either end. */
static bool is_jump(const Action *action, Cell from, Cell to) {
    return action->to == to && (action->cells[0] == from || action->cells[2] == from);
}

static Move move_of_jump(const Puzzle *window, Jump jump) {
    Cell from = window_cell(window, jump.from);
    Cell to = window_cell(window, jump.to);
    uint32_t id = 0;
    while (id + 1 < window->action_count && !is_jump(&window->actions[id], from, to))
        id++;
    return move_of_action(window, id);
}

static Answer answer_with_play(const Task *task, const Campaign *campaign) {
    const Plane *plane = task->puzzle->plane;
    const Point *men = plane->is_chosen ? campaign->men : plane->men;
    uint32_t man_count = plane->is_chosen ? campaign->man_count : plane->man_count;
    uint32_t length = campaign->man_count - 1;
    Box box = box_of(men, man_count);
    for (uint32_t i = 0; i < length; i++)
        box = box_with(box, campaign->jumps[i].to);
    const Puzzle *window = plane_window(task->results, task->puzzle, box, men, man_count);
    Move *moves = ARENA_NEW(task->results, Move, length);
    if (!window || !moves)
        return (Answer){0};
    for (uint32_t i = 0; i < length; i++)
        moves[i] = move_of_jump(window, campaign->jumps[i]);
    return (Answer){.status = campaign->status,
                    .window = window,
                    .lower_bound = campaign->least_men - 1,
                    .length = length,
                    .optimal = campaign->status == LF_SOLVED,
                    .has_moves = true,
                    .move_count = length,
                    .moves = moves};
}

static Answer search_for_army(const Task *task, const Compass *compass, const Weighing *weighing) {
    Campaign campaign =
        retreat_search(task->budget, task->results, task->puzzle->plane, compass, weighing);
    if (campaign.man_count > 0)
        return answer_with_play(task, &campaign);
    Answer answer = {.status = campaign.status, .lower_bound = campaign.least_men - 1};
    if (campaign.status == LF_IMPOSSIBLE)
        answer.reason = arena_format(
            task->results,
            "The army is heavy enough by the golden-ratio weights, but no way of taking jumps back "
            "from the goal ends on its men. The search was complete, and looked at %" PRIu64
            " positions.",
            campaign.positions);
    return answer;
}

Answer inquire_of_army(const Task *task) {
    const Plane *plane = task->puzzle->plane;
    if (task->question != QUESTION_SOLVE)
        return refusal("an unbounded board has no census and no count of solutions; ask for a "
                       "solution, or use a grid of a fixed size");
    if (plane->target_count == 0)
        return refusal("the puzzle has no `goal`; add one, as in 'goal o on row 4'");
    Compass compass;
    const char *reason = NULL;
    if (!compass_derive(task->results, plane, &compass, &reason))
        return refusal(reason);
    Weighing weighing = weigh_army(&compass, plane);
    if (plane->is_chosen)
        budget_explain(task->budget, "the first level that weights rule out is %u",
                       weighing.first_level);
    if (!weighing.refutes)
        return search_for_army(task, &compass, &weighing);
    Answer answer = {.status = LF_IMPOSSIBLE,
                     .reason = weighing_reason(task->results, &compass, plane, &weighing)};
    mark_weights(task, &compass, &weighing, &answer);
    return task->results->failed ? (Answer){0} : answer;
}
