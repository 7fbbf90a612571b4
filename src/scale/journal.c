#include "scale/journal.h"

#include "base/bits.h"
#include "base/keyset.h"
#include "scale/state_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A commit waits for the disk several times, which would swamp layers that take less than this. */
static const double LEAST_SECONDS_BETWEEN_COMMITS = 0.05;

typedef struct {
    char text[80];
} Name;

/* A state file holds this, the numbers of the packs, and the engine's state. */
typedef struct {
    uint64_t key, layer, next_serial, pack_count;
} Preface;

struct Journal {
    Crew *crew;
    Budget *budget;
    Folder *folder;
    char stem[48]; /* of its files' names */
    Preface last;  /* of the last commit, but for `next_serial`, which is this rank's */
    bool has_commit, knows_folder;
    Packet committed, kept; /* the numbers of packs; the first are sorted */
    double committed_at;
    /* Bytes in its files: all ranks' when the folder was last listed, and this one's since. */
    _Atomic uint64_t held, most_held;
    Clerk clerks[];
};

static Name pack_name(const Journal *journal, uint64_t pack) {
    Name name;
    (void)snprintf(name.text, sizeof name.text, "%s-%" PRIx64 ".pack", journal->stem, pack);
    return name;
}

static Name state_name(const Journal *journal) {
    Name name;
    (void)snprintf(name.text, sizeof name.text, "%s.state", journal->stem);
    return name;
}

bool journal_is_wanted(const Budget *budget) {
    return budget->folder != NULL;
}

size_t journal_memory(const Budget *budget, size_t largest_piece) {
    return budget->folder
               ? budget->options.threads * clerk_memory(budget->folder->disk, largest_piece)
               : 0;
}

static void note_held(Journal *journal, uint64_t held) {
    for (uint64_t most = journal->most_held; most < held;)
        if (atomic_compare_exchange_weak(&journal->most_held, &most, held))
            return;
}

void journal_begin_pack(Journal *journal, Pack *pack) {
    pack->number = ++journal->last.next_serial * MAX_RANKS + journal->crew->rank;
    atomic_init(&pack->size, 0);
}

bool journal_put(Journal *journal, unsigned worker, Pack *pack, const void *bytes, size_t size,
                 DiskPiece *piece) {
    Folder *folder = journal->folder;
    Clerk *clerk = &journal->clerks[worker];
    *piece = (DiskPiece){0};
    size_t stored = size > 0 ? clerk_compress(clerk, bytes, size) : 0;
    if (stored == 0)
        return size == 0;
    uint64_t offset = atomic_fetch_add(&pack->size, stored);
    Name name = pack_name(journal, pack->number);
    clerk->written += stored;
    note_held(journal, atomic_fetch_add(&journal->held, stored) + stored);
    *piece = (DiskPiece){pack->number, offset, stored, size, frame_checksum(clerk->frame, stored)};
    return folder_check(
        folder, folder->disk->write(folder->handle, name.text, offset, clerk->frame, stored),
        "write", name.text);
}

bool journal_get(Journal *journal, unsigned worker, const DiskPiece *piece, void *bytes) {
    Folder *folder = journal->folder;
    Clerk *clerk = &journal->clerks[worker];
    size_t size = (size_t)piece->size;
    size_t stored = (size_t)piece->stored;
    if (size == 0)
        return true;
    if (!clerk_equip(clerk, MAX(size, stored > clerk->frame_room ? stored : 0)))
        return false;
    Name name = pack_name(journal, piece->pack);
    int fault = folder->disk->read(folder->handle, name.text, piece->offset, clerk->frame, stored);
    if (fault == ENOENT || fault == ERANGE)
        return folder_damaged(folder, name.text, fault == ENOENT ? "is missing" : "is cut short");
    clerk->read += stored;
    return folder_check(folder, fault, "read", name.text) &&
           ((frame_checksum(clerk->frame, stored) == piece->checksum &&
             folder->disk->expand(clerk->press, bytes, size, clerk->frame, stored)) ||
            folder_damaged(folder, name.text, "fails its checksum"));
}

static bool is_committed(const Journal *journal, uint64_t pack) {
    return journal->committed.size > 0 &&
           bsearch(&pack, journal->committed.bytes, journal->committed.size / sizeof pack,
                   sizeof pack, words_in_order);
}

static void remove_unless_committed(Journal *journal, uint64_t pack) {
    const Folder *folder = journal->folder;
    Name name = pack_name(journal, pack);
    uint64_t size = 0;
    if (is_committed(journal, pack) || folder->disk->size(folder->handle, name.text, &size) != 0)
        return;
    folder->disk->remove(folder->handle, name.text);
    journal->held -= MIN(size, (uint64_t)journal->held);
}

/* Once the crew has broken up, only the leader knows which commit was the last. */
void journal_discard(Journal *journal, uint64_t pack) {
    if (!journal->crew->is_broken)
        remove_unless_committed(journal, pack);
}

typedef struct {
    Journal *journal;
    uint64_t bytes;
} Tidying;

static void tidy_file(void *context, const char *name, uint64_t size) {
    Tidying *tidying = context;
    Journal *journal = tidying->journal;
    size_t length = strlen(journal->stem);
    if (strncmp(name, journal->stem, length) != 0)
        return;
    tidying->bytes += size;
    journal->held += size;
    uint64_t pack = name[length] == '-' ? strtoull(name + length + 1, NULL, 16) : 0;
    if (strcmp(name, pack_name(journal, pack).text) == 0)
        remove_unless_committed(journal, pack);
}

/* Removes every pack but those of the last commit. */
static bool tidy(Journal *journal) {
    Folder *folder = journal->folder;
    Tidying tidying = {journal, 0};
    journal->held = 0;
    int fault = folder->disk->list(folder->handle, tidy_file, &tidying);
    note_held(journal, tidying.bytes);
    return folder_check(folder, fault, "list", "");
}

bool journal_reject(Journal *journal) {
    return folder_damaged(journal->folder, state_name(journal).text, "does not fit this search");
}

static bool take_up(Journal *journal, Packet *content, Packet *state) {
    uint64_t key = journal->last.key;
    journal->has_commit = content->size > 0;
    if (!journal->has_commit)
        return true;
    packet_copy(content, &journal->last, 1, sizeof(Preface));
    const uint64_t *packs = packet_take(content, journal->last.pack_count, sizeof *packs);
    if (!packs || journal->last.key != key)
        return journal_reject(journal);
    packet_add(&journal->committed, packs, (size_t)journal->last.pack_count, sizeof *packs);
    packet_add(state, content->bytes + content->read, content->size - content->read, 1);
    return !journal->committed.failed && !state->failed;
}

static bool resume(Journal *journal, Packet *state) {
    Crew *crew = journal->crew;
    Packet content = {.budget = journal->budget};
    bool resumed =
        (crew->rank > 0 || state_file_read(journal->clerks, state_name(journal).text, &content)) &&
        crew_tell(crew, &content) && take_up(journal, &content, state);
    packet_free(&content);
    journal->knows_folder = resumed;
    journal->folder->has_progress |= journal->has_commit;
    if (!resumed || (crew->rank == 0 && !tidy(journal)) || !crew_agree(crew))
        return false;
    if (crew->rank == 0 && journal->has_commit && journal->last.layer != LAST_LAYER)
        folder_note(journal->folder, "Resuming from layer %" PRIu64 ", saved in '%s'.",
                    journal->last.layer, journal->folder->path);
    else if (crew->rank == 0 && journal->has_commit)
        budget_explain(journal->budget, "The work folder has this search's answer.");
    return true;
}

Journal *journal_open(Crew *crew, const char *engine, uint64_t key, size_t largest_piece,
                      Packet *state) {
    Budget *budget = crew->budget;
    unsigned threads = budget->options.threads;
    Journal *journal = budget_alloc(budget, 1, sizeof *journal + threads * sizeof(Clerk));
    packet_clear(state);
    if (!journal)
        return NULL;
    *journal = (Journal){.crew = crew,
                         .budget = budget,
                         .folder = budget->folder,
                         .last.key = key,
                         .committed.budget = budget,
                         .kept.budget = budget,
                         .committed_at = budget_elapsed(budget)};
    (void)snprintf(journal->stem, sizeof journal->stem, "%s-%016" PRIx64, engine, key);
    bool ready = true;
    for (unsigned i = 0; i < threads; i++) {
        journal->clerks[i].folder = journal->folder;
        ready = ready && clerk_equip(&journal->clerks[i], largest_piece);
    }
    if (ready && resume(journal, state))
        return journal;
    journal->has_commit = false;
    journal_close(journal);
    return NULL;
}

static void take_leave(const Journal *journal, uint64_t written, uint64_t read) {
    const Budget *budget = journal->budget;
    if (written + read > 0)
        budget_explain(budget,
                       "The work folder held at most %" PRIu64 " bytes. This process wrote %" PRIu64
                       " and read %" PRIu64 ".",
                       (uint64_t)journal->most_held, written, read);
    if (journal->has_commit && journal->last.layer != LAST_LAYER &&
        budget_limit(budget) != LF_LIMIT_NONE && !budget->fault.is_error)
        folder_note(journal->folder, "Layer %" PRIu64 " is saved in '%s'. %s", journal->last.layer,
                    journal->folder->path,
                    budget_limit(budget) == LF_LIMIT_MEMORY
                        ? "To go on from there takes more memory."
                        : "The same command will go on from there.");
}

void journal_close(Journal *journal) {
    if (!journal)
        return;
    Budget *budget = journal->budget;
    uint64_t written = 0;
    uint64_t read = 0;
    crew_regroup(journal->crew);
    for (unsigned i = 0; i < budget->options.threads; i++) {
        Clerk *clerk = &journal->clerks[i];
        written += clerk->written;
        read += clerk->read;
        clerk_free(clerk);
    }
    if (journal->crew->rank == 0 && journal->knows_folder) {
        tidy(journal);
        take_leave(journal, written, read);
    }
    packet_free(&journal->committed);
    packet_free(&journal->kept);
    budget_free(budget, journal);
}

bool journal_is_due(Journal *journal) {
    const Budget *budget = journal->budget;
    uint64_t votes = !budget->host.now || budget_elapsed(budget) - journal->committed_at >=
                                              LEAST_SECONDS_BETWEEN_COMMITS;
    return crew_sum(journal->crew, &votes, 1) && votes > 0;
}

void journal_keep(Journal *journal, uint64_t pack) {
    const Packet *kept = &journal->kept;
    bool is_repeat =
        kept->size > 0 && memcmp(kept->bytes + kept->size - sizeof pack, &pack, sizeof pack) == 0;
    if (pack != 0 && !is_repeat)
        packet_add_word(&journal->kept, pack);
}

static void sort_without_repeats(Packet *numbers) {
    uint64_t *packs = (uint64_t *)(void *)numbers->bytes;
    size_t count = numbers->size / sizeof *packs;
    size_t distinct = 0;
    if (count > 0)
        qsort(packs, count, sizeof *packs, words_in_order);
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || packs[i] != packs[distinct - 1])
            packs[distinct++] = packs[i];
    numbers->size = distinct * sizeof *packs;
}

/* Leaves in `packs` what any rank would keep, once each rank has made sure of those it wrote. */
static bool secure_packs(Journal *journal, Packet *packs) {
    Folder *folder = journal->folder;
    sort_without_repeats(&journal->kept);
    if (!crew_share(journal->crew, &journal->kept, packs))
        return false;
    sort_without_repeats(packs);
    while (packs->read < packs->size) {
        uint64_t pack = packet_word(packs);
        Name name = pack_name(journal, pack);
        journal->last.next_serial = MAX(journal->last.next_serial, pack / MAX_RANKS);
        if (pack % MAX_RANKS != journal->crew->rank || is_committed(journal, pack))
            continue;
        int fault = folder->disk->sync(folder->handle, name.text);
        /* A pack to which nothing was added has no file. */
        if (!folder_check(folder, fault == ENOENT ? 0 : fault, "write", name.text))
            return false;
    }
    return crew_confirm(journal->crew);
}

bool journal_commit(Journal *journal, uint64_t layer, const Packet *state) {
    Folder *folder = journal->folder;
    Packet packs = {.budget = journal->budget};
    Packet content = {.budget = journal->budget};
    bool leads = journal->crew->rank == 0;
    bool done = secure_packs(journal, &packs);
    Preface preface = {journal->last.key, layer, journal->last.next_serial,
                       packs.size / sizeof(uint64_t)};
    if (done && leads) {
        packet_add(&content, &preface, 1, sizeof preface);
        packet_add(&content, packs.bytes, packs.size, 1);
        packet_add(&content, state->bytes, state->size, 1);
        done = state_file_write(journal->clerks, state_name(journal).text, &content);
    }
    if (done) {
        packet_free(&journal->committed);
        journal->committed = packs;
        journal->last = preface;
        journal->has_commit = folder->has_progress = true;
    } else {
        packet_free(&packs);
    }
    if (done && leads) {
        /* Until then, a power cut could bring back the old state, which needs the old packs. */
        journal->knows_folder =
            folder_check(folder, folder->disk->sync(folder->handle, "."), "write", "");
        done = journal->knows_folder && tidy(journal);
    }
    packet_free(&content);
    packet_clear(&journal->kept);
    journal->committed_at = budget_elapsed(journal->budget);
    return done && crew_confirm(journal->crew);
}
