// The methods that stand for functions of Octave's packages, and for MATLAB's that Octave lacks.
//
// Any other function from outside Octave hides the device's method of its name, since it may do
// something else. These are known to do the same, if they come from one of the packages below.
#include "intercept.h"

#include <octave/interpreter.h>

#include <fstream>
#include <iterator>

namespace cpgpu {

// The build lists the files in the subject folders of inst/@gpuarray.
const std::set<std::string> &toolbox_names() {
  static const auto names = [] {
    std::ifstream list(package_folder() + "/private/toolboxes.txt");
    return std::set<std::string>(std::istream_iterator<std::string>(list), {});
  }();
  return names;
}

// `pkg install` names a package's folder after it and its version.
bool is_toolbox_function(const octave_function &function) {
  if (toolbox_names().count(function.name()) == 0) return false;
  const std::string file = function.fcn_file_name();
  for (const std::string package : {"/image-", "/signal-", "/statistics-"})
    for (size_t at = file.find(package); at != std::string::npos; at = file.find(package, at + 1))
      if (std::isdigit(static_cast<unsigned char>(file[at + package.size()]))) return true;
  return false;
}

bool is_strel(const octave_value &value) {
  return (value.isobject() || value.is_classdef_object()) && value.class_name() == "strel";
}

// The image package's structuring element takes precedence over the device, as any class does, but
// has no such methods.
void seat_beside_strel() {
  static constexpr auto by_method = [](const diversion &call) {
    const octave_value method = method_of(call.name, "gpuarray");
    if (method.is_undefined() || is_foreign(symbols().find_function(call.name)))
      return call.host(call.arguments);
    return the_interpreter().feval(method, call.arguments, call.wanted);
  };
  static constexpr policy how = {seat::host_method, device_argument, by_method, "", place_toolbox};
  for (const char *name : {"imerode", "imdilate"}) add_host_method(name, how, "strel");
}

} // namespace cpgpu
