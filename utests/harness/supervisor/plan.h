/* The jobs of a run, in order: this shard's variants, on each device, as often as asked. */
#ifndef CLAFOUTIS_SUPERVISOR_PLAN_H
#define CLAFOUTIS_SUPERVISOR_PLAN_H

#include "options.h"
#include "run.h"

struct job {
    const struct variant *variant;
    size_t device;
    struct run done; /* only its results are used: none yet, or the variant's and its phases' */
    struct words progress; /* under --resume, what the journal holds of its earlier steps */
};

struct plan {
    struct job *jobs;
    size_t count;
};

/* Leaves the selection with the variants of one shard; `index` counts from 1. */
void plan_keep_shard(struct selection *selection, size_t index, size_t count);
uint64_t plan_hash_names(const struct selection *selection);
struct plan plan_make(const struct options *options, const struct selection *selection,
                      size_t device_count);
/* One past the last of the jobs from `first` on that belong to one case. */
size_t plan_case_end(const struct plan *plan, size_t first);

#endif
