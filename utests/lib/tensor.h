/* The structures of cl_exp_tensor, a draft that the Khronos headers do not have. */
#ifndef CLAFOUTIS_LIB_TENSOR_H
#define CLAFOUTIS_LIB_TENSOR_H

#include "utests/utest_helper.h"

#define OCL_TENSOR "cl_exp_tensor"

/* As PoCL's cl_exp_tensor.h has them. */
enum { OCL_MOST_TENSOR_DIMENSIONS = 20, OCL_MOST_TENSOR_PROPERTIES = 16 };
enum { OCL_BLAS_LAYOUT = 1, OCL_PITCHED_BLAS_LAYOUT, OCL_ML_LAYOUT };
enum {
    OCL_TENSOR_UINT8 = 2,
    OCL_TENSOR_INT16 = 8,
    OCL_TENSOR_INT64 = 10,
    OCL_TENSOR_FLOAT = 14,
};

struct ocl_tensor {
    cl_uint rank, element_type;
    cl_properties properties[OCL_MOST_TENSOR_PROPERTIES];
    cl_ulong shape[OCL_MOST_TENSOR_DIMENSIONS];
    const struct ocl_tensor_layout *layout;
    cl_uint layout_type;
};

/* A plain BLAS layout ends before the strides, and that of machine learning after one word. */
struct ocl_tensor_layout {
    cl_uint order[OCL_MOST_TENSOR_DIMENSIONS];
    cl_ulong strides[OCL_MOST_TENSOR_DIMENSIONS];
};

/* Skips unless the device has tensors with these structures. */
void ocl_require_tensors(void);
/* A packed tensor whose last dimension is contiguous. The shape ends with 0. */
struct ocl_tensor ocl_row_major(cl_uint element_type, const cl_ulong *shape);
#define OCL_ROW_MAJOR(type, ...) ocl_row_major(type, (const cl_ulong[]){__VA_ARGS__, 0})

#endif
