#include "signature.h"

static struct builtin_parameter parameter_named(const char *word, const struct builtin_type *type)
{
    if (strcmp(word, "gentype") == 0 || strcmp(word, "sgentype") == 0)
        return (struct builtin_parameter){type, word[0] == 's'};
    if (strcmp(word, "igentype") == 0 || strcmp(word, "ugentype") == 0)
        return (struct builtin_parameter){builtin_integer_type(type->size, word[0] == 'i'), false};
    if (strcmp(word, "wgentype") == 0)
        return (struct builtin_parameter){builtin_integer_type(2 * type->size, type->lowest < 0),
                                          false};
    for (size_t i = 0; i < OCL_COUNT(builtin_types); i++) {
        const size_t length = strlen(builtin_types[i].name);
        if (strncmp(word, builtin_types[i].name, length) == 0)
            return (struct builtin_parameter){&builtin_types[i], word[length] != 'n'};
    }
    return (struct builtin_parameter){NULL, false};
}

static const char *space_named(const char *word)
{
    static const char *const spaces[] = {"private", "local", "global"};

    for (size_t i = 0; i < OCL_COUNT(spaces); i++)
        if (strcmp(word, spaces[i]) == 0)
            return spaces[i];
    return NULL;
}

static void add_word(struct builtin_signature *signature, const char *word)
{
    const struct builtin_parameter parameter = parameter_named(word, signature->type);

    if (!parameter.type) {
        signature->space = space_named(word);
    } else if (signature->space) {
        signature->stored = parameter;
    } else {
        signature->operands[signature->arity++] = parameter;
        signature->has_scalar_operand |= parameter.is_scalar;
    }
}

static void choose_name(struct builtin_signature *signature)
{
    char *name = signature->name;

    if (signature->function->name) {
        snprintf(name, sizeof signature->name, "%s", signature->function->name);
        return;
    }
    for (const char *letter = signature->callee; *letter; letter++)
        if (*letter != '#')
            *name++ = *letter;
    const char *overload = signature->has_scalar_operand ? "scalar" : signature->space;
    if (overload)
        sprintf(name, "_%s", overload);
}

bool builtin_applies(const struct builtin_function *function, const struct builtin_type *type)
{
    return !function->types || (function->types >> (type - builtin_types) & 1);
}

struct builtin_signature builtin_parse(const struct builtin_function *function,
                                       const struct builtin_type *type)
{
    static const char separators[] = " (,*)";
    struct builtin_signature signature = {.function = function, .type = type};
    char words[128], *rest;

    snprintf(words, sizeof words, "%s", function->prototype);
    signature.result = parameter_named(strtok_r(words, separators, &rest), type);
    snprintf(signature.callee, sizeof signature.callee, "%s", strtok_r(NULL, separators, &rest));
    for (const char *word; (word = strtok_r(NULL, separators, &rest));)
        add_word(&signature, word);
    choose_name(&signature);
    return signature;
}

bool builtin_has_width(const struct builtin_signature *signature, int width)
{
    const struct builtin_function *function = signature->function;

    /* At width 1, an overload for scalars beside vectors is the plain function. */
    if (signature->has_scalar_operand && width == 1)
        return false;
    return width >= function->narrowest && (!function->widest || width <= function->widest);
}
