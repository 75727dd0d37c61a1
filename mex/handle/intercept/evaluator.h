// The private state of Octave's evaluator that code which stands in for it has to keep.
#ifndef CPG_EVALUATOR_H
#define CPG_EVALUATOR_H

#include "exposed.h"
#include "mex/handle/handle.h"

#include <octave/interpreter.h>
#include <octave/pt-eval.h>

namespace cpgpu {

using octave::tree_evaluator;

EXPOSE(is_echoing, &tree_evaluator::m_echo_state);
EXPOSE(next_echoed_line, &tree_evaluator::m_echo_file_pos);
EXPOSE(echo_up_to, &tree_evaluator::echo_code);
EXPOSE(is_debugging, &tree_evaluator::m_debug_mode);
EXPOSE(offer_break,
       static_cast<void (tree_evaluator::*)(bool, bool)>(&tree_evaluator::do_breakpoint));
EXPOSE(is_in_loop, &tree_evaluator::m_in_loop_command);
EXPOSE(test_condition, &tree_evaluator::is_logically_true);
EXPOSE(subscript_position, &tree_evaluator::m_index_position);
EXPOSE(subscript_count, &tree_evaluator::m_num_indices);
EXPOSE(stack_of_calls, &tree_evaluator::m_call_stack);
EXPOSE(frames_of_stack, &octave::call_stack::m_cs);

} // namespace cpgpu

#endif
