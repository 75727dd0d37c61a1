// The interceptor, and its installer.
#include "intercept.h"
#include "mex/handle/compat/portable.h"

#include <octave/symtab.h>

namespace cpgpu {
namespace {

bool is_triggered(unsigned triggers, const values &arguments) {
  if (triggers & always) return true;
  if ((triggers & leading_text) && !arguments.empty() && arguments(0).is_string()) return true;
  return any_of(arguments, [triggers](const octave_value &value) {
    return ((triggers & device_argument) && is_device(value)) ||
           ((triggers & tagged_string) && is_tagged(value)) ||
           ((triggers & tagged_string_in_cell) && holds_tagged(value)) ||
           ((triggers & device_name) && names_device(value)) ||
           ((triggers & nested_device_value) && any_array_alive() && holds_device_value(value));
  });
}

bool expects_residents;

bool concerns_residents(const policy &how, const values &arguments) {
  if ((how.triggers & fills) && any_array_alive()) return !arguments.empty();
  if (!expects_residents || !how.for_residents || arguments.empty()) return false;
  if (!is_adopting()) return any_of(arguments, is_resident);
  return (how.triggers & sizes) || any_of(arguments, [](const octave_value &value) {
           return is_resident(value) || !value.is_scalar_type();
         });
}

template <typename Visit> void each_name_at(seat where, Visit visit) {
  for (const policy &how : policies())
    if (how.where == where)
      for (const std::string &name : words_of(how.names)) visit(name, how);
}

// What each name stood for before. Never destroyed: at exit, Octave has gone before statics do.
auto &built_ins = *new std::map<std::string, octave_value>;

void replace_built_in(const std::string &name, octave_builtin *function) {
  built_ins.emplace(name, symbols().find_built_in_function(name));
  symbols().install_built_in_function(name, octave_value(function));
}

void intercept_built_in(const std::string &name, const policy &how) {
  const octave_value function = symbols().find_built_in_function(name);
  const auto *built_in = dynamic_cast<const octave_builtin *>(&function.get_rep());
  if (!built_in || (!how.handler && how.where != seat::automatic)) return;
  auto *made = new interceptor(name, how, *built_in);
  // Brackets that hold a device value call a method for each row, also for a row of host values.
  if (how.handler == join_in_brackets) {
    for (const char *type : device_classes) made->push_dispatch_class(type);
    for (int type = 0; type < btyp_num_types; type++)
      made->push_dispatch_class(btyp_class_name[type]);
  }
  replace_built_in(name, made);
}

void intercept_method(const std::string &name, const policy &how) {
  auto *made = new interceptor(name, how);
  const octave_value method(made);
  for (const std::string type : device_classes) {
    if (how.where == seat::numpy_method && type != numpy_class) continue;
    if (how.where == seat::full_method && type != "gpuarray") continue;
    made->push_dispatch_class(type);
    add_method(name, type, method);
  }
}

void intercept(const std::string &name, const policy &how) {
  switch (how.where) {
  case seat::built_in: return; // those that no row names have a policy too
  case seat::resident_method:
  case seat::automatic: return;
  case seat::host_method: return add_host_methods(name, how);
  case seat::handle_method:
    return replace_method(name, "parallel.gpu.CUDADevice", new interceptor(name, how));
  case seat::package: return front_package(name, how);
  default:
    // A file of one Octave may be built into the next.
    if (how.where == seat::numpy_method || built_ins.count(name) == 0) intercept_method(name, how);
  }
}

values fall_back_by_name(const values &arguments, int wanted) {
  if (arguments.empty() || !arguments(0).is_string())
    error("__cpgpu_fallback__: the first argument must be a function's name");
  return fall_back(arguments(0).string_value(), arguments.slice(1, arguments.length() - 1), wanted);
}

} // namespace

interceptor::interceptor(const std::string &name, const policy &how)
    : octave_builtin(static_cast<fcn>(nullptr), name), m_called_as(name), m_how(how),
      m_command(find_command(name)) {
  lock();
}

interceptor::interceptor(const std::string &name, const policy &how, const octave_builtin &built_in)
    : octave_builtin(built_in.function(), built_in.name(), built_in.src_file_name(),
                     built_in.doc_string()),
      m_called_as(name), m_how(how), m_command(find_command(name)) {
  m_meth = built_in.method();
}

values interceptor::execute(octave::tree_evaluator &evaluator, int wanted,
                            const values &arguments) {
  if (cpg_taping) refuse_disguises(m_called_as, arguments);
  const auto handler = is_triggered(m_how.triggers, arguments) ? m_how.handler
                       : concerns_residents(m_how, arguments)  ? m_how.for_residents
                                                               : nullptr;
  // A built-in function raises its own error for a colon.
  if (!handler || (is_in_place() && arguments.has_magic_colon()))
    return original(evaluator, wanted, arguments);
  const auto host = [&](const values &given) { return original(evaluator, wanted, given); };
  return handler({m_called_as, m_command, arguments, wanted, std::cref(host)});
}

// A method's handler gives this host values, which do not lead back to the method.
values interceptor::original(octave::tree_evaluator &evaluator, int wanted,
                             const values &arguments) {
  if (!is_in_place()) return call_function(m_called_as, arguments, wanted);
  return octave_builtin::execute(evaluator, wanted, arguments);
}

void install_interceptors() {
  for (const char *type : {sparse_class, numpy_class})
    symbols().set_class_relationship(type, "gpuarray");
  if (!is_intercepting()) {
    take_over_evaluator();
    for (const std::string &name : symbols().built_in_function_names())
      intercept_built_in(name, policy_of_built_in(name));
    replace_built_in(
        "__cpgpu_fallback__",
        new octave_builtin(fall_back_by_name, "__cpgpu_fallback__",
                           "Call the function NAME on gathered arguments, as a fallback.\n"));
    replace_built_in("__cpgpu_portable__",
                     new octave_builtin(control_portable, "__cpgpu_portable__",
                                        "Take values apart, for another Octave.\n"));
    replace_built_in("__cpgpu_tape__", new octave_builtin(control_tape, "__cpgpu_tape__",
                                                          "Record operations, for gradients.\n"));
    replace_built_in("__cpgpu_ranks__", new octave_builtin(control_ranks, "__cpgpu_ranks__",
                                                           "Serve the spmd functions.\n"));
    replace_built_in("__cpgpu_is_small__",
                     new octave_builtin(tell_small_algebra, "__cpgpu_is_small__",
                                        "Whether the host factors these matrices sooner.\n"));
  }
  remove_host_methods(seat::host_method);
  remove_fronts();
  for (const policy &how : policies())
    for (const std::string &name : words_of(how.names)) intercept(name, how);
  seat_beside_strel();
}

void expect_residents() {
  if (std::exchange(expects_residents, true)) return;
  each_name_at(seat::resident_method, [](const std::string &name, const policy &how) {
    if (built_ins.count(name) == 0) add_host_methods(name, how);
  });
  static constexpr policy toolbox = {seat::resident_method, 0, nullptr, "", place_toolbox};
  for (const std::string &name : toolbox_names()) add_host_methods(name, toolbox);
}

void seat_for_automatic(bool on) {
  each_name_at(seat::automatic, [on](const std::string &name, const policy &how) {
    if (on) return intercept_built_in(name, how);
    if (auto seated = built_ins.extract(name))
      symbols().install_built_in_function(name, seated.mapped());
  });
  if (on) return expect_residents();
  if (any_array_alive()) return;
  expects_residents = false;
  remove_host_methods(seat::resident_method);
}

void remove_interceptors() {
  set_automatic(0);
  seat_for_automatic(false);
  remove_host_methods(seat::host_method);
  remove_fronts();
  // Some of Octave's own functions abort on a device value, so the rest outlive the last one.
  if (any_array_alive()) return;
  for (const auto &[name, built_in] : built_ins)
    symbols().install_built_in_function(name, built_in);
  built_ins.clear();
  hand_back_evaluator();
}

bool is_intercepting() { return !built_ins.empty(); }

} // namespace cpgpu
