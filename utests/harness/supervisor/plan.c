#include "plan.h"

#include "die.h"
#include "hash.h"

#include <stdlib.h>

enum { MAX_JOBS = 5000000 };

static size_t case_end(const struct variant *const *variants, size_t count, size_t first)
{
    size_t end = first;
    while (end < count && variants[end]->case_index == variants[first]->case_index)
        end++;
    return end;
}

static const struct variant **list_variants(const struct selection *selection)
{
    const struct variant **variants = allocate(selection->count, sizeof *variants);
    for (size_t i = 0; i < selection->count; i++)
        variants[i] = &selection->variants[i];
    return variants;
}

/* Each shard gets as many of a case's variants as dealing in turn would give it, but gets them
 * in one piece, because neighbours share their compiled programs. */
void plan_keep_shard(struct selection *selection, size_t index, size_t count)
{
    const struct variant **variants = list_variants(selection);
    struct selection kept = {.left_out = selection->left_out, .not_quick = selection->not_quick};
    for (size_t first = 0, end; first < selection->count; first = end) {
        end = case_end(variants, selection->count, first);
        size_t before = 0, share = 0;
        for (size_t i = first; i < end; i++) {
            before += i % count < index - 1;
            share += i % count == index - 1;
        }
        for (size_t i = first; i < end; i++)
            if (i >= first + before && i < first + before + share) {
                APPEND(kept.variants, kept.count, *variants[i]);
            } else {
                free(variants[i]->name);
                free(variants[i]->params);
            }
    }
    free(variants);
    free(selection->variants);
    *selection = kept;
}

uint64_t plan_hash_names(const struct selection *selection)
{
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < selection->count; i++)
        hash = hash_text(hash, selection->variants[i].name);
    return hash;
}

static void shuffle(const struct variant **variants, size_t count, uint64_t *random)
{
    for (size_t i = count; i > 1; i--) {
        const size_t other = random_next(random) % i;
        const struct variant *moved = variants[other];
        variants[other] = variants[i - 1];
        variants[i - 1] = moved;
    }
}

static void add_jobs(struct plan *plan, const struct variant *const *variants, size_t count,
                     size_t device_count)
{
    for (size_t device = 0; device < device_count; device++)
        for (size_t i = 0; i < count; i++)
            if (!device || !variants[i]->declared->host)
                APPEND(plan->jobs, plan->count,
                       (struct job){.variant = variants[i], .device = device});
}

struct plan plan_make(const struct options *options, const struct selection *selection,
                      size_t device_count)
{
    if (selection->count * device_count * options->repeat > MAX_JOBS)
        die("that is over %d results in one run; lower --repeat, or select fewer cases", MAX_JOBS);
    const struct variant **variants = list_variants(selection);
    struct plan plan = {0};
    uint64_t random = options->seed;
    for (size_t pass = 0; pass < options->repeat; pass++) {
        if (options->shuffle)
            shuffle(variants, selection->count, &random);
        /* A benchmark's table shows all devices; a utest worker should keep to one. */
        for (size_t first = 0, end; first < selection->count; first = end) {
            end = registry_runner() == OCL_BENCHMARK_RUN
                      ? case_end(variants, selection->count, first)
                      : selection->count;
            add_jobs(&plan, variants + first, end - first, device_count);
        }
    }
    free(variants);
    return plan;
}

size_t plan_case_end(const struct plan *plan, size_t first)
{
    const struct variant *opening = plan->jobs[first].variant;
    size_t end = first + 1;
    /* With --repeat, the same variant on the same device opens the next pass. */
    while (
        end < plan->count && plan->jobs[end].variant->case_index == opening->case_index &&
        (plan->jobs[end].variant != opening || plan->jobs[end].device != plan->jobs[first].device))
        end++;
    return end;
}
