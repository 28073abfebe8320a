// The submitting side. Files in the exchange folder say how the shards are doing; Slurm is asked only whether a job
// that has delivered nothing still exists, and ever more rarely.
#include "app/cluster/slurm.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <thread>
#include <unordered_map>

#include "app/cluster/exchange.hpp"
#include "app/cluster/job_array.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t maxAttempts = 3;
constexpr double secondsWithoutSlurm = 1800;
constexpr double longestPause = 30;

class Submission {
 public:
  Submission(const SlurmRequest& request, size_t variants, const std::function<void(const std::string&)>& onNotice)
      : request_(request),
        variants_(variants),
        count_(std::min(request.shards, variants)),
        onNotice_(onNotice),
        folder_(std::filesystem::absolute(folderOf(request.store)).lexically_normal() / "slurm-"),
        exchange_(folder_.path()),
        jobs_(exchange_.script(), optionsForSbatch()),
        attempts_(count_ + 1, 1),
        progress_(count_ + 1) {}

  /// Returns why it gave up, if it did.
  std::string run(const StopFlag& stop, const std::function<void(const Progress&)>& onProgress) {
    writeJob();
    for (size_t shard = 1; shard <= count_; ++shard) open_.insert(shard);
    onNotice_(fmt::format("Submitted {} as Slurm job {}.", counted(count_, "shard"), jobs_.submit(open_)));
    double nextQuestion = secondsNow() + 1;
    while (!stop && failure_.empty()) {
      readFiles();
      if (open_.empty()) break;
      if (secondsNow() >= nextQuestion && failure_.empty()) {
        replaceLost();
        nextQuestion = secondsNow() + pause();
      }
      if (onProgress) onProgress(total());
      std::this_thread::sleep_for(std::chrono::duration<double>(std::min(pause() / 5, 1.0)));
    }
    open_.empty() ? jobs_.release() : jobs_.cancel();
    return failure_;
  }

  /// Nothing if no shard delivered.
  [[nodiscard]] std::optional<int64_t> merge() const {
    const TemporaryFolder local;
    std::vector<std::string> stores;
    for (size_t shard = 1; shard <= count_; ++shard) {
      const std::string copy = local.file(fmt::format("shard-{}", shard));
      if (!Exchange::fetchCopy(exchange_.result(shard), copy) &&
          !Exchange::fetchCopy(exchange_.partialResult(shard), copy))
        continue;
      if (Store(copy).runs().back().fact("plan") != request_.plan)
        throw InputError(
            fmt::format("shard {} saw other sources than were submitted; were they saved meanwhile?", shard));
      stores.push_back(copy);
    }
    if (stores.empty()) return std::nullopt;
    return mergeStores(stores, request_.store, !open_.empty()).runs[0];
  }

 private:
  [[nodiscard]] std::vector<std::string> optionsForSbatch() const {
    std::vector<std::string> options = request_.sbatchOptions;
    options.insert(options.end(), {"--output=" + exchange_.logPattern(), "--open-mode=append"});
    return options;
  }

  void writeJob() const {
    const TemporaryFolder local;
    copyStore(request_.store, local.file("seed.db"));
    Exchange::publishCopy(exchange_.seed(), local.file("seed.db"));
    const std::vector<std::string>& command = request_.command;
    std::string script = fmt::format(
        "#!/bin/sh\ncd {} || exit\nexec {} check --slurm-job {} --shard \"$SLURM_ARRAY_TASK_ID/{}\"",
        shellWord(std::filesystem::current_path().string()), shellWord(command[0]), shellWord(folder_.path()), count_);
    for (size_t i = 2; i < command.size(); ++i) script += " " + shellWord(command[i]);
    writeFile(exchange_.script(), script + "\n");
  }

  [[nodiscard]] double pause() const { return std::clamp((secondsNow() - start_) / 10, 1.0, longestPause); }

  void readFiles() {
    for (const size_t shard : std::set(open_)) {
      if (isFile(exchange_.result(shard))) {
        open_.erase(shard);
        progress_[shard].finished = Shard{shard, count_}.size(variants_);
      } else if (const std::string refusal = Exchange::peek(exchange_.refusal(shard)); !refusal.empty()) {
        failure_ = refusal;
      } else if (const std::string text = Exchange::peek(exchange_.progress(shard)); words(text).size() == 2) {
        progress_[shard].finished = leadingNumber(words(text)[0]);
        progress_[shard].cached = leadingNumber(words(text)[1]);
      }
    }
  }

  [[nodiscard]] Progress total() const {
    Progress sum{.total = variants_};
    for (const Progress& part : progress_) {
      sum.finished += part.finished;
      sum.cached += part.cached;
    }
    return sum;
  }

  /// A shard is lost once its job has been missed twice: a result may take a moment to cross the network.
  void replaceLost() {
    const auto alive = jobs_.alive();
    if (!alive) {
      if (secondsNow() - lastAnswer_ > secondsWithoutSlurm) failure_ = "Slurm has not answered for half an hour";
      return;
    }
    lastAnswer_ = secondsNow();
    std::set<size_t> lost;
    std::set<size_t> missed;
    for (const size_t shard : open_)
      if (!alive->contains(shard)) (missed_.contains(shard) ? lost : missed).insert(shard);
    missed_ = missed;
    std::vector<std::string> names;
    for (const size_t shard : lost) {
      names.push_back(std::to_string(shard));
      if (++attempts_[shard] <= maxAttempts) continue;
      const std::string log = Exchange::peek(exchange_.log(shard));
      failure_ = fmt::format("shard {} of {} was lost {} times. {}", shard, count_, maxAttempts,
                             log.empty() ? "It left no log; do the nodes see " + folder_.path() + "?"
                                         : "Its log ends: " + std::string(split(trim(log), '\n').back()));
      return;
    }
    if (lost.empty()) return;
    try {
      onNotice_(fmt::format("Lost shard {}; submitted again as job {}.", join(names, ", "), jobs_.submit(lost)));
    } catch (const InputError& error) {
      failure_ = error.what();
    }
  }

  const SlurmRequest& request_;
  size_t variants_;
  size_t count_;
  const std::function<void(const std::string&)>& onNotice_;
  TemporaryFolder folder_;
  Exchange exchange_;
  JobArray jobs_;
  std::vector<size_t> attempts_;  // by shard, from 1
  std::vector<Progress> progress_;
  std::set<size_t> open_;
  std::set<size_t> missed_;
  std::string failure_;
  double start_ = secondsNow();
  double lastAnswer_ = start_;
};

}  // namespace

RunResult runOnSlurm(const Project& project, const std::vector<Variant>& variants, const SlurmRequest& request,
                     const StopFlag& stop, const std::function<void(const Progress&)>& onProgress,
                     const std::function<void(const std::string&)>& onNotice) {
  Submission submission(request, variants.size(), onNotice);
  const std::string failure = submission.run(stop, onProgress);
  const std::optional<int64_t> run = submission.merge();
  if (!failure.empty()) throw InputError(failure);

  RunResult result{std::vector<Outcome>(variants.size()), variants.size()};
  if (!run) return result;
  std::unordered_map<std::string, size_t> positions;
  for (size_t i = 0; i < variants.size(); ++i) positions.emplace(describe(project, variants[i]), i);
  Store store(request.store);
  for (auto& [variant, outcome] : store.outcomesOf(*run)) {
    result.outcomes[positions.at(variant)] = std::move(outcome);
    --result.unchecked;
  }
  for (const auto& [path, digest] : store.filesOf(*run))
    result.filesRead.push_back({resolvePath(project.folder, path)});
  return result;
}

}  // namespace cohort
