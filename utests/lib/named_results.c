#include "utests/lib/named_results.h"

static size_t index_of(const struct ocl_named_results *results, const char *name)
{
    size_t index = 0;
    while (index < results->name_count && strcmp(results->names[index], name) != 0)
        index++;
    return index;
}

const struct ocl_named_results *(ocl_named_results)(const char *file, size_t items,
                                                    const char *options)
{
    struct ocl_named_results *results = ocl_alloc_zeroed(sizeof *results);
    struct ocl_text defines = {0};
    char name[64];

    ocl_append(&defines, "%s -DITEMS=%zu", options, items);
    for (const char *use = ocl_kernel_source(file); (use = strstr(use, "RESULT(")); use++) {
        if (sscanf(use, "RESULT(%63[a-z0-9_]", name) != 1 ||
            index_of(results, name) < results->name_count)
            continue;
        OCL_ASSERTM(results->name_count < OCL_MAX_RESULT_NAMES, "the file has too many results");
        ocl_append(&defines, " -DROW_%s=%zu", name, results->name_count);
        results->names[results->name_count++] = ocl_format("%s", name);
    }
    results->items = items;
    results->options = defines.chars;
    results->buffer = ocl_output_buffer(results->name_count * items * sizeof(cl_int));
    return results;
}

const cl_int *(ocl_read_result)(const struct ocl_named_results *results, const char *name)
{
    const size_t index = index_of(results, name);

    if (index == results->name_count)
        ocl_fail("the kernel has no RESULT(%s, ...)", name);
    return (const cl_int *)ocl_read(results->buffer) + index * results->items;
}
