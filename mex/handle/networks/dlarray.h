// A dlarray is an object of an old-style class, with the fields `data`, `labels` and `is_gpuarray`.
#ifndef CPG_DLARRAY_H
#define CPG_DLARRAY_H

#include "mex/handle/intercept/intercept.h"
#include "mex/labelled.h"

#pragma GCC visibility push(hidden)

namespace cpgpu::networks {

struct dlarray {
  octave_value data;
  std::string labels;
  bool is_gpuarray;
};

// dlarray.cc

bool is_dlarray(const octave_base_value &value);
inline bool is_dlarray(const octave_value &value) { return is_dlarray(value.get_rep()); }
// Any other value is its own data, with no labels.
dlarray opened(const octave_base_value &value);
inline dlarray opened(const octave_value &value) { return opened(value.get_rep()); }
// Moves the data to the device, and fits the labels to it as `cpg_results_add_labelled` says.
octave_value closed(const dlarray &x);

// methods.cc

void install_methods();

} // namespace cpgpu::networks

#pragma GCC visibility pop

#endif
