/* A launch whose work-items report their arguments and sizes, for cases about where those come
 * from. The kernel is launch_report.cl. */
#ifndef CLAFOUTIS_LIB_LAUNCH_REPORT_H
#define CLAFOUTIS_LIB_LAUNCH_REPORT_H

#include "utests/lib/command_buffer.h"
#include "utests/lib/memory.h"

enum { OCL_REPORTS_ARG, OCL_SCALAR_ARG, OCL_VECTOR_ARG, OCL_POINTED_ARG, OCL_SCRATCH_ARG };
enum { OCL_REPORT_SLOTS = 1024 };

struct ocl_reported_launch {
    cl_uint4 vector;
    cl_uint scalar, dimensions;
    size_t offset[3], global[3], local[3]; /* 0, 1 and 1 on the axes that it lacks */
    cl_mem reports;
    const struct ocl_memory *pointed;
};

cl_mem ocl_new_reports(void);
/* A launch of 24 work-items or more in groups of 2, with new objects and random values. It makes
 * `kernel` if there is none, and sets its arguments. */
struct ocl_reported_launch ocl_new_reported_launch(cl_uint dimensions,
                                                   const struct ocl_memory_kind *pointed);
cl_int ocl_record_reported(const struct ocl_reported_launch *launch, struct ocl_recording how);
/* Compares every slot, the unused ones too, and poisons them for the next launch. */
void ocl_assert_reports(const struct ocl_reported_launch *launch);

#define ocl_new_reported_launch(...) OCL_AT(ocl_new_reported_launch(__VA_ARGS__))
#define ocl_assert_reports(...) OCL_AT(ocl_assert_reports(__VA_ARGS__))

#endif
