#include "api/handles.h"

void *handle_new(const lf_host *host, size_t size) {
    Budget first;
    budget_init(&first, host, NULL);
    Handle *handle = budget_alloc(&first, 1, size);
    if (handle) {
        budget_init(&handle->budget, host, NULL);
        handle->arena.budget = &handle->budget;
    }
    return handle;
}

void handle_free(void *handle) {
    Handle *owner = handle;
    if (!owner)
        return;
    arena_free(&owner->arena);
    Budget last;
    budget_init(&last, &owner->budget.host, NULL);
    budget_free(&last, owner);
}
