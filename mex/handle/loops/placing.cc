// Which side does a statement's work. values/image.h has the reasoning.
#include "runner.h"

#include <cstring>

namespace cpgpu::loops {
namespace {

constexpr int64_t work_of_element = 3, work_of_upload = 12, furthest_on_its_way = 1 << 16;

bool is_at_hand(const array_value &value) {
  return value.own_image() || (value.numel() <= 1 && cpg_is_known(value.outline()));
}

} // namespace

template <typename Test> bool runner::all_operands(const trial &tried, Test test) {
  return std::all_of(tried.places.begin(), tried.places.end(), [&](const step *place) {
    const octave_value *value = find(*place);
    const array_value *device = value ? imaged_in(*value) : nullptr;
    return !device || test(*device);
  });
}

// All or none.
bool runner::fetch_images(const trial &tried) {
  const auto is_due = [](const array_value &operand) {
    return is_at_hand(operand) || operand.debt >= price_of_image(operand.outline());
  };
  return (m_is_eager || all_operands(tried, is_due)) &&
         all_operands(tried, std::mem_fn(&array_value::fetch_image));
}

// A result is as far from being fetched as the furthest of its operands.
int64_t runner::charge(trial &tried, int wait) {
  m_work = 0;
  m_is_large = false;
  m_lowest_debt = 0;
  m_is_tried = tried.is_possible && !tried.was_large && tried.rest == 0;
  if (!m_is_tried) return 0;
  int64_t work = tried.work + wait, slack = 0;
  all_operands(tried, [&](const array_value &operand) {
    if (operand.is_behind() && operand.numel() > 1) work += work_of_upload;
    return true;
  });
  all_operands(tried, [&](const array_value &operand) {
    if (is_at_hand(operand)) return true;
    operand.debt += work;
    slack = std::min(slack, operand.debt - price_of_image(operand.outline()));
    m_lowest_debt = std::min(m_lowest_debt, operand.debt);
    return true;
  });
  // While the rest are on their way, an image that has to be sent is not held against its value.
  if (slack > std::exchange(tried.slack, slack) && slack > -furthest_on_its_way)
    all_operands(tried, [](const array_value &operand) {
      if (operand.is_behind()) operand.own_image()->saved += price_of_image(operand.outline());
      return true;
    });
  return slack;
}

void runner::settle(trial &tried) {
  tried.was_large = m_is_large;
  tried.work = m_work + 1;
}

std::optional<int64_t> runner::place_of(const cpg_array *x, const arguments &given) {
  int64_t place = 0, stride = 1;
  if (given.count != 1 && given.count != cpg_rank(x)) return std::nullopt;
  for (int k = 0; k < given.count; k++) {
    const int64_t length = given.count == 1 ? cpg_count(x) : cpg_dim(x, k);
    if (given.are_colons[k] || given.spans[k].count != 1 || !fits(given.spans[k], length))
      return std::nullopt;
    place += given.spans[k].start * std::exchange(stride, stride * length);
  }
  return place;
}

// The host then does exact work on it at once, and no kernel has to load it.
cpg_array *runner::read_element(const array_value &array, const arguments &given) const {
  const std::optional<int64_t> place = place_of(array.outline(), given);
  if (!place || !may_take_shortcuts() || cpg_count(array.outline()) < 2 ||
      (!array.own_image() && cpg_is_given(array.outline())))
    return nullptr;
  if (!array.own_image() && !m_is_tried &&
      (m_is_eager || array.debt >= price_of_image(array.outline())))
    array.fetch_image();
  array.debt += !m_is_tried;
  image *own = array.own_image();
  if (!own || own->is_given) return nullptr;
  own->saved += work_of_element;
  cpg_array *x = nullptr;
  const cpg_status status =
      cpg_computed_scalar(own->dtype, own->data() + *place * size_of(own->dtype), &x);
  return concluded(status, x);
}

bool runner::write_element(array_value &array, const arguments &given, cpg_array *value) {
  const image *old = may_take_shortcuts() ? array.own_image() : nullptr;
  const std::optional<int64_t> place = old ? place_of(array.outline(), given) : std::nullopt;
  uint64_t element = 0;
  if (!place || old->count < 2 || cpg_count(value) != 1 || !cpg_is_known(value) ||
      cpg_dtype_of(value) != old->dtype || cpg_download(value, old->dtype, &element) != CPG_OK)
    return false;
  image &own = array.image_to_write(old->dtype, old->shape);
  memcpy(own.data() + *place * size_of(own.dtype), &element, size_of(own.dtype));
  own.is_given = false;
  own.saved += work_of_element;
  return true;
}

bool runner::is_large(const item &result) {
  if (result.is_device())
    return cpg_count(result.outline()) > tiny_count ||
           cpg_is_complex(cpg_dtype_of(result.outline()));
  const octave_value *value = result.boxed();
  return value && (is_device(*value) || (is_resident(*value) && value->numel() > tiny_count));
}

} // namespace cpgpu::loops
