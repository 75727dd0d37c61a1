// Translating an Octave function of scalars, from its syntax, into a procedure of the core.
// Calls are written out in place. What cannot be translated becomes a step that stops the run, so
// it matters only if some element gets there.
#ifndef CPG_TRANSLATOR_H
#define CPG_TRANSLATOR_H

#include "syntax.h"

#include <octave/ov-usr-fcn.h>
#include <octave/symscope.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>

#pragma GCC visibility push(hidden)

namespace cpgpu {

struct closure;

// Sets of types.
constexpr unsigned bit(cpg_dtype dtype) { return 1U << dtype; }
constexpr unsigned complex_types = bit(CPG_COMPLEX64) | bit(CPG_COMPLEX128);
constexpr unsigned floating_types = complex_types | bit(CPG_FLOAT32) | bit(CPG_FLOAT64);
constexpr unsigned numeric_types = (bit(CPG_DTYPE_COUNT) - 1) & ~bit(CPG_BOOL);

// What an expression stands for. At most one of the first four is set.
struct term {
  int variable = -1;  // a scalar that the kernel computes
  int class_of = -1;  // the name of the class of this variable
  octave_value known; // the same for every element: a number, array, string, struct or handle
  std::shared_ptr<const closure> function;
  bool is_literal = false; // known from the text alone

  static term in(int variable) { return {variable, -1, {}, {}, false}; }
  static term given(const octave_value &value, bool is_literal = false) {
    return {-1, -1, value, {}, is_literal};
  }
  static term literal(const octave_value &value) { return given(value, true); }
  bool is_known() const { return known.is_defined(); }
  bool is_text() const { return is_known() && known.is_string(); }
  // A numeric or logical scalar.
  bool is_number() const;
};

using terms = std::vector<term>;
using bindings = std::map<std::string, term>;

// A function, with what it has captured.
struct closure {
  std::string name;
  octave_value definition; // keeps the tree alive; undefined if it is part of the caller's
  octave::tree_parameter_list *parameters = nullptr;
  octave::tree_expression *expression = nullptr; // of an anonymous function
  octave::symbol_scope scope{decltype(scope.get_rep())()};
  bindings captured;
  bindings shared; // the variables of the functions that it is nested in
};

// Thrown for what a kernel cannot do.
struct obstacle {
  std::string construct;
  bool is_error = false; // the host is sure to raise one
};

// What earlier attempts at a translation have found out about cp. See numpy_rules.cc.
struct numpy_use {
  bool is_met = false;
  std::set<std::string> names; // of variables to which a loop assigns an array of cp
};

// Thrown after adding to that, since steps that have been written did not allow for it.
struct start_again {};

// Where a step comes from.
struct origin {
  int line;
  std::string function;
  obstacle stop; // of a step that stops the run
};

class translator {
public:
  // Throws an obstacle if the function is past the limits, or `start_again`.
  translator(const octave_value &function, const octave_value_list &inputs, int64_t elements,
             int wanted, numpy_use &use);

  // If it uses cp, the outputs are followed by one more for each, which says where it is floating.
  int output_count = 0;
  // If it uses cp: makes an output double.
  void widen(int output);

  std::vector<cpg_procedure_step> steps;
  std::vector<origin> origins;
  std::vector<cpg_procedure_scalar> scalars;
  std::vector<cpg_array *> arrays;

private:
  // Writes the steps of one side of a choice.
  using arm = std::function<term()>;

  struct loop {
    int next, exit;
  };

  struct subscripted {
    term value;
    int position, count;
  };

  // One call of a function.
  struct frame {
    const closure &callee;
    bindings names;
    int nargin, nargout;
    std::vector<std::pair<std::string, int>> outputs = {};
    int exit = -1;
    int branching = 0; // how many branches and loops enclose the statement
    std::vector<loop> loops = {};
    std::set<std::string> called_in_loop = {};
    std::vector<subscripted> ends = {};
    std::optional<bool> names_ans = {}; // once it has been asked
  };

  // Sets a variable until the end of a block.
  template <typename T> class setting {
  public:
    setting(T &place, T value) : m_place(place), m_before(std::exchange(place, std::move(value))) {}
    setting(const setting &) = delete;
    ~setting() { m_place = std::move(m_before); }

  private:
    T &m_place;
    T m_before;
  };

  // translator.cc: writing steps.

  struct past_limit {
    std::string which;
  };

  void write(cpg_step_kind kind, int out, std::initializer_list<int> in, int number = 0);
  term compute(cpg_step_kind kind, std::initializer_list<int> in, int number = 0);
  term apply(cpg_operation operation, const term &a);
  term apply(cpg_operation operation, const term &a, const term &b);
  term cast(const term &value, cpg_dtype dtype);
  term cast_like(const term &value, const term &example);
  term has_type(const term &value, unsigned types);
  term copy(const term &value);
  term plain(const term &value);
  term choose(const term &condition, const arm &yes, const arm &no);
  void write_outputs(std::vector<int> results);
  int new_variable();
  int new_label();
  void place(int label) { write(CPG_STEP_LABEL, -1, {}, label); }
  void jump(int label) { write(CPG_STEP_JUMP, -1, {}, label); }
  void branch(const term &condition, int yes, int no);
  void stop(const obstacle &cause);
  void require(const term &condition, const obstacle &cause);
  int variable_of(const term &value);
  void store(int variable, const term &value);
  int array_number(const octave_value &array);
  // Runs `work`, and writes a stop in place of its steps if it meets an obstacle.
  void or_stop(const std::function<void()> &work);
  int deeper() const;

  // statements.cc

  void translate(const syntax &block);
  void translate_statement(const syntax &statement);
  void translate_if(const syntax &command);
  void translate_switch(const syntax &command);
  void translate_while(const syntax &command);
  void translate_for(const syntax &command);
  void translate_body(const syntax &body, loop labels);
  terms candidates_of(const syntax &label);
  void match(const term &value, const term &candidate, int matched);
  // In `if` and `while`, `|` and `&` short-circuit too, if what leads them is a scalar.
  enum class condition_kind { plain, whole, leading };
  void test(const syntax &condition, int yes, int no, condition_kind kind);
  term perform(const syntax &expression, int wanted);
  void perform_increment(const syntax &increment);
  term value_to_update(const syntax &target);
  bool names_ans();
  void bind_ans(const term &value);
  void forget(const std::string &name);
  void assign(const syntax &target, const term &value);
  void assign(const std::string &name, const term &value);
  void assign_element(const syntax &target, const term &value);
  void leave_function();

  // expressions.cc

  term evaluate(const syntax &expression);
  terms evaluate(const syntax &expression, int wanted);
  terms evaluate_name(const syntax &identifier, int wanted);
  terms evaluate_index(const syntax &expression, int wanted);
  terms evaluate_arguments(const syntax &list, const term *indexed);
  term evaluate_truth(const syntax &expression);
  term evaluate_matrix(const syntax &matrix);
  term evaluate_anonymous(const syntax &text);
  term operate(octave_value::unary_op operation, const term &a);
  term operate(octave_value::binary_op operation, const term &a, const term &b);
  term index(const term &value, const terms &subscripts);
  term extent(const octave_value &array, int position, int count);
  const term *look_up(const syntax &identifier);

  // calls.cc

  term function_named(const std::string &name);
  terms call(const term &function, const terms &arguments, int wanted);
  void refuse_methods(const std::string &name, const terms &arguments);
  terms call_in_place(const closure &callee, const terms &arguments, int wanted);
  terms call_on_host(const std::string &name, const terms &arguments, int wanted);

  // built_ins.cc

  // Empty unless it is one that the translator knows.
  terms call_built_in(const std::string &name, const terms &given, int wanted);
  terms call_beside_numpy(const std::string &name, const terms &given, int wanted);
  terms call_elementwise(const std::string &name, const terms &arguments, int wanted);
  terms call_special(const std::string &name, const terms &arguments, int wanted);
  term call_with_class(const std::string &name, terms arguments, size_t position);
  term call_cast_like(const term &value, const term &example);
  term call_random(const std::string &name, terms arguments);
  void start_random_numbers(int64_t elements);

  // numpy_rules.cc

  void expect_numpy();
  void foresee_numpy(const std::string &name, int variable, const term &value);
  bool may_be_numpys(const term &value) const;
  term mark_of(const term &value) const;
  // These two give copies.
  term with_mark(const term &value, const term &mark);
  term unmarked(const term &value);
  void store_mark(int variable, const term &value);
  void refuse_numpys(const term &value);
  static arm giving(const term &value) {
    return [value] { return value; };
  }
  arm casting(const term &value, cpg_dtype dtype) {
    return [this, value, dtype] { return cast(value, dtype); };
  }
  term if_type(const term &value, unsigned types, const arm &yes, const arm &no);
  term if_marked(const term &mark, const arm &yes, const arm &no);
  term as_python_number(const term &x);
  term held_exactly(const term &whole, const term &example);
  term beside(const term &operand, const term &other, bool keeps_range);
  term promoted(const term &x, const term &y, bool keeps_integers);
  terms in_common_type(const term &a, const term &b, bool keeps_integers);
  term in_loop_type(cpg_operation operation, const term &x);
  term apply_to_reals(cpg_operation operation, const term &x, const term &y);
  term apply_ufunc(cpg_operation operation, const terms &given);
  term as_numpys(const arm &work);
  term by_either_rules(cpg_operation operation, const terms &given, const arm &plainly);
  term call_numpy(const std::string &name, const terms &arguments);
  int numpy_array_number(const term &array);
  term loaded_if_numpys(const term &value);
  term index_numpy(const term &array, const terms &subscripts);

  numpy_use &m_use;
  bool m_stores_marks;
  std::map<int, term> m_marks;
  std::set<int> m_may_be_numpys; // variables, as far as the text has been read
  size_t m_first_copy = 0;       // the step that copies the first output, for `widen`
  frame *m_frame = nullptr;
  std::vector<const void *> m_callers;
  int m_line = 0, m_depth = 0, m_variables = 0, m_labels = 0, m_work = 0;
  int m_random_key = -1, m_draws = -1; // variables, if the function draws
  // Variables that the text has read and no step has, as in `numel (x)`. They may have no value.
  std::set<int> m_unread;
  // By the host's value, which is kept so that its address stays its own.
  std::map<const octave_base_value *, std::pair<octave_value, int>> m_scalars, m_arrays,
      m_numpy_arrays;
  std::map<std::tuple<int, int, int>, term> m_extents;
  std::vector<octave_value> m_on_device;
};

// Whether an operation on these is better done once, by the host.
bool can_fold(const terms &given);
template <typename Test> bool all_are(const terms &given, Test test) {
  return std::all_of(given.begin(), given.end(), std::mem_fn(test));
}
// For work that is done once, ahead of the kernel. If it warns, that is an obstacle and nothing is
// shown: the host would warn for each element that got there, and only for those.
void without_warning(const std::function<void()> &work);
// Null unless it is a known array of cp.
const cpg_array *numpy_array_of(const term &value);
octave_value_list values_of(const terms &given);

} // namespace cpgpu

#pragma GCC visibility pop

#endif
