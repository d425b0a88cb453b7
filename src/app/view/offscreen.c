#include "app/view/offscreen.h"

#include "app/view/draw/renderer.h"

struct tg_offscreen {
    tg_renderer renderer;
    tg_camera camera;
};

static throng_status prepare(tg_offscreen *offscreen, throng_sim *sim, throng_backend backend,
                             throng_gl_loader loader, throng_error *error) {
    offscreen->camera = (tg_camera){.world = throng_world_size(throng_sim_world(sim)),
                                    .width = TG_VIEW_WIDTH,
                                    .height = TG_VIEW_HEIGHT};
    tg_camera_fit(&offscreen->camera, 0);
    TG_TRY(tg_renderer_open(&offscreen->renderer, loader, error));
    return tg_renderer_load(&offscreen->renderer, sim, backend, error);
}

throng_status tg_offscreen_create(throng_sim *sim, throng_backend backend, throng_gl_loader loader,
                                  tg_offscreen **offscreen, throng_error *error) {
    *offscreen = tg_allocate(1, sizeof **offscreen);
    if (!*offscreen) {
        return TG_FAIL_MEMORY(error, "drawing");
    }
    const throng_status status = prepare(*offscreen, sim, backend, loader, error);
    if (status != THRONG_OK) {
        tg_offscreen_destroy(*offscreen);
        *offscreen = NULL;
    }
    return status;
}

void tg_offscreen_destroy(tg_offscreen *offscreen) {
    if (offscreen) {
        tg_renderer_close(&offscreen->renderer);
        tg_free(offscreen);
    }
}

throng_status tg_offscreen_draw(tg_offscreen *offscreen, throng_error *error) {
    tg_renderer *renderer = &offscreen->renderer;
    TG_TRY(tg_crowd_fetch(&renderer->crowd, &renderer->graphics, &(tg_shots){0}, error));
    TG_TRY(tg_renderer_draw(renderer, &offscreen->camera, 0, 1, error));
    renderer->graphics.gl.Finish();
    return THRONG_OK;
}
