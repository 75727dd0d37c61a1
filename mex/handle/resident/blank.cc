// Blank arrays: large host arrays of one value, which have no elements until a side needs them.
// Beside gpuarrays such an array is most often about to meet one, and filling the host's memory
// would take longer than the work. An undefined value stands for a result that is not blank.
#include "resident.h"

#include <unistd.h>

namespace cpgpu {
namespace {

// A size that the host would refuse is left to the host, to refuse at once.
bool suits(const dim_vector &size) {
  constexpr double least = 1 << 17, most_bytes_each = 32;
  static const double most = static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                             static_cast<double>(sysconf(_SC_PAGESIZE)) / most_bytes_each;
  double count = 1;
  for (int axis = 0; axis < size.ndims(); axis++) count *= static_cast<double>(size(axis));
  return count >= least && count <= most && size.ndims() <= CPG_MAX_RANK;
}

bool is_stored(const octave_value &x) { return cpg_value_kind_of(as_c_value(x)) == CPG_VALUE_FULL; }

// Of the first element of `sample`.
octave_value blank_like(const octave_value &sample, dim_vector size) {
  size.chop_trailing_singletons();
  if (!is_stored(sample) || sample.iscomplex() || !suits(size)) return octave_value();
  return octave_value(resident_value::plain(sample.fast_elem_extract(0), &size));
}

// Arguments 0 to `end - 1`, if they are whole positive doubles: several, or one vector.
std::optional<dim_vector> size_from(const values &given, octave_idx_type end) {
  std::vector<double> lengths;
  for (octave_idx_type k = 0; k < end; k++) {
    const octave_value &each = given(k);
    if (!each.is_double_type() || !is_full(each) || each.iscomplex() ||
        each.numel() > CPG_MAX_RANK || (each.numel() != 1 && (end > 1 || !each.dims().isvector())))
      return std::nullopt;
    const NDArray numbers = each.array_value();
    lengths.insert(lengths.end(), numbers.data(), numbers.data() + numbers.numel());
  }
  if (lengths.empty()) return std::nullopt;
  if (lengths.size() == 1) lengths.push_back(lengths[0]);
  dim_vector size = dim_vector::alloc(static_cast<int>(lengths.size()));
  for (int axis = 0; axis < size.ndims(); axis++) {
    if (!(lengths[axis] >= 1) || lengths[axis] != std::trunc(lengths[axis])) return std::nullopt;
    size(axis) = as_count(lengths[axis]);
  }
  return size;
}

const octave_value *fill_of(const octave_value &x) {
  return is_resident(x) ? resident_of(x).fill() : nullptr;
}

// Iterations start from zeros, which a finite kernel leaves as they are.
octave_value convolved(const diversion &call) {
  const values &given = call.arguments;
  const octave_value *fill = fill_of(given(0));
  if (!fill || given.length() < 2 || given.length() > 3 || !fill->isfloat() ||
      fill->double_value() != 0 || !is_stored(given(1)) || is_large(given(1)) ||
      given(1).isempty() || given(1).iscomplex() ||
      given(1).array_value().any_element_is_inf_or_nan() || given(0).ndims() > 2 ||
      given(1).ndims() > 2 || (given.length() == 3 && !given(2).is_string()))
    return octave_value();
  // The result is longer than the array by as much as it is for one of the kernel's size.
  values small = given;
  small(0) = filled(*fill, given(1).dims());
  const octave_value sample = call.host(small)(0);
  dim_vector size = given(0).dims();
  for (int axis = 0; axis < 2; axis++) {
    if (size(axis) < given(1).dims()(axis)) return octave_value();
    size(axis) += sample.dims()(axis) - given(1).dims()(axis);
  }
  return sample.nnz() == 0 ? blank_like(sample, size) : octave_value();
}

octave_value created(const diversion &call) {
  const values &given = call.arguments;
  const octave_value &last = given(given.length() - 1);
  const std::optional<dim_vector> size = size_from(given, given.length() - last.is_string());
  if (!size || !suits(*size) || call.wanted > 1) return octave_value();
  return blank_like(call.host(last.is_string() ? ovl(1, 1, last) : ovl(1, 1))(0), *size);
}

octave_value folded(const diversion &call) {
  if (call.wanted > 1) return octave_value();
  if (among(call.name, "conv2 convn")) return convolved(call);
  const bool casts =
      among(call.name, "double int16 int32 int64 int8 logical single uint16 uint32 uint64 uint8");
  return casts && call.arguments.length() == 1 ? mapped_blank(call.arguments, call.host)
                                               : octave_value();
}

} // namespace

// Two elements stand for them all, since Octave has other code for a scalar.
octave_value mapped_blank(const values &arguments,
                          const std::function<values(const values &)> &work) {
  std::optional<dim_vector> size;
  values samples = arguments;
  for (octave_idx_type k = 0; k < samples.length(); k++) {
    const octave_value &given = arguments(k), *fill = fill_of(given);
    if (fill ? size && *size != given.dims() : !is_stored(given) || given.numel() != 1)
      return octave_value();
    if (!fill) continue;
    size = given.dims();
    samples(k) = filled(*fill, dim_vector(2, 1));
  }
  return size ? blank_like(work(samples)(0), *size) : octave_value();
}

values create_blank(const diversion &call) {
  if (const octave_value blank = created(call); blank.is_defined()) return blank;
  return call.host(call.arguments);
}

values compute_plainly(const diversion &call) {
  if (const octave_value blank = folded(call); blank.is_defined()) return blank;
  return call.host(gathered(call.arguments));
}

} // namespace cpgpu
