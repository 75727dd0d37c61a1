// When loops, and the functions that they call, are translated.
#include "watch.h"
#include "runner.h"

#include <octave/ov-usr-fcn.h>

#include <cstring>

namespace cpgpu::loops {
namespace {

// A round that touches the device adds so much heat, and one more for each touch.
constexpr uint64_t heat_of_round = 32, enough_heat = 64;

enum class setting { never, when_hot, always };

setting read_setting() {
  const char *text = getenv("CPGPU_LOOPS");
  if (text && strcmp(text, "0") == 0) return setting::never;
  return text && strcmp(text, "always") == 0 ? setting::always : setting::when_hot;
}

// Asking at the start of every loop would slow those that only the host runs.
bool is_always() {
  static uint64_t asked_at = 0;
  static bool answer = false;
  if (std::exchange(asked_at, touches) != touches) answer = read_setting() == setting::always;
  return answer;
}

// The variable that an expression starts from, if it only indexes or turns one.
octave::tree_identifier *root_name(octave::tree_expression *values) {
  while (values && !values->is_identifier())
    values = values->is_index_expression()
                 ? static_cast<octave::tree_index_expression *>(values)->expression()
             : values->is_unary_expression()
                 ? static_cast<octave::tree_unary_expression *>(values)->operand()
                 : nullptr;
  return static_cast<octave::tree_identifier *>(values);
}

// Where a resident array is depends on whether the host knows its gpuarray, which images change.
bool may_run(tree_evaluator &evaluator) {
  return !runner::is_watched(evaluator) && !evaluator.in_debug_repl() && standing_in == 0;
}

// A function that a taken loop has called. Its scope goes when its text does.
struct callee {
  std::weak_ptr<const void> scope;
  std::unique_ptr<program> body;
  bool has_touched = false; // in its last call
};

// Never destroyed: at exit, Octave has gone before statics do.
auto &callees = *new std::unordered_map<const octave::tree_statement_list *, callee>;

bool runs_function(tree_evaluator &evaluator, octave::tree_statement_list &list) {
  octave_function *running = evaluator.current_function();
  if (!running || !running->is_user_function() || running->user_function_value()->body() != &list)
    return false;
  if (std::exchange(directly_called, nullptr) != running) epoch++;
  const setting chosen = read_setting();
  if (chosen == setting::never) return false;
  const bool takes_eagerly = chosen == setting::always;
  const auto scope = running->scope().get_rep();
  callee &known = callees[&list];
  if (known.scope.lock() != scope) known = {scope, nullptr, false};
  const uint64_t before = touches;
  if (known.has_touched || takes_eagerly) {
    if (!known.body) known.body = std::make_unique<program>(syntax_of(&list));
    runner(evaluator, *known.body, takes_eagerly).enter(known.body->root);
  } else {
    epoch++;
    evaluator.tree_evaluator::visit_statement_list(list);
  }
  known.has_touched = touches != before;
  return true;
}

} // namespace

struct watch::taken {
  taken(tree_evaluator &evaluator, octave::tree_command &loop, bool is_eager)
      : text(syntax_of(loop)), running(evaluator, text, is_eager) {}

  program text;
  runner running;
};

watch::watch(tree_evaluator &evaluator, octave::tree_command &loop,
             octave::tree_statement_list *body)
    : m_evaluator(evaluator), m_loop(loop), m_body(body), m_outer(std::exchange(s_innermost, this)),
      m_is_eager(any_array_alive() && is_always()) {}

watch::~watch() {
  s_innermost = m_outer;
  if (!m_taken || --s_taken > 0) return;
  callees.clear();
  send_images();
}

bool watch::take() {
  if (!may_run(m_evaluator)) return false;
  const setting chosen = read_setting();
  if (chosen == setting::never) {
    m_body = nullptr;
    return false;
  }
  m_taken = std::make_unique<taken>(m_evaluator, m_loop, chosen == setting::always);
  s_taken++;
  epoch++;
  return true;
}

bool watch::runs_over_device(octave::tree_expression &values) {
  const octave::tree_identifier *array = any_array_alive() && m_body ? root_name(&values) : nullptr;
  if (!array || m_evaluator.varval(array->symbol()).type_id() != device_type_id || !take() ||
      m_taken->text.root.kind != statement::for_loop)
    return false;
  m_body = nullptr;
  if (cpg_profiling) m_taken->running.note(m_taken->text.root, "taken");
  m_taken->running.enter_at_head(m_taken->text.root);
  return true;
}

bool watch::runs_round() {
  if (!m_taken) {
    if (touches != m_touches) m_heat += heat_of_round + touches - std::exchange(m_touches, touches);
    if ((m_heat < enough_heat && !m_is_eager) || !take()) return false;
  }
  statement &loop = m_taken->text.root;
  if (cpg_profiling) m_taken->running.note(loop, "taken");
  if (loop.kind == statement::while_loop || loop.kind == statement::do_loop) {
    m_body = nullptr;
    m_taken->running.enter_at_body(loop);
  } else {
    m_taken->running.enter(loop.blocks[0]);
  }
  return true;
}

bool watch::runs_taken(tree_evaluator &evaluator, octave::tree_statement_list &list) {
  if (may_run(evaluator)) {
    if (runner::resumes(evaluator, list)) return true;
    if (s_innermost && &list == s_innermost->m_body ? s_innermost->runs_round()
                                                    : s_taken > 0 && runs_function(evaluator, list))
      return true;
  }
  epoch++;
  return false;
}

} // namespace cpgpu::loops
