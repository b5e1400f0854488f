/* Beignet's pictures: reading, writing and comparing BMP files. */
#include "files.h"
#include "utests/utest_helper.h"

#include <endian.h>
#include <errno.h>

enum { CHANNELS = 3, INFO_BYTES = 40 };
/* Drivers round differently, and a fractal's border turns that into other colours. */
enum { CHANNEL_TOLERANCE = 4, PIXELS_FOR_EACH_STRAY = 1000 };

/* BITMAPFILEHEADER and the BITMAPINFOHEADER after it, in little-endian order. */
struct __attribute__((packed)) bmp_header {
    char signature[2];
    uint32_t file_bytes, reserved, pixels_offset;
    uint32_t info_bytes, width, height;
    uint16_t planes, pixel_bits;
    uint32_t compression, unused[5];
};

/* A row holds blue, green and red for each pixel, and is padded to four bytes. */
static size_t row_bytes(int width)
{
    return ((size_t)width * CHANNELS + 3) / 4 * 4;
}

static int channel(int pixel, int index)
{
    return (int)((uint32_t)pixel >> 8 * index & 0xff);
}

int *(cl_read_bmp)(const char *file, int *width, int *height)
{
    char *path = cl_do_kiss_path(file, device);
    ocl_defer(free, path);
    size_t size = 0;
    char *bytes = file_read(path, INT_MAX, &size);
    if (!bytes)
        ocl_fail("cannot read %s: %s", path, strerror(errno));
    ocl_defer(free, bytes);

    const struct bmp_header *header = (const struct bmp_header *)bytes;
    if (size < sizeof *header || memcmp(header->signature, "BM", 2) != 0 ||
        le32toh(header->info_bytes) < INFO_BYTES || le16toh(header->pixel_bits) != 8 * CHANNELS ||
        header->compression)
        ocl_fail("%s is not an uncompressed 24-bit BMP file", path);
    /* A negative height means that the top row comes first. */
    const int64_t stated_height = (int32_t)le32toh(header->height), rows = llabs(stated_height);
    const int columns = (int32_t)le32toh(header->width);
    const size_t offset = le32toh(header->pixels_offset);
    if (columns <= 0 || !rows || offset > size ||
        (size - offset) / row_bytes(columns) < (size_t)rows)
        ocl_fail("%s does not hold the %d by %lld pixels that it states", path, columns,
                 (long long)rows);

    int *pixels = malloc((size_t)columns * rows * sizeof *pixels);
    OCL_ASSERTM(pixels, "out of host memory");
    for (int64_t y = 0; y < rows; y++) {
        const size_t row = stated_height > 0 ? y : rows - 1 - y;
        const uint8_t *bgr = (const uint8_t *)bytes + offset + row * row_bytes(columns);
        for (int x = 0; x < columns; x++, bgr += CHANNELS)
            pixels[y * columns + x] = (int)(0xff000000u | bgr[0] << 16 | bgr[1] << 8 | bgr[2]);
    }
    *width = columns;
    *height = (int)rows;
    return pixels;
}

void(cl_write_bmp)(const int *pixels, int width, int height, const char *path)
{
    if (width <= 0 || height <= 0)
        ocl_fail("cannot write %s with %d by %d pixels", path, width, height);
    const struct bmp_header header = {
        .signature = {'B', 'M'},
        .file_bytes = htole32(sizeof header + row_bytes(width) * height),
        .pixels_offset = htole32(sizeof header),
        .info_bytes = htole32(INFO_BYTES),
        .width = htole32(width),
        .height = htole32(height),
        .planes = htole16(1),
        .pixel_bits = htole16(8 * CHANNELS),
    };
    FILE *out = fopen(path, "wb");
    if (!out)
        ocl_fail("cannot write %s: %s", path, strerror(errno));
    fwrite(&header, sizeof header, 1, out);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, pixels++)
            for (int index = CHANNELS - 1; index >= 0; index--)
                fputc(channel(*pixels, index), out);
        fwrite("\0\0", 1, row_bytes(width) - (size_t)width * CHANNELS, out);
    }
    const bool failed = ferror(out);
    if (fclose(out) != 0 || failed)
        ocl_fail("cannot write %s: %s", path, strerror(errno));
}

static bool look_alike(int pixel, int other)
{
    for (int index = 0; index < CHANNELS; index++)
        if (abs(channel(pixel, index) - channel(other, index)) > CHANNEL_TOLERANCE)
            return false;
    return true;
}

/* Counts the pixels that differ from the file's; all of them, if its size is another. */
static bool matches(const int *pixels, int width, int height, const char *file,
                    struct ocl_tally *tally)
{
    int file_width = 0, file_height = 0;
    int *expected = cl_read_bmp(file, &file_width, &file_height);
    ocl_defer(free, expected);
    const size_t count = (size_t)width * height;
    if (width != file_width || height != file_height) {
        ocl_tally_wrong(tally, "%s has %d by %d pixels, not %d by %d", file, file_width,
                        file_height, width, height);
        tally->wrong = count ? count : 1;
        return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!look_alike(pixels[i], expected[i]))
            ocl_tally_wrong(tally, "pixel (%zu, %zu) is 0x%06x, but 0x%06x in %s", i % width,
                            i / width, pixels[i] & 0xffffff, expected[i] & 0xffffff, file);
    return tally->wrong <= count / PIXELS_FOR_EACH_STRAY;
}

int(cl_check_image)(const int *pixels, int width, int height, const char *file)
{
    struct ocl_tally tally = {0};
    return matches(pixels, width, height, file, &tally);
}

void ocl_assert_picture(const int *pixels, int width, int height, const char *file)
{
    struct ocl_tally tally = {0};
    if (!matches(pixels, width, height, file, &tally))
        ocl_assert_tally(&tally, (size_t)width * height);
}
