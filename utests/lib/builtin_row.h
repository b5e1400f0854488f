/* A built-in function as a row of a table, and the host model that says what it must give. */
#ifndef CLAFOUTIS_LIB_BUILTIN_ROW_H
#define CLAFOUTIS_LIB_BUILTIN_ROW_H

#include "utests/lib/types.h"

enum { OCL_MAX_OPERANDS = 3 };

/* One lane of one call, as a model sees it. */
struct ocl_builtin_call {
    const struct ocl_builtin *function;
    const struct ocl_type *type, *result; /* gentype, and what the model is to give */
    ocl_real x, y, z;
    int width, lane;
    const ocl_real *xs, *ys, *zs; /* the whole vectors */
    bool flushes;                 /* the device may take gentype's subnormals for zero */
    bool embedded;                /* the device has the embedded profile */
    enum ocl_rounding rounding;   /* of the result; a model may replace the device's default */

    /* A model sets these where the specification asks for more, or less, than `ulps`. */
    struct {
        bool anything;    /* undefined, or left to the implementation */
        bool either_zero; /* +0 and -0 alike */
        bool only_exact;  /* a prescribed result */
        ocl_real error;   /* absolute */
        ocl_real ulps;
        bool has_other;
        ocl_real other;
    } allow;
};

/* Gives the infinitely precise result. Name it model_NAME: the C library keeps gaining functions
 * with the names of built-ins. */
typedef ocl_real ocl_builtin_model(struct ocl_builtin_call *call);

/* Defines a model that is one expression, of x, y, z and `call`. */
#define OCL_FORMULA(model, expression)                                                             \
    static ocl_real model(struct ocl_builtin_call *call)                                           \
    {                                                                                              \
        __attribute__((unused)) const ocl_real x = call->x, y = call->y, z = call->z;              \
        return expression;                                                                         \
    }

struct ocl_builtin {
    /* As the specification writes it: "gentype frexp(gentype, local intn *)". Beside gentype,
     * sgentype (its scalar), igentype, ugentype, and plain types with or without an n, there are
     * wgentype (twice as wide) and void. One '#' in the name stands for the vector width.
     * An operand or a pointer that is spelt with half comes as bits, so it needs no extension. */
    const char *prototype;
    /* The model is one of these three. The first two are for the C library's functions. */
    ocl_real (*unary)(ocl_real x);
    ocl_real (*binary)(ocl_real x, ocl_real y);
    ocl_builtin_model *model;
    ocl_builtin_model *stored; /* for what the function stores through its pointer */

    /* Moves x, y and z into the function's domain. */
    void (*steer)(struct ocl_builtin_call *call);
    /* The variant's name and the call, of x, y, z and `out`, if not those of the prototype. */
    const char *name, *expression;

    int types;             /* replaces the table's set */
    int narrowest, widest; /* narrow the vector widths */
    int option;            /* for a model that serves several rows */

    /* The error limit: 0 is correctly rounded, and INFINITY leaves only prescribed results to
     * check. The next three replace it where they are set. */
    float ulps, embedded_ulps;
    struct {
        float full, embedded;
    } half_ulps;
    bool exact_in_double;
    bool either_zero;      /* the sign of a zero result is open */
    bool inexact_at_zero;  /* the result for 0 is a round number, yet not prescribed */
    bool never_flushes;    /* it moves bits */
    bool always_may_flush; /* whatever the device reports */
    bool keeps_scalars;    /* its scalar operands are scalars in every overload */
    bool by_vector;        /* the model looks at the width or at other lanes */
};

static inline ocl_real ocl_allow_anything(struct ocl_builtin_call *call)
{
    call->allow.anything = true;
    return 0;
}

static inline ocl_real ocl_allow_either(struct ocl_builtin_call *call, ocl_real value,
                                        ocl_real other)
{
    call->allow.has_other = true;
    call->allow.other = other;
    return value;
}

#endif
