/* A program that links no OpenCL, and loads it when it runs. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#define CALL(name) ((__typeof__(name) *)dlsym(loader, #name))

int main(void)
{
    const char *source = "kernel void late(global int *p) { p[get_global_id(0)] = 5; }";
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    cl_platform_id platform;
    cl_device_id device;
    if (!loader || CALL(clGetPlatformIDs)(1, &platform, NULL) ||
        CALL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 1;
    cl_context context = CALL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = CALL(clCreateCommandQueue)(context, device, 0, NULL);
    cl_mem out = CALL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, 16, (int[4]){0}, NULL);
    cl_program program = CALL(clCreateProgramWithSource)(context, 1, &source, NULL, NULL);
    CALL(clBuildProgram)(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = CALL(clCreateKernel)(program, "late", NULL);
    CALL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &out);
    CALL(clEnqueueNDRangeKernel)(queue, kernel, 1, &(size_t){1}, &(size_t){3}, NULL, 0, NULL, NULL);
    return CALL(clFinish)(queue) == CL_SUCCESS ? 42 : 1;
}
