/* What generated code calls. `offset` is the kernel's index type. */
#define STEP static __device__ __forceinline__ void
#define HELPER static __device__ __forceinline__

template <typename T> HELPER T scalar(const cpg_word *w) {
  T value;
  memcpy(&value, w, sizeof value);
  return value;
}

template <typename T> HELPER T choose(bool condition, T yes, T no) { return condition ? yes : no; }

/* `w` holds the divisor, then its reciprocal and shift. */
HELPER offset divide(offset n, const cpg_word *w) {
  if (sizeof(offset) == 8) return (offset)((cpg_u64)n / w[0].u64);
  return (offset)((cpg_u64)(cpg_u32)n * (cpg_u32)w[1].u64 >> (cpg_u32)(w[1].u64 >> 32));
}

/* Takes the fastest coordinate off a linear index. */
HELPER offset peel(offset &n, const cpg_word *w) {
  const offset whole = n;
  n = divide(whole, w);
  return whole - n * (offset)w[0].i64;
}

template <typename T> HELPER offset clamp(T n, cpg_i64 extent) {
  return (offset)max((T)0, min(n, (T)(extent - 1)));
}

HELPER bool inside(offset n, cpg_i64 extent) { return n >= 0 && n < (offset)extent; }
