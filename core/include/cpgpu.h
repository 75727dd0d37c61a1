/* cpgpu's array library: the one header that callers include.
 *
 * - A function that can fail returns a status, and `cpg_last_error` says why. It then leaves its
 *   inputs as they were and writes nothing to its outputs.
 * - Arguments are borrowed. The caller releases every array that comes back.
 * - Axes and indices count from 0. Linear order is column-major. Axes past the rank have length 1.
 * - Arrays are values. Most operations only record work, which runs when its result is read.
 * - One thread at a time may call the library. */
#ifndef CPGPU_H
#define CPGPU_H

#ifdef __cplusplus
extern "C" {
#endif

#include "cpgpu/types.h"

#include "cpgpu/array.h"
#include "cpgpu/collect.h"
#include "cpgpu/dense.h"
#include "cpgpu/device.h"
#include "cpgpu/elementwise.h"
#include "cpgpu/exact.h"
#include "cpgpu/exchange.h"
#include "cpgpu/filter.h"
#include "cpgpu/grid.h"
#include "cpgpu/index.h"
#include "cpgpu/kernel.h"
#include "cpgpu/numpy.h"
#include "cpgpu/order.h"
#include "cpgpu/precision.h"
#include "cpgpu/procedure.h"
#include "cpgpu/product.h"
#include "cpgpu/profile.h"
#include "cpgpu/random.h"
#include "cpgpu/reduce.h"
#include "cpgpu/scope.h"
#include "cpgpu/sparse.h"
#include "cpgpu/special.h"
#include "cpgpu/statistics.h"
#include "cpgpu/stream.h"
#include "cpgpu/transform.h"
#include "cpgpu/view.h"
#include "cpgpu/window.h"

#ifdef __cplusplus
}
#endif

#endif
