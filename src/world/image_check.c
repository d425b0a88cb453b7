/* Walks the structure of PNG, BMP and JPEG files, without allocating for their pixels. */
#define ZLIB_CONST
#include <zlib.h>

#include "world/image.h"

static uint32_t big_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static uint32_t little_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    while (count--) {
        value = value << 8 | bytes[count];
    }
    return value;
}

/* ---- PNG ---- */

enum {
    PNG_SIGNATURE = 8,
    PNG_CHUNK_FRAME = 12, /* length, type and checksum */
    PNG_HEADER = 13,
    PNG_SLACK = 1 << 16 /* some writers pad the pixel data */
};

static uint64_t png_pass_bytes(uint64_t width, uint64_t height, uint64_t bits) {
    return width ? height * (1 + (width * bits + 7) / 8) : 0;
}

/* How many bytes the pixel data inflates to. */
static throng_status read_png_header(const tg_image_file *file, const uint8_t *header,
                                     uint64_t *bytes) {
    static const uint8_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    /* The first pixel, and the step, of each interlaced pass: x, y, dx, dy. */
    static const uint8_t passes[7][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                         {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    const uint64_t width = big_endian(header, 4);
    const uint64_t height = big_endian(header + 4, 4);
    TG_TRY(tg_image_check_size(file, width, height));
    if (header[8] > 16 || header[9] >= sizeof channels) {
        return TG_FAIL_DAMAGED(file, "its header has no known pixel format");
    }
    const uint64_t bits = (uint64_t)header[8] * channels[header[9]];
    const bool is_interlaced = header[12];
    *bytes = is_interlaced ? 0 : png_pass_bytes(width, height, bits);
    for (size_t i = 0; is_interlaced && i < TG_COUNT_OF(passes); i++) {
        const uint8_t *pass = passes[i];
        *bytes += png_pass_bytes((width + pass[2] - 1 - pass[0]) / pass[2],
                                 (height + pass[3] - 1 - pass[1]) / pass[3], bits);
    }
    return THRONG_OK;
}

static throng_status count_png_data(const tg_image_file *file, z_stream *stream, uint64_t most) {
    uint8_t scratch[1 << 14];
    int result = Z_OK;
    do {
        stream->next_out = scratch;
        stream->avail_out = sizeof scratch;
        result = inflate(stream, Z_NO_FLUSH);
    } while (result == Z_OK && stream->total_out <= most);
    stream->next_out = NULL;
    if (result == Z_MEM_ERROR) {
        return TG_FAIL_MEMORY(file->error, file->path);
    }
    if (stream->total_out > most) {
        return TG_FAIL_DAMAGED(file, "it holds far more pixels than its header says");
    }
    return result == Z_STREAM_END || result == Z_BUF_ERROR
               ? THRONG_OK
               : TG_FAIL_DAMAGED(file, "its pixels do not inflate");
}

/* Ancillary chunks, whose types start in lower case, are often saved with a stale checksum. */
static bool png_checksum_holds(const uint8_t *type, uint32_t length) {
    return type[0] >= 'a' || crc32(0, type, length + 4) == big_endian(type + 4 + length, 4);
}

static throng_status walk_png(const tg_image_file *file, z_stream *stream) {
    uint64_t expected = 0;
    for (size_t at = PNG_SIGNATURE; at + PNG_CHUNK_FRAME <= file->size;) {
        const uint32_t length = big_endian(file->bytes + at, 4);
        const uint8_t *type = file->bytes + at + 4;
        if (length > file->size - at - PNG_CHUNK_FRAME) {
            break;
        }
        if (!png_checksum_holds(type, length)) {
            return TG_FAIL_DAMAGED(file, "a checksum is wrong");
        }
        if (at == PNG_SIGNATURE) {
            if (memcmp(type, "IHDR", 4) != 0 || length != PNG_HEADER) {
                return TG_FAIL_DAMAGED(file, "it does not start with a header");
            }
            TG_TRY(read_png_header(file, type + 4, &expected));
        } else if (memcmp(type, "IDAT", 4) == 0) {
            stream->next_in = type + 4;
            stream->avail_in = length;
            TG_TRY(count_png_data(file, stream, expected + PNG_SLACK));
        } else if (memcmp(type, "IEND", 4) == 0) {
            return stream->total_out < expected ? TG_FAIL_CUT_OFF(file) : THRONG_OK;
        }
        at += length + PNG_CHUNK_FRAME;
    }
    return TG_FAIL_CUT_OFF(file);
}

throng_status tg_image_check_png(const tg_image_file *file) {
    z_stream stream = {0};
    if (inflateInit(&stream) != Z_OK) {
        return TG_FAIL_MEMORY(file->error, file->path);
    }
    const throng_status status = walk_png(file, &stream);
    (void)inflateEnd(&stream);
    return status;
}

/* ---- BMP ---- */

enum {
    BMP_FILE_HEADER = 14,
    BMP_SHORTEST_INFO = 40,
    BMP_RUNS_OF_8 = 1,
    BMP_RUNS_OF_4 = 2,
    BMP_BIT_FIELDS = 3
};

/* stb_image would look up an index past the palette in memory that it never filled. */
static throng_status check_bmp_indices(const tg_image_file *file, const uint8_t *row,
                                       uint64_t width, uint32_t bits, uint64_t colours) {
    for (uint64_t bit = 0; bit < width * bits; bit += bits) {
        const uint32_t index = (uint32_t)row[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1);
        if (index >= colours) {
            return TG_FAIL_DAMAGED(file, "a pixel is not in its palette");
        }
    }
    return THRONG_OK;
}

throng_status tg_image_check_bmp(const tg_image_file *file) {
    if (file->size < BMP_FILE_HEADER + BMP_SHORTEST_INFO) {
        return TG_FAIL_CUT_OFF(file);
    }
    const uint8_t *info = file->bytes + BMP_FILE_HEADER;
    const uint64_t start = little_endian(file->bytes + 10, 4);
    const uint64_t palette = BMP_FILE_HEADER + (uint64_t)little_endian(info, 4);
    const uint32_t bits = little_endian(info + 14, 2);
    const uint32_t compression = little_endian(info + 16, 4);
    if (palette < BMP_FILE_HEADER + BMP_SHORTEST_INFO || compression > BMP_BIT_FIELDS) {
        return TG_FAIL(file->error, THRONG_ERROR_INPUT,
                       "%s: this BMP wraps another format, or is of the OS/2 sort; save it as PNG",
                       file->path);
    }
    const uint64_t width = little_endian(info + 4, 4);
    const uint32_t signed_height = little_endian(info + 8, 4); /* negative from the top down */
    const uint64_t height = signed_height > INT32_MAX ? 0 - signed_height : signed_height;
    TG_TRY(tg_image_check_size(file, width, height));
    const bool is_indexed = bits == 1 || bits == 4 || bits == 8;
    if (start < palette || (!is_indexed && bits != 16 && bits != 24 && bits != 32)) {
        return TG_FAIL_DAMAGED(file, "its header has no known pixel format");
    }
    if (compression == BMP_RUNS_OF_8 || compression == BMP_RUNS_OF_4) {
        if (bits != 8 / compression || height != signed_height || start < palette + 4) {
            return TG_FAIL_DAMAGED(file, "its header has no known pixel format");
        }
        return start > file->size ? TG_FAIL_CUT_OFF(file) : THRONG_OK;
    }
    const uint64_t stride = (width * bits + 31) / 32 * 4;
    if (start + stride * (height - 1) + (width * bits + 7) / 8 > file->size) {
        return TG_FAIL_CUT_OFF(file);
    }
    for (uint64_t y = 0; is_indexed && y < height; y++) {
        TG_TRY(check_bmp_indices(file, file->bytes + start + y * stride, width, bits,
                                 (start - palette) / 4));
    }
    return THRONG_OK;
}

bool tg_image_find_bmp_runs(const tg_image_file *file, tg_bmp_runs *runs) {
    const uint8_t *info = file->bytes + BMP_FILE_HEADER;
    const uint8_t *palette = info + little_endian(info, 4);
    const uint8_t *data = file->bytes + little_endian(file->bytes + 10, 4);
    *runs = (tg_bmp_runs){.width = little_endian(info + 4, 4),
                          .height = little_endian(info + 8, 4),
                          .bits = little_endian(info + 14, 2),
                          .colours = (uint32_t)(data - palette) / 4,
                          .palette = palette,
                          .data = data};
    const uint32_t compression = little_endian(info + 16, 4);
    return compression == BMP_RUNS_OF_8 || compression == BMP_RUNS_OF_4;
}

/* ---- JPEG ---- */

enum {
    JPEG_FRAME = 0xC0, /* baseline; then extended, then progressive */
    JPEG_HUFFMAN = 0xC4,
    JPEG_RESTART = 0xD0, /* and the next seven */
    JPEG_END = 0xD9,
    JPEG_SCAN = 0xDA,
    JPEG_MAX_SCANS = 64, /* each is a pass over the whole image */
    JPEG_BLOCK_PIXELS = 64
};

/* The place of the code of the next marker, past any coded pixels; the size if there is none. */
static size_t find_jpeg_marker(const tg_image_file *file, size_t at) {
    for (at++; at < file->size; at++) {
        const uint8_t code = file->bytes[at];
        if (file->bytes[at - 1] == 0xFF && code && code != 0xFF && (code & 0xF8) != JPEG_RESTART) {
            return at;
        }
    }
    return file->size;
}

/* Some releases of stb_image overrun their tables on one with over 256 codes. */
static throng_status check_jpeg_tables(const tg_image_file *file, const uint8_t *data,
                                       size_t size) {
    const size_t lengths = 16;
    for (size_t at = 0; at < size;) {
        size_t codes = 0;
        for (size_t i = 1; i <= lengths && at + i < size; i++) {
            codes += data[at + i];
        }
        at += 1 + lengths + codes;
        if (codes > 256 || at > size) {
            return TG_FAIL_DAMAGED(file, "a table of codes is too long");
        }
    }
    return THRONG_OK;
}

/* Each block of pixels takes at least a bit. */
static throng_status check_jpeg_frame(const tg_image_file *file, const uint8_t *data) {
    const uint64_t height = big_endian(data + 1, 2);
    const uint64_t width = big_endian(data + 3, 2);
    TG_TRY(tg_image_check_size(file, width, height));
    return width * height / JPEG_BLOCK_PIXELS / 8 > file->size ? TG_FAIL_CUT_OFF(file) : THRONG_OK;
}

throng_status tg_image_check_jpeg(const tg_image_file *file) {
    int scans = 0;
    for (size_t at = find_jpeg_marker(file, 2); at < file->size;) {
        const uint8_t code = file->bytes[at++];
        if (code == JPEG_END && scans) {
            return THRONG_OK;
        }
        const size_t length = at + 2 <= file->size ? big_endian(file->bytes + at, 2) : 0;
        if (length < 2 || length > file->size - at) {
            break;
        }
        if (code >= JPEG_FRAME && code <= JPEG_FRAME + 2 && length >= 7) {
            TG_TRY(check_jpeg_frame(file, file->bytes + at + 2));
        } else if (code == JPEG_HUFFMAN) {
            TG_TRY(check_jpeg_tables(file, file->bytes + at + 2, length - 2));
        } else if (code == JPEG_SCAN && ++scans > JPEG_MAX_SCANS) {
            return TG_FAIL_DAMAGED(file, "it has too many scans");
        }
        at = find_jpeg_marker(file, at + length);
    }
    return TG_FAIL_CUT_OFF(file);
}
