"""Where SciPy's releases differ, cpgpu follows 1.18, and the cases allow for an earlier one."""

import numpy as np
import scipy

SINCE_SCIPY_1_18 = np.lib.NumpyVersion(scipy.__version__) >= "1.18.0"
