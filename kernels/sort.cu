/* CUB's radix sort. NVRTC cannot compile it, so nvcc builds it into a library of its own. Each
 * instantiation takes seconds to compile: every type is sorted through these few. */
#include <cub/device/device_radix_sort.cuh>

#include "sort.h"

template <typename Key>
static cudaError_t sort(cpg_sorting *sorting, void *workspace, size_t &bytes, cudaStream_t stream) {
  cub::DoubleBuffer<Key> keys(static_cast<Key *>(sorting->keys[0]),
                              static_cast<Key *>(sorting->keys[1]));
  cub::DoubleBuffer<uint32_t> places(static_cast<uint32_t *>(sorting->places[0]),
                                     static_cast<uint32_t *>(sorting->places[1]));
  const cudaError_t error =
      sorting->places[0] ? cub::DeviceRadixSort::SortPairs(workspace, bytes, keys, places,
                                                           sorting->count, 0, sorting->bits, stream)
                         : cub::DeviceRadixSort::SortKeys(workspace, bytes, keys, sorting->count, 0,
                                                          sorting->bits, stream);
  if (keys.selector) cpg_swap_sort_buffers(sorting);
  return error;
}

/* CUB takes the two zeros as equal and keeps their signs, as Octave does. */
static cudaError_t sort_doubles(cpg_sorting *sorting, void *workspace, size_t &bytes,
                                cudaStream_t stream) {
  return cub::DeviceRadixSort::SortKeys(workspace, bytes, sorting->doubles,
                                        static_cast<double *>(sorting->keys[0]), sorting->count, 0,
                                        64, stream);
}

extern "C" cpg_cub_sort_function cpg_cub_sort;

extern "C" const char *cpg_cub_sort(cpg_sorting *sorting, void *workspace, size_t *bytes,
                                    void *stream) {
  const auto sort_keys = sorting->key_bytes == 8 ? sort<uint64_t> : sort<uint32_t>;
  const auto run = sorting->doubles ? sort_doubles : sort_keys;
  const cudaError_t error = run(sorting, workspace, *bytes, static_cast<cudaStream_t>(stream));
  if (error == cudaSuccess) return nullptr;
  cudaGetLastError(); /* or the next sort would report it again */
  return cudaGetErrorString(error);
}
