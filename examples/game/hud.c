/* Says how the game stands, and what the player can do. */
#include "game.h"

static const uint32_t PANEL = 0x10141aff, SHADE = 0x10141ad0, WHITE = 0xf0f2f6ff, GREY = 0x8d97a6ff;
static const uint32_t YELLOW = 0xffd75eff, RED = 0xff7060ff, GREEN = 0x6fd98aff, SCAR = 0x5a2420ff;
static const double MARGIN = 0.5, GAP = 1.5; /* cells */
static const char *const SHAPES[] = {"block", "wedge", "ring"};

static void draw_top_bar(const game *g, const waves *coming) {
    const double y = -1.5;
    const double bar = 12;
    const double size = 1.5;
    char text[64];
    draw_rect((throng_rect){0, -TOP_BAR, .w = WIDTH, .h = TOP_BAR}, PANEL);
    double x = draw_text(MARGIN, y, size, WHITE, "keep ");
    draw_rect((throng_rect){x, y, .w = bar, .h = 1}, SCAR);
    draw_rect((throng_rect){x, y, .w = bar * keep_health(g), .h = 1}, GREEN);
    (void)snprintf(text, sizeof text, "gold %-5.0f", gold(g));
    x = draw_text(x + bar + 2 * GAP, y, size, YELLOW, text);
    (void)snprintf(text, sizeof text, "wave %u/%u   enemies %u", coming->come, coming->total,
                   enemies_alive(g));
    draw_text(x + GAP, y, size, WHITE, text);
    if (!isinf(coming->next_in)) {
        (void)snprintf(text, sizeof text, "next in %.0f", floor(coming->next_in));
        draw_text(WIDTH - MARGIN - text_width(size, text), y, size, RED, text);
    }
}

/* Where the next wave will appear. */
static void draw_omens(const game *g, const waves *coming) {
    for (int i = FIRST_ENEMY; i < GROUPS; i++) {
        const throng_rect spawn = throng_sim_get_def(g->sim)->groups[i].spawn.rect;
        char text[64];
        (void)snprintf(text, sizeof text, "%u %ss", coming->next[i], kind_of(g, (group)i)->name);
        if (coming->next[i]) {
            draw_rect(spawn, (RED & ~0xffU) | 0x24);
            draw_text(spawn.x + MARGIN, spawn.y + floor(spawn.h / 2), 1, RED, text);
        }
    }
}

static double draw_key(double x, double y, const char *key, const char *meaning, uint32_t colour) {
    return draw_text(draw_text(x, y, 1, YELLOW, key) + MARGIN, y, 1, colour, meaning) + GAP;
}

static void draw_arms(const game *g, double y) {
    double x = MARGIN;
    for (int arm = 0; arm < ARMS; arm++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%s:%-3u", throng_sim_get_def(g->sim)->groups[arm].name,
                       g->now.alive[arm]);
        x = draw_key(x, y, (char[]){(char)('1' + arm), 0}, text, GROUP_COLOURS[arm]) - GAP;
        (void)snprintf(text, sizeof text, "+%u ", SQUAD_SIZES[arm]);
        x = draw_key(x + MARGIN, y, (char[]){"QWER"[arm], 0}, text,
                     gold(g) >= SQUAD_PRICE ? WHITE : GREY);
    }
    char text[64];
    (void)snprintf(text, sizeof text, "%d gold a squad", SQUAD_PRICE);
    draw_text(x, y, 1, GREY, text);
}

static void draw_keys(const game *g, double y) {
    double x = draw_key(MARGIN, y, "right drag", "form up", GREY);
    x = draw_key(x, y, "F", SHAPES[g->shape], GREY);
    x = draw_key(x, y, "shift", "queue", GREY);
    x = draw_key(x, y, "A", "attack-move", g->tool == ATTACK_MOVE ? WHITE : GREY);
    x = draw_key(x, y, "S", "stop", GREY);
    x = draw_key(x, y, "B", "wall", g->tool == BUILD_WALL ? WHITE : GREY);
    x = draw_key(x, y, "G", "gate", g->tool == BUILD_GATE ? WHITE : GREY);
    x = draw_key(x, y, "space", "pause", GREY);
    draw_key(x, y, "tab", "hurry", GREY);
}

/* Over the far bank, clear of the fords. The lines end with NULL. */
static void draw_notice(const char *heading, uint32_t colour, const char *const *lines) {
    throng_rect box = {40, 4, .w = 28.5, .h = 4};
    for (const char *const *line = lines; *line; line++) {
        box.h += GAP;
    }
    draw_rect(box, SHADE);
    draw_text(box.x + 1, box.y + 1, 2, colour, heading);
    for (int i = 0; lines[i]; i++) {
        draw_text(box.x + 1, box.y + 3.5 + i * GAP, 1, WHITE, lines[i]);
    }
}

static void draw_notices(const game *g) {
    static const char *const BRIEFING[] = {"Raiders will come over the fords.",
                                           "Press G and drag across a ford",
                                           "for a wall with a gate.",
                                           "Drag to select. Right-drag down",
                                           "for a line that faces east.",
                                           "Space starts.",
                                           NULL};
    static const char *const AGAIN[] = {"Enter plays again.", NULL};
    if (outcome_of(g) == WON) {
        draw_notice("The keep stands!", GREEN, AGAIN);
    } else if (outcome_of(g) == LOST) {
        draw_notice("The keep is lost", RED, AGAIN);
    } else if (g->paused && throng_sim_tick(g->sim) == MUSTER_TICKS) {
        draw_notice("Hold the keep", YELLOW, BRIEFING);
    } else if (g->paused) {
        draw_notice("Paused", YELLOW, (const char *[]){"You may still give orders.", NULL});
    }
}

static void set_title(const game *g) {
    static const char *const OUTCOMES[] = {[PLAYING] = "", [WON] = "; won", [LOST] = "; lost"};
    static char shown[128];
    char title[sizeof shown];
    (void)snprintf(title, sizeof title, "Keep: gold %.0f, selected %u, walls %u, gates %u%s",
                   gold(g), g->now.selected_count, g->now.alive[WALLS], g->now.gate_count,
                   OUTCOMES[outcome_of(g)]);
    if (strcmp(title, shown) != 0) {
        glfwSetWindowTitle(g->window, memcpy(shown, title, sizeof shown));
    }
}

void draw_hud(const game *g) {
    const waves coming = count_waves(g);
    draw_omens(g, &coming);
    draw_top_bar(g, &coming);
    draw_rect((throng_rect){0, HEIGHT, .w = WIDTH, .h = BOTTOM_BAR}, PANEL);
    draw_arms(g, HEIGHT + MARGIN);
    draw_keys(g, HEIGHT + MARGIN + 1.25);
    draw_notices(g);
    set_title(g);
}
