/* Image files, as grey pixels. */
#ifndef TG_WORLD_IMAGE_H
#define TG_WORLD_IMAGE_H

#include "base/error.h"
#include "world/world.h"

/* The bytes of a file, and where its errors go. */
typedef struct tg_image_file {
    const uint8_t *bytes;
    size_t size;
    const char *path;
    throng_error *error;
} tg_image_file;

typedef struct tg_image {
    uint32_t width, height;
    uint8_t *pixels; /* by rows from the top, for tg_free() */
} tg_image;

/* Whether the bytes start as some image does, even one that cannot be read. */
bool tg_is_image(const uint8_t *bytes, size_t size);

bool tg_is_tga(const uint8_t *bytes, size_t size);

/* Fails, and says which formats are read. `format` is NULL for one that is not known. */
throng_status tg_image_refuse(const tg_image_file *file, const char *format);

/* Transparent pixels show the grey `background`. On failure there is nothing to free. */
throng_status tg_image_decode(const tg_image_file *file, uint8_t background, tg_image *image);

/* ---- For the decoders ---- */

/* The weights are those of stb_image, so that every format agrees. */
static inline uint8_t tg_image_grey(uint32_t red, uint32_t green, uint32_t blue) {
    return (uint8_t)((77 * red + 150 * green + 29 * blue) >> 8);
}

throng_status tg_image_check_size(const tg_image_file *file, uint64_t width, uint64_t height);

#define TG_FAIL_CUT_OFF(file)                                                                      \
    TG_FAIL((file)->error, THRONG_ERROR_INPUT, "%s: the image is cut off", (file)->path)
#define TG_FAIL_DAMAGED(file, cause)                                                               \
    TG_FAIL((file)->error, THRONG_ERROR_INPUT, "%s: the image is damaged: %s", (file)->path, cause)

/* stb_image accepts what is cut off, and trusts the sizes in a header. These refuse such files. */
throng_status tg_image_check_png(const tg_image_file *file);
throng_status tg_image_check_bmp(const tg_image_file *file);
throng_status tg_image_check_jpeg(const tg_image_file *file);

/* The parts of a run-length coded BMP. */
typedef struct tg_bmp_runs {
    uint32_t width, height, bits, colours;
    const uint8_t *palette, *data;
} tg_bmp_runs;

/* Whether a BMP that has been checked is run-length coded. */
bool tg_image_find_bmp_runs(const tg_image_file *file, tg_bmp_runs *runs);

/* Rotates and flips decoded pixels as the Exif data of a JPEG says, which is how every viewer shows
 * them. */
throng_status tg_image_apply_orientation(const tg_image_file *file, tg_image *image);

/* Each may leave pixels to free when it fails. The first takes a file that has been checked. */
throng_status tg_image_decode_stb(const tg_image_file *file, uint8_t background, tg_image *image);
throng_status tg_image_decode_bmp_runs(const tg_image_file *file, const tg_bmp_runs *runs,
                                       tg_image *image);
throng_status tg_image_decode_netpbm(const tg_image_file *file, tg_image *image);

#endif
