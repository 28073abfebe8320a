#pragma once
#include <functional>
#include <memory>

#include "core/base/budget.hpp"
#include "core/base/hash.hpp"
#include "core/base/techniques.hpp"
#include "core/circuit/circuit.hpp"
#include "core/space/variants.hpp"

namespace cohort {

class Store;

struct FileRead {
  std::string path;
  Key content;  // of the text as it was decoded
};

/// A front end: from the variants of a project to circuits. Safe to use from several threads.
class Models {
 public:
  /// Builds one variant's circuit, or throws InputError. It is small, and can be kept until the circuit is needed.
  using Maker = std::function<Circuit(bool withSignals)>;

  struct Prepared {
    Maker make;
    std::vector<size_t> members;  // the variants of the batch that have this circuit
  };

  virtual ~Models() = default;

  /// Covers all that the variant's circuit depends on: files, settings, values and the programs' versions.
  [[nodiscard]] virtual Key keyOf(const Variant& variant) const = 0;
  /// For a front end that learns what a variant reads only by building it: takes that from the store's runs.
  virtual void recall(Store& /*store*/, const std::vector<Variant>& /*variants*/) {}
  [[nodiscard]] virtual size_t batchSize() const { return 1; }
  /// In the order of their first members.
  virtual std::vector<Prepared> prepare(const std::vector<Variant>& batch, const Budget& budget) = 0;
  [[nodiscard]] virtual std::vector<FileRead> files() const = 0;
};

/// Reads every file now. Throws InputError for what no variant could get past. `store` may be null.
std::unique_ptr<Models> openModels(const Project& project, const std::vector<Variant>& variants, Store* store,
                                   const Techniques& techniques);

/// Any change to the sources counts as a new version, so that a fix to a front end never meets what was cached before
/// it.
std::string cohortFingerprint();

}  // namespace cohort
