// The value type of diagonal and permutation matrices on the device. See mex/compact_values.h.
#include "held_value.h"
#include "mex/compact_values.h"

namespace cpgpu {
namespace {

class compact_value final : public held_value {
public:
  explicit compact_value(const cpg_compact &matrix) : m_matrix(matrix) {
    cpg_retain(m_matrix.elements);
  }
  ~compact_value() override { cpg_release(m_matrix.elements); }

  const cpg_compact &matrix() const { return m_matrix; }
  cpg_dtype dtype() const override {
    return m_matrix.permutes ? CPG_FLOAT64 : cpg_dtype_of(m_matrix.elements);
  }
  octave_value on_host() const override {
    const octave_value elements = download(m_matrix.elements);
    if (!m_matrix.permutes) return elements.diag(m_matrix.rows, m_matrix.columns);
    return PermMatrix(elements.octave_idx_type_vector_value(), false, false);
  }

  octave_base_value *clone() const override { return new compact_value(m_matrix); }
  octave_base_value *empty_clone() const override { return expanded(self()).empty_clone(); }
  int type_id() const override { return compact_type_id; }
  bool iscomplex() const override { return settled_example().iscomplex(); }

  dim_vector dims() const override { return dim_vector(m_matrix.rows, m_matrix.columns); }
  std::size_t byte_size() const override {
    return cpg_count(m_matrix.elements) * cpg_dtype_size(cpg_dtype_of(m_matrix.elements));
  }
  MatrixType matrix_type() const override { return example().matrix_type(); }
  MatrixType matrix_type(const MatrixType &) const override { return matrix_type(); }

  octave_value full_value() const override { return expanded(self()); }
  octave_value reshape(const dim_vector &size) const override { return full_value().reshape(size); }
  octave_value subsasgn(const std::string &type, const subscripts &places,
                        const octave_value &value) override {
    static const cpg_command *const assign = find_command("assign", CPG_COMPACT);
    if (type != "(") return assign_on_host(type, places, value);
    operands arguments = operands_of(places.front());
    arguments.insert(arguments.begin(), {this, &value.get_rep()});
    if (const attempt run(assign, arguments, 1); run.done()) return run.result();
    return full_value().subsasgn(type, places, value);
  }

  void print(std::ostream &stream, bool as_read_syntax) override {
    shown(as_read_syntax).print(stream, as_read_syntax);
  }
  void print_raw(std::ostream &stream, bool as_read_syntax) const override {
    shown(as_read_syntax).print_raw(stream, as_read_syntax);
  }

private:
  const octave_value &example() const override {
    // Never destroyed: at exit, Octave has gone by the time that statics do.
    static const auto *const examples = new octave_value[5]{
        PermMatrix(2), DiagMatrix(2, 2, 1), FloatDiagMatrix(2, 2, 1),
        ComplexDiagMatrix(2, 2, Complex(0, 1)), FloatComplexDiagMatrix(2, 2, FloatComplex(0, 1))};
    const bool single = cpg_real_dtype(dtype()) == CPG_FLOAT32;
    return examples[m_matrix.permutes ? 0 : 1 + single + 2 * cpg_is_complex(dtype())];
  }
  const octave_value &settled_example() const override {
    check(cpg_narrow(m_matrix.elements), "gpuarray");
    return example();
  }
  octave_value shown(bool as_read_syntax) const {
    return numel() <= most_elements_shown || as_read_syntax ? looked_at(self()) : full_value();
  }

  const cpg_compact m_matrix;
};

octave_value host_elements(const octave_base_value &matrix) {
  if (matrix.is_perm_matrix())
    return int64NDArray(matrix.perm_matrix_value().transpose().col_perm_vec().as_column());
  // Octave would take a diagonal matrix of one row or column for a vector.
  return std::min(matrix.rows(), matrix.columns()) == 1 ? matrix.fast_elem_extract(0)
                                                        : matrix.diag();
}

} // namespace

octave_value expanded(const octave_value &value) {
  if (value.type_id() != compact_type_id) return value;
  cpg_array *full = nullptr;
  check(cpg_value_to_array(as_c_value(value), &full), "gpuarray");
  return adopt(full);
}

} // namespace cpgpu

using namespace cpgpu;

cpg_status cpg_value_compact(const cpg_value *value, cpg_compact *matrix, cpg_array **out) {
  const octave_base_value &rep = rep_of(value);
  if (rep.type_id() == compact_type_id) {
    *matrix = static_cast<const compact_value &>(rep).matrix();
    *out = cpg_retain(matrix->elements);
    return CPG_OK;
  }
  return guarded([&] {
    const octave_value elements = host_elements(rep);
    CPG_TRY(cpg_value_to_operand(as_c_value(elements), out));
    *matrix = {rep.rows(), rep.columns(), rep.is_perm_matrix(), *out};
    return CPG_OK;
  });
}

bool cpg_results_add_compact(cpg_results *results, const cpg_compact *matrix) {
  return succeeds([&] { results->values.push_back(octave_value(new compact_value(*matrix))); });
}
