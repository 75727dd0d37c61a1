// A dlarray is an object of an old-style class, with the fields `data`, `is_gpuarray` and `labels`.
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

// What is neither a cell nor a struct in `tree`.
operands leaves_of(const octave_value &tree);
// `model`, with every `step`-th of the `leaves`, from the `first`, in place of its own.
octave_value with_leaves(const octave_value &model, const std::vector<octave_value> &leaves,
                         size_t first, size_t step);

// methods.cc

void install_methods();
// To Octave, MATLAB's `Name=value` is an assignment, whose text it passes along with the value.
values with_names(const values &arguments);

// tracing.cc

values evaluate_traced(const values &arguments, int wanted);
values extract_data(const values &arguments, int wanted);
values find_gradients(const values &spelt, int wanted);

} // namespace cpgpu::networks

#pragma GCC visibility pop

#endif
