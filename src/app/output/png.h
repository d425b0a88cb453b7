/* Writing PNG files. */
#ifndef TG_APP_OUTPUT_PNG_H
#define TG_APP_OUTPUT_PNG_H

#include "throng.h"

/* `pixels` are RGB, by rows from the top. A failure leaves an existing file as it was. */
throng_status tg_png_save(const char *path, const uint8_t *pixels, int32_t width, int32_t height,
                          throng_error *error);

#endif
