#include "support/photo.h"

#include "support/test.h"

/* Most of stb goes unused, and the static analyser is shown only its declarations. */
#pragma GCC diagnostic ignored "-Wunused-function"
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

photo photo_load(const char *path) {
    photo picture = {0};
    picture.rgb = stbi_load(path, &picture.width, &picture.height, NULL, 3);
    if (!picture.rgb) {
        fail_msg("%s is no PNG: %s", path, stbi_failure_reason());
    }
    return picture;
}

static bool has_hue(int red, int green, int blue, hue wanted) {
    switch (wanted) {
    case HUE_RED:
        return red > 110 && 10 * red > 17 * green && 10 * red > 17 * blue;
    case HUE_BLUE:
        return blue > 110 && 10 * blue > 19 * red && 10 * blue > 13 * green;
    case HUE_YELLOW:
        return red > 90 && 10 * green > 7 * red && red > green && 10 * green > 13 * blue;
    default:
        return red > 60 && red < 100 && green > red && blue > green && blue < red + 45;
    }
}

blot photo_find(photo picture, hue wanted) {
    blot found = {0};
    const uint8_t *pixel = picture.rgb;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++, pixel += 3) {
            if (has_hue(pixel[0], pixel[1], pixel[2], wanted)) {
                found = (blot){found.count + 1, found.x + x + 0.5, found.y + y + 0.5};
            }
        }
    }
    return found.count ? (blot){found.count, found.x / found.count, found.y / found.count} : found;
}

blot png_find(const char *path, hue wanted) {
    const photo picture = photo_load(path);
    const blot found = photo_find(picture, wanted);
    free(picture.rgb);
    return found;
}
