/* Each statement is applied to a vector r in private memory and to one in global memory. */
#include "utests/lib/types.h"

enum use { READ, WRITE, LITERAL, ANY_USE };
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
static const char *source_of(const struct ocl_type *type, enum use use)
{
    struct ocl_text types = {0}, body = {0};
    ocl_append(&types, "%s", ocl_type_pragma(type));
    for (const int *width = ocl_widths; width < ocl_widths + OCL_WIDTH_COUNT; width++) {
        ocl_append(&types, "typedef %s T%d;\n", ocl_vector_name(type, *width), *width);
        ocl_append(&body, "const T%d v%d = *(global const T%d *)in;\n", *width, *width, *width);
    }
    for (size_t i = 0; i < OCL_COUNT(swizzles); i++) {
        if (use != ANY_USE && use != swizzles[i].use)
            continue;
        const size_t width = strlen(swizzles[i].lanes);
        ocl_append(&body, "{ global T%zu *p = (global T%zu *)&out[%zu];\n", width, width,
                   i * SPACES + IN_PRIVATE);
        ocl_append(&body, "T%zu r = *p; %s; *p = r; }\n", width, swizzles[i].statement);
        ocl_append(&body, "#define r (*(global T%zu *)&out[%zu])\n%s;\n#undef r\n", width,
                   i * SPACES + IN_GLOBAL, swizzles[i].statement);
    }
    return ocl_format("%skernel void swizzle(global T16 *out, global const T16 *in)\n{\n%s}\n",
                      types.chars, body.chars);
}

/* `expected` starts as what r's room held before. */
static void check_lanes(const char *lanes, const char *in, char *expected, const char *r,
                        size_t size)
{
    for (size_t lane = 0; lanes[lane]; lane++)
        if (lanes[lane] != '.')
            memcpy(expected + lane * size, in + strtol((char[]){lanes[lane], 0}, NULL, 16) * size,
                   size);
    if (strlen(lanes) == 3) /* the padding may hold anything */
        memcpy(expected + 3 * size, r + 3 * size, size);
    OCL_ASSERT_BYTES(r, expected, OCL_MAX_WIDTH * size);
}

static void compiler_swizzle(void)
{
    const struct ocl_type *type = ocl_axis_row("type");
    const enum use use = ocl_axis_value("use");
    const size_t room = OCL_MAX_WIDTH * type->size, rooms = OCL_COUNT(swizzles) * SPACES;
    char *in = ocl_random_elements(type, OCL_MAX_WIDTH);
    char *before = ocl_random_elements(type, rooms * OCL_MAX_WIDTH);
    for (size_t lane = 0; lane < OCL_MAX_WIDTH; lane++)
        in[lane * type->size] = lane; /* no two alike */

    ocl_require_type(type);
    const char *parts[] = {source_of(type, READ), source_of(type, WRITE), source_of(type, LITERAL),
                           NULL};
    ocl_build_shared(source_of(type, ANY_USE), parts, use, NULL);
    ocl_kernel("swizzle");
    buf[0] = ocl_input_buffer(before, rooms * room);
    buf[1] = ocl_input_buffer(in, room);
    OCL_ARGS(buf[0], buf[1]);
    globals[0] = 1;
    OCL_NDRANGE(1);

    const char *after = ocl_read(buf[0]);
    for (size_t i = 0; i < rooms; i++) {
        const struct swizzle *swizzle = &swizzles[i / SPACES];
        if (swizzle->use == use)
            OCL_CHECK("statement%zu-%s", i / SPACES,
                      i % SPACES == IN_PRIVATE ? "private" : "global") {
                ocl_trying("%s, where r is a %s", swizzle->statement,
                           ocl_vector_name(type, strlen(swizzle->lanes)));
                check_lanes(swizzle->lanes, in, before + i * room, after + i * room, type->size);
            }
    }
}

OCL_CASE(compiler_swizzle, "Vector components that are read, written and gathered in literals.")
{
    static const char *const uses[] = {"read", "write", "literal"};
    /* Only an element's size and its kind of register matter. */
    OCL_AXIS(type, ocl_types)
        OCL_AXIS_NAMES(use, uses)
            if (ocl_type_in(type, OCL_SIGNED_INTEGERS | 1 << OCL_FLOAT | 1 << OCL_HALF))
                OCL_UTEST("{type}-{use}", .covers = type->covers);
}

OCL_CLAUSE("OpenCL C, Vector Components; Vector Literals")
