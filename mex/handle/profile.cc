// Finds the line of the user's code that is running, and keeps what a profile says of each line.
#include "handle.h"

#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/pt-eval.h>
#include <octave/stack-frame.h>

#include <map>
#include <set>
#include <tuple>

namespace cpgpu {
namespace {

// Totals go on for ever, but a longer trace would be too large to open.
constexpr size_t most_traced = 200000;

struct code_line {
  std::string file, function;
  int line;
  std::string label;
  int caller; // the place of the line that called this one's function, or 0
};

struct total {
  cpg_activity sum;
  int64_t count;
};

// Places are never forgotten, since pending work may refer to them.
std::vector<code_line> places{{"", "command line", 0, "command line", 0}};
std::map<std::tuple<std::string, std::string, int, int>, int> place_numbers;
std::set<std::string> function_names;
std::vector<std::string> foreign_folders;
std::map<std::tuple<int, cpg_activity_kind, const char *>, total> totals;
std::vector<cpg_activity> trace;
bool incomplete;
std::set<std::tuple<int, std::string, std::string>> loop_notes;

bool is_library_file(const std::string &file) {
  return std::any_of(
      foreign_folders.begin(), foreign_folders.end(),
      [&](const std::string &folder) { return file.compare(0, folder.size(), folder) == 0; });
}

int number_of(const std::string &file, const std::string &function, int line, int caller) {
  const auto key = std::make_tuple(file, function, line, caller);
  if (const auto found = place_numbers.find(key); found != place_numbers.end())
    return found->second;
  const std::string name = file.empty() ? function : file.substr(file.rfind('/') + 1);
  // A script that was sourced is named by its path.
  const std::string called = function == file ? name.substr(0, name.rfind('.')) : function;
  places.push_back({file, called, line, name + ":" + std::to_string(line), caller});
  return place_numbers[key] = static_cast<int>(places.size());
}

// An anonymous function is part of the line that calls it.
int innermost_place() {
  auto frames = the_interpreter().get_evaluator().backtrace_frames();
  frames.reverse();
  int number = 0;
  for (const auto &frame : frames) {
    const octave_function *function = frame->function();
    if (!function || function->is_anonymous_function() || frame->line() < 1) continue;
    const std::string file = function->fcn_file_name();
    if (!is_library_file(file)) number = number_of(file, function->name(), frame->line(), number);
  }
  return std::max(number, 1);
}

int locate() {
  int number = 1;
  incomplete |= !succeeds([&] { number = innermost_place(); });
  return number;
}

const char *label(int number) { return places[number - 1].label.c_str(); }

void add(const cpg_activity &activity) {
  const total first{{activity.kind, activity.name, activity.place, 0, 0, 0, 0, 0, 0}, 0};
  total &so_far =
      totals.try_emplace({activity.place, activity.kind, activity.name}, first).first->second;
  so_far.count++;
  so_far.sum.bytes += activity.bytes;
  so_far.sum.compiles += activity.compiles;
  so_far.sum.host_seconds += activity.host_seconds;
  so_far.sum.device_seconds += activity.device_seconds;
  if (trace.size() < most_traced)
    trace.push_back(activity);
  else
    incomplete = true;
}

void receive(const cpg_activity *activity) {
  if (!succeeds([&] { add(*activity); })) incomplete = true;
}

template <typename Row, typename Field>
Cell column(const std::vector<Row> &rows, Field Row::*field) {
  Cell values(static_cast<octave_idx_type>(rows.size()), 1);
  for (octave_idx_type k = 0; k < values.numel(); k++) values(k) = rows[k].*field;
  return values;
}

template <typename Row, typename Field>
ColumnVector numbers(const std::vector<Row> &rows, Field Row::*field) {
  ColumnVector values(static_cast<octave_idx_type>(rows.size()));
  for (octave_idx_type k = 0; k < values.numel(); k++)
    values(k) = static_cast<double>(rows[k].*field);
  return values;
}

octave_scalar_map columns_of(const std::vector<cpg_activity> &rows) {
  static const char *const kinds[] = {"launch", "upload",  "download",
                                      "wait",   "compile", "fallback"};
  Cell kind(static_cast<octave_idx_type>(rows.size()), 1);
  for (octave_idx_type k = 0; k < kind.numel(); k++) kind(k) = kinds[rows[k].kind];
  octave_scalar_map columns;
  columns.assign("kind", kind);
  columns.assign("name", column(rows, &cpg_activity::name));
  columns.assign("place", numbers(rows, &cpg_activity::place));
  columns.assign("bytes", numbers(rows, &cpg_activity::bytes));
  columns.assign("compiles", numbers(rows, &cpg_activity::compiles));
  columns.assign("host_start", numbers(rows, &cpg_activity::host_start));
  columns.assign("host_seconds", numbers(rows, &cpg_activity::host_seconds));
  columns.assign("device_start", numbers(rows, &cpg_activity::device_start));
  columns.assign("device_seconds", numbers(rows, &cpg_activity::device_seconds));
  return columns;
}

octave_scalar_map noted_loops() {
  struct note {
    int place;
    std::string what, why;
  };
  std::vector<note> rows;
  rows.reserve(loop_notes.size());
  for (const auto &[place, what, why] : loop_notes) rows.push_back({place, what, why});
  octave_scalar_map columns;
  columns.assign("place", numbers(rows, &note::place));
  columns.assign("what", column(rows, &note::what));
  columns.assign("why", column(rows, &note::why));
  return columns;
}

octave_value recorded() {
  std::vector<total> rows;
  std::vector<cpg_activity> sums;
  sums.reserve(totals.size());
  for (const auto &entry : totals) sums.push_back(rows.emplace_back(entry.second).sum);
  octave_scalar_map summed = columns_of(sums), known, record;
  summed.assign("count", numbers(rows, &total::count));
  known.assign("file", column(places, &code_line::file));
  known.assign("function", column(places, &code_line::function));
  known.assign("line", numbers(places, &code_line::line));
  known.assign("label", column(places, &code_line::label));
  known.assign("caller", numbers(places, &code_line::caller));
  record.assign("places", known);
  record.assign("totals", summed);
  record.assign("trace", columns_of(trace));
  record.assign("loops", noted_loops());
  record.assign("incomplete", incomplete);
  return record;
}

} // namespace

void profile_fallback(const std::string &name) {
  cpg_note_fallback(function_names.insert(name).first->c_str());
}

void profile_loop(const char *what, const std::string &why) {
  const octave_user_code *code = the_interpreter().get_evaluator().current_user_code();
  if (!code || !is_library_file(code->fcn_file_name())) loop_notes.emplace(locate(), what, why);
}

} // namespace cpgpu

const cpg_profiler cpg_script_profiler = {cpgpu::locate, cpgpu::label, cpgpu::receive};

bool cpg_clear_profile(const char *package, const char *library) {
  using namespace cpgpu;
  totals.clear();
  loop_notes.clear();
  trace = std::vector<cpg_activity>();
  incomplete = false;
  return succeeds([&] { foreign_folders = {package, library}; });
}

bool cpg_results_add_profile(cpg_results *results) {
  return cpgpu::succeeds([&] { results->values.push_back(cpgpu::recorded()); });
}
