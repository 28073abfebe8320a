#include "engines/stimuli/goals.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/base/text.hpp"

namespace cohort::stimuli {
namespace {

constexpr size_t maxLength = 16;

/// Latches that remember, each made once.
class Memory {
 public:
  explicit Memory(Circuit& circuit) : circuit_(circuit) {}

  Lit wasJustTrue(Lit lit, const std::string& name) { return latchFor(lit, name + "$before", false); }
  Lit wasEverTrue(Lit lit, const std::string& name) { return latchFor(lit, name + "$seen", true); }

 private:
  Lit latchFor(Lit lit, const std::string& name, bool keeps) {
    const auto [entry, isNew] = latches_.try_emplace(name);
    if (!isNew) return entry->second;
    const Lit latch = entry->second = circuit_.addLatch(name, Init::Zero);
    circuit_.setNext(latch, keeps ? circuit_.makeOr(latch, lit) : lit);
    return latch;
  }

  Circuit& circuit_;
  std::unordered_map<std::string, Lit> latches_;
};

Property goal(std::string name, Lit target, const SourcePosition& position) {
  return {.name = std::move(name), .kind = PropertyKind::Cover, .target = target, .position = position};
}

std::vector<Property> togglesOf(Circuit& circuit, Memory& memory, const std::vector<Property>& registers,
                                const std::string& glob) {
  std::vector<Property> goals;
  for (const Property& bit : registers) {
    if (!matchesGlob(glob, bit.name) && !matchesGlob(glob + "[*", bit.name)) continue;
    for (const bool rises : {true, false}) {
      const std::string name = bit.name + (rises ? ":rises" : ":falls");
      const Lit now = bit.target ^ !rises;
      goals.push_back(goal(name, circuit.makeAnd(memory.wasJustTrue(~now, name), now), bit.position));
    }
  }
  return goals;
}

}  // namespace

GoalQuery::GoalQuery(const std::string& text) : text_(text.empty() ? "covers + toggles" : text) {
  const std::string query = replaceAll(text_, "->", "\n");
  for (const std::string_view term : split(query, '+')) {
    std::vector<Selection>& sequence = sequences_.emplace_back();
    for (const std::string_view part : split(trim(term) == "pairs" ? "covers\ncovers" : term, '\n')) {
      const std::string_view word = trim(part);
      const std::string_view head = trim(word.substr(0, word.find('(')));
      const bool isSet = head == "covers" || head == "toggles";
      if (words(head).size() != 1 || (head != word && !(isSet && word.ends_with(')'))))
        throw InputError("in the goals '" + text + "': expected covers, toggles, pairs or a cover's name, not '" +
                         std::string(word) + "'");
      const std::string_view inside = word.substr(word.find('(') + 1, word.size() - word.find('(') - 2);
      sequence.push_back({head == "toggles", std::string(!isSet ? word : head == word ? "*" : trim(inside))});
    }
    if (sequence.size() > maxLength) throw InputError("a sequence of goals may have at most 16 parts");
  }
}

bool GoalQuery::hasToggles() const {
  return std::any_of(sequences_.begin(), sequences_.end(), [](const std::vector<Selection>& sequence) {
    return std::any_of(sequence.begin(), sequence.end(), [](const Selection& part) { return part.toggles; });
  });
}

void GoalQuery::apply(Circuit& circuit, const std::vector<Property>& registers) const {
  Memory memory(circuit);
  const auto select = [&](const Selection& selection) {
    if (selection.toggles) return togglesOf(circuit, memory, registers, selection.glob);
    std::vector<Property> covers;
    for (const Property& property : circuit.properties)
      if (property.kind == PropertyKind::Cover && matchesGlob(selection.glob, property.name))
        covers.push_back(goal(property.name, property.target, property.position));
    return covers;
  };
  std::vector<Property> goals;
  std::unordered_set<std::string> names;
  for (const std::vector<Selection>& sequence : sequences_) {
    std::vector<Property> sofar = select(sequence[0]);
    for (size_t i = 1; i < sequence.size(); ++i) {
      const std::vector<Property> next = select(sequence[i]);
      if (sofar.size() * next.size() > maxGoals) throw InputError("there are more than 200,000 goals");
      std::vector<Property> longer;
      for (const Property& first : sofar)
        for (const Property& then : next)
          longer.push_back(goal(first.name + " -> " + then.name,
                                circuit.makeAnd(memory.wasEverTrue(first.target, first.name), then.target),
                                then.position));
      sofar = std::move(longer);
    }
    for (Property& found : sofar)
      if (names.insert(found.name).second) goals.push_back(std::move(found));
    if (goals.size() > maxGoals) throw InputError("there are more than 200,000 goals");
  }
  circuit.properties = std::move(goals);
}

}  // namespace cohort::stimuli
