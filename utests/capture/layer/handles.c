#include "handles.h"

#include "die.h"

#include <search.h>

struct node {
    uint64_t handle;
    void *record;
};

static int by_handle(const void *a, const void *b)
{
    const struct node *first = a, *second = b;
    return (first->handle > second->handle) - (first->handle < second->handle);
}

static void *record_of(const struct handles *handles, uint64_t handle)
{
    struct node **found = tfind(&(struct node){.handle = handle}, &handles->tree, by_handle);
    return found ? (*found)->record : NULL;
}

void *handles_find(struct handles *handles, uint64_t handle)
{
    pthread_mutex_lock(&handles->lock);
    void *record = record_of(handles, handle);
    pthread_mutex_unlock(&handles->lock);
    return record;
}

void *handles_find_or_add(struct handles *handles, uint64_t handle)
{
    pthread_mutex_lock(&handles->lock);
    void *record = record_of(handles, handle);
    if (!record) {
        struct node *added = allocate(1, sizeof *added);
        *added = (struct node){handle, record = allocate(1, handles->record_size)};
        tsearch(added, &handles->tree, by_handle);
    }
    pthread_mutex_unlock(&handles->lock);
    return record;
}
