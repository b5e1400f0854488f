/* What the version that a device reports obliges it to, and its lists of names with versions. */
#include "utests/lib/query.h"

static void check_extensions(const char *const *names)
{
    for (; *names; names++)
        OCL_CHECK("%s", *names)
            OCL_ASSERT(ocl_has_extension(*names));
}

static void device_version(void)
{
    check_extensions(
        (const char *[]){"cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics",
                         "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics",
                         "cl_khr_local_int32_extended_atomics", NULL});
}

static void of_3_1(void)
{
    ocl_require_version(3, 1);
    check_extensions((const char *[]){"cl_khr_device_uuid", "cl_khr_extended_bit_ops",
                                      "cl_khr_integer_dot_product", "cl_khr_spirv_queries",
                                      "cl_khr_subgroup_extended_types", "cl_khr_subgroup_rotate",
                                      "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative",
                                      "cl_khr_suggested_local_work_size", NULL});
    OCL_CHECK("sub_groups")
        OCL_ASSERT(ocl_device_number(CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0);
    for (int minor = 0; minor <= 4; minor++)
        OCL_CHECK("spirv_1_%d", minor)
            OCL_ASSERT(
                strstr(ocl_device_text(CL_DEVICE_IL_VERSION), ocl_format("SPIR-V_1.%d", minor)));
}

static void languages(void)
{
    ocl_require_version(3, 0);
    ocl_require_compiler();
    for (int minor = 0; minor <= 2; minor++)
        OCL_CHECK("opencl_c_1_%d", minor)
            OCL_ASSERT(ocl_has_language(1, minor));
    for (int minor = 0; minor <= ocl_has_version(3, 1); minor++)
        OCL_CHECK("opencl_c_3_%d", minor)
            OCL_ASSERT(ocl_has_language(3, minor));
}

/* Since OpenCL 3.1, a kernel that does not use its local argument needs no memory for it. */
static void empty_local_argument(void)
{
    ocl_require_version(3, 1);
    OCL_CREATE_KERNEL("device_version");
    buf[0] = ocl_output_buffer(sizeof(cl_uint));
    OCL_ARG(0, buf[0]);
    OCL_SET_ARG(1, 0, NULL);
    OCL_SET_ARG(2, sizeof(cl_uint), NULL);
    OCL_ARG(3, (cl_uint){0});
    globals[0] = locals[0] = 1;
    OCL_NDRANGE(1);
    OCL_MAP_BUFFER(0);
    OCL_ASSERT_EQUAL(*(cl_uint *)buf_data[0], 7);
}

static void require_versioning(void)
{
    if (!ocl_has_version(3, 0))
        ocl_require_extension("cl_khr_extended_versioning");
}

/* The list with versions names exactly the words of the text, each of them once. */
static void check_lists(const char *name, struct ocl_queried of, cl_uint text_query,
                        const char *separators, cl_uint list_query)
{
    OCL_CHECK("%s", name) {
        size_t size, words = 0;
        const cl_name_version *list = ocl_answer(of, list_query, &size);
        char *text = ocl_format("%s", ocl_answer_text(of, text_query)), *rest;

        for (char *word = strtok_r(text, separators, &rest); word;
             word = strtok_r(NULL, separators, &rest), words++) {
            size_t found = 0;

            for (const cl_name_version *entry = list; entry < list + size / sizeof *list; entry++)
                found += strcmp(word, list_query != CL_DEVICE_ILS_WITH_VERSION
                                          ? entry->name
                                          : ocl_format("%s_%u.%u", entry->name,
                                                       CL_VERSION_MAJOR(entry->version),
                                                       CL_VERSION_MINOR(entry->version))) == 0;
            if (found != 1)
                OCL_FAIL("the list with versions has %s %zu times", word, found);
        }
        OCL_ASSERT_EQUAL(size, words * sizeof *list);
    }
}

static void versioned_lists(void)
{
    const struct ocl_queried of_platform = OCL_OF(PLATFORM, platform),
                             of_device = OCL_OF(DEVICE, device);

    require_versioning();
    OCL_CHECK("platform_version") {
        const cl_version version =
            ocl_answer_number(of_platform, CL_PLATFORM_NUMERIC_VERSION, sizeof version);
        const char *start =
            ocl_format("OpenCL %u.%u ", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));

        OCL_ASSERT(
            strncmp(ocl_answer_text(of_platform, CL_PLATFORM_VERSION), start, strlen(start)) == 0);
    }
    check_lists("platform_extensions", of_platform, CL_PLATFORM_EXTENSIONS, " ",
                CL_PLATFORM_EXTENSIONS_WITH_VERSION);
    check_lists("built_in_kernels", of_device, CL_DEVICE_BUILT_IN_KERNELS, ";",
                CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION);
    if (ocl_has_spirv())
        check_lists("intermediate_languages", of_device, CL_DEVICE_IL_VERSION, " ",
                    CL_DEVICE_ILS_WITH_VERSION);
}

OCL_CASE(device_version,
         "The device has what its version makes mandatory, and lists it alike everywhere.")
{
    OCL_UTEST("extensions");
    OCL_UTEST("languages", .run = languages, .covers = "OpenCL_3.0");
    OCL_UTEST("versioned_lists", .run = versioned_lists,
              .covers = "OpenCL_3.0 cl_khr_extended_versioning");
    OCL_UTEST("mandatory_in_3_1", .run = of_3_1, .covers = "OpenCL_3.1");
    OCL_UTEST("empty_local_argument", .run = empty_local_argument, .covers = "OpenCL_3.1");
}

OCL_CLAUSE("Required OpenCL Extensions; Querying Devices")
