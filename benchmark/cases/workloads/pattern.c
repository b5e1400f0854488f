#include "pattern.h"

/* Images are read back in strips of about this size, which stay in the cache. */
enum { STRIP_BYTES = 512 * 1024 };

static void repeat_tile(void *memory, const void *tile, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += TILE_BYTES)
        memcpy((char *)memory + at, tile, ocl_min(TILE_BYTES, bytes - at));
}

void *pattern_host(const void *tile, size_t bytes)
{
    void *memory = ocl_alloc(bytes);

    repeat_tile(memory, tile, bytes);
    return memory;
}

void pattern_write(cl_mem buffer, const void *tile, size_t bytes)
{
    void *mapped;

    OCL_CALL2(clEnqueueMapBuffer, mapped, queue, buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
              bytes, 0, NULL, NULL);
    repeat_tile(mapped, tile, bytes);
    OCL_CALL(clEnqueueUnmapMemObject, queue, buffer, mapped, 0, NULL, NULL);
}

cl_mem pattern_buffer(const void *tile, size_t bytes)
{
    cl_mem buffer;

    OCL_CREATE_BUFFER(buffer, CL_MEM_READ_WRITE, bytes, NULL);
    pattern_write(buffer, tile, bytes);
    return buffer;
}

bool pattern_matches(const void *memory, const void *tile, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += TILE_BYTES)
        if (memcmp((const char *)memory + at, tile, ocl_min(TILE_BYTES, bytes - at)) != 0)
            return false;
    return true;
}

static size_t image_number(cl_mem image, cl_image_info query)
{
    size_t number;

    OCL_CALL(clGetImageInfo, image, query, sizeof number, &number, NULL);
    return number;
}

static const char *hexadecimal(const uint8_t *bytes, size_t count)
{
    struct ocl_text text = {0};

    for (size_t i = 0; i < count; i++)
        ocl_append(&text, " %02x", bytes[i]);
    return text.chars;
}

static void tally_row(struct ocl_tally *tally, const uint8_t *actual, const uint8_t *expected,
                      size_t pixel_bytes, size_t width, size_t y, size_t z)
{
    if (memcmp(actual, expected, width * pixel_bytes) == 0)
        return;
    for (size_t x = 0; x < width; x++, actual += pixel_bytes, expected += pixel_bytes) {
        if (memcmp(actual, expected, pixel_bytes) == 0)
            continue;
        if (tally->wrong > 0)
            tally->wrong++;
        else
            ocl_tally_wrong(tally, "pixel (%zu, %zu, %zu) holds the bytes%s, expected%s", x, y, z,
                            hexadecimal(actual, pixel_bytes), hexadecimal(expected, pixel_bytes));
    }
}

void pattern_assert_image(cl_mem image, const void *tile, size_t pitch)
{
    const size_t pixel_bytes = image_number(image, CL_IMAGE_ELEMENT_SIZE);
    const size_t width = image_number(image, CL_IMAGE_WIDTH), row_bytes = width * pixel_bytes;
    const size_t height = image_number(image, CL_IMAGE_HEIGHT);
    const size_t depth = ocl_max(image_number(image, CL_IMAGE_DEPTH), 1);
    const size_t strip_rows = ocl_min(ocl_divide_up(STRIP_BYTES, row_bytes), height);
    const uint8_t *expected = pattern_host(tile, TILE_BYTES + row_bytes);
    uint8_t *strip = ocl_alloc_zeroed(strip_rows * row_bytes);
    struct ocl_tally tally = {0};

    for (size_t z = 0; z < depth; z++)
        for (size_t y = 0; y < height; y++) {
            if (y % strip_rows == 0) {
                const size_t origin[3] = {0, y, z};
                const size_t region[3] = {width, ocl_min(strip_rows, height - y), 1};
                OCL_READ_IMAGE(image, origin, region, strip);
            }
            tally_row(&tally, strip + y % strip_rows * row_bytes,
                      expected + (z * height + y) * pitch % TILE_BYTES, pixel_bytes, width, y, z);
        }
    OCL_ASSERT_TALLY(&tally, width * height * depth);
}
