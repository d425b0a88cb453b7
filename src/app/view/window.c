#include "app/view/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>

#include "base/error.h"

/* Without memory a event is lost, as if it had not been made. */
static void add(GLFWwindow *handle, tg_ui_event event) {
    tg_os_window *window = glfwGetWindowUserPointer(handle);
    event.at = window->pointer;
    (void)TG_PUSH(window->events, event);
}

static bool is_letter(uint32_t key) {
    return (key | 0x20) >= 'a' && (key | 0x20) <= 'z';
}

/* A letter is where the layout has it, or else where a US keyboard does. */
static uint32_t letter_of(int key, int scancode) {
    const char *name = glfwGetKeyName(key, scancode);
    if (name && (uint8_t)name[0] < 0x80) {
        return is_letter((uint8_t)name[0]) ? (uint8_t)name[0] | 0x20U : 0;
    }
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? (uint32_t)(key - GLFW_KEY_A + 'a') : 0;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    static const struct {
        int glfw;
        uint32_t ours;
        bool repeats;
    } NAMED[] = {
        {GLFW_KEY_ESCAPE, TG_KEY_ESCAPE, false},  {GLFW_KEY_ENTER, TG_KEY_ENTER, false},
        {GLFW_KEY_KP_ENTER, TG_KEY_ENTER, false}, {GLFW_KEY_SPACE, ' ', false},
        {GLFW_KEY_LEFT, TG_KEY_LEFT, true},       {GLFW_KEY_RIGHT, TG_KEY_RIGHT, true},
        {GLFW_KEY_UP, TG_KEY_UP, true},           {GLFW_KEY_DOWN, TG_KEY_DOWN, true},
        {GLFW_KEY_PAGE_UP, TG_KEY_PAGE_UP, true}, {GLFW_KEY_PAGE_DOWN, TG_KEY_PAGE_DOWN, true}};
    if (action == GLFW_RELEASE || modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) {
        return;
    }
    uint32_t ours = action == GLFW_PRESS ? letter_of(key, scancode) : 0;
    for (size_t i = 0; i < TG_COUNT_OF(NAMED); i++) {
        if (NAMED[i].glfw == key && (action == GLFW_PRESS || NAMED[i].repeats)) {
            ours = NAMED[i].ours;
        }
    }
    if (ours) {
        add(handle, (tg_ui_event){TG_UI_EVENT_KEY, .key = ours});
    }
}

/* Signs come as text, since layouts keep them on different keys. */
static void on_character(GLFWwindow *handle, unsigned int character) {
    if (character != ' ' && !is_letter(character)) {
        add(handle, (tg_ui_event){TG_UI_EVENT_KEY, .key = character});
    }
}

static void note_pointer(GLFWwindow *handle, double x, double y) {
    tg_os_window *window = glfwGetWindowUserPointer(handle);
    int width = 0;
    int height = 0;
    glfwGetWindowSize(handle, &width, &height);
    if (width > 0 && height > 0) {
        window->pointer = (tg_pixel){x / width, y / height};
    }
}

static void on_move(GLFWwindow *handle, double x, double y) {
    note_pointer(handle, x, y);
    add(handle, (tg_ui_event){.type = TG_UI_EVENT_MOVE});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    static const tg_button BUTTONS[] = {[GLFW_MOUSE_BUTTON_LEFT] = TG_BUTTON_LEFT,
                                        [GLFW_MOUSE_BUTTON_RIGHT] = TG_BUTTON_RIGHT,
                                        [GLFW_MOUSE_BUTTON_MIDDLE] = TG_BUTTON_MIDDLE};
    if ((size_t)button < TG_COUNT_OF(BUTTONS)) {
        add(handle, (tg_ui_event){action == GLFW_PRESS ? TG_UI_EVENT_PRESS : TG_UI_EVENT_RELEASE,
                                  .button = BUTTONS[button], .shift = modifiers & GLFW_MOD_SHIFT});
    }
}

static void on_scroll(GLFWwindow *handle, double sideways, double away) {
    (void)sideways;
    add(handle, (tg_ui_event){TG_UI_EVENT_SCROLL, .scroll = away});
}

static GLFWwindow *create(int32_t width, int32_t height, int major) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    return glfwCreateWindow(width, height, "Throng", NULL, NULL);
}

static throng_status fail(throng_error *error) {
    const char *cause = NULL;
    (void)glfwGetError(&cause);
    tg_error_set(error, THRONG_ERROR_SYSTEM,
                 "throng: cannot open a window (%s); `throng run` and `throng view --headless` "
                 "need none",
                 cause ? cause : "no reason was given");
    glfwTerminate();
    return THRONG_ERROR_SYSTEM;
}

static void measure(tg_os_window *window) {
    float scale = 1;
    glfwGetFramebufferSize(window->handle, &window->width, &window->height);
    glfwGetWindowContentScale(window->handle, &scale, NULL);
    window->scale = scale;
    window->closed = glfwWindowShouldClose(window->handle);
}

throng_status tg_os_window_open(tg_os_window *window, int32_t width, int32_t height, bool vsync,
                                throng_error *error) {
    *window = (tg_os_window){.loader = glfwGetProcAddress};
    if (!glfwInit()) {
        return fail(error);
    }
    GLFWwindow *handle = create(width, height, 4);
    window->has_compute = handle != NULL;
    window->handle = handle = handle ? handle : create(width, height, 3);
    if (!handle) {
        return fail(error);
    }
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(vsync);
    glfwSetWindowUserPointer(handle, window);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    tg_pixel pointer = {0};
    glfwGetCursorPos(handle, &pointer.x, &pointer.y);
    note_pointer(handle, pointer.x, pointer.y);
    measure(window);
    return THRONG_OK;
}

void tg_os_window_close(tg_os_window *window) {
    if (window->handle) {
        glfwTerminate();
    }
    tg_free(window->events.items);
    *window = (tg_os_window){0};
}

void tg_os_window_poll(tg_os_window *window, double patience) {
    window->events.count = 0;
    if (patience > 0) {
        glfwWaitEventsTimeout(patience);
    } else {
        glfwPollEvents();
    }
    measure(window);
}

void tg_os_window_swap(tg_os_window *window, const char *title) {
    glfwSwapBuffers(window->handle);
    if (strncmp(title, window->title, sizeof window->title - 1) != 0) {
        (void)snprintf(window->title, sizeof window->title, "%s", title);
        glfwSetWindowTitle(window->handle, title);
    }
}
