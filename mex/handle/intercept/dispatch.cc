// Which function a call reaches, where Octave's own rules would not choose as they do on the host.
//
// To Octave a device value is an object, so its class would take a call from a user's object that
// comes later, its methods would hide a user's functions of the same names, and methods for the
// class of its elements would never be found. Octave asks for that class just before each lookup,
// which is when its tables are brought up to date.
#include "exposed.h"
#include "intercept.h"
#include "mex/handle/values/held_value.h"

#include <octave/cdef-manager.h>
#include <octave/interpreter.h>
#include <octave/ov-class.h>
#include <octave/unwind-prot.h>

#include <set>

namespace cpgpu {

EXPOSE(function_record, &octave::fcn_info::m_rep);
EXPOSE(loaded_classes, &octave::cdef_manager::m_all_classes);
EXPOSE(top_package, &octave::load_path::m_top_level_package);
EXPOSE(method_files, &octave::load_path::package_info::m_method_map);

bool has_waiting_methods;

namespace {

// Where Octave remembers the method that it has found.
octave_value &remembered_method(const std::string &name, const std::string &type) {
  if (!symbols().get_fcn_info(name)) symbols().install_cmdline_function(name, octave_value());
  return (symbols().get_fcn_info(name)->*member(function_record()))->class_methods[type];
}

// A method that sits over another for a while. It has no frame, and only a call with arguments
// finds it, so `which`, `nargin`, `inputname` and the like see what they would see without it.
class chooser : public interceptor {
public:
  chooser(const std::string &name, const policy &how, std::string type)
      : interceptor(name, how), m_type(std::move(type)) {}

  bool is_legacy_method(const std::string &) const override { return true; }
  values call(octave::tree_evaluator &evaluator, int wanted, const values &arguments) override {
    return execute(evaluator, wanted, arguments);
  }

  void sit() {
    m_displaced = slot();
    slot() = octave_value(this, true);
  }
  void leave() { slot() = m_displaced; }
  // Undefined if there is none.
  octave_value displaced_method() {
    const octave_value self(this, true);
    leave();
    const octave::unwind_action restore([this] { sit(); });
    return symbols().find_method(name(), m_type);
  }

protected:
  values original(octave::tree_evaluator &, int wanted, const values &arguments) override {
    return run(displaced_method(), arguments, wanted);
  }
  values run(octave_value function, const values &arguments, int wanted) const {
    if (function.is_undefined()) function = symbols().find_function(name());
    if (function.is_undefined())
      error_with_id("Octave:undefined-function", "'%s' undefined", name().c_str());
    return the_interpreter().feval(function, arguments, wanted);
  }

private:
  octave_value &slot() const { return remembered_method(name(), m_type); }

  const std::string m_type;
  octave_value m_displaced;
};

chooser *as_chooser(const octave_value &function) {
  return dynamic_cast<chooser *>(function.internal_rep());
}

// The class whose method Octave would look for if the arguments were on the host.
std::string host_dispatch_type(values arguments) {
  for (octave_idx_type k = 0; k < arguments.length(); k++)
    if (is_device(arguments(k))) arguments(k) = host_example(held(arguments(k)).dtype(), false);
  return octave::get_dispatch_type(arguments);
}

// The package's own functions, such as `gather`, are not Octave's to hide.
bool is_own_function(const std::string &name) {
  const string_vector files = the_interpreter().get_load_path().find_all_first_of({name + ".m"});
  const std::list<std::string> each = files.std_list();
  return std::any_of(each.begin(), each.end(), is_own_file);
}

// Stands for what users have defined under this name: methods of Octave's own classes, or a
// function that hides Octave's.
class users_method final : public chooser {
public:
  users_method(const std::string &name, const std::string &type) : chooser(name, never, type) {}

private:
  static constexpr policy never = {seat::device_method, 0, nullptr, ""};

  values original(octave::tree_evaluator &, int wanted, const values &arguments) override {
    if (has_waiting_methods) seat_waiting_methods();
    const octave_value own = displaced_method();
    const bool is_users =
        own.is_user_function() && !is_own_file(own.function_value()->fcn_file_name());
    if (is_users || is_syntax(arguments)) return run(own, arguments, wanted);
    const octave_value theirs = method_of(name(), host_dispatch_type(arguments));
    if (theirs.is_defined() && !theirs.is_builtin_function()) return run(theirs, arguments, wanted);
    const bool is_hidden =
        own.is_defined() && is_foreign(symbols().find_function(name())) && !is_own_function(name());
    return run(is_hidden ? octave_value() : own, arguments, wanted);
  }

  // Brackets, colons and `end` call a method only for an object.
  bool is_syntax(const values &arguments) const {
    return among(name(), "colon end horzcat vertcat") && arguments.name_tags().isempty() &&
           is_evaluator_asking();
  }
};

// Never destroyed: at exit, Octave has gone before statics do.
auto &users_methods = *new std::multimap<std::string, octave_value>;
auto &host_methods = *new std::map<seat, std::vector<octave_value>>;
auto &waiting = *new std::vector<octave_value>;
auto &stand_ins = *new std::map<std::string, octave::cdef_class>;

// Octave may be in the middle of looking for this very name. If the name is new to it, it works on
// a record that we cannot reach, and stores that over ours. But it also asks a classdef of the
// class's name, so one stands in until the lookup is sure to be over.
void add_users_method(const std::string &name, const std::string &type, bool is_new_name) {
  const octave_value method(new users_method(name, type));
  users_methods.emplace(name, method);
  if (!is_new_name) return as_chooser(method)->sit();
  octave::cdef_manager &classes = the_interpreter().get_cdef_manager();
  if (stand_ins.count(type) == 0) stand_ins.emplace(type, classes.make_class(type));
  stand_ins.at(type).install_method(classes.make_method(stand_ins.at(type), name, method));
  waiting.push_back(method);
  has_waiting_methods = true;
}

std::set<std::string> compiled_methods = {"horzcat", "vertcat"};

std::set<std::string> names_of_users() {
  octave::load_path &path = the_interpreter().get_load_path();
  std::set<std::string> names, methods = compiled_methods;
  for (int type = 0; type < btyp_num_types; type++)
    for (const std::string &name : path.methods(btyp_class_name[type])) names.insert(name);
  for (const char *type : device_classes)
    for (const std::string &name : path.methods(type)) methods.insert(name);
  for (const std::string &name : methods) {
    const std::string file = path.find_fcn(name);
    if (symbols().find_cmdline_function(name).is_defined() ||
        (!file.empty() && !is_octaves_file(file) && !is_own_file(file)))
      names.insert(name);
  }
  return names;
}

void follow_path() {
  const std::set<std::string> names = names_of_users();
  for (auto entry = users_methods.begin(); entry != users_methods.end();) {
    const bool stays = names.count(entry->first) > 0 || has_waiting_methods;
    if (!stays) as_chooser(entry->second)->leave();
    entry = stays ? std::next(entry) : users_methods.erase(entry);
  }
  for (const std::string &name : names) {
    if (users_methods.count(name) > 0) continue;
    const bool is_new_name = !symbols().get_fcn_info(name);
    for (const char *type : device_classes) add_users_method(name, type, is_new_name);
  }
}

// Unless the class has declared otherwise.
template <typename Classes> void give_precedence(const Classes &classes) {
  static std::set<std::string> seen(std::begin(device_classes), std::end(device_classes));
  for (const auto &[name, definition] : classes) {
    if (!seen.insert(name).second) continue;
    // Octave takes this for granted, but not of a resident array that calls itself an object.
    for (int type = 0; type <= btyp_bool; type++)
      symbols().set_class_relationship(name, btyp_class_name[type]);
    if (symbols().set_class_relationship(name, "gpuarray"))
      for (const char *type : device_classes) symbols().set_class_relationship(name, type);
  }
}

size_t known_class_count;
bool knows_functions;

} // namespace

bool is_foreign(const octave_value &function) {
  return function.is_defined() && !function.is_builtin_function() &&
         !is_octaves_file(function.function_value()->fcn_file_name()) &&
         !is_toolbox_function(*function.function_value());
}

void prepare_dispatch() {
  static auto &files =
      the_interpreter().get_load_path().*member(top_package()).*member(method_files());
  static const auto &classes = the_interpreter().get_cdef_manager().*member(loaded_classes());
  // Octave empties this table whenever it reads the path again, so an entry with no name shows that
  // it has not.
  if (!knows_functions || files.empty() || !files.begin()->first.empty()) {
    files[""];
    knows_functions = true;
    readings_of_path++;
    follow_path();
    doubt_known_classes();
  }
  const size_t count = classes.size() + octave_class::exemplar_map.size();
  if (count == known_class_count) return;
  known_class_count = count;
  give_precedence(classes);
  give_precedence(octave_class::exemplar_map);
}

void doubt_known_classes() { known_class_count = 0; }

void doubt_known_functions() { knows_functions = false; }

void add_method(const std::string &name, const std::string &type, const octave_value &method) {
  if (symbols().find_method(name, type).is_undefined()) remembered_method(name, type) = method;
  compiled_methods.insert(name);
  doubt_known_functions();
}

void replace_method(const std::string &name, const std::string &type, const octave_value &method) {
  remembered_method(name, type) = method;
}

void seat_waiting_methods() {
  for (const auto &[type, stand_in] : std::exchange(stand_ins, {}))
    the_interpreter().get_cdef_manager().unregister_class(stand_in);
  for (const octave_value &method : std::exchange(waiting, {})) as_chooser(method)->sit();
  has_waiting_methods = false;
  doubt_known_classes();
}

bool has_element_method(const std::string &name) {
  prepare_dispatch();
  const auto has_it = [&](const std::string &type) {
    return !the_interpreter().get_load_path().find_method(type, name).empty();
  };
  return users_methods.count(name) > 0 &&
         std::any_of(btyp_class_name, btyp_class_name + btyp_num_types, has_it);
}

octave_value method_of(const std::string &name, const std::string &type) {
  if (has_waiting_methods) seat_waiting_methods();
  const octave_value found = symbols().find_method(name, type);
  chooser *choosing = as_chooser(found);
  return choosing ? choosing->displaced_method() : found;
}

octave_value_list call_function(const std::string &name, const octave_value_list &arguments,
                                int wanted) {
  const std::string type = octave::get_dispatch_type(arguments); // which updates the methods
  const bool is_overridden = users_methods.count(name) > 0 &&
                             std::count(std::begin(device_classes), std::end(device_classes), type);
  if (!is_overridden) return the_interpreter().feval(name, arguments, wanted);
  const octave_value own = method_of(name, type);
  return the_interpreter().feval(own.is_defined() ? own : symbols().find_function(name), arguments,
                                 wanted);
}

void add_host_method(const std::string &name, const policy &how, const std::string &type) {
  as_chooser(host_methods[how.where].emplace_back(new chooser(name, how, type)))->sit();
}

void add_host_methods(const std::string &name, const policy &how) {
  const std::set<std::string> types(btyp_class_name, btyp_class_name + btyp_num_types);
  for (const std::string &type : types) add_host_method(name, how, type);
}

void remove_host_methods(seat where) {
  for (const octave_value &method : std::exchange(host_methods[where], {}))
    as_chooser(method)->leave();
}

} // namespace cpgpu
