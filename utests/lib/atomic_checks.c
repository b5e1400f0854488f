/* Runs a variant's atomic calls on each class of input, and holds them against the host's model. */
#include "utests/lib/atomic_program.h"
#include "utests/lib/builtin_edges.h"
#include "utests/lib/groups.h"

enum { GROUPS_PER_CALL = 8 };

/* Those from ROUNDED on are for floating-point types. */
enum input { ALONE, CONTENDED, ROUNDED, ZERO, INFINITE, NOT_A_NUMBER, INPUT_COUNT };
static const char *const input_names[] = {"alone", "contended", "rounded",
                                          "zero",  "infinity",  "nan"};

/* As in atomic_calls.cl. */
struct task {
    cl_uint call, target, in_local, by_sub_group;
};

/* There is an object for each work-item. Group g makes call g % call_count. */
struct launch {
    const struct ocl_type *type;
    const struct ocl_atomic_call *calls;
    size_t call_count, items;
    bool is_flag;
    const void *initial, *operands, *expected, *final, *old;
    const cl_uint *succeeded;
    const struct task *tasks;
};

static ocl_real random_real(const struct ocl_type *type, enum input input)
{
    const ocl_real sign = ocl_random_below(2) ? 1 : -1;

    /* Sums of the ordinary values are exact, even in half. */
    if (input < ROUNDED || !ocl_random_below(3))
        return sign * (1 + ocl_random_below(4)) / 4;
    if (input == ROUNDED)
        return ocl_round_to(type, sign * (1000 + ocl_random_below(100000)) / 997, OCL_RTE);
    return input == ZERO ? sign * 0 : input == INFINITE ? sign * INFINITY : NAN;
}

/* Few values, so that comparisons often succeed, or fail by one half of a word. */
static void *random_values(const struct launch *launch, enum input input)
{
    const struct ocl_type *type = launch->type;
    const struct ocl_edges *edges = ocl_edges_of(type);
    void *values = ocl_random_bytes(launch->items * type->size);

    for (size_t i = 0; i < launch->items; i++)
        if (launch->is_flag)
            ocl_put_bits(type, values, i, ocl_random_below(2));
        else if (type->digits)
            ocl_put_value(type, values, i, random_real(type, input));
        else if (ocl_random_below(4))
            ocl_put_value(type, values, i, edges->values[ocl_random_below(10)]);
    return values;
}

static bool can_contend(const struct ocl_atomic_call *call)
{
    return call->function->reads && call->function->effect != 'k';
}

static const struct ocl_atomic_call *call_of(const struct launch *launch, size_t item)
{
    return &launch->calls[item / locals[0] % launch->call_count];
}

/* Contending work-items share an object as widely as the call's scope and memory allow. */
static struct task task_of(const struct launch *launch, size_t item, enum input input)
{
    const size_t group = item / locals[0], index = group % launch->call_count;
    const struct ocl_atomic_call *call = call_of(launch, item);
    const bool in_local = call->space == OCL_IN_LOCAL ||
                          (call->space == OCL_IN_GENERIC && group / launch->call_count % 2);

    if (input != CONTENDED || !can_contend(call))
        return (struct task){call->number, item, in_local, false};
    const size_t owner = in_local || call->form.scope <= OCL_SCOPE_WORK_GROUP ? group : index;
    return (struct task){call->number, owner * locals[0] + ocl_random_below(2) % locals[0],
                         in_local, call->form.scope == OCL_SCOPE_SUB_GROUP};
}

static void run(struct launch *launch, enum input input, const void *initial, const void *operands)
{
    const size_t bytes = launch->items * launch->type->size;
    struct task *tasks = ocl_alloc(launch->items * sizeof *tasks);

    for (size_t i = 0; i < launch->items; i++)
        tasks[i] = task_of(launch, i, input);
    buf[0] = ocl_input_buffer(launch->initial = initial, bytes);
    buf[1] = ocl_input_buffer(tasks, launch->items * sizeof *tasks);
    buf[2] = ocl_input_buffer(launch->operands = operands, bytes);
    buf[3] = ocl_input_buffer(launch->expected = random_values(launch, input), bytes);
    buf[4] = ocl_output_buffer(bytes);
    buf[5] = ocl_output_buffer(launch->items * sizeof(cl_uint));
    OCL_ARGS(buf[0], buf[1], buf[2], buf[3], buf[4], buf[5]);
    OCL_NDRANGE(1);
    launch->final = ocl_read(buf[0]);
    launch->tasks = ocl_read(buf[1]);
    launch->old = ocl_read(buf[4]);
    launch->succeeded = ocl_read(buf[5]);
}

static uint64_t sum(const struct ocl_type *type, uint64_t old, uint64_t operand, int sign)
{
    if (!type->digits)
        return (old + sign * operand) & ocl_bit_mask(type);
    const ocl_real exact = ocl_from_bits(type, old) + sign * ocl_from_bits(type, operand);
    return ocl_to_bits(type, isfinite(exact) ? ocl_round_to(type, exact, OCL_RTE) : exact);
}

/* What a work-item's call leaves in an object that held `old`. */
static uint64_t model(const struct launch *launch, char effect, size_t item, uint64_t old)
{
    const struct ocl_type *type = launch->type;
    const uint64_t operand = ocl_get_bits(type, launch->operands, item);
    const ocl_real held = ocl_from_bits(type, old), given = ocl_from_bits(type, operand);

    switch (effect) {
    case '=':
        return operand;
    case 'c':
        return old == ocl_get_bits(type, launch->expected, item) ? operand : old;
    case '+':
    case '-':
        return sum(type, old, operand, effect == '+' ? 1 : -1);
    case '<':
        return given < held || isnan(held) ? operand : old;
    case '>':
        return given > held || isnan(held) ? operand : old;
    case '&':
        return old & operand;
    case '|':
        return old | operand;
    case '^':
        return old ^ operand;
    case '0':
    case '1':
        return effect - '0';
    default:
        return old;
    }
}

/* Any value but 0 is a flag that is set. */
static uint64_t final_bits(const struct launch *launch, size_t object)
{
    const uint64_t bits = ocl_get_bits(launch->type, launch->final, object);
    return launch->is_flag ? bits != 0 : bits;
}

/* Any NaN may stand for another, and min and max may give either zero. */
static bool is_as_good(const struct ocl_type *type, char effect, uint64_t actual, uint64_t right)
{
    if (actual == right || !type->digits)
        return actual == right;
    const ocl_real value = ocl_from_bits(type, actual), wanted = ocl_from_bits(type, right);
    return (isnan(value) && isnan(wanted)) || ((effect == '<' || effect == '>') && value == wanted);
}

static void tally_wrong(struct ocl_tally *tally, const struct launch *launch, size_t item,
                        const char *what, const void *array, uint64_t right)
{
    const struct ocl_type *type = array == launch->succeeded ? &ocl_types[OCL_UINT] : launch->type;

    ocl_give_range(tally, (const char *)array + item * type->size, type->size, right, right);
    ocl_tally_wrong(tally,
                    "work-item %zu, with object 0x%jx, operand 0x%jx and comparand 0x%jx: %s is "
                    "0x%jx and should be 0x%jx",
                    item, (uintmax_t)ocl_get_bits(launch->type, launch->initial, item),
                    (uintmax_t)ocl_get_bits(launch->type, launch->operands, item),
                    (uintmax_t)ocl_get_bits(launch->type, launch->expected, item), what,
                    (uintmax_t)ocl_get_bits(type, array, item), (uintmax_t)right);
}

static void judge_alone(struct ocl_tally *tally, const struct launch *launch,
                        const struct ocl_atomic_function *function, size_t item)
{
    const struct ocl_type *type = launch->type;
    const uint64_t old = ocl_get_bits(type, launch->initial, item);
    const uint64_t left = model(launch, function->effect, item, old);
    const cl_uint matches = old == ocl_get_bits(type, launch->expected, item);

    if (function->reads && !is_as_good(type, '=', ocl_get_bits(type, launch->old, item), old))
        tally_wrong(tally, launch, item, "the value read", launch->old, old);
    else if (function->effect == 'c' && launch->succeeded[item] != matches)
        tally_wrong(tally, launch, item, "the comparison", launch->succeeded, matches);
    else if (!is_as_good(type, function->effect, final_bits(launch, item), left))
        tally_wrong(tally, launch, item, "the value left", launch->final, left);
}

static uint64_t hash(size_t object, uint64_t bits)
{
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15 + object;
    return bits;
}

/* In whatever order the work-items come, each value put into an object is taken out once: by the
 * next work-item, or by the host at the end. So the hashes of those put and of those taken have
 * equal sums. This is one work-item's share of the difference, and its own object's. */
static uint64_t imbalance(const struct launch *launch, char effect, size_t item)
{
    const uint64_t old = ocl_get_bits(launch->type, launch->old, item);
    const size_t target = launch->tasks[item].target;

    return hash(target, model(launch, effect, item, old)) - hash(target, old) +
           hash(item, ocl_get_bits(launch->type, launch->initial, item)) -
           hash(item, final_bits(launch, item));
}

static void check_call(const struct launch *launch, size_t index, enum input input)
{
    const struct ocl_atomic_call *call = &launch->calls[index];
    struct ocl_tally tally = {0};
    uint64_t difference = 0;

    for (size_t first = index * locals[0]; first < launch->items;
         first += launch->call_count * locals[0])
        for (size_t item = first; item < first + locals[0]; item++)
            if (input == CONTENDED)
                difference += imbalance(launch, call->function->effect, item);
            else
                judge_alone(&tally, launch, call->function, item);
    if (difference)
        ocl_tally_wrong(&tally, "no order of the work-items explains the values read and left");
    OCL_CHECK_TALLY(&tally, input == CONTENDED ? 1 : launch->items / launch->call_count,
                    "%s-%s-%s-%s", call->function->name, ocl_memory_orders[call->form.order].name,
                    ocl_memory_scopes[call->form.scope].name, input_names[input]);
}

/* There are drivers whose floating-point min and max return only if they leave +0, and then give
 * a wrong value. With such inputs first, those drivers fail before they can hang. */
static void assert_min_and_max_at_zero(struct launch *launch)
{
    const size_t bytes = launch->items * launch->type->size;
    void *initial = ocl_alloc_zeroed(bytes), *operands = ocl_alloc_zeroed(bytes);
    struct ocl_tally tally = {0};

    for (size_t item = 0; item < launch->items; item++)
        ocl_put_value(launch->type, item % 3 ? initial : operands, item,
                      call_of(launch, item)->function->effect == '<' ? 1.5 : -1.5);
    run(launch, ALONE, initial, operands);
    for (size_t item = 0; item < launch->items; item++)
        judge_alone(&tally, launch, call_of(launch, item)->function, item);
    OCL_ASSERT_TALLY(&tally, launch->items);
}

static bool has_input(const struct ocl_type *type, enum input input)
{
    if (input < ROUNDED || !type->digits)
        return input < ROUNDED;
    const cl_device_fp_config config =
        ocl_device_number(type->size == 2   ? CL_DEVICE_HALF_FP_CONFIG
                          : type->size == 4 ? CL_DEVICE_SINGLE_FP_CONFIG
                                            : CL_DEVICE_DOUBLE_FP_CONFIG);
    return input == ZERO || (config & (input == ROUNDED ? CL_FP_ROUND_TO_NEAREST : CL_FP_INF_NAN));
}

void ocl_test_atomics(const struct ocl_atomic_test *test)
{
    struct launch launch = {.type = ocl_atomic_value_type(test->type),
                            .is_flag = test->families == 1 << OCL_ATOMIC_FLAG};

    launch.calls = ocl_build_atomic_calls(test, &launch.call_count);
    locals[0] = ocl_fit_group(OCL_ATOMIC_GROUP);
    globals[0] = launch.items = launch.call_count * GROUPS_PER_CALL * locals[0];
    if (launch.type->digits && test->own_families == 1 << OCL_ATOMIC_MIN_MAX)
        assert_min_and_max_at_zero(&launch);
    for (enum input input = ALONE; input < INPUT_COUNT; input++) {
        if (!has_input(launch.type, input))
            continue;
        const void *initial = random_values(&launch, input);
        run(&launch, input, initial, random_values(&launch, input));
        for (size_t i = 0; i < launch.call_count; i++)
            if (input != CONTENDED || can_contend(&launch.calls[i]))
                check_call(&launch, i, input);
    }
}
