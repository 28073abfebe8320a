#include "core/program/automaton.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/text.hpp"
#include "core/program/memory.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t longestText = 100;

void sortEdges(Automaton& automaton, size_t locations) {
  std::stable_sort(automaton.edges.begin(), automaton.edges.end(),
                   [](const Edge& a, const Edge& b) { return a.from < b.from; });
  automaton.firstEdge.assign(locations + 1, 0);
  for (const Edge& edge : automaton.edges) ++automaton.firstEdge[edge.from + 1];
  std::partial_sum(automaton.firstEdge.begin(), automaton.firstEdge.end(), automaton.firstEdge.begin());
}

bool doesNothing(const Edge& edge) {
  if (edge.site != none) return false;
  if (edge.kind == EdgeKind::Assign) return edge.assignments.empty();
  return edge.kind == EdgeKind::Assume ? edge.condition == trueTerm
                                       : edge.kind == EdgeKind::Check && edge.condition == falseTerm;
}

void bypassEmptySteps(Automaton& automaton) {
  std::vector<Location> next(automaton.locationCount());
  std::iota(next.begin(), next.end(), 0);
  const auto find = [&](Location at) {
    while (next[at] != at) at = next[at] = next[next[at]];
    return at;
  };
  // The last step of an empty loop finds itself, and stays.
  for (const Edge& edge : automaton.edges)
    if (edge.from != Automaton::start && doesNothing(edge)) next[edge.from] = find(edge.to);
  for (Edge& edge : automaton.edges) edge.to = find(edge.to);
}

std::vector<Location> postorder(const Automaton& automaton) {
  std::vector<Location> order;
  std::vector<bool> seen(automaton.locationCount());
  std::vector<std::pair<Location, size_t>> stack{{Automaton::start, 0}};
  seen[Automaton::start] = true;
  while (!stack.empty()) {
    const std::span<const Edge> edges = automaton.edgesFrom(stack.back().first);
    const size_t done = stack.back().second++;
    if (done == edges.size()) {
      order.push_back(stack.back().first);
      stack.pop_back();
    } else if (const Location to = edges[edges.size() - 1 - done].to; !seen[to]) {
      seen[to] = true;
      stack.emplace_back(to, 0);
    }
  }
  return order;
}

}  // namespace

void Automaton::tidy() {
  std::erase_if(edges, [](const Edge& edge) { return edge.kind == EdgeKind::Assume && edge.condition == falseTerm; });
  Location last = start;
  for (const Edge& edge : edges) last = std::max({last, edge.from, edge.to});
  sortEdges(*this, last + 1);
  bypassEmptySteps(*this);
  const std::vector<Location> order = postorder(*this);
  std::vector<Location> number(last + 1, none);
  for (size_t i = 0; i < order.size(); ++i) number[order[i]] = static_cast<Location>(order.size() - 1 - i);
  std::erase_if(edges, [&](const Edge& edge) { return number[edge.from] == none; });
  for (Edge& edge : edges) {
    edge.from = number[edge.from];
    edge.to = number[edge.to];
  }
  sortEdges(*this, order.size());
}

std::string Automaton::textOf(const Span& span) const {
  const std::string_view whole = std::string_view((*files)[span.file].text).substr(span.begin, span.end - span.begin);
  std::string text;
  for (const std::string_view word : words(whole.substr(0, 20 * longestText))) {
    if (text.size() > longestText) return text + " ...";
    text.append(text.empty() ? "" : " ").append(word);
  }
  return text;
}

std::string Automaton::nameOf(const Site& site) const {
  if (site.kind == SiteKind::Entry || site.kind == SiteKind::Exit)
    return site.function + (site.kind == SiteKind::Entry ? ":entry" : ":exit");
  return fmt::format("{}:{}:{}{}{}{}", site.function, site.span.line, site.span.column,
                     site.kind == SiteKind::Outcome ? ":decision" : "", site.detail.empty() ? "" : ":", site.detail);
}

std::string Automaton::shownValue(VariableId variable, uint64_t value) const {
  if (!variables[variable].isPointer) return variables[variable].type.shown(value);
  if (value == 0) return "NULL";
  const auto object = addresses.find(baseOf(value));
  if (object == addresses.end()) return "an invalid pointer";
  const auto offset = static_cast<int64_t>(value - object->first);
  return offset ? fmt::format("{} {} {} bytes", object->second, offset < 0 ? '-' : '+', std::abs(offset))
                : object->second;
}

}  // namespace cohort::cfa
