/* The zip archives of .npz files, through libarchive. It is opened on first use, so that the
 * package builds and loads without it. Members go between the archive and memory: their names are
 * only text, and never reach the file system. */
#include "mex/numpy.h"

#include <dlfcn.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct archive archive;
typedef struct archive_entry archive_entry;

/* What libarchive's functions give. Below WARNED is a failure. */
enum { ENDED = 1, DONE = 0, WARNED = -20 };
enum { BLOCK = 1 << 16, LARGEST_PIECE = 1 << 30, NAME_CAPACITY = 1 << 12 };

/* clang-format off */
#define FUNCTIONS(X)                                                   \
  X(archive *, read_new, void)                                         \
  X(int, read_support_format_zip_seekable, archive *)                  \
  X(int, read_open_filename, archive *, const char *, size_t)          \
  X(int, read_next_header, archive *, archive_entry **)                \
  X(ssize_t, read_data, archive *, void *, size_t)                     \
  X(archive *, write_new, void)                                        \
  X(int, write_set_format_zip, archive *)                              \
  X(int, write_set_options, archive *, const char *)                   \
  X(int, write_set_bytes_in_last_block, archive *, int)                \
  X(int, write_open_filename, archive *, const char *)                 \
  X(int, write_header, archive *, archive_entry *)                     \
  X(ssize_t, write_data, archive *, const void *, size_t)              \
  X(int, write_close, archive *)                                       \
  X(int, free, archive *)                                              \
  X(const char *, error_string, archive *)                             \
  X(archive_entry *, entry_new, void)                                  \
  X(void, entry_free, archive_entry *)                                 \
  X(const char *, entry_pathname, archive_entry *)                     \
  X(void, entry_copy_pathname, archive_entry *, const char *)          \
  X(void, entry_set_mode, archive_entry *, mode_t)                     \
  X(void, entry_set_size, archive_entry *, int64_t)
#define POINTER(result, name, ...) result (*(name))(__VA_ARGS__);
#define SYMBOL(result, name, ...) {"archive_" #name, (void *)&library.name},
/* clang-format on */

static struct { FUNCTIONS(POINTER) } library;

static bool open_library(cpg_call *call) {
  static const struct {
    const char *name;
    void *slot;
  } symbols[] = {FUNCTIONS(SYMBOL)};
  static bool is_open;
  if (is_open) return true;
  void *handle = dlopen("libarchive.so.13", RTLD_NOW | RTLD_LOCAL);
  is_open = handle != NULL;
  for (size_t k = 0; is_open && k < sizeof symbols / sizeof *symbols; k++) {
    void *address = dlsym(handle, symbols[k].name);
    memcpy(symbols[k].slot, (const void *)&address, sizeof address);
    is_open = address != NULL;
  }
  if (!is_open && handle) dlclose(handle);
  return is_open ||
         cpg_raise(call, "cpgpu:no-libarchive",
                   ".npz files need libarchive, which was not found; install the system's package "
                   "libarchive13, or libarchive");
}

/* Octave's text is UTF-8 whatever the locale is, and libarchive goes by the locale. Gives the one
 * to go back to. */
static locale_t use_utf8(void) {
  static locale_t utf8;
  if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  return uselocale(utf8);
}

/* The Octave function that called says which file this is about. */
static bool check(cpg_call *call, archive *zip, bool succeeded) {
  if (succeeded) return true;
  const char *cause = library.error_string(zip);
  return cpg_raise(call, "", "%s", cause ? cause : "the archive is damaged");
}

static void close_archive(void *zip) { library.free(zip); }

static const cpg_capsule_kind reader = {"zip archive", close_archive};

/* READER = (PATH) */
static void run_open(cpg_call *call) {
  char path[PATH_MAX];
  if (!cpg_read_text(call, 0, path, sizeof path) || !open_library(call)) return;
  archive *zip = library.read_new();
  if (!cpg_check_memory(call, zip != NULL)) return;
  const locale_t before = use_utf8();
  check(call, zip,
        library.read_support_format_zip_seekable(zip) == DONE &&
            library.read_open_filename(zip, path, BLOCK) == DONE);
  uselocale(before);
  cpg_return_capsule(call, &reader, zip);
}

/* Memory grows with what is read, not with the length that the archive claims. */
static void return_contents(cpg_call *call, archive *zip) {
  char *bytes = NULL;
  size_t count = 0, capacity = 0;
  ssize_t more = 1;
  while (more > 0) {
    if (count == capacity) {
      capacity += capacity / 2 + BLOCK;
      char *grown = realloc(bytes, capacity);
      cpg_check_memory(call, grown != NULL);
      if (!grown) break;
      bytes = grown;
    }
    const size_t room = capacity - count;
    more = library.read_data(zip, bytes + count, room < LARGEST_PIECE ? room : LARGEST_PIECE);
    if (check(call, zip, more >= 0)) count += (size_t)more;
  }
  cpg_return_host(call, CPG_UINT8, &(cpg_shape){2, {1, (int64_t)count}}, bytes);
  free(bytes);
}

/* [FOUND, NAME, BYTES] = (READER): the next member. */
static void run_next(cpg_call *call) {
  void **held = cpg_require(call, 1) ? cpg_value_capsule(call->arguments[0], &reader) : NULL;
  if (!held) {
    cpg_refuse(call, "needs an open archive");
    return;
  }
  archive_entry *entry = NULL;
  const locale_t before = use_utf8();
  const int status = library.read_next_header(*held, &entry);
  if (check(call, *held, status >= WARNED)) {
    const char *name = status == ENDED ? NULL : library.entry_pathname(entry);
    cpg_return_bool(call, status != ENDED);
    cpg_return_text(call, name ? name : "");
    if (status == ENDED)
      cpg_return_text(call, "");
    else
      return_contents(call, *held);
  }
  uselocale(before);
}

static void write_member(cpg_call *call, archive *zip, int k) {
  char name[NAME_CAPACITY];
  const char *bytes = cpg_value_data(call->arguments[k + 1]);
  int64_t left = cpg_count_at(call, k + 1);
  if (!cpg_value_text(call->arguments[k], name, sizeof name) || !bytes ||
      cpg_real_dtype_at(call, k + 1) != CPG_UINT8) {
    cpg_refuse(call, "a member is a name of under %d bytes, and its own bytes", NAME_CAPACITY);
    return;
  }
  archive_entry *entry = library.entry_new();
  if (!cpg_check_memory(call, entry != NULL)) return;
  library.entry_copy_pathname(entry, name);
  library.entry_set_mode(entry, S_IFREG | S_IRUSR | S_IWUSR);
  library.entry_set_size(entry, left);
  check(call, zip, library.write_header(zip, entry) == DONE);
  library.entry_free(entry);
  while (left > 0 && cpg_going(call)) {
    const ssize_t written =
        library.write_data(zip, bytes, (size_t)(left < LARGEST_PIECE ? left : LARGEST_PIECE));
    if (!check(call, zip, written > 0)) return;
    bytes += written;
    left -= written;
  }
}

/* (PATH, COMPRESSES, NAME1, BYTES1, ...) */
static void run_write(cpg_call *call) {
  char path[PATH_MAX];
  bool compresses = false;
  if (!cpg_read_text(call, 0, path, sizeof path) || (call->count % 2 != 0 && !cpg_decline(call)) ||
      !cpg_read_flag(call, 1, "the choice to compress", &compresses) || !open_library(call))
    return;
  archive *zip = library.write_new();
  if (!cpg_check_memory(call, zip != NULL)) return;
  const char *options = compresses ? "zip:compression=deflate" : "zip:compression=store";
  const locale_t before = use_utf8();
  check(call, zip,
        library.write_set_format_zip(zip) == DONE &&
            library.write_set_options(zip, options) == DONE &&
            library.write_set_options(zip, "zip:hdrcharset=UTF-8") == DONE &&
            library.write_set_bytes_in_last_block(zip, 1) == DONE &&
            library.write_open_filename(zip, path) == DONE);
  for (int k = 2; k < call->count && cpg_going(call); k += 2) write_member(call, zip, k);
  if (cpg_going(call)) check(call, zip, library.write_close(zip) == DONE);
  library.free(zip);
  uselocale(before);
}

const cpg_command cpg_numpy_archive_commands[] = {{"numpy open zip", run_open, 0, CPG_NUMPY},
                                                  {"numpy next in zip", run_next, 0, CPG_NUMPY},
                                                  {"numpy write zip", run_write, 0, CPG_NUMPY},
                                                  {NULL, NULL, 0, CPG_PLAIN}};
