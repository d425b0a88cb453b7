/* The window and the loop. Each argument is an override of keep.yaml, such as seed=2. */
#include <stdlib.h>

#include "game.h"

static const double HASTE = 4;         /* while Tab is held */
static const double MOST_BEHIND = 0.1; /* seconds; a machine that cannot keep up slows the game */

throng_error error;

void require(bool holds, const char *otherwise) {
    if (!holds) {
        (void)fprintf(stderr, "game: %s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

void check(throng_status status) {
    require(status == THRONG_OK, error.message);
}

static void open_window(game *g) {
    require(glfwInit(), "cannot open a display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    g->window = glfwCreateWindow(1280, 720, "Keep", NULL, NULL);
    require(g->window, "cannot open a window with OpenGL 4.3");
    glfwMakeContextCurrent(g->window);
    require(gladLoadGL(glfwGetProcAddress), "cannot load OpenGL");
    glfwSwapInterval(1);
    glfwSetWindowAspectRatio(g->window, WIDTH, SCREEN_HEIGHT);
}

static void advance(game *g, double seconds) {
    const double speed = glfwGetKey(g->window, GLFW_KEY_TAB) ? HASTE : 1;
    if (g->paused || outcome_of(g) != PLAYING) {
        return;
    }
    g->lag -= fmin(seconds, MOST_BEHIND) * speed;
    while (g->lag < 0) {
        step_battle(g);
        g->lag += 1.0 / throng_sim_get_def(g->sim)->tick_rate;
    }
}

int main(int argc, char **argv) {
    static game g = {.paused = true};
    open_window(&g);
    open_battle(&g, (const char *const *)argv + 1, (size_t)argc - 1);
    open_drawing(&g);
    listen_to_player(&g);
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(g.window)) {
        const double now = glfwGetTime();
        advance(&g, now - before);
        before = now;
        draw_scene(&g);
        draw_hud(&g);
        show_picture(&g);
        glfwPollEvents();
    }
    throng_checkpoint_destroy(g.opening);
    throng_sim_destroy(g.sim);
    glfwTerminate();
    return EXIT_SUCCESS;
}
