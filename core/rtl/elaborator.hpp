// From parameter values to module trees. Each module is lowered once per set of parameters and kept, in memory and in
// the caller's cache, so that after an edit Yosys runs on just enough variants to rebuild the modules it reached.
#pragma once
#include <functional>
#include <mutex>
#include <set>
#include <unordered_map>

#include "core/rtl/flatten.hpp"
#include "core/rtl/yosys.hpp"

namespace cohort {

struct BlobCache {
  std::function<std::optional<std::string>(const Key&)> load;
  std::function<void(const std::vector<std::pair<Key, std::string>>&)> save;
};

/// A tree, or why there is none.
struct Elaboration {
  std::shared_ptr<const ModuleTree> tree;
  std::string error;
};

/// Safe to use from several threads.
class Elaborator {
 public:
  /// `version` is part of every key: it must change whenever lowering might.
  Elaborator(Yosys yosys, std::string top, const std::string& version, BlobCache cache);

  std::vector<Elaboration> elaborate(const DesignSource& source, const std::vector<ParameterValues>& variants,
                                     const Budget& budget);

  /// How many variants fit in one run of Yosys, judging by those so far.
  [[nodiscard]] size_t batchSize() const;

 private:
  using Tree = std::shared_ptr<const ModuleTree>;
  struct Run;

  [[nodiscard]] Key moduleKey(const DesignSource& source, std::string_view name) const;
  [[nodiscard]] Key variantKey(const DesignSource& source, const ParameterValues& values) const;
  std::shared_ptr<const Netlist> cachedNetlist(const Key& key);
  std::shared_ptr<const Netlist> remember(const Key& key, const std::string& blob);
  Tree cachedTree(const DesignSource& source, const std::string& name, std::set<std::string>& missing, Run& run);
  Tree lower(const DesignSource& source, std::string_view name, Run& run);
  bool isReadable(const DesignSource& source, const Budget& budget);
  void runYosys(const DesignSource& source, const std::vector<ParameterValues>& variants,
                std::span<const size_t> chosen, std::vector<Elaboration>& results, const Budget& budget);

  Yosys yosys_;
  std::string top_;
  Key salt_;
  BlobCache cache_;
  mutable std::mutex mutex_;
  std::unordered_map<Key, std::shared_ptr<const Netlist>, KeyHash> netlists_;
  std::map<Key, bool> readable_;
  size_t nodesInMemory_ = 0;
  size_t batchSize_ = 8;
};

}  // namespace cohort
