/* Compiles a reproducer as its user will, and runs it on the driver under test. */
#ifndef CLAFOUTIS_SUPERVISOR_REPRO_RUN_H
#define CLAFOUTIS_SUPERVISOR_REPRO_RUN_H

#include "session.h"

struct repro_run {
    enum {
        ENDED_OTHERWISE,
        ENDED_WRONG,
        ENDED_BY_CRASH,
        ENDED_BY_HANG,
        ENDED_BY_EXIT, /* that the driver called */
        NOT_COMPILED,
        NO_COMPILER
    } ending;
    int code;      /* the signal that ended it, or the status that the driver gave to exit */
    char *printed; /* to be freed */
};

struct repro_run repro_run(const struct session *session, size_t device, const char *folder);

#endif
