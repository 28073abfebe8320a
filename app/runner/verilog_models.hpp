#pragma once
#include "app/runner/models.hpp"
#include "core/rtl/elaborator.hpp"

namespace cohort {

/// A Verilog or SystemVerilog design, elaborated by Yosys.
class VerilogModels final : public Models {
 public:
  VerilogModels(const Project& project, const std::vector<Variant>& variants, Store* store,
                const Techniques& techniques);

  [[nodiscard]] Key keyOf(const Variant& variant) const override;
  [[nodiscard]] size_t batchSize() const override;
  std::vector<Prepared> prepare(const std::vector<Variant>& batch, const Budget& budget) override;
  [[nodiscard]] std::vector<FileRead> files() const override;

  [[nodiscard]] const std::string& topOf(const Variant& variant) const { return sources_.at(sourceKeyOf(variant)).top; }
  /// From now on, circuits have `FlattenOptions::probesRegisters`.
  void probeRegisters() { probesRegisters_ = true; }
  /// As Verilog constants.
  [[nodiscard]] ParameterValues parametersOf(const Variant& variant) const;
  [[nodiscard]] Defines definesOf(const Variant& variant) const;

 private:
  struct Source {
    std::unique_ptr<DesignSource> design;
    std::string error;
    std::string top;
  };
  /// All that the text of a variant depends on.
  using SourceKey = std::pair<size_t, Defines>;

  [[nodiscard]] const Task& taskOf(const Variant& variant) const;
  [[nodiscard]] SourceKey sourceKeyOf(const Variant& variant) const;
  void readSource(const Task& task, const Defines& defines, Source& source);
  void checkParameters(const std::vector<Variant>& variants) const;
  void readVerilog(const std::vector<Variant>& variants, Store* store);
  [[nodiscard]] FlattenOptions optionsOf(const Variant& variant, const std::vector<size_t>& leftFree = {}) const;
  [[nodiscard]] std::vector<std::vector<size_t>> classesOf(const std::vector<Variant>& batch,
                                                           const std::vector<size_t>& members,
                                                           const DesignSource& design,
                                                           const Elaboration& elaboration) const;

  const Project& project_;
  bool mergeAlike_;
  bool probesRegisters_ = false;
  std::vector<Task> tasks_;  // with the project's settings filled in; one if it has none
  FileSnapshot snapshot_;
  std::map<std::string, std::string> dataFiles_;  // string values that name a file for $readmem, made absolute
  std::map<SourceKey, Source> sources_;
  std::map<std::string, Elaborator> elaborators_;  // by top module
  Key settings_;
};

}  // namespace cohort
