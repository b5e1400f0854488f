/* When a kernel's arguments are taken, and how long they hold. Clause: Setting Kernel Arguments. */
#include "probes.h"

enum { VALUES = 6, LAUNCHES = 4 };
static const size_t one = 1;

static cl_mem new_output(void)
{
    return ocl_output_buffer(VALUES * sizeof(cl_int));
}

/* Each value is set from a variable that is gone by the launch. */
static void set_values(cl_mem out, cl_int base)
{
    OCL_ARG(0, out);
    OCL_ARG(1, base);
    OCL_SET_ARG(2, sizeof(cl_char), &(cl_char){base + 1});
    OCL_SET_ARG(3, sizeof(cl_long), &(cl_long){(cl_long)(base + 2) << 32});
    OCL_SET_ARG(4, sizeof(cl_float4), (cl_float[4]){[3] = base + 3});
    OCL_SET_ARG(5, sizeof(cl_int3), (cl_int[4]){[2] = base + 4});
    OCL_SET_ARG(6, 3 * sizeof(cl_int), (cl_int[3]){[2] = base + 5});
}

static void assert_values(cl_mem out, cl_int base)
{
    const cl_int *values = ocl_read(out);
    OCL_ASSERT_EACH_EQUAL(i, VALUES, values[i], base + (cl_int)i);
}

static void taken_at_enqueue(void)
{
    cl_mem outs[LAUNCHES];
    argument_kernel("values");
    for (int i = 0; i < LAUNCHES; i++)
        outs[i] = new_output();
    cl_event gate = new_gate();
    for (int i = 0; i < LAUNCHES; i++) {
        set_values(outs[i], 10 * i);
        OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &one, &one, 1, &gate, NULL);
    }
    set_values(outs[0], 99);
    open_gate(gate);
    for (int i = 0; i < LAUNCHES; i++)
        assert_values(outs[i], 10 * i);
}

static void kept_between_launches(void)
{
    argument_kernel("values");
    set_values(buf[0] = new_output(), 20);
    ocl_launch(kernel, 1, &one, &one);
    buf[1] = new_output();
    OCL_ARG(0, buf[1]);
    ocl_launch(kernel, 1, &one, &one);
    assert_values(buf[0], 20);
    assert_values(buf[1], 20);
}

static cl_kernel clone_of(cl_kernel original)
{
    cl_kernel clone;
    ocl_require_version(2, 1);
    OCL_CALL2(clCloneKernel, clone, original);
    return ocl_own_kernel(clone);
}

static void apart_in_each_kernel(bool cloned)
{
    cl_kernel first = argument_kernel("values");
    set_values(buf[0] = new_output(), 30);
    cl_kernel second = cloned ? clone_of(first) : ocl_kernel("values");
    /* A clone keeps the values that it took over, whatever happens to the original. */
    kernel = cloned ? first : second;
    set_values(buf[1] = new_output(), 40);
    ocl_launch(first, 1, &one, &one);
    ocl_launch(second, 1, &one, &one);
    assert_values(buf[0], 30);
    assert_values(buf[1], 40);
}

static void launch_spaces(cl_uint words, cl_uint extra)
{
    const cl_uint start = 7;
    cl_uint sum = extra;
    for (cl_uint i = 0; i < words; i++)
        sum += (start + words - 1 - i) * 3 * i;
    buf[0] = ocl_output_buffer(sizeof sum);
    buf[1] = ocl_input_buffer(&start, sizeof start);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    OCL_SET_ARG(2, words * sizeof words, NULL);
    OCL_SET_ARG(3, words * sizeof words, NULL);
    OCL_ARG(5, words);
    ocl_launch(kernel, 1, &one, &one);
    OCL_ASSERT_EQUAL(*(cl_uint *)ocl_read(buf[0]), sum);
}

static void set_optional(cl_uint extra)
{
    OCL_SET_ARG(4, sizeof(cl_mem), &(cl_mem){ocl_input_buffer(&extra, sizeof extra)});
}

/* Both a null pointer and a pointer to a null handle replace the buffer that was set before. */
static void null_buffer(const cl_mem *handle)
{
    argument_kernel("spaces");
    set_optional(1000);
    launch_spaces(2, 1000);
    OCL_SET_ARG(4, sizeof(cl_mem), handle);
    launch_spaces(2, 0);
}

static void local_sizes_change(void)
{
    static const cl_uint words[] = {1, 3, 2000, 33, 3001};
    ocl_require_local_memory(2 * 3001 * sizeof(cl_uint));
    argument_kernel("spaces");
    set_optional(1);
    for (size_t i = 0; i < OCL_COUNT(words); i++) {
        ocl_trying("two local areas of %u words", words[i]);
        launch_spaces(words[i], 1);
    }
}

static void runtime_arguments(void)
{
    PROBE("taken_at_enqueue", taken_at_enqueue());
    PROBE("kept_between_launches", kept_between_launches());
    PROBE("apart_in_each_kernel", apart_in_each_kernel(false));
    PROBE("cloned", apart_in_each_kernel(true));
    PROBE("null_pointer", null_buffer(NULL));
    PROBE("null_handle", null_buffer(&(cl_mem){NULL}));
    PROBE("local_sizes_change", local_sizes_change());
}

PROBE_CASE(runtime_arguments, "Changes kernel arguments between, and ahead of, launches.")
