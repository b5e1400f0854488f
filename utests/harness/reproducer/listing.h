/* The C text of a reproducer as it is being written: statements, variables, and files beside it. */
#ifndef CLAFOUTIS_REPRODUCER_LISTING_H
#define CLAFOUTIS_REPRODUCER_LISTING_H

#include "calls.h"
#include "die.h"
#include "words.h"

#include <stdio.h>

struct listing {
    const char *folder;
    FILE *body; /* of main */
    struct words variables;
    struct words files; /* the paths of those written beside it */
    bool is_damaged;    /* one of them could not be written */
};

/* One statement, broken between arguments where it is long. */
void listing_add(struct listing *listing, const char *format, ...) PRINTF_LIKE(2);
/* A name that is new, and lasts as long as the listing. */
const char *listing_name(struct listing *listing, const char *word);

/* These declare a variable and return its name. */
/* `size` bytes that start with `contents`. If `skew` is not negative, they lie that far into a
 * page. */
const char *listing_add_bytes(struct listing *listing, const char *word, struct bytes contents,
                              size_t size, int skew);
const char *listing_add_source(struct listing *listing, struct bytes source);

#endif
