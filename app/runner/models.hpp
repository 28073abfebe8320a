#pragma once
#include <memory>

#include "core/base/techniques.hpp"
#include "core/rtl/elaborator.hpp"
#include "core/space/variants.hpp"

namespace cohort {

class Store;

/// The front end: from the variants of a project to circuits. Safe to use from several threads once constructed.
class Models {
 public:
  /// Builds one variant's circuit, or throws InputError. It is small, and can be kept until the circuit is needed.
  using Maker = std::function<Circuit(bool withSignals)>;

  /// Reads every file now. Throws InputError for what no variant could get past. `store` may be null.
  Models(const Project& project, const std::vector<Variant>& variants, Store* store, const Techniques& techniques);

  /// Covers all that the variant's circuit depends on: files, settings, values and the programs' versions.
  [[nodiscard]] Key keyOf(const Variant& variant) const;
  [[nodiscard]] size_t batchSize() const { return elaborator_ ? elaborator_->batchSize() : 1; }
  std::vector<Maker> prepare(const std::vector<Variant>& batch, const Budget& budget);

  /// Every file that was read.
  [[nodiscard]] std::vector<std::string> files() const;

 private:
  struct Source {
    std::unique_ptr<DesignSource> design;
    std::string error;
  };
  [[nodiscard]] Defines definesOf(const Variant& variant) const;
  [[nodiscard]] ParameterValues parametersOf(const Variant& variant) const;
  [[nodiscard]] const std::string& circuitFileOf(const Variant& variant) const;
  void readVerilog(const std::vector<Variant>& variants, Store* store);
  [[nodiscard]] Maker makerOf(const Variant& variant, const DesignSource& design, Elaboration elaboration) const;

  const Project& project_;
  std::string top_;
  FileSnapshot snapshot_;
  std::map<std::string, std::string> circuitFiles_;
  std::map<std::string, std::string> dataFiles_;  // string values that name a file for $readmem, made absolute
  std::map<Defines, Source> sources_;
  std::unique_ptr<Elaborator> elaborator_;
  Key settings_;
};

}  // namespace cohort
