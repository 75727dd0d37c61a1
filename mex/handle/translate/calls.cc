// Finding functions, and writing their calls out in place.
#include "translator.h"

#include <octave/interpreter.h>
#include <octave/load-path.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>

namespace cpgpu {

using namespace octave;

namespace {

octave_user_function *user_function(const octave_value &definition) {
  return definition.is_user_function() ? definition.user_function_value() : nullptr;
}

closure closure_of(const std::string &name, const octave_value &definition) {
  closure callee;
  callee.name = name;
  callee.definition = definition;
  if (octave_user_function *function = user_function(definition)) {
    callee.parameters = function->parameter_list();
    callee.scope = function->scope();
    if (function->is_anonymous_function()) callee.expression = function->special_expr();
  }
  return callee;
}

// A handle's workspaces run from the innermost to the outermost.
closure closure_of(octave_fcn_handle &handle) {
  octave_function *function = handle.function_value();
  if (!function) throw obstacle{"the function '" + handle.fcn_name() + "', which is not found"};
  closure callee =
      closure_of(handle.is_anonymous() ? "" : handle.fcn_name(), octave_value(function, true));
  const octave_value workspaces = handle.workspace();
  const Cell each = workspaces.iscell() ? workspaces.cell_value() : Cell();
  for (octave_idx_type k = 0; k < each.numel(); k++) {
    if (!each(k).isstruct()) continue;
    bindings &names = k == 0 && handle.is_anonymous() ? callee.captured : callee.shared;
    const octave_scalar_map variables = each(k).scalar_map_value();
    for (auto field = variables.begin(); field != variables.end(); field++)
      names.emplace(variables.key(field), term::given(variables.contents(field)));
  }
  return callee;
}

// Once it has a name, a long integer literal is only a double.
term as_stored(const term &value) {
  return value.known.is_magic_int() ? term::given(value.known.storable_value(), value.is_literal)
                                    : value;
}

// Such a function comes before any method of its name.
bool is_local(const closure &callee) {
  if (callee.expression) return true;
  const octave_function *function = callee.definition.function_value();
  return function->is_subfunction() || function->is_private_function() ||
         function->is_nested_function();
}

std::string folder_of(const octave_value &definition) {
  const std::string file =
      definition.is_function() ? definition.function_value()->fcn_file_name() : "";
  return file.substr(0, file.rfind('/') + 1);
}

// A user's own `sign` or `gather` is not the one that the translator knows.
bool is_standard(const closure &callee) {
  if (is_local(callee)) return false;
  if (callee.name == "gather" || callee.name == "gpuArray")
    return folder_of(callee.definition) == folder_of(symbols().find_user_function("gpuDevice"));
  if (callee.definition.is_dld_function()) return callee.name == "gpuarray";
  return callee.definition.is_builtin_function() ||
         callee.definition.function_value()->is_system_fcn_file();
}

// What a method is chosen by. Of a device array, that is the class of its elements.
std::string dispatch_class(const term &value) {
  if (!value.is_known()) return value.function ? "function_handle" : "char";
  const octave_value full = expanded(value.known);
  const cpg_array *x = array_of(full.get_rep());
  return x ? cpg_class_name(cpg_dtype_of(x)) : value.known.class_name();
}

bool is_in_cp(const std::string &name) { return name.rfind("cp.", 0) == 0; }

} // namespace

term translator::function_named(const std::string &name) {
  if (is_in_cp(name))
    return {-1, -1, {}, std::make_shared<closure>(closure_of(name, octave_value())), false};
  const octave_value definition = symbols().find_function(name, m_frame->callee.scope);
  if (!definition.is_function()) throw obstacle{"the name '" + name + "'"};
  m_frame->called_in_loop.insert(name);
  auto callee = std::make_shared<closure>(closure_of(name, definition));
  if (definition.function_value()->is_nested_function()) {
    // Its variables are those of a call in progress, which only a handle has kept.
    if (m_frame->callee.shared.empty()) throw obstacle{"the nested function '" + name + "'"};
    callee->shared = m_frame->callee.shared;
    // Those of a call that is being written out are not among them.
    if (callee->scope.parent_scope() == m_frame->callee.scope.get_rep())
      for (const symbol_record &symbol : m_frame->callee.scope.symbol_list())
        if (symbol.frame_offset() == 0 && (symbol.is_variable() || symbol.is_formal()))
          callee->shared[symbol.name()] = {};
  }
  return {-1, -1, {}, callee, false};
}

// Stops where the classes of the arguments could choose a method, such as `@int8/NAME.m`.
void translator::refuse_methods(const std::string &name, const terms &arguments) {
  const std::list<std::string> owners = the_interpreter().get_load_path().overloads(name);
  const auto has_method = [&](const std::string &type) {
    const auto owns = [&](const std::string &owner) {
      return std::count(owners.begin(), owners.end(), owner) > 0;
    };
    return owns(type) ||
           (arguments.size() > 1 && (type == "logical" || type == "char") && owns("double"));
  };
  unsigned types = 0;
  for (int k = 0; k <= CPG_COMPLEX128 && !owners.empty(); k++)
    if (has_method(cpg_class_name(static_cast<cpg_dtype>(k)))) types |= 1U << k;
  const obstacle method = {"a method named '" + name + "'"};
  for (const term &argument : arguments) {
    if (argument.variable >= 0) {
      if (types) require(has_type(argument, ~types), method);
      continue;
    }
    const std::string type = dispatch_class(argument);
    const bool is_object = argument.known.is_classdef_object() ||
                           (argument.known.isobject() && !is_device(argument.known));
    if (is_object ? symbols().find_method(name, type).is_defined() : has_method(type)) throw method;
  }
}

terms translator::call(const term &function, const terms &arguments, int wanted) {
  const setting<int> depth(m_depth, deeper());
  if (!function.function && !(function.is_known() && function.known.is_function_handle()))
    throw obstacle{"a call of what is not a function handle"};
  const closure callee =
      function.function ? *function.function : closure_of(*function.known.fcn_handle_value());
  for (const term &argument : arguments)
    if (argument.known.is_magic_colon()) throw obstacle{"a colon as an argument"};
  if (is_in_cp(callee.name) && !callee.expression) return {call_numpy(callee.name, arguments)};
  if (!is_local(callee)) refuse_methods(callee.name, arguments);
  if (is_standard(callee)) {
    terms results = call_built_in(callee.name, arguments, wanted);
    if (!results.empty()) return results;
  }
  if (!callee.expression && !user_function(callee.definition))
    throw obstacle{"this call of '" + callee.name + "'"};
  return call_in_place(callee, arguments, wanted);
}

terms translator::call_in_place(const closure &callee, const terms &arguments, int wanted) {
  octave_user_function *function = callee.expression ? nullptr : user_function(callee.definition);
  const void *identity = function ? static_cast<const void *>(function) : callee.expression;
  // One anonymous function's text may serve several handles, which need not be recursion.
  if (function && std::count(m_callers.begin(), m_callers.end(), identity) > 0)
    throw obstacle{"the recursive call of '" + callee.name + "'"};
  const setting<std::vector<const void *>> callers(m_callers, m_callers);
  m_callers.push_back(identity);

  const size_t named = callee.parameters ? callee.parameters->size() : 0;
  tree_parameter_list *returned = function ? function->return_list() : nullptr;
  const size_t offered = returned ? returned->size() : 0;
  const bool takes_more = callee.parameters && callee.parameters->takes_varargs();
  if (arguments.size() > named)
    throw obstacle{takes_more ? "varargin" : "a call with too many arguments", !takes_more};
  if (returned && returned->takes_varargs() && static_cast<size_t>(std::max(wanted, 1)) > offered)
    throw obstacle{"varargout"};
  if (function && static_cast<size_t>(wanted) > offered)
    throw obstacle{"a call with too many outputs", true};

  frame inner = {callee, callee.captured, static_cast<int>(arguments.size()), wanted};
  const setting<frame *> current(m_frame, &inner);
  const setting<int> line(m_line, m_line);
  if (takes_more) inner.names["varargin"] = term::literal(Cell());
  size_t position = 0;
  if (callee.parameters)
    for (tree_decl_elt *parameter : *callee.parameters) {
      if (position >= arguments.size())
        inner.names.erase(parameter->name());
      else if (function)
        assign(parameter->name(), arguments[position]);
      else
        inner.names[parameter->name()] = as_stored(arguments[position]);
      if (position++ >= arguments.size() && parameter->expression())
        assign(parameter->name(), evaluate(syntax_of(parameter->expression())));
    }

  if (!function) {
    terms results;
    // The stop is written here, to name this function's line. What follows it is never reached.
    or_stop([&] { results = evaluate(syntax_of(callee.expression), wanted); });
    if (steps.empty() || steps.back().kind != CPG_STEP_STOP) return results;
    return terms(std::max(wanted, 1), term::in(new_variable()));
  }

  terms results;
  if (returned)
    for (tree_decl_elt *output : *returned) {
      if (static_cast<int>(results.size()) == std::max(wanted, 1)) break;
      results.push_back(term::in(new_variable()));
      inner.outputs.emplace_back(output->name(), results.back().variable);
    }
  inner.exit = new_label();
  translate(syntax_of(function->body()));
  or_stop([&] { leave_function(); });
  place(inner.exit);
  // The next call from this place must not find them set.
  for (const auto &[name, value] : inner.names)
    if (value.variable >= 0) write(CPG_STEP_FORGET, value.variable, {});
  return results;
}

// Calls Octave's own function, whatever the name means to the caller of arrayfun.
terms translator::call_on_host(const std::string &name, const terms &arguments, int wanted) {
  const octave_value_list given = values_of(arguments);
  octave_value function;
  if (any_of(given, is_device)) function = symbols().find_method(name, get_dispatch_type(given));
  if (function.is_undefined()) function = symbols().builtin_find(name);
  octave_value_list values;
  without_warning([&] { values = the_interpreter().feval(function, given, std::max(wanted, 1)); });
  terms results;
  for (octave_idx_type k = 0; k < values.length(); k++) {
    // A truth value usually chooses between pieces of code.
    const bool is_literal = all_are(arguments, &term::is_literal) || values(k).is_bool_scalar();
    results.push_back(term::given(values(k), is_literal && !is_device(values(k))));
  }
  return results;
}

} // namespace cpgpu
