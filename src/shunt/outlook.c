#include "shunt/outlook.h"

/* What it costs for two kinds to be wholly in the wrong order, for a train to be broken up once
 * more, and for one vehicle to be in a section where the goal does not want it. */
enum { CROSSED = 1024, BROKEN = 24, ASTRAY = 1 };

static void note_condition(ShuntOutlook *outlook, const TrainCondition *condition, uint64_t *sums,
                           uint32_t *counts) {
    const Shunt *shunt = outlook->shunt;
    uint32_t slack = condition->cell_count - condition->pattern_length;
    for (uint32_t i = 0; i < condition->pattern_length; i++) {
        Value value = condition->pattern[i];
        if (value == EMPTY || value == TRAIN_ANYTHING)
            continue;
        sums[value] += shunt->puzzle->cells[condition->cells[i + slack / 2]].column;
        counts[value]++;
        for (uint32_t at = i; at <= i + slack; at++)
            outlook->is_home[shunt->section_of[condition->cells[at]] * TRAIN_MAX_VALUES + value] =
                true;
    }
}

bool shunt_outlook_begin(ShuntOutlook *outlook, const Shunt *shunt) {
    const Train *train = shunt->train;
    *outlook = (ShuntOutlook){
        .shunt = shunt,
        .is_home = ARENA_NEW(shunt->arena, bool, (size_t)shunt->section_count *TRAIN_MAX_VALUES),
        .wanted = ARENA_NEW(shunt->arena, Value, train->cell_count),
        .cuts = ARENA_NEW(shunt->arena, ShuntCut, train->vehicle_count)};
    if (shunt->arena->failed)
        return false;
    uint64_t sums[TRAIN_MAX_VALUES] = {0};
    uint32_t counts[TRAIN_MAX_VALUES] = {0};
    for (uint32_t i = 0, goals = 0; i < train->condition_count; i++) {
        const TrainCondition *condition = &train->conditions[i];
        goals += condition->begins_goal;
        if (goals == 1)
            note_condition(outlook, condition, sums, counts);
        for (uint32_t at = 0;
             condition->pattern_length == condition->cell_count && at < condition->cell_count; at++)
            if (condition->pattern[at] != TRAIN_ANYTHING)
                outlook->wanted[condition->cells[at]] = condition->pattern[at];
    }
    for (Cell cell = 0; cell < train->cell_count; cell++)
        outlook->totals[train->start[cell]]++;
    for (uint32_t value = 0; value < TRAIN_MAX_VALUES; value++)
        if (counts[value] > 0)
            outlook->columns[value] = (uint32_t)(2 * sums[value] / counts[value]) + 1;
    return true;
}

static bool lies_west_of(const Shunt *shunt, uint32_t section, uint32_t other) {
    const ShuntSection *track = &shunt->sections[section];
    return shunt->puzzle->cells[track->cells[track->length - 1]].column <
           shunt->puzzle->cells[shunt->sections[other].cells[0]].column;
}

/* Cuts that stand side by side have half passed each other. */
static uint32_t weigh_pair(const ShuntOutlook *outlook, const ShuntCut *first,
                           const ShuntCut *second) {
    uint32_t one = outlook->columns[first->value];
    uint32_t other = outlook->columns[second->value];
    if (one == 0 || other == 0 || one == other)
        return 0;
    uint32_t weight = (uint32_t)((uint64_t)CROSSED * first->count * second->count /
                                 outlook->totals[first->value] / outlook->totals[second->value]);
    if (first->section == second->section ||
        lies_west_of(outlook->shunt, first->section, second->section))
        return one < other ? 0 : weight;
    if (lies_west_of(outlook->shunt, second->section, first->section))
        return one < other ? weight : 0;
    return weight / 2;
}

static uint32_t weigh_cuts(const ShuntOutlook *outlook, uint32_t count) {
    uint32_t disorder = count * BROKEN;
    for (const ShuntCut *cut = outlook->cuts; cut < outlook->cuts + count; cut++) {
        if (outlook->columns[cut->value] != 0 &&
            !outlook->is_home[cut->section * TRAIN_MAX_VALUES + cut->value])
            disorder += cut->count * ASTRAY;
        for (const ShuntCut *earlier = outlook->cuts; earlier < cut; earlier++)
            disorder += weigh_pair(outlook, earlier, cut);
    }
    return disorder;
}

/* A gap matters beside an engine, and at the mouth of an endless section, as room to shunt in. */
static uint64_t kind_of_gap(const Train *train, const ShuntSection *section, uint32_t gap,
                            Value west, Value east) {
    if (gap > 0 && section->is_endless && (west == EMPTY) != (east == EMPTY))
        return train->is_horizon[section->cells[west == EMPTY ? 0 : section->length - 1]]
                   ? 0
                   : 1 + (gap >= train->vehicle_count);
    return gap > 0 && ((west != EMPTY && !train_is_wagon(train, west)) ||
                       (east != EMPTY && !train_is_wagon(train, east)));
}

ShuntGlance shunt_glance(const ShuntOutlook *outlook, const Value *state) {
    const Shunt *shunt = outlook->shunt;
    const Train *train = shunt->train;
    uint64_t likeness = state[train->cell_count];
    uint32_t count = 0;
    for (uint32_t s = 0; s < shunt->section_count; s++) {
        const ShuntSection *section = &shunt->sections[s];
        uint32_t gap = 0;
        Value last = EMPTY;
        for (uint32_t i = 0; i < section->length; i++) {
            Value value = state[section->cells[i]];
            if (value == EMPTY) {
                gap++;
                continue;
            }
            uint64_t is_wanted = outlook->wanted[section->cells[i]] == value;
            likeness = hash_step(likeness, kind_of_gap(train, section, gap, last, value) << 32 |
                                               is_wanted << 16 | value);
            if (value != last)
                outlook->cuts[count++] = (ShuntCut){value, s, 0};
            outlook->cuts[count - 1].count++;
            last = value;
            gap = 0;
        }
        likeness = hash_step(likeness, kind_of_gap(train, section, gap, last, EMPTY) << 32);
    }
    return (ShuntGlance){likeness, weigh_cuts(outlook, count)};
}
