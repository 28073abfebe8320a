// Executes each block symbolically, once. Where paths meet, values are chosen by conditions taken from the nearest
// dominator on: they are smaller than whole path conditions, and often fold with a later test of the same condition.
#include "core/program/model.hpp"

#include "core/circuit/words.hpp"
#include "core/program/blasting.hpp"
#include "core/program/dataflow.hpp"

namespace cohort::cfa {
namespace {

class Lowering {
 public:
  Lowering(Circuit& circuit, ProgramModel& model)
      : circuit_(circuit),
        model_(model),
        automaton_(model.automaton),
        live_(liveVariables(automaton_, model.observed)),
        names_(automaton_),
        points_(automaton_.locationCount()) {}

  void run(BlockSize size) {
    addLatches(size);
    model_.edges.resize(automaton_.edges.size());
    for (BlockLogic& block : model_.blocks) execute(block);
    connectBlocks();
    for (size_t i = 0; i < automaton_.checks.size(); ++i)
      circuit_.properties.push_back({.name = automaton_.checks[i].name,
                                     .target = model_.failures[i],
                                     .position = automaton_.positionOf(automaton_.checks[i].span)});
  }

 private:
  using WordId = uint32_t;
  using Store = std::vector<WordId>;  // per variable
  struct Arrival {
    Location from;
    Lit condition;
    Store store;
  };
  struct Point {
    Location dominator = none;
    Lit fromDominator = trueLit;
    Lit reached = trueLit;
  };

  WordId intern(const Word& word) {
    const auto [entry, isNew] = wordIds_.try_emplace(word, static_cast<WordId>(words_.size()));
    if (isNew) words_.push_back(&entry->first);
    return entry->second;
  }

  void addLatches(BlockSize size) {
    model_.blockStartingAt.assign(automaton_.locationCount(), none);
    Bits kept(automaton_.variables.size());
    Lit earlier = falseLit;
    for (Block& block : summarise(automaton_, size)) {
      model_.blockStartingAt[block.head] = static_cast<uint32_t>(model_.blocks.size());
      const Lit latch = circuit_.addLatch(block.name, model_.blocks.empty() ? Init::One : Init::Zero);
      const Bits& live = live_[block.head];
      kept.add(live);
      model_.blocks.push_back({std::move(block), latch, circuit_.makeAnd(latch, ~earlier), live});
      earlier = circuit_.makeOr(earlier, latch);
    }
    model_.latches.resize(automaton_.variables.size());
    for (VariableId id = 0; id < automaton_.variables.size(); ++id) {
      const Variable& variable = automaton_.variables[id];
      for (unsigned bit = 0; kept[id] && bit < variable.type.width; ++bit)
        model_.latches[id].push_back(circuit_.addLatch(variable.name + "[" + std::to_string(bit) + "]", Init::Zero));
      initial_.push_back(intern(resized(model_.latches[id], variable.type.width, false)));
      if (kept[id] && !variable.isTemporary) circuit_.signals.push_back({variable.name, model_.latches[id]});
    }
  }

  Point meet(std::vector<Arrival>& arrivals, const Bits& live, Store& store) {
    Location dominator = arrivals[0].from;
    for (const Arrival& arrival : arrivals)
      for (Location other = arrival.from; other != dominator;)
        other > dominator ? other = points_[other].dominator : dominator = points_[dominator].dominator;
    Lit any = falseLit;
    for (Arrival& arrival : arrivals) {
      for (Location at = arrival.from; at != dominator; at = points_[at].dominator)
        arrival.condition = circuit_.makeAnd(points_[at].fromDominator, arrival.condition);
    }
    // Inner branches come last, and pair up first.
    for (size_t i = arrivals.size(); i-- > 0;) any = circuit_.makeOr(any, arrivals[i].condition);
    store = std::move(arrivals.back().store);
    arrivals.pop_back();
    if (!arrivals.empty()) live.forEach([&](VariableId id) { store[id] = merged(id, arrivals, store[id]); });
    return {dominator, any, circuit_.makeAnd(points_[dominator].reached, any)};
  }

  WordId merged(VariableId variable, const std::vector<Arrival>& arrivals, WordId last) {
    std::map<WordId, Lit> others;
    for (const Arrival& arrival : arrivals) {
      if (arrival.store[variable] == last) continue;
      Lit& when = others.try_emplace(arrival.store[variable], falseLit).first->second;
      when = circuit_.makeOr(when, arrival.condition);
    }
    if (others.empty()) return last;
    Word word = *words_[last];
    for (const auto& [id, when] : others) word = muxWords(circuit_, when, *words_[id], word);
    return intern(word);
  }

  Word addInputs(const Edge& edge, const Variable& variable) {
    const std::string name = names_.fresh(edge, edge.kind == EdgeKind::Input ? ":input" : ":" + variable.shortName());
    Word word;
    for (unsigned bit = 0; bit < variable.type.width; ++bit)
      word.push_back(circuit_.addInput(name + "[" + std::to_string(bit) + "]"));
    if (edge.kind == EdgeKind::Input) circuit_.signals.push_back({name, word});
    return word;
  }

  /// Returns the condition for taking the edge from its location.
  Lit take(const Edge& edge, Store& store, BlockLogic& block) {
    EdgeLogic& logic = model_.edges[automaton_.idOf(edge)];
    Blaster blaster(automaton_.terms, circuit_, [&](VariableId id) { return *words_[store[id]]; });
    const Lit condition = blaster.lit(edge.condition);
    const Lit met = circuit_.makeAnd(points_[edge.from].reached, condition);
    logic.taken = edge.kind == EdgeKind::Assume ? met : points_[edge.from].reached;
    if (edge.kind == EdgeKind::Check) block.failures.emplace_back(edge.check, met);
    if (edge.site != none)
      for (const Term term : model_.observed) logic.observed.push_back(blaster.lit(term));
    std::vector<std::pair<VariableId, WordId>> changes;
    for (const auto& [variable, value] : edge.assignments) {
      const bool isLive = live_[edge.to][variable];
      if (value == none) logic.inputs.push_back(isLive ? addInputs(edge, automaton_.variables[variable]) : Word{});
      if (isLive) changes.emplace_back(variable, intern(value == none ? logic.inputs.back() : blaster.word(value)));
    }
    for (const auto& [variable, word] : changes) store[variable] = word;
    return edge.kind == EdgeKind::Assume ? condition : trueLit;
  }

  void execute(BlockLogic& block) {
    std::map<Location, std::vector<Arrival>> arrivals;
    for (const Location location : block.locations) {
      Store store;
      if (location == block.head) {
        store = initial_;
      } else if (auto arriving = arrivals.extract(location)) {
        points_[location] = meet(arriving.mapped(), live_[location], store);
      } else {
        continue;
      }
      const std::span<const Edge> edges = automaton_.edgesFrom(location);
      for (const Edge& edge : edges) {
        Store after;
        &edge == &edges.back() ? after.swap(store) : void(after = store);
        const Lit condition = take(edge, after, block);
        if (model_.edges[automaton_.idOf(edge)].taken != falseLit)
          arrivals[edge.to].push_back({location, condition, std::move(after)});
      }
    }
    for (auto& [location, arriving] : arrivals) {
      if (model_.blockStartingAt[location] == none) continue;
      Store store;
      Exit exit{model_.blockStartingAt[location], meet(arriving, live_[location], store).reached};
      live_[location].forEach([&](VariableId id) {
        if (store[id] != initial_[id]) exit.changes.emplace_back(id, *words_[store[id]]);
      });
      block.exits.push_back(std::move(exit));
    }
  }

  void connectBlocks() {
    std::vector<Lit> entered(model_.blocks.size(), falseLit);
    std::vector<Word> next = model_.latches;
    model_.failures.assign(automaton_.checks.size(), falseLit);
    for (const BlockLogic& block : model_.blocks) {
      for (const auto& [check, when] : block.failures)
        model_.failures[check] = circuit_.makeOr(model_.failures[check], circuit_.makeAnd(block.running, when));
      std::map<VariableId, Word> results;
      for (const Exit& exit : block.exits) {
        entered[exit.block] = circuit_.makeOr(entered[exit.block], circuit_.makeAnd(block.running, exit.when));
        for (const auto& [variable, word] : exit.changes) {
          // It matters what a variable becomes only where it is live, so its logic need not tell all exits apart.
          const bool isKept =
              std::any_of(block.exits.begin(), block.exits.end(), [&, id = variable](const Exit& other) {
                const auto at = std::partition_point(other.changes.begin(), other.changes.end(),
                                                     [&](const auto& c) { return c.first < id; });
                return model_.blocks[other.block].live[id] && (at == other.changes.end() || at->first != id);
              });
          Word& result = results.try_emplace(variable, isKept ? model_.latches[variable] : word).first->second;
          result = muxWords(circuit_, exit.when, word, result);
        }
      }
      for (const auto& [variable, word] : results)
        next[variable] = muxWords(circuit_, block.running, word, next[variable]);
    }
    for (size_t i = 0; i < entered.size(); ++i) circuit_.setNext(model_.blocks[i].latch, entered[i]);
    for (size_t id = 0; id < next.size(); ++id)
      for (size_t bit = 0; bit < next[id].size(); ++bit) circuit_.setNext(model_.latches[id][bit], next[id][bit]);
  }

  Circuit& circuit_;
  ProgramModel& model_;
  const Automaton& automaton_;
  std::vector<Bits> live_;
  EdgeNames names_;
  std::vector<Point> points_;
  std::map<Word, WordId> wordIds_;
  std::vector<const Word*> words_;
  Store initial_;
};

}  // namespace

Circuit lowerToCircuit(Automaton automaton, BlockSize size, std::vector<Term> observed) {
  Circuit circuit;
  const auto model = std::make_shared<ProgramModel>(ProgramModel{std::move(automaton), std::move(observed)});
  Lowering(circuit, *model).run(size);
  circuit.program = model;
  return circuit;
}

}  // namespace cohort::cfa
