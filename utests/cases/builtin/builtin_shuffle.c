/* The specification's section "Miscellaneous Vector Functions". */
#include "utests/lib/groups.h"
#include "utests/lib/types.h"

enum { ITEMS = 64, WIDEST = 16, COUNT = ITEMS * WIDEST, LENGTHS = 4, PAIRS = LENGTHS * LENGTHS };

static const char *const functions[] = {"shuffle", "shuffle2"};

/* Only a mask's low bits count, so these have others set too. */
static const uint8_t literal_mask[WIDEST] = {3,  254, 17, 0,  77, 31, 8,  133,
                                             20, 47,  2,  90, 13, 64, 27, 201};

static void build(const char *function, const struct ocl_type *type, bool literal)
{
    const char *source = ocl_source_for_type("builtin_shuffle.cl", type);
    struct ocl_text options = {0};

    for (int i = 0; literal && i < WIDEST; i++)
        ocl_append(&options, "%s%d", i ? "," : "-DLITERAL_MASK=", literal_mask[i]);
    const char *parts[] = {ocl_format("#define ONLY_shuffle\n%s", source),
                           ocl_format("#define ONLY_shuffle2\n%s", source), NULL};
    ocl_build_shared(source, parts, ocl_axis_value("function"), options.chars);
    ocl_kernel(ocl_format("call_%s", function));
}

static void builtin_shuffle(void)
{
    const size_t input_count = 1 + ocl_axis_value("function");
    const struct ocl_type *type = ocl_axis_row("type");
    const bool literal = ocl_axis_value("literal");
    const void *inputs[] = {ocl_random_elements(type, COUNT), ocl_random_elements(type, COUNT)};
    void *masks = ocl_alloc(COUNT * type->size);

    /* Half of the work-items have masks within the range of one input length or another. */
    for (size_t i = 0; i < COUNT; i++) {
        const size_t band = i / WIDEST % (2 * LENGTHS);
        const uint64_t mask =
            band < LENGTHS ? ocl_random_below(input_count * 2 << band) : ocl_random();
        ocl_put_bits(type, masks, i, literal ? literal_mask[i % WIDEST] : mask);
    }
    build(ocl_axis_row("function"), type, literal);
    buf[0] = ocl_input_buffer(inputs[0], COUNT * type->size);
    buf[1] = ocl_input_buffer(inputs[1], COUNT * type->size);
    buf[2] = ocl_input_buffer(masks, COUNT * type->size);
    buf[3] = ocl_output_buffer(PAIRS * COUNT * type->size);
    OCL_ARGS(buf[0], buf[1], buf[2], buf[3]);
    globals[0] = ITEMS;
    locals[0] = ocl_fit_group(ITEMS);
    OCL_NDRANGE(1);

    const char *results = ocl_read(buf[3]);
    for (size_t pair = 0; pair < PAIRS; pair++)
        for (int high_bits = 0; high_bits <= 1; high_bits++) {
            const size_t length = 2 << pair / LENGTHS, mask_length = 2 << pair % LENGTHS;
            struct ocl_tally tally = {0};
            size_t total = 0;
            for (size_t i = 0; i < COUNT; i++) {
                const size_t item = i / WIDEST, lane = i % WIDEST;
                if (lane >= mask_length ||
                    high_bits != (literal || item % (2 * LENGTHS) > pair / LENGTHS))
                    continue;
                const uint64_t mask = ocl_get_bits(type, masks, i),
                               pick = mask % (input_count * length);
                const uint64_t expected =
                    ocl_get_bits(type, inputs[pick / length], i - lane + pick % length);
                const char *at = results + ((item * PAIRS + pair) * WIDEST + lane) * type->size;
                const uint64_t actual = ocl_get_bits(type, at, 0);
                total++;
                if (actual == expected)
                    continue;
                ocl_give_range(&tally, at, type->size, expected, expected);
                ocl_tally_wrong(&tally, "lane %zu, whose mask is %#jx, has the bits %#jx, not %#jx",
                                lane, (uintmax_t)mask, (uintmax_t)actual, (uintmax_t)expected);
            }
            OCL_CHECK_TALLY(&tally, total, "%s.mask%zu.%s", ocl_vector_name(type, length),
                            mask_length, high_bits ? "high_bits" : "in_range");
        }
}

OCL_CASE(builtin_shuffle, "shuffle and shuffle2 between all lengths, by loaded and literal masks.")
{
    OCL_AXIS(type, ocl_types)
        OCL_AXIS_NUMBERS(literal, false, true)
            OCL_AXIS_NAMES(function, functions)
                OCL_UTEST(literal ? "{function}_{type}_literal" : "{function}_{type}",
                          .covers = type->covers);
}

OCL_CLAUSE("OpenCL C, Miscellaneous Vector Functions")
