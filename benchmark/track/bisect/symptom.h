/* Tells the failure that a search is after from any other. */
#ifndef CLAFOUTIS_TRACK_SYMPTOM_H
#define CLAFOUTIS_TRACK_SYMPTOM_H

#include "breakage.h"

enum mark { MARK_GOOD, MARK_BAD, MARK_SKIP };

/* It owns its strings. */
struct symptom {
    char *check;      /* NULL for the variant as a whole */
    enum status kind; /* a wrong result, a crash, a time-out or a skip */
    char *place;      /* the source line of a wrong result, or the call of a crash; else NULL */
    bool vanished;    /* the check is not made at all */
};

struct symptom symptom_of(const struct breakage *breakage);
/* Another failure may hide the one that is sought, so it is neither good nor bad. */
enum mark symptom_mark(const struct symptom *symptom, const struct result *result);

#endif
