// Resident arrays: host arrays whose elements may be on the device.
//
// To Octave one is a double, a single and so on, of a storage of its own, as a range is. Whatever
// does not know that storage asks for the elements and gets the host's copy. Operators, subscripts
// and the functions that have a device version choose a side (placement.h). The device only ever
// stands in for the host: if it declines, fails or lacks memory, the host does the work, and so
// every error is the host's own.
#ifndef CPG_RESIDENT_H
#define CPG_RESIDENT_H

#include "mex/handle/intercept/intercept.h"
#include "mex/handle/values/held_value.h"

#include <optional>

#pragma GCC visibility push(hidden)

namespace cpgpu {

// Rough times, in units of a small operation that fuses. One unit moves so many bytes.
using cost = int64_t;
constexpr cost cost_of_wait = 24, cost_of_upload = 8, cost_of_element = 4;
constexpr int64_t bytes_per_cost = 128 << 10;

// value.cc

class resident_value final : public held_value {
public:
  // `array` is a full gpuarray or a full host array.
  explicit resident_value(const octave_value &array, cost debt = 0);
  // A plain one. `array` is a full host array, or with `size`, the scalar that fills it.
  static resident_value *plain(const octave_value &array, const dim_vector *size = nullptr);
  ~resident_value() override;

  // Whether no device value has had a part in it. Then the host does its work, as it would that of
  // any host array, and it becomes one as soon as it is written. What `zeros` and its kin make
  // beside gpuarrays is plain, and blank (blank.cc).
  bool is_plain() const { return m_is_plain; }
  // The result of a lookup in a host table, whose only copy is this gpuarray. It is placed in all
  // things as the plain host array that Octave would have made.
  static resident_value *looked_up(const octave_value &array);
  bool is_lookup() const { return m_is_plain && m_is_promised; }
  // Null unless it is blank.
  const octave_value *fill() const { return m_blank ? &m_blank->fill : nullptr; }
  // Of a plain one: a gpuarray of its own if it is blank, and otherwise a copy that it has.
  octave_value as_operand(bool is_stored) const;

  // These make the copy if there is none.
  octave_value on_host() const override;
  octave_value on_device() const;
  // Acts as `on_host` does on all later choices of side, but leaves the transfer until it is
  // needed.
  void promise_host_copy() const;
  // Whether `on_host` would cost no wait, and whether it counts as costing none.
  bool is_fetched() const;
  bool is_on_host() const { return (m_is_promised && !is_traced()) || is_fetched(); }
  bool is_on_device() const { return m_device.is_defined(); }
  cpg_array *device_array() const {
    return is_on_device() ? array_of(m_device.get_rep()) : nullptr;
  }
  // Then the device does all its work, and a host copy counts for nothing.
  bool is_traced() const { return cpg_taping && cpg_is_traced(device_array()); }
  // Counts a small piece of work that one side would do for want of a copy on the other. False once
  // such work has cost as much as a transfer.
  bool can_wait(cost of_work) const;
  cost debt() const { return m_debt; }
  // Takes the value of a resident or full host array. Only for a value that nothing shares.
  void become(const octave_value &array);

  // For tiny steps (../loops/). They work on a copy only where subscripts would, and leave this as
  // those would, so that taking a loop does not change which side does the later work.
  // Null if it has two copies, or is plain.
  const octave_value *sole_copy() const;
  // The copy that would serve so many small reads by host subscripts, or null.
  const octave_value *copy_to_read(int reads) const;
  // Whether its sole copy would take a write of `count` elements, with or without data from the
  // device.
  bool takes_write(octave_idx_type count, bool brings_data) const;
  // That copy, for such a write. Only for a value that nothing shares.
  octave_value &copy_to_write();

  // Moves all that are not in use to the host.
  static void evict(bool only_idle);

  cpg_dtype dtype() const override;
  int type_id() const override { return resident_type_id; }
  octave_base_value *clone() const override;
  octave_base_value *empty_clone() const override { return example().empty_clone(); }
  void maybe_economize() override;
  octave_base_value *try_narrowing_conversion() override;

  // These depend on who asks: see askers.cc.
  builtin_type_t builtin_type() const override;
  bool isobject() const override;
  bool iscomplex() const override { return cpg_is_complex(dtype_if_asked()); }

  std::string class_name() const override { return cpg_class_name(dtype()); }
  bool is_instance_of(const std::string &) const override { return false; }
  dim_vector dims() const override { return m_blank ? m_blank->size : any_copy().dims(); }
  octave_idx_type numel() const override {
    if (m_blank) return m_blank->size.numel();
    return any_copy().numel();
  }
  std::size_t byte_size() const override { return numel() * cpg_dtype_size(dtype_if_asked()); }
  MatrixType matrix_type() const override {
    return m_blank && m_host.is_undefined() ? MatrixType() : any_copy().matrix_type();
  }
  MatrixType matrix_type(const MatrixType &type) const override {
    return (m_blank ? on_host() : any_copy()).matrix_type(type);
  }

  bool is_true() const override;
  octave_value full_value() const override { return self(); }
  octave_value reshape(const dim_vector &size) const override;
  octave_value squeeze() const override;
  octave_value do_index_op(const octave_value_list &places, bool may_grow) override;
  octave_value subsasgn(const std::string &type, const subscripts &levels,
                        const octave_value &value) override;
  const void *mex_get_data() const override;

  void print(std::ostream &stream, bool as_read_syntax) override {
    looked_at(self()).print(stream, as_read_syntax);
  }
  void print_raw(std::ostream &stream, bool as_read_syntax) const override {
    looked_at(self()).print_raw(stream, as_read_syntax);
  }
  bool print_as_scalar() const override { return looked_at(self()).get_rep().print_as_scalar(); }
  bool print_name_tag(std::ostream &stream, const std::string &name) const override {
    return looked_at(self()).print_name_tag(stream, name);
  }
  void short_disp(std::ostream &stream) const override { looked_at(self()).short_disp(stream); }

private:
  const octave_value &example() const override { return host_example(dtype(), numel() == 1); }
  const octave_value &settled_example() const override;
  octave_value converted() const override { return on_host(); }
  cpg_dtype dtype_if_asked() const;
  const octave_value &any_copy() const { return m_host.is_defined() ? m_host : m_device; }

  bool has_host_copy() const { return (m_host.is_defined() || m_is_promised) && !is_traced(); }
  void set_device(const octave_value &array) const;
  bool write_on_device(const octave_value_list &places, const octave_value &value);
  octave_value write_on_host(const std::string &type, const subscripts &levels,
                             const octave_value &value);

  struct blank {
    octave_value fill;
    dim_vector size;
  };

  // Either may be undefined, and both if it is blank.
  mutable octave_value m_host, m_device;
  mutable std::optional<blank> m_blank;
  bool m_is_plain = false;
  mutable cost m_debt;
  // Whether the host has ever had to ask for its copy, and which copies were read since a write.
  mutable bool m_was_fetched = false, m_read_on_host = false, m_read_on_device = false;
  mutable bool m_is_promised = false, m_is_busy = false;
  // In the list of those that are on the device.
  mutable std::list<const resident_value *>::iterator m_link;
};

inline const resident_value &resident_of(const octave_base_value &value) {
  return static_cast<const resident_value &>(value);
}
inline const resident_value &resident_of(const octave_value &x) { return resident_of(x.get_rep()); }

inline bool is_lookup(const octave_value &x) {
  return is_resident(x) && resident_of(x).is_lookup();
}

// Whether work on these is the host's, as if there were no device.
template <typename List> bool are_plain(const List &arguments) {
  return !is_automatic && !any_of(arguments, [](const octave_value &x) {
    return is_resident(x) && !resident_of(x).is_plain();
  });
}

// Lets a host array be written with device values.
void install_promotion(octave::type_info &types);

// placement.cc

// Work on fewer elements than this is small.
extern octave_idx_type least_elements;
constexpr octave_idx_type usual_least_elements = 2048;
// For work that the device is not to do.
constexpr octave_idx_type host_work = -1;

// Whether this is a host or resident array that the device can hold in full.
bool is_full(const octave_value &value);
// For a product of lengths, which may be past what any array has.
inline octave_idx_type as_count(double product) {
  return static_cast<octave_idx_type>(std::min(product, 0x1p58));
}
// How many numbers the value stores.
octave_idx_type stored_count(const octave_value &value);
octave_idx_type broadcast_count(const octave_value &a, const octave_value &b);
bool is_large(const octave_value &value);
// Gives a large full array as a resident one. Other values pass.
octave_value as_resident(const octave_value &value);
// Whether the device is large enough for work on so many elements, and whether it has so much free
// that the work may stay pending. Otherwise it is run at once, while the host can still take over.
bool fits_device(octave_idx_type count);
bool has_room(octave_idx_type count);

// blank.cc

// The host's work for `zeros` and its kin, and for a call whose arguments are plain. The result may
// be blank.
values create_blank(const diversion &call);
values compute_plainly(const diversion &call);
// Elementwise work on blank arrays and host scalars. Undefined for anything else.
octave_value mapped_blank(const values &arguments,
                          const std::function<values(const values &)> &work);

// operators.cc

// Puts Octave's own operators behind a test of size, or back.
void route_host_operators(bool on);

} // namespace cpgpu

#pragma GCC visibility pop

#endif
