/* Tanks: a small game on Throng, with its own window, glad and renderer.
 *
 * You are blue. Drag to select, right-click to move or to chase an enemy, and press Escape to quit.
 * `game N` gives each side N tanks. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <throng.h>

enum {
    WIDTH = 256, /* of the world, in cells */
    HEIGHT = 144,
    MOST_TANKS = 8000, /* a side */
    BLUE = 0,          /* the groups, in the scenario's order */
    RED = 1
};

static const char SCENARIO[] =
    "tick_rate: 30\n"
    "world:\n"
    "  size: [256, 144]\n"
    "  walls: [[124, 0, 8, 24], [124, 40, 8, 24], [124, 80, 8, 24], [124, 120, 8, 24]]\n"
    "kinds:\n"
    "  tank:\n"
    "    radius: 0.45\n"
    "    speed: 8\n"
    "    health: 5\n"
    "    sight: 7\n"
    "    weapon: {damage: 1, range: 6, cooldown: 0.8}\n"
    "    transitions: [{when: health <= 0, to: wreck}]\n"
    "    states:\n"
    "      drive: {do: goto, transitions: [{when: enemy_distance < 7, to: fight}]}\n"
    "      fight: {do: attack, transitions: [{when: enemy_distance >= 7, to: drive}]}\n"
    "      wreck: {do: die}\n"
    "groups:\n"
    "  blue: {kind: tank, team: blue, spawn: [4, 4, 92, 136]}\n"
    "  red: {kind: tank, team: red, spawn: [160, 4, 92, 136], goal: blue}\n";

/* Both programs draw quads, as strips of four vertices. */
static const char PRELUDE[] =
    "#version 430 core\n"
    "layout(binding = 0) uniform sampler2D walls;\n"
    "layout(binding = 1) uniform usampler2D selection;\n"
    "#define CORNER vec2(gl_VertexID & 1, gl_VertexID >> 1)\n"
    "#define WORLD vec2(textureSize(walls, 0))\n"
    "#define ON_SCREEN(p) vec4(((p) / WORLD * 2 - 1) * vec2(1, -1), 0, 1)\n";

static const char *const GROUND[] = {
    "out vec2 at;\n"
    "void main() { at = CORNER * WORLD; gl_Position = ON_SCREEN(at); }\n",

    "uniform vec4 box; in vec2 at; out vec3 colour;\n"
    "void main() {\n"
    "    colour = mix(vec3(.1, .13, .16), vec3(.3, .34, .4), texelFetch(walls, ivec2(at), 0).r);\n"
    "    if (at == clamp(at, box.xy, box.zw)) colour += vec3(0, .12, .06);\n"
    "}\n"};

static const char *const TANK[] = {
    "layout(location = 0) in vec4 body;\n" /* position, radius */
    "layout(location = 1) in float heading;\n"
    "layout(location = 2) in uvec2 who;\n" /* id, group */
    "layout(location = 3) in float health;\n"
    "layout(location = 4) in float since_shot;\n"
    "out vec2 at; flat out vec3 paint;\n"
    "void main() {\n"
    "    bool selected = texelFetch(selection, ivec2(who), 0).r != 0;\n"
    "    paint = who.y == 1 ? vec3(1, .3, .25) : selected ? vec3(.5, 1, .8) : vec3(.25, .55, 1);\n"
    "    paint = health <= 0 ? vec3(.3) : since_shot < .1 ? vec3(1, 1, .6) : paint;\n"
    "    at = CORNER * 2 - 1;\n"
    "    float c = cos(radians(heading)), s = sin(radians(heading));\n"
    "    gl_Position = ON_SCREEN(body.xy + mat2(c, s, -s, c) * at * body.w * 1.5);\n"
    "    gl_Position.z = health <= 0 ? .5 : 0;\n"
    "}\n",

    "in vec2 at; flat in vec3 paint; out vec3 colour;\n"
    "void main() {\n"
    "    bool hull = all(lessThan(abs(at), vec2(.62, .52))), gun = at.x > 0 && abs(at.y) < .17;\n"
    "    if (!hull && !gun) discard;\n"
    "    colour = gun ? paint : paint * .8;\n"
    "}\n"};

typedef struct game {
    GLFWwindow *window;
    throng_sim *sim;
    GLuint ground_program, tank_program;
    uint32_t alive[2];
    uint32_t selected[MOST_TANKS], selected_count;
    bool dragging;
    throng_vec pointer, drag_start;
} game;

static throng_error error;

static void require(bool holds, const char *otherwise) {
    if (!holds) {
        (void)fprintf(stderr, "game: %s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static void check(throng_status status) {
    require(status == THRONG_OK, error.message);
}

/* ---- The simulation -------------------------------------------------------------------------- */

static void start(game *g, uint32_t tanks) {
    char blue[40];
    char red[40];
    (void)snprintf(blue, sizeof blue, "groups.blue.count=%u", tanks);
    (void)snprintf(red, sizeof red, "groups.red.count=%u", tanks);
    throng_scenario *scenario = NULL;
    check(throng_scenario_parse(SCENARIO, strlen(SCENARIO), "tanks", (const char *[]){blue, red}, 2,
                                &scenario, &error));

    throng_options options = throng_default_options();
    options.backend = THRONG_BACKEND_GL;
    options.gl_loader = glfwGetProcAddress;
    check(throng_sim_create(throng_scenario_def(scenario), &options, &g->sim, &error));
    throng_scenario_destroy(scenario);
    g->alive[BLUE] = g->alive[RED] = tanks;
}

static void step(game *g) {
    const throng_report *reports = NULL;
    size_t count = 0;
    check(throng_sim_step(g->sim, &error));
    check(throng_sim_reports(g->sim, THRONG_DELAYED, &reports, &count, &error));
    for (size_t i = 0; i < count; i++) {
        g->alive[reports[i].group] -= reports[i].type == THRONG_REPORT_DIED;
    }
}

/* ---- The player ------------------------------------------------------------------------------ */

static void on_pointer(GLFWwindow *window, double x, double y) {
    game *g = glfwGetWindowUserPointer(window);
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window, &width, &height);
    g->pointer = (throng_vec){fmin(fmax(x / width * WIDTH, 0.5), WIDTH - 0.5),
                              fmin(fmax(y / height * HEIGHT, 0.5), HEIGHT - 0.5), 0};
}

/* With a margin, so that a click picks what is under it. */
static throng_rect dragged_box(const game *g) {
    const throng_vec a = g->drag_start;
    const throng_vec b = g->pointer;
    return (throng_rect){.x = fmin(a.x, b.x) - 0.5,
                         .y = fmin(a.y, b.y) - 0.5,
                         .w = fabs(a.x - b.x) + 1,
                         .h = fabs(a.y - b.y) + 1};
}

static void select_tanks(game *g, throng_rect box) {
    uint8_t marks[2][2 * MOST_TANKS] = {0}; /* by group and id, for the shader */
    const throng_npc *npcs = NULL;
    size_t count = 0;
    check(throng_sim_read_npcs(g->sim, &npcs, &count, &error));
    g->selected_count = 0;
    for (size_t i = 0; i < count; i++) {
        const throng_vec at = npcs[i].position;
        if (npcs[i].group == BLUE && npcs[i].health > 0 && at.x >= box.x && at.y >= box.y &&
            at.x < box.x + box.w && at.y < box.y + box.h) {
            g->selected[g->selected_count++] = npcs[i].id;
            marks[BLUE][npcs[i].id] = 1;
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, 2 * MOST_TANKS, 2, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                 marks);
}

static void order_tanks(game *g, throng_vec to) {
    throng_frame *frame = NULL;
    const throng_npc *close = NULL;
    size_t count = 0;
    check(throng_sim_frame(g->sim, THRONG_NOW, &frame, &error));
    check(throng_frame_near(frame, (throng_circle){to.x, to.y, 0, 1}, &close, &count, &error));
    for (size_t i = 0; i < count; i++) {
        if (close[i].group == RED && close[i].health > 0) {
            check(throng_sim_order_chase(g->sim, g->selected, g->selected_count, close[i].id,
                                         &error));
            return;
        }
    }
    const throng_place goal = {.type = THRONG_PLACE_POINT, .point = to};
    if (!throng_world_is_blocked(throng_sim_world(g->sim), (int32_t)to.x, (int32_t)to.y)) {
        check(throng_sim_order(g->sim, g->selected, g->selected_count, &goal, &error));
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    game *g = glfwGetWindowUserPointer(window);
    if (button == GLFW_MOUSE_BUTTON_RIGHT && action == GLFW_PRESS) {
        order_tanks(g, g->pointer);
    } else if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS) {
        g->dragging = true;
        g->drag_start = g->pointer;
    } else if (button == GLFW_MOUSE_BUTTON_LEFT && g->dragging) {
        g->dragging = false;
        select_tanks(g, dragged_box(g));
    }
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static GLuint compile(const char *const sources[2]) {
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){PRELUDE, sources[i]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint linked = 0;
    char log[1024] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    require(linked, log);
    return program;
}

static void add_texture(GLenum unit) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

/* What is bound here stays bound, since Throng leaves the host's GL state as it found it. */
static void prepare_drawing(game *g) {
    uint8_t walls[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            walls[y][x] = throng_world_is_blocked(throng_sim_world(g->sim), x, y) ? 255 : 0;
        }
    }
    add_texture(0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, WIDTH, HEIGHT, 0, GL_RED, GL_UNSIGNED_BYTE, walls);
    add_texture(1);
    select_tanks(g, (throng_rect){0});
    g->ground_program = compile(GROUND);
    g->tank_program = compile(TANK);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    for (GLuint attribute = 0; attribute < 5; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

/* The tanks are drawn straight from Throng's buffer, with no trip through the CPU. */
static void draw(const game *g) {
    GLuint buffer = 0;
    size_t count = 0;
    check(throng_sim_gl_instances(g->sim, &buffer, &count, &error));
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
#define MEMBER(name) sizeof(throng_instance), (const void *)offsetof(throng_instance, name)
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, MEMBER(position));
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, MEMBER(heading));
    glVertexAttribIPointer(2, 2, GL_UNSIGNED_INT, MEMBER(id));
    glVertexAttribPointer(3, 1, GL_FLOAT, GL_FALSE, MEMBER(health));
    glVertexAttribPointer(4, 1, GL_FLOAT, GL_FALSE, MEMBER(since_shot));
    /* NOLINTEND(performance-no-int-to-ptr) */

    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(g->window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    const throng_rect box = g->dragging ? dragged_box(g) : (throng_rect){0};
    glUseProgram(g->ground_program);
    glUniform4f(glGetUniformLocation(g->ground_program, "box"), (float)box.x, (float)box.y,
                (float)(box.x + box.w), (float)(box.y + box.h));
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(g->tank_program);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    glfwSwapBuffers(g->window);
}

static void show_score(const game *g) {
    char title[128];
    (void)snprintf(title, sizeof title, "Tanks: %u blue, %u red, %u selected. %s", g->alive[BLUE],
                   g->alive[RED], g->selected_count,
                   !g->alive[BLUE]  ? "You lost."
                   : !g->alive[RED] ? "You won."
                                    : "Drag to select, and right-click to order.");
    glfwSetWindowTitle(g->window, title);
}

int main(int argc, char **argv) {
    static game g;
    const long tanks = argc > 1 ? strtol(argv[1], NULL, 10) : 5000;
    require(tanks >= 1 && tanks <= MOST_TANKS, "give each side from 1 to 8000 tanks");
    require(glfwInit(), "cannot open a display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    g.window = glfwCreateWindow(1280, 720, "Tanks", NULL, NULL);
    require(g.window, "cannot open a window with OpenGL 4.3");
    glfwMakeContextCurrent(g.window);
    require(gladLoadGL(glfwGetProcAddress), "cannot load OpenGL");
    glfwSwapInterval(1);
    glfwSetWindowAspectRatio(g.window, WIDTH, HEIGHT);
    glfwSetInputMode(g.window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwSetWindowUserPointer(g.window, &g);
    glfwSetCursorPosCallback(g.window, on_pointer);
    glfwSetMouseButtonCallback(g.window, on_button);

    start(&g, (uint32_t)tanks);
    prepare_drawing(&g);
    const double tick = 1.0 / throng_sim_get_def(g.sim)->tick_rate;
    double next_tick = glfwGetTime();
    while (!glfwWindowShouldClose(g.window) && !glfwGetKey(g.window, GLFW_KEY_ESCAPE)) {
        /* A machine that cannot keep up slows the game, rather than falling ever further behind. */
        const double now = glfwGetTime();
        next_tick = fmax(next_tick, now - 2 * tick);
        while (next_tick <= now) {
            step(&g);
            next_tick += tick;
        }
        show_score(&g);
        draw(&g);
        glfwPollEvents();
    }
    throng_sim_destroy(g.sim);
    glfwTerminate();
    return EXIT_SUCCESS;
}
