/* The dot products of the specification's section "Integer Functions", and their device queries. */
#include "utests/lib/builtin.h"
#include "utests/lib/query.h"

#define EXTENSION "cl_khr_integer_dot_product"
#define VECTOR_FEATURE "__opencl_c_integer_dot_product_input_4x8bit"
#define PACKED_FEATURE VECTOR_FEATURE "_packed"

/* z is the accumulator, or 0. */
static ocl_real model_dot(struct ocl_builtin_call *call)
{
    ocl_real sum = call->z;

    for (int i = 0; i < call->width; i++)
        sum += call->xs[i] * call->ys[i];
    return ocl_saturate(call->result, sum);
}

#define DOT(first)                                                                                 \
    .model = model_dot, .types = 1 << (first), .narrowest = 4, .widest = 4, .by_vector = true,     \
    .keeps_scalars = true

/* A variant is named after its first operand; the second of a mixed one has the other sign. */
static const struct ocl_builtin of_vectors[] = {
    {"uint dot(ucharn, ucharn)", DOT(OCL_UCHAR)},
    {"int dot(charn, charn)", DOT(OCL_CHAR)},
    {"int dot(ucharn, charn)", .name = "dot_mixed", DOT(OCL_UCHAR)},
    {"int dot(charn, ucharn)", .name = "dot_mixed", DOT(OCL_CHAR)},
    {"uint dot_acc_sat(ucharn, ucharn, uint)", DOT(OCL_UCHAR)},
    {"int dot_acc_sat(charn, charn, int)", DOT(OCL_CHAR)},
    {"int dot_acc_sat(ucharn, charn, int)", .name = "dot_acc_sat_mixed", DOT(OCL_UCHAR)},
    {"int dot_acc_sat(charn, ucharn, int)", .name = "dot_acc_sat_mixed", DOT(OCL_CHAR)},
};

/* The kernel packs the bytes, so that each of them meets its own edge values. */
#define PACKED(result, function, x, y)                                                             \
    result " " function "(" x ", " y ")", .expression = function "(as_uint(x), as_uint(y))"
#define PACKED_SUM(result, function, x, y)                                                         \
    result " " function "(" x ", " y ", " result ")",                                              \
        .expression = function "(as_uint(x), as_uint(y), z)"

static const struct ocl_builtin of_words[] = {
    {PACKED("uint", "dot_4x8packed_uu_uint", "ucharn", "ucharn"), DOT(OCL_UCHAR)},
    {PACKED("int", "dot_4x8packed_ss_int", "charn", "charn"), DOT(OCL_CHAR)},
    {PACKED("int", "dot_4x8packed_us_int", "ucharn", "charn"), DOT(OCL_UCHAR)},
    {PACKED("int", "dot_4x8packed_su_int", "charn", "ucharn"), DOT(OCL_CHAR)},
    {PACKED_SUM("uint", "dot_acc_sat_4x8packed_uu_uint", "ucharn", "ucharn"), DOT(OCL_UCHAR)},
    {PACKED_SUM("int", "dot_acc_sat_4x8packed_ss_int", "charn", "charn"), DOT(OCL_CHAR)},
    {PACKED_SUM("int", "dot_acc_sat_4x8packed_us_int", "ucharn", "charn"), DOT(OCL_UCHAR)},
    {PACKED_SUM("int", "dot_acc_sat_4x8packed_su_int", "charn", "ucharn"), DOT(OCL_CHAR)},
};

static const char *require_packed(void)
{
    return ocl_require_promoted_to_3_1(EXTENSION);
}

static uint64_t capabilities(void)
{
    return ocl_answer_number(OCL_OF(DEVICE, device), CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
                             sizeof(cl_device_integer_dot_product_capabilities_khr));
}

static const char *require_vectors(void)
{
    const char *options = require_packed();

    if (!(capabilities() & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR))
        ocl_skip("the device lacks " VECTOR_FEATURE);
    return options;
}

static void assert_booleans(cl_device_info query)
{
    const size_t bytes = sizeof(cl_device_integer_dot_product_acceleration_properties_khr);
    const cl_bool *members = ocl_answer_of_size(OCL_OF(DEVICE, device), query, bytes);

    for (size_t i = 0; i < bytes / sizeof *members; i++)
        OCL_ASSERT(members[i] == CL_TRUE || members[i] == CL_FALSE);
}

static void queries(void)
{
    require_packed();
    const bool revised = ocl_extension_version(EXTENSION) >= CL_MAKE_VERSION(2, 0, 0);
    const bool has_vectors = capabilities() & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR;

    OCL_CHECK("capabilities") {
        OCL_ASSERT(capabilities() & CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR);
        OCL_ASSERT(has_vectors || !revised);
    }
    if (ocl_has_version(3, 0))
        OCL_CHECK("features") {
            OCL_ASSERT(ocl_has_feature(PACKED_FEATURE));
            OCL_ASSERT_EQUAL(ocl_has_feature(VECTOR_FEATURE), has_vectors);
        }
    if (revised || ocl_has_version(3, 1))
        OCL_CHECK("acceleration") {
            assert_booleans(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR);
            assert_booleans(
                CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR);
        }
}

OCL_BUILTIN_FUNCTION(builtin_dot_product)

OCL_CASE(builtin_dot_product, "Dot products of four bytes, plain and with a saturating sum.")
{
    static const struct ocl_builtin_table tables[] = {
        {of_vectors, OCL_COUNT(of_vectors), .require = require_vectors, .covers = VECTOR_FEATURE},
        {of_words, OCL_COUNT(of_words), .require = require_packed, .covers = PACKED_FEATURE},
    };

    for (size_t i = 0; i < OCL_COUNT(tables); i++)
        ocl_builtin_declare(&tables[i], false);
    OCL_UTEST("queries", .run = queries);
}

OCL_CLAUSE("OpenCL C, Integer Functions; Querying Devices")
OCL_COVERS(EXTENSION " OpenCL_C_3.1")
