/* A side is the range of its processes' medians. The interval of a change runs between the far
 * ends of the two ranges, and is widened by a margin for drift. All sizes are logarithms. */
#include "drift.h"

#include "figures.h"
#include "order.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* A device that shares its cores and memory with the host drifts more than one that does not. */
#define LEAST_MARGIN_GPU log(1.04)
#define LEAST_MARGIN log(1.12)
/* Leaves room to find a doubling. */
#define MOST_MARGIN log(1.35)
/* For a side whose processes are too few to show its spread. */
#define BLIND_MARGIN log(1.5)
#define MARGIN_PER_WIDTH 1.5
#define MARGIN_PER_SCATTER 5.0
enum { ENOUGH_PROCESSES = 3, ENOUGH_RESULTS = 8 };

struct side {
    double fast, slow; /* relative to the figure */
    bool blind, one_shot;
};

struct evidence {
    struct side before, after;
    double change, width;
};

/* What the two runs say about the machine as a whole. */
struct machine {
    double margin;
    double slowed, sped_up; /* the host-only jobs' change: it may explain as much of any other */
};

static struct side describe_side(const struct result *result)
{
    size_t count;
    double *costs = result_process_costs(result, &count);
    const double middle = median(costs, count);
    /* Interference only ever slows a process, so the slowest quarter says little. */
    const struct side side = {
        .fast = log(quantile(costs, count, 0) / middle),
        .slow = log(quantile(costs, count, 0.75) / middle),
        .blind = count < ENOUGH_PROCESSES,
        .one_shot = json_array_size(json_array_get(result->samples, 0)) == 1,
    };
    free(costs);
    return side;
}

static struct evidence weigh(const struct pair *pair)
{
    const struct side before = describe_side(pair->before), after = describe_side(pair->after);
    const double change = log(value_cost(pair->after->value, pair->after->unit)) -
                          log(value_cost(pair->before->value, pair->before->unit));
    return (struct evidence){before, after, change,
                             fmax(before.slow - before.fast, after.slow - after.fast)};
}

/* A few processes can agree by chance, so no result is trusted more than the typical one. And
 * a driver seldom moves most results by different amounts, as a restless machine does. */
static double typical_margin(const struct evidence *all, size_t count)
{
    double *numbers = allocate(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = all[i].width;
    const double width = median(numbers, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = all[i].change;
    const double shift = median(numbers, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = fabs(all[i].change - shift);
    const double scatter = count < ENOUGH_RESULTS ? 0 : median(numbers, count);
    free(numbers);
    return fmax(MARGIN_PER_WIDTH * width, MARGIN_PER_SCATTER * scatter);
}

static bool was_overloaded(const struct run *run)
{
    /* The run itself may keep every core busy. */
    const double load =
        fmax(run_number(run, "host.load_before"), run_number(run, "host.load_after"));
    return load > run_number(run, "host.cores") + 0.5;
}

static struct machine describe_machine(const struct run *old_run, const struct run *new_run,
                                       const struct evidence *all, size_t count)
{
    static const char *const references[] = {"host.reference.compute", "host.reference.memory"};
    const bool unsteady = was_overloaded(old_run) || was_overloaded(new_run) ||
                          !text_equal(run_text(old_run, "host.cpu"), run_text(new_run, "host.cpu"));
    struct machine machine = {.margin = unsteady ? MOST_MARGIN : typical_margin(all, count)};
    for (size_t i = 0; i < COUNT(references); i++) {
        const double change =
            log(run_number(new_run, references[i]) / run_number(old_run, references[i]));
        if (isfinite(change)) {
            machine.slowed = fmax(machine.slowed, change);
            machine.sped_up = fmax(machine.sped_up, -change);
        }
    }
    return machine;
}

static double margin_for(const struct evidence *evidence, const struct machine *machine, bool gpu)
{
    if (evidence->before.blind || evidence->after.blind)
        return BLIND_MARGIN;
    if (evidence->before.one_shot || evidence->after.one_shot)
        return MOST_MARGIN;
    const double noise = fmax(machine->margin, MARGIN_PER_WIDTH * evidence->width);
    return fmin(MOST_MARGIN, (gpu ? LEAST_MARGIN_GPU : LEAST_MARGIN) + noise);
}

static enum verdict verdict_for(const struct result *result, double threshold)
{
    if (result->change_low > 0 && result->change > threshold)
        return VERDICT_SLOWER;
    if (result->change_high < 0 && result->change < -threshold)
        return VERDICT_FASTER;
    if (result->change_low >= -threshold && result->change_high <= threshold)
        return VERDICT_SAME;
    return VERDICT_UNSURE;
}

void drift_judge(const struct run *old_run, const struct run *new_run, const struct pair *pairs,
                 size_t count, double threshold)
{
    struct evidence *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = weigh(&pairs[i]);
    const struct machine machine = describe_machine(old_run, new_run, all, count);

    for (size_t i = 0; i < count; i++) {
        const struct evidence *seen = &all[i];
        struct result *result = pairs[i].after;
        const bool gpu = text_equal(run_device_text(new_run, result->device, "type"), "gpu");
        const double margin = margin_for(seen, &machine, gpu);
        const double least = seen->change + seen->after.fast - seen->before.slow;
        const double most = seen->change + seen->after.slow - seen->before.fast;
        result->change = expm1(seen->change);
        result->change_low = expm1(least - margin - machine.slowed);
        result->change_high = expm1(most + margin + machine.sped_up);
        result->verdict = verdict_for(result, threshold);
    }
    free(all);
}
