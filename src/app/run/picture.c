#include "app/run/picture.h"

#include "base/error.h"
#include "def/def.h"

static const double RADIANS = 3.14159265358979323846 / 180;
static const double DETAIL_PIXELS = 3; /* a smaller body has no room for its state and heading */

static void draw_npc(tg_canvas *canvas, const throng_npc *npc, tg_look look, double radius) {
    const throng_vec at = npc->position;
    if (look.sprite == TG_SPRITE_WRECK) {
        tg_canvas_disc(canvas, at, radius, tg_with_alpha(look.body, 170));
    } else if (radius * canvas->scale < DETAIL_PIXELS) {
        tg_canvas_disc(canvas, at, radius, tg_colour_mix(look.body, look.accent, 0.2));
    } else {
        const throng_vec nose = {at.x + cos(npc->heading * RADIANS) * radius * 0.9,
                                 at.y + sin(npc->heading * RADIANS) * radius * 0.9, 0};
        tg_canvas_disc(canvas, at, radius, look.body);
        tg_canvas_disc(canvas, at, radius * 0.45, look.accent);
        tg_canvas_line(canvas, at, nose, radius * canvas->scale * 0.25, look.accent);
    }
}

static void draw_npcs(tg_canvas *canvas, const tg_scene *scene, bool wrecks) {
    for (size_t i = 0; i < scene->npc_count; i++) {
        const throng_npc *npc = &scene->npcs[i];
        const tg_look look = scene->looks[npc->group].states[npc->state];
        if ((look.sprite == TG_SPRITE_WRECK) == wrecks) {
            draw_npc(canvas, npc, look, scene->radii[npc->group]);
        }
    }
}

static throng_status draw_and_save(tg_canvas *canvas, const tg_scene *scene, const char *path,
                                   throng_error *error) {
    if (scene->world->depth > 0) {
        TG_TRY(tg_picture_of_sky(canvas, scene, error));
    } else {
        TG_TRY(tg_canvas_of_world(canvas, scene->world, error));
        draw_npcs(canvas, scene, true);
        draw_npcs(canvas, scene, false);
    }
    return tg_canvas_save(canvas, path, error);
}

throng_status tg_picture_save(throng_sim *sim, const char *path, throng_error *error) {
    double radii[TG_MAX_GROUPS] = {0};
    tg_scene scene = {throng_sim_get_def(sim), throng_sim_world(sim), .radii = radii};
    TG_TRY(throng_sim_read_npcs(sim, &scene.npcs, &scene.npc_count, error));
    for (uint32_t i = 0; i < scene.def->group_count; i++) {
        radii[i] = tg_kind_of_group(scene.def, i)->radius;
    }
    tg_group_looks *looks = tg_looks_create(scene.def);
    if (!looks) {
        return TG_FAIL_MEMORY(error, "a picture");
    }
    scene.looks = looks;
    tg_canvas canvas = {0};
    const throng_status status = draw_and_save(&canvas, &scene, path, error);
    tg_canvas_free(&canvas);
    free(looks);
    return status;
}
