// Reading variables and their parts, in tiny steps.
#include "tiny.h"

#include <cstring>

namespace cpgpu::loops {

int64_t tiny::source::extent(int position, int subscripts) const {
  int64_t length = position < rank ? dims[position] : 1;
  for (int axis = subscripts; position == subscripts - 1 && axis < rank; axis++)
    length *= dims[axis];
  return length;
}

const octave_value *tiny::find(const step &place) {
  if (place.kind == step::variable) return m_variables.variable(place.name);
  const octave_value *owner = find(place.parts[0]);
  if (!owner) return nullptr;
  if (place.kind == step::field) return workspace::field(*owner, place.text);
  if (owner->type_id() != types.cell) return nullptr;
  const Cell &items = static_cast<const octave_cell &>(owner->get_rep()).matrix_ref();
  const int count = static_cast<int>(place.parts.size()) - 1;
  const source whole = {nullptr,  items.numel(), 2,    {items.rows(), items.columns()},
                        CPG_BOOL, false,         false};
  const subscripted *const outer = m_inside;
  int64_t offset = 0;
  bool is_found = items.ndims() == 2;
  for (int k = 0; k < count && is_found; k++) {
    const subscripted inside = {&whole, k, count};
    m_inside = &inside;
    double at = 0;
    is_found = number(place.parts[k + 1], at) && is_whole(at) && at >= 1 &&
               at <= static_cast<double>(whole.extent(k, count));
    if (is_found) offset += (static_cast<int64_t>(at) - 1) * (k == 0 ? 1 : items.rows());
  }
  m_inside = outer;
  return is_found ? items.data() + offset : nullptr;
}

bool tiny::open(const octave_value &value, source &array) {
  if (const array_value *device = device_in(value)) {
    has_device = true;
    const cpg_array *x = device->outline();
    image *own = device->own_image();
    if (!own && cpg_count(x) <= 1 && cpg_is_known(x) && device->fetch_image())
      own = device->own_image();
    if (!own) return lacks_image = true, false;
    if (own->shape.rank > most_subscripts) return false;
    own->saved += 2;
    array.data = own->data();
    array.count = own->count;
    array.rank = own->shape.rank;
    for (int axis = 0; axis < array.rank; axis++) array.dims[axis] = own->shape.dims[axis];
    array.dtype = own->dtype;
    array.on_device = true;
    array.is_given = own->is_given;
    return true;
  }
  const auto open_host = [&](const void *data, const dim_vector &size) {
    array.data = static_cast<const char *>(data);
    array.count = size.numel();
    array.rank = static_cast<int>(size.ndims());
    for (int axis = 0; axis < std::min(array.rank, most_subscripts); axis++)
      array.dims[axis] = size(axis);
    array.on_device = false;
    array.is_given = array.count == 1;
    return array.rank <= most_subscripts;
  };
  if (value.type_id() == types.matrix) {
    const NDArray &elements = static_cast<const octave_matrix &>(value.get_rep()).matrix_ref();
    array.dtype = CPG_FLOAT64;
    return open_host(elements.data(), elements.dims());
  }
  return cpg_value_kind_of(as_c_value(value)) == CPG_VALUE_FULL &&
         cpg_value_dtype(as_c_value(value), &array.dtype) && !cpg_is_complex(array.dtype) &&
         open_host(value.mex_get_data(), value.dims());
}

bool tiny::read(const step &place, tile &result) {
  const octave_value *value = find(place);
  if (!value) {
    if (place.kind != step::variable) return false;
    name &function = m_variables.names[place.name];
    return function.known.kind == known_function::constant && function.is_standard() &&
           host_scalar(function.known.value, function.known.datum == CPG_BOOL, result);
  }
  if (value->type_id() == types.number) {
    result = {reinterpret_cast<const char *>(&number_in(*value)),
              1,
              1,
              1,
              1,
              CPG_FLOAT64,
              false,
              true,
              false};
    return true;
  }
  source array;
  if (!open(*value, array) || array.count > tiny_count) return false;
  result = {array.data,  array.dims[0],   array.dims[1],  1,    array.dims[0],
            array.dtype, array.on_device, array.is_given, false};
  if (array.rank == 2) return true;
  result.axis = array.rank - 1;
  result.rows = result.across = array.count;
  return array.count > 1 && array.dims[result.axis] == array.count;
}

bool tiny::read_range(const step &range, cpg_span &span, bool &on_device, bool &is_integer) {
  double bounds[] = {0, 0, 1};
  cpg_dtype integer = CPG_FLOAT64;
  on_device = false;
  for (size_t k = 0; k < range.parts.size(); k++) {
    tile bound, converted;
    if (!evaluate(range.parts[k], bound) || bound.count() != 1) return false;
    on_device |= bound.on_device;
    if (bound.dtype != CPG_FLOAT64) {
      if (!cpg_is_integer(bound.dtype) || (integer != CPG_FLOAT64 && integer != bound.dtype) ||
          k == 2)
        return false;
      integer = bound.dtype;
      if (!cast(bound, CPG_FLOAT64, converted)) return false;
    }
    bounds[k] = (bound.dtype == CPG_FLOAT64 ? bound : converted).number();
  }
  // Octave refuses a bound that the integer type does not hold, and its versions differ on steps.
  is_integer = integer != CPG_FLOAT64;
  if (is_integer && (bounds[2] != 1 || std::min(bounds[0], bounds[1]) < 0 ||
                     std::max(bounds[0], bounds[1]) >=
                         std::ldexp(1, 8 * static_cast<int>(size_of(integer)) - 1) - 1))
    return false;
  return count_range(bounds[0], bounds[2], bounds[1], span) &&
         !(bounds[0] == 0 && std::signbit(bounds[0]));
}

bool tiny::count(const step &range, cpg_span &span) {
  bool on_device = false, is_integer = false;
  return read_range(range, span, on_device, is_integer) && !is_integer && span.count > on_device;
}

bool tiny::read_list(const tile &list, int64_t length, subscript &made) {
  const int64_t count = list.count();
  const bool is_mask = list.dtype == CPG_BOOL;
  tile numbers;
  if ((is_mask && (count != length || count < 2)) || !cast(list, CPG_FLOAT64, numbers))
    return false;
  const auto *x = reinterpret_cast<const double *>(packed(numbers, list.rows, list.columns));
  auto *places =
      reinterpret_cast<int64_t *>(allocate(count * static_cast<int64_t>(sizeof(int64_t))));
  if (!x || !places) return false;
  int64_t found = 0;
  for (int64_t k = 0; k < count; k++) {
    if (is_mask && x[k] == 0) continue;
    if (!is_mask && !(is_whole(x[k]) && x[k] >= 1 && x[k] <= static_cast<double>(length)))
      return false;
    places[found++] = is_mask ? k : static_cast<int64_t>(x[k]) - 1;
  }
  made = {{0, 1, found}, places, list.rows, list.columns, false, !list.on_device && count == 1};
  if (found == 1) made.span.start = *std::exchange(made.places, nullptr);
  if (is_mask) {
    made.rows = list.rows == 1 ? 1 : found;
    made.columns = list.rows == 1 ? found : 1;
  }
  return true;
}

bool tiny::read_subscript(const step &expression, int64_t length, subscript &made) {
  made = {{0, 1, length}, nullptr, 1, 1, expression.kind == step::colon, true};
  if (made.is_colon) return true;
  const octave_value *held =
      expression.kind == step::variable ? m_variables.variable(expression.name) : nullptr;
  if (expression.kind == step::range) {
    bool on_device = false, is_integer = false;
    if (!read_range(expression, made.span, on_device, is_integer)) return false;
  } else if (held && held->type_id() == types.range) {
    const auto range = held->range_value();
    if (!count_range(range.base(), range.increment(), range.final_value(), made.span) ||
        made.span.count != range.numel())
      return false;
  } else {
    double at = 0;
    if (held && held->type_id() == types.number) {
      at = number_in(*held);
    } else {
      tile list;
      if (!evaluate(expression, list)) return false;
      if (!list.is_number()) return read_list(list, length, made);
      at = list.number();
    }
    if (!is_whole(at)) return false;
    made.span = {static_cast<int64_t>(at), 1, 1};
  }
  made.span.start--;
  made.columns = made.span.count;
  return fits(made.span, length);
}

bool tiny::select(const step &expression, const source &array, selection &chosen) {
  const int count = static_cast<int>(expression.parts.size()) - 1;
  const subscripted *const outer = m_inside;
  subscripted inside = {&array, 0, count};
  m_inside = &inside;
  chosen.offset = 0;
  chosen.is_linear = count == 1;
  chosen.is_given = true;
  chosen.along[1] = {{0, 1, 1}, nullptr, 1, 1, false, true};
  chosen.strides[1] = 0;
  chosen.axis = 0;
  cpg_span line = {};
  bool is_read = count > 0;
  for (int64_t stride = 1; is_read && inside.position < count; inside.position++) {
    const int k = inside.position;
    const int64_t length = array.extent(k, count);
    subscript later;
    subscript &made = k < 2 ? chosen.along[k] : later;
    is_read = read_subscript(expression.parts[k + 1], length, made);
    if (k < 2) {
      chosen.strides[k] = stride;
    } else if (is_read && made.span.count == 1) {
      chosen.offset += made[0] * stride;
    } else if (is_read) {
      is_read = std::exchange(chosen.axis, k) == 0 && made.span.count > 1 && !made.places;
      line = {made.span.start * stride, made.span.step * stride, made.span.count};
    }
    chosen.is_given &= made.is_given;
    stride *= length;
  }
  m_inside = outer;
  if (!is_read) return false;
  subscript &first = chosen.along[0];
  if (chosen.axis != 0) {
    if (first.span.count != 1 || chosen.along[1].span.count != 1) return false;
    line.start += first[0];
    first.span = line;
  }
  chosen.rows = first.span.count;
  chosen.columns = chosen.along[1].span.count;
  if (std::max({chosen.rows, chosen.columns, chosen.rows * chosen.columns}) > tiny_count)
    return false;
  if (!chosen.is_linear || first.is_colon || chosen.rows == 1) return true;
  // The result has the subscript's shape, unless both are vectors.
  if (array.rank > 2) return false;
  const bool are_vectors =
      (array.dims[0] == 1) != (array.dims[1] == 1) && (first.rows == 1) != (first.columns == 1);
  chosen.rows = !are_vectors ? first.rows : array.dims[0] == 1 ? 1 : first.span.count;
  chosen.columns = !are_vectors ? first.columns : array.dims[0] == 1 ? first.span.count : 1;
  return true;
}

bool tiny::pick(const source &array, const selection &chosen, tile &result) {
  const subscript &down = chosen.along[0], &across = chosen.along[1];
  const int64_t size = size_of(array.dtype), count = chosen.rows * chosen.columns;
  const bool is_given = array.on_device ? array.is_given && chosen.is_given : count == 1;
  result = {array.data,  chosen.rows,     chosen.columns, 1,     chosen.rows,
            array.dtype, array.on_device, is_given,       false, chosen.axis};
  if (count == 0) return true;
  if (!down.places && !across.places) {
    result.data += (chosen.offset + down[0] + across[0] * chosen.strides[1]) * size;
    result.down = down.span.step;
    result.across =
        chosen.is_linear ? down.span.step * chosen.rows : across.span.step * chosen.strides[1];
    return true;
  }
  char *out = allocate(count * size);
  if (!out) return false;
  result.data = out;
  result.is_given = false;
  for (int64_t j = 0; j < across.span.count; j++)
    for (int64_t i = 0; i < down.span.count; i++, out += size)
      memcpy(out, array.data + (chosen.offset + down[i] + across[j] * chosen.strides[1]) * size,
             size);
  return true;
}

// Reading the device's copy runs up a debt, which only a write to it clears.
bool tiny::index_resident(const step &expression, const resident_value &value, tile &result) {
  const octave_value *copy = value.copy_to_read(&value == m_written ? ++m_reads : 1);
  const bool had_device = has_device;
  source array;
  selection chosen;
  if (!copy || (device_in(*copy) && &value != m_written) || !open(*copy, array)) return false;
  has_device = false;
  const bool is_chosen = select(expression, array, chosen);
  // A device subscript would take the device's copy.
  const bool is_other_copy = std::exchange(has_device, had_device) && !value.sole_copy();
  return is_chosen && !is_other_copy && pick(array, chosen, result);
}

bool tiny::index(const step &expression, tile &result) {
  const step &base = expression.parts[0];
  source array;
  if (const octave_value *value = base.is_place() ? find(base) : nullptr) {
    if (is_resident(*value)) return index_resident(expression, resident_of(*value), result);
    if (!open(*value, array)) return false;
  } else if (base.kind == step::variable) {
    name &function = m_variables.names[base.name];
    return function.known.kind != known_function::harmless && function.is_standard() &&
           call(expression, function.known, result);
  } else {
    tile whole;
    const bool flattens = expression.parts.size() == 2 && expression.parts[1].kind == step::colon;
    if (!evaluate_line(base, whole) || (whole.axis != 0 && !flattens)) return false;
    array = {packed(whole, whole.rows, whole.columns),
             whole.count(),
             2,
             {whole.rows, whole.columns},
             whole.dtype,
             whole.on_device,
             whole.is_given};
    if (!array.data || !is_storable(whole)) return false;
  }
  selection chosen;
  return select(expression, array, chosen) && pick(array, chosen, result);
}

} // namespace cpgpu::loops
