/* Random race-free kernels with barriers, guards, loops, early exits and index patterns. */
#include "building.h"
#include "generator/grow.h"
#include "generator/reproducer.h"
#include "generator/shrink.h"
#include "generator/trial.h"

enum { FIXED_SEEDS = 96 };

/* Where the latest script that failed was saved. */
static const char *whereabouts;

/* Only a kernel can tell how large the device's groups may be. */
static struct script script_for(uint64_t seed)
{
    ocl_build("kernel void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }", NULL);
    ocl_kernel("meet");
    ocl_require_group_size(FEWEST_ITEMS);
    return script_grow(seed, kernel_group_limit());
}

static bool gives_wrong_result(const struct script *script)
{
    const char *findings = trial_run(script);
    if (findings)
        whereabouts = reproducer_save(script, WRONG_RESULT, findings);
    return findings != NULL;
}

static void check_seed(uintmax_t seed, struct ocl_text *report)
{
    struct script script = script_for(seed);
    const int lines = script.count;
    /* A crash or a time-out has no message but what was printed before it. */
    fprintf(stderr, "seed %ju: if the driver stops, the kernel stays %s\n", seed,
            reproducer_save(&script, STOPPED, NULL));
    if (!gives_wrong_result(&script))
        return;
    const bool smallest = script_shrink(&script, gives_wrong_result, ocl_param("shrinks"));
    ocl_append(report, "%sseed %ju gives wrong results; shrunk from %d statements to %d%s, %s",
               report->length ? "\n" : "", seed, lines, script.count,
               smallest ? "" : " (--param shrinks=200 goes further)", whereabouts);
}

static void check_seeds(size_t first, size_t count)
{
    struct ocl_text report = {0};
    for (size_t seed = first; seed < first + count; seed++)
        check_seed(seed, &report);
    if (report.length)
        OCL_FAIL("%s", report.chars);
}

static void compiler_generated(void)
{
    check_seeds(ocl_axis(0), 1);
}

static void more_seeds(void)
{
    check_seeds(ocl_param("first"), ocl_param("count"));
}

/* A crash ends the worker, so shrinking one takes many runs. The journal has a letter for each
 * attempt so far, which a later run reads in place of making that attempt again. */
static FILE *journal;
enum { DRIVER_STOPPED = 's', DRIVER_RETURNED = 'r' };

static void write_outcome(long place, int outcome)
{
    OCL_ASSERT(fseek(journal, place, SEEK_SET) == 0 && fputc(outcome, journal) != EOF &&
               fflush(journal) == 0);
}

static bool stops_driver(const struct script *script)
{
    const long place = ftell(journal);
    const int outcome = fgetc(journal);
    if (outcome == EOF) {
        write_outcome(place, DRIVER_STOPPED);
        trial_run(script);
        write_outcome(place, DRIVER_RETURNED);
    }
    if (outcome == DRIVER_STOPPED)
        whereabouts = reproducer_save(script, SHRUNK, NULL);
    return outcome == DRIVER_STOPPED;
}

static void shrink_crash(void)
{
    struct script script = script_for(ocl_param("first"));
    const int lines = script.count;
    journal = reproducer_journal(&script);
    if (!stops_driver(&script)) {
        reproducer_remove(&script, JOURNAL);
        return;
    }
    script_shrink(&script, stops_driver, SIZE_MAX);
    OCL_FAIL("seed %ju stopped the driver; shrunk from %d statements to %d, %s",
             (uintmax_t)script.seed, lines, script.count, whereabouts);
}

OCL_CASE(compiler_generated, "Random kernels with barriers, against a model on the host.")
{
    for (int seed = 1; seed <= FIXED_SEEDS; seed++)
        OCL_UTEST(ocl_format("%d", seed), .params = "shrinks=16", .axes = {seed});
    OCL_UTEST("more", .params = "first=1000 count=20 shrinks=16", .run = more_seeds, .slow = true);
    OCL_UTEST("shrink_crash", .params = "first=1", .run = shrink_crash, .slow = true);
}
