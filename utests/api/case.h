/* Declaring a case and its variants; its parameters, host memory and random input. */
#ifndef CLAFOUTIS_API_CASE_H
#define CLAFOUTIS_API_CASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OCL_PRINTF(at) __attribute__((format(printf, at, at + 1)))
#define OCL_NORETURN __attribute__((noreturn))
#define OCL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum ocl_runner { OCL_UTEST_RUN, OCL_BENCHMARK_RUN };
enum { OCL_MAX_AXES = 4 };
/* How the ocl_build functions hand a program to the driver. */
enum ocl_form {
    OCL_VIA_SOURCE,
    OCL_VIA_SPIRV,
    OCL_VIA_BINARY,
    OCL_VIA_LINKED,
    OCL_VIA_UNOPTIMIZED
};

struct ocl_variant {
    /* Letters, digits, '_' and '-'; "{n}" stands for axis or parameter n. Outside any axis, NULL
     * names the bare case. */
    const char *name;
    /* Whole numbers that --param can replace: "width=128 height=128". Benchmark variants of one
     * case with equal parameters are methods for one job, and are ranked against each other. */
    const char *params;
    const void *data;       /* comes back from ocl_data() */
    int axes[OCL_MAX_AXES]; /* come back from ocl_axis() */
    void (*run)(void);      /* runs in place of the case's own function */
    const char *ceiling;    /* the benchmark that bounds this one's rate: "peak_compute/fp32" */
    bool slow;              /* left out unless -a is given or the case is named */
    bool known_issue;       /* likewise, and listed by -li */
    bool unranked;          /* times another job than the variants with equal parameters */
    bool host;              /* measures the host, so one device's run serves for all */
    const struct ocl_coordinate *coordinates; /* set by the OCL_AXIS loops around it */
    const char *covers;                       /* as OCL_COVERS, for this variant alone */
    enum ocl_form via;                        /* as --via, for this variant alone */
    bool harmless; /* its wrong results damage nothing, so its worker goes on after a known one */
};

struct ocl_case {
    const char *name;
    const char *description;
    void (*run)(void);
    void (*declare_variants)(void);
    const char *file; /* its folder under cases/ is the area that reports group it by */
};

void ocl_register_case(const struct ocl_case *declared);
void ocl_add_variant(enum ocl_runner runner, const struct ocl_variant *variant);
/* Another case's variants, to be copied, renamed and added. Call it outside any axis. */
const struct ocl_variant *ocl_declared_variants(const char *case_name, size_t *count);

/* utest_helper.hpp puts its handlers around the function. */
#define OCL_ENTRY(function) function

/* Registers `function` as a case. The block that follows declares its variants, without a device:
 *
 *     OCL_CASE(vector_add, "Adds two float vectors.")
 *     {
 *         OCL_BENCHMARK("{n}", .params = "n=4096");
 *         OCL_UTEST("{n}", .params = "n=257");
 *     }
 */
#define OCL_CASE(function, description) OCL_NAMED_CASE(function, #function, function, description)
#define OCL_NAMED_CASE(id, name, function, description)                                            \
    static void ocl_variants_of_##id(void);                                                        \
    __attribute__((constructor)) static void ocl_register_##id(void)                               \
    {                                                                                              \
        const struct ocl_case ocl_declared = {name, description, OCL_ENTRY(function),              \
                                              ocl_variants_of_##id, __FILE__};                     \
        ocl_register_case(&ocl_declared);                                                          \
    }                                                                                              \
    static void ocl_variants_of_##id(void)

/* Once in a file, outside any function: the titles of the specification's sections that its cases
 * test. A failure shows them, unless it names a clause of its own. */
#define OCL_CLAUSE(titles)                                                                         \
    __attribute__((constructor)) static void ocl_register_file_clause(void)                        \
    {                                                                                              \
        ocl_register_clause(__FILE__, titles);                                                     \
    }
void ocl_register_clause(const char *file, const char *titles);

/* Likewise once in a file: what its cases put to the test, for --coverage. The words are those
 * that it prints: "cl_khr_subgroups __opencl_c_subgroups OpenCL_2.1 OpenCL_C_2.0 SPIR-V_1.2". */
#define OCL_COVERS(words)                                                                          \
    __attribute__((constructor)) static void ocl_register_file_covers(void)                        \
    {                                                                                              \
        ocl_register_covers(__FILE__, words);                                                      \
    }
void ocl_register_covers(const char *file, const char *words);

#define OCL_ADD_VARIANT(runner, ...)                                                               \
    do {                                                                                           \
        const struct ocl_variant ocl_declared = {.name = __VA_ARGS__};                             \
        ocl_add_variant(runner, &ocl_declared);                                                    \
    } while (0)
#define OCL_UTEST(...) OCL_ADD_VARIANT(OCL_UTEST_RUN, __VA_ARGS__)
#define OCL_BENCHMARK(...) OCL_ADD_VARIANT(OCL_BENCHMARK_RUN, __VA_ARGS__)

/* A utest without variants. */
#define OCL_SIMPLE_CASE(function, description)                                                     \
    OCL_CASE(function, description)                                                                \
    {                                                                                              \
        OCL_UTEST(NULL);                                                                           \
    }

/* What the running variant declared. A parameter is at least 1 and at most 2^53. */
size_t ocl_param(const char *name);
const void *ocl_data(void);
int ocl_axis(int index);

/* Uninitialised, page-aligned if a page or more, else 128-byte aligned, and freed when the case
 * ends. A write just outside it fails the case; a size the host cannot hold skips it. */
void *ocl_alloc(size_t bytes) __attribute__((returns_nonnull));
void *ocl_alloc_zeroed(size_t bytes) __attribute__((returns_nonnull));
/* Gives ocl_alloc's memory back early. */
void ocl_free(void *memory);
/* Bytes that the host can still give without swapping. */
double ocl_host_memory_available(void);
/* Calls `release` when the case ends, latest first, after its commands have finished. */
void ocl_defer(void (*release)(void *), void *argument);

/* A formatted string, freed when the case ends. It also serves for variant names. */
char *ocl_format(const char *format, ...) OCL_PRINTF(1);

/* A string that grows, for generated source. Start from {0}; it is freed when the case ends. */
struct ocl_text {
    char *chars;
    size_t length, capacity;
};
void ocl_append(struct ocl_text *text, const char *format, ...) OCL_PRINTF(2);

/* Random input depends on --seed and the variant's name alone. Call these on the case's thread. */
uint64_t ocl_seed(void);
uint64_t ocl_random(void);
size_t ocl_random_below(size_t bound);
void ocl_fill_random(void *memory, size_t bytes);
void *ocl_random_bytes(size_t bytes);
/* Multiples of 2^-24 in [0, 1). */
float *ocl_random_floats(size_t count);
/* The next number of a sequence of the caller's own, which starts from any value of `state`. */
uint64_t ocl_random_from(uint64_t *state);

/* Monotonic host time in seconds. */
double ocl_now(void);

static inline size_t ocl_divide_up(size_t value, size_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline size_t ocl_round_up(size_t value, size_t multiple)
{
    return ocl_divide_up(value, multiple) * multiple;
}

static inline size_t ocl_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t ocl_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

#endif
