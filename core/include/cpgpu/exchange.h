/* Sharing memory with other tools, through DLPack or the fields of the CUDA array interface.
 *
 * Nothing is copied, and arrays stay values: the library never writes or reuses memory that another
 * tool can see, so an assignment to such an array copies it first. The other tool should not write
 * either. If it does, every array on that memory changes, pending work may read old or new values,
 * and what the library has learnt of them (a scalar's value, a sign, a range) may be out of date.
 *
 * Axis k of a tensor is axis k of the array. Strides say how it lies, so either order is shared. */
#ifndef CPGPU_EXCHANGE_H
#define CPGPU_EXCHANGE_H

#include "stream.h"

/* These have the layout of DLPack 1's DLTensor, DLManagedTensor and DLManagedTensorVersioned. With
 * dlpack.h, cast the pointers. */

enum { CPG_DL_CPU = 1, CPG_DL_CUDA = 2, CPG_DL_CUDA_HOST = 3, CPG_DL_CUDA_MANAGED = 13 };
enum { CPG_DL_INT = 0, CPG_DL_UINT = 1, CPG_DL_FLOAT = 2, CPG_DL_COMPLEX = 5, CPG_DL_BOOL = 6 };
enum { CPG_DL_MAJOR_VERSION = 1, CPG_DL_READ_ONLY = 1 };

typedef struct {
  int32_t type, id;
} cpg_dl_device;

typedef struct {
  void *data;
  cpg_dl_device device;
  int32_t rank;
  uint8_t code, bits;
  uint16_t lanes;
  int64_t *shape;
  int64_t *strides; /* in elements; NULL for row-major order */
  uint64_t byte_offset;
} cpg_dl_tensor;

typedef struct cpg_dl_legacy {
  cpg_dl_tensor tensor;
  void *context;
  void (*deleter)(struct cpg_dl_legacy *self);
} cpg_dl_legacy;

typedef struct cpg_dl_versioned {
  uint32_t major, minor;
  void *context;
  void (*deleter)(struct cpg_dl_versioned *self);
  uint64_t flags;
  cpg_dl_tensor tensor;
} cpg_dl_versioned;

/* Where arrays are, as `__dlpack_device__` gives it. */
cpg_status cpg_dlpack_device(cpg_dl_device *device);

/* These run the pending work of `x`, and make the stream `consumer` (see stream.h) wait for it. A
 * view is shared as it lies, unless a stride is negative, which few tools accept. The tensor
 * outlives `x`. Its deleter may be called on any thread, even with work still queued that reads it:
 * the library waits for the whole device before it takes the memory back. */
cpg_status cpg_to_dlpack(cpg_array *x, intptr_t consumer, cpg_dl_versioned **out);
cpg_status cpg_to_dlpack_legacy(cpg_array *x, intptr_t consumer, cpg_dl_legacy **out);

/* The data must be ready for the current stream: give the producer its `cpg_stream_pointer`. On
 * success the tensor is taken over, and its deleter is called from inside a later call of the
 * library, when no array needs it and the device has finished with it. On failure it is still the
 * caller's. Host memory is copied to a GPU. */
cpg_status cpg_from_dlpack(cpg_dl_versioned *managed, cpg_array **out);
cpg_status cpg_from_dlpack_legacy(cpg_dl_legacy *managed, cpg_array **out);

/* Version 3 of `__cuda_array_interface__`. On the cpu back end, NumPy's `__array_interface__`. */
typedef struct {
  void *data;
  char typestr[8]; /* such as "<f8" */
  int32_t rank;
  bool row_major; /* `strides` is None */
  int64_t shape[CPG_MAX_RANK];
  int64_t strides[CPG_MAX_RANK]; /* in bytes */
  intptr_t stream;               /* on which the data is ready; 0 for None */
  /* The memory lasts until `release(owner)`, which is called as a deleter is. It may be NULL. */
  void *owner;
  void (*release)(void *owner);
} cpg_array_interface;

/* `stream` is the library's default stream, which lasts as long as the process. */
cpg_status cpg_to_array_interface(cpg_array *x, cpg_array_interface *out);
/* Makes the current stream wait for `fields->stream`. The memory is this back end's device's. */
cpg_status cpg_from_array_interface(const cpg_array_interface *fields, cpg_array **out);

#endif
