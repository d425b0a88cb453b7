/* The orientation of a JPEG. Cameras, and some editors, rotate a picture by changing only this. */
#include "world/image.h"

enum {
    JPEG_EXIF = 0xE1,
    JPEG_SCAN = 0xDA,
    EXIF_START = 10, /* the marker, the length and "Exif\0\0" */
    TIFF_ENTRY = 12,
    TIFF_ORIENTATION = 0x112,
    UPRIGHT = 1,
    FIRST_SIDEWAYS = 5,
    LAST_SIDEWAYS = 8
};

typedef struct tiff {
    const uint8_t *bytes;
    size_t size;
} tiff;

/* 0 past the end. */
static uint32_t number_at(tiff data, uint64_t at, uint32_t count) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < count && at + count <= data.size; i++) {
        value = value << 8 | data.bytes[at + (data.bytes[0] == 'M' ? i : count - 1 - i)];
    }
    return value;
}

static tiff find_exif(const tg_image_file *file) {
    for (size_t at = 2; at + EXIF_START <= file->size;) {
        const uint8_t *segment = file->bytes + at;
        const size_t size = 2 + (size_t)segment[2] * 256 + segment[3];
        if (segment[0] != 0xFF || segment[1] == JPEG_SCAN || size > file->size - at) {
            break;
        }
        if (segment[1] == JPEG_EXIF && size > EXIF_START && memcmp(segment + 4, "Exif", 5) == 0) {
            return (tiff){segment + EXIF_START, size - EXIF_START};
        }
        at += size;
    }
    return (tiff){0};
}

static uint32_t find_orientation(tiff data) {
    const uint64_t directory = number_at(data, 4, 4);
    for (uint64_t i = 0; i < number_at(data, directory, 2); i++) {
        const uint64_t entry = directory + 2 + i * TIFF_ENTRY;
        if (number_at(data, entry, 2) == TIFF_ORIENTATION) {
            return number_at(data, entry + 8, 2);
        }
    }
    return UPRIGHT;
}

throng_status tg_image_apply_orientation(const tg_image_file *file, tg_image *image) {
    const uint32_t orientation = find_orientation(find_exif(file));
    if (orientation <= UPRIGHT || orientation > LAST_SIDEWAYS) {
        return THRONG_OK;
    }
    const bool is_sideways = orientation >= FIRST_SIDEWAYS;
    const bool flips_x = orientation % 4 >= 2;
    const bool flips_y = (orientation - 1) % 4 >= 2;
    const tg_image oriented = {is_sideways ? image->height : image->width,
                               is_sideways ? image->width : image->height,
                               tg_allocate(image->width, image->height)};
    if (!oriented.pixels) {
        return TG_FAIL_MEMORY(file->error, file->path);
    }
    for (size_t y = 0; y < oriented.height; y++) {
        for (size_t x = 0; x < oriented.width; x++) {
            const size_t u = flips_x ? oriented.width - 1 - x : x;
            const size_t v = flips_y ? oriented.height - 1 - y : y;
            oriented.pixels[y * oriented.width + x] =
                image->pixels[is_sideways ? u * image->width + v : v * image->width + u];
        }
    }
    tg_free(image->pixels);
    *image = oriented;
    return THRONG_OK;
}
