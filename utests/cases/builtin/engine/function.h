/* Built-in functions as rows of a table. The engine generates a kernel that calls a row's function
 * at every vector width, feeds it through memory, and holds each result against the row's model. */
#ifndef CLAFOUTIS_BUILTIN_FUNCTION_H
#define CLAFOUTIS_BUILTIN_FUNCTION_H

#include "types.h"

enum { BUILTIN_MAX_OPERANDS = 3 };

/* One element of one call, as a model sees it. */
struct builtin_call {
    const struct builtin_function *function;
    const struct builtin_type *type, *result; /* gentype, and what the model is to give */
    real x, y, z;
    int width, lane;
    const real *xs, *ys; /* the whole vectors */
    bool flushes;        /* the device may take gentype's subnormals for zero */

    /* A model sets these where the specification asks for more, or less, than `ulps`. */
    struct {
        bool anything;    /* undefined, or left to the implementation */
        bool either_zero; /* +0 and -0 alike */
        bool only_exact;  /* a prescribed result */
        bool underflow;   /* subnormal before the model rounded it */
        real error;       /* absolute */
        real ulps;
        bool has_other;
        real other;
    } allow;
};

/* Gives the infinitely precise result. Models are named model_NAME: the C library keeps gaining
 * functions with the names of built-ins. */
typedef real builtin_model(struct builtin_call *call);

struct builtin_function {
    /* As the specification writes it: "gentype frexp(gentype, local intn *)". Beside gentype,
     * sgentype (its scalar), igentype, ugentype, and plain types with or without an n, there are
     * wgentype (twice as wide) and void. A '#' in the name stands for the vector width. */
    const char *prototype;
    /* The model is one of these three. */
    real (*unary)(real x);
    real (*binary)(real x, real y);
    builtin_model *model;
    builtin_model *stored; /* for what the function stores through its pointer */

    /* Moves x, y and z into the function's domain. */
    void (*steer)(struct builtin_call *call);
    /* Skips the row on a device that it does not bind. */
    void (*require)(void);
    /* The variant's name and the call, of x, y, z and `out`, if not those of the prototype. */
    const char *name, *expression;

    int types;             /* narrows the table's set */
    int narrowest, widest; /* narrow the vector widths */
    int option;            /* for a model that serves several rows */

    /* The error limit; 0 is correctly rounded. The next two replace it where they are set. */
    float ulps, embedded_ulps;
    bool exact_in_double;
    bool inexact_at_zero;  /* the result for 0 is a round number, yet not prescribed */
    bool never_flushes;    /* it moves bits */
    bool always_may_flush; /* whatever the device reports */
    bool by_vector;        /* the model looks at the width or at other lanes */
    bool known_issue;      /* left out of the default set */
};

static inline real builtin_anything(struct builtin_call *call)
{
    call->allow.anything = true;
    return 0;
}

static inline real builtin_either(struct builtin_call *call, real value, real other)
{
    call->allow.has_other = true;
    call->allow.other = other;
    return value;
}

/* `--param inputs=N` widens the search: it is the number of inputs that depend on the seed. */
#define BUILTIN_PARAMS "inputs=240"

/* Checks functions[index] on one gentype. Its neighbours in the table share its program. */
void builtin_check(const struct builtin_function *functions, size_t count, size_t index,
                   const struct builtin_type *type);

void builtin_declare_table(const struct builtin_function *functions, size_t count, int types);
void builtin_run_table(void);

/* A case with a variant for each row of a table and each type of a set. */
#define BUILTIN_TABLE_CASE(name, functions, types, description)                                    \
    OCL_NAMED_CASE(name, #name, builtin_run_table, description)                                    \
    {                                                                                              \
        builtin_declare_table(functions, OCL_COUNT(functions), types);                             \
    }

#endif
