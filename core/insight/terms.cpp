// Variables that separate nothing are projected away first, which leaves few points. Prime terms are then grown from
// the wanted points, the other primes are searched for within a bound, and the cheapest cover is taken.
#include "core/insight/terms.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "core/insight/set_cover.hpp"

namespace cohort {
namespace {

constexpr size_t maxSteps = 600'000;
constexpr size_t maxSearchedValues = 2000;  // also bounds the depth of the search
constexpr size_t costOfTerm = 1000;         // against 1 for a condition

/// One point for each combination of the kept variables, or nothing if they do not tell the wanted from the others.
std::optional<Indices> project(const Samples& samples, const Indices& points, const std::vector<bool>& kept) {
  const size_t width = samples.sizes.size();
  std::vector<size_t> variables;
  for (size_t v = 0; v < width; ++v)
    if (kept[v]) variables.push_back(v);
  constexpr uint32_t empty = UINT32_MAX;
  Indices table(std::bit_ceil(points.size() * 2 + 1), empty);
  Indices distinct;
  for (const uint32_t point : points) {
    const uint32_t* own = samples.values.data() + point * width;
    uint64_t hash = 0;
    for (const size_t v : variables) hash = hash * 1000003 + own[v];
    const auto same = [&](uint32_t other) {
      return std::all_of(variables.begin(), variables.end(),
                         [&](size_t v) { return own[v] == samples.values[other * width + v]; });
    };
    size_t slot = mix(hash) & (table.size() - 1);
    while (table[slot] != empty && !same(table[slot])) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == empty) distinct.push_back(table[slot] = point);
    if (samples.wanted[table[slot]] != samples.wanted[point]) return std::nullopt;
  }
  return distinct;
}

/// Where one variable can stand in for another, the order of dropping decides, so both orders have their say.
std::vector<bool> variablesThatMatter(const Samples& samples) {
  const size_t width = samples.sizes.size();
  std::vector<bool> either(width);
  for (const bool forwards : {true, false}) {
    std::vector<bool> kept(width, true);
    Indices points = firstIndices(samples.wanted.size());
    for (size_t i = 0; i < width; ++i) {
      const size_t v = forwards ? i : width - 1 - i;
      kept[v] = false;
      if (auto fewer = project(samples, points, kept)) {
        points = std::move(*fewer);
      } else {
        kept[v] = either[v] = true;
      }
    }
  }
  return either;
}

class Minimizer {
 public:
  explicit Minimizer(const Samples& samples) {
    const std::vector<bool> kept = variablesThatMatter(samples);
    for (size_t v = 0; v < kept.size(); ++v) {
      if (!kept[v]) continue;
      variables_.push_back(v);
      starts_.push_back(starts_.back() + samples.sizes[v]);
    }
    for (const uint32_t point : project(samples, firstIndices(samples.wanted.size()), kept).value_or(Indices{})) {
      Indices& flags = (samples.wanted[point] ? on_ : off_).emplace_back();
      for (size_t i = 0; i < variables_.size(); ++i)
        flags.push_back(starts_[i] + samples.values[point * kept.size() + variables_[i]]);
    }
    offColumns_.resize(variables_.size());
    for (const Indices& flags : off_)
      for (size_t i = 0; i < flags.size(); ++i) offColumns_[i].push_back(flags[i]);
  }

  std::optional<std::vector<Term>> run(size_t maxTerms) {
    std::vector<bool> covered(on_.size());
    for (size_t point = 0; point < on_.size(); ++point) {
      if (covered[point]) continue;
      // Growing greedily rarely takes four times the terms that are needed.
      if (primes_.size() / 4 > maxTerms) return std::nullopt;
      Cube cube(starts_.back());
      for (const uint32_t flag : on_[point]) cube[flag] = true;
      if (addPrime(std::move(cube)))
        for (const uint32_t member : members_.back()) covered[member] = true;
    }
    if (primes_.size() > 1 && starts_.back() <= maxSearchedValues) {
      steps_ = 0;
      Cube all(starts_.back(), true);
      search(all, Cube(starts_.back()), firstIndices(on_.size()), firstIndices(off_.size()));
    }
    std::vector<size_t> costs;
    costs.reserve(primes_.size());
    for (const Cube& prime : primes_) costs.push_back(costOfTerm + termOf(prime, {}).size());
    Indices chosen = cheapestCover(on_.size(), members_, costs);
    if (chosen.size() > maxTerms) return std::nullopt;
    std::stable_sort(chosen.begin(), chosen.end(), [&](uint32_t a, uint32_t b) { return costs[a] < costs[b]; });
    std::vector<Term> terms;
    for (const uint32_t prime : chosen) terms.push_back(termOf(primes_[prime], members_[prime]));
    return terms;
  }

 private:
  /// A flag for each value of each variable. A point is the list of its flags.
  using Cube = std::vector<uint8_t>;

  /// Widens a cube that holds no unwanted point as far as it goes. Returns whether that gives a new prime.
  bool addPrime(Cube cube) {
    // Per unwanted point, in how many variables it is outside the cube. One with a single miss blocks a value.
    Indices misses(off_.size());
    for (const Indices& column : offColumns_)
      for (size_t point = 0; point < column.size(); ++point) misses[point] += !cube[column[point]];
    // Dropping whole conditions comes before loosening any.
    for (const bool whole : {true, false}) {
      for (size_t i = variables_.size(); i-- > 0;) {
        const Indices& column = offColumns_[i];
        Cube wider = cube;
        std::fill(wider.begin() + starts_[i], wider.begin() + starts_[i + 1], true);
        if (wider == cube) continue;
        for (auto at = misses.begin(); (at = std::find(at, misses.end(), 1)) != misses.end(); ++at) {
          const uint32_t flag = column[at - misses.begin()];
          wider[flag] = cube[flag];
          if (cube[flag] || !whole) continue;
          wider = cube;
          break;
        }
        if (wider == cube) continue;
        for (size_t point = 0; point < column.size(); ++point)
          misses[point] -= wider[column[point]] - cube[column[point]];
        cube = std::move(wider);
      }
    }
    steps_ += variables_.size() * (4 * off_.size() + on_.size());
    if (!known_.insert(cube).second) return false;
    Indices& members = members_.emplace_back();
    for (uint32_t point = 0; point < on_.size(); ++point)
      if (std::all_of(on_[point].begin(), on_[point].end(), [&](uint32_t flag) { return cube[flag]; }))
        members.push_back(point);
    primes_.push_back(std::move(cube));
    return true;
  }

  /// Every prime inside `cube` lacks a flag of the first unwanted point. Flags that are `fixed` were tried before.
  void search(Cube& cube, Cube fixed, const Indices& on, const Indices& off) {
    if (on.empty() || steps_ > maxSteps) return;
    if (off.empty()) return void(addPrime(cube));
    for (size_t i = 0; i < variables_.size(); ++i) {
      const uint32_t flag = off_[off[0]][i];
      if (fixed[flag]) continue;
      const auto without = [&](const Indices& points, const std::vector<Indices>& all) {
        Indices rest;
        std::copy_if(points.begin(), points.end(), std::back_inserter(rest),
                     [&](uint32_t p) { return all[p][i] != flag; });
        return rest;
      };
      steps_ += on.size() + off.size() + cube.size();
      cube[flag] = false;
      search(cube, fixed, without(on, on_), without(off, off_));
      cube[flag] = fixed[flag] = true;
    }
  }

  [[nodiscard]] Term termOf(const Cube& cube, const Indices& members) const {
    Term term;
    for (size_t i = 0; i < variables_.size(); ++i) {
      const std::vector<bool> allowed(cube.begin() + starts_[i], cube.begin() + starts_[i + 1]);
      if (std::find(allowed.begin(), allowed.end(), false) == allowed.end()) continue;
      term.push_back({variables_[i], std::vector<bool>(allowed.size()), allowed});
      for (const uint32_t member : members) term.back().needed[on_[member][i] - starts_[i]] = true;
    }
    return term;
  }

  std::vector<size_t> variables_;
  Indices starts_{0};  // per variable, its first flag; then the end
  std::vector<Indices> on_;
  std::vector<Indices> off_;
  std::vector<Indices> offColumns_;  // the same, by variable
  std::set<Cube> known_;
  std::vector<Cube> primes_;
  std::vector<Indices> members_;  // per prime, the wanted points in it
  size_t steps_ = 0;
};

}  // namespace

std::optional<std::vector<Term>> minimalTerms(const Samples& samples, size_t maxTerms) {
  return Minimizer(samples).run(maxTerms);
}

}  // namespace cohort
