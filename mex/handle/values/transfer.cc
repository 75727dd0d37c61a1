// Host values to arrays and back, for the handle and for the gateway.
#include "held_value.h"
#include "mex/compact_values.h"

#include <octave/oct-map.h>
#include <octave/ov-complex.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-complex.h>
#include <octave/ov-flt-cx-mat.h>

#include <sys/mman.h>

#include <cstring>
#include <memory>

namespace cpgpu {
namespace {

// The usual constructors would drop imaginary parts that are all zero.
template <typename Host> octave_value value_from(const Host &array) { return octave_value(array); }

octave_value value_from(const ComplexNDArray &array) {
  if (array.numel() == 1) return octave_value(new octave_complex(array(0)));
  return octave_value(new octave_complex_matrix(array));
}

octave_value value_from(const FloatComplexNDArray &array) {
  if (array.numel() == 1) return octave_value(new octave_float_complex(array(0)));
  return octave_value(new octave_float_complex_matrix(array));
}

// Faulting in small pages costs more than copying a large array from the device.
void prefer_huge_pages([[maybe_unused]] void *memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr size_t huge_page = size_t(2) << 20;
  if (bytes < 2 * huge_page) return;
  if (std::align(huge_page, huge_page, memory, bytes))
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

// `fill` writes every element, so they are not cleared first.
template <typename Host, typename Fill> octave_value make_typed(const dim_vector &dims, Fill fill) {
  using element = typename Host::element_type;
  const size_t count = dims.safe_numel();
  element *data = std::allocator<element>().allocate(count);
  const Host array(Array<element>(data, dims));
  prefer_huge_pages(data, count * sizeof(element));
  if (count > 0) fill(data, count * sizeof(element));
  return value_from(array);
}

template <typename Fill>
octave_value make_host(cpg_dtype dtype, const dim_vector &dims, Fill fill) {
  switch (dtype) {
#define X(id, Host, built_in)                                                                      \
  case CPG_##id: return make_typed<Host>(dims, fill);
    HOST_TYPES(X)
#undef X
  default: error("gpuarray: Octave has no class for %s", cpg_dtype_name(dtype));
  }
}

dim_vector dims_from(const cpg_shape &shape) {
  dim_vector dims(cpg_shape_dim(&shape, 0), cpg_shape_dim(&shape, 1));
  if (shape.rank <= 2) return dims;
  dims.resize(shape.rank);
  for (int axis = 2; axis < shape.rank; axis++) dims(axis) = shape.dims[axis];
  dims.chop_trailing_singletons();
  return dims;
}

// Pending work needs memory for its result, but fuses with a slice.
cpg_status download_in_parts(cpg_array *x, cpg_dtype dtype, void *data) {
  const cpg_status status = cpg_download(x, dtype, data);
  const int64_t count = cpg_count(x);
  if (status != CPG_ERROR_MEMORY || count < 2) return status;
  for (const cpg_span half : {cpg_span{0, 1, count / 2}, {count / 2, 1, count - count / 2}}) {
    cpg_scope s = cpg_open_scope();
    cpg_array *part = cpg_in_flatten(&s, x);
    CPG_TRY(cpg_close_scope(&s, CPG_IN(&s, cpg_slice, part, &half), &part));
    const cpg_status read = download_in_parts(
        part, dtype, static_cast<char *>(data) + half.start * cpg_dtype_size(dtype));
    cpg_release(part);
    CPG_TRY(read);
  }
  return CPG_OK;
}

template <typename Read> cpg_status download_as_typed(cpg_array *x, octave_value &host, Read read) {
  const cpg_dtype dtype = cpg_dtype_of(x);
  cpg_status status = CPG_OK;
  const octave_value copy =
      make_host(dtype, dims_of(x), [&](void *data, size_t) { status = read(x, dtype, data); });
  if (status == CPG_OK) host = copy;
  return status;
}

cpg_status fill_scalar(const octave_base_value &host, cpg_dtype dtype, cpg_array **out) {
  static const cpg_shape shape = {2, {1, 1}};
  if (!cpg_is_complex(dtype) || host.complex_value().imag() != 0)
    return cpg_fill(dtype, &shape, host.mex_get_data(), out);
  cpg_scope scope = cpg_open_scope();
  cpg_array *filled = CPG_IN(&scope, cpg_fill, dtype, &shape, host.mex_get_data());
  return cpg_close_scope(&scope, CPG_IN(&scope, cpg_keep_complex, filled), out);
}

bool is_uniform(const octave_base_value &host, cpg_dtype dtype) {
  const auto *data = static_cast<const char *>(host.mex_get_data());
  const size_t size = cpg_dtype_size(dtype);
  return host.numel() > 1 && memcmp(data, data + size, (host.numel() - 1) * size) == 0;
}

// What the user moves is stored at once, and for a small array a copy is as quick as a kernel.
cpg_status upload_full(const octave_base_value &host, cpg_array **out, bool is_operand = false) {
  constexpr octave_idx_type least_filled = 1 << 14;
  cpg_dtype dtype = CPG_FLOAT64;
  cpg_value_dtype(as_c_value(host), &dtype);
  if (host.numel() == 1) return fill_scalar(host, dtype, out);
  cpg_shape shape;
  if (!shape_from(host.dims(), &shape))
    return CPG_FAIL(CPG_ERROR_LIMIT, "an array has at most %d dimensions", CPG_MAX_RANK);
  if ((!is_operand && host.numel() < least_filled) || !is_uniform(host, dtype))
    return cpg_upload(dtype, &shape, host.mex_get_data(), out);
  return fill_like(host, host.dims(), !is_operand, out);
}

cpg_status expand(const cpg_value *value, cpg_array **out) {
  if (rep_of(value).isempty()) return upload_full(rep_of(value).full_value().get_rep(), out);
  cpg_compact matrix;
  cpg_scope scope = cpg_open_scope();
  CPG_IN(&scope, cpg_value_compact, value, &matrix);
  return cpg_close_scope(&scope, CPG_IN(&scope, cpg_compact_to_full, &matrix), out);
}

} // namespace

void check(cpg_status status, const char *name) {
  pass_on_news();
  if (status != CPG_OK)
    error_with_id(cpg_failure_identifier(status), "%s: %s", cpg_failure_name(status, name),
                  cpg_last_error());
}

dim_vector dims_of(const cpg_array *x) { return dims_from(cpg_shape_of(x)); }

bool shape_from(const dim_vector &dims, cpg_shape *shape) {
  if (dims.ndims() > CPG_MAX_RANK) return false;
  shape->rank = static_cast<int>(dims.ndims());
  for (int axis = 0; axis < shape->rank; axis++) shape->dims[axis] = dims(axis);
  return true;
}

const octave_value &host_example(cpg_dtype dtype, bool scalar) {
  // Never destroyed: at exit, Octave has gone by the time that statics do.
  static auto *const examples = new octave_value[size_t{2} * CPG_DTYPE_COUNT];
  octave_value &example = examples[2 * dtype + scalar];
  if (example.is_undefined())
    example = make_host(dtype, dim_vector(scalar, scalar),
                        [](void *data, size_t bytes) { memset(data, 0, bytes); });
  return example;
}

cpg_status try_download(cpg_array *x, octave_value &host) {
  CPG_TRY(cpg_narrow(x));
  return download_as_typed(x, host, cpg_download);
}

cpg_status copy_to_host(cpg_array *x, octave_value &host) {
  CPG_TRY(cpg_settle(x));
  CPG_TRY(guarded([&] { return download_as_typed(x, host, download_in_parts); }));
  if (cpg_may_narrow(x)) host.maybe_mutate();
  return CPG_OK;
}

octave_value download(cpg_array *x) {
  refuse_traced(x);
  octave_value host;
  cpg_status status = try_download(x, host);
  if (status == CPG_ERROR_MEMORY && evict_residents()) status = try_download(x, host);
  check(status, "gather");
  return host;
}

cpg_status fill_like(const octave_base_value &fill, const dim_vector &size, bool is_stored,
                     cpg_array **out) {
  cpg_dtype dtype = CPG_FLOAT64;
  cpg_shape shape;
  cpg_value_dtype(as_c_value(fill), &dtype);
  shape_from(size, &shape);
  cpg_scope scope = cpg_open_scope();
  cpg_array *made = CPG_IN(&scope, cpg_fill, dtype, &shape, fill.mex_get_data());
  if (is_stored) CPG_DO(&scope, cpg_evaluate(made));
  return cpg_close_scope(&scope, made, out);
}

octave_value filled(const octave_value &fill, const dim_vector &size) {
  switch (fill.builtin_type()) {
#define X(id, Host, built_in)                                                                      \
  case built_in: return value_from(Host(size, octave_value_extract<Host>(fill)(0)));
    HOST_TYPES(X)
#undef X
  default: return fill;
  }
}

cpg_status upload_operand(const octave_base_value &host, cpg_array **out) {
  return upload_full(host, out, true);
}

bool holds_device_value(const octave_value &value) {
  if (value.iscell()) {
    const Cell cell = value.cell_value();
    return std::any_of(cell.data(), cell.data() + cell.numel(), holds_device_value);
  }
  if (!value.isstruct()) return is_device(value);
  const octave_map map = value.map_value();
  for (auto field = map.begin(); field != map.end(); field++)
    if (holds_device_value(map.contents(field))) return true;
  return false;
}

octave_value gathered(const octave_value &value, bool deeply) {
  if (is_device(value) || is_resident(value)) return held(value).on_host();
  if (!deeply || !holds_device_value(value)) return value;
  const auto gather = [](const octave_value &part) { return gathered(part, true); };
  if (value.iscell()) return changed(value.cell_value(), gather);
  octave_map map = value.map_value();
  for (auto field = map.begin(); field != map.end(); field++)
    map.contents(field) = changed(map.contents(field), gather);
  return map;
}

octave_value_list gathered(const octave_value_list &values, bool deeply) {
  return changed(values, [deeply](const octave_value &x) { return gathered(x, deeply); });
}

octave_value uploaded(const octave_value &value) {
  if (is_device(value) || value.is_string() || value.ndims() > CPG_MAX_RANK) return value;
  if (is_resident(value)) return uploaded(operand_form(value.get_rep(), true));
  if (value.issparse()) return uploaded_sparse(value);
  if (is_compact(&value.get_rep())) return call_function("gpuarray", value, 1)(0);
  cpg_array *x = nullptr;
  const cpg_status status = cpg_value_to_array(as_c_value(value), &x);
  if (status == CPG_ERROR_TYPE) return value;
  check(status, "gpuarray");
  return adopt(x);
}

} // namespace cpgpu

using namespace cpgpu;

cpg_array *cpg_value_array(const cpg_value *value) {
  return value ? array_of(rep_of(value)) : nullptr;
}

cpg_value_kind cpg_value_kind_of(const cpg_value *value) {
  if (!value) return CPG_VALUE_ABSENT;
  const octave_base_value &rep = rep_of(value);
  if (rep.type_id() == device_type_id) return CPG_VALUE_DEVICE;
  if (rep.type_id() == compact_type_id) return CPG_VALUE_DIAGONAL;
  if (rep.is_magic_colon()) return CPG_VALUE_COLON;
  if (!is_listed(rep) || is_device_type(rep.type_id())) return CPG_VALUE_OTHER;
  if (rep.is_string()) return CPG_VALUE_TEXT;
  if (rep.builtin_type() > btyp_bool) return CPG_VALUE_OTHER;
  if (rep.issparse()) return CPG_VALUE_SPARSE;
  if (rep.is_range()) return CPG_VALUE_RANGE;
  return rep.is_diag_matrix() || rep.is_perm_matrix() ? CPG_VALUE_DIAGONAL : CPG_VALUE_FULL;
}

bool cpg_value_is_on_device(const cpg_value *value) {
  return value && is_device_type(rep_of(value).type_id());
}

bool cpg_value_shape(const cpg_value *value, cpg_shape *shape) {
  bool fits = false;
  return value && succeeds([&] { fits = shape_from(rep_of(value).dims(), shape); }) && fits;
}

int64_t cpg_value_count(const cpg_value *value) { return value ? rep_of(value).numel() : 0; }

bool cpg_value_dtype(const cpg_value *value, cpg_dtype *dtype) {
  if (!value) return false;
  const int type = rep_of(value).type_id();
  if (type == device_type_id || type == compact_type_id)
    return *dtype = static_cast<const held_value &>(rep_of(value)).dtype(), true;
  if (is_device_type(type)) return false;
  switch (rep_of(value).builtin_type()) {
#define X(id, Host, built_in)                                                                      \
  case built_in: *dtype = CPG_##id; return true;
    HOST_TYPES(X)
#undef X
  case btyp_char: *dtype = CPG_FLOAT64; return true;
  default: return false;
  }
}

cpg_value_range cpg_value_range_of(const cpg_value *value) {
  const auto range = rep_of(value).range_value();
  const int64_t count = range.numel();
  return {range.base(), range.increment(), count > 1 ? range.final_value() : range.base(), count};
}

cpg_status cpg_value_to_array(const cpg_value *value, cpg_array **out) {
  return guarded([&] {
    switch (cpg_value_kind_of(value)) {
    case CPG_VALUE_DEVICE: *out = cpg_retain(cpg_value_array(value)); return CPG_OK;
    case CPG_VALUE_FULL: return upload_full(rep_of(value), out);
    case CPG_VALUE_DIAGONAL: return expand(value, out);
    case CPG_VALUE_TEXT: return upload_full(rep_of(value).as_double().get_rep(), out);
    case CPG_VALUE_RANGE: {
      const cpg_value_range range = cpg_value_range_of(value);
      const cpg_shape shape = {2, {1, range.count}};
      return cpg_range(CPG_FLOAT64, &shape, range.first, range.step, range.last, out);
    }
    default:
      if (!value || !needs_conversion(&rep_of(value)))
        return CPG_FAIL(CPG_ERROR_TYPE, "expected a full numeric or logical array");
      const octave_value listed = in_listed_form(rep_of(value));
      return cpg_value_to_array(as_c_value(listed), out);
    }
  });
}

const void *cpg_value_data(const cpg_value *value) {
  const void *data = nullptr;
  if (cpg_value_kind_of(value) == CPG_VALUE_FULL)
    succeeds([&] { data = rep_of(value).mex_get_data(); });
  return data;
}

cpg_status cpg_value_read(const cpg_value *value, double *elements) {
  return guarded([&] {
    octave_value copy;
    if (cpg_array *x = cpg_value_array(value)) CPG_TRY(try_download(x, copy));
    const octave_base_value *host = copy.is_defined() ? &copy.get_rep() : nullptr;
    if (!host && value) host = &rep_of(value);
    if (!host || is_device_type(host->type_id()) || host->builtin_type() > btyp_bool ||
        host->iscomplex())
      return CPG_FAIL(CPG_ERROR_TYPE, "expected real numbers");
    if (host->is_scalar_type()) {
      *elements = host->double_value();
    } else {
      const NDArray numbers = host->array_value();
      std::copy_n(numbers.data(), numbers.numel(), elements);
    }
    return CPG_OK;
  });
}

bool cpg_value_text(const cpg_value *value, char *text, size_t capacity) {
  if (cpg_value_kind_of(value) != CPG_VALUE_TEXT) return false;
  const octave_base_value &rep = rep_of(value);
  const size_t length = rep.numel();
  if (length >= capacity || (length > 0 && static_cast<size_t>(rep.columns()) != length))
    return false;
  if (length > 0) memcpy(text, rep.mex_get_data(), length);
  text[length] = '\0';
  return strlen(text) == length;
}

bool cpg_results_add_array(cpg_results *results, cpg_array *x) {
  return succeeds([&] { results->values.push_back(adopt(cpg_retain(x))); });
}

bool cpg_results_add_host(cpg_results *results, cpg_dtype dtype, const cpg_shape *shape,
                          const void *data) {
  return succeeds([&] {
    results->values.push_back(make_host(
        dtype, dims_from(*shape), [&](void *host, size_t bytes) { memcpy(host, data, bytes); }));
  });
}

cpg_status cpg_results_add_gathered(cpg_results *results, cpg_array *x) {
  return guarded([&] { return try_download(x, results->values.emplace_back()); });
}

bool cpg_results_add_text(cpg_results *results, const char *text) {
  return succeeds([&] { results->values.emplace_back(text); });
}

bool cpg_results_add_value(cpg_results *results, const cpg_value *value) {
  return succeeds([&] {
    const octave_value given = shared(rep_of(value));
    results->values.push_back(given.isnull() ? given.storable_value() : given);
  });
}

bool cpg_results_make_field(cpg_results *results, const char *name) {
  auto &values = results->values;
  return !values.empty() && succeeds([&] {
    const octave_value field = values.back();
    values.pop_back();
    if (values.empty() || !values.back().isstruct()) values.emplace_back(octave_scalar_map());
    octave_scalar_map map = values.back().scalar_map_value();
    map.assign(name, field);
    values.back() = map;
  });
}

bool cpg_results_add_warning(cpg_results *results, const char *identifier, const char *message) {
  return succeeds([&] { results->warnings.emplace_back(identifier, message); });
}

void cpg_results_refuse_index(cpg_results *results, double index, int position, int count) {
  try {
    if (std::abs(index) < 0x1p53 && index == std::trunc(index))
      octave::err_invalid_index(static_cast<octave_idx_type>(index) - 1, count, position + 1);
    octave::err_invalid_index(index - 1, count, position + 1);
  } catch (...) {
    results->index_error = std::current_exception();
  }
}

void cpg_results_refuse_range(cpg_results *results, int64_t index, int64_t length, int position,
                              int count, const cpg_shape *shape) {
  try {
    octave::err_index_out_of_range(count, position + 1, index, length, dims_from(*shape));
  } catch (...) {
    results->index_error = std::current_exception();
  }
}
