/* Runs a tree on the device, against the model. */
#include "tree.h"

#include <unistd.h>

enum { SHOWN_DIFFERENCES = 4 };

struct ocl_tree_limits ocl_tree_limits_of_device(void)
{
    struct ocl_tree_limits limits = {ocl_device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE),
                                     .local_bytes = ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE)};
    memcpy(limits.sides, ocl_max_group_sides(), sizeof limits.sides);
    OCL_FOR_EACH_TYPE(type, OCL_CORE_TYPES)
        limits.types |= ocl_has_type(type) << (type - ocl_types);
    /* An embedded device may round toward zero. */
    if (!(ocl_device_number(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_ROUND_TO_NEAREST))
        limits.types &= ~OCL_FLOATS;
    if (ocl_has_language(3, 0) || ocl_has_language(2, 0)) {
        limits.language = ocl_has_language(3, 0) ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
        limits.has_collectives = !ocl_has_language(3, 0) ||
                                 ocl_has_feature("__opencl_c_work_group_collective_functions");
        limits.has_sub_groups =
            ocl_has_extension("cl_khr_subgroups") || ocl_has_feature("__opencl_c_subgroups");
    }
    return limits;
}

static const char *options_of(const struct ocl_tree *tree)
{
    return ocl_format("-w %s%s", tree->language ? tree->language : "",
                      tree->is_unoptimized ? " -cl-opt-disable" : "");
}

void ocl_tree_build(struct ocl_tree *tree, bool is_cold)
{
    const char *source = ocl_tree_source(tree);
    /* Some drivers key their cache on the preprocessed source, so a comment would not do. */
    if (is_cold)
        source =
            ocl_format("%stypedef int uncached_%d_%.0f;\n", source, (int)getpid(), ocl_now() * 1e6);
    ocl_build_afresh(source, options_of(tree));
    ocl_kernel(tree->kernel.name);
}

void ocl_tree_build_salted(struct ocl_tree *tree, cl_uint salt)
{
    const char *source = ocl_tree_source(tree);
    const struct variable *output = tree->kernel.variables;
    while (!is_buffer(output) || output->is_read_only)
        output = output->next;
    /* The kernel gets a last statement, for a size that no launch has. */
    ocl_build_afresh(ocl_format("%.*s    if (get_global_size(0) == %uu)\n        %s[0] = 0;\n}\n",
                                (int)(strrchr(source, '}') - source), source, salt | 1U << 30,
                                output->name),
                     options_of(tree));
    ocl_kernel(tree->kernel.name);
}

void ocl_tree_launch(struct ocl_tree *tree)
{
    cl_uint index = 0;
    for (struct variable *each = tree->kernel.variables; each; each = each->next)
        if (is_buffer(each)) {
            each->object = ocl_input_buffer(each->contents, buffer_bytes(tree, each));
            OCL_ARG(index, each->object);
            index++;
        }
    for (int d = 0; d < 3; d++) {
        locals[d] = tree->shape[d];
        globals[d] = tree->shape[d] * tree->groups[d];
        ocl_offsets[d] = tree->offsets[d];
    }
    OCL_NDRANGE(tree->dimensions);
    OCL_FINISH();
}

struct differences {
    size_t wrong, total;
    struct ocl_text list;
};

static void compare(const struct ocl_tree *tree, const struct variable *buffer, const char *seen,
                    struct differences *differences)
{
    const struct ocl_type *type = buffer->type.scalar;
    const size_t width = buffer->type.width, stride = ocl_padded_width(width);
    for (size_t i = 0; i < element_count(tree, buffer) * stride; i++) {
        if (i % stride >= width)
            continue;
        const uint64_t right = ocl_get_bits(type, buffer->memory, i);
        differences->total++;
        if (ocl_get_bits(type, seen, i) == right)
            continue;
        if (!differences->wrong)
            ocl_give_evidence(NULL, &(struct ocl_evidence){seen + i * type->size, type->size,
                                                           is_real(buffer->type), .count = 1,
                                                           .allowed = {{right, right}}});
        if (differences->wrong++ < SHOWN_DIFFERENCES)
            ocl_append(&differences->list, "%s[%zu]%s is %.20Lg and should be %.20Lg\n",
                       buffer->name, i / stride, width > 1 ? ocl_format(".s%zx", i % stride) : "",
                       ocl_get_value(type, seen, i), ocl_from_bits(type, right));
    }
}

void ocl_tree_check_results(struct ocl_tree *tree)
{
    /* The layout comes before the buffer that depends on it. */
    struct differences differences = {0};
    for (const struct variable *each = tree->kernel.variables; each; each = each->next) {
        const void *seen = is_buffer(each) ? ocl_read(each->object) : NULL;
        if (seen && each == tree->layout)
            OCL_ASSERT(ocl_tree_predict(tree, seen));
        else if (seen)
            compare(tree, each, seen, &differences);
    }
    OCL_ASSERTM(!differences.wrong,
                ocl_format("%zu of %zu results are wrong\n%sbuilt with \"%s\" from:\n%s",
                           differences.wrong, differences.total, differences.list.chars,
                           options_of(tree), ocl_tree_source(tree)));
}
