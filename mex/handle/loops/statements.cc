// Statements and control flow. `break`, `continue` and `return` use the evaluator's own flags, so
// they pass through whatever Octave runs.
#include "mex/handle/intercept/intercept.h"
#include "runner.h"

#include <octave/quit.h>
#include <octave/unwind-prot.h>

namespace cpgpu::loops {
namespace {

runner *innermost_runner;

// A condition makes the host wait, which costs as much as so many small operations.
constexpr int work_of_wait = 12;

bool is_jumping(const tree_evaluator &evaluator) {
  return evaluator.breaking() || evaluator.continuing() || evaluator.returning();
}

void echo_again(tree_evaluator &evaluator, const statement &loop) {
  if (evaluator.*member(is_echoing()))
    evaluator.*member(next_echoed_line()) = std::max(loop.line, 1);
}

// What Octave has set, and a runner must see, while that is inside one of its statements.
class entrance {
public:
  entrance(tree_evaluator &evaluator, runner *entering)
      : m_evaluator(evaluator), m_targets(evaluator.lvalue_list()),
        m_outer(std::exchange(innermost_runner, entering)) {
    evaluator.set_lvalue_list(nullptr);
  }
  entrance(const entrance &) = delete;
  entrance &operator=(const entrance &) = delete;
  ~entrance() {
    m_evaluator.set_lvalue_list(m_targets);
    innermost_runner = m_outer;
  }

private:
  tree_evaluator &m_evaluator;
  const std::list<octave::octave_lvalue> *const m_targets;
  runner *const m_outer;
};

} // namespace

runner::runner(tree_evaluator &evaluator, program &text, bool is_eager)
    : m_evaluator(evaluator),
      m_innermost((evaluator.*member(stack_of_calls()).*member(frames_of_stack())).back().get()),
      m_variables(evaluator, text), m_tiny(m_variables), m_is_eager(is_eager) {
  if (types.number != 0) return;
  types = {host_example(CPG_FLOAT64, true).type_id(),
           host_example(CPG_BOOL, true).type_id(),
           host_example(CPG_FLOAT64, false).type_id(),
           the_interpreter().get_type_info().lookup_type("double_range").type_id(),
           octave_value(octave_scalar_map()).type_id(),
           octave_value(Cell()).type_id()};
}

bool runner::stops_on_trouble() {
  static octave::error_system &errors = the_interpreter().get_error_system();
  return errors.debug_on_error() || errors.debug_on_caught() || errors.debug_on_warning();
}

void runner::enter(statement &block) {
  const entrance inside(m_evaluator, this);
  m_variables.doubt();
  run_block(block);
}

// Octave's own loop ends when this has done the rest of it.
void runner::enter_at_body(statement &loop) {
  const entrance inside(m_evaluator, this);
  run_while(loop, true);
  if (!m_evaluator.returning()) m_evaluator.breaking(m_evaluator.breaking() + 1);
}

void runner::enter_at_head(statement &loop) {
  const entrance inside(m_evaluator, this);
  run_for(loop);
}

bool runner::resumes(tree_evaluator &evaluator, const octave::tree_statement_list &list) {
  runner *const self = innermost_runner;
  if (!self || !self->m_left) return false;
  for (statement &block : self->m_left->blocks) {
    if (block.list != &list ||
        evaluator.get_current_stack_frame().get() != self->m_variables.frame())
      continue;
    const octave::unwind_protect_var<statement *> left(self->m_left, nullptr);
    epoch++;
    self->enter(block);
    return true;
  }
  return false;
}

void runner::note(statement &done, const char *what) {
  if (std::exchange(done.is_noted, true)) return;
  const int line = m_innermost->line(), column = m_innermost->column();
  locate(done.line, done.column);
  if (what) profile_loop(what);
  if (!done.left.empty())
    profile_loop(done.kind == statement::foreign ? "left to Octave" : "partly left to Octave",
                 done.left);
  locate(line, column);
}

void runner::run_block(statement &block) {
  for (statement &each : block.blocks) {
    octave_quit();
    run(each);
    if (is_jumping(m_evaluator)) return;
  }
}

void runner::leave_to_octave(statement &each) {
  const octave::unwind_protect_var<statement *> left(m_left, &each);
  epoch++;
  each.source->accept(m_evaluator);
  doubt();
}

// Octave does it, since it sets `ans`, but no name can come to mean another function.
void runner::run_increment(statement &each) {
  const octave_value *counter = find(each.target);
  if (!counter || !is_inert(*counter)) return leave_to_octave(each);
  each.source->accept(m_evaluator);
  m_variables.doubt();
}

void runner::run(statement &each) {
  if (is_watched(m_evaluator)) return leave_to_octave(each);
  if (cpg_profiling) note(each, each.kind >= statement::for_loop ? "taken" : nullptr);
  locate(each.line, each.column);
  try {
    switch (each.kind) {
    case statement::assignment: return run_assignment(each);
    case statement::outputs: return run_outputs(each);
    case statement::increment: return run_increment(each);
    case statement::jump: return each.command->accept(m_evaluator);
    case statement::choice: return run_choice(each);
    case statement::selection: return run_selection(each);
    case statement::for_loop: return run_for(each);
    case statement::while_loop: return run_while(each, false);
    case statement::do_loop: return run_while(each, true);
    default: return leave_to_octave(each);
    }
  } catch (const std::bad_alloc &) {
    error_with_id("Octave:bad-alloc",
                  "out of memory or dimension too large for Octave's index type");
  } catch (const octave::interrupt_exception &) {
    if (!(m_evaluator.*member(is_debugging()))) throw;
    the_interpreter().recover_from_exception();
    doubt();
  }
}

bool runner::test(statement &owner, const char *keyword) {
  octave::tree_expression *condition = owner.value.source;
  bool truth = false;
  if (is_watched(m_evaluator)) {
    truth = (m_evaluator.*member(test_condition()))(condition, keyword);
    return doubt(), truth;
  }
  locate(owner.head_line, owner.head_column);
  if (ran_on_host(owner, [&] { return m_tiny.test(owner.value, truth); })) return truth;
  charge(owner.tiny, work_of_wait);
  item value = evaluate(owner.value);
  settle(owner.tiny);
  if (!value.is_defined()) error("%s: undefined value used in conditional expression", keyword);
  return is_true(std::move(value));
}

void runner::run_choice(statement &choice) {
  for (statement &clause : choice.blocks) {
    locate(clause.line, clause.column);
    if (cpg_profiling) note(clause, nullptr);
    if (!clause.value.source || test(clause, "if")) return run_block(clause.blocks[0]);
  }
}

void runner::run_selection(statement &selection) {
  const auto is_number = [](const statement &clause) {
    return !clause.value.source || clause.value.kind == step::number;
  };
  std::vector<statement> &clauses = selection.blocks;
  const bool are_numbers = std::all_of(clauses.begin(), clauses.end(), is_number);
  item subject(0, false);
  if (!are_numbers ||
      !ran_on_host(selection, [&] { return m_tiny.scalar(selection.value, subject.number); })) {
    charge(selection.tiny, work_of_wait);
    subject = evaluate(selection.value);
    settle(selection.tiny);
  }
  if (are_numbers && subject.is_number()) {
    for (statement &clause : clauses)
      if (!clause.value.source || clause.value.value == subject.number)
        return run_block(clause.blocks[0]);
    return;
  }
  const octave_value value = subject.take();
  octave::tree_switch_case *taken =
      chosen_case(value, *static_cast<octave::tree_switch_command *>(selection.command));
  doubt();
  for (statement &clause : clauses)
    if (taken && taken->commands() && clause.blocks[0].list == taken->commands())
      return run_block(clause.blocks[0]);
}

// Gives whether the loop goes on.
bool runner::run_round(statement &loop) {
  echo_again(m_evaluator, loop);
  run_block(loop.blocks[0]);
  octave_quit();
  if (m_evaluator.continuing()) m_evaluator.continuing(m_evaluator.continuing() - 1);
  const bool ends = is_jumping(m_evaluator);
  if (m_evaluator.breaking()) m_evaluator.breaking(m_evaluator.breaking() - 1);
  return !ends;
}

void runner::run_while(statement &loop, bool is_at_body) {
  const octave::unwind_protect_var<bool> inside(m_evaluator.*member(is_in_loop()), true);
  const bool is_until = loop.kind == statement::do_loop;
  for (bool tests = !is_at_body;; tests = true) {
    if (!is_until) echo_again(m_evaluator, loop);
    if (tests && m_evaluator.*member(is_debugging())) {
      (m_evaluator.*member(offer_break()))(loop.command->is_active_breakpoint(m_evaluator), false);
      doubt();
    }
    if ((tests && test(loop, is_until ? "do-until" : "while") == is_until) || !run_round(loop))
      return;
  }
}

void runner::assign_counter(const statement &loop, item value) {
  octave_value *counter = m_variables.variable(loop.target.name);
  if (counter && value.is_number() && is_inert(*counter))
    return store_number(*counter, value.number);
  if (counter && !is_inert(*counter)) epoch++;
  m_variables.assign(loop.target.name, value.take());
}

void runner::run_for(statement &loop) {
  const octave::unwind_protect_var<bool> inside(m_evaluator.*member(is_in_loop()), true);
  const bool is_range = loop.value.kind == step::range;
  cpg_span span;
  m_tiny.begin();
  const bool is_counted =
      is_range && loop.value.is_tiny && may_take_shortcuts() &&
      (m_tiny.count(loop.value, span) ||
       (m_tiny.lacks_image && ran_on_host(loop, [&] { return m_tiny.count(loop.value, span); })));
  if (!is_counted) {
    charge(loop.tiny, is_range ? work_of_wait : 0);
    item values = is_range ? evaluate_range(loop.value, true) : evaluate(loop.value);
    settle(loop.tiny);
    if (!values.is_defined()) return;
    if (m_variables.names[loop.target.name].symbol.is_added_static())
      loop.target.source->lvalue(m_evaluator);
    const bool is_harmless = values.is_inert();
    run_over(loop, values.take());
    if (!is_harmless) doubt();
    return;
  }
  if (m_variables.names[loop.target.name].symbol.is_added_static())
    loop.target.source->lvalue(m_evaluator);
  for (int64_t k = 0; k < span.count; k++) {
    assign_counter(loop, item(static_cast<double>(span.start + k * span.step), false));
    if (!run_round(loop)) return;
  }
}

void runner::run_over(statement &loop, octave_value values) {
  if (values.is_range() && values.is_double_type()) {
    const auto range = values.range_value();
    const octave_idx_type count = range.numel();
    if (std::isinf(range.limit()) || (CPG_OCTAVE_MAJOR >= 9 && std::isinf(range.base())))
      warning_with_id(
          "Octave:infinite-loop",
          "FOR loop limit is infinite, will stop after %" OCTAVE_IDX_TYPE_FORMAT " steps", count);
    for (octave_idx_type k = 0; k < count; k++) {
      assign_counter(loop, item(range.elem(k), false));
      if (!run_round(loop)) return;
    }
    return;
  }
  if (values.is_scalar_type()) {
    assign_counter(loop, item(values));
    run_round(loop);
    return;
  }
  if (!values.is_range() && !values.is_matrix_type() && !values.iscell() && !values.is_string() &&
      !values.isstruct())
    error("invalid type in for loop expression near line %d, column %d", loop.command->line(),
          loop.command->column());
  const dim_vector size = values.dims().redim(2);
  if (values.ndims() > 2) values = values.reshape(size);
  if (size(1) == 0 || (size(0) == 0 && CPG_OCTAVE_MAJOR < 10))
    return assign_counter(loop, item(values));
  const array_value *device = size(0) == 1 && may_take_shortcuts() ? device_in(values) : nullptr;
  for (octave_idx_type k = 0; k < size(1); k++) {
    // Each element is then a constant, which no kernel has to load.
    constexpr int work_of_element = 8;
    if (device &&
        (m_is_eager || (device->debt += work_of_element) >= price_of_image(device->outline())))
      device->fetch_image();
    if (device && device->own_image()) {
      device->own_image()->saved += work_of_element;
      assign_counter(loop, item(tiny::column_of(*device->own_image(), k)));
    } else {
      const octave_value place(k + 1);
      octave_value column =
          values.index_op(size(0) == 1 ? ovl(place) : ovl(octave_value::magic_colon_t, place));
      if (!is_inert(values)) doubt();
      assign_counter(loop, item(std::move(column)));
    }
    if (!run_round(loop)) return;
  }
}

} // namespace cpgpu::loops
