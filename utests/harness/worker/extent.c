#include "extent.h"

size_t ocl_image_number(cl_mem image, cl_image_info query)
{
    return OCL_QUERY(clGetImageInfo, image, query);
}

struct extent extent_of(cl_mem object)
{
    cl_mem_object_type type = 0;
    OCL_CALL(clGetMemObjectInfo, object, CL_MEM_TYPE, sizeof type, &type, NULL);
    struct extent extent = {type != CL_MEM_OBJECT_BUFFER, 1, {1, 1, 1}, 0};
    size_t *region = extent.region;
    if (extent.is_image) {
        extent.element = ocl_image_number(object, CL_IMAGE_ELEMENT_SIZE);
        region[0] = ocl_image_number(object, CL_IMAGE_WIDTH);
    } else {
        region[0] = OCL_QUERY(clGetMemObjectInfo, object, CL_MEM_SIZE);
    }
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        region[1] = ocl_image_number(object, CL_IMAGE_ARRAY_SIZE);
    else if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        region[2] = ocl_image_number(object, CL_IMAGE_ARRAY_SIZE);
    else if (type == CL_MEM_OBJECT_IMAGE3D)
        region[2] = ocl_image_number(object, CL_IMAGE_DEPTH);
    if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
        type == CL_MEM_OBJECT_IMAGE3D)
        region[1] = ocl_image_number(object, CL_IMAGE_HEIGHT);
    extent.bytes = extent.element * region[0] * region[1] * region[2];
    return extent;
}
