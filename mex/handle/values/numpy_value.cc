// The value type of arrays under NumPy's rules. To Octave's questions, it answers as its gathered
// value would.
#include "held_value.h"

namespace cpgpu {
namespace {

cpg_array *under_octave_rules(cpg_array *x) {
  cpg_scope scope = cpg_open_scope();
  if (cpg_dtype_of(x) == CPG_FLOAT16) x = cpg_in_cast(&scope, x, CPG_FLOAT32);
  cpg_shape shape;
  if (x && cpg_rank(x) == 1)
    x = cpg_in_reshape(&scope, x, cpg_shape{2, {1, cpg_count(x)}});
  else if (x && cpg_rank(x) > 2 && shape_from(dims_of(x), &shape) && shape.rank < cpg_rank(x))
    x = cpg_in_reshape(&scope, x, shape);
  check(cpg_close_scope(&scope, x, &x), "gpuarray");
  cpg_declare_complex(x);
  return x;
}

const char *const methods =
    "all any argmax argmin argpartition argsort astype choose clip compress conj conjugate copy "
    "cumprod cumsum "
    "diagonal dot flatten max mean min nonzero prod ptp ravel repeat reshape round searchsorted "
    "squeeze std sum swapaxes take trace transpose var";

octave_value_list call_cp(const std::string &name, const octave_value_list &arguments, int wanted) {
  const std::string full_name = "cp." + name;
  if (const cpg_command *command = find_command(full_name))
    return run_or_raise(command, operands_of(arguments), wanted);
  return call_function(full_name, arguments, wanted);
}

// Whether a subscript takes exactly one axis.
bool takes_one_axis(const octave_value &subscript) {
  if (subscript.is_string()) {
    const std::string text = subscript.rows() == 1 ? subscript.string_value() : "";
    return text.find_first_of(",.") == std::string::npos &&
           text.find_first_of(":0123456789") != std::string::npos;
  }
  if (!subscript.islogical()) return true;
  const cpg_array *mask = cpg_value_numpy(as_c_value(subscript));
  return mask ? cpg_rank(mask) == 1
              : subscript.ndims() == 2 && subscript.rows() == 1 && subscript.numel() != 1;
}

// The latest subscript that has used `end` and has yet to be applied.
struct {
  const cpg_array *array = nullptr;
  int position = 0;
} pending_end;

class numpy_value final : public array_value {
public:
  explicit numpy_value(cpg_array *x) : array_value(cpg_retain(x)) { cpg_declare_complex(x); }

  octave_value plain() const { return adopt(under_octave_rules(m_array)); }

  cpg_dtype dtype() const override {
    return cpg_dtype_of(m_array) == CPG_FLOAT16 ? CPG_FLOAT32 : cpg_dtype_of(m_array);
  }
  octave_value on_host() const override { return gathered(plain()); }

  octave_base_value *clone() const override { return new numpy_value(m_array); }
  octave_base_value *empty_clone() const override {
    return host_example(cpg_real_dtype(dtype()), false).get_rep().clone();
  }
  int type_id() const override { return numpy_type_id; }
  dim_vector dims() const override {
    return cpg_rank(m_array) == 1 ? dim_vector(1, numel()) : dims_of(m_array);
  }
  std::size_t byte_size() const override { return numel() * cpg_dtype_size(cpg_dtype_of(m_array)); }

  bool is_true() const override {
    if (numel() != 1)
      error("the truth of an array of shape %s is ambiguous; use cp.any or cp.all",
            shape_text().c_str());
    return gathered(call_cp("any", self(), 1)(0)).is_true();
  }
  octave_value reshape(const dim_vector &) const override { refuse_numpy_to_asker(); }
  octave_value squeeze() const override { refuse_numpy("squeeze"); }
  octave::idx_vector index_vector(bool) const override { refuse_numpy("index"); }

  // Octave's own loops come this way, and count from 1. They agree with Python's only on vectors.
  octave_value do_index_op(const octave_value_list &places, bool) override {
    if (cpg_rank(m_array) > 1 || places.length() != 1 || !places(0).is_real_scalar())
      refuse_numpy_to_asker();
    if (cpg_rank(m_array) == 0) return self();
    return indexed(ovl(places(0).double_value() - 1));
  }
  octave_value subsref(const std::string &type, const subscripts &places) override {
    const octave_value_list results = subsref(type, places, 1);
    return results.empty() ? octave_value() : results(0);
  }
  octave_value_list subsref(const std::string &type, const subscripts &places, int wanted) override;
  octave_value subsasgn(const std::string &type, const subscripts &places,
                        const octave_value &value) override;

  bool print_as_scalar() const override { return cpg_rank(m_array) == 0; }
  void print(std::ostream &stream, bool as_read_syntax) override;
  void print_raw(std::ostream &stream, bool as_read_syntax) const override {
    plain().print_raw(stream, as_read_syntax);
  }
  void short_disp(std::ostream &stream) const override { stream << description(); }
  std::string edit_display(const float_display_format &format, octave_idx_type i,
                           octave_idx_type j) const override {
    return plain().edit_display(format, i, j);
  }

private:
  std::string shape_text() const {
    const cpg_shape shape = cpg_shape_of(m_array);
    return cpg_describe_shape(&shape).text;
  }
  std::string description() const {
    return "gpuarray of shape " + shape_text() + " and dtype " +
           cpg_dtype_name(cpg_dtype_of(m_array));
  }
  operands with_subscripts(const char *what, operands first, const octave_value_list &places) const;
  octave_value indexed(const octave_value_list &places) const {
    static const cpg_command *const command = find_command("numpy index");
    return run_or_raise(command, with_subscripts("index", {this}, places))(0);
  }
  octave_value property(const std::string &name) const;
  octave_value_list call_method(const std::string &name, octave_value_list arguments,
                                int wanted) const;
};

operands numpy_value::with_subscripts(const char *what, operands first,
                                      const octave_value_list &places) const {
  const int before_end = pending_end.array == m_array ? pending_end.position : 0;
  if (pending_end.array == m_array) pending_end.array = nullptr;
  for (int k = 0; k < before_end && before_end < places.length(); k++)
    if (!takes_one_axis(places(k)))
      error("%s: \"end\" cannot follow a subscript that does not take exactly one axis; use -1",
            what);
  for (const octave_base_value *place : operands_of(places)) first.push_back(place);
  expect_numpy_rules(what, first);
  return first;
}

// Undefined if there is none of this name.
octave_value numpy_value::property(const std::string &name) const {
  const int rank = cpg_rank(m_array);
  if (name == "shape") {
    RowVector shape(rank);
    for (int axis = 0; axis < rank; axis++)
      shape(axis) = static_cast<double>(cpg_dim(m_array, axis));
    return shape;
  }
  if (name == "ndim") return rank;
  if (name == "dtype") return cpg_dtype_name(cpg_dtype_of(m_array));
  if (name == "size") return static_cast<double>(numel());
  if (name == "itemsize") return static_cast<double>(cpg_dtype_size(cpg_dtype_of(m_array)));
  if (name == "nbytes") return static_cast<double>(byte_size());
  if (name == "T") return call_cp("transpose", self(), 1)(0);
  if (name == "flat") return call_cp("ravel", self(), 1)(0);
  if (name == "mT") return call_cp("matrix_transpose", self(), 1)(0);
  if (name == "real" || name == "imag") return call_cp(name, self(), 1)(0);
  return octave_value();
}

octave_value_list numpy_value::call_method(const std::string &name, octave_value_list arguments,
                                           int wanted) const {
  if (name == "get" || name == "item") {
    if (!arguments.empty()) error("%s: takes no arguments", name.c_str());
    if (name == "item" && numel() != 1)
      error("item: the array must have one element, but has shape %s", shape_text().c_str());
    return on_host();
  }
  if (among(name, "fill partition put resize sort"))
    error("%s: arrays are values, which no method changes; use %s", name.c_str(),
          name == "fill" ? "a(\"...\") = value" : ("a = cp." + name + " (a, ...)").c_str());
  if (!among(name, methods)) error("gpuarray: there is no property or method \"%s\"", name.c_str());
  return call_cp(name == "flatten" ? "ravel" : name, arguments.prepend(self()), wanted);
}

octave_value_list numpy_value::subsref(const std::string &type, const subscripts &places,
                                       int wanted) {
  if (type[0] == '{') error("'{' undefined for arguments of type 'gpuarray'");
  size_t used = 1;
  const std::string name = type[0] == '.' ? places.front()(0).string_value() : "";
  octave_value result = type[0] == '(' ? indexed(places.front()) : property(name);
  if (result.is_undefined()) {
    used += static_cast<size_t>(type.size() > 1 && type[1] == '(');
    const bool last = used == type.size();
    octave_value_list results = call_method(
        name, used == 2 ? *std::next(places.begin()) : octave_value_list(), last ? wanted : 1);
    if (last || results.empty()) return results;
    result = results(0);
  }
  return used == type.size() ? result : result.next_subsref(wanted, type, places, used);
}

// Octave has made sure that no other variable shares this value.
octave_value numpy_value::subsasgn(const std::string &type, const subscripts &places,
                                   const octave_value &value) {
  static const cpg_command *const command = find_command("numpy assign");
  if (type != "(")
    error("assignment: an array takes only a(...) = value; its slices and properties are copies");
  if (value.isnull()) error("assignment: elements cannot be deleted under NumPy's rules");
  run_or_raise(command, with_subscripts("assignment", {this, &value.get_rep()}, places.front()), 0,
               &m_array);
  cpg_end_statement();
  return self();
}

void numpy_value::print(std::ostream &stream, bool as_read_syntax) {
  if (print_as_scalar()) {
    print_raw(stream, as_read_syntax);
    stream << "  (" << description() << ")\n";
    return;
  }
  stream << indentation() << "  " << description() << (numel() > 0 ? ":\n\n" : "\n");
  if (numel() == 1) stream << indentation() << "  ";
  if (numel() > 0) plain().print(stream, as_read_syntax);
}

const numpy_value &as_numpy(const octave_base_value &value) {
  return static_cast<const numpy_value &>(value);
}

} // namespace

octave_value with_octave_rules(const octave_base_value &value) { return as_numpy(value).plain(); }

octave_value numpy_end(const octave_value &array, int position) {
  const cpg_array *x = as_numpy(array.get_rep()).array();
  pending_end = {x, position};
  return static_cast<double>(cpg_dim(x, std::max(position, 0)) - 1);
}

void refuse_numpy(const std::string &name, const octave_value_list &arguments) {
  if (any_of(arguments, [](const octave_value &x) { return is_numpy(&x.get_rep()); }))
    refuse_numpy(name);
}

} // namespace cpgpu

cpg_array *cpg_value_numpy(const cpg_value *value) {
  using namespace cpgpu;
  return value && is_numpy(&rep_of(value)) ? as_numpy(rep_of(value)).array() : nullptr;
}

bool cpg_results_add_numpy(cpg_results *results, cpg_array *x) {
  return cpgpu::succeeds([&] { results->values.emplace_back(new cpgpu::numpy_value(x)); });
}
