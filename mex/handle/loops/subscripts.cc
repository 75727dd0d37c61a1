// Subscripts. Those that are spans of a gpuarray go straight to the core.
#include "mex/handle/resident/placement.h"
#include "runner.h"

#include <octave/unwind-prot.h>

namespace cpgpu::loops {
namespace {

using v = octave_value;

// As the command would see them. False unless each lies inside an axis that `x` has.
bool choose(const cpg_array *x, int count, const cpg_span *spans, const bool *are_colons,
            cpg_shape &view, cpg_subscript *chosen) {
  view.rank = cpg_rank(x);
  if (view.rank < 2 || view.rank > most_subscripts || cpg_count(x) <= 1) return false;
  for (int axis = 0; axis < view.rank; axis++) view.dims[axis] = cpg_dim(x, axis);
  if (count == 1 ? view.rank != 2 || are_colons[0] : count != view.rank) return false;
  for (int axis = 0; axis < count; axis++) {
    const int64_t length = count == 1 ? cpg_count(x) : view.dims[axis];
    const cpg_span span = are_colons[axis] ? cpg_span{0, 1, length} : spans[axis];
    if (span.count == 0 || !fits(span, length)) return false;
    chosen[axis] = cpg_span_subscript(span.start, span.count > 1 ? span.step : 1, span.count);
  }
  if (count > 1) return true;
  const cpg_subscript linear = chosen[0];
  const int along = view.dims[0] == 1 ? 1 : view.dims[1] == 1 ? 0 : -1;
  if (along < 0 && linear.span.count > 1) return false;
  const int64_t place = along < 0 ? linear.span.start : 0;
  chosen[0] = along == 0 ? linear : cpg_span_subscript(place % view.dims[0], 1, 1);
  chosen[1] = along == 1 ? linear : cpg_span_subscript(place / view.dims[0], 1, 1);
  return true;
}

// `table(g)`. The host would read `g`; this gives the same array, with its elements on the device.
// Undefined where that does not pay, or would fail.
v look_up(const v &table, const v &places) {
  const bool is_absent =
      is_resident(places) ? !resident_of(places).is_fetched() : device_in(places) != nullptr;
  if (!is_absent || !is_large(places) || places.islogical() || table.numel() < 2 ||
      table.numel() > places.numel() || cpg_value_kind_of(as_c_value(table)) != CPG_VALUE_FULL ||
      table.iscomplex() || !has_room(places.numel()))
    return {};
  static const cpg_command *const command = find_command("index");
  v found;
  stand_in([&] {
    const v both[] = {moved(table), is_resident(places) ? moved(places) : places};
    const octave_base_value *const operands[] = {&both[0].get_rep(), &both[1].get_rep()};
    if (const attempt run(command, operands, 2, 1); run.done())
      found = v(resident_value::looked_up(run.result()));
  });
  if (found.is_defined() && is_resident(places)) resident_of(places).promise_host_copy();
  return found;
}

} // namespace

cpg_array *pick_spans(cpg_array *x, int count, const cpg_span *spans, const bool *are_colons) {
  cpg_shape view;
  cpg_subscript chosen[most_subscripts];
  if (!choose(x, count, spans, are_colons, view, chosen)) return nullptr;
  if (has_rows) forget_rows();
  cpg_array *made = nullptr;
  cpg_status status = cpg_pick(x, &view, chosen, &made);
  if (status == CPG_OK && view.rank > 2 && chosen[view.rank - 1].span.count == 1) {
    cpg_array *const whole = made;
    const cpg_shape trimmed = cpgpu::size_of(whole);
    status = cpg_reshape(whole, &trimmed, &made);
    cpg_release(whole);
  }
  return concluded(status, made);
}

bool put_spans(array_value &target, int count, const cpg_span *spans, const bool *are_colons,
               cpg_array *value) {
  cpg_shape view;
  cpg_subscript chosen[most_subscripts];
  const cpg_array *x = target.outline();
  if (!is_settled_real(x) || !is_settled_real(value) || cpg_dtype_of(x) != cpg_dtype_of(value) ||
      !choose(x, count, spans, are_colons, view, chosen))
    return false;
  // Lengths other than 1 must agree.
  int axis = 0;
  int64_t written = 1;
  for (int k = 0; k < view.rank && cpg_count(value) != 1; k++) {
    if (chosen[k].span.count == 1) continue;
    while (axis < cpg_rank(value) && cpg_dim(value, axis) == 1) axis++;
    if (cpg_dim(value, axis++) != chosen[k].span.count) return false;
    written *= chosen[k].span.count;
  }
  if (written != cpg_count(value)) return false;
  if (has_rows) forget_rows();
  cpg_array **place = target.array_to_write();
  const cpg_status status = cpg_put(place, &view, chosen, value);
  return concluded(status, *place);
}

item runner::evaluate_end(const step &expression, int wanted) {
  if (!knows_end()) return by_octave(expression, wanted);
  const auto &[array, position, count] = *m_inside;
  if (const array_value *device = device_in(*array)) {
    const cpg_array *x = device->outline();
    int64_t length = cpg_dim(x, position);
    for (int axis = count; position == count - 1 && axis < cpg_rank(x); axis++)
      length *= cpg_dim(x, axis);
    return {static_cast<double>(length), false};
  }
  return {static_cast<double>(count == 1 ? array->numel() : array->dims().redim(count)(position)),
          false};
}

void runner::evaluate_subscripts(const step &expression, const v &array, arguments &given) {
  given.count = static_cast<int>(expression.parts.size()) - 1;
  subscripted inside = {&array, 0, given.count};
  const octave::unwind_protect_var<const subscripted *> context(m_inside, &inside);
  for (; inside.position < given.count; inside.position++) {
    const step &each = expression.parts[inside.position + 1];
    argument &made = given.each[inside.position];
    cpg_span &span = given.spans[inside.position] = {};
    if (each.kind == step::range) {
      const bool has_step = each.parts.size() == 3;
      item first = evaluate(each.parts[0]);
      item stride = has_step ? evaluate(each.parts[2]) : item(1, false);
      item limit = evaluate(each.parts[1]);
      if (first.is_number() && stride.is_number() && limit.is_number() &&
          count_range(first.number, stride.number, limit.number, span)) {
        made.kind = argument::range;
        made.bounds[0] = first.number, made.bounds[1] = stride.number,
        made.bounds[2] = limit.number;
      } else {
        const bool is_harmless = first.is_inert() && stride.is_inert() && limit.is_inert();
        made.other =
            item(octave::colon_op(first.take(), has_step ? stride.take() : v(), limit.take()));
        if (!is_harmless) doubt();
      }
    } else {
      made.other = evaluate(each);
      const v *boxed = made.other.boxed();
      if (each.kind == step::colon) {
        made.kind = argument::colon;
      } else if (made.other.is_number() && is_whole(made.other.number)) {
        made.kind = argument::spanning;
        span = {static_cast<int64_t>(made.other.number), 1, 1};
      } else if (boxed && boxed->type_id() == types.range) {
        const auto range = boxed->range_value();
        if (count_range(range.base(), range.increment(), range.final_value(), span) &&
            span.count == range.numel())
          made.kind = argument::spanning;
      }
    }
    span.start--;
    given.are_colons[inside.position] = made.kind == argument::colon;
    given.are_spans &= made.kind != argument::value;
  }
}

octave_value_list runner::as_list(arguments &given) {
  octave_value_list list;
  for (int k = 0; k < given.count; k++) {
    argument &each = given.each[k];
    if (each.kind == argument::range)
      list.append(octave::colon_op(v(each.bounds[0]), v(each.bounds[1]), v(each.bounds[2])));
    else
      append(list, std::move(each.other));
  }
  return list;
}

// Whether the first list of a chain can be done alone: it calls a function, or picks from an array.
bool runner::may_part(const step &first) {
  const step &base = first.parts[0];
  if (!base.is_place() || first.parts.size() > most_subscripts + 1) return false;
  const v *found = find(base);
  return found ? is_inert(*found) && !is_numpy(&found->get_rep()) : base.kind == step::variable;
}

item runner::index(const step &expression, int wanted) {
  const step &base = expression.parts[0];
  const v *found = base.is_place() ? find(base) : nullptr;
  if (!found && base.kind == step::variable) return call(expression, wanted);
  const bool is_chained = base.kind == step::index && base.source == expression.source;
  if (is_chained && !may_part(base)) return by_octave(expression, wanted);
  // Objects see a whole chain of subscripts at once.
  const bool is_usual = found && (is_inert(*found) || found->is_function_handle() ||
                                  found->iscell() || found->isstruct());
  if (expression.parts.size() > most_subscripts + 1 || (base.is_place() && !is_usual) ||
      (base.kind != step::variable && base.is_place() && is_numpy(&found->get_rep())))
    return by_octave(expression, wanted);

  v array = found ? *found : evaluate(base).take();
  if (is_chained && array.is_undefined()) error("indexing undefined value");
  arguments given;
  evaluate_subscripts(expression, array, given);
  if (const array_value *device = given.are_spans ? device_in(array) : nullptr) {
    cpg_array *picked = read_element(*device, given);
    if (!picked) picked = pick_spans(device->array(), given.count, given.spans, given.are_colons);
    if (picked) return item(picked);
  }

  auto *source = static_cast<octave::tree_index_expression *>(expression.source);
  subscripts levels = {as_list(given)};
  octave_value_list &list = levels.front();
  const bool is_harmless = is_inert(array) && !any_of(list, std::not_fn(is_inert));
  if (!is_harmless && !list.empty()) list.stash_name_tags(source->arg_names().back());
  if (list.length() == 1 && !is_device(array) && may_take_shortcuts())
    if (v entries = look_up(array, list(0)); entries.is_defined()) return item(std::move(entries));
  octave_value_list results;
  try {
    results = array.subsref("(", levels, wanted);
  } catch (octave::index_exception &problem) {
    m_evaluator.final_index_error(problem, source->expression());
  }
  if (!is_harmless) {
    levels.clear();
    array = v();
    doubt();
  }
  return item::first_of(results);
}

} // namespace cpgpu::loops
