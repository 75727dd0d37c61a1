// What every collective is made of: the ranks agree on the call, and then swap values.
#include "ranks.h"

#include <octave/oct-map.h>

namespace cpgpu::ranks {
namespace {

using texts = std::vector<std::string>;

std::vector<received> swap_parcels(const std::vector<const cpg_parcel *> &out, bool is_broadcast) {
  std::vector<cpg_parcel *> in(rank_count);
  std::vector<received> owners;
  owners.reserve(rank_count);
  const cpg_status status = cpg_swap_parcels(out.data(), is_broadcast, in.data());
  for (cpg_parcel *parcel : in) owners.emplace_back(parcel, cpg_free_parcel);
  expect(status);
  return owners;
}

claim claim_in(const cpg_parcel &parcel) {
  std::string_view rest(parcel.bytes, parcel.size);
  const auto next = [&] {
    const std::string_view text = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    return std::string(text);
  };
  return {next(), next(), next(), std::string(rest)};
}

texts lines_of(const std::string &text) {
  std::istringstream stream(text);
  texts lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// Of the lines after the first, each rank shows the earliest in which any differ.
[[noreturn]] void refuse_claims(const std::vector<claim> &claims) {
  std::vector<texts> lines;
  lines.reserve(claims.size());
  for (const claim &each : claims)
    lines.push_back(lines_of(each.shown.empty() ? each.compared : each.shown));
  size_t same = lines[0].size();
  for (const texts &own : lines) {
    const auto end = std::mismatch(own.begin(), own.end(), lines[0].begin(), lines[0].end()).first;
    same = std::min<size_t>(same, end - own.begin());
  }
  std::vector<std::pair<std::string, std::vector<int>>> groups;
  for (int k = 0; k < rank_count; k++) {
    std::string call = claims[k].operation;
    if (!lines[k].empty()) call += " with a " + lines[k][0];
    if (same > 0 && same < lines[k].size()) call += " whose " + lines[k][same];
    auto group = std::find_if(groups.begin(), groups.end(),
                              [&](const auto &known) { return known.first == call; });
    if (group == groups.end()) group = groups.insert(group, {call, {}});
    group->second.push_back(k + 1);
  }
  std::string message;
  for (const auto &[call, members] : groups) {
    message += message.empty() ? "rank" : "; rank";
    for (const int member : members)
      message += (member != members[0] ? ", "
                  : members.size() > 1 ? "s "
                                       : " ") +
                 std::to_string(member);
    message += " called " + call;
  }
  error_with_id("cpgpu:spmd:mismatch", "%s: the ranks disagree: %s", called_as, message.c_str());
}

void outline_contents(const octave_value &value, const std::string &path, std::string &text) {
  const auto add = [&](const octave_value &item, const std::string &place) {
    text += "\n" + place + " is a " + outline(item);
    outline_contents(item, place, text);
  };
  const auto numbered = [](octave_idx_type k) { return std::to_string(k + 1); };
  if (value.iscell()) {
    const Cell items = value.cell_value();
    for (octave_idx_type k = 0; k < items.numel(); k++)
      add(items.xelem(k), path + "{" + numbered(k) + "}");
  } else if (value.isstruct()) {
    const octave_map map = value.map_value();
    for (auto field = map.begin(); field != map.end(); field++)
      for (octave_idx_type k = 0; k < map.numel(); k++)
        add(map.contents(field).xelem(k),
            path + (map.numel() == 1 ? "" : "(" + numbered(k) + ")") + "." + map.key(field));
  }
}

} // namespace

void prepare(const std::function<void()> &work) {
  if (rank_count == 1) return work();
  try {
    work();
  } catch (const octave::execution_exception &problem) {
    cpg_fail_round(problem.message().c_str());
    throw;
  } catch (const std::bad_alloc &) {
    cpg_fail_round("out of host memory");
    throw;
  }
}

std::vector<std::string> agree(const claim &own) {
  if (rank_count == 1) return {own.notes};
  packed text(own.operation + '\0' + own.compared + '\0' + own.shown + '\0' + own.notes);
  const auto parcels =
      swap_parcels(std::vector<const cpg_parcel *>(rank_count, text.parcel()), false);
  std::vector<claim> claims;
  claims.reserve(rank_count);
  for (const received &parcel : parcels) claims.push_back(parcel ? claim_in(*parcel) : own);
  const std::string *model = nullptr;
  texts notes;
  for (const claim &each : claims) {
    if (!model && !each.compared.empty()) model = &each.compared;
    if (each.operation != own.operation || (!each.compared.empty() && each.compared != *model))
      refuse_claims(claims);
    notes.push_back(each.notes);
  }
  return notes;
}

std::vector<octave_value> swap_values(const std::vector<octave_value> &for_each,
                                      bool is_broadcast) {
  if (rank_count == 1) return for_each;
  std::list<packed> made;
  std::vector<const cpg_parcel *> out(rank_count);
  prepare([&] {
    const octave_value *latest = nullptr;
    for (int k = 0; k < rank_count; k++) {
      if (k == own_rank || for_each[k].is_undefined()) continue;
      if (!latest || !latest->is_copy_of(for_each[k])) made.emplace_back(for_each[k]);
      latest = &for_each[k];
      out[k] = made.back().parcel();
    }
  });
  std::vector<received> parcels = swap_parcels(out, is_broadcast);
  made.clear();
  std::vector<octave_value> got(rank_count);
  for (int k = 0; k < rank_count; k++) {
    if (parcels[k] && parcels[k]->size > 0) got[k] = unpacked(*parcels[k]);
    parcels[k].reset();
  }
  got[own_rank] = for_each[own_rank];
  return got;
}

std::vector<octave_value> collect(const octave_value &value, int target) {
  std::vector<octave_value> for_each(rank_count, target == everyone ? value : octave_value());
  if (target != everyone) for_each[target] = value;
  // The target's own is not packed, but its gradient would lack the other ranks' parts.
  if (target == own_rank && cpg_taping) prepare([&] { const packed checked(value); });
  std::vector<octave_value> got = swap_values(for_each);
  if (target != everyone && target != own_rank) got.clear();
  return got;
}

std::string outline(const octave_value &value, int hidden_axis) {
  if (networks::is_dlarray(value)) {
    const networks::dlarray array = networks::opened(value);
    return outline(array.data, hidden_axis) + (array.labels.empty() ? "" : " ") + array.labels +
           " dlarray";
  }
  dim_vector size = value.dims();
  if (hidden_axis >= 0 && hidden_axis < size.ndims()) size(hidden_axis) = 1;
  size.chop_trailing_singletons();
  const std::string text = size.str() + " ";
  if (value.type_id() == numpy_type_id) {
    const cpg_array *x = elements_of(value);
    return text + cpg_dtype_name(cpg_real_dtype(cpg_dtype_of(x))) + " cp array of " +
           std::to_string(cpg_rank(x)) + (cpg_rank(x) == 1 ? " axis" : " axes");
  }
  if (is_device(value) || is_resident(value)) return text + cpg_class_name(held(value).dtype());
  if (!value.isstruct()) return text + value.class_name();
  const octave_map map = value.map_value();
  std::string names;
  for (auto field = map.begin(); field != map.end(); field++)
    names += (names.empty() ? "" : ", ") + map.key(field);
  return text + "struct (" + names + ")";
}

std::string outline_deeply(const octave_value &value) {
  std::string text = outline(value);
  outline_contents(value, "X", text);
  return text;
}

} // namespace cpgpu::ranks
