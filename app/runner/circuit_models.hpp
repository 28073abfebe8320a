#pragma once
#include "app/runner/models.hpp"

namespace cohort {

/// A family of AIGER or BTOR2 files, one per variant.
class CircuitModels final : public Models {
 public:
  explicit CircuitModels(const Project& project);

  [[nodiscard]] Key keyOf(const Variant& variant) const override;
  std::vector<Prepared> prepare(const std::vector<Variant>& batch, const Budget& budget) override;
  [[nodiscard]] std::vector<FileRead> files() const override;

 private:
  [[nodiscard]] const std::string& fileOf(const Variant& variant) const;

  const Project& project_;
  std::string version_ = cohortFingerprint();
  std::map<std::string, std::string> contents_;
};

}  // namespace cohort
