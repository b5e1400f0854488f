/* Applies a table of operators to every vector width of one type, in one kernel. */
#ifndef CLAFOUTIS_COMPILER_OPERATORS_H
#define CLAFOUTIS_COMPILER_OPERATORS_H

#include "element_type.h"

enum { OPERANDS = 3, OPERAND_LENGTH = 512 };

/* A variant checks one family. */
enum family { ARITHMETIC, DIVISION, SHIFT, BITWISE, TRUTH, FAMILIES };

/* `text` may use the vectors a, b and c, a spare vector t, and T, the element type. */
struct operation {
    enum family family;
    const char *text;
};

struct operator_table {
    const struct operation *operations;
    size_t count;
    /* Fills a, b and c at one index with bit patterns. */
    void (*choose)(const struct element_type *type, size_t index, uint64_t operands[OPERANDS]);
    /* False where OpenCL leaves the result open. Bits beyond the type's size are ignored. */
    bool (*model)(const struct element_type *type, bool vector, size_t operation,
                  const uint64_t operands[OPERANDS], uint64_t *result);
};

/* Declares a variant for each family; the table keeps the rows of a family together. */
void operators_declare(const struct operator_table *table, const struct element_type *type);
void operators_check(const struct operator_table *table);

#endif
