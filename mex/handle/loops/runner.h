// One run of a program in one frame. It does what Octave's evaluator does, in the same order, but
// keeps host scalars as numbers and temporary gpuarrays as the core's arrays.
#ifndef CPG_LOOP_RUNNER_H
#define CPG_LOOP_RUNNER_H

#include "tiny.h"

#pragma GCC visibility push(hidden)

namespace cpgpu::loops {

// The value of an expression.
class item {
public:
  item() = default;
  item(double value, bool is_truth) : number(value), m_kind(is_truth ? truth : scalar) {}
  // Takes over the reference.
  explicit item(cpg_array *x) : m_kind(temporary), m_array(x) {}
  explicit item(octave_value value) {
    const int type = value.type_id();
    if (type == types.number || type == types.truth) {
      *this =
          item(type == types.number ? number_in(value) : value.bool_value(), type == types.truth);
      return;
    }
    m_kind = type == device_type_id ? device : other;
    m_value = std::move(value);
  }
  item(item &&from) noexcept { *this = std::move(from); }
  item &operator=(item &&from) noexcept {
    number = from.number;
    m_kind = from.m_kind;
    std::swap(m_array, from.m_array);
    m_value.swap(from.m_value);
    return *this;
  }
  ~item() {
    if (m_array) cpg_release(m_array);
  }

  double number = 0;
  bool is_number() const { return m_kind == scalar; }
  bool is_scalar() const { return m_kind == scalar || m_kind == truth; }
  bool is_device() const { return m_kind == temporary || m_kind == device; }
  // Null unless it is a value of some other type.
  const octave_value *boxed() const { return m_kind == other && m_value ? &*m_value : nullptr; }
  bool is_defined() const { return m_kind != other || (m_value && m_value->is_defined()); }
  bool is_inert() const { return !boxed() || loops::is_inert(*m_value); }
  // These two are of a gpuarray. See `array_value`.
  cpg_array *array() const { return m_kind == temporary ? m_array : device_in(*m_value)->array(); }
  const cpg_array *outline() const {
    return m_kind == temporary ? m_array : device_in(*m_value)->outline();
  }

  static item first_of(const octave_value_list &results) {
    return results.empty() ? item() : item(results(0));
  }
  // This item is then spent.
  octave_value take() {
    switch (m_kind) {
    case scalar: return number;
    case truth: return number != 0;
    case temporary: return adopt(std::exchange(m_array, nullptr));
    default: return m_value ? *std::exchange(m_value, std::nullopt) : octave_value();
    }
  }

private:
  enum { other, scalar, truth, temporary, device } m_kind = other;
  cpg_array *m_array = nullptr;
  std::optional<octave_value> m_value;
};

class runner {
public:
  // With `is_eager`, images are fetched at once.
  runner(tree_evaluator &evaluator, program &text, bool is_eager);

  // Whether the debugger, `echo` or Octave's profiler must see each statement.
  static bool is_watched(tree_evaluator &evaluator) {
    return evaluator.*member(is_debugging()) || evaluator.*member(is_echoing()) ||
           evaluator.get_profiler().enabled() || stops_on_trouble();
  }
  // These are called by Octave's evaluator, in place of its own work.
  void enter(statement &block);
  void enter_at_body(statement &loop);
  void enter_at_head(statement &loop);
  // Runs a block of the statement that the innermost runner has left to Octave, if this is one.
  static bool resumes(tree_evaluator &evaluator, const octave::tree_statement_list &list);

  void note(statement &done, const char *what);

private:
  // The array whose subscripts are being evaluated.
  struct subscripted {
    const octave_value *array;
    int position, count;
  };

  // Subscripts that are whole numbers, ranges of them or colons need no values.
  struct argument {
    // Only a `range` has bounds, and no value.
    enum { value, spanning, range, colon } kind = value;
    double bounds[3] = {};
    item other;
  };
  struct arguments {
    argument each[most_subscripts];
    int count = 0;
    bool are_spans = true;
    cpg_span spans[most_subscripts]; // from 0
    bool are_colons[most_subscripts];
  };

  // statements.cc
  static bool stops_on_trouble();
  void run_block(statement &block);
  void run(statement &each);
  void leave_to_octave(statement &each);
  void run_increment(statement &each);
  void run_choice(statement &choice);
  void run_selection(statement &selection);
  void run_while(statement &loop, bool is_at_body);
  void run_for(statement &loop);
  void run_over(statement &loop, octave_value values);
  void assign_counter(const statement &loop, item value);
  bool run_round(statement &loop);
  bool test(statement &owner, const char *keyword);
  void locate(int line, int column) {
    m_innermost->line(line);
    m_innermost->column(column);
  }
  const octave_value *find(const step &place) {
    if (place.kind == step::variable) return m_variables.variable(place.name);
    m_tiny.begin();
    return m_tiny.find(place);
  }
  // For after code that may have done anything.
  void doubt() {
    epoch++;
    m_variables.doubt();
  }

  // placing.cc
  template <typename Try> bool ran_on_host(statement &owner, Try work);
  template <typename Test> bool all_operands(const trial &tried, Test test);
  bool fetch_images(const trial &tried);
  // Around the device's work for a trial. The first gives the debt, less the price, of its result.
  int64_t charge(trial &tried, int wait);
  void settle(trial &tried);
  // Single elements of a statement that is not tiny. They need an image.
  static std::optional<int64_t> place_of(const cpg_array *x, const arguments &given);
  cpg_array *read_element(const array_value &array, const arguments &given) const;
  static bool write_element(array_value &array, const arguments &given, cpg_array *value);
  void weigh(const item &result) {
    m_work += result.is_device();
    if (!m_is_large && !result.is_scalar()) m_is_large = is_large(result);
  }
  static bool is_large(const item &result);

  // assignments.cc
  void run_assignment(statement &assignment);
  void run_outputs(statement &assignment);
  bool may_assign(const step &target);
  void assign(const statement &assignment);
  bool assign_whole(const statement &assignment, item &value);
  bool assign_spans(const step &place, const arguments &given, octave_value::assign_op &operation,
                    item &value);
  void assign_by_octave(const step &place, octave_value::assign_op operation, subscripts &levels,
                        const octave_value_list *part, const octave_value &value);
  void list_path(const step &place, subscripts &levels);

  // masks.cc
  bool assign_masked(statement &assignment);
  item evaluate_masked(const step &expression, const step &subscript, cpg_array *mask);
  item operate_masked(int operation, item a, item b, cpg_array *mask);
  bool is_pure(const step &expression, bool is_scalar);
  name *mapper_of(const step &call);

  // expressions.cc
  item evaluate(const step &expression, int wanted = 1);
  item by_octave(const step &expression, int wanted);
  item evaluate_name(const step &expression, int wanted);
  item evaluate_unary(const step &expression);
  item evaluate_binary(const step &expression);
  item evaluate_range(const step &expression, bool is_for_loop);
  item operate(octave_value::binary_op operation, item &&a, item &&b, kept_number *kept = nullptr);
  bool is_true(item value);
  item call(const step &expression, int wanted);
  octave_value_list evaluate_arguments(const step &expression);
  octave_value_list call_by_octave(const step &expression, octave_value_list given, int wanted);
  void append(octave_value_list &list, item value);

  // lists.cc
  item evaluate_list(const step &brackets, int wanted);
  bool evaluate_span(const step &expression, cpg_span &span);
  bool evaluate_whole_number(const step &expression, double &result);

  // subscripts.cc
  item index(const step &expression, int wanted);
  bool may_part(const step &first);
  bool knows_end() const {
    return m_inside && (is_plain(m_inside->array->get_rep()) || is_resident(*m_inside->array));
  }
  item evaluate_end(const step &expression, int wanted);
  void evaluate_subscripts(const step &expression, const octave_value &array, arguments &given);
  octave_value_list as_list(arguments &given);

  tree_evaluator &m_evaluator;
  octave::stack_frame *const m_innermost; // where Octave keeps the line; see `evalin`
  workspace m_variables;
  tiny m_tiny;
  const bool m_is_eager;
  const subscripted *m_inside = nullptr;
  statement *m_left = nullptr; // what Octave is running for this
  // Of the device's work since `charge`.
  int m_work = 0;
  bool m_is_tried = false, m_is_large = false;
  int64_t m_lowest_debt = 0;
};

// From Octave 9, an operand is asked for no particular number of outputs.
constexpr int as_operand = CPG_OCTAVE_MAJOR >= 9 ? -1 : 1;

// These stand for a command. They give null or false if the usual way must be taken, which then
// raises any error.
cpg_array *pick_spans(cpg_array *x, int count, const cpg_span *spans, const bool *are_colons);
bool put_spans(array_value &target, int count, const cpg_span *spans, const bool *are_colons,
               cpg_array *value);
// Follows the core's work for a command.
inline cpg_array *concluded(cpg_status status, cpg_array *made) {
  touches++;
  cpg_end_activity();
  if (status == CPG_OK) return made;
  pass_on_news();
  return nullptr;
}
inline bool is_settled_real(const cpg_array *x) {
  return !cpg_is_complex(cpg_dtype_of(x)) && cpg_is_settled(x);
}
// Null if it fails.
cpg_array *scalar_operand(const item &value);

// Images, merged masks and look-ups would hide work from a tape.
inline bool may_take_shortcuts() { return !cpg_taping; }

template <typename Try> bool runner::ran_on_host(statement &owner, Try work) {
  trial &tried = owner.tiny;
  if (!tried.is_possible || tried.was_large || !may_take_shortcuts()) return false;
  if (tried.rest > 0) return tried.rest--, false;
  constexpr int patience_after_fetch = 32, most_patience = 1024;
  for (const bool is_first : {true, false}) {
    m_tiny.begin();
    if (work()) {
      tried.patience = 0;
      touches += m_tiny.has_device;
      if (cpg_profiling && m_tiny.has_device && !std::exchange(tried.is_noted, true))
        profile_loop("on the host");
      return true;
    }
    if (!m_tiny.lacks_image) break;
    if (!is_first || !fetch_images(tried)) return false;
    tried.patience = std::max(tried.patience, patience_after_fetch); // should that prove in vain
  }
  tried.rest = m_is_eager ? 0 : tried.patience;
  tried.patience = std::min(2 * tried.patience + 1, most_patience);
  return false;
}

} // namespace cpgpu::loops

#pragma GCC visibility pop

#endif
