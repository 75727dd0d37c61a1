// What keeps a traced value from leaving the tape unseen. Reading one on the host is an error,
// unless the reader only looks. A command that reads one gives results that no gradient may reach.
#include "mex/compact_values.h"
#include "mex/handle/resident/resident.h"
#include "mex/sparse_values.h"

#include <octave/oct-map.h>
#include <octave/ov-class.h>
#include <octave/ov-typeinfo.h>

#include <unordered_set>

namespace cpgpu {
namespace {

bool holds_floating(const octave_value &value) {
  if (value.iscell()) {
    const Cell cell = value.cell_value();
    return std::any_of(cell.data(), cell.data() + cell.numel(), holds_floating);
  }
  return value.isstruct() || (value.isfloat() && !value.isempty());
}

[[noreturn]] void refuse(const char *what) {
  (void)cpg_refuse_gradient(what);
  cpg_forget_reads();
  error_with_id("cpgpu:gradient", "%s", cpg_last_error());
}

// Hashes of the texts that were made of traced values. Never destroyed: Octave goes first at exit.
auto &printed = *new std::unordered_set<size_t>;

// str2num ends its text with a semicolon.
size_t hash_of(const octave_value &value) {
  const charNDArray letters = value.char_array_value();
  const std::string_view text(letters.data(), letters.numel());
  return std::hash<std::string_view>()(text.substr(0, text.find_last_not_of(';') + 1));
}

bool is_printed(const octave_value &value) {
  if (value.iscell()) {
    const Cell cell = value.cell_value();
    return std::any_of(cell.data(), cell.data() + cell.numel(), is_printed);
  }
  return value.is_string() && printed.count(hash_of(value)) > 0;
}

// A host array on its way to a write. Octave's conversion does not see the value, and this does.
class write_target final : public octave_base_value {
public:
  explicit write_target(const octave_value &host) : m_host(host) {}

  octave_value subsasgn(const std::string &type, const subscripts &places,
                        const octave_value &value) override {
    if (value.type_id() == octave_class::static_type_id()) {
      if (value.class_name() != "dlarray")
        error("operator =: no conversion for assignment of 'class' to indexed '%s'",
              m_host.is_range() || m_host.is_bool_matrix() ? "matrix" : m_host.type_name().c_str());
      return call_function("dlarray", ovl(m_host), 1)(0).subsasgn(type, places, value);
    }
    if (!holds_traced(value)) {
      const type_conv_info convert = value.numeric_conversion_function();
      return m_host.subsasgn(type, places,
                             convert ? octave_value(convert(value.get_rep())) : gathered(value));
    }
    const octave_value own =
        is_numpy(&value.get_rep()) ? with_octave_rules(value.get_rep()) : value;
    if (m_host.issparse() || own.issparse()) m_host = uploaded(m_host);
    return m_host.subsasgn(type, places, expanded(own));
  }

private:
  octave_value m_host;
};

} // namespace

void install_traced_writes(octave::type_info &types, const std::vector<int> &full) {
  const auto install = [&](int host, std::initializer_list<int> values) {
    types.install_widening_op(host, sparse_type_id, [](const octave_base_value &x) {
      return static_cast<octave_base_value *>(new write_target(shared(x)));
    });
    for (const int value : values) types.install_pref_assign_conv(host, value, sparse_type_id);
  };
  for (const int host : full)
    install(host, {numpy_type_id, sparse_type_id, compact_type_id, octave_class::static_type_id()});
  for (const char *name : {"sparse matrix", "sparse complex matrix", "sparse bool matrix"})
    install(types.lookup_type(name).type_id(),
            {device_type_id, resident_type_id, numpy_type_id, sparse_type_id, compact_type_id});
}

void forget_printed() { printed.clear(); }

void note_printed(const octave_value_list &results) {
  if (!results.empty() && results(0).is_string()) printed.insert(hash_of(results(0)));
}

void refuse_disguises(const std::string &name, const octave_value_list &arguments) {
  if (arguments.empty()) return;
  // A floating result stays on the tape, and raises only if a gradient reaches it.
  const bool is_floating = arguments.length() > 1 && arguments(1).is_string() &&
                           among(arguments(1).string_value().substr(0, 6), "double single");
  if (among(name, "bitunpack typecast") && !is_floating && holds_traced(arguments(0)))
    refuse(describe_call(name).c_str());
  if (printed.empty() || !any_of(arguments, is_printed)) return;
  // str2num passes its text through sprintf.
  if (among(name, "__textscan__ hex2num jsondecode sscanf str2double textscan") ||
      (name == "sprintf" && function_called_by_user() == "str2num"))
    refuse(describe_call(name).c_str());
}

cpg_array *elements_of(const octave_value &value) {
  const int type = value.type_id();
  if (type == device_type_id) return array_of(value.get_rep());
  if (type == numpy_type_id) return cpg_value_numpy(as_c_value(value));
  if (type == resident_type_id) return resident_of(value).device_array();
  if (type == sparse_type_id) return cpg_sparse_values(cpg_value_sparse(as_c_value(value)));
  cpg_compact matrix;
  cpg_array *elements = nullptr;
  if (type == compact_type_id && cpg_value_compact(as_c_value(value), &matrix, &elements) == CPG_OK)
    cpg_release(elements); // the value has a reference too
  return elements;
}

bool holds_traced(const octave_value &value) {
  if (!cpg_taping) return false;
  if (value.iscell()) {
    const Cell cell = value.cell_value();
    return std::any_of(cell.data(), cell.data() + cell.numel(), holds_traced);
  }
  if (!value.isstruct()) return cpg_is_traced(elements_of(value));
  const octave_map map = value.map_value();
  for (auto field = map.begin(); field != map.end(); field++)
    if (holds_traced(map.contents(field))) return true;
  return false;
}

void refuse_traced(const cpg_array *x) {
  if (cpg_is_traced(x) && cpg_count(x) > 0) refuse(describe_call("").c_str());
}

void refuse_host_results(const std::string &name, const octave_value_list &results) {
  if (any_of(results, holds_floating)) refuse(describe_call(name).c_str());
}

void refuse_stray_reads() {
  if (const char *what = cpg_first_read()) refuse(what);
}

void blame_reads(std::vector<octave_value> &results, cpg_array **target) {
  cpg_status status = CPG_OK;
  if (target && cpg_is_floating(cpg_dtype_of(*target))) status = cpg_blame_reads(target);
  for (octave_value &result : results) {
    if (status != CPG_OK || (!holds_floating(result) && result.type_id() != capsule_type_id))
      continue;
    if (result.type_id() != device_type_id && result.type_id() != numpy_type_id)
      refuse_stray_reads();
    cpg_array *x = cpg_retain(elements_of(result));
    status = cpg_blame_reads(&x);
    const octave_value owner = adopt(x);
    if (status == CPG_OK) result = with_elements(result, x);
  }
  cpg_forget_reads();
  check(status, "gpuarray");
}

octave_value with_elements(const octave_value &model, cpg_array *x) {
  cpg_results made;
  bool has_room = true;
  if (model.type_id() == numpy_type_id) {
    // Under NumPy's rules a type is certain, and does not narrow.
    check(cpg_settle(x), "gpuarray");
    if (!model.iscomplex())
      cpg_retain(x);
    else
      check(cpg_keep_complex(x, &x), "gpuarray");
    has_room = cpg_results_add_numpy(&made, x);
    cpg_release(x);
  } else if (const cpg_sparse *pattern = cpg_value_sparse(as_c_value(model))) {
    cpg_sparse *a = nullptr;
    check(cpg_sparse_with_values(pattern, x, &a), "gpuarray");
    has_room = cpg_results_add_sparse(&made, a);
  } else {
    return adopt(cpg_retain(x));
  }
  if (!has_room) throw std::bad_alloc();
  return made.values.front();
}

} // namespace cpgpu
