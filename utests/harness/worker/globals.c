/* The variables that every case finds ready. */
#include "utests/utest_helper.h"

cl_platform_id platform;
cl_device_id device;
cl_context ctx;
cl_command_queue queue;
cl_program program;
cl_kernel kernel;
cl_mem buf[MAX_BUFFER_N];
void *buf_data[MAX_BUFFER_N];
size_t globals[3], locals[3], ocl_offsets[3];
