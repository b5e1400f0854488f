#include "utests/lib/builtin_edges.h"

static void add(struct ocl_edges *edges, ocl_real value)
{
    OCL_ASSERT(edges->count < OCL_COUNT(edges->values));
    edges->values[edges->count++] = value;
}

/* Negative values wrap around in an unsigned type. */
static void add_integer(struct ocl_edges *edges, const struct ocl_type *type, uint64_t bits)
{
    const ocl_real value = ocl_from_bits(type, bits);

    for (size_t i = 0; i < edges->count; i++)
        if (edges->values[i] == value)
            return;
    add(edges, value);
}

static void add_integer_edges(struct ocl_edges *edges, const struct ocl_type *type)
{
    const uint64_t bits = 8 * type->size, top = 1ULL << (bits - 1), root = 1ULL << (bits / 2);
    const uint64_t magnitudes[] = {0,        1,        top,     top - 1, 2,        root,
                                   root - 1, 3,        bits,    top / 2, bits - 1, bits + 1,
                                   root + 1, root / 2, top - 2, 4,       5,        UINT64_MAX / 3,
                                   24,       53,       126,     127,     128,      149,
                                   150,      277,      1023,    1024,    1074,     1075};

    for (size_t i = 0; i < OCL_COUNT(magnitudes); i++) {
        add_integer(edges, type, magnitudes[i]);
        add_integer(edges, type, -magnitudes[i]);
    }
    for (uint64_t power = 1; power; power <<= 1)
        for (int offset = -1; offset <= 1; offset++) {
            add_integer(edges, type, power + offset);
            add_integer(edges, type, -power + offset);
        }
}

static void add_both_signs(struct ocl_edges *edges, const struct ocl_type *type, ocl_real value)
{
    add(edges, ocl_round_to(type, value, OCL_RTE));
    add(edges, ocl_round_to(type, -value, OCL_RTE));
}

static void add_with_neighbours(struct ocl_edges *edges, const struct ocl_type *type,
                                ocl_real value)
{
    add_both_signs(edges, type, value);
    add_both_signs(edges, type, value + ocl_ulp(type, value));
    add_both_signs(edges, type, value - ocl_ulp(type, value * 0.999L));
}

static void add_float_edges(struct ocl_edges *edges, const struct ocl_type *type)
{
    const ocl_real epsilon = ocl_ulp(type, 1), least = ocl_ulp(type, 0);
    const ocl_real normal = type->smallest_normal, highest = type->highest;
    /* clang-format off */
    const ocl_real exact[] = {
        0, 1, INFINITY, NAN, least, highest, normal, 1 + epsilon, 2, 0.5, 3,
        1.5, 2.5, 0.25, 4, 10, 0.1L, M_PIl,
        /* The last values of their kind. */
        normal - least, 1 - epsilon / 2, 0.5 - epsilon / 4, 1 / epsilon - 0.5, 1 / epsilon + 1,
        2 / epsilon - 1, 2 / epsilon, highest / 2, sqrtl(highest), sqrtl(normal), 3 * least,
        epsilon / 2, highest / 7};
    const ocl_real thresholds[] = {
        /* Where exponentials, hyperbolic functions and gamma overflow or vanish. */
        logl(highest), logl(2 * highest), log2l(highest), log10l(highest), logl(normal),
        logl(least / 2), log2l(least), log10l(least), 35.04L, 171.62L, M_PIl / 2, M_PIl / 4,
        /* Where a driver's tgamma or erfc has gone wrong for too few inputs to meet by chance. */
        37, 175, 8 - 0x1p-14,
        /* The ends of half. */
        65504, 65520, 0x1p-14, 0x1p-24, 0x1p-25, 0x3p-25, 1 + 0x1p-11};
    /* clang-format on */
    const int integer_bits[] = {7, 8, 15, 16, 31, 32, 63, 64};

    for (size_t i = 0; i < OCL_COUNT(exact); i++)
        add_both_signs(edges, type, exact[i]);
    for (size_t i = 0; i < OCL_COUNT(thresholds); i++)
        add_with_neighbours(edges, type, thresholds[i]);
    for (size_t i = 0; i < OCL_COUNT(integer_bits); i++)
        for (int halves = -2; halves <= 2; halves++)
            add_with_neighbours(edges, type, ldexpl(1, integer_bits[i]) + halves * 0.5L);
}

const struct ocl_edges *ocl_edges_of(const struct ocl_type *type)
{
    static struct ocl_edges of_type[OCL_COUNT(ocl_types)];
    struct ocl_edges *edges = &of_type[type - ocl_types];

    if (!edges->count)
        (type->digits ? add_float_edges : add_integer_edges)(edges, type);
    return edges;
}
