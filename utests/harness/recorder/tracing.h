/* Writes every call with its data to a file. Any thread may call these. */
#ifndef CLAFOUTIS_RECORDER_TRACING_H
#define CLAFOUTIS_RECORDER_TRACING_H

#include "shared_memory.h"

void tracing_start(const char *path, block_finder *find_block);
bool tracing_is_on(void);
/* Fills in the call's data, and returns its number. */
uint64_t tracing_enter(struct call *call);
void tracing_leave(const struct call *call, uint64_t number, uint64_t result);
uint64_t tracing_call_count(void);
/* A list of sources, binaries or names, end to end, to be freed. Names keep their null characters.
 */
struct bytes tracing_pieces(const struct call *call, int index);
/* Of a call that has returned. */
cl_int tracing_status(const struct call *call, uint64_t result);
/* The program has got a function whose calls do not pass the recorder. */
void tracing_note_gap(void);
/* Ends the trace with a note. */
void tracing_stop(const void *note, size_t length);

/* Host memory that a call was given to write, or that it mapped or allocated. */
struct written {
    void *start;
    size_t length;
    bool is_drivers; /* and so known to be there still */
    uint64_t first;  /* if it has up to 8 bytes: those, as the call returned */
};

/* The one with that many after it; false if there is none. */
bool tracing_written(size_t age, struct written *written);

#endif
