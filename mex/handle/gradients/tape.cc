// `__cpgpu_tape__ (VERB, ...)`, on which the gradients of inst/+cpgpu stand. Its arrays come in
// *trees*: an array, or cells and structs of trees.
//
//   tape = ("open")                    starts recording; clearing `tape` stops that too
//   ("close", tape)
//   x = ("watch", tape, x)             its floating arrays, moved to the device and traced
//   [y, tape, x, given] = ("record", name, f, which, args)
//                                      those three around `f (args{:})`. The cell `x` has the
//                                      arguments `which` as they were traced, and `given` as they
//                                      came
//   dx = ("gradient", tape, y, dy, x, how, like)
//                                      `dy = []` asks for a real scalar `y`. `how` is "keep",
//                                      "trace" or "last". Where `like`, if given, has a host array,
//                                      so has `dx`
//   y = ("result", y, like)            `y` on the host, if all of `like` is there
//   x = ("stop", x)                    constants with the same values
//   tf = ("traced", x, ...)
//   tf = ("recording"), tf = ("numpy", x)
//   y = ("full", y)                    with its diagonal matrices full, as "gradient" needs them
//   y = ("attach", name, y, x, back)   gives `y` the rule `dx = back (dy)`. With a sixth argument,
//                                      only the arrays of `y` that are traced already get it
//   tape = ("segment")                 see `cpg_open_segment`
//   used = ("used", tape, y)           closes it, and gives a cell of the arrays that `y` needed
//   ("rewatch", tape, used)            traces those where they are
//   names = ("unaccounted")            the operations that lack a rule, and a reason for that
#include "mex/handle/resident/resident.h"
#include "mex/sparse_values.h"

#include <octave/interpreter.h>
#include <octave/oct-map.h>

namespace cpgpu {
namespace gradients {
namespace {

constexpr char identifier[] = "cpgpu:gradient";

const cpg_capsule_kind tape_kind = {
    "tape", [](void *tape) { cpg_free_tape(static_cast<cpg_tape *>(tape)); }};

using leaves = std::vector<octave_value>;

// Calls `change (leaf, other)` with what `other` has in each leaf's place. That is undefined below
// an empty array.
template <typename Change>
octave_value mapped(const octave_value &tree, const octave_value &other, Change &change) {
  if (!tree.iscell() && !tree.isstruct()) return change(tree, other);
  const bool is_given = other.is_defined() && !other.isempty();
  if (is_given && (tree.iscell() ? !other.iscell() : !other.isstruct()))
    error_with_id(identifier, "cpgpu: the gradient of a %s must be one too, not a %s",
                  tree.class_name().c_str(), other.class_name().c_str());
  if (is_given && other.numel() != tree.numel())
    error_with_id(identifier, "cpgpu: the gradient of a %s %s cannot be %s",
                  tree.dims().str().c_str(), tree.class_name().c_str(), other.dims().str().c_str());
  const auto each = [&](const Cell &items, const Cell &others) {
    Cell result(items.dims());
    for (octave_idx_type k = 0; k < items.numel(); k++)
      result.xelem(k) = mapped(items.xelem(k), is_given ? others.xelem(k) : octave_value(), change);
    return result;
  };
  if (tree.iscell()) return each(tree.cell_value(), is_given ? other.cell_value() : Cell());
  octave_map map = tree.map_value();
  const octave_map others = is_given ? other.map_value() : octave_map();
  for (auto field = map.begin(); field != map.end(); field++) {
    const std::string name = map.key(field);
    if (is_given && !others.isfield(name))
      error_with_id(identifier, "cpgpu: a gradient lacks the field \"%s\"", name.c_str());
    map.contents(field) = each(map.contents(field), is_given ? others.contents(name) : Cell());
  }
  return map.numel() == 1 ? octave_value(map.checkelem(0)) : octave_value(map);
}

template <typename Change> octave_value mapped(const octave_value &tree, Change change) {
  auto with_other = [&](const octave_value &leaf, const octave_value &) { return change(leaf); };
  return mapped(tree, octave_value(), with_other);
}

template <typename Visit>
void visit(const octave_value &tree, const octave_value &other, Visit see) {
  auto unchanged = [&](const octave_value &leaf, const octave_value &given) {
    see(leaf, given);
    return leaf;
  };
  mapped(tree, other, unchanged);
}

// Null unless the leaf is a floating array on the device.
cpg_array *floating_elements(const octave_value &leaf) {
  cpg_array *x = elements_of(leaf);
  return x && cpg_is_floating(cpg_dtype_of(x)) ? x : nullptr;
}

std::vector<cpg_array *> arrays_in(const octave_value &tree) {
  std::vector<cpg_array *> arrays;
  visit(tree, octave_value(), [&](const octave_value &leaf, const octave_value &) {
    arrays.push_back(floating_elements(leaf));
  });
  return arrays;
}

// A floating array as a device value that has all its elements in one array. The rest pass.
octave_value on_device(const octave_value &leaf) {
  if (!leaf.isfloat() || leaf.type_id() == device_type_id) return leaf;
  octave_value moved = expanded(is_resident(leaf) ? resident_of(leaf).on_device() : uploaded(leaf));
  if (cpg_sparse *a = cpg_value_sparse(as_c_value(moved))) check(cpg_sparse_list(a), "gpuarray");
  return moved;
}

octave_value without_compact(const octave_value &tree) { return mapped(tree, expanded); }

// A gpuarray with the elements of `gradient` that go with those of `model`; undefined for zeros.
octave_value gradient_for(const octave_value &model, const octave_value &gradient,
                          const char *name) {
  if (gradient.is_undefined() || gradient.isempty() || !floating_elements(model))
    return octave_value();
  if (!gradient.isnumeric() && !gradient.islogical())
    error_with_id(identifier, "%s: a gradient must be numeric, not a %s", name,
                  gradient.class_name().c_str());
  const bool are_vectors = is_numpy(&model.get_rep()) && model.dims().isvector() &&
                           gradient.dims().isvector() && model.numel() == gradient.numel();
  if (gradient.dims() != model.dims() && !are_vectors)
    error_with_id(identifier, "%s: the gradient of a %s array cannot be %s", name,
                  model.dims().str().c_str(), gradient.dims().str().c_str());
  const octave_value given = on_device(uploaded(gradient));
  cpg_sparse *pattern = cpg_value_sparse(as_c_value(model));
  cpg_sparse *sparse = cpg_value_sparse(as_c_value(given));
  cpg_scope s = cpg_open_scope();
  cpg_array *x = elements_of(given);
  if (sparse) CPG_DO(&s, cpg_sparse_list(sparse));
  if (sparse && pattern)
    x = CPG_IN(&s, cpg_sparse_elements, sparse, cpg_sparse_places(pattern));
  else if (sparse)
    x = CPG_IN(&s, cpg_sparse_to_full, sparse);
  else if (pattern)
    x = cpg_in_take(&s, cpg_in_flatten(&s, x), 0, cpg_sparse_places(pattern));
  check(cpg_close_scope(&s, x, &x), name);
  return adopt(x);
}

cpg_array *borrowed(const octave_value &array) {
  return array.is_defined() ? array_of(array.get_rep()) : nullptr;
}

// Takes over the references.
leaves adopted(const std::vector<cpg_array *> &arrays) {
  leaves owners;
  for (cpg_array *x : arrays) owners.push_back(x ? adopt(x) : octave_value());
  return owners;
}

octave_value zeros_for(const octave_value &leaf) {
  if (!leaf.isnumeric() && !leaf.islogical()) return Matrix();
  cpg_array *x = floating_elements(leaf);
  if (!x) return NDArray(leaf.dims(), 0);
  const cpg_shape shape = cpg_shape_of(x);
  check(cpg_zeros(cpg_real_dtype(cpg_dtype_of(x)), &shape, &x), "gpuarray");
  return with_elements(leaf, borrowed(adopt(x)));
}

octave_value brought_home(const octave_value &leaf) {
  return is_device(leaf) && !holds_traced(leaf) ? gathered(leaf) : leaf;
}

// A rule that is Octave code.
struct rule_in_octave {
  std::string name;
  octave_value y, x, back;
  int holders = 0;
};

// Of a rule, on its way through the core. Never destroyed: at exit, Octave has gone before statics.
auto &thrown = *new std::exception_ptr;

void call_rule(cpg_scope *s, const cpg_backward *b, const rule_in_octave &rule) {
  int k = 0;
  const octave_value dy = mapped(rule.y, [&](const octave_value &leaf) {
    cpg_array *given = b->given[k++];
    return given ? with_elements(leaf, given) : zeros_for(leaf);
  });
  const octave_value_list results = the_interpreter().feval(rule.back, ovl(dy), 1);
  if (results.empty() || results(0).is_undefined())
    error_with_id(identifier, "%s: its rule gave no gradient", rule.name.c_str());
  refuse_stray_reads();
  k = 0;
  visit(rule.x, results(0), [&](const octave_value &leaf, const octave_value &dx) {
    const octave_value own =
        b->wanted[k] ? gradient_for(leaf, dx, rule.name.c_str()) : octave_value();
    CPG_DO(s, cpg_add_gradient(b, k, borrowed(own)));
    k++;
  });
}

rule_in_octave *rule_at(const void *parameters) {
  return *static_cast<rule_in_octave *const *>(parameters);
}

void pull_by_octave(cpg_scope *s, const cpg_backward *b) {
  try {
    call_rule(s, b, *rule_at(b->parameters));
  } catch (...) {
    thrown = std::current_exception();
    s->status = CPG_ERROR_ARGUMENT;
  }
}

void hold_rule(const void *parameters, int change) {
  if ((rule_at(parameters)->holders += change) == 0) delete rule_at(parameters);
}

cpg_tape *tape_in(const octave_value &value) {
  void **tape = cpg_value_capsule(as_c_value(value), &tape_kind);
  if (!tape) error("__cpgpu_tape__: expected a tape");
  return static_cast<cpg_tape *>(*tape);
}

const char *locate() {
  static auto &text = *new std::string;
  return succeeds([] { text = describe_call(running_command ? running_command : ""); })
             ? text.c_str()
             : "cpgpu: a call";
}

template <cpg_status (*Open)(cpg_tape **)> values open_tape(const values &) {
  cpg_set_tape_locator(locate);
  if (!cpg_taping) forget_printed();
  cpg_tape *tape = nullptr;
  cpg_results made;
  check(Open(&tape), "cpgpu.grad");
  if (!cpg_results_add_capsule(&made, &tape_kind, tape)) throw std::bad_alloc();
  return made.values.front();
}

values close_tape(const values &given) {
  refuse_stray_reads();
  cpg_close_tape(tape_in(given(1)));
  return values();
}

octave_value watched(cpg_tape *tape, const octave_value &tree, int &count) {
  return mapped(tree, [&](const octave_value &leaf) {
    const octave_value moved = on_device(leaf);
    cpg_array *x = floating_elements(moved);
    if (!x) return leaf;
    count++;
    check(cpg_watch(tape, x, &x), "cpgpu.grad");
    return with_elements(moved, borrowed(adopt(x)));
  });
}

values watch_tree(const values &given) {
  int count = 0;
  return ovl(watched(tape_in(given(1)), given(2), count));
}

// An error or an interrupt destroys the capsule, which closes the tape.
values record_call(const values &given) {
  const std::string name = given(1).string_value();
  const NDArray which = given(3).array_value();
  values arguments(given(4).cell_value());
  const octave_value tape = open_tape<cpg_open_tape>(values())(0);
  Cell traced(1, which.numel()), originals(1, which.numel());
  for (octave_idx_type k = 0; k < which.numel(); k++) {
    if (!(which(k) >= 1 && which(k) <= static_cast<double>(arguments.length())))
      error_with_id("Octave:invalid-fun-call",
                    "%s: argument %.0f is to be differentiated, but there are %d", name.c_str(),
                    which(k), static_cast<int>(arguments.length()));
    octave_value &argument = arguments(static_cast<octave_idx_type>(which(k)) - 1);
    int count = 0;
    originals(k) = argument;
    traced(k) = argument = watched(tape_in(tape), argument, count);
    if (count == 0 && name != "cpgpu.vjp")
      error_with_id(identifier, "%s: argument %.0f holds no floating-point array", name.c_str(),
                    which(k));
  }
  const values results = the_interpreter().feval(given(2), arguments, 1);
  if (results.empty() || results(0).is_undefined())
    error_with_id(identifier, "%s: the function gave no result", name.c_str());
  const octave_value y = without_compact(results(0));
  close_tape(ovl("close", tape));
  return ovl(y, tape, traced, originals);
}

values watch_again(const values &given) {
  for (cpg_array *x : arrays_in(given(2)))
    if (x) check(cpg_watch_in_place(tape_in(given(1)), x), "cpgpu.checkpoint");
  return values();
}

values list_used(const values &given) {
  cpg_tape *segment = tape_in(given(1));
  refuse_stray_reads();
  for (cpg_array *x : arrays_in(given(2))) check(cpg_note_use(x), "cpgpu.checkpoint");
  cpg_close_tape(segment);
  std::list<octave_value> used;
  while (cpg_array *x = cpg_used_by_segment(segment, static_cast<int>(used.size())))
    used.push_back(adopt(cpg_retain(x)));
  return ovl(Cell(used));
}

// A bet that it is real is left open, which spares a wait.
void expect_real_scalar(const octave_value &y) {
  cpg_array *x = floating_elements(y);
  if (x && cpg_count(x) == 1 && cpg_is_complex(cpg_dtype_of(x))) check(cpg_narrow(x), "cpgpu.grad");
  const bool is_complex = x ? cpg_is_complex(cpg_dtype_of(x)) : y.iscomplex();
  if (y.numel() == 1 && y.isfloat() && !is_complex) return;
  const std::string type = is_device(y) ? cpg_class_name(held(y).dtype()) : y.class_name();
  error_with_id(identifier,
                "cpgpu.grad: the function must give a real floating scalar, not a %s %s%s; "
                "cpgpu.vjp and cpgpu.jacobian take other results",
                y.dims().str().c_str(), is_complex ? "complex " : "", type.c_str());
}

cpg_pull_mode mode_named(const std::string &how) {
  if (!among(how, "keep last trace")) error("__cpgpu_tape__: no way is called \"%s\"", how.c_str());
  return how == "keep" ? CPG_KEEP_TAPE : how == "last" ? CPG_SPEND_TAPE : CPG_TRACE_PULL;
}

values pull_gradient(const values &given) {
  cpg_tape *tape = tape_in(given(1));
  const cpg_pull_mode mode = mode_named(given(5).xstring_value("__cpgpu_tape__: HOW must be text"));
  refuse_stray_reads();
  const bool is_scalar = given(3).is_double_type() && given(3).dims() == dim_vector(0, 0);
  if (is_scalar) expect_real_scalar(given(2));
  leaves owners;
  std::vector<cpg_array *> results, seeds;
  visit(given(2), is_scalar ? octave_value(1.0) : given(3),
        [&](const octave_value &y, const octave_value &dy) {
          results.push_back(floating_elements(y));
          seeds.push_back(borrowed(owners.emplace_back(gradient_for(y, dy, "cpgpu.vjp"))));
        });
  const std::vector<cpg_array *> inputs = arrays_in(given(4));
  std::vector<cpg_array *> gradients(inputs.size());
  const cpg_pull_request request = {static_cast<int>(results.size()),
                                    static_cast<int>(inputs.size()),
                                    results.data(),
                                    seeds.data(),
                                    inputs.data(),
                                    mode};
  const cpg_status status = cpg_pull(tape, &request, gradients.data());
  cpg_end_activity();
  if (thrown) std::rethrow_exception(std::exchange(thrown, nullptr));
  if (status != CPG_OK && !*cpg_failure_identifier(status))
    error_with_id(identifier, "%s", cpg_last_error());
  check(status, "cpgpu.grad");
  owners = adopted(gradients);
  size_t k = 0;
  auto rebuild = [&](const octave_value &x, const octave_value &like) {
    cpg_array *own = borrowed(owners[k++]);
    const octave_value dx = own ? with_elements(x, own) : zeros_for(x);
    return like.is_defined() && !is_device(like) ? brought_home(dx) : dx;
  };
  return ovl(mapped(given(4), given.length() > 6 ? given(6) : octave_value(), rebuild));
}

values place_result(const values &given) {
  return ovl(holds_device_value(given(2)) ? given(1) : mapped(given(1), brought_home));
}

octave_value stopped(const octave_value &leaf) {
  if (!holds_traced(leaf)) return leaf;
  const octave_value full = expanded(leaf);
  cpg_array *x = nullptr;
  check(cpg_stop_gradient(elements_of(full), &x), "cpgpu.stop_gradient");
  const octave_value constant = with_elements(full, borrowed(adopt(x)));
  return is_resident(leaf) ? octave_value(new resident_value(constant)) : constant;
}

values stop_tree(const values &given) { return ovl(mapped(given(1), stopped)); }

values tell_traced(const values &given) { return ovl(any_of(given, holds_traced)); }

values tell_recording(const values &) { return ovl(cpg_taping != 0); }

values tell_numpy(const values &given) { return ovl(is_numpy(&given(1).get_rep())); }

values expand_tree(const values &given) { return ovl(without_compact(given(1))); }

values attach_rule(const values &given) {
  static const cpg_derivative derivative = {
      "custom", sizeof(rule_in_octave *), pull_by_octave, 0, nullptr, hold_rule, false, false};
  if (!given(1).is_string() || !given(4).is_function_handle())
    error("__cpgpu_tape__: a rule needs a name and a function");
  if (!holds_traced(given(3))) return ovl(given(2));
  const auto takes_rule = [&](const octave_value &leaf) {
    return given.length() == 5 || holds_traced(leaf);
  };
  const octave_value x = without_compact(given(3)),
                     y = mapped(given(2), [&](const octave_value &leaf) {
                       return takes_rule(leaf) ? on_device(leaf) : octave_value(Matrix());
                     });
  const std::vector<cpg_array *> inputs = arrays_in(x);
  std::vector<cpg_array *> results = arrays_in(y);
  auto *rule = new rule_in_octave{given(1).string_value(), y, x, given(4), 1};
  for (cpg_array *result : results)
    if (result) cpg_retain(result);
  const cpg_status status =
      cpg_end_rule(cpg_begin_rule(), CPG_OK, &derivative, &rule, static_cast<int>(results.size()),
                   results.data(), static_cast<int>(inputs.size()), inputs.data());
  hold_rule(&rule, -1);
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the tape holds the rule
  check(status, "cpgpu.custom_gradient");
  const leaves owners = adopted(results);
  size_t k = 0;
  auto rebuild = [&](const octave_value &leaf, const octave_value &moved) {
    cpg_array *own = borrowed(owners[k++]);
    return own ? with_elements(moved, own) : leaf;
  };
  return ovl(mapped(given(2), y, rebuild));
}

values list_unaccounted(const values &) {
  std::list<std::string> names;
  for (int k = 0; k < CPG_OPERATION_COUNT; k++)
    if (!cpg_accounts_for_gradient(static_cast<cpg_operation>(k)))
      names.emplace_back(cpg_operation_name(static_cast<cpg_operation>(k)));
  return ovl(Cell(names));
}

} // namespace
} // namespace gradients

octave_value_list control_tape(const octave_value_list &given, int /*wanted*/) {
  using namespace gradients;
  static const struct {
    const char *name;
    int operands;
    values (*run)(const values &);
  } verbs[] = {{"traced", 0, tell_traced},
               {"open", 0, open_tape<cpg_open_tape>},
               {"record", 4, record_call},
               {"watch", 2, watch_tree},
               {"close", 1, close_tape},
               {"gradient", 5, pull_gradient},
               {"result", 2, place_result},
               {"stop", 1, stop_tree},
               {"recording", 0, tell_recording},
               {"numpy", 1, tell_numpy},
               {"full", 1, expand_tree},
               {"attach", 4, attach_rule},
               {"segment", 0, open_tape<cpg_open_segment>},
               {"used", 2, list_used},
               {"rewatch", 2, watch_again},
               {"unaccounted", 0, list_unaccounted}};
  const std::string name = !given.empty() && given(0).is_string() ? given(0).string_value() : "";
  for (const auto &verb : verbs)
    if (name == verb.name && given.length() > verb.operands) return verb.run(given);
  error("__cpgpu_tape__: invalid call");
}

} // namespace cpgpu
