#include "app/run/picture.h"

#include "app/output/geometry.h"
#include "app/output/ground.h"
#include "base/error.h"
#include "throng_internal.h"

static const double DETAIL_PIXELS = 3; /* a smaller body has no room for its state and heading */

static void draw_npc(tg_bitmap *bitmap, const throng_npc *npc, tg_look look, double radius) {
    const throng_vec at = npc->position;
    if (look.sprite == TG_SPRITE_WRECK) {
        tg_bitmap_disc(bitmap, at, radius, tg_with_alpha(look.body, 170));
    } else if (radius * bitmap->scale < DETAIL_PIXELS) {
        tg_bitmap_disc(bitmap, at, radius, tg_colour_mix(look.body, look.accent, 0.2));
    } else {
        const throng_vec nose = {at.x + cos(tg_radians(npc->heading)) * radius * 0.9,
                                 at.y + sin(tg_radians(npc->heading)) * radius * 0.9, 0};
        tg_bitmap_disc(bitmap, at, radius, look.body);
        tg_bitmap_disc(bitmap, at, radius * 0.45, look.accent);
        tg_bitmap_line(bitmap, at, nose, radius * bitmap->scale * 0.25, look.accent);
    }
}

static void draw_npcs(tg_bitmap *bitmap, const tg_picture_subject *subject, bool wrecks) {
    for (size_t i = 0; i < subject->npc_count; i++) {
        const throng_npc *npc = &subject->npcs[i];
        const tg_look look = subject->looks[npc->group].states[npc->state];
        if ((look.sprite == TG_SPRITE_WRECK) == wrecks) {
            draw_npc(bitmap, npc, look, subject->radii[npc->group]);
        }
    }
}

static throng_status draw_ground(tg_bitmap *bitmap, const throng_sim *sim, throng_error *error) {
    uint8_t *costs = NULL;
    TG_TRY(tg_ground_costs(sim, THRONG_NOBODY, &costs, error));
    const throng_status status = tg_bitmap_of_world(bitmap, throng_sim_world(sim), costs, error);
    tg_free(costs);
    return status;
}

static throng_status draw(tg_bitmap *bitmap, const throng_sim *sim,
                          const tg_picture_subject *subject, throng_error *error) {
    if (throng_world_size(subject->world).z > 0) {
        return tg_picture_of_sky(bitmap, subject, error);
    }
    TG_TRY(draw_ground(bitmap, sim, error));
    draw_npcs(bitmap, subject, true);
    draw_npcs(bitmap, subject, false);
    return THRONG_OK;
}

throng_status tg_picture_draw(throng_sim *sim, tg_bitmap *bitmap, throng_error *error) {
    *bitmap = (tg_bitmap){0};
    double radii[TG_MAX_GROUPS] = {0};
    tg_picture_subject subject = {throng_sim_get_def(sim), throng_sim_world(sim), .radii = radii};
    TG_TRY(throng_sim_read_npcs(sim, &subject.npcs, &subject.npc_count, error));
    for (uint32_t i = 0; i < subject.def->group_count; i++) {
        radii[i] = tg_kind_of_group(subject.def, i)->radius;
    }
    tg_group_looks *looks = tg_looks_create(subject.def);
    if (!looks) {
        return TG_FAIL_MEMORY(error, "a picture");
    }
    subject.looks = looks;
    const throng_status status = draw(bitmap, sim, &subject, error);
    tg_free(looks);
    return status;
}

throng_status tg_picture_save(throng_sim *sim, const char *path, throng_error *error) {
    tg_bitmap bitmap;
    throng_status status = tg_picture_draw(sim, &bitmap, error);
    if (status == THRONG_OK) {
        status = tg_bitmap_save(&bitmap, path, error);
    }
    tg_bitmap_free(&bitmap);
    return status;
}
