#include "programs.h"

#include "case_facts.h"
#include "hash.h"
#include "program_forms.h"
#include "steps.h"
#include "text.h"
#include "timing.h"
#include "utests/utest_helper.h"

#include <inttypes.h>

enum { KEPT_PROGRAMS = 32 };

static struct kept_program {
    char *source, *options;
    cl_program program;
    enum ocl_form form;
    struct build build;
} kept[KEPT_PROGRAMS];
static size_t next_to_replace, builds;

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

size_t programs_builds(void)
{
    return builds;
}

static bool succeeded(struct build build)
{
    return !build.tool_failure && build.status == CL_SUCCESS;
}

cl_program programs_assert_built(struct build build, const char *options)
{
    if (build.tool_failure)
        ocl_skip_for_machine("%s", build.tool_failure);
    if (build.status == CL_SUCCESS) {
        builds++;
        return program;
    }
    ocl_give_status(build.call, build.status, CL_SUCCESS, CL_SUCCESS);
    ocl_fail("%s returned %s (%d) with options '%s'; %s", build.call, ocl_error_name(build.status),
             build.status, options ? options : "", ocl_build_report(program));
}

/* `text` may be NULL. */
static void note_build(const char *text, const char *options)
{
    if (timing_is_repeating())
        return;
    facts_add_to_identity(text);
    facts_add_to_identity(options);
}

cl_program ocl_build_afresh(const char *source, const char *options)
{
    /* Not the source, which a benchmark of cold builds changes every time. */
    note_build(NULL, options);
    return programs_assert_built(forms_build_source(source, options), options);
}

cl_program ocl_build_spirv(const void *module, size_t bytes, const char *options)
{
    note_build(ocl_format("%" PRIx64, hash_bytes(HASH_START, module, bytes)), options);
    return programs_assert_built(forms_build_module((struct ocl_module){module, bytes}, options),
                                 options);
}

static bool belongs_to_context(cl_program built)
{
    cl_context owner = NULL;
    clGetProgramInfo(built, CL_PROGRAM_CONTEXT, sizeof owner, &owner, NULL);
    return owner == ctx;
}

/* Makes `program` the kept build of the source, and returns how that build went. */
static struct build build_once(const char *source, const char *options)
{
    note_build(source, options);
    for (const struct kept_program *entry = kept; entry < kept + KEPT_PROGRAMS; entry++)
        if (text_equal(entry->source, source) && text_equal(entry->options, options) &&
            entry->form == forms_current() && belongs_to_context(entry->program)) {
            OCL_CALL(clRetainProgram, entry->program);
            program = entry->program;
            return entry->build;
        }

    const struct build build = forms_build_source(source, options);
    if (build.tool_failure)
        return build;
    struct kept_program *entry = &kept[next_to_replace++ % KEPT_PROGRAMS];
    release_kept(entry);
    OCL_CALL((clRetainProgram), program);
    *entry = (struct kept_program){text_copy(source), text_copy(options), program, forms_current(),
                                   build};
    return build;
}

cl_program ocl_build(const char *source, const char *options)
{
    return programs_assert_built(build_once(source, options), options);
}

bool ocl_builds(const char *source, const char *options)
{
    return succeeded(build_once(source, options));
}

cl_program ocl_build_shared(const char *whole_source, const char *const *parts, size_t own,
                            const char *options)
{
    const struct build build = build_once(whole_source, options);
    if (succeeded(build))
        return programs_assert_built(build, options);
    if (build.tool_failure)
        return ocl_build(parts[own], options);
    struct ocl_tally whole = {0};
    ocl_tally_wrong(&whole,
                    "the program that this variant shares with others does not build:\n%.1500s",
                    ocl_build_report(program));
    bool all_parts_build = true;
    /* A part on which a tool fails is a skip, so it cannot take the blame for the whole. */
    for (size_t i = 0; parts[i] && all_parts_build; i++)
        all_parts_build = build_once(parts[i], options).status == CL_SUCCESS;
    ocl_build(parts[own], options);
    /* Together the parts may exceed an embedded device's small memories. */
    if (all_parts_build && !ocl_is_embedded()) {
        ocl_give_status(build.call, build.status, CL_SUCCESS, CL_SUCCESS);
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
