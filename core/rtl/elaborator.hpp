// From parameter values to module trees. Each module is lowered once per set of parameters and kept, in memory and in
// the caller's cache, so that after an edit Yosys runs on just enough variants to rebuild the modules it reached.
// What `read_verilog` cannot read goes to `read_slang`, which flattens: there a whole variant is one module.
#pragma once
#include <functional>
#include <mutex>
#include <set>
#include <unordered_map>

#include "core/rtl/flatten.hpp"
#include "core/rtl/rtlil.hpp"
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
  Elaborator(Yosys yosys, std::string top, const std::string& version, BlobCache cache, bool wrapsAddresses = false);

  std::vector<Elaboration> elaborate(const DesignSource& source, const std::vector<ParameterValues>& variants,
                                     const Budget& budget);

  /// How many variants fit in one run of Yosys, judging by those so far.
  [[nodiscard]] size_t batchSize() const;

 private:
  using Tree = std::shared_ptr<const ModuleTree>;
  struct Run;
  /// The variants for one run of Yosys.
  struct Batch {
    const std::vector<ParameterValues>& variants;
    std::span<const size_t> chosen;
    std::vector<Elaboration>& results;
    const Budget& budget;
  };

  [[nodiscard]] Key moduleKey(const DesignSource& source, std::string_view name) const;
  [[nodiscard]] Key variantKey(const DesignSource& source, const ParameterValues& values) const;
  std::shared_ptr<const Netlist> cachedNetlist(const Key& key);
  std::shared_ptr<const Netlist> remember(const Key& key, const std::string& blob);
  Tree cachedTree(const DesignSource& source, const std::string& name, std::set<std::string>& missing, Run& run);
  Tree lower(const DesignSource& source, std::string_view name, Run& run);
  Tree store(const Key& key, const rtlil::Module& module, const std::string& declaredName, const DesignSource& source,
             Run& run);
  void lowerHierarchies(const DesignSource& source, const std::string& text, Batch batch);
  void lowerFlat(const DesignSource& source, const std::string& text, Batch batch);
  std::vector<Elaboration> elaborateWithVerilog(const DesignSource& source,
                                                const std::vector<ParameterValues>& variants, const Budget& budget);
  std::vector<Elaboration> elaborateWithSlang(const DesignSource& source, const std::vector<ParameterValues>& variants,
                                              const Budget& budget);
  bool isReadable(const DesignSource& source, const Budget& budget);
  void runYosys(const DesignSource& source, Batch batch);

  Yosys yosys_;
  std::string top_;
  Key salt_;
  BlobCache cache_;
  bool wrapsAddresses_;
  mutable std::mutex mutex_;
  std::unordered_map<Key, std::shared_ptr<const Netlist>, KeyHash> netlists_;
  std::map<Key, bool> readable_;
  std::set<Key> notUnderstood_;  // the sources that `read_verilog` has given up on
  std::atomic<bool> lacksSlang_ = false;
  size_t nodesInMemory_ = 0;
  size_t batchSize_ = 8;
};

}  // namespace cohort
