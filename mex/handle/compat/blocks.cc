// mat2cell and num2cell. Octave 7 cuts a value of a type that it does not know in the wrong places.
#include "mex/handle/intercept/intercept.h"

namespace cpgpu {
namespace {

// The subscripts that cut `length` places into runs of these sizes. Empty if they do not add up.
std::vector<octave_value> runs_of(const octave_value &sizes, octave_idx_type length) {
  std::vector<octave_value> runs;
  if (!sizes.isnumeric() || !sizes.isreal()) return runs;
  const NDArray counts = sizes.array_value();
  double end = 0;
  for (octave_idx_type k = 0; k < counts.numel(); k++) {
    if (!(counts(k) >= 0) || counts(k) != std::trunc(counts(k))) return {};
    runs.push_back(octave::colon_op(end + 1, end + counts(k)));
    end += counts(k);
  }
  if (end != static_cast<double>(length)) runs.clear();
  return runs;
}

} // namespace

values split_into_blocks(const diversion &call) {
  const int cut = static_cast<int>(call.arguments.length()) - 1;
  if (!is_device(call.arguments(0)) || cut == 0) return call.host(gathered(call.arguments));
  octave_value x = call.arguments(0);
  const int rank = std::max(cut, x.ndims());
  const dim_vector size = x.dims().redim(rank);
  dim_vector counts = dim_vector(1, 1).redim(rank);
  std::vector<std::vector<octave_value>> runs(rank, {octave_value(octave_value::magic_colon_t)});
  for (int axis = 0; axis < cut; axis++) {
    runs[axis] = runs_of(gathered(call.arguments(axis + 1)), size(axis));
    if (runs[axis].empty()) return compute(call);
    counts(axis) = static_cast<octave_idx_type>(runs[axis].size());
  }
  Cell blocks(counts);
  std::vector<octave_idx_type> place(rank);
  values subscripts(rank);
  for (octave_idx_type k = 0; k < blocks.numel(); k++, counts.increment_index(place.data())) {
    for (int axis = 0; axis < rank; axis++) subscripts(axis) = runs[axis][place[axis]];
    blocks(k) = x.index_op(subscripts);
  }
  return octave_value(blocks);
}

// Single elements are read, unless they are traced, but slices stay on the device.
values split_into_cells(const diversion &call) {
  if (call.arguments.length() == 1 && holds_traced(call.arguments(0)) &&
      (array_of(call.arguments(0).get_rep()) || is_resident(call.arguments(0)))) {
    octave_value x = call.arguments(0);
    Cell elements(call.arguments(0).dims());
    for (octave_idx_type k = 0; k < elements.numel(); k++) elements(k) = x.index_op(ovl(k + 1));
    return octave_value(elements);
  }
  if (call.arguments.length() != 2 || !array_of(call.arguments(0).get_rep()))
    return call.host(gathered(call.arguments));
  const dim_vector size = call.arguments(0).dims();
  const Array<int> whole = gathered(call.arguments(1)).int_vector_value(true);
  const int *const end = whole.data() + whole.numel();
  if (size.any_zero() || whole.isempty() || whole(0) < 1 || end[-1] > size.ndims() ||
      std::adjacent_find(whole.data(), end, std::greater_equal<>()) != end)
    return call.host(gathered(call.arguments));
  values blocks = call.arguments(0);
  for (int axis = 0; axis < size.ndims(); axis++) {
    const bool is_whole = std::find(whole.data(), end, axis + 1) != end;
    blocks.append(is_whole ? octave_value(size(axis)) : octave_value(RowVector(size(axis), 1)));
  }
  return call_function("mat2cell", blocks, 1);
}

} // namespace cpgpu
