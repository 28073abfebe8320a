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
  [[nodiscard]] size_t batchSize() const override { return elaborator_->batchSize(); }
  std::vector<Prepared> prepare(const std::vector<Variant>& batch, const Budget& budget) override;
  [[nodiscard]] std::vector<FileRead> files() const override;

 private:
  struct Source {
    std::unique_ptr<DesignSource> design;
    std::string error;
  };
  [[nodiscard]] Defines definesOf(const Variant& variant) const;
  [[nodiscard]] ParameterValues parametersOf(const Variant& variant) const;
  void readVerilog(const std::vector<Variant>& variants, Store* store);
  [[nodiscard]] FlattenOptions optionsOf(const Variant& variant, const std::vector<size_t>& leftFree = {}) const;
  [[nodiscard]] std::vector<std::vector<size_t>> classesOf(const std::vector<Variant>& batch,
                                                           const std::vector<size_t>& members,
                                                           const DesignSource& design,
                                                           const Elaboration& elaboration) const;

  const Project& project_;
  bool mergeAlike_;
  std::string top_;
  FileSnapshot snapshot_;
  std::map<std::string, std::string> dataFiles_;  // string values that name a file for $readmem, made absolute
  std::map<Defines, Source> sources_;
  std::unique_ptr<Elaborator> elaborator_;
  Key settings_;
};

}  // namespace cohort
