#include "app/view/texture_view.h"

#include <math.h>
#include <stdio.h>

#include "app/cli/clock.h"
#include "base/assert.h"
#include "throng_internal.h"

enum {
    LARGEST_SIDE = 2048, /* of what is shown; a larger texture is sampled */
    LABEL_COLUMNS = 24
};

static const char *const TITLES[] = {
    [TG_DEBUG_WORLD] = "World texture, %u x %u: the distance to the nearest wall",
    [TG_DEBUG_AGENT] = "Agent texture, %u x %u, wrapped to fit: each NPC's state",
    [TG_DEBUG_FSM] = "FSM texture, %u x %u: the next state, for each set of conditions"};

/* The colour of each row of the FSM texture, and the first row of its kind. */
typedef struct legend {
    tg_colour colours[TG_MAX_ROWS];
    uint16_t first_rows[TG_MAX_ROWS];
} legend;

static void fill_legend(legend *rows, const throng_sim_def *def, const tg_group_looks *looks) {
    uint32_t first = 0;
    for (uint32_t kind = 0; kind < def->kind_count; first += def->kinds[kind++].state_count) {
        TG_ASSERT(first + def->kinds[kind].state_count <= TG_MAX_ROWS);
        uint32_t group = 0;
        while (group < def->group_count && tg_kind_of_group(def, group) != &def->kinds[kind]) {
            group++;
        }
        for (uint32_t state = 0; state < def->kinds[kind].state_count; state++) {
            rows->first_rows[first + state] = (uint16_t)first;
            rows->colours[first + state] =
                group < def->group_count ? looks[group].states[state].accent : TG_COLOUR_WALL;
        }
    }
}

static tg_colour colour_of(tg_debug_texture_name name, const legend *rows, uint32_t y,
                           uint16_t texel) {
    if (name == TG_DEBUG_WORLD) {
        return texel == 0 ? 0x000000ffU
                          : tg_colour_mix(0x1d4066ffU, 0xd6fff0ffU, texel / (texel + 8.0));
    }
    if (name == TG_DEBUG_AGENT) {
        return texel == 0 ? 0x000000ffU : rows->colours[(texel - 1U) % TG_MAX_ROWS];
    }
    const uint32_t row = (rows->first_rows[y % TG_MAX_ROWS] + (texel & 0xffU)) % TG_MAX_ROWS;
    const bool fires = texel >> 8 != 0;
    return tg_colour_mix(0x000000ffU, rows->colours[row], fires ? 1 : 0.3);
}

/* The agent texture is a long strip, which is shown in shorter rows. */
static void choose_shape(tg_texture_view *view, const uint16_t *texels) {
    view->columns = view->width;
    view->rows = view->height;
    size_t used = (size_t)view->width * view->height;
    if (view->name != TG_DEBUG_AGENT || used == 0) {
        return;
    }
    while (used > 1 && texels[used - 1] == 0) {
        used--;
    }
    while (view->columns % 2 == 0 && (size_t)view->columns * view->columns > 4 * used) {
        view->columns /= 2;
    }
    view->rows = (uint32_t)((used + view->columns - 1) / view->columns);
}

static bool upload(tg_texture_view *view, const tg_graphics *graphics, const legend *rows,
                   const uint16_t *texels) {
    const size_t width = view->columns < LARGEST_SIDE ? view->columns : LARGEST_SIDE;
    const size_t height = view->rows < LARGEST_SIDE ? view->rows : LARGEST_SIDE;
    tg_colour *pixels = tg_allocate(width * height, sizeof *pixels);
    if (!pixels) {
        return false;
    }
    for (size_t y = 0; y < height; y++) {
        const size_t row = y * view->rows / height;
        for (size_t x = 0; x < width; x++) {
            const uint16_t texel = texels[row * view->columns + x * view->columns / width];
            pixels[y * width + x] = colour_of(view->name, rows, (uint32_t)row, texel);
        }
    }
    tg_graphics_texture(graphics, GL_TEXTURE_2D, &view->texture, GL_NEAREST);
    graphics->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)width, (GLsizei)height, 0, GL_RGBA,
                            GL_UNSIGNED_INT_8_8_8_8, pixels);
    tg_free(pixels);
    return true;
}

void tg_texture_view_next(tg_texture_view *view) {
    static const tg_debug_texture_name NEXT[] = {[TG_DEBUG_WORLD] = TG_DEBUG_AGENT,
                                                 [TG_DEBUG_AGENT] = TG_DEBUG_FSM,
                                                 [TG_DEBUG_FSM] = TG_DEBUG_WORLD};
    const bool was_last = view->shown && view->name == TG_DEBUG_FSM;
    view->name = view->shown ? NEXT[view->name] : TG_DEBUG_WORLD;
    view->shown = !was_last;
    view->fresh = false;
}

void tg_texture_view_free(tg_texture_view *view, const tg_graphics *graphics) {
    if (view->texture) {
        graphics->gl.DeleteTextures(1, &view->texture);
    }
    *view = (tg_texture_view){0};
}

throng_status tg_texture_view_update(tg_texture_view *view, const tg_graphics *graphics,
                                     throng_sim *sim, const tg_group_looks *looks, bool exact,
                                     throng_error *error) {
    const double start = tg_clock();
    const bool due = view->tick != throng_sim_tick(sim) && (exact || start >= view->throttle.next);
    if (!view->shown || (view->fresh && !due)) {
        return THRONG_OK;
    }
    legend rows = {0};
    fill_legend(&rows, throng_sim_get_def(sim), looks);
    uint16_t *texels = NULL;
    TG_TRY(tg_debug_texture(sim, view->name, &texels, &view->width, &view->height, error));
    choose_shape(view, texels);
    view->fresh = upload(view, graphics, &rows, texels);
    view->tick = throng_sim_tick(sim);
    tg_free(texels);
    tg_throttle_note(&view->throttle, start, tg_clock());
    return view->fresh ? THRONG_OK : TG_FAIL_MEMORY(error, "showing a texture");
}

static void label_rows(tg_ui *ui, const throng_sim_def *def, tg_pixel at, double row_height) {
    at.y += (row_height - ui->font.line_height) / 2;
    for (uint32_t k = 0; k < def->kind_count; k++) {
        const throng_kind_def *kind = &def->kinds[k];
        for (uint32_t state = 0; state < kind->state_count; state++) {
            char label[2 * (TG_MAX_NAME + 1)];
            (void)snprintf(label, sizeof label, "%s.%s", kind->name, kind->states[state].name);
            (void)tg_ui_text(ui, at, label, LABEL_COLUMNS - 1, TG_COLOUR_TEXT);
            at.y += row_height;
        }
    }
}

throng_status tg_texture_view_draw(const tg_texture_view *view, tg_graphics *graphics, tg_ui *ui,
                                   const throng_sim_def *def, tg_pixel at, tg_pixel size,
                                   throng_error *error) {
    const double line = ui->font.line_height;
    const tg_pixel room = {size.x - 2 * line, size.y - 4 * line};
    char title[128];
    (void)snprintf(title, sizeof title, TITLES[view->name], view->width, view->height);
    tg_ui_rect(ui, at, size, TG_COLOUR_OUTSIDE);
    (void)tg_ui_text(ui, (tg_pixel){at.x + line, at.y + line}, title, SIZE_MAX, TG_COLOUR_TEXT);
    if (view->columns == 0 || view->rows == 0 || room.x < 1 || room.y < 1) {
        return THRONG_OK;
    }
    const double side = fmin(room.x / view->columns, room.y / view->rows);
    tg_pixel texel = {side, side};
    at = (tg_pixel){at.x + line, at.y + 3 * line};
    if (view->name == TG_DEBUG_FSM) {
        texel.y = fmin(room.y / view->rows, 3 * line);
        const double labels = texel.y >= line ? LABEL_COLUMNS * ui->font.advance : 0;
        texel.x = fmin(fmax(room.x - labels, 1) / view->columns, 3 * line);
        if (labels > 0) {
            label_rows(ui, def, at, texel.y);
        }
        at.x += labels;
    }
    TG_TRY(tg_ui_draw(ui, graphics, error));
    tg_ui_picture(graphics, view->texture, at,
                  (tg_pixel){texel.x * view->columns, texel.y * view->rows});
    return THRONG_OK;
}
