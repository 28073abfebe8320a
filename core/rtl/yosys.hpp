#pragma once
#include "core/base/budget.hpp"
#include "core/rtl/design_source.hpp"

namespace cohort {

/// Parameter names with Verilog constants.
using ParameterValues = std::vector<std::pair<std::string, std::string>>;

/// `read_verilog` stopped at what may well be valid SystemVerilog.
class NotUnderstood : public InputError {
 public:
  using InputError::InputError;
};

/// This Yosys has no `read_slang`.
class NoSlang : public InputError {
 public:
  NoSlang()
      : InputError(
            "needs a Yosys with read_slang, such as conda-forge's: run `micromamba create -p ~/yosys -c "
            "conda-forge 'yosys>=0.69'` and set YOSYS to ~/yosys/bin/yosys") {}
};

class Yosys {
 public:
  static constexpr std::string_view fitsPrefix = "cohort__fits_";
  static constexpr std::string_view wrapperName = "\\cohort_space";

  /// $YOSYS, else the one that set-up installed, else the one on the PATH. Throws InputError if there is none.
  static Yosys find();

  /// Changes whenever the program does. It does not start the program.
  [[nodiscard]] std::string fingerprint() const;

  /// What the program says of itself, and where it is.
  [[nodiscard]] std::string version() const;

  /// RTLIL after `proc`. From `read_verilog`: a wrapper with instances v0, v1, ... of `top`, whose parameter
  /// v<i>_<name> has the value as it was given. From `read_slang`: flat modules cohort_space<i>, in which the design is
  /// called `dut` and the wire cohort__fits_<name> says whether the parameter has its value.
  /// Throws InputError with the position in the user's files, which may be a NotUnderstood or a NoSlang.
  [[nodiscard]] std::string elaborate(const DesignSource& source, const std::string& top,
                                      const std::vector<ParameterValues>& instances, const Budget& budget) const;

 private:
  explicit Yosys(std::string path) : path_(std::move(path)) {}
  std::string path_;
};

}  // namespace cohort
