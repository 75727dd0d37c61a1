## USAGE = cpgpu.pool ()
## cpgpu.pool ("limit", BYTES)
## cpgpu.pool ("release")
##
## Query or control the pool that holds the device's memory.  Memory that an
## array gives up stays in the pool for the next one.  USAGE has these fields:
##
##   used_bytes   held by arrays
##   free_bytes   held by the pool for reuse
##   total_bytes  their sum
##   limit        the most that arrays may hold; Inf if there is no limit
##
## "limit" sets that limit, which is the environment variable CPGPU_MEMORY_LIMIT.
## "release" gives the free memory, and cached plans and workspaces, back for
## other tools to use.  No variable is lost.
##
## Example:
##   x = gpuarray (rand (500));
##   clear x
##   cpgpu.pool ("release");
##   cpgpu.pool ()
##
## See also: cpgpu.stats, cp.get_default_memory_pool.

function usage = pool (action, bytes)
  if (nargin == 0)
    usage.used_bytes = __cpgpu__ ("stats").bytes_in_use;
    usage.free_bytes = __cpgpu__ ("idle_bytes");
    usage.total_bytes = usage.used_bytes + usage.free_bytes;
    usage.limit = min (str2double (getenv ("CPGPU_MEMORY_LIMIT")), Inf);
  elseif (nargin == 1 && isequal (action, "release"))
    __cpgpu__ ("free_caches");
  elseif (nargin != 2 || ! isequal (action, "limit"))
    error ('cpgpu.pool: the action must be "release", or "limit" with a number of bytes');
  elseif (! (isnumeric (bytes) && isreal (bytes) && isscalar (bytes) && bytes >= 0))
    error ("cpgpu.pool: BYTES must be a number that is not negative");
  elseif (isinf (bytes))
    unsetenv ("CPGPU_MEMORY_LIMIT");
  else
    setenv ("CPGPU_MEMORY_LIMIT", sprintf ("%.0f", floor (bytes)));
  endif
endfunction
