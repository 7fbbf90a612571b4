/* A partition that is far larger than the memory it is given, against a plain set. */
#define _POSIX_C_SOURCE 200809L
#include "base/keyset.h"
#include "scale/folder.h"
#include "search/layered/pile.h"
#include "support/parsing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_WORDS = 3, KNOWN_RUNS = 5 };

typedef struct {
    char path[FILENAME_MAX];
    Budget budget;
    Folder folder;
    Crew crew;
    Cellar cellar;
} Workshop;

static void open_workshop(Workshop *shop, uint32_t words) {
    const char *temporary = getenv("TMPDIR");
    if (!disk_of_machine())
        skip();
    (void)snprintf(shop->path, sizeof shop->path, "%s/pile-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(shop->path));
    budget_init(&shop->budget, NULL, &(lf_options){.memory = 2 << 20});
    shop->folder = (Folder){.budget = &shop->budget, .disk = disk_of_machine(), .path = shop->path};
    shop->budget.folder = &shop->folder;
    shop->crew = crew_of_one(&shop->budget);
    Packet state = {.budget = &shop->budget};
    assert_true(folder_claim(&shop->folder, "board line 1\n", NULL, NULL));
    assert_true(cellar_init(&shop->cellar, &shop->crew, words, true));
    assert_true(cellar_open(&shop->cellar, "test", 0, &state));
    packet_free(&state);
}

static void remove_file(void *context, const char *name, uint64_t size) {
    const Folder *folder = context;
    (void)size;
    folder->disk->remove(folder->handle, name);
}

static void close_workshop(Workshop *shop) {
    journal_close(shop->cellar.journal);
    shop->folder.disk->list(shop->folder.handle, remove_file, &shop->folder);
    folder_leave(&shop->folder);
    assert_int_equal(rmdir(shop->path), 0);
    assert_int_equal(shop->budget.used, 0);
}

/* Each number has its own key. Words come in every length, and many keys share their first. */
static void write_key(uint64_t *key, uint32_t words, uint32_t number) {
    for (uint32_t i = 0; i + 1 < words; i++)
        key[i] = hash_step(i, number) >> number % 64;
    key[words - 1] = hash_step(0, number);
}

static Run pile_known_keys(Desk desk, Pack *pack, uint32_t remainder, uint32_t range) {
    Pile pile = {.scratch = pack, .capacity = 1000};
    uint64_t key[MOST_WORDS];
    Run run;
    for (uint32_t number = remainder; number < range; number += 10 * KNOWN_RUNS) {
        write_key(key, desk.cellar->words, number);
        assert_true(pile_add(&pile, desk, key, 1));
    }
    assert_true(pile_finish(&pile, desk, NULL, 0, pack, &run));
    pile_free(&pile, desk.cellar->budget);
    return run;
}

/* Every record counts 2^63 in two limbs, so that sums must carry. */
static void expect_sums(Desk desk, const Run *run, const KeySet *keys, const uint32_t *times) {
    uint32_t words = desk.cellar->words;
    const uint64_t *previous = NULL;
    uint64_t count = 0;
    Cursor cursor = run_open(desk, run, 2);
    for (; cursor.record; run_next(&cursor), count++) {
        uint32_t number = keyset_find(keys, cursor.record);
        assert_true(number != NO_KEY &&
                    (!previous || key_precedes(previous, cursor.record, words)));
        assert_int_equal(cursor.record[words], (uint64_t)times[number] << 63);
        assert_int_equal(cursor.record[words + 1], times[number] / 2);
        previous = keyset_key(keys, number);
    }
    run_close(&cursor);
    assert_int_equal(count, keys->count);
}

/* Returns the height of the run that it came to. */
static uint64_t pile_up(Arena *arena, uint32_t words, uint32_t count) {
    Workshop shop;
    open_workshop(&shop, words);
    Desk desk = {&shop.cellar, 0};
    Pack pack;
    journal_begin_pack(shop.cellar.journal, &pack);
    Run runs[KNOWN_RUNS];
    KnownRun known[KNOWN_RUNS];
    for (uint32_t i = 0; i < KNOWN_RUNS; i++) {
        runs[i] = pile_known_keys(desk, &pack, i, count);
        known[i] = (KnownRun){&runs[i], 0};
    }
    KeySet keys = {.budget = arena->budget, .words = words};
    uint32_t *times = ARENA_NEW(arena, uint32_t, count);
    Pile pile = {.scratch = &pack, .extra = 2, .capacity = count / 200 + 1};
    uint64_t seed = words;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t record[MOST_WORDS + 2] = {0};
        uint32_t number = random_below(&seed, count);
        write_key(record, words, number);
        record[words] = bit_at(63);
        assert_true(pile_add(&pile, desk, record, 1));
        if (number % (10 * KNOWN_RUNS) >= KNOWN_RUNS)
            times[keyset_add(&keys, record)]++;
    }
    Run run;
    assert_true(pile_finish(&pile, desk, known, KNOWN_RUNS, &pack, &run));
    expect_sums(desk, &run, &keys, times);
    keyset_free(&keys);
    pile_free(&pile, &shop.budget);
    close_workshop(&shop);
    return run.height;
}

static void piles_are_sorted_summed_and_sifted(void **state) {
    assert_int_equal(pile_up(*state, 1, 300), 0);
    assert_int_equal(pile_up(*state, 1, 20000), 1);
    assert_int_equal(pile_up(*state, MOST_WORDS, 170000), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(piles_are_sorted_summed_and_sifted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
