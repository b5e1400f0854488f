/* The specification's section "Relational Functions". */
#include "utests/lib/builtin.h"

/* How two values can relate. A comparison is the set of those for which it holds. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };
/* What a value can be, likewise. */
enum { TINY = 1, NORMAL = 2, INFINITE = 4, NOT_A_NUMBER = 8 };

static ocl_real truth(const struct ocl_builtin_call *call, bool holds)
{
    return !holds ? 0 : call->width == 1 ? 1 : -1;
}

static ocl_real model_compare(struct ocl_builtin_call *call)
{
    const ocl_real x = call->x, y = call->y;
    const int relation = x < y ? LESS : x > y ? GREATER : x == y ? EQUAL : UNORDERED;
    return truth(call, call->function->option & relation);
}

static ocl_real model_classify(struct ocl_builtin_call *call)
{
    const int finite = fabsl(call->x) < call->type->smallest_normal ? TINY : NORMAL;
    const int class = isnan(call->x) ? NOT_A_NUMBER : isinf(call->x) ? INFINITE : finite;
    return truth(call, call->function->option & class);
}

OCL_FORMULA(model_sign_bit, truth(call, signbit(x)))

static int negative_lanes(const struct ocl_builtin_call *call)
{
    int count = 0;

    for (int i = 0; i < call->width; i++)
        count += call->xs[i] < 0;
    return count;
}

OCL_FORMULA(model_any, negative_lanes(call) > 0)
OCL_FORMULA(model_all, negative_lanes(call) == call->width)

/* Wide vectors of even odds would hardly ever have one sign throughout, or all but one lane. */
static void mostly_positive(struct ocl_builtin_call *call)
{
    if (call->x < 0 && fmodl(call->x, 7) != 0)
        call->x = -1 - call->x;
}

static void mostly_negative(struct ocl_builtin_call *call)
{
    mostly_positive(call);
    call->x = -1 - call->x;
}

static ocl_real model_bitselect(struct ocl_builtin_call *call)
{
    const uint64_t mask = ocl_to_bits(call->type, call->z);
    return ocl_from_bits(call->type, (ocl_to_bits(call->type, call->x) & ~mask) |
                                         (ocl_to_bits(call->type, call->y) & mask));
}

/* A scalar chooses by being non-zero, a vector's lane by its top bit. */
static ocl_real model_choose(struct ocl_builtin_call *call)
{
    const bool top_bit = call->z < 0 || call->z > ocl_integer_type(call->type->size, true)->highest;
    return (call->width == 1 ? call->z != 0 : top_bit) ? call->y : call->x;
}

#define COMPARISON(relations)                                                                      \
    .model = model_compare, .option = (relations), .by_vector = true, .types = OCL_ALL_FLOATS
#define CLASS(classes)                                                                             \
    .model = model_classify, .option = (classes), .by_vector = true, .types = OCL_ALL_FLOATS

static const struct ocl_builtin functions[] = {
    {"gentype bitselect(gentype, gentype, gentype)", .model = model_bitselect,
     .never_flushes = true},
    {"gentype select(gentype, gentype, igentype)", .name = "select_signed", .model = model_choose,
     .by_vector = true},
    {"gentype select(gentype, gentype, ugentype)", .name = "select_unsigned", .model = model_choose,
     .by_vector = true},
    {"int any(gentype)", .model = model_any, .steer = mostly_positive, .by_vector = true,
     .types = OCL_SIGNED_INTEGERS},
    {"int all(gentype)", .model = model_all, .steer = mostly_negative, .by_vector = true,
     .types = OCL_SIGNED_INTEGERS},
    {"igentype isequal(gentype, gentype)", COMPARISON(EQUAL)},
    {"igentype isnotequal(gentype, gentype)", COMPARISON(LESS | GREATER | UNORDERED)},
    {"igentype isgreater(gentype, gentype)", COMPARISON(GREATER)},
    {"igentype isgreaterequal(gentype, gentype)", COMPARISON(GREATER | EQUAL)},
    {"igentype isless(gentype, gentype)", COMPARISON(LESS)},
    {"igentype islessequal(gentype, gentype)", COMPARISON(LESS | EQUAL)},
    {"igentype islessgreater(gentype, gentype)", COMPARISON(LESS | GREATER)},
    {"igentype isordered(gentype, gentype)", COMPARISON(LESS | EQUAL | GREATER)},
    {"igentype isunordered(gentype, gentype)", COMPARISON(UNORDERED)},
    {"igentype isfinite(gentype)", CLASS(TINY | NORMAL)},
    {"igentype isinf(gentype)", CLASS(INFINITE)},
    {"igentype isnan(gentype)", CLASS(NOT_A_NUMBER)},
    {"igentype isnormal(gentype)", CLASS(NORMAL)},
    {"igentype signbit(gentype)", .model = model_sign_bit, .by_vector = true,
     .types = OCL_ALL_FLOATS},
};

OCL_BUILTIN_CASE(builtin_relational, functions, OCL_ALL_TYPES, "The relational functions.")

OCL_CLAUSE("OpenCL C, Relational Functions")
