/* Streams and events. All work goes to the current stream, and a stream that becomes current first
 * waits for the one before it, so an array may be used under any stream. On the cpu back end work
 * is done when it is started: streams do nothing, and an event notes the time. */
#ifndef CPGPU_STREAM_H
#define CPGPU_STREAM_H

#include "types.h"

typedef struct cpg_stream cpg_stream;
typedef struct cpg_event cpg_event;

/* Streams of other tools are numbers, as in DLPack: a cudaStream_t, or one of these. */
enum {
  CPG_STREAM_UNORDERED = -1, /* the caller sees to the order */
  CPG_STREAM_UNKNOWN = 0,    /* any stream: the host waits */
  CPG_STREAM_LEGACY = 1,
  CPG_STREAM_PER_THREAD = 2
};

/* Starts the pending work of every held array, as `cpg_wait` does, but does not wait. Using,
 * recording on, asking about or waiting for a stream does this first. */
cpg_status cpg_start_pending(void);

/* The caller releases each stream that comes back. A current stream lasts until it is replaced. */
cpg_status cpg_new_stream(bool non_blocking, cpg_stream **out);
/* `pointer` is a cudaStream_t of this device, which outlives `*out` and its time as current. */
cpg_status cpg_external_stream(intptr_t pointer, cpg_stream **out);
/* The library's own stream, which is current at first. */
cpg_status cpg_default_stream(cpg_stream **out);
cpg_status cpg_current_stream(cpg_stream **out);
void cpg_release_stream(cpg_stream *stream);

/* The cudaStream_t; 0 on the cpu back end. */
intptr_t cpg_stream_pointer(const cpg_stream *stream);
cpg_status cpg_use_stream(cpg_stream *stream);
cpg_status cpg_stream_done(cpg_stream *stream, bool *done);
cpg_status cpg_synchronize_stream(cpg_stream *stream);
/* What is started on `stream` from now on waits for the event's latest record. */
cpg_status cpg_stream_wait(cpg_stream *stream, cpg_event *event);

/* With `blocking`, a thread that waits for the event sleeps rather than spins. */
cpg_status cpg_new_event(bool timing, bool blocking, cpg_event **out);
void cpg_release_event(cpg_event *event);
intptr_t cpg_event_pointer(const cpg_event *event);
/* NULL is the current stream. */
cpg_status cpg_record_event(cpg_event *event, cpg_stream *stream);
cpg_status cpg_event_done(cpg_event *event, bool *done);
cpg_status cpg_synchronize_event(cpg_event *event);
/* Waits for both, which have been recorded and keep time. */
cpg_status cpg_elapsed_seconds(cpg_event *start, cpg_event *end, double *seconds);

#endif
