#include "world/image.h"

#include "base/text.h"

typedef struct image_format {
    const char *magic;
    size_t length;
    const char *name;
    throng_status (*check)(const tg_image_file *file); /* NULL for one that cannot be read */
} image_format;

static const image_format *find_format(const uint8_t *bytes, size_t size) {
    static const image_format formats[] = {{"\x89PNG", 4, "PNG", tg_image_check_png},
                                           {"BM", 2, "BMP", tg_image_check_bmp},
                                           {"\xFF\xD8\xFF", 3, "JPEG", tg_image_check_jpeg},
                                           {"GIF8", 4, "GIF", NULL},
                                           {"II*\0", 4, "TIFF", NULL},
                                           {"MM\0*", 4, "TIFF", NULL},
                                           {"RIFF", 4, "WebP", NULL},
                                           {"8BPS", 4, "Photoshop", NULL}};
    for (size_t i = 0; i < TG_COUNT_OF(formats); i++) {
        if (size >= formats[i].length && memcmp(bytes, formats[i].magic, formats[i].length) == 0) {
            return &formats[i];
        }
    }
    return NULL;
}

static bool is_netpbm(const uint8_t *bytes, size_t size) {
    return size >= 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6';
}

/* An ASCII Netpbm file that an editor has saved with a byte-order mark, as UTF-16, or after blank
 * lines. */
static bool is_encoded_netpbm(const uint8_t *bytes, size_t size) {
    uint8_t start[2];
    size_t count = 0;
    for (size_t i = 0; i < size && count < 2; i++) {
        const bool is_mark = i < 3 && bytes[i] >= 0x80;
        if (bytes[i] && !is_mark && (count || !tg_is_space(bytes[i]))) {
            start[count++] = bytes[i];
        }
    }
    return count == 2 && is_netpbm(start, 2) && start[1] <= '3';
}

/* It has no magic number, but its header has few forms. */
bool tg_is_tga(const uint8_t *bytes, size_t size) {
    const size_t header = 18;
    const int run_length_coded = 8;
    if (size < header || bytes[1] > 1 || bytes[3] || bytes[4]) {
        return false;
    }
    const int type = bytes[2] & ~run_length_coded; /* palette, colour or grey */
    const int bits = bytes[16];
    return (bytes[1] ? type == 1 : !bytes[5] && (type == 2 || type == 3)) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

throng_status tg_image_refuse(const tg_image_file *file, const char *format) {
    return TG_FAIL(file->error, THRONG_ERROR_INPUT,
                   "%s: this is %s %s image; save it as PNG, PGM, BMP or JPEG", file->path,
                   format ? "a" : "not a", format ? format : "known");
}

bool tg_is_image(const uint8_t *bytes, size_t size) {
    return find_format(bytes, size) || is_netpbm(bytes, size) || is_encoded_netpbm(bytes, size);
}

throng_status tg_image_check_size(const tg_image_file *file, uint64_t width, uint64_t height) {
    if (!width || !height || width > TG_MAX_WORLD_SIDE || height > TG_MAX_WORLD_SIDE) {
        return TG_FAIL(file->error, THRONG_ERROR_INPUT,
                       "%s: the image is %llu by %llu pixels; each side must be 1 to %d",
                       file->path, (unsigned long long)width, (unsigned long long)height,
                       TG_MAX_WORLD_SIDE);
    }
    return THRONG_OK;
}

static throng_status decode_encoded_netpbm(const tg_image_file *file, tg_image *image) {
    char *text = NULL;
    TG_TRY(tg_text_decode(file->bytes, file->size, file->path, &text, file->error));
    const char *start = tg_skip_spaces(text);
    const tg_image_file decoded = {(const uint8_t *)start, strlen(start), file->path, file->error};
    const throng_status status = is_netpbm(decoded.bytes, decoded.size)
                                     ? tg_image_decode_netpbm(&decoded, image)
                                     : TG_FAIL_DAMAGED(file, "stray bytes come before its header");
    tg_free(text);
    return status;
}

static throng_status decode(const tg_image_file *file, uint8_t background, tg_image *image) {
    if (is_netpbm(file->bytes, file->size)) {
        return tg_image_decode_netpbm(file, image);
    }
    const image_format *found = find_format(file->bytes, file->size);
    if (found && found->check) {
        TG_TRY(found->check(file));
        tg_bmp_runs runs;
        if (found->check == tg_image_check_bmp && tg_image_find_bmp_runs(file, &runs)) {
            return tg_image_decode_bmp_runs(file, &runs, image);
        }
        TG_TRY(tg_image_decode_stb(file, background, image));
        return found->check == tg_image_check_jpeg ? tg_image_apply_orientation(file, image)
                                                   : THRONG_OK;
    }
    if (tg_is_tga(file->bytes, file->size)) {
        return tg_image_refuse(file, "TGA");
    }
    if (is_encoded_netpbm(file->bytes, file->size)) {
        return decode_encoded_netpbm(file, image);
    }
    return tg_image_refuse(file, found ? found->name : NULL);
}

throng_status tg_image_decode(const tg_image_file *file, uint8_t background, tg_image *image) {
    *image = (tg_image){0};
    const throng_status status = decode(file, background, image);
    if (status != THRONG_OK) {
        tg_free(image->pixels);
        *image = (tg_image){0};
    }
    return status;
}
