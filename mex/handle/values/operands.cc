// The device's copies of host operands, so that an unchanged array is sent once.
//
// An entry shares the host's elements. Octave copies what is shared before it writes, so they
// cannot change, and their address identifies them.
#include "held_value.h"

#include <functional>

namespace cpgpu {
namespace {

constexpr size_t most_entries = 256;
// The part of the device's memory that the copies may take.
constexpr int64_t memory_share = 4;

template <typename Element> struct shared_elements : Array<Element> {
  explicit shared_elements(const Array<Element> &array) : Array<Element>(array) {}
  // A slice shares its parent's memory: holding that would make each write to the parent copy it.
  bool is_slice() const { return this->m_slice_len != this->m_rep->m_len; }
  bool is_dead() const { return this->m_rep->m_count == 1; }
};

// The first part of an array has the address of the whole.
using identity = std::pair<const void *, octave_idx_type>;

identity identity_of(const octave_base_value &host) {
  if (host.issparse()) return {&host, 0};
  return {host.mex_get_data(), host.numel()};
}

struct operand_copy {
  operand_copy(identity own, std::function<bool()> test)
      : key(std::move(own)), is_dead(std::move(test)) {}
  operand_copy(const operand_copy &) = delete;
  operand_copy &operator=(const operand_copy &) = delete;
  ~operand_copy() {
    cpg_release(array);
    cpg_release_subscript(&subscript.chosen);
  }

  bool is_idle() const {
    const cpg_array *const parts[] = {array, subscript.chosen.places, subscript.chosen.winners};
    return std::all_of(std::begin(parts), std::end(parts),
                       [](const cpg_array *x) { return !x || cpg_is_idle(x); });
  }

  const identity key;
  const std::function<bool()> is_dead; // this holds the host's elements
  int64_t bytes = 0;
  cpg_array *array = nullptr;
  octave_value sparse;
  cpg_learnt_subscript subscript = {};
  bool has_subscript = false;
};

// The latest to be used comes first. Never destroyed: at exit, Octave has gone before statics do.
auto &entries = *new std::list<operand_copy>;

// Any allocation on the device may drop the entry.
operand_copy *find(const octave_base_value &host) {
  const identity key = identity_of(host);
  const auto found = std::find_if(entries.begin(), entries.end(),
                                  [&](const operand_copy &e) { return e.key == key; });
  if (found == entries.end()) return nullptr;
  entries.splice(entries.begin(), entries, found);
  return &*found;
}

// Null if a copy of this size is not to be kept.
operand_copy *add(const octave_base_value &host, int64_t bytes,
                  const std::function<bool()> &is_dead) {
  int64_t room = 0;
  if (!is_dead || cpg_estimate_capacity(&room) != CPG_OK || bytes > room / memory_share)
    return nullptr;
  cpg_on_trim([] { entries.remove_if(std::mem_fn(&operand_copy::is_idle)); });
  forget_dead_operands();
  has_new_operand = true;
  operand_copy *added = find(host);
  if (!added) added = &entries.emplace_front(identity_of(host), is_dead);
  added->bytes += bytes;
  room /= memory_share;
  auto end = entries.begin();
  for (size_t count = 0; end != entries.end() && count < most_entries; count++, end++)
    if ((room -= end->bytes) < 0 && count > 0) break;
  entries.erase(end, entries.end());
  return added;
}

template <typename Host> std::function<bool()> watch(const octave_value &value) {
  const shared_elements<typename Host::element_type> elements(octave_value_extract<Host>(value));
  if (elements.is_slice() || elements.data() != value.mex_get_data()) return nullptr;
  return [elements] { return elements.is_dead(); };
}

operand_copy *add(const octave_base_value &full, int64_t bytes) {
  switch (full.builtin_type()) {
#define X(id, Host, built_in)                                                                      \
  case built_in: return add(full, bytes, watch<Host>(shared(full)));
    HOST_TYPES(X)
#undef X
  default: return nullptr;
  }
}

cpg_status full_operand(const octave_base_value &host, cpg_array **out) {
  cpg_shape shape;
  const operand_copy *known = find(host);
  if (known && known->array && shape_from(host.dims(), &shape)) {
    cpg_scope s = cpg_open_scope();
    cpg_array *x = s.made = cpg_retain(known->array);
    cpg_scope_keep(&s, CPG_OK);
    // The same elements, as of `h(:)`. A view of a complex array could narrow.
    if (dims_of(x) != host.dims()) x = cpg_in_reshape(&s, x, shape);
    if (host.iscomplex()) x = CPG_IN(&s, cpg_keep_complex, x);
    return cpg_close_scope(&s, x, out);
  }
  CPG_TRY(upload_operand(host, out));
  operand_copy *added = nullptr;
  succeeds([&] { added = add(host, static_cast<int64_t>(host.byte_size())); });
  if (added) added->array = cpg_retain(*out);
  return CPG_OK;
}

cpg_learnt_subscript retained(const cpg_learnt_subscript &learnt) {
  for (cpg_array *x : {learnt.chosen.places, learnt.chosen.winners})
    if (x) cpg_retain(x);
  return learnt;
}

} // namespace

bool has_new_operand;

void forget_dead_operands() {
  has_new_operand = false;
  entries.remove_if([](const operand_copy &each) { return each.is_dead(); });
}

octave_value sparse_operand(const octave_value &host, bool listed) {
  if (const operand_copy *known = find(host.get_rep())) return known->sparse;
  octave_value copy = uploaded_sparse(host, listed);
  // Its compressed forms and its transpose may join it.
  const auto bytes = 2 * static_cast<int64_t>(host.byte_size());
  if (!is_device(copy)) return copy;
  if (operand_copy *added = add(host.get_rep(), bytes, [host] { return host.get_count() == 1; }))
    added->sparse = copy;
  return copy;
}

} // namespace cpgpu

using namespace cpgpu;

cpg_status cpg_value_to_operand(const cpg_value *value, cpg_array **out) {
  if (cpg_value_count(value) <= 1 || cpg_value_kind_of(value) != CPG_VALUE_FULL)
    return cpg_value_to_array(value, out);
  return guarded([&] { return full_operand(rep_of(value), out); });
}

bool cpg_recall_subscript(const cpg_value *value, cpg_learnt_subscript *learnt) {
  const operand_copy *known = find(rep_of(value));
  if (!known || !known->has_subscript) return false;
  *learnt = retained(known->subscript);
  return true;
}

void cpg_remember_subscript(const cpg_value *value, const cpg_learnt_subscript *learnt) {
  succeeds([&] {
    operand_copy *known = find(rep_of(value));
    const int64_t bytes = learnt->chosen.places ? 8 * learnt->chosen.span.count : 0;
    if (!known || !known->has_subscript) known = add(rep_of(value), bytes);
    if (!known) return;
    cpg_learnt_subscript old = std::exchange(known->subscript, retained(*learnt));
    cpg_release_subscript(&old.chosen);
    known->has_subscript = true;
  });
}
