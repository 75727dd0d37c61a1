// Tiny steps on the host: a whole statement, on plain numbers and the images of gpuarrays.
//
// Nothing changes until the last moment, and whatever is not sure to give the device's very bits,
// types and sizes is refused: every function here then gives false. The statement is run again in
// the usual way, which also raises any error.
#ifndef CPG_LOOP_TINY_H
#define CPG_LOOP_TINY_H

#include "workspace.h"

#pragma GCC visibility push(hidden)

namespace cpgpu::loops {

// The most elements of a value in a tiny step.
constexpr int64_t tiny_count = CPG_MOST_EXACT;

// A matrix in host memory, which stands for a host value or a gpuarray.
struct tile {
  const char *data;
  int64_t rows, columns;
  int64_t down, across; // strides, in elements
  cpg_dtype dtype;
  bool on_device;
  bool is_given;    // as `cpg_is_given` would say of it as an operand
  bool is_computed; // its memory is its own, and a NaN there may not be the device's
  int axis = 0;     // if it is 2 or more, this column stands for a line along that axis

  int64_t count() const { return rows * columns; }
  bool is_vector() const { return rows == 1 || columns == 1; }
  bool is_real() const { return dtype == CPG_FLOAT64 || dtype == CPG_FLOAT32; }
  void transpose() {
    std::swap(rows, columns);
    std::swap(down, across);
  }
  bool is_number() const { return !on_device && dtype == CPG_FLOAT64 && count() == 1; }
  double number() const { return *reinterpret_cast<const double *>(data); }
};

// False if it has a NaN that the host has computed.
bool is_storable(const tile &value);

inline int64_t size_of(cpg_dtype dtype) {
  return static_cast<int64_t>(dtype == CPG_FLOAT64 ? sizeof(double) : cpg_dtype_size(dtype));
}

class tiny {
public:
  explicit tiny(workspace &variables) : m_variables(variables) {}

  // Comes before each try, and ends the life of every tile.
  void begin() {
    m_used = 0;
    m_inside = nullptr;
    m_written = nullptr;
    lacks_image = has_device = false;
  }
  bool lacks_image = false; // that was why it failed
  bool has_device = false;

  bool assign(const statement &assignment);
  bool assign_outputs(const statement &assignment);
  bool test(const step &condition, bool &truth);
  // A double on either side.
  bool scalar(const step &expression, double &result);
  // Of a range whose elements the loop would be given as host doubles. It is not empty.
  bool count(const step &range, cpg_span &span);
  // Null unless there is one value at the place. Runs no other code.
  const octave_value *find(const step &place);
  // A column of a gpuarray that has an image.
  static octave_value column_of(const image &matrix, int64_t column);

private:
  // An array of any rank, whose elements lie in order.
  struct source {
    const char *data;
    int64_t count;
    int rank;
    int64_t dims[most_subscripts];
    cpg_dtype dtype;
    bool on_device, is_given;

    int64_t extent(int position, int subscripts) const;
  };

  struct subscript {
    cpg_span span;         // from 0
    const int64_t *places; // in its stead, unless null; the span has their count
    int64_t rows, columns;
    bool is_colon, is_given;

    int64_t operator[](int64_t k) const { return places ? places[k] : span.start + k * span.step; }
  };

  // What the subscripts of a source choose, as a matrix.
  struct selection {
    subscript along[2];
    int64_t offset, strides[2];
    int64_t rows, columns; // of the result; for one subscript, only the product is the same
    int axis;              // likewise
    bool is_linear, is_given;
  };

  struct subscripted {
    const source *array;
    int position, count;
  };

  // tiny.cc
  bool evaluate_line(const step &expression, tile &result);
  // The same, for work that knows only matrices.
  bool evaluate(const step &expression, tile &result) {
    return evaluate_line(expression, result) && result.axis == 0;
  }
  bool number(const step &expression, double &result);
  bool truth_of(const tile &value, bool &truth);
  bool read(const step &place, tile &result);
  bool unary(const step &expression, tile &result);
  bool binary(const step &expression, int operation, tile &a, tile &b, tile &result);
  bool product(const step &expression, tile &a, tile &b, tile &result);
  bool map(const step &expression, cpg_operation operation, const tile &a, const tile &b,
           tile &result);
  bool sum(tile &terms, tile &result);
  bool cast(const tile &value, cpg_dtype dtype, tile &result);
  bool host_scalar(double value, bool is_truth, tile &result);
  // These two give null if there is no room.
  char *allocate(int64_t bytes);
  const char *packed(const tile &value, int64_t rows, int64_t columns);

  // tiny_functions.cc
  bool call(const step &expression, const known_function &function, tile &result);
  bool call_on_one(const known_function &function, tile &x, tile &result);
  bool query(const step &expression, const known_function &function, tile &result);
  const double *numbers_of(const tile &vector);
  bool device_scalar(double value, cpg_dtype dtype, tile &result);
  bool count_true(const known_function &function, const tile &vector, tile &result);
  bool extremum(const known_function &function, const tile &vector, tile &result, int64_t &place);
  bool places_of(const tile &vector, double most, tile &result);
  bool flip(const tile &value, double axis, tile &result);
  bool reshape(const step &expression, tile &result);
  bool join(const step &brackets, tile &result);

  // tiny_places.cc
  bool open(const octave_value &value, source &array);
  bool index_resident(const step &expression, const resident_value &value, tile &result);
  bool index(const step &expression, tile &result);
  bool select(const step &expression, const source &array, selection &chosen);
  bool read_subscript(const step &expression, int64_t length, subscript &made);
  bool read_list(const tile &list, int64_t length, subscript &made);
  bool read_range(const step &range, cpg_span &span, bool &on_device, bool &is_integer);
  bool pick(const source &array, const selection &chosen, tile &result);

  // tiny_writes.cc
  const char *detached(const tile &value);
  bool read_part(const statement &assignment, const source &array, const selection &chosen,
                 tile &value);
  bool assign_part(const statement &assignment);
  bool may_store(const step &place);
  bool store(const step &place, const tile &value);

  workspace &m_variables;
  const subscripted *m_inside = nullptr;
  size_t m_used = 0;
  // A resident array that the statement writes, and how often it has been read.
  const resident_value *m_written = nullptr;
  int m_reads = 0;
};

// Copies a matrix of elements of this size. Strides are in elements.
void copy_tile(int64_t size, int64_t rows, int64_t columns, char *to, int64_t to_down,
               int64_t to_across, const char *from, int64_t down, int64_t across);

} // namespace cpgpu::loops

#pragma GCC visibility pop

#endif
