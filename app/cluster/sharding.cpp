#include "app/cluster/sharding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t maxListed = 10;

bool isShard(const RunRecord& run) { return run.facts.contains("shard"); }
Shard shardOf(const RunRecord& run) { return Shard::parse(run.fact("shard")); }

/// The shards of one plan, as they are found.
class Collection {
 public:
  /// A store speaks for its latest run.
  void addLatest(const std::string& path, const RunRecord& run, const std::map<std::string, std::string>& files) {
    if (!isShard(run)) throw InputError({path}, "its last run is no shard, unlike the others'");
    if (const auto changed = changedFile(files))
      throw InputError({path}, fmt::format("shard {} is from other sources: its {} differs from that in {}",
                                           run.fact("shard"), *changed, files_.at(*changed).second));
    if (!parts_.empty() && shardOf(run).count != shardOf(any().run).count)
      throw InputError({path}, fmt::format("it has shard {}, but {} has shard {}", run.fact("shard"), any().store,
                                           any().run.fact("shard")));
    if (!parts_.empty() && run.fact("plan") != any().run.fact("plan"))
      throw InputError({path}, fmt::format("shard {} is from other sources, options or another build of Cohort than {}",
                                           run.fact("shard"), any().store));
    if (const auto other = parts_.find(shardOf(run).index); other != parts_.end())
      throw InputError({path},
                       fmt::format("shard {} is repeated: {} has it too", run.fact("shard"), other->second.store));
    add(path, run, files);
  }

  /// Several shards may have run on one store. An earlier one may also be a leftover, so it only fills a gap.
  void addEarlier(const std::string& path, const RunRecord& run, Store& store) {
    if (!isShard(run) || run.fact("plan") != any().run.fact("plan") || shardOf(run).count != shardOf(any().run).count ||
        parts_.contains(shardOf(run).index))
      return;
    if (const auto files = store.filesOf(run.id); !changedFile(files)) add(path, run, files);
  }

  void requireWhole() const {
    const size_t count = shardOf(any().run).count;
    const std::string remedy = "; --partial merges what there is";
    std::vector<std::string> missing;
    for (size_t index = 1; index <= count; ++index)
      if (!parts_.contains(index)) missing.push_back(std::to_string(index));
    if (missing.size() > maxListed) {
      missing[maxListed] = "...";
      missing.resize(maxListed + 1);
    }
    if (!missing.empty())
      throw InputError(fmt::format("{} {} of {} {} missing{}", missing.size() > 1 ? "shards" : "shard",
                                   join(missing, ", "), count, missing.size() > 1 ? "are" : "is", remedy));
    for (const auto& [index, part] : parts_)
      if (std::to_string(part.run.variants) != part.run.fact("planned"))
        throw InputError({part.store},
                         fmt::format("shard {} is unfinished, with {} of {} variants{}", part.run.fact("shard"),
                                     part.run.variants, part.run.fact("planned"), remedy));
  }

  [[nodiscard]] Merged joinInto(const std::string& target) const {
    std::vector<StoredRun> parts;
    double longest = 0;
    for (const auto& [index, part] : parts_) {
      parts.push_back(part);
      longest = std::max(longest, std::strtod(part.run.fact("seconds").c_str(), nullptr));
    }
    Facts facts = any().run.facts;
    facts["planned"] = facts["space"];
    facts["seconds"] = std::to_string(longest);
    for (const char* name : {"shard", "space", "plan"}) facts.erase(name);
    return {{joinRuns(target, parts, facts)}, parts.size()};
  }

 private:
  [[nodiscard]] const StoredRun& any() const { return parts_.begin()->second; }

  [[nodiscard]] std::optional<std::string> changedFile(const std::map<std::string, std::string>& files) const {
    for (const auto& [file, digest] : files)
      if (const auto seen = files_.find(file); seen != files_.end() && seen->second.first != digest) return file;
    return std::nullopt;
  }

  void add(const std::string& path, const RunRecord& run, const std::map<std::string, std::string>& files) {
    parts_.emplace(shardOf(run).index, StoredRun{path, run});
    for (const auto& [file, digest] : files) files_.try_emplace(file, digest, path);
  }

  std::map<size_t, StoredRun> parts_;
  std::map<std::string, std::pair<std::string, std::string>> files_;  // to the digest, and a store that has it
};

Merged copyWholeRuns(const std::vector<std::string>& stores, const std::string& target) {
  Merged merged;
  for (const std::string& path : stores) {
    if (isFile(target) && std::filesystem::equivalent(path, target)) continue;
    for (const RunRecord& run : Store(path).runs()) merged.runs.push_back(joinRuns(target, {{path, run}}, run.facts));
  }
  return merged;
}

}  // namespace

std::string planOf(const Project& project, const std::vector<Variant>& variants, const std::string& settings) {
  ByteWriter plan;
  plan.text(cohortFingerprint()).text(settings);
  for (const std::string& source : project.sources)
    plan.key(keyOf(project.isCircuitFamily() ? readFile(source) : readText(source)));
  for (const Variant& variant : variants) plan.key(keyOf(describe(project, variant)));
  return plan.digest().hex();
}

RunResult runShard(const Project& project, std::vector<Variant>& variants, const Shard& shard, const std::string& plan,
                   Store& store, RunOptions options, const StopFlag& stop,
                   const std::function<void(const Progress&)>& onProgress) {
  options.facts.insert({{"shard", shard.text()}, {"plan", plan}, {"space", std::to_string(variants.size())}});
  variants = variantsOfShard(project, variants, shard);
  if (!variants.empty()) return runChecks(project, variants, store, std::move(options), stop, onProgress);
  store.beginRun(project.name);
  options.facts["planned"] = "0";
  store.putFacts(options.facts);
  store.flush();
  return {};
}

Merged mergeStores(const std::vector<std::string>& stores, const std::string& target, bool partial) {
  std::vector<RunRecord> latest;
  for (const std::string& path : stores) {
    if (!isFile(path)) throw InputError({path}, "no such file");
    const std::vector<RunRecord> runs = Store(path).runs();
    if (runs.empty()) throw InputError({path}, "the store has no runs");
    latest.push_back(runs.back());
  }
  if (std::none_of(latest.begin(), latest.end(), isShard)) return copyWholeRuns(stores, target);
  Collection shards;
  for (size_t i = 0; i < stores.size(); ++i)
    shards.addLatest(stores[i], latest[i], Store(stores[i]).filesOf(latest[i].id));
  for (const std::string& path : stores) {
    Store store(path);
    const std::vector<RunRecord> runs = store.runs();
    // What precedes a whole run is from an earlier round.
    for (auto run = runs.rbegin(); run != runs.rend() && isShard(*run); ++run) shards.addEarlier(path, *run, store);
  }
  if (!partial) shards.requireWhole();
  return shards.joinInto(target);
}

}  // namespace cohort
