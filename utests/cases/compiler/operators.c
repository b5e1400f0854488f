#include "operators.h"

#include <inttypes.h>

/* Results are stored as unsigned integers, whose conversions are all defined. */
static const struct element_type *bits_type(const struct element_type *type)
{
    const struct element_type *bits = element_types;
    while (bits->is_signed || bits->size != type->size)
        bits++;
    return bits;
}

static void append_width(struct ocl_text *source, const struct operator_table *table,
                         const struct element_type *type, size_t w)
{
    const size_t width = vector_widths[w], vectors = OPERAND_LENGTH / padded_width(width);
    const char *vector = vector_type_name(type, width);
    const char *bits = vector_type_name(bits_type(type), width);
    ocl_append(source, "    if (i < %zu) {\n        global const %s *from = in;\n", vectors,
               vector);
    ocl_append(source, "        %s a = from[i], b = from[i + %zu], c = from[i + %zu], t;\n", vector,
               vectors, 2 * vectors);
    for (size_t op = 0; op < table->count; op++) {
        const struct operation *operation = &table->operations[op];
        const bool promoted = width == 1 && (!type->is_float || operation->family == TRUTH);
        ocl_append(source, "        ((global %s *)out)[i + %zu] = %s((%s));\n", bits,
                   (op * VECTOR_WIDTHS + w) * vectors,
                   ocl_format(promoted ? "(%s)" : "as_%s", bits), operation->text);
    }
    ocl_append(source, "    }\n");
}

static const char *source_of(const struct operator_table *table, const struct element_type *type)
{
    struct ocl_text source = {0};
    ocl_append(&source,
               "%s#pragma OPENCL FP_CONTRACT OFF\ntypedef %s T;\n"
               "kernel void operate(global void *out, global const void *in)\n{\n"
               "    const size_t i = get_global_id(0);\n",
               element_type_enable(type), type->name);
    for (size_t w = 0; w < VECTOR_WIDTHS; w++)
        append_width(&source, table, type, w);
    ocl_append(&source, "}\n");
    return source.chars;
}

/* Both rely on a little-endian host. */
static void put_bits(unsigned char *elements, size_t size, size_t index, uint64_t bits)
{
    memcpy(elements + index * size, &bits, size);
}

static uint64_t get_bits(const void *elements, size_t size, size_t index)
{
    uint64_t bits = 0;
    memcpy(&bits, (const unsigned char *)elements + index * size, size);
    return bits;
}

static void check_operation(const struct operator_table *table, size_t op, size_t width,
                            const unsigned char *in, const unsigned char *out)
{
    const struct element_type *type = ocl_data();
    struct ocl_tally tally = {0};
    for (size_t i = 0; i < OPERAND_LENGTH; i++) {
        uint64_t operands[OPERANDS], right = 0;
        for (size_t k = 0; k < OPERANDS; k++)
            operands[k] = get_bits(in, type->size, k * OPERAND_LENGTH + i);
        if (i % padded_width(width) >= width ||
            !table->model(type, width > 1, op, operands, &right))
            continue;
        const uint64_t seen = get_bits(out, type->size, i);
        right = get_bits(&right, type->size, 0);
        if (seen != right)
            ocl_tally_wrong(&tally,
                            "%s on %s, with a = %#" PRIx64 ", b = %#" PRIx64 ", c = %#" PRIx64
                            ", is %#" PRIx64 " and should be %#" PRIx64,
                            table->operations[op].text, vector_type_name(type, width), operands[0],
                            operands[1], operands[2], seen, right);
    }
    OCL_ASSERT_TALLY(&tally, OPERAND_LENGTH);
}

void operators_check(const struct operator_table *table)
{
    const struct element_type *type = ocl_data();
    const size_t row_bytes = OPERAND_LENGTH * type->size;
    unsigned char *in = ocl_alloc(OPERANDS * row_bytes);
    for (size_t i = 0; i < OPERAND_LENGTH; i++) {
        uint64_t operands[OPERANDS];
        table->choose(type, i, operands);
        for (size_t k = 0; k < OPERANDS; k++)
            put_bits(in, type->size, k * OPERAND_LENGTH + i, operands[k]);
    }

    ocl_build(source_of(table, type), NULL);
    ocl_kernel("operate");
    buf[0] = ocl_output_buffer(table->count * VECTOR_WIDTHS * row_bytes);
    buf[1] = ocl_input_buffer(in, OPERANDS * row_bytes);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    globals[0] = OPERAND_LENGTH;
    OCL_NDRANGE(1);

    const unsigned char *out = ocl_read(buf[0]);
    for (size_t op = 0; op < table->count; op++)
        for (size_t w = 0; w < VECTOR_WIDTHS; w++)
            if ((int)table->operations[op].family == ocl_axis(0))
                check_operation(table, op, vector_widths[w], in,
                                out + (op * VECTOR_WIDTHS + w) * row_bytes);
}

void operators_declare(const struct operator_table *table, const struct element_type *type)
{
    static const char *const names[FAMILIES] = {"arithmetic", "division", "shift", "bitwise",
                                                "truth"};
    for (size_t op = 0; op < table->count; op++) {
        const enum family family = table->operations[op].family;
        if (op == 0 || family != table->operations[op - 1].family)
            OCL_UTEST(ocl_format("%s-%s", type->name, names[family]), .data = type,
                      .axes = {family});
    }
}
