#include "search/layered/post.h"

#include <string.h>

static void send_outboxes(Front *front, Packet *to_each) {
    for (unsigned partition = 0; partition < PARTITIONS; partition++) {
        Packet *packet = &to_each[cellar_owner(front->cellar, partition)];
        for (unsigned i = 0; i < front_threads(front); i++) {
            Outbox *outbox = &front->workers[i].outboxes[partition];
            if (outbox->words == 0 || cellar_owns(front->cellar, partition))
                continue;
            packet_add_word(packet, (uint64_t)outbox->words * PARTITIONS + partition);
            packet_add(packet, outbox->records, outbox->words, sizeof(uint64_t));
            outbox->words = 0;
        }
    }
}

static bool receive(Front *front, Packet *received) {
    while (received->read < received->size) {
        uint64_t label = packet_word(received);
        size_t words = (size_t)(label / PARTITIONS);
        Outbox *outbox = &front->workers[0].outboxes[label % PARTITIONS];
        if (!budget_reserve(front->task->budget, &outbox->records, &outbox->capacity,
                            outbox->words + words, sizeof(uint64_t)) ||
            !packet_copy(received, outbox->records + outbox->words, words, sizeof(uint64_t)))
            return false;
        outbox->words += words;
    }
    return true;
}

bool post_exchange(Front *front, Mail *mail) {
    Budget *budget = front->task->budget;
    Crew *crew = front->cellar->crew;
    if (crew->size <= 1)
        return budget_limit(budget) == LF_LIMIT_NONE;
    if (!mail->to_each)
        mail->to_each = budget_alloc(budget, crew->size, sizeof(Packet));
    /* The others must hear of it, as this rank cannot make the call that they are making. */
    if (!mail->to_each) {
        crew_agree(crew);
        return false;
    }
    mail->received.budget = budget;
    for (unsigned rank = 0; rank < crew->size; rank++) {
        mail->to_each[rank].budget = budget;
        packet_clear(&mail->to_each[rank]);
    }
    send_outboxes(front, mail->to_each);
    return crew_deal(crew, mail->to_each, &mail->received) && receive(front, &mail->received);
}

void post_free_mail(const Front *front, Mail *mail) {
    if (!mail->to_each)
        return;
    for (unsigned rank = 0; rank < front->cellar->crew->size; rank++)
        packet_free(&mail->to_each[rank]);
    packet_free(&mail->received);
    budget_free(front->task->budget, mail->to_each);
}

void post_clear(Front *front) {
    for (unsigned i = 0; i < front_threads(front); i++)
        for (unsigned partition = 0; partition < PARTITIONS; partition++)
            front->workers[i].outboxes[partition].words = 0;
}
