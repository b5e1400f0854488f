/* The specification's section "Reinterpreting Types Using as_type() and as_typen()". Between
 * vectors of different lengths the result is left to the implementation, 4 to 3 elements aside. */
#include "engine/function.h"

static real model_reinterpret(struct builtin_call *call)
{
    return builtin_from_bits(call->result, builtin_to_bits(call->type, call->x));
}

static real model_first_three(struct builtin_call *call)
{
    return call->lane < 3 ? model_reinterpret(call) : builtin_anything(call);
}

static void builtin_as_type(void)
{
    const struct builtin_type *from = ocl_data();
    struct builtin_function functions[2 * BUILTIN_HALF];
    size_t count = 0;

    for (const struct builtin_type *to = builtin_types; to < builtin_types + BUILTIN_HALF; to++) {
        if (to->size != from->size || !builtin_device_has(to))
            continue;
        functions[count++] =
            (struct builtin_function){ocl_format("%sn as_%s#(gentype)", to->name, to->name),
                                      .model = model_reinterpret, .never_flushes = true};
        functions[count++] =
            (struct builtin_function){ocl_format("%sn as_%s3(gentype)", to->name, to->name),
                                      .expression = ocl_format("as_%s3(x).xyzz", to->name),
                                      .model = model_first_three,
                                      .narrowest = 4,
                                      .widest = 4,
                                      .never_flushes = true};
    }
    builtin_require(from);
    for (size_t i = 0; i < count; i++)
        builtin_check(functions, count, i, from);
}

OCL_CASE(builtin_as_type, "as_type from one type to each other of its size.")
{
    for (int id = 0; id < BUILTIN_HALF; id++)
        OCL_UTEST(builtin_types[id].name, .params = BUILTIN_PARAMS, .data = &builtin_types[id]);
}
