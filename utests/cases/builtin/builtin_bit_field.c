/* The specification's section "Extended Bit Operations". */
#include "utests/lib/builtin.h"

/* A row has at most three operands, so bitfield_insert's last is offset + PACKING * count. */
#define PACKING 256
#define TEXT(macro) QUOTED(macro)
#define QUOTED(text) #text

static uint64_t low_bits(unsigned count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* Turns any two uints into a field inside the type. Many start at bit 0 or end at the top bit. */
static void fit_field(const struct ocl_type *type, ocl_real *offset, ocl_real *count)
{
    const int bits = 8 * type->size;

    *offset = *offset > 0.75 * UINT32_MAX ? 0 : fmodl(*offset, bits + 1);
    *count = *count > INT32_MAX ? bits - *offset : fmodl(*count, bits - *offset + 1);
}

static void steer_extract(struct ocl_builtin_call *call)
{
    fit_field(call->type, &call->y, &call->z);
}

static void steer_insert(struct ocl_builtin_call *call)
{
    uint64_t state = call->z;
    ocl_real offset = (uint32_t)ocl_random_from(&state), count = (uint32_t)ocl_random_from(&state);

    fit_field(call->type, &offset, &count);
    call->z = offset + PACKING * count;
}

static ocl_real model_insert(struct ocl_builtin_call *call)
{
    const unsigned offset = (unsigned)call->z % PACKING, count = (unsigned)call->z / PACKING;

    if (count == 0)
        return call->x;
    const uint64_t field = low_bits(count) << offset;
    return ocl_from_bits(call->type, (ocl_to_bits(call->type, call->x) & ~field) |
                                         (ocl_to_bits(call->type, call->y) << offset & field));
}

static ocl_real model_extract(struct ocl_builtin_call *call)
{
    const unsigned offset = call->y, count = call->z;

    if (count == 0)
        return 0;
    const uint64_t field = ocl_to_bits(call->type, call->x) >> offset & low_bits(count);
    const bool negative = call->result->lowest < 0 && field >> (count - 1);
    return ocl_from_bits(call->result, negative ? field | ~low_bits(count) : field);
}

static ocl_real model_reverse(struct ocl_builtin_call *call)
{
    const uint64_t bits = ocl_to_bits(call->type, call->x);
    uint64_t reversed = 0;

    for (size_t i = 0; i < 8 * call->type->size; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return ocl_from_bits(call->type, reversed);
}

static const struct ocl_builtin functions[] = {
    {"gentype bitfield_insert(gentype, gentype, uint)",
     .expression = "bitfield_insert(x, y, z % " TEXT(PACKING) ", z / " TEXT(PACKING) ")",
     .model = model_insert, .steer = steer_insert, .keeps_scalars = true},
    {"igentype bitfield_extract_signed(gentype, uint, uint)", .model = model_extract,
     .steer = steer_extract, .keeps_scalars = true},
    {"ugentype bitfield_extract_unsigned(gentype, uint, uint)", .model = model_extract,
     .steer = steer_extract, .keeps_scalars = true},
    {"gentype bit_reverse(gentype)", .model = model_reverse},
};

static const char *require(void)
{
    return ocl_require_promoted_to_3_1("cl_khr_extended_bit_ops");
}

OCL_BUILTIN_FUNCTION(builtin_bit_field)

OCL_CASE(builtin_bit_field, "Inserts and extracts fields of bits, and reverses bits.")
{
    static const struct ocl_builtin_table table = {functions, OCL_COUNT(functions),
                                                   .types = OCL_INTEGERS, .require = require};
    ocl_builtin_declare(&table, false);
    ocl_builtin_declare_sweeps(&table);
}

OCL_CLAUSE("OpenCL C, Extended Bit Operations")
OCL_COVERS("cl_khr_extended_bit_ops OpenCL_C_3.1")
