#include "app/view/draw/crowd.h"

#include <math.h>

#include "app/view/draw/sprites.h"

enum {
    SOLID_VERTICES = 12,
    FEW_DOTS = 1000,
    LOOK_TEXELS = 2 * TG_LOOK_STATES /* of a group */
};

static const double SPRITE_PIXELS = 2.5; /* the smallest radius that shows a sprite */
static const double DOT_PIXELS = 0.75;   /* the smallest radius of a dot */
static const double SHOT_PIXELS = 8;     /* a shorter shot shows only as the flash of its dot */

static const tg_vertex_layout LAYOUT = {sizeof(throng_instance),
                                        {{4, GL_FLOAT, offsetof(throng_instance, position)},
                                         {4, GL_FLOAT, offsetof(throng_instance, velocity)},
                                         {3, GL_UNSIGNED_INT, offsetof(throng_instance, id)},
                                         {4, GL_FLOAT, offsetof(throng_instance, aim)},
                                         {1, GL_FLOAT, offsetof(throng_instance, health)}}};

static throng_status upload_looks(tg_crowd *crowd, const tg_graphics *graphics, uint32_t groups,
                                  throng_error *error) {
    tg_colour *texels = tg_allocate(groups + 1, LOOK_TEXELS * sizeof *texels);
    if (!texels) {
        return TG_FAIL_MEMORY(error, "drawing the NPCs");
    }
    for (size_t i = 0; i < (size_t)groups * TG_LOOK_STATES; i++) {
        const tg_look look = crowd->looks[i / TG_LOOK_STATES].states[i % TG_LOOK_STATES];
        texels[2 * i] = tg_with_alpha(look.body, (uint8_t)look.sprite);
        texels[2 * i + 1] = tg_with_alpha(look.accent, look.lobs ? 0 : UINT8_MAX);
        crowd->has_lobs = crowd->has_lobs || look.lobs;
        crowd->has_wrecks = crowd->has_wrecks || look.sprite == TG_SPRITE_WRECK;
    }
    tg_graphics_texture(graphics, GL_TEXTURE_2D, &crowd->look_texture, GL_NEAREST);
    graphics->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, LOOK_TEXELS, (GLsizei)groups + 1, 0,
                            GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, texels);
    tg_free(texels);
    return THRONG_OK;
}

throng_status tg_crowd_create(tg_crowd *crowd, const tg_graphics *graphics, throng_sim *sim,
                              throng_backend backend, throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    *crowd = (tg_crowd){
        .sim = sim, .backend = backend, .looks = tg_looks_create(def), .smallest_radius = INFINITY};
    if (!crowd->looks) {
        return TG_FAIL_MEMORY(error, "drawing the NPCs");
    }
    for (uint32_t group = 0; group < def->group_count; group++) {
        const throng_kind_def *kind = tg_kind_of_group(def, group);
        crowd->smallest_radius = fmin(crowd->smallest_radius, kind->radius);
        crowd->largest_radius = fmax(crowd->largest_radius, kind->radius);
        for (uint32_t state = 0; state < kind->state_count; state++) {
            crowd->longest_shot = fmax(crowd->longest_shot, tg_weapon_in(kind, state).range);
        }
    }
    graphics->gl.GenBuffers(1, &crowd->uploaded);
    TG_TRY(upload_looks(crowd, graphics, def->group_count, error));
    return tg_sprites_load(graphics, &crowd->sprite_texture, error);
}

void tg_crowd_free(tg_crowd *crowd, const tg_graphics *graphics) {
    if (crowd->looks) {
        graphics->gl.DeleteTextures(1, &crowd->look_texture);
        graphics->gl.DeleteTextures(1, &crowd->sprite_texture);
        graphics->gl.DeleteBuffers(1, &crowd->uploaded);
        tg_target_free(&crowd->sums, graphics);
        tg_free(crowd->made.items);
        tg_free(crowd->looks);
    }
    *crowd = (tg_crowd){0};
}

throng_status tg_crowd_fetch(tg_crowd *crowd, const tg_graphics *graphics, const tg_shots *shots,
                             throng_error *error) {
    if (crowd->backend == THRONG_BACKEND_GL) {
        return crowd->variable
                   ? throng_sim_gl_variable_instances(crowd->sim, crowd->variable,
                                                      &crowd->instances, &crowd->count, error)
                   : throng_sim_gl_instances(crowd->sim, &crowd->instances, &crowd->count, error);
    }
    TG_TRY(tg_instances_fill(&crowd->made, crowd->sim, shots, error));
    TG_TRY(crowd->variable ? tg_instances_show(&crowd->made, crowd->sim, crowd->variable, error)
                           : THRONG_OK);
    crowd->count = crowd->made.count;
    crowd->instances = crowd->uploaded;
    graphics->gl.BindBuffer(GL_ARRAY_BUFFER, crowd->uploaded);
    graphics->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(crowd->count * LAYOUT.stride),
                            crowd->made.items, GL_STREAM_DRAW);
    return THRONG_OK;
}

static void use(const tg_crowd *crowd, tg_graphics *graphics, tg_view_program program) {
    tg_graphics_use(graphics, program);
    tg_set_texture(graphics, "looks", 0, GL_TEXTURE_2D, crowd->look_texture);
    tg_set_int(graphics, "colour_by_state", crowd->colour_by_state);
    tg_set_int(graphics, "colour_by_variable", crowd->variable != NULL);
    tg_set_vec2(graphics, "variable_range", crowd->least, crowd->most);
    tg_set_float(graphics, "sprite_pixels", SPRITE_PIXELS);
}

static void draw_points(const tg_crowd *crowd, const tg_graphics *graphics) {
    if (crowd->count > 0) {
        tg_graphics_feed(graphics, crowd->instances, &LAYOUT, false);
        graphics->gl.DrawArrays(GL_POINTS, 0, (GLsizei)crowd->count);
    }
}

static void draw_instances(const tg_crowd *crowd, const tg_graphics *graphics, GLenum mode,
                           GLsizei vertices) {
    if (crowd->count > 0) {
        tg_graphics_feed(graphics, crowd->instances, &LAYOUT, true);
        graphics->gl.DrawArraysInstanced(mode, 0, vertices, (GLsizei)crowd->count);
    }
}

/* A few specks are drawn larger than life, to be found, and a multitude fainter, so that its
 * density shows. */
static void use_dots(const tg_crowd *crowd, tg_graphics *graphics, const tg_target *picture,
                     bool summed) {
    const double spacing = sqrt(picture->width * picture->height / fmax((double)crowd->count, 1));
    use(crowd, graphics, TG_PROGRAM_NPC_DOT);
    tg_set_int(graphics, "summed", summed);
    tg_set_float(graphics, "least_radius", fmax(DOT_PIXELS, fmin(0.06 * spacing, 2)));
    tg_set_float(graphics, "least_weight", fmin(0.08 * spacing, 1));
}

/* Spares a pass over the whole picture, where dots seldom share a pixel. */
static void draw_lone_dots(const tg_crowd *crowd, tg_graphics *graphics, const tg_target *picture) {
    use_dots(crowd, graphics, picture, false);
    for (int wrecks = crowd->has_wrecks; wrecks >= 0; wrecks--) {
        tg_set_int(graphics, "wrecks", wrecks);
        draw_points(crowd, graphics);
    }
}

static throng_status draw_summed_dots(tg_crowd *crowd, tg_graphics *graphics,
                                      const tg_target *picture, throng_error *error) {
    static const GLfloat NOTHING[4] = {0};
    const GladGLContext *gl = &graphics->gl;
    TG_TRY(tg_target_bind(&crowd->sums, graphics, picture->width, picture->height, GL_RGBA16F,
                          false, error));
    gl->ClearBufferfv(GL_COLOR, 0, NOTHING);
    gl->BlendFunc(GL_ONE, GL_ONE);
    use_dots(crowd, graphics, picture, true);
    draw_points(crowd, graphics);

    gl->BindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    tg_graphics_use(graphics, TG_PROGRAM_DENSITY);
    tg_set_texture(graphics, "sums", 0, GL_TEXTURE_2D, crowd->sums.texture);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return THRONG_OK;
}

throng_status tg_crowd_draw_flat(tg_crowd *crowd, tg_graphics *graphics,
                                 const tg_projection *projection, const tg_target *picture,
                                 throng_error *error) {
    const double slack = 1.001; /* the shaders decide in floats */
    const double smallest = crowd->smallest_radius * projection->pixels_per_cell;
    if (smallest < DOT_PIXELS && crowd->count > FEW_DOTS) {
        TG_TRY(draw_summed_dots(crowd, graphics, picture, error));
    } else if (smallest < SPRITE_PIXELS * slack) {
        draw_lone_dots(crowd, graphics, picture);
    }
    if (crowd->largest_radius * projection->pixels_per_cell * slack >= SPRITE_PIXELS) {
        use(crowd, graphics, TG_PROGRAM_NPC_SPRITE);
        tg_set_texture(graphics, "sprites", 1, GL_TEXTURE_2D_ARRAY, crowd->sprite_texture);
        for (int wrecks = crowd->has_wrecks; wrecks >= 0; wrecks--) {
            tg_set_int(graphics, "wrecks", wrecks);
            draw_instances(crowd, graphics, GL_TRIANGLE_STRIP, 4);
        }
    }
    return THRONG_OK;
}

void tg_crowd_draw_shadows(const tg_crowd *crowd, tg_graphics *graphics) {
    use(crowd, graphics, TG_PROGRAM_NPC_SHADOW);
    draw_points(crowd, graphics);
}

void tg_crowd_draw_solids(const tg_crowd *crowd, tg_graphics *graphics) {
    use(crowd, graphics, TG_PROGRAM_NPC_SOLID);
    draw_instances(crowd, graphics, GL_TRIANGLES, SOLID_VERTICES);
}

void tg_crowd_draw_shots(const tg_crowd *crowd, tg_graphics *graphics, double pixels_per_cell) {
    if (crowd->longest_shot * pixels_per_cell >= SHOT_PIXELS) {
        use(crowd, graphics, TG_PROGRAM_NPC_SHOT);
        draw_instances(crowd, graphics, GL_TRIANGLE_STRIP, 4);
    }
}
