#include "base/text.h"

#include "base/error.h"
#include "base/file.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

size_t tg_utf8_encode(uint32_t code_point, char *out) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const size_t extra =
        (size_t)(code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = extra; i > 0; i--) {
        out[i] = (char)(0x80 | (code_point & 0x3F));
        code_point >>= 6;
    }
    out[0] = (char)(leads[extra] | code_point);
    return extra + 1;
}

size_t tg_utf8_length(const char *text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0xC0) {
        return bytes[0] < 0x80;
    }
    const size_t extra = 1 + (size_t)(bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & 0x7FU >> (extra + 1);
    for (size_t i = 1; i <= extra; i++) {
        if (bytes[i] >> 6 != 2) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool is_valid =
        bytes[0] < 0xF8 && code >= least[extra] && code <= 0x10FFFF && code >> 11 != 0xD800 >> 11;
    return is_valid ? extra + 1 : 0;
}

bool tg_is_utf8(const char *text) {
    for (size_t length = 1; *text && length; text += length) {
        length = (uint8_t)*text < 0x80 ? 1 : tg_utf8_length(text);
    }
    return !*text;
}

uint32_t tg_utf16_join(uint32_t unit, uint32_t next) {
    if (unit >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
        return 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
    }
    return unit >> 11 == 0xD800 >> 11 ? REPLACEMENT_CHARACTER : unit;
}

typedef struct encoding {
    size_t mark; /* bytes of byte-order mark */
    bool wide, big_endian;
} encoding;

/* With no mark, UTF-16 shows by the zero byte in its first character, which is ASCII. */
static encoding detect_encoding(const uint8_t *bytes, size_t size) {
    if (size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0) {
        return (encoding){.mark = 3};
    }
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
        return (encoding){.mark = 2, .wide = true, .big_endian = bytes[0] == 0xFE};
    }
    if (size >= 2 && size % 2 == 0 && !bytes[0] != !bytes[1]) {
        return (encoding){.wide = true, .big_endian = !bytes[0]};
    }
    return (encoding){0};
}

static uint32_t wide_unit(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static size_t narrow(const uint8_t *bytes, size_t size, bool big_endian, char *out) {
    size_t length = 0;
    for (size_t i = 0; i + 2 <= size; i += 2) {
        const uint32_t next = i + 4 <= size ? wide_unit(bytes + i + 2, big_endian) : 0;
        const uint32_t code = tg_utf16_join(wide_unit(bytes + i, big_endian), next);
        i += code > UINT16_MAX ? 2 : 0;
        length += tg_utf8_encode(code, out + length);
    }
    return length;
}

static void unify_line_ends(char *text) {
    char *out = strchr(text, '\r');
    if (!out) {
        return;
    }
    for (const char *in = out; *in; in++) {
        if (*in != '\r') {
            *out++ = *in;
        } else if (in[1] != '\n') {
            *out++ = '\n';
        }
    }
    *out = '\0';
}

throng_status tg_text_decode(const void *bytes, size_t size, const char *path, char **text,
                             throng_error *error) {
    *text = NULL;
    const encoding found = detect_encoding(bytes, size);
    size_t length = size - found.mark;
    if (found.wide && length % 2) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: this UTF-16 text is cut off", path);
    }
    char *out = tg_resize(NULL, length + (found.wide ? length / 2 : 0) + 1);
    if (!out) {
        return TG_FAIL_MEMORY(error, path);
    }
    if (found.wide) {
        length = narrow((const uint8_t *)bytes + found.mark, length, found.big_endian, out);
    } else if (length) {
        memcpy(out, (const uint8_t *)bytes + found.mark, length);
    }
    out[length] = '\0';
    if (strlen(out) != length) {
        tg_free(out);
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "%s: the file holds a zero byte, so it is not UTF-8 or UTF-16 text", path);
    }
    unify_line_ends(out);
    *text = out;
    return THRONG_OK;
}

throng_status tg_text_read(const char *path, size_t limit, char **text, throng_error *error) {
    *text = NULL;
    tg_bytes bytes;
    TG_TRY(tg_file_read(path, limit, &bytes, error));
    const throng_status status = tg_text_decode(bytes.data, bytes.size, path, text, error);
    tg_free(bytes.data);
    return status;
}

char *tg_text_next_line(char **cursor) {
    char *line = *cursor;
    if (!*line) {
        return NULL;
    }
    size_t length = strcspn(line, "\n");
    *cursor = line + length + (line[length] == '\n');
    while (length && tg_is_space(line[length - 1])) {
        length--;
    }
    line[length] = '\0';
    return line;
}

bool tg_same_ignoring_case(const char *a, const char *b) {
    while (*a && tg_lower(*a) == tg_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}
