// Carrying values to another Octave.
#ifndef CPG_PORTABLE_H
#define CPG_PORTABLE_H

#include "mex/handle/handle.h"

#pragma GCC visibility push(hidden)

namespace cpgpu {

// `__cpgpu_portable__`.
octave_value_list control_portable(const octave_value_list &given, int wanted);

} // namespace cpgpu

#pragma GCC visibility pop

#endif
