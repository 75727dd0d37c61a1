// Octave's sparse factors, in the form in which the core keeps them for a matrix that comes again.
#include "mex/handle/handle.h"
#include "mex/sparse_values.h"

#include <octave/builtin-defun-decls.h>
#include <octave/quit.h>

#include <memory>

namespace cpgpu {
namespace {

struct host_factors {
  virtual ~host_factors() = default;
  virtual void solve(void *column, void *work) const = 0;
};

// `a(rows, columns)` is `lower * upper`. With no upper factor, that is the lower one's adjoint.
template <typename Matrix> class sparse_factors final : public host_factors {
  using element = typename Matrix::element_type;
  using position = octave_idx_type;

public:
  explicit sparse_factors(const octave_value_list &parts)
      : m_lower(octave_value_extract<Matrix>(parts(0))),
        m_upper(parts(1).is_defined() ? octave_value_extract<Matrix>(parts(1)) : Matrix()),
        m_rows(parts(2).index_vector().as_array()), m_columns(parts(3).index_vector().as_array()) {}

  bool is_regular() const {
    for (position j = 0; j < m_lower.cols(); j++)
      if (m_lower.cidx(j) == m_lower.cidx(j + 1) || m_lower.ridx(m_lower.cidx(j)) != j)
        return false;
    for (position j = 0; j < m_upper.cols(); j++)
      if (m_upper.cidx(j) == m_upper.cidx(j + 1) || m_upper.ridx(m_upper.cidx(j + 1) - 1) != j)
        return false;
    return true;
  }

  int64_t bytes() const { return static_cast<int64_t>(m_lower.byte_size() + m_upper.byte_size()); }

  void solve(void *column, void *work) const override {
    auto *given = static_cast<element *>(column), *x = static_cast<element *>(work);
    const position n = m_lower.rows(), *rows = m_rows.data(), *columns = m_columns.data();
    for (position k = 0; k < n; k++) x[k] = given[rows[k]];
    eliminate(m_lower, false, x);
    if (m_upper.isempty())
      solve_adjoint(m_lower, x);
    else
      eliminate(m_upper, true, x);
    for (position k = 0; k < n; k++) given[columns[k]] = x[k];
  }

private:
  static void eliminate(const Matrix &triangle, bool upper, element *x) {
    const position n = triangle.cols(), *starts = triangle.cidx(), *rows = triangle.ridx();
    const element *values = triangle.data();
    for (position step = 0; step < n; step++) {
      const position j = upper ? n - 1 - step : step;
      const position first = starts[j] + !upper, end = starts[j + 1] - upper;
      const element known = x[j] /= values[upper ? end : first - 1];
      for (position k = first; k < end; k++) x[rows[k]] -= values[k] * known;
    }
  }

  // Memory is read backwards throughout, which the processor can foresee.
  static void solve_adjoint(const Matrix &lower, element *x) {
    const position *starts = lower.cidx(), *rows = lower.ridx();
    const element *values = lower.data();
    for (position j = lower.cols() - 1; j >= 0; j--) {
      element sum = x[j];
      for (position k = starts[j + 1] - 1; k > starts[j]; k--)
        sum -= octave::math::conj(values[k]) * x[rows[k]];
      x[j] = sum / values[starts[j]];
    }
  }

  const Matrix m_lower, m_upper;
  const Array<position> m_rows, m_columns;
};

octave_value_list factors_of(const octave_value &a, bool hermitian) {
  const one_team alone;
  if (hermitian) {
    const octave_value_list parts = octave::Fchol(ovl(a, "vector", "lower"), 3);
    if (!parts(1).is_true()) return ovl(parts(0), octave_value(), parts(2), parts(2));
  }
  return octave::Flu(ovl(a, "vector"), 4);
}

template <typename Matrix>
host_factors *kept_factors(const octave_value_list &parts, int64_t *bytes) {
  auto factors = std::make_unique<sparse_factors<Matrix>>(parts);
  *bytes = factors->bytes();
  return factors->is_regular() ? factors.release() : nullptr;
}

void *factor_on_host(cpg_sparse *a, bool hermitian, int64_t *bytes) {
  try {
    octave_value host = sparse_on_host(a);
    if (host.islogical()) host = host.sparse_matrix_value();
    const octave_value_list parts = factors_of(host, hermitian);
    return host.iscomplex() ? kept_factors<SparseComplexMatrix>(parts, bytes)
                            : kept_factors<SparseMatrix>(parts, bytes);
  } catch (const octave::interrupt_exception &) {
    // It must not unwind through the core, which will find it pending.
    octave_interrupt_state = 1;
    return nullptr;
  } catch (const std::exception &) {
    return nullptr;
  }
}

} // namespace
} // namespace cpgpu

const cpg_host_solver cpg_octave_solver = {
    cpgpu::factor_on_host,
    [](const void *factors, void *column, void *work) {
      static_cast<const cpgpu::host_factors *>(factors)->solve(column, work);
    },
    [](void *factors) { delete static_cast<cpgpu::host_factors *>(factors); },
    cpgpu::host_may_work};
