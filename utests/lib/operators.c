#include "utests/lib/operators.h"

#include "utests/lib/allowed.h"
#include "utests/lib/groups.h"
#include "utests/lib/number_output.h"

#include <inttypes.h>

/* The input has three rows of LENGTH elements; the output has one for each operator and width. */
enum { LENGTH = 512, CLASSES = OCL_OPEN_LANE };

/* Results are stored as unsigned integers, whose conversions are all defined. */
static void append_width(struct ocl_text *source, const struct ocl_operator_table *table,
                         const struct ocl_type *type, const char *family, size_t w)
{
    const size_t width = ocl_widths[w], vectors = LENGTH / ocl_padded_width(width);
    const char *vector = ocl_vector_name(type, width);
    const char *bits = ocl_vector_name(ocl_integer_type(type->size, false), width);
    ocl_append(source, "    if (i < %zu) {\n        global const %s *from = in;\n", vectors,
               vector);
    ocl_append(source, "        %s a = from[i], b = from[i + %zu], c = from[i + %zu], t;\n", vector,
               vectors, 2 * vectors);
    for (size_t row = 0; row < table->count; row++) {
        const struct ocl_operator *op = &table->operators[row];
        const bool promoted = width == 1 && (!type->digits || strcmp(op->family, "truth") == 0);
        if (!family || strcmp(op->family, family) == 0)
            ocl_append(source, "        ((global %s *)out)[i + %zu] = %s((%s));\n", bits,
                       (row * OCL_WIDTH_COUNT + w) * vectors,
                       ocl_format(promoted ? "(%s)" : "as_%s", bits), op->text);
    }
    ocl_append(source, "    }\n");
}

/* Of one family, or of all if that is NULL. Vectors stand in a function of their own, since PoCL
 * generates a kernel's code three times. */
static const char *source_of(const struct ocl_operator_table *table, const struct ocl_type *type,
                             const char *family)
{
    struct ocl_text source = {0};
    ocl_append(&source,
               "%s#pragma OPENCL FP_CONTRACT OFF\ntypedef %s T;\n"
               "__attribute__((noinline))\n"
               "void on_vectors(global void *out, global const void *in, size_t i)\n{\n",
               ocl_type_pragma(type), type->name);
    for (size_t w = 1; w < OCL_WIDTH_COUNT; w++)
        append_width(&source, table, type, family, w);
    ocl_append(&source, "}\nkernel void operate(global void *out, global const void *in)\n{\n"
                        "    const size_t i = get_global_id(0);\n");
    append_width(&source, table, type, family, 0);
    ocl_append(&source, "    on_vectors(out, in, i);\n}\n");
    return source.chars;
}

struct lane {
    const struct ocl_operator_table *table;
    size_t row;
    struct ocl_operands in;
    bool in_vector;
};

static bool is_right(const void *context, uint64_t bits)
{
    const struct lane *lane = context;
    uint64_t right = bits;
    lane->table->model(lane->row, lane->in, lane->in_vector, &right);
    return bits == (right & ocl_bit_mask(lane->in.type));
}

static void give_evidence(const struct ocl_tally *tally, struct lane lane, const void *seen,
                          uint64_t right)
{
    struct ocl_evidence evidence = {seen, lane.in.type->size, .is_float = lane.in.type->digits};
    ocl_allow_around(&evidence, (struct ocl_value_rule){is_right, &lane}, right);
    ocl_give_evidence(tally, &evidence);
}

static void check_row(const struct ocl_operator_table *table, size_t row, size_t width,
                      const struct ocl_operands *in, const void *out)
{
    static const char *const classes[CLASSES] = {"ordinary", "edge", "negative_zero", "infinite",
                                                 "nan"};
    const struct ocl_operator *op = &table->operators[row];
    const struct ocl_type *type = in->type;
    struct ocl_tally tallies[CLASSES] = {0};
    size_t totals[CLASSES] = {0};
    for (size_t i = 0; i < LENGTH; i++) {
        const uint64_t seen = ocl_get_bits(type, out, i);
        uint64_t right = seen;
        const enum ocl_lane_class lane = table->model(row, in[i], width > 1, &right);
        if (lane == OCL_OPEN_LANE || i % ocl_padded_width(width) >= width)
            continue;
        right &= ocl_bit_mask(type);
        totals[lane]++;
        if (seen != right && !tallies[lane].wrong && ocl_dumped_check())
            give_evidence(&tallies[lane], (struct lane){table, row, in[i], width > 1},
                          (const char *)out + i * type->size, right);
        if (seen != right)
            ocl_tally_wrong(&tallies[lane],
                            "%s on %s, with a = %.20Lg, b = %.20Lg, c = %.20Lg, has the bits "
                            "%#" PRIx64 " and should have %#" PRIx64,
                            op->text, ocl_vector_name(type, width), in[i].a, in[i].b, in[i].c, seen,
                            right);
    }
    for (int c = 0; c < CLASSES; c++)
        OCL_CHECK_TALLY(&tallies[c], totals[c], "%s-width%zu-%s", op->name, width, classes[c]);
}

void ocl_check_operators(const struct ocl_operator_table *table)
{
    const struct ocl_type *type = ocl_axis_row("type");
    const char *family = ((const struct ocl_operator *)ocl_axis_row("op"))->family;
    const size_t row_bytes = LENGTH * type->size,
                 bytes = table->count * OCL_WIDTH_COUNT * row_bytes;
    struct ocl_operands *operands = ocl_alloc(LENGTH * sizeof *operands);
    void *in = ocl_alloc(3 * row_bytes);
    for (size_t i = 0; i < LENGTH; i++) {
        operands[i] = table->choose(type, i);
        ocl_put_value(type, in, i, operands[i].a);
        ocl_put_value(type, in, LENGTH + i, operands[i].b);
        ocl_put_value(type, in, 2 * LENGTH + i, operands[i].c);
    }

    ocl_require_type(type);
    const char **parts = ocl_alloc_zeroed((table->count + 2) * sizeof *parts), **next = parts;
    *next++ = source_of(table, type, family);
    for (size_t i = 0; i < table->count; i++)
        if (!i || strcmp(table->operators[i].family, table->operators[i - 1].family) != 0)
            *next++ = source_of(table, type, table->operators[i].family);
    ocl_build_shared(source_of(table, type, NULL), parts, 0, NULL);
    ocl_kernel("operate");
    buf[0] = ocl_number_output(bytes);
    buf[1] = ocl_input_buffer(in, 3 * row_bytes);
    OCL_ARGS(buf[0], buf[1]);
    ocl_cover(LENGTH, 1, 128, 1);
    OCL_NDRANGE(1);

    const char *out = ocl_read(buf[0]);
    for (size_t row = 0; row < table->count; row++)
        for (size_t w = 0; w < OCL_WIDTH_COUNT; w++, out += row_bytes)
            if (strcmp(table->operators[row].family, family) == 0)
                check_row(table, row, ocl_widths[w], operands, out);
}

void ocl_declare_operators(const struct ocl_operator_table *table, int types)
{
    const struct ocl_operator *rows = table->operators;
    OCL_AXIS(type, ocl_types)
        OCL_AXIS_OF(op, rows, table->count)
            if (ocl_type_in(type, types) && (op == rows || strcmp(op->family, op[-1].family) != 0))
                OCL_UTEST(ocl_format("{type}-%s", op->family), .covers = type->covers);
}
