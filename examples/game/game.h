/* Keep: hold a castle against waves of raiders. README.md says how to play, and what is where. */
#ifndef GAME_H
#define GAME_H

#include <math.h>
#include <stdio.h>

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <throng.h>

#define DEGREES (180 / 3.14159265358979323846) /* in a radian */

/* In the order of keep.yaml. */
typedef enum group {
    PIKEMEN,
    ARCHERS,
    RIDERS,
    WORKERS,
    KEEP,
    WALLS,
    NORTH,
    SOUTH,
    OGRES,
    GROUPS,
    ARMS = KEEP, /* those before this take orders */
    FIRST_ENEMY = NORTH
} group;

enum {
    WIDTH = 80, /* of the world, in cells */
    HEIGHT = 40,
    TOP_BAR = 2, /* above and below it, in cells too */
    BOTTOM_BAR = 3,
    SCREEN_HEIGHT = TOP_BAR + HEIGHT + BOTTOM_BAR,
    MUSTER_TICKS = 60, /* in which the army forms up, before the player sees it */
    FRAME_DELAY = 2,   /* ticks */
    MOST_SELECTED = 4096,
    MOST_GATES = 64,
    GATE_CELLS = 3,
    CELL_PRICE = 5, /* of a wall or a gate */
    SQUAD_PRICE = 50
};

/* Ground that is shut to the enemy for as long as the two pieces of wall beside it stand. */
typedef struct gate {
    throng_rect cells;
    uint32_t posts[2];
} gate;

/* What the left button does. */
typedef enum tool {
    SELECT,
    ATTACK_MOVE,
    BUILD_WALL,
    BUILD_GATE
} tool;

/* All that a new game resets, beside the simulation. */
typedef struct progress {
    double spent;
    uint32_t alive[GROUPS];
    bool built[HEIGHT][WIDTH];
    gate gates[MOST_GATES];
    uint32_t gate_count;
    uint32_t selected[MOST_SELECTED], selected_count;
} progress;

typedef struct game {
    GLFWwindow *window;
    throng_sim *sim;
    throng_checkpoint *opening;
    throng_frame *frame; /* of two ticks ago, so that reading it never waits for the GPU */
    progress now;
    bool paused;
    double lag; /* the seconds by which the picture is behind the last tick */

    tool tool;
    throng_shape shape;
    bool dragging;
    int button; /* that is held, while dragging */
    throng_vec pointer, drag_start;
} game;

/* main.c: both end the program on a failure. `check` prints `error`. */
extern throng_error error;
void require(bool holds, const char *otherwise);
void check(throng_status status);

/* battle.c */
typedef enum outcome {
    PLAYING,
    WON,
    LOST
} outcome;

typedef struct waves {
    uint32_t come, total;
    double next_in;        /* seconds; infinite after the last */
    uint32_t next[GROUPS]; /* how many the next brings */
} waves;

extern const uint32_t SQUAD_SIZES[ARMS];
void open_battle(game *g, const char *const *overrides, size_t override_count);
void restart_battle(game *g);
void step_battle(game *g);
void hire(game *g, group arm);
const throng_kind_def *kind_of(const game *g, group which);
double gold(const game *g);
double keep_health(const game *g); /* 0 to 1 */
uint32_t enemies_alive(const game *g);
waves count_waves(const game *g);
outcome outcome_of(const game *g);

/* orders.c */
throng_rect dragged_box(const game *g);
void select_units(game *g, throng_rect box, uint32_t arms, bool add); /* a bit for each arm */
void deselect(game *g, uint32_t id);
bool drags_a_front(const game *g);
throng_order_def dragged_order(const game *g, throng_formation_def *formation);
void give_order(game *g, bool queue);
void halt(game *g);

/* walls.c */
typedef enum piece {
    NO_PIECE, /* something is in the way, or the gold runs out */
    WALL_PIECE,
    GATE_PIECE
} piece;

typedef struct blueprint {
    int count, price;
    throng_vec centres[WIDTH];
    piece pieces[WIDTH];
} blueprint;

blueprint dragged_wall(const game *g);
void build_wall(game *g);
void lose_wall(game *g, uint32_t id, throng_vec at);

/* input.c, scene.c, hud.c */
void listen_to_player(game *g);
void draw_scene(const game *g);
void draw_hud(const game *g);

/* draw.c: places are in cells, and colours are 0xRRGGBBAA. Shapes lie in the order of the calls. */
extern const uint32_t GROUP_COLOURS[GROUPS];
void open_drawing(const game *g);
void draw_rect(throng_rect rect, uint32_t colour);
void draw_line(throng_vec from, throng_vec to, double width, uint32_t colour);
void draw_ring(throng_vec centre, double radius, uint32_t colour);
void draw_units(const game *g);
void show_picture(const game *g);

/* text.c: a letter is 0.75 cells wide at size 1. Gives the x at which the text ends. */
double draw_text(double x, double y, double size, uint32_t colour, const char *text);
double text_width(double size, const char *text);

#endif
