/* What a reproducer must show, placed in the trace. */
#ifndef CLAFOUTIS_REPRODUCER_FINDING_H
#define CLAFOUTIS_REPRODUCER_FINDING_H

#include "trace.h"

enum finding_kind {
    FINDING_UNKNOWN, /* the check failed for a reason that no recorded answer shows */
    FINDING_STATUS,
    FINDING_VALUE,
    FINDING_CALLBACK,
    FINDING_PRINTED,
    FINDING_ADDRESS,
    FINDING_EARLY_RETURN,
    FINDING_OBJECT,
    FINDING_TEXT,
    FINDING_CRASH,
    FINDING_HANG
};

struct place {
    struct step *step;
    int argument; /* that a value lies in; -1 for the memory that the call returned */
    size_t offset;
};

struct finding {
    enum finding_kind kind;
    struct place wrong;  /* its step gave the wrong answer, or never returned; it may have none */
    struct place least;  /* the answer that a wrong value is under; or the right address */
    size_t end;          /* the steps from here on came after the finding */
    int patience;        /* for a hang: the seconds after which the program gives up */
    bool comes_and_goes; /* so the program runs its calls many times */
    bool was_missed;     /* by the program on the faulty driver, so a right answer proves nothing */
};

/* Whether it is about what commands did, and not about one call. */
bool finding_needs_contents(const struct finding *finding);
/* Whether the call that gives the contents may return before they are there. */
bool finding_may_be_pending(const struct finding *finding);
struct finding finding_of_failure(const struct trace *trace);
/* `kind` is a crash or a hang. */
struct finding finding_of_stop(const struct trace *trace, enum finding_kind kind);

#endif
