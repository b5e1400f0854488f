/* The samples of a variant's figures. Start from {0}. */
#ifndef CLAFOUTIS_MEASURE_SERIES_H
#define CLAFOUTIS_MEASURE_SERIES_H

#include "details.h"

struct series {
    char *phase; /* "" for the variant's own figure */
    struct samples samples;
};

struct series_list {
    struct series *items;
    size_t count;
};

/* NULL if there are none of that phase. */
struct samples *series_find(const struct series_list *list, const char *phase);
/* The same, but adds a missing one. */
struct samples *series_entry(struct series_list *list, const char *phase);
void series_list_free(struct series_list *list);

#endif
