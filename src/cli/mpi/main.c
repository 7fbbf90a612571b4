/* leapfrog-mpi: the program, with its team's parcels carried by MPI. */
#define _DEFAULT_SOURCE
#include "program.h"

#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

/* MPI counts in int. */
static const size_t MOST_MESSAGE_BYTES = (size_t)1 << 30;
/* MPI's own waits spin, which would take a core from the leader's threads or from another rank. */
static const double SECONDS_OF_YIELDING = 0.005;
static const struct timespec NAP = {.tv_nsec = 200000};

static size_t count_messages(const lf_parcel *parcels, size_t count) {
    size_t messages = 0;
    for (size_t i = 0; i < count; i++)
        messages += (parcels[i].size + MOST_MESSAGE_BYTES - 1) / MOST_MESSAGE_BYTES;
    return messages;
}

static MPI_Request *post(const lf_parcel *parcels, size_t count, bool sends, MPI_Request *request) {
    for (const lf_parcel *parcel = parcels; count-- > 0; parcel++) {
        for (size_t done = 0; done < parcel->size; done += MOST_MESSAGE_BYTES) {
            size_t left = parcel->size - done;
            int size = (int)(left < MOST_MESSAGE_BYTES ? left : MOST_MESSAGE_BYTES);
            char *bytes = (char *)parcel->bytes + done;
            if (sends)
                MPI_Isend(bytes, size, MPI_BYTE, (int)parcel->rank, 0, MPI_COMM_WORLD, request++);
            else
                MPI_Irecv(bytes, size, MPI_BYTE, (int)parcel->rank, 0, MPI_COMM_WORLD, request++);
        }
    }
    return request;
}

static void await(MPI_Request *request) {
    double began = MPI_Wtime();
    for (int done = 0; MPI_Test(request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;) {
        if (MPI_Wtime() - began < SECONDS_OF_YIELDING)
            sched_yield();
        else
            nanosleep(&NAP, NULL);
    }
}

/* MPI ends the whole run at any error, as it does when a rank is lost, so this never fails. */
static bool exchange(void *context, const lf_parcel *sent, size_t sent_count,
                     const lf_parcel *received, size_t received_count) {
    (void)context;
    size_t count = count_messages(sent, sent_count) + count_messages(received, received_count);
    MPI_Request *requests = calloc(count + 1, sizeof *requests);
    if (!requests)
        MPI_Abort(MPI_COMM_WORLD, 3);
    post(sent, sent_count, true, post(received, received_count, false, requests));
    for (size_t i = 0; i < count; i++)
        await(&requests[i]);
    free(requests);
    return true;
}

static unsigned count_neighbours(void) {
    MPI_Comm machine = MPI_COMM_NULL;
    int size = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &size);
    MPI_Comm_free(&machine);
    return (unsigned)size;
}

int main(int argc, char **argv) {
    int threading = 0;
    int rank = 0;
    int size = 1;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    lf_team team = {.rank = (unsigned)rank, .size = (unsigned)size, .exchange = exchange};
    int status = program_run(&(Launch){"leapfrog-mpi", &team, count_neighbours()}, argc, argv);
    if (rank > 0 && status != 0)
        MPI_Abort(MPI_COMM_WORLD, status);
    MPI_Finalize();
    return status;
}
