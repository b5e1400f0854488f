#include "utests/lib/building.h"

#include "utests/lib/groups.h"

cl_program ocl_program_from_source(const char *source)
{
    ocl_require_source_form();
    cl_program made;
    ocl_require_compiler();
    OCL_CALL2(clCreateProgramWithSource, made, ctx, 1, &source, NULL);
    return made;
}

void ocl_assert_built(const char *call, cl_int status, cl_program built)
{
    if (status == CL_SUCCESS)
        return;
    ocl_give_status(call, status, CL_SUCCESS, CL_SUCCESS);
    OCL_FAIL("%s gave %s; %s", call, ocl_error_name(status),
             built ? ocl_build_report(built) : "it left no program");
}

cl_program ocl_built(cl_program unbuilt, const char *options)
{
    const cl_int status = clBuildProgram(unbuilt, 1, &device, options, NULL, NULL);
    ocl_assert_built("clBuildProgram", status, unbuilt);
    return unbuilt;
}

cl_program ocl_compiled(const char *source, const char *options)
{
    ocl_require_linker();
    cl_program object = ocl_program_from_source(source);
    const cl_int status = clCompileProgram(object, 1, &device, options, 0, NULL, NULL, NULL, NULL);
    ocl_assert_built("clCompileProgram", status, object);
    return object;
}

cl_program ocl_linked(const cl_program *inputs, cl_uint count, const char *options)
{
    cl_int status;
    cl_program result = clLinkProgram(ctx, 1, &device, options, count, inputs, NULL, NULL, &status);
    ocl_assert_built("clLinkProgram", status, result);
    return result;
}

cl_program_binary_type ocl_binary_type(cl_program built)
{
    return OCL_QUERY(clGetProgramBuildInfo, built, device, CL_PROGRAM_BINARY_TYPE);
}

void *ocl_binary_of(cl_program built, size_t *size)
{
    OCL_CALL(clGetProgramInfo, built, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL);
    OCL_ASSERT(*size > 0);
    unsigned char *binary = ocl_alloc(*size);
    OCL_CALL(clGetProgramInfo, built, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    return binary;
}

static size_t kernel_length(const char *start)
{
    const char *end = strstr(start, "\n}");
    return end ? (size_t)(end + 2 - start) : strlen(start);
}

/* Blanks out each kernel that the one at `start` does not call. Lines keep their numbers. */
static const char *without_other_kernels(const char *source, const char *start)
{
    char *own = ocl_format("%s", source);
    const char *kept = ocl_format("%.*s", (int)kernel_length(start), start);
    for (char *line = own, other[128]; (line = strchr(line, '\n')) && *++line;)
        if (sscanf(line + strspn(line, "_"), "kernel void %127[^(]", other) == 1 &&
            !strstr(kept, ocl_format(" %s(", other)))
            for (char *letter = line + kernel_length(line); letter-- > line;)
                *letter = *letter == '\n' ? '\n' : ' ';
    return own;
}

void ocl_kernel_among_others(const char *file, const char *name, const char *options)
{
    const char *source = ocl_kernel_source(file);
    const char *start = strstr(source, ocl_format("kernel void %s(", name));
    OCL_ASSERTM(start, ocl_format("%s has no kernel %s", file, name));
    const char **parts = ocl_alloc_zeroed((strlen(source) / 8 + 2) * sizeof *parts), **next = parts;
    *next++ = without_other_kernels(source, start);
    for (const char *other = source; (other = strstr(other, "kernel void ")); other++)
        *next++ = without_other_kernels(source, other);
    ocl_build_shared(source, parts, 0, options);
    ocl_kernel(name);
}

const char *ocl_probe_source(const char *preamble, const char *expression)
{
    return ocl_format("%s\nkernel void probe(global int *out) { *out = %s; }\n", preamble,
                      expression);
}

/* In words, so that the tests of the API need no assembler. */
const void *ocl_sample_module(size_t *bytes)
{
#define OP(code, ...) (sizeof((cl_uint[]){0, ##__VA_ARGS__}) / 4 << 16 | (code)), ##__VA_ARGS__
    enum { VOID = 1, INT, POINTER, SIGNATURE, CONSTANT, PROBE, OUT, BLOCK, IDS };
    const cl_uint physical = ocl_device_number(CL_DEVICE_ADDRESS_BITS) == 64 ? 2 : 1;
    const cl_uint words[] = {
        0x07230203,
        0x10000,
        0,
        IDS,
        0,                                        /* the header of SPIR-V 1.0 */
        OP(17, 4),                                /* Capability Addresses */
        OP(17, 6),                                /* Capability Kernel */
        OP(14, physical, 2),                      /* MemoryModel OpenCL */
        OP(15, 6, PROBE, 0x626f7270, 'e'),        /* EntryPoint Kernel "probe" */
        OP(71, CONSTANT, 1, OCL_SAMPLE_CONSTANT), /* Decorate SpecId */
        OP(19, VOID),                             /* TypeVoid */
        OP(21, INT, 32, 0),                       /* TypeInt */
        OP(32, POINTER, 5, INT),                  /* TypePointer CrossWorkgroup */
        OP(33, SIGNATURE, VOID, POINTER),         /* TypeFunction */
        OP(50, INT, CONSTANT, 1),                 /* SpecConstant */
        OP(54, VOID, PROBE, 0, SIGNATURE),        /* Function */
        OP(55, POINTER, OUT),                     /* FunctionParameter */
        OP(248, BLOCK),                           /* Label */
        OP(62, OUT, CONSTANT),                    /* Store */
        OP(253),                                  /* Return */
        OP(56),                                   /* FunctionEnd */
    };
    *bytes = sizeof words;
    return memcpy(ocl_alloc(sizeof words), words, sizeof words);
}

cl_int ocl_probe_value(cl_program executable)
{
    program = executable;
    ocl_kernel("probe");
    buf[0] = ocl_output_buffer(sizeof(cl_int));
    OCL_ARGS(buf[0]);
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);
    const cl_int *value = ocl_read(buf[0]);
    OCL_CALL(clReleaseKernel, kernel);
    kernel = NULL;
    return *value;
}

void ocl_check_probe(const char *check, cl_program executable, cl_int expected)
{
    struct ocl_tally tally = {0};
    const cl_int value = ocl_probe_value(executable);
    if (value != expected) {
        ocl_give_answer(&tally, value, expected, expected);
        ocl_tally_wrong(&tally, "the kernel stored %d, and should store %d", value, expected);
    }
    OCL_CHECK_TALLY(&tally, 1, "%s", check);
}

void ocl_check_sample(const char *check, cl_program executable, size_t group_size)
{
    static const cl_uint primes[] = {2, 3, 5, 7}, stamp = 1000000;
    const struct {
        cl_uchar offset;
        cl_uint4 factors;
    } scale = {200, {{1, 2, 3, 1000}}};

    program = executable;
    ocl_kernel("sample");
    const size_t items = locals[0] = ocl_fit_group(group_size);
    globals[0] = 3 * items;
    buf[0] = ocl_output_buffer(globals[0] * sizeof(cl_uint));
    OCL_ARGS(buf[0], scale);
    OCL_SET_ARG(2, items * sizeof(cl_uint), NULL);
    OCL_NDRANGE(1);

    const cl_uint *out = ocl_read(buf[0]);
    struct ocl_tally tally = {0};
    for (size_t i = 0; i < globals[0]; i++) {
        const size_t mirror = i / items * items + items - 1 - i % items;
        const cl_uint right =
            stamp + mirror * scale.factors.s[3] + scale.offset + primes[mirror % 4];
        if (out[i] == right)
            continue;
        ocl_give_range(&tally, &out[i], sizeof right, right, right);
        ocl_tally_wrong(&tally, "out[%zu] is %u and should be %u", i, out[i], right);
    }
    OCL_CHECK_TALLY(&tally, globals[0], "%s", check);
}
