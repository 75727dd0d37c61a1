// The collectives that move, join and split values. A cp array has the dimensions that `size` gives
// it, so one with a single axis is a row.
#include "ranks.h"

#include <octave/Range.h>

namespace cpgpu::ranks {
namespace {

int axis_from(const octave_value &value, const char *what) {
  return static_cast<int>(whole_number(value, what, 1, CPG_MAX_RANK) - 1);
}

std::string along(int axis) { return " along dimension " + std::to_string(axis + 1); }

dim_vector size_of(const octave_value &value) {
  return networks::is_dlarray(value) ? networks::opened(value).data.dims() : value.dims();
}

// The shape of a cp array, with room for `axis`, which becomes an axis of that shape.
cpg_shape numpy_shape(const cpg_array *x, int &axis) {
  cpg_shape shape = cpg_shape_of(x);
  if (shape.rank < 2 && axis == 1) {
    axis = 0;
    return {1, {cpg_count(x)}};
  }
  if (shape.rank < 2) shape = {2, {1, cpg_count(x)}};
  while (shape.rank <= axis) shape.dims[shape.rank++] = 1;
  return shape;
}

// Takes over the reference.
octave_value as_numpy(cpg_array *x) {
  const octave_value owner = adopt(x);
  cpg_results made;
  if (!cpg_results_add_numpy(&made, x)) throw std::bad_alloc();
  return made.values.front();
}

octave_value joined_as_numpy(int axis, const std::vector<octave_value> &parts) {
  std::vector<octave_value> owners;
  std::vector<cpg_array *> arrays;
  int own_axis = axis;
  for (const octave_value &part : parts) {
    if (part.type_id() != numpy_type_id) continue; // it is []
    cpg_array *x = elements_of(part);
    const cpg_shape shape = numpy_shape(x, own_axis = axis);
    expect(cpg_reshape(x, &shape, &x));
    owners.push_back(adopt(x));
    arrays.push_back(x);
  }
  cpg_array *whole = nullptr;
  expect(cpg_concatenate(own_axis, static_cast<int>(arrays.size()), arrays.data(), &whole));
  const octave_value owner = adopt(whole);
  // Under NumPy's rules a type is certain, and does not narrow.
  const bool is_complex = std::any_of(arrays.begin(), arrays.end(), [](const cpg_array *x) {
    return cpg_is_complex(cpg_dtype_of(x));
  });
  if (is_complex)
    expect(cpg_keep_complex(whole, &whole));
  else
    cpg_retain(whole);
  expect(cpg_settle(whole));
  return as_numpy(whole);
}

octave_value joined(int axis, const std::vector<octave_value> &parts) {
  if (parts.size() == 1) return parts[0];
  if (std::any_of(parts.begin(), parts.end(), [](auto &x) { return is_numpy(&x.get_rep()); }))
    return joined_as_numpy(axis, parts);
  // The device joins sparse matrices only under the names of the brackets.
  const bool is_sparse =
      axis < 2 && std::any_of(parts.begin(), parts.end(), [](auto &x) { return x.issparse(); });
  values arguments = is_sparse ? values() : ovl(axis + 1);
  for (const octave_value &part : parts) arguments.append(part);
  return call_function(!is_sparse ? "cat" : axis == 0 ? "vertcat" : "horzcat", arguments, 1)(0);
}

octave_value part_of(const octave_value &value, int axis, int64_t start, int64_t count) {
  if (value.type_id() == numpy_type_id) {
    cpg_array *x = elements_of(value);
    const cpg_shape shape = numpy_shape(x, axis);
    cpg_span spans[CPG_MAX_RANK];
    for (int k = 0; k < shape.rank; k++) spans[k] = {0, 1, shape.dims[k]};
    spans[axis] = {count > 0 ? start : 0, 1, count};
    cpg_scope s = cpg_open_scope();
    x = cpg_in_reshape(&s, x, shape);
    expect(cpg_close_scope(&s, CPG_IN(&s, cpg_slice, x, spans), &x));
    const octave_value owner = adopt(x);
    return with_elements(value, x);
  }
  values places(std::max<octave_idx_type>(size_of(value).ndims(), axis + 1), octave_value(":"));
  places(axis) = call_function(
      "colon", ovl(static_cast<double>(start + 1), static_cast<double>(start + count)), 1)(0);
  return octave_value(value).subsref("(", {places}, 1)(0);
}

// One part for each rank. The first ones are longer, if they cannot all be as long.
std::vector<octave_value> split(const octave_value &value, int axis) {
  if (rank_count == 1) return {value};
  const dim_vector size = size_of(value);
  const int64_t length = axis < size.ndims() ? size(axis) : 1;
  std::vector<octave_value> parts;
  for (int64_t k = 0, start = 0; k < rank_count; k++) {
    const int64_t count = length / rank_count + (k < length % rank_count);
    parts.push_back(part_of(value, axis, start, count));
    start += count;
  }
  return parts;
}

int last_long_axis(const octave_value &value) {
  const dim_vector size = size_of(value);
  int axis = static_cast<int>(size.ndims()) - 1;
  while (axis > 0 && size(axis) == 1) axis--;
  return size(axis) == 1 ? 1 : axis;
}

// Lengths along `axis` may differ, and [] joins anything.
void claim_joinable(claim &own, const octave_value &value, int axis) {
  own.shown = outline(value);
  if (value.dims() != dim_vector(0, 0) || !value.is_double_type() || is_numpy(&value.get_rep()))
    own.compared = outline(value, axis);
}

} // namespace

values wait_for_all(const values &given) {
  prepare([&] { expect_arguments(given, 0, 0, "()"); });
  agree({"spmdBarrier", "", "", ""});
  return values();
}

values broadcast(const values &given) {
  int source = 0;
  prepare([&] {
    expect_arguments(given, 1, 2, "(SOURCE, X), or (SOURCE) on the other ranks");
    source = rank_from(given(0), "SOURCE");
    if (source == own_rank && given.length() < 2) refuse("the source must give X");
  });
  agree({"spmdBroadcast from " + rank_text(source), "", "", ""});
  const std::vector<octave_value> for_each(rank_count,
                                           source == own_rank ? given(1) : octave_value());
  return ovl(swap_values(for_each, true)[source]);
}

values concatenate(const values &given) {
  claim own;
  int axis = 1, target = everyone;
  prepare([&] {
    expect_arguments(given, 1, 3, "(X), (X, DIM) or (X, DIM, TARGET)");
    if (given.length() > 1) axis = axis_from(given(1), "DIM");
    own.operation = "spmdCat" + along(axis);
    target = target_from(given, 2, own.operation);
    claim_joinable(own, given(0), axis);
  });
  agree(own);
  const std::vector<octave_value> parts = collect(given(0), target);
  return ovl(parts.empty() ? octave_value(Matrix()) : joined(axis, parts));
}

values reduce_and_scatter(const values &given) {
  claim own;
  octave_value function;
  std::vector<octave_value> parts;
  prepare([&] {
    const int first = !given.empty() && given(0).is_function_handle();
    expect_arguments(given, first + 1, first + 2, "(X), (X, DIM), (FCN, X) or (FCN, X, DIM)");
    if (first) function = given(0);
    const octave_value &x = given(first);
    const int axis =
        given.length() > first + 1 ? axis_from(given(first + 1), "DIM") : last_long_axis(x);
    own.operation = "spmdReduceScatter by " + operation_named(function) + along(axis);
    own.compared = is_elementwise(function) ? outline_deeply(x) : outline(x);
    parts = split(x, axis);
  });
  agree(own);
  return ovl(fold(function, swap_values(parts)));
}

values trade(const values &given) {
  claim own = {"spmdAllToAll", "", "", ""};
  std::vector<octave_value> parts;
  int joining = 0;
  prepare([&] {
    if (given.length() != 1) {
      expect_arguments(given, 3, 3, "(C) or (X, SPLIT_DIM, CAT_DIM)");
      const int splitting = axis_from(given(1), "SPLIT_DIM");
      joining = axis_from(given(2), "CAT_DIM");
      own.operation += ", splitting" + along(splitting) + " and joining" + along(joining) + ",";
      own.shown = outline(given(0));
      own.compared = outline(given(0), joining);
      parts = split(given(0), splitting);
      return;
    }
    if (!given(0).iscell() || given(0).numel() != rank_count)
      refuse("C must be a cell with an element for each rank, of which there are " +
             std::to_string(rank_count));
    const Cell items = given(0).cell_value();
    parts.assign(items.data(), items.data() + rank_count);
  });
  agree(own);
  parts = swap_values(parts);
  if (given.length() != 1) return ovl(joined(joining, parts));
  Cell items(given(0).dims());
  std::copy(parts.begin(), parts.end(), items.fortran_vec());
  return ovl(items);
}

} // namespace cpgpu::ranks
