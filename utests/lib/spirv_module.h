/* Writes a SPIR-V module as assembly.
 *
 * Instructions are separated by ';', and each goes to its own section of the module. Types,
 * constants and their capabilities are declared when they are first named:
 *
 *     %void %bool %u8 ... %u64 %f16 %f32 %f64 %size   scalars; %u32x4 is a vector
 *     %u32_7 %f32x4_1 %true %false                    constants
 *     %global_u32                                     a pointer; also local, private, constant,
 *                                                     generic and input
 *     %std                                            OpenCL.std
 *     %GlobalInvocationId                             a built-in variable
 *
 * "$name" is an id that belongs to the current scope. "$v = Vector %u32x2 %a %b" makes a vector
 * without OpCompositeConstruct, so that a driver's fault in that fails only its own rows. */
#ifndef CLAFOUTIS_LIB_SPIRV_MODULE_H
#define CLAFOUTIS_LIB_SPIRV_MODULE_H

#include "utests/lib/types.h"

enum { OCL_SPIRV_SECTIONS = 11 };

/* Start from {0}. */
struct ocl_spirv {
    int minor; /* the module is SPIR-V 1.minor */
    int scope;
    struct ocl_text sections[OCL_SPIRV_SECTIONS], declared, interface;
    const char *entry_point;
    bool in_block;
};

void ocl_spirv_add(struct ocl_spirv *module, const char *format, ...) OCL_PRINTF(2);
/* Opens the module's one kernel, %kernel, at its first block. `parameters` has a type and an id for
 * each: "%global_u32 %out, %u32 %n". It sets %id, the global ID, as a %size. */
void ocl_spirv_begin_kernel(struct ocl_spirv *module, const char *name, const char *parameters);
void ocl_spirv_end_kernel(struct ocl_spirv *module);
/* Assembles and validates it. It then skips on a device that need not take it. */
struct ocl_module ocl_spirv_finish(const struct ocl_spirv *module);
/* The same, then builds it as `program`. */
cl_program ocl_spirv_build(const struct ocl_spirv *module);
#define ocl_spirv_build(...) OCL_AT(ocl_spirv_build(__VA_ARGS__))

/* "u32", or "f32x4" for a vector. */
const char *ocl_spirv_type(const struct ocl_type *type, int width);

#endif
