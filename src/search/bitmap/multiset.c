#include "search/bitmap/multiset.h"

double multiset_order_count(const uint8_t *labels, uint32_t length) {
    uint8_t seen[MAX_LABELS] = {0};
    double count = 1;
    for (uint32_t i = 0; i < length; i++)
        count = count * (i + 1) / ++seen[labels[i]];
    return count;
}

uint32_t multiset_rank(const uint8_t *labels, uint32_t length) {
    uint64_t rank = 0;
    uint64_t orders = 1; /* of the labels after i */
    for (uint32_t i = length; i-- > 0;) {
        uint32_t smaller = 0;
        uint32_t equal = 1;
        for (uint32_t j = i + 1; j < length; j++) {
            smaller += labels[j] < labels[i];
            equal += labels[j] == labels[i];
        }
        rank += equal == 1 ? orders * smaller : orders * smaller / equal;
        orders = equal == 1 ? orders * (length - i) : orders * (length - i) / equal;
    }
    return (uint32_t)rank;
}

void multiset_unrank(uint8_t *labels, uint32_t length, uint32_t rank) {
    uint8_t left[MAX_LABELS] = {0};
    uint64_t orders = (uint64_t)multiset_order_count(labels, length);
    for (uint32_t i = 0; i < length; i++)
        left[labels[i]]++;
    for (uint32_t i = 0; i < length; i++) {
        uint8_t label = 0;
        for (; rank >= orders * left[label] / (length - i); label++)
            rank -= (uint32_t)(orders * left[label] / (length - i));
        orders = orders * left[label]-- / (length - i);
        labels[i] = label;
    }
}

static void swap(uint8_t *a, uint8_t *b) {
    uint8_t held = *a;
    *a = *b;
    *b = held;
}

bool multiset_next(uint8_t *labels, uint32_t length) {
    uint32_t tail = length > 0 ? length - 1 : 0;
    while (tail > 0 && labels[tail - 1] >= labels[tail])
        tail--;
    if (tail == 0)
        return false;
    uint32_t larger = length - 1;
    while (labels[larger] <= labels[tail - 1])
        larger--;
    swap(&labels[tail - 1], &labels[larger]);
    for (uint32_t last = length - 1; tail < last; tail++, last--)
        swap(&labels[tail], &labels[last]);
    return true;
}

void move_label(uint8_t *labels, uint32_t from, uint32_t to) {
    for (; from < to; from++)
        swap(&labels[from], &labels[from + 1]);
    for (; from > to; from--)
        swap(&labels[from], &labels[from - 1]);
}
