/* The disk cache. An entry is one file, named by its key's hash: a header, the key, the value. */
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "cache.h"
#include "util.h"

/* The folder may hold other files, which are left alone. */
#define PREFIX "cpgpu-kernel-"

enum { HASH_DIGITS = 16, NAME_CAPACITY = 64, FOLDER_CAPACITY = PATH_MAX - NAME_CAPACITY };

typedef struct {
  uint64_t key_size, value_size, checksum;
} header;

static bool find_folder(char *folder) {
  static const struct {
    const char *variable, *suffix;
  } places[] = {{"CPGPU_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/cpgpu"}, {"HOME", "/.cache/cpgpu"}};
  for (size_t k = 0; k < sizeof places / sizeof *places; k++) {
    const char *base = getenv(places[k].variable);
    if (base && *base)
      return snprintf(folder, FOLDER_CAPACITY, "%s%s", base, places[k].suffix) < FOLDER_CAPACITY;
  }
  return false;
}

static void name_entry(char *path, const char *folder, const char *key, const char *suffix) {
  (void)snprintf(path, PATH_MAX, "%s/" PREFIX "%016" PRIx64 "%s", folder,
                 cpg_cache_hash(key, strlen(key)), suffix);
}

/* An entry is code that will be run, so nobody else may have had a hand in it. */
static bool is_private(const struct stat *file) {
  return file->st_uid == geteuid() && !(file->st_mode & (S_IWGRP | S_IWOTH));
}

static bool is_private_file(const struct stat *file) {
  return S_ISREG(file->st_mode) && is_private(file);
}

static bool is_private_folder(const char *folder) {
  struct stat facts;
  return stat(folder, &facts) == 0 && S_ISDIR(facts.st_mode) && is_private(&facts);
}

static bool read_entry(int file, bool is_trusted, const char *key, void **value, size_t *size) {
  const size_t key_size = strlen(key);
  struct stat facts;
  header head;
  if (fstat(file, &facts) != 0 || !(is_trusted || is_private_file(&facts)) ||
      read(file, &head, sizeof head) != (ssize_t)sizeof head)
    return false;
  const size_t rest = (size_t)facts.st_size - sizeof head;
  if (head.key_size != key_size || rest <= key_size || head.value_size != rest - key_size)
    return false;
  char *body = malloc(rest);
  if (!body || read(file, body, rest) != (ssize_t)rest || memcmp(body, key, key_size) != 0 ||
      cpg_cache_hash(body + key_size, head.value_size) != head.checksum) {
    free(body);
    return false;
  }
  *value = memmove(body, body + key_size, head.value_size);
  *size = head.value_size;
  return true;
}

static bool read_from(const char *folder, bool is_installed, const char *key, void **value,
                      size_t *size) {
  char path[PATH_MAX];
  name_entry(path, folder, key, "");
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) return false;
  const bool found = read_entry(file, is_installed, key, value, size);
  if (found && !is_installed) (void)futimens(file, NULL);
  (void)close(file);
  return found;
}

bool cpg_read_cached(const char *key, void **value, size_t *size) {
  char folder[FOLDER_CAPACITY];
  return find_folder(folder) && is_private_folder(folder) &&
         read_from(folder, false, key, value, size);
}

bool cpg_read_installed(const char *folder, const char *key, void **value, size_t *size) {
  return read_from(folder, true, key, value, size);
}

typedef struct {
  char name[NAME_CAPACITY];
  double used; /* seconds */
  size_t size;
} listed;

static int newest_first(const void *left, const void *right) {
  const listed *a = left, *b = right;
  return (a->used < b->used) - (a->used > b->used);
}

/* Files that a killed process left half written count too, so that they age and go. */
static bool is_entry(const char *name) {
  return strncmp(name, PREFIX, strlen(PREFIX)) == 0 && strlen(name) < NAME_CAPACITY &&
         strspn(name + strlen(PREFIX), "0123456789abcdef") == HASH_DIGITS;
}

static void prune(const char *path, size_t capacity) {
  DIR *folder = opendir(path);
  if (!folder) return;
  CPG_LIST(listed) entries = {0};
  for (const struct dirent *item = readdir(folder); item; item = readdir(folder)) {
    struct stat facts;
    if (!is_entry(item->d_name) ||
        fstatat(dirfd(folder), item->d_name, &facts, AT_SYMLINK_NOFOLLOW) != 0 ||
        !is_private_file(&facts))
      continue;
    listed entry = {.used = (double)facts.st_mtim.tv_sec + 1e-9 * (double)facts.st_mtim.tv_nsec,
                    .size = (size_t)facts.st_size};
    memcpy(entry.name, item->d_name, strlen(item->d_name) + 1);
    if (!CPG_PUSH(entries, entry)) break;
  }
  if (entries.count > 0) qsort(entries.items, (size_t)entries.count, sizeof(listed), newest_first);
  size_t total = 0;
  for (int k = 0; k < entries.count; k++) {
    total += entries.items[k].size;
    if (total > capacity) (void)unlinkat(dirfd(folder), entries.items[k].name, 0);
  }
  free(entries.items);
  (void)closedir(folder);
}

static void make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    (void)mkdir(path, S_IRWXU);
    *slash = '/';
  }
  (void)mkdir(path, S_IRWXU);
}

/* Makes the folder if need be. Gives NULL if entries can go there, and else the reason. */
static const char *prepare_folder(char *folder) {
  *folder = '\0';
  if (!find_folder(folder)) return "there is no home folder; set CPGPU_CACHE_DIR";
  if (access(folder, F_OK) != 0) make_folders(folder);
  if (access(folder, W_OK | X_OK) != 0)
    return "its folder cannot be written; set CPGPU_CACHE_DIR to one that can";
  if (!is_private_folder(folder))
    return "others can write to its folder; run chmod go-w on it, or set CPGPU_CACHE_DIR to a "
           "folder of your own";
  return NULL;
}

const char *cpg_cache_folder(const char **trouble) {
  static char folder[FOLDER_CAPACITY];
  *trouble = prepare_folder(folder);
  return folder;
}

void cpg_write_cached(const char *key, const void *value, size_t size, size_t capacity) {
  /* Listing a full folder takes as long as a compilation, so it is done only now and then. */
  static size_t written = SIZE_MAX / 2;
  char folder[FOLDER_CAPACITY], path[PATH_MAX], draft[PATH_MAX];
  if (prepare_folder(folder)) return;
  name_entry(path, folder, key, "");
  name_entry(draft, folder, key, ".XXXXXX");
  const int file = mkstemp(draft);
  if (file < 0) return;

  header head = {strlen(key), size, cpg_cache_hash(value, size)};
  const struct iovec parts[] = {
      {&head, sizeof head}, {(void *)key, head.key_size}, {(void *)value, size}};
  const size_t total = sizeof head + head.key_size + size;
  const bool whole = writev(file, parts, 3) == (ssize_t)total;
  if (close(file) != 0 || !whole || rename(draft, path) != 0) (void)unlink(draft);

  written += total;
  if (written < capacity / 16) return;
  written = 0;
  prune(folder, capacity);
}
