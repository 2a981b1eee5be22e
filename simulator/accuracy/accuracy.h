#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simulator/calibration/error_summary.h"
#include "simulator/deployment/flags.h"
#include "simulator/deployment/workspace.h"
#include "simulator/support/csv.h"

namespace roofcast {

// A file of measurements beside what Roofcast predicts for it.
struct Comparison {
  struct Score {
    std::string quantity;  // A measured column.
    std::string group;     // Empty for all the scored rows.
    ErrorSummary errors;
  };

  std::string file;
  std::string kind;  // "gemm", "memory", ...
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
  std::vector<Score> scores;
  std::vector<std::string> notes;  // Rows that miss a target or could not be predicted, with the cause.

  // Starts with the table's own cells.
  static Comparison of(const CsvTable& table, std::string kind);
  // Puts `predicted_<column>` after the table's column, or last if it has none.
  void add_predictions(const CsvTable& table, const std::string& column,
                       const std::vector<std::optional<double>>& values);
  // Adds nothing if there are no errors.
  void add_score(std::string quantity, std::string group, const std::vector<double>& relative_errors);
};

struct AccuracyOptions {
  // For kernel files, which name no device; their folder's name is the default. In other files it
  // replaces the device of every row.
  std::string hardware;
  std::string engine;  // Likewise replaces every row's.
  // Flags that replace the rows' own.
  FlagValues flags;

  // Lays all of these over a row's settings.
  void apply_to(Settings& settings) const;
};

// Recognises the file by its columns.
Comparison compare_file(const std::string& path, const AccuracyOptions& options, Workspace& workspace);

}  // namespace roofcast
