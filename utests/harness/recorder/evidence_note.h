/* The note that ends the trace of a failed check: which answer of the driver's was wrong. */
#ifndef CLAFOUTIS_RECORDER_EVIDENCE_NOTE_H
#define CLAFOUTIS_RECORDER_EVIDENCE_NOTE_H

#include "calls.h"
#include "utests/api/evidence.h"

struct evidence_note {
    enum { EVIDENCE_NONE, EVIDENCE_STATUS, EVIDENCE_VALUE } kind;
    struct ocl_evidence value;
    /* A status is that of the latest call that gave it; of this function, if that is known. */
    enum function function;
    cl_int actual, expected, other;
};

#endif
