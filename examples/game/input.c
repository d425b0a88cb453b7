/* What the mouse and the keys do. */
#include "game.h"

enum {
    SOLDIERS = 1 << PIKEMEN | 1 << ARCHERS | 1 << RIDERS
};

static const throng_rect EVERYWHERE = {.w = WIDTH, .h = HEIGHT};
static const int HIRING_KEYS[ARMS] = {GLFW_KEY_Q, GLFW_KEY_W, GLFW_KEY_E, GLFW_KEY_R};

static void on_pointer(GLFWwindow *window, double x, double y) {
    game *g = glfwGetWindowUserPointer(window);
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window, &width, &height);
    g->pointer =
        (throng_vec){fmin(fmax(x / width * WIDTH, 0.5), WIDTH - 0.5),
                     fmin(fmax(y / height * SCREEN_HEIGHT - TOP_BAR, 0.5), HEIGHT - 0.5), 0};
}

/* A box round soldiers leaves the workers among them at work. */
static void select_dragged(game *g, bool add) {
    const uint32_t before = add ? g->now.selected_count : 0;
    select_units(g, dragged_box(g), SOLDIERS, add);
    if (g->now.selected_count == before) {
        select_units(g, dragged_box(g), 1 << WORKERS, add);
    }
}

/* The tool stays in hand while Shift is held. The right button cancels a wall. */
static void finish_drag(game *g, bool shift) {
    const bool left = g->button == GLFW_MOUSE_BUTTON_LEFT;
    if (g->tool >= BUILD_WALL) {
        if (left) {
            build_wall(g);
        }
    } else if (g->tool == SELECT && left) {
        select_dragged(g, shift);
    } else {
        give_order(g, shift);
    }
    g->tool = shift ? g->tool : SELECT;
    g->dragging = false;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    game *g = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && button <= GLFW_MOUSE_BUTTON_RIGHT) {
        g->dragging = true;
        g->button = button;
        g->drag_start = g->pointer;
    } else if (g->dragging && button == g->button) {
        finish_drag(g, modifiers & GLFW_MOD_SHIFT);
    }
}

static void back_out(game *g) {
    glfwSetWindowShouldClose(g->window, g->tool == SELECT && !g->dragging);
    g->tool = SELECT;
    g->dragging = false;
}

static void press_for_arm(game *g, int key, bool shift) {
    for (int arm = 0; arm < ARMS; arm++) {
        if (key == GLFW_KEY_1 + arm) {
            select_units(g, EVERYWHERE, 1U << arm, shift);
        } else if (key == HIRING_KEYS[arm]) {
            hire(g, (group)arm);
        }
    }
}

static void press(game *g, int key, bool shift) {
    switch (key) {
    case GLFW_KEY_A:
        g->tool = ATTACK_MOVE;
        break;
    case GLFW_KEY_B:
        g->tool = BUILD_WALL;
        break;
    case GLFW_KEY_G:
        g->tool = BUILD_GATE;
        break;
    case GLFW_KEY_F:
        g->shape = g->shape == THRONG_SHAPE_RING ? THRONG_SHAPE_BLOCK : g->shape + 1;
        break;
    case GLFW_KEY_S:
        halt(g);
        break;
    case GLFW_KEY_SPACE:
        g->paused = !g->paused;
        break;
    case GLFW_KEY_ENTER:
        restart_battle(g);
        break;
    case GLFW_KEY_ESCAPE:
        back_out(g);
        break;
    default:
        press_for_arm(g, key, shift);
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    game *g = glfwGetWindowUserPointer(window);
    const bool is_shift = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT;
    (void)scancode;
    if (action == GLFW_PRESS) {
        press(g, key, modifiers & GLFW_MOD_SHIFT);
    } else if (action == GLFW_RELEASE && is_shift && !g->dragging) {
        g->tool = SELECT;
    }
}

void listen_to_player(game *g) {
    double x = 0;
    double y = 0;
    glfwSetWindowUserPointer(g->window, g);
    glfwSetCursorPosCallback(g->window, on_pointer);
    glfwSetMouseButtonCallback(g->window, on_button);
    glfwSetKeyCallback(g->window, on_key);
    glfwGetCursorPos(g->window, &x, &y);
    on_pointer(g->window, x, y);
}
