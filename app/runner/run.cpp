// Each worker has a stretch of the order to itself, which it elaborates batch by batch and checks; one that runs out
// takes half of what another has left. Every variant first gets a short time limit, and the full one only when all have
// had their turn.
#include "app/runner/run.hpp"

#include <condition_variable>
#include <deque>
#include <future>
#include <numeric>

#include "app/runner/ladder.hpp"
#include "app/runner/models.hpp"
#include "core/base/bytes.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr double firstPassSeconds = 5;
constexpr auto commitInterval = std::chrono::milliseconds(200);

/// An outcome as another run or variant takes it over, at no cost of its own.
Outcome takenOver(Outcome outcome, Origin origin) {
  for (PairResult& result : outcome.results) {
    result.origin = origin;
    result.seconds = 0;
  }
  return outcome;
}

class Run {
 public:
  Run(const Project& project, const std::vector<Variant>& variants, Store& store, const RunOptions& options,
      const StopFlag& stop)
      : project_(project),
        variants_(variants),
        store_(store),
        options_(options),
        stop_(stop),
        models_(openModels(project, variants, &store, options.solving.techniques)),
        neighbourhood_(project, variants),
        outcomes_(variants.size()),
        queues_(options.jobs) {}

  RunResult execute(const std::function<void(const Progress&)>& onProgress) {
    const double start = secondsNow();
    begin();
    takeCached();
    const size_t cached = finished_;
    if (!waiting_.empty()) {
      if (options_.reuse) pool_.emplace(project_, variants_, neighbourhood_, store_, techniques());
      const bool trustCones = techniques()[Technique::Duplicates] && !options_.recheck;
      ladder_.emplace(pool_ ? &*pool_ : nullptr, trustCones ? store_.settledCones() : std::vector<SettledCone>{});
      supervise([&] {
        store_.flush();
        std::unique_lock lock(mutex_);
        const Progress progress{finished_, cached, variants_.size(), origins_};
        lock.unlock();
        if (onProgress) onProgress(progress);
      });
    }
    for (Job& job : postponed_) record(job);
    store_.putFacts({{"seconds", std::to_string(secondsNow() - start)}});
    store_.flush();
    return {std::move(outcomes_), variants_.size() - finished_, models_->files(),
            ladder_ ? ladder_->counts() : SearchCounts{}};
  }

 private:
  struct Job {
    size_t variant;
    Models::Maker make;
    bool isLastPass;
    std::vector<size_t> twins;  // other variants with the same circuit
    std::vector<SettledCone> cones;
  };

  [[nodiscard]] const Techniques& techniques() const { return options_.solving.techniques; }
  [[nodiscard]] Key keyOf(size_t variant) const {
    return outcomeKey(*models_, variants_[variant], options_.properties);
  }
  [[nodiscard]] std::string nameOf(size_t variant) const { return describe(project_, variants_[variant]); }

  void begin() {
    store_.beginRun(project_.name);
    store_.putFacts({{"cohort", COHORT_VERSION},
                     {"planned", std::to_string(variants_.size())},
                     {"properties", options_.properties}});
    store_.putFacts(options_.facts);
    for (const FileRead& file : models_->files())
      store_.putFile(std::string(pathWithin(project_.folder, file.path)), file.content);
  }

  void countFinished(size_t variant) {
    for (const PairResult& result : outcomes_[variant].results)
      origins_[static_cast<size_t>(result.origin)] += isSettled(result.verdict);
    ++finished_;
  }

  void takeCached() {
    std::vector<size_t> order = neighbourhood_.order();
    if (!techniques()[Technique::Ordering]) std::iota(order.begin(), order.end(), 0);
    for (const size_t variant : order) {
      auto stored =
          techniques()[Technique::Cache] && !options_.recheck ? store_.settledOutcome(keyOf(variant)) : std::nullopt;
      if (!stored) {
        waiting_.push_back(variant);
        continue;
      }
      outcomes_[variant] = takenOver(std::move(stored->outcome), Origin::Cached);
      store_.putCached(nameOf(variant), stored->id);
      countFinished(variant);
    }
  }

  void supervise(const std::function<void()>& tick) {
    const auto boundary = [&](size_t worker) { return waiting_.data() + waiting_.size() * worker / options_.jobs; };
    for (size_t i = 0; i < options_.jobs; ++i) stretches_.emplace_back(boundary(i), boundary(i + 1));
    std::vector<std::future<void>> workers;
    const auto guarded = [&](const std::function<void()>& action) {
      try {
        action();
      } catch (const Interrupted&) {
        halted_ = true;
      } catch (...) {
        halted_ = true;
        throw;
      }
    };
    for (size_t i = 0; i < std::min<size_t>(options_.jobs, waiting_.size()); ++i)
      workers.push_back(std::async(std::launch::async, [&, i] { guarded([&] { work(i); }); }));
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(commitInterval) != std::future_status::ready) {
        if (stop_) halted_ = true;
        guarded(tick);
      }
    }
    store_.flush();
    for (std::future<void>& worker : workers) worker.get();
  }

  void work(size_t worker) {
    while (std::optional<Job> job = nextJob(worker)) {
      const bool finished = check(*job);
      const std::scoped_lock lock(mutex_);
      finished ? record(*job) : postponed_.push_back(std::move(*job));
    }
  }

  void elaborateBatch(size_t worker, std::unique_lock<std::mutex>& lock) {
    std::span<const size_t>& own = stretches_[worker];
    const std::span<const size_t> members = own.first(std::min(models_->batchSize(), own.size()));
    own = own.subspan(members.size());
    ++elaborating_;
    lock.unlock();
    std::vector<Variant> batch;
    for (const size_t variant : members) batch.push_back(variants_[variant]);
    std::vector<Models::Prepared> prepared = models_->prepare(batch, Budget(&halted_));
    lock.lock();
    --elaborating_;
    for (auto& [make, alike] : prepared) {
      for (size_t& member : alike) member = members[member];
      queues_[worker].push_back({alike[0], std::move(make), waiting_.size() == 1, {alike.begin() + 1, alike.end()}});
    }
    moreJobs_.notify_all();
  }

  std::optional<Job> nextJob(size_t worker) {
    std::unique_lock lock(mutex_);
    std::deque<Job>& own = queues_[worker];
    while (own.empty() && !halted_) {
      auto& longest = *std::max_element(queues_.begin(), queues_.end(),
                                        [](const auto& a, const auto& b) { return a.size() < b.size(); });
      auto& widest = *std::max_element(stretches_.begin(), stretches_.end(),
                                       [](const auto& a, const auto& b) { return a.size() < b.size(); });
      if (!stretches_[worker].empty()) {
        elaborateBatch(worker, lock);
      } else if (!widest.empty()) {
        stretches_[worker] = widest.subspan(widest.size() / 2);
        widest = widest.first(widest.size() / 2);
      } else if (!longest.empty()) {
        for (size_t share = (longest.size() + 1) / 2; share > 0; --share, longest.pop_back())
          own.push_front(std::move(longest.back()));
      } else if (!postponed_.empty()) {
        own.push_back(std::move(postponed_.front()));
        own.back().isLastPass = true;
        postponed_.pop_front();
      } else if (elaborating_ > 0) {
        moreJobs_.wait_for(lock, commitInterval);
      } else {
        return std::nullopt;
      }
    }
    if (halted_) return std::nullopt;
    std::optional<Job> job = std::move(own.front());
    own.pop_front();
    return job;
  }

  /// Returns false if the variant deserves more time.
  bool check(Job& job) {
    Outcome& outcome = outcomes_[job.variant];
    try {
      Circuit circuit = job.make(false);
      std::erase_if(circuit.properties, [&](const Property& p) {
        return options_.properties != "*" && !matchesGlob(options_.properties, p.name);
      });
      for (size_t i = outcome.results.size(); i < circuit.properties.size(); ++i)
        outcome.results.push_back({circuit.properties[i].name});
      SolveOptions solving = options_.solving;
      solving.threads = std::max<size_t>(1, options_.jobs / (variants_.size() - finished_));
      const bool brief = !job.isLastPass && solving.secondsPerTarget > firstPassSeconds;
      const Budget budget = brief ? Budget(&halted_).slice(firstPassSeconds) : Budget(&halted_);
      std::vector<PairResult> results = outcome.results;
      outcome.describe(circuit, project_.folder);
      const VariantTag tag = tagOf(project_.name, nameOf(job.variant));
      for (const SettledCone& cone :
           ladder_->climb(job.variant, tag, circuit, results, outcome.deadEnd, solving, budget))
        job.cones.push_back(cone);
      for (size_t i = 0; i < results.size(); ++i) {
        results[i].isCover = outcome.results[i].isCover;
        results[i].site = outcome.results[i].site;
      }
      outcome.results = std::move(results);
      return !brief || outcome.isSettled();
    } catch (const Interrupted&) {
      return true;
    } catch (const std::bad_alloc&) {
      outcome.error = "out of memory";
    } catch (const std::runtime_error& error) {
      outcome.error = error.what();
    }
    for (PairResult& result : outcome.results) result.verdict = Verdict::Error;
    return true;
  }

  void record(const Job& job) {
    const std::string name = nameOf(job.variant);
    store_.putOutcome(name, keyOf(job.variant), outcomes_[job.variant], job.cones);
    countFinished(job.variant);
    const VariantTag tag = tagOf(project_.name, name);
    for (const size_t twin : job.twins) {
      outcomes_[twin] = takenOver(outcomes_[job.variant], Origin::Duplicate);
      for (PairResult& result : outcomes_[twin].results) result.source = tag;
      store_.putOutcome(nameOf(twin), keyOf(twin), outcomes_[twin], {});
      countFinished(twin);
    }
  }

  const Project& project_;
  const std::vector<Variant>& variants_;
  Store& store_;
  const RunOptions& options_;
  const StopFlag& stop_;
  std::unique_ptr<Models> models_;
  Neighbourhood neighbourhood_;
  std::optional<HintPool> pool_;
  std::optional<Ladder> ladder_;
  std::vector<Outcome> outcomes_;
  std::atomic<size_t> finished_ = 0;
  StopFlag halted_ = false;

  std::mutex mutex_;
  std::condition_variable moreJobs_;
  std::array<size_t, originNames.size()> origins_{};
  std::vector<size_t> waiting_;
  std::vector<std::span<const size_t>> stretches_;  // per worker, those of them that it has yet to elaborate
  size_t elaborating_ = 0;
  std::vector<std::deque<Job>> queues_;
  std::deque<Job> postponed_;
};

}  // namespace

Key outcomeKey(const Models& models, const Variant& variant, const std::string& properties) {
  return ByteWriter().key(models.keyOf(variant)).text(properties).digest();
}

RunResult runChecks(const Project& project, const std::vector<Variant>& variants, Store& store, RunOptions options,
                    const StopFlag& stop, const std::function<void(const Progress&)>& onProgress) {
  if (!options.reuse)
    for (const Technique technique : {Technique::Cache, Technique::ModuleCache, Technique::Duplicates})
      options.solving.techniques.set(technique, false);
  return Run(project, variants, store, options, stop).execute(onProgress);
}

}  // namespace cohort
