#include "build_program.h"

#include "utests/api/spirv_translation.h"

enum { GROUP_SIZE = 32, ITEMS = 2 * GROUP_SIZE, MAX_STAGES = 100000 };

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

static const struct {
    const char *name, *params;
    const struct stage_kind *kind;
} programs[] = {{"small", "stages=1", &branches},
                {"large", "stages=48", &branches},
                {"barriers", "stages=24", &exchanges}};

void ocl_declare_stages(void)
{
    OCL_AXIS(size, programs)
        OCL_BENCHMARK("{size}", .params = size->params, .data = size->kind);
}

void ocl_declare_spirv_stages(void)
{
    OCL_AXIS(size, programs)
        OCL_AXIS_NAMES(form, (const char *[]){"spirv"})
            OCL_BENCHMARK("{size}_{form}", .params = size->params, .data = size->kind,
                          .slow = true);
}

const char *ocl_prepare_stages(void)
{
    const struct stage_kind *kind = ocl_data();
    struct ocl_text source = {0};

    if (ocl_param("stages") > MAX_STAGES)
        ocl_skip("a program has at most %d stages", MAX_STAGES);
    buf[0] = ocl_output_buffer(ITEMS * sizeof(cl_uint));
    globals[0] = ITEMS;
    locals[0] = GROUP_SIZE;
    ocl_append(&source, "#define GROUP_SIZE %d\n#define STAGES", GROUP_SIZE);
    for (size_t stage = 0; stage < ocl_param("stages"); stage++)
        ocl_append(&source, " %s(%zuu)", kind->macro, stage);
    ocl_append(&source, "\n%s", ocl_kernel_source("build_program.cl"));
    return source.chars;
}

void ocl_build_and_launch_stages(const char *source, cl_uint salt)
{
    const char *salted = ocl_format("#define SALT %uu\n%s", salt, source);
    struct ocl_module module = {0};

    if (ocl_has_axis("form"))
        OCL_UNTIMED() {
            module = ocl_compile_spirv(salted, NULL);
        }
    OCL_PHASE("build") {
        if (module.bytes)
            ocl_build_spirv(module.bytes, module.size, NULL);
        else
            ocl_build_afresh(salted, NULL);
    }
    OCL_PHASE("first_launch") {
        ocl_kernel("build_program");
        ocl_require_group_size(GROUP_SIZE);
        OCL_ARGS(buf[0]);
        OCL_NDRANGE(1);
    }
    OCL_UNTIMED() {
        OCL_CALL(clReleaseKernel, kernel);
        OCL_CALL(clReleaseProgram, program);
    }
}

void ocl_assert_stages(cl_uint salt)
{
    const struct stage_kind *kind = ocl_data();
    const cl_uint *actual = ocl_read(buf[0]);
    cl_uint expected[ITEMS], before[ITEMS];

    for (size_t i = 0; i < ITEMS; i++)
        expected[i] = mix(i + salt, 0);
    for (size_t stage = 0; stage < ocl_param("stages"); stage++) {
        memcpy(before, expected, sizeof before);
        for (size_t i = 0; i < ITEMS; i++)
            expected[i] = kind->model(before + i - i % GROUP_SIZE, i % GROUP_SIZE, stage);
    }
    OCL_ASSERT_EACH_EQUAL(i, ITEMS, actual[i], expected[i]);
}
