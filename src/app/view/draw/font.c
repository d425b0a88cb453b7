#include "app/view/draw/font.h"

#include "app/files.h"

/* Most of stb goes unused, and the static analyser is shown only its declarations. */
#pragma GCC diagnostic ignored "-Wunused-function"
#define STBTT_STATIC
#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <math.h>
#include <stb_truetype.h>

/* As tools/draw-textures keeps them. The last stands in for the rest. */
static const struct {
    uint32_t first, count;
} RANGES[] = {{0x20, 0x5f}, {0xa0, 0xe0}, {0x384, 0x4b}, {0x400, 0x60}, {0xfffd, 1}};

enum {
    GLYPH_COUNT = 0x5f + 0xe0 + 0x4b + 0x60 + 1,
    CELLS_ACROSS = 24 /* of the texture: room for GLYPH_COUNT */
};

static const double ADVANCE = 7;     /* pixels, at a scale of 1 */
static const double EM = 1 / 0.602;  /* in advances */
static const double LINE = 16 / 7.0; /* likewise */
static const double BASELINE = 0.75; /* of a line, from its top */

static bool pack(tg_font *font, uint8_t *texels) {
    const tg_embedded_file *file = tg_embedded_find(tg_app_files, "textures/font.ttf");
    stbtt_pack_context packer;
    if (!stbtt_PackBegin(&packer, texels, font->side, font->side, 0, 1, NULL)) {
        return false;
    }
    stbtt_packedchar *glyphs = font->glyphs;
    for (size_t i = 0; i < TG_COUNT_OF(RANGES); glyphs += RANGES[i++].count) {
        (void)stbtt_PackFontRange(&packer, (const unsigned char *)file->content, 0,
                                  STBTT_POINT_SIZE((float)(font->advance * EM)),
                                  (int)RANGES[i].first, (int)RANGES[i].count, glyphs);
    }
    stbtt_PackEnd(&packer);
    texels[font->side * font->side - 1] = UINT8_MAX;
    return true;
}

throng_status tg_font_resize(tg_font *font, const tg_graphics *graphics, double scale,
                             throng_error *error) {
    static const GLint ALL_FROM_RED[] = {GL_RED, GL_RED, GL_RED, GL_RED};
    if (scale == font->scale) {
        return THRONG_OK;
    }
    tg_font_free(font, graphics);
    font->scale = scale;
    font->advance = round(ADVANCE * scale);
    font->line_height = round(font->advance * LINE);
    font->side = CELLS_ACROSS * (int)font->line_height;
    font->glyphs = tg_allocate(GLYPH_COUNT, sizeof(stbtt_packedchar));
    uint8_t *texels = tg_allocate((size_t)font->side, (size_t)font->side);
    const bool packed = font->glyphs && texels && pack(font, texels);
    if (packed) {
        tg_graphics_texture(graphics, GL_TEXTURE_2D, &font->texture, GL_NEAREST);
        graphics->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, font->side, font->side, 0, GL_RED,
                                GL_UNSIGNED_BYTE, texels);
        graphics->gl.TexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, ALL_FROM_RED);
    }
    tg_free(texels);
    return packed ? THRONG_OK : TG_FAIL_MEMORY(error, "the font");
}

void tg_font_free(tg_font *font, const tg_graphics *graphics) {
    if (font->texture) {
        graphics->gl.DeleteTextures(1, &font->texture);
    }
    tg_free(font->glyphs);
    *font = (tg_font){0};
}

static int glyph_of(uint32_t code_point) {
    uint32_t before = 0;
    for (size_t i = 0; i < TG_COUNT_OF(RANGES); before += RANGES[i++].count) {
        if (code_point - RANGES[i].first < RANGES[i].count) {
            return (int)(before + code_point - RANGES[i].first);
        }
    }
    return GLYPH_COUNT - 1;
}

tg_ui_quad tg_font_quad(const tg_font *font, uint32_t code_point, double x, double y) {
    float left = (float)x;
    float baseline = (float)(y + font->line_height * BASELINE);
    stbtt_aligned_quad quad;
    stbtt_GetPackedQuad(font->glyphs, font->side, font->side, glyph_of(code_point), &left,
                        &baseline, &quad, 1);
    return (tg_ui_quad){
        {quad.x0, quad.y0, quad.x1, quad.y1}, {quad.s0, quad.t0, quad.s1, quad.t1}, 0};
}
