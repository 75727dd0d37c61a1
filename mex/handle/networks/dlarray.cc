// Making and opening dlarrays, and walking the cells and structs that hold them.
#include "dlarray.h"
#include "mex/handle/values/held_value.h"

#include <octave/oct-map.h>
#include <octave/ov-class.h>

namespace cpgpu::networks {
namespace {

// In the order of their names, in which `load` puts them.
enum { data_field, place_field, labels_field };

const octave_fields &fields() {
  static const auto &names =
      *new octave_fields(string_vector(std::list<std::string>{"data", "is_gpuarray", "labels"}));
  return names;
}

std::string fitted(std::string labels, const dim_vector &size) {
  const size_t rank = size.ndims();
  if (labels.empty()) return labels;
  while (labels.size() > rank && labels.back() == 'U') labels.pop_back();
  if (labels.size() < rank) labels.resize(rank, 'U');
  return labels;
}

bool is_branch(const octave_value &value) { return value.iscell() || value.isstruct(); }

struct leaf_list {
  const cpg_value **leaves;
  bool may_lack;
  int64_t count = 0;

  // An undefined `tree` is one that is lacking.
  bool add(octave_value tree, const octave_value &model) {
    if (may_lack && tree.is_defined() && !is_branch(tree) && tree.isempty()) tree = octave_value();
    const bool lacks = tree.is_undefined();
    if (!is_branch(model)) {
      if (leaves) leaves[count] = lacks ? nullptr : as_c_value(tree);
      count++;
      return lacks || !is_branch(tree);
    }
    if (!lacks &&
        (tree.iscell() != model.iscell() || !is_branch(tree) || tree.dims() != model.dims()))
      return false;
    if (model.iscell()) return add_each(lacks ? Cell() : tree.cell_value(), model.cell_value());
    const octave_map models = model.map_value(), own = lacks ? octave_map() : tree.map_value();
    if (!lacks && own.nfields() != models.nfields()) return false;
    const string_vector names = models.fieldnames();
    for (octave_idx_type k = 0; k < names.numel(); k++)
      if ((!lacks && !own.isfield(names(k))) ||
          !add_each(own.contents(names(k)), models.contents(k)))
        return false;
    return true;
  }

  bool add_each(const Cell &trees, const Cell &models) {
    for (octave_idx_type k = 0; k < models.numel(); k++)
      if (!add(trees.isempty() ? octave_value() : trees.xelem(k), models.xelem(k))) return false;
    return true;
  }
};

template <typename Next> octave_value grown(const octave_value &model, Next &next) {
  const auto grow = [&](const octave_value &branch) { return grown(branch, next); };
  if (model.iscell()) return changed(model.cell_value(), grow);
  if (!model.isstruct()) return next();
  if (model.numel() == 1) {
    octave_scalar_map one = model.scalar_map_value();
    for (octave_idx_type k = 0; k < one.nfields(); k++) one.contents(k) = grow(one.contents(k));
    return one;
  }
  octave_map many = model.map_value();
  for (octave_idx_type k = 0; k < many.nfields(); k++)
    many.contents(k) = changed(many.contents(k), grow);
  return many;
}

} // namespace

bool is_dlarray(const octave_base_value &value) {
  return value.type_id() == octave_class::static_type_id() && value.class_name() == "dlarray";
}

dlarray opened(const octave_base_value &value) {
  if (!is_dlarray(value)) return {shared(value), "", is_device_type(value.type_id())};
  const octave_map map = value.map_value();
  // Octave makes this for a write to a variable that does not exist.
  if (map.isempty()) return {uploaded(Matrix()), "", false};
  if (map.nfields() != fields().nfields()) error("dlarray: this object was not made by cpgpu");
  const auto field = [&](octave_idx_type k) { return map.contents(k).xelem(0); };
  const octave_value data = field(data_field);
  // One that was loaded from a file has its data on the host.
  return {is_device(data) ? data : uploaded(data), field(labels_field).string_value(),
          field(place_field).bool_value()};
}

octave_value closed(const dlarray &x) {
  install_methods();
  const octave_value data = is_device(x.data) ? expanded(x.data) : uploaded(x.data.full_value());
  if (data.type_id() != device_type_id) error("dlarray: the data must be a full numeric array");
  octave_scalar_map map(fields());
  map.contents(data_field) = data;
  map.contents(labels_field) = fitted(x.labels, data.dims());
  map.contents(place_field) = x.is_gpuarray;
  // Octave does not tell an object when it is stored in a variable.
  cpg_end_statement();
  return octave_value(new octave_class(map, "dlarray"));
}

} // namespace cpgpu::networks

bool cpg_value_is_dlarray(const cpg_value *value) {
  return value && cpgpu::networks::is_dlarray(cpgpu::rep_of(value));
}

cpg_status cpg_value_to_labelled(const cpg_value *value, cpg_labelled *out) {
  using namespace cpgpu;
  return guarded([&] {
    const networks::dlarray x = networks::opened(rep_of(value));
    octave_value data = x.data;
    if (is_resident(data)) data = operand_form(data.get_rep(), true);
    if (needs_conversion(&data.get_rep())) data = in_listed_form(data.get_rep());
    if (is_numpy(&data.get_rep()) || data.issparse() || !(data.isnumeric() || data.islogical()) ||
        x.labels.size() > CPG_MAX_RANK)
      return CPG_FAIL(CPG_ERROR_TYPE, "it is no full array under Octave's rules");
    data = expanded(data);
    out->format.text[x.labels.copy(out->format.text, CPG_MAX_RANK)] = '\0';
    out->is_dlarray = cpg_value_is_dlarray(value);
    out->is_gpuarray = x.is_gpuarray;
    array_of(data.get_rep()); // which may raise, as it sends an image
    return cpg_value_to_operand(as_c_value(data), &out->array);
  });
}

cpg_status cpg_results_add_labelled(cpg_results *results, const cpg_labelled *x) {
  using namespace cpgpu;
  if (!x->is_dlarray && !x->is_gpuarray) return cpg_results_add_gathered(results, x->array);
  if (!cpg_results_add_array(results, x->array)) return CPG_FAIL_HOST_MEMORY();
  return guarded([&] {
    octave_value &added = results->values.back();
    if (x->is_dlarray) added = networks::closed({added, x->format.text, x->is_gpuarray});
    return CPG_OK;
  });
}

int64_t cpg_value_leaves(const cpg_value *tree, const cpg_value *model, bool may_lack,
                         const cpg_value **leaves) {
  using namespace cpgpu;
  networks::leaf_list list = {leaves, may_lack};
  bool fits = false;
  succeeds([&] { fits = list.add(shared(rep_of(tree)), shared(rep_of(model))); });
  return fits ? list.count : -1;
}

bool cpg_results_make_trees(cpg_results *results, const cpg_value *model, int trees) {
  using namespace cpgpu;
  return succeeds([&] {
    const std::vector<octave_value> leaves = std::exchange(results->values, {});
    for (int tree = 0; tree < trees; tree++) {
      size_t taken = 0;
      auto next = [&] { return leaves.at(tree + trees * taken++); };
      results->values.push_back(networks::grown(shared(rep_of(model)), next));
    }
  });
}
