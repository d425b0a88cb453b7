/* Takes the place of image_check.c and image_stb.c in a build without stb and zlib. */
#include "world/image.h"

static throng_status refuse(const tg_image_file *file) {
    return TG_FAIL(
        file->error, THRONG_ERROR_INPUT,
        "%s: this library was built without its reader of PNG, BMP and JPEG; give cells, "
        "pixels or a PGM file, or build it with -DTHRONG_IMAGES=ON",
        file->path);
}

throng_status tg_image_check_png(const tg_image_file *file) {
    return refuse(file);
}

throng_status tg_image_check_bmp(const tg_image_file *file) {
    return refuse(file);
}

throng_status tg_image_check_jpeg(const tg_image_file *file) {
    return refuse(file);
}

bool tg_image_find_bmp_runs(const tg_image_file *file, tg_bmp_runs *runs) {
    (void)file, (void)runs;
    return false;
}

throng_status tg_image_decode_stb(const tg_image_file *file, uint8_t background, tg_image *image) {
    (void)background, (void)image;
    return refuse(file);
}
