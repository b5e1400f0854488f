/* Buffers of every kind, each with a host model of its whole allocation. */
#ifndef CLAFOUTIS_CASES_TRACKED_BUFFER_H
#define CLAFOUTIS_CASES_TRACKED_BUFFER_H

#include "utests/utest_helper.h"

enum buffer_kind {
    BUFFER_PLAIN,
    BUFFER_USE_HOST,
    BUFFER_USE_HOST_UNALIGNED,
    BUFFER_ALLOC_HOST,
    BUFFER_SUB,
    BUFFER_SUB_USE_HOST,
    BUFFER_KINDS
};

struct tracked_buffer {
    cl_mem object;
    size_t size;
    uint8_t *expected; /* what it should hold: a case does here what it asks of the driver */
    uint8_t *host;     /* its CL_MEM_USE_HOST_PTR memory, or NULL */
    size_t offset;     /* of a sub-buffer in `whole` */
    cl_mem whole;      /* a sub-buffer's parent, else `object` */
    size_t whole_size;
};

const char *buffer_kind_name(enum buffer_kind kind);
/* Declares a variant for each kind, which ocl_axis(0) gives back. */
void declare_buffer_kinds(void);
/* The same for each kind to and from a plain buffer and its like: source first, then target. */
void declare_buffer_pairs(void);

/* An offset for sub-buffers: at least 512 bytes, and no better aligned than it has to be. */
size_t sub_buffer_margin(void);

/* It starts with random contents. */
struct tracked_buffer track_buffer(enum buffer_kind kind, size_t size);
struct tracked_buffer track_sub_buffer(const struct tracked_buffer *parent, size_t offset,
                                       size_t size);
/* Compares the whole allocation, so that stray writes show. */
void assert_buffer(const struct tracked_buffer *buffer);

/* Host memory for a command to read or write, with its model. Both start equal and random. */
struct tracked_host {
    uint8_t *actual, *expected;
    size_t size;
};

struct tracked_host track_host(size_t size);
void assert_host(const struct tracked_host *host);

#endif
