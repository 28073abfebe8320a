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

  struct Prepared {
    Maker make;
    std::vector<size_t> members;  // the variants of the batch that have this circuit
  };

  /// Reads every file now. Throws InputError for what no variant could get past. `store` may be null.
  Models(const Project& project, const std::vector<Variant>& variants, Store* store, const Techniques& techniques);

  /// Covers all that the variant's circuit depends on: files, settings, values and the programs' versions.
  [[nodiscard]] Key keyOf(const Variant& variant) const;
  [[nodiscard]] size_t batchSize() const { return elaborator_ ? elaborator_->batchSize() : 1; }
  /// In the order of their first members.
  std::vector<Prepared> prepare(const std::vector<Variant>& batch, const Budget& budget);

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
  [[nodiscard]] FlattenOptions optionsOf(const Variant& variant, const std::vector<size_t>& leftFree = {}) const;
  [[nodiscard]] std::vector<std::vector<size_t>> classesOf(const std::vector<Variant>& batch,
                                                           const std::vector<size_t>& members,
                                                           const DesignSource& design,
                                                           const Elaboration& elaboration) const;

  const Project& project_;
  bool mergeAlike_;
  std::string top_;
  FileSnapshot snapshot_;
  std::map<std::string, std::string> circuitFiles_;
  std::map<std::string, std::string> dataFiles_;  // string values that name a file for $readmem, made absolute
  std::map<Defines, Source> sources_;
  std::unique_ptr<Elaborator> elaborator_;
  Key settings_;
};

}  // namespace cohort
