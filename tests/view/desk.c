#define _POSIX_C_SOURCE 200809L
#include "view/desk.h"

#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/folder.h"
#include "support/scenes.h"
#include "support/test.h"

enum {
    PATIENCE_SECONDS = 120, /* a busy machine is slow to compile the shaders */
    SCREEN_WIDTH = 1000,
    SCREEN_HEIGHT = 600
};

static pid_t server, viewer;
static unsigned long window;
static size_t words_read;

static pid_t start(const char *command) {
    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    assert_true(child > 0);
    return child;
}

static void stop(pid_t *child, int signal) {
    if (*child > 0) {
        (void)kill(*child, signal);
        (void)waitpid(*child, NULL, 0);
    }
    *child = 0;
}

static bool has_ended(pid_t *child, int *status) {
    if (*child > 0 && waitpid(*child, status, WNOHANG) == *child) {
        *child = 0;
    }
    return *child == 0;
}

/* Sleeps a little, and says whether it is worth looking again. */
static bool may_wait(time_t since, pid_t *child) {
    (void)nanosleep(&(struct timespec){0, 20000000}, NULL);
    return time(NULL) - since < PATIENCE_SECONDS && !has_ended(child, NULL);
}

int desk_open(void **cmocka_state) {
    char text[256];
    (void)write_scenes(cmocka_state);
    write_text("display", "");
    (void)snprintf(text, sizeof text,
                   "exec Xvfb -displayfd 3 -screen 0 %dx%dx24 -fbdir . -nolisten tcp -noreset "
                   "3>>display 2>server.log",
                   SCREEN_WIDTH, SCREEN_HEIGHT);
    server = start(text);
    for (const time_t since = time(NULL); !strchr(read_text("display"), '\n');) {
        if (!may_wait(since, &server)) {
            stop(&server, SIGTERM);
            fail_msg("Xvfb did not start: %s", read_text("server.log"));
        }
    }
    (void)snprintf(text, sizeof text, ":%ld", strtol(read_text("display"), NULL, 10));
    return setenv("DISPLAY", text, 1) | unsetenv("WAYLAND_DISPLAY") |
           setenv("XDG_SESSION_TYPE", "x11", 1);
}

int desk_close(void **cmocka_state) {
    (void)cmocka_state;
    stop(&viewer, SIGKILL);
    stop(&server, SIGTERM);
    return 0;
}

void view_start(const char *arguments) {
    char command[4096];
    stop(&viewer, SIGKILL); /* of a test that failed */
    write_text("view.err", "");
    words_read = 0;
    (void)snprintf(command, sizeof command,
                   "exec '%s/throng' view --paused --json %s >view.out 2>>view.err",
                   TEST_BINARY_DIR, arguments);
    viewer = start(command);
    await_title("paused at tick");
    user("windowmove --sync $window 0 0 mousemove 1 1");
}

const char *view_quit(void) {
    int status = -1;
    user("key q");
    for (const time_t since = time(NULL); !has_ended(&viewer, &status);) {
        assert_true(time(NULL) - since < PATIENCE_SECONDS);
        (void)nanosleep(&(struct timespec){0, 20000000}, NULL);
    }
    if (status != 0) {
        fail_msg("the viewer failed:\n%s", read_text("view.err"));
    }
    return read_text("view.out");
}

void user(const char *format, ...) {
    char words[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    shell_ok("window=%lu; xdotool %s", window, words);
}

void await_title(const char *words) {
    const time_t since = time(NULL);
    do {
        window = strtoul(shell("xdotool search --name '%s.*Throng'", words).out, NULL, 10);
    } while (window == 0 && may_wait(since, &viewer));
    if (window == 0) {
        fail_msg("no title came to hold \"%s\":\n%s", words, read_text("view.err"));
    }
}

void await_words(const char *words) {
    const time_t since = time(NULL);
    const char *text = NULL;
    const char *found = NULL;
    do {
        text = read_text("view.err");
        found = strstr(text + words_read, words);
    } while (!found && may_wait(since, &viewer));
    assert_contains(text + words_read, words);
    words_read = (size_t)(found - text) + strlen(words);
}

/* Xvfb's file ends with the screen's pixels: blue, green, red and a spare byte. */
static blot find_on_screen(hue wanted) {
    const size_t count = (size_t)SCREEN_WIDTH * SCREEN_HEIGHT;
    const tg_bytes file = file_content("Xvfb_screen0");
    assert_true(file.size > 4 * count);
    const uint8_t *from = file.data + file.size - 4 * count;
    for (size_t i = 0; i < count; i++, from += 4) {
        const uint8_t rgb[3] = {from[2], from[1], from[0]};
        memcpy(file.data + 3 * i, rgb, sizeof rgb);
    }
    const blot found = photo_find((photo){SCREEN_WIDTH, SCREEN_HEIGHT, file.data}, wanted);
    free(file.data);
    return found;
}

typedef struct wish {
    int least, most; /* pixels */
    double x, y, nearest, farthest;
} wish;

/* It must be seen twice, since one look may catch a frame that is half drawn. */
static blot await_blot(hue wanted, wish wished) {
    const time_t since = time(NULL);
    blot before = {-1, 0, 0};
    do {
        const blot now = find_on_screen(wanted);
        const double away = hypot(now.x - wished.x, now.y - wished.y);
        if (now.count == before.count && now.count >= wished.least && now.count <= wished.most &&
            away >= wished.nearest && away <= wished.farthest) {
            return now;
        }
        before = now;
    } while (may_wait(since, &viewer));
    fail_msg("the screen has %d pixels of hue %d around (%.1f, %.1f), and not %d to %d at %g to %g "
             "from (%.1f, %.1f)",
             before.count, wanted, before.x, before.y, wished.least, wished.most, wished.nearest,
             wished.farthest, wished.x, wished.y);
    return before;
}

blot await_count(hue wanted, int least, int most) {
    return await_blot(wanted, (wish){least, most, .farthest = INFINITY});
}

blot await_place(hue wanted, double x, double y) {
    return await_blot(wanted, (wish){1, INT32_MAX, x, y, 0, 3});
}

blot await_move(hue wanted, blot before) {
    return await_blot(wanted, (wish){1, INT32_MAX, before.x, before.y, 10, INFINITY});
}
