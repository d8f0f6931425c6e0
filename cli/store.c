#include "store.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { STORE_BYTES = 64 << 20, HOUR_SECONDS = 3600 };

static bool join(char path[PATH_MAX], const char *folder, const char *name) {
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

static bool entry_name(char entry[NAME_MAX], const char *name) {
    return snprintf(entry, NAME_MAX, "%s.kernel", name) < NAME_MAX;
}

/* Whether only this user can write it. An access list that lets others shows in the group's bits.
 */
static bool is_private(int handle, struct stat *info) {
    return fstat(handle, info) == 0 && info->st_uid == geteuid() &&
           !(info->st_mode & (S_IWGRP | S_IWOTH));
}

/* Gives a handle, or -1 if the folder is missing or not private. Every check is made on a handle,
 * and all else is done through it, so others gain nothing by renaming the folders above. Where they
 * could have planted it, a symbolic link might lead to any folder of the user's, and is refused. */
static int open_folder(const char *folder) {
    char above[PATH_MAX], name[PATH_MAX];
    if (!join(above, folder, "") || !join(name, folder, ""))
        return -1;
    struct stat info;
    int parent = open(dirname(above), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (parent < 0)
        return -1;
    int links = is_private(parent, &info) ? 0 : O_NOFOLLOW;
    int handle = openat(parent, basename(name), O_RDONLY | O_DIRECTORY | O_CLOEXEC | links);
    close(parent);
    if (handle < 0 || is_private(handle, &info))
        return handle;
    close(handle);
    return -1;
}

static size_t read_entry(int file, void *to, size_t capacity) {
    struct stat info;
    /* The folder may once have been open to others. */
    if (!is_private(file, &info) || !S_ISREG(info.st_mode))
        return 0;
    size_t bytes = (size_t)info.st_size;
    if (bytes <= capacity && read(file, to, bytes) != (ssize_t)bytes)
        return 0;
    /* Trimming goes by this time, which need not be exact. */
    if (time(NULL) - info.st_mtime > HOUR_SECONDS)
        futimens(file, NULL);
    return bytes;
}

static size_t get(void *folder, const char *name, void *to, size_t capacity) {
    char entry[NAME_MAX];
    int handle = entry_name(entry, name) ? open_folder(folder) : -1;
    if (handle < 0)
        return 0;
    int file = openat(handle, entry, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    close(handle);
    if (file < 0)
        return 0;
    size_t bytes = read_entry(file, to, capacity);
    close(file);
    return bytes;
}

static void make_folder(const char *folder) {
    char path[PATH_MAX];
    if (!join(path, folder, ""))
        return;
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
}

static void write_entry(int folder, const char *entry, const void *data, size_t bytes) {
    static atomic_uint drafts;
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.%ld.%u", entry, (long)getpid(), atomic_fetch_add(&drafts, 1));
    int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return;
    bool written = write(file, data, bytes) == (ssize_t)bytes;
    if (close(file) != 0 || !written || renameat(folder, draft, folder, entry) != 0)
        unlinkat(folder, draft, 0);
}

static void put(void *folder, const char *name, const void *data, size_t bytes) {
    char entry[NAME_MAX];
    make_folder(folder);
    int handle = entry_name(entry, name) ? open_folder(folder) : -1;
    if (handle < 0)
        return;
    write_entry(handle, entry, data, bytes);
    close(handle);
    pfx_cli_trim_store(folder, STORE_BYTES);
}

pfx_store pfx_cli_folder_store(const char *folder) {
    return (pfx_store){.get = get, .put = put, .context = (void *)folder};
}

pfx_store pfx_cli_user_store(void) {
    static char folder[PATH_MAX];
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool found = cache && *cache == '/'
                     ? join(folder, cache, "prefixa")
                     : home && *home == '/' && join(folder, home, ".cache/prefixa");
    return found ? pfx_cli_folder_store(folder) : (pfx_store){0};
}

/* ---- Trimming ---- */

typedef struct stored_file {
    const char *name;
    time_t used;
    uint64_t bytes;
} stored_file;

/* Drafts that a killed process left behind count too. */
static int is_ours(const struct dirent *file) {
    return fnmatch("*.kernel*", file->d_name, 0) == 0;
}

static int newest_first(const void *left, const void *right) {
    time_t a = ((const stored_file *)left)->used, b = ((const stored_file *)right)->used;
    return (a < b) - (a > b);
}

static void trim(int folder, struct dirent **names, size_t count, uint64_t bytes) {
    stored_file *files = calloc(count, sizeof *files);
    if (!files)
        return;
    for (size_t i = 0; i < count; i++) {
        struct stat info = {0};
        fstatat(folder, names[i]->d_name, &info, AT_SYMLINK_NOFOLLOW);
        files[i] = (stored_file){names[i]->d_name, info.st_mtime, (uint64_t)info.st_size};
    }
    qsort(files, count, sizeof *files, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        if ((total += files[i].bytes) > bytes)
            unlinkat(folder, files[i].name, 0);
    free(files);
}

void pfx_cli_trim_store(const char *folder, uint64_t bytes) {
    int handle = open_folder(folder);
    if (handle < 0)
        return;
    struct dirent **names = NULL;
    int count = scandir(folder, &names, is_ours, NULL);
    if (count > 0)
        trim(handle, names, (size_t)count, bytes);
    for (int i = 0; i < count; i++)
        free(names[i]);
    free(names);
    close(handle);
}
