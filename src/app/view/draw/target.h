/* A picture that is drawn into, and then shown or read back. */
#ifndef TG_APP_VIEW_DRAW_TARGET_H
#define TG_APP_VIEW_DRAW_TARGET_H

#include "app/view/draw/graphics.h"

/* Zero is empty. */
typedef struct tg_target {
    int32_t width, height;
    GLuint framebuffer, texture, depth;
} tg_target;

/* Binds it for drawing, at this size. A target keeps its `format` and `with_depth` for life. */
throng_status tg_target_bind(tg_target *target, const tg_graphics *graphics, int32_t width,
                             int32_t height, GLint format, bool with_depth, throng_error *error);
void tg_target_free(tg_target *target, const tg_graphics *graphics);

/* Stretches it over a framebuffer of this size, where 0 is the window's. */
void tg_target_copy(const tg_target *target, const tg_graphics *graphics, GLuint framebuffer,
                    int32_t width, int32_t height);

/* Gives RGB by rows from the top, for tg_free(). */
throng_status tg_target_read(const tg_target *target, const tg_graphics *graphics, uint8_t **pixels,
                             throng_error *error);

#endif
