/* What is used of cuDNN 9. It is no part of the toolkit, so its header is not needed. Each function
 * gives 0 for success, and the descriptors are opaque pointers. */
#ifndef CPG_CUDNN_LIBRARY_H
#define CPG_CUDNN_LIBRARY_H

#include "core/device/cuda/driver.h"
#include "core/device/networks/networks.h"

enum { CUDNN_MAJOR = 9 };
enum { CUDNN_FLOAT = 0, CUDNN_DOUBLE = 1 };
enum { CUDNN_NCHW = 0, CUDNN_CROSS_CORRELATION = 1, CUDNN_FMA_MATH = 3, CUDNN_PROPAGATE_NAN = 1 };
enum { CUDNN_POOL_MAX = 0, CUDNN_POOL_WITH_PADDING = 1, CUDNN_POOL_WITHOUT_PADDING = 2 };
/* Statuses from the last one on tell of a launch that failed. */
enum { CUDNN_OUT_OF_MEMORY = 4004, CUDNN_EXECUTION_FAILED = 5000 };

/* The three convolutions have one form: two operands, the convolution, and the result. */
#define CPG_CUDNN_SIZE void *, void *, void *, void *, void *, int, size_t *
#define CPG_CUDNN_CONVOLUTION                                                                      \
  void *, const void *, void *, const void *, void *, const void *, void *, int, void *, size_t,   \
      const void *, void *, void *

#define CPG_CUDNN_FUNCTIONS(X)                                                                     \
  X(Create, void **)                                                                               \
  X(SetStream, void *, CUstream)                                                                   \
  X(CreateTensorDescriptor, void **)                                                               \
  X(SetTensorNdDescriptor, void *, int, int, const int *, const int *)                             \
  X(DestroyTensorDescriptor, void *)                                                               \
  X(CreateFilterDescriptor, void **)                                                               \
  X(SetFilterNdDescriptor, void *, int, int, int, const int *)                                     \
  X(DestroyFilterDescriptor, void *)                                                               \
  X(CreateConvolutionDescriptor, void **)                                                          \
  X(SetConvolutionNdDescriptor, void *, int, const int *, const int *, const int *, int, int)      \
  X(SetConvolutionMathType, void *, int)                                                           \
  X(SetConvolutionGroupCount, void *, int)                                                         \
  X(DestroyConvolutionDescriptor, void *)                                                          \
  X(GetConvolutionForwardWorkspaceSize, CPG_CUDNN_SIZE)                                            \
  X(GetConvolutionBackwardDataWorkspaceSize, CPG_CUDNN_SIZE)                                       \
  X(GetConvolutionBackwardFilterWorkspaceSize, CPG_CUDNN_SIZE)                                     \
  X(ConvolutionForward, CPG_CUDNN_CONVOLUTION)                                                     \
  X(ConvolutionBackwardData, CPG_CUDNN_CONVOLUTION)                                                \
  X(ConvolutionBackwardFilter, CPG_CUDNN_CONVOLUTION)                                              \
  X(CreatePoolingDescriptor, void **)                                                              \
  X(SetPoolingNdDescriptor, void *, int, int, int, const int *, const int *, const int *)          \
  X(DestroyPoolingDescriptor, void *)                                                              \
  X(PoolingForward, void *, void *, const void *, void *, const void *, const void *, void *,      \
    void *)                                                                                        \
  X(PoolingBackward, void *, void *, const void *, void *, const void *, void *, const void *,     \
    void *, const void *, const void *, void *, void *)

#define CPG_CUDNN_POINTER(name, ...) int (*(name))(__VA_ARGS__);

typedef struct {
  CPG_CUDNN_FUNCTIONS(CPG_CUDNN_POINTER)
  void *handle;
} cpg_cudnn_functions;

extern cpg_cudnn_functions cpg_cudnn;

/* As `cpg_cudnn_open`, but leaves the last error alone once the search is over. */
bool cpg_cudnn_is_usable(void);

#endif
