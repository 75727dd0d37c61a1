// spmdPlus and spmdReduce. An elementwise function goes through cells and structs. Arrays for which
// NCCL's arithmetic is Octave's on every rank are combined by it in one group, and the rest are
// collected and folded where they lie.
#include "ranks.h"

#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>

namespace cpgpu::ranks {
namespace {

struct elementwise {
  const char *name;
  octave_value::binary_op operation; // unknown if it has no operator
  cpg_combination how;
  bool is_logical;
};

constexpr elementwise elementwise_functions[] = {
    {"plus", octave_value::op_add, CPG_COMBINE_SUM, false},
    {"times", octave_value::op_el_mul, CPG_COMBINE_PRODUCT, false},
    {"max", octave_value::unknown_binary_op, CPG_COMBINE_MAX, false},
    {"min", octave_value::unknown_binary_op, CPG_COMBINE_MIN, false},
    {"or", octave_value::op_el_or, CPG_COMBINE_MAX, true},
    {"and", octave_value::op_el_and, CPG_COMBINE_MIN, true}};

// Null for any other function.
const elementwise *elementwise_for(const octave_value &function) {
  if (function.is_undefined()) return &elementwise_functions[0];
  octave_fcn_handle *handle = function.fcn_handle_value();
  if (handle->is_anonymous()) return nullptr;
  for (const elementwise &known : elementwise_functions)
    if (handle->fcn_name() == known.name &&
        symbols().find_function(known.name).is_builtin_function())
      return &known;
  return nullptr;
}

// Fields go in the order of their names, in which ranks cannot differ.
template <typename Change> octave_value with_each_leaf(const octave_value &tree, Change &change) {
  const auto deeper = [&](const octave_value &item) { return with_each_leaf(item, change); };
  if (tree.iscell()) return changed(tree.cell_value(), deeper);
  if (!tree.isstruct()) return change(tree);
  octave_map map = tree.map_value();
  for (auto field = map.begin(); field != map.end(); field++)
    map.contents(field) = changed(map.contents(field), deeper);
  return map.numel() == 1 ? octave_value(map.checkelem(0)) : octave_value(map);
}

std::vector<octave_value> leaves_in(const octave_value &tree) {
  std::vector<octave_value> leaves;
  auto note = [&](const octave_value &leaf) { return leaves.emplace_back(leaf); };
  with_each_leaf(tree, note);
  return leaves;
}

octave_value regrown(const octave_value &tree, const std::vector<octave_value> &leaves) {
  size_t k = 0;
  auto next = [&](const octave_value &) { return leaves[k++]; };
  return with_each_leaf(tree, next);
}

octave_value applied(const octave_value &function, const elementwise *known, const octave_value &a,
                     const octave_value &b) {
  if (known && known->operation != octave_value::unknown_binary_op)
    return octave::binary_op(known->operation, a, b);
  if (known && is_numpy(&a.get_rep()))
    return call_function(known->how == CPG_COMBINE_MAX ? "cp.maximum" : "cp.minimum", ovl(a, b),
                         1)(0);
  const values results = the_interpreter().feval(function, ovl(a, b), 1);
  if (results.empty() || results(0).is_undefined()) refuse("FCN gave no result");
  return results(0);
}

// The full device array of a leaf, if the libraries can combine it; otherwise null.
cpg_array *combinable(const elementwise &function, const octave_value &leaf) {
  if (networks::is_dlarray(leaf)) return combinable(function, networks::opened(leaf).data);
  const int type = leaf.type_id();
  if (type != device_type_id && type != resident_type_id && type != numpy_type_id) return nullptr;
  cpg_array *x = elements_of(leaf);
  const cpg_dtype dtype = cpg_dtype_of(x);
  return x && cpg_can_combine(function.how, dtype) && (dtype == CPG_BOOL) == function.is_logical
             ? x
             : nullptr;
}

octave_value of_kind(const octave_value &model, const octave_value &array) {
  if (is_resident(model)) return octave_value(new resident_value(array));
  if (model.type_id() == numpy_type_id) return with_elements(model, elements_of(array));
  if (!networks::is_dlarray(model)) return array;
  networks::dlarray labelled = networks::opened(model);
  labelled.data = array;
  return networks::closed(labelled);
}

// The leaves that this rank could combine, with room for their results.
class candidates {
public:
  // A letter for each leaf: its type, or `none`.
  std::string types;
  static constexpr char none = '-';

  void find(const elementwise &function, const std::vector<octave_value> &leaves) {
    std::vector<cpg_array *> arrays;
    types.assign(leaves.size(), none);
    for (size_t k = 0; k < leaves.size(); k++) {
      cpg_array *x = combinable(function, leaves[k]);
      if (!x) continue;
      refuse_if_traced(x);
      arrays.push_back(x);
      m_each.push_back({k, adopt(cpg_retain(x)), octave_value()});
    }
    std::vector<cpg_array *> results(arrays.size());
    expect(cpg_prepare_to_combine(static_cast<int>(arrays.size()), arrays.data(), results.data()));
    for (size_t k = 0; k < arrays.size(); k++) {
      m_each[k].result = adopt(results[k]);
      // It may have turned out complex.
      const cpg_dtype dtype = cpg_dtype_of(arrays[k]);
      if (cpg_can_combine(function.how, dtype))
        types[m_each[k].leaf] = static_cast<char>('a' + dtype);
    }
  }

  // Replaces those leaves whose `types` all ranks share.
  void combine(cpg_combination how, std::vector<octave_value> &leaves) {
    std::vector<cpg_array *> arrays, results;
    for (const candidate &each : m_each) {
      if (types[each.leaf] == none) continue;
      arrays.push_back(elements_of(each.array));
      results.push_back(elements_of(each.result));
    }
    expect(cpg_combine(how, static_cast<int>(arrays.size()), arrays.data(), results.data()));
    for (const candidate &each : m_each)
      if (types[each.leaf] != none) leaves[each.leaf] = of_kind(leaves[each.leaf], each.result);
    m_each.clear();
  }

private:
  struct candidate {
    size_t leaf;
    octave_value array, result;
  };
  std::vector<candidate> m_each;
};

octave_value combined(const octave_value &function, const octave_value &value, int target,
                      claim &own) {
  const elementwise &known = *elementwise_for(function);
  std::vector<octave_value> leaves;
  candidates direct;
  prepare([&] {
    own.compared = outline_deeply(value);
    leaves = leaves_in(value);
    direct.find(known, leaves);
    own.notes = direct.types;
  });
  for (const std::string &types : agree(own))
    for (size_t k = 0; k < leaves.size(); k++)
      if (types[k] != direct.types[k]) direct.types[k] = candidates::none;
  direct.combine(known.how, leaves);

  std::list<octave_value> rest;
  for (size_t k = 0; k < leaves.size(); k++)
    if (direct.types[k] == candidates::none) rest.push_back(leaves[k]);
  const auto collected = rest.empty() ? std::vector<octave_value>() : collect(Cell(rest), target);
  if (target != everyone && target != own_rank) return Matrix();
  const Cell folded = collected.empty() ? Cell() : fold(function, collected).cell_value();
  for (size_t k = 0, next = 0; k < leaves.size(); k++)
    if (direct.types[k] == candidates::none)
      leaves[k] = folded.xelem(static_cast<octave_idx_type>(next++));
  return regrown(value, leaves);
}

values reduce(const octave_value &function, const octave_value &value, int target, claim &own) {
  if (rank_count == 1) return ovl(value);
  if (is_elementwise(function)) return ovl(combined(function, value, target, own));
  agree(own);
  const std::vector<octave_value> all = collect(value, target);
  return ovl(all.empty() ? octave_value(Matrix()) : fold(function, all));
}

} // namespace

bool is_elementwise(const octave_value &function) { return elementwise_for(function); }

octave_value fold(const octave_value &function, const std::vector<octave_value> &operands) {
  const elementwise *known = elementwise_for(function);
  const auto parts = [&](const octave_value &x) {
    return known ? leaves_in(x) : std::vector<octave_value>{x};
  };
  std::vector<octave_value> totals = parts(operands[0]);
  for (size_t rank = 1; rank < operands.size(); rank++) {
    const std::vector<octave_value> next = parts(operands[rank]);
    for (size_t k = 0; k < totals.size(); k++)
      totals[k] = applied(function, known, totals[k], next[k]);
  }
  return known ? regrown(operands[0], totals) : totals[0];
}

std::string operation_named(const octave_value &function) {
  if (const elementwise *known = elementwise_for(function)) return known->name;
  return call_function("func2str", ovl(function), 1)(0).string_value();
}

octave_value function_from(const octave_value &value) {
  if (value.is_string()) return call_function("str2func", ovl(value), 1)(0);
  if (!value.is_function_handle()) refuse("FCN must be a function handle");
  return value;
}

values sum_values(const values &given) {
  claim own = {"spmdPlus", "", "", ""};
  int target = everyone;
  prepare([&] {
    expect_arguments(given, 1, 2, "(X) or (X, TARGET)");
    target = target_from(given, 1, own.operation);
  });
  return reduce(octave_value(), given(0), target, own);
}

values reduce_values(const values &given) {
  claim own;
  octave_value function;
  int target = everyone;
  prepare([&] {
    expect_arguments(given, 2, 3, "(FCN, X) or (FCN, X, TARGET)");
    function = function_from(given(0));
    own.operation = "spmdReduce by " + operation_named(function);
    target = target_from(given, 2, own.operation);
  });
  return reduce(function, given(1), target, own);
}

} // namespace cpgpu::ranks
