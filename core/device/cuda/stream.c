/* The driver's streams and events. */
#include "core/device/stream.h"
#include "core/base/interrupt.h"
#include "driver.h"

static void *current(void) { return cpg_gpu->stream; }

static cpg_status new_stream(bool non_blocking, void **out) {
  CUstream made = NULL;
  CPG_TRY(cpg_cuda_enter());
  CPG_CUDA_TRY(cuStreamCreate(&made, non_blocking ? CU_STREAM_NON_BLOCKING : CU_STREAM_DEFAULT),
               "create a stream");
  *out = made;
  return CPG_OK;
}

static cpg_status new_event(bool timing, bool blocking, void **out) {
  const unsigned flags =
      (timing ? 0 : CU_EVENT_DISABLE_TIMING) | (blocking ? CU_EVENT_BLOCKING_SYNC : 0);
  CUevent made = NULL;
  CPG_TRY(cpg_cuda_enter());
  CPG_CUDA_TRY(cuEventCreate(&made, flags), "create an event");
  *out = made;
  return CPG_OK;
}

cpg_status cpg_cuda_start_streams(void) {
  const char *const action = "start the GPU";
  /* NVIDIA's libraries set themselves up on the default stream, which this one waits for. */
  if (!cpg_gpu->stream) CPG_CUDA_TRY(cuStreamCreate(&cpg_gpu->stream, CU_STREAM_DEFAULT), action);
  if (!cpg_gpu->junction)
    CPG_CUDA_TRY(cuEventCreate(&cpg_gpu->junction, CU_EVENT_DISABLE_TIMING), action);
  return CPG_OK;
}

/* The driver keeps a stream or an event until its work is done. */
static void free_stream(void *freed) {
  if (cpg_cuda_usable()) (void)cpg_driver.cuStreamDestroy(freed);
}

static void free_event(void *event) {
  if (cpg_cuda_usable()) (void)cpg_driver.cuEventDestroy(event);
}

static void make_current(void *next) {
  cpg_cuda_release_kept();
  cpg_gpu->stream = next;
}

static cpg_status record(void *event, void *on) {
  CPG_TRY(cpg_cuda_enter());
  return cpg_cuda_check(cpg_driver.cuEventRecord(event, on), "record an event");
}

static cpg_status await(void *waiting, void *event) {
  CPG_TRY(cpg_cuda_enter());
  return cpg_cuda_check(cpg_driver.cuStreamWaitEvent(waiting, event, 0), "make a stream wait");
}

/* A wait refers to the event's record at the time of the call, so one event serves them all. */
static cpg_status order(void *earlier, void *later) {
  if (earlier == later) return CPG_OK;
  CPG_TRY(record(cpg_gpu->junction, earlier));
  return await(later, cpg_gpu->junction);
}

static cpg_status conclude(CUresult result, bool *done) {
  if (result != CUDA_ERROR_NOT_READY) CPG_TRY(cpg_cuda_check(result, "wait for the GPU"));
  if (done) *done = result == CUDA_SUCCESS;
  return CPG_OK;
}

static cpg_status finish_stream(void *asked, bool *done) {
  CPG_TRY(cpg_cuda_enter());
  return conclude(done ? cpg_driver.cuStreamQuery(asked) : cpg_driver.cuStreamSynchronize(asked),
                  done);
}

static cpg_status finish_event(void *event, bool *done) {
  CPG_TRY(cpg_cuda_enter());
  return conclude(done ? cpg_driver.cuEventQuery(event) : cpg_driver.cuEventSynchronize(event),
                  done);
}

cpg_status cpg_cuda_await_stream(void) { return cpg_await(finish_stream, cpg_gpu->stream); }
cpg_status cpg_cuda_await_event(CUevent event) { return cpg_await(finish_event, event); }

static cpg_status finish_device(void) {
  CPG_TRY(cpg_cuda_enter());
  return conclude(cpg_driver.cuCtxSynchronize(), NULL);
}

static cpg_status elapsed(void *start, void *end, double *seconds) {
  float milliseconds = 0;
  CPG_TRY(cpg_cuda_enter());
  CPG_TRY(
      cpg_cuda_check(cpg_driver.cuEventElapsedTime(&milliseconds, start, end), "time two events"));
  *seconds = 1e-3 * milliseconds;
  return CPG_OK;
}

const struct cpg_stream_backend cpg_cuda_streams = {.new_stream = new_stream,
                                                    .free_stream = free_stream,
                                                    .current = current,
                                                    .make_current = make_current,
                                                    .order = order,
                                                    .finish_stream = finish_stream,
                                                    .finish_device = finish_device,
                                                    .new_event = new_event,
                                                    .free_event = free_event,
                                                    .record = record,
                                                    .await = await,
                                                    .finish_event = finish_event,
                                                    .elapsed = elapsed};
