/* The note that ends the trace of a failed check: which answer of the driver's was wrong. */
#ifndef CLAFOUTIS_RECORDER_EVIDENCE_NOTE_H
#define CLAFOUTIS_RECORDER_EVIDENCE_NOTE_H

#include "calls.h"
#include "utests/api/evidence.h"

/* What is 0 or empty demands nothing. */
struct premise {
    cl_uint platform_version; /* the oldest, as CL_MAKE_VERSION gives it */
    char extension[96];
    cl_device_info query;
    cl_bitfield absent_bits;
};

struct evidence_note {
    enum {
        EVIDENCE_NONE,
        EVIDENCE_STATUS,
        EVIDENCE_VALUE,
        EVIDENCE_CALLBACK,
        EVIDENCE_PRINTED,
        EVIDENCE_ADDRESS,
        EVIDENCE_EARLY_RETURN,
        EVIDENCE_OBJECT,
        EVIDENCE_TEXT
    } kind;
    uint64_t calls;            /* how many had been made by then; later ones do not matter */
    struct ocl_evidence value; /* for an address, `least` is the right one */
    /* A status is that of the latest call that gave it; of this function, if that is known. */
    enum function function;
    cl_int actual, expected, other;
    bool takes_any_error, is_object_due;
    struct premise premise;
    const void *user_data; /* of a callback, whose status lies from `expected` to `other` */
    char printed[1024];    /* what the kernels' output, or an answer, must hold */
};

#endif
