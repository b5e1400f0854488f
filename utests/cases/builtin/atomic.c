/* The specification's "Atomic Functions" of OpenCL C 1.1, and the atom_ extensions. */
#include "engine/edges.h"

enum { GROUP = 32, ITEMS = 256 * GROUP };
enum axis { OPERATION, TYPE, IN_LOCAL, IS_EXTENSION };

enum operation { XCHG, ADD, SUB, INC, DEC, CMPXCHG, MIN, MAX, AND, OR, XOR, OPERATION_COUNT };
static const char *const operation_names[] = {"xchg", "add", "sub", "inc", "dec", "cmpxchg",
                                              "min",  "max", "and", "or",  "xor"};
static const char *const spaces[] = {"global", "local"};
static const char *const prefixes[] = {"atomic", "atom"};

/* One launch. There are as many cells as work-items. */
struct round {
    const struct builtin_type *type;
    cl_uint *targets;
    void *initial, *operands, *expected;
    const void *final, *returned;
};

struct sighting {
    uint64_t cell, bits;
};

static bool device_has(bool extended)
{
    const char *level = extended ? "extended" : "base";

    if (!ocl_axis(IS_EXTENSION))
        return true;
    if (builtin_types[ocl_axis(TYPE)].size == 8)
        return ocl_has_extension(ocl_format("cl_khr_int64_%s_atomics", level));
    return ocl_has_extension(
        ocl_format("cl_khr_%s_int32_%s_atomics", spaces[ocl_axis(IN_LOCAL)], level));
}

static void build(const struct builtin_type *type)
{
    const char *space = spaces[ocl_axis(IN_LOCAL)];
    const int operations = type->digits ? 1 : device_has(true) ? OPERATION_COUNT : MIN;

    if (!device_has(false) || ocl_axis(OPERATION) >= operations)
        ocl_skip("the device lacks the extension for this atom_ function");
    builtin_build_for("builtin_atomic.cl", type,
                      ocl_format("-DSPACE=%s -DIN_%s -DPREFIX=%s -DOPERATIONS=%d -DGROUP=%d", space,
                                 space, prefixes[ocl_axis(IS_EXTENSION)], operations, GROUP));
    ocl_kernel("builtin_atomic");
    ocl_require_group_size(GROUP);
}

static uint64_t combine(const struct round *round, size_t item, uint64_t old)
{
    const struct builtin_type *type = round->type;
    const uint64_t operand = builtin_get(type, round->operands, item);
    const bool less = builtin_from_bits(type, operand) < builtin_from_bits(type, old);
    const uint64_t results[] = {
        [XCHG] = operand,
        [ADD] = old + operand,
        [SUB] = old - operand,
        [INC] = old + 1,
        [DEC] = old - 1,
        [CMPXCHG] = old == builtin_get(type, round->expected, item) ? operand : old,
        [MIN] = less ? operand : old,
        [MAX] = less ? old : operand,
        [AND] = old & operand,
        [OR] = old | operand,
        [XOR] = old ^ operand,
    };
    return results[ocl_axis(OPERATION)] & UINT64_MAX >> (64 - 8 * type->size);
}

/* Mostly a few edge values, so that comparisons often succeed, or fail by one half of a word. */
static void *values(const struct builtin_type *type)
{
    void *array = builtin_random_elements(type, ITEMS);

    for (size_t i = 0; !type->digits && i < ITEMS; i++)
        if (ocl_random_below(4))
            builtin_put(
                type, array, i,
                builtin_to_bits(type, builtin_edges_of(type)->values[ocl_random_below(10)]));
    return array;
}

static void launch(struct round *round)
{
    const size_t bytes = ITEMS * round->type->size;
    const cl_uint operation = ocl_axis(OPERATION);

    buf[0] = ocl_input_buffer(round->initial, bytes);
    buf[1] = ocl_input_buffer(round->targets, ITEMS * sizeof(cl_uint));
    buf[2] = ocl_input_buffer(round->operands, bytes);
    buf[3] = ocl_input_buffer(round->expected, bytes);
    buf[4] = ocl_output_buffer(bytes);
    for (int i = 0; i < 5; i++)
        OCL_ARG(i, buf[i]);
    OCL_ARG(5, operation);
    globals[0] = ITEMS;
    locals[0] = GROUP;
    OCL_NDRANGE(1);
    round->final = ocl_read(buf[0]);
    round->returned = ocl_read(buf[4]);
}

static void check_alone(struct round *round)
{
    const struct builtin_type *type = round->type;

    ocl_trying("one work-item for each cell");
    for (size_t i = 0; i < ITEMS; i++)
        round->targets[i] = i;
    launch(round);
    OCL_ASSERT_EACH_EQUAL(i, ITEMS, builtin_get(type, round->returned, i),
                          builtin_get(type, round->initial, i));
    OCL_ASSERT_EACH_EQUAL(i, ITEMS, builtin_get(type, round->final, i),
                          combine(round, i, builtin_get(type, round->initial, i)));
}

static int compare_sightings(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct sighting));
}

/* In whatever order the work-items come, each value put into a cell is taken out exactly once: by
 * the next work-item, or by the host at the end. A lost or torn update breaks that. */
static void check_contended(struct round *round)
{
    const struct builtin_type *type = round->type;
    struct sighting *put = ocl_alloc(2 * ITEMS * sizeof *put);
    struct sighting *taken = ocl_alloc(2 * ITEMS * sizeof *taken);

    ocl_trying("many work-items for each cell");
    for (size_t i = 0; i < ITEMS; i++)
        round->targets[i] = (ocl_axis(IN_LOCAL) ? i - i % GROUP : 0) + ocl_random_below(3);
    launch(round);
    for (size_t i = 0; i < ITEMS; i++) {
        const uint64_t old = builtin_get(type, round->returned, i);
        taken[i] = (struct sighting){round->targets[i], old};
        put[i] = (struct sighting){round->targets[i], combine(round, i, old)};
        taken[ITEMS + i] = (struct sighting){i, builtin_get(type, round->final, i)};
        put[ITEMS + i] = (struct sighting){i, builtin_get(type, round->initial, i)};
    }
    qsort(put, 2 * ITEMS, sizeof *put, compare_sightings);
    qsort(taken, 2 * ITEMS, sizeof *taken, compare_sightings);
    OCL_ASSERTM(memcmp(put, taken, 2 * ITEMS * sizeof *put) == 0,
                "no order of the work-items explains the values returned and left");
}

static void builtin_atomic(void)
{
    const struct builtin_type *type = &builtin_types[ocl_axis(TYPE)];
    struct round round = {.type = type, .targets = ocl_alloc(ITEMS * sizeof(cl_uint))};

    build(type);
    round.initial = values(type);
    round.operands = values(type);
    round.expected = values(type);
    check_alone(&round);
    check_contended(&round);
}

static void declare(int id, bool is_extension)
{
    for (int in_local = 0; in_local <= 1; in_local++)
        for (int i = 0; i < (id == BUILTIN_FLOAT ? 1 : OPERATION_COUNT); i++)
            OCL_UTEST(ocl_format("%s_%s_%s_%s", prefixes[is_extension], operation_names[i],
                                 builtin_types[id].name, spaces[in_local]),
                      .axes = {i, id, in_local, is_extension});
}

OCL_CASE(builtin_atomic, "Atomic functions on global and local memory, alone and contended.")
{
    declare(BUILTIN_INT, false);
    declare(BUILTIN_UINT, false);
    declare(BUILTIN_FLOAT, false);
    for (int id = BUILTIN_INT; id <= BUILTIN_ULONG; id++)
        declare(id, true);
}
