/* A lower bound on reversals, from a laxer puzzle that knows only the order of the vehicles in each
 * section. An endless section holds any number, so no bound rests on the window.
 *
 * One step of a real train shifts a solid row of vehicles, with one engine in it, by one cell. The
 * row crosses some consecutive joints between sections, one vehicle at each. The sections between
 * those joints are full, the one beyond them has room, and the engine is in or next to them with
 * only wagons in between. Every such crossing is allowed here, by any engine at any time, and so
 * is turning on the spot; so each real solution is one here too, with no more reversals.
 *
 * Each engine also has a slack: at least so many cells are empty between it and the end of its
 * section behind it. That rises when a vehicle leaves by that end, falls when one enters, and is
 * forgotten when the engine turns or leaves. An engine with slack can pull nothing over that end.
 */
#include "shunt/queue.h"
#include "shunt/shunt.h"

#include <string.h>

enum { STATES_TO_A_POLL = 1024, MOST_SLACK = 1 };

/* A state is the vehicles of each section from west to east, with a zero after each section, and
 * then the headings and the slacks. A demand has only the sections: vehicles that must be there. */
typedef struct Demands {
    uint8_t *bytes;
    size_t count, capacity; /* the capacity is in bytes */
} Demands;

typedef struct Orders {
    Shunt *shunt;
    const Train *train;
    bool blind;
    size_t size; /* of the sections of a state */
    size_t whole_size;
    uint32_t engine_sections[TRAIN_MAX_ENGINES + 1]; /* in `state` */
    ShuntQueue queue;
    Demands *demands; /* for each condition, one of which must be met */
    uint8_t *state, *next;
    uint32_t *first;   /* where each section begins in `state` */
    uint32_t **routes; /* the sections along each line, from west to east */
    uint32_t *route_lengths;
} Orders;

/* An engine's view of one line: `route` is in the order in which it travels. */
typedef struct Way {
    const uint32_t *route;
    uint32_t length;
    bool west;
    uint8_t engine;
} Way;

/* False if there are more vehicles than the puzzle has. */
static bool write_orders(const Orders *orders, const Value *cells, uint8_t *bytes) {
    const Shunt *shunt = orders->shunt;
    uint32_t vehicles = 0;
    memset(bytes, 0, orders->size);
    for (uint32_t s = 0; s < shunt->section_count; s++) {
        for (uint32_t i = 0; i < shunt->sections[s].length; i++) {
            Value value = cells[shunt->sections[s].cells[i]];
            if (value == EMPTY || value == TRAIN_ANYTHING)
                continue;
            if (vehicles == orders->train->vehicle_count)
                return false;
            bytes[s + vehicles++] =
                (uint8_t)(orders->blind ? MIN(value, orders->train->engine_count + 1) : value);
        }
    }
    return true;
}

static bool list_demands(Orders *orders, const TrainCondition *condition, Demands *demands,
                         Value *cells) {
    for (uint32_t at = 0; at + condition->pattern_length <= condition->cell_count; at++) {
        if (!arena_reserve(orders->shunt->arena, (void *)&demands->bytes, &demands->capacity,
                           (demands->count + 1) * orders->size, 1))
            return false;
        memset(cells, 0, orders->train->cell_count * sizeof *cells);
        for (uint32_t i = 0; i < condition->pattern_length; i++)
            cells[condition->cells[at + i]] = condition->pattern[i];
        uint8_t *demand = demands->bytes + demands->count * orders->size;
        if (write_orders(orders, cells, demand) &&
            (demands->count == 0 || memcmp(demand, demand - orders->size, orders->size) != 0))
            demands->count++;
    }
    return true;
}

static bool meets(const Orders *orders, const uint8_t *demand) {
    for (size_t i = 0; i < orders->size; i++) {
        if (orders->state[i] == *demand)
            demand++;
        else if (orders->state[i] == 0)
            return false;
    }
    return true;
}

static bool may_hold(const Orders *orders, uint32_t index) {
    const TrainCondition *condition = &orders->train->conditions[index];
    if (condition->engine != EMPTY)
        return (orders->state[orders->size] >> (condition->engine - 1) & 1) == condition->west;
    const Demands *demands = &orders->demands[index];
    for (size_t i = 0; i < demands->count; i++)
        if (meets(orders, demands->bytes + i * orders->size))
            return true;
    return false;
}

static bool may_be_goal(const Orders *orders) {
    bool holds = false;
    for (uint32_t i = 0; i < orders->train->condition_count; i++) {
        bool begins = orders->train->conditions[i].begins_goal;
        if (begins && holds)
            return true;
        holds = (holds || begins) && may_hold(orders, i);
    }
    return holds;
}

static uint32_t section_at(Way way, uint32_t index) {
    return way.route[way.west ? way.length - 1 - index : index];
}

static uint32_t load_of(const Orders *orders, uint32_t section) {
    return orders->first[section + 1] - orders->first[section] - 1;
}

static bool is_full(const Orders *orders, uint32_t section) {
    const ShuntSection *track = &orders->shunt->sections[section];
    return !track->is_endless && load_of(orders, section) == track->length;
}

/* The engine nearest to one end of a section, or EMPTY. */
static uint8_t end_engine(const Orders *orders, uint32_t section, bool west) {
    uint32_t load = load_of(orders, section);
    for (uint32_t i = 0; i < load; i++) {
        uint8_t value = orders->state[orders->first[section] + (west ? i : load - 1 - i)];
        if (!train_is_wagon(orders->train, value))
            return value;
    }
    return EMPTY;
}

static uint8_t end_vehicle(const Orders *orders, uint32_t section, bool west) {
    return orders->state[west ? orders->first[section] : orders->first[section + 1] - 2];
}

static bool is_solid(const Orders *orders, Way way, uint32_t section) {
    uint8_t west = end_engine(orders, section, true);
    return is_full(orders, section) &&
           (west == EMPTY || (west == way.engine && end_engine(orders, section, false) == west));
}

static uint32_t find_section(const uint8_t *state, uint32_t section) {
    uint32_t at = 0;
    for (; section > 0; at++)
        section -= state[at] == 0;
    return at;
}

static void adjust_slacks(Orders *orders, uint32_t from, uint32_t to, bool west, uint8_t crossing) {
    uint8_t *slacks = orders->next + orders->size;
    for (uint32_t engine = 1; engine <= orders->train->engine_count; engine++) {
        bool faces_so = (orders->state[orders->size] >> (engine - 1) & 1) == west;
        uint32_t section = orders->engine_sections[engine];
        if (engine == crossing)
            slacks[engine] = 0;
        else if (section == from && !faces_so && slacks[engine] < MOST_SLACK)
            slacks[engine]++;
        else if (section == to && faces_so && slacks[engine] > 0)
            slacks[engine]--;
    }
}

/* In `next`, moves the leading vehicle of one section to the back of another, if that admits it. */
static bool cross(Orders *orders, uint32_t from, uint32_t to, bool west) {
    uint8_t *next = orders->next;
    uint32_t source = west ? find_section(next, from) : find_section(next, from + 1) - 2;
    uint8_t value = next[source];
    memmove(next + source, next + source + 1, orders->size - source - 1);
    uint32_t target = west ? find_section(next, to + 1) - 1 : find_section(next, to);
    memmove(next + target + 1, next + target, orders->size - target - 1);
    next[target] = value;
    adjust_slacks(orders, from, to, west, value);
    return (orders->blind && train_is_wagon(orders->train, value)) ||
           train_admits(orders->train, orders->shunt->sections[to].cells[0], value);
}

static void offer(Orders *orders, uint32_t estimate) {
    if (estimate < orders->shunt->length)
        shunt_queue_offer(&orders->queue, (const uint64_t *)(const void *)orders->next, estimate);
}

/* The row leaves the section at `rear`, and ends in the first section after it with room. */
static void shift_row(Orders *orders, Way way, uint32_t rear, uint32_t engine_at) {
    uint32_t from = section_at(way, rear);
    if (load_of(orders, from) == 0 ||
        (rear < engine_at && orders->state[orders->size + way.engine] > 0) ||
        (rear == engine_at ? end_engine(orders, from, way.west) != way.engine
                           : !train_is_wagon(orders->train, end_vehicle(orders, from, way.west))))
        return;
    uint32_t front = rear + 1;
    while (front < way.length && is_solid(orders, way, section_at(way, front)))
        front++;
    if (front == way.length || front < engine_at || is_full(orders, section_at(way, front)) ||
        (front == engine_at && end_engine(orders, section_at(way, front), !way.west) != way.engine))
        return;
    memcpy(orders->next, orders->state, orders->whole_size);
    for (uint32_t i = front; i > rear; i--)
        if (!cross(orders, section_at(way, i - 1), section_at(way, i), way.west))
            return;
    offer(orders, orders->queue.level);
}

static void move_engine(Orders *orders, uint8_t engine, uint32_t section) {
    const uint32_t *owed = orders->shunt->turns_owed;
    uint8_t headings = orders->state[orders->size];
    for (uint32_t line = 0; line < orders->train->line_count; line++) {
        Way way = {orders->routes[line], orders->route_lengths[line],
                   (headings >> (engine - 1) & 1) != 0, engine};
        uint32_t engine_at = 0;
        while (engine_at < way.length && section_at(way, engine_at) != section)
            engine_at++;
        for (uint32_t rear = 0; engine_at < way.length && rear <= engine_at; rear++)
            shift_row(orders, way, rear, engine_at);
    }
    memcpy(orders->next, orders->state, orders->whole_size);
    orders->next[orders->size + engine] = 0;
    orders->next[orders->size] = (uint8_t)(headings ^ 1U << (engine - 1));
    offer(orders, orders->queue.level - owed[headings] + 1 + owed[orders->next[orders->size]]);
}

static void expand(Orders *orders) {
    uint32_t *engine_sections = orders->engine_sections;
    for (uint32_t at = 0, section = 0; at < orders->size; at++) {
        if (orders->state[at] == 0)
            orders->first[++section] = at + 1;
        else if (!train_is_wagon(orders->train, orders->state[at]))
            engine_sections[orders->state[at]] = section;
    }
    for (uint32_t engine = 1; engine <= orders->train->engine_count; engine++)
        move_engine(orders, (uint8_t)engine, engine_sections[engine]);
}

static bool list_routes(Orders *orders) {
    const Shunt *shunt = orders->shunt;
    for (uint32_t i = 0; i < orders->train->line_count; i++) {
        const TrainLine *line = &orders->train->lines[i];
        uint32_t *route = ARENA_NEW(shunt->arena, uint32_t, shunt->section_count);
        if (!route || line->closed)
            return false;
        for (uint32_t place = 0; place < line->length;) {
            uint32_t section = shunt->section_of[line->cells[place]];
            route[orders->route_lengths[i]++] = section;
            place += shunt->sections[section].length;
        }
        orders->routes[i] = route;
    }
    return true;
}

static bool prepare(Orders *orders) {
    const Train *train = orders->train;
    Arena *arena = orders->shunt->arena;
    orders->whole_size = orders->size + 1 + train->engine_count;
    size_t words = orders->queue.keys.words = (orders->whole_size + 7) / 8;
    orders->state = (uint8_t *)ARENA_NEW(arena, uint64_t, words);
    orders->next = (uint8_t *)ARENA_NEW(arena, uint64_t, words);
    orders->first = ARENA_NEW(arena, uint32_t, orders->shunt->section_count + 1);
    orders->demands = ARENA_NEW(arena, Demands, train->condition_count);
    orders->routes = ARENA_NEW(arena, uint32_t *, train->line_count);
    orders->route_lengths = ARENA_NEW(arena, uint32_t, train->line_count);
    Value *cells = ARENA_NEW(arena, Value, train->cell_count);
    for (uint32_t i = 0; i < train->condition_count && !arena->failed; i++)
        list_demands(orders, &train->conditions[i], &orders->demands[i], cells);
    return !arena->failed && list_routes(orders);
}

bool shunt_bound_by_order(Shunt *shunt, bool blind, uint64_t effort) {
    const Train *train = shunt->train;
    Orders orders = {.shunt = shunt,
                     .train = train,
                     .blind = blind,
                     .size = (size_t)train->vehicle_count + shunt->section_count,
                     .queue.keys.budget = shunt->budget};
    if (!prepare(&orders))
        return true;
    ShuntQueue *queue = &orders.queue;
    write_orders(&orders, train->start, orders.next);
    orders.next[orders.size] = (uint8_t)train->start[train->cell_count];
    queue->level = shunt->turns_owed[orders.next[orders.size]];
    offer(&orders, queue->level);
    uint32_t number = shunt_queue_take(queue);
    for (uint32_t taken = 1; number != NO_KEY; number = shunt_queue_take(queue), taken++) {
        memcpy(orders.state, keyset_key(&queue->keys, number), orders.whole_size);
        if (may_be_goal(&orders) || queue->keys.count > effort)
            break;
        if (taken % STATES_TO_A_POLL == 0) {
            budget_report(shunt->budget, "bounding", queue->level, queue->keys.count);
            if (budget_spent(shunt->budget))
                break;
        }
        expand(&orders);
    }
    bool is_complete = number == NO_KEY && !queue->failed;
    bool was_enough = is_complete || (queue->keys.count <= effort && !queue->failed);
    shunt->lower_bound = MAX(shunt->lower_bound, is_complete ? shunt->length : queue->level);
    shunt_queue_free(queue);
    return was_enough;
}
