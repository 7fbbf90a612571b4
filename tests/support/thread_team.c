#include "support/thread_team.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ThreadTeam *team;
    lf_team link;
    lf_solver *solver;
    pthread_t thread;
    /* What it is sending, and by rank how many of those have been looked at. */
    const lf_parcel *sent;
    size_t sent_count, undelivered, passed[MOST_TEST_RANKS];
} Member;

struct ThreadTeam {
    pthread_mutex_t mutex;
    pthread_cond_t news;
    uint64_t bytes;
    Member members[MOST_TEST_RANKS];
};

static const lf_parcel *next_parcel(Member *sender, unsigned rank) {
    while (sender->passed[rank] < sender->sent_count)
        if (sender->sent[sender->passed[rank]++].rank == rank)
            return &sender->sent[sender->passed[rank] - 1];
    return NULL;
}

static void receive(Member *self, const lf_parcel *wanted) {
    ThreadTeam *team = self->team;
    Member *sender = &team->members[wanted->rank];
    const lf_parcel *parcel = NULL;
    while (!(parcel = next_parcel(sender, self->link.rank)))
        pthread_cond_wait(&team->news, &team->mutex);
    if (parcel->size != wanted->size) {
        (void)fprintf(stderr, "%zu bytes came for %zu\n", parcel->size, wanted->size);
        abort();
    }
    if (parcel->size > 0)
        memcpy(wanted->bytes, parcel->bytes, parcel->size);
    team->bytes += parcel->size;
    if (--sender->undelivered == 0)
        pthread_cond_broadcast(&team->news);
}

static bool exchange(void *context, const lf_parcel *sent, size_t sent_count,
                     const lf_parcel *received, size_t received_count) {
    Member *self = context;
    ThreadTeam *team = self->team;
    pthread_mutex_lock(&team->mutex);
    self->sent = sent;
    self->sent_count = self->undelivered = sent_count;
    memset(self->passed, 0, sizeof self->passed);
    pthread_cond_broadcast(&team->news);
    for (size_t i = 0; i < received_count; i++)
        receive(self, &received[i]);
    while (self->undelivered > 0)
        pthread_cond_wait(&team->news, &team->mutex);
    self->sent_count = 0;
    pthread_mutex_unlock(&team->mutex);
    return true;
}

static void *follow(void *argument) {
    Member *member = argument;
    if (!lf_solver_follow(member->solver, &member->link))
        abort();
    return NULL;
}

ThreadTeam *thread_team_start(lf_solver *const *solvers, unsigned size) {
    ThreadTeam *team = calloc(1, sizeof *team);
    pthread_mutex_init(&team->mutex, NULL);
    pthread_cond_init(&team->news, NULL);
    for (unsigned rank = 0; rank < size; rank++)
        team->members[rank] = (Member){.team = team,
                                       .link = {&team->members[rank], rank, size, exchange},
                                       .solver = solvers[rank]};
    for (unsigned rank = 1; rank < size; rank++)
        pthread_create(&team->members[rank].thread, NULL, follow, &team->members[rank]);
    if (!lf_solver_lead(solvers[0], &team->members[0].link))
        abort();
    return team;
}

uint64_t thread_team_end(ThreadTeam *team) {
    lf_team_release(&team->members[0].link);
    for (unsigned rank = 1; rank < team->members[0].link.size; rank++)
        pthread_join(team->members[rank].thread, NULL);
    uint64_t bytes = team->bytes;
    pthread_mutex_destroy(&team->mutex);
    pthread_cond_destroy(&team->news);
    free(team);
    return bytes;
}
