/* Where compiled kernels are kept: in memory, and on disk. Keys are compared in full. */
#ifndef CPG_CACHE_H
#define CPG_CACHE_H

#include "cpgpu.h"

uint64_t cpg_cache_hash(const void *data, size_t size);

enum { CPG_TABLE_BUCKETS = 1024 };

/* Starts as `{0}`, and never forgets. */
typedef struct {
  struct cpg_table_entry *buckets[CPG_TABLE_BUCKETS];
} cpg_table;

/* NULL if the key is absent. */
void *cpg_table_find(const cpg_table *table, const void *key, size_t size);
/* Copies the key. */
cpg_status cpg_table_add(cpg_table *table, const void *key, size_t size, void *value);

/* The disk cache is in CPGPU_CACHE_DIR, else $XDG_CACHE_HOME/cpgpu, else ~/.cache/cpgpu. Processes
 * may share it. It never fails: what cannot be written, or is damaged, or is in a file or a
 * folder that another user could write, is not found. */

enum { CPG_DISK_CACHE_BYTES = 256 << 20 };

/* The caller frees `*value`. */
bool cpg_read_cached(const char *key, void **value, size_t *size);
/* From a cache that was installed with the library, and is trusted as that is. */
bool cpg_read_installed(const char *folder, const char *key, void **value, size_t *size);
/* Drops the entries that were used longest ago to stay near `capacity` bytes. */
void cpg_write_cached(const char *key, const void *value, size_t size, size_t capacity);

#endif
