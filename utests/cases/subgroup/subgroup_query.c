/* The sub-group queries that subgroup_shape leaves, and their errors. */
#include "utests/lib/group_shape.h"
#include "utests/lib/query.h"
#include "utests/lib/variant_list.h"

static const size_t group[] = {1, 1, 1};

static void make_kernel(size_t sub_group_size)
{
    OCL_CREATE_KERNEL_WITH("subgroup_shape", "%s", ocl_require_sub_groups(sub_group_size));
}

/* language_capability holds the number of sub-groups against the compiler's features. */
static void device_offers(void)
{
    ocl_require_version(2, 1);
    const bool has_extension = ocl_has_extension("cl_khr_subgroups");
    const bool is_optional = ocl_has_version(3, 0) && !ocl_has_version(3, 1) && !has_extension;
    const bool offered = ocl_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0;

    if (is_optional && offered)
        ocl_skip("sub-groups without cl_khr_subgroups may have any limits");
    if (!is_optional)
        OCL_CHECK("max_num_sub_groups")
            OCL_ASSERT(ocl_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0);
    if (!offered || has_extension)
        OCL_CHECK("forward_progress")
            OCL_ASSERT_EQUAL(ocl_device_number(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS),
                             has_extension);
}

static const size_t *local_size_for(size_t count, size_t dimensions)
{
    size_t *sides = ocl_output_host(dimensions * sizeof *sides);
    OCL_CALL(ocl_query_sub_groups, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof count, &count,
             dimensions * sizeof *sides, sides, NULL);
    return sides;
}

static void assert_whole_sub_groups(size_t group_size, size_t count)
{
    const struct ocl_shape shape = {"", 1, {group_size, 1, 1}, .global = {group_size, 1, 1}};
    size_t found;

    OCL_ASSERT(group_size <=
               OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE));
    buf[0] = ocl_output_buffer(group_size * sizeof(struct ocl_place));
    buf[1] = ocl_output_buffer(group_size * 3 * sizeof(cl_uint));
    OCL_ARGS(buf[0], buf[1]);
    ocl_launch_shape(&shape);
    const struct ocl_team *teams = ocl_find_teams(&shape, ocl_read(buf[0]), &found);
    OCL_ASSERT_EQUAL(found, count);
    OCL_ASSERT_EQUAL(teams[found - 1].size, teams[0].size);
}

static void local_size(size_t sub_group_size)
{
    ocl_require_version(2, 1);
    make_kernel(sub_group_size);
    const size_t most =
        OCL_QUERY(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);

    for (size_t count = 1; count <= 3; count += 2)
        OCL_CHECK("count_%zu", count) {
            const size_t *sides = local_size_for(count, count);
            /* Zeros say that no group has this count. */
            OCL_ASSERT_EACH_EQUAL(i, count - 1, sides[i + 1], (size_t)(sides[0] != 0));
            if (sides[0])
                assert_whole_sub_groups(sides[0], count);
            OCL_ASSERT(sides[0] || count > 1 || sub_group_size > most);
        }
    OCL_CHECK("too_many") {
        const size_t *sides = local_size_for(most + 1, 3);
        OCL_ASSERT_EACH_EQUAL(i, 3, sides[i], (size_t)0);
    }
}

static void counts(void)
{
    ocl_require_version(2, 1);
    make_kernel(0);
    OCL_CHECK("max_num_sub_groups") {
        const size_t most = ocl_sub_group_number(CL_KERNEL_MAX_NUM_SUB_GROUPS, NULL);
        const size_t limit = ocl_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS);
        ocl_trying("the kernel allows %zu sub-groups, and the device %zu", most, limit);
        OCL_ASSERT(most >= 1 && most <= limit);
    }
    OCL_CHECK("compile_num_sub_groups")
        OCL_ASSERT_EQUAL(ocl_sub_group_number(CL_KERNEL_COMPILE_NUM_SUB_GROUPS, NULL), 0);
}

static void required_size(size_t size)
{
    ocl_require_extension("cl_intel_required_subgroup_size");
    make_kernel(size);
    OCL_ASSERT_EQUAL(ocl_sub_group_number(CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, NULL), size);
}

/* Any amount may be right. */
static void spilled_memory(void)
{
    ocl_require_extension("cl_intel_required_subgroup_size");
    make_kernel(0);
    ocl_answer_of_size(OCL_OF(GROUP, kernel), CL_KERNEL_SPILL_MEM_SIZE_INTEL, sizeof(cl_ulong));
}

static void extension_function(void)
{
    __typeof__(&clGetKernelSubGroupInfo) ask =
        ocl_extension_function("cl_khr_subgroups", "clGetKernelSubGroupInfoKHR");

    make_kernel(0);
    OCL_ASSERT_EQUAL(OCL_QUERY(ask, kernel, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR,
                               sizeof group, group),
                     1);
}

static cl_int asked(cl_kernel_sub_group_info query, size_t input_size, const void *input,
                    size_t capacity)
{
    size_t answer[3];
    make_kernel(0);
    return ocl_query_sub_groups(query, input_size, input, capacity, answer, NULL);
}

static cl_int asked_without_sub_groups(void)
{
    size_t answer;
    ocl_require_version(3, 0);
    if (ocl_has_sub_groups())
        ocl_skip("the device has sub-groups");
    OCL_CREATE_KERNEL_FROM_SOURCE("kernel void empty(void) {}", "empty", NULL);
    return ocl_query_sub_groups(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof group, group,
                                sizeof answer, &answer, NULL);
}

static void subgroup_query(void)
{
    const cl_kernel_sub_group_info size = CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE;
    const cl_kernel_sub_group_info count = CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
    const cl_kernel_sub_group_info sides = CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT;
    const size_t one = sizeof(size_t);

    OCL_VARIANT("device", device_offers());
    OCL_VARIANT("local_size", local_size(0));
    OCL_VARIANT("local_size_by_8", local_size(8));
    OCL_VARIANT("counts", counts());
    OCL_VARIANT("no_required_size", required_size(0));
    OCL_VARIANT("required_size", required_size(8));
    OCL_VARIANT("spilled_memory", spilled_memory());
    OCL_VARIANT("extension_function", extension_function());

    ocl_errors_of_clause("Kernel Object Queries");
    OCL_REFUSED("unknown_name", CL_INVALID_VALUE, asked, OCL_UNKNOWN_NAME, one, group, one);
    OCL_REFUSED("short_answer", CL_INVALID_VALUE, asked, size, one, group, one - 1);
    OCL_REFUSED("size_without_input", CL_INVALID_VALUE, asked, size, one, NULL, one);
    OCL_REFUSED("size_of_empty_input", CL_INVALID_VALUE, asked, size, 0, group, one);
    OCL_REFUSED("count_without_input", CL_INVALID_VALUE, asked, count, one, NULL, one);
    OCL_REFUSED("count_of_odd_input", CL_INVALID_VALUE, asked, count, one + 1, group, one);
    OCL_REFUSED("local_size_without_input", CL_INVALID_VALUE, asked, sides, one, NULL, one);
    OCL_REFUSED("not_offered", CL_INVALID_OPERATION, asked_without_sub_groups, );
}

OCL_LIST_CASE(subgroup_query, "What the device and a kernel say of their sub-groups.")

OCL_CLAUSE("Kernel Object Queries; Querying Devices")
