// Fetching images and sending them back.
#include "held_value.h"

#include <set>

namespace cpgpu {
namespace {

constexpr int64_t largest_image = 1 << 20, no_price = int64_t{1} << 40;
constexpr int64_t price_of_trip = 32, bytes_per_operation = 4096, times_shunned = 8;

// Those that have an array to send. Never destroyed: at exit, Octave has gone before statics do.
auto &values_behind = *new std::set<const array_value *>;

} // namespace

void image::reshape(cpg_dtype new_dtype, const cpg_shape &new_shape) {
  const int64_t elements = cpg_shape_count(&new_shape);
  words.resize(elements * cpg_dtype_size(new_dtype) / sizeof(uint64_t) + 1);
  dtype = new_dtype;
  shape = new_shape;
  count = elements;
}

int64_t price_of_image(const cpg_array *x) {
  const int64_t count = cpg_count(x);
  const cpg_dtype dtype = cpg_dtype_of(x);
  if (count > largest_image || cpg_is_complex(dtype) || dtype >= CPG_HOST_DTYPE_COUNT ||
      cpg_is_traced(x))
    return no_price;
  return price_of_trip + count * static_cast<int64_t>(cpg_dtype_size(dtype)) / bytes_per_operation;
}

bool array_value::fetch_image() const {
  if (m_image) return true;
  auto fetched = std::make_unique<image>();
  bool has_come = cpg_settle(m_array) == CPG_OK && price_of_image(m_array) != no_price &&
                  !cpg_is_borrowed(m_array);
  if (has_come) {
    fetched->reshape(cpg_dtype_of(m_array), size_of(m_array));
    fetched->is_given = cpg_is_given(m_array);
    has_come = cpg_peek(m_array, fetched->data()) == CPG_OK;
  }
  cpg_end_activity();
  if (has_come)
    m_image = std::move(fetched);
  else
    debt = -times_shunned * price_of_trip;
  pass_on_news();
  return has_come;
}

image &array_value::image_to_write(cpg_dtype dtype, const cpg_shape &shape) {
  const bool is_same =
      m_image && m_image->dtype == dtype && cpg_same_shape(&m_image->shape, &shape);
  if (is_same && m_image->is_ahead) return *m_image;
  // What can fail comes first.
  cpg_array *blank = nullptr;
  const uint64_t zero = 0;
  std::unique_ptr<image> made = m_image ? nullptr : std::make_unique<image>();
  (made ? made : m_image)->words.reserve(cpg_shape_count(&shape) * cpg_dtype_size(dtype) / 8 + 1);
  check(cpg_fill(dtype, &shape, &zero, &blank), "gpuarray");
  if (made) m_image = std::move(made);
  if (!is_same) m_image->reshape(dtype, shape);
  m_image->is_ahead = true;
  cpg_release(std::exchange(m_array, blank));
  forget();
  if (m_image->count > 1) values_behind.insert(this);
  return *m_image;
}

void array_value::copy_image(const array_value &from) {
  const image &source = *from.m_image;
  image &copy = image_to_write(source.dtype, source.shape);
  copy.words = source.words;
  copy.is_given = source.is_given;
  copy.saved = source.saved;
}

cpg_status array_value::try_to_send_image() const {
  image &ahead = *m_image;
  cpg_array *x = nullptr;
  const bool is_free = ahead.is_given || ahead.count <= 1;
  CPG_TRY(ahead.is_given     ? cpg_fill(ahead.dtype, &ahead.shape, ahead.data(), &x)
          : ahead.count == 1 ? cpg_computed_scalar(ahead.dtype, ahead.data(), &x)
                             : cpg_upload(ahead.dtype, &ahead.shape, ahead.data(), &x));
  cpg_release(std::exchange(m_array, x));
  ahead.is_ahead = false;
  values_behind.erase(this);
  if (is_free) return CPG_OK;
  if (ahead.saved < price_of_image(x) / 2)
    drop_image();
  else
    ahead.saved = 0;
  return CPG_OK;
}

void array_value::send_image() const {
  cpg_status status = try_to_send_image();
  if (status == CPG_ERROR_MEMORY && evict_residents()) status = try_to_send_image();
  check(status, "gpuarray");
}

void array_value::drop_image() const {
  const int64_t price = price_of_image(m_array);
  debt = m_image->count > 1 && m_image->saved < price / 2 ? -times_shunned * price : 0;
  values_behind.erase(this);
  m_image.reset();
}

void send_images() {
  for (auto next = values_behind.begin(); next != values_behind.end();)
    if (const array_value *value = *next++; value->is_behind()) value->try_to_send_image();
  cpg_end_activity();
}

} // namespace cpgpu
