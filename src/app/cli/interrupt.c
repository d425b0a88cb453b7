#include "app/cli/interrupt.h"

#include <signal.h>

static volatile sig_atomic_t noted;

static void note(int number) {
    noted = number;
    (void)signal(number, SIG_DFL);
}

static void defer(int number) {
    if (signal(number, note) == SIG_IGN) { /* as in a background job */
        (void)signal(number, SIG_IGN);
    }
}

void tg_interrupt_defer(void) {
    defer(SIGINT);
    defer(SIGTERM);
}

bool tg_interrupted(void) {
    return noted != 0;
}

void tg_interrupt_deliver(void) {
    if (noted) {
        (void)raise(noted);
    }
}
