/* What the source of a listing calls. */
template <typename T> static __device__ __forceinline__ T from_words(cpg_u64 low, cpg_u64 high) {
  const cpg_u64 words[2] = {low, high};
  T value;
  memcpy(&value, words, sizeof value);
  return value;
}

/* Blocks start roughly in order, so the read spares most threads the atomic operation. */
static __device__ __forceinline__ void reach(void *notes, int number, cpg_i64 element) {
  cpg_u64 *note = (cpg_u64 *)notes + number;
  if (*(volatile cpg_u64 *)note > (cpg_u64)element) atomicMin(note, (cpg_u64)element);
}

/* The count is in host memory, which is slow to read. */
static __device__ __forceinline__ bool gives_up(unsigned rounds, const void *interrupts,
                                                cpg_i64 earlier) {
  return rounds % 65536 == 0 && *(const volatile int *)interrupts != (int)earlier;
}
