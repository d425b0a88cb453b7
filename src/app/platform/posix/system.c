#include "app/platform/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

void tg_start_program(void) {
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a file past its limit is a failed write */
}

bool tg_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

tg_path_facts tg_facts_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return (tg_path_facts){0};
    }
    const tg_path_type other = S_ISDIR(facts.st_mode) ? TG_PATH_TO_FOLDER : TG_PATH_TO_STREAM;
    return (tg_path_facts){S_ISREG(facts.st_mode) ? TG_PATH_TO_FILE : other, (uint64_t)facts.st_dev,
                           (uint64_t)facts.st_ino, (uint64_t)facts.st_size,
                           (uint64_t)facts.st_mtim.tv_sec * 1000000000 +
                               (uint64_t)facts.st_mtim.tv_nsec};
}

bool tg_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool tg_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && visit(user, entry->d_name));
    const int cause = entry ? ENOMEM : errno;
    (void)closedir(folder);
    errno = cause;
    return cause == 0;
}

bool tg_move_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool tg_empty_file(FILE *file) {
    return ftruncate(fileno(file), 0) == 0;
}

bool tg_file_is_free(FILE *file, bool claim) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const int outcome = fcntl(fileno(file), claim ? F_SETLK : F_GETLK, &lock);
    return claim ? outcome == 0 || (errno != EACCES && errno != EAGAIN)
                 : outcome != 0 || lock.l_type == F_UNLCK;
}
