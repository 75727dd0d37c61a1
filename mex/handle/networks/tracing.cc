// dlfeval, dlgradient and extractdata. The tape gets the data of dlarrays as one flat cell.
#include "dlarray.h"

#include <octave/interpreter.h>
#include <octave/unwind-prot.h>

#include <strings.h>

namespace cpgpu::networks {
namespace {

constexpr char identifier[] = "cpgpu:gradient";

// That of the innermost dlfeval. Never destroyed: at exit, Octave has gone before statics do.
auto &current_tape = *new octave_value;

octave_value ask_tape(const values &arguments, int wanted = 1) {
  const octave_value function = symbols().find_built_in_function("__cpgpu_tape__");
  const values results = the_interpreter().feval(function, arguments, wanted);
  return results.empty() ? octave_value() : results(0);
}

struct opened_tree {
  explicit opened_tree(const values &arguments)
      : tree(arguments.cell_value()), leaves(leaves_of(tree)) {
    for (const octave_base_value *leaf : leaves)
      if (is_dlarray(*leaf)) found.push_back(opened(*leaf));
  }

  Cell data() const {
    Cell cell(1, static_cast<octave_idx_type>(found.size()));
    for (octave_idx_type k = 0; k < cell.numel(); k++) cell.xelem(k) = found[k].data;
    return cell;
  }

  values with_data(const Cell &data) {
    std::vector<octave_value> changed;
    octave_idx_type next = 0;
    for (const octave_base_value *leaf : leaves) {
      if (is_dlarray(*leaf)) found[next].data = data.xelem(next);
      changed.push_back(is_dlarray(*leaf) ? closed(found[next++]) : shared(*leaf));
    }
    return values(with_leaves(tree, changed, 0, 1).cell_value());
  }

  const octave_value tree;
  const operands leaves;
  std::vector<dlarray> found;
};

bool is_traced(const octave_value &data) {
  const cpg_array *x = array_of(data.get_rep());
  return x && cpg_is_traced(x);
}

// Gives whether the gradients are to be traced in their turn.
bool read_options(const values &options) {
  bool is_higher = false;
  for (octave_idx_type k = 0; k < options.length(); k += 2) {
    if (k + 1 == options.length() || !options(k).is_string())
      error("dlgradient: options must come as pairs of a name and a value");
    const std::string name = options(k).string_value();
    const auto is = [&](const char *whole) {
      return !name.empty() && strncasecmp(name.c_str(), whole, name.size()) == 0;
    };
    if (!is("EnableHigherDerivatives") && !is("RetainData"))
      error("dlgradient: there is no option \"%s\"", name.c_str());
    const octave_value &value = options(k + 1);
    const double flag =
        value.is_bool_scalar() || value.is_real_scalar() ? value.double_value() : -1;
    if (flag != 0 && flag != 1) error("dlgradient: \"%s\" must be true or false", name.c_str());
    if (is("EnableHigherDerivatives")) is_higher = flag == 1;
  }
  return is_higher;
}

} // namespace

values evaluate_traced(const values &arguments, int wanted) {
  if (arguments.empty() || !arguments(0).is_function_handle())
    error("dlfeval: the first argument must be a function handle");
  opened_tree given(arguments.slice(1, arguments.length() - 1));
  // After an error or an interrupt, the end of its last copy closes it.
  const octave_value tape = ask_tape(ovl("open"));
  const octave::unwind_protect_var<octave_value> outer(current_tape, tape);
  const values traced = given.with_data(ask_tape(ovl("watch", tape, given.data())).cell_value());
  values results = the_interpreter().feval(arguments(0), traced, wanted);
  ask_tape(ovl("close", tape), 0);
  return results;
}

// It cuts the trace only for dlfeval, as MATLAB's does: cpgpu.grad would get a silent zero.
values extract_data(const values &arguments, int) {
  if (arguments.length() != 1) error("extractdata: takes one dlarray");
  dlarray x = opened(arguments(0));
  if (is_traced(x.data) && current_tape.is_undefined()) return x.data;
  if (is_traced(x.data)) x.data = ask_tape(ovl("stop", x.data));
  return x.is_gpuarray ? x.data : gathered(x.data);
}

values find_gradients(const values &spelt, int wanted) {
  const values arguments = with_names(spelt);
  if (current_tape.is_undefined())
    error_with_id(identifier, "dlgradient: must be called in a function that dlfeval runs");
  octave_idx_type count = 1;
  while (count < arguments.length() && !arguments(count).is_string()) count++;
  if (count <= std::max(wanted, 1)) error("dlgradient: needs a variable for each gradient");
  const bool is_higher = read_options(arguments.slice(count, arguments.length() - count));
  const dlarray y = opened(arguments(0));
  if (!is_dlarray(arguments(0)) || !is_traced(y.data))
    error_with_id(identifier, "dlgradient: the value must be a dlarray computed from those that "
                              "dlfeval was given");
  if (y.data.numel() != 1)
    error("dlgradient: the value must be a scalar, not %s", y.data.dims().str().c_str());
  if (cpg_is_complex(cpg_dtype_of(array_of(y.data.get_rep()))) && y.data.iscomplex())
    error("dlgradient: the value must be real");
  opened_tree variables(arguments.slice(1, count - 1));
  if (variables.found.size() < variables.leaves.size() ||
      !std::all_of(variables.found.begin(), variables.found.end(),
                   [](const dlarray &x) { return is_traced(x.data); }))
    error_with_id(identifier,
                  "dlgradient: each variable must be a traced dlarray: one that dlfeval "
                  "was given, or that was computed from those");
  for (dlarray &x : variables.found) x.is_gpuarray = x.is_gpuarray || y.is_gpuarray;
  const octave_value gradients = ask_tape(ovl("gradient", current_tape, y.data, Matrix(),
                                              variables.data(), is_higher ? "trace" : "keep"));
  return variables.with_data(gradients.cell_value());
}

} // namespace cpgpu::networks
