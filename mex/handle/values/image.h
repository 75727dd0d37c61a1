// The host's copy of a small gpuarray, on which a taken loop does its tiny steps (../loops/).
//
// Once the host has written it, the image is ahead: the value's array then has only the right type
// and shape, until something asks for it and the image is sent. So no other code can tell.
//
// Whether to fetch one is decided by counting, never by a time. A value's debt is the work that the
// device has done on it in tiny steps since it last had a real part in it, and it is fetched once
// that is as much as the round trip costs. An image that goes before it has saved that much leaves
// a negative debt, so that a loop which mixes the two kinds of step does not thrash.
#ifndef CPG_IMAGE_H
#define CPG_IMAGE_H

#include "mex/handle/handle.h"

#pragma GCC visibility push(hidden)

namespace cpgpu {

struct image {
  cpg_dtype dtype = CPG_FLOAT64;
  cpg_shape shape = {2, {1, 1}}; // as `size` gives it
  int64_t count = 1;
  std::vector<uint64_t> words;
  bool is_given = false; // as `cpg_is_given`, and then all the elements are the same
  bool is_ahead = false;
  int64_t saved = 0; // operations, since the last transfer

  char *data() { return reinterpret_cast<char *>(words.data()); }
  // The elements are left undefined.
  void reshape(cpg_dtype new_dtype, const cpg_shape &new_shape);
};

// Of a round trip, in small operations on the device. Huge if the array is large, or complex.
int64_t price_of_image(const cpg_array *x);
// Sends those that are ahead. One that does not fit stays so.
void send_images();

// As `size` gives it.
inline cpg_shape size_of(const cpg_array *x) {
  cpg_shape shape = cpg_shape_of(x);
  while (shape.rank < 2) shape.dims[shape.rank++] = 1;
  while (shape.rank > 2 && shape.dims[shape.rank - 1] == 1) shape.rank--;
  return shape;
}

} // namespace cpgpu

#pragma GCC visibility pop

#endif
