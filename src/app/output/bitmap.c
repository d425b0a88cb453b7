#include "app/output/bitmap.h"

#include <math.h>

#include "app/output/png.h"
#include "base/assert.h"
#include "base/error.h"
#include "base/memory.h"

/* From (x0, y0) up to, but not including, (x1, y1). */
typedef struct pixel_box {
    int32_t x0, y0, x1, y1;
} pixel_box;

static void blend(tg_bitmap *bitmap, int32_t x, int32_t y, tg_colour colour, double coverage) {
    TG_ASSERT(x >= 0 && x < bitmap->width && y >= 0 && y < bitmap->height);
    if (coverage <= 0) {
        return;
    }
    const double share = fmin(coverage, 1) * (colour & 0xff) / 255;
    uint8_t *pixel = &bitmap->pixels[3 * ((size_t)y * (size_t)bitmap->width + (size_t)x)];
    for (uint32_t i = 0; i < 3; i++) {
        const double paint = colour >> (24 - 8 * i) & 0xff;
        pixel[i] = (uint8_t)(pixel[i] + (paint - pixel[i]) * share + 0.5);
    }
}

static int32_t clamp_pixel(double at, int32_t size) {
    return (int32_t)fmax(0, fmin(at, size));
}

/* The pixels that a box, given in pixels, touches. */
static pixel_box touched(const tg_bitmap *bitmap, double x0, double y0, double x1, double y1) {
    return (pixel_box){clamp_pixel(x0, bitmap->width), clamp_pixel(y0, bitmap->height),
                       clamp_pixel(ceil(x1), bitmap->width), clamp_pixel(ceil(y1), bitmap->height)};
}

static throng_vec to_pixels(const tg_bitmap *bitmap, throng_vec point) {
    return (throng_vec){point.x * bitmap->scale, point.y * bitmap->scale, 0};
}

throng_status tg_bitmap_create(tg_bitmap *bitmap, int32_t width, int32_t height,
                               tg_colour background, throng_error *error) {
    *bitmap = (tg_bitmap){width, height, 1, tg_allocate((size_t)width * (size_t)height, 3)};
    if (!bitmap->pixels) {
        return TG_FAIL_MEMORY(error, "a picture");
    }
    tg_bitmap_rect(bitmap, (throng_rect){.w = width, .h = height}, background);
    return THRONG_OK;
}

void tg_bitmap_free(tg_bitmap *bitmap) {
    tg_free(bitmap->pixels);
    *bitmap = (tg_bitmap){0};
}

void tg_bitmap_rect(tg_bitmap *bitmap, throng_rect rect, tg_colour colour) {
    const throng_vec low = to_pixels(bitmap, (throng_vec){rect.x, rect.y, 0});
    const throng_vec high = to_pixels(bitmap, (throng_vec){rect.x + rect.w, rect.y + rect.h, 0});
    const pixel_box box = touched(bitmap, low.x, low.y, high.x, high.y);
    for (int32_t y = box.y0; y < box.y1; y++) {
        const double tall = fmin(y + 1, high.y) - fmax(y, low.y);
        for (int32_t x = box.x0; x < box.x1; x++) {
            blend(bitmap, x, y, colour, tall * (fmin(x + 1, high.x) - fmax(x, low.x)));
        }
    }
}

/* Fills what lies within `radius` of a segment; all in pixels. */
static void draw_capsule(tg_bitmap *bitmap, throng_vec a, throng_vec b, double radius,
                         tg_colour colour) {
    const double reach = radius + 0.5;
    const double dx = b.x - a.x;
    const double dy = b.y - a.y;
    const double squared = fmax(dx * dx + dy * dy, 1e-12);
    const pixel_box box = touched(bitmap, fmin(a.x, b.x) - reach, fmin(a.y, b.y) - reach,
                                  fmax(a.x, b.x) + reach, fmax(a.y, b.y) + reach);
    for (int32_t y = box.y0; y < box.y1; y++) {
        const double py = y + 0.5 - a.y;
        pixel_box row = box;
        if (fabs(dy) > 1) { /* visit only the band along a slanted line */
            const double middle = a.x + py * dx / dy;
            const double half = reach * sqrt(squared) / fabs(dy);
            row = touched(bitmap, fmax(box.x0, middle - half), 0, fmin(box.x1, middle + half), 0);
        }
        for (int32_t x = row.x0; x < row.x1; x++) {
            const double px = x + 0.5 - a.x;
            const double along = fmax(0, fmin((px * dx + py * dy) / squared, 1));
            const double across = px - along * dx;
            const double down = py - along * dy;
            blend(bitmap, x, y, colour, reach - sqrt(across * across + down * down));
        }
    }
}

void tg_bitmap_line(tg_bitmap *bitmap, throng_vec from, throng_vec to, double width,
                    tg_colour colour) {
    draw_capsule(bitmap, to_pixels(bitmap, from), to_pixels(bitmap, to), width / 2, colour);
}

void tg_bitmap_disc(tg_bitmap *bitmap, throng_vec centre, double radius, tg_colour colour) {
    const throng_vec at = to_pixels(bitmap, centre);
    draw_capsule(bitmap, at, at, fmax(radius * bitmap->scale, 0.7), colour);
}

void tg_bitmap_polygon(tg_bitmap *bitmap, const throng_vec *corners, size_t count,
                       tg_colour colour) {
    for (int32_t y = 0; y < bitmap->height; y++) {
        const double level = (y + 0.5) / bitmap->scale;
        double left = INFINITY;
        double right = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const throng_vec a = corners[i];
            const throng_vec b = corners[(i + 1) % count];
            if ((a.y <= level) != (b.y <= level)) {
                const double x = (a.x + (level - a.y) * (b.x - a.x) / (b.y - a.y)) * bitmap->scale;
                left = fmin(left, x);
                right = fmax(right, x);
            }
        }
        const pixel_box row = touched(bitmap, left, 0, right, 0);
        for (int32_t x = row.x0; x < row.x1; x++) {
            blend(bitmap, x, y, colour, fmin(x + 1, right) - fmax(x, left));
        }
    }
}

throng_status tg_bitmap_save(const tg_bitmap *bitmap, const char *path, throng_error *error) {
    return tg_png_save(path, bitmap->pixels, bitmap->width, bitmap->height, error);
}
