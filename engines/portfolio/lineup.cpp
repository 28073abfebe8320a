#include "engines/portfolio/lineup.hpp"

#include "engines/bounded/bmc.hpp"
#include "engines/bounded/induction.hpp"
#include "engines/bounded/simulation.hpp"
#include "engines/car/car.hpp"

namespace cohort {
namespace {

unsigned repairQueries(const Techniques& techniques) { return techniques[Technique::Repair] ? 3 : 0; }

}  // namespace

Ic3Options mainIc3Options(const Techniques& techniques) {
  const bool ordered = techniques[Technique::Ic3Ordering];
  return {techniques[Technique::InternalSignals],
          techniques[Technique::Localization],
          {ordered && techniques[Technique::Intersection], ordered && techniques[Technique::Rotation]},
          repairQueries(techniques)};
}

std::vector<Contestant> makeLineup(Board& board, const Reduction& reduction, const LutNetwork& network,
                                   const Seeds& seeds, std::unique_ptr<Ic3> ic3, const SolveOptions& options) {
  const OrderingOptions ordering{options.techniques[Technique::Intersection], options.techniques[Technique::Rotation]};
  const auto car = [&, ordering](Direction direction) {
    return [&, ordering, direction] {
      auto engine =
          std::make_unique<Car>(board, network, CarOptions{direction, ordering, repairQueries(options.techniques)});
      engine->adoptFrames(seeds.frames);
      return engine;
    };
  };
  const auto otherIc3 = [&](Ic3Options variant) {
    return [&, variant] { return std::make_unique<Ic3>(board, network, variant); };
  };
  std::vector<Contestant> all;
  all.push_back({"ic3", {}, 1, 0, std::move(ic3)});
  all.push_back({"simulation", [&] { return std::make_unique<Simulation>(board); }, 0.04, 0.004});
  all.push_back({"bmc", [&] { return std::make_unique<Bmc>(board, network); }, 0.25, 0.005});
  all.push_back({"car-backward", car(Direction::Backward), 0.25, 0.006});
  all.push_back({"induction", [&] { return std::make_unique<Induction>(board, network); }, 0.1, 0.02});
  all.push_back({"ic3-signals", otherIc3({.internalSignals = true}), 0.1, 0.08});
  all.push_back({"ic3-localized", otherIc3({.localization = true}), 0.15, 0.08});
  all.push_back({"car-forward", car(Direction::Forward), 0.03, 0.5});
  if (cfa::Cooperation* analyses = options.analyses) {
    const auto analysis = [&, analyses](cfa::AnalysisKind kind) {
      return [&, analyses, kind] {
        return analyses->engine(
            kind, board, [&](Trace trace) { return reduction.reduce({.traces = {std::move(trace)}}).traces[0]; });
      };
    };
    all.push_back({"predicate", analysis(cfa::AnalysisKind::Predicate), 0.4, 0.01});
    all.push_back({"value", analysis(cfa::AnalysisKind::Value), 0.1, 0.01});
  }

  const std::string_view chosen = engineNames[static_cast<size_t>(options.engine)];
  if (options.engine == EngineChoice::Cooperation) {
    std::erase_if(all, [](const Contestant& c) { return c.name != "predicate" && c.name != "value"; });
  } else if (options.engine != EngineChoice::Auto) {
    const bool needsBaseCase = options.engine == EngineChoice::Induction;
    std::erase_if(all, [&](const Contestant& c) { return c.name != chosen && !(needsBaseCase && c.name == "bmc"); });
    for (Contestant& contestant : all) contestant.weight = 1;
  }
  return all;
}

void weighByRecord(std::vector<Contestant>& lineup, const EngineRecord& record) {
  for (Contestant& contestant : lineup) {
    const auto found = record.find(contestant.name);
    if (found == record.end() || contestant.name == "ic3") continue;
    const double factor = 0.2 + 2 * found->second;
    contestant.weight *= factor;
    contestant.delay /= factor;
  }
}

}  // namespace cohort
