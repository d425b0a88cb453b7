#include "app/view/draw/sprites.h"

#include "app/files.h"
#include "app/output/look.h"

/* Most of stb goes unused, and the static analyser is shown only its declarations. */
#pragma GCC diagnostic ignored "-Wunused-function"
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

throng_status tg_sprites_load(const tg_graphics *graphics, GLuint *texture, throng_error *error) {
    const tg_embedded_file *file = tg_embedded_find(tg_app_files, "textures/sprites.png");
    int width = 0;
    int height = 0;
    stbi_uc *pixels = stbi_load_from_memory((const stbi_uc *)file->content, (int)file->size, &width,
                                            &height, NULL, STBI_rgb_alpha);
    if (!pixels) {
        return TG_FAIL_MEMORY(error, "the sprites");
    }
    tg_graphics_texture(graphics, GL_TEXTURE_2D_ARRAY, texture, GL_LINEAR_MIPMAP_LINEAR);
    graphics->gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height / TG_SPRITE_COUNT,
                            TG_SPRITE_COUNT, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    graphics->gl.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    stbi_image_free(pixels);
    return THRONG_OK;
}
