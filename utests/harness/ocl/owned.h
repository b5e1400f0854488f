/* The OpenCL references that the running case holds. */
#ifndef CLAFOUTIS_OCL_OWNED_H
#define CLAFOUTIS_OCL_OWNED_H

#include <stdbool.h>

bool owned_holds(const void *object);
/* Completes the case's user events and waits for its queues. */
void owned_finish_work(void);
/* Latest first. */
void owned_release_all(void);

#endif
