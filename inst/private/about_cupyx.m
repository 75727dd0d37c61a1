## cupyx: the functions of SciPy, spelt as in CuPy, for the arrays of cp.
##
## Arguments, shapes, dtypes and values are SciPy's.  Keywords are pairs, and a tuple
## of results is several outputs.  "help cp" has the rules of the arrays.
##
## Example:
##   gather (cupyx.scipy.special.expit (cp.asarray ([-1 0 1])))
##
## "help cupyx.scipy.special.expit" describes one function.
