#include "utests/lib/building.h"
#include "utests/lib/groups.h"
#include "utests/lib/language.h"
#include "utests/lib/named_results.h"

enum { GROUP = 16, ITEMS = 3 * GROUP, SPARE_BYTES = 64 };
enum { GLOBAL, LOCAL, PRIVATE };

static cl_int spaces[ITEMS];

static cl_int word_in(int space, size_t item, int k)
{
    return 10000 * (space + 1) + 4 * item + k;
}

static cl_int chosen_word(size_t item, int k)
{
    return word_in(spaces[item], item, k);
}

static void conversions(const struct ocl_named_results *results)
{
    OCL_CHECK_RESULT(results, read, i, chosen_word(i, 1));
    OCL_CHECK_RESULT(results, converts_at_run_time, i, true);
    OCL_CHECK_RESULT(results, converts_const, i, true);
    OCL_CHECK_RESULT(results, converts_in_helper, i, true);
    OCL_CHECK_RESULT(results, converts_global, i, true);
    OCL_CHECK_RESULT(results, converts_local, i, true);
    OCL_CHECK_RESULT(results, converts_private, i, true);
    OCL_CHECK_RESULT(results, read_converted, i, chosen_word(i, 2));
    OCL_CHECK_RESULT(results, read_cast, i, chosen_word(i, 3));
    OCL_CHECK_RESULT(results, through_integer, i, chosen_word(i, 0));
    OCL_CHECK_RESULT(results, equality, i, 1 << spaces[i]);
    OCL_CHECK_RESULT(results, difference, i, 3);
    OCL_CHECK_RESULT(results, order, i, true);
    OCL_CHECK_RESULT(results, null_is_false, i, true);
    OCL_CHECK_RESULT(results, null_to_generic, i, true);
    OCL_CHECK_RESULT(results, null_to_named, i, 3);
    OCL_CHECK_RESULT(results, converts_null, i, false);
    OCL_CHECK_RESULT(results, unknown_fence_flags, i, 0);
}

static cl_int sum_in_loop(size_t item)
{
    cl_int sum = chosen_word(item, 2);
    for (int space = GLOBAL; space < spaces[item]; space++)
        sum += word_in(space, item, 0);
    return sum;
}

static void storage(const struct ocl_named_results *results)
{
    OCL_CHECK_RESULT(results, across_barrier, i, chosen_word(i, 0));
    OCL_CHECK_RESULT(results, in_private_struct, i, chosen_word(i, 1));
    OCL_CHECK_RESULT(results, in_global_struct, i, chosen_word(i, 1));
    OCL_CHECK_RESULT(results, converts_from_memory, i, true);
    OCL_CHECK_RESULT(results, in_array, i, chosen_word(i, 2));
    OCL_CHECK_RESULT(results, from_other_item, i,
                     word_in(spaces[i] == LOCAL ? LOCAL : GLOBAL, i, 0));
    OCL_CHECK_RESULT(results, pointer_to_pointer, i, chosen_word(i, 2));
    OCL_CHECK_RESULT(results, changed_in_loop, i, sum_in_loop(i));
}

static void accesses(const struct ocl_named_results *results)
{
    OCL_CHECK_RESULT(results, returned, i, ocl_max(chosen_word(i, 0), word_in(LOCAL, i, 1)));
    OCL_CHECK_RESULT(results, struct_read, i, chosen_word(i, 2));
    OCL_CHECK_RESULT(results, write, i, -i);
    OCL_CHECK_RESULT(results, aliased, i, spaces[i] == LOCAL ? 7 : 5);
    OCL_CHECK_RESULT(results, swapped, i, chosen_word(i, 2));
    OCL_CHECK_RESULT(results, struct_write, i, i + 3);
    OCL_CHECK_RESULT(results, bytes, i, i * 0x01010101);
}

static void built_ins(const struct ocl_named_results *results)
{
    OCL_CHECK_RESULT(results, vload, i, chosen_word(i, 3));
    OCL_CHECK_RESULT(results, vstore, i, -i);
    OCL_CHECK_RESULT(results, half_store_and_load, i, i + 1);
    OCL_CHECK_RESULT(results, fract_part, i, 1);
    OCL_CHECK_RESULT(results, fract_whole, i, i);
    OCL_CHECK_RESULT(results, modf_whole, i, -i);
    OCL_CHECK_RESULT(results, sincos_cosine, i, 1);
    OCL_CHECK_RESULT(results, frexp_exponent, i, i + 1);
    OCL_CHECK_RESULT(results, remquo_quotient, i, i % 8);
    OCL_CHECK_RESULT(results, lgamma_sign, i, i % 2 ? 1 : -1);
}

static const struct topic {
    const char *name;
    void (*check)(const struct ocl_named_results *results);
} topics[] = {{"conversions", conversions},
              {"storage", storage},
              {"accesses", accesses},
              {"built_ins", built_ins}};

static void address_generic(void)
{
    const struct topic *topic = ocl_axis_row("topic");
    const char *language = ocl_require_language_2_feature("__opencl_c_generic_address_space");
    const struct ocl_named_results *results = ocl_named_results(
        "address_generic.cl", ITEMS, ocl_format("%s -DGROUP=%d", language, GROUP));

    for (size_t i = 0; i < ITEMS; i++)
        spaces[i] = i <= PRIVATE ? i : ocl_random_below(PRIVATE + 1);
    ocl_kernel_among_others("address_generic.cl", topic->name, results->options);
    buf[0] = ocl_input_buffer(spaces, sizeof spaces);
    buf[1] = ocl_output_buffer(4 * sizeof spaces);
    buf[2] = ocl_output_buffer(ITEMS * SPARE_BYTES);
    OCL_ARGS(results->buffer, buf[0], buf[1], buf[2]);
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(GROUP);
    OCL_NDRANGE(1);
    topic->check(results);
}

OCL_CASE(address_generic,
         "Generic pointers to global, local or private memory, chosen at run time.")
{
    OCL_AXIS(topic, topics)
        OCL_UTEST("{topic}");
}

OCL_CLAUSE("OpenCL C, The Generic Address Space; OpenCL C, Address Space Qualifier Functions")
OCL_COVERS("__opencl_c_generic_address_space OpenCL_C_2.0")
