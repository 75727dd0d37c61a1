// The value type of full arrays on the device.
#include "held_value.h"

#include <optional>

namespace cpgpu {
namespace {

// A condition this short is read whole, which is cheaper than reducing it first.
constexpr int64_t longest_condition_read = 1024, longest_index_kept = 1 << 16;

class device_value final : public array_value {
public:
  explicit device_value(cpg_array *x, const octave_value &range = octave_value())
      : array_value(x), m_range(range) {}

  cpg_dtype dtype() const override { return cpg_dtype_of(m_array); }
  octave_value on_host() const override { return download(array()); }

  octave_base_value *clone() const override {
    auto copy = std::make_unique<device_value>(cpg_retain(m_array));
    copy->debt = debt;
    if (is_behind()) copy->copy_image(*this);
    return copy.release();
  }
  octave_base_value *empty_clone() const override {
    return uploaded(host_example(cpg_real_dtype(cpg_dtype_of(m_array)), false)).get_rep().clone();
  }
  int type_id() const override { return device_type_id; }
  bool iscomplex() const override { return cpg_is_complex(dtype_if_asked()); }

  dim_vector dims() const override { return dims_of(m_array); }
  std::size_t byte_size() const override { return numel() * cpg_dtype_size(dtype_if_asked()); }

  // A `for` loop over a range counts on the host.
  bool is_range() const override { return m_range.is_defined() && is_evaluator_asking(); }
  octave::range<double> range_value() const override { return m_range.range_value(); }

  // As in `a(g) + b(g)`, where those are host arrays: a short one is read once.
  octave::idx_vector index_vector(bool whole) const override {
    if (numel() > longest_index_kept || !is_evaluator_asking())
      return held_value::index_vector(whole);
    if (!m_index) m_index = held_value::index_vector(whole);
    return *m_index;
  }
  bool is_distinct = false; // no element repeats

  bool is_true() const override;
  octave_value reshape(const dim_vector &size) const override;
  octave_value squeeze() const override;
  octave_value do_index_op(const octave_value_list &places, bool may_grow) override;
  octave_value subsasgn(const std::string &type, const subscripts &places,
                        const octave_value &value) override;

  void print(std::ostream &stream, bool as_read_syntax) override {
    print_array(stream, array(), indentation(), false, as_read_syntax);
  }
  void print_raw(std::ostream &stream, bool as_read_syntax) const override {
    print_array(stream, array(), indentation(), true, as_read_syntax);
  }

private:
  const octave_value &settled_example() const override {
    check(cpg_narrow(m_array), "gpuarray");
    return example();
  }
  cpg_dtype dtype_if_asked() const {
    if (cpg_is_floating(dtype()) && needs_settled_type()) settled_example();
    return cpg_dtype_of(m_array);
  }
  octave_value converted() const override {
    return m_range.is_defined() && numel() > 1 ? m_range : held_value::converted();
  }

  void forget() override {
    m_range = octave_value();
    m_index.reset();
    is_distinct = false;
  }
  static void add_subscripts(operands &arguments, const octave_value_list &places);

  octave_value m_range; // the same values, if the array was made as `a:b`
  mutable std::optional<octave::idx_vector> m_index;
};

bool device_value::is_true() const {
  const looking only;
  if (numel() <= longest_condition_read) return download(array()).is_true();
  cpg_scope scope = cpg_open_scope();
  CPG_DO(&scope, cpg_refuse_nan(array()));
  cpg_array *nonzero = cpg_in_binary(&scope, CPG_OP_ne, array(), cpg_in_double(&scope, 0));
  cpg_array *all = cpg_in_reduce_all(&scope, CPG_ALL, nonzero);
  bool truth = false;
  const cpg_status status = cpg_close_and_read(&scope, all, CPG_BOOL, &truth);
  if (status == CPG_ERROR_NAN_TO_LOGICAL) octave::err_nan_to_logical_conversion();
  check(status, "all");
  return truth;
}

octave_value device_value::reshape(const dim_vector &size) const {
  cpg_shape shape;
  if (size.safe_numel() != numel() || !shape_from(size, &shape))
    return fell_back("reshape", download(array()).reshape(size))(0);
  cpg_array *reshaped = nullptr;
  check(cpg_reshape(array(), &shape, &reshaped), "reshape");
  return adopt(reshaped);
}

octave_value device_value::squeeze() const {
  const dim_vector size = dims();
  if (size.ndims() == 2) return self();
  dim_vector kept = dim_vector(1, 1).redim(static_cast<int>(size.ndims()));
  for (int axis = 0, count = 0; axis < size.ndims(); axis++)
    if (size(axis) != 1) kept(count++) = size(axis);
  kept.chop_trailing_singletons();
  return reshape(kept);
}

// A range is better than its elements: it makes a slice, and is checked without a read.
void device_value::add_subscripts(operands &arguments, const octave_value_list &places) {
  for (octave_idx_type k = 0; k < places.length(); k++) {
    const octave_base_value *place = &places(k).get_rep();
    const auto *device = array_of(*place) ? static_cast<const device_value *>(place) : nullptr;
    const bool ranged = device && device->m_range.is_defined();
    arguments.push_back(ranged ? &device->m_range.get_rep() : place);
  }
}

octave_value device_value::do_index_op(const octave_value_list &places, bool may_grow) {
  if (places.empty()) return self();
  operands arguments = {this};
  add_subscripts(arguments, places);
  return index_by_command(arguments, places, may_grow);
}

// Octave has made sure that no other variable shares this value.
octave_value device_value::subsasgn(const std::string &type, const subscripts &places,
                                    const octave_value &value) {
  if (type == "(" && value.issparse() && value.is_double_type() && !value.isempty() &&
      is_double_type())
    return subsasgn(type, places, value.full_value());
  if (type == "(" && !places.front().empty()) {
    static const cpg_command *const assign = find_command("assign");
    static const cpg_command *const remove = find_command("delete");
    operands arguments = {this};
    if (!value.isnull()) arguments.push_back(&value.get_rep());
    add_subscripts(arguments, places.front());
    if (attempt(value.isnull() ? remove : assign, arguments, 0, array_to_write()).done()) {
      cpg_end_statement();
      return self();
    }
  }
  return assign_on_host(type, places, value);
}

} // namespace

octave_value held_value::permute(const Array<int> &order, bool inverse) const {
  RowVector dimensions(order.numel());
  for (octave_idx_type k = 0; k < order.numel(); k++) dimensions(k) = order(k) + 1;
  return call(inverse ? "ipermute" : "permute", ovl(self(), dimensions));
}

octave_value held_value::index_by_command(const operands &arguments,
                                          const octave_value_list &places, bool may_grow) const {
  static const cpg_command *const command = find_command("index");
  const attempt run(command, arguments, 1);
  if (run.done()) return run.result();
  return fell_back("subsref", looked_at(self()).index_op(looked_at(places), may_grow), self())(0);
}

octave_value held_value::assign_on_host(const std::string &type, const subscripts &places,
                                        const octave_value &value) const {
  subscripts host_places;
  for (const octave_value_list &level : places) host_places.push_back(looked_at(level));
  // A field or a cell's content stays where it is; only an empty array can be given one.
  if (type != "(") return on_host().subsasgn(type, host_places, value);
  const octave_value result = looked_at(self()).subsasgn(type, host_places, looked_at(value));
  if ((result.iscell() || result.isstruct()) && holds_traced(value))
    refuse_host_results("subsasgn", result);
  return result.iscell() || result.isstruct()
             ? result
             : fell_back("subsasgn", result, ovl(self(), value))(0);
}

cpg_array *array_of(const octave_base_value &value) {
  if (value.type_id() != device_type_id) return nullptr;
  return static_cast<const device_value &>(value).array();
}

octave_value adopt(cpg_array *x) { return octave_value(new device_value(x)); }

octave_value device_range(const octave_value &range) {
  const octave_value elements = uploaded(range);
  return octave_value(new device_value(cpg_retain(array_of(elements.get_rep())), range));
}

bool any_array_alive() { return held_value::alive > 0; }

} // namespace cpgpu

bool cpg_value_is_distinct(const cpg_value *value) {
  using namespace cpgpu;
  return array_of(rep_of(value)) && static_cast<const device_value &>(rep_of(value)).is_distinct;
}

void cpg_results_declare_distinct(cpg_results *results) {
  static_cast<cpgpu::device_value *>(results->values.back().internal_rep())->is_distinct = true;
}
