// What stands in front of a package's functions, for two things that Octave 7 cannot do.
//
// It cannot index a result, as in `cpgpu.stats ().launches`: it indexes the function instead. And
// it warns that +cp/sum.m shadows a built-in function, so the files of cp are in private/cp, off
// the path, and +cp is left empty. So it is with cupyx.
#include "mex/handle/intercept/intercept.h"
#include "mex/handle/values/held_value.h"

#include <octave/interpreter.h>
#include <octave/ov-usr-fcn.h>
#include <octave/parse.h>
#include <octave/pt-decl.h>
#include <octave/pt-eval.h>
#include <octave/pt-misc.h>

#include <filesystem>

namespace cpgpu {
namespace {

namespace files = std::filesystem;

class front final : public interceptor {
public:
  front(const std::string &name, const policy &how, files::path path)
      : interceptor(name, how), m_path(std::move(path)) {}

  std::string fcn_file_name() const override { return m_path; }
  std::string doc_string(const std::string &) const override {
    return m_path.empty() ? "" : file().function_value()->doc_string();
  }
  using octave_builtin::subsref;
  values subsref(const std::string &type, const subscripts &places, int) override {
    const values results =
        execute(the_interpreter().get_evaluator(), 1, type[0] == '(' ? places.front() : values());
    if (results.empty()) error("%s: returns nothing to index", name().c_str());
    return octave_value(results(0)).next_subsref(type, places, type[0] == '(' ? 1 : 0);
  }

private:
  // A function of cp or cupyx is loaded as if from the package's folder, to see the helpers in
  // private/.
  std::string home() const {
    const bool is_numpys = among(name().substr(0, name().find('.')), "cp cupyx");
    return is_numpys ? package_folder() : m_path.parent_path().string();
  }
  const octave_value &file() const {
    if (m_file.is_undefined())
      m_file = octave::load_fcn_from_file(m_path, home(), "", name().substr(0, name().rfind('.')),
                                          m_path.stem());
    if (m_file.is_undefined()) error("%s: cannot read %s", name().c_str(), m_path.c_str());
    return m_file;
  }
  values original(octave::tree_evaluator &, int wanted, const values &arguments) override {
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
  mutable octave_value m_file;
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
