#include "flags.h"

#include "text.h"

#include <errno.h>
#include <stdlib.h>

enum audience { BOTH, UTESTS, BENCHMARKS };

/* An entry without a name is a heading. */
static const struct flag_help {
    const char *name;
    int flag;
    const char *argument, *text;
    enum audience audience;
} flags[] = {
    {NULL, 0, NULL, "Choosing cases", BOTH},
    {"casename", 'c', "NAME", "a case, a variant or a glob; repeatable", BOTH},
    {"exclude", 'x', "NAME", "leave these out; repeatable", BOTH},
    {"default-set", 'n', NULL, "no slow or known-issue variants, even of a named case", BOTH},
    {"all", 'a', NULL, "also the slow and known-issue variants", BOTH},
    {"benchmarks", FLAG_BENCHMARKS, NULL, "in a runner of your own: these, not its utests", BENCHMARKS},
    {"param", FLAG_PARAM, "NAME=N", "run another size, such as n=700; repeatable", BOTH},
    {"list", 'l', NULL, "print the names; -la: all, -li: known issues", BOTH},
    {"describe", FLAG_DESCRIBE, NULL, "print each case, its count of variants and its purpose",
     BOTH},
    {NULL, 0, NULL, "Choosing the driver", BOTH},
    {"driver", FLAG_DRIVER, "PATH", "an .icd file, a folder of them, or a library", BOTH},
    {"env", FLAG_ENV, "K=V", "set a variable for that driver; repeatable", BOTH},
    {"device", FLAG_DEVICE, "SPEC", "cpu, gpu, all, P:D or part of a name (default: a GPU)", BOTH},
    {"list-devices", FLAG_LIST_DEVICES, NULL, "print the devices", BOTH},
    {NULL, 0, NULL, "Comparing two drivers", BENCHMARKS},
    {"baseline-driver", FLAG_BASELINE_DRIVER, "PATH", "the other side's driver", BENCHMARKS},
    {"baseline-env", FLAG_BASELINE_ENV, "K=V", "set a variable for the other side", BENCHMARKS},
    {"threshold", FLAG_THRESHOLD, "PERCENT", "the smallest change worth reporting (3)", BENCHMARKS},
    {"max-time", FLAG_MAX_TIME, "SECONDS", "stop sampling after this long", BENCHMARKS},
    {NULL, 0, NULL, "Running", BOTH},
    {"jobs", 'j', "N", "worker processes (1)", UTESTS},
    {"timeout", FLAG_TIMEOUT, "SECONDS", "kill a case that takes longer (120)", BOTH},
    {"seed", FLAG_SEED, "N", "for random input and --shuffle (1)", BOTH},
    {"fail-fast", FLAG_FAIL_FAST, NULL, "stop at the first failure", BOTH},
    {"repeat", FLAG_REPEAT, "N", "run the selection N times", BOTH},
    {"shuffle", FLAG_SHUFFLE, NULL, "run in an order drawn from the seed", BOTH},
    {"resume", FLAG_RESUME, NULL, "go on with the run that --json FILE was cut off in", BOTH},
    {"wrap", FLAG_WRAP, "COMMAND", "start the workers through valgrind, oclgrind or the like",
     BOTH},
    {"in-process", FLAG_IN_PROCESS, NULL, "no workers and no time-out, for a debugger", BOTH},
    {NULL, 0, NULL, "Results", BOTH},
    {"json", FLAG_JSON, "FILE", "write the results file; - is standard output", BOTH},
    {"junit", FLAG_JUNIT, "FILE", "write JUnit XML", BOTH},
    {"verbose", 'v', NULL, "also show what passing cases and known faults print", BOTH},
    {NULL, 0, NULL, "Driver CI", BOTH},
    {"expect", FLAG_EXPECT, "FILE", "known faults, or none (default: the driver's own file)", BOTH},
    {"skips", FLAG_SKIPS, "FILE", "regular expressions of cases not to run", BOTH},
    {"flakes", FLAG_FLAKES, "FILE", "regular expressions of cases that may fail at times", BOTH},
    {"write-expectations", FLAG_WRITE_EXPECTATIONS, "FILE", "list this run's failures there", BOTH},
    {"shard", FLAG_SHARD, "K/N", "run the Kth of N even parts, K from 1", BOTH},
    {NULL, 0, NULL, "Other", BOTH},
    {"help", 'h', NULL, "print this text", BOTH},
    {"version", FLAG_VERSION, NULL, "print the version", BOTH},
};

static bool applies(const struct flag_help *flag, enum ocl_runner runner)
{
    return flag->audience != (runner == OCL_UTEST_RUN ? BENCHMARKS : UTESTS);
}

const struct option *flags_for_getopt(enum ocl_runner runner)
{
    static struct option list[COUNT(flags) + 1];
    size_t count = 0;
    for (const struct flag_help *flag = flags; flag < flags + COUNT(flags); flag++)
        if (flag->name && applies(flag, runner))
            list[count++] = (struct option){
                flag->name, flag->argument ? required_argument : no_argument, NULL, flag->flag};
    return list;
}

void flags_print_help(enum ocl_runner runner)
{
    printf("Usage: %s [OPTION]... [NAME]...\n%s\n", program_invocation_short_name,
           runner == OCL_UTEST_RUN ? "Test an OpenCL driver against the specification."
                                   : "Measure an OpenCL driver, alone or against another.");
    for (const struct flag_help *flag = flags; flag < flags + COUNT(flags); flag++) {
        if (!applies(flag, runner))
            continue;
        if (!flag->name) {
            printf("\n%s:\n", flag->text);
            continue;
        }
        char *usage =
            flag->flag < FLAG_DESCRIBE ? text_format("-%c, ", flag->flag) : text_copy("    ");
        text_append(&usage, "--%s %s", flag->name, flag->argument ? flag->argument : "");
        printf("  %-29s  %s\n", usage, flag->text);
        free(usage);
    }
    puts("\nExit status:\n"
         "  0  all is well\n"
         "  1  a wrong result, crash, time-out or regression\n"
         "  2  could not run");
}
