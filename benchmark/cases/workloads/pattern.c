#define OCL_HELPER_FILE
#include "pattern.h"

/* Data moves to and from the device in strips of about this size, which stay in the cache. */
enum { STRIP_BYTES = 8 * TILE_BYTES };

void pattern_fill(void *memory, const void *tile, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += TILE_BYTES)
        memcpy((char *)memory + at, tile, ocl_min(TILE_BYTES, bytes - at));
}

void *pattern_host(const void *tile, size_t bytes)
{
    void *memory = ocl_alloc(bytes);

    pattern_fill(memory, tile, bytes);
    return memory;
}

cl_mem pattern_buffer(const void *tile, size_t bytes)
{
    const size_t strip_bytes = ocl_min(STRIP_BYTES, bytes);
    cl_mem buffer, strip = ocl_input_buffer(pattern_host(tile, strip_bytes), strip_bytes);

    OCL_CREATE_BUFFER(buffer, CL_MEM_READ_WRITE, bytes, NULL);
    for (size_t at = 0; at < bytes; at += STRIP_BYTES)
        OCL_CALL(clEnqueueCopyBuffer, queue, strip, buffer, 0, at, ocl_min(STRIP_BYTES, bytes - at),
                 0, NULL, NULL);
    OCL_FINISH();
    return buffer;
}

bool pattern_matches(const void *memory, const void *tile, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += TILE_BYTES)
        if (memcmp((const char *)memory + at, tile, ocl_min(TILE_BYTES, bytes - at)) != 0)
            return false;
    return true;
}

struct row_check {
    struct pattern_rows rows;
    size_t element_bytes;
    const uint8_t *pattern; /* long enough for a row that starts anywhere in the tile */
    struct ocl_tally tally;
};

static struct row_check begin_check(const void *tile, struct pattern_rows rows,
                                    size_t element_bytes)
{
    return (struct row_check){rows, element_bytes, pattern_host(tile, TILE_BYTES + rows.bytes),
                              .tally = {0}};
}

static void end_check(const struct row_check *check)
{
    OCL_ASSERT_TALLY(&check->tally, check->rows.bytes / check->element_bytes * check->rows.count);
}

static const char *hexadecimal(const uint8_t *bytes, size_t count)
{
    struct ocl_text text = {0};

    for (size_t i = 0; i < count; i++)
        ocl_append(&text, " %02x", bytes[i]);
    return text.chars;
}

static void check_row(struct row_check *check, const uint8_t *actual, size_t row)
{
    const uint8_t *expected = check->pattern + row * check->rows.pitch % TILE_BYTES;
    const size_t size = check->element_bytes;

    if (memcmp(actual, expected, check->rows.bytes) == 0)
        return;
    for (size_t at = 0; at < check->rows.bytes; at += size) {
        if (memcmp(actual + at, expected + at, size) == 0)
            continue;
        if (check->tally.wrong > 0)
            check->tally.wrong++;
        else
            ocl_tally_wrong(&check->tally, "element %zu of row %zu has the bytes%s, expected%s",
                            at / size, row, hexadecimal(actual + at, size),
                            hexadecimal(expected + at, size));
    }
}

static void check_rows(struct row_check *check, const uint8_t *actual, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        check_row(check, actual + i * check->rows.bytes, first + i);
}

void pattern_assert_host(const void *memory, const void *tile, struct pattern_rows rows)
{
    OCL_ASSERTING();
    struct row_check check = begin_check(tile, rows, sizeof(uint32_t));

    check_rows(&check, memory, 0, rows.count);
    end_check(&check);
}

void pattern_assert_buffer(cl_mem buffer, const void *tile, struct pattern_rows rows)
{
    struct row_check check = begin_check(tile, rows, sizeof(uint32_t));
    const size_t strip_rows = ocl_min(ocl_divide_up(STRIP_BYTES, rows.bytes), rows.count);
    uint8_t *actual = ocl_alloc_zeroed(strip_rows * rows.bytes);
    cl_mem strip = ocl_output_buffer(strip_rows * rows.bytes);

    for (size_t row = 0; row < rows.count; row += strip_rows) {
        const size_t count = ocl_min(strip_rows, rows.count - row), bytes = count * rows.bytes;

        OCL_CALL(clEnqueueCopyBuffer, queue, buffer, strip, row * rows.bytes, 0, bytes, 0, NULL,
                 NULL);
        OCL_CALL(clEnqueueReadBuffer, queue, strip, CL_TRUE, 0, bytes, actual, 0, NULL, NULL);
        check_rows(&check, actual, row, count);
    }
    end_check(&check);
}

void pattern_assert_image(cl_mem image, const void *tile, size_t pitch)
{
    const size_t pixel_bytes = ocl_image_number(image, CL_IMAGE_ELEMENT_SIZE);
    const size_t width = ocl_image_number(image, CL_IMAGE_WIDTH);
    const size_t height = ocl_image_number(image, CL_IMAGE_HEIGHT);
    const size_t depth = ocl_max(ocl_image_number(image, CL_IMAGE_DEPTH), 1);
    const struct pattern_rows rows = {width * pixel_bytes, height * depth, pitch};
    struct row_check check = begin_check(tile, rows, pixel_bytes);
    const size_t strip_rows = ocl_min(ocl_divide_up(STRIP_BYTES, rows.bytes), height);
    uint8_t *actual = ocl_alloc_zeroed(strip_rows * rows.bytes);

    for (size_t z = 0; z < depth; z++)
        for (size_t y = 0; y < height; y += strip_rows) {
            const size_t origin[3] = {0, y, z};
            const size_t region[3] = {width, ocl_min(strip_rows, height - y), 1};

            OCL_READ_IMAGE(image, origin, region, actual);
            check_rows(&check, actual, z * height + y, region[1]);
        }
    end_check(&check);
}
