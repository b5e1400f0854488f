/* A small OpenCL program to try case_capture on: cc application.c -lOpenCL */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

enum { GROUP = 32, ITEMS = 128 * GROUP, STEPS = 10 };

static const char *source =
    "kernel void rotate_group(global float *x) {\n"
    "    local float ring[32];\n"
    "    const size_t i = get_local_id(0);\n"
    "    ring[i] = 2 * i;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    const float taken = ring[(i + 3) % 32];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    ring[i] = taken;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    x[get_global_id(0)] = ring[i];\n"
    "}\n"
    "#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11)\n"
    "#define START(k) float16 v##k = x[get_global_id(0)] + k;\n"
    "#define STEP(k) v##k = fma(v##k, 0.999f, 1.0f);\n"
    "#define PLUS(k) +v##k\n"
    "kernel void relax(global float16 *x) {\n"
    "    EACH(START)\n"
    "    for (int step = 0; step < 500; step++) { EACH(STEP) }\n"
    "    x[get_global_id(0)] = (EACH(PLUS)) / 12;\n"
    "}\n";

int main(void)
{
    static float values[16 * ITEMS];
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cl_int status = clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    for (int step = 0; step <= STEPS && !status; step++) {
        cl_kernel kernel = clCreateKernel(program, step ? "relax" : "rotate_group", NULL);
        clSetKernelArg(kernel, 0, sizeof(cl_mem), &x);
        status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){GROUP},
                                        0, NULL, NULL);
        clReleaseKernel(kernel);
    }
    if (status || clEnqueueReadBuffer(queue, x, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL))
        return 1;
    printf("x[0] = %g\n", values[0]);
    return 0;
}
