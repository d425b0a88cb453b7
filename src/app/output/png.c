#include "app/output/png.h"

#include <zlib.h>

#include "base/error.h"
#include "base/file.h"

/* Most of stb goes unused, and the static analyser is shown only its declarations. */
#pragma GCC diagnostic ignored "-Wunused-function"

/* zlib is both faster and tighter than stb's own compressor. */
static unsigned char *deflate_rows(const unsigned char *rows, int size, int *packed_size) {
    uLongf length = compressBound((uLong)size);
    unsigned char *packed = tg_resize(NULL, length);
    if (packed && compress(packed, &length, rows, (uLong)size) != Z_OK) {
        tg_free(packed);
        return NULL;
    }
    *packed_size = (int)length;
    return packed;
}

#define STBIW_ZLIB_COMPRESS(rows, size, packed_size, quality) deflate_rows(rows, size, packed_size)
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

static void write_bytes(void *stream, void *bytes, int size) {
    (void)fwrite(bytes, 1, (size_t)size, stream);
}

throng_status tg_png_save(const char *path, const uint8_t *pixels, int32_t width, int32_t height,
                          throng_error *error) {
    tg_output output;
    TG_TRY(tg_output_open(&output, path, error));
    if (!stbi_write_png_to_func(write_bytes, output.stream, width, height, 3, pixels, 3 * width)) {
        tg_output_abandon(&output);
        return TG_FAIL_MEMORY(error, "a picture");
    }
    return tg_output_commit(&output, error);
}
