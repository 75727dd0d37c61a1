// The host fallback and its ledger.
#include "intercept.h"
#include "mex/handle/values/held_value.h"

namespace cpgpu {
namespace {

struct entry {
  std::string name;
  int64_t count;
  bool warned;
};

std::vector<entry> ledger;
cpg_fallback_mode mode = CPG_FALLBACK_WARN;

struct explanation {
  std::string cause, remedy;
};

explanation explain(const std::string &name, const values &arguments) {
  if (any_of(arguments, std::mem_fn(&octave_value::issparse)))
    return {" for a sparse operand", "use full (A) if that fits, or keep this step on the host"};
  const char *const remedy = "move the call out of loops, or gather its arguments once";
  if (arguments.empty() ||
      !(find_command(name, CPG_PLAIN) || method_of(name, "gpuarray").is_user_function()))
    return {"", remedy};
  std::string classes;
  for (octave_idx_type k = 0; k < arguments.length(); k++) {
    const octave_value &x = arguments(k);
    classes += (k > 0 ? ", " : "") + x.dims().str() + " ";
    classes += is_device(x) ? cpg_class_name(held(x).dtype()) : x.class_name();
  }
  return {" for these arguments (" + classes + ")", std::string("try another form, or ") + remedy};
}

// The message names the function that the user called, which may have called this one.
template <typename Explain> void count(const std::string &name, Explain why) {
  if (standing_in > 0) return;
  auto found = std::find_if(ledger.begin(), ledger.end(),
                            [&](const entry &known) { return known.name == name; });
  if (found == ledger.end()) found = ledger.insert(found, {name, 0, false});
  found->count++;
  if (cpg_profiling) profile_fallback(name);
  if (mode == CPG_FALLBACK_ALLOW ||
      (mode == CPG_FALLBACK_WARN && std::exchange(found->warned, true)))
    return;
  const std::string called = function_called_by_user();
  const bool is_inner = !called.empty() && called != name;
  const explanation said = why(is_inner ? "its call of " + name : "this call");
  const char *const subject = (is_inner ? called : name).c_str();
  if (mode == CPG_FALLBACK_ERROR)
    error_with_id("cpgpu:fallback",
                  "%s: %s, and host fallbacks are forbidden; "
                  "gather its arguments, or use cpgpu.fallback (\"allow\")",
                  subject, said.cause.c_str());
  warning_with_id("cpgpu:fallback", "%s: %s, so it ran on the host; %s", subject,
                  said.cause.c_str(), said.remedy.c_str());
}

} // namespace

void count_fallback(const std::string &name, const octave_value_list &arguments) {
  count(name, [&](const std::string &call) {
    const explanation said = explain(name, arguments);
    return explanation{call + " has no device version" + said.cause, said.remedy};
  });
}

void count_fallback(const std::string &name, const std::string &cause, const char *remedy) {
  count(name, [&](const std::string &) { return explanation{cause, remedy}; });
}

octave_value_list fell_back(const std::string &name, const octave_value_list &results,
                            const octave_value_list &arguments) {
  if (any_of(arguments, holds_traced)) refuse_host_results(name, results);
  count_fallback(name, arguments);
  return changed(results, uploaded);
}

octave_value_list fall_back(const std::string &name, const octave_value_list &arguments,
                            int wanted) {
  refuse_numpy(name, arguments);
  give_up_if_standing_in();
  const octave_value_list on_host = with_host_classes(looked_at(arguments, true));
  return fell_back(name, call_function(name, on_host, wanted), arguments);
}

} // namespace cpgpu

cpg_fallback_mode cpg_get_fallback_mode(void) { return cpgpu::mode; }

void cpg_set_fallback_mode(cpg_fallback_mode mode) { cpgpu::mode = mode; }

bool cpg_fallback_at(int k, const char **name, int64_t *count) {
  if (k < 0 || static_cast<size_t>(k) >= cpgpu::ledger.size()) return false;
  *name = cpgpu::ledger[k].name.c_str();
  *count = cpgpu::ledger[k].count;
  return true;
}
