// Values as parcels. The bytes describe the value from the outside in, and hold what is on the
// host. The device's arrays are listed beside them, in the order in which they are met.
#include "mex/compact_values.h"
#include "mex/sparse_values.h"
#include "ranks.h"

#include <octave/ls-oct-binary.h>
#include <octave/oct-map.h>
#include <octave/ov-class.h>

#include <cstring>

namespace cpgpu::ranks {
namespace {

enum form : int64_t {
  device_form,
  numpy_form,
  sparse_form,
  compact_form,
  resident_form,
  dlarray_form,
  cell_form,
  struct_form,
  object_form,
  parts_form, // see inst/+__cpgpu_values__
  full_form,
  text_form,
  saved_form
};

class unpacker {
public:
  explicit unpacker(const cpg_parcel &parcel) : m_next(parcel.bytes), m_arrays(parcel.arrays) {}

  octave_value value() {
    switch (number()) {
    case device_form: return adopt(cpg_retain(array()));
    case numpy_form: return made([&](auto *to) { return cpg_results_add_numpy(to, array()); });
    case sparse_form: return sparse();
    case compact_form: {
      const cpg_compact matrix = {number(), number(), number() != 0, array()};
      return made([&](auto *to) { return cpg_results_add_compact(to, &matrix); });
    }
    case resident_form: return octave_value(new resident_value(value()));
    case dlarray_form: return networks::closed({value(), text(), number() != 0});
    case cell_form: return cell(size());
    case struct_form: {
      const octave_map map = fields();
      return map.numel() == 1 ? octave_value(map.checkelem(0)) : octave_value(map);
    }
    case object_form: return object();
    case parts_form: return call_function("__cpgpu_values__.from_parts", ovl(value()), 1)(0);
    case full_form: return full();
    case text_form: return characters();
    default: return saved();
    }
  }

private:
  template <typename Add> static octave_value made(Add add) {
    cpg_results results;
    if (!add(&results)) throw std::bad_alloc();
    return results.values.front();
  }

  const char *skip(size_t bytes) { return std::exchange(m_next, m_next + bytes); }
  cpg_array *array() { return *m_arrays++; }

  int64_t number() {
    int64_t read = 0;
    memcpy(&read, skip(sizeof read), sizeof read);
    return read;
  }

  std::string text() {
    const size_t length = number();
    return {skip(length), length};
  }

  dim_vector size() {
    dim_vector read = dim_vector::alloc(static_cast<int>(number()));
    for (int axis = 0; axis < read.ndims(); axis++) read(axis) = number();
    return read;
  }

  Cell cell(const dim_vector &dims) {
    Cell items(dims);
    for (octave_idx_type k = 0; k < items.numel(); k++) items.xelem(k) = value();
    return items;
  }

  octave_map fields() {
    octave_map map(size());
    for (int64_t left = number(); left > 0; left--) {
      const std::string name = text();
      map.setfield(name, cell(map.dims()));
    }
    return map;
  }

  octave_value object() {
    const std::string name = text();
    std::list<std::string> parents;
    for (int64_t left = number(); left > 0; left--) parents.push_back(text());
    return octave_value(new octave_class(fields(), name, parents));
  }

  octave_value sparse() {
    const dim_vector dims = size();
    cpg_array *places = array(), *stored = array();
    cpg_sparse *a = nullptr;
    expect(cpg_sparse_from_received(dims(0), dims(1), places, stored, &a));
    return made([&](auto *to) { return cpg_results_add_sparse(to, a); });
  }

  octave_value full() {
    const auto dtype = static_cast<cpg_dtype>(number());
    cpg_shape shape;
    shape_from(size(), &shape);
    const char *data = skip(cpg_shape_count(&shape) * cpg_dtype_size(dtype));
    return made([&](auto *to) { return cpg_results_add_host(to, dtype, &shape, data); });
  }

  octave_value characters() {
    const char quote = static_cast<char>(number());
    charNDArray array(size());
    std::copy_n(skip(array.numel()), array.numel(), array.fortran_vec());
    return octave_value(array, quote);
  }

  octave_value saved() {
    std::istringstream stream(text());
    octave_value loaded;
    std::string help;
    bool is_global = false;
    read_binary_data(stream, false, octave::mach_info::native_float_format(), "a message",
                     is_global, loaded, help);
    return loaded;
  }

  const char *m_next;
  cpg_array *const *m_arrays;
};

} // namespace

void refuse_if_traced(const cpg_array *x) {
  if (rank_count > 1 && cpg_is_traced(x))
    error_with_id("cpgpu:gradient",
                  "%s: gradients cannot pass between ranks; differentiate each rank's part and sum "
                  "the gradients with spmdPlus, or pass cpgpu.stop_gradient (x)",
                  called_as);
}

packed::packed(const octave_value &value) { add(value); }

const cpg_parcel *packed::parcel() {
  m_parcel = {
      m_bytes.data(), m_bytes.size(), static_cast<int>(m_arrays.size()), m_arrays.data(), 0, 0};
  return &m_parcel;
}

void packed::add_number(int64_t number) {
  m_bytes.append(reinterpret_cast<const char *>(&number), sizeof number);
}

void packed::add_text(const std::string &text) {
  add_number(static_cast<int64_t>(text.size()));
  m_bytes += text;
}

void packed::add_size(const dim_vector &size) {
  add_number(size.ndims());
  for (int axis = 0; axis < size.ndims(); axis++) add_number(size(axis));
}

// The reference of its own keeps a resident array from moving to the host meanwhile.
void packed::add_array(cpg_array *x) {
  refuse_if_traced(x);
  m_owners.push_back(adopt(cpg_retain(x)));
  m_arrays.push_back(x);
}

void packed::add_fields(const octave_map &map) {
  const string_vector names = map.fieldnames();
  add_size(map.dims());
  add_number(names.numel());
  for (octave_idx_type field = 0; field < names.numel(); field++) {
    const Cell items = map.contents(names(field));
    add_text(names(field));
    for (octave_idx_type k = 0; k < items.numel(); k++) add(items.xelem(k));
  }
}

// Octave's format for files has lengths of 32 bits, so full arrays do not go through it.
void packed::add_host(const octave_value &value) {
  const cpg_value *host = as_c_value(value);
  cpg_dtype dtype = CPG_FLOAT64;
  if (cpg_value_kind_of(host) == CPG_VALUE_FULL && value.ndims() <= CPG_MAX_RANK &&
      cpg_value_dtype(host, &dtype)) {
    add_number(full_form);
    add_number(dtype);
    add_size(value.dims());
    if (!value.isempty())
      m_bytes.append(static_cast<const char *>(cpg_value_data(host)),
                     value.numel() * cpg_dtype_size(dtype));
    return;
  }
  if (value.is_string()) {
    const charNDArray array = value.char_array_value();
    add_number(text_form);
    add_number(value.is_dq_string() ? '"' : '\'');
    add_size(array.dims());
    m_bytes.append(array.data(), array.numel());
    return;
  }
  std::ostringstream stream;
  if (value.type_id() == capsule_type_id || value.isjava() || value.type_name() == "onCleanup" ||
      !save_binary_data(stream, value, "x", "", false, false))
    refuse("a value of class " + value.class_name() + " cannot go to another process");
  add_number(saved_form);
  add_text(stream.str());
}

void packed::add(const octave_value &value) {
  const int type = value.type_id();
  if (type == device_type_id || type == numpy_type_id) {
    add_number(type == device_type_id ? device_form : numpy_form);
    add_array(elements_of(value));
  } else if (type == sparse_type_id) {
    cpg_sparse *a = cpg_value_sparse(as_c_value(value));
    expect(cpg_sparse_list(a));
    add_number(sparse_form);
    add_size(value.dims());
    add_array(cpg_sparse_places(a));
    add_array(cpg_sparse_values(a));
  } else if (type == compact_type_id) {
    cpg_compact matrix;
    cpg_array *elements = nullptr;
    expect(cpg_value_compact(as_c_value(value), &matrix, &elements));
    const octave_value owner = adopt(elements);
    for (const int64_t number : {int64_t{compact_form}, matrix.rows, matrix.columns,
                                 static_cast<int64_t>(matrix.permutes)})
      add_number(number);
    add_array(elements);
  } else if (type == resident_type_id) {
    const resident_value &array = resident_of(value);
    if (array.is_on_device() || !array.is_plain()) add_number(resident_form);
    add(array.is_on_device() ? array.on_device() : array.on_host());
  } else if (networks::is_dlarray(value)) {
    const networks::dlarray array = networks::opened(value);
    add_number(dlarray_form);
    add(array.data);
    add_text(array.labels);
    add_number(array.is_gpuarray);
  } else if (value.iscell()) {
    const Cell items = value.cell_value();
    add_number(cell_form);
    add_size(items.dims());
    for (octave_idx_type k = 0; k < items.numel(); k++) add(items.xelem(k));
  } else if (value.isstruct()) {
    add_number(struct_form);
    add_fields(value.map_value());
  } else if (value.is_classdef_object() || value.is_function_handle()) {
    add_number(parts_form);
    add(call_function("__cpgpu_values__.to_parts", ovl(value, called_as), 1)(0));
  } else if (type == octave_class::static_type_id()) {
    const std::list<std::string> parents = value.parent_class_name_list();
    add_number(object_form);
    add_text(value.class_name());
    add_number(static_cast<int64_t>(parents.size()));
    for (const std::string &parent : parents) add_text(parent);
    add_fields(value.map_value());
  } else if (value.is_string()) {
    add_host(value);
  } else {
    add_host(needs_conversion(&value.get_rep()) ? in_listed_form(value.get_rep())
                                                : value.storable_value());
  }
}

octave_value unpacked(const cpg_parcel &parcel) { return unpacker(parcel).value(); }

} // namespace cpgpu::ranks
