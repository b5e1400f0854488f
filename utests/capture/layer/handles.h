/* What is known of each of the program's objects, by its handle. A record stays until the driver
 * gives the handle to another object, since a query can bring back one that seemed released. */
#ifndef CLAFOUTIS_LAYER_HANDLES_H
#define CLAFOUTIS_LAYER_HANDLES_H

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

struct handles {
    size_t record_size;
    pthread_mutex_t lock;
    void *tree;
};
#define HANDLES_OF(type)                                                                           \
    {                                                                                              \
        sizeof(type), PTHREAD_MUTEX_INITIALIZER, NULL                                              \
    }

/* NULL if it has none. */
void *handles_find(struct handles *handles, uint64_t handle);
/* A new one is zeroed. */
void *handles_find_or_add(struct handles *handles, uint64_t handle);

#endif
