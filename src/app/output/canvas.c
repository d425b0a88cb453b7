#include "app/output/canvas.h"

#include "app/output/png.h"
#include "base/error.h"
#include "world/world.h"

static void blend(tg_canvas *canvas, int32_t x, int32_t y, tg_colour colour, double coverage) {
    if (coverage <= 0) {
        return;
    }
    const double share = fmin(coverage, 1) * (colour & 0xff) / 255;
    uint8_t *pixel = &canvas->pixels[3 * ((size_t)y * (size_t)canvas->width + (size_t)x)];
    for (uint32_t i = 0; i < 3; i++) {
        const double paint = colour >> (24 - 8 * i) & 0xff;
        pixel[i] = (uint8_t)(pixel[i] + (paint - pixel[i]) * share + 0.5);
    }
}

static int32_t clamp_pixel(double at, int32_t size) {
    return (int32_t)fmax(0, fmin(at, size));
}

/* The pixels that a box, given in pixels, touches. */
static tg_cells touched(const tg_canvas *canvas, double x0, double y0, double x1, double y1) {
    return (tg_cells){clamp_pixel(x0, canvas->width), clamp_pixel(y0, canvas->height),
                      clamp_pixel(ceil(x1), canvas->width), clamp_pixel(ceil(y1), canvas->height)};
}

static throng_vec to_pixels(const tg_canvas *canvas, throng_vec point) {
    return (throng_vec){point.x * canvas->scale, point.y * canvas->scale, 0};
}

throng_status tg_canvas_create(tg_canvas *canvas, int32_t width, int32_t height,
                               tg_colour background, throng_error *error) {
    *canvas = (tg_canvas){width, height, 1, tg_allocate((size_t)width * (size_t)height, 3)};
    if (!canvas->pixels) {
        return TG_FAIL_MEMORY(error, "a picture");
    }
    tg_canvas_rect(canvas, (throng_rect){.w = width, .h = height}, background);
    return THRONG_OK;
}

void tg_canvas_free(tg_canvas *canvas) {
    free(canvas->pixels);
    *canvas = (tg_canvas){0};
}

void tg_canvas_rect(tg_canvas *canvas, throng_rect rect, tg_colour colour) {
    const throng_vec low = to_pixels(canvas, (throng_vec){rect.x, rect.y, 0});
    const throng_vec high = to_pixels(canvas, (throng_vec){rect.x + rect.w, rect.y + rect.h, 0});
    const tg_cells box = touched(canvas, low.x, low.y, high.x, high.y);
    for (int32_t y = box.y0; y < box.y1; y++) {
        const double tall = fmin(y + 1, high.y) - fmax(y, low.y);
        for (int32_t x = box.x0; x < box.x1; x++) {
            blend(canvas, x, y, colour, tall * (fmin(x + 1, high.x) - fmax(x, low.x)));
        }
    }
}

/* Fills what lies within `radius` of a segment; all in pixels. */
static void draw_capsule(tg_canvas *canvas, throng_vec a, throng_vec b, double radius,
                         tg_colour colour) {
    const double reach = radius + 0.5;
    const double dx = b.x - a.x;
    const double dy = b.y - a.y;
    const double squared = fmax(dx * dx + dy * dy, 1e-12);
    const tg_cells box = touched(canvas, fmin(a.x, b.x) - reach, fmin(a.y, b.y) - reach,
                                 fmax(a.x, b.x) + reach, fmax(a.y, b.y) + reach);
    for (int32_t y = box.y0; y < box.y1; y++) {
        const double py = y + 0.5 - a.y;
        tg_cells row = box;
        if (fabs(dy) > 1) { /* visit only the band along a slanted line */
            const double middle = a.x + py * dx / dy;
            const double half = reach * sqrt(squared) / fabs(dy);
            row = touched(canvas, fmax(box.x0, middle - half), 0, fmin(box.x1, middle + half), 0);
        }
        for (int32_t x = row.x0; x < row.x1; x++) {
            const double px = x + 0.5 - a.x;
            const double along = fmax(0, fmin((px * dx + py * dy) / squared, 1));
            const double across = px - along * dx;
            const double down = py - along * dy;
            blend(canvas, x, y, colour, reach - sqrt(across * across + down * down));
        }
    }
}

void tg_canvas_line(tg_canvas *canvas, throng_vec from, throng_vec to, double width,
                    tg_colour colour) {
    draw_capsule(canvas, to_pixels(canvas, from), to_pixels(canvas, to), width / 2, colour);
}

void tg_canvas_disc(tg_canvas *canvas, throng_vec centre, double radius, tg_colour colour) {
    const throng_vec at = to_pixels(canvas, centre);
    draw_capsule(canvas, at, at, fmax(radius * canvas->scale, 0.7), colour);
}

void tg_canvas_polygon(tg_canvas *canvas, const throng_vec *corners, size_t count,
                       tg_colour colour) {
    for (int32_t y = 0; y < canvas->height; y++) {
        const double level = (y + 0.5) / canvas->scale;
        double left = INFINITY;
        double right = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const throng_vec a = corners[i];
            const throng_vec b = corners[(i + 1) % count];
            if ((a.y <= level) != (b.y <= level)) {
                const double x = (a.x + (level - a.y) * (b.x - a.x) / (b.y - a.y)) * canvas->scale;
                left = fmin(left, x);
                right = fmax(right, x);
            }
        }
        const tg_cells row = touched(canvas, left, 0, right, 0);
        for (int32_t x = row.x0; x < row.x1; x++) {
            blend(canvas, x, y, colour, fmin(x + 1, right) - fmax(x, left));
        }
    }
}

throng_status tg_canvas_save(const tg_canvas *canvas, const char *path, throng_error *error) {
    return tg_png_save(path, canvas->pixels, canvas->width, canvas->height, error);
}
