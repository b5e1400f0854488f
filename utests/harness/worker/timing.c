#include "timing.h"

#include "case_facts.h"
#include "clock.h"
#include "outputs.h"
#include "recorder.h"
#include "steps.h"
#include "utests/utest_helper.h"

enum { MAX_PHASES = 32, LONGEST_ITERATION_SECONDS = 30 };

static struct timing {
    const struct pacer *pacer;
    bool has_figure, has_block, repeating, in_phase;
    bool may_time_itself; /* so any of its calls may be timed */
    size_t iterations, batch_size, left_in_batch;
    double batch_start, untimed, phase_start;
    const char *open_phase;
    struct phase phases[MAX_PHASES]; /* of the batch */
    size_t phase_count;
} timing;

bool ocl_is_timed;

static void keep_recorder_out_of_timed_code(void)
{
    const bool is_timed = timing.pacer && (timing.repeating || timing.in_phase);
    __atomic_store_n(&ocl_is_timed, is_timed, __ATOMIC_RELAXED);
    recorder_pause(is_timed || (timing.may_time_itself && !timing.has_figure));
}

void timing_begin_case(const struct pacer *pacer)
{
    /* Beignet's benchmarks have no variant names, and read the system's clock. */
    const bool is_bare = !strchr(steps_attempt()->name, '/');
    timing = (struct timing){.pacer = pacer, .may_time_itself = pacer && is_bare};
    keep_recorder_out_of_timed_code();
}

void timing_check_case(void)
{
    if (timing.repeating || timing.in_phase)
        ocl_fail("the case left OCL_MEASURE or OCL_PHASE by break or return");
    if (timing.pacer && !timing.has_figure)
        ocl_fail("the benchmark returned without reaching OCL_MEASURE");
    if (!timing.has_block)
        return;
    if (outputs_any_on_device() && !ocl_has_read_back)
        ocl_fail("the case never reads its output back, so its work is not checked");
    if (!ocl_has_asserted && !ocl_has_read_back)
        ocl_fail("the case checks nothing: follow OCL_MEASURE with an assertion on its result");
}

bool timing_is_repeating(void)
{
    return timing.repeating;
}

bool timing_is_first_iteration(void)
{
    return timing.pacer && timing.iterations <= 1 && (timing.repeating || !timing.has_figure);
}

double ocl_now(void)
{
    if (timing.pacer && !timing.has_figure && !timing.may_time_itself) {
        timing.may_time_itself = true;
        keep_recorder_out_of_timed_code();
    }
    return clock_now();
}

size_t ocl_iterations(void)
{
    return timing.iterations;
}

static void claim_figure(void)
{
    if (timing.has_figure)
        ocl_fail("a variant has one figure; use OCL_PHASE or another variant for more");
    timing.has_figure = true;
}

void ocl_measure_begin(const struct ocl_work *work)
{
    claim_figure();
    timing.has_block = timing.repeating = true;
    ocl_has_asserted = ocl_has_read_back = false;
    if (!isfinite(work->bytes + work->flops + work->operations + work->items + work->traffic))
        ocl_fail("OCL_MEASURE was given a count that is not a number");
    facts_set_work(&(struct work){work->bytes, work->flops, work->operations, work->items,
                                  work->traffic, (char *)work->counts, .as_time = work->as_time});
}

static struct batch report_batch(double end)
{
    const double iterations = (double)timing.batch_size;
    struct sample sample = {.iterations = timing.batch_size};
    if (timing.batch_size) {
        sample.seconds = (end - timing.batch_start - timing.untimed) / iterations;
        sample.phases = (struct phases){timing.phases, timing.phase_count};
    }
    for (size_t i = 0; i < sample.phases.count; i++)
        sample.phases.items[i].seconds /= iterations;
    return timing.pacer->next_batch(&sample);
}

static bool start_batch(void)
{
    OCL_FINISH();
    const double end = clock_now();
    struct batch batch = {.iterations = !timing.iterations};
    if (timing.pacer)
        batch = report_batch(end);
    if (batch.poison_first)
        outputs_poison_again();
    timing.batch_size = timing.left_in_batch = batch.iterations;
    timing.repeating = batch.iterations != 0;
    outputs_set_timed(timing.repeating);
    keep_recorder_out_of_timed_code();
    timing.untimed = 0;
    timing.phase_count = 0;
    timing.batch_start = clock_now();
    return timing.repeating;
}

bool ocl_measure_next(void)
{
    if (!timing.left_in_batch && !start_batch())
        return false;
    timing.left_in_batch--;
    timing.iterations++;
    return true;
}

bool ocl_phase_begin(const char *name)
{
    if (timing.in_phase)
        ocl_fail("phases do not nest");
    OCL_FINISH();
    timing.in_phase = true;
    timing.open_phase = name;
    keep_recorder_out_of_timed_code();
    timing.phase_start = clock_now();
    return true;
}

static void add_to_batch_phase(const char *name, double seconds)
{
    size_t at = 0;
    while (at < timing.phase_count && strcmp(timing.phases[at].name, name) != 0)
        at++;
    if (at == MAX_PHASES)
        ocl_fail("a case may have %d phases", MAX_PHASES);
    if (at == timing.phase_count)
        timing.phases[timing.phase_count++] = (struct phase){(char *)name, 0};
    timing.phases[at].seconds += seconds;
}

bool ocl_phase_end(void)
{
    OCL_FINISH();
    const double seconds = clock_now() - timing.phase_start;
    const char *name = timing.open_phase;
    timing.in_phase = false;
    keep_recorder_out_of_timed_code();
    if (!name) {
        timing.untimed += seconds;
    } else if (timing.repeating) {
        add_to_batch_phase(name, seconds);
    } else {
        facts_add_phase(name, seconds);
    }
    return false;
}

void ocl_require_iteration_time(double estimated_seconds)
{
    if (estimated_seconds > LONGEST_ITERATION_SECONDS && !steps_attempt()->named_exactly)
        ocl_skip_for_machine(
            "would take about %.0f s an iteration on this device, over the limit of %d s; "
            "name it exactly to run it",
            estimated_seconds, LONGEST_ITERATION_SECONDS);
    if (timing.pacer)
        timing.pacer->expect_iteration(estimated_seconds);
}

void ocl_report_figure(double value, const char *unit)
{
    /* A case that is on its way to a skip returns a figure of 0. */
    if (steps_is_skipping())
        return;
    claim_figure();
    if (!(value > 0 && isfinite(value)))
        ocl_fail("the case's figure, %g %s, is not a positive number", value, unit);
    facts_set_work(&(struct work){.value = value, .unit = (char *)unit});
}
