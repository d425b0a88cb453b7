/* A private X display, on which `throng view` gets real key and mouse events. */
#ifndef TEST_VIEW_DESK_H
#define TEST_VIEW_DESK_H

#include "support/photo.h"
#include "support/shell.h"

/* The set-up and tear-down of a group of tests. The first also writes support/scenes.h. */
int desk_open(void **cmocka_state);
int desk_close(void **cmocka_state);

/* Starts `throng view --paused --json` with more arguments, and waits for its first frame. Its
 * window is at the screen's top left. */
void view_start(const char *arguments);

/* Presses Q, and gives the summary. */
const char *view_quit(void);

/* Runs xdotool, where $window is the viewer's. */
void user(const char *format, ...) TG_PRINTF(1);

/* Each waits for something, and fails the test if that takes too long. */
void await_title(const char *words);

/* Waits for words on standard error, after those that were last waited for. */
void await_words(const char *words);

/* Waits until the screen has a number of pixels of a hue, and gives them. */
blot await_count(hue wanted, int least, int most);

/* Waits until the centre of a hue is within three pixels of a place on the screen. */
blot await_place(hue wanted, double x, double y);

/* Waits until it is more than ten pixels from where it was. */
blot await_move(hue wanted, blot before);

#endif
