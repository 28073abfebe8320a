// Two passes. The first settles every goal, trying the tests of neighbours and of the last suite before the engines.
// The second picks the suite, from the last variant back, since the tests of large variants tend to serve small ones.
#include "app/runner/circuit_tests.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/runner/verilog_models.hpp"
#include "core/formats/test_bench.hpp"
#include "core/formats/waveform.hpp"
#include "core/plan/neighbourhood.hpp"
#include "engines/stimuli/goals.hpp"
#include "engines/stimuli/library.hpp"
#include "storage/store.hpp"

namespace cohort {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* libraryAttachment = "stimuli";

std::string earlierLibrary(Store& store, const std::string& project) {
  const std::vector<RunRecord> runs = store.runs();
  for (auto run = runs.rbegin(); run != runs.rend(); ++run)
    if (run->kind == RunKind::Tests && run->project == project)
      if (auto saved = store.attachment(run->id, libraryAttachment)) return std::move(*saved);
  return {};
}

/// Variants that are alike for their properties may still differ in their registers.
Techniques withoutMerging(Techniques techniques) {
  techniques.set(Technique::Duplicates, false);
  return techniques;
}

class CircuitGeneration {
 public:
  CircuitGeneration(const Project& project, const std::vector<Variant>& variants, Store& store,
                    const TestOptions& options, const StopFlag& stop)
      : project_(project),
        variants_(variants),
        store_(store),
        options_(options),
        budget_(&stop),
        query_(options.query),
        models_(openModels(project, variants, &store, withoutMerging(options.run.solving.techniques))),
        verilog_(dynamic_cast<VerilogModels*>(models_.get())),
        library_(options.run.reuse ? earlierLibrary(store, project.name) : ""),
        result_{std::vector<Outcome>(variants.size()), {query_.text()}} {
    if (verilog_ && query_.hasToggles()) verilog_->probeRegisters();
  }

  TestsResult run(const std::function<void(const Progress&)>& onProgress) {
    const double start = secondsNow();
    store_.beginRun(project_.name, RunKind::Tests);
    store_.putFacts(
        {{"cohort", COHORT_VERSION}, {"goals", query_.text()}, {"planned", std::to_string(variants_.size())}});
    store_.putFacts(options_.run.facts);
    for (const FileRead& file : models_->files())
      store_.putFile(std::string(pathWithin(project_.folder, file.path)), file.content);
    try {
      settleAll(onProgress);
    } catch (const Interrupted&) {
      // The variants that are done keep their tests.
    }
    for (auto job = jobs_.rbegin(); job != jobs_.rend(); ++job) addToSuite(*job);
    result_.suite.files["suite.json"] = Json{{"format", 1}, {"goals", query_.text()}, {"tests", index_}}.dump(
                                            1, ' ', false, Json::error_handler_t::replace) +
                                        "\n";
    attachSuite(store_, result_.suite);
    store_.putAttachment(libraryAttachment, library_.save());
    store_.putFacts(
        {{"seconds", std::to_string(secondsNow() - start)}, {"tests", std::to_string(result_.suite.tests.size())}});
    store_.flush();
    result_.unchecked = variants_.size() - jobs_.size();
    result_.keptTests = library_.keptTests();
    return std::move(result_);
  }

 private:
  struct Job {
    size_t variant;
    Models::Maker make;
    std::vector<size_t> needed;
  };

  [[nodiscard]] Circuit circuitOf(const Job& job) const {
    Circuit circuit = job.make(true);
    std::vector<Property> registers;
    for (const Latch& latch : verilog_ ? std::vector<Latch>{} : circuit.latches)
      registers.push_back({.name = latch.name, .target = latch.lit});
    std::erase_if(circuit.properties, [&](const Property& property) {
      if (!property.name.starts_with(registerProbe)) return false;
      registers.emplace_back(property).name.erase(0, registerProbe.size());
      return true;
    });
    query_.apply(circuit, registers);
    return circuit;
  }

  void settleAll(const std::function<void(const Progress&)>& onProgress) {
    const Neighbourhood neighbourhood(project_, variants_);
    for (std::span<const size_t> rest = neighbourhood.order(); !rest.empty();) {
      const auto members = rest.first(std::min(models_->batchSize(), rest.size()));
      rest = rest.subspan(members.size());
      std::vector<Variant> batch;
      for (const size_t variant : members) batch.push_back(variants_[variant]);
      for (const Models::Prepared& prepared : models_->prepare(batch, budget_)) {
        for (const size_t member : prepared.members) {
          budget_.throwIfOverdue();
          Job job{members[member], prepared.make};
          settle(job);
          jobs_.push_back(std::move(job));
          if (onProgress) onProgress({jobs_.size(), 0, variants_.size()});
        }
      }
    }
  }

  void settle(Job& job) {
    Outcome& outcome = result_.outcomes[job.variant];
    const double start = secondsNow();
    try {
      const Circuit circuit = circuitOf(job);
      SolveOptions solving = options_.run.solving;
      solving.threads = options_.run.jobs;
      if (!options_.run.reuse)
        for (const Technique technique : {Technique::Replay, Technique::Lemmas})
          solving.techniques.set(technique, false);
      const Hints related = store_.hints(project_.name, describe(project_, variants_[job.variant])).value_or(Hints{});
      const std::vector<TargetResult> found =
          library_.cover(circuit, related, solving, budget_.slice(options_.secondsPerVariant), job.needed);
      const auto seconds =
          static_cast<float>((secondsNow() - start) / static_cast<double>(std::max<size_t>(1, found.size())));
      for (size_t goal = 0; goal < found.size(); ++goal) {
        // A goal counts as covered once a test of the suite has been replayed to it.
        const Verdict verdict = found[goal].status == Status::Unreachable ? Verdict::Unreachable : Verdict::Unknown;
        outcome.results.push_back(
            {circuit.properties[goal].name, verdict, found[goal].origin, found[goal].depth, seconds});
      }
      outcome.describe(circuit, project_.folder);
    } catch (const std::runtime_error& error) {
      outcome = {{}, error.what()};
    }
  }

  void addToSuite(const Job& job) {
    Outcome& outcome = result_.outcomes[job.variant];
    const Variant& variant = variants_[job.variant];
    if (outcome.error.empty()) {
      const Circuit circuit = circuitOf(job);
      for (const stimuli::Use& use : library_.choose(circuit, job.needed)) {
        for (const auto& [goal, step] : use.hits) {
          PairResult& result = outcome.results[goal];
          if (result.verdict == Verdict::Unreachable)
            throw InternalError(result.property + " is both proved and reached");
          result.verdict = Verdict::Covered;
          result.depth = step;
        }
        addFiles(circuit, job.variant, use);
      }
    }
    store_.putOutcome(describe(project_, variant), outcomeKey(*models_, variant, "goals " + query_.text()), outcome,
                      {});
  }

  void addFiles(const Circuit& circuit, size_t number, const stimuli::Use& use) {
    const Variant& variant = variants_[number];
    const std::string values = describe(project_, variant);
    const std::string test = fmt::format("test-{}", use.test + 1);
    const std::string stem = variants_.size() > 1 ? fmt::format("{}-variant-{}", test, number + 1) : test;
    Suite& suite = result_.suite;
    suite.tests.resize(std::max(suite.tests.size(), use.test + 1));
    suite.tests[use.test].variants.push_back(values);
    Json run{{"variant", values}};
    // Waves are many times the size of a bench, so a test has them for one variant, unless they are all it has.
    if (!verilog_ || suite.tests[use.test].variants.size() == 1) {
      std::vector<Signal> signals = circuit.signals;
      for (const Input& input : circuit.signals.empty() ? circuit.inputs : std::vector<Input>{})
        signals.push_back({input.name, {input.lit}});
      suite.files[stem + ".vcd"] = writeVcd(wavesOf(circuit, use.trace, signals), project_.name);
      run["vcd"] = stem + ".vcd";
    }
    if (verilog_) {
      const BenchDesign design{verilog_->topOf(variant), verilog_->parametersOf(variant), verilog_->definesOf(variant)};
      suite.files[stem + ".sv"] =
          writeTestBench(circuit, use.trace, design, test + (values.empty() ? "" : " for " + values));
      run["bench"] = stem + ".sv";
    }
    nlohmann::json steps;
    for (const auto& [goal, step] : use.hits) steps[circuit.properties[goal].name] = step;
    run["goals"] = steps;
    index_[use.test]["name"] = test;
    index_[use.test]["runs"].push_back(std::move(run));
  }

  const Project& project_;
  const std::vector<Variant>& variants_;
  Store& store_;
  const TestOptions& options_;
  Budget budget_;
  stimuli::GoalQuery query_;
  std::unique_ptr<Models> models_;
  VerilogModels* verilog_;  // null for AIGER and BTOR2
  stimuli::Library library_;
  std::vector<Job> jobs_;
  Json index_ = Json::array();
  TestsResult result_;
};

}  // namespace

TestsResult generateCircuitTests(const Project& project, const std::vector<Variant>& variants, Store& store,
                                 const TestOptions& options, const StopFlag& stop,
                                 const std::function<void(const Progress&)>& onProgress) {
  return CircuitGeneration(project, variants, store, options, stop).run(onProgress);
}

}  // namespace cohort
