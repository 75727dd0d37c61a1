// Statements, as steps and jumps.
#include "translator.h"

namespace cpgpu {

using namespace octave;

namespace {

struct search_for_ans : tree_walker {
  bool found = false;
  void visit_identifier(tree_identifier &identifier) override {
    found |= identifier.name() == "ans";
  }
  void visit_anon_fcn_handle(tree_anon_fcn_handle &handle) override {
    handle.expression()->accept(*this);
  }
};

// A kernel gives no warning, so it cannot stand in where one has been made an error.
bool raises(const char *warning) { return octave::warning_enabled(warning) == 2; }

} // namespace

void translator::translate(const syntax &block) {
  if (!block.list) return;
  const setting<int> depth(m_depth, deeper());
  for (const syntax &statement : block.parts) {
    if (statement.line > 0) m_line = statement.line;
    or_stop([&] { translate_statement(statement); });
  }
}

void translator::translate_statement(const syntax &statement) {
  if (statement.kind == syntax::evaluation) {
    perform(statement[0], 0);
    if (statement[0].expression->print_result()) stop({"a statement with no semicolon"});
    return;
  }
  if (statement.kind == syntax::nothing) return;
  if (statement.kind == syntax::leave) return leave_function();
  const bool breaks = statement.kind == syntax::break_loop;
  if ((breaks || statement.kind == syntax::continue_loop) && !m_frame->loops.empty())
    return jump(breaks ? m_frame->loops.back().exit : m_frame->loops.back().next);

  if (m_frame->branching == 0) m_frame->called_in_loop.clear();
  const setting<int> branching(m_frame->branching, m_frame->branching + 1);
  switch (statement.kind) {
  case syntax::choice: return translate_if(statement);
  case syntax::selection: return translate_switch(statement);
  case syntax::for_loop: return translate_for(statement);
  case syntax::while_loop:
  case syntax::do_loop: return translate_while(statement);
  default: throw obstacle{statement.text};
  }
}

void translator::test(const syntax &condition, int yes, int no, condition_kind kind) {
  const setting<int> depth(m_depth, deeper());
  if (condition.line > 0) m_line = condition.line;
  const auto is_operator = [&](octave_value::binary_op which) {
    return condition.kind == syntax::binary && condition.operation == which;
  };
  const bool boolean = condition.kind == syntax::both || condition.kind == syntax::either;
  const bool is_or = condition.kind == syntax::either || is_operator(octave_value::op_el_or);
  const bool is_and = condition.kind == syntax::both || is_operator(octave_value::op_el_and);
  if (!boolean && (kind == condition_kind::plain || !(is_or || is_and)))
    return or_stop([&] {
      const term value = evaluate(condition);
      if (kind == condition_kind::leading && value.is_known() && value.known.numel() != 1)
        variable_of(value);
      branch(value, yes, no);
    });
  if (!boolean && raises("Octave:possible-matlab-short-circuit-operator"))
    stop({"a short circuit whose warning is an error"});
  const int second = new_label();
  test(condition[0], is_or ? yes : second, is_or ? second : no,
       boolean ? condition_kind::plain : condition_kind::leading);
  place(second);
  test(condition[1], yes, no, boolean ? condition_kind::plain : condition_kind::whole);
}

void translator::translate_if(const syntax &command) {
  const int end = new_label();
  for (const syntax &clause : command.parts) {
    const int body = new_label(), next = new_label();
    if (clause[0].kind != syntax::absent) test(clause[0], body, next, condition_kind::whole);
    place(body);
    translate(clause[1]);
    jump(end);
    place(next);
  }
  place(end);
}

// All are evaluated before any is compared. Only the outermost cell is a list.
terms translator::candidates_of(const syntax &label) {
  terms candidates;
  if (label.kind == syntax::cell) {
    for (const syntax &row : label.parts) {
      if (row.parts.size() != label[0].parts.size()) throw obstacle{"rows of different lengths"};
      for (const term &each : evaluate_arguments(row, nullptr)) candidates.push_back(each);
    }
    return candidates;
  }
  const term whole = evaluate(label);
  if (!whole.known.iscell()) return {whole};
  const Cell options = whole.known.cell_value();
  for (octave_idx_type row = 0; row < options.rows(); row++)
    for (octave_idx_type column = 0; column < options.columns(); column++)
      candidates.push_back(term::given(options(row, column), whole.is_literal));
  return candidates;
}

// Goes on to the next step if the candidate does not match.
void translator::match(const term &value, const term &candidate, int matched) {
  const bool by_name = (value.is_text() || value.class_of >= 0) && candidate.is_text();
  if (value.is_number() && candidate.is_known() &&
      (candidate.known.rows() != 1 || candidate.known.columns() != 1))
    return;
  const int next = new_label();
  if (!by_name && !(value.is_number() && candidate.is_number()))
    throw obstacle{"a case that is neither a scalar nor a known string"};
  branch(by_name ? call_built_in("strcmp", {value, candidate}, 1).at(0)
                 : operate(octave_value::op_eq, value, candidate),
         matched, next);
  place(next);
}

void translator::translate_switch(const syntax &command) {
  const term value = evaluate(command[0]);
  const int end = new_label();
  for (size_t k = 1; k < command.parts.size(); k++) {
    const syntax &option = command[k];
    const int body = new_label(), next = new_label();
    if (option[0].kind != syntax::absent) {
      if (option.line > 0) m_line = option.line;
      or_stop([&] {
        for (const term &candidate : candidates_of(option[0])) match(value, candidate, body);
      });
      jump(next);
    }
    place(body);
    translate(option[1]);
    jump(end);
    place(next);
  }
  place(end);
}

void translator::translate_body(const syntax &body, loop labels) {
  m_frame->loops.push_back(labels);
  translate(body);
  m_frame->loops.pop_back();
}

void translator::translate_while(const syntax &command) {
  const syntax &condition = command[0];
  const bool tests_last = command.kind == syntax::do_loop;
  const int body = new_label();
  const loop labels = {new_label(), new_label()};
  if (!tests_last) {
    place(labels.next);
    test(condition, body, labels.exit, condition_kind::whole);
  }
  place(body);
  translate_body(command[1], labels);
  if (tests_last) {
    place(labels.next);
    test(condition, labels.exit, body, condition_kind::plain);
  } else {
    jump(labels.next);
  }
  place(labels.exit);
}

void translator::translate_for(const syntax &command) {
  const auto whole = [](int64_t n) { return term::literal(octave_int64(n)); };
  const int counter = new_variable();
  term count = whole(1);
  std::function<term()> element;
  if (const syntax &range = command[1]; range.kind == syntax::range) {
    const int first = variable_of(copy(evaluate(range[0])));
    const term end = copy(evaluate(range[2]));
    const int step = variable_of(range[1].kind != syntax::absent ? copy(evaluate(range[1]))
                                                                 : term::literal(1.0));
    const int limit = variable_of(end);
    if (raises("Octave:infinite-loop"))
      require(apply(CPG_OP_isfinite, end), {"an endless range whose warning is an error"});
    count = compute(CPG_STEP_RANGE_COUNT, {first, step, limit});
    element = [=] { return compute(CPG_STEP_RANGE_ELEMENT, {first, step, limit, counter}); };
  } else if (term row = copy(evaluate(command[1])); row.is_number()) {
    element = [=] { return row; };
  } else if (row.is_known() && row.known.ndims() == 2 && row.known.rows() == 1) {
    count = term::given(octave_int64(row.known.numel()));
    element = [=] { return compute(CPG_STEP_LOAD, {counter}, array_number(row.known)); };
  } else {
    throw obstacle{"a loop over what is not a row of numbers"};
  }

  // A loop that never runs leaves an empty array in its variable.
  const syntax &name = command[0];
  if (name.kind != syntax::name && name.kind != syntax::discard)
    throw obstacle{"a loop whose variable is indexed"};
  assign(name, whole(0));
  forget(name.text);

  const int top = new_label(), body = new_label();
  const loop labels = {new_label(), new_label()};
  store(counter, whole(0));
  place(top);
  branch(apply(CPG_OP_lt, term::in(counter), count), body, labels.exit);
  place(body);
  assign(name, element());
  translate_body(command[2], labels);
  place(labels.next);
  store(counter, apply(CPG_OP_wrap_plus, term::in(counter), whole(1)));
  jump(top);
  place(labels.exit);
}

// Assignments are taken only here, and not inside expressions, whose operands they could change.
term translator::perform(const syntax &expression, int wanted) {
  const setting<int> depth(m_depth, deeper());
  if (expression.kind == syntax::assignment) {
    term value = perform(expression[1], 1);
    const auto operation = static_cast<octave_value::assign_op>(expression.operation);
    if (operation != octave_value::op_asn_eq)
      value = operate(octave_value::assign_op_to_binary_op(operation),
                      value_to_update(expression[0]), value);
    assign(expression[0], value);
    return value;
  }
  if (expression.kind == syntax::assignments && wanted == 0) {
    const std::vector<syntax> &targets = expression[0].parts;
    terms values = evaluate(expression[1], static_cast<int>(targets.size()));
    auto value = values.begin();
    for (const syntax &target : targets) {
      if (value != values.end())
        assign(target, *value++);
      else if (target.kind != syntax::discard)
        throw obstacle{"a call with too few outputs", true};
    }
    return {};
  }
  if (wanted > 0) return evaluate(expression);
  if (expression.kind == syntax::increment) {
    perform_increment(expression);
    return {};
  }
  const terms values = evaluate(expression, 0);
  if (!values.empty() && !look_up(expression)) bind_ans(values[0]);
  return {};
}

void translator::perform_increment(const syntax &increment) {
  term before = value_to_update(increment[0]);
  if (names_ans()) before = copy(before);
  const bool up = increment.operation == octave_value::op_incr;
  const term after =
      operate(up ? octave_value::op_add : octave_value::op_sub, before, term::literal(1.0));
  // Unlike `+= 1`, this leaves a complex number complex.
  const auto is_sum = [](const cpg_procedure_step &step) { return step.kind == CPG_STEP_APPLY; };
  if (after.variable >= 0) std::find_if(steps.rbegin(), steps.rend(), is_sum)->otherwise = 1;
  assign(increment[0], after);
  bind_ans(increment.is_prefix ? after : before);
}

// `pi += 1` does not call the function.
term translator::value_to_update(const syntax &target) {
  if (target.kind == syntax::name && !look_up(target))
    throw obstacle{"an update of '" + target.text + "', which has no value"};
  return evaluate(target);
}

// Most functions do not, and are spared the steps that keep it.
bool translator::names_ans() {
  if (!m_frame->names_ans) {
    search_for_ans search;
    for (auto scope = m_frame->callee.scope.get_rep(); scope;
         scope = scope->is_nested() ? scope->parent_scope_rep() : nullptr) {
      auto *function = dynamic_cast<octave_user_function *>(scope->user_code());
      if (function && function->body()) function->body()->accept(search);
      if (function && function->return_list()) function->return_list()->accept(search);
    }
    m_frame->names_ans = search.found;
  }
  return *m_frame->names_ans;
}

void translator::bind_ans(const term &value) {
  if (!names_ans()) return;
  if (m_frame->callee.scope.is_nested()) throw obstacle{"the 'ans' of an enclosing function"};
  if (value.is_number() || m_frame->branching == 0) return assign("ans", value);
  assign("ans", term::literal(0.0));
  forget("ans");
}

// For a variable that now holds what a kernel cannot. An element that reads it stops.
void translator::forget(const std::string &name) {
  write(CPG_STEP_FORGET, m_frame->names.at(name).variable, {});
}

void translator::assign(const syntax &target, const term &value) {
  if (target.kind == syntax::index) return assign_element(target, value);
  if (target.kind == syntax::discard) return;
  if (target.kind != syntax::name) throw obstacle{"this kind of assignment"};
  if (target.symbol().frame_offset() > 0)
    throw obstacle{"an assignment to '" + target.text + "', of an enclosing function"};
  assign(target.text, value);
}

// What is not a scalar is bound as the text is read, so it must not depend on the path.
void translator::assign(const std::string &name, const term &value) {
  const auto found = m_frame->names.find(name);
  const bool is_variable = found != m_frame->names.end() && found->second.variable >= 0;
  if (m_frame->branching > 0) {
    if (!value.is_number()) variable_of(value);
    if (found != m_frame->names.end() ? !is_variable : m_frame->called_in_loop.count(name) > 0)
      throw obstacle{"an assignment that changes what kind of thing '" + name + "' is"};
  }
  if (!value.is_number()) {
    m_frame->names[name] = copy(value);
    return;
  }
  const int variable = is_variable ? found->second.variable : new_variable();
  foresee_numpy(name, variable, value);
  store(variable, value);
  m_frame->names[name] = term::in(variable);
}

// `y(mask) = v`, as code for arrays says `if`. Only where the class of `y` stays as it is.
void translator::assign_element(const syntax &target, const term &value) {
  const obstacle unfit = {"an assignment to part of an array"};
  const syntax &name = target[0];
  const term *found = look_up(name);
  if (!found || found->variable < 0 || target.parts.size() != 2 ||
      target[1].kind != syntax::parentheses)
    throw unfit;
  const term old = *found;
  const terms subscripts = evaluate_arguments(target[1], &old);
  if (subscripts.size() != 1 || !subscripts[0].is_number()) throw unfit;
  const term is_mask = has_type(subscripts[0], 1U << CPG_BOOL);
  const term is_real = has_type(subscripts[0], ~(1U << CPG_COMPLEX64 | 1U << CPG_COMPLEX128));
  const term is_one = apply(CPG_OP_eq, subscripts[0], term::literal(1.0));
  require(apply(CPG_OP_or, is_mask, apply(CPG_OP_and, is_real, is_one)), unfit);
  const auto of_class = [&](const term &x, cpg_dtype dtype) {
    return has_type(x, 1U << dtype | 1U << cpg_complex_dtype(dtype));
  };
  term fits = of_class(value, CPG_BOOL);
  for (const cpg_dtype dtype : {CPG_FLOAT64, CPG_FLOAT32}) {
    const term either = apply(CPG_OP_or, of_class(value, dtype), of_class(value, CPG_FLOAT64));
    fits = apply(CPG_OP_or, fits, apply(CPG_OP_and, of_class(old, dtype), either));
  }
  require(fits, unfit);
  // Even if nothing is written, a complex number with no imaginary part becomes real.
  assign(name, choose(
                   subscripts[0], [&] { return cast_like(value, old); },
                   [&] { return cast_like(old, old); }));
}

void translator::leave_function() {
  for (const auto &[name, result] : m_frame->outputs) {
    const auto found = m_frame->names.find(name);
    if (found == m_frame->names.end())
      stop({"a return before the output '" + name + "' has a value"});
    else
      store(result, found->second);
  }
  jump(m_frame->exit);
}

} // namespace cpgpu
