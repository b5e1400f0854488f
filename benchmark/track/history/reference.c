#include "reference.h"

#include "die.h"
#include "lookup.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A baseline that moves can stand still for a few commits that leave the build as it was. */
enum { COMMITS_UNTIL_PINNED = 5, RECENT_COMMITS = 5 };

/* How one baseline was used. */
struct use {
    size_t commits, last_commit;
    bool pinned, foreign;
};

/* Whether the baseline is a build that a run before `first` tested. Settings follow the hash. */
static bool was_tested(const struct setup *setup, const struct recorded_run *first)
{
    const size_t length = strcspn(first->baseline, " ");
    for (const struct recorded_run *run = setup->runs; run < first; run++)
        if (run->build && !strncmp(run->build, first->baseline, length) && !run->build[length])
            return true;
    return false;
}

void references_find(struct setup *setup)
{
    struct lookup first_runs = {0};
    struct use *uses = allocate(setup->run_count, sizeof *uses); /* at each baseline's first run */
    const struct use *latest = NULL;
    for (size_t i = 0; i < setup->run_count; i++) {
        const struct recorded_run *run = &setup->runs[i];
        if (!run->paired)
            continue;
        struct use *use = &uses[lookup_add(&first_runs, run->baseline, i)];
        use->commits += !use->commits || use->last_commit != run->commit_index;
        use->last_commit = run->commit_index;
        latest = use;
    }
    const struct use *previous = NULL;
    for (size_t i = 0; i < setup->run_count; i++) {
        struct recorded_run *run = &setup->runs[i];
        if (!run->paired)
            continue;
        const size_t first = lookup_add(&first_runs, run->baseline, i);
        struct use *use = &uses[first];
        if (first == i) {
            const bool replaces = previous && previous->pinned;
            /* What has just replaced a reference is taken for the next one. */
            use->pinned = use->commits >= COMMITS_UNTIL_PINNED || (replaces && use == latest);
            use->foreign = use->pinned && replaces && !was_tested(setup, run);
        }
        run->reference = use->pinned ? &setup->runs[first] : NULL;
        run->foreign_reference = use->foreign;
        previous = use;
    }
    free(uses);
    lookup_free(&first_runs);
}

double point_ratio(const struct series *series, const struct point *point)
{
    const bool compared = point_run(series, point)->reference && point_has_figure(point);
    return compared && point->change > -1 && isfinite(point->change) ? 1 + point->change : NAN;
}

bool series_has_recent_ratio(const struct series *series)
{
    size_t figure_age = SIZE_MAX, ratio_age = SIZE_MAX;
    for (size_t i = series->count; i && ratio_age == SIZE_MAX; i--) {
        const struct point *point = &series->points[i - 1];
        if (figure_age == SIZE_MAX && point_has_figure(point))
            figure_age = point_age(series, point);
        if (!isnan(point_ratio(series, point)))
            ratio_age = point_age(series, point);
    }
    return ratio_age != SIZE_MAX && ratio_age < figure_age + RECENT_COMMITS;
}
