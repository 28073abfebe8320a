// Gives engines turns on one core, or on several. Each has a weight; the next turn goes to the engine that has had the
// least time for its weight, and an engine that settles a target has its weight raised.
#pragma once
#include <functional>
#include <memory>

#include "engines/common/engine.hpp"

namespace cohort {

struct Contestant {
  std::string name;
  std::function<std::unique_ptr<Engine>()> make;  // called at its first turn, so that easy problems do not pay for it
  double weight = 1;
  double delay = 0;  // seconds that an engine of weight 1 gets before this one starts
  std::unique_ptr<Engine> engine;
  double seconds = 0;
  size_t settled = 0;
  bool running = false;
  bool retired = false;
};

class Scheduler {
 public:
  Scheduler(Board& board, std::vector<Contestant> contestants) : board_(board), contestants_(std::move(contestants)) {}

  /// Until the board is finished, the budget is spent, every engine has given up, or `shouldStop` says so.
  void run(const Budget& budget, unsigned threads, size_t memoryMegabytes, const std::function<bool()>& shouldStop);

  [[nodiscard]] const std::vector<Contestant>& contestants() const { return contestants_; }

 private:
  Contestant* claim();
  void takeTurn(Contestant& contestant, const Budget& budget, size_t memoryMegabytes);

  Board& board_;
  std::vector<Contestant> contestants_;
  std::mutex mutex_;
};

}  // namespace cohort
