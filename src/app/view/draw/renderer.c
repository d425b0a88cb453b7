#include "app/view/draw/renderer.h"

#include "app/output/geometry.h"

/* The block View of shaders/view/common.glsl. */
typedef struct view_block {
    float to_clip[16];
    float viewport[2], pixels_per_cell, ui_scale;
    float eye[3], lag;
} view_block;

throng_status tg_renderer_open(tg_renderer *renderer, throng_gl_loader loader,
                               throng_error *error) {
    *renderer = (tg_renderer){0};
    TG_TRY(tg_graphics_open(&renderer->graphics, loader, error));
    renderer->graphics.gl.GenBuffers(1, &renderer->view_buffer);
    return THRONG_OK;
}

void tg_renderer_close(tg_renderer *renderer) {
    tg_graphics *graphics = &renderer->graphics;
    if (renderer->view_buffer) {
        graphics->gl.DeleteBuffers(1, &renderer->view_buffer);
    }
    tg_crowd_free(&renderer->crowd, graphics);
    tg_landscape_free(&renderer->landscape, graphics);
    tg_target_free(&renderer->picture, graphics);
    tg_target_free(&renderer->backdrop.target, graphics);
    tg_graphics_close(graphics);
    tg_free(renderer->scenery.list.items);
    tg_free(renderer->under.list.items);
    tg_free(renderer->over.list.items);
    *renderer = (tg_renderer){0};
}

throng_status tg_renderer_load(tg_renderer *renderer, throng_sim *sim, throng_backend backend,
                               throng_error *error) {
    const tg_graphics *graphics = &renderer->graphics;
    tg_crowd_free(&renderer->crowd, graphics);
    tg_landscape_free(&renderer->landscape, graphics);
    renderer->backdrop.projection = (tg_projection){0};
    TG_TRY(tg_landscape_create(&renderer->landscape, graphics, sim, error));
    TG_TRY(tg_crowd_create(&renderer->crowd, graphics, sim, backend, error));
    return tg_graphics_check(graphics, error);
}

static void set_view(const tg_renderer *renderer, const tg_projection *projection, double lag,
                     double ui_scale) {
    const GladGLContext *gl = &renderer->graphics.gl;
    view_block view = {
        .viewport = {(float)projection->width, (float)projection->height},
        .pixels_per_cell = (float)projection->pixels_per_cell,
        .ui_scale = (float)ui_scale,
        .eye = {(float)projection->eye.x, (float)projection->eye.y, (float)projection->eye.z},
        .lag = (float)lag};
    memcpy(view.to_clip, projection->to_clip, sizeof view.to_clip);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->view_buffer);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof view, &view, GL_STREAM_DRAW);
}

static bool same_projection(const tg_projection *a, const tg_projection *b) {
    bool same = a->width == b->width && a->height == b->height;
    for (size_t i = 0; i < TG_COUNT_OF(a->to_clip); i++) {
        same = same && a->to_clip[i] == b->to_clip[i];
    }
    return same;
}

/* On a software driver the ground is most of a frame's cost, so it is kept until it changes. */
static throng_status update_backdrop(tg_renderer *renderer, const tg_camera *camera,
                                     const tg_projection *projection, double ui_scale,
                                     throng_error *error) {
    tg_graphics *graphics = &renderer->graphics;
    if (!tg_landscape_follow_walls(&renderer->landscape, graphics) &&
        same_projection(projection, &renderer->backdrop.projection) &&
        ui_scale == renderer->backdrop.ui_scale) {
        return THRONG_OK;
    }
    TG_TRY(tg_target_bind(&renderer->backdrop.target, graphics, projection->width,
                          projection->height, GL_RGBA8, false, error));
    graphics->gl.ClearBufferfv(GL_COLOR, 0, tg_colour_rgba(TG_COLOUR_OUTSIDE).rgba);
    graphics->gl.Disable(GL_BLEND);
    tg_landscape_draw_ground(&renderer->landscape, graphics,
                             camera->height / camera->span / ui_scale);
    renderer->backdrop.projection = *projection;
    renderer->backdrop.ui_scale = ui_scale;
    return THRONG_OK;
}

static throng_status draw_circles(tg_renderer *renderer, throng_error *error) {
    const throng_world *world = renderer->landscape.world;
    for (size_t i = 0; i < world->circles.count; i++) {
        const tg_circle circle = world->circles.items[i];
        tg_shapes_circle(&renderer->scenery, tg_vec_of_point(circle.centre),
                         tg_from_fixed(circle.radius), 0, TG_COLOUR_CIRCLE);
    }
    return tg_shapes_draw(&renderer->scenery, &renderer->graphics, error);
}

static throng_status draw_outlines(tg_renderer *renderer, throng_error *error) {
    const throng_world *world = renderer->landscape.world;
    tg_shapes *shapes = &renderer->scenery;
    const bool flat = world->depth == 0;
    tg_shapes_box(shapes, tg_world_bounds(world), flat, 1, TG_COLOUR_WALL);
    for (size_t i = 0; i < world->boxes.count; i++) {
        tg_shapes_box(shapes, world->boxes.items[i], flat, 1, tg_with_alpha(TG_COLOUR_TEXT, 60));
    }
    for (size_t i = 0; i < world->zones.count; i++) {
        tg_shapes_box(shapes, world->zones.items[i], flat, 1, tg_with_alpha(TG_COLOUR_ZONE, 150));
    }
    TG_TRY(tg_shapes_draw(shapes, &renderer->graphics, error));
    return tg_shapes_draw(&renderer->under, &renderer->graphics, error);
}

static throng_status draw_flat(tg_renderer *renderer, const tg_projection *projection,
                               throng_error *error) {
    TG_TRY(draw_circles(renderer, error));
    TG_TRY(draw_outlines(renderer, error));
    return tg_crowd_draw_flat(&renderer->crowd, &renderer->graphics, projection, &renderer->picture,
                              error);
}

/* What is solid writes depth. Lines and glass walls are then laid over what is behind them. */
static throng_status draw_sky(tg_renderer *renderer, throng_error *error) {
    tg_graphics *graphics = &renderer->graphics;
    const GladGLContext *gl = &graphics->gl;
    tg_crowd_draw_shadows(&renderer->crowd, graphics);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    gl->Enable(GL_DEPTH_TEST);
    tg_crowd_draw_solids(&renderer->crowd, graphics);
    TG_TRY(draw_circles(renderer, error));
    gl->DepthMask(GL_FALSE);
    tg_landscape_draw_boxes(&renderer->landscape, graphics);
    const throng_status status = draw_outlines(renderer, error);
    gl->DepthMask(GL_TRUE);
    gl->Disable(GL_DEPTH_TEST);
    return status;
}

throng_status tg_renderer_draw(tg_renderer *renderer, const tg_camera *camera, double lag,
                               double ui_scale, throng_error *error) {
    tg_graphics *graphics = &renderer->graphics;
    const GladGLContext *gl = &graphics->gl;
    const tg_projection projection = tg_camera_projection(camera);
    bool new_levels = false;
    bool new_costs = false;
    TG_TRY(tg_levels_update(&renderer->landscape.levels, graphics, &new_levels, error));
    TG_TRY(tg_landscape_follow_costs(&renderer->landscape, graphics, &new_costs, error));
    if (new_levels || new_costs) {
        renderer->backdrop.projection = (tg_projection){0};
    }
    set_view(renderer, &projection, lag, ui_scale);
    TG_TRY(update_backdrop(renderer, camera, &projection, ui_scale, error));
    TG_TRY(tg_target_bind(&renderer->picture, graphics, camera->width, camera->height, GL_RGBA8,
                          true, error));
    tg_target_copy(&renderer->backdrop.target, graphics, renderer->picture.framebuffer,
                   projection.width, projection.height);
    gl->Enable(GL_PROGRAM_POINT_SIZE);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    TG_TRY(camera->world.z > 0 ? draw_sky(renderer, error)
                               : draw_flat(renderer, &projection, error));
    tg_crowd_draw_shots(&renderer->crowd, graphics, projection.pixels_per_cell);
    TG_TRY(tg_shapes_draw(&renderer->over, graphics, error));
    return tg_graphics_check(graphics, error);
}
