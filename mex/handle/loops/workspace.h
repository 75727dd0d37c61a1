// The variables of one run of a program, where they lie in Octave's frame.
#ifndef CPG_LOOP_WORKSPACE_H
#define CPG_LOOP_WORKSPACE_H

#include "mex/handle/intercept/evaluator.h"
#include "mex/handle/resident/resident.h"
#include "program.h"

#include <octave/ov-bool.h>
#include <octave/ov-cell.h>
#include <octave/ov-re-mat.h>
#include <octave/ov-scalar.h>
#include <octave/ov-struct.h>
#include <octave/stack-frame.h>

#pragma GCC visibility push(hidden)

namespace cpgpu {

EXPOSE(fields_of_struct, &octave_scalar_struct::m_map);

namespace loops {

// The numbers of the host types that a program looks into. They are set before one runs.
inline struct { int number, truth, matrix, range, structure, cell; } types;

inline double &number_in(const octave_value &x) {
  return static_cast<octave_scalar *>(x.internal_rep())->scalar_ref();
}
// Null unless it is a full gpuarray.
inline array_value *device_in(const octave_value &x) {
  return x.type_id() == device_type_id ? static_cast<array_value *>(x.internal_rep()) : nullptr;
}
// The gpuarray whose image tiny steps would use for a value, or null.
inline array_value *imaged_in(const octave_value &x) {
  const octave_value *copy = is_resident(x) ? resident_of(x).sole_copy() : &x;
  return copy ? device_in(*copy) : nullptr;
}
// Whether working on it, or letting go of it, is sure to run none of the user's code.
inline bool is_inert(const octave_value &x) {
  return is_listed(x.get_rep()) || is_resident(x) || x.is_undefined();
}

class workspace {
public:
  workspace(tree_evaluator &evaluator, program &text)
      : names(text.names), m_frame(evaluator.get_current_stack_frame()), m_slots(names.size()) {}

  std::deque<name> &names;
  const octave::stack_frame *frame() const { return m_frame.get(); }

  // Null if it has no value. The pointer is good until `doubt`.
  octave_value *variable(int number) {
    slot &own = m_slots[number];
    if (own.doubts != m_doubts) find(number);
    return own.value;
  }
  // For when other code has run, which may have moved the variables.
  void doubt() { m_doubts++; }
  void assign(int number, const octave_value &value) {
    m_frame->assign(names[number].symbol, value);
    doubt();
  }
  void assign(int number, octave_value::assign_op operation, const std::string &kinds,
              const subscripts &levels, const octave_value &value) {
    m_frame->assign(operation, names[number].symbol, kinds, levels, value);
  }
  void read(int number, const std::string &kinds, const subscripts &levels) const {
    m_frame->value(names[number].symbol, kinds, levels);
  }

  // Null unless `owner` is a scalar struct with that field.
  static octave_value *field(const octave_value &owner, const std::string &name) {
    if (owner.type_id() != types.structure) return nullptr;
    octave_scalar_map &map =
        static_cast<octave_scalar_struct *>(owner.internal_rep())->*member(fields_of_struct());
    const auto found = map.seek(name);
    return found == map.end() ? nullptr : &map.contents(found);
  }
  // A variable or its fields, with the structs on the way made its own. Null for any other place.
  octave_value *to_write(const step &place) {
    if (place.kind == step::variable) return variable(place.name);
    octave_value *owner = place.kind == step::field ? to_write(place.parts[0]) : nullptr;
    if (!owner || owner->type_id() != types.structure) return nullptr;
    owner->make_unique();
    return field(*owner, place.text);
  }

private:
  struct slot {
    octave_value *value = nullptr;
    uint64_t doubts = 0;
  };

  // Asking for the place of a name that has no value could move the others.
  void find(int number) {
    slot &own = m_slots[number];
    const octave::symbol_record &symbol = names[number].symbol;
    own.value = own.value || m_frame->is_defined(symbol) ? &m_frame->varref(symbol) : nullptr;
    if (own.value && own.value->is_undefined()) own.value = nullptr;
    own.doubts = m_doubts;
  }

  const std::shared_ptr<octave::stack_frame> m_frame;
  std::vector<slot> m_slots;
  uint64_t m_doubts = 1;
};

// Overwrites an inert value.
inline void store_number(octave_value &place, double value) {
  if (place.type_id() == types.number && place.get_count() == 1)
    number_in(place) = value;
  else
    place = value;
}

} // namespace loops
} // namespace cpgpu

#pragma GCC visibility pop

#endif
