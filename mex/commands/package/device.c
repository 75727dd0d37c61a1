/* The back end, its counters and the fallback mode. */
#include "mex/gateway.h"

static void run_backend(cpg_call *call) {
  const char *name = NULL;
  if (cpg_check(call, cpg_backend_name(&name))) cpg_return_text(call, name);
}

static void run_stats(cpg_call *call) {
  const char *name = NULL;
  int64_t count = 0, fallbacks = 0;
  for (int k = 0; cpg_fallback_at(k, &name, &count); k++) fallbacks += count;
  const cpg_stats stats = cpg_get_stats();
  cpg_add_field(call, "launches", (double)stats.launches);
  cpg_add_field(call, "compiles", (double)stats.compiles);
  cpg_add_field(call, "fallbacks", (double)fallbacks);
  cpg_add_field(call, "bytes_uploaded", (double)stats.bytes_uploaded);
  cpg_add_field(call, "bytes_downloaded", (double)stats.bytes_downloaded);
  cpg_add_field(call, "bytes_in_use", (double)stats.bytes_in_use);
  cpg_add_field(call, "peak_bytes", (double)stats.peak_bytes);
  cpg_add_field(call, "waits", (double)stats.waits);
  cpg_add_field(call, "replays", (double)cpg_count_replays());
}

/* A struct with a field for each function, or 0 if none has fallen back. */
static void run_fallback_counts(cpg_call *call) {
  const char *name = NULL;
  int64_t count = 0;
  for (int k = 0; cpg_fallback_at(k, &name, &count); k++) cpg_add_field(call, name, (double)count);
  if (!name) cpg_return_double(call, 0);
}

static void run_fallback_mode(cpg_call *call) {
  static const char *const modes[] = {[CPG_FALLBACK_WARN] = "warn",
                                      [CPG_FALLBACK_ALLOW] = "allow",
                                      [CPG_FALLBACK_ERROR] = "error",
                                      NULL};
  int mode = 0;
  cpg_return_text(call, modes[cpg_get_fallback_mode()]);
  if (call->count > 0 && cpg_read_option(call, 0, modes, &mode))
    cpg_set_fallback_mode((cpg_fallback_mode)mode);
}

static void run_device_count(cpg_call *call) {
  int count = 0;
  if (cpg_check(call, cpg_count_devices(&count))) cpg_return_double(call, count);
}

static void run_select_device(cpg_call *call) {
  int64_t number = 0;
  if (!cpg_read_integer(call, 0, &number)) return;
  cpg_check_for(call, "gpuDevice",
                cpg_select_device(number < 1 || number > INT32_MAX ? -1 : (int)number - 1));
}

static void run_idle_bytes(cpg_call *call) {
  cpg_device_info info;
  if (cpg_check(call, cpg_describe_device(&info))) cpg_return_double(call, (double)info.idle_bytes);
}

/* The folder, and why it cannot be used, or "". */
static void run_cache_folder(cpg_call *call) {
  const char *trouble = NULL;
  cpg_return_text(call, cpg_cache_folder(&trouble));
  cpg_return_text(call, trouble ? trouble : "");
}

static void run_prebuilt(cpg_call *call) {
  cpg_prebuilt found;
  if (!cpg_check(call, cpg_find_prebuilt(&found))) return;
  cpg_return_bool(call, found.kernels);
  cpg_return_bool(call, found.interpreter);
  cpg_return_bool(call, found.sort);
}

/* Why the GPU cannot be used, or "". */
static void run_gpu_trouble(cpg_call *call) {
  cpg_return_text(call, cpg_probe_gpu() == CPG_OK ? "" : cpg_last_error());
}

static void run_wait(cpg_call *call) { cpg_check(call, cpg_wait()); }

/* The datum says whether to reset the peak too. */
static void run_free_caches(cpg_call *call) {
  if (cpg_check(call, cpg_free_caches()) && call->datum) cpg_reset_peak();
}

const cpg_command cpg_package_device_commands[] = {
    {"backend", run_backend, 0, CPG_PLAIN},
    {"stats", run_stats, 0, CPG_PLAIN},
    {"fallback_counts", run_fallback_counts, 0, CPG_PLAIN},
    {"fallback_mode", run_fallback_mode, 0, CPG_PLAIN},
    {"device_count", run_device_count, 0, CPG_PLAIN},
    {"select_device", run_select_device, 0, CPG_PLAIN},
    {"idle_bytes", run_idle_bytes, 0, CPG_PLAIN},
    {"cache_folder", run_cache_folder, 0, CPG_PLAIN},
    {"prebuilt", run_prebuilt, 0, CPG_PLAIN},
    {"gpu_trouble", run_gpu_trouble, 0, CPG_PLAIN},
    {"free_caches", run_free_caches, false, CPG_PLAIN},
    {"wait", run_wait, 0, CPG_PLAIN},
    {"reset_device", run_free_caches, true, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
