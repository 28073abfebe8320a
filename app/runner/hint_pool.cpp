#include "app/runner/hint_pool.hpp"

#include <set>

namespace cohort {
namespace {

constexpr size_t donorsWithoutOwn = 6;
constexpr size_t donorsBesideOwn = 2;
constexpr size_t recentDiscoveries = 24;
constexpr size_t maxLoaded = 600;
/// Bounds what piles up for a variant over many partial reruns.
constexpr size_t maxLemmasCarried = 5000;
constexpr size_t maxTracesCarried = 64;

}  // namespace

HintPool::HintPool(const Project& project, const std::vector<Variant>& variants, const Neighbourhood& neighbourhood,
                   Store& store, const Techniques& techniques)
    : project_(project),
      variants_(variants),
      neighbourhood_(neighbourhood),
      store_(store),
      techniques_(techniques),
      ages_(variants.size()),
      loaded_(variants.size()) {
  const std::vector<std::string> names = store.variantsWithHints(project.name);
  const std::set<std::string> stored(names.begin(), names.end());
  for (size_t i = 0; i < variants.size() && !stored.empty(); ++i)
    if (stored.contains(describe(project, variants[i]))) ages_[i] = Age::EarlierRun;
}

void HintPool::keep(size_t variant, const Shared& hints) {
  if (!loaded_[variant]) loadOrder_.push_back(variant);
  loaded_[variant] = hints;
  if (loadOrder_.size() <= maxLoaded) return;
  loaded_[loadOrder_.front()] = nullptr;
  loadOrder_.pop_front();
}

HintPool::Shared HintPool::hintsOf(size_t variant) {
  if (loaded_[variant]) return loaded_[variant];
  auto hints = std::make_shared<const Hints>(
      store_.hints(project_.name, describe(project_, variants_[variant])).value_or(Hints{}));
  keep(variant, hints);
  return hints;
}

Seeds HintPool::seedsFor(size_t variant, HintMatcher& matcher, Donors* credits) {
  std::unique_lock lock(mutex_);
  const bool hasOwn = ages_[variant] != Age::None;
  // Beside a variant's own hints, neighbours are only news if they have seen the edit.
  const auto eligible = [&](size_t other) { return hasOwn ? ages_[other] == Age::ThisRun : ages_[other] != Age::None; };
  std::vector<size_t> chosen = neighbourhood_.nearest(variant, hasOwn ? donorsBesideOwn : donorsWithoutOwn, eligible);
  if (hasOwn) chosen.insert(chosen.begin(), variant);
  std::vector<Shared> donors;
  donors.reserve(chosen.size());
  for (const size_t other : chosen) donors.push_back(hintsOf(other));
  const std::vector<Shared> discoveries(discoveries_.begin(), discoveries_.end());
  lock.unlock();

  for (size_t i = 0; credits && i < chosen.size(); ++i) {
    const VariantTag tag = tagOf(project_.name, describe(project_, variants_[chosen[i]]));
    if (i == 0) credits->nearest = tag;
    for (const Aim& aim : donors[i]->seeds.aims) credits->ofTraces.try_emplace(aim.goal, tag);
  }
  Seeds seeds;
  for (const Shared& donor : donors) {
    if (techniques_[Technique::Lemmas]) matcher.addLemmas(*donor, seeds);
    if (techniques_[Technique::Replay]) matcher.addTraces(*donor, seeds);
  }
  if (techniques_[Technique::Frames] && !donors.empty()) matcher.addFrames(*donors[0], seeds);
  if (techniques_[Technique::Siblings] && !hasOwn) matcher.addSiblingLemmas(seeds);
  for (const Shared& discovery : discoveries)
    if (techniques_[Technique::Replay]) matcher.addTraces(*discovery, seeds);
  return seeds;
}

void HintPool::add(size_t variant, HintMatcher& matcher, Seeds learnt, std::vector<Trace> discovered, bool partial) {
  const std::scoped_lock lock(mutex_);
  if (partial && ages_[variant] != Age::None) {
    const Shared earlier = hintsOf(variant);
    matcher.startOver(learnt);
    if (earlier->seeds.lemmas.size() < maxLemmasCarried) matcher.addLemmas(*earlier, learnt);
    if (earlier->seeds.traces.size() < maxTracesCarried) matcher.addTraces(*earlier, learnt);
  }
  const auto hints = std::make_shared<const Hints>(matcher.detach(std::move(learnt)));
  store_.putHints(project_.name, describe(project_, variants_[variant]), *hints);
  ages_[variant] = Age::ThisRun;
  keep(variant, hints);
  if (discovered.empty()) return;
  discoveries_.push_front(std::make_shared<const Hints>(matcher.detach({.traces = std::move(discovered)})));
  if (discoveries_.size() > recentDiscoveries) discoveries_.pop_back();
}

}  // namespace cohort
