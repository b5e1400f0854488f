/* The specification's "Atomic Functions" of OpenCL C 1.1, and the atom_ extensions. */
#include "utests/lib/builtin_edges.h"
#include "utests/lib/groups.h"

enum { GROUP = 32, ITEMS = 256 * GROUP };

enum { XCHG, ADD, SUB, INC, DEC, CMPXCHG, MIN, MAX, AND, OR, XOR };
/* Floats have only the first. From MIN on, the atom_ forms need an "extended" extension. */
static const struct operation {
    const char *name, *arguments;
} operations[] = {
    {"xchg", ", operand"}, {"add", ", operand"}, {"sub", ", operand"},
    {"inc", ""},           {"dec", ""},          {"cmpxchg", ", expected, operand"},
    {"min", ", operand"},  {"max", ", operand"}, {"and", ", operand"},
    {"or", ", operand"},   {"xor", ", operand"},
};

static const char *const spaces[] = {"global", "local"}, *const prefixes[] = {"atomic", "atom"};

/* There are as many cells as work-items. */
struct launch {
    const struct ocl_type *type;
    cl_uint operation;
    bool in_local, is_extension;
    cl_uint *targets;
    void *initial, *operands, *expected;
    const void *final, *returned;
};

struct sighting {
    uint64_t cell, bits;
};

static const char *extension_for(const struct ocl_type *type, bool in_local, cl_uint operation)
{
    const char *space = in_local ? "local_int32" : "global_int32";
    return ocl_format("cl_khr_%s_%s_atomics", type->size == 8 ? "int64" : space,
                      operation < MIN ? "base" : "extended");
}

static const char *source_for(const struct launch *launch, cl_uint first, cl_uint last)
{
    const char *space = spaces[launch->in_local];
    struct ocl_text pragmas = {0}, cases = {0};

    ocl_append(&pragmas, "#define SPACE %s\n#define IN_%s\n#define GROUP %d\n", space, space,
               GROUP);
    for (cl_uint i = first; i <= last; i++) {
        const char *extension = extension_for(launch->type, launch->in_local, i);
        if (launch->is_extension && !ocl_has_extension(extension))
            continue;
        if (launch->is_extension)
            ocl_append(&pragmas, "#pragma OPENCL EXTENSION %s : enable\n", extension);
        ocl_append(&cases, " case %u: return %s_%s(cell%s);", i, prefixes[launch->is_extension],
                   operations[i].name, operations[i].arguments);
    }
    return ocl_format("%s#define CASES%s\n%s", pragmas.chars, cases.chars,
                      ocl_source_for_type("builtin_atomic.cl", launch->type));
}

static uint64_t combine(const struct launch *launch, size_t item, uint64_t old)
{
    const struct ocl_type *type = launch->type;
    const uint64_t operand = ocl_get_bits(type, launch->operands, item);
    const bool less = ocl_from_bits(type, operand) < ocl_from_bits(type, old);
    const uint64_t results[] = {
        [XCHG] = operand,
        [ADD] = old + operand,
        [SUB] = old - operand,
        [INC] = old + 1,
        [DEC] = old - 1,
        [CMPXCHG] = old == ocl_get_bits(type, launch->expected, item) ? operand : old,
        [MIN] = less ? operand : old,
        [MAX] = less ? old : operand,
        [AND] = old & operand,
        [OR] = old | operand,
        [XOR] = old ^ operand,
    };
    return results[launch->operation] & ocl_bit_mask(type);
}

/* Mostly a few edge values, so that comparisons often succeed, or fail by one half of a word. */
static void *values(const struct ocl_type *type)
{
    void *array = ocl_random_elements(type, ITEMS);

    for (size_t i = 0; !type->digits && i < ITEMS; i++)
        if (ocl_random_below(4))
            ocl_put_value(type, array, i, ocl_edges_of(type)->values[ocl_random_below(10)]);
    return array;
}

static void run(struct launch *launch)
{
    const size_t bytes = ITEMS * launch->type->size;

    buf[0] = ocl_input_buffer(launch->initial, bytes);
    buf[1] = ocl_input_buffer(launch->targets, ITEMS * sizeof(cl_uint));
    buf[2] = ocl_input_buffer(launch->operands, bytes);
    buf[3] = ocl_input_buffer(launch->expected, bytes);
    buf[4] = ocl_output_buffer(bytes);
    OCL_ARGS(buf[0], buf[1], buf[2], buf[3], buf[4], launch->operation);
    OCL_NDRANGE(1);
    launch->final = ocl_read(buf[0]);
    launch->returned = ocl_read(buf[4]);
}

static void check_alone(struct launch *launch)
{
    const struct ocl_type *type = launch->type;

    for (size_t i = 0; i < ITEMS; i++)
        launch->targets[i] = i;
    run(launch);
    OCL_ASSERT_EACH_EQUAL(i, ITEMS, ocl_get_bits(type, launch->returned, i),
                          ocl_get_bits(type, launch->initial, i));
    OCL_ASSERT_EACH_EQUAL(i, ITEMS, ocl_get_bits(type, launch->final, i),
                          combine(launch, i, ocl_get_bits(type, launch->initial, i)));
}

static int compare_sightings(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct sighting));
}

/* In whatever order the work-items come, each value put into a cell is taken out exactly once: by
 * the next work-item, or by the host at the end. A lost or torn update breaks that. */
static void check_contended(struct launch *launch)
{
    const struct ocl_type *type = launch->type;
    struct sighting *put = ocl_alloc(2 * ITEMS * sizeof *put);
    struct sighting *taken = ocl_alloc(2 * ITEMS * sizeof *taken);

    for (size_t i = 0; i < ITEMS; i++)
        launch->targets[i] =
            (launch->in_local ? i - i % locals[0] : 0) + ocl_random_below(3) % locals[0];
    run(launch);
    for (size_t i = 0; i < ITEMS; i++) {
        const uint64_t old = ocl_get_bits(type, launch->returned, i);
        taken[i] = (struct sighting){launch->targets[i], old};
        put[i] = (struct sighting){launch->targets[i], combine(launch, i, old)};
        taken[ITEMS + i] = (struct sighting){i, ocl_get_bits(type, launch->final, i)};
        put[ITEMS + i] = (struct sighting){i, ocl_get_bits(type, launch->initial, i)};
    }
    qsort(put, 2 * ITEMS, sizeof *put, compare_sightings);
    qsort(taken, 2 * ITEMS, sizeof *taken, compare_sightings);
    OCL_ASSERTM(memcmp(put, taken, 2 * ITEMS * sizeof *put) == 0,
                "no order of the work-items explains the values returned and left");
}

static void builtin_atomic(void)
{
    const struct ocl_type *type = ocl_axis_row("type");
    struct launch launch = {
        .type = type,
        .operation = ocl_axis_value("operation"),
        .in_local = ocl_axis_value("space"),
        .is_extension = ocl_axis_value("prefix"),
        .targets = ocl_alloc(ITEMS * sizeof(cl_uint)),
    };

    if (launch.is_extension)
        ocl_require_extension(extension_for(type, launch.in_local, launch.operation));
    const cl_uint last = type->digits ? XCHG : XOR;
    const char *parts[XOR + 2] = {0};
    for (cl_uint operation = XCHG; operation <= last; operation++)
        parts[operation] = source_for(&launch, operation, operation);
    ocl_build_shared(source_for(&launch, XCHG, last), parts, launch.operation, NULL);
    ocl_kernel("builtin_atomic");
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(GROUP);
    launch.initial = values(type);
    launch.operands = values(type);
    launch.expected = values(type);
    OCL_CHECK("alone") {
        check_alone(&launch);
    }
    OCL_CHECK("contended") {
        check_contended(&launch);
    }
}

OCL_CASE(builtin_atomic, "Atomic functions on global and local memory, alone and contended.")
{
    OCL_AXIS_NAMES(prefix, prefixes)
        OCL_AXIS(type, ocl_types)
            OCL_AXIS_NAMES(space, spaces)
                OCL_AXIS(operation, operations) {
                    const int floats = operation == &operations[XCHG] ? 1 << OCL_FLOAT : 0;
                    if (ocl_type_in(type,
                                    OCL_32_BIT_INTEGERS | (prefix ? OCL_64_BIT_INTEGERS : floats)))
                        OCL_UTEST("{prefix}_{operation}_{type}_{space}",
                                  .covers = prefix
                                                ? extension_for(type, space, operation - operations)
                                                : NULL);
                }
}

OCL_CLAUSE("OpenCL C, OpenCL C 1.x Legacy Atomics")
