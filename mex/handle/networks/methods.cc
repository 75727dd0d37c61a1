// The methods of dlarray that are Octave's own functions and operators. Each runs on the data, and
// the table at the end says what becomes of the labels.
#include "dlarray.h"
#include "mex/handle/values/held_value.h"

#include <octave/oct-map.h>
#include <octave/symtab.h>

#include <algorithm>
#include <fstream>

namespace cpgpu::networks {
namespace {

// A call, with its dlarrays opened.
struct request {
  request(const std::string &called, const values &given, int outputs)
      : name(called), arguments(given), data(given.length()), wanted(outputs) {
    for (octave_idx_type k = 0; k < given.length(); k++) {
      dlarray x = opened(given(k));
      is_gpuarray = is_gpuarray || x.is_gpuarray;
      if (format.empty()) format = x.labels;
      data(k) = x.data;
      labels.push_back(std::move(x.labels));
    }
  }

  values run() const { return call_function(name, data, std::max(wanted, 1)); }
  octave_value result(const octave_value &x, const std::string &own) const {
    return closed({x, own, is_gpuarray});
  }
  // Later outputs are indices and the like, which stay plain.
  values results(values made, const std::string &own) const {
    made(0) = result(made(0), own);
    for (octave_idx_type k = 1; k < made.length(); k++) made(k) = plain(made(k));
    return made;
  }
  octave_value plain(const octave_value &x) const { return is_gpuarray ? x : gathered(x); }

  const std::string &name;
  const values &arguments;
  values data;
  std::vector<std::string> labels; // of each argument
  std::string format;              // the first labels that there are
  bool is_gpuarray = false;
  int wanted;
};

octave_value call(const char *name, const values &arguments) {
  return call_function(name, arguments, 1)(0);
}

octave_idx_type length_along(const dim_vector &size, size_t axis) {
  return axis < static_cast<size_t>(size.ndims()) ? size(static_cast<int>(axis)) : 1;
}

octave_value reshaped(const octave_value &x, std::vector<double> size) {
  if (size.size() < 2) size.resize(2, 1);
  RowVector row(static_cast<octave_idx_type>(size.size()));
  std::copy(size.begin(), size.end(), row.fortran_vec());
  return call("reshape", ovl(x, row));
}

// Unless the labels go on, as they may with axes of length 1.
size_t rank_of(const request &r) { return std::max<size_t>(r.labels[0].size(), r.data(0).ndims()); }

values keep_labels(request &r) { return r.results(r.run(), r.labels[0]); }
values drop_labels(request &r) { return r.results(r.run(), ""); }
values pass_through(request &r) { return call_function(r.name, r.data, r.wanted); }
values give_plain(request &r) {
  return changed(r.run(), [&](const octave_value &x) { return r.plain(x); });
}

// An operand that lacks a label gets an axis of length 1, after those that it has of that label.
values align_labels(request &r) {
  std::string all;
  for (const char label : std::string_view(CPG_LABELS)) {
    ptrdiff_t most = 0;
    for (const std::string &own : r.labels)
      most = std::max(most, std::count(own.begin(), own.end(), label));
    all.append(most, label);
  }
  for (size_t k = 0; k < r.labels.size(); k++) {
    const std::string &own = r.labels[k];
    octave_value &x = r.data(static_cast<octave_idx_type>(k));
    if (all.compare(0, own.size(), own) == 0 || x.numel() == 1) continue;
    std::vector<double> size;
    size_t axis = 0;
    for (const char label : all)
      size.push_back(own[axis] == label ? static_cast<double>(length_along(x.dims(), axis++)) : 1);
    x = reshaped(x, size);
  }
  return r.results(r.run(), all);
}

// Takes "all" and several dimensions as argument `At`, which not every Octave does.
template <int At> values reduce(request &r) {
  if (r.data.length() <= At) return keep_labels(r);
  const octave_value along = r.data(At);
  const bool is_all = along.is_string() && along.string_value() == "all";
  if (!is_all && (!along.isnumeric() || along.numel() < 2)) return keep_labels(r);
  const dim_vector size = r.data(0).dims();
  std::vector<bool> chosen(size.ndims(), is_all);
  const NDArray dimensions = is_all ? NDArray() : gathered(along).array_value();
  for (octave_idx_type k = 0; k < dimensions.numel(); k++) {
    const double dimension = dimensions(k);
    if (!(dimension >= 1) || dimension != std::floor(dimension))
      error("%s: the dimensions must be positive integers", r.name.c_str());
    if (dimension <= static_cast<double>(size.ndims()))
      chosen[static_cast<size_t>(dimension) - 1] = true;
  }
  RowVector order(size.ndims());
  std::vector<double> lanes = {1, 1}, kept;
  octave_idx_type placed = 0;
  for (const bool first : {true, false})
    for (int axis = 0; axis < size.ndims(); axis++) {
      if (first) kept.push_back(chosen[axis] ? 1 : static_cast<double>(size(axis)));
      if (chosen[axis] != first) continue;
      order(placed++) = axis + 1;
      lanes[!first] *= static_cast<double>(size(axis));
    }
  r.data(0) = reshaped(call("permute", ovl(r.data(0), order)), lanes);
  r.data(At) = 1;
  // The extrema of nothing are empty.
  const auto restore = [&](const octave_value &x) { return x.rows() ? reshaped(x, kept) : x; };
  return r.results(changed(r.run(), restore), r.labels[0]);
}

values find_extrema(request &r) { return r.data.length() == 2 ? align_labels(r) : reduce<2>(r); }

values multiply(request &r) {
  if (!r.format.empty() && r.data.length() == 2) {
    const bool scales_first = r.data(1).numel() == 1 && among(r.name, "mtimes mrdivide pagemtimes");
    const bool scales_second =
        r.data(0).numel() == 1 && among(r.name, "mtimes mldivide pagemtimes");
    if (scales_first || scales_second || (r.data(0).numel() == 1 && r.data(1).numel() == 1))
      return align_labels(r);
  }
  if (!r.format.empty())
    error("%s: a formatted dlarray can only be scaled; use stripdims", r.name.c_str());
  return drop_labels(r);
}

values move_axes(request &r) {
  const values made = r.run();
  const std::string &own = r.labels[0];
  NDArray order(dim_vector(1, 2), 1);
  order(0) = 2;
  if (r.data.length() > 1) order = gathered(r.data(1)).array_value();
  const auto label = [&](size_t axis) { return axis < own.size() ? own[axis] : 'U'; };
  for (octave_idx_type k = 0; k < order.numel() && !own.empty(); k++)
    if (label(k) != label(static_cast<size_t>(order(k)) - 1))
      error("%s: only dimensions with the same label can change places; use stripdims",
            r.name.c_str());
  return r.results(made, own);
}

values squeeze_labels(request &r) {
  if (r.labels[0].size() <= 2 || r.data.length() != 1) return keep_labels(r);
  std::string kept;
  std::vector<double> size;
  for (size_t axis = 0; axis < r.format.size(); axis++) {
    const octave_idx_type length = length_along(r.data(0).dims(), axis);
    if (length == 1) continue;
    kept += r.format[axis];
    size.push_back(static_cast<double>(length));
  }
  return r.result(reshaped(r.data(0), size), kept.empty() ? "UU" : kept);
}

std::string_view without_unspecified(std::string_view labels) {
  return labels.substr(0, labels.find('U'));
}

values join_labels(request &r) {
  for (const std::string &own : r.labels)
    if (!own.empty() && without_unspecified(own) != without_unspecified(r.format))
      error("%s: the formats %s and %s differ", r.name.c_str(), r.format.c_str(), own.c_str());
  return r.results(r.run(), r.format);
}

values convert(request &r) {
  if (r.data.length() == 3 && r.data(1).is_string() && r.data(1).string_value() == "like")
    r.data = ovl(r.data(0), call("underlyingType", r.data(2)));
  return keep_labels(r);
}

values move_data(request &r) {
  values moved(r.data.length());
  for (octave_idx_type k = 0; k < moved.length(); k++)
    moved(k) = is_dlarray(r.arguments(k)) ? closed({r.data(k), r.labels[k], r.name != "gather"})
                                          : call(r.name.c_str(), r.data(k));
  return moved;
}

values compare_whole(request &r) {
  for (octave_idx_type k = 0; k < r.arguments.length(); k++)
    if (is_dlarray(r.arguments(k)) && r.labels[k] != r.format) return ovl(false);
  return pass_through(r);
}

values measure(request &r) {
  if (r.name == "isgpuarray") return ovl(r.is_gpuarray);
  if (r.name == "ndims") return ovl(static_cast<double>(rank_of(r)));
  if (r.data.length() > 1 || r.wanted > 1) return pass_through(r);
  const dim_vector size = r.data(0).dims();
  RowVector row(static_cast<octave_idx_type>(rank_of(r)));
  for (octave_idx_type k = 0; k < row.numel(); k++)
    row(k) = static_cast<double>(length_along(size, k));
  return ovl(row);
}

values find_end(request &r) {
  if (r.data.length() != 3) error("end: must be used in a subscript");
  const dim_vector size = r.data(0).dims();
  const int axis = r.data(1).int_value() - 1, count = r.data(2).int_value();
  if (axis < 0 || axis >= count) error("end: must be used in a subscript");
  return ovl(static_cast<double>(count == 1 ? size.numel() : size.redim(count)(axis)));
}

values as_subscript(request &r) {
  const octave_value index = gathered(r.data(0));
  return ovl(call("minus", ovl(index.islogical() ? call("find", index) : index, 1)));
}

// Of `subsref` and `subsasgn`.
subscripts places_of(const request &r) {
  if (r.data.length() < 2) error("%s: needs a subscript", r.name.c_str());
  const octave_map given =
      r.data(1).xmap_value("%s: the subscript must be a struct", r.name.c_str());
  const Cell types = given.contents("type"), lists = given.contents("subs");
  subscripts places;
  for (octave_idx_type k = 0; k < types.numel() && k < lists.numel(); k++) {
    if (types(k).string_value() != "()")
      error("dlarray: only parentheses can index it; use extractdata and dims");
    places.push_back(changed(values(lists(k).cell_value()), [](const octave_value &place) {
      const bool is_colon = place.is_string() && place.numel() == 1 && place.string_value() == ":";
      return is_colon ? octave_value(octave_value::magic_colon_t) : opened(place).data;
    }));
  }
  return places;
}

values read_elements(request &r) {
  octave_value x = r.data(0);
  std::string own = r.labels[0];
  for (const values &places : places_of(r)) {
    x = x.index_op(places);
    if (!places.empty() && static_cast<size_t>(places.length()) < own.size()) own.clear();
  }
  return r.result(x, own);
}

values write_elements(request &r) {
  const subscripts places = places_of(r);
  if (r.data.length() != 3 || places.size() != 1)
    error("dlarray: a write takes one subscript list");
  octave_value x = r.data(0);
  if (x.isempty() && r.data(2).is_single_type()) x = x.as_single();
  x.assign(octave_value::op_asn_eq, "(", places, r.data(2));
  return r.result(x, r.labels[0]);
}

using rule = values (*)(request &);

class method final : public octave_builtin {
public:
  // With no rule, it runs the command of its name.
  method(const std::string &name, rule how)
      : octave_builtin(static_cast<fcn>(nullptr), name), m_name(name), m_how(how),
        m_command(how ? nullptr : find_command(name)) {
    push_dispatch_class("dlarray");
    lock();
  }

  // A function handle prefers a method to the file that it was made from only if it says so.
  bool is_legacy_method(const std::string &owner) const override {
    return owner.empty() || owner == "dlarray";
  }

  std::string doc_string(const std::string &) const override {
    const std::string file = package_folder() + "/@dlarray/" + m_name + ".m";
    return std::ifstream(file) ? networks::call("get_help_text_from_file", ovl(file)).string_value()
                               : "";
  }

  values execute(octave::tree_evaluator &, int wanted, const values &arguments) override {
    if (arguments.empty()) error("%s: needs a dlarray", m_name.c_str());
    if (!m_how) return run_or_raise(m_command, operands_of(with_names(arguments)), wanted);
    request r(m_name, arguments, wanted);
    return m_how(r);
  }

private:
  const std::string m_name;
  const rule m_how;
  const cpg_command *const m_command;
};

constexpr std::pair<rule, const char *> rules[] = {
    // The files of these hold their help. A stub would cost a layer several times its command.
    {nullptr,
     "avgpool batchnorm crossentropy dlconv dltranspconv fullyconnect leakyrelu maxpool mse "
     "relu sigmoid softmax"},
    {align_labels,
     "plus minus times rdivide ldivide power lt le eq ge gt ne and or xor atan2 hypot "
     "mod rem complex merge"},
    {keep_labels,
     "uminus uplus not abs acos acosh acot angle arg asin asinh atan atanh cbrt ceil conj cos cosh "
     "cot csc erf erfc erfinv exp expm1 fix floor gamma gammaln lgamma imag isfinite isinf isnan "
     "log log10 log1p log2 real round sec sign sin sinh sqrt tan tanh double single circshift "
     "cosd cospi cotd erfcinv erfcx fftn ifftn sinc sind sinpi tand cummax "
     "cummin cumprod cumsum diff dot fft fft2 ifft ifft2 flip fliplr flipud repelem repmat rescale "
     "sort tril triu"},
    {reduce<1>, "all any mean median prod sum sumsq"},
    {reduce<2>, "std var vecnorm"},
    {find_extrema, "max min"},
    {drop_labels,
     "chol conv2 convn det diag expm filter interp1 inv kron linspace norm pinv polyval "
     "reshape trace vec "
     "eye inf Inf nan NaN ones rand randi randn zeros"},
    {multiply, "mtimes mrdivide mldivide mpower pagemtimes"},
    {move_axes, "ctranspose ipermute permute transpose"},
    {squeeze_labels, "squeeze"},
    {join_labels, "cat horzcat vertcat"},
    {convert, "cast"},
    {move_data, "gather gpuarray"},
    // Octave takes the truth of an object from `logical`, and would ask a dlarray again.
    {give_plain, "logical find nnz"},
    {pass_through,
     "classUnderlying columns iscolumn iscomplex isempty isfloat isinteger islogical "
     "ismatrix isnumeric isreal isrow isscalar issquare isvector length numel rows size_equal "
     "underlyingType error fprintf mat2str num2str printf sprintf warning loglog plot semilogx "
     "semilogy"},
    {compare_whole, "isequal isequaln"},
    {measure, "isgpuarray ndims size"},
    {[](request &r) { return find_gradients(r.arguments, r.wanted); }, "dlgradient"},
    {find_end, "end"},
    {as_subscript, "subsindex"},
    {read_elements, "subsref"},
    {write_elements, "subsasgn"}};

} // namespace

values with_names(const values &arguments) {
  const string_vector texts = arguments.name_tags();
  const auto name_at = [&](octave_idx_type k) {
    const std::string &text = texts(k);
    const size_t end = text.find(" = ");
    const bool is_name = k > 0 && end != text.npos && end > 3 && text[0] <= 'Z' &&
                         std::all_of(text.data(), text.data() + end,
                                     [](unsigned char c) { return std::isalpha(c) != 0; });
    return is_name ? text.substr(0, end) : "";
  };
  bool has_any = false;
  for (octave_idx_type k = 0; k < texts.numel(); k++) has_any = has_any || !name_at(k).empty();
  if (!has_any) return arguments;
  if (texts.numel() != arguments.length())
    error("dlarray: Name=value cannot share a call with a list; write \"Name\", value");
  std::list<octave_value> named;
  for (octave_idx_type k = 0; k < texts.numel(); k++) {
    if (const std::string name = name_at(k); !name.empty()) named.emplace_back(name);
    named.push_back(arguments(k));
  }
  return values(named);
}

void install_methods() {
  static bool are_installed;
  if (std::exchange(are_installed, true)) return;
  for (const char *type : device_classes) symbols().set_class_relationship("dlarray", type);
  for (const auto &[name, function] : {std::pair("__cpgpu_dlfeval__", &evaluate_traced),
                                       std::pair("__cpgpu_dlgradient__", &find_gradients),
                                       std::pair("__cpgpu_extractdata__", &extract_data)})
    symbols().install_built_in_function(name, octave_value(new octave_builtin(function, name, "")));
  for (const auto &[how, names] : rules)
    for (const std::string &name : words_of(names))
      replace_method(name, "dlarray", octave_value(new method(name, how)));
}

} // namespace cpgpu::networks
