/* Random steps on one pipe, against a model that counts the packets that went in and came out. */
#include "utests/lib/building.h"
#include "utests/lib/language.h"

enum { STEPS = 60 };
enum { MOVED, NUM_PACKETS, MAX_PACKETS, FIRST_PACKET };

static const struct plan {
    const char *name;
    bool reserves, overfills, overdraws, asks;
} plans[] = {
    {"singly", .reserves = false},
    {"reserved", .reserves = true},
    {"queries", .asks = true},
    {"full_singly", .overfills = true},
    {"full_reserved", .reserves = true, .overfills = true},
    {"empty_singly", .overdraws = true},
    {"empty_reserved", .reserves = true, .overdraws = true},
};

static void run_steps(cl_int capacity, const struct plan *plan)
{
    cl_int in = 0, out = 0;
    cl_mem pipe;

    OCL_CALL2(clCreatePipe, pipe, ctx, 0, sizeof(cl_int), capacity, NULL);
    for (int step = 0; step < STEPS; step++) {
        const bool puts = ocl_random_below(2);
        const cl_int possible = puts ? capacity - (in - out) : in - out;
        const cl_int most = possible + (puts ? plan->overfills : plan->overdraws);
        if (!most)
            continue;
        const cl_int count = ocl_random_below(2) ? most : 1 + (cl_int)ocl_random_below(most);
        const cl_int reserves = plan->reserves && ocl_random_below(3);
        const cl_int moved = count <= possible ? count : reserves ? 0 : possible;

        ocl_trying("step %d: %s %d packets %s, with %d of %d in the pipe", step,
                   puts ? "writing" : "reading", count, reserves ? "at once" : "singly", in - out,
                   capacity);
        buf[0] = ocl_output_buffer((FIRST_PACKET + count) * sizeof(cl_int));
        ocl_kernel(puts ? "put" : "take");
        OCL_ARGS(pipe, buf[0], count, reserves, in);
        OCL_NDRANGE(1);
        ocl_kernel(step % 2 ? "ask_as_reader" : "ask_as_writer");
        OCL_ARGS(pipe, buf[0]);
        OCL_NDRANGE(1);

        const cl_int *report = ocl_read(buf[0]);
        OCL_ASSERT_EQUAL(report[MOVED], moved);
        if (!puts)
            OCL_ASSERT_EACH_EQUAL(n, moved, report[FIRST_PACKET + n], out + (cl_int)n);
        *(puts ? &in : &out) += moved;
        if (plan->asks) {
            OCL_ASSERT_EQUAL(report[NUM_PACKETS], in - out);
            OCL_ASSERT_EQUAL(report[MAX_PACKETS], capacity);
        }
    }
}

static void pipe_capacity(void)
{
    static const cl_int capacities[] = {1, 7, 64, 1000};

    ocl_build(ocl_kernel_source("pipe_capacity.cl"),
              ocl_require_language_2_feature("__opencl_c_pipes"));
    globals[0] = locals[0] = 1;
    for (size_t i = 0; i < OCL_COUNT(capacities); i++)
        OCL_CHECK("capacity_%d", capacities[i])
            run_steps(capacities[i], ocl_axis_row("plan"));
}

static void null_reservation(void)
{
    const char *language = ocl_require_language_2_feature("__opencl_c_pipes");

    ocl_build(ocl_probe_source("", "is_valid_reserve_id(CLK_NULL_RESERVE_ID)"), language);
    ocl_check_probe("is_valid", program, false);
}

OCL_CASE(pipe_capacity, "A pipe keeps its order as it fills, empties and wraps, and refuses more.")
{
    OCL_AXIS(plan, plans)
        OCL_UTEST("{plan}");
    OCL_UTEST("null_reservation", .run = null_reservation);
}

OCL_CLAUSE(
    "OpenCL C, Built-in Pipe Read and Write Functions; OpenCL C, Built-in Pipe Query Functions")
OCL_COVERS("__opencl_c_pipes")
