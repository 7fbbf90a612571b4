#include "search/layered/screen.h"

#include "search/layered/merge.h"
#include "search/layered/sort.h"

enum { PROBES = 3, BITS_PER_PROBE = 3 };

static uint64_t *word_for(Screen *screen, size_t partition, uint64_t hash) {
    size_t place = partition / screen->archive->cellar->crew->size;
    return &screen->words[place * screen->partition_words +
                          (size_t)((hash >> 32) * screen->partition_words >> 32)];
}

static uint64_t bits_for(uint64_t hash) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < BITS_PER_PROBE; i++, hash /= 64)
        bits |= bit_at(hash % 64);
    return bits;
}

static void add_key(Screen *screen, size_t partition, const uint64_t *key) {
    uint64_t hash = hash_words(key, screen->archive->cellar->words);
    for (unsigned probe = 0; probe < PROBES; probe++) {
        hash = hash_step(hash, probe);
        *word_for(screen, partition, hash) |= bits_for(hash);
    }
}

static bool catches(Screen *screen, size_t partition, const uint64_t *key) {
    uint64_t hash = hash_words(key, screen->archive->cellar->words);
    for (unsigned probe = 0; probe < PROBES; probe++) {
        hash = hash_step(hash, probe);
        if (bits_for(hash) & ~*word_for(screen, partition, hash))
            return false;
    }
    return true;
}

static Cursor open_volume(const Screen *screen, unsigned worker, size_t partition, size_t index) {
    const Volume *volume = &screen->archive->volumes[index];
    if (volume->first >= screen->end)
        return (Cursor){0};
    return run_open((Desk){screen->archive->cellar, worker}, &volume->runs[partition],
                    (uint32_t)volume->extra);
}

static void add_partition(void *argument, size_t partition, unsigned worker) {
    Screen *screen = argument;
    const Archive *archive = screen->archive;
    for (size_t i = 0; i < archive->count && cellar_owns(archive->cellar, partition); i++) {
        Cursor cursor = open_volume(screen, worker, partition, i);
        for (; cursor.record; run_next(&cursor))
            add_key(screen, partition, cursor.record);
        run_close(&cursor);
    }
}

Screen *screen_new(const Archive *archive, uint32_t end, size_t bytes) {
    Budget *budget = archive->cellar->budget;
    size_t places = (PARTITIONS - 1) / archive->cellar->crew->size + 1;
    size_t words = MIN(bytes / sizeof(uint64_t) / places + 1, (size_t)INT32_MAX);
    Screen *screen = budget_alloc(budget, 1, sizeof *screen + places * words * sizeof(uint64_t));
    if (!screen)
        return NULL;
    screen->archive = archive;
    screen->end = end;
    screen->partition_words = words;
    if (budget_for_each(budget, true, PARTITIONS, add_partition, screen))
        return screen;
    budget_free(budget, screen);
    return NULL;
}

/* Moves the records that the filter lets through to the front, and returns their number. */
static size_t let_through(Screen *screen, unsigned partition, uint64_t *records, size_t count,
                          size_t stride) {
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        if (catches(screen, partition, records + i * stride))
            continue;
        for (size_t w = 0; w < stride; w++) {
            uint64_t word = records[i * stride + w];
            records[i * stride + w] = records[passed * stride + w];
            records[passed * stride + w] = word;
        }
        passed++;
    }
    return passed;
}

size_t screen_records(Screen *screen, unsigned worker, unsigned partition, uint64_t *records,
                      size_t count, size_t stride) {
    const Cellar *cellar = screen->archive->cellar;
    size_t passed = let_through(screen, partition, records, count, stride);
    uint64_t *caught = records + passed * stride;
    size_t left = count - passed;
    if (!sort_records(cellar->budget, caught, left, cellar->words, stride))
        return 0;
    /* Most moves lead only a little way back. */
    for (size_t index = screen->archive->count; left > 0 && index-- > 0;) {
        Cursor cursor = open_volume(screen, worker, partition, index);
        uint64_t unread = cursor.left;
        size_t kept = 0;
        for (size_t i = 0; i < left; i++)
            if (!merge_seek(&cursor, caught + i * stride, cellar->words))
                key_copy(caught + kept++ * stride, caught + i * stride, stride);
        left = kept;
        atomic_fetch_add(&screen->scanned, unread - cursor.left);
        run_close(&cursor);
    }
    return passed + left;
}
