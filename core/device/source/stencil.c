/* Writes a stencil's stages as CUDA functions on one point, for kernels/cuda/stencil.cuh to call.
 */
#include "core/device/stencil.h"
#include "core/device/program.h"
#include "source.h"

static void write_order(cpg_text *text, const cpg_stencil_order *order, int number) {
  const char *suffix = cpg_dtype_suffix(order->dtype);
  const int *in = order->in, *offset = order->offset;
  if (order->code != CPG_STENCIL_RESULT) cpg_append(text, "  const cpg_%s v%d = ", suffix, number);
  switch (order->code) {
  case CPG_STENCIL_CONSTANT:
    cpg_append(text, "scalar<cpg_%s>(w + %d);\n", suffix, order->word);
    break;
  case CPG_STENCIL_WITHIN: cpg_append(text, "within(w + %d, p);\n", order->word); break;
  case CPG_STENCIL_NEIGHBOUR:
    cpg_append(text, "near(back[%d], p, %d, %d, %d);\n", order->back - 1, offset[0], offset[1],
               offset[2]);
    break;
  case CPG_STENCIL_LOAD: cpg_append(text, "load<cpg_%s>(w + %d, p);\n", suffix, order->word); break;
  case CPG_STENCIL_APPLY:
    cpg_append(text, "%s(v%d", order->variant->function, in[0]);
    if (in[1] != CPG_NO_VALUE) cpg_append(text, ", v%d", in[1]);
    cpg_append(text, ");\n");
    break;
  case CPG_STENCIL_SELECT: cpg_append(text, "choose(v%d, v%d, v%d);\n", in[0], in[1], in[2]); break;
  case CPG_STENCIL_RESULT: cpg_append(text, "  return v%d;\n}\n", in[0]); break;
  }
}

cpg_status cpg_stencil_source(const cpg_stencil *stencil, char **source) {
  const cpg_stencil_tile tile = cpg_tile_of(stencil);
  cpg_text text = {0};
  cpg_append(
      &text,
      "typedef int offset;\ntypedef cpg_%s element;\n"
      "enum { RANK = %d, PERIOD = %d, DEPTH = %d, STAGE_WORDS = %d, THREADS = %d, STRIP = %d,\n"
      "  WIDTH = %d, HEIGHT = %d, LAYERS = %d, PADDING = %d, MOST_DEPTH = %d, MOST_WORDS = %d "
      "};\n%s\n%s",
      cpg_dtype_suffix(stencil->dtype), stencil->rank, stencil->period, stencil->depth,
      stencil->stage_words, CPG_STENCIL_THREADS, tile.strip, tile.dims[0], tile.dims[1],
      tile.dims[2], tile.padding, CPG_STENCIL_DEPTH, CPG_STENCIL_WORDS, cpg_skeleton("point"),
      cpg_skeleton("stencil"));
  for (int k = 0, number = 0, phase = 0; k < stencil->length; k++) {
    if (number == 0)
      cpg_append(&text,
                 "template <> __device__ __forceinline__ element\nstage<%d>(const cpg_word *w, "
                 "const int *back, point p) {\n",
                 phase++);
    write_order(&text, &stencil->orders[k], number);
    number = stencil->orders[k].code == CPG_STENCIL_RESULT ? 0 : number + 1;
  }
  cpg_append(&text, "%s", cpg_skeleton("stencil_steps"));
  return cpg_finish_text(&text, source);
}
