#include "plan.h"

#include "die.h"
#include "hash.h"
#include "options.h"

#include <stdlib.h>

enum { MAX_JOBS = 5000000 };

static size_t case_end(const struct choice *const *choices, size_t count, size_t first)
{
    size_t end = first;
    while (end < count && choices[end]->case_index == choices[first]->case_index)
        end++;
    return end;
}

static const struct choice **list_choices(const struct selection *selection)
{
    const struct choice **choices = allocate(selection->count, sizeof *choices);
    for (size_t i = 0; i < selection->count; i++)
        choices[i] = &selection->choices[i];
    return choices;
}

/* Each shard gets as many of a case's variants as dealing in turn would give it, but gets them
 * in one piece, because neighbours share their compiled programs. */
void plan_keep_shard(struct selection *selection, size_t index, size_t count)
{
    const struct choice **choices = list_choices(selection);
    struct selection kept = {.left_out = selection->left_out};
    for (size_t first = 0, end; first < selection->count; first = end) {
        end = case_end(choices, selection->count, first);
        size_t before = 0, share = 0;
        for (size_t i = first; i < end; i++) {
            before += i % count < index - 1;
            share += i % count == index - 1;
        }
        for (size_t i = first; i < end; i++)
            if (i >= first + before && i < first + before + share) {
                APPEND(kept.choices, kept.count, *choices[i]);
            } else {
                free(choices[i]->name);
                free(choices[i]->params);
            }
    }
    free(choices);
    free(selection->choices);
    *selection = kept;
}

uint64_t plan_hash_names(const struct selection *selection)
{
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < selection->count; i++)
        hash = hash_text(hash, selection->choices[i].name);
    return hash;
}

static void shuffle(const struct choice **choices, size_t count, uint64_t *random)
{
    for (size_t i = count; i > 1; i--) {
        const size_t other = random_next(random) % i;
        const struct choice *moved = choices[other];
        choices[other] = choices[i - 1];
        choices[i - 1] = moved;
    }
}

static void add_jobs(struct plan *plan, const struct choice *const *choices, size_t count,
                     size_t device_count)
{
    for (size_t device = 0; device < device_count; device++)
        for (size_t i = 0; i < count; i++)
            if (!device || !choices[i]->variant->host)
                APPEND(plan->jobs, plan->count,
                       (struct job){.choice = choices[i], .device = device});
}

struct plan plan_make(const struct selection *selection, size_t device_count)
{
    if (selection->count * device_count * options.repeat > MAX_JOBS)
        die("that is over %d results in one run; lower --repeat, or select fewer cases", MAX_JOBS);
    const struct choice **choices = list_choices(selection);
    struct plan plan = {0};
    uint64_t random = options.seed;
    for (size_t pass = 0; pass < options.repeat; pass++) {
        if (options.shuffle)
            shuffle(choices, selection->count, &random);
        /* A benchmark's table shows all devices; a utest worker should keep to one. */
        for (size_t first = 0, end; first < selection->count; first = end) {
            end = registry_runner() == OCL_BENCHMARK_RUN
                      ? case_end(choices, selection->count, first)
                      : selection->count;
            add_jobs(&plan, choices + first, end - first, device_count);
        }
    }
    free(choices);
    return plan;
}

size_t plan_case_end(const struct plan *plan, size_t first)
{
    const struct choice *opening = plan->jobs[first].choice;
    size_t end = first + 1;
    /* With --repeat, the same variant on the same device opens the next pass. */
    while (
        end < plan->count && plan->jobs[end].choice->case_index == opening->case_index &&
        (plan->jobs[end].choice != opening || plan->jobs[end].device != plan->jobs[first].device))
        end++;
    return end;
}
