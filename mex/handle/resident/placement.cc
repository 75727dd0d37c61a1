#include "placement.h"

namespace cpgpu {

octave_idx_type least_elements = usual_least_elements;
int standing_in;

namespace {

// Room for so many arrays like the work's own, beside the libraries' work buffers.
constexpr int64_t lazy_room = 16, reserved_bytes = 320 << 20;
constexpr int64_t usual_element_bytes = 8;

int64_t capacity() {
  int64_t bytes = 0;
  return cpg_estimate_capacity(&bytes) == CPG_OK ? bytes : 0;
}

} // namespace

bool is_full(const octave_value &value) {
  if (is_resident(value)) return true;
  const cpg_value_kind kind = cpg_value_kind_of(as_c_value(value));
  if (kind == CPG_VALUE_OTHER && needs_conversion(&value.get_rep()))
    return !value.issparse() && !value.is_string();
  return kind == CPG_VALUE_FULL || kind == CPG_VALUE_RANGE;
}

octave_idx_type stored_count(const octave_value &value) {
  if (value.issparse()) return value.nnz();
  return is_compact(&value.get_rep()) ? value.rows() : value.numel();
}

bool is_large(const octave_value &value) { return stored_count(value) >= least_elements; }

octave_idx_type broadcast_count(const octave_value &a, const octave_value &b) {
  if (a.numel() <= 1 || b.numel() <= 1) return std::max(a.numel(), b.numel());
  const int rank = std::max(a.ndims(), b.ndims());
  const dim_vector first = a.dims().redim(rank), second = b.dims().redim(rank);
  double count = 1;
  for (int axis = 0; axis < rank; axis++)
    count *= static_cast<double>(std::max(first(axis), second(axis)));
  return as_count(count);
}

bool has_room(octave_idx_type count) {
  return count <= (capacity() - cpg_get_stats().bytes_in_use - reserved_bytes) / lazy_room /
                      usual_element_bytes;
}

bool fits_device(octave_idx_type count) { return count <= capacity() / 2 / usual_element_bytes; }

octave_value moved(const octave_value &value) {
  if (is_resident(value)) return resident_of(value).on_device();
  cpg_array *x = nullptr;
  check(cpg_value_to_operand(as_c_value(value), &x), "gpuarray");
  return adopt(x);
}

octave_value from_device(const octave_value &result, cost debt, int64_t count) {
  cpg_array *x = array_of(result.get_rep());
  if (!x && holds_traced(result)) return result;
  if (!x || cpg_count(x) == 0) return gathered(result, true);
  if (!has_room(std::max(count, cpg_count(x)))) check(cpg_evaluate(x), "gpuarray");
  return octave_value(new resident_value(result, debt));
}

void give_up_if_standing_in() {
  if (standing_in > 0) error("this call has no device version");
}

octave_value operand_form(const octave_base_value &value, bool is_moved) {
  const resident_value &array = resident_of(value);
  if (array.is_plain() && (is_moved || !is_automatic)) return array.as_operand(is_moved);
  return array.is_on_host() && !is_large(shared(value)) ? array.on_host() : array.on_device();
}

octave_value as_resident(const octave_value &value) {
  const bool suits = value.is_defined() && cpg_value_kind_of(as_c_value(value)) == CPG_VALUE_FULL;
  return suits && is_large(value) ? octave_value(new resident_value(value)) : value;
}

} // namespace cpgpu
