// The linear algebra that the host does sooner, wherever its operands are.
#include "resident.h"

#include <omp.h>

extern "C" __attribute__((weak)) int openblas_get_parallel();

namespace cpgpu {
namespace {

template <typename Matrix> bool has_neighbour(const Matrix &a, octave_idx_type column) {
  return a.cidx(column + 1) - a.cidx(column) > 1;
}

// The row of the element that is next to the diagonal.
template <typename Matrix>
octave_idx_type neighbour(const Matrix &a, octave_idx_type column, bool upper) {
  return a.ridx(upper ? a.cidx(column + 1) - 2 : a.cidx(column) + 1);
}

// The longest chain of unknowns that each need their neighbour. It is the depth of a lower
// Cholesky factor's tree, is never more than the depth, and takes one look at each column.
template <typename Matrix> octave_idx_type chain_length(const Matrix &a, bool upper) {
  const octave_idx_type n = a.cols();
  std::vector<octave_idx_type> lengths(n, 1);
  for (octave_idx_type step = 0; step < n; step++) {
    const octave_idx_type column = upper ? step : n - 1 - step;
    if (has_neighbour(a, column)) lengths[column] += lengths[neighbour(a, column, upper)];
  }
  return *std::max_element(lengths.begin(), lengths.end());
}

// One such chain. It is often long enough to decide, and is found in far fewer looks.
template <typename Matrix> octave_idx_type first_chain_length(const Matrix &a, bool upper) {
  octave_idx_type length = 1;
  for (octave_idx_type column = upper ? a.cols() - 1 : 0; has_neighbour(a, column); length++)
    column = neighbour(a, column, upper);
  return length;
}

template <typename Matrix> bool is_deeper(const Matrix &a, bool upper, octave_idx_type levels) {
  return first_chain_length(a, upper) > levels || chain_length(a, upper) > levels;
}

// Of a host sparse matrix, which keeps what is found, as it does when Octave solves with it.
MatrixType structure_of(const octave_value &a) {
  if (a.rows() != a.columns() || a.rows() == 0 || a.islogical()) return MatrixType::Rectangular;
  MatrixType known = a.matrix_type();
  if (a.iscomplex())
    known.type(a.sparse_complex_matrix_value());
  else
    known.type(a.sparse_matrix_value());
  a.matrix_type(known);
  return known;
}

bool is_sparse_triangle(const octave_value &a) {
  const int type = structure_of(a).type();
  return type == MatrixType::Upper || type == MatrixType::Lower;
}

// The host solves these with no factorization, or has found them singular.
bool needs_no_factors(const octave_value &a) {
  const int type = structure_of(a).type();
  return type == MatrixType::Permuted_Diagonal || type == MatrixType::Permuted_Upper ||
         type == MatrixType::Permuted_Lower ||
         (type == MatrixType::Rectangular && a.rows() == a.columns() && !a.islogical());
}

// Whether the host would factor it in the time of sending it.
bool is_cheaply_factored(const octave_value &a) {
  constexpr octave_idx_type least_count = 20000;
  const MatrixType type = structure_of(a);
  return type.isbanded() || type.is_tridiagonal() ||
         (a.nnz() < least_count && !type.isdiag() && !is_sparse_triangle(a) &&
          !type.is_rectangular());
}

bool is_deep(const octave_value &a, octave_idx_type sides) {
  if (!is_sparse_triangle(a)) return false;
  const bool upper = a.matrix_type().type() == MatrixType::Upper;
  const octave_idx_type levels = cpg_sparse_most_levels(a.rows(), a.nnz(), sides);
  return a.iscomplex() ? is_deeper(a.sparse_complex_matrix_value(), upper, levels)
                       : is_deeper(a.sparse_matrix_value(), upper, levels);
}

} // namespace

bool host_may_work() {
  const char *setting = getenv("CPGPU_HOST_WORK");
  return !setting || std::string_view(setting) != "0";
}

one_team::one_team() : m_levels(omp_get_max_active_levels()) {
  constexpr int has_own_threads = 1; // rather than OpenMP's, which it would wait for in vain
  if (openblas_get_parallel && openblas_get_parallel() == has_own_threads)
    omp_set_max_active_levels(0);
}

one_team::~one_team() { omp_set_max_active_levels(m_levels); }

bool is_small_algebra(const octave_value_list &arguments) {
  constexpr octave_idx_type most_elements = 4096;
  const auto needs_device = [](const octave_value &x) {
    return x.issparse() || is_numpy(&x.get_rep()) || x.numel() > most_elements || holds_traced(x);
  };
  return !any_of(arguments, needs_device) && host_may_work();
}

octave_value_list tell_small_algebra(const octave_value_list &arguments, int /*wanted*/) {
  return ovl(is_small_algebra(arguments));
}

// Joining them on the device costs less than a second wait.
octave_value_list gathered_pair(const octave_value &a, const octave_value &b) {
  const auto stands_alone = [](const octave_value &x) {
    return x.type_id() != device_type_id || x.isempty() ||
           !cpg_is_floating(cpg_dtype_of(array_of(x.get_rep())));
  };
  if (stands_alone(a) || stands_alone(b) || a.is_single_type() != b.is_single_type())
    return gathered(ovl(a, b));
  cpg_scope scope = cpg_open_scope();
  cpg_array *const parts[] = {cpg_in_flatten(&scope, array_of(a.get_rep())),
                              cpg_in_flatten(&scope, array_of(b.get_rep()))};
  cpg_array *joined = nullptr;
  check(cpg_close_scope(&scope, CPG_IN(&scope, cpg_concatenate, 0, 2, parts), &joined), "gather");
  octave_value both = gathered(adopt(joined));
  const auto part = [&](octave_idx_type first, const octave_value &like) {
    const octave_value places(octave::idx_vector(first, first + like.numel()));
    octave_value own = both.index_op(ovl(places)).reshape(like.dims());
    own.maybe_mutate();
    return own;
  };
  return ovl(part(0, a), part(a.numel(), b));
}

// Sending and analysing a matrix takes as long as the host does over some twenty columns.
bool is_fleeting_divisor(const octave_base_value &divisor, const octave_base_value &dividend) {
  constexpr octave_idx_type least_sides = 32;
  if (!divisor.issparse() || dividend.issparse() || dividend.columns() >= least_sides) return false;
  const octave_value a = shared(divisor);
  if (is_device(a) || !host_may_work() || holds_traced(shared(dividend))) return false;
  // Its first solve finds its structure.
  if (a.matrix_type().is_unknown() && is_cheaply_factored(a)) return true;
  // The evaluator and `a` hold it, and no variable does.
  return a.get_count() == 2 && is_sparse_triangle(a);
}

bool is_host_quotient(const octave_value &divisor, const octave_value &dividend, bool from_left) {
  if (divisor.issparse())
    return !is_device(divisor) && host_may_work() && !holds_traced(dividend) &&
           (needs_no_factors(divisor) ||
            (from_left && !dividend.issparse() && is_deep(divisor, dividend.columns())));
  return divisor.numel() > 1 && !is_compact(&divisor.get_rep()) &&
         is_small_algebra(ovl(divisor, dividend));
}

} // namespace cpgpu
