// What stands in front of a package's functions, for two things that Octave 7 cannot do.
//
// It cannot index a result, as in `cpgpu.stats ().launches`: it indexes the function instead. And
// it warns that +cp/sum.m shadows a built-in function, so the files of cp are in private/cp, off
// the path, and +cp is left empty. So it is with cupyx.
//
// Standing there, it also gives their functions two of Python's ways: leading arguments by keyword,
// and the attributes of a ufunc, as in `cp.add.at`.
#include "mex/handle/intercept/intercept.h"
#include "mex/handle/values/held_value.h"

#include <octave/interpreter.h>
#include <octave/ov-usr-fcn.h>
#include <octave/parse.h>
#include <octave/pt-decl.h>
#include <octave/pt-eval.h>
#include <octave/pt-misc.h>

#include <filesystem>
#include <optional>

namespace cpgpu {
namespace {

namespace files = std::filesystem;

bool follows_numpy(const std::string &name) {
  return among(name.substr(0, name.find('.')), "cp cupyx");
}

// Calls one of the helpers in private/.
octave_value ask_helper(const std::string &name, const values &arguments) {
  // Never destroyed: at exit, Octave has gone before statics do.
  static auto &loaded = *new std::map<std::string, octave_value>;
  const std::string home = package_folder(), path = home + "/private/" + name + ".m";
  octave_value &helper = loaded[path];
  if (helper.is_undefined()) helper = octave::load_fcn_from_file(path, home, "", "", name);
  if (helper.is_undefined()) error("cp: cannot read %s", path.c_str());
  // A `~` among the outputs of the user's call is not meant for the helper.
  octave::tree_evaluator &evaluator = the_interpreter().get_evaluator();
  const auto *const outputs = evaluator.lvalue_list();
  octave::unwind_action restore([&] { evaluator.set_lvalue_list(outputs); });
  evaluator.set_lvalue_list(nullptr);
  return the_interpreter().feval(helper, arguments, 1)(0);
}

bool is_keyword_text(const octave_value &value) { return value.is_string() && value.rows() == 1; }

// The parameters that a function takes by position alone, unless its front moves them there.
struct leading_parameters {
  std::vector<std::string> names;
  size_t required = 0;
  bool are_guessed = false; // from the function's file, which may spell them in another case

  size_t place_of(const std::string &keyword) const {
    const auto is_it = [&](const std::string &name) {
      return are_guessed ? strcasecmp(name.c_str(), keyword.c_str()) == 0 : name == keyword;
    };
    return static_cast<size_t>(std::find_if(names.begin(), names.end(), is_it) - names.begin());
  }
};

// Puts in their places the leading arguments that are among the pairs from `first` on. Gives
// nothing unless those are pairs, and name all that is required: the text is then a value.
// `missing` gets the first name that such pairs lack.
std::optional<values> bind_leading(const std::string &function, const leading_parameters &leading,
                                   const values &given, octave_idx_type first,
                                   std::string &missing) {
  if ((given.length() - first) % 2 != 0) return {};
  std::map<size_t, octave_value> found;
  values others;
  std::string repeated;
  for (octave_idx_type k = first; k < given.length(); k += 2) {
    if (!is_keyword_text(given(k))) return {};
    const size_t place = leading.place_of(given(k).string_value());
    if (place == leading.names.size())
      others.append(given.slice(k, 2));
    else if (place < static_cast<size_t>(first) || !found.emplace(place, given(k + 1)).second)
      repeated = leading.names[place];
  }
  if (found.empty()) return {};
  values bound = given.slice(0, first);
  for (size_t k = first; k < leading.required || k <= found.rbegin()->first; k++) {
    if (found.count(k) == 0) return missing = leading.names[k], std::nullopt;
    bound(static_cast<octave_idx_type>(k)) = found[k];
  }
  if (!repeated.empty()) error("%s: \"%s\" is given twice", function.c_str(), repeated.c_str());
  return bound.append(others);
}

// Every call of a function of cp or cupyx goes to `original`.
constexpr policy undiverted = {seat::package, 0, nullptr, ""};

class front final : public interceptor {
public:
  front(const std::string &name, const policy &how, files::path path)
      : interceptor(name, follows_numpy(name) ? undiverted : how), m_path(std::move(path)),
        m_is_numpys(follows_numpy(name)), m_own_command(find_command(name)) {}

  std::string fcn_file_name() const override { return m_path; }
  std::string doc_string(const std::string &) const override {
    return m_path.empty() ? "" : file().function_value()->doc_string();
  }
  bool accepts_postfix_index(char type) const override { return type == '(' || m_is_numpys; }
  using octave_builtin::subsref;
  values subsref(const std::string &type, const subscripts &places, int wanted) override {
    if (m_is_numpys && type[0] == '.') {
      octave_value attribute = ask_helper("ufunc_attribute", ovl(name(), places.front()(0)));
      if (!attribute.iscell()) return attribute.next_subsref(wanted, type, places);
    }
    const values results =
        execute(the_interpreter().get_evaluator(), 1, type[0] == '(' ? places.front() : values());
    if (results.empty()) error("%s: returns nothing to index", name().c_str());
    return octave_value(results(0)).next_subsref(type, places, type[0] == '(' ? 1 : 0);
  }

private:
  // A function of cp or cupyx is loaded as if from the package's folder, to see the helpers in
  // private/.
  std::string home() const {
    return m_is_numpys ? package_folder() : m_path.parent_path().string();
  }
  const octave_value &file() const {
    if (m_file.is_undefined())
      m_file = octave::load_fcn_from_file(m_path, home(), "", name().substr(0, name().rfind('.')),
                                          m_path.stem());
    if (m_file.is_undefined()) error("%s: cannot read %s", name().c_str(), m_path.c_str());
    return m_file;
  }
  // NumPy's names where they are listed, and then any others that the file declares.
  const leading_parameters &leading() {
    if (m_leading) return *m_leading;
    leading_parameters made;
    const std::string listed = ask_helper("leading_names", ovl(name())).string_value();
    for (const std::string &word : words_of(listed.c_str())) made.names.push_back(word);
    made.required = made.names.size();
    made.are_guessed = made.names.empty();
    octave_user_function *function = m_own_command ? nullptr : file().user_function_value(true);
    size_t place = 0;
    if (function && function->parameter_list())
      for (octave::tree_decl_elt *parameter : *function->parameter_list()) {
        if (place++ < made.names.size()) continue;
        made.names.push_back(parameter->name());
        if (made.are_guessed && !parameter->expression()) made.required = place;
      }
    return m_leading.emplace(std::move(made));
  }
  values original(octave::tree_evaluator &, int wanted, const values &arguments) override {
    std::string missing;
    for (octave_idx_type k = 0; m_is_numpys && k + 1 < arguments.length(); k++) {
      if (!arguments(k).is_string()) continue;
      if (static_cast<size_t>(k) >= leading().names.size()) break;
      if (const auto bound = bind_leading(name(), leading(), arguments, k, missing))
        return run(wanted, *bound);
    }
    // A file may have any name, even that of a parameter.
    if (missing.empty() || among(leading().names[0], "file fname")) return run(wanted, arguments);
    try {
      // The function may do without it.
      return run(wanted, arguments);
    } catch (const octave::execution_exception &) {
      the_interpreter().recover_from_exception();
    }
    error_with_id("Octave:invalid-fun-call", "%s: needs \"%s\"", name().c_str(), missing.c_str());
  }
  values run(int wanted, const values &arguments) const {
    if (m_is_numpys && m_own_command)
      return run_or_raise(m_own_command, operands_of(arguments), wanted);
    // No function can be declared with a keyword for its name, so that file has only the help.
    if (name() == "cpgpu.spmd")
      return the_interpreter().feval("__cpgpu_launch__.spmd_call", arguments, wanted);
    try {
      return the_interpreter().feval(file(), arguments, wanted);
    } catch (const octave::execution_exception &problem) {
      if (problem.identifier() == "Octave:undefined-function")
        blame_missing_argument(problem.message(), arguments.length());
      throw;
    }
  }
  // Octave would say only that a variable of our file is undefined.
  void blame_missing_argument(const std::string &message, octave_idx_type given) const {
    octave_user_function *function = file().user_function_value(true);
    if (!function || !function->parameter_list()) return;
    for (octave::tree_decl_elt *parameter : *function->parameter_list())
      if (given-- <= 0 && message.rfind("'" + parameter->name() + "' undefined", 0) == 0)
        error_with_id("Octave:invalid-fun-call", "%s: too few arguments; see \"help %s\"",
                      name().c_str(), name().c_str());
  }

  const files::path m_path; // empty for an internal command
  const bool m_is_numpys;
  const cpg_command *const m_own_command;
  mutable octave_value m_file;
  std::optional<leading_parameters> m_leading; // once a call has had text among its arguments
};

std::vector<std::string> fronted;

void install(const std::string &name, const policy &how, const files::path &path) {
  fronted.push_back(name);
  symbols().install_cmdline_function(name, new front(name, how, path));
}

void install_folder(const std::string &package, const policy &how, const files::path &folder) {
  std::error_code ignored;
  for (const auto &entry : files::directory_iterator(folder, ignored)) {
    const std::string name = package + "." + entry.path().stem().string();
    if (entry.path().extension() == ".m")
      install(name, how, entry.path());
    else if (entry.is_directory(ignored))
      install_folder(name, how, entry.path());
  }
}

} // namespace

void front_package(const std::string &name, const policy &how) {
  octave::load_path &path = the_interpreter().get_load_path();
  if (const size_t dot = name.rfind('.'); dot != std::string::npos) {
    const std::string file = path.find_fcn_file(name.substr(dot + 1), name.substr(0, dot));
    if (!file.empty()) install(name, how, files::absolute(file));
    return;
  }
  const files::path folder = package_folder();
  if (!folder.empty()) install_folder(name, how, folder / "private" / name);
  if (name != "cp") return;
  // The commands that those files call.
  for (const auto &[helper, command] : commands_with(CPG_NUMPY))
    if (helper[0] == '_') install(command->name, how, "");
}

void remove_fronts() {
  for (const std::string &name : fronted) symbols().install_cmdline_function(name, octave_value());
  fronted.clear();
}

} // namespace cpgpu
