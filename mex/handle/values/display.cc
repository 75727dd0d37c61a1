// Printing a device array: a small one as the host does, and only the corners of a large one.
#include "mex/handle/handle.h"

#include <octave/pr-flt-fmt.h>

#include <iomanip>
#include <ostream>

namespace cpgpu {
namespace {

constexpr int64_t corner_length = 3;

bool is_abridged(int64_t length) { return length > 2 * corner_length; }

cpg_array *ends_of(cpg_scope *scope, cpg_array *x, int axis) {
  if (!x || !is_abridged(cpg_dim(x, axis))) return x;
  cpg_span spans[] = {{0, 1, cpg_dim(x, 0)}, {0, 1, cpg_dim(x, 1)}};
  cpg_array *ends[2];
  spans[axis].count = corner_length;
  ends[0] = CPG_IN(scope, cpg_slice, x, spans);
  spans[axis].start = cpg_dim(x, axis) - corner_length;
  ends[1] = CPG_IN(scope, cpg_slice, x, spans);
  return CPG_IN(scope, cpg_concatenate, axis, 2, ends);
}

// Of the array seen as `x(:,:)`.
octave_value read_corners(cpg_array *x, int64_t rows, int64_t columns) {
  cpg_scope scope = cpg_open_scope();
  cpg_array *matrix = cpg_in_reshape(&scope, x, cpg_shape{2, {rows, columns}});
  cpg_array *corners = nullptr;
  check(cpg_close_scope(&scope, ends_of(&scope, ends_of(&scope, matrix, 0), 1), &corners), "disp");
  return gathered(adopt(corners));
}

void print_corners(std::ostream &stream, cpg_array *x, const std::string &indent) {
  const int64_t rows = cpg_dim(x, 0), columns = cpg_count(x) / rows;
  const octave_value corners = read_corners(x, rows, columns);
  const float_display_format format = corners.get_edit_display_format();
  std::vector<std::string> texts;
  int width = 3;
  for (octave_idx_type i = 0; i < corners.rows(); i++)
    for (octave_idx_type j = 0; j < corners.columns(); j++) {
      texts.push_back(corners.edit_display(format, i, j));
      width = std::max(width, static_cast<int>(texts.back().size()));
    }

  stream << indent << "  " << dims_of(x).str() << " gpuarray of " << cpg_class_name(cpg_dtype_of(x))
         << ", of which the corners are:\n\n";
  auto text = texts.begin();
  for (octave_idx_type i = 0; i < corners.rows(); i++) {
    if (i == corner_length && is_abridged(rows))
      stream << indent << std::setw(width + 2) << "..." << '\n';
    stream << indent;
    for (octave_idx_type j = 0; j < corners.columns(); j++) {
      if (j == corner_length && is_abridged(columns)) stream << "  ...";
      stream << std::setw(width + 2) << *text++;
    }
    stream << '\n';
  }
}

} // namespace

void print_array(std::ostream &stream, cpg_array *x, const std::string &indent, bool raw,
                 bool as_read_syntax) {
  const looking only;
  if (cpg_count(x) > most_elements_shown && !as_read_syntax)
    print_corners(stream, x, indent);
  else if (raw)
    download(x).print_raw(stream, as_read_syntax);
  else
    download(x).print(stream, as_read_syntax);
}

} // namespace cpgpu
