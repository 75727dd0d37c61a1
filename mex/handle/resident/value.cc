// The value type of resident arrays: keeping its two copies, reading it and writing it.
#include "placement.h"

#include <octave/ov-typeinfo.h>
#include <octave/unwind-prot.h>

namespace cpgpu {
namespace {

// Up to this part of an array is a small part.
constexpr octave_idx_type small_part = 8;

// Those that have a copy on the device. Never destroyed: at exit, Octave has gone before statics.
auto &on_the_device = *new std::list<const resident_value *>;

cost cost_of_moving(octave_idx_type count, cpg_dtype dtype) {
  return count * static_cast<cost>(cpg_dtype_size(dtype)) / bytes_per_cost;
}

cost cost_of_access(octave_idx_type count) { return count == 1 ? cost_of_element : 1; }

// How many elements the subscripts choose, at most.
octave_idx_type chosen_count(const octave_base_value &array, const octave_value_list &places) {
  const int rank = static_cast<int>(places.length());
  double count = 1;
  for (int k = 0; k < rank; k++) {
    const octave_value &place = places(k);
    if (!place.is_magic_colon() && !place.is_string())
      count *= static_cast<double>(place.numel());
    else
      count *= static_cast<double>(rank == 1 ? array.numel() : array.dims().redim(rank)(k));
  }
  return as_count(count);
}

// Whether the host may have to wait for this value. That it happens to know a scalar must not
// count, or taking a loop would change which side does the later work.
bool is_absent(const octave_value &value) {
  if (is_resident(value)) return !resident_of(value).is_on_host();
  const cpg_array *x = array_of(value.get_rep());
  return x && (cpg_count(x) > 1 || !cpg_is_given(x));
}

// The host can check a subscript with no wait, and remembers what it found. But a mask may fuse.
octave_value_list as_subscripts(const octave_value_list &places) {
  if (!any_of(places, is_resident)) return places;
  return changed(places, [](const octave_value &place) {
    if (!is_resident(place) || !resident_of(place).is_fetched()) return place;
    return place.islogical() && is_large(place) ? place : gathered(place);
  });
}

} // namespace

resident_value::resident_value(const octave_value &array, cost debt) : m_debt(debt) {
  expect_residents();
  if (is_device(array))
    set_device(array);
  else
    m_host = array;
}

resident_value *resident_value::plain(const octave_value &array, const dim_vector *size) {
  auto *made = new resident_value(size ? octave_value() : array);
  if (size) made->m_blank = {array, *size};
  made->m_is_plain = true;
  return made;
}

resident_value *resident_value::looked_up(const octave_value &array) {
  auto *made = new resident_value(array);
  made->m_is_plain = made->m_is_promised = true;
  return made;
}

resident_value::~resident_value() { set_device(octave_value()); }

octave_base_value *resident_value::clone() const {
  auto *copy = new resident_value(any_copy(), m_debt);
  copy->set_device(m_device);
  copy->m_blank = m_blank;
  copy->m_is_plain = m_is_plain;
  copy->m_is_promised = m_is_promised;
  copy->m_was_fetched = m_was_fetched;
  copy->m_read_on_host = m_read_on_host;
  return copy;
}

void resident_value::become(const octave_value &array) {
  const bool is_host = !is_resident(array);
  m_host = is_host ? array : resident_of(array).m_host;
  set_device(is_host ? octave_value() : resident_of(array).m_device);
  m_debt = is_host ? 0 : resident_of(array).m_debt;
  m_blank = is_host ? std::nullopt : resident_of(array).m_blank;
  m_is_plain = is_host ? m_is_plain : resident_of(array).m_is_plain;
  m_is_promised = !is_host && resident_of(array).m_is_promised;
}

octave_base_value *resident_value::try_narrowing_conversion() {
  return m_is_plain && !m_blank && m_host.is_defined() ? m_host.get_rep().clone() : nullptr;
}

octave_value resident_value::as_operand(bool is_stored) const {
  if (!m_blank) return any_copy();
  cpg_array *x = nullptr;
  check(fill_like(m_blank->fill.get_rep(), m_blank->size, is_stored, &x), "gpuarray");
  return adopt(x);
}

void resident_value::set_device(const octave_value &array) const {
  if (on_the_device.empty()) cpg_on_trim([] { evict(true); });
  if (array.is_defined() && !is_on_device())
    m_link = on_the_device.insert(on_the_device.end(), this);
  if (array.is_undefined() && is_on_device()) on_the_device.erase(m_link);
  m_device = array;
}

// Inside an allocation, nothing may be run, and nothing that is in use may be freed.
void resident_value::evict(bool only_idle) {
  for (const resident_value *each : std::vector(on_the_device.begin(), on_the_device.end())) {
    if (each->m_is_busy || each->m_device.is_undefined() ||
        static_cast<const cpgpu::array_value &>(held(each->m_device)).is_behind())
      continue;
    cpg_array *x = array_of(each->m_device.get_rep());
    // A tape knows it by its node, also one that has closed or is paused.
    if (cpg_was_traced(x)) continue;
    if (only_idle && (each->m_device.get_count() > 1 || !cpg_is_idle(x))) continue;
    const octave::unwind_protect_var<bool> busy(each->m_is_busy, true);
    if (each->m_host.is_undefined() && !each->m_blank) copy_to_host(x, each->m_host);
    if (each->m_host.is_defined() || each->m_blank) each->set_device(octave_value());
  }
}

void resident_value::maybe_economize() {
  if (m_host.is_defined()) m_host = m_host.storable_value();
  held_value::maybe_economize();
}

octave_value resident_value::on_host() const {
  if (cpg_taping) refuse_traced(device_array());
  m_read_on_host = true;
  if (m_host.is_undefined() && m_blank) m_host = filled(m_blank->fill, m_blank->size);
  if (m_host.is_defined()) return m_host;
  const octave::unwind_protect_var<bool> busy(m_is_busy, true);
  cpg_array *x = array_of(m_device.get_rep());
  m_was_fetched |= !cpg_is_known(x);
  const cpg_status status = try_download(x, m_host);
  if (status == CPG_ERROR_MEMORY) {
    evict(false);
    check(copy_to_host(x, m_host), "gather");
    set_device(octave_value());
  } else {
    check(status, "gather");
  }
  if (!m_is_promised) m_debt = 0;
  return m_host;
}

octave_value resident_value::on_device() const {
  m_read_on_device = true;
  if (is_on_device()) return m_device;
  cpg_array *x = nullptr;
  if (!m_blank) check(upload_operand(m_host.get_rep(), &x), "gpuarray");
  set_device(m_blank ? as_operand(false) : adopt(x));
  m_debt = 0;
  return m_device;
}

void resident_value::promise_host_copy() const {
  m_read_on_host = true;
  if (is_on_host()) return;
  m_was_fetched = m_is_promised = true;
  m_debt = 0;
}

bool resident_value::is_fetched() const {
  if (is_traced()) return false;
  return m_host.is_defined() || m_blank ||
         (numel() == 1 && cpg_is_known(array_of(m_device.get_rep())));
}

bool resident_value::can_wait(cost of_work) const {
  if (is_traced()) return true;
  m_debt += of_work;
  return m_debt <= cost_of_wait + cost_of_moving(numel(), dtype());
}

cpg_dtype resident_value::dtype() const {
  cpg_dtype dtype = CPG_FLOAT64;
  cpg_value_dtype(as_c_value(m_blank ? m_blank->fill : any_copy()), &dtype);
  return dtype;
}

const octave_value &resident_value::settled_example() const {
  if (m_host.is_defined() || m_blank) return example();
  const octave_value in_use = m_device;
  const cpg_status status = cpg_narrow(array_of(in_use.get_rep()));
  if (status == CPG_ERROR_MEMORY)
    on_host();
  else
    check(status, "gpuarray");
  return example();
}

cpg_dtype resident_value::dtype_if_asked() const {
  const cpg_array *x = m_host.is_defined() || m_blank ? nullptr : array_of(m_device.get_rep());
  if (x && (!cpg_is_settled(x) || cpg_may_narrow(x)) && needs_settled_type()) settled_example();
  return dtype();
}

// A MEX function may write through this, though it should not.
const void *resident_value::mex_get_data() const {
  on_host();
  set_device(octave_value());
  m_blank.reset();
  return m_host.mex_get_data();
}

bool resident_value::is_true() const {
  const looking only;
  bool truth = false;
  if (!is_on_host() && is_large(self()) && stand_in([&] { truth = on_device().is_true(); }))
    return truth;
  return on_host().is_true();
}

octave_value resident_value::reshape(const dim_vector &size) const {
  return map_resident(*this, [&](const octave_value &x) { return x.reshape(size); });
}

octave_value resident_value::squeeze() const {
  return map_resident(*this, [](const octave_value &x) { return x.squeeze(); });
}

octave_value resident_value::do_index_op(const octave_value_list &places, bool may_grow) {
  touches++;
  if (places.empty()) return self();
  if ((m_is_plain && !is_automatic) || is_lookup()) return on_host().index_op(places, may_grow);
  const octave_idx_type count = chosen_count(*this, places);
  const bool has_absent = any_of(places, is_absent);
  if (count < least_elements && has_host_copy() && (!has_absent || !is_on_device()))
    return on_host().index_op(places, may_grow);
  const auto is_overdue = [](const octave_value &place) {
    return is_resident(place) && is_absent(place) && !resident_of(place).can_wait(1);
  };
  bool host = may_grow;
  if (is_traced())
    host = false;
  else if (count < least_elements)
    host |= any_of(places, is_overdue) ||
            (is_on_host() ? !has_absent : !can_wait(cost_of_access(count)));
  else // a few small parts are not worth sending the whole, though the host must copy each first
    host |= !is_on_device() && !has_absent && count < numel() / small_part &&
            can_wait(cost_of_upload + small_part * cost_of_moving(count, dtype()));
  const auto on_device = [&](few<1> given) {
    return given(0).index_op(as_subscripts(places), may_grow);
  };
  octave_value picked;
  if (!host && ran_on_device(few<1>{{self()}}, count, count < least_elements, on_device, picked))
    return picked;
  // A bad subscript raises its own error.
  if (is_traced()) looked_at(self()).index_op(looked_at(places), may_grow);
  return as_resident(on_host().index_op(looked_at(places), may_grow));
}

bool resident_value::write_on_device(const octave_value_list &places, const octave_value &value) {
  const octave::unwind_protect_var<bool> busy(m_is_busy, true);
  // Keeping the old array costs a copy, but work that stayed pending might never fit.
  const bool is_tight = !has_room(std::max(numel(), chosen_count(*this, places)));
  octave_value old;
  const bool is_written =
      fits_device(numel()) && stand_in([&] {
        on_device();
        if (is_tight) old = m_device;
        m_device.assign(octave_value::op_asn_eq, "(", {as_subscripts(places)}, value);
        if (is_tight) check(cpg_evaluate(array_of(m_device.get_rep())), "gpuarray");
      });
  if (!is_written && old.is_defined()) m_device = old;
  if (is_written) m_blank.reset();
  return is_written;
}

octave_value resident_value::write_on_host(const std::string &type, const subscripts &levels,
                                           const octave_value &value) {
  on_host();
  set_device(octave_value());
  m_blank.reset();
  m_is_promised = false;
  m_host.assign(octave_value::op_asn_eq, type, levels, type == "(" ? gathered(value) : value);
  m_read_on_host = m_read_on_device = false;
  const bool stays = m_host.builtin_type() <= btyp_bool && !m_host.issparse() && is_large(m_host);
  return stays && !m_is_plain ? self() : m_host;
}

// Octave has made sure that no other variable shares this value.
octave_value resident_value::subsasgn(const std::string &type, const subscripts &levels,
                                      const octave_value &value) {
  touches++;
  if (is_lookup()) become(on_host());
  if (m_is_plain && !m_blank &&
      (cpgpu::is_lookup(value) || !(is_device(value) || is_resident(value))))
    return write_on_host(type, levels, value);
  const octave_value_list &places = levels.front();
  const bool has_absent = is_absent(value) || any_of(places, is_absent);
  m_is_plain &= !has_absent && !is_device(value) && are_plain(few<1>{{value}});
  if (m_is_plain) return write_on_host(type, levels, value);
  const bool brings_data =
      has_absent || (is_resident(value) && is_large(value) && resident_of(value).is_on_device() &&
                     !cpgpu::is_lookup(value));
  if ((!brings_data && !is_on_device()) || type != "(" || places.empty() ||
      !(is_full(value) || array_of(value.get_rep())))
    return write_on_host(type, levels, value);

  // A side that has been reading the array keeps its copy through a write to a small part.
  const octave_idx_type count = value.isnull() ? numel() : chosen_count(*this, places);
  const bool is_small = count < least_elements, is_part = count < numel() / small_part;
  const bool host =
      !holds_traced(value) &&
      (brings_data ? has_host_copy() && m_was_fetched && m_read_on_host && is_part
                   : is_small && (has_host_copy() || !can_wait(cost_of_access(count))));
  const bool device = !host || (is_part && is_on_device() && m_read_on_device);
  // What comes straight from large work shows that the device is still in use.
  const cost spent = is_resident(value) ? resident_of(value).m_debt : 0;
  const cost debt = !is_small || (brings_data && spent == 0) ? 0 : m_debt + spent;
  if (host) on_host();
  if (!device || !write_on_device(places, value)) return write_on_host(type, levels, value);
  if (host) {
    const octave_value written = m_device;
    write_on_host(type, levels, value);
    set_device(written);
  } else {
    m_host = octave_value();
    m_is_promised = false;
  }
  m_debt = debt;
  m_read_on_host = m_read_on_device = false;
  return self();
}

const octave_value *resident_value::sole_copy() const {
  if (m_is_plain || m_blank || m_is_promised || m_host.is_defined() == is_on_device() ||
      numel() < 2)
    return nullptr;
  return &any_copy();
}

const octave_value *resident_value::copy_to_read(int reads) const {
  if (m_host.is_defined()) return m_read_on_host = true, &m_host;
  return m_debt + reads * cost_of_element <= cost_of_wait ? sole_copy() : nullptr;
}

bool resident_value::takes_write(octave_idx_type count, bool brings_data) const {
  if (is_on_device()) return brings_data;
  return is_large(m_host) &&
         (!brings_data || (m_was_fetched && m_read_on_host && count < numel() / small_part));
}

octave_value &resident_value::copy_to_write() {
  m_read_on_host = m_read_on_device = false;
  if (!is_on_device()) return m_host;
  m_debt = 0;
  return m_device;
}

bool evict_residents() {
  const int64_t before = cpg_get_stats().bytes_in_use;
  if (standing_in == 0) resident_value::evict(false);
  return cpg_get_stats().bytes_in_use < before;
}

void install_promotion(octave::type_info &types) {
  const auto promote = [](const octave_base_value &host) -> octave_base_value * {
    const octave_value given = shared(host);
    const bool is_stored = cpg_value_kind_of(as_c_value(host)) == CPG_VALUE_FULL;
    return resident_value::plain(is_stored ? given : octave_value(given.array_value()));
  };
  std::vector<int> hosts = full_types();
  for (const char *name : {"double_range", "lazy_index"})
    hosts.push_back(types.lookup_type(name).type_id());
  for (const int host : hosts) {
    types.install_widening_op(host, resident_type_id, promote);
    for (const int value : {device_type_id, resident_type_id})
      types.install_pref_assign_conv(host, value, resident_type_id);
  }
  install_traced_writes(types, hosts);
}

} // namespace cpgpu
