/* From source to a binary for the card, by NVRTC or from the disk cache. Needs no GPU. */
#ifndef CPG_CUDA_COMPILER_H
#define CPG_CUDA_COMPILER_H

#include "loader.h"

/* As CUDA_VERSION counts. Set by `cpg_cuda_start_compiler`. */
extern int cpg_nvrtc_version;

/* Reads the driver's version and the capability in `card`, and sets its `toolkit_version`. */
cpg_status cpg_cuda_start_compiler(cpg_device_info *card);

typedef struct cpg_cuda_build cpg_cuda_build;

/* Completes the source and looks for it in the disk cache. */
cpg_status cpg_cuda_begin_build(const char *source, cpg_cuda_build **out);
/* Whether it can end without waiting. If not, it goes on in the background once there is room. */
bool cpg_cuda_advance_build(cpg_cuda_build *build);
/* Gives a cubin, or PTX for a card that the toolkit does not know, for the caller to free. */
cpg_status cpg_cuda_end_build(cpg_cuda_build *build, void **binary);
void cpg_cuda_drop_build(cpg_cuda_build *build);

/* The path of what the build made for the card and the toolkit, if it made that. */
bool cpg_cuda_find_prebuilt(const char *name, char *path, size_t capacity);
/* For the build: compiles into the disk cache, which then serves as its "kernels". */
cpg_status cpg_cuda_prebuild(const char *source);

/* Has another process open the library, so that this one will not wait for the disk. */
void cpg_cuda_fetch_library(const cpg_cuda_library *library);

/* Compiles the caller's own source, with or without a card. */
cpg_status cpg_cuda_compile_module(const cpg_module_source *source, cpg_module_code *code);
/* The root of the toolkit that does so. */
const char *cpg_cuda_module_toolkit(void);

#endif
