#include "lang/movelist_steps.h"

#include <string.h>

enum { MOST_STEPS = 1 << 16 };

static const char HEADINGS[] = "lrudLRUD";

char steps_heading(const Puzzle *puzzle, Cell from, Cell to) {
    const CellInfo *a = &puzzle->cells[from];
    const CellInfo *b = &puzzle->cells[to];
    if ((a->row == b->row) == (a->column == b->column))
        return '\0';
    return HEADINGS[a->row == b->row ? b->column > a->column : 2 + (b->row > a->row)];
}

static size_t index_of(char heading) {
    return (size_t)(strchr(HEADINGS, heading) - HEADINGS) % 4;
}

char steps_opposite(char heading) {
    return HEADINGS[index_of(heading) ^ 1];
}

const char *steps_heading_name(char heading) {
    static const char *const names[] = {"left", "right", "up", "down"};
    return names[index_of(heading)];
}

uint32_t steps_count(MoveWord word) {
    uint32_t count = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (word.start[i] < '0' || word.start[i] > '9' || count > MOST_STEPS)
            return 0;
        count = count * 10 + (uint32_t)(word.start[i] - '0');
    }
    return count;
}

char steps_take(MoveWord *route, uint32_t *count) {
    char letter = *route->start;
    size_t digits = strspn(route->start + 1, "0123456789");
    *count = digits > 0 ? steps_count((MoveWord){route->start + 1, digits}) : 1;
    *route = (MoveWord){route->start + 1 + digits, route->length - 1 - digits};
    return (char)(strchr(HEADINGS, letter) ? HEADINGS[index_of(letter)] : '\0');
}

bool steps_is_route(MoveWord word) {
    uint32_t count = 0;
    while (word.length > 0)
        if (steps_take(&word, &count) == '\0' || count == 0)
            return false;
    return count > 0;
}

static ValueSet movers_of(const Action *action) {
    return action->rewrite->slots[slot_on(action, action->from)].accepts;
}

char steps_forward(const Game *game, const char *piece) {
    const Puzzle *puzzle = game->puzzle;
    Cell cell = 0;
    while (cell < puzzle->cell_count &&
           (game->state[cell] == EMPTY || strcmp(game->names[cell], piece) != 0))
        cell++;
    bool along[2] = {0};
    for (uint32_t id = 0; cell < puzzle->cell_count && id < puzzle->action_count; id++) {
        const Action *action = &puzzle->actions[id];
        char heading = steps_heading(puzzle, action->from, action->to);
        if (heading != '\0' && bitset_has(movers_of(action), game->state[cell]))
            along[index_of(heading) / 2] = true;
    }
    return (char)(along[0] == along[1] ? '\0' : HEADINGS[along[0] ? 1 : 3]);
}

bool steps_has_keeper(const Puzzle *puzzle) {
    Value keeper = EMPTY;
    for (uint32_t id = 0; id < puzzle->action_count; id++) {
        Value mover = EMPTY;
        if (!set_is_single(puzzle, movers_of(&puzzle->actions[id]), &mover) ||
            (id > 0 && mover != keeper))
            return false;
        keeper = mover;
    }
    uint32_t count = 0;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++)
        count += puzzle->start[cell] == keeper;
    return keeper != EMPTY && count == 1;
}
