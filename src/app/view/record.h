/* Writes the frames of --record: to a folder of pictures, or through ffmpeg to a video. */
#ifndef TG_APP_VIEW_RECORD_H
#define TG_APP_VIEW_RECORD_H

#include "app/platform/process.h"
#include "throng.h"

/* Zero is closed. */
typedef struct tg_recorder {
    const char *path;
    int32_t width, height;
    uint64_t frames;
    char *name;         /* the folder, or the video while it is unfinished */
    tg_process encoder; /* it has no input for a folder */
} tg_recorder;

/* Close it even after a failure. */
throng_status tg_recorder_open(tg_recorder *recorder, const char *path, int32_t width,
                               int32_t height, double fps, throng_error *error);

/* `pixels` are RGB, by rows from the top. */
throng_status tg_recorder_add(tg_recorder *recorder, const uint8_t *pixels, throng_error *error);

/* Finishes a video with the frames so far, and puts it in place. */
throng_status tg_recorder_close(tg_recorder *recorder, throng_error *error);

#endif
