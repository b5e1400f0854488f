#include "flags.h"

#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum audience { BOTH, UTESTS, BENCHMARKS };

/* An entry without a name is a heading. */
static const struct flag_help {
    const char *name;
    int flag;
    enum audience audience;
    const char *argument, *text;
} flags[] = {
    {NULL, 0, BOTH, NULL, "Choosing cases"},
    {"casename", 'c', BOTH, "NAME", "a case, a variant or a glob; repeatable"},
    {"exclude", 'x', BOTH, "NAME", "leave these out; repeatable"},
    {"default-set", 'n', BOTH, NULL, "no slow or known-issue variants, even of a named case"},
    {"all", 'a', BOTH, NULL, "also the slow and known-issue variants"},
    {"benchmarks", FLAG_BENCHMARKS, BENCHMARKS, NULL,
     "in a runner of your own: these, not its utests"},
    {"utests", FLAG_UTESTS, UTESTS, NULL, "in a runner of your own: these, not its benchmarks"},
    {"param", FLAG_PARAM, BOTH, "NAME=N", "run another size, such as n=700; repeatable"},
    {"list", 'l', BOTH, NULL, "print the names; -la: all, -li: known issues"},
    {"describe", FLAG_DESCRIBE, BOTH, NULL,
     "print each case, its count of variants and its purpose"},
    {NULL, 0, BOTH, NULL, "Choosing the driver"},
    {"driver", FLAG_DRIVER, BOTH, "PATH", "an .icd file, a folder of them, or a library"},
    {"env", FLAG_ENV, BOTH, "K=V", "set a variable for that driver; repeatable"},
    {"device", FLAG_DEVICE, BOTH, "SPEC", "cpu, gpu, all, P:D or part of a name (default: a GPU)"},
    {"list-devices", FLAG_LIST_DEVICES, BOTH, NULL, "print the devices"},
    {NULL, 0, BENCHMARKS, NULL, "Comparing two drivers"},
    {"baseline-driver", FLAG_BASELINE_DRIVER, BENCHMARKS, "PATH", "the other side's driver"},
    {"baseline-env", FLAG_BASELINE_ENV, BENCHMARKS, "K=V", "set a variable for the other side"},
    {"threshold", FLAG_THRESHOLD, BENCHMARKS, "PERCENT", "the smallest change worth reporting (3)"},
    {"max-time", FLAG_MAX_TIME, BENCHMARKS, "SECONDS", "stop sampling after this long"},
    {NULL, 0, BOTH, NULL, "Running"},
    {"jobs", 'j', UTESTS, "N", "worker processes (1)"},
    {"timeout", FLAG_TIMEOUT, BOTH, "SECONDS", "kill a case that takes longer (120)"},
    {"seed", FLAG_SEED, BOTH, "N", "for random input and --shuffle (1)"},
    {"fail-fast", FLAG_FAIL_FAST, BOTH, NULL, "stop at the first failure"},
    {"repeat", FLAG_REPEAT, BOTH, "N", "run the selection N times"},
    {"shuffle", FLAG_SHUFFLE, BOTH, NULL, "run in an order drawn from the seed"},
    {"resume", FLAG_RESUME, BOTH, NULL, "go on with the run that --json FILE was cut off in"},
    {"wrap", FLAG_WRAP, BOTH, "COMMAND",
     "start the workers through valgrind, oclgrind or the like"},
    {"in-process", FLAG_IN_PROCESS, BOTH, NULL, "no workers and no time-out, for a debugger"},
    {NULL, 0, BOTH, NULL, "Results"},
    {"json", FLAG_JSON, BOTH, "FILE", "write the results file; - is standard output"},
    {"junit", FLAG_JUNIT, BOTH, "FILE", "write JUnit XML"},
    {"verbose", 'v', BOTH, NULL, "also show what passing cases and known faults print"},
    {NULL, 0, BOTH, NULL, "Driver CI"},
    {"expect", FLAG_EXPECT, BOTH, "FILE", "known faults, or none (default: the driver's own file)"},
    {"skips", FLAG_SKIPS, BOTH, "FILE", "regular expressions of cases not to run"},
    {"flakes", FLAG_FLAKES, BOTH, "FILE", "regular expressions of cases that may fail at times"},
    {"write-expectations", FLAG_WRITE_EXPECTATIONS, BOTH, "FILE", "list this run's failures there"},
    {"shard", FLAG_SHARD, BOTH, "K/N", "run the Kth of N even parts, K from 1"},
    {NULL, 0, BOTH, NULL, "Other"},
    {"help", 'h', BOTH, NULL, "print this text"},
    {"version", FLAG_VERSION, BOTH, NULL, "print the version"},
};

static bool applies(const struct flag_help *flag, enum ocl_runner runner)
{
    return flag->audience != (runner == OCL_UTEST_RUN ? BENCHMARKS : UTESTS);
}

const struct option *flags_for_getopt(enum ocl_runner runner)
{
    static struct option list[COUNT(flags) + 1];
    size_t count = 0;
    memset(list, 0, sizeof list);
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
