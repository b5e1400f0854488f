/* Each statement is applied to a vector r in private memory and to one in global memory. */
#include "element_type.h"

enum { LANES = 16 };
enum use { READ, WRITE, LITERAL, USES };
enum space { IN_PRIVATE, IN_GLOBAL, SPACES };

/* v2 to v16 hold the input's first lanes. `lanes` has a character for each lane of r: the input's
 * lane in hexadecimal, or '.' where r must stay as it was. */
static const struct swizzle {
    enum use use;
    const char *statement, *lanes;
} swizzles[] = {
    {READ, "r = v2.yx", "10"},
    {READ, "r = v3.zxy", "201"},
    {READ, "r = v3.zzyx", "2210"},
    {READ, "r = v4.wzw", "323"},
    {READ, "r = v2.s01101001", "01101001"},
    {READ, "r = v16.sFedCba9876543210", "fedcba9876543210"},
    {READ, "r = v16.S3a", "3a"},
    {READ, "r = v16.odd", "13579bdf"},
    {READ, "r = v16.hi.even", "8ace"},
    {READ, "r = v8.s7520.lo.yx", "57"},
    {READ, "r = v3.even", "02"},
    {READ, "r = v3.hi.x", "2"},
    {WRITE, "r.y = v16.sd", ".d"},
    {WRITE, "r.z = v4.x", "..0"},
    {WRITE, "r.zx = v2", "1.0"},
    {WRITE, "r.lo = v4.hi", "23."},
    {WRITE, "r.xyz = v3", "012."},
    {WRITE, "r.wyx = v3", "21.0"},
    {WRITE, "r.odd = v4", ".0.1.2.3"},
    {WRITE, "r.hi.even = v4", "........0.1.2.3."},
    {WRITE, "r.s7520.hi = v2", "1.0....."},
    {WRITE, "r.sf08 = v3", "1.......2......0"},
    {WRITE, "r = v4; r.yzwx = r", "3012"},
    {WRITE, "r = v8; r.even = r.hi", "41536577"},
    {LITERAL, "r = (T3)(v4.w)", "333"},
    {LITERAL, "r = v16.s9", "99999999"},
    {LITERAL, "r = (T4)(v3, v8.s6)", "0126"},
    {LITERAL, "r = (T8)(v2.y, v3, v4.wz, v2)", "10123201"},
    {LITERAL, "r = (T16)(v3, v8.s765, (T2)(v16.sb), v8)", "012765bb01234567"},
    {LITERAL, "r = (T4)(v2, v16.sec).wzx", "ce0"},
};

/* Statement i has the room of a whole T16 in each space, at out[i * SPACES + space]. */
static const char *source_of(const struct element_type *type)
{
    struct ocl_text source = {0};
    for (size_t w = 0; w < VECTOR_WIDTHS; w++)
        ocl_append(&source, "typedef %s T%zu;\n", vector_type_name(type, vector_widths[w]),
                   vector_widths[w]);
    ocl_append(&source, "kernel void swizzle(global T16 *out, global const T16 *in)\n{\n");
    for (size_t w = 1; w < VECTOR_WIDTHS; w++)
        ocl_append(&source, "const T%zu v%zu = *(global const T%zu *)in;\n", vector_widths[w],
                   vector_widths[w], vector_widths[w]);
    for (size_t i = 0; i < OCL_COUNT(swizzles); i++) {
        const size_t width = strlen(swizzles[i].lanes);
        const char *statement = swizzles[i].statement;
        ocl_append(&source, "{ global T%zu *p = (global T%zu *)&out[%zu];\n", width, width,
                   i * SPACES + IN_PRIVATE);
        ocl_append(&source, "T%zu r = *p; %s; *p = r; }\n", width, statement);
        ocl_append(&source, "#define r (*(global T%zu *)&out[%zu])\n%s;\n#undef r\n", width,
                   i * SPACES + IN_GLOBAL, statement);
    }
    ocl_append(&source, "}\n");
    return source.chars;
}

static void check(const char *lanes, const unsigned char *in, const unsigned char *before,
                  const unsigned char *after, size_t size)
{
    const size_t width = strlen(lanes);
    unsigned char *expected = memcpy(ocl_alloc(LANES * size), before, LANES * size);
    for (size_t lane = 0; lane < width; lane++)
        if (lanes[lane] != '.')
            memcpy(expected + lane * size, in + strtol((char[]){lanes[lane], 0}, NULL, 16) * size,
                   size);
    if (width == 3) /* the padding may hold anything */
        memcpy(expected + 3 * size, after + 3 * size, size);
    OCL_ASSERT_BYTES(after, expected, LANES * size);
}

static void compiler_swizzle(void)
{
    const struct element_type *type = ocl_data();
    const size_t room = LANES * type->size, rooms = OCL_COUNT(swizzles) * SPACES;
    unsigned char *in = random_elements(room), *before = random_elements(rooms * room);
    for (size_t lane = 0; lane < LANES; lane++)
        in[lane * type->size] = lane; /* no two alike */

    ocl_build(source_of(type), NULL);
    ocl_kernel("swizzle");
    buf[0] = ocl_input_buffer(before, rooms * room);
    buf[1] = ocl_input_buffer(in, room);
    OCL_ARG(0, buf[0]);
    OCL_ARG(1, buf[1]);
    globals[0] = 1;
    OCL_NDRANGE(1);

    const unsigned char *after = ocl_read(buf[0]);
    for (size_t i = 0; i < rooms; i++) {
        const struct swizzle *swizzle = &swizzles[i / SPACES];
        if ((int)swizzle->use != ocl_axis(0))
            continue;
        ocl_trying("%s, where r is a %s %s", swizzle->statement,
                   i % SPACES == IN_PRIVATE ? "private" : "global",
                   vector_type_name(type, strlen(swizzle->lanes)));
        check(swizzle->lanes, in, before + i * room, after + i * room, type->size);
    }
}

OCL_CASE(compiler_swizzle, "Vector components that are read, written and gathered in literals.")
{
    static const char *const names[USES] = {"read", "write", "literal"};
    for (const struct element_type *type = element_types; type < element_types + ELEMENT_TYPES;
         type++)
        /* Only an element's size and its kind of register matter. */
        if (type->is_signed && !(type->is_float && type->size == sizeof(double)))
            for (int use = 0; use < USES; use++)
                OCL_UTEST(ocl_format("%s-%s", type->name, names[use]), .data = type, .axes = {use});
}
