/* Convolution and pooling on cuDNN. Its arrays are row-major, so ours are its NCHW with the spatial
 * axes reversed. Only algorithms that add the products themselves, in a fixed order, are used:
 * transforms would round otherwise, and spread a NaN. The descriptors of recent layers are kept. */
#include <string.h>

#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/memory.h"
#include "core/device/profile.h"
#include "library.h"

enum { PLANS = 256, MOST_RANK = CPG_SLIDING_AXES + 2, MOST_WORKSPACE = 1 << 30 };
enum { MOST_POOLED_CHANNELS = 512 };
/* IMPLICIT_PRECOMP_GEMM forward, and ALGO_1 backward. Algorithm 0 is repeatable only forward. */
enum { PREFERRED_ALGORITHM = 1 };

typedef struct {
  cpg_layer layer;
  void *parts[3], *window; /* descriptors, the first by cpg_sliding_part */
  size_t workspace;
  int algorithm;
  bool is_served;
} plan;

/* Spatial axes in the library's order. */
typedef struct {
  int count;
  int lengths[CPG_SLIDING_AXES], outputs[CPG_SLIDING_AXES], taps[CPG_SLIDING_AXES];
  int strides[CPG_SLIDING_AXES], dilations[CPG_SLIDING_AXES], padding[CPG_SLIDING_AXES];
} geometry;

static plan plans[PLANS];
static int64_t plans_made;

static bool pools(const cpg_layer *layer) { return layer->work >= CPG_LAYER_POOL; }
static int type_of(const plan *p) {
  return p->layer.dtype == CPG_FLOAT32 ? CUDNN_FLOAT : CUDNN_DOUBLE;
}

/* The library has two or three axes, and pads both ends of each alike. */
static bool read_geometry(const cpg_sliding *sliding, geometry *g) {
  const cpg_sliding_axis *last = &sliding->axes[CPG_SLIDING_AXES - 1];
  g->count =
      last->length == 1 && last->taps == 1 && last->before == 0 && last->outputs == 1 ? 2 : 3;
  for (int k = 0; k < g->count; k++) {
    const cpg_sliding_axis *axis = &sliding->axes[g->count - 1 - k];
    const int64_t room = axis->length + 2 * axis->before - (axis->taps - 1) * axis->dilation - 1;
    if (room < 0 || room / axis->stride + 1 != axis->outputs) return false;
    g->lengths[k] = (int)axis->length;
    g->outputs[k] = (int)axis->outputs;
    g->taps[k] = (int)axis->taps;
    g->strides[k] = (int)axis->stride;
    g->dilations[k] = (int)axis->dilation;
    g->padding[k] = (int)axis->before;
  }
  return true;
}

/* Its arrays have fewer than 2^31 elements. */
static bool describe_part(plan *p, cpg_sliding_part part, int64_t outer, int64_t planes,
                          const int *sizes, int count) {
  int dims[MOST_RANK], strides[MOST_RANK];
  int64_t step = 1;
  for (int k = count + 1; k >= 0; k--) {
    const int64_t length = k > 1 ? sizes[k - 2] : k == 1 ? planes : outer;
    if (length > INT32_MAX / step) return false;
    dims[k] = (int)length;
    strides[k] = (int)step;
    step *= length;
  }
  void **made = &p->parts[part];
  if (part == CPG_SLIDING_WEIGHTS)
    return cpg_cudnn.CreateFilterDescriptor(made) == 0 &&
           cpg_cudnn.SetFilterNdDescriptor(*made, type_of(p), CUDNN_NCHW, count + 2, dims) == 0;
  return cpg_cudnn.CreateTensorDescriptor(made) == 0 &&
         cpg_cudnn.SetTensorNdDescriptor(*made, type_of(p), count + 2, dims, strides) == 0;
}

/* The descriptor of operand 0 or 1 of a convolution. */
static void *operand(const plan *p, int k) { return p->parts[k + (k >= (int)p->layer.work)]; }

static bool has_algorithm(plan *p, int algorithm) {
  const __typeof__(cpg_cudnn.GetConvolutionForwardWorkspaceSize) ask[] = {
      cpg_cudnn.GetConvolutionBackwardDataWorkspaceSize,
      cpg_cudnn.GetConvolutionBackwardFilterWorkspaceSize,
      cpg_cudnn.GetConvolutionForwardWorkspaceSize};
  p->algorithm = algorithm;
  return ask[p->layer.work](cpg_cudnn.handle, operand(p, 0), operand(p, 1), p->window,
                            p->parts[p->layer.work], algorithm, &p->workspace) == 0 &&
         p->workspace <= MOST_WORKSPACE;
}

static bool plan_convolution(plan *p, const geometry *g) {
  const cpg_sliding *s = &p->layer.sliding;
  return describe_part(p, CPG_SLIDING_DATA, s->batch, s->channels * s->groups, g->lengths,
                       g->count) &&
         describe_part(p, CPG_SLIDING_WEIGHTS, s->filters * s->groups, s->channels, g->taps,
                       g->count) &&
         describe_part(p, CPG_SLIDING_OUTPUTS, s->batch, s->filters * s->groups, g->outputs,
                       g->count) &&
         cpg_cudnn.CreateConvolutionDescriptor(&p->window) == 0 &&
         cpg_cudnn.SetConvolutionNdDescriptor(p->window, g->count, g->padding, g->strides,
                                              g->dilations, CUDNN_CROSS_CORRELATION,
                                              type_of(p)) == 0 &&
         cpg_cudnn.SetConvolutionMathType(p->window, CUDNN_FMA_MATH) == 0 && /* so no TF32 */
         cpg_cudnn.SetConvolutionGroupCount(p->window, (int)s->groups) == 0 &&
         (has_algorithm(p, PREFERRED_ALGORITHM) ||
          (p->layer.work == CPG_LAYER_OUTPUTS && has_algorithm(p, 0)));
}

static bool plan_pooling(plan *p, const geometry *g) {
  static const int modes[] = {[CPG_POOL_LARGEST] = CUDNN_POOL_MAX,
                              [CPG_POOL_MEAN] = CUDNN_POOL_WITH_PADDING,
                              [CPG_POOL_MEAN_INSIDE] = CUDNN_POOL_WITHOUT_PADDING};
  /* The planes are dealt out as channels and observations, so that neither passes a grid's side. */
  const int64_t all = p->layer.sliding.batch;
  int64_t planes = cpg_least(all, MOST_POOLED_CHANNELS);
  while (all % planes != 0) planes--;
  return all / planes <= UINT16_MAX &&
         describe_part(p, CPG_SLIDING_DATA, all / planes, planes, g->lengths, g->count) &&
         describe_part(p, CPG_SLIDING_OUTPUTS, all / planes, planes, g->outputs, g->count) &&
         cpg_cudnn.CreatePoolingDescriptor(&p->window) == 0 &&
         cpg_cudnn.SetPoolingNdDescriptor(p->window, modes[p->layer.pooling], CUDNN_PROPAGATE_NAN,
                                          g->count, g->taps, g->padding, g->strides) == 0;
}

static void forget(plan *p) {
  for (int part = 0; part < 3; part++)
    if (p->parts[part])
      (void)(part == CPG_SLIDING_WEIGHTS ? cpg_cudnn.DestroyFilterDescriptor
                                         : cpg_cudnn.DestroyTensorDescriptor)(p->parts[part]);
  if (p->window)
    (void)(pools(&p->layer) ? cpg_cudnn.DestroyPoolingDescriptor
                            : cpg_cudnn.DestroyConvolutionDescriptor)(p->window);
}

static plan *plan_for(const cpg_layer *layer) {
  for (int64_t k = plans_made - 1; k >= 0 && k >= plans_made - PLANS; k--)
    if (memcmp(&plans[k % PLANS].layer, layer, sizeof *layer) == 0) return &plans[k % PLANS];
  plan *p = &plans[plans_made++ % PLANS];
  geometry g = {0};
  forget(p);
  *p = (plan){.layer = *layer};
  p->is_served =
      read_geometry(&layer->sliding, &g) && (pools(layer) ? plan_pooling : plan_convolution)(p, &g);
  return p;
}

static int launch(const plan *p, const void *first, const void *second, void *out,
                  void *workspace) {
  static const float singles[] = {0, 1};
  static const double doubles[] = {0, 1};
  const bool single = p->layer.dtype == CPG_FLOAT32;
  const void *zero = single ? (const void *)&singles[0] : &doubles[0];
  const void *one = single ? (const void *)&singles[1] : &doubles[1];
  void *data = p->parts[CPG_SLIDING_DATA], *outputs = p->parts[CPG_SLIDING_OUTPUTS];
  if (p->layer.work == CPG_LAYER_POOL)
    return cpg_cudnn.PoolingForward(cpg_cudnn.handle, p->window, one, data, first, zero, outputs,
                                    out);
  /* The gradient of a mean reads neither the data nor the means, so any memory stands for them. */
  if (p->layer.work == CPG_LAYER_UNPOOL)
    return cpg_cudnn.PoolingBackward(cpg_cudnn.handle, p->window, one, outputs, first, outputs,
                                     first, data, out, zero, data, out);
  const __typeof__(cpg_cudnn.ConvolutionForward) convolve[] = {cpg_cudnn.ConvolutionBackwardData,
                                                               cpg_cudnn.ConvolutionBackwardFilter,
                                                               cpg_cudnn.ConvolutionForward};
  return convolve[p->layer.work](cpg_cudnn.handle, one, operand(p, 0), first, operand(p, 1), second,
                                 p->window, p->algorithm, workspace, p->workspace, zero,
                                 p->parts[p->layer.work], out);
}

static cpg_status check(int result) {
  return cpg_cuda_check_library("cuDNN", result, CUDNN_OUT_OF_MEMORY);
}

cpg_status cpg_cudnn_run(const cpg_layer *layer, const void *first, const void *second, void *out,
                         bool *served) {
  static const char *const names[] = {"cuDNN's data gradient", "cuDNN's weight gradient",
                                      "cuDNN's convolution", "cuDNN's pooling",
                                      "cuDNN's pooling gradient"};
  static CUstream stream;
  if (!cpg_cudnn_is_usable()) return CPG_OK;
  CPG_TRY(cpg_cuda_enter());
  if (stream != cpg_gpu->stream)
    CPG_TRY(check(cpg_cudnn.SetStream(cpg_cudnn.handle, cpg_gpu->stream)));
  stream = cpg_gpu->stream;
  plan *p = plan_for(layer);
  if (!p->is_served) return CPG_OK;
  void *workspace = NULL;
  CPG_TRY(cpg_allocate(p->workspace, &workspace));
  cpg_count_launch(names[layer->work]);
  /* It loads each kernel on first use. */
  const int result = CPG_CUDA_WITH_ROOM(launch(p, first, second, out, workspace));
  cpg_free(workspace, p->workspace);
  if (result == CUDNN_OUT_OF_MEMORY || result >= CUDNN_EXECUTION_FAILED) return check(result);
  /* Some layers are refused only now. */
  *served = p->is_served = result == 0;
  return CPG_OK;
}
