/* The OpenCL references that the running case holds. */
#ifndef CLAFOUTIS_WORKER_OWNED_H
#define CLAFOUTIS_WORKER_OWNED_H

#include <stdbool.h>
#include <stdint.h>

/* Tells an object of the case from any later one with its handle; 0 if the case holds none. */
uint64_t owned_serial(const void *object);
/* If so, a blocking command might never return. */
bool owned_has_open_user_event(void);
/* Completes the case's user events and waits for its queues. */
void owned_finish_work(void);
/* Latest first. */
void owned_release_all(void);

#endif
