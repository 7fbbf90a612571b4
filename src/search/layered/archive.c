#include "search/layered/archive.h"

#include "search/layered/merge.h"

#include <string.h>

/* The last volumes are read for every new layer, so they are not bound with older ones. */
enum { LOOSE_VOLUMES = 2, MOST_LIMBS = 1 << 20 };

/* The making of one volume, from the store, or the piles, or other volumes. */
typedef struct {
    Archive *archive;
    const Store *store;
    Pile *piles;
    const Volume *others; /* to be left out of the piles, or else to be bound together */
    size_t other_count;
    Pack pack, scratch;
    Volume volume;
} Binding;

typedef void Binder(void *binding, size_t partition, unsigned worker);

uint64_t volume_size(const Volume *volume) {
    uint64_t size = 0;
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        size += volume->runs[partition].count;
    return size;
}

uint32_t archive_end(const Archive *archive) {
    return archive->count > 0 ? (uint32_t)archive->volumes[archive->count - 1].end : 0;
}

const Volume *archive_volume(const Archive *archive, uint32_t depth) {
    const Volume *volume = &archive->volumes[archive->count - 1];
    while (volume > archive->volumes && volume->first > depth)
        volume--;
    return volume;
}

static bool pile_layer(const Binding *binding, Pile *pile, Desk desk, Slice slice, uint32_t depth,
                       uint64_t *record) {
    size_t words = desk.cellar->words;
    if (pile->extra == 0)
        return pile_add(pile, desk, slice.keys, slice.size);
    record[words] = depth;
    for (size_t i = 0; i < slice.size; i++) {
        key_copy(record, slice.keys + i * words, words);
        if (volume_is_one_layer(&binding->volume))
            key_copy(record + words, slice.counts + i * pile->extra, pile->extra);
        if (!pile_add(pile, desk, record, 1))
            return false;
    }
    return true;
}

static void bind_from_store(void *argument, size_t index, unsigned worker) {
    Binding *binding = argument;
    Volume *volume = &binding->volume;
    Desk desk = {binding->archive->cellar, worker};
    Budget *budget = desk.cellar->budget;
    unsigned partition = (unsigned)index;
    size_t record_bytes = (desk.cellar->words + (size_t)volume->extra) * sizeof(uint64_t);
    size_t size = 0;
    for (uint32_t depth = (uint32_t)volume->first; depth < volume->end; depth++)
        size += layer_store_read(binding->store, partition, depth).size;
    if (size == 0)
        return;
    Pile pile = {.scratch = &binding->scratch,
                 .extra = (uint32_t)volume->extra,
                 .capacity = MIN(size, desk.cellar->desk_bytes * 2 / 5 / record_bytes + 1)};
    uint64_t *record = budget_alloc(budget, 1, record_bytes);
    bool piled = record != NULL;
    for (uint32_t depth = (uint32_t)volume->first; depth < volume->end && piled; depth++)
        piled = pile_layer(binding, &pile, desk, layer_store_read(binding->store, partition, depth),
                           depth, record);
    if (piled)
        pile_finish(&pile, desk, NULL, 0, &binding->pack, &volume->runs[partition]);
    pile_free(&pile, budget);
    budget_free(budget, record);
}

static void bind_from_pile(void *argument, size_t partition, unsigned worker) {
    Binding *binding = argument;
    Desk desk = {binding->archive->cellar, worker};
    Budget *budget = desk.cellar->budget;
    KnownRun *known = budget_alloc(budget, binding->other_count, sizeof *known);
    size_t count = 0;
    for (size_t i = 0; known && i < binding->other_count; i++) {
        const Volume *other = &binding->others[i];
        if (other->runs[partition].count > 0)
            known[count++] = (KnownRun){&other->runs[partition], (uint32_t)other->extra};
    }
    if (known)
        pile_finish(&binding->piles[partition], desk, known, count, &binding->pack,
                    &binding->volume.runs[partition]);
    pile_free(&binding->piles[partition], budget);
    budget_free(budget, known);
}

static void bind_from_volumes(void *argument, size_t partition, unsigned worker) {
    Binding *binding = argument;
    Merge merge = {.desk = {binding->archive->cellar, worker}, .extra = 1};
    if (!cellar_owns(merge.desk.cellar, partition))
        return;
    for (size_t i = 0; i < binding->other_count; i++) {
        const Volume *other = &binding->others[i];
        Cursor *source = &merge.sources[merge.source_count++];
        *source = run_open(merge.desk, &other->runs[partition], (uint32_t)other->extra);
        if (volume_is_one_layer(other))
            run_date(source, (uint32_t)other->first);
    }
    merge_runs(&merge, &binding->pack, &binding->volume.runs[partition]);
}

static bool bind(Binding *binding, Binder *binder) {
    const Cellar *cellar = binding->archive->cellar;
    Run *runs = binding->volume.runs;
    journal_begin_pack(cellar->journal, &binding->pack);
    journal_begin_pack(cellar->journal, &binding->scratch);
    bool bound = budget_for_each(cellar->budget, true, PARTITIONS, binder, binding);
    journal_discard(cellar->journal, binding->scratch.number);
    /* Each run is all zeros on every rank but its owner. */
    return bound && crew_sum(cellar->crew, (uint64_t *)(void *)runs,
                             PARTITIONS * (sizeof *runs / sizeof(uint64_t)));
}

/* A pack that another rank reads is from an earlier run, and stays until the next commit. */
static void remove_volumes(Archive *archive, size_t first, size_t count) {
    const Cellar *cellar = archive->cellar;
    Volume *volumes = archive->volumes + first;
    for (size_t i = 0; i < count; i++) {
        uint64_t discarded = 0;
        for (unsigned partition = 0; partition < PARTITIONS; partition++) {
            uint64_t pack = volumes[i].runs[partition].root.pack;
            if (pack != 0 && pack != discarded && cellar_owns(cellar, partition))
                journal_discard(cellar->journal, discarded = pack);
        }
    }
    archive->count -= count;
    memmove(volumes, volumes + count, (archive->count - first) * sizeof *volumes);
}

/* Volumes of one tier are bound into one of the next, so that there are only ever a few. */
static bool rebind(Archive *archive) {
    size_t count = MIN(MOST_FAN_IN, 2 * archive->cellar->fan_in);
    while (archive->count >= count + LOOSE_VOLUMES) {
        size_t first = archive->count - LOOSE_VOLUMES - count;
        Volume *others = archive->volumes + first;
        const Volume *last = &others[count - 1];
        for (size_t i = 0; i < count; i++)
            if (others[i].tier > last->tier)
                return true;
        Binding binding = {
            .archive = archive,
            .others = others,
            .other_count = count,
            .volume = {
                .first = others->first, .end = last->end, .tier = last->tier + 1, .extra = 1}};
        if (!bind(&binding, bind_from_volumes))
            return false;
        remove_volumes(archive, first, count);
        memmove(others + 1, others, LOOSE_VOLUMES * sizeof *others);
        *others = binding.volume;
        archive->count++;
    }
    return true;
}

static bool append(Archive *archive, const Volume *volume) {
    if (!budget_reserve(archive->cellar->budget, &archive->volumes, &archive->capacity,
                        archive->count + 1, sizeof *volume))
        return false;
    archive->volumes[archive->count++] = *volume;
    return true;
}

bool archive_save(Archive *archive, const Store *store, uint32_t first, uint32_t end,
                  uint32_t limbs) {
    Binding binding = {
        .archive = archive,
        .store = store,
        .volume = {.first = first, .end = end, .extra = end - first > 1 ? 1 : limbs}};
    return first >= end ||
           (bind(&binding, bind_from_store) && append(archive, &binding.volume) && rebind(archive));
}

bool archive_add_layer(Archive *archive, Pile *piles, uint32_t known_from) {
    uint32_t depth = archive_end(archive);
    const Volume *others = archive_volume(archive, known_from);
    Binding binding = {.archive = archive,
                       .piles = piles,
                       .others = others,
                       .other_count = archive->count - (size_t)(others - archive->volumes),
                       .volume = {.first = depth, .end = depth + 1, .extra = piles->extra}};
    return bind(&binding, bind_from_pile) && append(archive, &binding.volume) && rebind(archive);
}

void archive_forget(Archive *archive, uint32_t depth) {
    size_t count = 0;
    while (count < archive->count && archive->volumes[count].end <= depth)
        count++;
    if (count > 0)
        remove_volumes(archive, 0, count);
}

void archive_write(const Archive *archive, Packet *state) {
    packet_add_word(state, archive->count);
    packet_add(state, archive->volumes, archive->count, sizeof(Volume));
    for (size_t i = 0; i < archive->count; i++)
        for (unsigned partition = 0; partition < PARTITIONS; partition++)
            if (cellar_owns(archive->cellar, partition))
                journal_keep(archive->cellar->journal,
                             archive->volumes[i].runs[partition].root.pack);
}

static bool may_follow(const Archive *archive, const Volume *volume) {
    bool is_sound = volume->first < volume->end && volume->end <= UINT32_MAX &&
                    (archive->count == 0 || volume->first == archive_end(archive)) &&
                    (volume_is_one_layer(volume) ? volume->extra < MOST_LIMBS : volume->extra == 1);
    for (unsigned partition = 0; partition < PARTITIONS; partition++)
        is_sound &= volume->runs[partition].height < MOST_LEVELS;
    return is_sound;
}

bool archive_read(Archive *archive, Packet *state) {
    uint64_t count = packet_word(state);
    const Volume *volumes = packet_take(state, count, sizeof *volumes);
    for (size_t i = 0; volumes && i < count; i++)
        if (!may_follow(archive, &volumes[i]) || !append(archive, &volumes[i]))
            return false;
    return archive->count > 0;
}

void archive_free(Archive *archive) {
    if (archive->volumes)
        budget_free(archive->cellar->budget, archive->volumes);
}
