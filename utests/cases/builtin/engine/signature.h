/* A row's prototype, with its generic names resolved for one gentype. */
#ifndef CLAFOUTIS_BUILTIN_SIGNATURE_H
#define CLAFOUTIS_BUILTIN_SIGNATURE_H

#include "function.h"

struct builtin_parameter {
    const struct builtin_type *type; /* NULL where there is none */
    bool is_scalar;                  /* even beside vectors */
};

struct builtin_signature {
    const struct builtin_function *function;
    const struct builtin_type *type;
    char callee[40];
    char name[64]; /* tells the overloads of one gentype apart */
    struct builtin_parameter result, stored, operands[BUILTIN_MAX_OPERANDS];
    int arity;
    const char *space; /* of the pointer */
    bool has_scalar_operand;
};

bool builtin_applies(const struct builtin_function *function, const struct builtin_type *type);
struct builtin_signature builtin_parse(const struct builtin_function *function,
                                       const struct builtin_type *type);
bool builtin_has_width(const struct builtin_signature *signature, int width);

#endif
