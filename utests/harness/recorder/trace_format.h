/* A trace is a file of entries, each followed by its data in the order of `lengths`. Only the
 * build that wrote it reads it. */
#ifndef CLAFOUTIS_RECORDER_TRACE_FORMAT_H
#define CLAFOUTIS_RECORDER_TRACE_FORMAT_H

#include "extents.h"

enum entry_type {
    ENTRY_CALL = 1, /* with what the arguments point to, written before the driver sees it */
    ENTRY_RETURN,   /* with the objects, numbers, short answers and binary that the call stored */
    ENTRY_NOTE,     /* data from whoever runs the recorder */
    ENTRY_GAP,      /* from here on, the program may make calls that are not recorded */
    ENTRY_FULL      /* the trace has reached its limit, and ends here */
};

struct entry {
    uint32_t type, function;
    uint64_t number; /* of the call, from 0 */
    uint64_t words[MAX_PARAMETERS], lengths[MAX_PARAMETERS];
    uint64_t result;
    int32_t status;
    struct layout mapping;
};

#endif
