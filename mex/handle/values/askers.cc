// Every place where a value answers according to who asks.
//
// A device value has to be two things. To the user it is a "gpuarray", and to Octave's dispatch an
// object, or no method would be found. To code that knows nothing of the device it must be the
// array that it stands for. Octave's interface does not say why a question is put, so the answer is
// chosen by what is running:
//
//   who asks                       what it is told
//   the evaluator, with no         the type so far, though a complex result may yet narrow, since
//   compiled function running      brackets ask in passing; that `a:b` is a range, for `for`
//   `whos`                         the type so far, and "gpuarray" for every kind of value
//   any other compiled function    the settled type, which may run pending work. Converting the
//                                  value is a fallback, unless the policy says that it only reads
//   fread, typecast and their kin  the class of the elements, when they read `class (g)`
//   an unaware .m file             `class (g)` is spelled as the class of the elements
//   an unaware .oct or MEX file    the class and built-in type of the gathered value
//   a function in `host_disguise`  likewise, and that it is no object
//   Octave's own .m files          that an array under NumPy's rules is an error. In its numerical
//                                  folders, converting more than one element is a fallback
//   isequal                        that `class (g)` has the size of any other name
//
// A resident array is the host's array to all of them, but for two answers to the evaluator: the
// type so far, and that it is an object, so that brackets call `horzcat` and `vertcat`.
//
// A file is unaware if it is Octave's or an installed package's, and never quotes "gpuarray".
//
// This is fragile, and a mistake is silent. It rests on the names of Octave's functions and
// folders, on which of them are compiled, and on each compiled function having a frame. An
// interceptor has one too, under the name that it stands for; a chooser (dispatch.cc) has none. So
// check each line above against a new Octave, with tests/handle/class_names.tst and host_code.tst,
// and let no other file of the handle choose an answer by looking at the call stack.
#include "held_value.h"
#include "mex/handle/resident/resident.h"

#include <octave/defaults.h>
#include <octave/interpreter.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-eval.h>
#include <octave/pt-exp.h>
#include <octave/version.h>

#include <filesystem>
#include <fstream>
#include <unordered_map>

namespace cpgpu {
namespace {

namespace files = std::filesystem;

// Whose code a file is.

bool is_within(const std::string &path, const std::string &folder) {
  return !folder.empty() && path.rfind(folder, 0) == 0 &&
         (path.size() == folder.size() || path[folder.size()] == '/');
}

// pkg leaves a description beside a package's scripts, and names the folder of its binaries.
bool is_installed(const std::string &path) {
  if (path.find("-" OCTAVE_API_VERSION "/") != std::string::npos) return true;
  std::error_code ignored;
  for (files::path folder = path; folder.has_relative_path(); folder = folder.parent_path())
    if (files::exists(folder / "packinfo" / "DESCRIPTION", ignored)) return true;
  return false;
}

// A file that was written for gpuarrays has their class in a string.
bool quotes_device_class(const std::string &path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const size_t start = line.find_first_not_of(" \t");
    if (start == std::string::npos || line[start] == '#' || line[start] == '%') continue;
    for (const char *quoted : {"\"gpuarray\"", "'gpuarray'", "\"gpuArray\"", "'gpuArray'"})
      if (line.find(quoted) != std::string::npos) return true;
  }
  return false;
}

bool is_unaware(const std::string &path) {
  static std::unordered_map<std::string, bool> answers;
  const auto [answer, is_new] = answers.try_emplace(path);
  if (is_new)
    answer->second = (is_octaves_file(path) || is_installed(path)) && !is_own_file(path) &&
                     !quotes_device_class(path);
  return answer->second;
}

// Whether this file of Octave's library computes, rather than prints, draws or stores.
bool is_numerical_file(const std::string &path) {
  static const std::vector<std::string> folders =
      words_of("elfun general geometry image linear-algebra ode optimization polynomial set signal "
               "sparse specfun special-matrix statistics");
  return std::any_of(folders.begin(), folders.end(), [&](const std::string &folder) {
    return path.find("/m/" + folder + "/") != std::string::npos;
  });
}

// Who is asking.

constexpr char evaluators[] = "eval evalc evalin keyboard source";

// The innermost function if it is compiled; "" while Octave code is being evaluated.
std::string running_compiled_function(bool skip_innermost = false) {
  const octave_function *function =
      the_interpreter().get_evaluator().current_function(skip_innermost);
  if (!function || function->is_user_code()) return "";
  std::string name = function->name();
  return among(name, evaluators) ? "" : name;
}

// The innermost Octave function if it came with Octave; otherwise "".
std::string running_library_function() {
  const octave_user_code *code = the_interpreter().get_evaluator().current_user_code();
  return code && code->is_system_fcn_file() ? code->name() : "";
}

// If an .m file of Octave's numerical folders is running, the one that other code called; else "".
std::string running_numerical_script() {
  std::string name;
  auto frame = the_interpreter().get_evaluator().get_current_stack_frame();
  for (; frame && frame->function(); frame = frame->parent_link()) {
    const octave_function *function = frame->function();
    if (!function->is_user_code()) continue;
    if (!function->is_system_fcn_file()) break;
    if (!is_numerical_file(function->fcn_file_name())) return "";
    name = function->name();
  }
  return name;
}

bool in_unaware_library() {
  octave_user_code *code = the_interpreter().get_evaluator().current_user_code();
  if (!code) return false;
  std::string path = code->fcn_file_name();
  // One anonymous function inside another knows only its folder.
  if (code->is_anonymous_function()) path = code->scope().fcn_file_name();
  if (code->is_anonymous_function() && path.empty()) path = code->dir_name();
  return !path.empty() && is_unaware(path);
}

bool in_unaware_binary() {
  static const octave::tree_evaluator &evaluator = the_interpreter().get_evaluator();
  const octave_function *function = evaluator.current_function();
  if (!function || !(function->is_dld_function() || function->is_mex_function())) return false;
  const std::string name = function->name();
  return name != "__cpgpu__" && name != "gpuarray" && is_unaware(function->fcn_file_name());
}

int disguises;

bool is_disguised() { return disguises > 0 || in_unaware_binary(); }

const char *const mixing = "cpgpu:mixed-rules";

} // namespace

std::string package_folder() {
  const files::path file =
      the_interpreter().get_load_path().find_fcn_file("folder", "__cpgpu_package__");
  return file.parent_path().parent_path();
}

bool is_own_file(const std::string &path) { return is_within(path, package_folder()); }

bool is_octaves_file(const std::string &path) {
  // Folders on Octave's path are canonical, and its settings need not be.
  static const auto folders = [] {
    std::error_code ignored;
    const std::string scripts = octave::config::fcn_file_dir();
    const std::string compiled = octave::config::oct_file_dir();
    return std::vector<std::string>{scripts, files::canonical(scripts, ignored), compiled,
                                    files::canonical(compiled, ignored)};
  }();
  return std::any_of(folders.begin(), folders.end(),
                     [&](const std::string &folder) { return is_within(path, folder); });
}

// What is answered.

host_disguise::host_disguise() { disguises++; }

host_disguise::~host_disguise() { disguises--; }

// This is what a saved file says, also one that Octave writes as it crashes.
std::string held_value::type_name() const {
  return (running_compiled_function() == "whos" ? example() : settled_example()).type_name();
}

builtin_type_t held_value::builtin_type() const {
  return is_disguised() ? settled_example().builtin_type() : btyp_unknown;
}

// This is where Octave looks for methods. The user's `class (g)` is intercepted.
std::string held_value::class_name() const {
  if (is_disguised()) return example().class_name();
  prepare_dispatch();
  const int type = type_id();
  if ((type != sparse_type_id && type != numpy_type_id) || running_compiled_function() == "whos")
    return "gpuarray";
  return type == sparse_type_id ? sparse_class : numpy_class;
}

bool held_value::isobject() const { return disguises == 0; }

builtin_type_t resident_value::builtin_type() const {
  return host_example(dtype_if_asked(), false).builtin_type();
}

// Brackets join anything else on the host.
bool resident_value::isobject() const {
  if ((is_on_host() && numel() < least_elements) || (m_is_plain && !is_automatic) || is_lookup() ||
      !is_evaluator_asking())
    return false;
  prepare_dispatch();
  return true;
}

octave_value held_value::converted() const {
  std::string name = running_compiled_function();
  if (name.empty() && numel() > 1) name = running_numerical_script();
  if (!name.empty() && !only_reads(name)) count_fallback(name);
  return host_copy();
}

bool is_evaluator_asking(bool skip_innermost) {
  return running_compiled_function(skip_innermost).empty();
}

bool needs_settled_type() {
  const std::string asker = running_compiled_function();
  return !asker.empty() && asker != "whos";
}

// Such files take the name apart, as well as passing it on.
const char *spelling_of_class(cpg_dtype dtype) {
  return in_unaware_library() ? cpg_class_name(dtype) : "gpuarray";
}

// These read a class's name to convert to that class, or (for ismember) to look it up.
bool wants_element_class() {
  return among(running_compiled_function(), "bitpack fread fwrite lookup str2func typecast");
}

std::string function_called_by_user() {
  std::string name;
  auto frame = the_interpreter().get_evaluator().get_current_stack_frame();
  for (; frame && frame->function(); frame = frame->parent_link()) {
    const octave_function *function = frame->function();
    const std::string path = function->fcn_file_name();
    if (function->is_user_code() && !is_octaves_file(path) && !is_own_file(path) &&
        !is_installed(path))
      break;
    if (among(function->name(), evaluators)) break;
    if (!function->is_anonymous_function() && function->name().rfind("__cpgpu", 0) != 0 &&
        !among(function->name(), "builtin cellfun feval nthargout"))
      name = function->name();
  }
  return name;
}

std::string describe_call(const std::string &name) {
  std::string called = name, place;
  bool is_named = false;
  auto frame = the_interpreter().get_evaluator().get_current_stack_frame();
  for (; frame && frame->function() && place.empty(); frame = frame->parent_link()) {
    const octave_function *function = frame->function();
    const std::string path = function->fcn_file_name(), own_name = function->name();
    const bool is_users = function->is_user_code() && !function->is_anonymous_function() &&
                          !is_octaves_file(path) && !is_own_file(path) && !is_installed(path);
    // Beyond these, the frames are those of whoever asked for the gradient.
    is_named |= is_users || own_name == "__cpgpu_tape__" || path.find("/+cpgpu/") != path.npos;
    if (function->is_anonymous_function() && !is_octaves_file(path) && !is_own_file(path)) {
      place =
          " at line " + std::to_string(std::max(frame->line(), 1)) + " of an anonymous function";
      octave::tree_expression *body =
          const_cast<octave_function *>(function)->user_function_value()->special_expr();
      if (body) place += " (" + body->str_print_code() + ")";
    } else if (is_users && frame->line() > 0) {
      place = " at line " + std::to_string(frame->line()) + " of " +
              (path.empty() ? own_name : files::path(path).filename().string());
    } else if (!is_named && among(own_name, "feval subsref") &&
               !function->dispatch_class().empty()) {
      // A kernel is an object.
      called = function->dispatch_class().substr(function->dispatch_class().rfind('.') + 1);
    } else if (!is_named && !function->is_anonymous_function() &&
               own_name.rfind("__cpgpu", 0) != 0 &&
               !among(own_name, "builtin eval evalc evalin feval nthargout")) {
      called = own_name;
    }
  }
  return called.empty() ? "gpuarray: the conversion to a host number" + place
                        : called + ": the call" + place;
}

bool is_isequal_asking() { return among(running_library_function(), "isequal isequaln"); }

void refuse_numpy(const std::string &name) {
  const std::string library = running_library_function();
  error_with_id(mixing,
                "%s: this follows Octave's rules, but was given an array under NumPy's; convert it "
                "with gpuarray (A), or use cp's functions, for which cp.asarray (G) converts back",
                (library.empty() ? name : library).c_str());
}

void refuse_numpy_to_asker() {
  const std::string name = running_compiled_function();
  refuse_numpy(name.empty() ? "for" : name);
}

void expect_numpy_rules(const char *what, const operands &arguments) {
  for (const octave_base_value *argument : arguments)
    if (const int type = argument->type_id(); is_device_type(type) && type != numpy_type_id)
      error_with_id(mixing,
                    "%s: cannot mix an array under NumPy's rules with one under Octave's; convert "
                    "one with gpuarray (A) or cp.asarray (G)",
                    what);
  if (!running_library_function().empty()) refuse_numpy(what);
}

} // namespace cpgpu
