#include "world/map.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "world/image.h"

static bool is_side(double side) {
    return side >= 1 && side <= TG_MAX_WORLD_SIDE && side == (int32_t)side;
}

throng_status tg_map_allocate(const char *path, double width, double height, throng_world **world,
                              throng_error *error) {
    if (!is_side(width) || !is_side(height)) {
        return TG_FAIL(
            error, THRONG_ERROR_INPUT,
            "%s: the map is %s by %s cells; each side must be a whole number from 1 to %d", path,
            tg_number(width).text, tg_number(height).text, TG_MAX_WORLD_SIDE);
    }
    *world = tg_world_allocate((int32_t)width, (int32_t)height, 0);
    return *world ? THRONG_OK : TG_FAIL_MEMORY(error, path);
}

static throng_status parse_image(const tg_image_file *file, uint32_t threshold,
                                 throng_world **world) {
    tg_image image;
    TG_TRY(tg_image_decode(file, UINT8_MAX, &image));
    const throng_status status =
        tg_map_allocate(file->path, image.width, image.height, world, file->error);
    for (size_t i = 0; status == THRONG_OK && i < (size_t)image.width * image.height; i++) {
        (*world)->cells[i] = image.pixels[i] < threshold ? TG_CELL_WALL : 0;
    }
    tg_free(image.pixels);
    return status;
}

static throng_status parse_text(const uint8_t *bytes, size_t size, const throng_world_def *def,
                                throng_world **world, throng_error *error) {
    char *text = NULL;
    TG_TRY(tg_text_decode(bytes, size, def->map, &text, error));
    const char first = *tg_skip_spaces(text); /* '/' starts a comment, which JSON explains */
    const throng_status status = first == '<' || first == '{' || first == '/'
                                     ? tg_map_parse_tiled(text, def, world, error)
                                     : tg_map_parse_moving_ai(text, def->map, world, error);
    tg_free(text);
    return status;
}

throng_status tg_map_parse(const uint8_t *bytes, size_t size, const throng_world_def *def,
                           throng_world **world, throng_error *error) {
    *world = NULL;
    const tg_image_file file = {bytes, size, def->map, error};
    const throng_status status = tg_is_image(bytes, size)
                                     ? parse_image(&file, def->threshold, world)
                                     : parse_text(bytes, size, def, world, error);
    if (status != THRONG_OK) {
        throng_world_destroy(*world);
        *world = NULL;
    }
    if (status == THRONG_ERROR_INPUT) {
        TG_TRY(tg_refuse_foreign_file(bytes, size, def->map, error));
    }
    return status;
}

throng_status tg_map_load(const throng_world_def *def, throng_world **world, throng_error *error) {
    *world = NULL;
    tg_bytes bytes;
    TG_TRY(tg_file_read(def->map, TG_MAX_MAP_BYTES, &bytes, error));
    const throng_status status = tg_map_parse(bytes.data, bytes.size, def, world, error);
    tg_free(bytes.data);
    return status;
}
