/* Looking at the pictures that the program makes. */
#ifndef TEST_SUPPORT_PHOTO_H
#define TEST_SUPPORT_PHOTO_H

#include <stdint.h>
#include <stdlib.h>

typedef struct photo {
    int width, height;
    uint8_t *rgb; /* by rows from the top, for free() */
} photo;

/* Reads a PNG. */
photo photo_load(const char *path);

/* Hues that stay what they are in light and shade. */
typedef enum hue {
    HUE_RED,
    HUE_BLUE,
    HUE_YELLOW,
    HUE_SLATE /* of walls, but not of the darker floor */
} hue;

/* The pixels of one hue. */
typedef struct blot {
    int count;
    double x, y; /* their centre */
} blot;

blot photo_find(photo picture, hue wanted);

/* The same of a PNG. */
blot png_find(const char *path, hue wanted);

#endif
