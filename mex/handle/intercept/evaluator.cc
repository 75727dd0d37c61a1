// What only Octave's evaluator sees, also in `eval` and at the prompt: loops, all the cases of a
// `switch`, and the definition of a function. Octave's is made an instance of a subclass that adds
// no data.
//
// In a `switch` on the class of a device value, the name of the elements' class matches, unless a
// case names the device's, even a later one.
#include "evaluator.h"
#include "intercept.h"
#include "mex/handle/loops/watch.h"

#include <octave/interpreter.h>
#include <octave/pt-all.h>
#include <octave/pt-eval.h>

#include <cstring>

namespace cpgpu {

namespace {

// Of a cell label's items, or else of the label.
template <typename Test> bool any_item(const octave_value &label, Test test) {
  if (!label.iscell()) return label.is_defined() && test(label);
  const Cell items = label.cell_value();
  for (octave_idx_type row = 0; row < items.rows(); row++)
    for (octave_idx_type column = 0; column < items.columns(); column++)
      if (test(items.xelem(row, column))) return true;
  return false;
}

bool spells_device(const octave_value &value) { return names_device(value) && !is_tagged(value); }

bool matches(const octave_value &subject, const octave_value &item) {
  if (!is_tagged(subject) && !is_tagged(item)) return subject.is_equal(item);
  const octave_value_list plain = untagged(ovl(subject, item));
  return spells_device(subject) || spells_device(item) || plain(0).is_equal(plain(1));
}

// Looks only at literals and variables: the host might never have run any other code.
bool shows_device_name(tree_evaluator &running, octave::tree_expression *label) {
  if (!label) return false;
  if (label->is_constant() || running.is_variable(label))
    return any_item(label->evaluate(running), spells_device);
  if (auto *list = dynamic_cast<octave::tree_cell *>(label))
    for (octave::tree_argument_list *row : *list)
      for (octave::tree_expression *item : *row)
        if (shows_device_name(running, item)) return true;
  return false;
}

class evaluator final : public tree_evaluator {
public:
  using tree_evaluator::tree_evaluator;

  void visit_function_def(octave::tree_function_def &definition) override {
    tree_evaluator::visit_function_def(definition);
    doubt_known_functions();
  }

  void visit_simple_for_command(octave::tree_simple_for_command &command) override {
    loops::watch watching(*this, command, command.body());
    if (!watching.runs_over_device(*command.control_expr()))
      tree_evaluator::visit_simple_for_command(command);
  }
  void visit_while_command(octave::tree_while_command &command) override {
    const loops::watch watching(*this, command, command.body());
    tree_evaluator::visit_while_command(command);
  }
  void visit_do_until_command(octave::tree_do_until_command &command) override {
    const loops::watch watching(*this, command, command.body());
    tree_evaluator::visit_do_until_command(command);
  }
  void visit_statement_list(octave::tree_statement_list &list) override {
    if (!loops::watch::runs(*this, list)) tree_evaluator::visit_statement_list(list);
  }

  void visit_switch_command(octave::tree_switch_command &command) override {
    if (!command.switch_value()) return tree_evaluator::visit_switch_command(command);
    if (this->*member(is_echoing())) {
      const int line = std::max(command.line(), 1);
      (this->*member(echo_up_to()))(line);
      this->*member(next_echoed_line()) = line + 1;
    }
    if (this->*member(is_debugging()))
      (this->*member(offer_break()))(command.is_active_breakpoint(*this), false);

    const octave_value subject = command.switch_value()->evaluate(*this);
    octave::tree_switch_case *taken = chosen_case(subject, command);
    if (taken && taken->commands()) taken->commands()->accept(*this);
  }
};

static_assert(sizeof(evaluator) == sizeof(tree_evaluator));

// An object's first word points to the virtual functions of its class.
template <typename From, typename To> void change_class() {
  tree_evaluator &running = the_interpreter().get_evaluator();
  if (typeid(running) != typeid(From)) return;
  const To model(the_interpreter());
  memcpy(static_cast<void *>(&running), static_cast<const void *>(&model), sizeof(void *));
}

} // namespace

octave::tree_switch_case *chosen_case(const octave_value &subject,
                                      octave::tree_switch_command &command) {
  if (!command.case_list()) return nullptr;
  tree_evaluator &running = the_interpreter().get_evaluator();
  if (is_tagged(subject))
    for (octave::tree_switch_case *each : *command.case_list())
      if (shows_device_name(running, each->case_label())) return each;
  const auto is_match = [&](const octave_value &item) { return matches(subject, item); };
  for (octave::tree_switch_case *each : *command.case_list())
    if (each->is_default_case() || any_item(each->case_label()->evaluate(running), is_match))
      return each;
  return nullptr;
}

void take_over_evaluator() { change_class<tree_evaluator, evaluator>(); }

void hand_back_evaluator() { change_class<evaluator, tree_evaluator>(); }

} // namespace cpgpu
