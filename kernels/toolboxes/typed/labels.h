/* The body of ../labels.h for places of the type named by SUFFIX. */
#define T CPG_PASTE(cpg_, SUFFIX)
#define TYPED(name) CPG_PASTE(cpg_##name##_, SUFFIX)

/* Halves the path on the way. Threads race here, but whatever they read or write is an ancestor,
 * and no root is written. */
CPG_FUNCTION T TYPED(root_of)(T *parents, T at) {
  for (T parent = parents[at]; parent != at; parent = parents[at]) {
    const T next = parents[parent];
    if (next == parent) return parent;
    parents[at] = next;
    at = next;
  }
  return at;
}

/* Gives `root` a parent if it still is a root, and tells what its parent was. */
CPG_FUNCTION T TYPED(adopt_root)(T *parents, T root, T parent) {
#ifdef CPG_SOURCE_TEXT
  return (T)atomicCAS((BITS_OF_PLACE *)parents + root, (BITS_OF_PLACE)root, (BITS_OF_PLACE)parent);
#else
  __atomic_compare_exchange_n(parents + root, &root, parent, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return root;
#endif
}

/* A parent comes before its child, so each failure moves one of the two places back. */
CPG_FUNCTION void TYPED(unite_trees)(T *parents, T a, T b) {
  for (;;) {
    a = TYPED(root_of)(parents, a);
    b = TYPED(root_of)(parents, b);
    if (a == b) return;
    const T early = a < b ? a : b, late = a < b ? b : a;
    a = TYPED(adopt_root)(parents, late, early);
    if (a == late) return;
    b = early;
  }
}

/* Word 2: whether runs are connected. Then an element points up to 32 places back along its own. */
CPG_FUNCTION void TYPED(start_regions)(cpg_i64 index, const cpg_word *words) {
  const cpg_b8 *mask = (const cpg_b8 *)words[0].in;
  T at = (T)index;
  if (!mask[at]) return;
  if (words[2].i64) {
    const T row = at % (T)words[CPG_LABEL_LENGTH(0)].i64, reach = (at & 31) + 1;
    for (const T end = at - (row < reach ? row : reach); at > end && mask[at - 1];) at--;
  }
  ((T *)words[1].out)[index] = at;
}

/* Words 2 and 3: the rank, and the number of lines. Two connected runs are united only once. */
CPG_FUNCTION void TYPED(unite_regions)(cpg_i64 index, const cpg_word *words) {
  const cpg_b8 *mask = (const cpg_b8 *)words[0].in;
  T *parents = (T *)words[1].out;
  const T at = (T)index;
  if (!mask[at]) return;
  cpg_u64 faces = 0;
  T rest = at;
  for (int axis = 0; axis < (int)words[2].i64; axis++) {
    const T length = (T)words[CPG_LABEL_LENGTH(axis)].i64;
    const T above = rest < length ? 0 : rest / length, place = rest - above * length;
    if (place == 0) faces |= CPG_LABEL_FACE(axis, 0);
    if (place == length - 1) faces |= CPG_LABEL_FACE(axis, 1);
    rest = above;
  }
  const int has_before = !(faces & CPG_LABEL_FACE(0, 0));
  const int has_after = !(faces & CPG_LABEL_FACE(0, 1));
  const int follows = has_before && mask[at - 1], precedes = has_after && mask[at + 1];
  for (int line = 0; line < (int)words[3].i64; line++) {
    const cpg_u64 traits = words[CPG_LABEL_LINE(line) + 1].u64;
    if (faces & traits) continue;
    const T other = at - (T)words[CPG_LABEL_LINE(line)].i64;
    const int before = has_before && mask[other - 1], level = mask[other];
    const int after = has_after && mask[other + 1], runs = (traits & CPG_LABEL_RUNS) != 0;
    const int is_straight = runs && (traits & CPG_LABEL_STEP(0));
    if (level && (traits & CPG_LABEL_STEP(0)) && !(runs && follows && before))
      TYPED(unite_trees)(parents, at, other);
    if (before && (traits & CPG_LABEL_STEP(-1)) && !(is_straight && (level || follows)))
      TYPED(unite_trees)(parents, at, other - 1);
    if (after && (traits & CPG_LABEL_STEP(1)) && !(is_straight && (level || precedes)))
      TYPED(unite_trees)(parents, at, other + 1);
  }
}

/* Word 2: the leaders. */
CPG_FUNCTION void TYPED(read_roots)(cpg_i64 index, const cpg_word *words) {
  ((T *)words[2].out)[index] =
      ((const cpg_b8 *)words[0].in)[index] ? TYPED(root_of)((T *)words[1].out, (T)index) : -1;
}

#undef TYPED
#undef T
#undef SUFFIX
#undef BITS_OF_PLACE
