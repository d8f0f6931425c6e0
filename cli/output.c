#include "output.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static char target[PATH_MAX];
static char draft[PATH_MAX]; /* Global, so that a signal handler can remove it. */
static volatile sig_atomic_t has_draft;

static void remove_draft_and_die(int signal_number) {
    if (has_draft)
        unlink(draft);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void guard_draft(void) {
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGABRT};
    has_draft = true;
    for (size_t i = 0; i < PFX_CLI_COUNT(endings); i++)
        if (signal(endings[i], remove_draft_and_die) == SIG_IGN)
            signal(endings[i], SIG_IGN); /* As under nohup. */
    signal(SIGXFSZ, SIG_IGN);            /* So that a size limit is a write error. */
}

/* Sets `result` to `name` in the folder of `path`, which may be `result`. */
static bool place_beside(char result[PATH_MAX], const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    size_t folder = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (folder + strlen(name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(result, path, folder);
    memcpy(result + folder, name, strlen(name) + 1);
    return true;
}

/* The open descriptor that a path such as /dev/fd/3 stands for, or -1. */
static int named_descriptor(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < PFX_CLI_COUNT(folders); i++) {
        size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) == 0 && path[length]) {
            char *end;
            long descriptor = strtol(path + length, &end, 10);
            return *end || descriptor > INT_MAX ? -1 : (int)descriptor;
        }
    }
    return -1;
}

/* Sets `target` to where symbolic links lead. Unlike with realpath, nothing need be there yet. */
static bool follow_links(const char *path) {
    if (!place_beside(target, "", path))
        return false;
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_MAX] = {0};
        if (named_descriptor(target) >= 0 || readlink(target, link, sizeof link - 1) < 0)
            return true;
        if (!place_beside(target, target, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* `old` is the file to be replaced, or NULL. */
static FILE *open_draft(const struct stat *old) {
    if (!place_beside(draft, target, ".prefixa-XXXXXX"))
        return NULL;
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return NULL;
    guard_draft();
    mode_t mode = old ? old->st_mode & 0777 : new_file_mode();
    /* Only root can keep the owner. If the group changes too, its rights must not pass on. */
    if (old && fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
        mode &= ~(mode_t)S_IRWXG;
    fchmod(descriptor, mode); /* Some file systems have no modes. */
    return fdopen(descriptor, "wb");
}

static FILE *open_path(const char *path) {
    if (!follow_links(path))
        return NULL;
    int descriptor = named_descriptor(target);
    if (descriptor >= 0)
        return fdopen(dup(descriptor), "wb");
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? open_draft(NULL) : NULL;
    if (!S_ISREG(old.st_mode))
        return fopen(path, "wb");
    return access(target, W_OK) == 0 ? open_draft(&old) : NULL;
}

pfx_status pfx_cli_cannot_write(const char *path) {
    return pfx_fail(PFX_CLI_FAILED, "cannot write %s: %s", path ? path : "standard output",
                    strerror(errno));
}

pfx_status pfx_cli_open_output(const char *path, FILE **file) {
    *file = path ? open_path(path) : stdout;
    if (*file)
        return PFX_SUCCESS;
    pfx_status status = pfx_cli_cannot_write(path);
    if (has_draft)
        unlink(draft);
    return status;
}

pfx_status pfx_cli_close_output(const char *path, FILE *file, pfx_status outcome) {
    if ((fflush(file) != 0 || ferror(file)) && outcome.code == PFX_OK)
        outcome = pfx_cli_cannot_write(path);
    if (file != stdout && fclose(file) != 0 && outcome.code == PFX_OK)
        outcome = pfx_cli_cannot_write(path);
    if (has_draft && outcome.code == PFX_OK && rename(draft, target) != 0)
        outcome = pfx_cli_cannot_write(path);
    if (has_draft && outcome.code != PFX_OK)
        unlink(draft);
    has_draft = false;
    return outcome;
}
