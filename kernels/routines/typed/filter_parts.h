/* Part of filter.h: a recursive filter whose lines are cut into parts.
 *
 *   sweep    filters each part from rest, and gives its last state to the next
 *   join     adds what remains of earlier parts' states, from RADIX times as far back each time
 *   sweep    filters each part from its true state
 *   resume   goes on in sequence from the first part that met Inf or NaN, until all is NaN
 *   spoil    fills the rest of such a line
 *
 * Parts are numbered as the elements of an array (inner, parts, outer). STATES holds the first
 * number of each one's state, then the second, and so on. SPOILT has a part's place for each line.
 *
 * If POLES is below the order, the numerator and the initial state have been applied already, as a
 * filter without feedback that wrote OUT and FINAL. The sweeps then have the denominator alone. */

/* The order is at most `room`, a constant, so that the state stays in registers. */
CPG_FUNCTION void TYPED(filter_sweep)(int room, cpg_i64 index, const cpg_word *words) {
  CPG_SHARED T tile[CPG_TEAM][CPG_FILTER_BATCH + 1], forward[33], feedback[33];
  CPG_SHARED cpg_i64 starts[CPG_TEAM];
  CPG_SHARED int counts[CPG_TEAM];
  const int order = (int)CPG_FILTER_POLES, writes = CPG_FILTER_WRITES != 0;
  const int is_split = order < CPG_FILTER_ORDER;
  const cpg_i64 inner = CPG_FILTER_INNER, all = CPG_FILTER_ALL_PARTS;
  const T *x = is_split ? (const T *)CPG_FILTER_OUT : (const T *)CPG_FILTER_X;
  const T *initial = is_split ? 0 : (const T *)CPG_FILTER_INITIAL, zero = {0};
  T *states = (T *)CPG_FILTER_STATES, state[CPG_KEPT(CPG_TEAM)][33];
  cpg_i64 line[CPG_KEPT(CPG_TEAM)], place[CPG_KEPT(CPG_TEAM)];
  CPG_EACH(member, CPG_TEAM) {
    const cpg_i64 part = index * CPG_TEAM + member;
    cpg_i64 page = part;
    const cpg_i64 across = cpg_filter_digit(&page, inner);
    place[CPG_OWN(member)] = cpg_filter_digit(&page, CPG_FILTER_PARTS);
    line[CPG_OWN(member)] = across + inner * page;
    const cpg_i64 first = place[CPG_OWN(member)] * CPG_FILTER_PART_LENGTH;
    const cpg_i64 left = part < all ? CPG_FILTER_LENGTH - first : 0;
    starts[member] = across + inner * (first + CPG_FILTER_LENGTH * page);
    counts[member] = (int)(left < CPG_FILTER_PART_LENGTH ? left : CPG_FILTER_PART_LENGTH);
    CPG_UNROLLED
    for (int k = 0; k <= room; k++)
      state[CPG_OWN(member)][k] = writes && k < order && part < all ? states[part + k * all] : zero;
    if (member > room) continue;
    forward[member] = member <= order && !is_split ? ((const T *)CPG_FILTER_FORWARD)[member] : zero;
    if (is_split && member == 0) *(PART *)forward = 1;
    feedback[member] = member <= order ? ((const T *)CPG_FILTER_FEEDBACK)[member] : zero;
  }

  /* Neighbouring members move neighbouring elements. */
#define MOVER (inner > 1 ? member : (member + k * CPG_TEAM) / CPG_FILTER_BATCH)
#define MOVED (inner > 1 ? k : member % CPG_FILTER_BATCH)
  for (int done = 0; done < CPG_FILTER_PART_LENGTH; done += CPG_FILTER_BATCH) {
    CPG_EACH(member, CPG_TEAM) {
      T batch[CPG_FILTER_BATCH];
      CPG_UNROLLED
      for (int k = 0; k < CPG_FILTER_BATCH; k++)
        batch[k] = done + MOVED < counts[MOVER] ? x[starts[MOVER] + (done + MOVED) * inner] : zero;
      CPG_UNROLLED
      for (int k = 0; k < CPG_FILTER_BATCH; k++) tile[MOVER][MOVED] = batch[k];
    }
    CPG_EACH(member, CPG_TEAM) {
      T *own = state[CPG_OWN(member)];
      const int left = counts[member] - done;
      CPG_ROLLED
      for (int at = 0; at < CPG_FILTER_BATCH && at < left; at++) {
        const T in = tile[member][at], y = TYPED(plus)(own[0], PLAIN_PRODUCT(forward[0], in));
        CPG_UNROLLED
        for (int k = 1; k <= room; k++)
          own[k - 1] = TYPED(plus)(TYPED(minus)(own[k], PLAIN_PRODUCT(feedback[k], y)),
                                   PLAIN_PRODUCT(forward[k], in));
        tile[member][at] = y;
      }
    }
    if (!writes) continue;
    CPG_EACH(member, CPG_TEAM) {
      CPG_UNROLLED
      for (int k = 0; k < CPG_FILTER_BATCH; k++)
        if (done + MOVED < counts[MOVER])
          ((T *)CPG_FILTER_OUT)[starts[MOVER] + (done + MOVED) * inner] = tile[MOVER][MOVED];
    }
  }
#undef MOVER
#undef MOVED

  CPG_EACH(member, CPG_TEAM) {
    const cpg_i64 part = index * CPG_TEAM + member, own_line = line[CPG_OWN(member)];
    const cpg_i64 own_place = place[CPG_OWN(member)];
    const int is_last = own_place == CPG_FILTER_PARTS - 1;
    cpg_u64 *spoilt = (cpg_u64 *)CPG_FILTER_SPOILT;
    int finite = 1;
    if (part >= all) continue;
    T *final = (T *)CPG_FILTER_FINAL + own_line * CPG_FILTER_ORDER;
    CPG_UNROLLED
    for (int k = 0; k < room; k++) {
      const T value = state[CPG_OWN(member)][k];
      if (k >= order) break;
      finite &= TYPED(filter_is_finite)(value);
      if (writes && is_last) final[k] = is_split ? TYPED(plus)(final[k], value) : value;
      if (!writes && !is_last) states[part + inner + k * all] = value;
      if (!writes && own_place == 0)
        states[part + k * all] = initial ? initial[own_line * order + k] : zero;
    }
    if (!writes && own_place == 0) spoilt[own_line] = (cpg_u64)CPG_FILTER_PARTS;
    if (writes && !finite) cpg_lower_shared_number(spoilt + own_line, (cpg_u64)own_place);
  }
}

#define SWEEP(room)                                                                                \
  CPG_FUNCTION void TYPED(filter_sweep_##room)(cpg_i64 index, const cpg_word *words) {             \
    TYPED(filter_sweep)(room, index, words);                                                       \
  }
SWEEP(2)
SWEEP(4)
SWEEP(8)
SWEEP(16)
SWEEP(32)
#undef SWEEP

/* One number of one state. POWERS has the matrices, by rows, that carry a state over APART parts,
 * over twice as many, and so on. */
CPG_FUNCTION void TYPED(filter_join)(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 order = CPG_FILTER_POLES, all = CPG_FILTER_ALL_PARTS, apart = CPG_FILTER_APART;
  cpg_i64 number = index;
  const cpg_i64 part = cpg_filter_digit(&number, all);
  cpg_i64 page = part;
  cpg_filter_digit(&page, CPG_FILTER_INNER);
  const cpg_i64 place = cpg_filter_digit(&page, CPG_FILTER_PARTS);
  const T *states = (const T *)CPG_FILTER_STATES;
  T sum = {0};
  for (int k = 0; k < order; k++) {
    CPG_UNROLLED
    for (int back = CPG_FILTER_RADIX - 1; back > 0; back--) {
      if (back * apart > place) continue;
      const T weight = ((const T *)CPG_FILTER_POWERS)[((back - 1) * order + number) * order + k];
      const T earlier = states[part - back * apart * CPG_FILTER_INNER + k * all];
      sum = TYPED(plus)(sum, PLAIN_PRODUCT(weight, earlier));
    }
  }
  ((T *)CPG_FILTER_NEXT_STATES)[index] = TYPED(plus)(states[index], sum);
}

/* One line. It leaves in SPOILT the part from which all is NaN. */
CPG_FUNCTION void TYPED(filter_resume)(cpg_i64 line, const cpg_word *words) {
  const cpg_i64 order = CPG_FILTER_ORDER, inner = CPG_FILTER_INNER, parts = CPG_FILTER_PARTS;
  const cpg_i64 start = cpg_filter_line_start(line, words), length = CPG_FILTER_PART_LENGTH;
  cpg_i64 place = ((cpg_i64 *)CPG_FILTER_SPOILT)[line];
  if (place == parts) return;
  /* It may have been the joining that overflowed. */
  if (place > 0) place--;
  const cpg_i64 part = line % inner + inner * (place + parts * (line / inner));
  T *state = (T *)CPG_FILTER_FINAL + line * order;
  const T *joined = (const T *)CPG_FILTER_STATES + part, zero = {0};
  for (int k = 0; k < order; k++) {
    state[k] = k < CPG_FILTER_POLES ? joined[k * CPG_FILTER_ALL_PARTS] : zero;
    if (CPG_FILTER_POLES == order) continue;
    const T held = TYPED(weighted_sum)(line, start, place * length + k, place * length, words);
    state[k] = TYPED(plus)(state[k], held);
  }
  for (int lost = 0; place < parts && !lost; place++) {
    const cpg_i64 left = CPG_FILTER_LENGTH - place * length;
    TYPED(filter_run)(start + place * length * inner, left < length ? left : length, state, words);
    lost = 1;
    for (int k = 0; k < order * PARTS; k++) lost &= ((PART *)state)[k] != ((PART *)state)[k];
  }
  ((cpg_i64 *)CPG_FILTER_SPOILT)[line] = place;
}

/* One part. */
CPG_FUNCTION void TYPED(filter_spoil)(cpg_i64 part, const cpg_word *words) {
  const cpg_i64 inner = CPG_FILTER_INNER, across = cpg_filter_digit(&part, inner);
  const cpg_i64 place = cpg_filter_digit(&part, CPG_FILTER_PARTS), line = across + inner * part;
  if (place < ((const cpg_i64 *)CPG_FILTER_SPOILT)[line]) return;
  const T lost = ((const T *)CPG_FILTER_FINAL)[line * CPG_FILTER_ORDER];
  const cpg_i64 first = place * CPG_FILTER_PART_LENGTH;
  T *out = (T *)CPG_FILTER_OUT + cpg_filter_line_start(line, words);
  for (cpg_i64 at = first; at < first + CPG_FILTER_PART_LENGTH && at < CPG_FILTER_LENGTH; at++)
    out[at * inner] = lost;
}
