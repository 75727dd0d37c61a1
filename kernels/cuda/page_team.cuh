/* What kernels/pages/team.h asks of a GPU. A team is some neighbouring threads of a warp, and the
 * teams of a warp run in step. */
#undef CPG_FUNCTION
#define CPG_FUNCTION static __device__ __forceinline__
#define NAMED(name) name##_page
#define ROLLED _Pragma("unroll 1")

#if LANES == 1
#define LANE 0
#define MEET()
#define ANY(flag) (flag)
#define LARGEST(size) (size)
#define UNROLLED _Pragma("unroll")
#else
#define LANE ((int)(threadIdx.x % LANES))
#define MEET() __syncwarp()
#define ANY(flag) __any_sync(~0U, flag)
#define LARGEST(size) largest_of_team(size)
#define UNROLLED

template <typename real> CPG_FUNCTION real largest_of_team(real size) {
  for (int apart = LANES / 2; apart > 0; apart /= 2) {
    const real other = __shfl_xor_sync(~0U, size, apart);
    size = other > size ? other : size;
  }
  return size;
}
#endif
