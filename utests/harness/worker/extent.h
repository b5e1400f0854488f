/* The size of a memory object, as the driver reports it. */
#ifndef CLAFOUTIS_WORKER_EXTENT_H
#define CLAFOUTIS_WORKER_EXTENT_H

#include "utests/utest_helper.h"

/* A buffer is one row of bytes. */
struct extent {
    bool is_image;
    size_t element, region[3], bytes;
};

struct extent extent_of(cl_mem object);

#endif
