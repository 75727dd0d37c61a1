// From syntax to a program.
#include "program.h"

namespace cpgpu::loops {
namespace {

bool are_tiny(const std::vector<step> &steps) {
  return std::all_of(steps.begin(), steps.end(), std::mem_fn(&step::is_tiny));
}

const char *reason_to_leave(const syntax &text) {
  switch (text.kind) {
  case syntax::cell: return "a cell array";
  case syntax::handle:
  case syntax::anonymous: return "a function handle";
  case syntax::increment: return "an increment";
  case syntax::assignment: return "an assignment inside an expression";
  case syntax::assignments: return "this assignment to several targets";
  default: return "this kind of expression";
  }
}

bool has_one_list(const syntax &text) {
  return text.kind == syntax::index && text.parts.size() == 2 && text[0].kind == syntax::name &&
         text[0].text != "end" && text[1].kind == syntax::parentheses && !text.is_command;
}

bool is_lone_colon(const syntax &list) {
  return list.kind == syntax::parentheses && list.parts.size() == 1 &&
         list[0].kind == syntax::constant && list[0].value().is_magic_colon();
}

// Whether it is a call by name, with one output for each target.
bool takes_outputs(const syntax &assignment) {
  bool discards = false, indexes = false;
  for (const syntax &target : assignment[0].parts) {
    discards |= target.kind == syntax::discard;
    indexes |= target.kind == syntax::index;
    if (target.kind != syntax::name && target.kind != syntax::discard &&
        (!has_one_list(target) || target[1].parts.empty()))
      return false;
  }
  return has_one_list(assignment[1]) && !(discards && indexes);
}

// `[value, place] = max (x)`, with variables for targets.
bool locates_extremum(const statement &outputs, const std::deque<name> &names) {
  const std::vector<step> &targets = outputs.target.parts, &call = outputs.value.parts;
  return targets.size() == 2 && targets[0].kind != step::index && targets[1].kind != step::index &&
         call.size() == 2 && names[call[0].name].known.kind == known_function::extremum;
}

// Those whose elements are read. A query looks only at the size.
void list_places(const step &read, const std::deque<name> &names,
                 std::vector<const step *> &found) {
  if (read.is_place()) return found.push_back(&read);
  const bool asks = read.kind == step::index && read.parts[0].kind == step::variable &&
                    names[read.parts[0].name].known.kind == known_function::query;
  for (const step &part : read.parts)
    if (!asks || !part.is_place() || &part == read.parts.data()) list_places(part, names, found);
}

} // namespace

program::program(const syntax &text) { translate(text, root); }

int program::number_of(const syntax &text) {
  const auto [found, is_new] = m_numbers.try_emplace(text.text, static_cast<int>(names.size()));
  if (is_new) {
    name &made = names.emplace_back();
    made.symbol = text.symbol();
    made.text = text.text;
    made.known = function_named(text.text);
  }
  return found->second;
}

step program::leave(const syntax &text, const char *why) {
  if (!m_left) m_left = why;
  step made;
  made.source = text.expression;
  return made;
}

// Fields and items lead to a place, and one list of arguments may follow, and then `(:)`. Anything
// else that is indexed has only those lists.
step program::translate_index(const syntax &text) {
  const size_t last = text.parts.size() - 1;
  if (text.is_command) return leave(text, "a command");
  const size_t last_list = last - (last > 1 && is_lone_colon(text[last]));
  for (size_t k = 1; k <= last; k++) {
    const bool calls = text[k].kind == syntax::parentheses;
    if (calls ? k < last_list : text[0].kind != syntax::name)
      return leave(text, "chained subscripts");
    if (text[k].kind == syntax::field && text[k].text.empty())
      return leave(text, "a computed field name");
    if (text[k].kind == syntax::braces && (text[k].parts.empty() || text[k].parts.size() > 2))
      return leave(text, "these subscripts of a cell");
  }
  step made = translate(text[0]);
  for (size_t k = 1; k <= last; k++) {
    step outer;
    outer.kind = text[k].kind == syntax::parentheses ? step::index
                 : text[k].kind == syntax::braces    ? step::item
                                                     : step::field;
    outer.source = text.expression;
    outer.text = text[k].text;
    outer.parts.reserve(text[k].parts.size() + 1);
    outer.parts.push_back(std::move(made));
    for (const syntax &argument : text[k].parts) outer.parts.push_back(translate(argument));
    outer.is_tiny = are_tiny(outer.parts) && outer.parts.size() <= most_subscripts + 1;
    if (outer.kind == step::item && !outer.is_tiny)
      return leave(text, "these subscripts of a cell");
    made = std::move(outer);
  }
  return made;
}

step program::translate_operator(const syntax &text) {
  using v = octave_value;
  step made;
  made.source = text.expression;
  made.operation = text.compound >= 0 ? text.compound : text.operation;
  made.may_short_circuit = text.may_short_circuit;
  made.parts.reserve(text.parts.size());
  for (const syntax &part : text.parts)
    if (part.kind != syntax::absent)
      made.parts.push_back(translate(part.is_absorbed ? part[0] : part));
  made.is_tiny = are_tiny(made.parts);
  switch (text.kind) {
  case syntax::unary: made.kind = step::unary; break;
  case syntax::both: made.kind = step::both; break;
  case syntax::either: made.kind = step::either; break;
  case syntax::range:
    made.kind = step::range;
    if (made.parts.size() == 3) std::swap(made.parts[1], made.parts[2]);
    break;
  default:
    made.kind = text.compound >= 0 ? step::compound : step::binary;
    for (const int k : {0, 1}) made.turns[k] = text[k].is_absorbed && text.operation == v::op_mul;
    made.is_tiny &= text.compound < 0 || text.operation == v::op_mul;
  }
  return made;
}

step program::translate_brackets(const syntax &text) {
  const auto is_range = [](const syntax &part) { return part.kind == syntax::range; };
  step made;
  made.source = text.expression;
  if (text.parts.size() == 1 && std::any_of(text[0].parts.begin(), text[0].parts.end(), is_range))
    made.list = std::make_shared<kept_list>();
  else
    made = leave(text, "brackets");
  made.kind = step::brackets;
  for (const syntax &row : text.parts) {
    step &line = made.parts.emplace_back();
    line.kind = step::row;
    for (const syntax &part : row.parts) line.parts.push_back(translate(part));
    line.is_tiny = are_tiny(line.parts);
  }
  made.is_tiny = are_tiny(made.parts);
  return made;
}

step program::translate(const syntax &text) {
  step made;
  made.source = text.expression;
  switch (text.kind) {
  case syntax::constant: {
    const octave_value &value = made.boxed.emplace(text.value());
    const bool is_number = value.type_id() == host_example(CPG_FLOAT64, true).type_id();
    made.kind = is_number ? step::number : value.is_magic_colon() ? step::colon : step::constant;
    made.value = is_number ? value.double_value() : 0;
    made.is_tiny = made.kind != step::constant;
    return made;
  }
  case syntax::name:
    made.kind = text.text == "end" ? step::end : step::variable;
    if (made.kind == step::variable) made.name = number_of(text);
    made.is_tiny = true;
    return made;
  case syntax::index: return translate_index(text);
  case syntax::matrix: return translate_brackets(text);
  case syntax::unary:
  case syntax::binary:
  case syntax::both:
  case syntax::either:
  case syntax::range: return translate_operator(text);
  default: return leave(text, reason_to_leave(text));
  }
}

// After its target and value are in place, for the trial points into them.
void program::prepare(statement &made) {
  const bool assigns = made.kind == statement::assignment;
  const bool updates =
      assigns && (made.target.kind == step::index || made.operation != octave_value::op_asn_eq);
  // A copy shares the value, with any image.
  made.tiny.is_possible = made.value.is_tiny && (!assigns || made.target.is_tiny) &&
                          (!assigns || updates || !made.value.is_place());
  if (made.kind == statement::outputs) made.tiny.is_possible &= locates_extremum(made, names);
  if (m_left) made.left = m_left;
  if (!made.tiny.is_possible) return;
  list_places(made.value, names, made.tiny.places);
  if (updates) list_places(made.target, names, made.tiny.places);
}

void program::translate_assignment(const syntax &text, statement &made) {
  if (text.expression->print_result()) {
    made.left = "a statement with no semicolon";
  } else if (text.kind == syntax::assignment) {
    made.target = translate(text[0]);
    const step &place = made.target.kind == step::index ? made.target.parts[0] : made.target;
    if (!place.is_place() || (made.target.kind == step::index && made.target.parts.size() == 1)) {
      made.left = m_left ? m_left : "this kind of assignment";
      return;
    }
    made.kind = statement::assignment;
    made.operation = static_cast<octave_value::assign_op>(text.operation);
    made.value = translate(text[1]);
    made.may_be_masked = may_be_masked(made);
    prepare(made);
  } else if (text.kind == syntax::assignments && takes_outputs(text)) {
    made.kind = statement::outputs;
    made.value = translate(text[1]);
    for (const syntax &target : text[0].parts)
      made.target.parts.push_back(target.kind == syntax::discard ? step() : translate(target));
    prepare(made);
  } else if (text.kind == syntax::increment && text[0].kind == syntax::name &&
             text[0].text != "end") {
    made.kind = statement::increment;
    made.target = translate(text[0]);
  } else {
    const bool has_reason = text.kind == syntax::increment || text.kind == syntax::assignments;
    made.left = has_reason ? reason_to_leave(text) : "a statement that assigns nothing";
  }
}

// Statements must not move once they are made.
void program::translate_blocks(const syntax &text, size_t first, statement &made) {
  made.blocks.resize(text.parts.size() - first);
  for (size_t k = first; k < text.parts.size(); k++) translate(text[k], made.blocks[k - first]);
}

void program::translate(const syntax &text, statement &made) {
  made.line = text.line;
  made.column = text.column;
  made.source = text.statement;
  made.command = text.command;
  made.list = text.list;
  m_left = nullptr;
  const auto with_head = [&](statement::form kind, size_t head) {
    made.kind = kind;
    made.head_line = text[head].line;
    made.head_column = text[head].column;
    if (text[head].kind != syntax::absent) made.value = translate(text[head]);
    prepare(made);
    translate_blocks(text, head + 1, made);
  };
  switch (text.kind) {
  case syntax::evaluation: return translate_assignment(text[0], made);
  case syntax::block:
  case syntax::choice:
    made.kind = text.kind == syntax::block ? statement::block : statement::choice;
    return translate_blocks(text, 0, made);
  case syntax::clause: return with_head(statement::clause, 0);
  case syntax::selection: return with_head(statement::selection, 0);
  case syntax::while_loop: return with_head(statement::while_loop, 0);
  case syntax::do_loop: return with_head(statement::do_loop, 0);
  case syntax::for_loop:
    made.target = translate(text[0]);
    if (made.target.kind == step::variable) return with_head(statement::for_loop, 1);
    made.left = "a loop whose variable is indexed";
    return translate_blocks(text, 2, made);
  case syntax::break_loop:
  case syntax::continue_loop:
  case syntax::leave:
  case syntax::nothing: made.kind = statement::jump; return;
  default: made.left = text.text; return translate_blocks(text, 0, made);
  }
}

} // namespace cpgpu::loops
