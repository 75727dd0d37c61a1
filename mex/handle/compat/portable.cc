// `__cpgpu_portable__`: what Octave code cannot do by itself to carry a value to another Octave.
// inst/+__cpgpu_launch__/ has the rest.
#include "portable.h"
#include "mex/handle/resident/resident.h"

#include <octave/interpreter.h>
#include <octave/ov-class.h>
#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/parse.h>
#include <octave/pt-all.h>
#include <octave/pt-pr-code.h>

#include <set>

namespace cpgpu {
namespace {

// Whether Octave's own text for a constant reads back. It leaves single quotes undoubled, drops the
// prefix of 0x10, and gives `{}` a size; and Octave 10 prints `[]` as `{}`. Brackets that hold only
// constants are one constant, with all the faults of their parts.
bool is_printed_well(octave::tree_constant &constant) {
  const octave_value x = constant.value();
  if (x.is_magic_colon()) return true;
  if (!x.isfloat() || x.dims().zero_by_zero()) return false;
  const bool is_long = x.numel() > 1000; // it has a range, which is not to be written out
  return is_long || constant.original_text().find_first_of("[{") == std::string::npos;
}

std::string double_quoted(unsigned char letter) {
  if (letter >= ' ' && letter != '"' && letter != '\\') return {static_cast<char>(letter)};
  const auto digit = [&](int shift) { return static_cast<char>('0' + (letter >> shift & 7)); };
  return {'\\', digit(6), digit(3), digit(0)};
}

std::string single_quoted(unsigned char letter) {
  if (letter < ' ') return "', char(" + std::to_string(letter) + "), '";
  return letter == '\'' ? "''" : std::string{static_cast<char>(letter)};
}

// The kind of quote stays, since `printf` and its kin treat the two differently.
std::string string_literal(const octave_value &x) {
  const charMatrix rows = x.char_matrix_value();
  const std::string quote = x.is_dq_string() ? "\"" : "'";
  std::string text = quote;
  for (octave_idx_type row = 0; row < rows.rows(); row++) {
    if (row > 0) text.append(quote).append("; ").append(quote);
    for (octave_idx_type column = 0; column < rows.columns(); column++)
      text += (x.is_dq_string() ? double_quoted : single_quoted)(rows(row, column));
  }
  const bool has_parts = rows.rows() > 1 || text.find("', char(") != std::string::npos;
  return has_parts ? "[" + text + quote + "]" : text + quote;
}

std::string integer_literal(const octave_value &x) {
  const bool is_large = x.is_uint64_type();
  return x.class_name() + "(" +
         (is_large ? std::to_string(x.uint64_scalar_value().value())
                   : std::to_string(x.int64_scalar_value().value())) +
         ")";
}

std::string constant_literal(const octave_value &x) {
  if (x.is_string()) return string_literal(x);
  if (x.dims().zero_by_zero()) return x.iscell() ? "{}" : "[]";
  if (x.isinteger() && x.numel() == 1) return integer_literal(x);
  if (x.isfloat()) return call_function("mat2str", ovl(x, 17), 1)(0).string_value();
  const Cell items =
      x.iscell() ? x.cell_value() : call_function("num2cell", ovl(x), 1)(0).cell_value();
  std::string text = x.iscell() ? "{" : "[";
  for (octave_idx_type row = 0; row < items.rows(); row++)
    for (octave_idx_type column = 0; column < items.columns(); column++)
      text += (column > 0 ? ", " : row > 0 ? "; " : "") + constant_literal(items(row, column));
  return text + (x.iscell() ? "}" : "]");
}

// Prints code that parses to the same tree. The subfunctions and private functions that it names in
// `scope` become variables that hold their handles, which `locals` lists.
class faithful_printer final : public octave::tree_print_code {
public:
  faithful_printer(std::ostream &out, const octave::symbol_scope *scope)
      : tree_print_code(out), m_out(out), m_scope(scope) {}

  octave_scalar_map locals;
  std::set<std::string> variables;

  void visit_constant(octave::tree_constant &constant) override {
    if (is_printed_well(constant))
      tree_print_code::visit_constant(constant);
    else
      m_out << constant_literal(constant.value());
  }

  // Two signs in a row would read as an increment.
  void visit_prefix_expression(octave::tree_prefix_expression &expression) override {
    const bool is_minus = expression.op_type() == octave_value::op_uminus;
    const bool is_sign = is_minus || expression.op_type() == octave_value::op_uplus;
    if (!is_sign || !expression.operand()->is_unary_expression())
      return tree_print_code::visit_prefix_expression(expression);
    m_out << (is_minus ? "(-(" : "(+(");
    expression.operand()->accept(*this);
    m_out << "))";
  }

  void visit_anon_fcn_handle(octave::tree_anon_fcn_handle &handle) override {
    const std::set<std::string> outer = variables;
    tree_print_code::visit_anon_fcn_handle(handle);
    variables = outer;
  }

  void visit_parameter_list(octave::tree_parameter_list &list) override {
    for (octave::tree_decl_elt *parameter : list) variables.insert(parameter->name());
    tree_print_code::visit_parameter_list(list);
  }

  void visit_index_expression(octave::tree_index_expression &expression) override {
    if (expression.type_tags().front() == '(') m_called = expression.expression();
    tree_print_code::visit_index_expression(expression);
  }

  void visit_identifier(octave::tree_identifier &identifier) override {
    tree_print_code::visit_identifier(identifier);
    if (note_local(identifier.name()) && &identifier != m_called) m_out << "()";
  }

  void visit_fcn_handle(octave::tree_fcn_handle &handle) override {
    if (note_local(handle.name()))
      m_out << handle.name();
    else
      tree_print_code::visit_fcn_handle(handle);
  }

private:
  bool note_local(const std::string &name) {
    if (!m_scope || variables.count(name) > 0) return false;
    const octave_value found = symbols().find_scoped_function(name, *m_scope);
    if (!found.is_function()) return false;
    locals.assign(name, new octave_fcn_handle(found, name, std::list<std::string>{name}));
    return true;
  }

  std::ostream &m_out;
  const octave::symbol_scope *m_scope;
  const octave::tree_expression *m_called = nullptr;
};

// Its text, and a struct of the variables that the text needs.
octave_value_list describe_anonymous(const octave_value_list &given) {
  octave_fcn_handle *handle = given(1).fcn_handle_value();
  if (!handle->is_anonymous()) error("__cpgpu_portable__: the function must be anonymous");
  octave_user_function *function = handle->user_function_value();
  const octave_value frames = handle->workspace();
  const Cell each = frames.iscell() ? frames.cell_value() : Cell(frames);
  octave_scalar_map captured;
  if (!each.isempty() && each(0).isstruct()) captured = each(0).scalar_map_value();

  std::ostringstream text;
  const octave::symbol_scope scope = function->scope();
  faithful_printer printer(text, &scope);
  for (auto field = captured.begin(); field != captured.end(); field++)
    printer.variables.insert(captured.key(field));
  text << "@";
  if (function->parameter_list())
    function->parameter_list()->accept(printer);
  else
    text << "()";
  text << " ";
  printer.print_fcn_handle_body(function->body()->front()->expression());
  for (auto field = printer.locals.begin(); field != printer.locals.end(); field++)
    captured.assign(printer.locals.key(field), printer.locals.contents(field));
  return ovl(text.str(), captured);
}

// The text of each function that was defined at the prompt or by a script, under its name.
octave_value_list describe_defined(const octave_value_list &) {
  octave_scalar_map texts;
  for (const std::string &name : symbols().cmdline_function_names()) {
    const octave_value function = symbols().find_cmdline_function(name);
    if (!function.is_user_function()) continue;
    std::ostringstream text;
    faithful_printer printer(text, nullptr);
    function.user_function_value()->accept(printer);
    texts.assign(name, text.str());
  }
  return ovl(texts);
}

// Where a subfunction or a private function is. Octave can save such a handle, but not load it.
octave_value_list describe_local(const octave_value_list &given) {
  const octave_function *function = given(1).fcn_handle_value()->function_value();
  if (!function) error("__cpgpu_portable__: the function was not found");
  if (function->is_nested_function())
    error_with_id(
        "cpgpu:spmd:argument",
        "cpgpu.spmd: the nested function %s cannot go to another process; make it a subfunction",
        function->name().c_str());
  return ovl(Cell(ovl(function->name(), function->fcn_file_name(), function->dir_name(),
                      function->dispatch_class())));
}

octave_value_list make_local(const octave_value_list &given) {
  const std::string name = given(1).string_value(), file = given(2).string_value();
  const size_t start = file.rfind('/') + 1;
  const std::string stem = file.substr(start, file.rfind('.') - start);
  octave_value primary = symbols().find_function(stem);
  if (!primary.is_function() || primary.function_value()->fcn_file_name() != file) {
    // A subfunction finds its siblings only while the first function of their file exists.
    static auto &kept = *new std::vector<octave_value>;
    primary = octave::load_fcn_from_file(file, given(3).string_value(), given(4).string_value(), "",
                                         stem);
    kept.push_back(primary);
  }
  const octave_value found =
      name == stem || !primary.is_function()
          ? primary
          : symbols().find_scoped_function(name, primary.function_value()->scope());
  if (!found.is_function()) error("cpgpu.spmd: %s has no function %s", file.c_str(), name.c_str());
  std::list<std::string> parentage = {name};
  if (name != stem) parentage.push_back(stem);
  return ovl(octave_value(new octave_fcn_handle(found, name, parentage)));
}

// The fields and the parents of an old-style object, with no call of its methods.
octave_value_list describe_object(const octave_value_list &given) {
  return ovl(given(1).map_value(), given(1).class_name(), Cell(given(1).parent_class_names()));
}

octave_value_list make_object(const octave_value_list &given) {
  const string_vector names = given(3).cellstr_value();
  const std::list<std::string> parents(names.std_list());
  return ovl(
      octave_value(new octave_class(given(1).map_value(), given(2).string_value(), parents)));
}

octave_value_list make_resident(const octave_value_list &given) {
  const octave_value array = uploaded(given(1));
  return ovl(array_of(array.get_rep()) ? octave_value(new resident_value(array)) : given(1));
}

const char *kind_of(const octave_value &x) {
  if (is_numpy(&x.get_rep())) return "cp";
  if (is_device(x)) return "gpuarray";
  if (is_resident(x)) return resident_of(x).is_plain() ? "plain" : "resident";
  if (x.iscell()) return "cell";
  if (x.is_function_handle()) return "function";
  if (x.is_classdef_object()) return "classdef";
  if (x.type_id() == octave_class::static_type_id()) return "object";
  if (x.isstruct()) return "struct";
  return x.builtin_type() <= btyp_char ? "" : "foreign";
}

// Of each item of a cell. That of a host array, which `save` keeps whole, is empty.
octave_value_list describe_kinds(const octave_value_list &given) {
  return ovl(changed(given(1).cell_value(), kind_of));
}

} // namespace

octave_value_list control_portable(const octave_value_list &given, int) {
  static constexpr struct {
    const char *name;
    int operands;
    octave_value_list (*run)(const octave_value_list &);
  } verbs[] = {{"kinds", 1, describe_kinds},     {"anonymous", 1, describe_anonymous},
               {"defined", 0, describe_defined}, {"local", 1, describe_local},
               {"make_local", 4, make_local},    {"object", 1, describe_object},
               {"make_object", 3, make_object},  {"make_resident", 1, make_resident}};
  const std::string name = !given.empty() && given(0).is_string() ? given(0).string_value() : "";
  for (const auto &verb : verbs)
    if (name == verb.name && given.length() == verb.operands + 1) return verb.run(given);
  error("__cpgpu_portable__: invalid call");
}

} // namespace cpgpu
