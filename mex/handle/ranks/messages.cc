// Sending and receiving between two ranks.
#include "ranks.h"

namespace cpgpu::ranks {
namespace {

int64_t tag_from(const values &given, int k, int64_t otherwise) {
  return given.length() > k ? whole_number(given(k), "TAG", 0, INT32_MAX) : otherwise;
}

int source_from(const values &given) {
  if (given.empty()) return everyone;
  if (!given(0).is_string()) return rank_from(given(0), "SOURCE");
  if (given(0).rows() != 1 || given(0).string_value() != "any")
    refuse("SOURCE must be a rank's number, or \"any\"");
  return everyone;
}

values take_message(int source, int64_t tag) {
  cpg_parcel *parcel = nullptr;
  const cpg_status status = cpg_receive_parcel(source, tag, &parcel);
  const received owner(parcel, cpg_free_parcel);
  expect(status);
  if (parcel) return ovl(unpacked(*parcel), parcel->source + 1, static_cast<double>(parcel->tag));
  // The source is waiting in a collective. Joining that makes every rank raise.
  agree({"spmdReceive from " + (source == everyone ? "any rank" : rank_text(source)), "", "", ""});
  refuse("every rank is waiting to receive");
}

} // namespace

values send(const values &given) {
  expect_arguments(given, 2, 3, "(X, DESTINATIONS) or (X, DESTINATIONS, TAG)");
  const int64_t tag = tag_from(given, 2, 0);
  if (!given(1).isnumeric() || given(1).iscomplex()) refuse("DESTINATIONS must be ranks' numbers");
  const NDArray numbers = looked_at(given(1)).array_value();
  std::vector<int> destinations(numbers.numel());
  for (size_t k = 0; k < destinations.size(); k++)
    destinations[k] = rank_from(numbers(static_cast<octave_idx_type>(k)), "each of DESTINATIONS");
  packed message(given(0));
  for (const int destination : destinations)
    expect(cpg_send_parcel(message.parcel(), destination, tag));
  return values();
}

values receive(const values &given) {
  expect_arguments(given, 0, 2, "(), (SOURCE) or (SOURCE, TAG)");
  const int source = source_from(given);
  return take_message(source, tag_from(given, 1, CPG_ANY_TAG));
}

values send_and_receive(const values &given) {
  expect_arguments(given, 3, 4, "(DESTINATION, SOURCE, X) or (DESTINATION, SOURCE, X, TAG)");
  const bool sends = !given(0).isempty(), receives = !given(1).isempty();
  const int destination = sends ? rank_from(given(0), "DESTINATION") : 0;
  const int source = receives ? rank_from(given(1), "SOURCE") : 0;
  const int64_t tag = tag_from(given, 3, 0);
  if (sends) expect(cpg_send_parcel(packed(given(2)).parcel(), destination, tag));
  return ovl(receives ? take_message(source, tag)(0) : octave_value(Matrix()));
}

values probe(const values &given) {
  expect_arguments(given, 0, 2, "(), (SOURCE) or (SOURCE, TAG)");
  const int source = source_from(given);
  const cpg_parcel *parcel = nullptr;
  expect(cpg_probe_parcel(source, tag_from(given, 1, CPG_ANY_TAG), &parcel));
  if (!parcel) return ovl(false, Matrix(), Matrix());
  return ovl(true, parcel->source + 1, static_cast<double>(parcel->tag));
}

} // namespace cpgpu::ranks
