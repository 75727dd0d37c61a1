// A taken loop, or the body of a function that one calls, in the form that runs it.
//
// It keeps no variables' values: variables stay in Octave's frame, and are right after every
// statement. So Octave can do any statement or operand in its place, and an error has nothing to
// undo.
#ifndef CPG_LOOP_PROGRAM_H
#define CPG_LOOP_PROGRAM_H

#include "mex/handle/translate/syntax.h"

#include <deque>
#include <optional>

#pragma GCC visibility push(hidden)

namespace cpgpu::loops {

// A function of Octave's whose work a program can do by itself.
struct known_function {
  enum family {
    none,
    elementwise,
    extremum,
    cast,
    sum,
    dot,
    truth,
    count,
    find,
    flip,
    reshape,
    squeeze,
    query,
    constant,
    harmless
  };
  enum question { numel, rows, columns, length, size, isempty };

  family kind = none;
  int datum = 0; // an operation, type, reduction or question, or the axis of a flip from 1
  double value = 0;
  bool is_tiny = false; // the host gives a gpuarray the device's bits

  bool is_file() const { return kind == flip; }
  // Whether it works element by element, with so many arguments.
  bool maps(size_t arguments) const {
    return kind == extremum
               ? arguments == 2
               : kind == elementwise &&
                     static_cast<size_t>(cpg_operation_arity(static_cast<cpg_operation>(datum))) ==
                         arguments;
  }
};

// Goes up whenever code has run that may have changed what a function's name means.
inline uint64_t epoch = 1;
// The function that a program is calling, until its body begins. Nothing else has run between.
inline const octave_function *directly_called;

struct name {
  octave::symbol_record symbol;
  std::string text;
  known_function known;

  // Whether it is the function that `known` describes, for arrays on either side.
  bool is_standard() { return m_epoch == epoch ? m_is_standard : look_up(); }
  // These two hold if it is. A function file has no `function`, and the command may be null.
  octave_function *function = nullptr;
  const cpg_command *command = nullptr;

private:
  bool look_up();
  octave_value find() const;
  bool is_octaves(const octave_value &found) const;

  octave_value m_found;
  uint64_t m_epoch = 0, m_path = 0;
  bool m_is_standard = false;
};

constexpr int most_subscripts = 6;

// The host number that an operator has met in every round so far, as an array of the core's.
struct kept_number {
  std::shared_ptr<cpg_array> array;
  double value = 0;
  bool has_changed = false;
};

// See lists.cc.
struct kept_list {
  std::vector<cpg_span> spans;
  NDArray row;
};

struct step {
  // The comments give the parts.
  enum form {
    foreign, // Octave evaluates it
    number,
    constant,
    colon,
    end,
    // These three name a place, if the containers turn out to be a scalar struct or a cell.
    variable, // or a function's name
    field,    // the struct
    item,     // the cell, and subscripts
    index,    // what is indexed or called, and the arguments
    unary,
    binary,
    compound, // the operands, without the operator that it absorbs
    both,
    either,
    range,    // first, limit, and any step
    brackets, // rows. Unless they are tiny or a list, Octave evaluates them
    row
  };

  form kind = foreign;
  int operation = 0;
  int name = -1;
  double value = 0;
  std::vector<step> parts;
  octave::tree_expression *source = nullptr;
  bool may_short_circuit = false;
  bool turns[2] = {false, false};    // which operands of a compound product are transposed
  bool is_tiny = false;              // nothing in its text keeps it from the host
  std::optional<octave_value> boxed; // a constant
  std::string text;                  // of a field
  // How the host last did it. The operation is -1 until then.
  mutable int planned = -1;
  mutable cpg_exact_plan plan = {};
  mutable kept_number kept;
  std::shared_ptr<kept_list> list; // of one row in brackets that has a range

  bool is_place() const { return kind >= variable && kind <= item; }
};

// Of an `|` or `&` whose first operand has decided a condition.
inline void warn_of_short_circuit(const step &expression) {
  static_cast<octave::tree_binary_expression *>(expression.source)
      ->matlab_style_short_circuit_warning(expression.operation == octave_value::op_el_or ? "|"
                                                                                          : "&");
}

// What is known of whether some work should run on the host. See values/image.h.
struct trial {
  bool is_possible = false;
  bool was_large = false;
  int work = 1;               // operations, when the device last did it
  int64_t slack = 0;          // how far its operands then were from being fetched
  int rest = 0, patience = 0; // runs to leave out after a refusal, this time and next
  std::vector<const step *> places;
  bool is_noted = false;
};

struct statement {
  enum form {
    foreign, // any blocks are still this program's
    jump,
    assignment, // to `target`
    outputs,    // of a call, to the parts of `target`. One that is discarded is `foreign`
    increment,  // of `target`
    block,
    choice, // the blocks are clauses
    selection,
    clause, // one block, and no `value` for `else`
    for_loop,
    while_loop,
    do_loop
  };

  form kind = foreign;
  int line = -1, column = -1;
  int head_line = -1, head_column = -1; // of a condition
  octave_value::assign_op operation = octave_value::op_asn_eq;
  step target, value;
  std::vector<statement> blocks;
  trial tiny;
  // See masks.cc.
  bool may_be_masked = false, is_sparse = false;
  int passes_left = 0;

  octave::tree_statement *source = nullptr;
  octave::tree_command *command = nullptr;
  octave::tree_statement_list *list = nullptr;
  std::string left; // why Octave does it, or a part of it
  bool is_noted = false;
};

class program {
public:
  explicit program(const syntax &text);
  program(const program &) = delete;
  program &operator=(const program &) = delete;

  statement root;
  std::deque<name> names;

private:
  step translate(const syntax &text);
  step translate_index(const syntax &text);
  step translate_operator(const syntax &text);
  step translate_brackets(const syntax &text);
  step leave(const syntax &text, const char *why);
  void translate(const syntax &text, statement &made);
  void translate_assignment(const syntax &text, statement &made);
  void translate_blocks(const syntax &text, size_t first, statement &made);
  void prepare(statement &made);
  int number_of(const syntax &text);

  std::unordered_map<std::string, int> m_numbers;
  const char *m_left = nullptr; // of the statement in hand
};

// masks.cc: whether it has the form of `x(mask) = f (x(mask))`.
bool may_be_masked(const statement &assignment);

// functions.cc

known_function function_named(const std::string &name);
// Of real host scalars, as Octave would. These give false where it would do more than that.
bool compute_function(cpg_operation operation, double x, double &result);
bool compute_function(cpg_operation operation, double a, double b, double &result);
bool answer(int question, const octave_base_value &of, double axis, double &result);
// The operation that an operator is for scalars, or CPG_OPERATION_COUNT.
cpg_operation operation_of(int binary_operator);

inline bool compares(cpg_operation operation) {
  return operation >= CPG_OP_lt && operation <= CPG_OP_or;
}

inline bool compute_operator(cpg_operation operation, double a, double b, double &result) {
  switch (operation) {
  case CPG_OP_plus: return result = a + b, result == result;
  case CPG_OP_minus: return result = a - b, result == result;
  case CPG_OP_times: return result = a * b, result == result;
  case CPG_OP_rdivide: return result = a / b, result == result;
  case CPG_OP_lt: return result = a < b, true;
  case CPG_OP_le: return result = a <= b, true;
  case CPG_OP_gt: return result = a > b, true;
  case CPG_OP_ge: return result = a >= b, true;
  case CPG_OP_eq: return result = a == b, true;
  case CPG_OP_ne: return result = a != b, true;
  default: return compute_function(operation, a, b, result);
  }
}

inline bool is_whole(double x) {
  return x > -0x1p52 && x < 0x1p52 && x == static_cast<double>(static_cast<int64_t>(x));
}

// Gives false unless all three are whole numbers.
inline bool count_range(double first, double stride, double limit, cpg_span &span) {
  if (!is_whole(first) || !is_whole(stride) || !is_whole(limit) || stride == 0 ||
      std::abs(first) + std::abs(limit) > 0x1p40)
    return false;
  span = {static_cast<int64_t>(first), static_cast<int64_t>(stride), 0};
  const int64_t reach = static_cast<int64_t>(limit) - span.start;
  if (span.step > 0 ? reach >= 0 : reach <= 0)
    span.count = (span.step == 1 ? reach : reach / span.step) + 1;
  return true;
}

// Whether a span that counts from 0 stays inside an axis.
inline bool fits(const cpg_span &span, int64_t length) {
  const int64_t last = span.start + (span.count - 1) * span.step;
  return span.count == 0 || (span.start >= 0 && span.start < length && last >= 0 && last < length);
}

} // namespace cpgpu::loops

#pragma GCC visibility pop

#endif
