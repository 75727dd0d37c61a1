/* Every method of kernels/pages/ for the type named by SUFFIX. */
#include "kernels/pages/team.h"

#include "kernels/pages/eliminate.h"
#include "kernels/pages/product.h"
#include "kernels/pages/reflect.h"
#include "kernels/pages/rotate.h"

#undef SUFFIX
#undef SINGLE
#undef COMPLEX
