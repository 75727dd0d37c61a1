/* A device's properties, by MATLAB's names and in its order. */
#include "mex/gateway.h"

#include <math.h>
#include <stdio.h>

static void add_triple_field(cpg_call *call, const char *name, const int values[3]) {
  const cpg_shape shape = {2, {1, 3}};
  const double numbers[] = {values[0], values[1], values[2]};
  cpg_return_host(call, CPG_FLOAT64, &shape, numbers);
  cpg_as_field(call, name);
}

static void add_bool_field(cpg_call *call, const char *name, bool value) {
  cpg_return_bool(call, value);
  cpg_as_field(call, name);
}

static const char *text_if_any(const char *text) { return *text ? text : "N/A"; }

static double dotted_version(int version) {
  const int major = version / 1000, minor = version % 1000 / 10;
  return major + minor / 10.0;
}

static void add_fields(cpg_call *call, int index, const cpg_device_properties *device) {
  static const char *const modes[] = {[CPG_SHARED_USE] = "Default",
                                      [CPG_EXCLUSIVE_USE] = "Exclusive process",
                                      [CPG_NO_USE] = "Prohibited"};
  const cpg_device_info *const info = &device->info;
  const double available = info->available_bytes < 0 ? NAN : (double)info->available_bytes;
  char capability[32];
  snprintf(capability, sizeof capability, "%d.%d", info->capability_major, info->capability_minor);
  cpg_add_text_field(call, "Name", info->name);
  cpg_add_field(call, "Index", index + 1);
  cpg_add_text_field(call, "UUID", text_if_any(device->uuid));
  cpg_add_text_field(call, "ComputeCapability", capability);
  add_bool_field(call, "SupportsDouble", true);
  cpg_add_text_field(call, "GraphicsDriverVersion", text_if_any(device->driver_release));
  cpg_add_text_field(call, "DriverModel", "N/A"); /* only Windows has several */
  cpg_add_field(call, "DriverVersion", dotted_version(info->driver_version));
  cpg_add_field(call, "ToolkitVersion", dotted_version(info->toolkit_version));
  cpg_add_field(call, "MaxThreadsPerBlock", info->max_block_threads);
  cpg_add_field(call, "MaxShmemPerBlock", info->max_block_shared_bytes);
  add_triple_field(call, "MaxThreadBlockSize", info->max_block);
  add_triple_field(call, "MaxGridSize", info->max_grid);
  cpg_add_field(call, "SIMDWidth", info->warp_size);
  cpg_add_field(call, "TotalMemory", (double)info->total_bytes);
  cpg_add_field(call, "AvailableMemory", available);
  cpg_add_field(call, "FreeMemory", available);
  cpg_add_field(call, "MultiprocessorCount", info->multiprocessors);
  cpg_add_field(call, "ClockRateKHz", info->clock_khz);
  cpg_add_field(call, "SingleDoubleRatio", device->single_double_ratio);
  cpg_add_text_field(call, "ComputeMode", modes[device->compute_mode]);
  add_bool_field(call, "GPUOverlapsTransfers", device->overlaps_transfers);
  add_bool_field(call, "KernelExecutionTimeout", device->limits_kernel_time);
  add_bool_field(call, "CanMapHostMemory", device->maps_host_memory);
  add_bool_field(call, "DeviceSupported", device->supported);
  add_bool_field(call, "DeviceAvailable", device->supported && device->compute_mode != CPG_NO_USE);
  add_bool_field(call, "DeviceSelected", index == cpg_selected_device());
}

/* Of the device with the given number, or else the selected one. The datum says whether to start
 * the selected one, to learn how much memory it has left. A second output tells if it is in use. */
static void run_properties(cpg_call *call) {
  /* Choosing the back end selects a device, which for a rank need not be the first. */
  if (!cpg_check_for(call, "gpuDevice", cpg_count_devices(&(int){0}))) return;
  const int64_t number = cpg_integer_or(call, 0, cpg_selected_device() + 1);
  const int index = number < 1 || number > INT32_MAX ? -1 : (int)number - 1;
  cpg_device_properties device;
  if (!cpg_going(call) || !cpg_check_for(call, "gpuDevice", cpg_inspect_device(index, &device)))
    return;
  if (call->datum && index == cpg_selected_device()) {
    if (!cpg_check_for(call, "gpuDevice", cpg_describe_device(&device.info))) return;
    device.started = true;
  }
  add_fields(call, index, &device);
  cpg_return_bool(call, device.started);
}

const cpg_command cpg_package_properties_commands[] = {
    {"describe_device", run_properties, true, CPG_PLAIN},
    {"inspect_device", run_properties, false, CPG_PLAIN},
    {NULL, NULL, 0, CPG_PLAIN}};
