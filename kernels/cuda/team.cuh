/* Calls a routine with a block of threads for each index. */
extern "C" __global__ void __launch_bounds__(TEAM, TOGETHER)
    cpg_kernel(const CPG_IN_PLACE parameter given) {
  routine(blockIdx.x, given.words);
}
