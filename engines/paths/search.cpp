// Depth-first search of the product of the control flow and the guide, deepened one round of a loop at a time. A path
// is dropped as soon as its condition is false. Rounds that depend on no input are free, so that a counted loop does
// not hide what comes after it.
#include "engines/paths/search.hpp"

#include <algorithm>
#include <utility>

#include "engines/paths/finding.hpp"

namespace cohort::paths {
namespace {

constexpr unsigned defaultDepth = 6;
constexpr size_t maxFreeRounds = 1500;
constexpr size_t maxRoundsInPeriod = 4;
constexpr size_t findingsPerLoop = 4;
constexpr size_t maxFindings = 1000;
/// Stands for the paths that meet the formula without a loop.
constexpr cfa::Location noLoop = cfa::none;

/// An earlier arrival at a loop's head.
struct Visit {
  size_t steps;
  uint32_t guideState;
  std::shared_ptr<const Walker> state;
};

struct Branch {
  Walker walker;
  size_t steps = 0;  // of the path before `next`
  Step next{};
  uint32_t guideState = 0;
  unsigned depth = 0;
  size_t rounds = 0;
  size_t conjunctsAtHead = 0;
  std::map<cfa::Location, std::vector<Visit>> visits;
};

struct Loop {
  std::optional<Round> round;
  std::vector<Recurrence> recurrences;
};

bool accepts(std::span<const Step> period) {
  return std::any_of(period.begin(), period.end(), [](const Step& step) { return step.move && step.move->accepting; });
}

class Search {
 public:
  Search(const Setting& setting, const PathQuery& query)
      : setting_(setting),
        automaton_(setting.automaton),
        integers_(setting.integers),
        query_(query),
        found_(integers_.truth(false)) {
    for (const cfa::Edge& edge : automaton_.edges)
      if (edge.to <= edge.from) wanted_[edge.to] = findingsPerLoop;
    if (!query.endlessOnly) wanted_[noLoop] = findingsPerLoop;
  }

  PathReport run() {
    try {
      for (limit_ = 0; limit_ <= query_.depth.value_or(defaultDepth); ++limit_) {
        isCut_ = false;
        findUsefulLocations();
        explore();
        report_.depth = limit_;
        if (!isCut_) break;
        // A merged round is found at depth 0, a plain one at depth 1.
        for (auto& [head, count] : wanted_)
          if (limit_ > 0 && count < findingsPerLoop) count = 0;
      }
      report_.exhaustive = !isCut_ && !isUnsure_ && report_.findings.empty();
    } catch (const Interrupted&) {
      report_.timedOut = true;
    }
    return std::move(report_);
  }

 private:
  [[nodiscard]] bool wants(cfa::Location head) const {
    const auto count = wanted_.find(head);
    return count != wanted_.end() && (query_.depth ? report_.findings.size() < maxFindings : count->second > 0);
  }

  /// Those from which something that is still wanted can be reached.
  void findUsefulLocations() {
    isUseful_.assign(automaton_.locationCount(), wants(noLoop));
    for (bool grown = true; std::exchange(grown, false);)
      for (auto edge = automaton_.edges.rbegin(); edge != automaton_.edges.rend(); ++edge)
        for (const cfa::Location at : {edge->to, edge->from})
          if (!isUseful_[at] && (isUseful_[edge->to] || wants(edge->to))) isUseful_[at] = grown = true;
  }

  bool isFeasible(const Walker& walker, const Expr& more) {
    if (more.is_true() || more.is_false()) return more.is_true();
    const Expr condition = integers_.all(walker.condition) && more;
    return integers_.satisfiable(condition && walker.rangesFor(condition)) != Answer::No;
  }

  void explore() {
    std::vector<Branch> pending;
    extend({Walker(setting_, Overflow::Unbounded, "")}, cfa::Automaton::start, pending);
    while (!pending.empty()) {
      Branch branch = std::move(pending.back());
      pending.pop_back();
      path_.resize(branch.steps);
      path_.push_back(branch.next);
      branch.steps = path_.size();
      if (const cfa::Location at = branch.next.edge->to; isUseful_[at] && arrive(branch))
        extend(std::move(branch), at, pending);
    }
  }

  /// Pushes the feasible ways on, the first on top.
  void extend(Branch branch, cfa::Location from, std::vector<Branch>& pending) {
    std::vector<std::pair<const cfa::Edge*, Expr>> edges;
    for (const cfa::Edge& edge : automaton_.edgesFrom(from))
      if (const Expr guard = branch.walker.guardOf(edge); isUseful_[edge.to] && isFeasible(branch.walker, guard))
        edges.emplace_back(&edge, guard);
    const auto cross = [&](Branch next, const cfa::Edge& edge, const Expr& guard) {
      next.walker.require(guard);
      next.walker.apply(edge);
      next.next = {&edge};
      setting_.guide.isStep[automaton_.idOf(edge)] ? moveGuide(std::move(next), pending)
                                                   : pending.push_back(std::move(next));
    };
    for (size_t i = edges.size(); i-- > 1;) cross(branch, *edges[i].first, edges[i].second);
    if (!edges.empty()) cross(std::move(branch), *edges[0].first, edges[0].second);
  }

  void moveGuide(Branch branch, std::vector<Branch>& pending) {
    std::vector<std::pair<const Guide::Move*, Expr>> moves;
    for (const Guide::Move& move : setting_.guide.states[branch.guideState].moves)
      if (const Expr read = branch.walker.reads(move.letters, *branch.next.edge); isFeasible(branch.walker, read))
        moves.emplace_back(&move, read);
    const auto push = [&](Branch next, const Guide::Move& move, const Expr& read) {
      next.walker.require(read);
      next.next.move = &move;
      next.guideState = move.to;
      pending.push_back(std::move(next));
    };
    for (size_t i = 1; i < moves.size(); ++i) push(branch, *moves[i].first, moves[i].second);
    if (!moves.empty()) push(std::move(branch), *moves[0].first, moves[0].second);
  }

  /// Returns whether to go on from here.
  bool arrive(Branch& branch) {
    integers_.throwIfOverdue();
    const cfa::Edge& edge = *branch.next.edge;
    const Guide::State& state = setting_.guide.states[branch.guideState];
    const bool hasEnded = edge.site == cfa::Automaton::endSite;
    if (!query_.endlessOnly && branch.next.move && (state.isMet || hasEnded)) {
      if (branch.depth == limit_)
        consider(noLoop, {path_, branch.walker, state.isMet ? nullptr : &state.acceptedForEver});
      return false;
    }
    if (!wanted_.contains(edge.to)) return true;
    if (edge.to <= edge.from) {
      branch.depth +=
          std::exchange(branch.conjunctsAtHead, branch.walker.condition.size()) != branch.walker.condition.size();
      isCut_ |= branch.depth > limit_;
      isUnsure_ |= ++branch.rounds > maxFreeRounds;
      if (branch.depth > limit_ || branch.rounds > maxFreeRounds) return false;
    } else {
      branch.conjunctsAtHead = branch.walker.condition.size();
    }
    std::vector<Visit>& visits = branch.visits[edge.to];
    if (branch.depth == limit_ && wants(edge.to)) closeLoops(branch, visits);
    const auto isSame = [&](const Visit& visit) {
      return visit.guideState == branch.guideState &&
             std::equal(visit.state->values.begin(), visit.state->values.end(), branch.walker.values.begin(),
                        [](const Expr& a, const Expr& b) { return z3::eq(a, b); });
    };
    // Whatever could follow has followed the earlier visit too.
    if (const auto same = std::find_if(visits.begin(), visits.end(), isSame); same != visits.end()) {
      isUnsure_ |= accepts(std::span(path_).subspan(same->steps));
      return false;
    }
    if (visits.size() == maxRoundsInPeriod) visits.erase(visits.begin());
    visits.push_back({path_.size(), branch.guideState, std::make_shared<const Walker>(branch.walker)});
    return report_.findings.empty() || isFeasible(branch.walker, !found_);
  }

  void closeLoops(const Branch& branch, const std::vector<Visit>& visits) {
    const cfa::Location head = branch.next.edge->to;
    const auto tryLoop = [&](Loop& loop, size_t steps, const Walker& state, std::span<const Step> period) {
      for (const Recurrence& recurrence : loop.recurrences)
        if (loop.round)
          consider(head, {std::span(path_).first(steps), state, nullptr, &*loop.round, &recurrence, period,
                          branch.guideState});
    };
    for (auto visit = visits.rbegin(); visit != visits.rend(); ++visit) {
      const std::span<const Step> period = std::span(path_).subspan(visit->steps);
      if (visit->guideState != branch.guideState || !accepts(period)) continue;
      const auto [entry, isNew] = loops_.try_emplace({period.begin(), period.end()});
      if (isNew) entry->second = analysed(roundAlong(setting_, period, Overflow::Unbounded));
      tryLoop(entry->second, visit->steps, *visit->state, period);
    }
    const auto [entry, isNew] = mergedLoops_.try_emplace({head, branch.guideState});
    if (isNew) entry->second = analysed(mergedRound(setting_, head, branch.guideState, Overflow::Unbounded));
    tryLoop(entry->second, path_.size(), branch.walker, {});
  }

  [[nodiscard]] Loop analysed(std::optional<Round> round) const {
    std::vector<Recurrence> recurrences = round ? recurrencesOf(setting_, *round) : std::vector<Recurrence>{};
    return {std::move(round), std::move(recurrences)};
  }

  /// Reports it if it admits inputs that nothing reported so far does.
  void consider(cfa::Location head, const Candidate& candidate) {
    if (!wants(head)) return;
    const Expr condition = conditionOf(setting_, candidate, candidate.state).simplify();
    if (condition.is_false()) return;
    const Expr isNews = condition && !found_;
    if (integers_.satisfiable(isNews && candidate.state.rangesFor(isNews)) == Answer::No) return;
    std::optional<PathFinding> finding = findingOf(setting_, candidate, condition, !found_);
    isUnsure_ |= !finding;
    if (!finding) return;
    report_.findings.push_back(std::move(*finding));
    found_ = found_ || condition;
    if (wanted_[head] > 0) --wanted_[head];
    if (!wants(head)) findUsefulLocations();
  }

  const Setting& setting_;
  const cfa::Automaton& automaton_;
  Integers& integers_;
  const PathQuery& query_;
  std::map<cfa::Location, size_t> wanted_;  // per loop head, how many more findings
  std::vector<bool> isUseful_;
  std::map<std::vector<Step>, Loop> loops_;
  std::map<std::pair<cfa::Location, uint32_t>, Loop> mergedLoops_;
  std::vector<Step> path_;
  Expr found_;  // the inputs that the findings admit
  unsigned limit_ = 0;
  bool isCut_ = false;
  bool isUnsure_ = false;
  PathReport report_;
};

}  // namespace

PathReport findPaths(cfa::Automaton automaton, const PathQuery& query, const Budget& budget) try {
  const Guide guide(automaton, query.formula);
  Integers integers(budget);
  const Setting setting{automaton, guide, integers};
  return Search(setting, query).run();
} catch (const z3::exception& error) {
  throw InternalError(std::string("Z3: ") + error.msg());
}

}  // namespace cohort::paths
