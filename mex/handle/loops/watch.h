// How a loop is taken. Octave's evaluator begins every loop, and passes each round's statements
// through `watch::runs`. Once the rounds keep touching device values, a program runs them instead.
#ifndef CPG_LOOP_WATCH_H
#define CPG_LOOP_WATCH_H

#include "mex/handle/intercept/evaluator.h"

#include <octave/pt-cmd.h>

#include <memory>

#pragma GCC visibility push(hidden)

namespace cpgpu::loops {

// Lasts as long as one run of a loop. Programs are kept no longer than the outermost taken loop,
// so none outlives its text.
class watch {
public:
  watch(tree_evaluator &evaluator, octave::tree_command &loop, octave::tree_statement_list *body);
  watch(const watch &) = delete;
  watch &operator=(const watch &) = delete;
  ~watch();

  // Runs the whole of a `for` over a gpuarray, whose elements are better fetched together.
  bool runs_over_device(octave::tree_expression &values);
  // False if Octave is to run these statements.
  static bool runs(tree_evaluator &evaluator, octave::tree_statement_list &list) {
    if (s_taken == 0 && (!s_innermost || s_innermost->is_idle(list))) return false;
    return runs_taken(evaluator, list);
  }

private:
  struct taken;

  bool is_idle(const octave::tree_statement_list &list) const {
    return &list != m_body || (touches == m_touches && !m_is_eager);
  }
  static bool runs_taken(tree_evaluator &evaluator, octave::tree_statement_list &list);
  bool runs_round();
  bool take();

  static inline watch *s_innermost;
  static inline int s_taken;

  tree_evaluator &m_evaluator;
  octave::tree_command &m_loop;
  const octave::tree_statement_list *m_body;
  watch *const m_outer;
  uint64_t m_touches = touches;
  uint64_t m_heat = 0;
  bool m_is_eager;
  std::unique_ptr<taken> m_taken;
};

} // namespace cpgpu::loops

#pragma GCC visibility pop

#endif
