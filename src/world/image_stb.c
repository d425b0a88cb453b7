/* A private stb_image, which a host's own copy and its settings cannot reach. */
#include "world/image.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD /* so that a JPEG gives the same pixels on every processor */
#define STBI_MAX_DIMENSIONS TG_MAX_WORLD_SIDE
#define STBI_ASSERT(condition) ((void)0)
/* Zeroed, so that a damaged file never shows what the heap held. */
#define STBI_MALLOC(size) tg_allocate(size, 1)
#define STBI_REALLOC(block, size) tg_resize(block, size)
#define STBI_FREE(block) tg_free(block)
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" /* of callbacks that we never give it */
#endif
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION /* Not ours to lint. */
#undef STB_IMAGE_STATIC
#endif
#include <stb_image.h>

#include <errno.h>
#include <limits.h>

/* Pairs of grey and alpha. stb_image's own step from 16 bits to 8 leaks when memory runs out. */
static uint8_t *load(const uint8_t *bytes, int size, int *width, int *height) {
    int channels = 0;
    if (!stbi_is_16_bit_from_memory(bytes, size)) {
        return stbi_load_from_memory(bytes, size, width, height, &channels, STBI_grey_alpha);
    }
    uint16_t *wide =
        stbi_load_16_from_memory(bytes, size, width, height, &channels, STBI_grey_alpha);
    uint8_t *narrow = (uint8_t *)wide;
    for (size_t i = 0; wide && i < 2 * (size_t)*width * (size_t)*height; i++) {
        narrow[i] = (uint8_t)(wide[i] >> 8);
    }
    return narrow;
}

throng_status tg_image_decode_stb(const tg_image_file *file, uint8_t background, tg_image *image) {
    int width = 0;
    int height = 0;
    if (file->size > INT_MAX) {
        return TG_FAIL_DAMAGED(file, "it is too long");
    }
    errno = 0;
    uint8_t *pixels = load(file->bytes, (int)file->size, &width, &height);
    if (!pixels) {
        const char *reason = stbi_failure_reason();
        reason = reason ? reason : "no cause is known";
        /* It does not give a reason for every failed allocation. */
        if (errno == ENOMEM || strcmp(reason, "outofmem") == 0) {
            return TG_FAIL_MEMORY(file->error, file->path);
        }
        return TG_FAIL_DAMAGED(file, reason);
    }
    *image = (tg_image){(uint32_t)width, (uint32_t)height, pixels};
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        const int alpha = pixels[2 * i + 1];
        pixels[i] = (uint8_t)((pixels[2 * i] * alpha + background * (255 - alpha) + 127) / 255);
    }
    return tg_image_check_size(file, image->width, image->height);
}
