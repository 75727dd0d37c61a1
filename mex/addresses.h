/* Addresses that pass between tools as uint64 scalars. */
#ifndef CPG_ADDRESSES_H
#define CPG_ADDRESSES_H

#include "gateway.h"

#include <sys/mman.h>
#include <unistd.h>

static inline void cpg_return_address(cpg_call *call, uintptr_t address) {
  cpg_return_host(call, CPG_UINT64, &(cpg_shape){0, {0}}, &(uint64_t){address});
}

/* Catches most mistakes, but cannot tell what is there. Gives NULL if nothing can be. */
static inline void *cpg_mapped_pointer(int64_t address) {
  const int64_t page = sysconf(_SC_PAGESIZE);
  char *pointer = (char *)(intptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
  if (address < page || address % (int64_t)sizeof(void *) != 0) return NULL;
  return msync(pointer - address % page, 1, MS_ASYNC) == 0 ? pointer : NULL;
}

/* A stream of another tool's, as a number: see cpgpu/stream.h. */
static inline bool cpg_read_stream_number(cpg_call *call, int k, const char *function,
                                          int64_t *number) {
  if (!cpg_read_integer(call, k, number)) return false;
  return *number <= CPG_STREAM_PER_THREAD || cpg_mapped_pointer(*number) ||
         cpg_raise(call, "", "%s: there is no stream at the address %lld", function,
                   (long long)*number);
}

#endif
