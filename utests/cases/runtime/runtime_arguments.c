/* When a kernel's arguments are taken, and how long they hold. Clause: Setting Kernel Arguments. */
#include "utests/lib/queueing.h"
#include "utests/lib/variant_list.h"

enum { VALUES = 6, LAUNCHES = 4 };

static cl_kernel create_kernel(const char *name)
{
    globals[0] = locals[0] = 1;
    return ocl_kernel_from_file("runtime_arguments.cl", name,
                                ocl_has_int64() ? "-DWIDE=long" : "-DWIDE=int2");
}

/* Each value is set from a variable that is gone by the launch. */
static void set_values(cl_mem out, cl_int base)
{
    const cl_int2 wide = {.y = base + 2};
    const cl_float4 vector = {.w = base + 3};
    const cl_int3 three = {.z = base + 4};
    const cl_int record[3] = {[2] = base + 5};
    OCL_ARGS(out, base, (cl_char){base + 1}, wide, vector, three, record);
}

static cl_mem new_output(void)
{
    return ocl_output_buffer(VALUES * sizeof(cl_int));
}

static void assert_values(int index, cl_int base)
{
    OCL_MAP_BUFFER(index);
    OCL_ASSERT_EACH_EQUAL(i, VALUES, ((cl_int *)buf_data[index])[i], base + (cl_int)i);
}

static void taken_at_enqueue(void)
{
    create_kernel("values");
    for (int i = 0; i < LAUNCHES; i++)
        buf[i] = new_output();
    cl_event gate = ocl_new_gate(ctx);
    for (int i = 0; i < LAUNCHES; i++) {
        set_values(buf[i], 10 * i);
        OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, globals, locals, 1, &gate, NULL);
    }
    set_values(buf[0], 99);
    ocl_open_gate(gate);
    for (int i = 0; i < LAUNCHES; i++)
        assert_values(i, 10 * i);
}

static void kept_between_launches(void)
{
    create_kernel("values");
    set_values(buf[0] = new_output(), 20);
    OCL_NDRANGE(1);
    buf[1] = new_output();
    OCL_ARG(0, buf[1]);
    OCL_NDRANGE(1);
    assert_values(0, 20);
    assert_values(1, 20);
}

/* A clone keeps the values that it took over, whatever happens to the original. */
static void apart_in_each_kernel(bool cloned)
{
    cl_kernel other = create_kernel("values");
    set_values(buf[0] = new_output(), 30);
    if (cloned)
        OCL_CALL2(clCloneKernel, other, kernel);
    else
        ocl_kernel("values");
    set_values(buf[1] = new_output(), 40);
    ocl_launch(other, 1, globals, locals);
    OCL_NDRANGE(1);
    assert_values(0, 30);
    assert_values(1, 40);
}

/* `extra` is what the optional argument holds. */
static void launch_spaces(cl_uint words, cl_uint extra)
{
    const cl_uint start = 7;
    cl_uint sum = extra;
    for (cl_uint i = 0; i < words; i++)
        sum += (start + words - 1 - i) * 3 * i;
    buf[0] = ocl_output_buffer(sizeof sum);
    buf[1] = ocl_input_buffer(&start, sizeof start);
    OCL_ARGS(buf[0], buf[1]);
    OCL_SET_ARG(2, words * sizeof words, NULL);
    OCL_SET_ARG(3, words * sizeof words, NULL);
    OCL_ARG(5, words);
    OCL_NDRANGE(1);
    OCL_ASSERT_EQUAL(*(cl_uint *)ocl_read(buf[0]), sum);
}

static void create_spaces(cl_uint extra)
{
    create_kernel("spaces");
    buf[2] = ocl_input_buffer(&extra, sizeof extra);
    OCL_ARG(4, buf[2]);
}

/* Both a null pointer and a pointer to a null handle replace the buffer that was set before. */
static void null_buffer(const cl_mem *handle)
{
    create_spaces(1000);
    launch_spaces(2, 1000);
    OCL_SET_ARG(4, sizeof(cl_mem), handle);
    launch_spaces(2, 0);
}

static void local_sizes_change(void)
{
    const cl_uint most = ocl_min(3001, ocl_device_number(CL_DEVICE_LOCAL_MEM_SIZE) / 10);
    const cl_uint words[] = {1, 3, 2 * most / 3, 33, most};
    create_spaces(1);
    for (size_t i = 0; i < OCL_COUNT(words); i++) {
        ocl_trying("two local areas of %u words", words[i]);
        launch_spaces(words[i], 1);
    }
}

static void runtime_arguments(void)
{
    OCL_VARIANT("taken_at_enqueue", taken_at_enqueue());
    OCL_VARIANT("kept_between_launches", kept_between_launches());
    OCL_VARIANT("apart_in_each_kernel", apart_in_each_kernel(false));
    OCL_VARIANT("cloned", ocl_require_version(2, 1), apart_in_each_kernel(true));
    OCL_VARIANT("null_pointer", null_buffer(NULL));
    OCL_VARIANT("null_handle", null_buffer(&(cl_mem){NULL}));
    OCL_VARIANT("local_sizes_change", local_sizes_change());
}

OCL_LIST_CASE(runtime_arguments, "Changes kernel arguments between, and ahead of, launches.")

OCL_CLAUSE("Setting Kernel Arguments")
