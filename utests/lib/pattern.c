#include "pattern.h"

/* Data moves to and from the device in strips of about this size, which stay in the cache. */
enum { STRIP_BYTES = 8 * OCL_TILE_BYTES };

void ocl_fill_pattern(void *memory, const void *tile, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += OCL_TILE_BYTES)
        memcpy((char *)memory + at, tile, ocl_min(OCL_TILE_BYTES, bytes - at));
}

void *ocl_pattern_memory(const void *tile, size_t bytes)
{
    void *memory = ocl_alloc(bytes);

    ocl_fill_pattern(memory, tile, bytes);
    return memory;
}

cl_mem ocl_pattern_buffer(const void *tile, size_t bytes)
{
    const size_t strip_bytes = ocl_min(STRIP_BYTES, bytes);
    cl_mem buffer, strip = ocl_input_buffer(ocl_pattern_memory(tile, strip_bytes), strip_bytes);

    OCL_CREATE_BUFFER(buffer, CL_MEM_READ_WRITE, bytes, NULL);
    for (size_t at = 0; at < bytes; at += STRIP_BYTES)
        OCL_CALL(clEnqueueCopyBuffer, queue, strip, buffer, 0, at, ocl_min(STRIP_BYTES, bytes - at),
                 0, NULL, NULL);
    OCL_FINISH();
    return buffer;
}

static size_t count_differences(const uint8_t *first, const uint8_t *second, size_t bytes)
{
    size_t count = 0;
    for (size_t i = 0; i < bytes; i++)
        count += first[i] != second[i];
    return count;
}

/* `actual` holds `count` of the rows, from number `first` on. */
static void tally_rows(struct ocl_tally *tally, const uint8_t *actual, const uint8_t *tile,
                       struct ocl_rows rows, size_t first, size_t count)
{
    for (size_t row = first; row < first + count; row++)
        for (size_t at = 0, length; at < rows.bytes; at += length, actual += length) {
            const size_t start = (row * rows.pitch + at) % OCL_TILE_BYTES;

            length = ocl_min(OCL_TILE_BYTES - start, rows.bytes - at);
            if (memcmp(actual, tile + start, length) == 0)
                continue;
            size_t i = 0;
            for (; i < length && !tally->wrong; i++)
                if (actual[i] != tile[start + i]) {
                    ocl_give_range(tally, actual + i, 1, tile[start + i], tile[start + i]);
                    ocl_tally_wrong(tally, "byte %zu of row %zu is 0x%02x, expected 0x%02x", at + i,
                                    row, actual[i], tile[start + i]);
                }
            tally->wrong += count_differences(actual + i, tile + start + i, length - i);
        }
}

void ocl_assert_pattern_memory(const void *memory, const void *tile, struct ocl_rows rows)
{
    struct ocl_tally tally = {0};

    tally_rows(&tally, memory, tile, rows, 0, rows.count);
    OCL_ASSERT_TALLY(&tally, rows.bytes * rows.count);
}

void ocl_assert_pattern_buffer(cl_mem buffer, const void *tile, struct ocl_rows rows)
{
    const size_t strip_rows = ocl_min(ocl_divide_up(STRIP_BYTES, rows.bytes), rows.count);
    uint8_t *actual = ocl_alloc_zeroed(strip_rows * rows.bytes);
    cl_mem strip = ocl_output_buffer(strip_rows * rows.bytes);
    struct ocl_tally tally = {0};

    for (size_t row = 0; row < rows.count; row += strip_rows) {
        const size_t count = ocl_min(strip_rows, rows.count - row), bytes = count * rows.bytes;

        OCL_CALL(clEnqueueCopyBuffer, queue, buffer, strip, row * rows.bytes, 0, bytes, 0, NULL,
                 NULL);
        OCL_CALL(clEnqueueReadBuffer, queue, strip, CL_TRUE, 0, bytes, actual, 0, NULL, NULL);
        tally_rows(&tally, actual, tile, rows, row, count);
    }
    OCL_ASSERT_TALLY(&tally, rows.bytes * rows.count);
}

void ocl_assert_pattern_image(cl_mem image, const void *tile, size_t pitch)
{
    const size_t width = ocl_image_number(image, CL_IMAGE_WIDTH);
    const size_t height = ocl_image_number(image, CL_IMAGE_HEIGHT);
    const size_t depth = ocl_max(ocl_image_number(image, CL_IMAGE_DEPTH), 1);
    const struct ocl_rows rows = {width * ocl_image_number(image, CL_IMAGE_ELEMENT_SIZE),
                                  height * depth, pitch};
    const size_t strip_rows = ocl_min(ocl_divide_up(STRIP_BYTES, rows.bytes), height);
    uint8_t *actual = ocl_alloc_zeroed(strip_rows * rows.bytes);
    struct ocl_tally tally = {0};

    for (size_t z = 0; z < depth; z++)
        for (size_t y = 0; y < height; y += strip_rows) {
            const size_t origin[3] = {0, y, z};
            const size_t region[3] = {width, ocl_min(strip_rows, height - y), 1};

            OCL_READ_IMAGE(image, origin, region, actual);
            tally_rows(&tally, actual, tile, rows, z * height + y, region[1]);
        }
    OCL_ASSERT_TALLY(&tally, rows.bytes * rows.count);
}

/* Either zero is equal to the other. */
static void give_float(const struct ocl_tally *tally, const float *actual, float expected)
{
    uint32_t bits;

    memcpy(&bits, &expected, sizeof bits);
    const uint32_t sign = expected == 0 ? 1U << 31 : 0;
    ocl_give_evidence(
        tally, &(struct ocl_evidence){actual, sizeof *actual, .is_float = true, .count = 1,
                                      .allowed = {{bits & ~sign, bits & ~sign}}, .ignored = sign});
}

void ocl_assert_pattern_floats(const float *output, const float *tile, size_t width, size_t height)
{
    const size_t count = width * height;
    struct ocl_tally tally = {0};

    for (size_t start = 0; start < count; start += OCL_TILE_LENGTH) {
        const size_t end = ocl_min(start + OCL_TILE_LENGTH, count);

        if (memcmp((const void *)(output + start), tile, (end - start) * sizeof *tile) == 0)
            continue;
        for (size_t i = start; i < end; i++)
            if (output[i] != tile[i - start]) {
                give_float(&tally, output + i, tile[i - start]);
                ocl_tally_element(
                    &tally, "output", height > 1 ? 2 : 1, i % width, i / width, 0,
                    &(struct ocl_mismatch){.actual = output[i], .expected = tile[i - start]});
            }
    }
    OCL_ASSERT_TALLY(&tally, count);
}
