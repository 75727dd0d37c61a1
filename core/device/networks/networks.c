/* Gives a layer to the back end's library, if it has one. */
#include "networks.h"

#include "core/device/backend.h"

static int64_t calls;

int64_t cpg_cudnn_calls(void) { return calls; }

cpg_status cpg_find_cudnn(const char **file) {
  const cpg_backend *backend = NULL;
  *file = "";
  CPG_TRY(cpg_get_backend(&backend));
#ifdef CPG_WITH_CUDA
  if (backend == &cpg_cuda_backend) return cpg_cudnn_open(file);
#endif
  return CPG_FAIL(CPG_ERROR_DEVICE, "cuDNN needs a GPU");
}

cpg_status cpg_run_layer(const cpg_layer *layer, const void *first, const void *second, void *out,
                         bool *served) {
  *served = false;
#ifdef CPG_WITH_CUDA
  if (cpg_started_backend() == &cpg_cuda_backend)
    CPG_TRY(cpg_cudnn_run(layer, first, second, out, served));
#else
  (void)layer, (void)first, (void)second, (void)out;
#endif
  calls += *served;
  return CPG_OK;
}
