#include "programs.h"

#include "case_facts.h"
#include "hash.h"
#include "owned.h"
#include "steps.h"
#include "text.h"
#include "timing.h"
#include "utests/utest_helper.h"

#include <inttypes.h>

enum { KEPT_PROGRAMS = 32 };

static struct kept_program {
    char *source, *options;
    cl_program program;
    cl_int status; /* of its build */
} kept[KEPT_PROGRAMS];
static size_t next_to_replace;

static void release_kept(struct kept_program *entry)
{
    if (entry->program)
        ocl_release_uncounted_program(entry->program);
    free(entry->source);
    free(entry->options);
    *entry = (struct kept_program){0};
}

void programs_release_kept(void)
{
    for (size_t i = 0; i < KEPT_PROGRAMS; i++)
        release_kept(&kept[i]);
}

static cl_int try_to_build(const char *source, const char *options)
{
    ocl_require_compiler();
    OCL_CALL2(clCreateProgramWithSource, program, ctx, 1, &source, NULL);
    return clBuildProgram(program, 1, &device, options, NULL, NULL);
}

static cl_program assert_built(cl_int status, const char *options)
{
    if (status == CL_SUCCESS)
        return program;
    ocl_give_status("clBuildProgram", status, CL_SUCCESS, CL_SUCCESS);
    ocl_fail("clBuildProgram returned %s (%d) with options '%s'; %s", ocl_error_name(status),
             status, options ? options : "", ocl_build_report(program));
}

cl_program ocl_build_afresh(const char *source, const char *options)
{
    /* Not the source, which a benchmark of cold builds changes every time. */
    if (!timing_is_repeating())
        facts_add_to_identity(options);
    return assert_built(try_to_build(source, options), options);
}

cl_program ocl_build_spirv(const void *module, size_t bytes, const char *options)
{
    ocl_require_spirv();
    ocl_require_compiler();
    if (!timing_is_repeating()) {
        facts_add_to_identity(ocl_format("%" PRIx64, hash_bytes(HASH_START, module, bytes)));
        facts_add_to_identity(options);
    }
    if (ocl_has_version(2, 1))
        OCL_CALL2(clCreateProgramWithIL, program, ctx, module, bytes);
    else
        OCL_CALL2(OCL_EXTENSION_FUNCTION("cl_khr_il_program", clCreateProgramWithILKHR), program,
                  ctx, module, bytes);
    if (!owned_serial(program))
        ocl_own_program(program);
    return assert_built(clBuildProgram(program, 1, &device, options, NULL, NULL), options);
}

static bool belongs_to_context(cl_program built)
{
    cl_context owner = NULL;
    clGetProgramInfo(built, CL_PROGRAM_CONTEXT, sizeof owner, &owner, NULL);
    return owner == ctx;
}

/* Makes `program` the kept build of the source, and returns how that build went. */
static cl_int build_once(const char *source, const char *options)
{
    if (!timing_is_repeating()) {
        facts_add_to_identity(source);
        facts_add_to_identity(options);
    }
    for (const struct kept_program *entry = kept; entry < kept + KEPT_PROGRAMS; entry++)
        if (text_equal(entry->source, source) && text_equal(entry->options, options) &&
            belongs_to_context(entry->program)) {
            OCL_CALL(clRetainProgram, entry->program);
            program = entry->program;
            return entry->status;
        }

    const cl_int status = try_to_build(source, options);
    struct kept_program *entry = &kept[next_to_replace++ % KEPT_PROGRAMS];
    release_kept(entry);
    OCL_CALL((clRetainProgram), program);
    *entry = (struct kept_program){text_copy(source), text_copy(options), program, status};
    return status;
}

cl_program ocl_build(const char *source, const char *options)
{
    return assert_built(build_once(source, options), options);
}

cl_program ocl_build_shared(const char *whole_source, const char *const *parts, size_t own,
                            const char *options)
{
    const cl_int status = build_once(whole_source, options);
    if (status == CL_SUCCESS)
        return program;
    struct ocl_tally whole = {0};
    ocl_tally_wrong(&whole,
                    "the program that this variant shares with others does not build:\n%.1500s",
                    ocl_build_report(program));
    bool all_parts_build = true;
    for (size_t i = 0; parts[i] && all_parts_build; i++)
        all_parts_build = build_once(parts[i], options) == CL_SUCCESS;
    ocl_build(parts[own], options);
    /* Together the parts may exceed an embedded device's small memories. */
    if (all_parts_build && !ocl_is_embedded()) {
        ocl_give_status("clBuildProgram", status, CL_SUCCESS, CL_SUCCESS);
        ocl_check_tally(&whole, 1, "whole_program");
    }
    return program;
}

cl_kernel ocl_kernel(const char *name)
{
    cl_int status = CL_SUCCESS;
    kernel = clCreateKernel(program, name, &status);
    if (status != CL_SUCCESS)
        ocl_fail_call(ocl_format("clCreateKernel(\"%s\")", name), status);
    return kernel;
}

cl_kernel ocl_kernel_from_file(const char *file, const char *name, const char *options)
{
    ocl_build(ocl_kernel_source(file), options);
    return ocl_kernel(name);
}

static void record_launch(cl_kernel launched, cl_uint dimensions, const size_t *global,
                          const size_t *local)
{
    char name[256] = "";
    clGetKernelInfo(launched, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL);
    facts_add_launch(name, dimensions, global, local);
}

void ocl_launch(cl_kernel launched, cl_uint dimensions, const size_t *global, const size_t *local)
{
    steps_note_progress();
    const bool has_offset = ocl_offsets[0] || ocl_offsets[1] || ocl_offsets[2];
    OCL_CALL(clEnqueueNDRangeKernel, queue, launched, dimensions, has_offset ? ocl_offsets : NULL,
             global, local, 0, NULL, NULL);
    if (timing_is_first_iteration())
        record_launch(launched, dimensions, global, local);
}
