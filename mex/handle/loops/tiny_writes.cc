// Writing variables and their parts, in tiny steps.
#include "tiny.h"

#include <cstring>

namespace cpgpu::loops {
namespace {

template <typename Real> bool holds_nan(const tile &value) {
  const auto *x = reinterpret_cast<const Real *>(value.data);
  Real found = 0;
  const int64_t count = value.count();
#pragma omp simd reduction(+ : found)
  for (int64_t k = 0; k < count; k++) found += x[k] != x[k] ? 1 : 0;
  return found > 0;
}

octave_value new_array(cpg_dtype dtype) {
  cpg_array *x = nullptr;
  const uint64_t zero = 0;
  check(cpg_computed_scalar(dtype, &zero, &x), "gpuarray");
  return adopt(x);
}

image &line_to_write(array_value &target, const tile &line) {
  cpg_shape shape = {line.axis + 1, {}};
  for (int axis = 0; axis < shape.rank; axis++) shape.dims[axis] = axis < line.axis ? 1 : line.rows;
  return target.image_to_write(line.dtype, shape);
}

image &matrix_to_write(array_value &target, cpg_dtype dtype, int64_t rows, int64_t columns) {
  image *own = target.own_image();
  if (own && own->is_ahead && own->dtype == dtype && own->shape.rank == 2 &&
      own->shape.dims[0] == rows && own->shape.dims[1] == columns)
    return *own;
  return target.image_to_write(dtype, {2, {rows, columns}});
}

} // namespace

// A computed tile fills its memory, in some order.
bool is_storable(const tile &value) {
  if (!value.is_computed) return true;
  return value.dtype == CPG_FLOAT64 ? !holds_nan<double>(value)
                                    : value.dtype != CPG_FLOAT32 || !holds_nan<float>(value);
}

// Its elements in order, in memory that no variable has. Null if there is no room.
const char *tiny::detached(const tile &value) {
  if (value.is_computed) return packed(value, value.rows, value.columns);
  const int64_t size = size_of(value.dtype);
  char *copy = allocate(value.count() * size);
  if (copy)
    copy_tile(size, value.rows, value.columns, copy, 1, value.rows, value.data, value.down,
              value.across);
  return copy;
}

bool tiny::may_store(const step &place) {
  if (const octave_value *target = m_variables.to_write(place)) return is_inert(*target);
  return place.kind == step::variable && !m_variables.names[place.name].symbol.is_added_static();
}

bool tiny::store(const step &place, const tile &value) {
  if (!is_storable(value) || !may_store(place) ||
      !(value.on_device || value.is_number() || (value.dtype == CPG_BOOL && value.count() == 1)))
    return false;
  octave_value *target = m_variables.to_write(place);
  octave_value fresh;
  octave_value &written = target ? *target : fresh;
  if (value.is_number()) {
    store_number(written, value.number());
  } else if (!value.on_device) {
    written = octave_value(static_cast<bool>(*value.data));
  } else {
    array_value *device = device_in(written);
    if (device && device->debt < 0 && value.count() > 1) return lacks_image = true, false;
    // The value may be a part of what it replaces.
    const int64_t size = size_of(value.dtype);
    const char *copy = detached(value);
    if (!copy) return false;
    const bool is_new = !device || written.get_count() > 1;
    const octave_value made = is_new ? new_array(value.dtype) : written;
    image &own = value.axis != 0
                     ? line_to_write(*device_in(made), value)
                     : matrix_to_write(*device_in(made), value.dtype, value.rows, value.columns);
    memcpy(own.data(), copy, value.count() * size);
    own.is_given = value.is_given && value.count() > 0;
    if (is_new && device && device->own_image()) own.saved = device->own_image()->saved;
    if (is_new) written = made;
    cpg_end_statement();
  }
  if (!target) m_variables.assign(place.name, fresh);
  return true;
}

// What the assignment is to write.
bool tiny::read_part(const statement &assignment, const source &array, const selection &chosen,
                     tile &value) {
  const bool had_device = std::exchange(has_device, false);
  tile before;
  if (!evaluate_line(assignment.value, value)) return false;
  const bool has_gpuarray = has_device;
  has_device |= had_device;
  if (assignment.operation != octave_value::op_asn_eq &&
      !((!m_written || m_written->copy_to_read(++m_reads)) && pick(array, chosen, before) &&
        binary(assignment.target, octave_value::assign_op_to_binary_op(assignment.operation),
               before, value, value)))
    return false;
  if (!m_written) return !value.on_device || array.on_device;
  const bool brings_data =
      array.on_device ? has_gpuarray && value.on_device && !value.is_given : has_device;
  const int64_t count = chosen.rows * chosen.columns;
  return count > 0 && m_written->takes_write(count, brings_data);
}

bool tiny::assign_part(const statement &assignment) {
  const step &place = assignment.target.parts[0];
  const octave_value *old = find(place);
  if (old && is_resident(*old)) {
    m_written = &resident_of(*old);
    m_reads = 0;
    old = m_written->sole_copy();
  }
  source array;
  selection chosen;
  tile value;
  if (!old || !(device_in(*old) || old->type_id() == types.matrix) || !open(*old, array) ||
      array.count == 0 || !select(assignment.target, array, chosen) ||
      !read_part(assignment, array, chosen, value))
    return false;

  const subscript &down = chosen.along[0], &across = chosen.along[1];
  const int64_t rows = down.span.count, columns = across.span.count;
  const bool is_line = (rows == 1 || columns == 1) && (value.rows == 1 || value.columns == 1);
  const bool conforms = chosen.is_linear || is_line
                            ? value.count() == rows * columns
                            : value.rows == rows && value.columns == columns;
  const bool keeps_type = value.dtype == array.dtype ||
                          (value.dtype == CPG_FLOAT64 && array.dtype != CPG_BOOL) ||
                          (value.dtype == CPG_BOOL && array.dtype == CPG_FLOAT64);
  if (!keeps_type || (value.count() != 1 && !conforms) ||
      (value.count() == 0 && !value.on_device) || !cast(value, array.dtype, value) ||
      !is_storable(value))
    return false;
  // The value may overlap its target.
  const int64_t size = size_of(array.dtype), stride = value.count() > 1;
  const char *from = detached(value);
  octave_value *target = m_variables.to_write(place);
  if (!from || !target) return false;
  if (rows * columns == 0) return true;

  if (m_written) {
    target->make_unique();
    auto &resident = static_cast<resident_value &>(*target->internal_rep());
    target = &resident.copy_to_write();
    // Octave reads what it has updated.
    if (assignment.operation != octave_value::op_asn_eq) resident.copy_to_read(1);
  }
  char *to = nullptr;
  if (array_value *device = device_in(*target)) {
    if (target->get_count() > 1) {
      const octave_value own = new_array(array.dtype);
      device_in(own)->copy_image(*device);
      device = device_in(*target = own);
    }
    image &own = device->is_behind()
                     ? *device->own_image()
                     : device->image_to_write(array.dtype, device->own_image()->shape);
    own.is_given = rows * columns == own.count && value.is_given && chosen.is_given &&
                   !down.places && !across.places;
    to = own.data();
    cpg_end_statement();
  } else {
    target->make_unique();
    to = reinterpret_cast<char *>(
        static_cast<octave_matrix *>(target->internal_rep())->matrix_ref().fortran_vec());
  }
  to += chosen.offset * size;
  if (!down.places && !across.places) {
    copy_tile(size, rows, columns, to + (down[0] + across[0] * chosen.strides[1]) * size,
              down.span.step, across.span.step * chosen.strides[1], from, stride, stride * rows);
    return true;
  }
  for (int64_t j = 0; j < columns; j++)
    for (int64_t i = 0; i < rows; i++, from += stride * size)
      memcpy(to + (down[i] + across[j] * chosen.strides[1]) * size, from, size);
  return true;
}

bool tiny::assign(const statement &assignment) {
  if (assignment.target.kind == step::index) return assign_part(assignment);
  tile value, before;
  if (!evaluate_line(assignment.value, value)) return false;
  if (assignment.operation != octave_value::op_asn_eq &&
      !(find(assignment.target) && read(assignment.target, before) &&
        binary(assignment.target, octave_value::assign_op_to_binary_op(assignment.operation),
               before, value, value)))
    return false;
  return store(assignment.target, value);
}

// `[value, place] = max (x)`.
bool tiny::assign_outputs(const statement &assignment) {
  const std::vector<step> &targets = assignment.target.parts, &call = assignment.value.parts;
  name &function = m_variables.names[call[0].name];
  const auto is_ready = [this](const step &target) {
    return target.kind == step::foreign || may_store(target);
  };
  tile vector, results[2];
  int64_t place = 0;
  const size_t room_to_store = 2 * sizeof(double);
  if (find(call[0]) || !function.is_standard() || !evaluate_line(call[1], vector) ||
      !extremum(function.known, vector, results[0], place) ||
      !device_scalar(static_cast<double>(place + 1), CPG_FLOAT64, results[1]) ||
      !std::all_of(targets.begin(), targets.end(), is_ready) || !allocate(room_to_store))
    return false;
  m_used -= room_to_store;
  for (const int k : {0, 1})
    if (targets[k].kind != step::foreign) store(targets[k], results[k]);
  return true;
}

octave_value tiny::column_of(const image &matrix, int64_t column) {
  const int64_t rows = matrix.shape.dims[0], bytes = rows * size_of(matrix.dtype);
  octave_value made = new_array(matrix.dtype);
  image &own = matrix_to_write(*device_in(made), matrix.dtype, rows, 1);
  memcpy(own.data(), reinterpret_cast<const char *>(matrix.words.data()) + column * bytes, bytes);
  own.is_given = matrix.is_given;
  return made;
}

} // namespace cpgpu::loops
