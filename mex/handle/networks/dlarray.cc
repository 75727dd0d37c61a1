// Making and opening dlarrays, and walking the cells and structs that hold them.
#include "dlarray.h"
#include "mex/handle/intercept/exposed.h"
#include "mex/handle/values/held_value.h"

#include <octave/oct-map.h>
#include <octave/ov-class.h>

namespace cpgpu {
// A copy would cost as much as a layer.
EXPOSE(fields_of_object, &octave_class::m_map);
} // namespace cpgpu

namespace cpgpu::networks {
namespace {

// In the order of their names, in which `load` puts them.
enum { data_field, place_field, labels_field, field_count };

// An object's fields, but for its data. They are shared, since a step makes dozens of objects.
const octave_map &fields_for(const std::string &labels, bool is_gpuarray) {
  static auto &known = *new std::map<std::pair<std::string, bool>, octave_map>;
  const auto [found, is_new] = known.try_emplace({labels, is_gpuarray});
  if (!is_new) return found->second;
  octave_scalar_map one;
  one.assign("data", Matrix());
  one.assign("is_gpuarray", is_gpuarray);
  one.assign("labels", labels);
  return found->second = one;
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
  bool may_lack;
  operands leaves;

  // An undefined `tree` is one that is lacking.
  bool add(const octave_value &tree, const octave_value &model) {
    const bool lacks = tree.is_undefined() || (may_lack && !is_branch(tree) && tree.isempty());
    if (!is_branch(model)) {
      leaves.push_back(lacks ? nullptr : &tree.get_rep());
      return lacks || !is_branch(tree);
    }
    if (!lacks &&
        (tree.iscell() != model.iscell() || !is_branch(tree) || tree.dims() != model.dims()))
      return false;
    if (model.iscell()) return add_each(lacks ? Cell() : tree.cell_value(), model.cell_value());
    if (model.numel() == 1)
      return add_fields(lacks ? octave_scalar_map() : tree.scalar_map_value(),
                        model.scalar_map_value(), lacks);
    return add_fields(lacks ? octave_map() : tree.map_value(), model.map_value(), lacks);
  }

  template <typename Map> bool add_fields(Map own, const Map &model, bool lacks) {
    Array<octave_idx_type> order;
    if (!lacks) own = own.orderfields(model, order); // which raises if the names differ
    using field = std::decay_t<decltype(model.contents(0))>;
    for (octave_idx_type k = 0; k < model.nfields(); k++)
      if (!add_each(lacks ? field() : std::as_const(own).contents(k), model.contents(k)))
        return false;
    return true;
  }

  bool add_each(const octave_value &tree, const octave_value &model) { return add(tree, model); }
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
  const octave_map &map = static_cast<const octave_class &>(value).*member(fields_of_object());
  // Octave makes this for a write to a variable that does not exist.
  if (map.isempty()) return {uploaded(Matrix()), "", false};
  if (map.nfields() != field_count) error("dlarray: this object was not made by cpgpu");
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
  auto *object =
      new octave_class(fields_for(fitted(x.labels, data.dims()), x.is_gpuarray), "dlarray");
  octave_value made(object);
  (object->*member(fields_of_object())).contents(data_field) = Cell(data);
  // Octave does not tell an object when it is stored in a variable.
  cpg_end_statement();
  return made;
}

operands leaves_of(const octave_value &tree) {
  leaf_list list = {false, {}};
  list.add(tree, tree);
  return std::move(list.leaves);
}

octave_value with_leaves(const octave_value &model, const std::vector<octave_value> &leaves,
                         size_t first, size_t step) {
  auto next = [&] { return leaves.at(std::exchange(first, first + step)); };
  return grown(model, next);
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
  networks::leaf_list list = {may_lack, {}};
  bool fits = false;
  succeeds([&] { fits = list.add(shared(rep_of(tree)), shared(rep_of(model))); });
  for (size_t k = 0; fits && leaves && k < list.leaves.size(); k++)
    leaves[k] = list.leaves[k] ? as_c_value(*list.leaves[k]) : nullptr;
  return fits ? static_cast<int64_t>(list.leaves.size()) : -1;
}

bool cpg_results_make_trees(cpg_results *results, const cpg_value *model, int trees) {
  using namespace cpgpu;
  return succeeds([&] {
    const std::vector<octave_value> leaves = std::exchange(results->values, {});
    for (int tree = 0; tree < trees; tree++)
      results->values.push_back(networks::with_leaves(shared(rep_of(model)), leaves, tree, trees));
  });
}
