#pragma once
#include "core/base/budget.hpp"
#include "core/rtl/design_source.hpp"

namespace cohort {

/// Parameter names with Verilog constants.
using ParameterValues = std::vector<std::pair<std::string, std::string>>;

class Yosys {
 public:
  static constexpr std::string_view wrapperName = "\\cohort_space";

  /// $YOSYS, else the one that set-up installed, else the one on the PATH. Throws InputError if there is none.
  static Yosys find();

  /// Changes whenever the program does. It does not start the program.
  [[nodiscard]] std::string fingerprint() const;

  /// What the program says of itself, and where it is.
  [[nodiscard]] std::string version() const;

  /// RTLIL after `proc` for a wrapper with instances v0, v1, ... of `top`. The wrapper's parameter v<i>_<name> has
  /// the value as it was given. Throws InputError with the position in the user's files.
  [[nodiscard]] std::string elaborate(const DesignSource& source, const std::string& top,
                                      const std::vector<ParameterValues>& instances, const Budget& budget) const;

 private:
  explicit Yosys(std::string path) : path_(std::move(path)) {}
  std::string path_;
};

}  // namespace cohort
