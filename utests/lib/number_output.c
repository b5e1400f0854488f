#include "utests/lib/number_output.h"

cl_mem ocl_number_output(size_t bytes)
{
    cl_mem buffer = ocl_output_buffer(bytes);
    void *poison = memset(ocl_alloc(bytes), (uint8_t)OCL_NUMBER_POISON, bytes);

    OCL_CALL(clEnqueueWriteBuffer, queue, buffer, CL_TRUE, 0, bytes, poison, 0, NULL, NULL);
    ocl_free(poison);
    return buffer;
}
