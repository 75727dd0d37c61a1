/* Part of ../reconstruct.h: settling a tile, in the working type SUFFIX. */
#define W CPG_NEAR_T
#define NEAR CPG_NEAR_TYPED

/* Carries values along a line of a tile, from the margin before it. */
CPG_FUNCTION void NEAR(carry)(W *tile, const W *limit, int at, int step, int length) {
  W carried = tile[at - step];
  CPG_ROLLED
  for (; length > 0; length -= CPG_SPREAD_BATCH, at += CPG_SPREAD_BATCH * step) {
    W values[CPG_SPREAD_BATCH], limits[CPG_SPREAD_BATCH];
    CPG_UNROLLED
    for (int k = 0; k < CPG_SPREAD_BATCH; k++) {
      values[k] = tile[k < length ? at + k * step : at];
      limits[k] = limit[k < length ? at + k * step : at];
    }
    CPG_UNROLLED
    for (int k = 0; k < CPG_SPREAD_BATCH; k++) {
      carried = carried > limits[k] ? limits[k] : carried;
      carried = carried > values[k] ? carried : values[k];
      if (k < length) tile[at + k * step] = carried;
    }
  }
}

/* One round, in place. A tile may read its neighbours while they are written: values only rise, and
 * any change there brings it back in the next round. Its margins are no wider than a tile. */
CPG_FUNCTION void NEAR(settle)(cpg_i64 index, const cpg_word *words) {
  CPG_SHARED W tile[CPG_SPREAD_ROOM], limit[CPG_SPREAD_ROOM];
  CPG_SHARED int is_due, latest_pass;
  int first[CPG_NEAR_AXES];
  const cpg_i64 page = cpg_near_locate(index, words, first);
  CPG_EACH(member, CPG_NEAR_TEAM) {
    if (member == 0) is_due = words[CPG_NEAR_NUMBER].i64 == 1, latest_pass = 0;
  }
  CPG_EACH(member, CPG_NEAR_TEAM) {
    if (member < 27 && cpg_spread_is_stirred(member, index, first, words)) is_due = 1;
  }
  if (!is_due) return;
  CPG_EACH(member, CPG_NEAR_TEAM) {
    CPG_ROLLED
    for (int k = 0; k < 2; k++) {
      const void *data = k ? words[CPG_SPREAD_LIMIT].in : words[CPG_NEAR_OUT].in;
      NEAR(load)(k ? limit : tile, member, data, first, page, words);
    }
  }

  const cpg_word *taps = (const cpg_word *)words[CPG_NEAR_TAPS].in;
  int results = 1, centre = 0, strides[CPG_NEAR_AXES + 1] = {1};
  CPG_UNROLLED
  for (int axis = 0; axis < CPG_NEAR_AXES; axis++) {
    results <<= CPG_NEAR_INT(CPG_NEAR_BITS(axis));
    centre += strides[axis] * CPG_NEAR_INT(CPG_NEAR_BEFORE(axis));
    strides[axis + 1] = strides[axis] * CPG_NEAR_INT(CPG_NEAR_SPAN(axis));
  }
  const int own = results / CPG_NEAR_TEAM;
  W raised[CPG_KEPT(CPG_NEAR_TEAM)][CPG_NEAR_OWN];
  int pass = 1;
  for (;; pass++) {
    CPG_EACH(member, CPG_NEAR_TEAM) {
      int at[CPG_NEAR_AXES], corners[CPG_NEAR_OWN] = {0}, rose = 0;
      W *best = raised[CPG_OWN(member)];
      CPG_NEAR_EACH_OWN(k) {
        corners[k] = cpg_near_spot(member + k * CPG_NEAR_TEAM, words, at);
        best[k] = tile[corners[k] + centre];
      }
      for (int tap = 0; tap < CPG_NEAR_INT(CPG_NEAR_TAP_COUNT); tap++) {
        const W *seen = tile + (int)taps[2LL * tap].i64;
        CPG_NEAR_EACH_OWN(k) best[k] = seen[corners[k]] > best[k] ? seen[corners[k]] : best[k];
      }
      CPG_NEAR_EACH_OWN(k) {
        if (best[k] > limit[corners[k] + centre]) best[k] = limit[corners[k] + centre];
        rose |= best[k] > tile[corners[k] + centre];
      }
      if (rose) latest_pass = pass;
    }
    if (latest_pass != pass) break;
    CPG_EACH(member, CPG_NEAR_TEAM) {
      int at[CPG_NEAR_AXES];
      CPG_NEAR_EACH_OWN(k) {
        const int corner = cpg_near_spot(member + k * CPG_NEAR_TEAM, words, at);
        tile[corner + centre] = raised[CPG_OWN(member)][k];
      }
    }
    int lower_bits = 0;
    CPG_UNROLLED
    for (int axis = 0; axis < CPG_NEAR_AXES; axis++) {
      const int bits = CPG_NEAR_INT(CPG_NEAR_BITS(axis)), length = 1 << bits, step = strides[axis];
      if (bits > 0 && CPG_NEAR_HAS(CPG_SPREAD_FORWARD(axis) | CPG_SPREAD_BACKWARD(axis))) {
        CPG_EACH(member, CPG_NEAR_TEAM) {
          for (int line = member; line < results >> bits; line += CPG_NEAR_TEAM) {
            const int lower = line & ((1 << lower_bits) - 1);
            int at[CPG_NEAR_AXES];
            const int start = centre + cpg_near_spot(lower + ((line - lower) << bits), words, at);
            if (CPG_NEAR_HAS(CPG_SPREAD_FORWARD(axis)))
              NEAR(carry)(tile, limit, start, step, length);
            if (CPG_NEAR_HAS(CPG_SPREAD_BACKWARD(axis)))
              NEAR(carry)(tile, limit, start + (length - 1) * step, -step, length);
          }
        }
      }
      lower_bits += bits;
    }
  }
  if (pass == 1) return;

  CPG_EACH(member, CPG_NEAR_TEAM) {
    CPG_ROLLED
    for (int spot = member; spot < results; spot += CPG_NEAR_TEAM) {
      int at[CPG_NEAR_AXES];
      const W value = tile[cpg_near_spot(spot, words, at) + centre];
      if (cpg_near_place(at, first, words))
        NEAR(put)(cpg_near_result_index(at, page, words), value, words);
    }
    cpg_i64 *rounds = (cpg_i64 *)words[CPG_SPREAD_STATE].out;
    if (member == 0) rounds[0] = rounds[1 + index] = words[CPG_NEAR_NUMBER].i64;
  }
}

#undef NEAR
#undef W
#undef SUFFIX
