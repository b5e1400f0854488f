/* Each test is a few work-items that share x, y and the plain `data`, which start at 0. It fails
 * only on an outcome that the memory model forbids. No work-item needs another to make progress. */
#include "utests/lib/atomic_order.h"
#include "utests/lib/groups.h"

enum { ROLES = 4, GROUP = 128, INSTANCES = 2048, INSTANCES_PER_GROUP = 64 };

/* An outcome has these values: four that the work-items read, and the two left at the end. */
static const char value_names[] = "abcdxy";
enum { VALUES = sizeof value_names - 1 };

#define PUBLISH "data = 1; STORE(y, 1, release);"
#define CONSUME "a = LOAD(y, acquire); b = a ? data : 0;"
#define PUBLISH_BY_FENCE(order) "data = 1; FENCE(" #order "); STORE(y, 1, relaxed);"
#define CONSUME_BY_FENCE(order) "a = LOAD(y, relaxed); FENCE(" #order "); b = a ? data : 0;"

/* clang-format off */
static const struct litmus {
    const char *name;
    enum ocl_memory_order atomics, fences; /* the strongest that it uses */
    const char *roles[ROLES];
    const char *required, *forbidden[3];
} tests[] = {
    {"read_read_coherence", OCL_RELAXED, OCL_RELAXED,
     {"STORE(x, 1, relaxed); STORE(x, 2, relaxed);", "a = LOAD(x, relaxed); b = LOAD(x, relaxed);"},
     "x=2", {"a=1 b=0", "a=2 b=0", "a=2 b=1"}},
    {"write_read_coherence", OCL_RELAXED, OCL_RELAXED,
     {"STORE(x, 1, relaxed); a = LOAD(x, relaxed);", "STORE(x, 2, relaxed);"},
     "", {"a=0", "a=2 x=1", "x=0"}},
    {"read_write_coherence", OCL_RELAXED, OCL_RELAXED,
     {"a = LOAD(x, relaxed); STORE(x, 1, relaxed);", "STORE(x, 2, relaxed);"},
     "", {"a=1", "a=2 x=2", "x=0"}},
    {"two_increments", OCL_RELAXED, OCL_RELAXED,
     {"a = INCREMENT(x, relaxed);", "b = INCREMENT(x, relaxed);"},
     "x=2", {"a=0 b=0", "a=1 b=1"}},
    {"message_passing", OCL_ACQ_REL, OCL_RELAXED, {PUBLISH, CONSUME}, "y=1", {"a=1 b=0"}},
    {"message_passing_seq_cst", OCL_SEQ_CST, OCL_RELAXED,
     {"data = 1; STORE(y, 1, seq_cst);", "a = LOAD(y, seq_cst); b = a ? data : 0;"},
     "y=1", {"a=1 b=0"}},
    {"message_passing_increments", OCL_ACQ_REL, OCL_RELAXED,
     {"data = 1; INCREMENT(y, acq_rel);", "a = INCREMENT(y, acq_rel); b = a ? data : 0;"},
     "y=2", {"a=1 b=0"}},
    {"release_sequence", OCL_ACQ_REL, OCL_RELAXED,
     {PUBLISH, "INCREMENT(y, relaxed);", "a = LOAD(y, acquire); b = a == 2 ? data : 0;"},
     "", {"a=2 b=0", "y=0"}},
    {"causality", OCL_ACQ_REL, OCL_RELAXED,
     {"data = 1; STORE(x, 1, release);", "c = LOAD(x, acquire); STORE(y, c, release);", CONSUME},
     "x=1", {"a=1 b=0", "a=1 c=0"}},
    {"load_buffering", OCL_ACQ_REL, OCL_RELAXED,
     {"a = LOAD(x, acquire); STORE(y, 1, release);", "b = LOAD(y, acquire); STORE(x, 1, release);"},
     "x=1 y=1", {"a=1 b=1"}},
    {"store_buffering", OCL_SEQ_CST, OCL_RELAXED,
     {"STORE(x, 1, seq_cst); a = LOAD(y, seq_cst);", "STORE(y, 1, seq_cst); b = LOAD(x, seq_cst);"},
     "x=1 y=1", {"a=0 b=0"}},
    {"crossed_stores", OCL_SEQ_CST, OCL_RELAXED,
     {"STORE(x, 1, seq_cst); STORE(y, 2, seq_cst);", "STORE(y, 1, seq_cst); STORE(x, 2, seq_cst);"},
     "", {"x=1 y=1", "x=0", "y=0"}},
    {"independent_reads", OCL_SEQ_CST, OCL_RELAXED,
     {"STORE(x, 1, seq_cst);", "a = LOAD(x, seq_cst); b = LOAD(y, seq_cst);",
      "STORE(y, 1, seq_cst);", "c = LOAD(y, seq_cst); d = LOAD(x, seq_cst);"},
     "x=1 y=1", {"a=1 b=0 c=1 d=0"}},
    {"message_passing", OCL_RELAXED, OCL_ACQ_REL,
     {PUBLISH_BY_FENCE(release), CONSUME_BY_FENCE(acquire)}, "y=1", {"a=1 b=0"}},
    {"message_passing_acq_rel", OCL_RELAXED, OCL_ACQ_REL,
     {PUBLISH_BY_FENCE(acq_rel), CONSUME_BY_FENCE(acq_rel)}, "y=1", {"a=1 b=0"}},
    {"fence_to_atomic", OCL_ACQ_REL, OCL_ACQ_REL,
     {PUBLISH_BY_FENCE(release), CONSUME}, "y=1", {"a=1 b=0"}},
    {"atomic_to_fence", OCL_ACQ_REL, OCL_ACQ_REL,
     {PUBLISH, CONSUME_BY_FENCE(acquire)}, "y=1", {"a=1 b=0"}},
    {"store_buffering", OCL_RELAXED, OCL_SEQ_CST,
     {"STORE(x, 1, relaxed); FENCE(seq_cst); a = LOAD(y, relaxed);",
      "STORE(y, 1, relaxed); FENCE(seq_cst); b = LOAD(x, relaxed);"},
     "x=1 y=1", {"a=0 b=0"}},
};
/* clang-format on */

/* Where the objects are, and the scopes of the even and of the odd roles. Those differ only from
 * OpenCL 3.1 on, where it is enough that each scope holds the other work-item. */
static const struct setting {
    const char *name;
    bool in_local;
    enum ocl_memory_scope scopes[2];
} settings[] = {
    {"local_work_group", true, {OCL_SCOPE_WORK_GROUP, OCL_SCOPE_WORK_GROUP}},
    {"global_work_group", false, {OCL_SCOPE_WORK_GROUP, OCL_SCOPE_WORK_GROUP}},
    {"device", false, {OCL_SCOPE_DEVICE, OCL_SCOPE_DEVICE}},
    {"all_svm_devices", false, {OCL_SCOPE_ALL_DEVICES, OCL_SCOPE_ALL_DEVICES}},
    {"work_group_with_device", false, {OCL_SCOPE_WORK_GROUP, OCL_SCOPE_DEVICE}},
    {"device_with_all_svm_devices", false, {OCL_SCOPE_DEVICE, OCL_SCOPE_ALL_DEVICES}},
};

static const char *const kinds[] = {"atomics", "fences"};

static bool has_mixed_scopes(const struct setting *setting)
{
    return setting->scopes[0] != setting->scopes[1];
}

static bool has_test(const struct setting *setting, bool by_fences, const struct litmus *test)
{
    /* The second scope is the wider, and a device that has it has the narrower too. */
    const enum ocl_memory_scope scope = setting->scopes[1];

    return by_fences == (test->fences != OCL_RELAXED) && ocl_has_atomics(test->atomics, scope) &&
           (!by_fences || ocl_has_fence(test->fences, scope));
}

static cl_uint role_count(const struct litmus *test)
{
    cl_uint count = 0;
    while (count < ROLES && test->roles[count])
        count++;
    return count;
}

static void build(const struct setting *setting, bool by_fences, const char *language)
{
    struct ocl_text cases[OCL_COUNT(kinds)] = {{0}};
    const char *parts[OCL_COUNT(kinds) + 1] = {0};
    const char *head = ocl_format(
        "#define IN_LOCAL %d\n#define IN_ONE_GROUP %d\n#define INSTANCES_PER_GROUP %d\n"
        "#define SCOPE(role) (role %% 2 ? memory_scope_%s : memory_scope_%s)\n#define CASES",
        setting->in_local, setting->scopes[0] == OCL_SCOPE_WORK_GROUP, INSTANCES_PER_GROUP,
        ocl_memory_scopes[setting->scopes[1]].name, ocl_memory_scopes[setting->scopes[0]].name);
    const char *body = ocl_kernel_source("atomic_litmus.cl");

    for (size_t kind = 0; kind < OCL_COUNT(kinds); kind++) {
        ocl_append(&cases[kind], " ");
        for (size_t i = 0; i < OCL_COUNT(tests); i++)
            for (cl_uint role = 0; role < role_count(&tests[i]); role++)
                if (has_test(setting, kind, &tests[i]))
                    ocl_append(&cases[kind], "\\\n    case %zu: { enum { ROLE = %u }; %s } break; ",
                               i * ROLES + role, role, tests[i].roles[role]);
        parts[kind] = ocl_format("%s%s\n%s", head, cases[kind].chars, body);
    }
    ocl_build_shared(ocl_format("%s%s%s\n%s", head, cases[0].chars, cases[1].chars, body), parts,
                     by_fences, language);
    ocl_kernel("atomic_litmus");
}

/* Whether the outcome has each value of a text such as "a=1 b=0". A value that no role can have
 * stored, poison among them, gives `if_impossible`. */
static bool matches(const cl_uint *outcome, const char *values, bool if_impossible)
{
    bool all_equal = true;

    for (const char *sign = values; (sign = strchr(sign, '=')); sign++) {
        const cl_uint value = outcome[strchr(value_names, sign[-1]) - value_names];
        if (value > 2)
            return if_impossible;
        all_equal &= value == (cl_uint)(sign[1] - '0');
    }
    return all_equal;
}

static bool is_allowed(const struct litmus *test, const cl_uint *outcome)
{
    for (size_t i = 0; i < OCL_COUNT(test->forbidden) && test->forbidden[i]; i++)
        if (matches(outcome, test->forbidden[i], true))
            return false;
    return matches(outcome, test->required, false);
}

static void check_test(const struct setting *setting, const struct litmus *test)
{
    const bool in_one_group = setting->scopes[0] == OCL_SCOPE_WORK_GROUP;
    const size_t bytes = INSTANCES * sizeof(cl_uint);
    /* A CPU's threads take long to start, and its loads are quick. */
    const cl_uint patience = ocl_is_cpu() ? 1 << 21 : 1 << 14, roles = role_count(test);
    const void *zeros = ocl_alloc_zeroed(bytes);

    for (int i = 0; i < 4; i++)
        buf[i] = ocl_input_buffer(zeros, bytes);
    buf[4] = ocl_output_buffer(VALUES * bytes);
    OCL_ARGS(buf[0], buf[1], buf[2], buf[3], buf[4], (cl_uint){(test - tests) * ROLES}, roles,
             patience);
    OCL_ARG(8, (cl_uint){INSTANCES});
    globals[0] = locals[0] * (in_one_group ? INSTANCES / INSTANCES_PER_GROUP : roles);
    OCL_NDRANGE(1);

    const cl_uint *x = ocl_read(buf[0]), *y = ocl_read(buf[1]);
    cl_uint *outcome = ocl_read(buf[4]);
    struct ocl_tally tally = {0};
    for (size_t i = 0; i < INSTANCES; i++, outcome += VALUES) {
        outcome[4] = x[i];
        outcome[5] = y[i];
        if (!is_allowed(test, outcome))
            ocl_tally_wrong(
                &tally, "a forbidden outcome, where -1 is unused: a=%d b=%d c=%d d=%d x=%d y=%d",
                outcome[0], outcome[1], outcome[2], outcome[3], x[i], y[i]);
    }
    OCL_ASSERT_TALLY(&tally, INSTANCES);
}

static void atomic_litmus(void)
{
    const struct setting *setting = ocl_axis_row("setting");
    const bool by_fences = ocl_axis_value("kind");
    const char *language = ocl_require_atomic_scope(setting->scopes[1]);

    if (has_mixed_scopes(setting))
        ocl_require_version(3, 1);
    if (by_fences && !ocl_has_fence(OCL_ACQ_REL, setting->scopes[1]))
        ocl_skip("needs fences of the %s scope", ocl_memory_scopes[setting->scopes[1]].name);
    build(setting, by_fences, language);
    locals[0] = 1;
    if (setting->scopes[0] == OCL_SCOPE_WORK_GROUP) {
        ocl_require_group_shape(ROLES, 1, 1);
        locals[0] = ocl_fit_group(GROUP);
    }
    for (size_t i = 0; i < OCL_COUNT(tests); i++)
        if (has_test(setting, by_fences, &tests[i]))
            OCL_CHECK("%s", tests[i].name)
                check_test(setting, &tests[i]);
}

OCL_CASE(atomic_litmus, "Outcomes that the memory model forbids never come about.")
{
    OCL_AXIS(setting, settings)
        OCL_AXIS_NAMES(kind, kinds)
            OCL_UTEST("{setting}_{kind}",
                      .covers = has_mixed_scopes(setting)
                                    ? "OpenCL_3.1"
                                    : ocl_memory_scopes[setting->scopes[1]].feature);
}

OCL_CLAUSE("Memory Ordering Rules; Atomic Operations; Fence Operations")
OCL_COVERS("__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst")
