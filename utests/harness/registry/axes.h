/* The axes that are open while a case declares its variants. */
#ifndef CLAFOUTIS_REGISTRY_AXES_H
#define CLAFOUTIS_REGISTRY_AXES_H

#include "utests/api/case.h"

/* A variant's place on one axis. A variant's list of them ends with a NULL `axis`. */
struct ocl_coordinate {
    const char *axis;
    const void *row;
    long value;
};

/* The place on each open axis. It lasts as long as the program. */
const struct ocl_coordinate *axes_coordinates(void);
/* `pattern` with the labels put in, to be freed. NULL stands for all labels, and stays NULL if
 * there are none. */
char *axes_name(const char *pattern);

#endif
