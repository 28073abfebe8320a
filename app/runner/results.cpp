#include "app/runner/results.hpp"

#include <algorithm>
#include <set>

#include "app/runner/run.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

/// What a run adds to the key of each variant's circuit.
std::string scopeOf(const RunRecord& run) {
  return run.kind == RunKind::Tests ? "goals " + run.fact("goals") : run.fact("properties", "*");
}

/// Adds the properties that a later run left out. Returns whether there were any.
bool fillIn(Outcome& outcome, const Outcome& earlier) {
  std::map<std::string, PairResult> later;
  for (PairResult& result : outcome.results) later.emplace(result.property, std::move(result));
  outcome.results.clear();
  bool added = false;
  for (PairResult result : earlier.results) {
    if (auto newer = later.extract(result.property)) {
      result = std::move(newer.mapped());
    } else {
      result.site = outcome.siteOf(earlier.positionOf(result.site, "."), ".");
      added = true;
    }
    outcome.results.push_back(std::move(result));
  }
  for (auto& [name, result] : later) outcome.results.push_back(std::move(result));
  return added;
}

}  // namespace

Space::Space(Project project) : project(std::move(project)), variants(enumerateVariants(this->project)) {
  if (variants.empty()) throw InputError("no variant meets the constraints");
  nameVariants();
  try {
    models = openModels(this->project, variants, nullptr, {});
  } catch (const InputError& fault) {
    error = fault.what();
  }
}

Space::Space(Project project, const std::vector<Indices>& choices) : project(std::move(project)) {
  for (const Indices& choice : choices) {
    Variant& variant = variants.emplace_back();
    for (size_t p = 0; p < choice.size(); ++p) variant.push_back(&this->project.parameters[p].values[choice[p]]);
  }
  nameVariants();
}

void Space::nameVariants() {
  names.reserve(variants.size());
  for (const Variant& variant : variants) {
    const auto position = static_cast<uint32_t>(names.size());
    positions_.emplace(names.emplace_back(describe(project, variant)), position);
  }
}

std::optional<uint32_t> Space::variantNamed(std::string_view name) const {
  const auto found = positions_.find(name);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<uint32_t> Space::variantTagged(VariantTag tag) const {
  for (uint32_t variant = 0; tag && variant < names.size(); ++variant)
    if (tagOf(project.name, names[variant]) == tag) return variant;
  return std::nullopt;
}

std::shared_ptr<const Space> spaceOfRun(Store& store, const RunRecord& run) {
  std::vector<std::vector<Parameter>> settings;
  store.entriesOf(run.id, [&](std::string_view variant) {
    settings.push_back(parseSettings(std::string(variant)));
    return false;
  });
  if (settings.empty()) throw InputError("the store's last run has no results");
  Project project{run.project};
  const auto before = [](const Value& a, const Value& b) {
    return std::tie(a.number, a.text) < std::tie(b.number, b.text);
  };
  std::vector<Indices> choices(settings.size());
  for (size_t p = 0; p < settings[0].size(); ++p) {
    std::set<Value, decltype(before)> seen(before);
    for (const std::vector<Parameter>& variant : settings) seen.insert(variant.at(p).values.at(0));
    const std::vector<Value> values(seen.begin(), seen.end());
    for (size_t i = 0; i < settings.size(); ++i)
      choices[i].push_back(std::lower_bound(values.begin(), values.end(), settings[i][p].values[0], before) -
                           values.begin());
    project.parameters.push_back({settings[0][p].name, ParameterKind::Module, values});
  }
  std::sort(choices.begin(), choices.end());
  return std::make_shared<const Space>(std::move(project), choices);
}

Results::Results(std::shared_ptr<const Space> of)
    : space(std::move(of)), outcomes(space->variants.size()), checked(outcomes.size()), stale(outcomes.size()) {
  matrix_ = std::make_unique<Matrix>(project(), space->variants, outcomes, checked);
}

Results::Results(std::shared_ptr<const Space> of, Store& store, RunKind rows, int64_t lastRun)
    : Results(std::move(of)) {
  kind = rows;
  runs = store.runs();
  std::erase_if(runs, [&](const RunRecord& record) { return record.project != project().name; });
  if (space->models) space->models->recall(store, space->variants);
  gather(store, lastRun);
  files = store.filesOf(run.id);
  for (const FileRead& file : space->models ? space->models->files() : std::vector<FileRead>{})
    if (const auto then = files.find(std::string(pathWithin(project().folder, file.path)));
        then != files.end() && then->second != file.content.hex())
      changedFiles.push_back(then->first);
  matrix_ = std::make_unique<Matrix>(project(), space->variants, outcomes, checked);
}

void Results::gather(Store& store, int64_t lastRun) {
  std::vector<bool> whole(outcomes.size());  // whether a run so far had all of the variant's rows
  size_t missing = outcomes.size();
  const auto wanted = [&](std::string_view name) {
    const auto variant = space->variantNamed(name);
    return variant && !whole[*variant];
  };
  for (auto record = runs.rbegin(); record != runs.rend() && missing; ++record) {
    if (record->kind != kind || record->id > lastRun) continue;
    if (!run.id) run = *record;
    const std::string scope = scopeOf(*record);
    if (kind == RunKind::Tests && scope != scopeOf(run)) continue;
    for (RunEntry& entry : store.entriesOf(record->id, wanted)) {
      const size_t i = space->variantNamed(entry.variant).value_or(0);
      const bool differs =
          space->models ? entry.key != outcomeKey(*space->models, space->variants[i], scope) : !space->error.empty();
      if (!checked[i]) {
        outcomes[i] = std::move(entry.outcome);
        stale[i] = differs;
      } else if (outcomes[i].error.empty() && fillIn(outcomes[i], entry.outcome) && differs) {
        stale[i] = true;
      }
      checked[i] = true;
      whole[i] = kind == RunKind::Tests || scope == "*";
      missing -= whole[i];
    }
  }
}

size_t Results::staleCount() const { return std::count(stale.begin(), stale.end(), true); }
size_t Results::uncheckedCount() const { return std::count(checked.begin(), checked.end(), false); }

int64_t Results::previousRun() const {
  const auto found = std::find_if(runs.rbegin(), runs.rend(),
                                  [&](const RunRecord& other) { return other.kind == kind && other.id < run.id; });
  return found == runs.rend() ? 0 : found->id;
}

}  // namespace cohort
