// Octave's parse tree in one plain form, which is the same for every version. `arrayfun` makes
// kernels of it (translator.h), and loops make their programs (../loops/program.h).
#ifndef CPG_SYNTAX_H
#define CPG_SYNTAX_H

#include "mex/handle/handle.h"

#include <octave/pt-all.h>

#pragma GCC visibility push(hidden)

namespace cpgpu {

// It points into Octave's tree, which must outlast it.
struct syntax {
  // The comments give the parts.
  enum form {
    absent,
    // Expressions.
    constant,
    name,
    discard,   // `~`, as a target
    unary,     // the operand
    increment, // the target
    binary,    // the operands
    both,      // those of `&&`
    either,    // those of `||`
    range,     // first, step or absent, limit
    index,     // what is indexed, and then any number of the next three
    parentheses,
    braces,
    field, // its `text` is empty if it is computed
    matrix,
    cell, // both have rows
    row,
    handle,
    anonymous,
    assignment,  // target, value
    assignments, // a row of targets, value
    other_expression,
    // Statements.
    block,
    evaluation, // the expression
    choice,     // clauses
    selection,  // subject, clauses
    clause,     // condition or label or absent, block
    for_loop,   // target, values, block
    while_loop, // condition, block
    do_loop,    // likewise
    break_loop,
    continue_loop,
    leave,
    nothing,
    other_command // any blocks; `text` describes it
  };

  form kind = absent;
  int line = -1, column = -1;
  std::vector<syntax> parts;
  std::string text;  // of a name, field or handle
  int operation = 0; // an `octave_value::unary_op`, `binary_op` or `assign_op`
  // Octave does `a' * b` and its kin in one operation, which leaves out an operand's operator.
  int compound = -1;
  bool is_absorbed = false;
  bool is_prefix = false;
  bool may_short_circuit = false; // an `|` or `&` that leads a condition
  bool is_command = false;        // a call that is written as words

  // Whichever it comes from.
  octave::tree_expression *expression = nullptr;
  octave::tree_statement *statement = nullptr;
  octave::tree_command *command = nullptr;
  octave::tree_statement_list *list = nullptr;

  const syntax &operator[](size_t k) const { return parts[k]; }
  octave_value value() const { return static_cast<octave::tree_constant *>(expression)->value(); }
  octave::symbol_record symbol() const {
    return static_cast<octave::tree_identifier *>(expression)->symbol();
  }
};

// What lies deeper is given as an `other_expression` or `other_command`.
constexpr int deepest_syntax = 500;

syntax syntax_of(octave::tree_expression *expression, int depth = 0);
syntax syntax_of(octave::tree_command &command, int depth = 0);
syntax syntax_of(octave::tree_statement_list *list, int depth = 0);

} // namespace cpgpu

#pragma GCC visibility pop

#endif
