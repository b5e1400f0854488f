/* The time from source to the first finished launch, with and without the driver's cache. Many
 * drivers generate code at that launch, so the build alone would miss most of the compiler. */
#include "utests/utest_helper.h"

#include <sys/random.h>

enum { GROUP_SIZE = 32, ITEMS = 2 * GROUP_SIZE };

/* A kernel is a sequence of stages, each of which scrambles every work-item's x. */
struct stage_kind {
    const char *macro;
    cl_uint (*model)(const cl_uint *group, size_t item, cl_uint stage);
};

static cl_uint mix(cl_uint x, cl_uint stage)
{
    return (x ^ x >> (stage % 13 + 3)) * (2 * stage + 0x9e3779b1) + stage;
}

static cl_uint branch_model(const cl_uint *group, size_t item, cl_uint stage)
{
    cl_uint x = group[item];

    for (cl_uint turns = x >> 30; turns > 0; turns--)
        x = mix(x, stage);
    return x & 16 ? mix(x, stage + 1) : x / (stage + 3) + ~x;
}

static cl_uint exchange_model(const cl_uint *group, size_t item, cl_uint stage)
{
    return mix(group[item], stage) + group[(item + stage + 1) % GROUP_SIZE];
}

static const struct stage_kind branches = {"BRANCH", branch_model};
static const struct stage_kind exchanges = {"EXCHANGE", exchange_model};

static const char *program_source(const struct stage_kind *kind, size_t stages)
{
    struct ocl_text source = {0};

    ocl_append(&source, "#define GROUP_SIZE %d\n#define STAGES", GROUP_SIZE);
    for (size_t stage = 0; stage < stages; stage++)
        ocl_append(&source, " %s(%zuu)", kind->macro, stage);
    ocl_append(&source, "\n%s", ocl_kernel_source("build_program.cl"));
    return source.chars;
}

/* The salt is a constant in the code, so no cache knows the program at any stage of compiling.
 * It must differ between runs of one seed, and it is no part of the work that results record. */
static cl_uint new_salt(void)
{
    cl_uint salt;

    OCL_ASSERT(getentropy(&salt, sizeof salt) == 0);
    return salt;
}

static void build_salted(const char *source, cl_uint salt)
{
    const char *parts[] = {ocl_format("#define SALT %uu\n", salt), source};

    OCL_CALL2(clCreateProgramWithSource, program, ctx, OCL_COUNT(parts), parts, NULL);
    const cl_int status = clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    if (status != CL_SUCCESS)
        OCL_FAIL("clBuildProgram: %s\n%s", ocl_error_name(status), ocl_build_log(program));
}

static void first_launch(void)
{
    ocl_kernel("build_program");
    ocl_require_group_size(GROUP_SIZE);
    OCL_ARG(0, buf[0]);
    OCL_NDRANGE(1);
}

static void release_program(void)
{
    OCL_CALL(clReleaseKernel, kernel);
    OCL_CALL(clReleaseProgram, program);
}

static void check(const struct stage_kind *kind, size_t stages, cl_uint salt)
{
    cl_uint expected[ITEMS], before[ITEMS];
    const cl_uint *actual = ocl_read(buf[0]);

    for (size_t i = 0; i < ITEMS; i++)
        expected[i] = mix(i + salt, 0);
    for (size_t stage = 0; stage < stages; stage++) {
        memcpy(before, expected, sizeof before);
        for (size_t i = 0; i < ITEMS; i++)
            expected[i] = kind->model(before + i - i % GROUP_SIZE, i % GROUP_SIZE, stage);
    }
    OCL_ASSERT_EACH_EQUAL(i, ITEMS, actual[i], expected[i]);
}

static void time_builds(bool cold)
{
    enum { MAX_STAGES = 100000 };
    const size_t stages = ocl_param("stages");
    cl_uint salt = 1;

    if (stages > MAX_STAGES)
        ocl_skip("a program has at most %d stages", MAX_STAGES);
    const char *source = program_source(ocl_data(), stages);
    buf[0] = ocl_output_buffer(ITEMS * sizeof(cl_uint));
    globals[0] = ITEMS;
    locals[0] = GROUP_SIZE;
    if (!cold) {
        build_salted(source, salt);
        first_launch();
        OCL_FINISH();
        release_program();
    }

    OCL_MEASURE(.counts =
                    cold ? "from a source that no cache has seen to its first finished launch"
                         : "from a source that was built before to its first finished launch") {
        if (cold)
            salt = new_salt();
        OCL_PHASE("build") {
            build_salted(source, salt);
        }
        OCL_PHASE("first_launch") {
            first_launch();
        }
        OCL_UNTIMED() {
            release_program();
        }
    }

    check(ocl_data(), stages, salt);
}

static void build_cold(void)
{
    time_builds(true);
}

static void build_cached(void)
{
    time_builds(false);
}

static void declare_variants(void)
{
    OCL_BENCHMARK("small", .params = "stages=1", .data = &branches);
    OCL_BENCHMARK("large", .params = "stages=48", .data = &branches);
    OCL_BENCHMARK("barriers", .params = "stages=24", .data = &exchanges);
}

OCL_CASE(build_cold, "Times the compiler on a small, a large and a barrier-heavy program.")
{
    declare_variants();
}

OCL_CASE(build_cached, "Times building programs that the driver may have in its cache.")
{
    declare_variants();
}
