/* Draws a scenario's world. */
#include "sim/dice_draft.h"
#include "support/scratch.h"

static void choose_size(draft *d) {
    const bool vast = d->extreme && one_in(d, d->behaves ? 8 * 4 : 4);
    const bool tiny = d->extreme && !vast && !d->open && one_in(d, 6);
    for (uint32_t axis = 0; axis < d->dims && axis < 3; axis++) {
        const bool long_side = vast && axis != 1;
        d->size[axis] = tiny ? from_to(d, 1, 12) : from_to(d, 16, vast ? 19 : 47);
        d->size[axis] = long_side ? TG_MAX_WORLD_SIDE : d->size[axis] + (d->open ? 80 : 0);
    }
}

/* Scattered walls, by rows. `spelling` has a free cell, a wall, and what starts and ends a row. */
static void add_cells(draft *d, text *into, const char *const spelling[4]) {
    const uint32_t odds = from_to(d, 6, 40);
    for (uint32_t y = 0; y < d->size[1]; y++) {
        add_text(into, "%s", spelling[2]);
        for (uint32_t x = 0; x < d->size[0]; x++) {
            add_text(into, "%s", spelling[one_in(d, odds)]);
        }
        add_text(into, "%s", spelling[3]);
    }
}

static void add_map(draft *d) {
    const uint32_t w = d->size[0];
    const uint32_t h = d->size[1];
    text file = {0};
    if (one_in(d, 3)) {
        add_text(&file, "type octile\nheight %u\nwidth %u\nmap\n", h, w);
        add_cells(d, &file, (const char *[]){".", "@", "", "\n"});
    } else if (one_in(d, 2)) {
        add_text(&file, "P2 %u %u 255\n", w, h);
        add_cells(d, &file, (const char *[]){"200 ", "50 ", "", "\n"});
        add_text(&d->yaml, "  threshold: %u\n", from_to(d, 51, 200));
    } else {
        add_text(&file,
                 "<map orientation='orthogonal' width='%u' height='%u' tilewidth='8' "
                 "tileheight='8'><layer name='rocks' width='%u' height='%u'><data>",
                 w, h, w, h);
        add_cells(d, &file, (const char *[]){"<tile/>", "<tile gid='1'/>", "", "\n"});
        add_text(&file, "</data></layer></map>\n");
        add_text(&d->yaml, "  collision: rocks\n");
    }
    add_text(&d->yaml, "  map: '%s'\n", scratch_text("drawn-map", file.items));
    free(file.items);
}

static void add_generator(draft *d) {
    const char *const *names = TG_MEMBER_OF(world, generate)->choices;
    const uint32_t side = d->size[0] < d->size[1] ? d->size[0] : d->size[1];
    const uint32_t room = from_to(d, (side + 3) / 4, side);
    add_text(&d->yaml, "  generate: %s\n  room: %u\n", names[draw_choice(d, names)], room);
    add_text(&d->yaml, "  corridor: %u\n", from_to(d, 1, room < 5 ? room : 5));
    add_text(&d->yaml, "  density: %.3f\n", between(&d->random, 0, d->extreme ? 0.6 : 0.2));
    add_text(&d->yaml, "  seed: %u\n", below(&d->random, UINT32_MAX));
}

static void add_ground(draft *d) {
    const bool may_be_cluttered = d->dims == 2 && !d->open;
    if (may_be_cluttered && d->size[0] < TG_MAX_WORLD_SIDE && one_in(d, 3)) {
        if (one_in(d, 4)) {
            add_text(&d->yaml, "  cells:\n");
            add_cells(d, &d->yaml, (const char *[]){".", "#", "    - '", "'\n"});
        } else {
            add_map(d);
        }
        return;
    }
    add_text(&d->yaml, d->dims == 3 ? "  size: [%u, %u, %u]\n" : "  size: [%u, %u]\n", d->size[0],
             d->size[1], d->size[2]);
    if (may_be_cluttered && !one_in(d, 3)) {
        add_generator(d);
    }
}

/* Whether it has something that its terrain may have. */
static bool has_part(draft *d) {
    return d->shares_shaders || !one_in(d, 4);
}

static void add_obstacles(draft *d) {
    add_text(&d->yaml, "  walls:\n");
    for (uint32_t i = has_part(d) ? from_to(d, 1, 6) : 0; i > 0; i--) {
        add_text(&d->yaml, "    - ");
        add_rect(d, 7);
        add_text(&d->yaml, "\n");
    }
    add_text(&d->yaml, "  circles:\n");
    for (uint32_t i = d->terrain != TERRAIN_WALLS && has_part(d) ? from_to(d, 1, 6) : 0; i > 0;
         i--) {
        const double most = d->extreme && one_in(d, 6) ? 12 : 3;
        add_text(&d->yaml, "    - ");
        add_point(d, ", ");
        add_text(&d->yaml, "%.2f]\n", between(&d->random, 0.01, most));
    }
}

static void add_passages(draft *d) {
    if (has_part(d)) {
        add_text(&d->yaml, "  one_way: {");
        add_value(d, one_in(d, 2) ? "z0" : "z1", -360, -360, 360, 360);
        add_text(&d->yaml, "}\n");
    }
    add_text(&d->yaml, "  links:\n");
    for (uint32_t i = has_part(d) ? from_to(d, 1, 8) : 0; i > 0; i--) {
        add_text(&d->yaml, "    - {one_way: %d, from: ", one_in(d, 3));
        add_point(d, "], to: ");
        add_point(d, "], ");
        add_value(d, "time", 0, 0, 12.0 / d->rate, 3600);
        add_text(&d->yaml, "}\n");
    }
}

static void add_zones(draft *d) {
    add_text(&d->yaml, "  zones:\n");
    for (uint32_t i = 0; i < ZONES; i++) {
        add_text(&d->yaml, "    z%u: ", i);
        add_rect(d, i ? 10 : 30);
        add_text(&d->yaml, "\n");
    }
    d->has_costs = d->terrain == TERRAIN_ROUGH && has_part(d);
    if (d->has_costs) {
        add_text(&d->yaml, "  costs: {z0: %u, ", from_to(d, 2, 15));
        add_value(d, "z1", 1, 1, 4, 15);
        add_text(&d->yaml, "%s}\n", one_in(d, 3) ? "z2: never" : "");
        add_passages(d);
    }
}

void add_world(draft *d) {
    choose_size(d);
    add_text(&d->yaml, "world:\n");
    add_ground(d);
    add_obstacles(d);
    add_zones(d);
    add_text(&d->yaml, "  layers:\n    heat: [[0, 90, 255], [200, 30, 128]]\n");
    if (one_in(d, 4)) {
        add_text(&d->yaml, "    fog: '%s'\n", scratch_text("fog.pgm", "P2 2 2 255 0 99 255 7\n"));
    }
    if (d->behaves) {
        add_living_layers(d);
    }
}
