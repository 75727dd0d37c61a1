// The policy: which of Octave's functions are intercepted, and what becomes of a call that involves
// the device. The handlers come first, and then the table.
#include "intercept.h"
#include "mex/handle/values/held_value.h"

#include <octave/interpreter.h>

#include <unordered_map>

namespace cpgpu {
namespace {

values read(const diversion &call) { return call.host(gathered(call.arguments)); }

// For what only prints, draws, stores or counts, and so may be given traced values.
template <bool Deeply> values look_at(const diversion &call) {
  values results = call.host(looked_at(call.arguments, Deeply));
  if (cpg_taping && any_of(call.arguments, holds_traced)) note_printed(results);
  return results;
}
constexpr auto look = look_at<false>;

// Also inside cells and structs.
constexpr auto look_deeply = look_at<true>;

// As `read`, and the name of the device's class means that of the elements.
values read_class(const diversion &call) {
  return call.host(with_host_classes(gathered(call.arguments)));
}

// Gathers, runs on the host, uploads the results, and is counted.
values counted(const diversion &call) {
  refuse_numpy(call.name, call.arguments);
  give_up_if_standing_in();
  return fell_back(call.name, call.host(untagged(looked_at(call.arguments, true))), call.arguments);
}

bool is_like_device(const values &arguments) {
  const octave_idx_type count = arguments.length();
  return count >= 2 && is_device(arguments(count - 1)) && arguments(count - 2).is_string() &&
         arguments(count - 2).string_value() == "like";
}

bool asks_for_device_array(const values &arguments) {
  return any_of(arguments, names_device) || is_like_device(arguments);
}

values create_on_host(const diversion &call) {
  return asks_for_device_array(call.arguments) ? fell_back(call.name, read_class(call))
                                               : read(call);
}

values by_command(const diversion &call, values (*if_declined)(const diversion &)) {
  const attempt run(call.command, operands_of(call.arguments), call.wanted);
  if (run.done()) return run.results();
  return run.left_on_host() ? read_class(call) : if_declined(call);
}

values create(const diversion &call) { return by_command(call, create_on_host); }

// With no class named, Octave's own file does the work, also on device values.
values create_sparse(const diversion &call) {
  values arguments = call.arguments;
  const bool asked = asks_for_device_array(arguments);
  return call_function(asked ? "__cpgpu_package__.sparse_matrix" : "builtin",
                       arguments.prepend(call.name), 1);
}

// Only the first argument is data. Otherwise the device values are sizes or options, as in
// `reshape (host, g, [])`, and the host does the work.
values compute_on_first(const diversion &call) {
  return is_device(call.arguments(0)) ? compute(call) : read(call);
}

// The command for sparse factors takes two, in double. Their method takes the rest.
values kronecker(const diversion &call) {
  const values &factors = call.arguments;
  const auto is_host_sparse = [](const octave_value &x) { return x.issparse() && !is_device(x); };
  if (!any_of(factors, is_host_sparse) ||
      (factors.length() == 2 && !any_of(factors, std::mem_fn(&octave_value::is_single_type))))
    return compute(call);
  const auto sent = [&](const octave_value &x) { return is_host_sparse(x) ? uploaded(x) : x; };
  const values given = changed(factors, sent);
  return any_of(given, is_host_sparse) ? compute(call) : call_function("kron", given, 1);
}

constexpr char const *grids = "del2 gradient interp1 interp2 interp3 interpn";

// The command takes the ordinary calls of a function file. The rest are whole-array operations in
// Octave's own code, once their arrays are on the device.
values compute_or_compose(const diversion &call) {
  return by_command(call, [](const diversion &declined) {
    values arguments = declined.arguments;
    return call_function("__cpgpu_grids__.compose", arguments.prepend(declined.name),
                         declined.wanted);
  });
}

// A script that has seeded Octave's generator, or saved its state, counts on its numbers.
values draw(const diversion &call) {
  const octave_value &first = call.arguments(0);
  if (first.is_string() && first.rows() == 1 && among(first.string_value(), "seed state twister")) {
    note_seeding();
    return read(call);
  }
  return create(call);
}

// A small matrix is done sooner on the host, with no library to open. That is no fallback.
template <values (*Otherwise)(const diversion &)> values factorize(const diversion &call) {
  // Octave 7 gives zeros for some left eigenvectors of a single matrix.
  const bool host_slips = call.name == "eig" && call.wanted > 2;
  if (host_slips || !is_device(call.arguments(0)) || !is_small_algebra(call.arguments))
    return Otherwise(call);
  if (call.arguments.length() != 2) return changed(read(call), uploaded);
  return changed(call.host(gathered_pair(call.arguments(0), call.arguments(1))), uploaded);
}

// `eps ("like", g)` is that of the class of `g`, on the device, and sparse if `g` is.
values constant_like(const diversion &call) {
  refuse_numpy(call.name, call.arguments);
  const octave_value &model = call.arguments(1);
  const values value = call.host(ovl(cpg_class_name(held(model).dtype())));
  return uploaded(model.issparse() ? call_function("sparse", value, 1)(0) : value(0));
}

// `eps (class (g))` is wanted as a number, and `eps (g)` is computed.
template <values (*Otherwise)(const diversion &)> values constant(const diversion &call) {
  if (call.arguments.length() == 2 && is_like_device(call.arguments)) return constant_like(call);
  const auto is_tag = [](const octave_value &value) { return is_tagged(value); };
  return !call.command || any_of(call.arguments, is_tag) ? read_class(call) : Otherwise(call);
}

// Octave's files for these would hide a slope, as by writing exact values over a few results.
values keep_slopes(const diversion &call) {
  values arguments = call.arguments;
  if (any_of(arguments, holds_traced))
    return call_function("__cpgpu_package__.with_slopes", arguments.prepend(call.name),
                         call.wanted);
  if (!any_of(arguments, is_device)) return call.host(arguments);
  return call_function("builtin", arguments.prepend(call.name), call.wanted);
}

values split_resident(const diversion &call) {
  return holds_traced(call.arguments(0)) ? split_into_cells(call) : call.host(call.arguments);
}

values by_numpy(const diversion &call) {
  if (!call.command) return call.host(call.arguments);
  return run_or_raise(call.command, operands_of(call.arguments), call.wanted);
}

values last_index(const diversion &call) {
  const values &given = call.arguments;
  if (given.length() != 3 || !is_numpy(&given(0).get_rep())) error("end: invalid use");
  return numpy_end(given(0), given(1).int_value() - 1);
}

values affirm(const diversion &call) {
  if (call.arguments.length() != 1) error("%s: takes one argument", call.name.c_str());
  return ovl(true);
}

values await_device(const diversion &call) {
  if (call.arguments.length() != 1) error("wait: takes one argument, the device");
  return run_or_raise(call.command, {}, 0);
}

values class_of(const diversion &call) {
  if (call.arguments.length() != 1) return call.host(call.arguments);
  return tagged_class_name(held(call.arguments(0)).dtype());
}

values with_element_classes(const diversion &call) { return call.host(untagged(call.arguments)); }

// `strcmp (class (g), name)` holds for what it would hold for on the host, and for both spellings
// of the device's class.
values compare_names(const diversion &call) {
  if (call.arguments.length() < 2) return call.host(call.arguments);
  values plain = call.arguments;
  for (const int k : {0, 1}) plain(k) = respelled(plain(k));
  octave_value same = call.host(plain)(0);
  for (const int k : {0, 1}) {
    if (plain(k).is_copy_of(call.arguments(k))) continue;
    values spelled = plain;
    for (const char *spelling : {"gpuarray", "gpuArray"}) {
      spelled(k) = respelled(call.arguments(k), spelling);
      same = octave::binary_op(octave_value::op_el_or, same, call.host(spelled)(0));
    }
  }
  return same;
}

// isequal leaves strings to strcmp, but only if their sizes agree.
values compare_sizes(const diversion &call) {
  if (call.arguments.length() == 2 && call.arguments.all_strings_p() && is_isequal_asking())
    return octave_value(true);
  return call.host(call.arguments);
}

// `feval (class (g), x)` is how `cast` converts.
values evaluate(const diversion &call) {
  cpg_dtype dtype = CPG_FLOAT64;
  if (!is_tagged(call.arguments(0), &dtype)) return call.host(call.arguments);
  values arguments = call.arguments;
  arguments(0) = cpg_class_name(dtype);
  return uploaded(call.host(arguments)(0));
}

values disguised(const diversion &call) {
  const host_disguise disguise;
  return call.host(call.arguments);
}

// A package that is loaded later can hide functions of this one.
values extend_path(const diversion &call) {
  values results = read(call);
  static bool clashed;
  const bool clashes =
      the_interpreter().get_load_path().find_all_first_of({"gpuArray.m"}).numel() > 1;
  // The package may have left the path.
  if ((clashes || clashed) && symbols().find_function("__cpgpu_package__.clash").is_defined())
    call_function("__cpgpu_package__.clash", ovl(), 0);
  clashed = clashes;
  return results;
}

// No file can have the name of a package, since it would hide the package's functions.
values find_help(const diversion &call) {
  values found = call.host(call.arguments);
  const std::string name = call.arguments(0).string_value();
  if (!among(name, "cp cpgpu cupyx") || package_folder().empty()) return found;
  // Octave 11 says that much of any package.
  if (!found(0).isempty() && found(0).string_value() != "package " + name) return found;
  return ovl(call_function("__cpgpu_package__.overview", ovl(name), 1)(0), "plain text");
}

// A child cannot read its parent's GPU, but must have its host arrays.
values fork_process(const diversion &call) {
  evict_residents();
  return call.host(call.arguments);
}

values clear_things(const diversion &call) {
  doubt_known_classes();
  forget_rows();
  values results = call.host(call.arguments);
  forget_dead_operands();
  return results;
}

// `cellfun ("isclass", c, name)` answers as `strcmp (class (c{k}), name)` does.
values map_cells(const diversion &call) {
  const values &given = call.arguments;
  if (given.length() != 3 || !any_array_alive() || !given(0).is_string() || given(0).rows() != 1 ||
      given(0).string_value() != "isclass")
    return call.host(given);
  const values named = untagged(given);
  const octave_value as_device = call.host(named)(0);
  const host_disguise disguise;
  return octave::binary_op(octave_value::op_el_or, as_device, call.host(named)(0));
}

values make_range(const diversion &call) {
  const octave_value range = read(call)(0);
  return range.is_range() ? device_range(range) : uploaded(range);
}

} // namespace

values compute(const diversion &call) {
  return by_command(call, any_of(call.arguments, is_device) ? counted : create_on_host);
}

bool is_composed(const std::string &name) { return among(name, grids); }

const std::vector<policy> &policies() {
  constexpr char const *mappers =
      "abs acos acosh angle arg asin asinh atan atanh cbrt ceil conj cos cosh dawson erf erfc "
      "erfcinv erfcx erfi erfinv exp expm1 fix floor gamma gammaln imag isfinite isinf isna isnan "
      "lgamma log log10 log1p real round roundb sign signbit sin sinh sqrt tan tanh";
  constexpr char const *special =
      "betainc betaincinv cosint ellipke expint gammainc gammaincinv legendre sinint";
  // Before Octave 11, its file is made of whole-array operations.
  constexpr char const *vecnorm = CPG_OCTAVE_MAJOR >= 11 ? "vecnorm" : "";
  constexpr char const *windows =
      "movmad movmax movmean movmedian movmin movprod movstd movsum movvar";
  constexpr char const *sloped = "bincoeff cosd cospi cotd nonzeros sind sinpi tand vech";
  static const std::vector<policy> table = {
      // With no handler there is no interceptor. Operators and mappers reach the value's members.
      {seat::built_in, 0, nullptr,
       "and ctranspose eq ge gt ldivide le lt minus mldivide mpower mrdivide mtimes ne not or plus "
       "power rdivide subsasgn subsref times transpose uminus uplus"},
      {seat::built_in, 0, nullptr, mappers},
      {seat::automatic, 0, nullptr, mappers, place_mapper},
      // Queries.
      {seat::built_in, 0, nullptr,
       "columns end is_dq_string is_function_handle is_sq_string isbool iscell iscellstr ischar "
       "iscolumn iscomplex isempty isfield isfloat isinteger isjava iskeyword islogical ismatrix "
       "isnull isnumeric isreal isrow isscalar issparse issquare isstring isstruct isvarname "
       "isvector length ndims numel numfields nzmax rows size sizeof typeinfo"},
      // Containers and reflection.
      {seat::built_in, 0, nullptr,
       "__fieldnames__ __inline_ctor__ __methods__ __parent_classes__ __varval__ assignin builtin "
       "cell2struct cellindexmat cellslices disp display eval evalc evalin exist fdisp func2str "
       "functions isargout keyboard metaclass nargin nargout onCleanup properties rmfield source "
       "str2func struct2cell who whos"},
      // These compute, as does any built-in function that has no row.
      {seat::built_in, device_argument, compute_on_first,
       "__sort_rows_idx__ all any cummax cummin cumprod cumsum diag diff fft fft2 fftn find full "
       "ifft ifft2 ifftn ipermute issorted nnz norm nth_element permute prod reshape resize sort "
       "squeeze sum sumsq tril triu typecast vec",
       place_by_first},
      {seat::built_in, device_argument, factorize<compute_on_first>,
       "chol chol2inv cholinv det inv inverse lu pinv rcond svd", place_algebra},
      {seat::built_in, device_argument, factorize<compute>, "eig qr", place_algebra},
      {seat::built_in, device_argument | sizes, compute, "linspace", place_by_result},
      {seat::built_in, device_argument | sizes, kronecker, "kron", place_by_result},
      {seat::device_method, always, compute_on_first, "circshift fftshift ifftshift repmat"},
      {seat::device_method, always, compute, "gather randi"},
      {seat::full_method, always, compute, special},
      {seat::full_method, always, compute, "conv"},
      {seat::device_method, always, compute, windows},
      {seat::full_method, always, compute_or_compose, grids},
      {seat::full_method, always, compute_on_first, "flip fliplr flipud"},
      {seat::full_method, always, compute_on_first, vecnorm},
      // Octave's function files that the device does better. The rest run on residents as they are.
      {seat::resident_method, 0, nullptr, "circshift fftshift flip fliplr flipud ifftshift",
       place_by_first},
      {seat::resident_method, 0, nullptr, vecnorm, place_by_first},
      {seat::resident_method, 0, nullptr, special, place},
      {seat::resident_method, 0, nullptr, windows, place_by_first},
      {seat::resident_method, 0, nullptr, grids, place},
      {seat::resident_method, sizes, nullptr, "hankel meshgrid ndgrid repmat toeplitz",
       place_by_result},
      {seat::resident_method, 0, nullptr, "expm linsolve logm", place_algebra},
      {seat::resident_method, 0, nullptr, "ode23 ode45", place_integration},
      {seat::resident_method, 0, nullptr,
       "pageeig pagefun pageinv pagemldivide pagemrdivide pagemtimes pagenorm pagesvd", place},
      {seat::resident_method, 0, nullptr,
       "accumarray accumdim bitcmp corrcoef histc intersect "
       "isequal isequaln ismember mean median mode postpad pow2 prepad quantile repelem setdiff "
       "setxor sinc sortrows std union unique var xor",
       place},
      {seat::device_method, always, keep_slopes, sloped},
      {seat::resident_method, 0, nullptr, sloped, keep_slopes},
      // This goes element by element, and fills a host array by pieces, so one transfer is far
      // faster.
      {seat::device_method, always, counted, "movfun"},
      // These have ways of their own.
      {seat::built_in, device_argument, map_elements, "arrayfun", place_elements},
      {seat::built_in, always, find_eigenpairs, "__eigs__"},
      {seat::built_in, device_argument, make_range, "colon"},
      {seat::built_in, device_argument, join, "cat", place_parts},
      {seat::built_in, always, join_in_brackets, "horzcat vertcat"},
      {seat::built_in, device_argument, split_into_blocks, "mat2cell"},
      {seat::built_in, device_argument, split_into_cells, "num2cell", split_resident},
      // These take the name of a class.
      {seat::built_in, device_argument | device_name | sizes | fills, create,
       "Inf NA NaN false inf nan ones true zeros", place_creation},
      {seat::built_in, device_argument | device_name | leading_text | sizes, draw,
       "rand rande randn", place_creation},
      {seat::built_in, device_argument | device_name | leading_text, draw, "randg randp", read},
      {seat::built_in, device_argument | device_name, create, "eye randperm", read},
      {seat::host_method, device_name, create, "randi"},
      {seat::host_method, device_name | fills, create_sparse, "speye", make_identity},
      {seat::host_method, device_name, create_sparse, "sprand sprandn"},
      {seat::device_method, always, create_sparse, "speye sprand sprandn"},
      {seat::built_in, device_argument | device_name, constant<compute>,
       "I J e i j pi realmax realmin"},
      {seat::built_in, device_argument | device_name, constant<compute>, "eps", place_by_first},
      {seat::built_in, device_argument | device_name, constant<compute_on_first>,
       "flintmax intmax intmin"},
      // These read, and give host results. Text and files.
      {seat::built_in, device_argument | sizes, read,
       "__textscan__ dlmread fread fscanf sscanf textscan", adopt_results},
      {seat::built_in, device_argument | sizes, compute, "jsondecode load", adopt_results},
      {seat::built_in, device_argument, look,
       "base64_encode char do_string_escapes dup2 fclear fclose fcntl feof ferror fflush fgetl "
       "fgets fopen format fprintf fputs frewind fseek fskipl ftell fwrite hash input kbhit "
       "list_in_columns mkfifo num2hex output_precision pclose printf puts rats save_precision "
       "scanf sprintf stat strvcat umask warning",
       look},
      // Sizes, counts and settings.
      {seat::built_in, device_argument, look,
       "cell daspk_options dasrt_options dassl_options dbdown dbstack dbup errno exit gmtime "
       "isindex kill localtime lsode_options max_recursion_depth max_stack_depth pause "
       "quad_options quit spalloc spparms struct_levels_to_print system terminal_size toc waitpid",
       look},
      // Graphics.
      {seat::built_in, device_argument, look,
       "__calc_dimensions__ __contourc__ __get__ __get_frame__ __get_position__ "
       "__image_pixel_size__ __is_handle_visible__ __magick_write__ __show_figure__ "
       "__update_normals__ __zoom__ addlistener addproperty audiowrite dellistener drawnow get "
       "ishghandle reset waitfor",
       look},
      {seat::built_in, device_argument | nested_device_value, look_deeply,
       "__java_set__ error javaMethod javaObject jsonencode mktime rethrow set strftime", look},
      {seat::device_method, always, look_deeply,
       "area assert axis bar barh caxis colormap contour contour3 contourf csvwrite datestr "
       "dec2base dec2bin dec2hex dlmwrite errorbar figure fill image imagesc imshow imwrite "
       "int2str line loglog mat2str mesh meshc num2str patch pcolor pie plot plot3 plotyy polar "
       "quiver quiver3 scatter scatter3 semilogx semilogy spy stairs stem stem3 subplot surf "
       "surface surfc text waitbar xlim ylim zlim"},
      {seat::built_in, always, save_as_host, "save"},
      {seat::built_in, always, fork_process, "fork"},
      // These ask what a value is.
      {seat::built_in, device_argument, class_of, "class"},
      {seat::device_method, always, affirm, "isgpuarray"},
      {seat::built_in, device_argument, disguised, "isobject struct"},
      {seat::built_in, always, map_cells, "cellfun"},
      {seat::built_in, tagged_string, evaluate, "feval"},
      {seat::built_in, tagged_string, with_element_classes, "isa"},
      {seat::built_in, tagged_string, compare_sizes, "size_equal"},
      {seat::built_in, tagged_string | tagged_string_in_cell, compare_names,
       "strcmp strcmpi strncmp strncmpi"},
      {seat::handle_method, always, await_device, "wait"},
      // These change what Octave will find.
      {seat::built_in, always, extend_path, "addpath"},
      {seat::built_in, always, clear_things, "clear"},
      {seat::built_in, leading_text, find_help, "get_help_text"},
      // NumPy's rules.
      {seat::package, always, by_numpy, "cp cupyx"},
      {seat::numpy_method, always, last_index, "end"},
      {seat::numpy_method, always, look_deeply, "isequal"},
      // These return structs or functions, which Octave 7 can index only with something in front.
      {seat::package, 0, nullptr,
       "cpgpu.checkpoint cpgpu.compare cpgpu.custom_gradient cpgpu.explain cpgpu.grad "
       "cpgpu.jacobian cpgpu.paths cpgpu.pool cpgpu.profile cpgpu.stats cpgpu.stop_gradient "
       "cpgpu.spmd cpgpu.value_and_grad cpgpu.vjp "
       "parallel.gpu.rng"}};
  return table;
}

const policy &policy_of_built_in(const std::string &name) {
  static const policy usual = {seat::built_in, device_argument, compute, "", place};
  static const auto named = [] {
    std::unordered_map<std::string, const policy *> rows;
    for (const policy &row : policies())
      if (row.where == seat::built_in)
        for (const std::string &word : words_of(row.names)) rows[word] = &row;
    return rows;
  }();
  // Graphics objects have many such functions, which all take properties as `set` does.
  const auto found = named.find(name.rfind("__go_", 0) == 0 ? "set" : name);
  return found == named.end() ? usual : *found->second;
}

const cpg_command *plain_command(const std::string &name) {
  const auto handler = policy_of_built_in(name).handler;
  return handler == compute || handler == compute_on_first ? find_command(name) : nullptr;
}

bool only_reads(const std::string &name) {
  const auto handler = policy_of_built_in(name).handler;
  return handler != compute && handler != compute_on_first && handler != factorize<compute> &&
         handler != factorize<compute_on_first>;
}

} // namespace cpgpu
