#include "scale/crew.h"

#include "base/bits.h"

#include <string.h>

typedef enum { AGREE, REGROUP, DISMISS, SIZES, ROOM, EXCHANGE } Call;

typedef struct Note {
    uint32_t call, limit;
    uint64_t size; /* of what is to follow */
} Note;

typedef struct {
    uint64_t job;
    double seconds; /* that are left, or 0 */
} Summons;

Team *team_new(Budget *budget, const lf_team *link) {
    Team *team = budget_alloc(budget, 1, sizeof *team);
    if (!team)
        return NULL;
    *team = (Team){.link = *link,
                   .notes = budget_alloc(budget, link->size, 2 * sizeof(Note)),
                   .parcels = budget_alloc(budget, link->size, 2 * sizeof(lf_parcel)),
                   .preamble = {.budget = budget}};
    if (team->notes && team->parcels)
        return team;
    team_free(budget, team);
    return NULL;
}

void team_free(Budget *budget, Team *team) {
    if (!team)
        return;
    packet_free(&team->preamble);
    budget_free(budget, team->notes);
    budget_free(budget, team->parcels);
    budget_free(budget, team);
}

static bool send_summons(const lf_team *link, Summons summons) {
    bool sent = true;
    for (unsigned rank = 1; rank < link->size; rank++)
        sent &=
            link->exchange(link->context, &(lf_parcel){rank, &summons, sizeof summons}, 1, NULL, 0);
    return sent;
}

void team_release(const lf_team *link) {
    send_summons(link, (Summons){.job = JOB_NONE});
}

static bool break_up(Crew *crew, lf_limit limit) {
    crew->is_broken = true;
    budget_stop(crew->budget, limit);
    return false;
}

static bool carry(Crew *crew, const lf_parcel *sent, size_t sent_count, const lf_parcel *received,
                  size_t received_count) {
    const lf_team *link = &crew->team->link;
    return link->exchange(link->context, sent, sent_count, received, received_count) ||
           break_up(crew, LF_LIMIT_TEAM);
}

/* It is the leader who tells the user what went wrong with a disk. */
static void pass_on_fault(Crew *crew, unsigned from) {
    DiskFault fault = crew->budget->fault;
    if (from > 0 && crew->rank == from)
        carry(crew, &(lf_parcel){0, &fault, sizeof fault}, 1, NULL, 0);
    if (from > 0 && crew->rank == 0 &&
        carry(crew, NULL, 0, &(lf_parcel){from, &fault, sizeof fault}, 1))
        budget_fail(crew->budget, fault.is_error, "on rank %u, %s", from, fault.message);
}

/* Fills the team's parcels with this rank's note to each other rank, and room for its reply. */
static bool swap_notes(Crew *crew, Call call) {
    Note *notes = crew->team->notes;
    lf_parcel *parcels = crew->team->parcels;
    lf_limit limit = budget_limit(crew->budget);
    size_t count = 0;
    for (unsigned rank = 0; rank < crew->size; rank++) {
        notes[rank].call = call;
        notes[rank].limit = limit;
        notes[crew->size + rank] = notes[rank];
        if (rank == crew->rank)
            continue;
        parcels[count] = (lf_parcel){rank, &notes[rank], sizeof(Note)};
        parcels[crew->size + count++] = (lf_parcel){rank, &notes[crew->size + rank], sizeof(Note)};
    }
    return carry(crew, parcels, count, parcels + crew->size, count);
}

static bool compare_notes(Crew *crew, Call call) {
    if (crew->is_broken)
        return false;
    if (!crew->team)
        return budget_limit(crew->budget) == LF_LIMIT_NONE;
    if (!swap_notes(crew, call))
        return false;
    const Note *heard = crew->team->notes + crew->size;
    lf_limit limit = LF_LIMIT_NONE;
    bool in_step = true;
    for (unsigned rank = 0; rank < crew->size; rank++) {
        in_step &= heard[rank].call == call;
        if (limit != LF_LIMIT_NONE)
            continue;
        limit = (lf_limit)heard[rank].limit;
        if (limit == LF_LIMIT_DISK)
            pass_on_fault(crew, rank);
    }
    if (in_step && limit == LF_LIMIT_NONE)
        return true;
    /* A rank that is leaving has what it came for, or has met a limit of its own. */
    bool is_leaving = call == REGROUP || call == DISMISS;
    return break_up(crew, is_leaving ? LF_LIMIT_NONE : limit ? limit : LF_LIMIT_TEAM);
}

bool crew_agree(Crew *crew) {
    budget_spent(crew->budget);
    return crew_confirm(crew);
}

bool crew_confirm(Crew *crew) {
    return compare_notes(crew, AGREE);
}

void crew_regroup(Crew *crew) {
    compare_notes(crew, REGROUP);
}

void crew_dismiss(Crew *crew) {
    compare_notes(crew, DISMISS);
    if (crew->team)
        crew->team->is_busy = false;
    *crew = crew_of_one(crew->budget);
}

bool crew_exchange(Crew *crew, const lf_parcel *sent, size_t sent_count, const lf_parcel *received,
                   size_t received_count) {
    return compare_notes(crew, EXCHANGE) &&
           (!crew->team || carry(crew, sent, sent_count, received, received_count));
}

/* Rank r is sent packets[r * stride]. */
static bool deal(Crew *crew, const Packet *packets, size_t stride, Packet *all) {
    const Packet *own = &packets[crew->rank * stride];
    packet_clear(all);
    if (!crew->team) {
        packet_add(all, own->bytes, own->size, 1);
        return compare_notes(crew, ROOM);
    }
    Note *notes = crew->team->notes;
    for (unsigned rank = 0; rank < crew->size; rank++)
        notes[rank].size = packets[rank * stride].size;
    if (!compare_notes(crew, SIZES))
        return false;
    size_t total = 0;
    for (unsigned rank = 0; rank < crew->size; rank++)
        total += (size_t)notes[crew->size + rank].size;
    uint8_t *room = packet_extend(all, total);
    /* The notes have the same sizes in them the second time. */
    if (!compare_notes(crew, ROOM) || !room)
        return false;
    lf_parcel *parcels = crew->team->parcels;
    size_t count = 0;
    for (unsigned rank = 0; rank < crew->size; rank++) {
        size_t size = (size_t)notes[crew->size + rank].size;
        const Packet *packet = &packets[rank * stride];
        if (rank != crew->rank) {
            parcels[count] = (lf_parcel){rank, packet->bytes, packet->size};
            parcels[crew->size + count++] = (lf_parcel){rank, room, size};
        } else if (own->size > 0) {
            memcpy(room, own->bytes, own->size);
        }
        room += size;
    }
    return carry(crew, parcels, count, parcels + crew->size, count);
}

bool crew_share(Crew *crew, const Packet *own, Packet *all) {
    return deal(crew, own, 0, all);
}

bool crew_deal(Crew *crew, const Packet *to_each, Packet *all) {
    return deal(crew, to_each, 1, all);
}

bool crew_tell(Crew *crew, Packet *packet) {
    Packet echo = {.budget = crew->budget};
    packet->read = 0;
    bool told = !crew->team       ? compare_notes(crew, ROOM)
                : crew->rank == 0 ? crew_share(crew, packet, &echo)
                                  : crew_share(crew, &echo, packet);
    packet_free(&echo);
    return told;
}

bool crew_sum(Crew *crew, uint64_t *values, size_t count) {
    if (!crew->team)
        return compare_notes(crew, ROOM);
    Packet own = {.bytes = (uint8_t *)values, .size = count * sizeof *values};
    Packet all = {.budget = crew->budget};
    bool shared = crew_share(crew, &own, &all);
    for (unsigned rank = 0; shared && rank < crew->size; rank++)
        for (size_t i = 0; i < count; i++)
            values[i] = (rank > 0 ? values[i] : 0) + packet_word(&all);
    packet_free(&all);
    return shared;
}

Crew crew_of_one(Budget *budget) {
    return (Crew){.budget = budget, .size = 1};
}

static Crew whole_team(Budget *budget, Team *team) {
    team->is_busy = true;
    return (Crew){.budget = budget, .team = team, .rank = team->link.rank, .size = team->link.size};
}

unsigned crew_available(const Budget *budget, const void *puzzle) {
    const Team *team = budget->team;
    return team && !team->is_busy && (!puzzle || puzzle == team->puzzle) ? team->link.size : 1;
}

Crew crew_summon(Budget *budget, const void *puzzle, Job job, const Packet *brief) {
    if (crew_available(budget, puzzle) == 1)
        return crew_of_one(budget);
    Team *team = budget->team;
    Crew crew = whole_team(budget, team);
    Packet orders = {.budget = budget};
    packet_add_word(&orders, budget->folder != NULL);
    packet_add(&orders, team->preamble.bytes, team->preamble.size, 1);
    if (brief)
        packet_add(&orders, brief->bytes, brief->size, 1);
    double left = budget->deadline - budget->started - budget_elapsed(budget);
    if (send_summons(&team->link, (Summons){job, budget->deadline > 0 ? MAX(left, 1e-9) : 0}))
        crew_tell(&crew, &orders);
    else
        break_up(&crew, LF_LIMIT_TEAM);
    packet_free(&orders);
    return crew;
}

Job crew_await(Budget *budget, Team *team, Crew *crew, Packet *orders) {
    for (;;) {
        Summons summons = {0};
        *crew = whole_team(budget, team);
        if (!carry(crew, NULL, 0, &(lf_parcel){0, &summons, sizeof summons}, 1) ||
            summons.job == JOB_NONE)
            return JOB_NONE;
        budget->options.seconds = summons.seconds;
        budget_restart(budget);
        if (crew_tell(crew, orders))
            return (Job)summons.job;
    }
}
