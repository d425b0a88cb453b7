#include "app/view/record.h"

#include <errno.h>
#include <inttypes.h>

#include "app/cli/command.h"
#include "app/cli/destination.h"
#include "app/output/png.h"
#include "app/platform/system.h"
#include "base/file.h"
#include "base/text.h"

enum {
    PATH_SIZE = 4096
};

/* Keeps ffmpeg from taking a name for an option or an address. */
#define AS_FILE "file:"

static bool names_a_video(const char *path) {
    static const char *const EXTENSIONS[] = {".mp4", ".mkv", ".webm", ".mov", ".avi", ".gif"};
    for (size_t i = 0; i < TG_COUNT_OF(EXTENSIONS); i++) {
        if (tg_path_has_extension(path, EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

static void name_frame(const tg_recorder *recorder, char *path) {
    (void)snprintf(path, PATH_SIZE, "%s/%06" PRIu64 ".png", recorder->name, recorder->frames + 1);
}

static throng_status open_folder(tg_recorder *recorder, throng_error *error) {
    if (!tg_make_folder(recorder->name)) {
        return TG_FAIL(error, THRONG_ERROR_SYSTEM, "%s: cannot make the folder: %s", recorder->name,
                       strerror(errno));
    }
    char first[PATH_SIZE];
    name_frame(recorder, first);
    if (tg_file_exists(first)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "%s: this folder holds a recording already; remove it, or name another",
                       recorder->name);
    }
    return THRONG_OK;
}

static int start_encoder(tg_recorder *recorder, double fps) {
    char size[32];
    char output[PATH_SIZE + sizeof AS_FILE];
    tg_number_text rate = tg_number(fps);
    (void)snprintf(size, sizeof size, "%dx%d", recorder->width, recorder->height);
    (void)snprintf(output, sizeof output, AS_FILE "%s", recorder->name);
    /* Players want even sides and 4:2:0 colour. */
    char *filter = tg_path_has_extension(recorder->path, ".gif")
                       ? "null"
                       : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
    char *const words[] = {"ffmpeg",     "-loglevel",     "error", "-y",          "-f",
                           "rawvideo",   "-pixel_format", "rgb24", "-video_size", size,
                           "-framerate", rate.text,       "-i",    "pipe:0",      "-vf",
                           filter,       output,          NULL};
    return tg_process_start(&recorder->encoder, words);
}

static throng_status open_video(tg_recorder *recorder, double fps, throng_error *error) {
    const char *extension = strrchr(recorder->path, '.');
    const int stem = (int)(extension - recorder->path);
    TG_TRY(tg_check_destinations(NULL, &recorder->path, 1, error));
    (void)snprintf(recorder->name, PATH_SIZE, "%.*s.part%ld%s", stem, recorder->path,
                   tg_process_number(), extension);
    const int failure = start_encoder(recorder, fps);
    if (failure == ENOENT) {
        (void)snprintf(recorder->name, PATH_SIZE, "%.*s-frames", stem, recorder->path);
        tg_notice("ffmpeg is not installed, so the frames go to %s", recorder->name);
        return open_folder(recorder, error);
    }
    return failure == 0 ? THRONG_OK
                        : TG_FAIL(error, THRONG_ERROR_SYSTEM, "throng: cannot start ffmpeg: %s",
                                  strerror(failure));
}

throng_status tg_recorder_open(tg_recorder *recorder, const char *path, int32_t width,
                               int32_t height, double fps, throng_error *error) {
    const size_t longest_suffix = 32;
    *recorder = (tg_recorder){path, width, height, .name = tg_resize(NULL, PATH_SIZE)};
    if (!recorder->name) {
        return TG_FAIL_MEMORY(error, "the recording");
    }
    if (strlen(path) >= PATH_SIZE - longest_suffix) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: the path of --record is too long");
    }
    (void)snprintf(recorder->name, PATH_SIZE, "%s", path);
    return names_a_video(path) ? open_video(recorder, fps, error) : open_folder(recorder, error);
}

throng_status tg_recorder_add(tg_recorder *recorder, const uint8_t *pixels, throng_error *error) {
    const size_t rows = (size_t)recorder->height;
    if (!recorder->encoder.input) {
        char path[PATH_SIZE];
        name_frame(recorder, path);
        TG_TRY(tg_png_save(path, pixels, recorder->width, recorder->height, error));
    } else if (fwrite(pixels, 3 * (size_t)recorder->width, rows, recorder->encoder.input) != rows) {
        return TG_FAIL(error, THRONG_ERROR_SYSTEM, "%s: ffmpeg stopped before the last frame",
                       recorder->path);
    }
    recorder->frames++;
    return THRONG_OK;
}

static throng_status finish_video(const tg_recorder *recorder, throng_error *error) {
    if (!tg_process_finish(&recorder->encoder).succeeded || recorder->frames == 0) {
        (void)remove(recorder->name);
        return TG_FAIL(error, THRONG_ERROR_SYSTEM, "%s: ffmpeg could not write the video",
                       recorder->path);
    }
    if (!tg_move_file(recorder->name, recorder->path)) {
        return TG_FAIL(error, THRONG_ERROR_SYSTEM, "%s: cannot write it (%s); the video is in %s",
                       recorder->path, strerror(errno), recorder->name);
    }
    return THRONG_OK;
}

throng_status tg_recorder_close(tg_recorder *recorder, throng_error *error) {
    const throng_status status =
        recorder->encoder.input ? finish_video(recorder, error) : THRONG_OK;
    tg_free(recorder->name);
    *recorder = (tg_recorder){0};
    return status;
}
