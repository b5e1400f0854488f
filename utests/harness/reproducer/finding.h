/* What a reproducer must show, placed in the trace. */
#ifndef CLAFOUTIS_REPRODUCER_FINDING_H
#define CLAFOUTIS_REPRODUCER_FINDING_H

#include "trace.h"

enum finding_kind {
    FINDING_UNKNOWN, /* the check failed for a reason that no recorded answer shows */
    FINDING_STATUS,
    FINDING_VALUE,
    FINDING_CRASH,
    FINDING_HANG
};

struct finding {
    enum finding_kind kind;
    struct step *step; /* that gave the wrong answer, or never returned; it may be NULL */
    int argument;      /* that a wrong value lies in; -1 for the memory that the call returned */
    size_t offset;
};

struct finding finding_of_failure(const struct trace *trace);
/* `kind` is a crash or a hang. */
struct finding finding_of_stop(const struct trace *trace, enum finding_kind kind);

#endif
