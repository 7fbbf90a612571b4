#include "search/layered/pile.h"

#include "search/layered/merge.h"
#include "search/layered/sort.h"

#include <string.h>

static bool draw_on_memory(Pile *pile, Merge *merge) {
    const Cellar *cellar = merge->desk.cellar;
    size_t count = pile->count;
    pile->count = 0;
    if (!sort_records(cellar->budget, pile->records, count, cellar->words,
                      (size_t)cellar->words + pile->extra))
        return false;
    if (count > 0)
        merge->sources[merge->source_count++] =
            run_in_memory(merge->desk, pile->records, count, pile->extra);
    return true;
}

/* The last are the shortest. */
static void draw_on_runs(Pile *pile, Merge *merge, size_t count) {
    for (; count > 0; count--)
        merge->sources[merge->source_count++] =
            run_open(merge->desk, &pile->runs[--pile->run_count], pile->extra);
}

static bool merge_onto(Pile *pile, Merge *merge) {
    Run run;
    if (!merge_runs(merge, pile->scratch, &run) ||
        !budget_reserve(merge->desk.cellar->budget, &pile->runs, &pile->run_capacity,
                        pile->run_count + 1, sizeof run))
        return false;
    pile->runs[pile->run_count++] = run;
    return true;
}

static bool merge_shortest(Pile *pile, Desk desk, size_t count) {
    Merge merge = {.desk = desk, .extra = pile->extra};
    draw_on_runs(pile, &merge, count);
    return merge_onto(pile, &merge);
}

/* Runs are merged as the digits of a counter carry, so there are few, and a record is copied only
 * a few times. */
static bool flush(Pile *pile, Desk desk) {
    uint32_t fan_in = desk.cellar->fan_in;
    for (uint64_t count = pile->flushes++; count > 0 && count % fan_in == 0; count /= fan_in)
        if (!merge_shortest(pile, desk, fan_in))
            return false;
    Merge merge = {.desk = desk, .extra = pile->extra};
    return draw_on_memory(pile, &merge) && merge_onto(pile, &merge);
}

bool pile_add(Pile *pile, Desk desk, const uint64_t *records, size_t count) {
    size_t stride = (size_t)desk.cellar->words + pile->extra;
    if (!pile->records)
        pile->records = budget_alloc(desk.cellar->budget, pile->capacity, stride * sizeof *records);
    while (count > 0) {
        if (!pile->records || (pile->count == pile->capacity && !flush(pile, desk)))
            return false;
        size_t taken = MIN(count, pile->capacity - pile->count);
        memcpy(pile->records + pile->count * stride, records, taken * stride * sizeof *records);
        pile->count += taken;
        records += taken * stride;
        count -= taken;
    }
    return true;
}

bool pile_finish(Pile *pile, Desk desk, const KnownRun *known, size_t known_count, Pack *pack,
                 Run *run) {
    size_t fan_in = desk.cellar->fan_in;
    Merge merge = {.desk = desk, .extra = pile->extra};
    *run = (Run){0};
    if (pile->count + pile->run_count == 0)
        return true;
    for (size_t most = MIN(fan_in, MOST_FAN_IN - 1); pile->run_count > most;)
        if (!merge_shortest(pile, desk, MIN(fan_in, pile->run_count - most + 1)))
            return false;
    if (!draw_on_memory(pile, &merge))
        return false;
    for (;;) {
        draw_on_runs(pile, &merge, pile->run_count);
        for (; known_count > 0 && merge.known_count < fan_in; known_count--)
            merge.known[merge.known_count++] =
                run_open(desk, known[known_count - 1].run, known[known_count - 1].extra);
        if (known_count == 0)
            return merge_runs(&merge, pack, run);
        if (!merge_onto(pile, &merge))
            return false;
    }
}

void pile_free(Pile *pile, Budget *budget) {
    budget_free(budget, pile->records);
    budget_free(budget, pile->runs);
    *pile = (Pile){0};
}
