/* The specification's section "Miscellaneous Vector Functions". */
#include "engine/types.h"

enum { ITEMS = 64, WIDEST = 16, LENGTHS = 4, PAIRS = LENGTHS * LENGTHS };
enum axis { TYPE, INPUTS, LITERAL };

/* Only a mask's low bits count, so these have others set too. */
static const uint8_t literal_mask[WIDEST] = {3,  254, 17, 0,  77, 31, 8,  133,
                                             20, 47,  2,  90, 13, 64, 27, 201};

static const char *literal_option(void)
{
    struct ocl_text option = {0};

    for (int i = 0; i < WIDEST; i++)
        ocl_append(&option, "%s%d", i ? "," : "-DLITERAL_MASK=", literal_mask[i]);
    return option.chars;
}

static void builtin_shuffle(void)
{
    const struct builtin_type *type = &builtin_types[ocl_axis(TYPE)];
    const size_t count = ITEMS * WIDEST, bytes = count * type->size;
    const void *inputs[] = {builtin_random_elements(type, count),
                            builtin_random_elements(type, count)};
    void *masks = ocl_random_bytes(bytes);

    for (size_t i = 0; ocl_axis(LITERAL) && i < count; i++)
        builtin_put(type, masks, i, literal_mask[i % WIDEST]);
    builtin_build_for("builtin_shuffle.cl", type, ocl_axis(LITERAL) ? literal_option() : "");
    ocl_kernel(ocl_axis(INPUTS) == 1 ? "call_shuffle" : "call_shuffle2");
    buf[0] = ocl_input_buffer(inputs[0], bytes);
    buf[1] = ocl_input_buffer(inputs[1], bytes);
    buf[2] = ocl_input_buffer(masks, bytes);
    buf[3] = ocl_output_buffer(PAIRS * bytes);
    for (int i = 0; i < 4; i++)
        OCL_ARG(i, buf[i]);
    globals[0] = ITEMS;
    OCL_NDRANGE(1);

    const void *results = ocl_read(buf[3]);
    for (size_t pair = 0; pair < PAIRS; pair++) {
        const size_t m = 2 << pair / LENGTHS, n = 2 << pair % LENGTHS;
        uint64_t expected[ITEMS * WIDEST];
        for (size_t i = 0; i < count; i++) {
            const size_t pick = builtin_get(type, masks, i) % (ocl_axis(INPUTS) * m);
            expected[i] = builtin_get(type, inputs[pick / m], i - i % WIDEST + pick % m);
        }
        ocl_trying("inputs of %zu elements, a mask of %zu", m, n);
        OCL_ASSERT_EACH_EQUAL_2D(lane, n, item, ITEMS,
                                 builtin_get(type, results, (item * PAIRS + pair) * WIDEST + lane),
                                 expected[item * WIDEST + lane]);
    }
}

OCL_CASE(builtin_shuffle, "shuffle and shuffle2 between all lengths, by loaded and literal masks.")
{
    for (int id = 0; id < BUILTIN_HALF; id++)
        for (int literal = 0; literal <= 1; literal++)
            for (int inputs = 1; inputs <= 2; inputs++)
                OCL_UTEST(ocl_format("shuffle%s_%s%s", inputs == 2 ? "2" : "",
                                     builtin_types[id].name, literal ? "_literal" : ""),
                          .axes = {id, inputs, literal});
}
