// The value type of sparse matrices on the device, and the choice of a command for them.
//
// `class` calls such a value "gpuarray", but Octave finds its methods under another name, which
// takes precedence. So no method that was written for full arrays is ever given a sparse one.
#include "held_value.h"
#include "mex/sparse_values.h"

#include <octave/ov-cx-sparse.h>

namespace cpgpu {
namespace {

template <typename Matrix> Matrix read_matrix(cpg_sparse *a) {
  check(cpg_sparse_list(a), "gather");
  const octave_idx_type rows = cpg_sparse_dim(a, 0), columns = cpg_sparse_dim(a, 1);
  const octave_idx_type count = cpg_sparse_count(a);
  Matrix host(rows, columns, count);
  std::vector<int64_t> places(count);
  cpg_array *values = cpg_sparse_values(a);
  refuse_traced(values);
  check(cpg_download(cpg_sparse_places(a), CPG_INT64, places.data()), "gather");
  check(cpg_download(values, cpg_dtype_of(values), host.xdata()), "gather");
  octave_idx_type k = 0;
  for (octave_idx_type column = 0; column < columns; column++) {
    for (; k < count && places[k] < (column + 1) * rows; k++)
      host.xridx(k) = places[k] - column * rows;
    host.xcidx(column + 1) = k;
  }
  return host;
}

// The usual constructor would drop imaginary parts that are all zero.
octave_value staying_complex(const SparseComplexMatrix &host) {
  return octave_value(new octave_sparse_complex_matrix(host));
}

// Most matrices are moved only to be multiplied by, and sorting their elements into rows on the
// device would take several times their memory. Stored zeros are left to the general way.
template <typename Matrix> bool suits_rows(const Matrix &host) {
  const octave_idx_type count = host.nnz();
  return !std::is_same_v<Matrix, SparseBoolMatrix> && count > 0 && host.rows() / 4 <= count &&
         std::max({count, host.rows(), host.cols()}) < INT32_MAX &&
         std::count(host.data(), host.data() + count, typename Matrix::element_type()) == 0;
}

template <typename Matrix>
cpg_status write_rows(const Matrix &host, cpg_dtype dtype, cpg_sparse **out) {
  const Matrix transpose = host.transpose();
  const std::vector<int32_t> starts(transpose.cidx(), transpose.cidx() + host.rows() + 1);
  const std::vector<int32_t> indices(transpose.ridx(), transpose.ridx() + host.nnz());
  return cpg_sparse_upload_rows(dtype, host.rows(), host.cols(), starts.data(), indices.data(),
                                transpose.data(), out);
}

// Sends Octave's own indices, since filling a fresh array takes the host longer than that.
template <typename Matrix> cpg_status write_places(const Matrix &host, cpg_array **out) {
  const cpg_dtype index = sizeof(octave_idx_type) == sizeof(int64_t) ? CPG_INT64 : CPG_INT32;
  const cpg_shape stored = {1, {host.nnz()}}, columns = {1, {host.cols()}};
  cpg_scope s = cpg_open_scope();
  cpg_array *rows = cpg_in_cast(&s, CPG_IN(&s, cpg_upload, index, &stored, host.ridx()), CPG_INT64);
  if (host.nnz() == 0) return cpg_close_scope(&s, rows, out);
  cpg_array *ends = CPG_IN(&s, cpg_upload, index, &columns, host.cidx() + 1);
  ends = cpg_in_cast(&s, ends, CPG_INT64);
  cpg_array *numbers = cpg_in_iota(&s, stored);
  cpg_array *column = CPG_IN(&s, cpg_search, ends, numbers);
  cpg_array *before = cpg_in_binary(&s, CPG_OP_wrap_times, column, cpg_in_int64(&s, host.rows()));
  return cpg_close_scope(&s, cpg_in_binary(&s, CPG_OP_wrap_plus, rows, before), out);
}

template <typename Matrix>
cpg_status write_matrix(const Matrix &host, cpg_dtype dtype, bool listed, cpg_sparse **out) {
  CPG_TRY(cpg_sparse_check_size(host.rows(), host.cols()));
  if (!listed && suits_rows(host)) return write_rows(host, dtype, out);
  const cpg_shape shape = {1, {host.nnz()}};
  cpg_scope s = cpg_open_scope();
  cpg_array *places = CPG_IN(&s, write_places, host);
  cpg_array *values = CPG_IN(&s, cpg_upload, dtype, &shape, host.data());
  CPG_DO(&s, cpg_sparse_from_entries(host.rows(), host.cols(), places, values, out));
  return cpg_close_scope(&s, nullptr, nullptr);
}

class sparse_value final : public held_value {
public:
  explicit sparse_value(cpg_sparse *a) : m_matrix(a) {}
  ~sparse_value() override { cpg_sparse_release(m_matrix); }

  cpg_sparse *matrix() const { return m_matrix; }
  cpg_dtype dtype() const override { return cpg_sparse_dtype(m_matrix); }
  octave_value on_host() const override {
    if (dtype() == CPG_BOOL) return read_matrix<SparseBoolMatrix>(m_matrix);
    if (dtype() == CPG_FLOAT64) return read_matrix<SparseMatrix>(m_matrix);
    return staying_complex(read_matrix<SparseComplexMatrix>(m_matrix));
  }

  octave_base_value *clone() const override {
    return new sparse_value(cpg_sparse_retain(m_matrix));
  }
  octave_base_value *empty_clone() const override { return uploaded(example()).get_rep().clone(); }

  int type_id() const override { return sparse_type_id; }
  bool issparse() const override { return true; }

  dim_vector dims() const override {
    return dim_vector(cpg_sparse_dim(m_matrix, 0), cpg_sparse_dim(m_matrix, 1));
  }
  octave_idx_type nnz() const override { return cpg_sparse_count(m_matrix); }
  octave_idx_type nzmax() const override { return std::max<octave_idx_type>(nnz(), 1); }
  std::size_t byte_size() const override {
    return (columns() + 1 + nzmax()) * sizeof(octave_idx_type) + nzmax() * cpg_dtype_size(dtype());
  }

  octave_value full_value() const override { return call("full", ovl(self())); }
  octave_value reshape(const dim_vector &size) const override {
    RowVector lengths(size.ndims());
    for (int axis = 0; axis < size.ndims(); axis++) lengths(axis) = static_cast<double>(size(axis));
    return call("reshape", ovl(self(), lengths));
  }
  octave_value subsasgn(const std::string &type, const subscripts &places,
                        const octave_value &value) override {
    if (type == "(" && !places.front().empty()) {
      operands arguments = {this};
      if (!value.isnull()) arguments.push_back(&value.get_rep());
      for (const auto *place : operands_of(places.front())) arguments.push_back(place);
      const attempt run(find_command(value.isnull() ? "delete" : "assign"), arguments, 1);
      if (run.done()) return run.result();
    }
    return assign_on_host(type, places, value);
  }

  void print(std::ostream &stream, bool as_read_syntax) override {
    print_raw(stream, as_read_syntax);
    stream << '\n';
  }
  void print_raw(std::ostream &stream, bool as_read_syntax) const override {
    if (nnz() <= most_elements_shown || as_read_syntax)
      looked_at(self()).print_raw(stream, as_read_syntax);
    else
      stream << indentation() << "  " << dims().str() << " sparse gpuarray of "
             << cpg_class_name(dtype()) << ", with " << nnz() << " nonzero elements";
  }

private:
  const octave_value &example() const override {
    // Never destroyed: at exit, Octave has gone by the time that statics do.
    static const auto *const examples = new octave_value[3]{SparseBoolMatrix(), SparseMatrix(),
                                                            staying_complex(SparseComplexMatrix())};
    return examples[dtype() == CPG_BOOL ? 0 : 1 + iscomplex()];
  }

  cpg_sparse *const m_matrix;
};

bool is_sparse_on_device(const octave_base_value *value) {
  return value->type_id() == sparse_type_id;
}

// Sums, writes and brackets take these for sparse matrices. Products and quotients have rules for
// them.
octave_value beside_sparse(const octave_value &compact, std::string_view name) {
  if (among(name, "mldivide mrdivide mtimes")) return compact;
  const bool adds =
      (name == "plus" || name == "minus") && compact.matrix_type().type() == MatrixType::Diagonal;
  if (!compact.is_double_type() || !(adds || among(name, "assign horzcat kron vertcat")))
    return expanded(uploaded(compact));
  return call_function("sparse", uploaded(compact), 1)(0);
}

// A product with a full matrix makes do with compressed rows.
bool needs_elements(std::string_view name, const operands &arguments) {
  if (name != "mtimes" || arguments.size() != 2) return name != "gpuarray";
  return arguments[0]->numel() == 1 || arguments[1]->numel() == 1 || is_compact(arguments[0]) ||
         is_compact(arguments[1]) || (arguments[0]->issparse() && arguments[1]->issparse());
}

// The first argument that is a subscript, or else the end.
size_t first_subscript(std::string_view name, size_t count) {
  return name == "assign" ? 2 : name == "index" || name == "delete" ? 1 : count;
}

// A mask may be far too large to be made full.
octave_value as_subscript(const octave_value &sparse) {
  return call_function(sparse.islogical() ? "find" : "full", sparse, 1)(0);
}

} // namespace

octave_value sparse_on_host(cpg_sparse *a) { return sparse_value(cpg_sparse_retain(a)).on_host(); }

octave_value uploaded_sparse(const octave_value &host, bool listed) {
  cpg_sparse *a = nullptr;
  const cpg_status status =
      host.islogical() ? write_matrix(host.sparse_bool_matrix_value(), CPG_BOOL, listed, &a)
      : host.iscomplex()
          ? write_matrix(host.sparse_complex_matrix_value(), CPG_COMPLEX128, listed, &a)
          : write_matrix(host.sparse_matrix_value(), CPG_FLOAT64, listed, &a);
  if (status == CPG_ERROR_LIMIT) return host;
  check(status, "gpuarray");
  return octave_value(new sparse_value(a));
}

const cpg_command *command_for_sparse(const cpg_command *command, operands &arguments,
                                      std::list<octave_value> &made) {
  const std::string_view name = command->name;
  const auto replace = [&](const octave_base_value *&argument, const octave_value &value) {
    argument = &made.emplace_back(value).get_rep();
  };
  // The shape that is left of a full array depends on the form of the subscript.
  if (name == "delete" && !arguments[0]->issparse()) return nullptr;
  const size_t first = first_subscript(name, arguments.size());
  for (size_t k = first; k < arguments.size(); k++)
    if (arguments[k]->issparse()) replace(arguments[k], as_subscript(shared(*arguments[k])));
  if (first < arguments.size() && !arguments[0]->issparse() && !arguments[first - 1]->issparse())
    return std::any_of(arguments.begin(), arguments.end(), is_compact) ? nullptr : command;
  const cpg_command *found = find_command(name, CPG_SPARSE);
  if (!found)
    return std::any_of(arguments.begin(), arguments.end(), is_sparse_on_device) ? nullptr : command;
  const bool listed = needs_elements(name, arguments);
  for (auto &argument : arguments) {
    const octave_value given = shared(*argument);
    if (is_compact(argument)) replace(argument, beside_sparse(given, name));
    if (is_sparse_on_device(argument) || !argument->issparse()) continue;
    replace(argument, name != "gpuarray" ? sparse_operand(given, listed) : uploaded_sparse(given));
    if (is_sparse_on_device(argument)) continue;
    if (name == "gpuarray") check(CPG_ERROR_LIMIT, "gpuarray");
    return nullptr;
  }
  if (listed)
    for (const octave_base_value *argument : arguments)
      if (is_sparse_on_device(argument))
        check(cpg_sparse_list(static_cast<const sparse_value *>(argument)->matrix()),
              command->name);
  return found;
}

} // namespace cpgpu

cpg_sparse *cpg_value_sparse(const cpg_value *value) {
  using namespace cpgpu;
  if (!value || !is_sparse_on_device(&rep_of(value))) return nullptr;
  return static_cast<const sparse_value &>(rep_of(value)).matrix();
}

bool cpg_results_add_sparse(cpg_results *results, cpg_sparse *a) {
  auto *value = new (std::nothrow) cpgpu::sparse_value(a);
  if (!value) cpg_sparse_release(a);
  return value && cpgpu::succeeds([&] { results->values.push_back(octave_value(value)); });
}
