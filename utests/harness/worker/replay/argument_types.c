#include "argument_types.h"

#include "lookup.h"
#include "text.h"

#include <inttypes.h>

enum { PROBED_FIELDS = 256, PROBED_BYTES = 4096 };

/* Every number in the type becomes -1, whose bytes show what kind of number it is. The braces of
 * members may be left out, and `rest` takes the values that remain. */
static const char probe_format[] =
    "%s\n__constant struct { %s first; char rest[%d]; } clafoutis_sample = {%s};\n"
    "__kernel void clafoutis_probe(__global uint *size, __global uchar *bytes) {\n"
    "    *size = sizeof clafoutis_sample.first;\n"
    "    for (uint i = 0; i < sizeof clafoutis_sample.first && i < %d; i++)\n"
    "        bytes[i] = ((__constant uchar *)&clafoutis_sample)[i];\n"
    "}\n";

/* Straight from source whatever --via says, and NULL if that fails. */
static cl_kernel try_kernel(const struct saved_launch *launch, size_t changed, const char *source,
                            const char *name)
{
    const struct saved_case *saved = launch->saved;
    cl_program *objects = ocl_alloc(saved->unit_count * sizeof(cl_program)), built = NULL;
    for (size_t i = 0; i < saved->unit_count; i++) {
        const char *text = i == changed ? source : launch->texts[i].start;
        const char *own = saved->units[i].options;
        const char *options = ocl_format("%s -cl-kernel-arg-info -w", own ? own : "");
        if (saved->units[i].is_spirv)
            return NULL;
        OCL_CALL2(clCreateProgramWithSource, built, ctx, 1, &text, NULL);
        objects[i] = built;
        if ((saved->link_options
                 ? clCompileProgram(built, 1, &device, options, 0, NULL, NULL, NULL, NULL)
                 : clBuildProgram(built, 1, &device, options, NULL, NULL)) != CL_SUCCESS)
            return NULL;
    }
    if (saved->link_options)
        built = clLinkProgram(ctx, 1, &device, NULL, saved->unit_count, objects, NULL, NULL, NULL);
    return built ? clCreateKernel(built, name, NULL) : NULL;
}

static const char *type_name(cl_kernel asked, cl_uint index)
{
    char name[256] = "";
    if (!asked || clGetKernelArgInfo(asked, index, CL_KERNEL_ARG_TYPE_NAME, sizeof name - 1, name,
                                     NULL) != CL_SUCCESS)
        return NULL;
    name[strcspn(name, "*")] = '\0';
    return ocl_format("%s", text_trim(name));
}

static const struct ocl_type *type_of_minus_one(const char *bytes, size_t left, bool is_whole)
{
    static const enum ocl_type_id tried[] = {OCL_DOUBLE, OCL_FLOAT, OCL_HALF,
                                             OCL_LONG,   OCL_INT,   OCL_SHORT};
    for (size_t i = 0; i < COUNT(tried); i++) {
        const struct ocl_type *type = &ocl_types[tried[i]];
        uint64_t minus_one = 0;
        ocl_put_value(type, &minus_one, 0, -1);
        if ((type->digits ? type->size <= left : is_whole && type->size == left) &&
            memcmp(bytes, &minus_one, type->size) == 0)
            return type;
    }
    return *bytes ? &ocl_types[OCL_UCHAR] : NULL;
}

static struct element_layout layout_of_sample(const char *bytes, size_t size)
{
    struct element_layout layout = {0};
    while (layout.stride < size) {
        const size_t at = layout.stride;
        const struct ocl_type *type = type_of_minus_one(bytes + at, size - at, at == 0);
        if (type && at % type->size == 0)
            layout_add(&layout, type);
        else if (bytes[at])
            layout_add(&layout, &ocl_types[OCL_UCHAR]);
        else
            layout.stride++;
    }
    /* With more numbers than values, the last ones would pass for padding. */
    if (layout.count >= PROBED_FIELDS)
        layout_free(&layout);
    return layout;
}

static struct element_layout probe(const struct saved_launch *launch, size_t unit, const char *type)
{
    struct ocl_text values = {0};
    for (int i = 0; i < PROBED_FIELDS; i++)
        ocl_append(&values, "-1,");
    const char *source = ocl_format(probe_format, (const char *)launch->texts[unit].start, type,
                                    PROBED_FIELDS, values.chars, PROBED_BYTES);
    cl_kernel probing = try_kernel(launch, unit, source, "clafoutis_probe");
    if (!probing)
        return (struct element_layout){0};
    cl_mem answers[] = {ocl_input_buffer(&(cl_uint){0}, sizeof(cl_uint)),
                        ocl_input_buffer(ocl_alloc_zeroed(PROBED_BYTES), PROBED_BYTES)};
    for (cl_uint i = 0; i < COUNT(answers); i++)
        OCL_CALL(clSetKernelArg, probing, i, sizeof(cl_mem), &answers[i]);
    OCL_CALL(clEnqueueTask, queue, probing, 0, NULL, NULL);
    const cl_uint size = *(cl_uint *)ocl_read(answers[0]);
    return layout_of_sample(ocl_read(answers[1]), size <= PROBED_BYTES ? size : 0);
}

static struct element_layout find_layout(const struct saved_launch *launch, cl_uint index)
{
    const struct saved_case *saved = launch->saved;
    struct element_layout layout = {0};
    for (size_t i = 0; i < saved->unit_count && !layout.count; i++)
        if (saved->units[i].is_spirv)
            layout = layout_from_spirv(launch->texts[i], saved->kernel, index);
    if (layout.count)
        return layout;
    const char *name = type_name(kernel, index);
    if (!name || !*name)
        name = type_name(try_kernel(launch, SIZE_MAX, NULL, saved->kernel), index);
    if (!name || layout_from_text(name, &layout))
        return layout;
    for (size_t i = 0; i < saved->unit_count && !layout.count; i++)
        if (!saved->units[i].is_spirv)
            layout = probe(launch, i, name);
    return layout;
}

const struct element_layout *argument_layout(const struct saved_launch *launch, cl_uint index)
{
    static struct lookup places;
    static struct element_layout *known;
    static size_t count;
    const char *key =
        ocl_format("%s %" PRIx64 " %u", launch->saved->folder, launch->saved->program_hash, index);
    if (lookup_find(&places, key) == LOOKUP_ABSENT) {
        const struct element_layout found = find_layout(launch, index);
        lookup_add(&places, key, count);
        APPEND(known, count, found);
    }
    return &known[lookup_find(&places, key)];
}
