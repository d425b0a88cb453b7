#include "app/view/draw/ui.h"

#include <math.h>

static const tg_vertex_layout LAYOUT = {sizeof(tg_ui_quad),
                                        {{4, GL_FLOAT, offsetof(tg_ui_quad, corners)},
                                         {4, GL_FLOAT, offsetof(tg_ui_quad, uv)},
                                         {1, GL_UNSIGNED_INT, offsetof(tg_ui_quad, colour)}}};

void tg_ui_free(tg_ui *ui, const tg_graphics *graphics) {
    tg_font_free(&ui->font, graphics);
    tg_free(ui->quads.items);
    *ui = (tg_ui){0};
}

static void add(tg_ui *ui, tg_ui_quad quad) {
    if (!TG_PUSH(ui->quads, quad)) {
        ui->out_of_memory = true;
    }
}

static tg_ui_quad solid_quad(tg_pixel at, tg_pixel size, tg_colour colour) {
    return (tg_ui_quad){{(float)at.x, (float)at.y, (float)(at.x + size.x), (float)(at.y + size.y)},
                        {1, 1, 1, 1},
                        colour};
}

void tg_ui_rect(tg_ui *ui, tg_pixel at, tg_pixel size, tg_colour colour) {
    add(ui, solid_quad(at, size, colour));
}

static bool ends_line(char c) {
    return c == '\0' || c == '\n';
}

static uint32_t next_letter(const char **text) {
    const uint8_t first = (uint8_t) * (*text)++;
    if (first < 0x80) {
        return first;
    }
    uint32_t code_point = first & (first < 0xe0 ? 0x1fU : 0x0fU);
    while (((uint8_t) * *text & 0xc0) == 0x80) {
        code_point = code_point << 6 | ((uint8_t) * (*text)++ & 0x3fU);
    }
    return code_point;
}

size_t tg_ui_columns(const char *text) {
    size_t columns = 0;
    for (; !ends_line(*text); columns++) {
        (void)next_letter(&text);
    }
    return columns;
}

const char *tg_ui_text(tg_ui *ui, tg_pixel at, const char *text, size_t columns, tg_colour colour) {
    for (size_t i = 0; i < columns && !ends_line(*text); i++) {
        const uint32_t letter = next_letter(&text);
        if (letter > ' ') {
            tg_ui_quad quad =
                tg_font_quad(&ui->font, letter, at.x + (double)i * ui->font.advance, at.y);
            quad.colour = colour;
            add(ui, quad);
        }
    }
    return text;
}

static void draw_quads(tg_graphics *graphics, GLuint texture, const tg_ui_quad *quads,
                       size_t count) {
    tg_graphics_use(graphics, TG_PROGRAM_UI);
    tg_set_texture(graphics, "picture", 0, GL_TEXTURE_2D, texture);
    tg_graphics_stream(graphics, quads, count, &LAYOUT);
    graphics->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}

throng_status tg_ui_draw(tg_ui *ui, tg_graphics *graphics, throng_error *error) {
    if (ui->quads.count > 0) {
        draw_quads(graphics, ui->font.texture, ui->quads.items, ui->quads.count);
        ui->quads.count = 0;
    }
    return ui->out_of_memory ? TG_FAIL_MEMORY(error, "the overlay") : THRONG_OK;
}

void tg_ui_picture(tg_graphics *graphics, GLuint texture, tg_pixel at, tg_pixel size) {
    tg_ui_quad quad = solid_quad(at, size, UINT32_MAX);
    quad.uv[0] = quad.uv[1] = 0;
    draw_quads(graphics, texture, &quad, 1);
}

static double padding(const tg_ui *ui) {
    return round(1.4 * ui->font.advance);
}

double tg_panel_width(const tg_ui *ui, size_t columns) {
    return (double)columns * ui->font.advance + 2 * padding(ui);
}

tg_panel tg_panel_begin(tg_ui *ui, size_t columns) {
    const tg_panel panel = {
        ui, columns, ui->quads.count, {tg_panel_width(ui, columns), padding(ui)}};
    add(ui, (tg_ui_quad){0}); /* the background, whose height is not known yet */
    return panel;
}

static tg_pixel cell_of(const tg_panel *panel, size_t column) {
    return (tg_pixel){padding(panel->ui) + (double)column * panel->ui->font.advance, panel->size.y};
}

void tg_panel_row(tg_panel *panel, tg_colour swatch, const char *label, tg_colour label_colour,
                  const char *value) {
    tg_ui *ui = panel->ui;
    const size_t indent = swatch ? 2 : 0;
    const size_t value_columns = tg_ui_columns(value);
    const size_t value_column = value_columns < panel->columns ? panel->columns - value_columns : 0;
    if (swatch) {
        const double side = ui->font.advance;
        const tg_pixel at = {padding(ui), panel->size.y + ceil((ui->font.line_height - side) / 2)};
        tg_ui_rect(ui, at, (tg_pixel){side, side}, swatch);
    }
    if (value_column > indent) {
        (void)tg_ui_text(ui, cell_of(panel, indent), label,
                         value_column - indent - (value_columns > 0), label_colour);
    }
    (void)tg_ui_text(ui, cell_of(panel, value_column), value, panel->columns, TG_COLOUR_TEXT);
    panel->size.y += ui->font.line_height;
}

void tg_panel_bar(tg_panel *panel, double share, tg_colour colour) {
    const tg_font *font = &panel->ui->font;
    const tg_pixel size = {share * (double)panel->columns * font->advance, font->line_height - 1};
    tg_ui_rect(panel->ui, cell_of(panel, 0), size, colour);
}

/* How many letters go on the first line. */
static size_t wrapped_columns(const char *text, size_t most) {
    size_t last_space = 0;
    for (size_t i = 0; i <= most; i++) {
        if (ends_line(*text)) {
            return i;
        }
        last_space = next_letter(&text) == ' ' ? i : last_space;
    }
    return last_space > 0 ? last_space : most;
}

void tg_panel_text(tg_panel *panel, const char *text, tg_colour colour) {
    while (*text) {
        text = tg_ui_text(panel->ui, cell_of(panel, 0), text, wrapped_columns(text, panel->columns),
                          colour);
        text += *text == ' ' || *text == '\n';
        panel->size.y += panel->ui->font.line_height;
    }
}

void tg_panel_gap(tg_panel *panel) {
    panel->size.y += round(panel->ui->font.line_height / 2);
}

void tg_panel_end(tg_panel *panel, tg_pixel at, tg_pixel anchor, tg_colour background) {
    tg_ui *ui = panel->ui;
    if (ui->out_of_memory) {
        return;
    }
    panel->size.y += padding(ui);
    ui->quads.items[panel->first_quad] = solid_quad((tg_pixel){0}, panel->size, background);
    const float shift[2] = {(float)round(at.x - anchor.x * panel->size.x),
                            (float)round(at.y - anchor.y * panel->size.y)};
    for (size_t i = panel->first_quad; i < ui->quads.count; i++) {
        for (size_t corner = 0; corner < 4; corner++) {
            ui->quads.items[i].corners[corner] += shift[corner % 2];
        }
    }
}
