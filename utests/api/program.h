/* Programs, kernels, arguments and launches. */
#ifndef CLAFOUTIS_API_PROGRAM_H
#define CLAFOUTIS_API_PROGRAM_H

#include "device.h"

/* Cleared before each case. A locals[0] of 0 leaves the group's shape to the driver. */
extern cl_program program;
extern cl_kernel kernel;
extern size_t globals[3], locals[3], ocl_offsets[3];

/* Where a file of the kernel folders is, or NULL: ocl_kernel_path("vector_add.cl"). */
const char *ocl_kernel_path(const char *file);
/* That file's text, with each #include "file" from the kernel folders put in place. */
const char *ocl_kernel_source(const char *file);

/* Builds the source and makes it `program`; a failure shows the compiler's log. A worker keeps
 * what it has built, so variants with equal source and options share one build. */
cl_program ocl_build(const char *source, const char *options);
/* The same, but always through the driver. */
cl_program ocl_build_afresh(const char *source, const char *options);
/* Whether ocl_build would succeed. The build is kept, so that call then costs nothing. It replaces
 * `program`, even if it fails. */
bool ocl_builds(const char *source, const char *options);
/* For variants that share one program to save builds. `parts`, which ends with NULL, has a source
 * for each variant alone. If the program does not build, parts[own] is built, so that only the
 * variants at fault fail. If every part builds, the check "whole_program" fails. */
cl_program ocl_build_shared(const char *whole_source, const char *const *parts, size_t own,
                            const char *options);
/* Builds a SPIR-V module and makes it `program`. It skips where the device takes none. */
cl_program ocl_build_spirv(const void *module, size_t bytes, const char *options);
/* Skips under --via. For a test of a build's log or options, or of arguments' names. */
void ocl_require_source_form(void);

struct ocl_module {
    const void *bytes;
    size_t size;
};
/* A validated module of SPIR-V 1.`minor`; LLVM bitcode of OpenCL C 1.2 for the SPIR target. Each
 * skips where its tools are missing or fail. */
struct ocl_module ocl_assemble_spirv(const char *assembly, int minor);
struct ocl_module ocl_compile_spir(const char *source);
/* Not yet built. It skips where the device takes no SPIR-V. */
cl_program ocl_program_from_spirv(struct ocl_module module);
/* A program, not yet built, from the binary of `original`. That is released and the saved bytes are
 * overwritten, so the result can use neither. */
cl_program ocl_reloaded(cl_program original);

const char *ocl_build_log(cl_program built);
/* For a failure's message: the log, and the numbered source or the parts of it that the log names.
 */
const char *ocl_build_report(cl_program unbuilt);
/* Creates a kernel of `program` and makes it `kernel`. */
cl_kernel ocl_kernel(const char *name);
/* ocl_kernel_source, ocl_build and ocl_kernel in one. */
cl_kernel ocl_kernel_from_file(const char *file, const char *name, const char *options);

/* Enqueues a launch on `queue`, at ocl_offsets. A benchmark's results record its shape. */
void ocl_launch(cl_kernel launched, cl_uint dimensions, const size_t *global, const size_t *local);

#define ocl_kernel_source(...) OCL_AT(ocl_kernel_source(__VA_ARGS__))
#define ocl_build(...) OCL_AT(ocl_build(__VA_ARGS__))
#define ocl_build_afresh(...) OCL_AT(ocl_build_afresh(__VA_ARGS__))
#define ocl_builds(...) OCL_AT(ocl_builds(__VA_ARGS__))
#define ocl_build_shared(...) OCL_AT(ocl_build_shared(__VA_ARGS__))
#define ocl_build_spirv(...) OCL_AT(ocl_build_spirv(__VA_ARGS__))
#define ocl_program_from_spirv(...) OCL_AT(ocl_program_from_spirv(__VA_ARGS__))
#define ocl_reloaded(...) OCL_AT(ocl_reloaded(__VA_ARGS__))
#define ocl_kernel(...) OCL_AT(ocl_kernel(__VA_ARGS__))
#define ocl_kernel_from_file(...) OCL_AT(ocl_kernel_from_file(__VA_ARGS__))
#define ocl_launch(...) OCL_AT(ocl_launch(__VA_ARGS__))

#define OCL_CREATE_KERNEL(name) OCL_CREATE_KERNEL_FROM_FILE(name, name)
#define OCL_CREATE_KERNEL_FROM_FILE(file, name)                                                    \
    ((void)ocl_kernel_from_file(ocl_format("%s.cl", file), name, NULL))
/* OCL_CREATE_KERNEL with build options, as for printf. */
#define OCL_CREATE_KERNEL_WITH(name, ...)                                                          \
    ((void)ocl_kernel_from_file(ocl_format("%s.cl", name), name, ocl_format(__VA_ARGS__)))
#define OCL_CREATE_KERNEL_FROM_SOURCE(source, name, options)                                       \
    ((void)ocl_build(source, options), (void)ocl_kernel(name))
#define OCL_SET_ARG(index, size, value) OCL_CALL(clSetKernelArg, kernel, index, size, value)
/* The same for a variable, which knows its size. */
#define OCL_ARG(index, variable) OCL_SET_ARG(index, sizeof(variable), &(variable))
/* OCL_ARG for up to eight variables, from index 0 on: OCL_ARGS(buf[0], buf[1], (cl_int){n}). */
#define OCL_ARGS(...)                                                                              \
    do {                                                                                           \
        OCL_NINTH(__VA_ARGS__, OCL_ARGS_8, OCL_ARGS_7, OCL_ARGS_6, OCL_ARGS_5, OCL_ARGS_4,         \
                  OCL_ARGS_3, OCL_ARGS_2, OCL_ARG, )                                               \
        (0, __VA_ARGS__);                                                                          \
    } while (0)
#define OCL_NDRANGE(dimensions) ocl_launch(kernel, dimensions, globals, locals[0] ? locals : NULL)

/* clang-format off */
#define OCL_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define OCL_ARGS_2(index, first, ...) OCL_ARG(index, first); OCL_ARG((index) + 1, __VA_ARGS__)
#define OCL_ARGS_3(index, first, ...) OCL_ARG(index, first); OCL_ARGS_2((index) + 1, __VA_ARGS__)
#define OCL_ARGS_4(index, first, ...) OCL_ARG(index, first); OCL_ARGS_3((index) + 1, __VA_ARGS__)
#define OCL_ARGS_5(index, first, ...) OCL_ARG(index, first); OCL_ARGS_4((index) + 1, __VA_ARGS__)
#define OCL_ARGS_6(index, first, ...) OCL_ARG(index, first); OCL_ARGS_5((index) + 1, __VA_ARGS__)
#define OCL_ARGS_7(index, first, ...) OCL_ARG(index, first); OCL_ARGS_6((index) + 1, __VA_ARGS__)
#define OCL_ARGS_8(index, first, ...) OCL_ARG(index, first); OCL_ARGS_7((index) + 1, __VA_ARGS__)
/* clang-format on */

#endif
