// Calls of functions that have a resident argument or, under `cpgpu.auto`, a large one or a large
// result. policy.cc says which handler each function has.
#include "placement.h"

#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/symtab.h>

namespace cpgpu {

namespace {

bool is_seeded;

bool is_own(const octave_value &function) {
  return function.is_user_function() && is_own_file(function.function_value()->fcn_file_name());
}

// A function of the package takes gpuarrays as it is.
bool has_own_method(const std::string &name) {
  static std::unordered_map<std::string, bool> answers;
  const auto [answer, is_new] = answers.try_emplace(name);
  if (!is_new) return answer->second;
  return answer->second = is_composed(name) || is_own(method_of(name, "gpuarray")) ||
                          is_own(symbols().find_function(name));
}

bool is_hidden_by_user(const std::string &name) {
  const octave_value function = symbols().find_function(name);
  return is_foreign(function) && !is_own(function);
}

// The user's code must not be given gpuarrays.
bool is_users_code(const octave_value &value) {
  if (!value.is_function_handle())
    return value.isobject() && !is_resident(value) && !is_strel(value);
  octave_fcn_handle *handle = value.fcn_handle_value();
  return !handle->is_simple() || is_foreign(symbols().find_function(handle->fcn_name()));
}

// The product of the numbers in arguments `first` on, as `zeros` reads them.
octave_idx_type requested_count(const values &arguments, octave_idx_type first) {
  double count = 1;
  octave_idx_type lengths = 0;
  for (octave_idx_type k = first; k < arguments.length() && !arguments(k).is_string(); k++) {
    const octave_value &given = arguments(k);
    if (!given.isnumeric() || given.numel() > CPG_MAX_RANK || given.iscomplex()) return 0;
    lengths += given.numel();
    if (given.is_scalar_type()) {
      count *= given.double_value();
      continue;
    }
    const NDArray numbers = given.array_value();
    for (octave_idx_type i = 0; i < numbers.numel(); i++) count *= numbers(i);
  }
  if (lengths == 1) count *= count;
  return count > 0 ? as_count(count) : 0;
}

octave_idx_type largest_count(const values &arguments) {
  octave_idx_type count = 0;
  const octave_value *previous = nullptr;
  for (octave_idx_type k = 0; k < arguments.length(); k++) {
    if (arguments(k).issparse()) return host_work;
    if (!is_full(arguments(k))) continue;
    count = std::max(count, arguments(k).numel());
    if (previous && arguments.length() <= 3)
      count = std::max(count, broadcast_count(*previous, arguments(k)));
    previous = &arguments(k);
  }
  return count;
}

octave_idx_type grown_count(const diversion &call) {
  const values &given = call.arguments;
  if (given.empty() || largest_count(given) == host_work) return host_work;
  auto count = static_cast<double>(stored_count(given(0)));
  if (call.name == "repmat")
    count *= static_cast<double>(requested_count(given, 1));
  else if (call.name == "linspace")
    count *= given.length() == 3 ? std::sqrt(static_cast<double>(requested_count(given, 2))) : 100;
  else if (given.length() == 1)
    count = std::pow(count, std::max(call.wanted, 2));
  else
    for (octave_idx_type k = 1; k < given.length(); k++)
      count *= static_cast<double>(stored_count(given(k)));
  return as_count(count);
}

diversion with(const diversion &call, const values &arguments) {
  return {call.name, call.command, arguments, call.wanted, call.host};
}

// Sorting so many triplets is worth the way back for the sparse result. Only the host keeps NZMAX.
bool assembles_many(const diversion &call, octave_idx_type count) {
  constexpr octave_idx_type launches = 16;
  return count / launches >= least_elements && call.name == "sparse" &&
         (call.arguments.length() == 3 || call.arguments.length() == 5);
}

// The package's method, or else the command.
values offer(const diversion &call, octave_idx_type count) {
  if (are_plain(call.arguments)) return compute_plainly(call);
  const bool has_resident =
      any_of(call.arguments, [](const octave_value &x) { return is_resident(x) && !is_lookup(x); });
  if (!has_resident && count < least_elements) return call.host(call.arguments);
  // The commands take text for its codes.
  if (call.arguments(0).is_string()) count = host_work;
  const bool by_method = has_own_method(call.name);
  if (!by_method && !(call.command && call.command->role == CPG_PLAIN) &&
      !(has_resident && assembles_many(call, count)))
    count = host_work;
  if (count != host_work && ((by_method && any_of(call.arguments, is_users_code)) ||
                             is_hidden_by_user(call.name) || has_element_method(call.name)))
    return call.host(call.arguments);
  const auto on_device = [&](const values &given) {
    return by_method ? call_function(call.name, given, call.wanted) : compute(with(call, given));
  };
  const auto on_host = [&](const values &given) {
    values results = call.host(given);
    if (cpg_profiling && any_of(given, is_large) && !is_small_algebra(given))
      profile_fallback(call.name);
    return results;
  };
  return placed(call.arguments, count, on_device, on_host);
}

} // namespace

bool may_draw_on_device() { return standing_in == 0 || (is_automatic && !is_seeded); }

void note_seeding() { is_seeded = true; }

values place(const diversion &call) { return offer(call, largest_count(call.arguments)); }

values place_by_first(const diversion &call) {
  if (!is_full(call.arguments(0))) return offer(call, host_work);
  if (is_large(call.arguments(0)) || !any_of(call.arguments, is_resident))
    return offer(call, call.arguments(0).numel());
  values arguments = call.arguments;
  for (octave_idx_type k = 1; k < arguments.length(); k++) arguments(k) = gathered(arguments(k));
  return offer(with(call, arguments), arguments(0).numel());
}

values place_by_result(const diversion &call) { return offer(call, grown_count(call)); }

values place_algebra(const diversion &call) {
  return is_small_algebra(call.arguments) ? offer(call, host_work) : place(call);
}

// Where Octave has no such function, the method is the only way.
values place_toolbox(const diversion &call) {
  if (symbols().find_function(call.name).is_defined()) return place(call);
  if (!any_of(call.arguments, is_resident)) return call.host(call.arguments);
  const octave_idx_type count = largest_count(call.arguments);
  return changed(call_function(call.name, for_device(call.arguments), call.wanted),
                 [&](const octave_value &x) { return from_device(x, 0, count); });
}

values place_mapper(const diversion &call) {
  const values &given = call.arguments;
  if (given.length() != 1 || is_resident(given(0)) || !is_full(given(0)) || !is_large(given(0)))
    return call.host(given);
  return placed(given, given(0).numel(), call.host, call.host);
}

// Only the device broadcasts the inputs.
values place_elements(const diversion &call) {
  const values &given = call.arguments;
  bool suits = given.length() >= 2 && given(0).is_function_handle();
  for (octave_idx_type k = 1; k < given.length() && suits; k++)
    suits = is_full(given(k)) && given(k).dims() == given(1).dims();
  if (!any_of(given, is_resident) && !(suits && is_large(given(1)))) return call.host(given);
  const auto on_device = [&](const values &moved) { return map_elements(with(call, moved)); };
  return placed(given, suits && is_large(given(1)) ? given(1).numel() : host_work, on_device,
                call.host);
}

values place_parts(const diversion &call) {
  octave_idx_type count = 0;
  for (octave_idx_type k = 0; k < call.arguments.length() && count != host_work; k++) {
    const octave_value &part = call.arguments(k);
    if (part.iscell()) return call.host(call.arguments);
    count = is_full(part) ? count + part.numel() : host_work;
  }
  const auto on_device = [&](const values &given) { return compute(with(call, given)); };
  return placed(call.arguments, count, on_device, call.host);
}

values place_creation(const diversion &call) {
  values arguments = call.arguments;
  const octave_idx_type last = arguments.length() - 1;
  const bool has_example = last >= 1 && arguments(last - 1).is_string();
  if (has_example && is_resident(arguments(last))) {
    cpg_dtype dtype = held(arguments(last)).dtype();
    if (arguments(last).isreal()) dtype = cpg_real_dtype(dtype);
    arguments(last) = host_example(dtype, true);
  }
  if (any_of(arguments, is_resident)) arguments = gathered(arguments);
  const bool draws = call.name[0] == 'r';
  const octave_idx_type count = requested_count(arguments, 0);
  if (count < least_elements) return call.host(arguments);
  if (!is_automatic && !draws) return create_blank(with(call, arguments));
  if (!is_adopting()) return call.host(arguments);
  const auto on_device = [&](const values &) {
    return run_or_raise(call.command, operands_of(values(arguments).append(ovl("gpuArray"))));
  };
  return placed(values(), has_example || (draws && is_seeded) ? host_work : count, on_device,
                [&](const values &) { return call.host(arguments); });
}

octave_value map_resident(const octave_base_value &x,
                          const std::function<octave_value(const octave_value &)> &change) {
  const auto work = [&](const few<1> &given) { return change(given(0)); };
  return placed(few<1>{{shared(x)}}, x.numel(), work, work);
}

} // namespace cpgpu
