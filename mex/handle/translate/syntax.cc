// The one walk of Octave's parse tree.
#include "syntax.h"

namespace cpgpu {

using namespace octave;

namespace {

template <typename Node> Node *as(tree *node) { return dynamic_cast<Node *>(node); }

class syntax_reader {
public:
  explicit syntax_reader(int depth) : m_depth(depth + 1) {}

  syntax read(tree_expression &expression);
  syntax read(tree_command &command);

private:
  template <typename... Parts> void set(syntax::form kind, Parts... parts) {
    m_made.kind = kind;
    m_made.parts.reserve(sizeof...(parts));
    (m_made.parts.push_back(syntax_of(parts, m_depth)), ...);
  }
  void add_list(syntax::form kind, octave::tree_argument_list *list);
  void add_clause(const tree &clause, tree_expression *head, tree_statement_list *body);
  void read_binary(tree_binary_expression &binary);
  void read_index(tree_index_expression &index);
  void read_other(tree_command &command);

  const int m_depth;
  syntax m_made;
};

void syntax_reader::add_list(syntax::form kind, octave::tree_argument_list *list) {
  syntax &made = m_made.parts.emplace_back();
  made.kind = kind;
  if (!list) return;
  made.parts.reserve(list->size());
  for (tree_expression *item : *list) made.parts.push_back(syntax_of(item, m_depth));
}

void syntax_reader::add_clause(const tree &clause, tree_expression *head,
                               tree_statement_list *body) {
  syntax &made = m_made.parts.emplace_back();
  made.kind = syntax::clause;
  made.line = clause.line();
  made.column = clause.column();
  made.parts.push_back(syntax_of(head, m_depth));
  made.parts.push_back(syntax_of(body, m_depth));
}

void syntax_reader::read_binary(tree_binary_expression &binary) {
  if (binary.is_boolean_expression()) {
    const bool is_or = static_cast<tree_boolean_expression &>(binary).op_type() ==
                       tree_boolean_expression::bool_or;
    return set(is_or ? syntax::either : syntax::both, binary.lhs(), binary.rhs());
  }
  set(syntax::binary, binary.lhs(), binary.rhs());
  m_made.operation = binary.op_type();
  if (auto *compound = as<tree_compound_binary_expression>(&binary)) {
    m_made.compound = compound->cop_type();
    m_made.parts[0].is_absorbed = compound->clhs() != binary.lhs();
    m_made.parts[1].is_absorbed = compound->crhs() != binary.rhs();
    return;
  }
#if CPG_OCTAVE_MAJOR >= 9
  m_made.may_short_circuit = binary.is_braindead();
#elif CPG_OCTAVE_MAJOR == 8
  m_made.may_short_circuit = as<tree_braindead_shortcircuit_binary_expression>(&binary);
#else
  m_made.may_short_circuit = binary.is_eligible_for_braindead_shortcircuit();
#endif
}

void syntax_reader::read_index(tree_index_expression &index) {
  set(syntax::index, index.expression());
  m_made.is_command = index.is_word_list_cmd();
  const std::list<octave::tree_argument_list *> lists = index.arg_lists();
  const std::list<string_vector> names = index.arg_names();
  auto list = lists.begin();
  auto name = names.begin();
  for (const char kind : index.type_tags()) {
    add_list(kind == '('   ? syntax::parentheses
             : kind == '{' ? syntax::braces
                           : syntax::field,
             *list++);
    if (kind == '.' && name->numel() > 0) m_made.parts.back().text = (*name)(0);
    name++;
  }
}

syntax syntax_reader::read(tree_expression &expression) {
  m_made.kind = syntax::other_expression;
  m_made.expression = &expression;
  m_made.line = expression.line();
  m_made.column = expression.column();
  if (m_depth > deepest_syntax) return std::move(m_made);

  if (expression.is_constant()) {
    set(syntax::constant);
  } else if (expression.is_identifier()) {
    set(static_cast<tree_identifier &>(expression).is_black_hole() ? syntax::discard
                                                                   : syntax::name);
    m_made.text = expression.name();
  } else if (expression.is_index_expression()) {
    read_index(static_cast<tree_index_expression &>(expression));
  } else if (expression.is_binary_expression()) {
    read_binary(static_cast<tree_binary_expression &>(expression));
  } else if (auto *range = as<tree_colon_expression>(&expression)) {
    set(syntax::range, range->base(), range->increment(), range->limit());
  } else if (auto *simple = as<tree_simple_assignment>(&expression)) {
    set(syntax::assignment, simple->left_hand_side(), simple->right_hand_side());
    m_made.operation = simple->op_type();
  } else if (auto *unary = as<tree_unary_expression>(&expression)) {
    const auto operation = unary->op_type();
    const bool steps = operation == octave_value::op_incr || operation == octave_value::op_decr;
    set(steps ? syntax::increment : syntax::unary, unary->operand());
    m_made.operation = operation;
    m_made.is_prefix = as<tree_prefix_expression>(unary);
  } else if (auto *multiple = as<tree_multi_assignment>(&expression)) {
    add_list(syntax::row, multiple->left_hand_side());
    set(syntax::assignments, multiple->right_hand_side());
  } else if (auto *rows = as<tree_array_list>(&expression)) {
    set(expression.iscell() ? syntax::cell : syntax::matrix);
    for (octave::tree_argument_list *row : *rows) add_list(syntax::row, row);
  } else if (auto *handle = as<tree_fcn_handle>(&expression)) {
    set(syntax::handle);
    m_made.text = handle->name();
  } else if (as<tree_anon_fcn_handle>(&expression)) {
    set(syntax::anonymous);
  }
  return std::move(m_made);
}

void syntax_reader::read_other(tree_command &command) {
  if (auto *declaration = as<tree_decl_command>(&command)) {
    m_made.text = "a " + declaration->name() + " variable";
  } else if (auto *tried = as<tree_try_catch_command>(&command)) {
    set(syntax::other_command, tried->body(), tried->cleanup());
    m_made.text = "try";
  } else if (auto *protection = as<tree_unwind_protect_command>(&command)) {
    set(syntax::other_command, protection->body(), protection->cleanup());
    m_made.text = "unwind_protect";
  } else if (auto *fields = as<tree_complex_for_command>(&command)) {
    set(syntax::other_command, fields->body());
    m_made.text = "a loop over fields";
  }
}

syntax syntax_reader::read(tree_command &command) {
  m_made.kind = syntax::other_command;
  m_made.text = "this kind of statement";
  m_made.command = &command;
  m_made.line = command.line();
  m_made.column = command.column();
  if (m_depth > deepest_syntax) return std::move(m_made);

  if (auto *repeat = as<tree_simple_for_command>(&command)) {
    set(syntax::for_loop, repeat->left_hand_side(), repeat->control_expr(), repeat->body());
  } else if (auto *choice = as<tree_if_command>(&command)) {
    set(syntax::choice);
    for (tree_if_clause *clause : *choice->cmd_list())
      add_clause(*clause, clause->condition(), clause->commands());
  } else if (auto *until = as<tree_do_until_command>(&command)) {
    // Before Octave 10, this is a kind of while command.
    set(syntax::do_loop, until->condition(), until->body());
  } else if (auto *loop = as<tree_while_command>(&command)) {
    set(syntax::while_loop, loop->condition(), loop->body());
  } else if (auto *selection = as<tree_switch_command>(&command)) {
    set(syntax::selection, selection->switch_value());
    if (selection->case_list())
      for (tree_switch_case *option : *selection->case_list())
        add_clause(*option, option->case_label(), option->commands());
  } else if (as<tree_break_command>(&command)) {
    set(syntax::break_loop);
  } else if (as<tree_continue_command>(&command)) {
    set(syntax::continue_loop);
  } else if (as<tree_return_command>(&command)) {
    set(syntax::leave);
  } else if (as<tree_no_op_command>(&command)) {
    set(syntax::nothing);
  } else {
    read_other(command);
  }
  return std::move(m_made);
}

} // namespace

syntax syntax_of(tree_expression *expression, int depth) {
  return expression ? syntax_reader(depth).read(*expression) : syntax();
}

syntax syntax_of(tree_command &command, int depth) { return syntax_reader(depth).read(command); }

syntax syntax_of(tree_statement_list *list, int depth) {
  syntax made;
  made.kind = syntax::block;
  made.list = list;
  if (!list) return made;
  made.parts.reserve(list->size());
  for (tree_statement *statement : *list) {
    if (!statement->command() && !statement->expression()) continue;
    syntax &part = made.parts.emplace_back();
    if (statement->command()) {
      part = syntax_of(*statement->command(), depth);
    } else {
      part.kind = syntax::evaluation;
      part.parts.push_back(syntax_of(statement->expression(), depth));
    }
    part.statement = statement;
    part.line = statement->line();
    part.column = statement->column();
  }
  return made;
}

} // namespace cpgpu
