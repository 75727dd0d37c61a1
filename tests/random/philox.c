/* Compares all four words of the default generator with cuRAND's Philox, and prints how many agree.
 * cuRAND deals its blocks out to 65,536 subsequences in turn, and the default is the first. */
#include <stdio.h>

#include "kernels/scalar.h"

enum { PHILOX = 161, SUBSEQUENCES = 65536, TRIALS = 12 };

int curandCreateGeneratorHost(void **generator, int method);
int curandSetPseudoRandomGeneratorSeed(void *generator, unsigned long long seed);
int curandSetGeneratorOffset(void *generator, unsigned long long offset);
int curandGenerate(void *generator, unsigned *words, size_t count);

int main(void) {
  void *generator = NULL;
  int agreed = 0;
  if (curandCreateGeneratorHost(&generator, PHILOX)) return 1;
  for (int k = 0; k < TRIALS; k++) {
    const cpg_u64 seed = 0x9E3779B97F4A7C15ULL * (cpg_u64)k, counter = (1ULL << 4 * k) - 1;
    unsigned words[4];
    cpg_u64 more = 0;
    if (curandSetPseudoRandomGeneratorSeed(generator, seed) ||
        curandSetGeneratorOffset(generator, counter * SUBSEQUENCES * 4) ||
        curandGenerate(generator, words, 4))
      return 1;
    const cpg_u64 first = cpg_philox((cpg_i64)counter, (cpg_i64)seed, &more);
    agreed += first == ((cpg_u64)words[1] << 32 | words[0]) &&
              more == ((cpg_u64)words[3] << 32 | words[2]);
  }
  printf("%d of %d\n", agreed, TRIALS);
  return 0;
}
