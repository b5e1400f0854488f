/* Faults in programs that come as SPIR-V or as a binary. */
#include "fault.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

FAULT(binaries_refused);
FAULT(spirv_smod_is_srem);
FAULT(spirv_rounding_mode_ignored);
FAULT(spirv_constants_ignored);
FAULT(spirv_local_size_is_a_hint);
FAULT(spirv_scan_includes_own_value);
FAULT(spirv_first_module_reused);

enum { HEADER_WORDS = 5 };
enum { OP_MODE = 16, OP_DECORATE = 71, OP_SREM = 138, OP_SMOD = 139, OP_GROUP_IADD = 264 };
enum { INCLUSIVE = 1, EXCLUSIVE = 2, LOCAL_SIZE = 17, LOCAL_SIZE_HINT = 18, ROUNDING_MODE = 39 };

static cl_icd_dispatch real;

static cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *status)
{
    if (!binaries_refused.on)
        return real.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses,
                                              status);
    if (status)
        *status = CL_INVALID_BINARY;
    return NULL;
}

static cl_program create_with_il(cl_context context, const void *il, size_t size, cl_int *status)
{
    static void *first;
    static size_t first_size;
    if (spirv_first_module_reused.on) {
        if (!first)
            first = memcpy(malloc(first_size = size), il, size);
        return real.clCreateProgramWithIL(context, first, first_size, status);
    }
    uint32_t *words = memcpy(malloc(size), il, size);
    for (size_t at = HEADER_WORDS; at < size / sizeof *words && words[at] >> 16;
         at += words[at] >> 16) {
        const uint16_t opcode = words[at];
        if (spirv_smod_is_srem.on && opcode == OP_SMOD)
            words[at] += OP_SREM - OP_SMOD;
        if (spirv_rounding_mode_ignored.on && opcode == OP_DECORATE &&
            words[at + 2] == ROUNDING_MODE)
            words[at + 3] = 0;
        if (spirv_local_size_is_a_hint.on && opcode == OP_MODE && words[at + 2] == LOCAL_SIZE)
            words[at + 2] = LOCAL_SIZE_HINT;
        if (spirv_scan_includes_own_value.on && opcode == OP_GROUP_IADD &&
            words[at + 4] == EXCLUSIVE)
            words[at + 4] = INCLUSIVE;
    }
    cl_program made = real.clCreateProgramWithIL(context, words, size, status);
    free(words);
    return made;
}

static cl_int set_constant(cl_program program, cl_uint id, size_t size, const void *value)
{
    return spirv_constants_ignored.on
               ? CL_SUCCESS
               : real.clSetProgramSpecializationConstant(program, id, size, value);
}

static void install(cl_icd_dispatch *table)
{
    real = *table;
    table->clCreateProgramWithBinary = create_with_binary;
    table->clCreateProgramWithIL = create_with_il;
    table->clSetProgramSpecializationConstant = set_constant;
}
