// Which side does a piece of work. Sizes and structure decide, and never a time, so reruns agree.
//
// The arguments are `values` or, for an operator, `few`: making a list costs as much as recording
// the operation does. Work gives `values`, or one value.
#ifndef CPG_PLACEMENT_H
#define CPG_PLACEMENT_H

#include "resident.h"

#include <octave/unwind-prot.h>

#include <array>

#pragma GCC visibility push(hidden)

namespace cpgpu {

template <size_t Count> struct few {
  std::array<octave_value, Count> items;

  octave_idx_type length() const { return Count; }
  octave_value &operator()(octave_idx_type k) { return items[k]; }
  const octave_value &operator()(octave_idx_type k) const { return items[k]; }
};

template <typename Change> octave_value changed(const octave_value &value, Change change) {
  return change(value);
}

// The gpuarray of a full host or resident array.
octave_value moved(const octave_value &value);
// The resident array of a result of work on `count` elements. It begins with this debt.
octave_value from_device(const octave_value &result, cost debt, int64_t count);

// Runs work for residents that involves gpuarrays, and gives false if it raised.
template <typename Work> bool stand_in(Work work) {
  const octave::unwind_protect_var<int> depth(standing_in, standing_in + 1);
  try {
    work();
    return true;
  } catch (const octave::execution_exception &problem) {
    // The host cannot take over traced work.
    if (cpg_taping &&
        (problem.identifier() == "Octave:bad-alloc" || problem.identifier() == "cpgpu:device"))
      throw;
    return false;
  }
}

// Small work follows its data, until that has cost as much as fetching it would.
template <typename List> bool follows_data(const List &arguments, cost &debt) {
  const auto needs_upload = [](const octave_value &x) {
    return x.numel() > 1 && is_full(x) && !x.is_range() &&
           !(is_resident(x) && resident_of(x).is_on_device());
  };
  bool has_absent = false;
  for (octave_idx_type k = 0; k < arguments.length(); k++) {
    if (!is_resident(arguments(k)) || resident_of(arguments(k)).is_on_host()) continue;
    if (!resident_of(arguments(k)).can_wait(any_of(arguments, needs_upload) ? cost_of_upload : 1))
      return false;
    has_absent = true;
    debt = std::max(debt, resident_of(arguments(k)).debt());
  }
  return has_absent;
}

template <typename List> List for_device(List given) {
  for (octave_idx_type k = 0; k < given.length(); k++) {
    const octave_value &value = std::as_const(given)(k);
    if (is_resident(value))
      given(k) = operand_form(value.get_rep());
    else if (!value.is_scalar_type() && is_full(value) && is_large(value) && value.numel() > 1)
      given(k) = moved(value);
  }
  for (octave_idx_type k = 0; k < given.length() && !any_of(given, is_device); k++)
    if (is_full(given(k))) given(k) = moved(given(k));
  return given;
}

template <typename List, typename Work, typename Results>
bool ran_on_device(const List &arguments, octave_idx_type count, cost debt, const Work &work,
                   Results &results) {
  return fits_device(count) && stand_in([&] {
           results = changed(work(for_device(arguments)),
                             [&](const octave_value &x) { return from_device(x, debt, count); });
         });
}

// Runs work on `count` elements where it is faster. `on_device` is given gpuarrays in place of the
// large arguments, and at least one; `on_host` is given host arrays. Large results are resident.
template <typename List, typename OnDevice, typename OnHost>
auto placed(List arguments, octave_idx_type count, const OnDevice &on_device,
            const OnHost &on_host) {
  decltype(on_host(arguments)) results;
  cost debt = 0;
  const bool is_plain = are_plain(arguments);
  if (cpg_taping && any_of(arguments, holds_traced)) {
    if (ran_on_device(arguments, std::max<octave_idx_type>(count, 0), debt, on_device, results))
      return results;
    for (octave_idx_type k = 0; k < arguments.length(); k++) arguments(k) = looked_at(arguments(k));
    results = on_host(arguments);
    refuse_host_results("", results);
    return results;
  }
  if (!is_plain && count != host_work &&
      (count >= least_elements || follows_data(arguments, debt)) &&
      ran_on_device(arguments, count, debt, on_device, results))
    return results;
  for (octave_idx_type k = 0; k < arguments.length(); k++) arguments(k) = gathered(arguments(k));
  results = on_host(arguments);
  return is_plain ? results : changed(results, as_resident);
}

} // namespace cpgpu

#pragma GCC visibility pop

#endif
