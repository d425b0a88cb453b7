/* All the OpenGL: flat shapes, and the units. What is bound here stays bound, since Throng leaves
 * the host's GL state as it found it. */
#include "game.h"

enum {
    BATCH = 4096 /* shapes */
};

const uint32_t GROUP_COLOURS[GROUPS] = {
    [PIKEMEN] = 0x5b9dffff, [ARCHERS] = 0x8fe8ffff, [RIDERS] = 0xc9a6ffff,
    [WORKERS] = 0xffe07aff, [KEEP] = 0x9fb4d8ff,    [WALLS] = 0xb9bcc4ff,
    [NORTH] = 0xff5a47ff,   [SOUTH] = 0xff5a47ff,   [OGRES] = 0xe8803aff};

/* Both programs draw quads, as strips of four vertices. */
static const char PRELUDE[] =
    "#version 430 core\n"
    "layout(location = 0) uniform vec3 screen;\n" /* its width, height and top bar, in cells */
    "#define CORNER (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1)\n"
    "#define ON_SCREEN(p) vec4(((p + vec2(0, screen.z)) / screen.xy * 2 - 1) * vec2(1, -1), 0, 1)\n"
    "#define TURN(angle) mat2(cos(angle), sin(angle), -sin(angle), cos(angle))\n";

static const char *const SHAPE[] = {
    "layout(location = 0) in vec4 box;\n"  /* centre, half of its sides */
    "layout(location = 1) in vec2 form;\n" /* angle, hole */
    "layout(location = 2) in uint rgba;\n"
    "out vec2 at; flat out vec4 paint; flat out float hole;\n"
    "void main() {\n"
    "    at = CORNER; paint = unpackUnorm4x8(rgba).wzyx; hole = form.y;\n"
    "    gl_Position = ON_SCREEN(box.xy + TURN(form.x) * (at * box.zw));\n"
    "}\n",

    "in vec2 at; flat in vec4 paint; flat in float hole; out vec4 colour;\n"
    "void main() {\n"
    "    if (hole > 0 && (length(at) > 1 || length(at) < hole)) discard;\n"
    "    colour = paint;\n"
    "}\n"};

static const char *const UNIT[] = {
    "layout(location = 0) in vec4 body;\n"   /* position, radius */
    "layout(location = 1) in vec4 motion;\n" /* velocity, heading */
    "layout(location = 2) in uint group;\n"
    "layout(location = 3) in float health;\n"
    "layout(location = 4) in float since_shot;\n"
    "uniform float lag, full_health[16]; uniform uint colours[16], squares, armed;\n"
    "uniform bool dead;\n"
    "out vec2 at; flat out vec3 paint; flat out float reach, whole; flat out int square;\n"
    "void main() {\n"
    "    paint = unpackUnorm4x8(colours[group]).wzy;\n"
    "    whole = health / full_health[group];\n"
    "    square = int(squares >> group & 1u);\n"
    "    reach = dead || (armed >> group & 1u) == 0 ? 0 : since_shot < .15 ? 2.4 : 1.6;\n"
    "    at = dead != health <= 0 ? vec2(0) : CORNER * max(reach, 1);\n"
    "    vec2 turned = square == 1 ? at : TURN(radians(motion.w)) * at;\n"
    "    gl_Position = ON_SCREEN(body.xy - motion.xy * lag + turned * body.w);\n"
    "}\n",

    "in vec2 at; flat in vec3 paint; flat in float reach, whole; flat in int square;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    float edge = square == 1 ? max(abs(at.x), abs(at.y)) : length(at);\n"
    "    bool weapon = at.x > .3 && at.x < reach && abs(at.y) < .2;\n"
    "    if (edge > 1 && !weapon) discard;\n"
    "    float light = edge > .8 ? .6 : edge * edge < .64 * (1 - whole) ? .3 : 1;\n" /* wounds */
    "    colour = vec4(weapon ? vec3(.95) : paint * light, whole > 0 ? 1 : .5);\n"
    "}\n"};

typedef struct shape {
    float box[4], form[2];
    uint32_t colour;
} shape;

typedef struct painter {
    GLuint program, vertex_array;
} painter;

static painter shapes, units;
static GLuint shape_buffer;
static shape batch[BATCH];
static GLsizei batched;

static void use(painter chosen) {
    glUseProgram(chosen.program);
    glBindVertexArray(chosen.vertex_array);
}

static painter make_painter(const char *const sources[2], GLuint attributes) {
    painter made = {glCreateProgram(), 0};
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){PRELUDE, sources[i]}, NULL);
        glCompileShader(shader);
        glAttachShader(made.program, shader);
        glDeleteShader(shader);
    }
    GLint linked = 0;
    char log[1024] = "";
    glLinkProgram(made.program);
    glGetProgramiv(made.program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(made.program, sizeof log, NULL, log);
    require(linked, log);
    glGenVertexArrays(1, &made.vertex_array);
    use(made);
    glUniform3f(0, WIDTH, SCREEN_HEIGHT, TOP_BAR);
    for (GLuint i = 0; i < attributes; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    return made;
}

/* NOLINTBEGIN(performance-no-int-to-ptr) */
#define MEMBER(type, name) sizeof(type), (const void *)offsetof(type, name)

static void open_shapes(void) {
    shapes = make_painter(SHAPE, 3);
    glGenBuffers(1, &shape_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, shape_buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, MEMBER(shape, box));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, MEMBER(shape, form));
    glVertexAttribIPointer(2, 1, GL_UNSIGNED_INT, MEMBER(shape, colour));
}

/* The name of Throng's buffer never changes, so the vertex array is set up once. */
static void open_units(const game *g) {
    GLuint buffer = 0;
    size_t count = 0;
    units = make_painter(UNIT, 5);
    check(throng_sim_gl_instances(g->sim, &buffer, &count, &error));
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, MEMBER(throng_instance, position));
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, MEMBER(throng_instance, velocity));
    glVertexAttribIPointer(2, 1, GL_UNSIGNED_INT, MEMBER(throng_instance, group));
    glVertexAttribPointer(3, 1, GL_FLOAT, GL_FALSE, MEMBER(throng_instance, health));
    glVertexAttribPointer(4, 1, GL_FLOAT, GL_FALSE, MEMBER(throng_instance, since_shot));
}
/* NOLINTEND(performance-no-int-to-ptr) */

static GLint unit_uniform(const char *name) {
    return glGetUniformLocation(units.program, name);
}

void open_drawing(const game *g) {
    float full_health[GROUPS];
    for (int i = 0; i < GROUPS; i++) {
        full_health[i] = (float)kind_of(g, (group)i)->health;
    }
    open_shapes();
    open_units(g);
    glUniform1fv(unit_uniform("full_health"), GROUPS, full_health);
    glUniform1uiv(unit_uniform("colours"), GROUPS, GROUP_COLOURS);
    glUniform1ui(unit_uniform("squares"), 1U << WALLS);
    glUniform1ui(unit_uniform("armed"), ~(1U << WORKERS | 1U << KEEP | 1U << WALLS));
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0.16F, 0.24F, 0.16F, 1); /* grass */
    glClear(GL_COLOR_BUFFER_BIT);
}

static void flush_shapes(void) {
    use(shapes);
    glBindBuffer(GL_ARRAY_BUFFER, shape_buffer);
    glBufferData(GL_ARRAY_BUFFER, batched * (GLsizeiptr)sizeof(shape), batch, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batched);
    batched = 0;
}

static void add_shape(throng_vec centre, throng_vec half, double angle, double hole,
                      uint32_t colour) {
    if (batched == BATCH) {
        flush_shapes();
    }
    batch[batched++] = (shape){{(float)centre.x, (float)centre.y, (float)half.x, (float)half.y},
                               {(float)angle, (float)hole},
                               colour};
}

void draw_rect(throng_rect rect, uint32_t colour) {
    add_shape((throng_vec){rect.x + rect.w / 2, rect.y + rect.h / 2, 0},
              (throng_vec){rect.w / 2, rect.h / 2, 0}, 0, 0, colour);
}

void draw_line(throng_vec from, throng_vec to, double width, uint32_t colour) {
    add_shape((throng_vec){(from.x + to.x) / 2, (from.y + to.y) / 2, 0},
              (throng_vec){hypot(to.x - from.x, to.y - from.y) / 2, width / 2, 0},
              atan2(to.y - from.y, to.x - from.x), 0, colour);
}

void draw_ring(throng_vec centre, double radius, uint32_t colour) {
    const double stroke = 0.1;
    add_shape(centre, (throng_vec){radius, radius, 0}, 0, 1 - stroke / radius, colour);
}

/* Straight from Throng's buffer, with no trip through the CPU: the dead, and then the living. */
void draw_units(const game *g) {
    GLuint buffer = 0;
    size_t count = 0;
    flush_shapes();
    check(throng_sim_gl_instances(g->sim, &buffer, &count, &error));
    use(units);
    glUniform1f(unit_uniform("lag"), (float)g->lag);
    for (int dead = 1; dead >= 0; dead--) {
        glUniform1i(unit_uniform("dead"), dead);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
    }
}

void show_picture(const game *g) {
    int width = 0;
    int height = 0;
    flush_shapes();
    glfwSwapBuffers(g->window);
    glfwGetFramebufferSize(g->window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
}
