// arrayfun with device arguments: one kernel if the function can be one, and else the host's.
#include "mex/handle/intercept/intercept.h"
#include "translator.h"

#include <octave/oct-string.h>

namespace cpgpu {
namespace {

struct request {
  values inputs, options;
  bool uniform = true;
  octave_value handler; // of errors
  cpg_shape shape = {2, {1, 1}};
  bool conforms = true, numeric = true;
};

// As on the host, options are pairs at the end, and their names may be cut short.
request read_request(const values &arguments) {
  request asked;
  octave_idx_type end = arguments.length();
  for (; end > 3 && arguments(end - 2).is_string(); end -= 2) {
    const std::string name = arguments(end - 2).string_value();
    const size_t length = std::max<size_t>(name.size(), 2);
    if (octave::string::strncmpi(name, "uniformoutput", length))
      asked.uniform = gathered(arguments(end - 1)).bool_value();
    else if (octave::string::strncmpi(name, "errorhandler", length))
      asked.handler = arguments(end - 1);
    else
      asked.numeric = false;
  }
  asked.inputs = arguments.slice(1, end - 1);
  asked.options = gathered(arguments.slice(end, arguments.length() - end));
  for (octave_idx_type k = 0; k < asked.inputs.length(); k++) {
    const octave_value &input = asked.inputs(k);
    cpg_shape shape;
    asked.conforms = asked.conforms && shape_from(input.dims(), &shape) &&
                     cpg_broadcast_shapes(&asked.shape, &shape, &asked.shape) == CPG_OK;
    asked.numeric &=
        input.numel() == 1 || is_device(input) || input.isnumeric() || input.islogical();
  }
  return asked;
}

// The host's copy of `input` broadcast to `shape`: all of it, or else the one `element`.
octave_value spread(const octave_value &input, const cpg_shape &shape, int64_t element) {
  if (input.numel() == 1) return gathered(input);
  const dim_vector size = input.dims().redim(shape.rank);
  values subscripts;
  for (int axis = 0; axis < shape.rank; axis++) {
    const int64_t length = shape.dims[axis];
    if (element >= 0) {
      subscripts.append(static_cast<double>(element % length % size(axis) + 1));
      element /= length;
    } else {
      subscripts.append(size(axis) == length ? octave_value(octave_value::magic_colon_t)
                                             : octave_value(RowVector(length, 1)));
    }
  }
  octave_value whole = element >= 0 ? input : gathered(input);
  return gathered(whole.index_op(subscripts));
}

values on_host(const diversion &call, const request &asked, int64_t element = -1) {
  give_up_if_standing_in();
  values arguments = call.arguments(0);
  for (octave_idx_type k = 0; k < asked.inputs.length(); k++)
    arguments.append(values(spread(asked.inputs(k), asked.shape, element)));
  return call.host(arguments.append(asked.options));
}

// To cp a whole double is an int, so one element may give an int64 and the next a fraction. The
// host would round that to the first one's class.
octave_value joined_for_numpy(Cell each) {
  each = changed(each, [](const octave_value &x) { return gathered(x); });
  const octave_value *first = each.data(), *end = first + each.numel();
  if (first->is_int64_type() && std::any_of(first, end, std::mem_fn(&octave_value::isfloat)))
    each = changed(each, [](const octave_value &x) { return x.isnumeric() ? x.as_double() : x; });
  return call_function("arrayfun", ovl(call_function("str2func", ovl("@(c) c{1}"), 1)(0), each),
                       1)(0);
}

values on_host_with_numpy(const diversion &call, request asked) {
  asked.options.append(ovl("UniformOutput", false));
  values results = on_host(call, asked);
  for (octave_idx_type k = 0; k < results.length(); k++)
    if (results(k).iscell()) results(k) = joined_for_numpy(results(k).cell_value());
  return results;
}

// Results that are not numbers could not have stayed on the device, so they are only a read.
values finish_on_host(const diversion &call, const request &asked, const std::string &why,
                      bool uses_cp = false) {
  values results = uses_cp ? on_host_with_numpy(call, asked) : on_host(call, asked);
  bool counted = why.empty();
  for (octave_idx_type k = 0; k < results.length(); k++) {
    if (!is_device(results(k)) && !results(k).isnumeric() && !results(k).islogical()) continue;
    if (!counted) count_fallback(call.name, why, "write that part another way");
    counted = true;
    results(k) = uploaded(results(k));
  }
  return results;
}

obstacle obstacle_of(const cpg_stop &stop, const origin &where) {
  switch (stop.cause) {
  case CPG_STOP_UNDEFINED: return {"a value that is empty or undefined"};
  case CPG_STOP_TYPE: return {"an operation on these classes"};
  case CPG_STOP_NAN: return {"NaN as a truth value", true};
  case CPG_STOP_INDEX: return {"a subscript that picks no single element", true};
  case CPG_STOP_RANGE: return {"a range with these bounds"};
  case CPG_STOP_CLASSES: return {"results of these different classes"};
  case CPG_STOP_SIZE: return {"so many combinations of classes, or so many captured values"};
  default: return where.stop;
  }
}

std::string explain(const obstacle &cause, const origin *where) {
  std::string place;
  if (where && where->line > 0)
    place = " (line " + std::to_string(where->line) + " of " +
            (where->function.empty() ? "an anonymous function" : where->function) + ")";
  return "a kernel cannot have " + cause.construct + place;
}

translator translation_of(const diversion &call, const request &asked, numpy_use &cp) {
  for (;;) try {
      return {call.arguments(0), asked.inputs, cpg_shape_count(&asked.shape), call.wanted, cp};
    } catch (const start_again &) {
      continue;
    }
}

cpg_stop run(const translator &translated, const cpg_shape &shape, values &results) {
  results.resize(translated.output_count);
  const cpg_procedure procedure = {&cpg_octave_rules,
                                   translated.steps.data(),
                                   translated.scalars.data(),
                                   translated.arrays.data(),
                                   static_cast<int>(translated.steps.size()),
                                   static_cast<int>(translated.scalars.size()),
                                   static_cast<int>(translated.arrays.size()),
                                   translated.output_count,
                                   shape};
  cpg_array *outputs[CPG_MOST_OUTPUTS];
  cpg_stop stop;
  for (const cpg_array *x : translated.arrays) refuse_traced(x);
  check(cpg_run_procedure(&procedure, outputs, &stop), "arrayfun");
  for (int k = 0; stop.cause == CPG_STOP_NONE && k < procedure.output_count; k++)
    results(k) = adopt(outputs[k]);
  return stop;
}

// As `joined_for_numpy` does. Gives whether the procedure has changed, and must run again.
bool widen_mixed(translator &translated, const values &results, int count) {
  bool has_changed = false;
  for (int k = 0; k < count; k++) {
    if (cpg_dtype_of(array_of(results(k).get_rep())) != CPG_INT64) continue;
    cpg_scope s = cpg_open_scope();
    cpg_array *any = cpg_in_reduce_all(&s, CPG_ANY, array_of(results(count + k).get_rep()));
    bool is_mixed = false;
    check(cpg_close_and_read(&s, any, CPG_BOOL, &is_mixed), "arrayfun");
    if (is_mixed) translated.widen(k);
    has_changed |= is_mixed;
  }
  return has_changed;
}

} // namespace

values map_elements(const diversion &call) {
  const request asked = read_request(call.arguments);
  if (asked.inputs.empty() || !asked.conforms || !asked.uniform || !asked.numeric)
    return call.host(gathered(call.arguments));
  if (cpg_shape_count(&asked.shape) == 0) return finish_on_host(call, asked, "");
  // With no elements, the host only checks the options.
  if (asked.handler.is_defined() && !asked.handler.is_function_handle())
    call.host(ovl(call.arguments(0), Matrix()).append(asked.options));
  std::string why;
  numpy_use cp;
  try {
    if (call.wanted > CPG_MOST_OUTPUTS) throw obstacle{"so many outputs"};
    translator translated = translation_of(call, asked, cp);
    const int count = std::max(call.wanted, 1);
    values results;
    cpg_stop stop = run(translated, asked.shape, results);
    if (stop.cause == CPG_STOP_NONE && cp.is_met && widen_mixed(translated, results, count))
      stop = run(translated, asked.shape, results);
    if (stop.cause == CPG_STOP_NONE) return results.slice(0, count);
    const origin &where = translated.origins[stop.step];
    const obstacle cause = obstacle_of(stop, where);
    // The host raises its own error at once, with no need to work through the elements before.
    // An element that might not raise must not be tried: it would print, or count, twice.
    if (cause.is_error && stop.element > 0 && asked.handler.is_undefined())
      on_host(call, asked, stop.element);
    why = explain(cause, stop.element < 0 ? nullptr : &where);
  } catch (const obstacle &cause) {
    why = explain(cause, nullptr);
  }
  return finish_on_host(call, asked, why, cp.is_met);
}

} // namespace cpgpu
