#include "core/rtl/elaborator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"
#include "core/rtl/module_lowering.hpp"

namespace cohort {
namespace {

constexpr size_t rtlilBytesPerRun = 14 << 20;  // Yosys needs 10 to 20 times as much memory
constexpr size_t maxBatch = 400;
constexpr size_t maxNodesInMemory = 1'000'000;

/// The language cuts a value to the parameter's width, which would silently check another variant.
void checkValuesFit(const rtlil::Module& wrapper, std::string_view instance, const Netlist& top,
                    const ParameterValues& values) {
  for (const auto& [name, text] : values) {
    const auto named = [](const auto& list, const std::string& key) {
      return std::find_if(list.begin(), list.end(), [&](const auto& entry) { return entry.first == key; });
    };
    const auto given = named(wrapper.parameters, fmt::format("{}_{}", instance, name));
    const auto effective = named(top.parameters, name);
    if (given == wrapper.parameters.end() || given->second.empty() || effective == top.parameters.end() ||
        effective->second.empty())
      continue;
    const rtlil::Bits all = rtlil::parseConstant(given->second);
    const auto kept = static_cast<ptrdiff_t>(rtlil::parseConstant(effective->second).size());
    if (kept == 0 || kept >= std::ssize(all)) continue;
    const bool negative = text.starts_with('-') && std::count(all.begin() + kept - 1, all.end(), 0) == 0;
    if (!negative && std::count(all.begin() + kept, all.end(), 1))
      throw InputError(fmt::format("{} does not fit the {}-bit parameter {}", text, kept, name));
  }
}

/// Gives a module from `read_slang` the top module's inputs, and refuses values that were cut.
void restoreInterface(rtlil::Module& flat, const std::vector<std::string>& inputs, const ParameterValues& values) {
  for (rtlil::Wire& wire : flat.wires) {
    const auto input = std::ranges::find(inputs, wire.name.substr(1));
    if (input == inputs.end()) continue;
    wire.direction = rtlil::PortDirection::Input;
    wire.portNumber = static_cast<uint32_t>(input - inputs.begin());
  }
  for (const rtlil::Cell& cell : flat.cells) {
    if (cell.type != "$buf" || cell.port("A") != rtlil::Bits{0}) continue;
    for (const auto& [name, text] : values)
      if (flat.wireOf(cell.port("Y")[0]).name.substr(1) == std::string(Yosys::fitsPrefix) + name)
        throw InputError(fmt::format("{} does not fit the parameter {}", text, name));
  }
}

}  // namespace

/// What one call has found so far.
struct Elaborator::Run {
  std::unordered_map<std::string_view, std::string_view> texts;
  std::map<std::string, Tree, std::less<>> trees;
  std::vector<std::pair<Key, std::string>> newBlobs;
  std::vector<std::string_view> parents;  // of the module that is being lowered
};

Elaborator::Elaborator(Yosys yosys, std::string top, const std::string& version, BlobCache cache, bool wrapsAddresses)
    : yosys_(std::move(yosys)),
      top_(std::move(top)),
      salt_(ByteWriter().text(version).text(yosys_.fingerprint()).number(wrapsAddresses).digest()),
      cache_(std::move(cache)),
      wrapsAddresses_(wrapsAddresses) {}

size_t Elaborator::batchSize() const {
  const std::scoped_lock lock(mutex_);
  return batchSize_;
}

Key Elaborator::moduleKey(const DesignSource& source, std::string_view name) const {
  return ByteWriter().key(salt_).key(source.module(rtlil::declaredName(name)).key).text(name).digest();
}

Key Elaborator::variantKey(const DesignSource& source, const ParameterValues& values) const {
  ByteWriter key;
  key.text("variant").key(salt_).key(source.module(top_).key);
  if (source.reader() == Reader::Slang) key.key(source.key()).text("flat");
  for (const auto& [name, value] : values) key.text(name).text(value);
  return key.digest();
}

std::shared_ptr<const Netlist> Elaborator::cachedNetlist(const Key& key) {
  std::unique_lock lock(mutex_);
  if (const auto found = netlists_.find(key); found != netlists_.end()) return found->second;
  lock.unlock();
  const auto blob = cache_.load(key);
  return blob ? remember(key, *blob) : nullptr;
}

std::shared_ptr<const Netlist> Elaborator::remember(const Key& key, const std::string& blob) {
  auto netlist = std::make_shared<const Netlist>(decodeNetlist(blob));
  const std::scoped_lock lock(mutex_);
  if ((nodesInMemory_ += netlist->logic.size()) > maxNodesInMemory) {
    netlists_.clear();
    nodesInMemory_ = 0;
  }
  return netlists_[key] = netlist;
}

Elaborator::Tree Elaborator::cachedTree(const DesignSource& source, const std::string& name,
                                        std::set<std::string>& missing, Run& run) {
  if (const auto known = run.trees.find(name); known != run.trees.end()) return known->second;
  ModuleTree tree{rtlil::declaredName(name), cachedNetlist(moduleKey(source, name))};
  if (!tree.netlist) {
    missing.insert(name);
    return nullptr;
  }
  for (const Netlist::Instance& instance : tree.netlist->instances) {
    const Tree child = cachedTree(source, instance.module, missing, run);
    if (child && child->netlist->portLayout != instance.portLayout) missing.insert(name);
    if (child && child->netlist->portLayout == instance.portLayout) tree.children.push_back(child);
  }
  if (tree.children.size() < tree.netlist->instances.size()) return nullptr;
  return run.trees[name] = std::make_shared<const ModuleTree>(std::move(tree));
}

Elaborator::Tree Elaborator::lower(const DesignSource& source, std::string_view name, Run& run) {
  std::set<std::string> missing;
  if (Tree known = cachedTree(source, std::string(name), missing, run)) return known;
  const std::string declared = rtlil::declaredName(name);
  if (std::count(run.parents.begin(), run.parents.end(), name))
    throw InputError(source.locate(declared, {}), declared + " contains an instance of itself");
  run.parents.push_back(name);
  const Tree tree = store(moduleKey(source, name), rtlil::parseModule(run.texts.at(name)), declared, source, run);
  run.parents.pop_back();
  return run.trees[std::string(name)] = tree;
}

Elaborator::Tree Elaborator::store(const Key& key, const rtlil::Module& module, const std::string& declaredName,
                                   const DesignSource& source, Run& run) {
  const auto child = [&](std::string_view type) -> const Netlist& { return *lower(source, type, run)->netlist; };
  std::string blob = encodeNetlist(ModuleLowering(module, declaredName, source, child, wrapsAddresses_).run());
  // Going through the encoding makes a fresh netlist the same as a cached one, node for node.
  ModuleTree tree{declaredName, remember(key, blob)};
  run.newBlobs.emplace_back(key, std::move(blob));
  for (const Netlist::Instance& instance : tree.netlist->instances)
    tree.children.push_back(lower(source, instance.module, run));
  return std::make_shared<const ModuleTree>(std::move(tree));
}

bool Elaborator::isReadable(const DesignSource& source, const Budget& budget) {
  std::unique_lock lock(mutex_);
  if (const auto known = readable_.find(source.key()); known != readable_.end()) return known->second;
  lock.unlock();
  bool readable = false;
  try {
    readable = !yosys_.elaborate(source, top_, {}, budget).empty();
  } catch (const InputError&) {
    readable = false;
  }
  lock.lock();
  if (!readable) batchSize_ = maxBatch;
  return readable_[source.key()] = readable;
}

void Elaborator::runYosys(const DesignSource& source, Batch batch) {
  const auto& [variants, chosen, results, budget] = batch;
  const bool slang = source.reader() == Reader::Slang;
  std::vector<ParameterValues> instances;
  for (const size_t variant : chosen) instances.push_back(variants[variant]);
  std::string text;
  std::string failure;
  try {
    text = yosys_.elaborate(source, top_, instances, budget);
  } catch (const NoSlang&) {
    lacksSlang_ = true;
    throw;
  } catch (const NotUnderstood& error) {
    if (!slang && !lacksSlang_ && !source.needsReadVerilog()) throw;
    failure = error.what();
    if (lacksSlang_) failure += fmt::format("; if this is valid SystemVerilog, it {}", NoSlang().what());
  } catch (const InputError& error) {
    failure = error.what();
  }
  if (failure.empty()) {
    slang ? lowerFlat(source, text, batch) : lowerHierarchies(source, text, batch);
    const std::scoped_lock lock(mutex_);
    if (2 * chosen.size() >= batchSize_ || text.size() > rtlilBytesPerRun)
      batchSize_ = std::clamp<size_t>(chosen.size() * rtlilBytesPerRun / text.size(), 1, maxBatch);
  } else if (chosen.size() == 1 || (!slang && !isReadable(source, budget))) {
    for (const size_t variant : chosen) results[variant].error = failure;
  } else {
    // One bad variant stops the whole batch, so halve it, unless the sources cannot even be read.
    runYosys(source, {variants, chosen.first(chosen.size() / 2), results, budget});
    runYosys(source, {variants, chosen.subspan(chosen.size() / 2), results, budget});
  }
}

void Elaborator::lowerHierarchies(const DesignSource& source, const std::string& text, Batch batch) {
  Run run{rtlil::splitModules(text)};
  const rtlil::Module wrapper = rtlil::parseModule(run.texts.at(Yosys::wrapperName));
  for (const rtlil::Cell& cell : wrapper.cells) {
    batch.budget.throwIfOverdue();
    const size_t variant = batch.chosen[std::stoul(std::string(cell.name.substr(2)))];
    try {
      run.parents.clear();
      const Tree tree = lower(source, cell.type, run);
      checkValuesFit(wrapper, cell.name.substr(1), *tree->netlist, batch.variants[variant]);
      batch.results[variant].tree = tree;
      run.newBlobs.emplace_back(variantKey(source, batch.variants[variant]), cell.type);
    } catch (const InputError& error) {
      batch.results[variant].error = error.what();
    }
  }
  cache_.save(run.newBlobs);
}

void Elaborator::lowerFlat(const DesignSource& source, const std::string& text, Batch batch) {
  Run run{rtlil::splitModules(text)};
  const std::vector<std::string> inputs = declaredInputs(source.module(top_).tokens);
  for (size_t i = 0; i < batch.chosen.size(); ++i) {
    batch.budget.throwIfOverdue();
    const size_t variant = batch.chosen[i];
    try {
      const std::string own =
          replaceAll(std::string(run.texts.at(fmt::format("{}{}", Yosys::wrapperName, i))), "\\dut.", "\\");
      rtlil::Module flat = rtlil::parseModule(own);
      restoreInterface(flat, inputs, batch.variants[variant]);
      batch.results[variant].tree = store(variantKey(source, batch.variants[variant]), flat, top_, source, run);
    } catch (const InputError& error) {
      batch.results[variant].error = error.what();
    }
  }
  cache_.save(run.newBlobs);
}

std::vector<Elaboration> Elaborator::elaborate(const DesignSource& source, const std::vector<ParameterValues>& variants,
                                               const Budget& budget) {
  std::unique_lock lock(mutex_);
  const bool givenUp = notUnderstood_.contains(source.key()) && !lacksSlang_;
  lock.unlock();
  try {
    if (!givenUp && !source.needsSlang()) return elaborateWithVerilog(source, variants, budget);
  } catch (const NotUnderstood&) {
    const std::scoped_lock again(mutex_);
    notUnderstood_.insert(source.key());
  }
  try {
    return elaborateWithSlang(source.forSlang(), variants, budget);
  } catch (const NoSlang& lack) {
    if (!source.needsSlang()) return elaborateWithVerilog(source, variants, budget);
    return {variants.size(), {nullptr, fmt::format("{}: bind {}", source.needsSlang()->text(), lack.what())}};
  }
}

std::vector<Elaboration> Elaborator::elaborateWithSlang(const DesignSource& source,
                                                        const std::vector<ParameterValues>& variants,
                                                        const Budget& budget) {
  std::vector<Elaboration> results(variants.size());
  std::vector<size_t> chosen;
  for (size_t variant = 0; variant < variants.size(); ++variant) {
    auto netlist = cachedNetlist(variantKey(source, variants[variant]));
    netlist ? void(results[variant].tree = std::make_shared<const ModuleTree>(ModuleTree{top_, std::move(netlist)}))
            : chosen.push_back(variant);
  }
  if (!chosen.empty()) runYosys(source, {variants, chosen, results, budget});
  return results;
}

std::vector<Elaboration> Elaborator::elaborateWithVerilog(const DesignSource& source,
                                                          const std::vector<ParameterValues>& variants,
                                                          const Budget& budget) {
  std::vector<Elaboration> results(variants.size());
  Run cached;
  for (bool first = true;; first = false) {
    std::vector<size_t> chosen;
    std::set<std::string> coming;
    for (size_t variant = 0; variant < variants.size(); ++variant) {
      if (results[variant].tree || !results[variant].error.empty()) continue;
      const auto top = cache_.load(variantKey(source, variants[variant]));
      const size_t comingBefore = coming.size();
      if (top) results[variant].tree = cachedTree(source, *top, coming, cached);
      if (!top || coming.size() > comingBefore) chosen.push_back(variant);
    }
    if (first && 2 * chosen.size() < variants.size()) {
      const std::scoped_lock lock(mutex_);
      batchSize_ = std::min(maxBatch, std::max(batchSize_, 8 * variants.size()));
    }
    if (chosen.empty()) return results;
    runYosys(source, {variants, chosen, results, budget});
  }
}

}  // namespace cohort
