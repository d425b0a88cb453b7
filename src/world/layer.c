#include "world/layer.h"

#include "base/file.h"
#include "world/image.h"
#include "world/map.h"

static size_t pixel_under(int32_t cell, int32_t cells, uint32_t pixels) {
    return (size_t)((2 * (uint64_t)cell + 1) * pixels / (2 * (uint64_t)cells));
}

static void stretch(throng_world *world, uint32_t index, const uint8_t *pixels, uint32_t width,
                    uint32_t height) {
    uint8_t *plane = world->layers + index * tg_world_index(world, 0, world->height);
    for (int32_t y = 0; y < world->height; y++) {
        const uint8_t *from = pixels + pixel_under(y, world->height, height) * width;
        uint8_t *to = plane + tg_world_index(world, 0, y);
        if (width == (uint32_t)world->width) {
            memcpy(to, from, width);
            continue;
        }
        for (int32_t x = 0; x < world->width; x++) {
            to[x] = from[pixel_under(x, world->width, width)];
        }
    }
}

throng_status tg_world_fill_layer(throng_world *world, uint32_t index,
                                  const throng_layer_def *layer, throng_error *error) {
    if (!layer->file && !layer->pixels && tg_layer_lives(layer)) {
        return THRONG_OK;
    }
    if (!layer->file == !layer->pixels) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "a layer needs either a file or pixels");
    }
    if (layer->pixels) {
        const tg_image_file given = {.path = "the layer's pixels", .error = error};
        TG_TRY(tg_image_check_size(&given, layer->width, layer->height));
        stretch(world, index, layer->pixels, layer->width, layer->height);
        return THRONG_OK;
    }
    tg_bytes bytes;
    TG_TRY(tg_file_read(layer->file, TG_MAX_MAP_BYTES, &bytes, error));
    const tg_image_file file = {bytes.data, bytes.size, layer->file, error};
    tg_image image;
    const throng_status status = tg_image_decode(&file, 0, &image);
    tg_free(bytes.data);
    if (status == THRONG_OK) {
        stretch(world, index, image.pixels, image.width, image.height);
        tg_free(image.pixels);
    }
    return status;
}
