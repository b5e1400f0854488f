/* A change is read twice: from the figures, and from the fastest samples, which interference
 * seldom reaches. Its interval spans both readings, and a margin for all that is not the driver.
 * docs/measuring.md gives the method. Changes, widths and margins are logarithms. */
#include "drift.h"

#include "figures.h"
#include "order.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_MARGIN log(1.04)
#define MARGIN_PER_WIDTH 3.0
#define MARGIN_PER_SCATTER 5.0
/* Bounds those multiples, so that there is room to find a doubling. */
#define MOST_NOISE_MARGIN log(1.55)
#define STEADY_WIDTH 0.015
/* Seconds that waking a thread, or a cold start, can add for a whole run on end. */
#define ITERATION_JITTER 3e-6
#define PHASE_JITTER 50e-6
/* On a CPU device an iteration may wait for a sleeping thread, which can treble a short one. */
#define CPU_WAKE_UP_JITTER 30e-6
/* How much the host's memory job varies by itself. */
#define MEMORY_REFERENCE_NOISE log(1.7)
/* No machine's drift or noise is taken to explain a larger slowdown. */
#define GROSS_SLOWDOWN log(8)
enum { ENOUGH_PROCESSES = 3, ENOUGH_RESULTS = 8, SWAMPED_LOAD_A_CORE = 3 };

struct evidence {
    double change, change_of_fastest;
    double width;  /* how far a typical process stayed from the fastest, on the worse side */
    double jitter; /* 0 without samples */
    bool blind;    /* there were too few processes to show the width */
    bool steady;
};

/* What the two runs say about the machine as a whole. */
struct machine {
    double noise;
    bool unsteady;
    double slowed, sped_up; /* the host-only jobs' change, which may explain as much of another */
};

struct side {
    double cost, fastest, width;
    size_t processes;
};

static struct side describe_side(const struct result *result)
{
    struct side side = {.cost = log(value_cost(result->value, result->unit))};
    double *medians = result_process_costs(result, 0.5, &side.processes);
    double *bests = result_process_costs(result, 0, &side.processes);
    const double best = quantile(bests, side.processes, 0);
    side.fastest = side.cost + log(best / median(medians, side.processes));
    side.width = log(median(bests, side.processes) / best);
    free(bests);
    free(medians);
    return side;
}

static double jitter_seconds(const struct run *run, const struct result *result, double seconds)
{
    if (result->phase)
        return PHASE_JITTER;
    if (!text_equal(run_device(run, result->device)->type, "cpu"))
        return ITERATION_JITTER;
    return fmax(ITERATION_JITTER, fmin(CPU_WAKE_UP_JITTER, 2 * seconds));
}

static struct evidence weigh(const struct run *new_run, const struct pair *pair)
{
    const struct side before = describe_side(pair->before), after = describe_side(pair->after);
    const double change = after.cost - before.cost;
    struct evidence evidence = {
        .change = change,
        .change_of_fastest = change,
        .width = fmax(before.width, after.width),
        .blind = before.processes < ENOUGH_PROCESSES || after.processes < ENOUGH_PROCESSES,
    };
    if (pair->before->samples.count && pair->after->samples.count) {
        const double seconds = fmin(pair->before->seconds, pair->after->seconds);
        const double jitter = jitter_seconds(new_run, pair->after, seconds);
        evidence.change_of_fastest = after.fastest - before.fastest;
        evidence.jitter = seconds > 0 ? log1p(jitter / seconds) : 0;
    }
    return evidence;
}

/* A few processes can agree by chance, so no result is trusted more than the typical one. And
 * a driver seldom moves most results by different amounts, as a restless machine does. */
static double typical_noise(const struct evidence *all, size_t count)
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

static double highest_load(const struct run *run)
{
    return fmax(run->about->host.load_before, run->about->host.load_after);
}

bool run_was_overloaded(const struct run *run)
{
    /* The run itself may keep every core busy. */
    const double cores = (double)run->about->host.cores;
    return cores > 0 && highest_load(run) > cores + 1;
}

static bool was_swamped(const struct run *run)
{
    const double cores = (double)run->about->host.cores;
    return cores > 0 && highest_load(run) > SWAMPED_LOAD_A_CORE * cores;
}

static double reference_change(double before, double after)
{
    const double change = log(after / before);
    return isfinite(change) ? change : 0;
}

static struct machine describe_machine(const struct run *old_run, const struct run *new_run,
                                       const struct evidence *all, size_t count)
{
    const struct host_reference *before = &old_run->about->host.reference;
    const struct host_reference *after = &new_run->about->host.reference;
    const double compute = reference_change(before->compute, after->compute);
    const double memory = reference_change(before->memory, after->memory);
    return (struct machine){
        .noise = typical_noise(all, count),
        .unsteady = run_was_overloaded(old_run) || run_was_overloaded(new_run) ||
                    !text_equal(old_run->about->host.cpu, new_run->about->host.cpu),
        .slowed = fmax(0, fmax(compute, memory - MEMORY_REFERENCE_NOISE)),
        .sped_up = fmax(0, fmax(-compute, -memory - MEMORY_REFERENCE_NOISE)),
    };
}

/* A GPU has its cores and memory to itself. Processes that agree closely there show that the host
 * has little part in the time. */
static bool is_steady(const struct run *run, const struct result *result,
                      const struct evidence *evidence, const struct machine *machine)
{
    return text_equal(run_device(run, result->device)->type, "gpu") && !machine->unsteady &&
           !evidence->blind && !result->phase && evidence->width < STEADY_WIDTH;
}

static double noise_margin(const struct evidence *evidence, const struct machine *machine)
{
    const double noise =
        fmax(evidence->steady ? 0 : machine->noise, MARGIN_PER_WIDTH * evidence->width);
    return LEAST_MARGIN + fmax(evidence->width, fmin(noise, MOST_NOISE_MARGIN)) + evidence->jitter;
}

/* Drift may make a change that is not there, but will hardly cancel one to the percent. So "same"
 * asks only that both readings, give or take the width, lie within the threshold. */
static void judge(struct result *result, const struct evidence *evidence,
                  const struct machine *machine, struct tolerance tolerance)
{
    const double threshold = tolerance.threshold;
    const double least = fmin(evidence->change, evidence->change_of_fastest);
    const double most = fmax(evidence->change, evidence->change_of_fastest);
    result->change = expm1(evidence->change);
    result->change_low = expm1(least - evidence->width);
    result->change_high = expm1(most + evidence->width);
    if (!evidence->blind && result->change_low >= -threshold && result->change_high <= threshold) {
        result->verdict = VERDICT_SAME;
        return;
    }
    const double unseen_drift = evidence->steady ? 0 : log1p(tolerance.drift);
    const double margin = noise_margin(evidence, machine);
    result->change_low = expm1(fmax(least - fmax(unseen_drift, margin + machine->slowed),
                                    evidence->change - evidence->jitter - GROSS_SLOWDOWN));
    result->change_high = expm1(most + fmax(unseen_drift, margin + machine->sped_up));
    if (result->change_low > 0 && result->change > threshold)
        result->verdict = VERDICT_SLOWER;
    else if (result->change_high < 0 && result->change < -threshold)
        result->verdict = VERDICT_FASTER;
    else
        result->verdict = VERDICT_UNSURE;
}

/* If there are verdicts in both directions, the largest change among them; else 0. */
static double size_of_disagreement(const struct pair *pairs, const struct evidence *all,
                                   size_t count)
{
    double largest[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        const enum verdict verdict = pairs[i].after->verdict;
        largest[verdict] = fmax(largest[verdict], fabs(all[i].change));
    }
    const double slower = largest[VERDICT_SLOWER], faster = largest[VERDICT_FASTER];
    return slower > 0 && faster > 0 ? fmax(slower, faster) : 0;
}

void drift_judge(const struct run *old_run, const struct run *new_run, const struct pair *pairs,
                 size_t count, struct tolerance tolerance)
{
    struct evidence *all = allocate(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = weigh(new_run, &pairs[i]);
    const struct machine machine = describe_machine(old_run, new_run, all, count);

    for (size_t i = 0; i < count; i++) {
        all[i].steady = is_steady(new_run, pairs[i].after, &all[i], &machine);
        judge(pairs[i].after, &all[i], &machine, tolerance);
    }
    /* In a container the load may be the whole host's, so it alone takes no verdict away. */
    const double disagreement = size_of_disagreement(pairs, all, count);
    if (disagreement > 0 && (was_swamped(old_run) || was_swamped(new_run))) {
        tolerance.drift = expm1(disagreement + LEAST_MARGIN);
        for (size_t i = 0; i < count; i++)
            judge(pairs[i].after, &all[i], &machine, tolerance);
    }
    free(all);
}
