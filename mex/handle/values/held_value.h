// What the device values have in common. Their base class's defaults are silently wrong
// for an array, so every question is answered: from a host value of the type, or by reading.
#ifndef CPG_HELD_VALUE_H
#define CPG_HELD_VALUE_H

#include "image.h"
#include "mex/handle/handle.h"
#include "mex/numpy.h"

#include <octave/MatrixType.h>

#include <octave/CDiagMatrix.h>
#include <octave/CSparse.h>
#include <octave/PermMatrix.h>
#include <octave/boolSparse.h>
#include <octave/dDiagMatrix.h>
#include <octave/dSparse.h>
#include <octave/fCDiagMatrix.h>
#include <octave/fDiagMatrix.h>
#include <octave/pr-flt-fmt.h>

#include <memory>

#pragma GCC visibility push(hidden)

namespace cpgpu {

using subscripts = std::list<octave_value_list>;

// clang-format off
#define INTEGER_CLASSES(X)                                                                         \
  X(int8, INT8) X(int16, INT16) X(int32, INT32) X(int64, INT64)                                    \
  X(uint8, UINT8) X(uint16, UINT16) X(uint32, UINT32) X(uint64, UINT64)

#define HOST_TYPES(X)                                                                              \
  /* id         array                built-in type */                                              \
  X(BOOL,       boolNDArray,         btyp_bool)                                                    \
  X(INT8,       int8NDArray,         btyp_int8)                                                    \
  X(INT16,      int16NDArray,        btyp_int16)                                                   \
  X(INT32,      int32NDArray,        btyp_int32)                                                   \
  X(INT64,      int64NDArray,        btyp_int64)                                                   \
  X(UINT8,      uint8NDArray,        btyp_uint8)                                                   \
  X(UINT16,     uint16NDArray,       btyp_uint16)                                                  \
  X(UINT32,     uint32NDArray,       btyp_uint32)                                                  \
  X(UINT64,     uint64NDArray,       btyp_uint64)                                                  \
  X(FLOAT32,    FloatNDArray,        btyp_float)                                                   \
  X(FLOAT64,    NDArray,             btyp_double)                                                  \
  X(COMPLEX64,  FloatComplexNDArray, btyp_float_complex)                                           \
  X(COMPLEX128, ComplexNDArray,      btyp_complex)

#define QUESTIONS_OF_CLASS(X)                                                                      \
  X(isnumeric) X(islogical) X(isfloat) X(isinteger) X(is_double_type) X(is_single_type)            \
  X(is_scalar_type) X(is_matrix_type) X(is_bool_scalar) X(is_bool_matrix)

#define QUESTIONS_OF_COMPLEXNESS(X)                                                                \
  X(is_real_scalar) X(is_real_matrix) X(is_complex_scalar) X(is_complex_matrix)

#define CONVERSIONS(X)                                                                             \
  X(double) X(float) X(complex) X(float_complex) X(bool) X(nint) X(string)                         \
  X(array) X(float_array) X(complex_array) X(float_complex_array) X(bool_array) X(char_array)      \
  X(matrix) X(float_matrix) X(complex_matrix) X(float_complex_matrix) X(bool_matrix)               \
  X(char_matrix) X(sparse_matrix) X(sparse_complex_matrix) X(sparse_bool_matrix)                   \
  X(diag_matrix) X(float_diag_matrix) X(complex_diag_matrix) X(float_complex_diag_matrix)

#define WHOLE_CONVERSIONS(X) X(short) X(ushort) X(int) X(uint) X(long) X(ulong) X(int64) X(uint64)
// clang-format on

class held_value : public octave_base_value {
public:
  static inline int64_t alive;

  held_value() { alive++, touches++; }
  held_value(const held_value &) = delete;
  held_value &operator=(const held_value &) = delete;
  ~held_value() override { alive--; }

  // Right in all but complexness.
  virtual cpg_dtype dtype() const = 0;
  virtual octave_value on_host() const = 0;

  octave_value do_index_op(const octave_value_list &places, bool may_grow) override {
    if (places.empty()) return self();
    operands arguments = operands_of(places);
    arguments.insert(arguments.begin(), this);
    return index_by_command(arguments, places, may_grow);
  }

  // Octave calls this when it stores a value in a variable.
  void maybe_economize() override {
    if (has_waiting_methods) seat_waiting_methods();
    if (has_rows) forget_rows();
    if (has_new_operand) forget_dead_operands();
    cpg_end_statement();
  }

  // What it is. Being an object of no built-in type is what leads Octave to its methods.

  // These depend on who asks: see askers.cc.
  std::string type_name() const override;
  builtin_type_t builtin_type() const override;
  std::string class_name() const override;
  bool isobject() const override;

  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool is_instance_of(const std::string &name) const override {
    return name == "gpuarray" || name == "gpuArray" || name == cpg_class_name(dtype());
  }

#define X(question)                                                                                \
  bool question() const override { return example().question(); }
  QUESTIONS_OF_CLASS(X)
#undef X
  // A diagonal matrix reads a scalar that is written into it, if it is told of one.
#define X(question)                                                                                \
  bool question() const override {                                                                 \
    return settled_example().question() && !(cpg_taping && numel() == 1 && holds_traced(self()));  \
  }
  QUESTIONS_OF_COMPLEXNESS(X)
#undef X
  bool iscomplex() const override { return cpg_is_complex(dtype()); }
  bool isreal() const override { return !iscomplex(); }
  octave_idx_type nzmax() const override { return numel(); }
  MatrixType matrix_type() const override { return MatrixType(); }
  MatrixType matrix_type(const MatrixType &) const override { return MatrixType(); }

  // Reading.

  bool is_true() const override { return looked_at(self()).is_true(); }
#define X(type)                                                                                    \
  auto type##_value(bool flag) const->decltype(octave_value().type##_value()) override {           \
    return converted().type##_value(flag);                                                         \
  }
  CONVERSIONS(X)
#undef X
#define X(type)                                                                                    \
  auto type##_value(bool exact, bool force)                                                        \
      const->decltype(octave_value().type##_value()) override {                                    \
    return converted().type##_value(exact, force);                                                 \
  }
  WHOLE_CONVERSIONS(X)
#undef X
#define X(type, ID)                                                                                \
  bool is_##type##_type() const override { return dtype() == CPG_##ID; }                           \
  octave_value as_##type() const override { return cast(CPG_##ID); }                               \
  octave_##type type##_scalar_value() const override { return converted().type##_scalar_value(); } \
  type##NDArray type##_array_value() const override { return converted().type##_array_value(); }
  INTEGER_CLASSES(X)
#undef X

  octave::idx_vector index_vector(bool whole) const override {
    const looking only;
    return converted().index_vector(whole);
  }
  type_conv_info numeric_conversion_function() const override {
    const auto convert = [](const octave_base_value &value) {
      return static_cast<const held_value &>(value).converted().get_rep().clone();
    };
    return type_conv_info(convert, settled_example().type_id());
  }
  octave_value convert_to_str_internal(bool pad, bool force, char quote) const override {
    const looking only;
    return converted().convert_to_str_internal(pad, force, quote);
  }
  octave_idx_type nnz() const override { return converted().nnz(); }
  sortmode issorted(sortmode mode) const override { return converted().issorted(mode); }
  sortmode is_sorted_rows(sortmode mode) const override { return converted().is_sorted_rows(mode); }
  Array<octave_idx_type> sort_rows_idx(sortmode mode) const override {
    return converted().sort_rows_idx(mode);
  }
  octave_value sort(Array<octave_idx_type> &places, octave_idx_type axis,
                    sortmode mode) const override {
    return converted().sort(places, axis, mode);
  }
  // With this, cellfun and its kin begin the host array that collects their results.
  octave_value resize(const dim_vector &size, bool fill) const override {
    return converted().resize(size, fill);
  }
  octave_value fast_elem_extract(octave_idx_type k) const override {
    return k < numel() ? self().index_op(ovl(k + 1)) : octave_value();
  }
#if CPG_OCTAVE_MAJOR >= 11
  // And with this they store the rest: from this version they try no other way.
  bool fast_elem_insert_self(void *where, builtin_type_t type) const override {
    return converted().get_rep().fast_elem_insert_self(where, type);
  }
#endif
  mxArray *as_mxArray(bool interleaved) const override {
    return converted().as_mxArray(interleaved);
  }

  // Computing.

  octave_value map(unary_mapper_t mapper) const override;
  octave_value as_double() const override { return cast(CPG_FLOAT64); }
  octave_value as_single() const override { return cast(CPG_FLOAT32); }
  octave_value squeeze() const override { return self(); }
  octave_value permute(const Array<int> &order, bool inverse) const override;
  octave_value all(int axis) const override { return along("all", axis); }
  octave_value any(int axis) const override { return along("any", axis); }
  octave_value diag(octave_idx_type k) const override { return call("diag", ovl(self(), k)); }
  octave_value diag(octave_idx_type m, octave_idx_type n) const override {
    return call("diag", ovl(self(), m, n));
  }
  octave_value sort(octave_idx_type axis, sortmode mode) const override {
    return call("sort", ovl(self(), axis + 1, mode == DESCENDING ? "descend" : "ascend"));
  }

  // Subscripts.

  octave_value subsref(const std::string &type, const subscripts &places) override {
    if (type[0] != '(') return octave_value(settled_example()).subsref(type, places);
    return do_index_op(places.front(), false).next_subsref(type, places);
  }
  octave_value_list subsref(const std::string &type, const subscripts &places, int) override {
    return subsref(type, places);
  }
  octave_value subsref(const std::string &type, const subscripts &places, bool) final {
    return subsref(type, places);
  }

  // Printing and saving.

  bool print_as_scalar() const override { return numel() <= 1; }
  void short_disp(std::ostream &stream) const override {
    stream << "gpuarray of " << cpg_class_name(dtype());
  }
  float_display_format get_edit_display_format() const override {
    return example().get_edit_display_format();
  }
  std::string edit_display(const float_display_format &, octave_idx_type i,
                           octave_idx_type j) const override {
    const octave_value element = looked_at(self().index_op(ovl(i + 1, j + 1)));
    return element.edit_display(element.get_edit_display_format(), 0, 0);
  }
  bool save_ascii(std::ostream &stream) override { return host_copy().save_ascii(stream); }
  bool save_binary(std::ostream &stream, bool as_floats) override {
    return host_copy().save_binary(stream, as_floats);
  }
  bool save_hdf5(octave_hdf5_id place, const char *name, bool as_floats) override {
    return host_copy().save_hdf5(place, name, as_floats);
  }
  int write(octave::stream &stream, int block_size, oct_data_conv::data_type type, int skip,
            octave::mach_info::float_format format) const override {
    return converted().write(stream, block_size, type, skip, format);
  }

protected:
  // A host value of the type: right in all but complexness, and free.
  virtual const octave_value &example() const = 0;
  virtual const octave_value &settled_example() const { return example(); }
  // The host's copy, for Octave's own code to compute on. That may be a fallback.
  virtual octave_value converted() const;
  // As `on_host`, but `save` may have read it already.
  octave_value host_copy() const;

  octave_value self() const { return shared(*this); }
  octave_value cast(cpg_dtype dtype) const;
  std::string indentation() const { return std::string(current_print_indent_level(), ' '); }
  static octave_value call(const char *name, const octave_value_list &arguments) {
    return call_function(name, arguments, 1)(0);
  }
  octave_value along(const char *name, int axis) const {
    return call(name, axis < 0 ? ovl(self()) : ovl(self(), axis + 1));
  }
  // `arguments` are this value and its subscripts.
  octave_value index_by_command(const operands &arguments, const octave_value_list &places,
                                bool may_grow) const;
  octave_value assign_on_host(const std::string &type, const subscripts &places,
                              const octave_value &value) const;
};

// A value that is one of the core's arrays, under either rules.
class array_value : public held_value {
public:
  // Takes over the reference.
  explicit array_value(cpg_array *x) : m_array(x) {}
  ~array_value() override {
    if (m_image) drop_image();
    cpg_release(m_array);
  }

  cpg_array *array() const {
    if (is_behind()) send_image();
    return m_array;
  }
  // The same, but good only for its type and shape.
  const cpg_array *outline() const { return m_array; }
  // These two are only for a value that no other variable shares.
  cpg_array **array_to_write() {
    array();
    if (m_image) drop_image();
    debt = std::min<int64_t>(debt, 0);
    forget();
    return &m_array;
  }
  virtual void replace(cpg_array *x) {
    if (m_image) drop_image();
    cpg_release(std::exchange(*array_to_write(), cpg_retain(x)));
  }

  // See image.h. Only a full array under Octave's rules has one.
  mutable int64_t debt = 0;
  image *own_image() const { return m_image.get(); }
  bool is_behind() const { return m_image && m_image->is_ahead; }
  // False if it cannot have one.
  bool fetch_image() const;
  // Keeps the elements if the type and shape are as they were. Only for an unshared value.
  image &image_to_write(cpg_dtype dtype, const cpg_shape &shape);
  void copy_image(const array_value &from);
  cpg_status try_to_send_image() const;

  octave_idx_type numel() const final { return cpg_count(m_array); }
  octave_value full_value() const override { return self(); }

protected:
  const octave_value &example() const final { return host_example(dtype(), numel() == 1); }
  // Drops what was learnt of the elements, which are about to change.
  virtual void forget() {}

  mutable cpg_array *m_array; // see `array`

private:
  void send_image() const;
  void drop_image() const;

  mutable std::unique_ptr<image> m_image;
};

// Of a device value.
inline const held_value &held(const octave_value &value) {
  return static_cast<const held_value &>(value.get_rep());
}

} // namespace cpgpu

#pragma GCC visibility pop

#endif
